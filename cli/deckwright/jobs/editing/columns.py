"""The columns of a game's cards: what each is for, and what to write in a ruleset to change that and nothing else."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from deckwright.jobs.editing.ruleset_file import KeyPath, Revision
from deckwright.load.formats.headings import STAND_INS
from deckwright.load.guessing.column_roles import Column, assign_roles, role_once_displaced, schema_for
from deckwright.load.guessing.inference import free_field_name
from deckwright.model.deck import Card
from deckwright.model.field import ANYTHING, Field
from deckwright.model.finding import usage_error
from deckwright.model.groups import expand
from deckwright.model.names import field_key, name_key, quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_KEYS, FIELD_OF_ROLE, Role, Ruleset, is_tab_heading
from deckwright.model.values import parse_number, show
from deckwright.model.wording import Wording
from deckwright.render.faces.layout import Layout, layouts_of
from deckwright.render.faces.look import Look
from deckwright.write.splicing.values import ABSENT, unquoted

# The list under `print` that each role puts a field in.
LIST_OF_ROLE: dict[Role, str] = {"type-line": "subtitle", "stat": "stats", "labelled": "text"}
_ROLE_OF_FIELD = {name: role for role, name in FIELD_OF_ROLE.items()} | {"section": "section", "notes": "not-printed"}
_LISTS = tuple(LIST_OF_ROLE.values())


@dataclass
class GameColumn(Column):
    """`name` is its field's, if the game knows it. Besides a `Role`, `role` may be section, back, group or unknown."""

    name: str | None = None
    part: Field = field(default_factory=lambda: ANYTHING)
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
        self.is_guessed = ruleset.is_guessed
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
        name, written = self.ruleset.meaning(key), cell.label.text if cell else ""
        part = self.ruleset.fields.get(name or "") or ANYTHING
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
            return "not-printed" if is_tab_heading(column.heading) else "unknown"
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


