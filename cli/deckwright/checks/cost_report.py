"""What `cost` reports: each card's cost, cards beside others, and a formula that was fitted to them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from deckwright.load.yaml.flow import flow
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed
from deckwright.model.values import Number, Report, is_number, jsonable, show

PriceVerdict = Literal["cheap", "dear", "fair", "unknown"]


@dataclass(frozen=True)
class LikeCard(Report):
    """`differences` say what it has that the card it is compared with has not, such as `attack +1`."""

    card: str
    id: str | None
    cost: Number
    # The cost as people read it, such as `2 blood`.
    written: str = field(repr=False)
    differences: list[str] = field(default_factory=list)

    def how_it_differs(self) -> str:
        return "; ".join(self.differences) or "the same otherwise"


@dataclass(frozen=True)
class CardPair(Report):
    first: LikeCard
    # Its `differences` are from the first.
    second: LikeCard


@dataclass(frozen=True)
class Comparison:
    """The nearest cards first. `low` or `high` is None where they set no bound."""

    card: str
    like: list[LikeCard]
    low: Number | None
    high: Number | None
    # What the cards suggest, as a sentence.
    suggestion: str


@dataclass(frozen=True)
class OffBudget(Report):
    card: str
    id: str | None
    total: Number


@dataclass(frozen=True)
class StatBudget(Report):
    """`sum`, such as `attack + health`, is `total` on all of `cards` but the `breaches`."""

    sum: str
    total: Number
    # Such as `rarity common`. None if it holds of the whole game.
    group: str | None
    cards: int
    breaches: list[OffBudget]
    # The same as a rule of a ruleset, and an id for that.
    rule: dict[str, str]
    rule_id: str

    def in_words(self) -> str:
        cards = counted(self.cards, "card") + (f" of {self.group}" if self.group else "")
        share = f"{self.cards - len(self.breaches):,} of the" if self.breaches else "all"
        return f"{self.sum} is {show(self.total)} on {share} {cards}"

    def as_a_rule(self) -> str:
        return f"{flow(self.rule_id)}: {flow(self.rule)}"

    def breaches_in_words(self) -> str:
        return listed((f"{each.card} ({show(each.total)})" for each in self.breaches), most=10)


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
class ResourceWorth(Report):
    """What one of a resource counts for, where the commonest counts for 1."""

    resource: str
    worth: Number
    interval: tuple[float, float]
    cards: int

    def interval_in_words(self) -> str:
        return _interval_in_words(self.interval)


@dataclass(frozen=True)
class FitTerm(Report):
    """`formula` is the whole term, weight included. `interval` holds the true weight 95 times in 100."""

    name: str
    formula: str
    weight: Number
    interval: tuple[float, float]
    cards: int
    # The value of the field that the cards were fitted by, if any.
    group: str | None = None
    # What the weight is for, such as `a point of attack`.
    meaning: str = field(default="", repr=False)
    # It is the designer's own, from the ruleset, and holds for every group.
    is_kept: bool = False

    def signed_weight(self) -> str:
        return show(self.weight) if self.weight < 0 else f"+{show(self.weight)}"

    def interval_in_words(self) -> str:
        return "kept" if self.is_kept else _interval_in_words(self.interval)


@dataclass(frozen=True)
class FitGroup(Report):
    """Cards that were fitted together. `caveat` says why they have no formula, or why none of them is accused."""

    name: str | None
    cards: int
    error: float | None = None
    baseline_error: float | None = None
    caveat: str | None = None


@dataclass(frozen=True)
class Fit(Report):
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
    budgets: list[StatBudget] = field(default_factory=list)
    # In each, the second card is no worse in anything than the first, and costs less.
    outclassed: list[CardPair] = field(default_factory=list)
    # With no formula and no such pair, the cards that are most alike but for their costs.
    alike: list[CardPair] = field(default_factory=list)

    @property
    def worth(self) -> dict[str, Number]:
        return {each.resource: each.worth for each in self.worths}

    def terms_of(self, group: FitGroup) -> list[FitTerm]:
        return [term for term in self.terms if term.group == group.name or term.is_kept]


@dataclass(frozen=True)
class CardCost(Report):
    """`cost` is None for a card with no cost, and text such as `X` where the file's own cost is."""

    name: str
    id: str | None
    count: int
    cost: Number | str | None
    declared: Number | str | None
    terms: dict[str, Number]
    estimate: Number | None = None
    verdict: PriceVerdict | None = None
    # The terms of the estimate that are not 0, and what on the card none of them knows of.
    estimate_terms: dict[str, Number] = field(default_factory=dict)
    unpriced: list[str] = field(default_factory=list)
    # What the estimate is compared with: the card's cost, or its value of another target.
    actual: Number | str | None = None
    # True also of a card that is not accused, for having something unpriced.
    is_far_off: bool = field(default=False, repr=False)

    @property
    def gap(self) -> Number | None:
        return self.estimate - self.actual if self.estimate is not None and is_number(self.actual) else None

    @property
    def is_accused(self) -> bool:
        return self.verdict in ("cheap", "dear")

    def standing(self, target: str) -> str:
        """Such as `cost 2, estimate 4.9: too cheap`."""
        low, high = ("too cheap", "too dear") if target == "cost" else ("too low", "too high")
        verdict = {"cheap": f": {low}", "dear": f": {high}", "fair": ": fair"}.get(self.verdict or "", "")
        written = "" if self.actual is None else f"{target} {brief(self.actual)}, "
        if target == "cost" and isinstance(self.declared, str) and is_number(self.actual) and not self.terms:
            written = f"cost {self.declared}, " + ("" if self.actual == self.cost else f"worth {brief(self.actual)}, ")
        return f"{written}estimate {brief(self.estimate)}{verdict}"

    def working(self) -> str:
        return ", ".join(f"{name} {brief(value, signed=True)}" for name, value in self.estimate_terms.items())

    @property
    def difference(self) -> Number | None:
        return self.cost - self.declared if is_number(self.cost) and is_number(self.declared) else None


@dataclass(frozen=True)
class CostReport:
    cards: list[CardCost] = field(default_factory=list)
    total: Number = 0
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    fit: Fit | None = None
    # The field that the estimates are of.
    target: str = "cost"
    files: list[Path] = field(default_factory=list)
    comparison: Comparison | None = None

    @property
    def like(self) -> list[LikeCard]:
        return self.comparison.like if self.comparison else []

    @property
    def like_range(self) -> tuple[Number | None, Number | None] | None:
        return (self.comparison.low, self.comparison.high) if self.comparison else None

    def to_json(self) -> dict[str, Any]:
        keys = ("cards", "total", "fit", "like", "like_range", "findings", "notes")
        return {key: jsonable(getattr(self, key)) for key in keys}
