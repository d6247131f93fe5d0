format: 1
game: game.yaml
name: Late Summer
pool: [pool.yaml]
choices: {soil: clay}
cards:
  - {id: "007", count: 2}
  - 3 Crab Apple
  - Wasp
sections:
  shed: [2 X Moth]
  ideas: [{name: Giant Oak, kind: tree, height: 9, crop: 9}]
