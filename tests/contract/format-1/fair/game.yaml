format: 1
id: fair
sources: cards.csv
fields:
  fun: {type: integer}
cost: card.fun * (2 if card.sheet == "Rides" else 1)
