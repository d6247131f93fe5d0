"""Settings such as `deck_size: "9"`, from a program or a person that puts everything in quotes."""

import ast
from collections.abc import Iterator

from deckwright.formula.errors import FormulaError
from deckwright.formula.syntax import attribute_name, parse
from deckwright.model.names import field_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import RulesetFile, spellings
from deckwright.model.values import parse_number, show

_MATCHES = (ast.Eq, ast.NotEq, ast.In, ast.NotIn)


def unquote_numbers(settings: Node, root: Node, spec: RulesetFile) -> None:
    """Makes numbers of them, but for `"007"`, one with a type, and one that a formula matches against text."""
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
