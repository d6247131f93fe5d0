# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Deck building in constructed Magic: The Gathering, as an example of the ruleset language. Unofficial; no card data.
#
#   deckwright validate deck.txt --game magic.yaml --pool cards.json
#
# Left out: ban lists, restricted lists, which sets a format allows, and companions' conditions.
format: 1
id: magic
title: Magic (constructed)

settings:
  min_deck_size: 60
  max_sideboard: 15
  max_copies: 4

fields:
  types: {items: {type: string}, description: "Creature, Land, Instant and so on."}
  supertypes: {items: {type: string}, description: "Basic, Legendary and so on."}
  color_identity: {items: {enum: [W, U, B, R, G]}, aliases: [colour_identity]}
  copy_limit: {type: integer, minimum: 1, description: "For a card with a limit of its own; 999 means any number."}

sections:
  sideboard: {aliases: [side, sb]}
  # Game clients list the companion in the sideboard as well.
  companion: {ignore: true}
  maybeboard: {ignore: true, aliases: [maybe, considering]}

rules:
  deck-size: {count: copies, in: [main], min: min_deck_size}
  sideboard-size: {count: copies, in: [sideboard], max: max_sideboard}
  max-copies:
    count: copies
    per: card.name
    max: card.copy_limit or max_copies
    description: Copies of one name, over the deck and the sideboard.

print:
  color_by: color_identity
  symbol_by: types
  subtitle: [supertypes, types]
  stats: []
  palette: {W: white, U: blue, B: black, R: red, G: green}
