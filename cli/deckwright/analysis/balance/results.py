"""Moved."""

from deckwright.analysis.balance_report import BalanceReport as BalanceReport
from deckwright.analysis.balance_report import CardEffect as CardEffect
from deckwright.analysis.balance_report import in_points as in_points
from deckwright.analysis.balance_report import interval_in_points as interval_in_points
