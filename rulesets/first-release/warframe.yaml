# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# As first released, for house rules that do not fit the game of today. Never change it.
# An unofficial fan game. The setting's names belong to Digital Extremes.
format: 1
id: warframe
title: Warframe card game
description: Pay credits for cards that then fight on their own, until one operator falls. An unofficial fan game.
engine: warframe

settings:
  deck_size: 25
  max_copies: 1
  credits:
    free: 0
    common: 100
    uncommon: 200
    rare: 400
    legendary: 800
    riven: 1200
    galvanized: 1800
    requiem: 2500
    archon: 3500
    tome: 5000

  operator: {health: 1000, shields: 100, overguard: 0, energy_per_turn: 10, max_energy: 100}
  starting_hand: 6
  cards_per_turn: 1
  board_size: 12
  starting_credits: 200
  # Credits a turn, from each of these turns on.
  income: {1: 100, 11: 175, 20: 250, 30: 400, 40: 1000}
  max_turns: 200
  # So that no card can stall a match: the stacks of one status on a card; and, in a turn, a card's extra attacks,
  # the cards played, and the cards summoned to a hand.
  max_stacks: 100
  max_repeats: 50

  # Chances and bonuses are percentages throughout.
  status_chance: 10
  critical_chance: 10
  critical_multiplier: 1.5
  strong_multiplier: 1.5
  weak_multiplier: 0.5
  # The health types that each kind of damage is strong and weak against.
  damage_types:
    Impact: {strong: [Grineer, Kuva Grineer, Scaldra, Anarchs]}
    Puncture: {strong: [Corpus, Orokin]}
    Slash: {strong: [Infested, Narmer]}
    Cold: {strong: [Sentient], weak: [Techrot]}
    Electricity: {strong: [Corpus Amalgam, The Murmur, Anarchs]}
    Heat: {strong: [Infested], weak: [Kuva Grineer]}
    Toxin: {strong: [Narmer], skips_shields: true}
    Blast: {strong: [Infested Deimos], weak: [Corpus Amalgam]}
    Corrosive: {strong: [Grineer, Kuva Grineer, Scaldra], weak: [Sentient]}
    Gas: {strong: [Infested Deimos, Techrot], weak: [Scaldra]}
    Magnetic: {strong: [Corpus, Corpus Amalgam, Techrot], weak: [Narmer]}
    Radiation: {strong: [Sentient, The Murmur], weak: [Orokin, Anarchs]}
    Viral: {strong: [Orokin], weak: [Infested Deimos, The Murmur]}
    Void: {strong: [Zariman], strong_against_overguard: true}
    Tau: {}
    "True": {cannot_be_reduced: true}
  # What each stack does, and how long it lasts.
  statuses:
    Impact: {turns: 2, fail_chance: 5, death_chance: 1.5}
    Puncture: {turns: 3, critical_chance: 5}
    Slash: {turns: 2, damage: 15}
    Cold: {turns: 5, critical_multiplier: 0.1, fail_chance: 2.5, frozen_at: 10}
    Electricity: {turns: 2, damage: 8, spread_chance: 15}
    Heat: {turns: 3, damage: 8}
    Toxin: {turns: 2, damage: 8}
    Blast: {turns: 5, detonates_at: 5, detonation_damage: 5, expiry_damage: 6}
    Corrosive: {turns: 3, extra_damage: 8}
    Gas: {turns: 2, area_damage: 5}
    Magnetic: {turns: 3, extra_shield_damage: 8}
    Radiation: {turns: 2, confusion_chance: 5}
    Viral: {turns: 3, extra_health_damage: 8}
    Void: {turns: 2}
    Tau: {turns: 2, status_chance: 10}
    Flying: {turns: 2}
    Invisible: {turns: 2}
    Invincible: {turns: 2}
    Taunting: {turns: 2}

  syndicate_effect: {every: 1000, damage: 50, status_chance: 10, critical_chance: 10, critical_multiplier: 1.5, restores: 25}
  syndicates:
    Steel Meridian: {effect: Justice, damage: Blast, restores: health}
    Arbiters of Hexis: {effect: Truth, damage: Gas, restores: health}
    Cephalon Suda: {effect: Entropy, damage: Magnetic, restores: energy}
    The Perrin Sequence: {effect: Sequence, damage: Radiation, restores: shields}
    Red Veil: {effect: Blight, damage: Viral, restores: energy}
    New Loka: {effect: Purity, damage: Corrosive, restores: shields}
  schools:
    Madurai:
      ultimate: Sunlance
      effects: [{do: extra-damage, amount: 50, turns: 2, to: allies}]
    Vazarin:
      ultimate: Returning Tide
      effects: [{do: heal, amount: 150, to: allies}, {do: heal, amount: 150, to: operator}]
    Naramon:
      ultimate: Second Cut
      effects: [{do: extra-attacks, amount: 1, to: allies}]
    Unairu:
      ultimate: Standing Stone
      effects: [{do: status, status: Invincible, to: allies}]
    Zenurik:
      ultimate: Open Coffers
      effects: [{do: credits, amount: 400}]
  map: null
  # A card of a map's factions gains its effects when it is played. `income` is added to both players'.
  maps:
    Slag Foundry:
      factions: [Grineer, Kuva Grineer, Prime Grineer, Steel Meridian, Kahl's Garrison]
      effects: [{do: extra-damage, amount: 20, turns: 3, to: self}]
    Orbital Exchange:
      factions: [Corpus, Corpus Amalgam, The Perrin Sequence, Solaris United, Vox Solaris]
      effects: [{do: status, status: Invisible, to: self}]
      income: 25
    Overgrown Hulk:
      factions: [Infested, Infested Deimos, Techrot, Entrati, The Corrupted]
      effects: [{do: extra-attacks, amount: 1, to: self}]
      income: -25

setting_types:
  deck_size: {type: integer, minimum: 1}
  max_copies: {type: [integer, "null"], minimum: 1}
  credits: {additionalProperties: {type: integer, minimum: 0}}
  operator:
    properties:
      health: &positive {type: integer, minimum: 1}
      shields: &whole {type: integer, minimum: 0}
      overguard: *whole
      energy_per_turn: *whole
      max_energy: *whole
    required: [health, shields, overguard, energy_per_turn, max_energy]
  income: {propertyNames: {pattern: "^[0-9]{1,6}$"}, additionalProperties: *whole}
  damage_types:
    additionalProperties:
      properties:
        strong: {items: {type: string}}
        weak: {items: {type: string}}
        skips_shields: {type: boolean}
        strong_against_overguard: {type: boolean}
        cannot_be_reduced: {type: boolean}
  statuses:
    additionalProperties:
      properties: {turns: *positive}
      additionalProperties: &size {type: number, minimum: 0}
      required: [turns]
  syndicate_effect:
    properties:
      {every: *positive, damage: *size, status_chance: *size, critical_chance: *size, critical_multiplier: *size,
       restores: *size}
    required: [every, damage, status_chance, critical_chance, critical_multiplier, restores]
  syndicates:
    additionalProperties:
      properties: {effect: {type: string}, damage: {enum: $damage_types}, restores: {enum: [health, shields, energy]}}
      required: [effect, damage, restores]
  map: {type: [string, "null"], enum: $maps}
  schools:
    additionalProperties:
      properties: {ultimate: {type: string}, effects: {type: abilities}}
      required: [ultimate, effects]
  maps:
    additionalProperties:
      properties: {factions: {items: {type: string}}, effects: {type: abilities}, income: {type: integer, default: 0}}

choices:
  school: {enum: $schools, description: Gives the operator an ultimate.}
  syndicate: {enum: $syndicates, description: Strikes each time that the player has dealt enough damage.}

fields:
  id: {description: Unique among the cards.}
  class:
    enum: [Tank, Attacker, Win Condition, Support, Summoner]
    description: How the card acts on its own.
  faction:
    enum:
      [Grineer, Kuva Grineer, Corpus, Corpus Amalgam, Infested, Infested Deimos, Orokin, Sentient, Stalker, Narmer,
       The Murmur, Scaldra, Techrot, Duviri, Zariman, Anarch, Prime Grineer, Steel Meridian, Arbiters of Hexis,
       Cephalon Suda, The Perrin Sequence, Red Veil, New Loka, Conclave, Cephalon Simaris, Ostron, The Quills,
       Solaris United, Vox Solaris, Ventkids, Entrati, Necraloid, Kahl's Garrison, The Holdfasts, Cavia, The Hex,
       Devil's Triad, Nightcap, Tenno, The Corrupted]
    value_aliases: {Anarchs: Anarch, Sentients: Sentient}
    description: Maps favour the factions that are tied to them.
  health_type:
    enum:
      [Tenno, Grineer, Kuva Grineer, Corpus, Corpus Amalgam, Infested, Infested Deimos, Orokin, Sentient, Narmer,
       Zariman, The Murmur, Techrot, Scaldra, Anarchs, Ostron, Object]
    value_aliases: {Anarch: Anarchs, Sentients: Sentient}
    description: Decides which kinds of damage it is weak to and resists.
  rarity: {enum: $credits, description: Sets the card's price in credits.}
  health: {type: integer, minimum: 1, better: higher, description: The last layer to take damage.}
  shields: {type: integer, minimum: 0, default: 0, better: higher, description: Takes damage before health.}
  overguard: {type: integer, minimum: 0, default: 0, better: higher, description: Takes damage before shields.}
  on_play: {type: abilities, description: "Done once, when the card is played."}
  on_turn: {type: abilities, description: Done in each of its owner's turns.}
  status_effects:
    items: &status
      enum: $statuses
      value_aliases: {Bleed: Slash}
    description: The statuses that it starts with, one stack for each mention.
required: [name, id, class, faction, health_type, rarity, health]

abilities:
  damage:
    description: Hits the target that the card's class and `target` pick.
    text: >-
      Deal {types:symbol}[ {melee}][ {area}][, {ignores_taunts}][, aiming at the {target:symbol}].[
      {status_chance}% status.][ {critical_chance}% critical.][ Critical hits ×{critical_multiplier}.]
    fields:
      types: &damage
        description: "The amount of each kind of damage, such as {Slash: 30, Heat: 10}."
        propertyNames: {enum: $damage_types, value_aliases: {Bleed: Slash}}
        additionalProperties: &amount {type: integer, minimum: 1}
        minProperties: 1
        text: "**{value}**\_{key}"
        join: " and "
      status_chance: {type: number, minimum: 0, maximum: 100, default: $status_chance, description: A percentage.}
      critical_chance: {type: number, minimum: 0, maximum: 100, default: $critical_chance, description: A percentage.}
      critical_multiplier: {type: number, minimum: 1, default: $critical_multiplier}
      melee: {type: boolean, default: false, words: {true: in melee}, description: It cannot hit a Flying card.}
      area: {type: boolean, default: false, words: {true: to every enemy card}}
      ignores_taunts: {type: boolean, default: false, words: {true: ignoring taunts}}
      target: &target
        description: "Criteria in order, such as [{lowest: health}, {highest: Viral}]. A status means its stacks."
        join: ", then "
        items:
          propertyNames: {enum: [highest, lowest]}
          additionalProperties:
            enum: [health, effective health, overguard, shields, rarity, $statuses]
            value_aliases: {Bleed: Slash}
          minProperties: 1
          maxProperties: 1
          text: "{key} {value}"
  heal:
    text: Heal {to}[ with the {target:symbol}] by **{amount}**.
    fields: &support
      amount: *amount
      to: &to
        enum: [ally, allies, self, operator]
        default: ally
        words: &who
          ally: one ally
          allies: all your cards
          self: this card
          operator: your operator
          enemy: one enemy
          enemies: every enemy card
      target: *target
  restore-shields:
    text: Restore **{amount}** shields to {to}[ with the {target:symbol}].
    fields: *support
  extra-damage:
    text: Give {to}[ with the {target:symbol}] **+{amount}%** damage for {turns} {turns:turn|turns}.
    fields:
      amount: *amount
      turns: {type: integer, minimum: 1, default: 1}
      to: &cards {<<: *to, enum: [ally, allies, self]}
      target: *target
  extra-attacks:
    text: Give {to}[ with the {target:symbol}] **{amount}** extra {amount:attack|attacks} this turn.
    fields: {amount: *amount, to: *cards, target: *target}
  credits:
    text: Gain **{amount}** {credits} credits.
    fields: {amount: *amount}
  status:
    text: Apply [{stacks} stacks of ]{status:symbol} to {to}[ with the {target:symbol}].
    fields:
      status: *status
      stacks: {type: integer, minimum: 1, default: 1}
      to: {enum: [enemy, enemies, ally, allies, self], default: enemy, words: *who}
      target: *target
  summon:
    description: Makes a free Attacker of the summoner's faction and health type.
    text: >-
      Summon [{count} × ]**{name}** to {to}: {health} health[, {shields} shields][, deals {damage:symbol} a turn].
    fields:
      name: {type: string}
      count: {type: integer, minimum: 1, default: 1}
      to: {enum: [board, hand], default: board, words: {board: the board, hand: your hand}}
      health: *amount
      shields: {type: integer, minimum: 0, default: 0}
      damage: *damage

values:
  actions: (card.on_play or []) + (card.on_turn or [])
  picks_a_target: any(a.to in ["ally", "enemy"] or (a.do == "damage" and not a.area) for a in card.actions)
  deals_damage: any(a.do == "damage" for a in card.actions)
  weak_to: "[kind for kind in damage_types if card.health_type in damage_types[kind].strong]"
  resists: "[kind for kind in damage_types if card.health_type in damage_types[kind].weak]"

cost:
  credits: credits[card.rarity]

rules:
  deck-size:
    count: copies
    min: deck_size
    max: deck_size
    description: The number of cards.
  max-copies:
    count: copies
    per: card.name
    max: max_copies
    description: Copies of one name.
  class-role:
    each: not (card.class == "Tank" and card.picks_a_target or card.class == "Support" and card.deals_damage)
    severity: warning
    description: A Tank picks no target, and a Support deals no direct damage.
    message: "{card} is out of role: a Tank picks no target, and a Support deals no direct damage."
    hint: Change its class or the ability.

generate:
  ranges: {health: [60, 400], shields: [0, 150], overguard: [0, 0]}

print:
  template: warframe
  back: {color: "#223244", symbol: hexagon}
  color_by: class
  palette:
    Tank: "#2a6fb0"
    Attacker: "#c23b2b"
    Win Condition: "#a87608"
    Support: "#1d8a66"
    Summoner: "#7a4bb5"
    Cold: blue
    Electricity: purple
    Heat: red
    Toxin: green
    Blast: orange
    Corrosive: olive
    Gas: teal
    Magnetic: indigo
    Radiation: gold
    Viral: pink
  symbols:
    Tank: shield
    Attacker: sword
    Win Condition: crown
    Support: cross
    Summoner: sparkle
    credits: hexagon
    Impact: hammer
    Puncture: arrow
    Slash: slash
    Cold: snowflake
    Electricity: bolt
    Heat: fire
    Toxin: skull
    Blast: burst
    Corrosive: water
    Gas: cloud
    Magnetic: magnet
    Radiation: radiation
    Viral: virus
    Void: void
    Tau: atom
    "True": diamond
    Flying: wing
    Invisible: ghost
    Invincible: star
    Taunting: megaphone
