"""What a sentence can say of a game's cards, and the formulas that read it without tripping over a blank."""

import ast
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.syntax import attribute_name, parse, part_named
from deckwright.jobs.editing.catalogue import Catalogue
from deckwright.model.finding import usage_error
from deckwright.model.names import field_key, name_key, quote
from deckwright.model.ruleset import BUILT_IN_FIELDS, SHEET
from deckwright.model.values import is_number

_LONGEST_CHOICE, _MOST_CHOICES = 40, 200
TraitKind = Literal["number", "flag", "list", "word", "text"]


class NoSentenceError(Exception):
    """The formula says something that no sentence does."""


@dataclass(frozen=True)
class Trait:
    """A field or a named value. `choices` are the cards' own values, the commonest first."""

    name: str
    title: str
    kind: TraitKind
    choices: list[str | int]
    # How many cards have it.
    cards: int
    # No card can lack it.
    is_sure: bool
    # Its values are not all of one kind, as with a `*` among numbers.
    is_mixed: bool


class Traits:
    def __init__(self, scope: Scope) -> None:
        self.ruleset, self._views = scope.ruleset, [scope.view(card) for card in scope.deck.copies()]
        ruleset = self.ruleset
        own = [name for name, part in ruleset.fields.items() if name not in BUILT_IN_FIELDS and not part.ignore]
        tab = [SHEET] if ruleset.means_the_tab(SHEET) and len({view.card.sheet for view in self._views}) > 1 else []
        names = [name for name in ("cost", *own, *tab, "text", "name") if name == SHEET or name in ruleset.fields]
        self.all = {name: trait for name in [*names, *ruleset.spec.values] if (trait := self._trait(name))}

    def _trait(self, name: str) -> Trait | None:
        """None for a table, or a list of them."""
        ruleset, values = self.ruleset, list[Any]()
        for view in self._views:
            with suppress(AlreadyReportedError):
                values += [] if (value := view.part(name)) is None else [value]
        field = ruleset.fields.get(name)
        types = set(field.type) - {"null"} if field else set()
        items = [item for value in values for item in (value if isinstance(value, list) else [value])]
        if types & {"object", "abilities"} or any(isinstance(item, dict | list) for item in items):
            return None
        allowed = ((field.items or field).enum or []) if field else []
        counts = Counter(item for item in [*items, *allowed] if type(item) in (str, int))
        numbers = sum(map(is_number, values))
        kind: TraitKind = "word"
        if "array" in types or any(isinstance(value, list) for value in values):
            kind = "list"
        elif types == {"boolean"} or (values and all(isinstance(value, bool) for value in values)):
            kind = "flag"
        elif name == "cost" or types & {"integer", "number"} or 2 * numbers > len(values):
            kind = "number"
        elif name == "text" or (name != "name" and any(len(str(item)) > _LONGEST_CHOICE for item in counts)):
            kind = "text"
        distinct = {name_key(str(item)): item for item, _ in counts.most_common()[::-1]}
        ranked = sorted(distinct.values(), key=lambda item: (-counts[item], name_key(str(item))))
        choices = [] if kind in ("number", "text") else ranked if name == "name" else ranked[:_MOST_CHOICES]
        # A guess that every card has it lasts only until one does not.
        is_required = name in ruleset.spec.required and not ruleset.is_guessed
        is_sure = is_required or bool(field and field.default is not None) or name in ruleset.checked_fields
        is_mixed = numbers < len(values) if kind == "number" else numbers > 0
        return Trait(name, ruleset.title_of(name), kind, choices, len(values), is_sure and not is_mixed, is_mixed)

    def __getitem__(self, name: str) -> Trait:
        if name not in self.all:
            raise usage_error(f"The cards have no column called {quote(name)}.", "Choose one from the list.")
        return self.all[name]

    def formula(self, name: str) -> str:
        return part_named("card", self[name].name)

    def or_zero(self, name: str) -> str:
        trait, formula = self[name], self.formula(name)
        return formula if trait.is_sure else f"number({formula})" if trait.is_mixed else f"({formula} or 0)"

    def guard(self, name: str) -> list[str]:
        """What must be true before it is used as a number."""
        trait, formula = self[name], self.formula(name)
        return [] if trait.is_sure else [f"{formula} == number({formula})" if trait.is_mixed else f"{formula} != null"]

    def is_guard(self, node: ast.expr, name: str) -> bool:
        formula = self.formula(name)
        return ast.dump(node) in (ast.dump(parse(f"{formula} {end}")) for end in ("!= null", f"== number({formula})"))

    def read(self, node: ast.expr) -> Trait:
        match node:
            case ast.Attribute(value=ast.Name(id="card")):
                name = attribute_name(node)
            case ast.Subscript(value=ast.Name(id="card"), slice=ast.Constant(value=str(name))):
                pass
            case _:
                raise NoSentenceError
        if not (trait := self.all.get(name) or self.all.get(self.ruleset.card_keys.get(field_key(name), ""))):
            raise NoSentenceError
        return trait

    def read_stat(self, node: ast.expr) -> tuple[str, bool]:
        """Its name, and whether a blank is taken for 0."""
        inner = node
        match node:
            case ast.BoolOp(op=ast.Or(), values=[first, ast.Constant(value=0)]):
                inner = first
            case ast.Call(func=ast.Name(id="number"), args=[first]):
                inner = first
        if (trait := self.read(inner)).kind != "number":
            raise NoSentenceError
        return trait.name, inner is not node


@lru_cache(maxsize=1)
def traits_of(catalogue: Catalogue) -> Traits:
    """One change asks several times."""
    return Traits(Scope(catalogue.whole()))
