format: 1
id: bazaar
seats: {min: 1, max: 4}
sections:
  market: {shared: true}
fields:
  coins: {type: integer, default: 0}
  points: {type: integer, default: 0}
values:
  is_money: card.coins > 0
aids:
  purse: {track: {from: 0, to: 9, start: 3}}
