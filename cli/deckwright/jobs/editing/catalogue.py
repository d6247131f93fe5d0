"""The cards of a file and its pools: to search, filter and sort, and to pick from for a job."""

import itertools
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from deckwright.checks.scope import Scope
from deckwright.checks.selection import check_card_names
from deckwright.formula.errors import AlreadyReportedError
from deckwright.jobs.editing.oversights import oversights
from deckwright.jobs.editing.plain_text import PrintedWords, search_terms
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import counted, quote, rough_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN, SHEET
from deckwright.model.source import Position
from deckwright.model.values import Number, is_number, show
from deckwright.model.wording import in_words

_MOST_CHOICES, _MOST_NUMBERS, _LONGEST_CHOICE = 40, 12, 40
_readings = itertools.count()


@dataclass(frozen=True, kw_only=True)
class Query:
    """A card must have every word of `search`, and one of the values in each of `filters`."""

    search: str = ""
    filters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    ranges: Mapping[str, tuple[float | None, float | None]] = field(default_factory=dict)
    only: Literal["", "deck", "findings"] = ""
    sort: str = ""
    descending: bool = False


@dataclass(frozen=True)
class Facet:
    """A field to filter by: with how many cards have each value or, for many numbers, their span."""

    name: str
    title: str
    counts: list[tuple[str, int]]
    span: tuple[float, float] | None = None


class PoolIndex:
    """The cards that stay the same while a deck is edited: those of its pools, or all of a file that is a pool."""

    def __init__(self, deck: Deck, is_pool: bool) -> None:
        cards, faults = (list(deck.copies()), []) if is_pool else deck.pool_cards()
        self.reading = next(_readings)
        self.cards = _keyed(cards, {})
        self.keys = {card: key for key, card in self.cards.items()}
        self.notes = (
            [f"Left out {counted(len(faults), 'pool card')} with errors. The first: {faults[0]}"] if faults else []
        )
        # All of them as one deck, with the file's own cards.
        everything = dict.fromkeys([*cards, *deck.copies()])
        self.deck = deck if is_pool else replace(deck, entries=[Entry(card, 1, MAIN, card.at) for card in everything])
        self.scope = Scope(self.deck)
        self.search_texts: dict[Card, str] = {}
        self.facets: list[Facet] | None = None
        self.printed_words = PrintedWords(deck)
        # What drawing each card has turned up, by its key. None until all have been drawn.
        self.face_findings: dict[str, list[Finding]] | None = None

    @cached_property
    def oversights(self) -> list[tuple[Card, Finding]]:
        return list(oversights(self.deck.copies(), self.deck.ruleset))


def owners_of(findings: Sequence[Finding], cards: Iterable[Card]) -> Iterator[tuple[Card | None, Finding]]:
    """Each with its card. Of two cards with one name, that is the last one to start at or above it."""
    namesakes: dict[tuple[str | None, str | None], list[Card]] = {}
    rows: dict[tuple[object, ...], list[Card]] = {}
    for card in cards if findings else ():
        namesakes.setdefault((card.name, card.id), []).append(card)
        if "name" not in card.fields:
            rows[*_part(card.at), card.at.line, card.at.column] = [card]
    for found in findings:
        at = found.at
        named = namesakes.get((found.card, found.id)) or (rows.get((*_part(at), at.line, at.column), []) if at else [])
        beside = (card for card in named if at and _part(card.at) == _part(at) and card.at.line <= at.line)
        yield max(beside, key=lambda card: card.at.line, default=next(iter(named), None)), found


def _part(at: Position) -> tuple[str, str | None]:
    return at.source.name, at.source.tab


def _keyed(cards: Sequence[Card], taken: Mapping[str, Card]) -> dict[str, Card]:
    """Where no id or name tells a card, what is written in it does. Its place would pass to another in a sort."""
    keyed: dict[str, Card] = {}
    tries: Counter[str] = Counter()
    uses = Counter(card.id or card.name for card in cards)
    for card in cards:
        label = card.id or (card.name if "name" in card.fields else "")
        if not label or uses[label] > 1:
            written = [at.texts() for at in card.places.values() if isinstance(at, Node)]
            label += f"~{zlib.crc32(ascii(written).encode()):x}"
        key = label
        while key in keyed or key in taken:
            tries[label] += 1
            key = f"{label}~{tries[label]}"
        keyed[key] = card
    return keyed


