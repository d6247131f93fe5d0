"""What can be learnt from cards: statistics and odds."""
