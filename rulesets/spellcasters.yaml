# yaml-language-server: $schema=../schemas/ruleset.schema.json
format: 1
id: spellcasters
title: Spellcasters
description: A duel of five classes of mage, with spells, minions, structures and environments.
engine: spellcasters

settings:
  deck_size: 60
  counter_size: 30
  max_copies: null
  # The Ember held, for `deckwright cost`.
  ember: 0
  classes:
    pyromancer: {hp: 100, mana: 3, commands: 0}
    necromancer: {hp: 100, mana: 3, commands: 3}
    arcanist: {hp: 100, mana: 3, commands: 0}
    blood-mage: {hp: 100, mana: 3, commands: 1}
    druid: {hp: 100, mana: 3, commands: 2}
  classes_without_summons: [arcanist]
  ember_thresholds: {extra_damage: 5, extra_target: 10, half_mana: 20}
  ember_extra_damage: 2
  ember_extra_targets: 1
  ember_mana_factor: 0.5
  ember_per_burning: 1
  max_ember: 10000
  zombie: {attack: 2, health: 2}
  cards_per_turn: 2
  max_structures: 6
  max_effects_per_turn: 1000
  max_turns: 200

setting_types:
  deck_size: {type: integer, minimum: 1}
  counter_size: {type: integer, minimum: 1}
  max_copies: {type: [integer, "null"], minimum: 1}
  ember: &whole {type: integer, minimum: 0}
  classes:
    type: object
    additionalProperties:
      type: object
      properties: {hp: &positive {type: integer, minimum: 1}, mana: *whole, commands: *whole}
      required: [hp, mana, commands]
  classes_without_summons: {type: array, items: {type: string}}
  ember_thresholds:
    type: object
    properties: {extra_damage: *whole, extra_target: *whole, half_mana: *whole}
    required: [extra_damage, extra_target, half_mana]
  zombie:
    type: object
    properties: {attack: *whole, health: *positive}
    required: [attack, health]
  max_effects_per_turn: *positive

choices:
  class: &class
    enum: $classes
    words: {blood-mage: blood mage}
    description: The deck's class, which sets its health, mana and minion commands.

sections:
  counter: {aliases: [counter deck], description: "Checked and printed, but it sits out of a match."}

fields:
  kind: {enum: [spell, minion, structure, environment], description: The zone that the card goes to.}
  mana: {type: integer, minimum: 0, better: lower, description: The mana paid to play it.}
  ember: {type: integer, minimum: 0, default: 0, better: lower, description: The Ember spent to play it.}
  class:
    <<: *class
    description: The class whose decks may hold it. A card without one suits any deck.
  attack:
    type: integer
    minimum: 0
    required_when: {kind: minion}
    better: higher
    description: The damage that a minion deals.
  health:
    type: integer
    minimum: 1
    required_when: {kind: [minion, structure]}
    better: higher
    description: The damage that destroys a minion or a structure.
  duration:
    type: integer
    minimum: 1
    description: How many of its owner's Resource phases it lasts in the Environment zone.
  effects:
    type: abilities
    description: What the card does, as abilities or plain text.
    text: "[**{when}:** ][If you have {if}: ]{ability}"
    properties:
      when:
        enum: [play, resource, death, end]
        default: play
        words: {resource: Each Resource phase, death: On death, end: When this ends}
        description: On being played, in each of its owner's Resource phases, on dying, or as its duration ends.
      if:
        description: The least that its owner must have for it to happen.
        propertyNames: {enum: [ember, mana, hand, minions, dead-minions, structures, hp]}
        additionalProperties: {type: integer, minimum: 1}
        join: " and "
        words:
          ember: "{value} or more {ember}"
          mana: "{value} or more {mana}"
          hand: "{value} or more cards in hand"
          minions: "{value} or more minions"
          dead-minions: "{value} or more dead minions"
          structures: "{value} or more structures"
          hp: "{value} or more HP"
required: [kind, mana]

