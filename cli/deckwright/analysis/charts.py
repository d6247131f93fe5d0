"""Moved."""

from deckwright.analysis.stats import binned as binned
