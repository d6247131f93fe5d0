"""Counts as the bars of a chart."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from deckwright.model.values import is_number, show

_MOST_BARS = 16


class Bar(NamedTuple):
    label: str
    copies: int
    is_number: bool


def binned(counts: Mapping[Any, int]) -> list[Bar]:
    """Close whole numbers get a bar each, gaps included, so that a curve keeps its shape. Many are grouped."""
    numbers = {value: count for value, count in counts.items() if is_number(value)}
    words = [Bar(show(value), count, False) for value, count in counts.items() if value not in numbers]
    if not numbers:
        return words
    low, high = min(numbers), max(numbers)
    if all(isinstance(value, int) for value in numbers) and high - low < _MOST_BARS:
        step = math.gcd(*(int(value - low) for value in numbers)) if len(numbers) > 3 else 1
        return [Bar(str(value), numbers.get(value, 0), True) for value in range(int(low), int(high) + 1, step)] + words
    # A few values that lie far apart, such as prices, are better named than grouped.
    if len(numbers) <= _MOST_BARS and (high - low >= 2 * len(numbers) or high - low < _MOST_BARS):
        return [Bar(show(value), count, True) for value, count in numbers.items()] + words
    magnitude = 10 ** max(0, math.floor(math.log10((high - low) / _MOST_BARS)))
    step = next(
        factor * magnitude
        for factor in (1, 2, 5, 10, 20)
        if high // (factor * magnitude) - low // (factor * magnitude) < _MOST_BARS
    )
    starts = range(low // step * step, int(high // step * step) + 1, step)
    are_whole = all(isinstance(value, int) for value in numbers)
    return [
        Bar(
            f"{start} to {start + step - 1}" if are_whole else f"{start} to <{start + step}",
            sum(count for value, count in numbers.items() if start <= value < start + step),
            True,
        )
        for start in starts
    ] + words
