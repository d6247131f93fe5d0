# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# House rules: a longer Dice Duel, with no twins and no single card that carries the deck.
#
#   deckwright validate deck.yaml --game long-duel.yaml
format: 1
id: long-duel
title: Long Duel
extends: dice-duel

settings:
  max_cards: 9
  max_power: 30
  max_card_cost: 8

rules:
  no-twins: {count: copies, per: card.name, max: 1}
  no-giants:
    each: card.cost <= max_card_cost
    message: "{card} costs {actual}; in this house the most is {limit}."
    hint: Raise one of its rolls.
