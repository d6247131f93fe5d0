"""A formula that was worked out from a game's own cards, and how good it is."""

from dataclasses import dataclass, field
from typing import Any

from deckwright.model.values import Number, is_number, jsonable, show


def brief(value: object, signed: bool = False) -> str:
    """A third reads better in a column as 0.33; JSON and CSV carry all the digits."""
    text = f"{float(value):.2f}" if is_number(value) and "/" in show(value) else show(value)
    return f"+{text}" if signed and not text.startswith("-") else text


@dataclass(frozen=True)
class FitTerm:
    """`formula` is the whole term, weight included. `interval` holds the true weight 95 times in 100."""

    name: str
    formula: str
    weight: Number
    interval: tuple[float, float]
    cards: int
    # The value of the field that the cards were fitted by, if any.
    group: str | None = None
    # What the weight is for, such as `a point of attack`.
    meaning: str = ""

    def signed_weight(self) -> str:
        return show(self.weight) if self.weight < 0 else f"+{show(self.weight)}"

    def interval_in_words(self) -> str:
        low, high = self.interval
        return f"{low:.10g} to {high:.10g}" if low < high else "exact"

    def to_json(self) -> dict[str, Any]:
        return {key: jsonable(value) for key, value in vars(self).items() if key != "meaning"}


@dataclass(frozen=True)
class FitGroup:
    """Cards that were fitted together. `caveat` says why they have no formula, or why none of them is accused."""

    name: str | None
    cards: int
    error: float | None = None
    baseline_error: float | None = None
    caveat: str | None = None


@dataclass(frozen=True)
class Fit:
    """`error` is the mean error on cards left out of the fit, and `baseline_error` that of guessing the median."""

    target: str
    terms: list[FitTerm] = field(default_factory=list)
    error: float | None = None
    baseline_error: float | None = None
    groups: list[FitGroup] = field(default_factory=list)

    def terms_of(self, group: FitGroup) -> list[FitTerm]:
        return [term for term in self.terms if term.group == group.name]

    def to_json(self) -> dict[str, Any]:
        parts = {"terms": [term.to_json() for term in self.terms], "groups": [vars(each) for each in self.groups]}
        return vars(self) | parts
