format: 1
game: game.yaml
cards:
  - id: "007"
    name: Old Pear
    kind: tree
    rarity: rare
    height: 4-4
    roots: +1
    crop: "[3 / 2 / 1]"
    seasons: [spring, autumn]
    size: 7
    effects: [{do: harvest, amount: 2, who: all}]
    text: Blooms **early**.
    flavor: Older than the wall.
    notes: Too strong?
    image: leaf
    cost: 7.5
  - {name: Crab Apple, kind: tree, tall: 2, crop: 1}
  - {name: Wasp, kind: bug, height: 1, reach: within 2 spaces}
  - {name: X Moth, kind: pest, height: 1, choose: "Choose X: Day, Night"}
