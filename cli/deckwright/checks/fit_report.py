"""Moved."""

from deckwright.checks.cost_report import Fit as Fit
from deckwright.checks.cost_report import FitGroup as FitGroup
from deckwright.checks.cost_report import FitTerm as FitTerm
from deckwright.checks.cost_report import ResourceWorth as ResourceWorth
from deckwright.checks.cost_report import brief as brief
