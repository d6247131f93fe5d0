"""Dice Duel's odds, worked out exactly.

A match is a chain of duels. Between two duels all that matters is the survivor, its damage and the cards still to come,
and the newcomer always rolls first. So each duel is solved once, and the chain is then folded up from its end.
"""

import itertools
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from deckwright.engine import ExactOdds, Side
from deckwright.games.dice_duel.match import ATTACKS, damage_of, type_bonus
from deckwright.model.finding import usage_error
from deckwright.model.options import option

# Measures of the work: past the first, fractions would take many seconds; past the second, floats would.
_MOST_FOR_FRACTIONS, _MOST_FOR_FLOATS, _MOST_HEALTH = 60_000, 10**10, 60


class _Card(NamedTuple):
    type: str
    health: int
    rolls: tuple[int, ...]


class _Deck:
    """A side's different cards. A state is a card with some damage; a stock is how many of each are to come."""

    def __init__(self, side: Side) -> None:
        fields = (piece.fields for piece in side.pieces)
        counts = Counter(
            _Card(each["type"], each["health"], tuple(sorted(each[name] for name in ATTACKS))) for each in fields
        )
        self.cards, self.counts = list(counts), tuple(counts.values())
        self.starts = [0, *itertools.accumulate(card.health for card in self.cards)]
        self.states, self.size = self.starts[-1], len(side.pieces)
        self.stocks = math.prod(count + 1 for count in self.counts)

    def draws(self, number: Any) -> list[list[tuple[list[Any], list[int]]]]:
        """By stock size and card: each stock's chance of turning that card up, and the stock that is then left."""
        by_size: list[dict[tuple[int, ...], int]] = [{} for _ in range(self.size + 1)]
        for stock in itertools.product(*(range(count + 1) for count in self.counts)):
            by_size[sum(stock)][stock] = len(by_size[sum(stock)])
        return [
            [
                (
                    [number(stock[card]) / max(size, 1) for stock in stocks],
                    [
                        by_size[size - 1].get((*stock[:card], stock[card] - 1, *stock[card + 1 :]), 0)
                        for stock in stocks
                    ],
                )
                for card in range(len(self.cards))
            ]
            for size, stocks in enumerate(by_size)
        ]


def exact_odds(settings: Mapping[str, Any], sides: Sequence[Side], wants_fraction: bool) -> ExactOdds:
    import numpy

    decks = [_Deck(side) for side in sides]
    work = decks[0].stocks * decks[1].stocks * (decks[0].states + decks[1].states) ** 2
    if not all(deck.size for deck in decks):
        raise usage_error("Exact odds need cards on both sides.")
    sizes = decks[0].size * decks[1].size
    if (
        work > _MOST_FOR_FLOATS
        or sizes > 10_000
        or max(card.health for deck in decks for card in deck.cards) > _MOST_HEALTH
    ):
        raise usage_error(
            "These decks are too large for exact odds.", f"Leave out {option('exact', True)}, and matches are sampled."
        )
    number: Any = Fraction if wants_fraction and work <= _MOST_FOR_FRACTIONS and sizes <= 100 else float

    def array(rows: Any) -> Any:
        return numpy.array(rows, dtype=object if number is Fraction else float)

    draws = [
        [[(array(chances), numpy.array(left)) for chances, left in size] for size in deck.draws(number)]
        for deck in decks
    ]
    duels = [
        [
            array(_duels(decks[side], decks[1 - side], card, settings, number))
            for card in range(len(decks[1 - side].cards))
        ]
        for side in (0, 1)
    ]
    # By the survivor's side and the two stock sizes. Axes: what is measured (side 0 wins, turns left),
    # the survivor's stock, the other's stock, the survivor's state.
    values: dict[tuple[int, int, int], Any] = {}
    for sizes_now in itertools.product(range(decks[0].size + 1), range(decks[1].size + 1)):
        for side in (0, 1):
            own, other = sizes_now[side], sizes_now[1 - side]
            shape = (2, len(draws[side][own][0][0]), len(draws[1 - side][other][0][0]), decks[side].states)
            value = numpy.full(shape, number(0))
            value[0] += other == 0 and side == 0
            if other:
                survives = values[side, own, other - 1]
                falls = values[1 - side, other - 1, own].swapaxes(1, 2)
                after = numpy.concatenate([survives, falls], axis=3)
                for (chances, left), duel in zip(draws[1 - side][other], duels[side], strict=True):
                    outcome = after[:, :, left] @ duel[:, :-1].T
                    outcome[1] += duel[:, -1]
                    value += outcome * chances[:, None]
            values[side, own, other] = value

    # A side that goes second is like a survivor with no damage.
    second = [
        sum(
            chances[0] * values[side, deck.size - 1, decks[1 - side].size][:, left[0], 0, deck.starts[card]]
            for card, (chances, left) in enumerate(draws[side][deck.size])
        )
        for side, deck in enumerate(decks)
    ]
    (wins_second, turns_second), (wins_first, turns_first) = (map(number, numpy.asarray(each)) for each in second)
    return ExactOdds(
        (wins_first + wins_second) / 2, (wins_first + 1 - wins_second) / 2, (turns_first + turns_second) / 2
    )


