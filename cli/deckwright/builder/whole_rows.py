"""Rows as HiGHS can be trusted with them: small whole factors only.

Its tolerance is a millionth, so with larger factors it accepts a sum that is a hair over its limit, or misses the best.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from deckwright.model.values import Number, simplest

Terms = Mapping[int, Number]

_SAFE_FACTOR, _BASE = 10**5, 10**4
# Digits beyond these are dropped in a way that only loosens the row; the answer is judged afterwards in any case.
_LONGEST_FACTOR = 10**40


class Row(NamedTuple):
    terms: Terms
    least: Number | None
    most: Number | None


def whole_scale(terms: Terms, largest_allowed: int) -> Number:
    """Makes the factors the smallest whole numbers in the same ratios or, if those are vast, of the size allowed."""
    factors = set(terms.values()) - {0}
    if not factors:
        return 1
    scale = Fraction(math.lcm(*(each.denominator for each in factors)), math.gcd(*(each.numerator for each in factors)))
    largest = max(max(factors), -min(factors))
    return simplest(min(scale, Fraction(largest_allowed) / largest))


def whole_rows(row: Row, new_carry: Callable[[], int]) -> Iterator[Row]:
    """Rows that together allow the same counts. `new_carry` adds a whole variable of 0 or more."""
    scale = whole_scale(row.terms, _LONGEST_FACTOR)
    terms = row.terms if scale == 1 else {index: factor * scale for index, factor in row.terms.items()}
    least = None if row.least is None else math.ceil(row.least * scale)
    most = None if row.most is None else math.floor(row.most * scale)
    if all(factor.denominator == 1 and -_SAFE_FACTOR <= factor <= _SAFE_FACTOR for factor in set(terms.values())):
        yield Row(terms, least, most)
        return
    for sign, limit in ((1, most), (-1, least)):
        if limit is not None:
            whole = {index: math.floor(sign * factor) for index, factor in terms.items()}
            yield from _long_addition(whole, sign * limit, new_carry)


def _long_addition(terms: dict[int, int], most: int, new_carry: Callable[[], int]) -> Iterator[Row]:
    """One row for every four digits, each passing its carry to the next."""
    while max(map(abs, terms.values())) > _SAFE_FACTOR:
        digits = {index: factor % _BASE for index, factor in terms.items() if factor % _BASE}
        carry = new_carry()
        yield Row(digits | {carry: -_BASE}, None, most % _BASE)
        terms = {index: factor // _BASE for index, factor in terms.items() if factor // _BASE} | {carry: 1}
        most //= _BASE
    yield Row(terms, None, most)
