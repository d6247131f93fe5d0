# yaml-language-server: $schema=../../schemas/dice-duel.schema.json
game: dice-duel
name: Too Good to Be True   # Wrong on purpose, to show what `deckwright validate` says.
cards:
  - {name: Sure Thing, type: fire, earth: 1, fire: 1, water: 1}
  - {name: Near Thing, type: water, earth: 2-4, fire: 3-2, water: 1-5}
  - {name: Free Lunch, type: plant, earth: 6, fire: 6, water: 6}
