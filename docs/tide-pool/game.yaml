format: 1
id: tide-pool
title: Tide Pool

fields:
  habitat: {enum: [Rock, Sand, Water]}
  pinch: {type: integer}
  armour: {type: integer}
  keywords: {type: array}

print:
  template: critter.yaml
  art: art
  icons: icons
  glossary: cards.xlsx#Keywords
  color_by: habitat
  palette: {Rock: blue, Sand: gold, Water: teal, Critters: teal, Tides: indigo}
  symbols: {Rock: mountain, Sand: sun, Critters: shell, Tides: drift}
  layouts:
    tides: {where: card.sheet == "Tides", size: 88x63, template: full-art}
