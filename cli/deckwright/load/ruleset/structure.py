"""Checks a ruleset's keys and the kinds of their values, reporting each fault at its line."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from deckwright.load.ruleset.inheritance import ruleset_problem
from deckwright.load.values.problems import written
from deckwright.model.aid_spec import Aid, Numbers, Track
from deckwright.model.field import Field
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.print_spec import ArtSpec, BackSpec, FontSpec, LayoutSpec, PrintSpec
from deckwright.model.ruleset import MOST_SEATS, Ability, GenerateSpec, Rule, RulesetFile, Seats, Section, SourceSpec
from deckwright.model.spec import Spec

KeyPath = Sequence[str | int]

_MAY_BE_BARE = ("fields", "sections", "choices")
_PARTS: dict[str, type[Spec]] = {
    "rules": Rule,
    "sections": Section,
    "abilities": Ability,
    "print": PrintSpec,
    "generate": GenerateSpec,
    "aids": Aid,
    "sources": SourceSpec,
    "seats": Seats,
}
_LOOK_PARTS: dict[str, type[Spec]] = {"back": BackSpec, "font": FontSpec, "art": ArtSpec}
_EXPECTED = {
    "dict_type": "a mapping of `key: value` lines",
    "model_type": "a mapping of `key: value` lines",
    "list_type": "a list",
    "string_type": "text or a formula",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "greater_than_equal": "0 or more",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "value_error": "a number",
}
_QUOTE_FORMULA = "YAML splits at a comma between { and }: put the whole formula or text in quotes."
_SEATS = "Write one number, or the fewest and the most, as in `seats: {min: 2, max: 4}`."


def node_at(root: Node, *path: str | int) -> Node:
    """The node at a path, or the nearest one on the way there."""
    for step in path:
        if isinstance(step, int):
            root = root.items[step] if step < len(root.items) else root
        else:
            root = root.get(step) or root
    return root


def read_structure(root: Node, problems: list[Finding]) -> tuple[RulesetFile, set[KeyPath]]:
    """The ruleset without its faulty keys, and the entries that had any, which deserve no more findings."""
    data = {key: _without_nulls(node, key in _MAY_BE_BARE) for key, node in root.entries.items()}
    data = {key: value for key, value in data.items() if value is not None}
    try:
        return RulesetFile.model_validate(data), set()
    except ValidationError as failure:
        errors = failure.errors()
    problems += _first_of_each_split([_explain(error, root) for error in errors])
    try:
        # Without a whole entry, everything that names it would look wrong as well.
        if all(len(error["loc"]) > 2 or error["loc"][0] == "print" for error in errors):
            for error in errors:
                _remove(data, error["loc"])
            return RulesetFile.model_validate(data), {error["loc"][:2] for error in errors}
    except ValidationError:
        pass
    raise DeckwrightError(*problems)


def _without_nulls(node: Node, bare_entries: bool = False) -> Any:
    if isinstance(node.value, list):
        return [_without_nulls(item) for item in node.value if item.value is not None]
    if not isinstance(node.value, dict):
        return node.value
    data = {}
    for key, item in node.value.items():
        if item.value is not None:
            data[key] = _without_nulls(item)
        elif bare_entries:
            data[key] = {}
        elif item.is_cut_off() or item.swallowed_comment():
            # Kept, so that it is reported.
            data[key] = None
    return data


def _remove(data: Any, path: KeyPath) -> None:
    for index, step in enumerate(path):
        inner = data.get(step)
        if index == len(path) - 1 or not isinstance(inner, dict):
            data.pop(step, None)
            return
        data = inner


def _first_of_each_split(findings: list[Finding]) -> list[Finding]:
    return list(
        {
            (found.line if found.hint in (_QUOTE_FORMULA, _SEATS) else id(found)): found for found in findings[::-1]
        }.values()
    )


def _explain(error: ErrorDetails, root: Node) -> Finding:
    path, kind = error["loc"], error["type"]
    node = node_at(root, *path)
    if path[0] == "sources":
        path = tuple(step for step in path if isinstance(step, str))
    key = next(step for step in reversed(path) if isinstance(step, str))
    if node.is_cut_off():
        return ruleset_problem(node.label, f"{quote(key)} is cut off from what comes before it.", _QUOTE_FORMULA)
    if comment := node.value is None and node.swallowed_comment():
        return ruleset_problem(node, f"`{key}` is empty: YAML takes {comment} for a comment.", "Put it in quotes.")
    if kind == "missing":
        return ruleset_problem(node.label, f"`{path[-2]}` has no `{key}`.", f"Add `{key}:`.")
    if kind == "extra_forbidden":
        return _unknown_key(node, key, path)
    if path[0] == "seats":
        return ruleset_problem(node, f"`seats` must go upwards, within 1 to {MOST_SEATS}.", _SEATS)
    if key == "format" and len(path) == 1:
        hint = "This version of deckwright reads `format: 1`. A later format needs a later version."
        return ruleset_problem(node, f"The ruleset's format is {written(node)}.", hint)
    if kind == "literal_error":
        options = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return ruleset_problem(node, f"`{key}` cannot be {written(node)}.", suggest(node.text, options))
    hint = "If it starts with [ or {, put it in quotes." if kind == "string_type" else ""
    if kind == "model_type" and path[0] == "fields" and node.text:
        hint = f"Write `{key}: {{type: {node.text}}}`."
    return ruleset_problem(
        node, f"`{key}` must be {_EXPECTED.get(kind, 'something else')}, not {written(node)}.", hint or None
    )


def _unknown_key(node: Node, key: str, path: KeyPath) -> Finding:
    if key == "$ref":
        return ruleset_problem(node.label, "`$ref` is not supported.", "Reuse a schema with a YAML anchor and alias.")
    part = RulesetFile if len(path) == 1 else _PARTS.get(str(path[0]), Field) if len(path) <= 3 else Field
    if path[0] == "print" and len(path) > 2:
        part = LayoutSpec if path[-3] == "layouts" else _LOOK_PARTS.get(str(path[-2]), PrintSpec)
    if path[0] == "aids" and len(path) > 3:
        part = Track if path[2] == "track" else Numbers
    known = [info.alias or name for name, info in part.model_fields.items()]
    what = "a schema keyword" if part is Field else f"a key of {'a ruleset' if len(path) == 1 else f'`{path[-2]}`'}"
    return ruleset_problem(node.label, f"`{key}` is not {what}.", suggest(key, known))
