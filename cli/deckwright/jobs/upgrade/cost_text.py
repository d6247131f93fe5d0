"""Formulas and templates that compare `card.cost` with text come to read `card.cost_text`."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import reduce
from itertools import repeat
from operator import getitem
from typing import Any, NamedTuple

from deckwright.files.text import decode
from deckwright.formula.cost_as_text import CostComparison, cost_comparisons, is_text
from deckwright.formula.errors import FormulaError
from deckwright.formula.syntax import attribute_name, parse, spans_in, text_of
from deckwright.jobs.upgrade.pending import PendingUpgrade
from deckwright.model.field import Field
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import counted
from deckwright.model.nodes import Node
from deckwright.model.ruleset import COST_TEXT, RULE_FORMULAS, Ruleset
from deckwright.model.values import parse_number
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.templating.running import costs_compared_with_text, own_templates
from deckwright.write.splicing.data import DataDocument
from deckwright.write.splicing.parts import Tree
from deckwright.write.splicing.spelling import inline
from deckwright.write.splicing.text import FileText, Splice

_TEXT, _NUMBER = "text", "number"
# Where a ruleset has formulas that can read a card. None is any key.
_FORMULAS = (
    *((group, None) for group in ("values", "deck_values", "cost", "estimate")),
    *(("rules", None, key) for key in RULE_FORMULAS),
    ("estimate",),
    ("fields", None, "equals"),
    ("print", "layouts", None, "where"),
)


def use_cost_text(pending: PendingUpgrade, name: str) -> None:
    ruleset = pending.loader.ruleset(name)
    for layer in pending.merged(name).own_layers:
        if formulas := _formulas_with_cost_text(layer, ruleset):
            _require_cost_text(ruleset, file := layer.source.name)
            pending.put(file, _with_anchored_formulas(file, pending.workspace.read(file), formulas))
            changes = (f"{'.'.join(map(str, path))} is now: {' '.join(new.split())}" for path, new in formulas.items())
            pending.set_values(file, formulas, *changes)
    templates = []
    # A template that is missing is for `render` to report.
    with suppress(DeckwrightError):
        templates = own_templates(pending.workspace, layouts_of(ruleset))
    for template in templates:
        use_cost_text_in_template(pending, template.name, ruleset)


def use_cost_text_in_template(pending: PendingUpgrade, name: str, ruleset: Ruleset | None) -> None:
    data = pending.workspace.read(name)
    file = FileText(name, data, decode(name, data).encoding)
    if (spans := costs_compared_with_text(file.text)) and not (ruleset and ruleset.spec.cost):
        if ruleset:
            _require_cost_text(ruleset, name)
        change = f"It reads card.{COST_TEXT} in {counted(len(spans), 'comparison')} with text."
        pending.put(name, file.spliced(Splice(*span, f"card.{COST_TEXT}") for span in spans), change)


def _require_cost_text(ruleset: Ruleset, name: str) -> None:
    if not ruleset.means_cost_text(COST_TEXT):
        message = f"{name} compares card.cost with text, and so needs card.{COST_TEXT}; but the game has its own."
        raise usage_error(message, f"Give the game's own {COST_TEXT} another name first.")


def _formulas_with_cost_text(root: Node, ruleset: Ruleset) -> dict[tuple[str | int, ...], str]:
    """Of one file of a ruleset, the formulas that have to change, by their paths."""
    if ruleset.spec.cost or _TEXT not in _kinds_in(ruleset.fields["cost"]):
        return {}
    formulas = (found for pattern in _FORMULAS for found in _texts_at(root, pattern, ()))
    return {path: new for path, old in formulas if (new := _with_cost_text(old, ruleset)) != old}


def _with_anchored_formulas(name: str, data: bytes, formulas: Mapping[tuple[str | int, ...], str]) -> bytes:
    """Only those that aliases share, which `with_values` refuses to touch. Here every alias is to change alike."""
    document = DataDocument(name, data)
    values: Any = document.values
    new = {reduce(getitem, path, values): formula for path, formula in formulas.items()}
    root, splices = Tree(document.file).root, {}
    for part in (inner for outer in (root.walk() if root else ()) if outer.is_aliased for inner in outer.walk()):
        if part.kind == "scalar" and part.text in new:
            anchor = f"{document.file.text[part.start : part.end].split()[0]} " if part.has_anchor else ""
            splices[part] = Splice(part.start, part.end, anchor + inline(new[part.text], True, part.style.strip("|>")))
    return document.file.spliced(splices.values())


def _texts_at(
    node: Node, pattern: tuple[str | None, ...], path: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], str]]:
    if not pattern and node.text:
        yield path, node.text
    for key, inner in node.entries.items() if pattern else ():
        if pattern[0] in (None, key):
            yield from _texts_at(inner, pattern[1:], (*path, key))


def _with_cost_text(formula: str, ruleset: Ruleset) -> str:
    try:
        tree = parse(formula)
    except FormulaError:
        return formula
    edits = {}
    for left, op, right, kinds in _comparisons(tree, _Kinds(ruleset, {})):
        for found in cost_comparisons(left, op, right):
            if kinds.is_a_card(found.cost.value) and (found.is_searched or _TEXT in kinds.of(found.other)):
                span, other_span = spans_in(formula, (found.cost, found.other))
                old, other = formula[slice(*span)], formula[slice(*other_span)]
                new = re.sub(r"(?i)cost(?=\W*$)", COST_TEXT, old)
                if _is_plain(found, left if found.is_on_the_left else right, ruleset):
                    edits[span] = new
                    continue
                # As text, a cost of 2 would no longer be in [2, "X"], nor one of 0 be false.
                keeps = [f"number({new})", f"{new} == '0'"]
                if not found.is_searched and _NUMBER in kinds.of(found.other):
                    is_list = isinstance(op, ast.In | ast.NotIn)
                    keeps += [f"all(number(x) == x for x in ({other}))" if is_list else f"number({other}) == ({other})"]
                edits[span] = f"({old} if {' or '.join(keeps)} else {new})"
    for (start, end), new in sorted(edits.items(), reverse=True):
        formula = formula[:start] + new + formula[end:]
    return formula


def _comparisons(node: ast.AST, kinds: "_Kinds") -> Iterator[tuple[ast.expr, ast.cmpop, ast.expr, "_Kinds"]]:
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        kinds = kinds._replace(loops=kinds.loops | {text_of(each.target): each.iter for each in node.generators})
    if isinstance(node, ast.Compare):
        yield from zip([node.left, *node.comparators], node.ops, node.comparators, repeat(kinds))
    for inner in ast.iter_child_nodes(node):
        yield from _comparisons(inner, kinds)


def _is_plain(comparison: CostComparison, side: ast.expr, ruleset: Ruleset) -> bool:
    """True if a cost that is a number gives the same answer as its text."""
    if comparison.is_searched:
        return not isinstance(side, ast.BoolOp) or all(text_of(each) in ("''", "[]") for each in side.values[1:])
    match comparison.other:
        case ast.Name(id=name) if name in ruleset.settings:
            value = ruleset.settings[name]
        case ast.List(elts=items) | ast.Tuple(elts=items):
            value = [item.value if isinstance(item, ast.Constant) else None for item in items]
        case other:
            value = other.value if isinstance(other, ast.Constant) else None
    words = value if isinstance(value, list | dict) else [value]
    return side is comparison.cost and all(isinstance(word, str) and parse_number(word) is None for word in words)


class _Kinds(NamedTuple):
    """What the parts of one formula may turn out to be. A list counts as text if any of its items does."""

    ruleset: Ruleset
    # What each `for` goes through.
    loops: dict[str, ast.expr]

    def is_a_card(self, node: ast.expr) -> bool:
        """An ability or a setting may have a part called `cost` too."""
        origin = self.loops.get(text_of(node), node)
        is_a_field = (
            isinstance(origin, ast.Attribute)
            and text_of(origin.value) != "deck"
            and self.ruleset.meaning(attribute_name(origin))
        )
        return not is_a_field and re.split(r"\W", text_of(origin))[0] not in self.ruleset.settings

    def of(self, node: ast.expr, each_item: bool = False) -> set[str]:
        """With `each_item`, of what a `for` takes from it."""
        spec, settings = self.ruleset.spec, self.ruleset.settings
        match node:
            case ast.Constant(value=value):
                return _kinds_of([value])
            case ast.List(elts=items) | ast.Tuple(elts=items):
                kinds = list(map(self.of, items))
                return {_TEXT} if {_TEXT} in kinds and not each_item else set().union(*kinds)
            case ast.BoolOp(values=items):
                return set().union(*(self.of(item, each_item) for item in items))
            case ast.IfExp(body=then, orelse=otherwise):
                return self.of(then, each_item) | self.of(otherwise, each_item)
            case ast.ListComp(elt=item) | ast.GeneratorExp(elt=item):
                return self.of(item)
            case ast.Name(id=name) if name in self.loops:
                others = {each: source for each, source in self.loops.items() if each != name}
                return self._replace(loops=others).of(self.loops[name], each_item=True)
            case ast.Name(id=name) if name in settings:
                value = settings[name]
                return _kinds_of(value if each_item and isinstance(value, list | dict) else [value])
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in (named := spec.values | spec.deck_values):
                return self.of(parse(named[name]), each_item)
            case ast.Attribute(value=ast.Name(id="choices")):
                return _kinds_in(spec.choices.get(attribute_name(node)))
            case ast.Attribute(value=ast.Name(id=name), attr=key) if (
                isinstance(settings.get(name), dict) and key in settings[name]
            ):
                return _kinds_of([settings[name][key]])
            case ast.Attribute(value=ast.Name(id=name)) | ast.Subscript(value=ast.Name(id=name)) if name in settings:
                table = settings[name]
                return _kinds_of(
                    table.values() if isinstance(table, dict) else table if isinstance(table, list) else ()
                )
            case ast.Attribute(attr=name) if self.ruleset.means_the_tab(name):
                return {_TEXT}
            case ast.Attribute():
                key = self.ruleset.meaning(attribute_name(node)) or ""
                return {_NUMBER} if key == "cost" else _kinds_in(self.ruleset.fields.get(key))
        return {_NUMBER}


def _kinds_of(values: Iterable[object]) -> set[str]:
    return {_TEXT if is_text(value) else _NUMBER for value in values if value is not None}


def _kinds_in(field: Field | None) -> set[str]:
    if (field := field and (field.items or field)) is None:
        return {_NUMBER}
    if field.enum:
        return _kinds_of(field.enum)
    return {_TEXT if kind == "string" else _NUMBER for kind in field.type or ["string", "number"]}
