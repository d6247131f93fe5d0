"""What values mean in a formula: exact numbers, text that compares as names do, and null."""

import operator
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any

from deckwright.formula.errors import BudgetError, FormulaError, NullOperandError
from deckwright.model import limits
from deckwright.model.names import field_key, name_key, quote
from deckwright.model.resources import Resources
from deckwright.model.values import Number, is_number, parse_number, show, simplest

_TOO_BIG = 10**limits.NUMBER_DIGITS


class Record:
    """A value whose parts are worked out when they are read, such as a card."""

    __slots__ = ()

    def part(self, name: str) -> Any:
        raise NotImplementedError

    def has_resource_cost(self) -> bool:
        return False


class Reserve:
    """Steps that many evaluations share, so that a slow formula cannot be multiplied by cards or rules."""

    def __init__(self) -> None:
        self.steps = limits.RESERVE_STEPS


class Budget:
    """The steps that one evaluation has taken. Any beyond the free ones come out of its `reserve`."""

    __slots__ = ("reserve", "steps")

    def __init__(self, reserve: Reserve) -> None:
        self.steps = 0
        self.reserve = reserve

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps <= limits.FREE_STEPS:
            return
        if self.steps > limits.FORMULA_STEPS:
            raise BudgetError(f"it takes more than the limit of {limits.FORMULA_STEPS:,} steps")
        self.reserve.steps -= steps
        if self.reserve.steps < 0:
            raise BudgetError(f"together, the formulas take more than the limit of {limits.RESERVE_STEPS:,} steps")


def is_variable_cost(value: object) -> bool:
    return value in ("X", "x")


def number(value: Any, operand: str) -> Number:
    if is_number(value):
        return value
    if value is None:
        raise NullOperandError(operand)
    if isinstance(value, bool):
        return int(value)
    if is_variable_cost(value):
        return 0
    if isinstance(value, str) and parse_number(value) is not None:
        # The fault is in the field's type, and not in any one card.
        raise FormulaError(f"{operand} is text, not a number", "Give the field `type: integer` or `type: number`.")
    raise FormulaError(f"{operand} is {describe(value)}, not a number", part=operand)


def describe(value: Any) -> str:
    if isinstance(value, str):
        return f"the text {quote(value)}"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return show(value)


def bounded(result: Number) -> Number:
    if abs(result.numerator) >= _TOO_BIG or result.denominator >= _TOO_BIG:
        raise _too_big()
    return simplest(result)


def _too_big() -> BudgetError:
    return BudgetError(f"it makes a number of more than the limit of {limits.NUMBER_DIGITS} digits")


def _power(base: Number, exponent: Number) -> Number:
    if exponent.denominator != 1:
        raise FormulaError(f"the power {show(exponent)} is not a whole number, so the result is not exact")
    if abs(exponent.numerator) > 4 * limits.NUMBER_DIGITS and base not in (0, 1, -1):
        raise _too_big()
    return Fraction(base) ** int(exponent)


ARITHMETIC: dict[str, Callable[[Number, Number], Number]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Div": Fraction,
    "FloorDiv": operator.floordiv,
    "Mod": operator.mod,
    "Pow": _power,
}
ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
}


def identity(value: Any, budget: Budget) -> Any:
    """A hashable stand-in, the same for values that a formula calls equal."""
    if isinstance(value, str):
        return name_key(value)
    if isinstance(value, list):
        budget.spend(len(value))
        return tuple(identity(item, budget) for item in value)
    if isinstance(value, dict):
        budget.spend(len(value))
        return frozenset((name_key(key), identity(item, budget)) for key, item in value.items())
    return value


def weigh(value: Any, budget: Budget) -> None:
    """A list that holds the same list many times is quick to make, but not to write out."""
    if isinstance(value, list | dict):
        budget.spend(len(value))
        for item in value.values() if isinstance(value, dict) else value:
            weigh(item, budget)
    elif isinstance(value, str):
        budget.spend(len(value) // 100)


def _as_text(value: Any, budget: Budget) -> str:
    weigh(value, budget)
    return show(value)


def items_of(value: Any, operand: str) -> Collection[Any]:
    if isinstance(value, list | dict):
        return value
    if value is None:
        return ()
    raise FormulaError(f"{operand} is {describe(value)}, not a list", part=operand)


def contains(container: Any, value: Any, operand: str, budget: Budget) -> bool:
    if isinstance(container, str):
        budget.spend(len(container) // 100)
        return value is not None and name_key(_as_text(value, budget)) in name_key(container)
    if isinstance(container, dict):
        return _matching_key(container, value, budget) is not None
    items = list(items_of(container, operand))
    budget.spend(len(items))
    wanted = identity(value, budget)
    return any(identity(item, budget) == wanted for item in items)


def part_of(whole: Any, key: Any, operand: str, budget: Budget) -> Any:
    """`whole[key]` or `whole.key`. What is absent is null."""
    if whole is None or key is None:
        return None
    if isinstance(whole, Record):
        return whole.part(_as_text(key, budget))
    if isinstance(whole, dict):
        return whole.get(_matching_key(whole, key, budget), 0 if isinstance(whole, Resources) else None)
    if isinstance(whole, list) and type(key) is int:
        return whole[key] if -len(whole) <= key < len(whole) else None
    if isinstance(whole, str) and isinstance(key, str):
        # An ability that is plain text has no fields.
        return None
    raise FormulaError(
        f"{operand} is {describe(whole)}, which has no part {quote(_as_text(key, budget))}", part=operand
    )


def _matching_key(table: dict[str, Any], key: Any, budget: Budget) -> str | None:
    if key is None:
        return None
    written = _as_text(key, budget)
    if written in table:
        return written
    budget.spend(len(table))
    if isinstance(table, Resources):
        return table.key_for(written)
    # Only between words do hyphens not matter: -1 is not 1.
    same = field_key if written[:1].isalpha() else name_key
    return next((known for known in table if same(known) == same(written)), None)
