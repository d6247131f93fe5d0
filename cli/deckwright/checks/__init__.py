"""Card costs, and the checks that decide whether a deck is legal."""
