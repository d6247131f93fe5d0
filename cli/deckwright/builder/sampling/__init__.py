"""Draws many random legal decks, for an experiment."""
