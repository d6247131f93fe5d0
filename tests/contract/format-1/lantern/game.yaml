format: 1
id: lantern
title: Lantern Walk
sources: [cards.csv]
fields:
  kind: {enum: [Moon, Fire]}
  glow: {type: integer}
  traits: {type: array}
  artist: {type: string}
print: {template: face.yaml, glossary: keywords.csv, back: back.yaml}
