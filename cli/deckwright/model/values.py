"""Exact numbers, and how any value is shown in a message or in JSON."""

import re
from collections.abc import Mapping
from dataclasses import fields
from fractions import Fraction
from typing import Any, TypeGuard, cast

from deckwright.model import limits

Number = int | Fraction

_DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")


def is_number(value: object) -> TypeGuard[Number]:
    return type(value) is int or type(value) is Fraction


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def parse_number(text: str) -> Number | None:
    """The exact value of a decimal numeral. `010` is ten."""
    text = text.strip().replace("−", "-")
    if len(text) > limits.NUMBER_DIGITS or not _DECIMAL.fullmatch(text):
        return None
    return int(text) if text.isdigit() else simplest(Fraction(text))


def numeral(number: Number) -> str:
    """A number as a decimal where that is exact, else as a fraction such as `1/3`."""
    if number.denominator == 1:
        return str(number)
    for places in range(1, 21):
        scaled = abs(number) * 10**places
        if scaled.denominator == 1:
            whole, part = divmod(scaled.numerator, 10**places)
            return f"{'-' if number < 0 else ''}{whole}.{part:0{places}}"
    return str(number)


def show(value: object) -> str:
    if type(value) is str:
        return value
    if value is None:
        return "null"
    if isinstance(value, bool):
        return str(value).lower()
    if is_number(value):
        return numeral(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {show(item)}' for key, item in value.items())}}}"
    return str(value)


def jsonable(value: object) -> Any:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if value is None or isinstance(value, int | float | str):
        return value
    return value.to_json() if hasattr(value, "to_json") else str(value)


class Report:
    """A dataclass whose JSON is its fields, but for those that are left out of its `repr`."""

    def to_json(self) -> dict[str, Any]:
        return {each.name: jsonable(getattr(self, each.name)) for each in fields(cast(Any, self)) if each.repr}
