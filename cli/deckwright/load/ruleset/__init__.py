"""Ruleset files to checked `Ruleset`s."""
