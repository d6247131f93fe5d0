# yaml-language-server: $schema=fighter.schema.json
format: 1
game: fighter
name: Keep Away
pool: deck-cards.yaml
cards:
  - 6 X Light Attack
  - 3 X Heavy Attack
  - 6 X Fireball
  - 4 Mid Tiger Palm
  - 4 Low Shock Wave
  - 4 High Crane Kick
  - 3 Shoulder Grab
  - 2 Mid Chain Hook
  - 2 Mid Comet Beam
  - 2 Mid Dragon Finisher
  - 4 Back Flip
  - 4 High Guard
  - 3 Low Guard
  - 3 Ghost Step
