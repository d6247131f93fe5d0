"""The columns of a game's cards: what each holds, and what it is for."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from deckwright.load.formats.header import STAND_INS
from deckwright.load.guessing.column_roles import Column, assign_roles
from deckwright.model.deck import Card
from deckwright.model.field import Field
from deckwright.model.names import field_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_KEYS, FIELD_OF_ROLE, Role, Ruleset
from deckwright.render.faces.layout import Layout, layouts_of
from deckwright.render.faces.look import Look

# The list under `print` that each role puts a field in.
LIST_OF_ROLE: dict[Role, str] = {"type-line": "subtitle", "stat": "stats", "labelled": "text"}
_ROLE_OF_FIELD = {name: role for role, name in FIELD_OF_ROLE.items()} | {"section": "section", "notes": "not-printed"}


@dataclass
class GameColumn(Column):
    """`name` is its field's, if the game knows it. Besides a `Role`, `role` may be section, back, group or unknown."""

    name: str | None = None
    part: Field = field(default_factory=Field.model_construct)
    # Those that have a value in it.
    cards: list[Card] = field(default_factory=list)

    @property
    def is_built_in(self) -> bool:
        return self.name in BUILT_IN_KEYS.values()

    def stands_beside(self, other: "GameColumn") -> bool:
        return other is not self and not self.rows.keys().isdisjoint(other.rows)


def placing(ruleset: Ruleset, layout: Layout) -> Look:
    """Where the fields are printed, whatever state the colours and symbols are in."""
    back = layout.spec.back and layout.spec.back.model_copy(update={"color": None, "symbol": None})
    return Look(
        ruleset, Layout(layout.spec.model_copy(update={"palette": {}, "symbols": {}, "back": back}), layout.nodes)
    )


class Columns:
    """In the order of the cards' files, and then the game's fields that none of those has."""

    def __init__(self, ruleset: Ruleset, cards: Iterable[Card]) -> None:
        self.ruleset = ruleset
        self.is_guessed = ruleset.has_guessed_fields or ruleset.is_inferred
        self.layouts = layouts_of(ruleset)[::-1]
        self._by_key: dict[str, GameColumn] = {}
        for card in cards:
            for key, cell in card.at.entries.items() if isinstance(card.at, Node) else ():
                column = self._by_key.get(field_key(key)) or self._add(key, cell)
                column.rows[card.at.source] += 1
                column.cells += [cell] if cell.value else []
                column.cards += [card] if cell.value else []
        present = {column.name for column in self._by_key.values()}
        for name, part in ruleset.spec.fields.items():
            if name not in present and name not in BUILT_IN_KEYS and not part.ignore and not part.equals:
                self._add(name, None)
        self.all = list(self._by_key.values())
        for column in self.all:
            column.role = self._role(column)

    def _add(self, key: str, cell: Node | None) -> GameColumn:
        name, written = self.ruleset.card_keys.get(field_key(key)), cell.label.text if cell else ""
        part = self.ruleset.fields.get(name or "") or Field.model_construct()
        is_renamed = field_key(written) in (*STAND_INS, *self.ruleset.taken_headings)
        heading = written if is_renamed else next(iter(part.headings), key) if key == name else key
        column = self._by_key[field_key(key)] = GameColumn(heading, name=name, part=part)
        return column

    @cached_property
    def looks(self) -> list[Look]:
        """The game's own, and then its layouts'."""
        return [placing(self.ruleset, layout) for layout in self.layouts]

    def _role(self, column: GameColumn) -> str:
        if not (name := column.name):
            return "unknown"
        if column.part.ignore or column.is_built_in:
            return "not-printed" if column.part.ignore else _ROLE_OF_FIELD[name]
        if name in self.ruleset.spec.resources:
            return "resource"
        for look in self.looks:
            if any(name in group.names for group in look.groups):
                return "group"
            for role, key in LIST_OF_ROLE.items():
                if name in (getattr(look.spec, key) or () if column.is_hidden else getattr(look, key)):
                    return role
        return "back" if name in (self.looks[0].back.by, self.looks[0].back.card) else "not-printed"

    def called(self, heading: str) -> GameColumn | None:
        return next((column for column in self.all if column.heading == heading), None)

    def suggestion(self, column: GameColumn) -> Role:
        """For a column that the game does not know. It takes no other's role."""
        guesses = [Column(each.heading, each.cells, rows=each.rows) for each in self.all if each.rows]
        assign_roles(guesses)
        guess = next(each.role for each in guesses if each.heading == column.heading)
        free = {name: role for role, name in FIELD_OF_ROLE.items()}
        if guess in free and not any(other.name == guess and column.stands_beside(other) for other in self.all):
            return free[guess]
        own: dict[str, Role] = {"stat": "stat", "cost": "stat", "kind": "type-line"}
        return own.get(guess, "labelled" if guess in ("detail", "flag", "text") else "not-printed")
