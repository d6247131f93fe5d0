"""The things that every other layer talks about: cards, decks, rulesets and findings."""
