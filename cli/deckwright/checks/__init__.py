"""Card costs, the checks that decide whether a deck is legal, and picking cards by name or formula."""
