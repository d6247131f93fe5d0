"""What a template may know about the card that it is drawing."""

import zlib
from fractions import Fraction
from typing import Any

from jinja2 import UndefinedError

from deckwright.checks.scope import CardView
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.operations import Record
from deckwright.model.names import field_key, suggest
from deckwright.model.notations import placeholder_pattern
from deckwright.model.ruleset import SHEET
from deckwright.model.values import Number, is_number, show, simplest
from deckwright.model.wording import in_words
from deckwright.render.faces.look import Look
from deckwright.render.faces.symbols import symbol_called, symbol_mentioned

_MOST_DECIMALS = 6


class CardData:
    """`card.attack` in a template: a field, a named value or the cost, and None where there is none."""

    def __init__(self, view: CardView, strict: bool = False) -> None:
        self._view = view
        self._strict = strict

    def __getitem__(self, name: str) -> Any:
        scope, spec = self._view.scope, self._view.scope.ruleset.spec
        if (
            self._strict
            and field_key(name) not in scope.ruleset.card_keys
            and name not in (*spec.values, *spec.choices, SHEET)
        ):
            hint = suggest(name, [*scope.ruleset.fields, *spec.values], "")
            raise UndefinedError(f"cards have no field called {name}. {hint}".strip(" ."))
        try:
            value = None if name == "notes" else self._view.part(name)
        except AlreadyReportedError:
            return None
        is_choice = value is None and name not in scope.ruleset.fields
        return scope.deck.choices.get(name) if is_choice else _plain(value)


def _plain(value: Any) -> Any:
    """A formula may yield cards; a template gets only their names."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Record) else value


def _shortened(number: Number) -> Number:
    """A spreadsheet's third is 0.333333333333333."""
    is_long = len(show(number).partition(".")[2]) > _MOST_DECIMALS and not -1 < 10 * number < 1
    return simplest(Fraction(round(100 * number), 100)) if is_long else number


def first_value(data: CardData, name: str | None) -> str | None:
    """A list, such as a card's colours, goes by its first item."""
    value = data[name] if name else None
    value = next(iter(value), None) if isinstance(value, list) else value
    return None if value is None else show(value)


class FaceData:
    def __init__(self, view: CardView, look: Look, strict: bool) -> None:
        self._view = view
        self._look = look
        self._card = CardData(view, strict)
        self._ruleset = view.scope.ruleset

    def names(self) -> dict[str, Any]:
        card, look = self._view.card, self._look
        return {
            "card": self._card,
            "has_name": "name" in card.fields,
            "color": look.color(first_value(self._card, look.color_by)),
            "emblem": first_value(self._card, look.symbol_by),
            "illustration": self._illustration(),
            "seed": zlib.crc32(card.name.encode()),
            "words": self.words,
            "worded": lambda names: [words for name in names if (words := self.words(name))],
            "filled": lambda names: [name for name in names if self._card[name] is not None],
            "rules_text": self.rules_text,
            "name_parts": self.name_parts,
            "cost_term": self.cost_term,
        }

    def _illustration(self) -> str | None:
        fields = self._view.card.fields
        named = symbol_called(fields.get("image") or "")
        return named or (
            symbol_mentioned(fields.get("name", ""), things_only=True) if self._look.spec.illustrate else None
        )

    def words(self, name: str, style: str = "") -> str:
        """A field's value as it reads on a card."""
        field = self._ruleset.fields.get(name) or self._ruleset.spec.choices.get(name)
        value, card = self._card[name], self._view.card
        has_own_words = "|" in style or (field and show(value) in field.words)
        if (shown := card.shown(name)) and value == card.fields[name] and not has_own_words:
            return shown
        return in_words(_shortened(value) if is_number(value) else value, field, self._ruleset, style)

    def rules_text(self, drawn: list[str] | None = None) -> str:
        """The card's text, after each field that is not `drawn` elsewhere on the face."""
        look = self._look
        names = look.text if drawn is None else [*look.subtitle, *look.stats, *look.text]
        lines = [self._line(name) for name in names if name not in (drawn or ()) and name != "flavor"]
        return "\n".join(filter(None, [*lines, None if "text" in names else self._card["text"]]))

    def _line(self, name: str) -> str | None:
        value, words, field = self._card[name], self.words(name), self._ruleset.fields.get(name)
        if value is False or not words:
            return None
        if name == "text":
            return words
        if value is True:
            return f"**{self._look.label(name)}**"
        is_sole_text = (
            field
            and "abilities" in field.type
            and sum("abilities" in each.type for each in self._ruleset.fields.values()) == 1
        )
        return words if is_sole_text or (field and field.title == "") else f"**{self._look.label(name)}:** {words}"

    def name_parts(self, name: str, color: str) -> list[tuple[str, str | None]]:
        """The card's name for `label`, with the placeholders of a field picked out in a colour."""
        title, parts, done = self._view.card.name, [], 0
        spans = sorted(
            match.span() for key in self._card[name] or () for match in placeholder_pattern(key).finditer(title)
        )
        for start, end in spans:
            if start >= done:
                parts += [(title[done:start], None), (title[start:end], color)]
                done = end
        return [*parts, (title[done:], None)]

    def cost_term(self, name: str) -> Any:
        return self._view.terms().get(name)
