# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Deck building in Magic's Commander format, as an example of a fixed section. Unofficial; no card data.
#
#   deckwright validate deck.txt --game commander.yaml --pool cards.json
#
# Left out: the ban list, which cards may be commanders, which pairs may be partners, and companions' conditions.
format: 1
id: commander
title: Magic (Commander)

settings:
  deck_size: 100
  max_commanders: 2
  max_copies: 1

fields:
  types: {items: {type: string}, description: "Creature, Land, Instant and so on."}
  supertypes: {items: {type: string}, description: "Basic, Legendary and so on."}
  color_identity: {items: {enum: [W, U, B, R, G]}, aliases: [colour_identity]}
  copy_limit: {type: integer, minimum: 1, description: "For a card with a limit of its own; 999 means any number."}

sections:
  commander: {fixed: true, aliases: [commanders, cmdr]}
  # The format has no sideboard, but deck sites export these.
  sideboard: {ignore: true, aliases: [side, sb]}
  companion: {ignore: true}
  maybeboard: {ignore: true, aliases: [maybe, considering]}

deck_values:
  colours: "[colour for leader in deck.commander for colour in leader.color_identity]"

values:
  stray_colours: "[colour for colour in card.color_identity if colour not in colours]"

rules:
  deck-size:
    count: copies
    min: deck_size
    max: deck_size
    description: The number of cards, commanders included.
  commander-count:
    count: copies
    in: [commander]
    min: 1
    max: max_commanders
    hint: List the commander, or two partners, under a line that says Commander.
  max-copies: {count: copies, per: card.name, max: card.copy_limit or max_copies}
  colour-identity:
    each: card.stray_colours == []
    when: len(deck.commander) > 0
    description: Every card's colours are among the commanders'.
    message: "{card} has colours that no commander has: {actual}."
    hint: Take it out, or lead the deck with a commander of those colours.

print:
  color_by: color_identity
  symbol_by: types
  subtitle: [supertypes, types]
  stats: []
  palette: {W: white, U: blue, B: black, R: red, G: green}
