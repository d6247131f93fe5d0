# yaml-language-server: $schema=../../schemas/spellcasters.schema.json
game: spellcasters
name: The Red Ledger
pool: pools/grimoire.yaml
choices: {class: blood-mage}
cards:
  - 10 Leech
  - 5 Crimson Chalice
  - 5 Open a Vein
  - 5 Belfry Bat
  - 2 Blood Moon
  - 1 Red Ink
  - 4 Vampire Countess
  - 9 Heart's Toll
  - 6 Mana Well
  - 5 Flying Stone
  - 6 Hidden Trap
  - 2 Siege Hammer
sections:
  counter:
    - 6 Siege Hammer
    - 6 Hidden Trap
    - 6 Hail Storm
    - 6 Healing Potion
    - 6 Flying Stone
