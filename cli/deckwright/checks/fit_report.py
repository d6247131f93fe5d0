"""A formula that was worked out from a game's own cards, and how good it is."""

from dataclasses import dataclass, field
from typing import Any

from deckwright.checks.comparison_report import Budget, CardPair
from deckwright.model.values import Number, is_number, jsonable, show


def brief(value: object, signed: bool = False) -> str:
    """A third reads better in a column as 0.33; JSON and CSV carry all the digits."""
    text = show(value)
    if is_number(value) and ("/" in text or len(text.partition(".")[2].lstrip("0")) > 4):
        text = f"{float(value):.2f}"
    return f"+{text}" if signed and not text.startswith("-") else text


def _interval_in_words(interval: tuple[float, float]) -> str:
    low, high = interval
    return f"{low:.10g} to {high:.10g}" if low < high else "exact"


@dataclass(frozen=True)
class ResourceWorth:
    """What one of a resource counts for, where the commonest counts for 1."""

    resource: str
    worth: Number
    interval: tuple[float, float]
    cards: int

    def interval_in_words(self) -> str:
        return _interval_in_words(self.interval)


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
    # It is the designer's own, from the ruleset, and holds for every group.
    is_kept: bool = False

    def signed_weight(self) -> str:
        return show(self.weight) if self.weight < 0 else f"+{show(self.weight)}"

    def interval_in_words(self) -> str:
        return "kept" if self.is_kept else _interval_in_words(self.interval)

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
    # How many cards got a verdict, and that and the errors as a sentence or two.
    judged: int = 0
    summary: str = ""
    # What was tried, and what would help.
    advice: list[str] = field(default_factory=list)
    worths: list[ResourceWorth] = field(default_factory=list)
    budgets: list[Budget] = field(default_factory=list)
    # In each, the second card is no worse in anything than the first, and costs less.
    outclassed: list[CardPair] = field(default_factory=list)
    # With no formula and no such pair, the cards that are most alike but for their costs.
    alike: list[CardPair] = field(default_factory=list)

    @property
    def worth(self) -> dict[str, Number]:
        return {each.resource: each.worth for each in self.worths}

    def terms_of(self, group: FitGroup) -> list[FitTerm]:
        return [term for term in self.terms if term.group == group.name or term.is_kept]

    def to_json(self) -> dict[str, Any]:
        parts = {
            name: [each.to_json() for each in getattr(self, name)]
            for name in ("terms", "budgets", "outclassed", "alike")
        }
        return (
            vars(self) | parts | {name: jsonable(list(map(vars, getattr(self, name)))) for name in ("groups", "worths")}
        )
