"""Moved."""

from deckwright.analysis.stats import StatsReport as StatsReport
