"""What an experiment with random decks says about each card, and about what it should cost."""
