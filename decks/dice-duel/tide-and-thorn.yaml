# yaml-language-server: $schema=../../schemas/dice-duel.schema.json
game: dice-duel
name: Tide and Thorn
cards:
  - {name: Riptide Serpent, type: water, earth: 6, fire: 6, water: 2, flavor: The calm water is the warning.}
  - {name: Mossback Tortoise, type: plant, earth: 6, fire: 6, water: 6, health: +2, flavor: It has outlasted better dice than yours.}
  - {name: Bramble Hare, type: plant, earth: 3, fire: 5, water: 5, health: -1, flavor: "All thorns, no brakes."}
  - {name: Lantern Jellyfish, type: water, earth: 5, fire: 4, water: 4, health: -1, flavor: Follow the pretty light.}
  - {name: Sauna Salamander, type: fire, earth: 6, fire: 4, water: 5, flavor: Brings its own steam.}
  - {name: Pebble Golem, type: neutral, earth: 5, fire: 6, water: 6, flavor: Some assembly was required.}
