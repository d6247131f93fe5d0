"""Improves a legal deck by changes, going by a score that it is handed."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.builder.collection import OwnedCards
from deckwright.builder.contest.changes import Changes
from deckwright.builder.search import Deadline
from deckwright.builder.supply import slot_counts
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.ruleset import MAIN
from deckwright.model.values import is_number, show

_TRIES_FOR_A_LEGAL_CHANGE = 60
# In a small pool, all the decks near the best are soon tried.
_MISSES_TO_GIVE_UP = 5
_BOLDNESS, _LEADERS = (0.9, 0, 0.1), 4
_CHANGES_OF_CHOICE = 0.15
_ROUNDING = 1e-12

# Given a deck and the score to beat. Of a deck that plainly does not, any lower number will do.
Score = Callable[[Deck, float], float]


def identity(deck: Deck) -> Hashable:
    return frozenset((+slot_counts(deck)).items()), show(deck.choices)


@dataclass
class Climber:
    """Changes the main section and the `open_choices`. It adds only `cards`, and takes out none of `kept`."""

    kept: Deck
    cards: Sequence[Card]
    open_choices: Mapping[str, Sequence[Any]]
    owned: OwnedCards | None
    generator: random.Random
    deadline: Deadline
    was_cut_short: bool = False
    _is_allowed: dict[Hashable, bool] = field(default_factory=dict)

    def allows(self, deck: Deck) -> bool:
        if slot_counts(self.kept) - slot_counts(deck) or (self.owned and self.owned.lacking(deck)):
            return False
        return judge(Scope(deck)).legal

    def climb(self, starts: Sequence[Deck], score: Score, evaluations: int, share_of_time: float = 1) -> Deck:
        """For at most that share of the time that is left.

        A third of the evaluations go on bold changes, a third on refining the few best kinds of deck, since a rough
        deck of a better kind loses to a polished one of a worse, and the rest on the best of those.
        """
        seconds, changes = self.deadline.seconds_left(), self._changes(starts)
        leaders, tried, misses = _Leaders(score, changes), set(map(identity, starts)), 0

        def time_used() -> float:
            return (seconds - self.deadline.seconds_left()) / (seconds * share_of_time) if seconds > 0 else 1

        for deck in starts:
            leaders.enter(deck)
            if time_used() >= 1:
                self.was_cut_short = True
                return leaders.decks[0]
        for done in range(evaluations if self.cards else 0):
            # Short of time, it hurries on to the next stage.
            stage = max(3 * done // evaluations, int(3 * time_used()))
            self.was_cut_short |= stage > 3 * done // evaluations
            if stage > 2:
                break
            self.deadline.progress("Trying decks", "", done, evaluations)
            parent = leaders.decks[done % len(leaders.decks) if stage == 1 else 0]
            attempts = (self._changed(parent, changes, _BOLDNESS[stage]) for _ in range(_TRIES_FOR_A_LEGAL_CHANGE))
            if changed := next((each for each in attempts if self._is_worth_trying(each, tried)), None):
                leaders.enter(changed, only_as_best=stage == 2)
            elif stage == 2 and (misses := misses + 1) == _MISSES_TO_GIVE_UP:
                break
        return leaders.decks[0]

    def _is_worth_trying(self, deck: Deck, tried: set[Hashable]) -> bool:
        if (key := identity(deck)) in tried:
            return False
        tried.add(key)
        if key not in self._is_allowed:
            self._is_allowed[key] = self.allows(deck)
        return self._is_allowed[key]

    def _changes(self, decks: Sequence[Deck]) -> Changes:
        scope, held = Scope(decks[0]), [card for deck in decks for card in deck.copies()]
        costs = {card: scope.view(card).cost() for card in (*self.cards, *held)}
        return Changes(
            self.cards, {card: cost if is_number(cost) else 0 for card, cost in costs.items()}, self.generator
        )

    def _changed(self, deck: Deck, changes: Changes, boldness: float) -> Deck:
        if self.open_choices and self.generator.random() < _CHANGES_OF_CHOICE:
            name = self.generator.choice(list(self.open_choices))
            return replace(deck, choices=deck.choices | {name: self.generator.choice(self.open_choices[name])})
        required = _main_section(self.kept)
        counts = required + changes.of(_main_section(deck) - required, boldness)
        others = [entry for entry in deck.entries if entry.section != MAIN]
        return replace(deck, entries=[*(Entry(card, count, MAIN, card.at) for card, count in counts.items()), *others])


class _Leaders:
    """The best deck of each of the few best kinds, best first. A deck's kind is its costs and its choices."""

    def __init__(self, score: Score, changes: Changes) -> None:
        self._score, self._changes = score, changes
        self._by_kind: dict[Hashable, tuple[float, Deck]] = {}

    @property
    def decks(self) -> list[Deck]:
        return [deck for _, deck in self._by_kind.values()]

    def enter(self, deck: Deck, only_as_best: bool = False) -> None:
        kind = self._changes.curve(_main_section(deck)), show(deck.choices)
        scores = [score for score, _ in self._by_kind.values()]
        last = scores[-1] if len(scores) == _LEADERS else -1
        bar = scores[0] if only_as_best else self._by_kind[kind][0] if kind in self._by_kind else last
        if (score := self._score(deck, bar)) > bar + _ROUNDING:
            self._by_kind[kind] = score, deck
            self._by_kind = dict(sorted(self._by_kind.items(), key=lambda item: -item[1][0])[:_LEADERS])


def _main_section(deck: Deck) -> Counter[Card]:
    return Counter({card: count for (card, section), count in slot_counts(deck).items() if count and section == MAIN})
