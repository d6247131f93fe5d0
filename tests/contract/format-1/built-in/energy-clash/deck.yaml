# yaml-language-server: $schema=energy-clash.schema.json
format: 1
game: energy-clash
name: Deep Roots
cards:
  - {name: Puddle Frog, count: 3, type: water, life: 10, attack: 5, flavor: Lord of all it can sit in.}
  - {name: Stubborn Sprout, count: 3, type: life, life: 12, attack: 5, flavor: It came up through the paving.}
  - {name: Reef Turtle, count: 2, type: water, life: 14, attack: 5, flavor: In no hurry to lose.}
  - {name: Barrow Rat, count: 2, type: death, life: 10, attack: 6, flavor: It knows where everyone is buried.}
  - {name: Hearth Badger, count: 2, type: fire, life: 12, attack: 7, flavor: "Warm heart, short fuse."}
  - {name: Quarry Golem, count: 2, type: neutral, life: 12, attack: 8, flavor: The hill got up and left.}
  - {name: Whisper Owl, count: 2, type: wind, life: 12, attack: 6, flavor: You will not hear the second wingbeat.}
  - {name: Patient Reaper, type: death, life: 14, attack: 8, flavor: Never early. Never late.}
  - {name: Elder Stag, type: life, life: 18, attack: 8, flavor: The forest grew up around him.}
