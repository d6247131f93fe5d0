format: 1
size: poker
font: text
safe_zone: 2.5
omit: [artist]
boxes:
  - {shape: rectangle, at: card, fill: "{color:pale}", fill_to: white}
  - {image: "parts.svg#{kind}", at: [4, 14, 55.5, 20], fit: cover, focus: top, radius: 2, opacity: 0.5}
  - {icon: "{illustration}", at: [4, 14, 55.5, 20], padding: 2, shadow: black, shadow_offset: [0.5, 0.5]}
  - {text: "{name}", name: title, at: [0.25in, 47px, 44, 8], font: title, points: 12, min_points: 7, bold: true}
  - group: [{shape: hexagon, fill: "{kind:deep}", outline: black, outline_width: 0.4}, {text: "{cost}", color: white}]
    at: [51, 4, 8, 8]
    rotate: 10
  - row: [{icon: "{emblem}", size: [4, 4]}, {text: "{subtitle}[ {sheet}]", caps: true}]
    at: [4, 35, 55.5, 5]
    gap: 1
  - column:
      - {text: "{item}: {item:reminder}", repeat: card.traits, italic: true}
      - {text: "{rest}", line_spacing: 1.2, align: left}
    at: [5, 42, 53.5, 30]
    valign: top
  - {icon: sun, repeat: card.glow, at: [5, 74, 30, 5], color: orange}
  - {text: "Bright in {game}[ {caption}]", when: card.glow > 2, at: [5, 80, 53.5, 5], fill: white, clip: banner}
