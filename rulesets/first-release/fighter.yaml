# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# As first released, for house rules that do not fit the game of today. Never change it.
format: 1
id: fighter
title: Fighter
description: An arcade fighting game on a stage of five spaces, with three actions a turn.
engine: fighter

settings:
  deck_size: 50
  max_range: 4
  # The least health in each bracket: 100-41, 40-11 and 10-1.
  brackets: [41, 11, 1]

  player_hp: 100
  stage_spaces: 5
  starting_spaces: [2, 4]
  starting_hand: 5
  # What a hand is brought to at the end of its player's turn.
  hand_size: 5
  actions_per_turn: 3
  max_triggers: 1
  max_turns: 200

setting_types:
  deck_size: {type: integer, minimum: 1}
  max_range: {type: integer, minimum: 1}
  player_hp: {type: integer, minimum: 1}
  brackets: {items: {type: integer, minimum: 1}, minItems: 3, maxItems: 3}
  stage_spaces: {type: integer, minimum: 2}
  starting_spaces: {items: {type: integer, minimum: 1}, minItems: 2, maxItems: 2, uniqueItems: true}
  actions_per_turn: {type: integer, minimum: 1}

fields:
  max_copies: {type: integer, minimum: 1, description: The most copies of this name that a deck may hold.}
  choose:
    notation: placeholder
    additionalProperties: {items: {type: string}, minItems: 2, uniqueItems: true}
    description: A placeholder in the name, and the words that a player may put there.
  range:
    notation: distance
    additionalProperties: false
    minProperties: 1
    properties:
      min: &spaces {notation: brackets, items: {type: integer, minimum: 1, maximum: $max_range}, minItems: 3, maxItems: 3}
      max: *spaces
    required_when: strength
    description: The distances at which the attack hits, bounds included.
  strength:
    notation: brackets
    items: {type: integer, minimum: 0}
    minItems: 3
    maxItems: 3
    better: higher
    description: Damage, as one number or one for each bracket of the defender's health. It makes the card an attack.
  effects: &effects
    items: {enum: [push, pull, forward, backward, aerial]}
    description: What happens after the damage, in order.
  aerial_effects:
    <<: *effects
    aliases: [air_effects, in_air]
    description: Further effects that apply only in the air.
  trigger:
    type: boolean
    required_when: blocks
    description: The card is set face down, and fired during the opponent's turn.
  blocks:
    items: {enum: [high, mid, low, aerial]}
    uniqueItems: true
    description: The heights of attack that the trigger stops.
required: [max_copies]

values:
  role: '"trigger" if card.trigger else "attack" if card.strength else "move"'

cost: 1

rules:
  deck-size:
    count: copies
    min: deck_size
    max: deck_size
    description: The number of cards.
  max-copies:
    count: copies
    per: card.name
    max: card.max_copies
    description: Copies of one printed name, whatever is chosen for its placeholder.
    message: The deck has {actual} copies of {card}; its Max Copies is {limit}.

generate:
  ranges: {max_copies: [2, 6], range: [1, 4], strength: [4, 14]}

print:
  template: fighter
  back: {color: "#a8231a", symbol: fist}
  color_by: role
  palette: {attack: "#d6331c", move: "#0d74c4", trigger: "#7b35b8"}
  symbols: {attack: fist, move: dash, trigger: shield}
