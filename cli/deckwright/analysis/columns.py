"""What kind of thing each field of some cards holds, and whether it is about the card's play at all."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from deckwright.checks.scope import Scope
from deckwright.checks.selection import card_values
from deckwright.formula.functions import number_in
from deckwright.formula.syntax import part_named
from deckwright.model.deck import Card
from deckwright.model.names import name_key
from deckwright.model.ruleset import BUILT_IN_FIELDS, Ruleset

Kind = Literal["number", "flag", "category", "keywords", "text", "abilities", "table"]

_BOOKKEEPING = re.compile(
    r"\b(?:ids?|uuid|\w+verseid|index|idx|serial|code|sku|page|(?:card|set|collector|print) (?:number|no)"
    r"|qty|quantity|copies|in (?:deck|box)|printed|(?:card|print|deck) (?:count|run|limit)|owned|version|revision"
    r"|notes?|comments?|todo|feedback|playtest\w*|art|artwork|artist|illustrat\w+|image|img|picture|url|author|designer"
    r"|date|year|flavou?r|remarks?)\b|^(?:no|nr|num|number|order|sort order|count|column|credit)$"
)
_ABILITY_HEADING = re.compile(r"text|keyword|abilit|effect|sigil|trait|skill|special|passive|rules")
# Marks of a value that is made of parts, such as `Armor 2` or `Flying; Haste`.
_COMPOUND = re.compile(r"[^\W\d] [+-]?[0-9]|[0-9] [^\W\d]|[,;|\n—.]|\w\w ?/ ?\w\w")
_LONGEST_LABEL_WORDS = 3


@dataclass
class Column:
    """One field of some cards. `heading` is its name as plain words."""

    name: str
    heading: str
    values: list[Any]

    @property
    def formula(self) -> str:
        return part_named("card", self.name)

    @cached_property
    def filled(self) -> list[Any]:
        return [value for value in self.values if value not in (None, "", [], {})]

    @cached_property
    def kind(self) -> Kind:
        items = [item for value in self.filled for item in (value if isinstance(value, list) else [value])]
        if any(isinstance(item, dict) for item in items):
            return "table" if all(isinstance(value, dict) for value in self.filled) else "abilities"
        if self.name == "text":
            return "text"
        if all(isinstance(value, bool) for value in self.filled):
            return "flag"
        if 2 * sum(number_in(value) is not None for value in self.filled) >= len(self.filled):
            return "number"
        words = [item for item in items if isinstance(item, str)]
        if any(len(word.split()) > _LONGEST_LABEL_WORDS or _COMPOUND.search(word) for word in words):
            return "text"
        return "keywords" if any(isinstance(value, list) for value in self.filled) else "category"

    @cached_property
    def holds_abilities(self) -> bool:
        """Whether a value that few cards share may well be worth something, as a rare tribe is not."""
        if self.kind in ("number", "flag", "table"):
            return False
        lengths = Counter(len(value.split()) > _LONGEST_LABEL_WORDS + 1 for value in self.filled if type(value) is str)
        return self.kind == "abilities" or bool(_ABILITY_HEADING.search(self.heading)) or lengths[True] > lengths[False]


def column_of(name: str, cards: Sequence[Card], scope: Scope) -> Column:
    if name in scope.ruleset.spec.values:
        values = list(card_values(part_named("card", name), cards, scope, "using").values())
    else:
        values = [scope.view(card).part(name) for card in cards]
    return Column(name, _heading(name), values)


def _heading(name: str) -> str:
    return name_key(re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", name))


def playing_fields(ruleset: Ruleset) -> list[str]:
    """Those that may bear on a card's worth: not ids, counts, art, notes or totals that are only checked."""
    own = [
        name
        for name, field in ruleset.fields.items()
        if name not in BUILT_IN_FIELDS and not field.ignore and not field.equals
        if field.better or not _BOOKKEEPING.search(_heading(name))
    ]
    return [*own, *(name for name in ("cost", "text") if not ruleset.fields[name].ignore)]
