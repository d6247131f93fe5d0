# yaml-language-server: $schema=../../schemas/fighter.schema.json
game: fighter
name: Rushdown
pool: pools/moves.yaml
cards:
  - 6 X Light Attack
  - 4 X Heavy Attack
  - 6 Mid Jab
  - 4 Low Sweep Kick
  - 4 High Rising Uppercut
  - 4 Diving Hawk
  - 3 Shoulder Grab
  - 2 Mid Chain Hook
  - 2 Mid Dragon Finisher
  - 2 Low Wolf Lunge
  - 3 Dash
  - 3 Leap
  - 2 High Guard
  - 2 Low Guard
  - 3 Scorpion Counter
