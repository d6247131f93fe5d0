"""Decks, rulesets, schemas, cost tables and starter engines as text. Nothing here saves it."""
