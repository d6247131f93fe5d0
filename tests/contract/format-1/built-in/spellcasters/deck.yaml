# yaml-language-server: $schema=spellcasters.schema.json
format: 1
game: spellcasters
name: Evergreen
pool: deck-cards.yaml
choices: {class: druid}
cards:
  - 5 Morning Rain
  - 4 Mossy Fountain
  - 10 Thicket Wolf
  - 7 Honey Bear
  - 5 Wake the Forest
  - 7 Thorn Mantle
  - 3 Season of Flowers
  - 3 Grandmother Tree
  - 5 Mana Well
  - 5 Flying Stone
  - 3 Hail Storm
  - 3 Watch Tower
sections:
  counter:
    - 6 Siege Hammer
    - 6 Hidden Trap
    - 6 Hail Storm
    - 6 Healing Potion
    - 6 Flying Stone
