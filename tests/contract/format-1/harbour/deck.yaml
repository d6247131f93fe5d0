game: game.yaml
cards:
  - name: Cog
    count: 6
    kind: ship
    cost: 2{coin}
    edition: 1
    cargo: 4
    draught: 2.5
    code: COG
    flags: [home, guild]
    stores: {rope: 1, sail: 2}
    masts: 1
    orders: [{do: tow, spaces: 2}]
    image: art/sail.svg
  - {name: Pilot, count: 6, kind: crew, cost: 1, cargo: 0, text: Knows the **shoals**., flavor: Seldom sober.}
sections:
  dock: [1 Cog]
