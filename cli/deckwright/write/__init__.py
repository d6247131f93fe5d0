"""Decks, rulesets and schemas as text. Nothing here saves it."""
