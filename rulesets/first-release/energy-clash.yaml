# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# As first released, for house rules that do not fit the game of today. Never change it.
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

  player_life: 100
  starting_energy: 10
  starting_hand: 3
  energy_per_turn: 1
  cards_per_turn: 1
  field_size: 5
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

fields:
  type: {enum: $matchups, description: Decides which cards it deals double or half damage to.}
  life:
    type: integer
    minimum: $base_life
    maximum: $max_life
    multipleOf: $life_step
    better: higher
    description: The damage that destroys the card.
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
