"""Effects and their errors, from matches in which chance decides who has a card.

An effect is the slope of a side's result on how many more copies it has than it might have had. Since that is down to
chance, all else evens out, except what the rules make a copy push out. That is its price.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist, fmean, median
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

from deckwright.analysis.balance_report import Effect

Array = NDArray[Any]

_NORMAL = NormalDist()
_FALSE_DISCOVERIES = 0.05
# With fewer line-ups that differ in a card, its error is itself too uncertain.
_FEWEST_LINE_UPS = 10


@dataclass(frozen=True)
class Matches:
    """For each match: its line-up of decks, who started, each side's share of the win, and if it was drawn."""

    line_up: Array
    first: Array
    shares: Array
    is_drawn: Array

    @property
    def seats(self) -> int:
        return int(self.shares.shape[1])

    @cached_property
    def is_cooperative(self) -> bool:
        """Whether the sides always win or lose together, as one alone does."""
        return self.seats == 1 or bool((self.shares == self.shares[:, :1]).all() and not self.is_drawn.all())

    @cached_property
    def scores(self) -> Array:
        """Between rivals a draw is divided. Those who play together each have the whole of a win."""
        return self.shares * self.seats if self.is_cooperative else self.shares + self.is_drawn[:, None] / self.seats

    @cached_property
    def _seat_of_side(self) -> Array:
        seats: Array = (numpy.arange(self.seats) - self.first[:, None]) % self.seats
        return seats

    def by_seat(self, by_side: Array) -> Array:
        """The starter's comes first."""
        return numpy.take_along_axis(by_side, (numpy.arange(self.seats) + self.first[:, None]) % self.seats, axis=1)

    def leads(self) -> Array:
        """Each side's score, less what is usual in its seat."""
        leads: Array = self.scores - self.by_seat(self.scores).mean(axis=0)[self._seat_of_side]
        return leads

    def advantages(self) -> list[Effect]:
        """How far each seat's score is above that of the average seat."""
        leads = self.by_line_up(self.by_seat(self.scores) - self.scores.mean(axis=1, keepdims=True))
        # A score's variance is at most a quarter; one such is mixed in, so that a few equal scores prove nothing.
        errors = numpy.sqrt(((leads - leads.mean(axis=0)) ** 2).sum(axis=0) + 0.25) / len(leads)
        return [Effect(float(value), float(error)) for value, error in zip(leads.mean(axis=0), errors, strict=True)]

    def by_line_up(self, values: Array) -> Array:
        counts = numpy.bincount(self.line_up)
        return numpy.stack([numpy.bincount(self.line_up, column) / counts for column in values.T], axis=1)


def slope(doses: Array, leads: Array, scale: float = 1) -> Effect | None:
    """By least squares through the origin. Both arrays have a row for each line-up, and a column for each side.

    The error is White's, with a line-up as one observation, which assumes nothing about the noise.
    """
    squares, products = (doses**2).sum(axis=1), (doses * leads).sum(axis=1)
    if squares.sum() < 1e-9 or (line_ups := squares.sum() ** 2 / (squares**2).sum()) < _FEWEST_LINE_UPS:
        return None
    value = products.sum() / squares.sum()
    # White's error runs low on few line-ups, so two line-ups' worth of the greatest noise are added.
    noise = ((products - value * squares) ** 2).sum() + 2 * 0.25 * min(2, doses.shape[1]) * squares.sum() / line_ups
    return Effect(float(scale * value), float(scale * noise**0.5 / squares.sum()))


