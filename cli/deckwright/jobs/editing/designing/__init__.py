"""Changing a design in the studio."""
