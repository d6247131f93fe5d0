"""Finds stats that trade against one another, so that their sum is the same on nearly every card of some kind."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from deckwright.analysis.columns import Column, literal
from deckwright.checks.cost_report import OffBudget, StatBudget
from deckwright.formula.functions import number_in
from deckwright.model.deck import Card
from deckwright.model.names import name_key
from deckwright.model.values import Number, show, simplest

_KEPT_SHARE, _FEWEST_KEEPERS = 0.75, 3
_MOST_STATS, _MOST_FOR_EVERY_SUM, _MOST_GROUPS, _MOST_TOTALS = 14, 7, 16, 400
# A bound on how often a sheet of unrelated stats shows a budget. Shuffled sheets do so more seldom.
_BY_CHANCE = 0.01

# What each stat of a sum is multiplied by.
_Sum = dict[int, int]


class _Group(NamedTuple):
    column: Column | None
    value: object
    rows: list[int]


class _Found(NamedTuple):
    parts: _Sum
    group: _Group
    keepers: set[int]


def budgets_in(
    columns: Sequence[Column], cards: Sequence[Card], evidence: Sequence[int], where: str | None
) -> list[StatBudget]:
    """`evidence` has the rows to learn from. A budget then holds all the cards to account."""
    stats = [each for each in columns if each.kind == "number" and len(set(map(show, each.values))) > 1]
    stats = sorted(sorted(stats, key=lambda each: -len(each.filled))[:_MOST_STATS], key=columns.index)
    if len(stats) < 2:
        return []
    table = _Stats(stats, evidence)
    groupings = [[_Group(None, None, list(evidence))], *filter(None, (_groups(each, evidence) for each in columns))]
    found = [
        each for groups in groupings for each in table.budgets_among(groups, len(groupings) if groups[0].column else 1)
    ]
    kept: list[_Found] = []
    for each in sorted(found, key=lambda each: (-len(each.keepers), len(each.parts), sum(each.parts.values()))):
        said = {row for other in kept if other.parts.keys() & each.parts.keys() for row in other.keepers}
        if 2 * len(each.keepers - said) > len(each.keepers):
            kept.append(each)
    budgets = [_budget(each, stats, cards, where) for each in kept]
    return list({budget.rule_id: budget for budget in budgets}.values())


def _groups(column: Column, rows: Sequence[int]) -> list[_Group]:
    if column.kind not in ("category", "number") or (column.kind == "number" and not column.ranks_cards):
        return []
    groups: dict[str, _Group] = {}
    for row in rows:
        if (value := column.values[row]) is not None:
            groups.setdefault(name_key(show(value)), _Group(column, value, [])).rows.append(row)
    return list(groups.values()) if len(groups) <= _MOST_GROUPS else []


class _Stats:
    def __init__(self, stats: list[Column], rows: Sequence[int]) -> None:
        self._stats, self._rows = stats, list(rows)
        self._numbers = np.array([[float(number_in(value) or 0) for value in each.values] for each in stats]).T
        self._is_filled = np.array([[value is not None for value in each.values] for each in stats]).T
        is_word = [[value is not None and number_in(value) is None for value in each.values] for each in stats]
        self._is_word = np.array(is_word).T
        self.sums = list(_sums(len(stats)))
        self._weights = np.array([[parts.get(at, 0) for parts in self.sums] for at in range(len(stats))], dtype=float)

    def budgets_among(self, groups: list[_Group], tries: int) -> Iterator[_Found]:
        """Small groups may vouch for one another: the same sum on each of them is no luck."""
        by_sum: dict[int, list[tuple[float, _Found]]] = {}
        for group in groups:
            for at, members, keepers in self._steady_sums(np.array(group.rows)):
                parts = self.sums[at]
                if all(
                    self._stats[stat] is not group.column and np.ptp(self._numbers[keepers, stat]) for stat in parts
                ):
                    # Commons that all have low stats often have one sum, without meaning to.
                    chance = max(
                        self._chance(parts, rows, len(members), len(keepers)) for rows in (members, self._rows)
                    )
                    if (surprise := -math.log(max(chance, 1e-300) * len(groups))) > 0:
                        by_sum.setdefault(at, []).append((surprise, _Found(parts, group, set(keepers.tolist()))))
        for at, each in by_sum.items():
            # The more sums there are that are as simple, the likelier one of them holds by luck.
            rivals = sum(sum(other.values()) <= sum(self.sums[at].values()) for other in self.sums)
            if sum(surprise for surprise, _ in each) - len(each) + 1 > math.log(tries * rivals / _BY_CHANCE):
                yield from (found for _, found in each)

    def _steady_sums(self, rows: NDArray[np.int_]) -> Iterator[tuple[int, NDArray[np.int_], NDArray[np.int_]]]:
        """Each with the cards that have such a sum, and those on which it is the usual one."""
        counts = (self._is_filled[rows] @ self._weights > 0) & (self._is_word[rows] @ self._weights == 0)
        totals = np.where(counts, np.round(self._numbers[rows] @ self._weights, 9), np.inf)
        sizes = counts.sum(axis=0)
        # What most of them have is also their median.
        keeps = counts & (totals == np.sort(totals, axis=0)[sizes // 2, np.arange(len(sizes))])
        for at in np.flatnonzero(keeps.sum(axis=0) >= np.maximum(_KEPT_SHARE * sizes, _FEWEST_KEEPERS)):
            yield int(at), rows[counts[:, at]], rows[keeps[:, at]]

    def _chance(self, parts: _Sum, rows: Sequence[int] | NDArray[np.int_], cards: int, keepers: int) -> float:
        """That so many would share any one total, if each stat were dealt out by itself."""
        shares = {0.0: 1.0}
        for stat, weight in parts.items():
            sums: dict[float, float] = {}
            for value, count in Counter(self._numbers[rows, stat].tolist()).most_common(_MOST_TOTALS):
                for total, share in shares.items():
                    key = round(total + weight * value, 9)
                    sums[key] = sums.get(key, 0) + share * count / len(rows)
            shares = dict(sorted(sums.items(), key=lambda pair: -pair[1])[:_MOST_TOTALS])
        return sum(_at_least(keepers, cards, share) for share in shares.values())


def _at_least(hits: int, tries: int, share: float) -> float:
    """The tail of a binomial, whose terms fall at least as fast as its first two do."""
    if hits <= share * tries:
        return 1
    ways = math.lgamma(tries + 1) - math.lgamma(hits + 1) - math.lgamma(tries - hits + 1)
    first = math.exp(ways + hits * math.log(share) + (tries - hits) * math.log(1 - share))
    return first / (1 - (tries - hits) / (hits + 1) * share / (1 - share))


def _sums(count: int) -> Iterator[_Sum]:
    """Of many stats, the larger sums are only of neighbouring columns."""
    for size in range(2, count + 1):
        runs = (range(start, start + size) for start in range(count - size + 1))
        for stats in combinations(range(count), size) if size <= 3 or count <= _MOST_FOR_EVERY_SUM else runs:
            yield dict.fromkeys(stats, 1)
    for dearer, other in permutations(range(count), 2):
        yield from ({dearer: weight, other: 1} for weight in (2, 3))


def _budget(found: _Found, all_stats: list[Column], cards: Sequence[Card], where: str | None) -> StatBudget:
    parts = [(all_stats[at], weight) for at, weight in found.parts.items()]
    column, value, _ = found.group
    rows = [
        row for row in range(len(cards)) if not column or name_key(show(column.values[row])) == name_key(show(value))
    ]
    conditions = [*([f"({where})"] if where else []), *([f"{column.formula} == {literal(value)}"] if column else [])]
    for stat, _ in parts:
        odd = {word: None for row in rows if (word := stat.values[row]) is not None and number_in(word) is None}
        conditions += [f"{stat.formula} != {literal(word)}" for word in odd]
        rows = [row for row in rows if not isinstance(stat.values[row], str) or stat.values[row] not in odd]
    totals: dict[int, Number] = {
        row: simplest(sum(weight * (number_in(stat.values[row]) or 0) for stat, weight in parts))
        for row in rows
        if any(stat.values[row] is not None for stat, _ in parts)
    }
    if len(totals) < len(rows):
        conditions.append(f"({' or '.join(f'{stat.formula} != null' for stat, _ in parts)})")

    def added(words: Sequence[str], times: str) -> str:
        return " + ".join(
            word if weight == 1 else f"{weight} {times} {word}" for word, (_, weight) in zip(words, parts, strict=True)
        )

    def amount(stat: Column) -> str:
        is_plain = all(type(stat.values[row]) is int for row in totals)
        return stat.formula if is_plain else f"number({stat.formula})"

    total, words = totals[min(found.keepers)], added([stat.heading for stat, _ in parts], "x")
    group = f"{column.heading} {show(value)}" if column else None
    rule = {"each": f"{added([amount(stat) for stat, _ in parts], '*')} == {show(total)}"}
    rule |= {"where": " and ".join(conditions)} if conditions else {}
    rule_id = "-".join(re.findall(r"[^\W_]+", f"{show(value) if column else ''} {words} budget".lower()))
    breaches = [OffBudget(cards[row].name, cards[row].id, its) for row, its in totals.items() if its != total]
    return StatBudget(words, total, group, len(totals), breaches, rule | {"severity": "warning"}, rule_id)