class DeckEffects:
    """Its arrays have a value for each deck, line-up after line-up. A stratum's decks share a class or the like."""

    def __init__(self, matches: Matches, strata: Array) -> None:
        self._strata, self._seats = strata, matches.seats
        self._is_rivalry = not matches.is_cooperative and numpy.allclose(matches.scores.sum(axis=1), 1)
        self._leads = matches.by_line_up(matches.leads())
        # What a stratum is worth is no card's doing, and taking it out narrows the intervals.
        worth = self._doses(self._stratum_means(self._leads.ravel()))
        is_known = len(self._leads) >= _FEWEST_LINE_UPS * len(numpy.unique(strata))
        self._leads_within = self._leads - worth if is_known and strata.any() else self._leads

    def _stratum_means(self, values: Array) -> Array:
        means: Array = numpy.bincount(self._strata, values) / numpy.bincount(self._strata).clip(1)
        return means[self._strata]

    def _doses(self, by_deck: Array) -> Array:
        """Where one's gain is the others' loss, what they have counts against it."""
        own = by_deck.reshape(-1, self._seats)
        return own - (own.sum(axis=1, keepdims=True) - own) / (self._seats - 1) if self._is_rivalry else own

    def of_copies(self, copies: Array, sizes: Array) -> Effect | None:
        """Of one more copy in place of an average card, among decks of one stratum. None if those hardly differ."""
        usual = self._stratum_means(copies)
        # A new copy pushes out other cards, but an average card is now and then another such copy.
        others = 1 - copies.sum() / max(1, sizes[usual > 0].sum())
        return slope(self._doses(copies - usual), self._leads_within, others)

    def of_trait(self, has_it: Array) -> Effect | None:
        """Of a whole deck's class or leader, beside that of an average deck."""
        return slope(self._doses(has_it - has_it.mean()), self._leads, 1 - has_it.mean())

    def misses_a_side(self, copies: Array) -> bool:
        """Whether a card plainly matters in one side's deck, and not in another's."""
        own = (copies - self._stratum_means(copies)).reshape(-1, self._seats)
        found = (slope(own[:, [side]], self._leads[:, [side]]) for side in range(self._seats))
        if len(effects := sorted(filter(None, found), key=lambda effect: abs(effect.value))) < 2:
            return False
        least, most = effects[0], effects[-1]
        return abs(least.value) < 3 * least.error and abs(most.value - least.value) > 4 * math.hypot(
            least.error, most.error
        )


def beside_the_going_rate(
    gains: Mapping[str, Effect], prices: Mapping[str, float], usual: Sequence[str]
) -> dict[str, Effect]:
    """What buying each card gains, less what its price gains when it is spent on the median of the usual cards."""
    priced = [name for name in usual if prices[name] > 0]
    # Where cards are mostly free, the price of each is the choice that it uses up.
    units = prices if 2 * len(priced) > len(usual) else dict.fromkeys(gains, 1)
    rate = typical([Effect(*(part / units[name] for part in gains[name])) for name in usual if units[name] > 0])
    return {
        name: Effect(value - rate.value * units[name], math.hypot(error, rate.error * units[name]))
        for name, (value, error) in gains.items()
    }


def typical(effects: Sequence[Effect]) -> Effect:
    """The median, with the error that it has among cards that are alike."""
    if not effects:
        return Effect(0, 0)
    variance = math.pi / 2 * fmean(effect.error**2 for effect in effects) / len(effects)
    return Effect(median(effect.value for effect in effects), variance**0.5)


class Claim(NamedTuple):
    """That an effect stands clear both of 0 and of the typical one, by at least `least`.

    One broken card lifts the average, so going by 0 alone would make all the others weak.
    """

    effect: Effect
    typical: Effect
    least: float

    @property
    def p_value(self) -> float:
        value, error = self.effect
        lead = math.copysign(1, value) * (value - self.typical.value)
        if min(abs(value), lead) < self.least:
            return 1
        return 2 * _NORMAL.cdf(-min(abs(value) / error, lead / math.hypot(error, self.typical.error)))


def verdicts(claims: Sequence[Claim]) -> list[str]:
    """`strong`, `weak` or `fair`, by Benjamini and Yekutieli's rule, which holds for dependent claims too."""
    step = _FALSE_DISCOVERIES / (len(claims) * sum(1 / rank for rank in range(1, len(claims) + 1)) or 1)
    ranked = enumerate(sorted(claim.p_value for claim in claims), 1)
    cut = max((p_value for rank, p_value in ranked if p_value <= rank * step), default=-1)
    return ["fair" if claim.p_value > cut else "strong" if claim.effect.value > 0 else "weak" for claim in claims]
