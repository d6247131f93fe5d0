# The keys that orchard/ and workshop/ leave out. The test supplies fonts/.
format: 1
id: harbour
settings: {goal: 12, berths: 3, storms: false, open_sea: true, fees: {rope: 1, sail: 2}}
fields:
  kind: {enum: [ship, crew], description: What it is., examples: [ship], $comment: Two for now.}
  edition: {type: integer, const: 1}
  cargo: {type: integer, minimum: 1, maximum: 3, waived: {minimum: $open_sea, maximum: $open_sea}}
  draught: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 5}
  code: {type: string, format: hostname, minLength: 2, maxLength: 4, pattern: "^[A-Z]+$"}
  flags: {type: array, contains: {const: home}, maxItems: 2}
  stores:
    type: object
    properties: {rope: {type: integer}}
    required: [rope]
    additionalProperties: {type: integer}
    propertyNames: {enum: $fees}
    minProperties: 1
    maxProperties: 2
    text: "{value} {key}"
  masts: {type: integer, anyOf: [{maximum: 3}, {const: 7}], oneOf: [{minimum: 1}, {const: 0}], allOf: [{minimum: 0}], not: {const: 2}}
  orders: {type: abilities}
abilities:
  tow:
    description: Moves a ship.
    fields: {spaces: {type: integer}}
    required: [spaces]
    text: "Tow a ship {spaces} {spaces:berth|berths}."
sections:
  dock: {}
print:
  template: face.html
  font: {title: fonts/Black.woff2, text: fonts/Regular.woff2, bold: fonts/Bold.woff2, italic: fonts/It.woff2, bold_italic: fonts/BoldIt.woff2}
  color_by: kind
  palette: {ship: blue, crew: brown}
  symbols: {ship: anchor, crew: art/sail.svg}
  subtitle: [kind]
  stats: [cargo]
  text: [orders, stores]
  back: {image: art/back.svg, by: kind, images: {ship: art/sail.svg}}
  layouts:
    crew: {where: card.kind == "crew", back: {template: back.html}}
aids:
  fees:
    count: 2
    color: ship
    symbol: anchor
    table: |
      Item | Fee
      {for item, fee in fees}{= item} | {= fee} {= fee:coin|coins}
  storm: {when: storms, text: Batten down.}
  score: {track: {from: 0, to: goal, step: 2, marks: {goal: Home at last.}}}
  purse: {track: {to: 999, digits: true}}
  quay: {spaces: {from: 1, to: berths, step: 1, marks: {1: Nearest the town.}}}
  coins: {tokens: "{coin} 1 | 6"}
