"""Files to rulesets, pools and decks, keeping the position of everything in them."""
