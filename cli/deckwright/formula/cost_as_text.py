"""Where a formula compares a card's cost with text, which is what `card.cost_text` is for."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from deckwright.formula.syntax import attribute_name


class CostComparison(NamedTuple):
    cost: ast.Attribute | ast.Subscript
    other: ast.expr
    # As in `"blood" in card.cost`, where it is taken for text whatever the other side is.
    is_searched: bool
    is_on_the_left: bool


def cost_comparisons(left: ast.expr, op: ast.cmpop, right: ast.expr) -> Iterator[CostComparison]:
    """Two costs are equal or not whichever way they are written."""
    first, second, is_search = _cost_in(left), _cost_in(right), isinstance(op, ast.In | ast.NotIn)
    if first and second and not is_search:
        return
    if first:
        yield CostComparison(first, right, False, True)
    if second:
        yield CostComparison(second, left, is_search, False)


def _cost_in(node: ast.expr) -> ast.Attribute | ast.Subscript | None:
    match node:
        case ast.Attribute() if attribute_name(node).lower() == "cost":
            return node
        case ast.Subscript(slice=ast.Constant(value="cost")):
            return node
        case ast.BoolOp(op=ast.Or(), values=[first, *_]):
            return _cost_in(first)
    return None


def is_text(value: object) -> bool:
    """Or a list or table with some in it."""
    return any(isinstance(item, str) for item in (value if isinstance(value, list | dict) else [value]))
