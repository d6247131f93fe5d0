# yaml-language-server: $schema=../../schemas/spellcasters.schema.json
game: spellcasters
name: The Restless Dead
pool: pools/grimoire.yaml
choices: {class: necromancer}
cards:
  - 7 Crypt Rat
  - 10 Rattling Skeleton
  - 7 Barrow Knight
  - 5 Open the Graves
  - 4 Dark Altar
  - 6 Midnight Bell
  - 3 Family Crypt
  - 4 Lich of Tallies
  - 4 Mana Well
  - 5 Flying Stone
  - 2 Hidden Trap
  - 2 Siege Hammer
  - 1 Demon's Loan
sections:
  counter:
    - 6 Siege Hammer
    - 6 Hidden Trap
    - 6 Hail Storm
    - 6 Healing Potion
    - 6 Flying Stone
