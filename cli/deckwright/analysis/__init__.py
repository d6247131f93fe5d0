"""What can be learnt from cards: statistics, odds, estimates of cost, and effects on winning."""
