format: 1
game: game.yaml
cards:
  - name: Old Pear
    id: "007"
    kind: tree
    rarity: rare
    height: "4–4"
    roots: 3
    crop: "[3 / 2 / 1]"
    seasons: [spring, autumn]
    size: 7
    effects: [{do: harvest, amount: 2, who: all}]
    text: "Blooms **early**."
    flavor: Older than the wall.
    notes: "Too strong?"
    image: leaf
    cost: 7.5
  - {name: Crab Apple, kind: tree, height: 2, crop: 1}
  - {name: Wasp, kind: pest, height: 1, reach: within 2}
  - {name: X Moth, kind: pest, height: 1, choose: {X: [Day, Night]}}
