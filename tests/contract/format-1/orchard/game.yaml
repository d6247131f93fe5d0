# Every key of a format 1 ruleset.
format: 1
id: orchard
title: Orchard
description: Trees bear fruit, and pests eat it.
settings:
  deck_size: 6
  max_height: 9
  default_roots: 2
  prices: {common: 0, rare: 3}
setting_types:
  deck_size: {type: integer, minimum: 1}
fields:
  kind: {enum: [tree, pest], value_aliases: {bug: pest}, words: {tree: Fruit tree}, title: Kind}
  rarity: {enum: $prices, default: common}
  height: {type: integer, minimum: 0, maximum: $max_height, aliases: [tall], notation: with-cost, better: higher}
  roots: {type: integer, default: $default_roots, notation: offset}
  crop: {type: array, items: {type: integer}, minItems: 3, notation: brackets, required_when: {kind: [tree]}}
  reach: {type: integer, minimum: 0, notation: distance}
  choose: {notation: placeholder}
  seasons: {type: array, items: {enum: [spring, autumn]}, uniqueItems: true, join: " and "}
  size: {type: integer, equals: card.height + card.roots}
  artist: {ignore: true}
  effects: {type: abilities}
required: [kind, height]
abilities:
  harvest:
    fields:
      amount: {type: integer, minimum: 1}
      who: {enum: [you, all], default: you, words: {all: every player}}
    text: "Harvest {amount} {amount:basket|baskets}[ for {who}]."
cost:
  height: card.height
  roots: (card.roots - default_roots) / 2
  rarity: prices[card.rarity]
values:
  fruit: sum(card.crop)
deck_values:
  trees: sum(1 for each in deck.main if each.kind == "tree")
sections:
  shed: {aliases: [sideboard], description: Spare cards.}
  keeper: {fixed: true}
  ideas: {ignore: true}
choices:
  soil: {enum: [clay, sand]}
rules:
  not-free: {each: card.cost >= 1, message: "{card} costs {actual}.", hint: "Raise it to {limit}."}
  deck-size: {count: copies, in: [main], min: deck_size, max: deck_size, description: Cards in play.}
  variety: {count: names, in: [main], min: 2}
  twins: {count: copies, per: card.name, max: 4}
  budget: {sum: card.cost, max: 40}
  harvest: {sum: card.fruit, where: card.kind == "tree", once_per_name: true, max: 20}
  wooded: {check: trees >= 4, when: choices.soil == "clay", severity: warning}
draws_with_replacement: false
generate:
  upgrades: [height]
  ranges: {roots: [1, 4]}
print:
  template: general
  color_by: kind
  symbol_by: kind
  palette: {tree: green, pest: "#aa3311"}
  symbols: {tree: leaf}
  subtitle: [kind, rarity]
  stats: [height, roots]
  text: [effects]
  illustrate: false
  back: {color: indigo, symbol: leaf, text: Orchard}
