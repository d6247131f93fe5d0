# yaml-language-server: $schema=../../schemas/spellcasters.schema.json
game: spellcasters
name: The Red Ledger
pool: pools/grimoire.yaml
choices: {class: blood-mage}
cards:
  - 10 Leech
  - 5 Crimson Chalice
  - 5 Open a Vein
  - 7 Belfry Bat
  - 4 Blood Moon
  - 3 Red Ink
  - 4 Vampire Countess
  - 7 Heart's Toll
  - 5 Mana Well
  - 5 Flying Stone
  - 3 Hidden Trap
  - 2 Siege Hammer
sections:
  counter:
    - 6 Siege Hammer
    - 6 Hidden Trap
    - 6 Hail Storm
    - 6 Healing Potion
    - 6 Flying Stone
