# yaml-language-server: $schema=../schemas/ruleset.schema.json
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

  # Both players choose unseen, and priority alternates. Matches are played in no other way.
  turn_order: rounds
  operator: {health: 1000, shields: 100, overguard: 0, energy_per_turn: 10, max_energy: 100}
  starting_hand: 6
  cards_per_turn: 1
  board_size: 12
  starting_credits: 200
  # Credits a turn, from each of these turns on.
  income: {1: 100, 11: 175, 20: 250, 30: 400, 40: 1000}
  max_turns: 200
  # So that no card can stall a match: the stacks of one status on a card; and, in a turn, a card's extra attacks,
  # the cards played, and the cards summoned or revived.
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
  # What each stack does, and how long it lasts. With no `turns`, it stays for good.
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
    Blinded: {aims_at_random: true}
    Crystallized: {turns: 3, frozen_at: 1, critical_multiplier: 1}
    Disabled: {frozen_at: 1}
    Disarmed: {turns: 3, stops_ranged: true}
    Haste: {turns: 2, acts_twice: true}
    Immune: {immune: true}
    Impaired: {turns: 3, stops_melee: true}
    Inked: {turns: 10, death_heals_enemies: 10}
    Lantern: {turns: 5, frozen_at: 1, lures: true, death_damage: 50, damage_type: Heat}
    Lifted: {turns: 2, frozen_at: 1, extra_melee_damage: 50}
    Magnetized: {turns: 5, critical_chance: 100}
    Mind Controlled: {attacks_own_operator: true, damage: 40, damage_type: Toxin}
    Reflecting: {reflects: 100}
    Roaring: {turns: 5, damage_bonus: 30}
    Spores:
      {turns: 2, damage: 10, damage_type: Corrosive, tick_critical_chance: 20, tick_critical_multiplier: 2.3,
       spread_chance: 15}
    Terrified: {turns: 3, extra_damage: 15, avoids_giver: true}
    Webbed: {turns: 3, stops_melee: true, stops_ranged: true, critical_multiplier: 1.5}
    Welled: {dies_with_enemies: true}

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
      ultimate: Phoenix Talons
      effects: [{do: extra-damage, amount: 30, turns: 2, to: side}]
    Vazarin:
      ultimate: Mending Soul
      effects: [{do: heal, amount: 100, to: allies}, {do: grant-overguard, amount: 50, to: allies}]
    Naramon:
      ultimate: Strategic Strike
      effects: [{do: status, status: Haste, to: allies}]
    Unairu:
      ultimate: Caustic Strike
      effects: [{do: strip-shields, to: enemies}, {do: strip-shields, to: enemy operator}]
    Zenurik:
      ultimate: Wellspring
      effects: [{do: sacrifice, target: [{highest: maximum health}]}]
  cephalons:
    Apnar: {death_damage: 35}
    Cordylon: {extra_cards: 3}
    Cy: {first_card_ranks: 1}
    Jordas:
      spawn:
        {chance: 30, name: Hatchling, class: Win Condition, faction: Infested, health_type: Infested, health: 150,
         damage: {"True": 10}}
    Melica:
      growth: {every: 3, maximum: 50, restores: 10}
    Ordis: {refund_chance: 10}
    Samodeus:
      gift:
        class: Attacker
        ranks: 1
        attack: {types: {Magnetic: 50}, status_chance: 30, critical_chance: 10, critical_multiplier: 1.5}
    Sark:
      damage_bounty: {every: 500, credits: 150}
      operator_bounty: {every: 200, credits: 20}
    Vull: {death_healing: 15}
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
  turn_order: {enum: [rounds, turns], description: Matches are played only in rounds.}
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
      properties: {turns: *positive, damage_type: {enum: $damage_types}}
      additionalProperties: {type: [number, boolean], minimum: 0}
  syndicate_effect:
    properties:
      {every: *positive, damage: &size {type: number, minimum: 0}, status_chance: *size, critical_chance: *size,
       critical_multiplier: *size, restores: *size}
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
  cephalons:
    additionalProperties:
      properties:
        death_damage: *whole
        death_healing: *whole
        extra_cards: *whole
        first_card_ranks: *whole
        refund_chance: *size
        spawn:
          properties:
            chance: *size
            name: {type: string}
            class: &class {enum: [Tank, Attacker, Win Condition, Support, Summoner]}
            faction: {type: string}
            health_type: {type: string}
            health: *positive
            shields: *whole
            damage: &types {propertyNames: {enum: $damage_types}, additionalProperties: *positive, minProperties: 1}
          required: [chance, name, health]
        growth:
          properties: {every: *positive, maximum: *whole, restores: *whole}
          required: [every, maximum, restores]
        gift:
          properties:
            class: *class
            ranks: *whole
            attack:
              properties: {types: *types, status_chance: *size, critical_chance: *size, critical_multiplier: *size}
              required: [types, status_chance, critical_chance, critical_multiplier]
          required: [class, ranks, attack]
        damage_bounty: &bounty {properties: {every: *positive, credits: *whole}, required: [every, credits]}
        operator_bounty: *bounty
  maps:
    additionalProperties:
      properties: {factions: {items: {type: string}}, effects: {type: abilities}, income: {type: integer, default: 0}}

