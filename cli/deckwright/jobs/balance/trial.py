"""What every experiment has: a way to get its matches played, and the result of one run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy

from deckwright.analysis.balance.effects import Effect, Matches
from deckwright.model.deck import Card, Deck
from deckwright.model.progress import Progress, Terminated
from deckwright.model.ruleset import Ruleset
from deckwright.play.match import Match, Outcome, shares_of
from deckwright.play.simulation import batch_size, batched, in_order

_Fixture = TypeVar("_Fixture")


class Ending(NamedTuple):
    shares: list[float]
    is_drawn: bool

    @classmethod
    def of(cls, match: Match) -> "Ending":
        return cls(shares_of(match), match.outcome is Outcome.DRAW)


def matches_of(endings: Sequence[Ending], tables: Any, firsts: Any) -> Matches:
    shares, is_drawn = (numpy.array(column) for column in zip(*endings, strict=True))
    return Matches(tables[: len(endings)], firsts[: len(endings)], shares, is_drawn)


class Group(NamedTuple):
    """The cards that have one value of a field, or the decks that make one choice."""

    field: str
    value: Any
    effect: Effect
    is_choice: bool


@dataclass(frozen=True)
class Trial:
    effects: dict[Card, Effect]
    # Why a card cannot be judged. It may have an effect all the same.
    unknown: dict[Card, str]
    matches: Matches
    # How many cards a side has, among which one copy counts.
    size: float
    # An empty deck of the game, under which costs are worked out.
    base: Deck
    methods: list[str]
    groups: list[Group] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Repricing(NamedTuple):
    """Versions that stand in for some of the cards, and the rules that they need."""

    versions: Mapping[Card, Card]
    ruleset: Ruleset

    def of(self, deck: Deck) -> Deck:
        entries = [replace(entry, card=self.versions.get(entry.card, entry.card)) for entry in deck.entries]
        return replace(deck, entries=entries, ruleset=self.ruleset)


class Experiment(Protocol):
    def run(self, games: int, seed: str, activity: str, repricing: Repricing | None = None) -> Trial: ...


@dataclass
class Runner:
    bots: str
    executor: Executor | None
    progress: Progress
    # What ended the last run early, for whoever has dealt with its results to raise again.
    interruption: BaseException | None = None

    def play(
        self,
        work: Callable[[list[_Fixture]], tuple[list[Ending], Any]],
        fixtures: Iterable[_Fixture],
        count: int,
        activity: str,
        take: Callable[[Any], object],
    ) -> list[Ending]:
        """`work` plays a batch, and `take` is given what it found beside the endings."""
        endings: list[Ending] = []
        try:
            for more, found in in_order(work, batched(fixtures, batch_size([self.bots])), self.executor):
                take(found)
                endings += more
                self.progress(activity, "", len(endings), count)
        except (KeyboardInterrupt, Terminated) as interruption:
            if not endings:
                raise
            self.interruption = interruption
        return endings
