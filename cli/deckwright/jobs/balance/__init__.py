"""Which cards are too strong or too weak, and what they should cost."""

from deckwright.analysis.balance.results import (
    BalanceReport,
    CardEffect,
    CostCheck,
    FieldEffect,
    GoingFirst,
    SeatEffect,
    in_points,
    interval_in_points,
)
from deckwright.jobs.balance.request import BalanceRequest, balance

__all__ = [
    "BalanceReport",
    "BalanceRequest",
    "CardEffect",
    "CostCheck",
    "FieldEffect",
    "GoingFirst",
    "SeatEffect",
    "balance",
    "in_points",
    "interval_in_points",
]
