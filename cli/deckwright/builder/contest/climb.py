"""Improves a legal deck by changes, going by a score that it is handed."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckwright.builder.collection import OwnedCards
from deckwright.builder.contest.changes import Changes
from deckwright.builder.search import Deadline
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.ruleset import MAIN
from deckwright.model.values import is_number, show

_TRIES_FOR_A_LEGAL_CHANGE = 60
_CHANGES_OF_CHOICE = 0.15

# Given a deck and the score to beat. Of a deck that plainly does not, any lower number will do.
Score = Callable[[Deck, float], float]


def identity(deck: Deck) -> Hashable:
    return frozenset(_counts(deck).items()), show(deck.choices)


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

    def allows(self, deck: Deck) -> bool:
        if _counts(self.kept) - _counts(deck) or (self.owned and self.owned.lacking(deck)):
            return False
        return judge(Scope(deck)).legal

    def climb(self, starts: Sequence[Deck], score: Score, evaluations: int, share_of_time: float = 1) -> Deck:
        """From the best of `starts`, for at most that share of the time that is left."""
        stop = self.deadline.seconds_left() * (1 - share_of_time)
        best, best_score = starts[0], score(starts[0], -1)
        for deck in starts[1:]:
            if (rival := score(deck, best_score)) > best_score:
                best, best_score = deck, rival
        changes, tried = self._changes(best), set(map(identity, starts))
        for done in range(evaluations if self.cards else 0):
            if self.deadline.seconds_left() <= max(0, stop):
                self.was_cut_short = True
                break
            self.deadline.progress("Trying decks", "", done, evaluations)
            boldness = 0.7 if done < evaluations / 3 else 0.1
            attempts = (self._changed(best, changes, boldness) for _ in range(_TRIES_FOR_A_LEGAL_CHANGE))
            if changed := next((each for each in attempts if identity(each) not in tried and self.allows(each)), None):
                tried.add(identity(changed))
                if (rival := score(changed, best_score)) > best_score:
                    best, best_score = changed, rival
        return best

    def _changes(self, deck: Deck) -> Changes:
        scope = Scope(deck)
        costs = {card: scope.view(card).cost() for card in (*self.cards, *deck.copies())}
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


def _counts(deck: Deck) -> Counter[tuple[Card, str]]:
    return Counter((entry.card, entry.section) for entry in deck.entries for _ in range(entry.count))


def _main_section(deck: Deck) -> Counter[Card]:
    return Counter({card: count for (card, section), count in _counts(deck).items() if section == MAIN})
