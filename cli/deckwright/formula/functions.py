"""The functions that a formula may call."""

import math
from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any, NamedTuple

from deckwright.formula.clauses import clause_pattern, clauses_of, texts_in
from deckwright.formula.errors import FormulaError
from deckwright.formula.operations import Record, bounded, items_of, number
from deckwright.model import limits
from deckwright.model.values import Number, is_number, parse_number


class Argument(NamedTuple):
    value: Any
    text: str

    def number(self) -> Number:
        return number(self.value, self.text)

    def numbers(self) -> list[Number]:
        """The numbers in a list, leaving out nulls."""
        return [number(item, f"an item of {self.text}") for item in self.items() if item is not None]

    def items(self) -> Collection[Any]:
        return items_of(self.value, self.text)


class Function(NamedTuple):
    apply: Callable[..., Any]
    fewest: int = 1
    most: int = 1
    # The steps that a call takes, beyond one for each item of a list.
    steps: Callable[..., int] | None = None


def _extreme(pick: Callable[..., Number | None]) -> Function:
    def apply(*arguments: Argument) -> Number | None:
        numbers = arguments[0].numbers() if len(arguments) == 1 else [each.number() for each in arguments]
        return pick(numbers, default=None)

    return Function(apply, most=limits.FORMULA_CHARACTERS)


def _round_half_up(argument: Argument, places: Argument | None = None) -> Number:
    digits = places.number() if places else 0
    if not isinstance(digits, int) or abs(digits) > limits.NUMBER_DIGITS:
        raise FormulaError(f"round takes a whole number of places, up to {limits.NUMBER_DIGITS}")
    scale = Fraction(10) ** digits
    return bounded(math.floor(argument.number() * scale + Fraction(1, 2)) / scale)


def _sum(argument: Argument) -> Number:
    total: Number = 0
    for item in argument.numbers():
        total = bounded(total + item)
    return total


def number_in(value: Any) -> Number | None:
    """The number that a stat holds, if it does. Of one with several, such as `[10 / 5 / 1]`, the first."""
    value = value[0] if isinstance(value, list) and value else value
    return parse_number(value) if isinstance(value, str) else value if is_number(value) else None


def _clause(text: Argument, wording: Argument, name: Argument | None = None) -> Number:
    if isinstance(text.value, Record) or not isinstance(wording.value, str):
        raise FormulaError("clause takes a text and a wording", 'Write it like clause(card.text, "Deal N damage").')
    pattern, own_name = clause_pattern(wording.value), name.value if name and isinstance(name.value, str) else ""
    total: Number = 0
    for part in texts_in(text.value):
        total += sum(map(pattern.amount_in, clauses_of(part, own_name)))
    return bounded(total)


FUNCTIONS = {
    "min": _extreme(min),
    "max": _extreme(max),
    "abs": Function(lambda argument: abs(argument.number())),
    "floor": Function(lambda argument: math.floor(argument.number())),
    "ceil": Function(lambda argument: math.ceil(argument.number())),
    "round": Function(_round_half_up, most=2),
    "len": Function(lambda argument: len(argument.value if isinstance(argument.value, str) else argument.items())),
    "sum": Function(_sum),
    "any": Function(lambda argument: any(argument.items())),
    "all": Function(lambda argument: all(argument.items())),
    "number": Function(lambda argument: number_in(argument.value) or 0),
    "clause": Function(_clause, 2, 3, steps=lambda text, *_: sum(len(part) for part in texts_in(text.value)) // 12),
}
