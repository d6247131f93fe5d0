# yaml-language-server: $schema=../../schemas/spellcasters.schema.json
game: spellcasters
name: Open Book
pool: pools/grimoire.yaml
choices: {class: arcanist}
cards:
  - 5 Second Thoughts
  - 10 Arcane Bolt
  - 2 Endless Library
  - 8 Weight of Books
  - 4 Memory Fog
  - 5 Crystal Lens
  - 5 Comet Shower
  - 2 The Final Rune
  - 5 Mana Well
  - 6 Flying Stone
  - 4 Watch Tower
  - 4 Healing Potion
sections:
  counter:
    - 6 Siege Hammer
    - 6 Hidden Trap
    - 6 Hail Storm
    - 6 Healing Potion
    - 6 Flying Stone
