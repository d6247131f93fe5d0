# yaml-language-server: $schema=../schemas/ruleset.schema.json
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
  # For the match's first turn alone. Null is as many as any other.
  first_turn_actions: null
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
  first_turn_actions: {type: [integer, "null"], minimum: 1}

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
    items:
      type: string
      notation: amount
      enum: [push, pull, forward, backward, aerial, heal, strength]
      properties:
        push: &amount {notation: brackets, items: {type: integer, minimum: 0}, minItems: 3, maxItems: 3}
        pull: *amount
        forward: *amount
        backward: *amount
        heal: *amount
        strength: {<<: *amount, aliases: [damage]}
    description: What else the card does, in order. All but aerial take a number, as in `heal 5`, `+3 strength` or `push [2 / 1 / 0]`.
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

aids:
  turn:
    title: Your turn
    symbol: hourglass
    count: 2
    text: |
      Discard any trigger that you still have face down. Then take up to **{= actions_per_turn}**
        {= actions_per_turn:action|actions}[ (**{= first_turn_actions}** in the match's first turn)], repeating any:
      {attack} **Play** a card.
      {if max_triggers}{trigger} **Set** a trigger face down. You may have {= max_triggers}.
      {card} **Swap**: discard a card unseen, and draw one.
      {move} **Walk** one space, forward or backward.
      Then draw or discard to **{= hand_size}** {= hand_size:card|cards}. When your deck is gone, shuffle your discards.
      # Start and end
      Put the pawns on spaces {= starting_spaces[0]} and {= starting_spaces[1]}, draw {= starting_hand}
        {= starting_hand:card|cards} each and toss a coin. Bring your opponent to 0 HP to win.[ After {= max_turns} turns
        in all, it is a draw.]
  playing:
    title: Playing a card
    symbol: attack
    text: |
      1. **Choose** a word for each placeholder.
      1. **Range:** neighbours are at distance 1. Out of range, an attack misses. Of three numbers, your opponent's HP
        now picks one, for the whole card.
      1. **Trigger:** against an attack in range, your opponent may fire one.
      1. **Damage:** its strength, unless it missed or was blocked.
      1. **Effects** in order; then the aerial ones, if you are in the air by now.
      1. **Discard** it.
  effects:
    symbol: move
    color: move
    table: |
      Effect | Does
      **Forward, Backward** | Your pawn goes nearer, or farther.
      **Pull, Push** | Theirs does; not from out of range.
      **Aerial** | You are in the air for this turn. Your later High, Mid and Low attacks are aerial instead.
      **Heal** | Regain HP, up to {= player_hp}.
      **Strength** | The attack deals more. If the card is no attack, your next one does, hit or miss.
    text: |
      With no number, an effect is 1. A pawn stops at the other pawn and at the stage's end. Strength in the air needs you
        there before you attack.
  triggers:
    symbol: trigger
    color: trigger
    when: max_triggers
    text: |
      When an attack is about to hit you, fire one face-down trigger, or hold it.
      1. It **blocks** if it lists the attack's height: the first High, Mid or Low in its name, or aerial from the air.
        Nothing blocks an attack with no height.
      1. Block or not, play the trigger at once, with its own choices, range and effects. Nothing answers it, and a
        knockout wins at once.
      1. A blocked attack does nothing at all. Any other lands, even if a pawn has moved.
  health:
    symbol: heart
    count: 2
    track: {from: 0, to: player_hp, digits: true}
    text: Start at **{= player_hp}**. Keep a marker in each block, and add them up.
    table: |
      Your HP | Cards against you use
      {= brackets[0]} or more | the **first** number
      {if brackets[1] < brackets[0]}{= brackets[1]} to {= brackets[0] - 1} | the **second**
      Under {= min(brackets[0], brackets[1])} | the **third**
  stage:
    color: slate
    spaces:
      to: stage_spaces
      marks: {"starting_spaces[0]": A pawn starts here, "starting_spaces[1]": A pawn starts here}
  pieces:
    color: slate
    tokens: |
      {attack} P1
      {move} P2
      {wing} Air | 2
      {up} +1 | 6
      {up} +5 | 4
      {heart} | 6
