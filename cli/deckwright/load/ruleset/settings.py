"""Settings: changing them, putting them where `$name` stands, and reading their values."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from deckwright.formula.errors import FormulaError
from deckwright.formula.syntax import attribute_name, parse
from deckwright.load.ruleset.inheritance import ruleset_problem, size_within_limit
from deckwright.load.values.problems import BadValueError
from deckwright.load.values.reader import ValueReader
from deckwright.load.yaml.reader import read_inline
from deckwright.model.field import ANYTHING, Field
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import field_key, quote, suggest
from deckwright.model.nodes import Node, node_from
from deckwright.model.options import option
from deckwright.model.ruleset import RulesetFile, spellings
from deckwright.model.source import Position, Source
from deckwright.model.values import parse_number, show

_REFERENCE = re.compile(r"\$([A-Za-z_][\w.-]*)")
_YAML_1_1_BOOLEANS = ("yes", "no", "on", "off")
_MATCHES = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


def change_settings(settings: Node, changes: Mapping[str, object], typed: Node | None) -> list[list[str]]:
    """Applies the changes to the settings in place, and returns the path of each."""
    paths = []
    for name, value in changes.items():
        at = Position(Source(option("settings", f"{name}={show(value)}")))
        table, path = settings, list[str]()
        for step in name.split("."):
            key = next((key for key in table.entries if field_key(key) == field_key(step)), None)
            if key is None:
                message = f"There is no setting called {'.'.join([*path, step])}."
                hint = suggest(step, table.entries, None if table.entries else "`deckwright games GAME` lists them.")
                raise DeckwrightError(Finding("usage", message, hint, at))
            path.append(key)
            # A copy, since an alias may share this table with another setting.
            parent, table = table, table.entries[key]
            table = parent.entries[key] = table.holding(dict(table.entries) or table.value)
        new = _changed_value(node_from(value, at), table)
        if not (typed and typed.get(path[0])):
            _require_same_kind(new, table, name)
        parent.entries[path[-1]] = new
        paths.append(path)
    return paths


def _changed_value(new: Node, old: Node) -> Node:
    text = new.text.strip()
    if text.lower() == "null" or (text.lower() == "none" and _kind(old) in ("a number", None)):
        return new.holding(None)
    if isinstance(new.value, str) and isinstance(old.value, list) and not text.startswith("["):
        text = f"[{text}]"
    return (read_inline(text, new) if text[:1] in ("[", "{") else None) or new


def _kind(node: Node) -> str | None:
    if not isinstance(node.value, str):
        return None if node.value is None else "a list" if isinstance(node.value, list) else "a table"
    if node.style == "plain" and parse_number(node.value) is not None:
        return "a number"
    return "true or false" if node.value.lower() in ("true", "false") else "text"


def _require_same_kind(new: Node, old: Node, name: str) -> None:
    if _kind(old) == "text" and new.text:
        new.style = "quoted"
    elif _kind(old) and _kind(new) and _kind(old) != _kind(new):
        raise DeckwrightError(Finding("usage", f"The setting {name} takes {_kind(old)}.", None, new))


class Substitution:
    """Puts settings in the place of `$name` within schemas, noting which were used."""

    def __init__(self, settings: Node) -> None:
        self._settings = settings
        self._size = 0
        self.used: set[str] = set()
        self.problems: list[Finding] = []

    def within(self, node: Node, keyword: str = "") -> Node:
        if isinstance(node.value, dict):
            return node.holding({key: self.within(item, key) for key, item in node.value.items()})
        if isinstance(node.value, list):
            return node.holding([part for item in node.value for part in self._spliced(item, keyword)])
        if not (match := _REFERENCE.fullmatch(node.text)):
            return node
        value = self._setting(match[1], node)
        if keyword == "enum" and isinstance(value.value, dict):
            value = value.holding([item.label.holding(key) for key, item in value.value.items()])
        self._size = size_within_limit(value, self._size)
        return value.under(node.key)

    def _spliced(self, item: Node, keyword: str) -> list[Node]:
        """In an enum, a setting's list or keys join the values around it."""
        result = self.within(item, keyword)
        return result.items if keyword == "enum" and item.text else [result]

    def _setting(self, name: str, at: Node) -> Node:
        table = self._settings
        for step in name.split("."):
            if (inner := table.get(step)) is None:
                hint = suggest(step, table.entries, "Add it under `settings`.")
                self.problems.append(ruleset_problem(at, f"There is no setting called {name}.", hint))
                return at.holding(None)
            table = inner
        self.used.add(field_key(name.split(".")[0]))
        return table


def read_settings(
    settings: Node, types: Mapping[str, Field], reader: ValueReader, problems: list[Finding]
) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name, node in settings.entries.items():
        try:
            values[name] = reader.read(node, types.get(name, ANYTHING), f"The setting {name}")
        except BadValueError as error:
            values[name] = None
            problems += [replace(found, rule="invalid-ruleset") for found in error.findings]
        if name not in types:
            problems += _doubtful_words(node)
    return values


def _doubtful_words(node: Node) -> Iterator[Finding]:
    """As text, `no` would count as true in a formula."""
    if node.style == "plain" and node.text.lower() in _YAML_1_1_BOOLEANS:
        message = f"{quote(node.text)} could be a word or a truth value."
        yield ruleset_problem(node, message, "Write true or false, or put the word in quotes.")
    for item in node.entries.values():
        yield from _doubtful_words(item)


def unquote_numbers(settings: Node, root: Node, spec: RulesetFile) -> None:
    """Makes `deck_size: "9"` a number. Not `"007"`, one with a type, or one that a formula matches against text."""
    quoted = {name for name, node in settings.entries.items() if any(map(_is_quoted, _scalars(node)))}
    for name in quoted - spec.setting_types.keys() - (_matched_with_text(root, spec) if quoted else set()):
        settings.entries[name] = _unquoted(settings.entries[name])


def _scalars(node: Node) -> Iterator[Node]:
    if node.text:
        yield node
    elif node.value:
        for part in node.entries.values() or node.items:
            yield from _scalars(part)


def _is_quoted(node: Node) -> bool:
    return node.style == "quoted" and show(parse_number(node.text)) == node.text != "null"


def _unquoted(node: Node) -> Node:
    """A copy, since an alias may share the original with another setting."""
    if isinstance(node.value, dict):
        return node.holding({key: _unquoted(item) for key, item in node.value.items()})
    if isinstance(node.value, list):
        return node.holding(list(map(_unquoted, node.value)))
    return Node(node.source, node.line, node.column, node.value, "plain", node.key) if _is_quoted(node) else node


def _matched_with_text(root: Node, spec: RulesetFile) -> set[str]:
    fields = spec.fields | spec.choices
    text_keys = {field_key(word) for word, name in spellings(fields).items() if not fields[name].is_numeric}
    text_keys |= {"name", "id", *map(field_key, spec.values)}

    def is_text(part: ast.AST) -> bool:
        if isinstance(part, ast.Attribute):
            return field_key(attribute_name(part)) in text_keys
        return isinstance(part, ast.Constant) and isinstance(part.value, str)

    names = set()
    for formula in {node.text for node in _scalars(root) if "=" in node.text or " in " in node.text}:
        try:
            comparisons = [part for part in ast.walk(parse(formula)) if isinstance(part, ast.Compare)]
        except FormulaError:
            continue
        for each in comparisons:
            if any(isinstance(op, _MATCHES) for op in each.ops) and any(map(is_text, [each.left, *each.comparators])):
                names |= {part.id for part in ast.walk(each) if isinstance(part, ast.Name)}
    return names
