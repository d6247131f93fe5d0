"""A card's values, as a template gets them."""

import re
from collections.abc import Container, Mapping
from fractions import Fraction
from typing import Any

from jinja2 import UndefinedError

from deckwright.checks.scope import CardView
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import Record
from deckwright.model.names import field_key, suggest
from deckwright.model.ruleset import COST_TEXT, RESOURCES, SHEET
from deckwright.model.values import Number, show, simplest
from deckwright.render.faces.look import TAB
from deckwright.render.faces.text.card_text import LONGEST_TEXT

_MOST_DECIMALS = 6
_LONGEST_REPLACEMENT = 500


class Replacer:
    """Swaps text in one pass, so that nothing is replaced twice, and the longest of two matches wins."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = {old: new for old, new in table.items() if old}
        either = "|".join(map(re.escape, sorted(self._table, key=len, reverse=True)))
        # An emoji may be followed by an invisible mark that asks for it in colour.
        self._pattern = re.compile(f"({either})\ufe0f?")

    def __call__(self, value: Any) -> Any:
        if not self._table or not isinstance(value, str | list):
            return value
        if isinstance(value, list):
            return [self(item) for item in value]
        return self._pattern.sub(lambda match: self._table[match[1]][:_LONGEST_REPLACEMENT], value[:LONGEST_TEXT])


class CardData:
    """`card.attack` in a template: a field, a named value or the cost, and None where there is none."""

    def __init__(
        self, view: CardView, strict: bool = False, replace: Replacer | None = None, withheld: Container[str] = ()
    ) -> None:
        self._withheld = withheld
        self._replace = replace
        self._view = view
        self._strict = strict

    def __getitem__(self, name: str) -> Any:
        value = self._view.card.sheet if name == TAB else self._value(name)
        return self._replace(value) if self._replace else value

    def _value(self, name: str) -> Any:
        scope, spec = self._view.scope, self._view.scope.ruleset.spec
        if (
            self._strict
            and field_key(name) not in scope.ruleset.card_keys
            and name not in (*spec.values, *spec.choices, SHEET, RESOURCES, COST_TEXT, "estimate")
        ):
            hint = suggest(name, [*scope.ruleset.fields, *spec.values], "")
            raise UndefinedError(f"cards have no field called {name}. {hint}".strip(" ."))
        if name == "cost" and self._view.has_resource_cost():
            # A card shows what is paid, and not its total.
            return self._view.written_cost()
        try:
            value = None if name == "notes" or name in self._withheld else self._view.part(name)
        except AlreadyReportedError:
            return None
        is_choice = value is None and name not in scope.ruleset.fields
        return scope.deck.choices.get(name) if is_choice else _plain(value)


def _plain(value: Any) -> Any:
    """A formula may yield cards; a template gets only their names."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Record) else value


def shortened(number: Number) -> Number:
    """A spreadsheet's third is 0.333333333333333."""
    is_long = len(show(number).partition(".")[2]) > _MOST_DECIMALS and not -1 < 10 * number < 1
    return simplest(Fraction(round(100 * number), 100)) if is_long else number


def first_value(data: CardData, name: str | None) -> str | None:
    """A list, such as a card's colours, goes by its first item."""
    value = data[name] if name else None
    value = next(iter(value), None) if isinstance(value, list) else value
    return None if value is None else show(value)