class ColumnChange:
    """While the columns are guessed, a role is one line under `columns`. Otherwise `fields` and `print` say it.

    `read` gives the game with the `revision` so far. `files` are the cards', as `sources` would name them.
    """

    def __init__(self, columns: Columns, revision: Revision, read: Callable[[], Ruleset], files: Sequence[str]) -> None:
        self._columns, self._ruleset, self._revision, self._read = columns, columns.ruleset, revision, read
        self._files = files
        # The written lists under `print` that have been changed.
        self._lists: dict[KeyPath, list[str]] = {}
        self._has_sources = bool(self._ruleset.sources or revision.get("sources"))
        self._is_guessed = columns.is_guessed and self._has_sources
        look = columns.looks[0]
        # Where the fields are to be printed, whether that is written or left to be worked out.
        self._wanted: dict[str, Any] = {key: list(getattr(look, key)) for key in _LISTS} | {"color_by": look.color_by}
        self._resources = self._ruleset.spec.resources
        # The columns that have lost their role to another.
        self.displaced: list[tuple[str, Role]] = []
        # Whether some column is now another field than it was.
        self.renames_a_field = False

    def set_role(self, column: GameColumn, role: Role) -> None:
        if role in FIELD_OF_ROLE and not column.rows:
            raise usage_error(f"No file of cards has a column {quote(column.heading)} yet.", "Add it there first.")
        for other in self._columns.all:
            is_rival = other.name == FIELD_OF_ROLE.get(role, "") or (other.role, role) == ("resource", "cost")
            if is_rival and column.stands_beside(other):
                self.displaced.append((other.heading, role_once_displaced(role)))
                self._move(other, role_once_displaced(role))
        self._move(column, role)
        names = [name_key(cell.text) for cell in column.cells]
        if role == "name" and len(set(names)) < len(names) and not self._is_guessed:
            self._revision.put(("shared_names",), True)
        self._keep_places()

    def _move(self, column: GameColumn, role: Role) -> None:
        is_own = column.name and not column.is_built_in
        name = FIELD_OF_ROLE.get(role) or (column.name if is_own else None) or self._new_name(column)
        if name != column.name and column.name:
            self.renames_a_field = True
            self._release(column, column.name)
        if field_key(column.heading) in BUILT_IN_KEYS and name not in (
            BUILT_IN_KEYS[field_key(column.heading)],
            column.name,
        ):
            self._prepare_to_take_heading(column)
        if not self._is_guessed:
            self._declare(column, name, role)
        else:
            self._revision.put(("columns", column.heading), role)
        if "resource" in (column.role, role) and (not self._is_guessed or self._revision.get("resources") is not None):
            self._resources = [each for each in self._resources if each != column.name] + [name] * (role == "resource")
            is_needed = self._resources or self._is_guessed or self._revision.get("extends")
            self._revision.put(("resources",), self._resources if is_needed else ABSENT)
        if role not in FIELD_OF_ROLE:
            self._place(name, LIST_OF_ROLE.get(role), column)

    def _new_name(self, column: GameColumn) -> str:
        others = [each.heading for each in self._columns.all if each is not column]
        return free_field_name(column.heading, [*BUILT_IN_KEYS, *self._ruleset.spec.fields, *others])

    def _prepare_to_take_heading(self, column: GameColumn) -> None:
        """Only a source's heading can mean something else than it does in a deck."""
        message = f"{quote(column.heading)} has a meaning of its own in every game."
        if not all(source.is_table for source in column.rows):
            raise usage_error(message, "Outside a spreadsheet, it has to be given another name in the cards' file.")
        if not self._has_sources and not self._files:
            raise usage_error(message, "To give it another, first tick the cards' file under Sources.")
        if not self._has_sources:
            self._revision.put(("sources",), list(self._files))

    def _release(self, column: GameColumn, name: str) -> None:
        """The column is no longer this field. The field goes too, unless another column is the same one."""
        revision = self._revision
        for key in ("aliases", "headings"):
            written = revision.words("fields", name, key)
            if len(kept := [it for it in written if field_key(show(it)) != field_key(column.heading)]) < len(written):
                revision.put(("fields", name, key), kept or ABSENT)
        if column.is_built_in and revision.get("fields", name) == {}:
            revision.put(("fields", name), ABSENT)
        if any(other.name == name for other in self._columns.all if other is not column):
            return
        if name in self._ruleset.spec.required and not self._is_guessed:
            revision.put(("required",), [each for each in self._ruleset.spec.required if each != name])
        if column.is_built_in:
            return
        if revision.get("fields", name) is not None or self._is_guessed:
            revision.put(("fields", name), ABSENT)
        else:
            revision.clear(("fields", name))
        self._place(name, None, column)
        self._wanted["color_by"] = None if self._wanted["color_by"] == name else self._wanted["color_by"]
        for key in ("color_by", "symbol_by"):
            if getattr(self._columns.layouts[0].spec, key) == name:
                revision.clear(("print", key))

    def _declare(self, column: GameColumn, name: str, role: Role) -> None:
        revision, key, part = self._revision, field_key(column.heading), column.part
        if name != column.name or (part.ignore and not part.type):
            schema = schema_for(column.cells, role, {})
            if (schema or role not in FIELD_OF_ROLE) and not revision.get("fields", name, "type"):
                revision.put(("fields", name), (revision.get("fields", name) or {}) | schema)
        elif part.type == ["string"] and part.enum is None and not part.bounds() and column.cells:
            kind = schema_for(column.cells, role, {"type": "string"})["type"]
            if kind != "string":
                revision.put(("fields", name, "type"), kind)
        if name == column.name and part.ignore:
            revision.clear(("fields", name, "ignore"))
        if name != column.name and name != BUILT_IN_KEYS.get(key) and field_key(name) != key:
            spellings = "headings" if key in BUILT_IN_KEYS else "aliases"
            known = revision.words("fields", name, spellings)
            if not known and revision.get("extends") and name in self._ruleset.spec.fields:
                known = getattr(self._ruleset.spec.fields[name], spellings)
            revision.put(("fields", name, spellings), [*known, column.heading])
            if role not in FIELD_OF_ROLE:
                revision.put(("fields", name, "title"), column.heading)

    def _place(self, name: str, target: str | None, column: GameColumn) -> None:
        """In the list that is the `target` and no other, wherever the ruleset has written such a list."""
        later = {each.name for each in self._columns.all[self._columns.all.index(column) + 1 :]} | {"text"}

        def placed(names: Sequence[str], key: str) -> list[str]:
            if key != target or name in names:
                return [each for each in names if each != name or key == target]
            at = next((at for at, each in enumerate(names) if each in later), len(names))
            return [*names[:at], name, *names[at:]]

        self._wanted |= {key: placed(self._wanted[key], key) for key in _LISTS}
        spec = self._ruleset.spec.print
        looks = (
            [(("print",), spec), *((("print", "layouts", key), it) for key, it in spec.layouts.items())] if spec else []
        )
        for path, look in looks:
            for key in (*_LISTS, "groups"):
                names = self._lists.get((*path, key), getattr(look, key))
                if names is not None and not self._is_guess((*path, key)):
                    now = self._without(name, names) if key == "groups" else placed(names, key)
                    if now != names:
                        self._lists[*path, key] = now
                        self._revision.put((*path, key), now)

    def _is_guess(self, path: KeyPath) -> bool:
        node = self._ruleset.print_node.get(path[1])
        return self._is_guessed and bool(node and self._ruleset.is_guess(node))

    def _without(self, name: str, patterns: list[str]) -> list[str]:
        """The lines of a pattern that do not print the field are kept."""
        kept: list[str] = []
        for pattern in patterns:
            lines = expand(pattern, self._ruleset.card_keys)
            others = [line for line in lines if name not in Wording(line).names]
            kept += [pattern] if others == lines else others
        return kept

    def _keep_places(self) -> None:
        """What the ruleset leaves unsaid is written only if it would now be worked out otherwise."""
        for _ in () if self._is_guessed else self._wanted:
            ruleset = self._read()
            look = placing(ruleset, layouts_of(ruleset)[-1])
            astray = [key for key in _LISTS if set(getattr(look, key)) != set(self._wanted[key])]
            astray = sorted(astray, key=lambda key: set(self._wanted[key]) <= set(getattr(look, key)))
            astray += ["color_by"] if self._wanted["color_by"] not in (None, look.color_by) else []
            if not (key := next((key for key in astray if getattr(look.spec, key) is None), None)):
                return
            self._revision.put(("print", key), self._wanted[key])

    def describe(self, column: GameColumn, key: str, value: object) -> None:
        """Sets a keyword of its field, or with None takes that out."""
        if not column.name or column.role in ("group", "back", "section", "copies"):
            raise usage_error(f"{quote(column.heading)} can have no label or limits as it is.", "Give it a role first.")
        path = ("fields", column.name, *(["items"] if key == "enum" and "array" in column.part.type else []), key)
        if value is not None:
            self._revision.put(path, value)
        else:
            self._revision.clear(path)
            for parent in (path[:-1], path[:2], path[:1]) if self._is_guessed or column.is_built_in else ():
                if self._revision.get(*parent) == {} and (len(parent) > 1 or self._is_guessed):
                    self._revision.put(parent, ABSENT)
        if self._is_guessed and self._revision.changes:
            # What is said of a field would fit no other guess.
            self._revision.put(("columns", column.heading), column.role)
        self._keep_places()

    def set_bound(self, column: GameColumn, key: str, text: str) -> None:
        if text.strip() and parse_number(text.strip()) is None:
            raise usage_error(f"{quote(text)} is not a number.", "Type one such as 3, or leave it blank for no limit.")
        self.describe(column, key, unquoted(show(parse_number(text.strip()))) if text.strip() else None)

    def set_allowed(self, column: GameColumn, values: Sequence[str] | None) -> None:
        distinct = {name_key(value): " ".join(value.split()) for value in reversed(values or ()) if value.strip()}
        if values is not None and not distinct:
            raise usage_error("At least one value must be allowed.", "To allow any, untick “Only these values”.")
        self.describe(column, "enum", [*reversed(distinct.values())] or None)
