"""A linear fit that a few wrong costs cannot bend, and the search for the few terms that it should have.

The terms are those that best predict each card from the others, and the weights are ones that a person can read.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckwright.analysis.fit.candidates import FEWEST_CARDS, Array, Candidate, Family
from deckwright.model.values import Number, simplest

# Errors are taken to have the heavy tails of Student's t, with these degrees of freedom.
# With 3, up to a quarter of the cards may be far off.
_TAILS = 3
_RIDGE, _SETTLED = 1e-7, 0.02
_EXACT_SHARE, _BORNE_OUT, _LARGEST_DENOMINATOR = 0.7, 0.66, 10_000
# A card this many scales off counts for nothing at all.
_FAR_OFF = 5

_ENOUGH_TEST_CARDS = 1000
_TRIED_EACH_STEP, _PATIENCE, _ROUNDS = 3, 3, 8
# Costs that are rounded to a step cannot be told from exact ones within about this much of it.
_LEAST_SCALE_IN_STEPS = 0.1
# A whole set of terms is worth trimming down if it lowers the loss by this much a card.
_LEAP, _LARGEST_SET = 0.2, 60


@dataclass(frozen=True)
class RobustLine:
    weights: Array
    residuals: Array
    scale: float
    # How much each card counts, from nearly 0 for one that is far off.
    trust: Array
    # The inverse of the design's Gram matrix, with each card counted by its trust.
    inverse: Array
    # Each card's residual under the weights that the other cards give.
    held_out: Array
    # Twice the negative log-likelihood of those.
    loss: float


def _robust_line(
    design: Array, costs: Array, prior: Array, least_scale: float, start: Array, rounds: int
) -> RobustLine:
    """Reweighted least squares from the trust `start`. `prior` is the most that each card may count."""
    cards, terms = design.shape
    ridge, next_trust, scale = _RIDGE * np.eye(terms), start, 0.0
    for _ in range(rounds):
        trust, earlier = next_trust, scale
        weighted = design.T * trust
        inverse = np.asarray(np.linalg.inv(weighted @ design + ridge), dtype=float)
        weights = inverse @ (weighted @ costs)
        residuals = costs - design @ weights
        squares = residuals * residuals
        scale = max(least_scale, float(trust @ squares / trust.sum() * cards / (cards - terms)) ** 0.5)
        next_trust = prior * trust_in(squares, scale)
        if abs(scale - earlier) < _SETTLED * scale and np.abs(next_trust - trust).max() < 5 * _SETTLED:
            break
    leverage = trust * ((design @ inverse) * design).sum(axis=1)
    held_out = residuals / np.maximum(1 - leverage, 1e-12)
    return RobustLine(
        weights, residuals, scale, trust, inverse, held_out, _loss(held_out * held_out, scale, least_scale)
    )


def trust_in(squares: Array, scale: float) -> Array:
    return (_TAILS + 1) / (_TAILS + squares / scale**2)


def _loss(squares: Array, scale: float, least_scale: float) -> float:
    for _ in range(3):
        trust = trust_in(squares, scale)
        scale = max(least_scale, float(trust @ squares / trust.sum()) ** 0.5)
    return float(2 * len(squares) * np.log(scale) + (_TAILS + 1) * np.log1p(squares / (_TAILS * scale**2)).sum())


def _covariance(design: Array, residuals: Array, scale: float) -> Array:
    """Of the weights, by Huber's formula for an M-estimate."""
    cards, terms = design.shape
    squares = (residuals / scale) ** 2
    pull, stiffness = residuals / (_TAILS + squares), (_TAILS - squares) / (_TAILS + squares) ** 2
    variance = pull @ pull / max(1, cards - terms) / max(float(stiffness.mean()), 0.05) ** 2
    return np.asarray(variance * np.linalg.inv(design.T @ design + _RIDGE * np.eye(terms)))


class Weights(NamedTuple):
    values: list[Number]
    intervals: list[tuple[float, float]]
    # Each card's cost, less what the other cards say that it should be.
    held_out: Array

    @property
    def are_exact(self) -> bool:
        return all(low == high for low, high in self.intervals)


