"""Picks the few terms that best predict each card from the others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckwright.analysis.fit.candidate import FEWEST_CARDS, Candidate, Family
from deckwright.analysis.fit.regression import Array, Line, robust_line

_TRIED_EACH_STEP, _PATIENCE, _ROUNDS = 3, 3, 8
# Costs that are rounded to a step cannot be told from exact ones within about this much of it.
_LEAST_SCALE_IN_STEPS = 0.1
# A whole set of terms is worth trimming down if it lowers the loss by this much a card.
_LEAP, _LARGEST_SET = 0.2, 60


class Choice(NamedTuple):
    columns: list[int]
    line: Line
    score: float


class Search:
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

    def best(self) -> Choice:
        choice = self._improved(self._tried([0], self.prior, 5 * _ROUNDS), Family.CLAUSE)
        for columns in self._whole_sets(choice):
            whole = self._tried(columns, self.prior, 3 * _ROUNDS)
            if whole.line.loss < choice.line.loss - _LEAP * len(self._costs):
                choice = min(choice, self._improved(self._pruned(whole), Family.CLAUSE), key=lambda each: each.score)
        choice = self._improved(choice, Family.PHRASE)
        return self._tried(choice.columns, choice.line.trust, 5 * _ROUNDS)

    def _improved(self, choice: Choice, vaguest: Family) -> Choice:
        allowed = self._is_varied & (self._families <= vaguest)
        for _ in range(3):
            grown = self._grown(choice, allowed)
            pruned = grown if grown is choice else self._pruned(grown)
            choice = min(choice, pruned, key=lambda each: each.score)
            # Only if a term has gone may one that was passed over now be wanted.
            if choice is not pruned or pruned is grown:
                break
        return choice

    def _whole_sets(self, choice: Choice) -> Iterator[list[int]]:
        """One term at a time misses a price list by rarity, if a stat that rises with rarity gets in first."""
        plain = [int(at) for at in np.flatnonzero(self._is_varied & (self._families <= Family.CLAUSE))]
        stats = [at for at in plain if self._families[at] == Family.STAT]
        by_field: dict[str, list[int]] = {}
        for at in plain:
            by_field.setdefault(self._candidates[at].field, []).append(at)
        fields = [columns for columns in by_field.values() if len(columns) > 1][:_LARGEST_SET]
        sets = [stats, *fields, *(stats + each for each in fields), plain]
        for columns in dict.fromkeys(tuple(dict.fromkeys([0, *each])) for each in sets):
            if len(columns) <= min(_LARGEST_SET, 0.6 * len(self._costs)) and not set(columns) <= set(choice.columns):
                yield self._independent(columns)

    def _independent(self, columns: Sequence[int]) -> list[int]:
        """Without each that is a sum of earlier ones."""
        gram, kept = self._design[:, columns].T @ self._design[:, columns], []
        for at, column in enumerate(columns):
            if gram[at, at] > 1e-6:
                kept.append(column)
                gram = gram - np.outer(gram[at], gram[at]) / gram[at, at]
        return kept

    def _tried(self, columns: list[int], trust: Array, rounds: int = _ROUNDS) -> Choice:
        line = robust_line(self._design[:, columns], self._costs, self.prior, self.least_scale, trust, rounds)
        return Choice(columns, line, line.loss + float(self._price[columns].sum()))

    def _grown(self, choice: Choice, allowed: Array) -> Choice:
        """Goes a few terms past the best so far, since some terms are of use only together."""
        best, most = choice, min(self._most + _PATIENCE, len(self._costs) // 2 + 1)
        while len(choice.columns) < min(most, len(best.columns) + _PATIENCE):
            tries = [self._tried([*choice.columns, new], choice.line.trust) for new in self._promising(choice, allowed)]
            if not tries:
                break
            choice = min(tries, key=lambda each: each.score)
            best = min(best, choice, key=lambda each: each.score)
        return best

    def _promising(self, choice: Choice, allowed: Array) -> list[int]:
        """By how much each would lower the squared error, if the cards' trust stayed as it is."""
        line = choice.line
        overlaps = self._design.T @ (self._design[:, choice.columns] * line.trust[:, None])
        sizes = line.trust @ self._squares
        novelty = sizes - ((overlaps @ line.inverse) * overlaps).sum(axis=1)
        is_new = np.logical_and(allowed, novelty > 1e-5 * sizes + 1e-6)
        is_new[choice.columns] = False
        gains = ((line.trust * line.residuals) @ self._design / line.scale) ** 2 / np.maximum(novelty, 1e-12)
        ranked = np.argsort(np.where(is_new, self._price - gains, np.inf), kind="stable")
        return [int(column) for column in ranked[:_TRIED_EACH_STEP] if is_new[column]]

    def _pruned(self, choice: Choice) -> Choice:
        while len(choice.columns) > 1:
            line = choice.line
            worth = (line.weights / line.scale) ** 2 / np.diag(line.inverse) - self._price[choice.columns]
            weakest = [choice.columns[at] for at in np.argsort(worth, kind="stable") if choice.columns[at] != 0]
            tries = (
                self._tried([column for column in choice.columns if column != gone], line.trust)
                for gone in weakest[:_TRIED_EACH_STEP]
            )
            shorter = min(tries, key=lambda each: each.score)
            if shorter.score > choice.score and len(choice.columns) <= self._most:
                break
            choice = shorter
        return choice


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
