"""Builds, repairs, invents and analyses decks, from a ruleset alone."""