class Catalogue:
    """A card's key is its id or name, so it stays the same when the file is read again."""

    def __init__(self, deck: Deck, findings: Sequence[Finding], index: PoolIndex) -> None:
        self.index, self._deck, self._ruleset = index, deck, deck.ruleset
        self.copies = deck.copies()
        self._own = _keyed([card for card in self.copies if card not in index.keys], index.cards)
        self._own_keys = {card: key for key, card in self._own.items()}
        self.cards = [*self._own.values(), *index.cards.values()]
        self._scope, self._verdicts = Scope(deck), findings
        self._findings: dict[Card | None, list[Finding]] | None = None

    @property
    def findings(self) -> dict[Card | None, list[Finding]]:
        """By card, errors first. None has those of no one card."""
        if self._findings is None:
            pairs = list(owners_of(self._verdicts, self.copies))
            told = {(card, found.rule) for card, found in pairs}
            pairs += (
                (now, found)
                for card, found in self.index.oversights
                if (now := self._as_it_is_now(card)) and (now, found.rule) not in told
            )
            drawn = self.index.face_findings or {}
            pairs += ((card, found) for key in drawn if (card := self.get(key)) for found in drawn[key])
            self._findings = {}
            for card, found in sorted(pairs, key=lambda pair: pair[1].severity != "error"):
                self._findings.setdefault(card, []).append(found)
        return self._findings

    def _as_it_is_now(self, card: Card) -> Card | None:
        """None if it has been edited since the index was made."""
        now = card if self.key(card) else self._own.get(card.id or card.name)
        return now if now and now.fields == card.fields else None

    def learn_face_findings(self, findings: Sequence[Finding]) -> None:
        by_key: dict[str, list[Finding]] = {}
        for card, found in owners_of(findings, self.cards):
            if card and found not in by_key.setdefault(self.key(card), []):
                by_key[self.key(card)].append(found)
        self.index.face_findings, self._findings = by_key, None

    def forget_faces(self) -> None:
        """The cards are the same, but look otherwise."""
        self.index.reading, self.index.face_findings, self._findings = next(_readings), None, None

    def get(self, key: str) -> Card | None:
        return self._own.get(key) or self.index.cards.get(key)

    def card(self, key: str) -> Card:
        if not (card := self.get(key)):
            gone = "That card has been changed or taken out meanwhile."
            raise usage_error(gone if "~" in key else f"There is no card called {quote(key)} any more.")
        return card

    def key(self, card: Card) -> str:
        return self.index.keys.get(card) or self._own_keys.get(card, "")

    def is_own(self, card: Card) -> bool:
        return card in self._own_keys

    def stamp(self, card: Card) -> str:
        """Changes whenever the card's face may have."""
        return f"{self.index.reading}.{zlib.crc32(ascii(card.fields).encode()):x}"

    def value(self, card: Card, name: str) -> Any:
        if name != "cost":
            return card.sheet if self._ruleset.means_the_tab(name) else card.fields.get(name)
        try:
            return (self._scope if self.is_own(card) else self.index.scope).view(card).cost()
        except AlreadyReportedError:
            return None

    def terms(self, card: Card) -> dict[str, Number]:
        try:
            return self._scope.view(card).terms()
        except AlreadyReportedError:
            return {}

    def words(self, card: Card, name: str) -> str:
        if name == "cost" and not self._ruleset.spec.cost:
            return card.shown(name) or in_words(card.fields.get(name), None, self._ruleset)
        return card.shown(name) or in_words(self.value(card, name), self._ruleset.fields.get(name), self._ruleset)

    @cached_property
    def columns(self) -> dict[str, str]:
        """The title of each field that some card has."""
        ruleset, cards = self._ruleset, self.cards
        used = {name for card in cards for name in card.fields} | ({"cost"} if ruleset.spec.cost else set())
        own = [name for name, part in ruleset.fields.items() if name not in BUILT_IN_FIELDS and not part.ignore]
        names = [name for name in ("id", "cost", *own, "text", "flavor", "notes") if name in used]
        has_tabs = ruleset.means_the_tab(SHEET) and len({card.sheet for card in cards}) > 1
        return {name: ruleset.title_of(name) for name in [*([SHEET] if has_tabs else []), *names]}

    def numeric_columns(self) -> list[str]:
        """Those in which most cards that have a value have a number."""
        kinds = {
            name: Counter(
                is_number(self.value(card, name)) for card in self.cards if self.value(card, name) is not None
            )
            for name in self.columns
            if name != "id"
        }
        return [name for name, tally in kinds.items() if tally[True] > tally[False]]

    @cached_property
    def reported(self) -> dict[tuple[str, str | None], Card]:
        """Each card by the name and id that it has in `whole`, and so in a job's report."""
        uses = Counter((card.name, card.id) for card in self.cards)
        return {
            (card.name, f"{card.id or card.name}~{number}" if uses[card.name, card.id] > 1 else card.id): card
            for number, card in enumerate(self.cards, 1)
        }

    def whole(self) -> Deck:
        """Every card once, as a pool. Those that share a name and an id are numbered in their ids."""
        cards = (card if card.id == its_id else replace(card, id=its_id) for (_, its_id), card in self.reported.items())
        return replace(self._deck, entries=[Entry(card, 1, MAIN, card.at) for card in cards], pool=None)

    @cached_property
    def fingerprint(self) -> int:
        """The same for two readings with the same cards, deck and rules."""
        lines = [(self.key(entry.card), entry.count, entry.section) for entry in self._deck.entries]
        cards = [card.fields for card in self.cards]
        return hash(repr((cards, lines, self._deck.choices, self._ruleset.spec, self._ruleset.settings)))

    def facets(self) -> list[Facet]:
        if self.index.facets is None or self._own:
            found = (self._facet(name) for name in self.columns if name not in BUILT_IN_FIELDS or name == "cost")
            self.index.facets = [facet for facet in found if facet]
        return self.index.facets

    def _facet(self, name: str) -> Facet | None:
        counts = Counter(item for card in self.cards for item in self._items(card, name))
        numbers, title = [value for value in counts if is_number(value)], self.columns[name]
        if len(numbers) > _MOST_NUMBERS:
            return Facet(name, title, [], (float(min(numbers)), float(max(numbers))))
        tells_little = len(counts) < 2 and counts.total() in (0, len(self.cards))
        if tells_little or len(counts) > _MOST_CHOICES or max(len(show(each)) for each in counts) > _LONGEST_CHOICE:
            return None
        return Facet(name, title, [(show(value), counts[value]) for value in sorted(counts, key=_rank)])

    def _items(self, card: Card, name: str) -> Iterable[Any]:
        value = self.value(card, name)
        if not isinstance(value, list | dict):
            return () if value is None else (value,)
        # An ability goes by its verb.
        items = (item.get("do") if isinstance(item, dict) else item for item in value)
        return {item for item in items if not isinstance(item, list | dict | None)}

    def _search_text(self, card: Card) -> str:
        texts = {} if self.is_own(card) else self.index.search_texts
        if card not in texts:
            # A field that is true is printed as its title.
            said = (
                title if card.fields.get(name) is True else self.words(card, name)
                for name, title in self.columns.items()
            )
            texts[card] = self.index.printed_words.to_search([card.name, *said])
        return texts[card]

    def find(self, query: Query) -> list[Card]:
        cards = self.cards
        if query.only:
            cards = [card for card in cards if (self.copies if query.only == "deck" else self.findings).get(card)]
        for name, wanted in query.filters.items():
            cards = [card for card in cards if not wanted or any(show(it) in wanted for it in self._items(card, name))]
        for name, span in query.ranges.items():
            cards = [card for card in cards if any(_is_in(item, *span) for item in self._items(card, name))]
        for term in search_terms(query.search):
            cards = [card for card in cards if term in self._search_text(card)]
        if not query.sort:
            return cards[::-1] if query.descending else cards
        values = {card: card.name if query.sort == "name" else self.value(card, query.sort) for card in cards}
        filled = (card for card in cards if values[card] is not None)
        ranked = sorted(filled, key=lambda card: _rank(values[card]), reverse=query.descending)
        return ranked + [card for card in cards if values[card] is None]


