"""Finds columns that would explain a cost without saying anything: row numbers, and the cost under another name."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

import numpy as np

from deckwright.analysis.columns import Column
from deckwright.formula.functions import number_in
from deckwright.model.ruleset import KIND_FIELDS
from deckwright.model.values import Number, show

_USUAL_STAT = re.compile(r"attack|atk|health|hp|life|defen[cs]e|def|toughness|strength|damage|power|armou?r|speed")
_PRICE_HEADING = re.compile(r"cost|price|cmc|mana value|estimate")
_RATIO_HEADING = re.compile(r"efficiency|\bratio\b|\bper (?:cost|mana)\b")
_FEWEST_ROWS = 10
# A copy of a column is seldom quite up to date.
_NEARLY_ALL = 0.9


def is_row_number(column: Column) -> bool:
    """Whole numbers, all different, that run in the cards' order or leave few gaps."""
    if column.kind != "number" or _USUAL_STAT.fullmatch(column.heading):
        return False
    numbers = [number for value in column.filled if type(number := number_in(value)) is int]
    if len(set(numbers)) < max(_FEWEST_ROWS, len(column.filled)):
        return False
    rising = sum(first < second for first, second in pairwise(numbers)) / (len(numbers) - 1)
    return max(rising, 1 - rising) >= _NEARLY_ALL or max(numbers) - min(numbers) < 1.5 * len(numbers)


def restates(column: Column, target: str, costs: Sequence[Number]) -> bool:
    if _USUAL_STAT.fullmatch(column.heading) or column.kind in ("flag", "abilities", "table"):
        return False
    is_price = bool(_PRICE_HEADING.search(column.heading)) and target == "cost"
    if column.kind != "number":
        is_kind = column.name == "text" or any(word in column.heading for word in (*KIND_FIELDS, "rarity"))
        return is_price or (not is_kind and _is_a_band_of(costs, [show(value) for value in column.values]))
    pairs = [(float(x), float(y)) for x, y in zip(map(number_in, column.values), costs, strict=True) if x is not None]
    if len(pairs) < _FEWEST_ROWS:
        return False
    if _RATIO_HEADING.search(column.heading):
        return True
    xs, ys = np.array(pairs).T
    if not xs.std() or not ys.std():
        return False
    # The cost before rounding is the cost too.
    is_like_a_price = is_price or bool(np.mean(np.abs(xs - ys) < 1) >= _NEARLY_ALL and ys.std() > 1)
    return (
        (is_like_a_price and abs(np.corrcoef(xs, ys)[0, 1]) > 0.8)
        or _is_on_a_line(pairs)
        or (2 * len(pairs) > len(costs) and _is_a_band_of(list(ys), list(xs)))
    )


def _is_on_a_line(pairs: list[tuple[float, float]]) -> bool:
    ordered = sorted(pairs)
    spans = zip(ordered, ordered[len(ordered) // 2 :], strict=False)
    slope = median([(y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in spans if x1 != x2] or [0])
    offsets = [y - slope * x for x, y in pairs]
    middle = median(offsets)
    misses = sum(abs(offset - middle) > 1e-6 * abs(slope) for offset in offsets)
    return bool(slope) and misses <= (1 - _NEARLY_ALL) * _unusual([x for x, _ in pairs])


def _is_a_band_of(costs: Sequence[Number | float], values: Sequence[object]) -> bool:
    """Whether each value stands for one range of costs, as a tier does."""
    by_cost: dict[Number | float, Counter[object]] = {}
    for cost, value in zip(costs, values, strict=True):
        by_cost.setdefault(cost, Counter())[value] += 1
    usual = [by_cost[cost].most_common(1)[0] for cost in sorted(by_cost)]
    bands = [value for value, _ in groupby(value for value, _ in usual)]
    misses = len(costs) - sum(count for _, count in usual)
    # Two values may be a keyword that is worth a great deal.
    is_banded = 2 < len(bands) == len(set(bands)) <= len(costs) / 3
    return is_banded and misses <= (1 - _NEARLY_ALL) * _unusual(values)


def _unusual(values: Sequence[object]) -> int:
    return len(values) - max(Counter(values).values())
