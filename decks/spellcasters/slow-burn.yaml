# yaml-language-server: $schema=../../schemas/spellcasters.schema.json
game: spellcasters
name: Slow Burn
pool: pools/grimoire.yaml
choices: {class: pyromancer}
cards:
  - 8 Kindle
  - 4 Ash Wall
  - 5 Temple Brazier
  - 8 Fireball
  - 3 Wildfire
  - 4 Fan the Flames
  - 4 Salamander's Breath
  - 4 Waking Volcano
  - 4 Falling Sun
  - 4 Mana Well
  - 5 Flying Stone
  - 4 Healing Potion
  - 3 Borrowed Scroll
sections:
  counter:
    - 6 Siege Hammer
    - 6 Hidden Trap
    - 6 Hail Storm
    - 6 Healing Potion
    - 6 Flying Stone
