"""Moved."""

from deckwright.render.faces.templating.running import costs_compared_with_text as costs_compared_with_text
