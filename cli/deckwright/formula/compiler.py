"""Turns a formula into a closure, so that a large pool pays for reading it once."""

import ast
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from deckwright.formula import operations
from deckwright.formula.clauses import clause_pattern
from deckwright.formula.cost_as_text import cost_comparisons, is_text
from deckwright.formula.errors import CostAsTextError, FormulaError, nested_too_deeply
from deckwright.formula.functions import FUNCTIONS, Argument
from deckwright.formula.operations import Budget, Record, Reserve, bounded, identity, number, weigh
from deckwright.formula.syntax import attribute_name, parse, text_of
from deckwright.model.names import listed, suggest
from deckwright.model.values import parse_number

CONSTANTS = {"true": True, "false": False, "null": None}


class _Evaluation(Budget):
    """Its names, its loop variables and its steps."""

    __slots__ = ("names", "variables")

    def __init__(self, names: Record, reserve: Reserve) -> None:
        self.steps = 0
        self.reserve = reserve
        self.names = names
        self.variables: dict[str, Any] = {}


_Compiled = Callable[[_Evaluation], Any]
_Comparison = Callable[[Any, Any, _Evaluation], bool]


def evaluate(source: str, names: Record, reserve: Reserve | None = None) -> Any:
    run = _Evaluation(names, reserve or Reserve())
    try:
        value = compiled(source)(run)
        if type(value) is list:
            weigh(value, run)
    except RecursionError:
        raise nested_too_deeply() from None
    return value


@lru_cache(maxsize=1024)
def compiled(source: str) -> _Compiled:
    """Raises FormulaError for anything outside the language."""
    return _compile(parse(source))


def _compile(node: ast.expr) -> _Compiled:
    match node:
        case ast.Constant():
            value = _constant(node)
            return lambda run: value
        case ast.Name(id=name) if name in CONSTANTS:
            return lambda run: CONSTANTS[name]
        case ast.Name(id=name):
            return lambda run: run.variables[name] if name in run.variables else run.names.part(name)
        case ast.Attribute():
            return _part(node.value, ast.Constant(attribute_name(node)))
        case ast.Subscript():
            return _part(node.value, node.slice)
        case ast.List() | ast.Tuple():
            items = [_compile(item) for item in node.elts]
            return lambda run: [item(run) for item in items]
        case ast.UnaryOp(op=ast.Not()):
            negated = _compile(node.operand)
            return lambda run: not negated(run)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            sign = -1 if isinstance(node.op, ast.USub) else 1
            operand, text = _compile(node.operand), text_of(node.operand)
            return lambda run: sign * number(operand(run), text)
        case ast.BinOp() if type(node.op).__name__ in operations.ARITHMETIC:
            return _arithmetic(node)
        case ast.BinOp(op=ast.BitXor()):
            raise FormulaError("^ is not part of the formula language", "Write a power as `a ** b`.")
        case ast.BoolOp():
            return _logic(node)
        case ast.Compare():
            return _comparisons(node)
        case ast.IfExp():
            test, then, otherwise = _compile(node.test), _compile(node.body), _compile(node.orelse)
            return lambda run: then(run) if test(run) else otherwise(run)
        case ast.Call():
            return _call(node)
        case ast.GeneratorExp() | ast.ListComp():
            return _generator(node)
    raise _not_allowed(node)


def _not_allowed(node: ast.AST) -> FormulaError:
    return FormulaError(
        f"`{text_of(node)}` is not part of the formula language",
        f"A formula has arithmetic, comparisons, and, or, not, lists and the functions {listed(FUNCTIONS)}.",
    )


def _constant(node: ast.Constant) -> Any:
    if node.value is None or isinstance(node.value, bool | str):
        return node.value
    value = parse_number(repr(node.value))
    if value is None:
        raise _not_allowed(node)
    return value


def _part(whole_node: ast.expr, key_node: ast.expr) -> _Compiled:
    whole, key, text = _compile(whole_node), _compile(key_node), text_of(whole_node)
    if not isinstance(key_node, ast.Constant) or not isinstance(name := key_node.value, str):
        return lambda run: operations.part_of(whole(run), key(run), text, run)

    def step(run: _Evaluation) -> Any:
        value = whole(run)
        return value.part(name) if isinstance(value, Record) else operations.part_of(value, name, text, run)

    return step


def _arithmetic(node: ast.BinOp) -> _Compiled:
    left, right = _compile(node.left), _compile(node.right)
    left_text, right_text = text_of(node.left), text_of(node.right)
    calculate = operations.ARITHMETIC[type(node.op).__name__]
    joins_lists = isinstance(node.op, ast.Add)

    def step(run: _Evaluation) -> Any:
        first, second = left(run), right(run)
        if joins_lists and isinstance(first, list) and isinstance(second, list):
            run.spend(len(first) + len(second))
            return first + second
        try:
            return bounded(calculate(number(first, left_text), number(second, right_text)))
        except ZeroDivisionError:
            raise FormulaError(f"{text_of(node)} divides by zero", part=text_of(node)) from None

    return step


