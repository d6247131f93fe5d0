"""What `stats` finds out about a deck."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from deckwright.analysis.charts import Bar, binned
from deckwright.model.finding import Finding
from deckwright.model.names import counted
from deckwright.model.values import Number, jsonable


@dataclass(frozen=True)
class Odds:
    """The chance that `draws` cards from the main section hold `at_least` of the `matching` copies."""

    formula: str
    draws: int
    at_least: int
    matching: int
    cards: int
    probability: Fraction

    def sentence(self) -> str:
        """What follows the percentage."""
        return (
            f"to draw at least {self.at_least} with {self.formula} in {counted(self.draws, 'card')}"
            f" ({self.matching} of {self.cards} match)."
        )


@dataclass(frozen=True)
class StatsReport:
    """Counts are of copies, over all sections. `outclassed` maps a card's name to that of one that beats it."""

    cards: int = 0
    different_cards: int = 0
    sections: dict[str, int] = field(default_factory=dict)
    mean_cost: Number | None = None
    curve: dict[Any, int] = field(default_factory=dict)
    breakdowns: dict[str, dict[Any, int]] = field(default_factory=dict)
    outclassed: dict[str, str] = field(default_factory=dict)
    odds: Odds | None = None
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The deck's name and each breakdown's label, for people.
    title: str = ""
    headings: dict[str, str] = field(default_factory=dict)

    def charts(self) -> list[tuple[str, list[Bar]]]:
        """The tallies worth drawing. A field in which all cards are alike has nothing to show."""
        varied = [
            (self.headings[name], counts)
            for name, counts in self.breakdowns.items()
            if len(counts) > 1 or self.cards not in counts.values()
        ]
        return [(heading, binned(counts)) for heading, counts in [("Cost curve", self.curve), *varied] if counts]

    def to_json(self) -> dict[str, Any]:
        def bars(counts: dict[Any, int], key: str) -> list[dict[str, Any]]:
            return [{key: jsonable(value), "count": count} for value, count in counts.items()]

        odds = self.odds and jsonable(vars(self.odds)) | {
            "probability": float(self.odds.probability),
            "exact": _exact(self.odds.probability),
        }
        return {
            "cards": self.cards,
            "different_cards": self.different_cards,
            "sections": self.sections,
            "mean_cost": jsonable(self.mean_cost),
            "curve": bars(self.curve, "cost"),
            "breakdowns": {name: bars(counts, "value") for name, counts in self.breakdowns.items()},
            "outclassed": [{"card": card, "by": better} for card, better in self.outclassed.items()],
            "odds": odds,
            "findings": [finding.to_json() for finding in self.findings],
            "notes": self.notes,
        }


def _exact(chance: Fraction) -> str | None:
    return str(chance) if chance.denominator.bit_length() < 10_000 else None
