"""Fits one set of cards, and measures the whole method on cards that it has not seen."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.analysis.fit.candidate import Candidate, Family
from deckwright.analysis.fit.regression import Array
from deckwright.analysis.fit.search import Search
from deckwright.analysis.fit.weights import Weights, simple_weights
from deckwright.analysis.tolerances import cost_step
from deckwright.model.values import Number

_ENOUGH_TEST_CARDS = 1000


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
        return len(self.candidates) > 1 and self.lead >= needed

    @property
    def may_accuse(self) -> bool:
        return self.lead >= 2.5 and self.error_share <= 0.9


def fit_model(
    candidates: Sequence[Candidate], numbers: Sequence[Number], most_terms: int, tick: Callable[[int, int], None]
) -> Model:
    """`tick` hears how many of how many fits are done."""
    base = Candidate("base", "to start with", "1", Family.STAT, dict.fromkeys(range(len(numbers)), 1))
    candidates, amounts = _distinct([base, *candidates], len(numbers))
    costs, step = np.array(numbers, dtype=float), float(cost_step(numbers))

    def fitted(rows: Array) -> tuple[list[int], Weights]:
        known, known_costs = amounts[np.flatnonzero(rows)], costs[np.flatnonzero(rows)]
        search = Search(known, candidates, known_costs, step, most_terms)
        columns, line, _ = search.best()
        return columns, simple_weights(known[:, columns], known_costs, line, search.prior, step, search.least_scale)

    # Each fold gets cards of every cost, and the terms are chosen afresh without them.
    folds = 10 if len(costs) < 50 else 5
    fold_of = np.argsort(np.argsort(costs, kind="stable")) % folds
    tested = min(folds, math.ceil(_ENOUGH_TEST_CARDS * folds / len(costs)))
    errors, baseline = [], []
    for fold in range(tested):
        tick(fold, tested + 1)
        is_test = fold_of == fold
        columns, weights = fitted(~is_test)
        errors.append(costs[is_test] - amounts[is_test][:, columns] @ np.array(weights.values, dtype=float))
        baseline.append(costs[is_test] - np.median(costs[~is_test]))
    tick(tested, tested + 1)
    columns, weights = fitted(np.ones(len(costs)))
    misses, guesses = np.abs(np.concatenate(errors)), np.abs(np.concatenate(baseline))
    misses[misses < 1e-7 * step] = 0
    chosen = [candidates[column] for column in columns]
    return Model(chosen, weights, float(misses.mean()), float(guesses.mean()), *_standing(misses, guesses))


def _standing(misses: Array, guesses: Array) -> tuple[float, float]:
    """A paired t statistic, and the ratio of the errors."""
    most = 2 * np.quantile(np.maximum(misses, guesses), 0.75, method="lower") or np.inf
    misses, guesses = np.minimum(misses, most), np.minimum(guesses, most)
    gains = guesses - misses
    lead = gains.mean() * math.sqrt(len(gains)) / max(gains.std(ddof=1), 1e-12)
    return float(lead), float(misses.sum() / max(guesses.sum(), 1e-12))


def _distinct(candidates: Sequence[Candidate], cards: int) -> tuple[list[Candidate], Array]:
    """Their amounts, a column each. Leaves out one that repeats another, and a stat that is a sum of others."""
    kept: dict[bytes, tuple[Candidate, Array]] = {}
    stats = np.zeros((cards, 0))
    for candidate in sorted(candidates, key=lambda each: (each.family, "total" in each.name or "sum" in each.name)):
        column = np.zeros(cards)
        column[list(candidate.amounts)] = [float(amount) for amount in candidate.amounts.values()]
        if not column.any():
            continue
        unit = column / np.abs(column).max()
        if candidate.family is Family.STAT and 2 * stats.shape[1] < cards:
            novel = unit - stats @ (stats.T @ unit)
            if np.abs(novel).max() < 1e-9:
                continue
            stats = np.column_stack([stats, novel / np.linalg.norm(novel)])
        kept.setdefault(unit.tobytes(), (candidate, column))
    return [candidate for candidate, _ in kept.values()], np.column_stack([column for _, column in kept.values()])
