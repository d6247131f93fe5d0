"""Many copies of one legal deck, each changed at random until it is a deck of its own.

A deck is a row of spots, and each spot holds a quota's number. All rows take their steps together, as arrays.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

Array = NDArray[Any]

_ROUNDING = 1e-9
# Beside a card's 1. Players fill their decks, so a spot stays empty mostly where a budget forces it.
_LIKING_FOR_NOTHING = 0.05
_STEPS_BETWEEN_BOOSTS = 4


class Total(NamedTuple):
    """A rule's sums. `group` and `amount` go by quota; `least` and `most` by group."""

    group: Array
    amount: Array
    least: Array
    most: Array
    # True for a rule with `per`, whose bounds do not hold of a group that the deck leaves out.
    may_be_absent: bool


class DeckBudget(NamedTuple):
    """A total that decks are to use up. Each `slack` left over makes a deck about a third as likely."""

    total: int
    slack: float


class _Swap(NamedTuple):
    old: Array
    new: Array
    copies: Array


@dataclass(frozen=True)
class Walk:
    """The last quota stands for an empty spot. `options` has the quotas of each section."""

    start: Array
    section_of_spot: Array
    options: Sequence[Array]
    totals: Sequence[Total]
    budgets: Sequence[DeckBudget]
    quotas: int

    def decks(self, count: int, chance: numpy.random.Generator, is_legal: Callable[[Array], bool] | None) -> Array:
        """Each deck's copies of each quota. `is_legal` is asked after every step, which is slow."""
        crowd, spots = _Crowd(self, count, chance), len(self.start)
        steps = 0 if not spots else 3 * spots + 20 if is_legal else 6 * spots + 100
        is_rigid = is_legal or any(total.may_be_absent and total.least.max() > 0 for total in self.totals)
        for step in range(steps):
            moves = [crowd.swap_stack] if is_rigid and step % 3 == 2 else [crowd.swap_one] * (1 + step % 2)
            # Budgets pull harder as the walk goes on, so that decks first get away from the start.
            crowd.step(moves, min(1, 2 * step / steps), is_legal)
            if step % _STEPS_BETWEEN_BOOSTS == 0 and steps / 8 < step < 0.8 * steps:
                crowd.boost_rare_cards()
        return crowd.counts()


class _Crowd:
    def __init__(self, walk: Walk, count: int, chance: numpy.random.Generator) -> None:
        self._walk, self._chance, self._rows = walk, chance, numpy.arange(count)
        self._spots = numpy.tile(walk.start.astype(numpy.int32), (count, 1))
        self._sums = [
            numpy.tile(numpy.bincount(total.group[walk.start], total.amount[walk.start], len(total.most)), (count, 1))
            for total in walk.totals
        ]
        self._liking = numpy.zeros(walk.quotas + 1)
        self._liking[-1] = numpy.log(_LIKING_FOR_NOTHING)
        sizes = numpy.array([len(options) for options in walk.options])
        self._options = numpy.concatenate(walk.options)
        self._first_option = (numpy.cumsum(sizes) - sizes)[walk.section_of_spot]
        self._option_count = sizes[walk.section_of_spot]

    def counts(self) -> Array:
        counts = numpy.zeros((len(self._rows), self._walk.quotas + 1), numpy.int16)
        for column in self._spots.T:
            counts[self._rows, column] += 1
        return counts[:, :-1]

    def _pick(self) -> tuple[Array, Array, Array]:
        """For each deck: a spot, what it holds, and something else for it."""
        spot = self._chance.integers(len(self._walk.start), size=len(self._rows))
        option = (self._chance.random(len(spot)) * self._option_count[spot]).astype(int)
        return spot, self._spots[self._rows, spot], self._options[self._first_option[spot] + option]

    def swap_one(self) -> _Swap:
        spot, old, new = self._pick()
        self._spots[self._rows, spot] = new
        return _Swap(old, new, numpy.ones(len(old)))

    def swap_stack(self) -> _Swap:
        """Every copy of a card for one that the deck lacks: the only legal change where cards come in playsets."""
        _, old, new = self._pick()
        new = numpy.where((self._spots == new[:, None]).any(axis=1) | (old == self._walk.quotas), old, new)
        stack = self._spots == old[:, None]
        self._spots = numpy.where(stack, new[:, None], self._spots)
        return _Swap(old, new, stack.sum(axis=1))

    def step(self, moves: Sequence[Callable[[], _Swap]], pull: float, is_legal: Callable[[Array], bool] | None) -> None:
        """By Metropolis's rule: a legal change is kept if it is liked more, and otherwise by chance."""
        before, rows, totals = self._spots.copy(), self._rows, self._walk.totals
        swaps = [move() for move in moves]
        gain = numpy.sum([self._liking[new] - self._liking[old] for old, new, _ in swaps], axis=0)
        for index, slack in self._walk.budgets:
            amount = totals[index].amount
            gain += sum(copies * (amount[new] - amount[old]) for old, new, copies in swaps) * (pull / slack)
        kept = self._chance.standard_exponential(len(rows)) > -gain
        self._add(swaps, 1)
        for total, sums in zip(totals, self._sums, strict=True):
            for group in (total.group[quota] for swap in swaps for quota in (swap.old, swap.new)):
                value = sums[rows, group]
                within = (value >= total.least[group] - _ROUNDING) & (value <= total.most[group] + _ROUNDING)
                kept &= within | (abs(value) < _ROUNDING) if total.may_be_absent else within
        if is_legal:
            for row in numpy.flatnonzero(kept):
                kept[row] = is_legal(numpy.bincount(self._spots[row], minlength=self._walk.quotas + 1)[:-1])
        self._add(swaps, -1.0 * ~kept)
        numpy.copyto(self._spots, before, where=~kept[:, None])

    def _add(self, swaps: Sequence[_Swap], times: Array | int) -> None:
        for total, sums in zip(self._walk.totals, self._sums, strict=True):
            for old, new, copies in swaps:
                sums[self._rows, total.group[old]] -= times * copies * total.amount[old]
                sums[self._rows, total.group[new]] += times * copies * total.amount[new]

    def boost_rare_cards(self) -> None:
        """A budget would keep the dearest and the cheapest cards out, and those need measuring too."""
        usage = (numpy.bincount(self._spots.ravel(), minlength=len(self._liking)) + 0.5) / len(self._rows)
        for section, options in enumerate(self._walk.options):
            cards = options[options < self._walk.quotas]
            enough = min(0.3, (self._walk.section_of_spot == section).sum() / len(cards) / 3)
            boosted = self._liking[cards] + numpy.log(enough / usage[cards]).clip(-1, 2) / 2
            self._liking[cards] = boosted.clip(0)
