"""Effects and their errors, from matches between random decks.

An effect is the slope of a match's result on how many more copies one deck has than the other. The decks are drawn
independently, so all else evens out, except what the rules make a copy push out of a deck. That is its price.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, median
from typing import Any, NamedTuple

import numpy
from numpy.typing import NDArray

Array = NDArray[Any]

_NORMAL = NormalDist()
_Z_95 = _NORMAL.inv_cdf(0.975)
_FALSE_DISCOVERIES = 0.05
# With fewer pairs of decks that differ in a card, its error is itself too uncertain.
_FEWEST_PAIRS = 10


class Effect(NamedTuple):
    value: float
    error: float

    @property
    def interval(self) -> tuple[float, float]:
        return max(-1.0, self.value - _Z_95 * self.error), min(1.0, self.value + _Z_95 * self.error)


@dataclass(frozen=True)
class Matches:
    """For each match: its pair of decks, the side that started, and side 0's score, which is a half for a draw."""

    pair: Array
    first: Array
    score: Array

    @property
    def starter_score(self) -> Array:
        return numpy.where(self.first == 0, self.score, 1 - self.score)

    def going_first(self) -> Effect:
        """How far the starter's score is above a half."""
        scores = self.by_pair(self.starter_score)
        # A score's variance is at most a quarter; one such is mixed in, so that a few equal scores prove nothing.
        variance = (((scores - scores.mean()) ** 2).sum() + 0.25) / len(scores)
        return Effect(float(scores.mean() - 0.5), float(variance / len(scores)) ** 0.5)

    def by_pair(self, values: Array) -> Array:
        means: Array = numpy.bincount(self.pair, values) / numpy.bincount(self.pair)
        return means


class Experiment:
    """Decks 0 and 1 are a pair, 2 and 3 the next. Decks of one stratum share their class, leader and the like."""

    def __init__(self, matches: Matches, strata: Array) -> None:
        self._strata = strata
        advantage = matches.going_first().value * (1 - 2 * matches.first)
        self._scores = matches.by_pair(matches.score - 0.5 - advantage)
        # What a stratum is worth is no card's doing, and taking it out narrows the intervals.
        worth = self._stratum_means(numpy.stack([self._scores, -self._scores], axis=1).ravel())
        is_known = len(self._scores) >= _FEWEST_PAIRS * len(numpy.unique(strata))
        self._scores_within = self._scores - _difference(worth) if is_known and strata.any() else self._scores

    def _stratum_means(self, values: Array) -> Array:
        means: Array = numpy.bincount(self._strata, values) / numpy.bincount(self._strata).clip(1)
        return means[self._strata]

    def of_copies(self, copies: Array, sizes: Array) -> Effect | None:
        """Of one more copy in place of an average card, among decks of one stratum. None if those hardly differ."""
        usual = self._stratum_means(copies)
        # A new copy pushes out other cards, but an average card is now and then another such copy.
        others = 1 - copies.sum() / max(1, sizes[usual > 0].sum())
        return _slope(_difference(copies - usual), self._scores_within, others)

    def of_trait(self, has_it: Array) -> Effect | None:
        """Of a whole deck's class or leader, beside that of an average deck."""
        return _slope(_difference(has_it.astype(float)), self._scores, 1 - has_it.mean())


def _difference(by_deck: Array) -> Array:
    difference: Array = by_deck[0::2] - by_deck[1::2]
    return difference


def _slope(differences: Array, scores: Array, scale: float) -> Effect | None:
    """By least squares through the origin, with White's error, which assumes nothing about the noise."""
    squares = differences**2
    if squares.sum() < 1e-9 or (pairs := squares.sum() ** 2 / (squares**2).sum()) < _FEWEST_PAIRS:
        return None
    slope = (differences * scores).sum() / squares.sum()
    # White's error runs low on few pairs, so two pairs' worth of the greatest noise are added.
    noise = (squares * (scores - slope * differences) ** 2).sum() + 2 * 0.25 * squares.sum() / pairs
    return Effect(float(scale * slope), float(scale * noise**0.5 / squares.sum()))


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
