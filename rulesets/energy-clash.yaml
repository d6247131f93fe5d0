# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: energy-clash
title: Energy Clash
description: Spend energy to deploy elemental fighters, and wear down your opponent's 100 life.
engine: energy-clash

settings:
  base_cost: 1
  base_life: 10
  base_attack: 5
  life_step: 2
  max_life: 18
  max_attack: 9
  max_cost: 10
  max_cards: null
  pricing: sum
  # The designer's program has true: any whole life, at its share of a point.
  odd_life: false

  player_life: 100
  starting_energy: 10
  starting_hand: 3
  energy_per_turn: 1
  cards_per_turn: 1
  field_size: 5
  # The designer's program has 6: a full hand draws nothing.
  max_hand: null
  # The designer's program has 0.25: a card in hand may be burnt for that share of its cost.
  burn_refund: null
  turn_seconds: 60
  passes_to_lose: 3
  max_turns: 200
  strong_multiplier: 2
  weak_multiplier: 0.5
  # By the attacker's type.
  matchups:
    fire: {strong: [wind], weak: [water, life, death]}
    water: {strong: [fire], weak: [wind, life, death]}
    wind: {strong: [water], weak: [fire, life, death]}
    life: {strong: [fire, wind, water, neutral], weak: []}
    death: {strong: [fire, wind, water, neutral], weak: []}
    neutral: {strong: [], weak: [fire, wind, water, life, death]}

setting_types:
  life_step: {type: integer, minimum: 1}
  max_cost: {type: integer}
  max_cards: {type: [integer, "null"], minimum: 1}
  pricing: {enum: [sum, larger], description: "Charge for both upgrades, or only for the larger."}
  odd_life: {type: boolean}
  max_hand: {type: [integer, "null"], minimum: 1}
  burn_refund: {type: [number, "null"], minimum: 0, maximum: 1}

fields:
  type: {enum: $matchups, description: Decides which cards it deals double or half damage to.}
  life:
    type: integer
    minimum: $base_life
    maximum: $max_life
    multipleOf: $life_step
    waived: {multipleOf: $odd_life}
    better: higher
    description: The damage that destroys the card. It goes in steps of life_step, unless the setting odd_life is true.
  attack:
    type: integer
    minimum: $base_attack
    maximum: $max_attack
    better: higher
    description: The damage that it deals.
  isInvoked: {ignore: true, description: Match state in the rulebook's records; not used.}
  canAttack: {ignore: true, description: Match state in the rulebook's records; not used.}
required: [type, life, attack]

values:
  life_points: (card.life - base_life) / life_step
  attack_points: card.attack - base_attack
  strong_against: matchups[card.type].strong
  weak_against: matchups[card.type].weak

cost:
  base: base_cost
  life: card.life_points if pricing == "sum" or card.life_points >= card.attack_points else 0
  attack: card.attack_points if pricing == "sum" or card.attack_points > card.life_points else 0

rules:
  max-cost:
    each: card.cost <= max_cost
    description: No card costs more than max_cost.
    message: "{card} costs {actual}; the most allowed is {limit}."
    hint: Lower its life or its attack.
  deck-size:
    count: copies
    min: 1
    max: max_cards
    description: The number of cards that a player's draws come from.

draws_with_replacement: true

generate:
  upgrades: [life, attack]

print:
  template: energy-clash
  back: {color: "#1d2140", symbol: bolt}
  color_by: type
  palette: {fire: red, water: blue, life: green, wind: teal, death: purple, neutral: grey}
  symbols: {fire: fire, water: water, life: leaf, wind: wind, death: skull, neutral: circle, energy: bolt}

aids:
  set-up:
    title: To start
    symbol: flag
    text: |
      Take **{= player_life}** life, **{= starting_energy}** {energy} energy and **{= starting_hand}**
        {= starting_hand:card|cards} each. Toss a coin for who starts.
      Every draw is a random card from your whole deck, which never runs out. So print plenty of copies, and shuffle
        spent cards back in.
      [A hand holds **{= max_hand}** {= max_hand:card|cards}; a full one draws nothing.]
      # The end
      A player at 0 life loses.[ After {= max_turns} turns, counting both players', it is a draw.]
      {if turn_seconds}A turn ends by itself after **{= turn_seconds}** seconds. Let that happen {= passes_to_lose}
        {= passes_to_lose:turn|turns} running, and you lose.
  turn:
    title: Your turn
    symbol: hourglass
    count: 2
    text: |
      1. Draw **{= cards_per_turn}** {= cards_per_turn:card|cards}[, up to a hand of {= max_hand}].
      1. Do any of the things below, in any order.
      1. Gain **{= energy_per_turn}** {energy}. You keep what you do not spend.
      **Deploy** a card for its cost in {energy}. Your field holds {= field_size}.
      **Attack** once with each card that was not deployed this turn. The opponent takes its plain attack, whatever
        cards they have. Against a card, both deal damage at once, each by the type chart.
      [**Burn** a card from your hand, and gain {= burn_refund * 100}% of its cost in {energy}, unrounded.]
      Damage lasts. A card at 0 life is destroyed.
  types:
    title: Type chart
    symbol: target
    table: |
      Dealt by | ×{= strong_multiplier} to | ×{= weak_multiplier} to
      {for kind, its in matchups}**{= kind:symbol}** | [{= its.strong:symbol}] | [{= its.weak:symbol}]
    text: Anything else is ×1. Nothing is rounded.
  life:
    symbol: heart
    color: red
    count: 2
    text: Start at **{= player_life}**. Keep a marker in each block, and add them up.
    track: {from: 0, to: player_life, digits: true}
  energy:
    symbol: energy
    color: indigo
    count: 2
    text: Start at **{= starting_energy}**. Keep a marker in each block, and add them up.
    track: {from: 0, to: "max(99, starting_energy)", digits: true, start: starting_energy}
  tokens:
    tokens: |
      {burst} 5 | {= 3 * field_size}
      {burst} 1 | {= 5 * field_size}
      {if weak_multiplier % 1 or strong_multiplier % 1}{burst} ½ | {= 2 * field_size}
      {heart} | 6
      {energy} | 4
      {if odd_life or burn_refund}{energy} ¼ | 12
