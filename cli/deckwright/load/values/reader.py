"""A node to the value that its field describes."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from deckwright.load.values.bounds import Bounds
from deckwright.load.values.problems import BadValueError, allowed, bad_value, explain, written
from deckwright.load.values.scalars import (
    is_surely_a_date,
    looks_like_date,
    read_amount,
    read_number,
    read_truth,
    turned_into_date,
)
from deckwright.load.yaml.hints import QUOTE_HINT
from deckwright.load.yaml.reader import read_inline
from deckwright.model.field import ANYTHING, Field
from deckwright.model.finding import Finding
from deckwright.model.names import closest, field_key, listed, misspelling_of, name_key, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.notations import NotationError, notation_of
from deckwright.model.ruleset import Ability, spellings
from deckwright.model.values import parse_number, show

SPLIT_AT_COMMA = "YAML splits text at a comma between { and }: put the whole text in quotes."

_Item = TypeVar("_Item")
_NONE = ("-", "–", "—", "n/a", "none")
_INLINE_JSON = re.compile(r'\{"|\[["{\]]|\[[-0-9.]+[,\]]')
_INLINE_ABILITIES = re.compile(r"""\s*(?:\[?\s*\{\s*["']?\w+["']?\s*:|\[\s*["'])""")


class ValueReader:
    """Reads values under one ruleset. Every method raises BadValueError with all that is wrong."""

    def __init__(self, abilities: Mapping[str, Ability]) -> None:
        self._abilities = abilities
        # By the id of a field, which the entry keeps alive.
        self._bounds: dict[int, Bounds] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy's fields have other ids."""
        return vars(self) | {"_bounds": {}}

    def read(self, node: Node, field: Field, label: str) -> Any:
        is_text = field.type == ["string"] and not field.notation
        if (node.style == "date" and not is_text) or (field.is_numeric and is_surely_a_date(node)):
            raise turned_into_date(node, label)
        if node.style == "error":
            hint = "Mend the formula or, if it has no saved value, open the file in a spreadsheet and save it."
            raise bad_value(node, f"{label} is {node.text}: the spreadsheet could not work it out.", hint)
        if node.value is None:
            if field.type and "null" not in field.type:
                raise bad_value(node, f"{label} is empty.", f"Use {allowed(field)}.")
            return None
        notation = notation_of(field)
        if notation.holds_numbers and looks_like_date(node):
            raise turned_into_date(node, label)
        try:
            node = notation.parse(node, field, label)
        except NotationError as fault:
            raise bad_value(fault.node, fault.message, fault.hint) from None
        value = self._convert(node, field, label)
        if id(field) not in self._bounds:
            self._bounds[id(field)] = Bounds(field)
        if error := self._bounds[id(field)].broken_by(value):
            raise BadValueError([explain(error, node, field, label)])
        return value

    def _convert(self, node: Node, field: Field, label: str) -> Any:
        kinds = field.type
        if "abilities" in kinds:
            return self._ability_list(node, field, label)
        if not kinds:
            return self._untyped(node, field, label)
        if isinstance(node.value, list) and "array" in kinds:
            return _all(node.value, lambda item: self.read(item, field.items or ANYTHING, label))
        if isinstance(node.value, dict) and "object" in kinds:
            return self._object(node, field, label)
        if isinstance(node.value, str) and (value := self._scalar(node, field, label)) is not None:
            return value
        if not isinstance(node.value, list) and (longhand := _as_container(node, field)):
            return self._convert(longhand, field, label)
        if looks_like_date(node):
            raise turned_into_date(node, label)
        hint, example = f"Use {allowed(field)}", notation_of(field).example
        hint += f", or write it like {example}." if field.is_numeric and example else "."
        if node.source.is_table and node.text.lower() in _NONE:
            hint = f"If the card has none, leave the cell empty. {hint}"
        if '":' in node.text and node.style == "plain":
            hint = "A comma may be missing after the value."
        if "string" in kinds and field.enum is None:
            raise bad_value(node, f"{label} must be text, but YAML reads this as {written(node)}.", QUOTE_HINT)
        raise bad_value(node, f"{label} cannot be {written(node)}.", hint)

    def _scalar(self, node: Node, field: Field, label: str) -> Any:
        """The value of a scalar as one of the field's scalar types, or None."""
        kinds, text = field.type, node.text.strip()
        if field.value_aliases:
            aliases = {field_key(alias): value for alias, value in field.value_aliases.items()}
            node = node.holding(text := aliases.get(field_key(text), text))
        value: Any = None
        if not (node.style == "quoted" and "string" in kinds):
            # Where text is allowed too, `25%` is text.
            read = read_number if "string" in kinds else read_amount
            value = read(node, label, whole="number" not in kinds) if field.is_numeric else None
            if value is not None and "number" not in kinds and value.denominator != 1:
                value = None
            if value is None and "boolean" in kinds:
                value = read_truth(text)
        if value is None and "string" in kinds:
            is_listed = field.enum is not None and node.shown not in field.enum
            value = text if is_listed else node.shown.strip()
        return value if value is None or field.enum is None else _enum_member(value, node, field, label)

    def _untyped(self, node: Node, field: Field, label: str) -> Any:
        if alternatives := field.any_of + field.one_of:
            for alternative in alternatives:
                try:
                    return self.read(node, alternative, label)
                except BadValueError:
                    continue
            raise bad_value(node, f"{label} cannot be {written(node)}.", f"Use {allowed(field)}.")
        if isinstance(node.value, list):
            return [self.read(item, ANYTHING, label) for item in node.value]
        if isinstance(node.value, dict):
            return {key: self.read(item, ANYTHING, label) for key, item in node.value.items()}
        if node.style == "quoted":
            return node.text
        if node.source.is_table and _INLINE_JSON.match(node.text) and (inline := read_inline(node.text, node)):
            return self._untyped(inline, field, label)
        number = read_number(node, label) if node.source.is_table else parse_number(node.text)
        return {"true": True, "false": False}.get(node.text.lower(), node.text) if number is None else number

    def _object(self, node: Node, field: Field, label: str) -> dict[str, Any]:
        names = {field_key(word): name for word, name in spellings(field.properties).items()}
        values: dict[str, Any] = {}
        given: set[str] = set()

        def read_entry(entry: tuple[str, Node]) -> None:
            key, item = entry
            name = names.get(field_key(key)) or self._other_key(key, item, field, label, given)
            if name in given:
                raise bad_value(item.label, f"{label} gives {name} twice.", "Remove one of the two.")
            part = field.properties.get(name) or field.additional_properties or ANYTHING
            if item.value is not None or name not in field.properties:
                given.add(name)
                values[name] = self.read(item, part, f"{label}.{name}" if item.key or item.value is None else label)

        findings = _problems_of(node.entries.items(), read_entry)
        for name in dict.fromkeys([*field.properties, *field.required]):
            part = field.properties.get(name) or field.additional_properties or ANYTHING
            if name not in given and name in field.properties and part.default is not None:
                values[name] = part.default
            elif name not in given and name in field.required:
                hint = f"Add `{name}:` with {allowed(part)}."
                findings.append(Finding("missing-field", f"{label} has no {name}.", hint, node))
        if findings:
            raise BadValueError(findings)
        return {name: values[name] for name in (*field.properties, *values) if name in values}

    def _other_key(self, key: str, item: Node, field: Field, label: str, given: set[str]) -> str:
        """The name for a key that is not among the field's properties, if such keys are allowed."""
        if field.property_names and not field.closed:
            return show(self.read(item.label.holding(key), field.property_names, f"a key of {label}"))
        if field.additional_properties and item.value is None:
            hint = SPLIT_AT_COMMA if item.is_cut_off() else f"Use {allowed(field.additional_properties)}."
            raise bad_value(item.label, f"{label} has nothing after {quote(key)}.", hint)
        if not field.closed and not misspelling_of(key, field.properties):
            return key
        # So that the key it was meant to be is not also reported as missing.
        given.add(closest(key, field.properties) or "")
        hint = SPLIT_AT_COMMA if item.value is None else suggest(key, field.properties)
        raise BadValueError([Finding("unknown-field", f"{label} does not take {quote(key)}.", hint, item.label)])

    def _ability_list(self, node: Node, field: Field, label: str) -> list[Any]:
        if _INLINE_ABILITIES.match(node.text):
            if not (inline := read_inline(node.text, node)):
                raise bad_value(node, f"{label} starts like an ability but cannot be read as one.", _ability_hint())
            node = inline
        return _all(node.items, lambda item: self._ability(item, field, label))

    def _ability(self, node: Node, field: Field, label: str) -> Any:
        if node.text.strip():
            return node.text.strip()
        verbs = {field_key(verb): verb for verb in self._abilities}
        action = node.get("do")
        if action is None:
            key, item = next(iter(node.entries.items()), ("", node))
            if len(node.entries) == 1 and item.text and field_key(key) not in verbs:
                return f"{key}: {item.text}"
            hint = _ability_hint(verbs.get(field_key(key), "..."))
            raise BadValueError([Finding("missing-field", f"An ability in {label} has no `do`.", hint, node)])
        verb = verbs.get(field_key(action.text))
        if verb is None:
            message = f"{label} has an ability {written(action)}, which this game does not know."
            raise bad_value(action, message, suggest(action.text, self._abilities), limit=list(self._abilities))
        ability = self._abilities[verb]
        shape = ANYTHING.model_copy(
            update={"properties": field.properties | ability.fields, "required": ability.required or [], "closed": True}
        )
        rest = node.holding({key: item for key, item in node.entries.items() if item is not action})
        return {"do": verb} | self._object(rest, shape, verb)


def _ability_hint(verb: str = "...") -> str:
    return f"Write it as {{do: {verb}, ...}}, or as plain text in quotes."


def _as_container(node: Node, field: Field) -> Node | None:
    """The list or mapping that a cell, an argument or a lone item stands for."""
    text = node.text.strip()
    inline = read_inline(text, node) if text[:1] in ("[", "{") else None
    if inline and ("array" if isinstance(inline.value, list) else "object") in field.type:
        return inline
    if "array" not in field.type:
        return None
    if inline or isinstance(node.value, dict):
        return node.holding([inline or node])
    parts = re.split(r"[,;\n]", text)
    return node.holding([node.holding(part.strip()) for part in parts if part.strip()])


def _enum_member(value: Any, node: Node, field: Field, label: str) -> Any:
    members = field.enum or []
    if value in members:
        return value
    for same in (name_key, field_key) if isinstance(value, str) else ():
        if len(matches := [member for member in members if same(show(member)) == same(value)]) == 1:
            return matches[0]
    options = [show(member) for member in members]
    aliases = [alias for alias, meant in field.value_aliases.items() if meant in options]
    near = closest(show(value), [*options, *aliases]) if isinstance(value, str) else None
    hint = (
        f"Did you mean {quote(field.value_aliases.get(near, near))}?" if near else f"Use {listed(options, 'or', 45)}."
    )
    raise bad_value(node, f"{label} cannot be {written(node)}.", hint, limit=members)


def _problems_of(items: Iterable[_Item], read: Callable[[_Item], object]) -> list[Finding]:
    findings = []
    for item in items:
        try:
            read(item)
        except BadValueError as error:
            findings += error.findings
    return findings


def _all(nodes: Iterable[Node], read: Callable[[Node], Any]) -> list[Any]:
    values: list[Any] = []
    if findings := _problems_of(nodes, lambda node: values.append(read(node))):
        raise BadValueError(findings)
    return values
