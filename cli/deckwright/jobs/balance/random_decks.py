"""The experiment for games in which each player brings a deck: random legal decks are drawn, seated and played."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy

from deckwright.analysis.effects import Array, DeckEffects
from deckwright.builder.sampling import DeckSample, Draw, sample_decks
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.jobs.balance.trial import CardsUnderTest, Ending, KindEffect, Repricing, Runner, Trial, ending_of
from deckwright.model.deck import Card
from deckwright.model.finding import CardsError
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN
from deckwright.play.match import Side
from deckwright.play.match_setup import MatchSetup, side_of
from deckwright.play.own.card_game import CardGame
from deckwright.play.own.shared_cards import share_pooled
from deckwright.play.simulation import play_match

# Beyond so many, line-ups play more than once.
_MOST_DECKS = 10_000
_MOST_KINDS = 12
# If more of the decks than this changes hands in the set-up, they are not the players' own.
_POOLED = 0.25


class _Fixture(NamedTuple):
    sides: list[Side]
    seed: str
    first: int


def _play(setup: MatchSetup, bots: str, fixtures: list[_Fixture]) -> tuple[list[Ending], set[str]]:
    """With the names of the cards that were played."""
    endings, played = [], set[str]()
    for sides, seed, first in fixtures:
        match = play_match(replace(setup, sides=sides), seed, first, [bots] * len(sides))
        endings.append(ending_of(match))
        played.update(*match.played)
    return endings, played


class RandomDecksExperiment:
    def __init__(self, tested: CardsUnderTest, runner: Runner) -> None:
        self._tested, self._runner = tested, runner
        # Blank cards would lower the average, so they are left out unless no deck can do without them.
        self._cards = [card for card in tested.costs if card not in tested.only_text] or list(tested.costs)

    def run(self, games: int, seed: str, activity: str, repricing: Repricing | None = None) -> Trial:
        tested, seats = self._tested, self._tested.setup.seats
        sample = self._sample(min(games * seats, _MOST_DECKS), seed, repricing)
        cards, sides = self._cards, self._sides(sample)
        line_ups = min(games, len(sides) // seats)
        order = random.Random(f"{seed}/pairs").sample(range(len(sides)), seats * line_ups)
        laps, line_up_of = numpy.divmod(numpy.arange(games), line_ups)
        first = (line_up_of + laps) % seats
        fixtures = (
            _Fixture([sides[index] for index in order[seats * at : seats * (at + 1)]], f"{seed}/{number}", starter)
            for number, (at, starter) in enumerate(zip(line_up_of.tolist(), first.tolist(), strict=True))
        )
        played, work = set[str](), partial(_play, replace(tested.setup, sides=()), self._runner.bots)
        matches = self._runner.play(work, fixtures, line_up_of, first, activity, played.update)
        seated = order[: seats * len(matches.line_up)]

        # These have a row for each deck that played, and a column for each card.
        main, elsewhere = (
            numpy.concatenate([_copies(draw, self._versions(repricing), in_main) for draw in sample.draws])[seated]
            for in_main in (True, False)
        )
        strata = numpy.repeat([draw.base for draw in sample.draws], [len(draw.counts) for draw in sample.draws])[seated]
        measure, sizes, other_sizes = (
            DeckEffects(matches, strata - strata.min()),
            main.sum(axis=1),
            elsewhere.sum(axis=1),
        )
        measured = (
            measure.of_copies(copies, sizes)
            if copies.any()
            else measure.of_copies(others, other_sizes) or measure.of_trait(others > 0)
            for copies, others in zip(main.T, elsewhere.T, strict=True)
        )
        effects = {card: effect for card, effect in zip(cards, measured, strict=True) if effect}
        trial = Trial(effects, {}, matches, float(sizes.mean()), sample.draws[0].space.base, ["decks"])
        if repricing:
            return trial
        self._cards = [card for card in cards if card not in sample.barred]
        if self._are_pooled([sides[index] for index in order[:seats]], seed):
            note = (
                "Cards pass between the decks in the set-up, so it hardly matters whose deck has one. If there is one "
                "deck for everybody, say so in the ruleset: `sections: {main: {shared: true}}`."
            )
            return replace(
                trial, effects={}, unknown=dict.fromkeys(cards, "It passes between the decks."), notes=[note]
            )
        for card, copies in zip(cards, main.T, strict=True):
            if reason := _why_unknown(card, copies, card in effects, sample, played):
                trial.unknown[card] = reason
        for name, value, columns in _kinds(cards, Scope(trial.base)):
            # A choice outranks a card field of its name.
            if len(tested.choices.get(name, ())) < 2 and (
                effect := measure.of_copies(main[:, columns].sum(axis=1), sizes)
            ):
                trial.kinds.append(KindEffect(name, value, effect, False))
        for name, values in tested.choices.items():
            found = ((value, measure.of_trait(sample.choices[name][seated] == at)) for at, value in enumerate(values))
            trial.kinds.extend(KindEffect(name, value, effect, True) for value, effect in found if effect)
        plainest = max(effects, key=lambda card: abs(effects[card].value) / effects[card].error, default=None)
        if plainest and measure.misses_a_side(main[:, cards.index(plainest)]):
            trial.notes.append(
                "One side's deck never mattered, so these effects are smaller than they are for the side that plays. "
                "If the game is for one, say so in the ruleset: `seats: 1`."
            )
        return trial

    def _versions(self, repricing: Repricing | None) -> list[Card]:
        return [repricing.versions.get(card, card) for card in self._cards] if repricing else self._cards

    def _sample(self, count: int, seed: str, repricing: Repricing | None) -> DeckSample:
        tested = self._tested
        files = list(map(repricing.of, tested.files)) if repricing else tested.files
        try:
            return sample_decks(files, self._versions(repricing), tested.choices, count, seed, self._runner.progress)
        except CardsError:
            if repricing or len(self._cards) == len(tested.costs):
                raise
            self._cards = list(tested.costs)
            return self._sample(count, seed, None)

    def _are_pooled(self, sides: list[Side], seed: str) -> bool:
        match = replace(self._tested.setup, sides=sides).match(f"{seed}/0", 0)
        return isinstance(match, CardGame) and len(sides) > 1 and share_pooled(match) > _POOLED

    def _sides(self, sample: DeckSample) -> list[Side]:
        sides = [side for draw in sample.draws for side in self._sides_of(draw)]
        options, picks = self._tested.choices, {name: picked.tolist() for name, picked in sample.choices.items()}
        return [
            replace(side, choices={name: options[name][picked[at]] for name, picked in picks.items()})
            if picks
            else side
            for at, side in enumerate(sides)
        ]

    def _sides_of(self, draw: Draw) -> list[Side]:
        space, engine = draw.space, self._tested.setup.engine
        # Any card may be made, also one that this deck lacks.
        sheet = self._tested.setup.sides[0].sheet
        if any(quota.section != MAIN for quota in space.quotas) or space.costs_vary:
            return [side_of(space.deck(counts), "A deck", engine, sheet) for counts in draw.counts]
        # Much quicker: each card's piece is made once.
        whole = side_of(space.deck(numpy.ones(len(space.quotas))), "A deck", engine, sheet)
        pieces = numpy.fromiter(whole.pieces, object)
        return [replace(whole, pieces=tuple(pieces.repeat(counts))) for counts in draw.counts]


def _copies(draw: Draw, cards: Sequence[Card], in_main: bool) -> Array:
    """Each deck's copies of each card, in the main section or in all the others."""
    copies, column = numpy.zeros((len(draw.counts), len(cards)), numpy.int16), {c: at for at, c in enumerate(cards)}
    for quota, counts in zip(draw.space.quotas, draw.counts.T, strict=True):
        if (quota.section == MAIN) == in_main:
            copies[:, column[quota.card]] += counts
    for entry in [] if in_main else draw.space.base.entries:
        if entry.card in column:
            copies[:, column[entry.card]] += entry.count
    return copies


