"""What cards cost, and whether the costs written on them are right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from deckwright.checks.comparison_report import Comparison, LikeCard
from deckwright.checks.fit_report import Fit, brief
from deckwright.checks.scope import CardView
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.values import Number, is_number, jsonable, show

PriceVerdict = Literal["cheap", "dear", "fair", "unknown"]


@dataclass(frozen=True)
class CardCost:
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
    is_far_off: bool = False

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

    def to_json(self) -> dict[str, Any]:
        return {key: jsonable(value) for key, value in vars(self).items() if key != "is_far_off"}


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
        return {
            "cards": [card.to_json() for card in self.cards],
            "total": jsonable(self.total),
            "fit": self.fit and self.fit.to_json(),
            "like": [card.to_json() for card in self.like],
            "like_range": jsonable(self.like_range),
            "findings": [finding.to_json() for finding in self.findings],
            "notes": self.notes,
        }


def card_cost(view: CardView, count: int) -> CardCost:
    card = view.card
    declared = card.fields.get("cost") if view.scope.ruleset.spec.cost else view.written_cost()
    if declared is None:
        whole = (cost for name, cost in card.stated_costs.items() if name not in view.scope.ruleset.spec.cost)
        declared = next(whole, None)
    return CardCost(card.name, card.id, count, view.cost(), declared, dict(view.terms()))


def declared_cost_findings(view: CardView) -> Iterator[Finding]:
    checked_fields = view.scope.ruleset.checked_fields
    card = view.card
    try:
        cost = view.cost()
        if (declared := card.fields.get("cost")) is not None and declared != cost and (terms := view.terms()):
            message = f"its cost is written as {show(declared)}, but comes to {show(cost)}"
            yield _wrong(card, "cost", message + _working(terms), declared, cost, cost)
    except AlreadyReportedError:
        pass
    if not card.stated_costs and not checked_fields:
        return
    for name in card.stated_costs.keys() | (checked_fields.keys() & card.fields.keys()):
        with suppress(AlreadyReportedError):
            yield from _check_pair(view, name, checked_fields.get(name))


def _check_pair(view: CardView, name: str, equals: str | None) -> Iterator[Finding]:
    """In `earth: 2-4` the 4 is the cost term of that name or, where there is none, the whole cost."""
    card, scope = view.card, view.scope
    value, stated = card.fields[name], card.stated_costs.get(name)
    right_value = scope.evaluate(equals, f"the field {name}", card) if equals else value
    term = scope.ruleset.spec.cost.get(name)
    right_cost = None if stated is None else scope.number(term, "the cost", card) if term else view.cost()
    right_cost = stated if right_cost is None else right_cost
    if value == right_value and stated == right_cost:
        return
    pair, right = (
        show(first) if stated is None else f"{show(first)}-{show(second)}"
        for first, second in ((value, stated), (right_value, right_cost))
    )
    actual, limit = (value, right_value) if stated == right_cost else (stated, right_cost)
    reason = f"{show(value)} costs {show(right_cost)}" if term and value == right_value else f"comes to {right}"
    yield _wrong(card, name, f"{name} is written as {pair}, but {reason}", actual, limit, right)


def _working(terms: dict[str, Number]) -> str:
    return f" ({', '.join(f'{name} {show(value)}' for name, value in terms.items())})" if len(terms) > 1 else ""


def _wrong(card: Card, name: str, problem: str, actual: Any, limit: Any, right: Any) -> Finding:
    hint = f"Write {show(right)}, or leave the cost out and it is worked out for you."
    return card.finding(
        "declared-cost", f"{card.name}: {problem}.", hint, card.places.get(name), actual=actual, limit=limit
    )
