"""Builds, repairs and invents decks and cards, from a ruleset alone."""
