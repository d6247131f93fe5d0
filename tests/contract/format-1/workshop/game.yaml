format: 1
id: workshop
shared_names: true
settings: {life: 12, loose: true}
fields:
  kind: {enum: [tool, job]}
  grip: {type: integer, multipleOf: 2, waived: {multipleOf: $loose}}
  boost: {notation: amount, enum: [push, hold], properties: {push: {type: integer}}}
  gain1_num: {type: integer}
  gain1_type: {type: string}
  reverse: {type: string}
estimate:
  base: 1
  grip: 0.5 * number(card.grip)
  Draw N cards: 2 * clause(card.text, "Draw N cards")
estimate_of: cost
rules:
  nails: {sum: card.resources.nail, max: 9}
print:
  size: poker
  template: minimal
  art: {folder: art, name: "art {name}", fit: contain, focus: top}
  icons: [icons]
  replace: {"%n": "\n", "@": "{nail}"}
  glossary: keywords.csv
  groups: ["Gain {gain#_num} {gain#_type}."]
  back: {card: reverse}
  layouts:
    jobs: {where: card.kind == "job", size: 88x63, template: full-art}
aids:
  turn:
    title: Your turn
    text: "Start with {= life} life."
