format: 1
boxes:
  - {shape: rectangle, at: card, fill: "{color}"}
  - {text: "Back of {caption}", at: [5, 30, 53, 20], color: "{color:on}"}
