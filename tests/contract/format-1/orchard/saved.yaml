format: 1
game: game.yaml
name: Late Summer
pool: pool.yaml
choices: {soil: clay}
cards:
  - 2 Old Pear
  - 3 Crab Apple
  - 1 Wasp
sections:
  shed:
    - 2 X Moth
  ideas:
    - {name: Giant Oak, kind: tree, height: 9, crop: 9}