choices:
  school: {enum: $schools, description: Gives the operator an ultimate.}
  syndicate: {enum: $syndicates, description: Strikes each time that the player has dealt enough damage.}
  cephalon: {enum: [none, $cephalons], default: none, description: Changes one rule for the whole match.}

fields:
  id: {description: Unique among the cards.}
  class: {<<: *class, description: How the card acts on its own.}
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
  on_play: {type: abilities, aliases: [OnPlay Ability], description: "Done once, when the card is played."}
  on_turn: {type: abilities, aliases: [OnTurn Ability], description: Done in each of its owner's turns.}
  status_effects: &statuses
    items: &status
      enum: $statuses
      value_aliases: {Bleed: Slash}
    description: The statuses that it starts with, one stack for each mention.
required: [name, id, class, faction, health_type, rarity, health]

abilities:
  damage:
    description: Hits the target that the card's class and `target` pick.
    text: >-
      Deal {types:symbol}[ {melee}][ {area}][ {at}][ ({only} cards only)][ ({prefer} cards first)][,
      {ignores_taunts}][, aiming at the {target:symbol}][, then the next: {count} in all].[ {status_chance}% status.][
      Its status lasts {turns} {turns:turn|turns}.][ {critical_chance}% critical.][ Critical hits
      ×{critical_multiplier}.]
    fields:
      types: &damage
        description: "The amount of each kind of damage, such as {Slash: 30, Heat: 10}."
        propertyNames: {enum: $damage_types, value_aliases: {Bleed: Slash}}
        additionalProperties: &amount {type: integer, minimum: 1}
        minProperties: 1
        text: "**{value}**\_{key}"
        join: " and "
      status_chance: {<<: *size, default: $status_chance, description: A percentage. Each full 100 is a sure stack.}
      turns: &turns {type: integer, minimum: 1, description: "How long the status lasts, if not its usual time."}
      critical_chance: {<<: *size, default: $critical_chance, description: A percentage. Each full 100 is a sure level.}
      critical_multiplier: {type: number, minimum: 1, default: $critical_multiplier}
      melee: {type: boolean, default: false, words: {true: in melee}, description: It cannot hit a Flying card.}
      area: {type: boolean, default: false, words: {true: to every enemy card}}
      at:
        enum: [card, operator]
        words: {card: against cards, operator: against the enemy operator}
        description: What it attacks, whatever the card's class.
      ignores_taunts: &ignores_taunts {type: boolean, default: false, words: {true: ignoring taunts}}
      only: &only
        description: Classes and factions. A card that is none of them is left out.
        join: " or "
        items:
          enum:
            [Tank, Attacker, Win Condition, Support, Summoner, Grineer, Kuva Grineer, Corpus, Corpus Amalgam, Infested,
             Infested Deimos, Orokin, Sentient, Stalker, Narmer, The Murmur, Scaldra, Techrot, Duviri, Zariman, Anarch,
             Prime Grineer, Steel Meridian, Arbiters of Hexis, Cephalon Suda, The Perrin Sequence, Red Veil, New Loka,
             Conclave, Cephalon Simaris, Ostron, The Quills, Solaris United, Vox Solaris, Ventkids, Entrati, Necraloid,
             Kahl's Garrison, The Holdfasts, Cavia, The Hex, Devil's Triad, Nightcap, Tenno, The Corrupted]
          value_aliases: {Anarchs: Anarch, Sentients: Sentient}
      prefer: &prefer {<<: *only, description: Classes and factions that it picks before any other.}
      target: &target
        description: "Criteria in order, such as [{lowest: health}, {highest: Viral}]. A status means its stacks."
        join: ", then "
        items:
          propertyNames: {enum: [highest, lowest]}
          additionalProperties:
            enum: [health, effective health, maximum health, overguard, shields, rarity, $statuses]
            value_aliases: {Bleed: Slash}
          minProperties: 1
          maxProperties: 1
          text: "{key} {value}"
      count: &count {type: integer, minimum: 1, default: 1, description: How many different cards it picks.}
  heal:
    text: Heal {to}[ ({only} cards only)][ with the {target:symbol}] by **{amount}**.
    fields: &support
      amount: *amount
      to: &to
        enum: [ally, allies, self, operator]
        default: ally
        words: &who
          ally: one ally
          allies: all your cards
          self: this card
          side: your side
          operator: your operator
          enemy: one enemy
          enemies: every enemy card
          enemy operator: the enemy operator
          everyone: every card in play
      only: *only
      target: *target
  restore-shields:
    text: Restore **{amount}** shields to {to}[ ({only} cards only)][ with the {target:symbol}].
    fields: *support
  grant-overguard:
    text: Give **{amount}** overguard to {to}[ ({only} cards only)][ with the {target:symbol}].
    fields: *support
  strip-shields:
    text: Strip all shields from {to}[ ({only} cards only)][ with the {target:symbol}].
    fields:
      to: {enum: [enemy, enemies, enemy operator], default: enemy, words: *who}
      only: *only
      target: *target
  extra-damage:
    text: Give {to}[ ({only} cards only)][ with the {target:symbol}] **+{amount}%** damage for {turns} {turns:turn|turns}.
    fields:
      amount: *amount
      turns: {type: integer, minimum: 1, default: 1}
      to: {<<: *to, enum: [ally, allies, self, side], description: "`side` also reaches cards that come later."}
      only: *only
      target: *target
  extra-attacks:
    text: >-
      Give {to}[ ({only} cards only)][ with the {target:symbol}] **{amount}** extra {amount:attack|attacks} this turn.
    fields: {amount: *amount, to: {<<: *to, enum: [ally, allies, self]}, only: *only, target: *target}
  credits:
    text: Gain **{amount}** {credits} credits.
    fields: {amount: *amount}
  status:
    text: >-
      Apply [{stacks} stacks of ]{status:symbol}[ for {turns} {turns:turn|turns}] to {to}[ ({only} cards only)][
      ({prefer} cards first)][ with the {target:symbol}][, {ignores_taunts}][, then the next: {count} in all].
    fields:
      status: *status
      stacks: {type: integer, minimum: 1, default: 1}
      turns: *turns
      to: {enum: [enemy, enemies, ally, allies, self, everyone], default: enemy, words: *who}
      only: *only
      prefer: *prefer
      target: *target
      ignores_taunts: *ignores_taunts
      count: *count
  kill:
    description: Destroys a card at once, unless it is Invincible.
    text: Kill {to}[ ({only} cards only)][ with the {target:symbol}][, {ignores_taunts}].
    fields:
      to: {enum: [enemy, enemies], default: enemy, words: *who}
      only: *only
      target: *target
      ignores_taunts: *ignores_taunts
  sacrifice:
    text: Destroy one of your cards[ with the {target:symbol}], and gain its maximum health in {credits} credits.
    fields: {target: *target}
  summon:
    description: Makes a free card of the summoner's faction and health type.
    text: >-
      Summon [{count} × ]**{name}** to {to}: [{class}, ]{health} health[, {shields} shields][,
      {status_effects:symbol}][, deals {damage:symbol} a turn].
    fields:
      name: {type: string}
      count: {type: integer, minimum: 1, default: 1}
      to: &where {enum: [board, hand], default: board, words: {board: the board, hand: your hand}}
      class: {<<: *class, default: Attacker}
      health: *amount
      shields: {type: integer, minimum: 0, default: 0}
      status_effects: *statuses
      damage: *damage
  revive:
    description: Brings back a destroyed card, at random. On the board it does no `on_play`.
    text: Return to {to} {from} destroyed in this turn or the last[ {turns} turns].
    fields:
      to: {<<: *where, default: hand}
      from: {enum: [yours, either], default: yours, words: {yours: one of your cards, either: a card of either side}}
      turns: {type: integer, minimum: 1, default: 1, description: How many turns before this one it reaches back.}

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
    Blinded: eclipse
    Crystallized: crystal
    Disabled: lock
    Disarmed: pistol
    Haste: dash
    Immune: amulet
    Impaired: chain
    Inked: squid
    Lantern: lantern
    Lifted: up
    Magnetized: target
    Mind Controlled: brain
    Reflecting: mirror
    Roaring: lion
    Spores: mushroom
    Terrified: mask
    Webbed: web
    Welled: well

aids:
  set-up:
    title: To start
    symbol: flag
    text: |
      Kill the other operator, who has **{= operator.health}** health, **{= operator.shields}** shields[{if operator.overguard},
        **{= operator.overguard}** overguard] and no energy yet.
      Shuffle, draw **{= starting_hand}** and take **{= starting_credits}** {credits}. Toss a coin for who goes first. Roll
        percentages with two ten-sided dice.[ After {= max_turns} turns, counting both players', it is a draw.]
      {for name, its in maps}{if name == map}**The map is {= name}.**[ When a card of {= its.factions} is played:
        {= its.effects}][{if its.income} The incomes below include its {= its.income}.]
    table: |
      From your turn | Income
      {for since, amount in income}{= since} | {credits} {= max(0, amount + (maps[map].income or 0))}
  round:
    title: A round
    symbol: hourglass
    count: 2
    text: |
      Priority changes sides each round. From step 3, whoever has it takes each step first.
      1. Draw **{= cards_per_turn}**, and gain **{= operator.energy_per_turn}** energy, up to {= operator.max_energy}.
      1. Choose, unseen, cards to play, and whether to spend {= operator.max_energy} energy on your ultimate.
      1. Pay and play them. A side holds {= board_size}.
      1. Ultimates.
      1. Syndicates.
      1. Each new card's **On play**, in order.
      1. Each card's **On turn**, oldest first; then extra attacks, which repeat its damage.
      1. Cephalons.
      1. Statuses deal damage, then lose a turn.
      1. Collect your income.
  targets:
    symbol: target
    text: |
      An attack leaves out {Invisible} Invisible cards, {Flying} Flying ones if it is melee, and any that it rules out.
        Then it takes the first of:
      1. A card with {Void} Void.
      1. Cards that lure; or else {Tank} Tanks and {Taunting} Taunting cards, unless it ignores taunts.
      1. The operator, if it says so, or if a {Win Condition} Win Condition's names no target.
      1. All the cards left; with none, the operator.
      Among several, go by its own aim, then by chance. Effective health is all three layers.
      An area attack ignores taunts and Invisible. A Win Condition's also hits the operator, unless a card taunts.
      Other abilities follow taunts, but not Void.
  damage:
    title: A hit
    symbol: Attacker
    text: |
      1. **Critical:** {= critical_chance}% for ×{= critical_multiplier}, unless it says otherwise. Each full 100% is a sure
        level; two levels multiply by twice as much.
      1. **Type:** ×{= strong_multiplier} or ×{= weak_multiplier} by the chart. An operator has no health type. Stacks of
        one status add up; other bonuses multiply.
      1. **Take it** from overguard, then shields, then health. Round down once.
      1. **Status:** {= status_chance}% for a stack of each of its types, unless it says otherwise; each full 100% is a sure
        stack. Operators take none.
      Nothing heals past its maximum, but overguard has none. A status's damage goes by the chart, and causes no status.
  types:
    title: Type chart
    symbol: Heat
    table: |
      Damage | ×{= strong_multiplier} against | ×{= weak_multiplier} against
      {for kind, its in damage_types}**{= kind:symbol}**[{if its.skips_shields} skips shields]
        | [{= (its.strong or []) + (["overguard"] if its.strong_against_overguard else [])}]
        | [{if not its.cannot_be_reduced}{= its.weak}]
  statuses:
    symbol: Viral
    text: |
      In brackets, the turns that a stack lasts: those of its giver's enemy, or the card's own for a stack that makes it
        act twice or deal more. A turn in which they have already acted does not count. The numbers are for each stack, up
        to {= max_stacks}.
      {for name, s in statuses}**{= name:symbol}** ({= s.turns or "for good"}):[
        {= s.damage} {= s.damage_type or (name if name in damage_types else "True")} damage a turn.][
        {= s.area_damage} {= s.damage_type or (name if name in damage_types else "True")} a turn to its whole side.][
        That has a {= s.tick_critical_chance}% chance of ×{= s.tick_critical_multiplier or 1}.][
        Each turn, one {= s.spread_chance}% roll for each other card of its side to gain a stack.][
        On running out, {= s.expiry_damage} damage to its side.][{if s.detonates_at}
        At {= s.detonates_at} stacks, all go off instead, for {= s.detonation_damage or 0} each.][
        Its abilities fail {= s.fail_chance}% of the time.][{if s.frozen_at == 1} It does nothing.][{if (s.frozen_at or 0) > 1}
        With {= s.frozen_at} stacks it does nothing.][
        Attacked with no shields, it dies {= s.death_chance}% of the time.][
        +{= s.critical_chance}% critical chance against it.][
        Critical hits on it multiply by {= s.critical_multiplier} more.][
        +{= s.status_chance}% status chance against it.][
        It takes +{= s.extra_damage}% damage.][
        Its shields and overguard take +{= s.extra_shield_damage}%.][
        Its health takes +{= s.extra_health_damage}%.][
        It takes +{= s.extra_melee_damage}% from melee.][
        It deals +{= s.damage_bonus}% damage.][
        Its attacks turn on its own side {= s.confusion_chance}% of the time.][
        A card that attacks it takes {= s.reflects}% of the loss as True.][
        When it dies, {= s.death_damage} {= s.damage_type or (name if name in damage_types else "True")} to its side.][
        When it dies, each enemy card heals {= s.death_heals_enemies}% of its maximum.][{if s.aims_at_random}
        It attacks a random card of either side.][{if s.stops_ranged} It makes no ranged attack.][{if s.stops_melee}
        It makes no melee attack.][{if s.acts_twice} It does its On turn twice.][{if s.immune}
        It gains no status, and takes no damage from one.][{if s.lures} It lures attacks.][{if s.attacks_own_operator}
        It attacks its own operator.][{if s.avoids_giver} It never picks the giver.][{if s.dies_with_enemies}
        It dies when an enemy card does.][{if name == "Magnetic"}
        An attack that breaks either adds a stack of Electricity.][{if name == "Void"}
        Attacks on its side hit it.][{if name == "Flying"}
        Melee cannot reach it. If printed, it stays.][{if name == "Invisible"}
        Nothing can pick it, and it does not taunt.][{if name == "Invincible"}
        It takes no damage, and no enemy kills it or strips its shields.][{if name == "Taunting"}
        It draws attacks as a Tank does.]
  syndicates:
    symbol: crown
    text: |
      For each **{= syndicate_effect.every}** points that you take from the enemy, yours hits every enemy card and the
        operator for **{= syndicate_effect.damage}** ({= syndicate_effect.status_chance}% status,
        {= syndicate_effect.critical_chance}% for ×{= syndicate_effect.critical_multiplier}), which does not count. It then
        restores {= syndicate_effect.restores}% of a maximum on your side.
    table: |
      Syndicate | Deals | Restores
      {for name, its in syndicates}**{= name}** | {= its.damage:symbol} | {= its.restores}
  ultimates:
    symbol: bolt
    text: |
      {for name, its in schools}**{= name}: {= its.ultimate}.** {= its.effects}
  cephalons:
    symbol: eye
    when: cephalons
    text: |
      {for name, c in cephalons}**{= name}:**[
        {= c.death_damage} True to the enemy operator for each card that dies.][
        Your operator heals {= c.death_healing} for each card that dies.][
        Start with {= c.extra_cards} more {= c.extra_cards:card|cards}.][
        Your first card each turn is priced {= c.first_card_ranks} {= c.first_card_ranks:rarity|rarities} lower.][
        Each card has a {= c.refund_chance}% chance of a refund.][
        For each card that you lose, {= c.spawn.chance}% for a free {= c.spawn.name} in your hand:
        {= c.spawn.class or "Attacker"}, {= c.spawn.health} health][, {= c.spawn.shields} shields][,
        {= c.spawn.health_type}][, {= c.spawn.damage} a turn][{if c.spawn}.][
        Every {= c.growth.every} turns, a random card of yours gains {= c.growth.maximum} maximum health and shields, and
        {= c.growth.restores} of each.][
        A random {= c.gift.class} in your deck is {= c.gift.ranks} {= c.gift.ranks:rarity|rarities} higher, and also deals
        {= c.gift.attack.types} a turn to the highest effective health ({= c.gift.attack.status_chance}% status,
        {= c.gift.attack.critical_chance}% for ×{= c.gift.attack.critical_multiplier}).][
        {= c.damage_bounty.credits} {credits} for every {= c.damage_bounty.every} damage dealt.][
        {= c.operator_bounty.credits} {credits} for every {= c.operator_bounty.every} to the operator.]
      **Prices by rarity:** {= credits}.
  health:
    title: Operator's health
    color: red
    count: 2
    track: {from: 0, to: operator.health, digits: true}
  shields:
    title: Operator's shields
    color: Tank
    count: 2
    when: operator.shields
    track: {from: 0, to: operator.shields, digits: true, start: operator.shields}
    text: On every track, keep a marker in each block, and add them up.
  overguard:
    title: Operator's overguard
    color: slate
    count: 2
    when: operator.overguard
    track: {from: 0, to: operator.overguard, digits: true, start: operator.overguard}
  energy:
    symbol: bolt
    color: Summoner
    count: 2
    track: {from: 0, to: operator.max_energy, digits: true}
  credits:
    symbol: credits
    color: gold
    count: 2
    track: {from: 0, to: 9999, digits: true, start: starting_credits}
  charge:
    title: Points for your syndicate
    color: Support
    count: 2
    track: {from: 0, to: 2 * syndicate_effect.every - 1, digits: true}
  markers:
    title: Markers and damage
    tokens: |
      {circle} | 36
      {burst} 1 | 18
      {burst} 5 | 12
      {burst} 10 | 24
      {burst} 50 | 18
      {burst} 100 | 12
  status-tokens:
    tokens: |
      {flag} Priority
      {for name in statuses}{= name:symbol} | {= 5 if name in damage_types else 1}
