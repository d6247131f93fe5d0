# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# As first released, for house rules that do not fit the game of today. Never change it.
format: 1
id: dice-duel
title: Dice Duel
description: Roll three dice against your card's three attacks. Better rolls cost more power.
engine: dice-duel

settings:
  max_cards: 6
  max_power: 18
  min_card_cost: 1
  default_health: 3
  max_health: 6
  default_type: neutral
  die_sides: 6
  heart_cost: 2
  hit_damage: 1
  type_bonus: 1
  beats: {plant: water, water: fire, fire: plant}

setting_types:
  max_cards: {type: [integer, "null"], minimum: 1}
  max_power: {type: [integer, "null"]}
  min_card_cost: {type: integer}
  default_health: {type: integer, minimum: 1}
  max_health: {type: [integer, "null"], minimum: 1}
  default_type: &type
    enum: [fire, water, plant, neutral]
    value_aliases: {life: plant, life/plant: plant, earth: plant, netral: neutral}
  die_sides: {type: integer, minimum: 2}

fields:
  type:
    <<: *type
    default: $default_type
    description: Plant beats water, water beats fire and fire beats plant.
  earth: &attack
    type: integer
    minimum: 1
    maximum: $die_sides
    notation: with-cost
    aliases: [plant]
    better: lower
    description: The least roll of the green die that hits.
  fire:
    <<: *attack
    aliases: []
    description: The least roll of the red die that hits.
  water:
    <<: *attack
    aliases: []
    description: The least roll of the blue die that hits.
  health:
    type: integer
    minimum: 1
    maximum: $max_health
    default: $default_health
    notation: offset
    better: higher
    description: The damage that discards the card.
  total:
    type: integer
    notation: with-cost
    equals: card.total_roll
    description: The three rolls added up, and then the card's cost. It is checked, and may be left out.
  image: {aliases: [imageurl]}
required: [earth, fire, water]

values:
  total_roll: card.earth + card.fire + card.water

cost:
  earth: die_sides - card.earth
  fire: die_sides - card.fire
  water: die_sides - card.water
  health: heart_cost * (card.health - default_health)

rules:
  deck-size:
    count: copies
    min: 1
    max: max_cards
    description: The number of cards; copies are allowed.
  power:
    sum: card.cost
    max: max_power
    description: The cards' costs, added up.
    message: The deck's power is {actual}; the most allowed is {limit}.
    hint: Take out a card, raise a roll or drop a heart. `deckwright cost` shows where the power goes.
  no-free-cards:
    each: card.cost >= min_card_cost
    description: No card is free.
    message: "{card} costs {actual}; every card must cost at least {limit}."
    hint: Lower one of its rolls, or give it another heart.

print:
  template: dice-duel
  back: {color: "#27345c", symbol: die}
  color_by: type
  palette: {fire: red, water: blue, plant: green, earth: green, neutral: grey}
  symbols: {fire: fire, water: water, plant: leaf, earth: mountain, neutral: circle, health: heart}
