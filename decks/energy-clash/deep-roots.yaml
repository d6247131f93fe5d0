# yaml-language-server: $schema=../../schemas/energy-clash.schema.json
game: energy-clash
name: Deep Roots
cards:
  - {name: Puddle Frog, type: water, life: 10, attack: 5, count: 3, flavor: Lord of all it can sit in.}
  - {name: Stubborn Sprout, type: life, life: 12, attack: 5, count: 3, flavor: It came up through the paving.}
  - {name: Reef Turtle, type: water, life: 14, attack: 5, count: 2, flavor: In no hurry to lose.}
  - {name: Barrow Rat, type: death, life: 10, attack: 6, count: 2, flavor: It knows where everyone is buried.}
  - {name: Hearth Badger, type: fire, life: 12, attack: 7, count: 2, flavor: "Warm heart, short fuse."}
  - {name: Quarry Golem, type: neutral, life: 12, attack: 8, count: 2, flavor: The hill got up and left.}
  - {name: Whisper Owl, type: wind, life: 12, attack: 6, count: 2, flavor: You will not hear the second wingbeat.}
  - {name: Patient Reaper, type: death, life: 14, attack: 8, flavor: Never early. Never late.}
  - {name: Elder Stag, type: life, life: 18, attack: 8, flavor: The forest grew up around him.}
