"""Tells the columns that are worked out from a cost, or from other columns, and so explain nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

import numpy as np

from deckwright.analysis.columns import Column
from deckwright.analysis.fit.candidates import Array, Candidate, Family
from deckwright.analysis.fit.regression import Model, Sample
from deckwright.formula.functions import number_in
from deckwright.model import limits
from deckwright.model.names import field_key
from deckwright.model.ruleset import KIND_FIELDS
from deckwright.model.values import Number, show

_PRICE_HEADING = re.compile(r"cost|price|cmc|mana value|estimate|rating|power level|budget")
_RATIO_HEADING = re.compile(r"efficiency|\bratio\b|\bper (?:cost|mana)\b|\bnorm(?:ali[sz]ed)?\b")
_GAP_HEADING = re.compile(r"\b(?:net|diff\w*|delta|surplus|balance|margin|gap|error|over|under)\b")
_FEWEST_ROWS = 10
# A copy of a column is seldom quite up to date.
_NEARLY_ALL = 0.9


def restates(column: Column, target: str, costs: Sequence[Number]) -> bool:
    """Whether it is the cost under another name, which would explain it without saying anything."""
    if column.is_usual_stat or column.kind in ("flag", "abilities", "table"):
        return False
    is_price = bool(_PRICE_HEADING.search(column.heading)) if target == "cost" else _mentions(column, target)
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
        or (np.mean(xs == ys) > 0.6 and abs(np.corrcoef(xs, ys)[0, 1]) > 0.5 and len(set(ys[xs == ys])) > 6)
        or (2 * len(pairs) > len(costs) and _is_a_band_of(list(ys), list(xs)))
    )


def _mentions(column: Column, target: str) -> bool:
    return field_key(target) in field_key(column.heading)


def helper_in(
    model: Model, suspects: Sequence[Column], candidates: Sequence[Candidate], target: str, costs: Array
) -> Column | None:
    """A column of the formula that the designer's spreadsheet works out, from the target or from the other columns.

    An equation can be read either way round. Its result is the part that varies most, or that is left over.
    """
    columns = {column.name: column for column in suspects if column.kind == "number" and not column.is_usual_stat}
    for term, weight in zip(model.candidates, model.weights.values, strict=True):
        if term.family is not Family.STAT or not (column := columns.get(term.field)):
            continue
        amounts = term.column(len(costs))
        spread = abs(float(weight)) * amounts.std() / costs.std()
        is_left_over = _GAP_HEADING.search(column.heading) or (abs(weight) == 1 and amounts.min() < 0 < amounts.max())
        if model.weights.are_exact and (spread > 1.001 or is_left_over or _mentions(column, target)):
            return column
        others = [each for each in candidates if each.field != term.field and not each.is_called_a_total]
        may_be_a_ratio = (amounts % 1).any()
        if (spread > 0.5 and _is_worked_out(amounts, others, 2)) or (
            may_be_a_ratio and _is_worked_out(amounts * costs, others, 1)
        ):
            return column
    return None


def _is_worked_out(amounts: Array, others: Sequence[Candidate], fewest_terms: int) -> bool:
    step = float(np.diff(np.unique(amounts.round(9))).min(initial=np.ptp(amounts)))
    terms, weights = Sample(others, amounts, step, limits.FIT_TERMS).formula() if step else ([], None)
    if not weights or not weights.are_exact or len(terms) <= fewest_terms:
        return False
    pairs = zip(terms, weights.values, strict=True)
    return all(abs(float(weight)) * term.column(len(amounts)).std() < 1.001 * amounts.std() for term, weight in pairs)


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
