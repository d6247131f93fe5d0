# yaml-language-server: $schema=dice-duel.schema.json
format: 1
game: dice-duel
name: Ember Pack
cards:
  - {name: Cinder Fox, type: fire, earth: 6, fire: 2, water: 6, flavor: It only ever needs the one spark.}
  - name: Furnace Boar
    type: fire
    earth: 5
    fire: 5
    water: 6
    health: 4
    flavor: Slow to light. Slower to put out.
  - {name: Ash Raven, type: fire, earth: 5, fire: 3, water: 5, health: 2, flavor: First to every bonfire.}
  - {name: Kettle Crab, type: water, earth: 6, fire: 5, water: 4, flavor: Always just off the boil.}
  - {name: Pepper Cactus, type: plant, earth: 4, fire: 5, water: 6, flavor: Do not hug. Do not eat.}
  - {name: Tin Knight, type: neutral, earth: 5, fire: 6, water: 6, flavor: Sworn to no element at all.}
