"""One module a verb. Each takes decks and a request, and gives a report and unsaved files."""
