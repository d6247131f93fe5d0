"""What is to change in a file of cards, from what a person or the solver asks for."""

from collections.abc import Iterable, Mapping
from typing import Any

from deckwright.checks.costs import declared_cost_findings
from deckwright.checks.scope import Scope
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.nodes import Node
from deckwright.model.values import show
from deckwright.write.splicing.cards.document import CHOICES, COPIES, FIELDS, LINKS, CardsDocument
from deckwright.write.splicing.cards.written import as_written, copies_of
from deckwright.write.splicing.document import Place
from deckwright.write.splicing.values import ABSENT, unquoted, with_value


class CardChanges(dict[Place, Any]):
    def __init__(self, document: CardsDocument) -> None:
        self._document = document

    def _set(self, place: Place, path: tuple[str, ...], value: Any) -> None:
        self[place] = with_value(self._value(place), path, value)

    def _value(self, place: Place) -> Any:
        return self[place] if place in self else self._document.value(place)

    def count(self, card: Card, section: str, change: int) -> int:
        """`change` copies more or fewer, or as many as there are. Gives the change made. A definition stays, at 0."""
        before = int(self._value(place := self._document.place_of(card))[COPIES].get(section, 0))
        self._set(place, (COPIES, section), max(0, before + change) or ABSENT)
        return max(-before, change)

    def set_field(self, card: Card, name: str, value: Any) -> None:
        """A blank value clears it."""
        key = self._document.key_for(name, card)
        self._set(self._document.place_of(card), (FIELDS, key), ABSENT if value in (None, "") else value)

    def define(self, fields: Mapping[str, Any], copies: Mapping[str, int]) -> Place:
        written = {self._document.key_for(name): value for name, value in fields.items() if value not in (None, "")}
        self[place := self._document.free_place(written, self)] = {FIELDS: written, COPIES: dict(copies)}
        return place

    def delete(self, card: Card) -> None:
        """Every line of it, with whatever they say."""
        place = self._document.place_of(card)
        self[place] = None if self._document.defines(card) else {FIELDS: {}, COPIES: {}}

    def put_back(self, card: Card, earlier: CardsDocument) -> None:
        """One that was deleted from an earlier version of the file."""
        value = earlier.value(place := earlier.place_of(card))
        self[self._document.free_place(value[FIELDS], self) if earlier.defines(card) else place] = value

    def choose(self, name: str, value: Any) -> None:
        self._set(CHOICES, (name,), value if isinstance(value, str | bool) else unquoted(show(value)))

    def link(self, key: str, value: str | list[str]) -> None:
        """Another `game`, or another list as `pool`. An empty one takes the key out."""
        self._set(LINKS, (key,), value or ABSENT)

    def reach(self, wanted: Deck) -> None:
        """The counts and choices of another deck. Its cards from neither this file nor a pool get defined here."""
        document, deck = self._document, self._document.deck
        known = {_spot(card): card for card in deck.copies()}
        entries: dict[Card, list[Entry]] = {card: [] for card in known.values()}
        for entry in wanted.entries:
            entries.setdefault(known.get(_spot(entry.card), entry.card), []).append(entry)
        counts: dict[Place, list[Entry]] = {}
        for card, lines in entries.items():
            if _spot(card) in known or (deck.pool_files and card.at.source.name != deck.file):
                counts.setdefault(document.place_of(card), []).extend(lines)
            elif copies := copies_of(lines):
                self.define(as_written(deck, card, document.is_table), copies)
        for place, lines in counts.items():
            if (copies := copies_of(lines)) != self._value(place)[COPIES]:
                self._set(place, (COPIES,), copies)
        for name, value in wanted.choices.items():
            if deck.choices.get(name) != value:
                self.choose(name, value)

    def correct_costs(self) -> None:
        """Takes out each written cost that is wrong, and no other."""
        deck, scope = self._document.deck, Scope(self._document.deck)
        lines = {(entry.at.line, entry.at.column): entry.card for entry in deck.entries}
        said: Iterable[Card] = [*filter(self._document.defines, deck.copies()), *deck.restated]
        for card in said:
            place = self._document.place_of(lines[card.at.line, card.at.column])
            for slip in declared_cost_findings(scope.view(card)):
                name = next(name for name, at in card.places.items() if at is slip.at)
                assert isinstance(slip.at, Node)
                value = ABSENT if deck.ruleset.is_claim(name) else unquoted(show(card.fields[name]))
                self._set(place, (FIELDS, self._document.key_for(name, card)), value)


def _spot(card: Card) -> tuple[object, ...]:
    return card.name, card.id, card.at.source.name, card.at.source.tab, card.at.line, card.at.column
