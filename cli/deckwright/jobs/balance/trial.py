"""One run of the experiment: random decks are drawn, paired and played."""

import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy

from deckwright.analysis.balance.effects import Array, Effect, Experiment, Matches
from deckwright.builder.sampling.decks import Draw, Sample, sample_decks
from deckwright.jobs.balance.pool import Pool
from deckwright.model.deck import Card, Deck
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.play.match import Side
from deckwright.play.simulation import play_match
from deckwright.play.table import Table, side_of

# Beyond so many, pairs play more than once.
_MOST_PAIRS = 5000
_BATCHES_AT_ONCE = 400


class _Game(NamedTuple):
    sides: tuple[Side, Side]
    seed: str
    first: int


class _Batch(NamedTuple):
    table: Table
    bots: str
    games: list[_Game]


def batch_size(bots: str) -> int:
    return 1 if bots == "search" else 50


def _play(batch: _Batch) -> tuple[list[float], set[str]]:
    """Side 0's score in each match, and the names of the cards that were played."""
    scores, played = [], set[str]()
    for sides, seed, first in batch.games:
        match = play_match(replace(batch.table, sides=sides), seed, first, [batch.bots] * 2)
        winner = match.outcome.value if match.outcome else None
        scores.append(0.5 if winner is None else 1.0 - winner)
        played.update(*match.played)
    return scores, played


@dataclass(frozen=True)
class Trial:
    """The arrays have a row for each deck that played, and `main` and `elsewhere` a column for each of `cards`."""

    cards: Sequence[Card]
    sample: Sample
    main: Array
    elsewhere: Array
    choices: dict[str, Array]
    matches: Matches
    experiment: Experiment
    played: set[str]

    @cached_property
    def sizes(self) -> Array:
        sizes: Array = self.main.sum(axis=1)
        return sizes

    @cached_property
    def effects(self) -> dict[Card, Effect]:
        """Of the cards that could be measured: in the main section if they are ever there."""
        experiment, other_sizes = self.experiment, self.elsewhere.sum(axis=1)
        measured = (
            experiment.of_copies(main, self.sizes)
            if main.any()
            else experiment.of_copies(elsewhere, other_sizes) or experiment.of_trait(elsewhere > 0)
            for main, elsewhere in zip(self.main.T, self.elsewhere.T, strict=True)
        )
        return {card: effect for card, effect in zip(self.cards, measured, strict=True) if effect}


@dataclass(frozen=True)
class Laboratory:
    pool: Pool
    bots: str
    executor: Executor | None
    progress: Progress

    def run(
        self,
        cards: Sequence[Card],
        games: int,
        seed: str,
        activity: str,
        versions: Mapping[Card, Card] | None = None,
        ruleset: Ruleset | None = None,
    ) -> Trial:
        """`versions` stand in for some of the cards, under `ruleset`."""
        versions, pairs = versions or {}, min(games, _MOST_PAIRS)
        files = [_with_versions(deck, versions, ruleset) for deck in self.pool.files]
        in_play = [versions.get(card, card) for card in cards]
        sample = sample_decks(files, in_play, self.pool.choices, 2 * pairs, seed, self.progress)
        sides = self._sides(sample)
        pairs = min(pairs, len(sides) // 2)
        order = random.Random(f"{seed}/pairs").sample(range(len(sides)), 2 * pairs)
        laps, pair = numpy.divmod(numpy.arange(games), pairs)
        first = (pair + laps) % 2
        fixtures = (
            _Game((sides[order[2 * at]], sides[order[2 * at + 1]]), f"{seed}/{number}", starter)
            for number, (at, starter) in enumerate(zip(pair.tolist(), first.tolist(), strict=True))
        )
        scores, played = self._play_all(fixtures, games, activity)
        main, elsewhere = (
            numpy.concatenate([_copies(draw, in_play, in_main) for draw in sample.draws])[order]
            for in_main in (True, False)
        )
        strata = numpy.repeat([draw.base for draw in sample.draws], [len(draw.counts) for draw in sample.draws])[order]
        matches = Matches(pair, first, numpy.array(scores))
        choices = {name: picks[order] for name, picks in sample.choices.items()}
        experiment = Experiment(matches, strata - strata.min())
        return Trial(cards, sample, main, elsewhere, choices, matches, experiment, played)

    def _sides(self, sample: Sample) -> list[Side]:
        sides = [side for draw in sample.draws for side in self._sides_of(draw)]
        options, picks = self.pool.choices, {name: picked.tolist() for name, picked in sample.choices.items()}
        return [
            replace(side, choices={name: options[name][picked[at]] for name, picked in picks.items()})
            if picks
            else side
            for at, side in enumerate(sides)
        ]

    def _sides_of(self, draw: Draw) -> list[Side]:
        mould, engine = draw.mould, self.pool.table.engine
        if any(slot.section != MAIN for slot in mould.slots) or mould.costs_vary:
            return [side_of(mould.deck(counts), "A deck", engine) for counts in draw.counts]
        # Much quicker: each card's piece is made once.
        whole = side_of(mould.deck(numpy.ones(len(mould.slots))), "A deck", engine)
        pieces = numpy.fromiter(whole.pieces, object)
        return [replace(whole, pieces=tuple(pieces.repeat(counts))) for counts in draw.counts]

    def _play_all(self, games: Iterator[_Game], count: int, activity: str) -> tuple[list[float], set[str]]:
        scores, played = list[float](), set[str]()
        table, size = replace(self.pool.table, sides=()), batch_size(self.bots)
        batches = (_Batch(table, self.bots, list(itertools.islice(games, size))) for _ in range(0, count, size))
        while some := list(itertools.islice(batches, _BATCHES_AT_ONCE)):
            results = self.executor.map(_play, some) if self.executor else map(_play, some)
            for more, names in results:
                scores += more
                played |= names
                self.progress(activity, "", len(scores), count)
        return scores, played


def _with_versions(deck: Deck, versions: Mapping[Card, Card], ruleset: Ruleset | None) -> Deck:
    entries = [replace(entry, card=versions.get(entry.card, entry.card)) for entry in deck.entries]
    return replace(deck, entries=entries, ruleset=ruleset or deck.ruleset)


def _copies(draw: Draw, cards: Sequence[Card], in_main: bool) -> Array:
    """Each deck's copies of each card, in the main section or in all the others."""
    copies, column = numpy.zeros((len(draw.counts), len(cards)), numpy.int16), {c: at for at, c in enumerate(cards)}
    for slot, counts in zip(draw.mould.slots, draw.counts.T, strict=True):
        if (slot.section == MAIN) == in_main:
            copies[:, column[slot.card]] += counts
    for entry in [] if in_main else draw.mould.base.entries:
        if entry.card in column:
            copies[:, column[entry.card]] += entry.count
    return copies
