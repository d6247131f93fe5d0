"""Whether the costs that are written on cards are right."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from deckwright.checks.scope import CardView
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.values import Number, show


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
    yield _wrong(card, name, f"{name} is written as {pair}, but {reason}", actual, limit, right, bool(equals))


def _working(terms: dict[str, Number]) -> str:
    return f" ({', '.join(f'{name} {show(value)}' for name, value in terms.items())})" if len(terms) > 1 else ""


def _wrong(card: Card, name: str, problem: str, actual: Any, limit: Any, right: Any, is_total: bool = False) -> Finding:
    hint = f"Write {show(right)}, or leave {name if is_total else 'the cost'} out and it is worked out for you."
    return card.finding(
        "declared-cost", f"{card.name}: {problem}.", hint, card.places.get(name), actual=actual, limit=limit
    )
