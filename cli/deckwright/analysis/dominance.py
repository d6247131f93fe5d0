"""Finds rows of numbers that another row beats or equals in every place."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from operator import or_

from deckwright.model.values import Number

Merits = tuple[Number, ...]
_BLOCK = 4096


def first_betters(rows: Sequence[Merits]) -> dict[Merits, Merits]:
    """For each row that is beaten, the greatest of those that beat it, in the order of tuples.

    Sets of rivals are the bits of an integer, so that a row is compared with thousands at once.
    """
    ordered = sorted(set(rows), reverse=True)
    betters: dict[Merits, Merits] = {}
    waiting = list(enumerate(ordered))
    for start in range(0, len(ordered), _BLOCK):
        rivals = ordered[start : start + _BLOCK]
        places = [_at_least(column) for column in zip(*rivals, strict=True)]
        for rank, row in waiting:
            # Only a row that comes earlier can be better.
            found = (1 << min(rank - start, _BLOCK)) - 1
            for (values, holders), merit in zip(places, row, strict=True):
                found &= holders[bisect_left(values, merit)]
            if found:
                betters[row] = rivals[(found & -found).bit_length() - 1]
        waiting = [(rank, row) for rank, row in waiting if rank >= start + _BLOCK and row not in betters]
    return betters


def _at_least(column: Sequence[Number]) -> tuple[list[Number], list[int]]:
    """The values from the least up, and for each the rows that have at least so much. Past the end are none."""
    holders: dict[Number, int] = {}
    for bit, value in enumerate(column):
        holders[value] = holders.get(value, 0) | 1 << bit
    values = sorted(holders)
    return values, list(accumulate((holders[value] for value in reversed(values)), or_, initial=0))[::-1]
