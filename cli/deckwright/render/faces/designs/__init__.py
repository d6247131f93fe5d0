"""A designer's own look as a list of boxes: read, filled in for a card, placed, drawn and checked."""