def _duels(own: _Deck, other: _Deck, newcomer: int, settings: Mapping[str, Any], number: Any) -> list[list[Any]]:
    """From each of a survivor's states: the chance of ending in each state of either side, then the mean turns."""
    rows, rival = [], other.cards[newcomer]
    for card, start in zip(own.cards, own.starts, strict=False):
        blows = _blows(rival, card, settings, number), _blows(card, rival, settings, number)
        for ends in _duel(card.health, rival.health, *blows, number):
            row = [number(0)] * (own.states + other.states + 1)
            row[start : start + card.health] = ends[: card.health]
            rival_start = own.states + other.starts[newcomer]
            row[rival_start : rival_start + rival.health] = ends[card.health : -1]
            row[-1] = ends[-1]
            rows.append(row)
    return rows


def _blows(attacker: _Card, defender: _Card, settings: Mapping[str, Any], number: Any) -> tuple[tuple[int, Any], ...]:
    """Each amount of damage that one turn can deal, with its chance."""
    sides, bonus = settings["die_sides"], type_bonus(attacker.type, defender.type, settings)
    faces = [min(sides, max(0, sides + 1 - roll)) for roll in attacker.rolls]
    ways: Counter[int] = Counter()
    for hits in itertools.product((False, True), repeat=len(faces)):
        count = math.prod(face if hit else sides - face for face, hit in zip(faces, hits, strict=True))
        ways[damage_of(sum(hits), bonus, settings)] += count
    return tuple((damage, number(count) / sides ** len(faces)) for damage, count in ways.items() if count)


@lru_cache(maxsize=4096)
def _duel(health: int, rival_health: int, rival_blows: Any, own_blows: Any, number: Any) -> list[list[Any]]:
    """For each starting damage, with the rival to roll: who survives with what damage, then the mean turns."""
    rival_misses, own_misses = (dict(blows).get(0, number(0)) for blows in (rival_blows, own_blows))
    if rival_misses == own_misses == 1:
        raise usage_error(
            "Two of these cards can never hurt each other, so a match may not end.",
            f"Leave out {option('exact', True)}.",
        )
    width = health + rival_health + 1
    rival_rolls: dict[tuple[int, int], list[Any]] = {}
    own_rolls: dict[tuple[int, int], list[Any]] = {}

    def after_a_hit(blows: Any, states: list[list[Any] | int]) -> list[Any]:
        """`states` has, for each blow, the state that it leads to or the place of the ending."""
        total = [number(0)] * (width - 1) + [number(1)]
        for (damage, chance), state in zip(blows, states, strict=True):
            if isinstance(state, int):
                total[state] += chance
            elif damage:
                total = [so_far + chance * part for so_far, part in zip(total, state, strict=True)]
        return total

    for hurt, rival_hurt in itertools.product(reversed(range(health)), reversed(range(rival_health))):
        taken = after_a_hit(
            rival_blows,
            [
                own_rolls.get((hurt + damage, rival_hurt), []) if hurt + damage < health else health + rival_hurt
                for damage, _ in rival_blows
            ],
        )
        dealt = after_a_hit(
            own_blows,
            [
                rival_rolls.get((hurt, rival_hurt + damage), []) if rival_hurt + damage < rival_health else hurt
                for damage, _ in own_blows
            ],
        )
        # Two misses lead back to the same state, which makes this a pair of linear equations.
        state = [
            (one + rival_misses * two) / (1 - rival_misses * own_misses) for one, two in zip(taken, dealt, strict=True)
        ]
        rival_rolls[hurt, rival_hurt] = state
        own_rolls[hurt, rival_hurt] = [two + own_misses * part for two, part in zip(dealt, state, strict=True)]
    return [rival_rolls[hurt, 0] for hurt in range(health)]
