"""Files of an earlier release, changed as little as it takes for them to mean what they did."""

from deckwright.jobs.upgrade.pending import UpgradeReport, UpgradeStep
from deckwright.jobs.upgrade.request import upgrade

__all__ = ["UpgradeReport", "UpgradeStep", "upgrade"]
