"""A game's reference cards and pieces."""