def _simple_weights(
    amounts: Array, costs: Array, line: RobustLine, prior: Array, step: float, least_scale: float
) -> Weights:
    """`line` is the robust fit of these columns, of which the first may be the base."""
    units = np.abs(amounts).max(axis=0)
    design = amounts / units
    if exact := _exact(design, units, costs, line.residuals, step):
        gaps = costs - amounts @ np.array(exact, dtype=float)
        return Weights(exact, [(float(weight), float(weight)) for weight in exact], gaps)
    is_sound = np.abs(line.held_out) <= max(_FAR_OFF * line.scale, 1.5 * step)
    if is_sound.sum() > len(units) + 1 and np.linalg.matrix_rank(design[is_sound]) == len(units):
        prior = prior * is_sound
    line = _robust_line(design, costs, prior, least_scale, prior * line.trust, rounds=20)
    counted = prior > 0.1
    spread = _covariance(design[counted], line.residuals[counted], line.scale) / np.outer(units, units)
    weights, errors = line.weights / units, np.sqrt(np.maximum(np.diag(spread), 0))
    for at, column in enumerate(amounts.T):
        # A term is no surer than its own cards make it, however well the others fit.
        own_scale = np.median(np.abs(line.residuals[column != 0])) / 0.675
        errors[at] = max(errors[at], own_scale / np.linalg.norm(column))
    values = _rounded(weights, spread, has_base=bool((amounts[:, 0] == 1).all()))
    # Close to the 97.5th percentile of Student's t.
    margins = errors * (1.96 + 2.8 / max(1, int(counted.sum()) - len(units)))
    intervals = [
        outwards(min(weight - margin, float(value)), max(weight + margin, float(value)))
        for weight, margin, value in zip(weights, margins, values, strict=True)
    ]
    return Weights(values, intervals, line.held_out)


def _exact(design: Array, units: Array, costs: Array, residuals: Array, step: float) -> list[Number] | None:
    """The weights that give most cards, and most of those with each term, their very cost, if there are such."""
    rows = np.flatnonzero(np.abs(residuals) < 0.4 * step)
    is_unusual = design != np.median(design, axis=0)
    is_borne_out = all(
        (each[rows].sum(axis=0) >= _BORNE_OUT * each.sum(axis=0)).all() for each in (design != 0, is_unusual)
    )
    if len(rows) < max(_EXACT_SHARE * len(costs), len(units) + 3) or not is_borne_out:
        return None
    solution, _, rank, _ = np.linalg.lstsq(design[rows], costs[rows], rcond=None)
    weights = [simplest(Fraction(weight).limit_denominator(_LARGEST_DENOMINATOR)) for weight in solution / units]
    misses = costs[rows] - design[rows] @ (np.array(weights, dtype=float) * units)
    return weights if rank == len(units) and np.abs(misses).max() < 1e-7 * step else None


def _rounded(weights: Array, spread: Array, has_base: bool) -> list[Number]:
    """Rounds one weight at a time, and lets those that remain make up for it. The base comes last."""
    values: dict[int, Number] = {}
    for at in [*range(1, len(weights)), 0]:
        variance = max(float(spread[at, at]), 0)
        values[at] = roundest_near(float(weights[at]), math.sqrt(variance), may_be_zero=has_base and at == 0)
        if variance:
            shift = spread[:, at] / variance
            weights = weights + shift * (float(values[at]) - weights[at])
            spread = spread - np.outer(shift, spread[at])
    return [values[at] for at in range(len(weights))]


def roundest_near(weight: float, error: float, may_be_zero: bool) -> Number:
    if not weight or (may_be_zero and abs(weight) <= error):
        return 0
    magnitude = Fraction(10) ** math.floor(math.log10(abs(weight)))
    for parts in (Fraction(1, 5), 1, 2, 10, 20, 100, 1000):
        grid = magnitude / parts
        value = round(Fraction(weight) / grid) * grid
        # To land near one of a few round numbers is seldom luck, so those may be further off.
        if value and abs(float(value) - weight) <= error * (1.8 if grid > 5 * error else 0.8):
            break
    return simplest(value)


def outwards(low: float, high: float) -> tuple[float, float]:
    """To two digits of the interval's width."""
    places = 1 - math.floor(math.log10(high - low)) if high > low else 6
    scale = Fraction(10) ** places
    return float(math.floor(Fraction(low) * scale) / scale), float(math.ceil(Fraction(high) * scale) / scale)


