"""Files to rulesets, pools, decks and glossaries, keeping the position of everything in them."""