def _logic(node: ast.BoolOp) -> _Compiled:
    operands = [_compile(value) for value in node.values]
    decisive = isinstance(node.op, ast.Or)

    def step(run: _Evaluation) -> Any:
        for operand in operands:
            value = operand(run)
            if bool(value) == decisive:
                break
        return value

    return step


def _comparisons(node: ast.Compare) -> _Compiled:
    first = _compile(node.left)
    sides = zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
    chain = [(_guarding_costs(left, op, right), _compile(right)) for left, op, right in sides]

    def step(run: _Evaluation) -> bool:
        left = first(run)
        for holds, operand in chain:
            right = operand(run)
            if not holds(left, right, run):
                return False
            left = right
        return True

    return step


def _guarding_costs(left_node: ast.expr, op: ast.cmpop, right_node: ast.expr) -> _Comparison:
    """`card.cost` of `2 blood` is 2, so a comparison with text would be false without a word."""
    holds = _comparison(op, text_of(left_node), text_of(right_node))
    costs = [(each, _compile(each.cost.value)) for each in cost_comparisons(left_node, op, right_node)]

    def guarded(left: Any, right: Any, run: _Evaluation) -> bool:
        for comparison, owner in costs:
            meets_text = comparison.is_searched or is_text(right if comparison.is_on_the_left else left)
            if meets_text and isinstance(card := owner(run), Record) and card.has_resource_cost():
                raise CostAsTextError(text_of(comparison.cost))
        return holds(left, right, run)

    return guarded if costs else holds


def _comparison(op: ast.cmpop, left_text: str, right_text: str) -> _Comparison:
    wanted = isinstance(op, ast.Eq | ast.Is | ast.In)
    if isinstance(op, ast.In | ast.NotIn):
        return lambda left, right, run: operations.contains(right, left, right_text, run) == wanted
    if isinstance(op, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
        return lambda left, right, run: (identity(left, run) == identity(right, run)) == wanted
    ordered = operations.ORDERINGS[type(op).__name__]

    def holds(left: Any, right: Any, run: _Evaluation) -> bool:
        if isinstance(left, str) and isinstance(right, str):
            return ordered(identity(left, run), identity(right, run))
        return ordered(number(left, left_text), number(right, right_text))

    return holds


def _call(node: ast.Call) -> _Compiled:
    if not isinstance(node.func, ast.Name) or node.keywords:
        raise _not_allowed(node)
    name = node.func.id
    if name not in FUNCTIONS:
        raise FormulaError(f"there is no function called {name}", suggest(name, FUNCTIONS))
    function = FUNCTIONS[name]
    if not function.fewest <= len(node.args) <= function.most:
        hint = f"To take several values, put them in a list: {name}([a, b])." if node.args else None
        raise FormulaError(f"{name} cannot take {len(node.args)} arguments", hint)
    if name == "clause" and isinstance(wording := node.args[1], ast.Constant):
        # So that a faulty wording is reported with the ruleset, and not for each card.
        clause_pattern(str(wording.value))
    arguments = [(_compile(argument), text_of(argument)) for argument in node.args]

    def step(run: _Evaluation) -> Any:
        values = [Argument(argument(run), text) for argument, text in arguments]
        run.spend(sum(len(value) for value, _ in values if isinstance(value, list | dict)))
        if function.steps:
            run.spend(function.steps(*values))
        return function.apply(*values)

    return step


def _generator(node: ast.GeneratorExp | ast.ListComp) -> _Compiled:
    element = _compile(node.elt)
    loops = []
    for loop in node.generators:
        if not isinstance(loop.target, ast.Name) or loop.is_async:
            raise _not_allowed(node)
        loops.append((loop.target.id, _compile(loop.iter), text_of(loop.iter), [*map(_compile, loop.ifs)]))
    # A long body costs more steps, so that the budget bounds time and not merely turns.
    steps_a_turn = 1 + sum(1 for _ in ast.walk(node)) // 25

    def results(run: _Evaluation, depth: int) -> Iterator[Any]:
        if depth == len(loops):
            yield element(run)
            return
        variable, items, text, conditions = loops[depth]
        for item in operations.items_of(items(run), text):
            run.spend(steps_a_turn)
            run.variables[variable] = item
            if all(condition(run) for condition in conditions):
                yield from results(run, depth + 1)

    def step(run: _Evaluation) -> list[Any]:
        outer = run.variables
        run.variables = dict(outer)
        values = list(results(run, 0))
        run.variables = outer
        return values

    return step
