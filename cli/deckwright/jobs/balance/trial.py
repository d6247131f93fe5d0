"""What both experiments have: the cards under test, a way to get matches played, and the result of one run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

import numpy

from deckwright.analysis.balance_report import Effect
from deckwright.analysis.effects import Array, Matches
from deckwright.builder.base_decks import choice_options
from deckwright.checks.costs import declared_cost_findings
from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.jobs.result import notes_of
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model import limits
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, DeckwrightError, Finding, errors_in, usage_error
from deckwright.model.names import field_key, name_key
from deckwright.model.progress import Progress, Terminated
from deckwright.model.ruleset import MAIN, Ruleset
from deckwright.play.match import Match, Outcome, shares_of
from deckwright.play.match_setup import MatchSetup, piece_of, seats_for, text_only_cards
from deckwright.play.simulation import batch_size, batched, in_order

_Fixture = TypeVar("_Fixture")


@dataclass(frozen=True)
class CardsUnderTest:
    """A card that several files have is one card, in `files` too."""

    files: list[Deck]
    # Each card with its cost, in the order of the files.
    costs: dict[Card, Any]
    choices: dict[str, list[Any]]
    setup: MatchSetup
    # Those that do nothing in a match, and those with some text that does nothing.
    only_text: set[Card]
    unhandled: dict[Card, list[str]]
    findings: list[Finding]
    notes: list[str]


def open_cards(loader: Loader, names: Sequence[DeckOrFile], effort: int, seats: int | None) -> CardsUnderTest:
    # A file that is named twice must not double a shared deck.
    decks = list({deck.file: deck for deck in loader.all_of(loader.deck, names)}.values())
    if faults := [finding for deck in decks for finding in errors_in(deck.findings)]:
        raise CardsError(*faults)
    ruleset = decks[0].ruleset
    # A pool has no need to choose, but what is chosen has to exist.
    if mistakes := [
        finding
        for deck in decks
        for finding in deck.choice_findings
        if finding.at is None or finding.at.source is not deck.at.source
    ]:
        raise DeckwrightError(*mistakes[:1])
    pinned = [name for name in ruleset.spec.choices if field_key(name) in map(field_key, loader.choices)]
    files, choices = _sharing_cards(decks), choice_options(decks, pinned)
    cards = list(dict.fromkeys(card for deck in files for card in deck.copies()))
    if not 0 < len(cards) <= limits.BALANCE_CARDS:
        hint = f"It takes 1 to {limits.BALANCE_CARDS:,}: name the files of one set or one format at a time."
        raise usage_error(f"There are {len(cards):,} cards to balance.", hint)
    first = {name: values[0] for name, values in choices.items()}
    empties = [replace(deck, entries=[], choices=first, choice_findings=[], restated=[]) for deck in files]
    # Those with no copies are not tested, but an engine may make them.
    spare = [entry for deck in files for entry in deck.entries if not entry.count]
    whole = replace(empties[0], entries=[Entry(card, 1, MAIN, card.at) for card in cards])
    # A shared section is played as it is listed, where other decks are drawn at random.
    listed = replace(empties[0], entries=[entry for deck in files for entry in deck.entries])
    setup, scope = (
        setup_for(
            [listed if ruleset.shared_sections else replace(whole, entries=whole.entries + spare), *empties[1:]],
            True,
            loader,
            effort,
        ),
        Scope(whole),
    )
    setup = replace(setup, seats=seats_for(ruleset, setup.engine, seats))
    costs = {card: priced.cost for card, priced in zip(cards, price_cards(scope, True).cards, strict=True)}
    if miswritten := [finding for card in cards for finding in declared_cost_findings(scope.view(card))]:
        raise CardsError(*miswritten)
    pieces = {card: piece_of(card, scope, setup.engine) for card in cards}
    only_text = {card for card, piece in pieces.items() if setup.engine.is_only_text(piece)}
    unhandled = {card: clauses for card, piece in pieces.items() if (clauses := setup.engine.unhandled(piece))}
    findings = text_only_cards([whole], setup)
    return CardsUnderTest(
        [listed] if ruleset.shared_sections else files,
        costs,
        choices,
        setup,
        only_text,
        unhandled,
        findings,
        notes_of(decks),
    )


def _sharing_cards(decks: Sequence[Deck]) -> list[Deck]:
    """Cards of one name are one card if they agree in all that a match can see."""
    known: dict[tuple[str | None, str], list[Card]] = {}

    def played_as(card: Card) -> dict[str, Any]:
        return {name: value for name, value in card.fields.items() if name not in ("flavor", "image", "notes")}

    def shared(card: Card) -> Card:
        namesakes = known.setdefault((card.id, name_key(card.name)), [])
        if not (same := next((other for other in namesakes if played_as(other) == played_as(card)), None)):
            namesakes.append(card)
        return same or card

    return [replace(deck, entries=[replace(each, card=shared(each.card)) for each in deck.entries]) for deck in decks]


# Each side's share of the win, and whether the match was drawn.
Ending = tuple[list[float], bool]


def ending_of(match: Match) -> Ending:
    return shares_of(match), match.outcome is Outcome.DRAW


class KindEffect(NamedTuple):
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
    kinds: list[KindEffect] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Repricing(NamedTuple):
    """Versions that stand in for some of the cards, and the rules that they need."""

    versions: Mapping[Card, Card]
    ruleset: Ruleset

    def of(self, deck: Deck) -> Deck:
        entries = [replace(entry, card=self.versions.get(entry.card, entry.card)) for entry in deck.entries]
        return replace(deck, entries=entries, ruleset=self.ruleset)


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
        line_ups: Array,
        firsts: Array,
        activity: str,
        take: Callable[[Any], object],
    ) -> Matches:
        """`work` plays a batch, and `take` is given what it found beside the endings. The arrays go by fixture."""
        endings: list[Ending] = []
        try:
            for more, found in in_order(work, batched(fixtures, batch_size([self.bots])), self.executor):
                take(found)
                endings += more
                self.progress(activity, "", len(endings), len(firsts))
        except (KeyboardInterrupt, Terminated) as interruption:
            if not endings:
                raise
            self.interruption = interruption
        shares, is_drawn = (numpy.array(column) for column in zip(*endings, strict=True))
        return Matches(line_ups[: len(endings)], firsts[: len(endings)], shares, is_drawn)