@dataclass(frozen=True)
class Model:
    candidates: list[Candidate]
    weights: Weights
    error: float
    baseline_error: float
    # How many standard errors the formula is ahead of guessing the median.
    lead: float
    # Its error as a share of the median's. Like `lead`, this is not swayed by one absurd card.
    error_share: float

    @property
    def explains_anything(self) -> bool:
        """Shuffled costs now and then show a small gain, above all on few cards, so that needs the longer lead."""
        usual = 1.6 + 16 / len(self.weights.held_out)
        needed = min(2, usual) if self.error_share <= 0.75 else usual if self.error_share <= 0.9 else 3
        return self.lead >= needed

    @property
    def may_accuse(self) -> bool:
        return self.lead >= 2.5 and self.error_share <= 0.9


class Sample:
    """Some cards' costs, and the candidates to explain them. `step` is what the costs are multiples of.

    `kept` is the part of each cost that the designer's own terms give. If they have a base, no other is fitted.
    """

    def __init__(
        self,
        candidates: Sequence[Candidate],
        costs: Array,
        step: float,
        most_terms: int,
        kept: Array | None = None,
        fits_base: bool = True,
    ) -> None:
        base = Candidate("base", "to start with", "1", Family.STAT, dict.fromkeys(range(len(costs)), 1))
        self._candidates, self._amounts = _distinct([base, *candidates], len(costs))
        self._costs, self._rest = costs, costs if kept is None else costs - kept
        self._step, self._most_terms, self._fits_base = step, most_terms, fits_base

    def formula(self) -> tuple[list[Candidate], Weights]:
        columns, weights = self._fitted(np.arange(len(self._costs)))
        return [self._candidates[column] for column in columns], weights

    def tested(self, tick: Callable[[int, int], None]) -> Model:
        """`tick` hears how many of how many fits are done."""
        costs = self._costs
        # Each fold gets cards of every cost, and the terms are chosen afresh without them.
        folds = 10 if len(costs) < 50 else 5
        fold_of = np.argsort(np.argsort(costs, kind="stable")) % folds
        tested = min(folds, math.ceil(_ENOUGH_TEST_CARDS * folds / len(costs)))
        errors, baseline = [], []
        for fold in range(tested):
            tick(fold, tested + 1)
            is_test = fold_of == fold
            columns, weights = self._fitted(np.flatnonzero(~is_test))
            errors.append(
                self._rest[is_test] - self._amounts[is_test][:, columns] @ np.array(weights.values, dtype=float)
            )
            baseline.append(costs[is_test] - np.median(costs[~is_test]))
        tick(tested, tested + 1)
        misses, guesses = np.abs(np.concatenate(errors)), np.abs(np.concatenate(baseline))
        misses[misses < 1e-7 * self._step] = 0
        return Model(*self.formula(), float(misses.mean()), float(guesses.mean()), *_standing(misses, guesses))

    def _fitted(self, rows: NDArray[np.intp]) -> tuple[list[int], Weights]:
        amounts, rest = self._amounts[rows], self._rest[rows]
        search = _TermSearch(amounts, self._candidates, rest, self._step, self._most_terms)
        columns, line, _ = search.best()
        if not self._fits_base:
            if not (columns := columns[1:]):
                return [], Weights([], [], rest)
            design = amounts[:, columns] / np.abs(amounts[:, columns]).max(axis=0)
            line = _robust_line(design, rest, search.prior, search.least_scale, line.trust, 5 * _ROUNDS)
        return columns, _simple_weights(amounts[:, columns], rest, line, search.prior, self._step, search.least_scale)


def _standing(misses: Array, guesses: Array) -> tuple[float, float]:
    """A paired t statistic, and the ratio of the errors."""
    most = 2 * np.quantile(np.maximum(misses, guesses), 0.75, method="lower") or np.inf
    misses, guesses = np.minimum(misses, most), np.minimum(guesses, most)
    gains = guesses - misses
    lead = gains.mean() * math.sqrt(len(gains)) / max(gains.std(ddof=1), 1e-12)
    return float(lead), float(misses.sum() / max(guesses.sum(), 1e-12))


def _plainness(candidate: Candidate) -> tuple[Family, bool, int]:
    """A sum of stats takes more different values than its parts do."""
    if candidate.family is not Family.STAT or candidate.is_base:
        return candidate.family, False, 0
    return candidate.family, candidate.is_called_a_total, len(set(candidate.amounts.values()))