abilities:
  damage:
    text: Deal {amount} damage to {target}[ for each {per}].
    fields:
      amount: &amount {type: integer, minimum: 1}
      target: &target
        enum: [any, opponent, you, minion, structure, enemy-minions, your-minions, all-minions, all-enemies]
        default: any
        description: "`any`, `minion` and `structure` are single targets, which the player picks."
        words:
          any: any target
          opponent: the opponent
          you: yourself
          minion: a minion
          structure: a structure
          enemy-minions: each enemy minion
          your-minions: each of your minions
          all-minions: every minion
          all-enemies: the opponent and each enemy minion
      per: &per
        enum: [ember, hand, minion, dead-minion, burning]
        description: Multiplies the amount.
        words:
          ember: "{ember} you hold"
          hand: card in your hand
          minion: minion you have
          dead-minion: minion in your discard pile
          burning: burning enemy
  drain:
    description: Damage, of which the owner heals as much as was really lost.
    text: Deal {amount} damage to {target}. Heal yourself by the damage dealt.
    fields: {amount: *amount, target: *target}
  ignite:
    description: The target burns in the owner's next Resource phases, and makes Ember while it does.
    text: >-
      Ignite {target} for {turns} {turns:turn|turns}.
      *(Each turn, what burns takes {amount} damage and gives you {settings.ember_per_burning} {ember}.)*
    fields: {amount: *amount, turns: *amount, target: *target}
  destroy:
    text: Destroy {target}.
    fields:
      target: &card-target
        <<: *target
        enum: [minion, structure, enemy-minions, your-minions, all-minions]
        default: minion
        words:
          minion: a minion
          structure: a structure
          enemy-minions: each enemy minion
          your-minions: each of your minions
          all-minions: every minion
  heal:
    text: Heal {target} by {amount}[ for each {per}].
    fields:
      amount: *amount
      target: {<<: *target, default: you}
      per: *per
  pay-hp:
    description: Loses health without it being damage, so Ember does not add to it.
    text: Lose {amount} HP.
    fields: {amount: *amount}
  draw:
    text: Draw {amount} {amount:card|cards}.
    fields: {amount: *amount}
  mill:
    text: The opponent discards {amount} {amount:card|cards} from their deck.
    fields: {amount: *amount}
  gain-mana:
    text: Gain {amount} {mana}[ for each {per}].
    fields: {amount: *amount, per: *per}
  gain-ember:
    text: Gain {amount} {ember}[ for each {per}].
    fields: {amount: *amount, per: *per}
  summon:
    text: Summon {count} {name} {count:minion|minions} ({attack}/{health}).
    fields:
      name: {type: string}
      attack: {type: integer, minimum: 0}
      health: *amount
      count: &count {type: integer, minimum: 1, default: 1}
  sacrifice:
    description: The owner's own minions die. With too few, the card's later effects do not happen.
    text: "Sacrifice {count} {count:minion|minions}. If you do:"
    fields: {count: *count}
  raise:
    description: Minions come back from the owner's discard pile as Zombies, without their effects.
    text: >-
      Raise {count} dead {count:minion|minions} as {count:a Zombie|Zombies}
      ({settings.zombie.attack}/{settings.zombie.health}).
    fields: {count: *count}
  command:
    description: An attack outside the Minion phase, which uses none of the class's commands.
    text: "{count} of your minions {count:attacks|attack} now."
    fields: {count: *count}
  empower:
    text: Give {target} +{attack}/+{health}.
    fields:
      attack: {type: integer, minimum: 0, default: 0}
      health: {type: integer, minimum: 0, default: 0}
      target: {<<: *card-target, enum: [minion, your-minions]}
  lose:
    text: You lose the game.
  opponent-loses:
    text: The opponent loses the game.

cost:
  mana: card.mana
  ember_discount: >-
    floor(card.mana * ember_mana_factor) - card.mana
    if card.kind == "spell" and ember >= ember_thresholds.half_mana else 0

rules:
  deck-size:
    count: copies
    in: [main]
    min: deck_size
    max: deck_size
    description: The number of cards in the main deck.
  counter-size:
    count: copies
    in: [counter]
    when: len(deck.counter) > 0
    min: counter_size
    max: counter_size
    description: The number of cards in the counter deck, if it has any.
  counter-missing:
    check: len(deck.counter) > 0
    severity: warning
    description: The rulebook gives each player a counter deck.
    message: The deck has no counter deck.
    hint: "List one under `sections: {counter: [...]}`. A match can be played without it."
  class-cards:
    each: card.class == choices.class
    where: card.class
    description: A card with a class belongs in that class's deck.
    message: "{card} is for the {actual} class, and this deck's class is {limit}."
    hint: Take it out, or choose its class.
  idle-minions:
    count: copies
    in: [main]
    where: card.kind == "minion"
    when: classes[choices.class].commands == 0
    max: 0
    severity: warning
    description: Minions in a deck whose class has no commands.
    message: This class has no minion commands, so its minions ({actual}) will not attack in the Minion phase.
    hint: Keep them only for their effects, or as a wall.
  no-summons:
    count: copies
    in: [main]
    where: any(effect.do in ["summon", "raise"] for effect in card.effects)
    when: choices.class in classes_without_summons
    max: 0
    severity: warning
    description: Cards that make minions, in a deck whose class the rulebook gives none.
    message: The rulebook gives this class no minions, and {actual} of the deck's cards make them.
    hint: Take them out, or take the class off the setting classes_without_summons.
  max-copies:
    count: copies
    per: card.name
    max: max_copies
    description: Copies of one name, over both decks.

