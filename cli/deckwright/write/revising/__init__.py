"""Edits a deck's own file where it has changed and nowhere else, so that its comments, titles and order stay."""
