"""A designer's own game: what it is written with, how it is loaded, and how its faults are told."""