generate:
  ranges: {ember: [0, 0], attack: [1, 6], health: [2, 12]}

print:
  template: spellcasters
  back: {color: "#35245e", symbol: book}
  color_by: class
  palette:
    pyromancer: "#c8431a"
    necromancer: "#59408f"
    arcanist: "#1f64b4"
    blood-mage: "#94122f"
    druid: "#357a34"
  symbols:
    pyromancer: fire
    necromancer: skull
    arcanist: eye
    blood-mage: water
    druid: leaf
    spell: sparkle
    minion: paw
    structure: tower
    environment: sunrise
    mana: diamond
    ember: fire

aids:
  set-up:
    title: To start
    symbol: flag
    text: |
      Shuffle, and toss a coin. Start with no cards, no {mana} mana and no {ember} Ember.
      **You lose** at 0 HP, when you must draw a card that your deck lacks, or when a card says so. It is a draw if both
        lose together[, or after {= max_turns} turns in all].
    table: |
      Class | HP | Mana | Commands
      {for name, its in classes}**{= name:symbol}** | {= its.hp} | {= its.mana} | {= its.commands}
  turn:
    title: Your turn
    symbol: hourglass
    count: 2
    text: |
      1. **Resource phase.** Gain your class's {mana} and draw **{= cards_per_turn}**. What you set alight burns, and your
        "Each Resource phase" effects happen, all counted from the board as it was before. Damage comes first, then
        healing, death effects and "When this ends".
      1. **Minion phase.** For each of your class's commands, a different minion may deal its attack to an enemy minion,
        which deals none back. If there is none, it may hit the opponent or a structure.
      1. **Play phase.** Play all that you can pay for, each from top to bottom. You keep unspent {mana}.
  rulings:
    symbol: book
    text: |
      {minion} **Minions** and {structure} **structures** keep their damage. You may have {= max_structures} structures.
      {ember} **Ember** gives every power up to what you hold before you pay[; the most is {= max_ember}]. Burning gets no bonus.
      {environment} **A duration** counts your Resource phases.
      **Any target** is either player, or any minion or structure. You must pick one if you can.
      **Healing** stops at full health. A drain heals only what was lost.
      **Each fire** burns apart, gives you {= ember_per_burning} {ember} each time, and goes out with its target.
      **Death effects** wait until the card or attack is done; the turn's player goes first.
      **Dead minions** are the minion cards in your discards. A summoned one leaves none.
      **Zombies** are {= zombie.attack}/{= zombie.health}, with no effects.
      **A card's commands** cannot be declined, and pick targets as in the Minion phase.
  ember:
    symbol: ember
    color: pyromancer
    count: 2
    track:
      from: 0
      to: max(34, max(ember_thresholds[power] for power in ember_thresholds))
      marks:
        ember_thresholds.extra_damage: Spells deal **+{= ember_extra_damage}** damage.
        ember_thresholds.extra_target: >-
          Spells may pick **{= ember_extra_targets}** more {= ember_extra_targets:target|targets}.
        ember_thresholds.half_mana: Spells cost **×{= ember_mana_factor}** {mana}, rounded down.
  health:
    title: HP
    symbol: heart
    color: red
    count: 2
    text: Start at your class's HP. Keep a marker in each block, and add them up.
    track: {from: 0, to: "max(classes[name].hp for name in classes)", digits: true, start: "classes[choices.class].hp"}
  mana:
    symbol: mana
    color: arcanist
    count: 2
    track: {from: 0, to: 39}
  tokens:
    tokens: |
      {burst} 1 | 18
      {burst} 5 | 6
      {up} +1 | 6
      {fire} Burn | 6
      {hourglass} Turn | 8
      {minion} | 6
      {heart} | 6
      {mana} | 2
      {ember} | 2