def _why_unknown(card: Card, copies: Array, is_measured: bool, sample: DeckSample, played: set[str]) -> str | None:
    if card in sample.barred:
        return "It is in no legal deck."
    if not is_measured:
        if len(copies) > 20 and copies.min() == copies.max() > 0:
            return "Every deck has as many copies of it."
        return "Too few decks differ in it."
    # An engine that says of no card that it was played says nothing by that.
    return "The bots never play it." if played and copies.any() and card.name not in played else None


def _kinds(cards: Sequence[Card], scope: Scope) -> list[tuple[str, Any, list[int]]]:
    """Each value of a field that sorts cards into kinds, with the places of its cards. One card alone is not a kind."""
    ruleset = scope.ruleset
    names = [name for name in ruleset.fields if name not in BUILT_IN_FIELDS]
    names += [name for name in ruleset.spec.values if ruleset.spec.print and name == ruleset.spec.print.color_by]
    kinds = []
    for name in names:
        members: dict[Any, list[int]] = {}
        for place, card in enumerate(cards):
            with suppress(AlreadyReportedError):
                if isinstance(value := scope.view(card).part(name), str | bool):
                    members.setdefault(value, []).append(place)
        if len(members) <= _MOST_KINDS:
            kinds += [(name, value, places) for value, places in members.items() if 1 < len(places) < len(cards)]
    return kinds
