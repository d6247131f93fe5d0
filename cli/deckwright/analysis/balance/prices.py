"""Moved."""

from deckwright.analysis.fair_costs import Prices as Prices
