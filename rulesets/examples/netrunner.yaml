# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Deck building in Netrunner, as an example of rules that depend on one card. Unofficial; no card data.
#
#   deckwright validate deck.txt --game netrunner.yaml --pool cards.json
#
# Left out: ban lists and rotation, and cards that change deck building, such as alliances and some identities.
format: 1
id: netrunner
title: Netrunner

fields:
  side: {enum: [corp, runner]}
  faction: {type: string}
  type: {type: string}
  faction_cost: {type: integer, minimum: 0, default: 0, description: Influence for each copy outside its faction.}
  deck_limit: {type: integer, minimum: 0, default: 3}
  agenda_points: {type: integer, minimum: 0}
  minimum_deck_size: {type: integer, minimum: 0, description: On an identity.}
  influence_limit: {type: integer, minimum: 0, description: On an identity. Absent means unlimited.}
required: [side, faction, type]

sections:
  identity: {fixed: true, aliases: [id]}

deck_values:
  identity: deck.identity[0] if len(deck.identity) == 1 else null
  points_needed: 2 + 2 * floor(max(len(deck.main), identity.minimum_deck_size or 0) / 5)

# Without exactly one identity the other rules mean nothing, so each of them waits for it.
rules:
  identity:
    count: copies
    in: [identity]
    min: 1
    max: 1
    hint: List one identity under a line that says Identity.
  deck-size: {count: copies, in: [main], when: identity, min: identity.minimum_deck_size}
  side:
    each: card.side == identity.side
    in: [main]
    when: identity
    message: "{card} is a {actual} card, in a {limit} deck."
    hint: Take it out.
  max-copies: {count: copies, in: [main], when: identity, per: card.name, max: card.deck_limit}
  influence:
    sum: card.faction_cost
    in: [main]
    where: card.faction != identity.faction
    when: identity
    max: identity.influence_limit
    message: The deck spends {actual} influence; its identity allows {limit}.
    hint: Swap cards from other factions for the identity's own, or for neutral ones.
  agenda-points:
    sum: card.agenda_points
    in: [main]
    when: identity.side == "corp"
    min: points_needed
    max: points_needed + 1
  agenda-faction:
    each: card.faction in [identity.faction, "neutral-corp"]
    in: [main]
    where: card.type == "agenda"
    when: identity
    message: "{card} is a {actual} agenda, and agendas cannot be bought with influence."
    hint: Use an agenda of the identity's faction, or a neutral one.
  # An identity leads the deck, and is not shuffled into it.
  identity-placement:
    each: card.type != "identity"
    in: [main]
    when: identity
    message: "{card} is an identity, so it cannot be in the deck itself."
    hint: Take it out.

print:
  color_by: faction
  symbol_by: type
  subtitle: [faction, type]
  stats: [faction_cost, agenda_points, minimum_deck_size, influence_limit]
  text: []
