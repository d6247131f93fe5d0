"""Completes a ruleset's field schemas: their types, enum values and defaults."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from deckwright.load.ruleset.inheritance import ruleset_problem
from deckwright.load.ruleset.structure import node_at
from deckwright.load.values.bounds import matcher
from deckwright.load.values.problems import BadValueError
from deckwright.load.values.reader import ValueReader
from deckwright.model.field import ANYTHING, Field, Kind
from deckwright.model.finding import Finding
from deckwright.model.names import field_key, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.notations import notation_of
from deckwright.model.ruleset import BUILT_IN_FIELDS, PLACEMENT_KEYS, RulesetFile
from deckwright.model.values import parse_number, show


def _changed(base: Field = ANYTHING, /, **keywords: Any) -> Field:
    return base.model_copy(update=keywords)


class FieldCompleter:
    def __init__(self, reader: ValueReader, problems: list[Finding]) -> None:
        self._reader = reader
        self._problems = problems

    def complete(self, field: Field, node: Node, label: str) -> None:
        field.type = list(dict.fromkeys(field.type)) or _implied_type(field, node)
        for part, path in _parts(field):
            if path[0] in ("anyOf", "oneOf", "allOf", "not"):
                # These describe the same value, so a `minimum` in one does not make it a number.
                part.type = part.type or field.type
            self.complete(part, node_at(node, *path), label)
        self._check_keywords(field, node)
        values = _changed(type=field.type)
        if field.enum is not None and not {"array", "object"} & set(field.type):
            members = [self._read(item, values, label) for item in node_at(node, "enum").items if item.value]
            field.enum = list(dict.fromkeys(member for member in members if member is not None))
            self._check_named_values(field, node)
        if field.const is not None:
            field.const = self._read(node_at(node, "const"), values, label)
        notation = notation_of(field)
        notation.shape(field)
        if field.default is not None:
            plain = _changed(field, notation=None) if notation.is_relative else field
            field.default = self._read(node_at(node, "default"), plain, f"The default of {label}")

    def _read(self, node: Node, field: Field, label: str) -> Any:
        try:
            return self._reader.read(node, field, label)
        except BadValueError as error:
            self._problems += [replace(found, rule="invalid-ruleset") for found in error.findings]
            return None

    def _report(self, node: Node, message: str, hint: str) -> None:
        self._problems.append(ruleset_problem(node, message, hint))

    def _check_keywords(self, field: Field, node: Node) -> None:
        try:
            matcher(field.pattern or "")
        except ValueError as error:
            hint = "Use a regular expression without look-arounds or back-references."
            self._report(node_at(node, "pattern"), f"The pattern cannot be read: {error}.", hint)
            field.pattern = None
        if field.multiple_of is not None and field.multiple_of <= 0:
            self._report(node_at(node, "multipleOf"), "`multipleOf` must be above 0.", "Change or remove it.")
            field.multiple_of = None
        if field.minimum is not None and field.maximum is not None and field.minimum > field.maximum:
            message = f"The maximum, {show(field.maximum)}, is below the minimum, {show(field.minimum)}."
            self._report(node_at(node, "maximum"), message, "No value would be allowed: change one of them.")
            field.maximum = None
        if field.required and "object" not in field.type:
            self._report(
                node_at(node, "required").label,
                "`required` does not go inside a field.",
                "List the field in `required: [...]`, beside `fields`.",
            )
            field.required = []
        if field.enum == []:
            self._report(node_at(node, "enum"), "`enum` is empty, so no value would be allowed.", "List the values.")
        if field.enum is not None and "object" in field.type:
            self._report(node_at(node, "enum").label, "`enum` is on a mapping.", "Give each of its `properties` one.")
        if field.type == ["string"] and (field.minimum, field.maximum) != (None, None):
            message = "`minimum` and `maximum` do nothing on text."
            self._report(node_at(node, "type"), message, "Use `type: integer`, or `[integer, string]` to allow an X.")
        if field.enum is not None and "array" in field.type:
            self._report(node_at(node, "enum").label, "`enum` is on a list.", "Move it: `items: {enum: [...]}`.")

    def _check_named_values(self, field: Field, node: Node) -> None:
        members = [show(member) for member in field.enum or []]
        for alias, value in field.value_aliases.items():
            at = node_at(node, "value_aliases", alias)
            # An alias of a value that house rules have removed is harmless.
            inherited = at.source is not node_at(node, "enum").source
            if field_key(value) not in map(field_key, members) and not inherited:
                self._report(at, f"{quote(value)} is not one of this field's values.", suggest(value, members))


def _parts(field: Field) -> Iterator[tuple[Field, tuple[str | int, ...]]]:
    single = {
        "items": field.items,
        "contains": field.contains,
        "additionalProperties": field.additional_properties,
        "propertyNames": field.property_names,
        "not": field.none_of,
    }
    yield from ((part, (keyword,)) for keyword, part in single.items() if part)
    yield from ((part, ("properties", name)) for name, part in field.properties.items())
    for keyword, parts in (("anyOf", field.any_of), ("oneOf", field.one_of), ("allOf", field.all_of)):
        yield from ((part, (keyword, index)) for index, part in enumerate(parts))


def _implied_type(field: Field, node: Node) -> list[Kind]:
    """A schema that leaves out `type` usually says it in another way."""
    if field.enum is not None:
        items = node_at(node, "enum").items
        if all(item.text.lower() in ("true", "false") for item in items):
            return ["boolean"]
        numeric = {item.style == "plain" and parse_number(item.text) is not None for item in items}
        return ["number", "string"] if len(numeric) > 1 else ["number"] if True in numeric else ["string"]
    if field.items:
        return ["array"]
    if field.properties or field.additional_properties or field.property_names or field.closed:
        return ["object"]
    if kind := notation_of(field).implied_type:
        return [kind]
    if field.minimum is not None or field.maximum is not None:
        return ["number"]
    return ["string"] if field.pattern or field.min_length or field.max_length else []


def with_built_in_fields(spec: RulesetFile, root: Node, problems: list[Finding]) -> dict[str, Field]:
    """The fields that any card may have, changed as the ruleset asks, and then the game's own."""
    spec.fields = {
        field_key(name) if field_key(name) in BUILT_IN_FIELDS else name: part for name, part in spec.fields.items()
    }
    fields: dict[str, Field] = {}
    for name, (description, aliases) in BUILT_IN_FIELDS.items():
        own = spec.fields.get(name, ANYTHING)
        usual = ["number", "string"] if name == "cost" else ["string"]
        fields[name] = _changed(
            own,
            type=own.type or ([] if own.any_of or own.one_of else usual),
            aliases=[*aliases, *own.aliases],
            description=own.description or description,
        )
    meanings = {key: key for key in (*PLACEMENT_KEYS, *BUILT_IN_FIELDS)}
    for name, field in spec.fields.items():
        for word in (name, *field.aliases):
            if (other := meanings.setdefault(field_key(word), name)) != name:
                message = f"{quote(word)} already means `{other}`."
                problems.append(ruleset_problem(node_at(root, "fields", name).label, message, "Use another name."))
        if name not in PLACEMENT_KEYS:
            fields.setdefault(name, field)
        elif field.bounds() or field.enum:
            hint = "Limit copies with a rule: `{count: copies, per: card.name, max: 2}`."
            problems.append(ruleset_problem(node_at(root, "fields", name).label, f"`{name}` takes only aliases.", hint))
    return fields
