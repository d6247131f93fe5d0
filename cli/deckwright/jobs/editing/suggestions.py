"""A suggested cost, as the value of a cell."""

import math
from contextlib import suppress
from fractions import Fraction

from deckwright.analysis.fair_costs import Prices, price_unit
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Deck
from deckwright.model.values import Number, is_number, show


class Suggestions:
    """For one field of some cards. A value that a formula gives is suggested for the field that it merely repeats."""

    def __init__(self, cards: Deck, target: str = "cost") -> None:
        self._column = target if target in cards.ruleset.fields else None
        if cards.ruleset.is_claim(target):
            self._column = _repeated_by_cost(cards) if target == "cost" else None
        # A number is no value for a cost in resources.
        scope = Scope(cards)
        if target == "cost" and any(scope.view(card).has_resource_cost() for card in cards.copies()):
            self._column = None
        values = (card.fields.get(self._column or "") for card in cards.copies())
        self._values = {Fraction(value) for value in values if is_number(value)}

    def exactly(self, value: Number | None) -> dict[str, str] | None:
        return {"column": self._column, "value": show(value)} if self._column and value is not None else None

    def near(self, estimate: Number | None) -> dict[str, str] | None:
        """In the steps that the other cards go by, and not below 0 unless one of them is."""
        if estimate is None:
            return None
        step = price_unit(self._values)
        return self.exactly(max(math.floor(estimate / step + Fraction(1, 2)) * step, min([Fraction(0), *self._values])))


def _repeated_by_cost(cards: Deck) -> str | None:
    scope, costs = Scope(cards), {}
    for card in cards.copies():
        with suppress(AlreadyReportedError):
            costs[card] = scope.view(card).cost()
    name = Prices(cards, costs).field
    return name if name != "cost" and all(card.fields.get(name or "") == costs[card] for card in costs) else None
