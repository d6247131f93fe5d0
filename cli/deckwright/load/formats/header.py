"""Moved."""

from deckwright.load.formats.headings import STAND_INS as STAND_INS
