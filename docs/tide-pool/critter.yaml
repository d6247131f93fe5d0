# yaml-language-server: $schema=../../schemas/design.schema.json
format: 1
size: standard
boxes:
  - {shape: rectangle, at: [4, 14, 55, 36], fill: "{color:pale}", fill_to: "{color:light}"}
  - {image: "{image}", at: [5, 15, 53, 31]}
  - {image: frame.svg, at: card}
  - {text: "{name}", at: [8, 4, 35, 9], points: 14, bold: true, align: left, color: "#0e3550"}
  - {text: "{cost}", at: [43, 4, 13, 9], points: 14, align: right, color: "#0e3550"}
  - {text: "{rest}[\n*{flavor}*]", at: [8, 52.5, 47, 21], name: rules}
  - {text: "{pinch:icon}{pinch}", at: [5, 75.5, 10, 8], points: 13, bold: true, color: "#0e3550"}
  - {text: "{armour:icon}{armour}", at: [48, 75.5, 10, 8], points: 13, bold: true, color: "#0e3550"}
  - row: [{icon: "{habitat}", color: white}, {text: "{habitat}", bold: true, caps: true, color: white}]
    at: [19.5, 77, 24, 6]
    fill: "{color:dark}"
    radius: 3
    padding: 0.8
    gap: 1
