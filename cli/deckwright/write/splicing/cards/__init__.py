"""Files of cards: what their cards say and how many there are, changed a line at a time in each format."""
