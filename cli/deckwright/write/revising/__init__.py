"""Changes the counts in a deck's own file and nothing else, so that its comments, titles and order stay."""
