format: 1
id: small-orchard
extends: game.yaml
settings: {prices: {rare: 5}}
rules:
  harvest: null
  short: {each: card.height <= 3}
