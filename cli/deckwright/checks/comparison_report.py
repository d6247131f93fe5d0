"""Moved."""

from deckwright.checks.cost_report import CardPair as CardPair
from deckwright.checks.cost_report import Comparison as Comparison
from deckwright.checks.cost_report import LikeCard as LikeCard
from deckwright.checks.cost_report import OffBudget, StatBudget

Breach = OffBudget
Budget = StatBudget