def _distinct(candidates: Sequence[Candidate], cards: int) -> tuple[list[Candidate], Array]:
    """Their amounts, a column each. Leaves out one that repeats another, and a stat that is a sum of others."""
    kept: dict[bytes, tuple[Candidate, Array]] = {}
    stats = np.zeros((cards, 0))
    for candidate in sorted(candidates, key=_plainness):
        if not (column := candidate.column(cards)).any():
            continue
        unit = column / np.abs(column).max()
        if candidate.family is Family.STAT and 2 * stats.shape[1] < cards:
            novel = unit - stats @ (stats.T @ unit)
            if np.abs(novel).max() < 1e-9:
                continue
            stats = np.column_stack([stats, novel / np.linalg.norm(novel)])
        kept.setdefault(unit.tobytes(), (candidate, column))
    return [candidate for candidate, _ in kept.values()], np.column_stack([column for _, column in kept.values()])


class _TermSet(NamedTuple):
    columns: list[int]
    line: RobustLine
    score: float


class _TermSearch:
    """Column 0 of `amounts` is the base, which is 1 for every card. `step` is what the costs are multiples of."""

    def __init__(
        self, amounts: Array, candidates: Sequence[Candidate], costs: Array, step: float, most_terms: int
    ) -> None:
        families = np.array([each.family for each in candidates], dtype=float)
        self._candidates = candidates
        self._most = min(max(most_terms, 2), 1 + len(costs) // 3)
        middles = np.median(amounts, axis=0)
        is_varied = (amounts != middles).sum(axis=0) >= FEWEST_CARDS
        middles[0] = 0
        centred = amounts - middles
        self._design = centred / np.maximum(np.abs(centred).max(axis=0), 1e-300)
        self._squares = self._design**2
        self._costs = costs - np.median(costs)
        self.least_scale = max(_LEAST_SCALE_IN_STEPS * step, 1e-6 * float(np.median(np.abs(self._costs))))
        self.prior = _prior(amounts[:, families == Family.STAT])
        self._families, self._is_varied = families, is_varied
        self._price = _prices(families, (amounts != 0).sum(axis=0), is_varied)

    def best(self) -> _TermSet:
        chosen = self._improved(self._tried([0], self.prior, 5 * _ROUNDS), Family.CLAUSE)
        for columns in self._whole_sets(chosen):
            whole = self._tried(columns, self.prior, 3 * _ROUNDS)
            if whole.line.loss < chosen.line.loss - _LEAP * len(self._costs):
                chosen = min(chosen, self._improved(self._pruned(whole), Family.CLAUSE), key=lambda each: each.score)
        chosen = self._improved(chosen, Family.PHRASE)
        return self._tried(chosen.columns, chosen.line.trust, 5 * _ROUNDS)

    def _improved(self, chosen: _TermSet, vaguest: Family) -> _TermSet:
        allowed = self._is_varied & (self._families <= vaguest)
        for _ in range(3):
            grown = self._grown(chosen, allowed)
            pruned = grown if grown is chosen else self._pruned(grown)
            chosen = min(chosen, pruned, key=lambda each: each.score)
            # Only if a term has gone may one that was passed over now be wanted.
            if chosen is not pruned or pruned is grown:
                break
        return chosen

    def _whole_sets(self, chosen: _TermSet) -> Iterator[list[int]]:
        """One term at a time misses a price list by rarity, if a stat that rises with rarity gets in first."""
        plain = [int(at) for at in np.flatnonzero(self._is_varied & (self._families <= Family.CLAUSE))]
        stats = [at for at in plain if self._families[at] == Family.STAT]
        by_field: dict[str, list[int]] = {}
        for at in plain:
            by_field.setdefault(self._candidates[at].field, []).append(at)
        fields = [columns for columns in by_field.values() if len(columns) > 1][:_LARGEST_SET]
        sets = [stats, *fields, *(stats + each for each in fields), plain]
        for columns in dict.fromkeys(tuple(dict.fromkeys([0, *each])) for each in sets):
            if len(columns) <= min(_LARGEST_SET, 0.6 * len(self._costs)) and not set(columns) <= set(chosen.columns):
                yield self._independent(columns)

    def _independent(self, columns: Sequence[int]) -> list[int]:
        """Without each that is a sum of earlier ones."""
        gram, kept = self._design[:, columns].T @ self._design[:, columns], []
        for at, column in enumerate(columns):
            if gram[at, at] > 1e-6:
                kept.append(column)
                gram = gram - np.outer(gram[at], gram[at]) / gram[at, at]
        return kept

    def _tried(self, columns: list[int], trust: Array, rounds: int = _ROUNDS) -> _TermSet:
        line = _robust_line(self._design[:, columns], self._costs, self.prior, self.least_scale, trust, rounds)
        return _TermSet(columns, line, line.loss + float(self._price[columns].sum()))

    def _grown(self, chosen: _TermSet, allowed: Array) -> _TermSet:
        """Goes a few terms past the best so far, since some terms are of use only together."""
        best, most = chosen, min(self._most + _PATIENCE, len(self._costs) // 2 + 1)
        while len(chosen.columns) < min(most, len(best.columns) + _PATIENCE):
            tries = [self._tried([*chosen.columns, new], chosen.line.trust) for new in self._promising(chosen, allowed)]
            if not tries:
                break
            chosen = min(tries, key=lambda each: each.score)
            best = min(best, chosen, key=lambda each: each.score)
        return best

    def _promising(self, chosen: _TermSet, allowed: Array) -> list[int]:
        """By how much each would lower the squared error, if the cards' trust stayed as it is."""
        line = chosen.line
        overlaps = self._design.T @ (self._design[:, chosen.columns] * line.trust[:, None])
        sizes = line.trust @ self._squares
        novelty = sizes - ((overlaps @ line.inverse) * overlaps).sum(axis=1)
        is_new = np.logical_and(allowed, novelty > 1e-5 * sizes + 1e-6)
        is_new[chosen.columns] = False
        gains = ((line.trust * line.residuals) @ self._design / line.scale) ** 2 / np.maximum(novelty, 1e-12)
        ranked = np.argsort(np.where(is_new, self._price - gains, np.inf), kind="stable")
        return [int(column) for column in ranked[:_TRIED_EACH_STEP] if is_new[column]]

    def _pruned(self, chosen: _TermSet) -> _TermSet:
        while len(chosen.columns) > 1:
            line = chosen.line
            worth = (line.weights / line.scale) ** 2 / np.diag(line.inverse) - self._price[chosen.columns]
            weakest = [chosen.columns[at] for at in np.argsort(worth, kind="stable") if chosen.columns[at] != 0]
            tries = (
                self._tried([column for column in chosen.columns if column != gone], line.trust)
                for gone in weakest[:_TRIED_EACH_STEP]
            )
            shorter = min(tries, key=lambda each: each.score)
            if shorter.score > chosen.score and len(chosen.columns) <= self._most:
                break
            chosen = shorter
        return chosen


def _prices(families: Array, holders: Array, is_varied: NDArray[np.bool_]) -> Array:
    """By how much each term must lower the loss.

    The more there are to pick from, the more the best of them gains by luck. A term's rivals are those that at least
    as many cards have, so a rare one needs the stronger evidence. A stat has only the other stats for rivals.
    """
    is_stat = families == Family.STAT
    rivals = np.where(is_stat, is_stat.sum(), ((holders >= holders[:, None]) & is_varied & ~is_stat).sum(axis=1))
    doubt = np.where(is_stat, 0, 2 + 0.5 * families + 10 / np.maximum(holders, 1))
    ties = np.linspace(0, 0.05, len(families))
    return np.asarray(1 + 2 * np.log(np.maximum(rivals, 1)) + doubt + ties)


def _prior(stats: Array) -> Array:
    """A card with an attack of 99 would otherwise decide the price of attack by itself."""
    prior = np.ones(len(stats))
    for stat in stats.T:
        if len(present := stat[stat != 0]) >= 2 * FEWEST_CARDS:
            low, high = np.quantile(present, 0.1, method="higher"), np.quantile(present, 0.9, method="lower")
            beyond = np.where(stat != 0, np.maximum(low - stat, stat - high), 0) / (2 * (high - low) or np.inf)
            prior = np.minimum(prior, np.maximum(beyond, 1) ** -4.0)
    return np.maximum(prior, 1e-9)
