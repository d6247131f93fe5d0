"""Marks, and the two writers that turn them into SVG and PDF. Nothing here knows of cards."""
