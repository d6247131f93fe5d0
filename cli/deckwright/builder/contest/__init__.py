"""Searches for decks that win, going by the results that it is handed."""
