"""Something about a card that may have a price."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from deckwright.load.yaml.flow import as_json
from deckwright.model.values import Number, show

# With fewer behind it, a term could be bent to any one card.
FEWEST_CARDS = 3


class Family(IntEnum):
    """Of two candidates that say the same, the earlier family's is the easier to read."""

    STAT = 0
    LABEL = 1
    CLAUSE = 2
    # These are vaguer, and are tried only on what the others leave unexplained.
    TALLY = 3
    PHRASE = 4


@dataclass(frozen=True, eq=False)
class Candidate:
    """`amounts` has the value of `formula` by the card's row, where that is not 0."""

    name: str
    # What its weight is for: `a point of attack`.
    meaning: str
    formula: str
    family: Family
    amounts: dict[int, Number]
    is_test: bool = False
    field: str = ""

    @property
    def is_base(self) -> bool:
        return self.formula == "1"

    def weighted(self, weight: Number) -> str:
        if self.is_base:
            return show(weight)
        if self.is_test:
            return f"{show(weight)} if {self.formula} else 0"
        return self.formula if weight == 1 else f"{show(weight)} * {self.formula}"


def literal(value: Any) -> str:
    """A value as a formula writes it."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return as_json(value) if isinstance(value, str) else show(value)