def _is_in(value: Any, least: float | None, most: float | None) -> bool:
    return is_number(value) and (least is None or float(value) >= least) and (most is None or float(value) <= most)


def _rank(value: Any) -> tuple[int, Any]:
    """Numbers come before words."""
    first = value[0] if isinstance(value, list) and value else value
    return (0, first) if is_number(first) else (1, rough_key(show(value)))


def without_unreadable(deck: Deck) -> tuple[Deck, list[Finding]]:
    """Gives the errors of what is left out too. Raises CardsError if that is everything."""
    scope, cards = Scope(deck), list(deck.copies())
    errors = errors_in(deck.findings)
    faulty = {card for card, _ in owners_of(errors, cards) if card}
    for card in cards:
        try:
            scope.view(card).cost()
        except AlreadyReportedError:
            faulty.add(card)
    if not errors and not faulty:
        return deck, []
    errors = [*errors, *errors_in(scope.findings)] or deck.choice_findings
    if not (entries := [entry for entry in deck.entries if entry.card not in faulty]):
        raise CardsError(*errors)
    warnings = [finding for finding in deck.findings if finding.severity != "error"]
    restated = [card for card in deck.restated if card not in faulty]
    return replace(deck, entries=entries, findings=warnings, restated=restated, is_pool=True), errors


def picked(deck: Deck, is_wanted: Callable[[Card], bool], where: str | None) -> Deck:
    """The other cards stay with a count of 0, so that colours and symbols are shared out as before."""
    if where:
        check_card_names(where, deck.copies(), "where")
    if all(map(is_wanted, deck.copies())):
        return deck
    entries = [entry if is_wanted(entry.card) else replace(entry, count=0) for entry in deck.entries]
    return replace(deck, entries=entries, is_pool=True)
