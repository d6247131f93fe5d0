"""What each resource is worth beside the others: the mix of them that the rest of the cards explains best.

That is the first canonical correlation of the amounts paid with what is got for them. To regress one resource on the
others and the stats would instead make them all look worth less, the more loosely the cards are priced.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from deckwright.analysis.fit.candidates import FEWEST_CARDS, Array, Candidate, Family
from deckwright.analysis.fit.regression import Sample, outwards, roundest_near, trust_in
from deckwright.checks.cost_report import ResourceWorth
from deckwright.model.values import Number

_ROUNDS, _MOST_ROUNDING = 8, 0.015
# A label that tells this much of which resources are paid, as a faction does, would hide what they are worth.
_TELLS_THE_MIX = 0.25


class _Mix(NamedTuple):
    """The first resource is worth 1."""

    worths: Array
    errors: Array
    is_beyond_luck: bool


def worths_of(
    paid: Sequence[Mapping[str, Number]], candidates: Sequence[Candidate], most_terms: int
) -> list[ResourceWorth]:
    """Empty unless the cards show it. The commonest resource is worth 1, and one that is unclear is left out."""
    users = {name: sum(name in each for each in paid) for each in paid for name in each}
    names = sorted((name for name in users if users[name] >= FEWEST_CARDS), key=lambda name: (-users[name], name))
    while len(names) > 1:
        rows = [row for row, each in enumerate(paid) if each.keys() <= set(names)]
        amounts = np.array([[float(paid[row].get(name, 0)) for name in names] for row in rows])
        if (mix := _best_mix(amounts, candidates, rows, len(paid), most_terms)) is None or not mix.is_beyond_luck:
            break
        if (clearness := mix.worths - mix.errors).min() > 0:
            return [_worth(name, mix.worths[at], mix.errors[at], users[name]) for at, name in enumerate(names)]
        del names[int(clearness.argmin())]
    return []


def _worth(name: str, worth: float, error: float, cards: int) -> ResourceWorth:
    value = roundest_near(worth, max(min(error, _MOST_ROUNDING * worth), 1e-9), may_be_zero=False)
    # Costs are whole numbers, which bends the worths a little however many cards there are.
    margin = 2 * error + _MOST_ROUNDING * worth if error > 1e-6 else 0
    ends = (min(worth - margin, float(value)), max(worth + margin, float(value)))
    return ResourceWorth(name, value, outwards(*ends) if margin else (float(value), float(value)), cards)


def _best_mix(
    amounts: Array, candidates: Sequence[Candidate], rows: list[int], cards: int, most_terms: int
) -> _Mix | None:
    """First by the stats alone, and then by the terms that explain what those make the cards worth."""
    if len(rows) < 3 * amounts.shape[1] + FEWEST_CARDS:
        return None
    shares = _basis(amounts / np.maximum(amounts.sum(axis=1, keepdims=True), 1e-300))
    columns = {}
    for each in candidates:
        column = each.column(cards)[rows]
        centred = column - column.mean()
        if each.family is Family.STAT or ((shares.T @ centred) ** 2).sum() < _TELLS_THE_MIX * (centred @ centred):
            columns[each] = column
    stats = [column for each, column in columns.items() if each.family is Family.STAT]
    first = _canonical(amounts, stats)
    is_usable = first and first.is_beyond_luck
    worths = np.maximum(first.worths, 0) if first and is_usable else np.ones(amounts.shape[1])
    sample = Sample(
        [each.among(rows) for each in columns], amounts @ worths, float(worths[worths > 0].min()), most_terms
    )
    terms = [each.column(len(rows)) for each in sample.formula()[0] if each.family is not Family.STAT]
    second = _canonical(amounts, stats + terms) if terms else None
    return second if second and second.is_beyond_luck else first


def _basis(table: Array, trust: Array | None = None) -> Array:
    """Orthonormal columns that span those of the table about their means, with each row counted by its trust."""
    centred = _centred(table, np.ones(len(table)) if trust is None else trust)
    left, sizes, _ = np.linalg.svd(centred / np.maximum(np.abs(centred).max(axis=0), 1e-9), full_matrices=False)
    return np.asarray(left[:, sizes > 1e-7])


def _centred(table: Array, trust: Array) -> Array:
    return np.asarray((table - trust @ table / trust.sum()) * np.sqrt(trust)[:, None])


def _canonical(amounts: Array, columns: list[Array]) -> _Mix | None:
    cards, kinds = amounts.shape
    if not columns or (spare := cards - kinds - len(columns)) < FEWEST_CARDS:
        return None
    trust, gains, is_beyond_luck = np.ones(cards), np.column_stack(columns), False
    for turn in range(_ROUNDS):
        paid, paying, got = _centred(amounts, trust), _basis(amounts, trust), _basis(gains, trust)
        if paying.shape[1] < kinds or not got.shape[1]:
            return None
        turns, fits, _ = np.linalg.svd(paying.T @ got, full_matrices=False)
        # Red cards may have attack where blue ones have health. That fits too, but is no total of anything.
        best = int(np.argmax(fits * np.abs(paid.sum(axis=1) @ paying @ turns)))
        total, share = paying @ turns[:, best], min(float(fits[best]) ** 2, 1 - 1e-15)
        if turn in (0, _ROUNDS - 1):
            # Bartlett's test. Once the worst cards count for less, luck fits better too, so it is then stricter.
            freedom = kinds * got.shape[1]
            needed = freedom + 5 * math.sqrt(2 * freedom)
            is_beyond_luck |= -spare * math.log(1 - share) > (4 * needed + cards / 2 if turn else needed)
        misses = (total - got @ (got.T @ total)) / np.sqrt(trust)
        trust = trust_in(misses**2, max(1.5 * float(np.median(np.abs(misses))) / 0.675, 1e-6))
    weights = np.linalg.lstsq(paid, total, rcond=None)[0]
    if abs(weights[0]) < 1e-9 * np.abs(weights).max():
        return None
    worths = weights / weights[0]
    slopes = (np.eye(kinds) - np.outer(worths, np.eye(kinds)[0])) / weights[0]
    # Cards that pay in a dear resource are rounded more coarsely, so each card's own miss is what counts.
    pulls = slopes @ np.linalg.pinv(paid) * misses
    spread = pulls @ pulls.T * cards / spare / max(share, 1e-9)
    return _Mix(worths, np.sqrt(np.maximum(np.diag(spread), 0)), bool(is_beyond_luck))
