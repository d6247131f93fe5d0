"""What a file itself says of each card, by the keys that it uses."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.nodes import Node
from deckwright.model.ruleset import PLACEMENT_KEYS, Ruleset
from deckwright.model.source import Position
from deckwright.model.values import show
from deckwright.write.decks import TypedNumber, as_cell, written_deck
from deckwright.write.splicing.values import unquoted, value_of

IDENTITY = ("name", "id")


def is_defined_in(deck: Deck, card: Card) -> bool:
    is_unknown = not card.places and "name" in card.fields
    return card.at.source.name == deck.file and not is_unknown


def defines(entry: Entry) -> bool:
    at, card = entry.at, entry.card.at
    return (at.source.name, at.line, at.column) == (card.source.name, card.line, card.column)


def fields_on(line: Position, ruleset: Ruleset, but: Iterable[str] = ()) -> dict[str, Any]:
    """All that is filled in, whether or not the game knows it, apart from how the card is in the deck."""
    entries = line.entries if isinstance(line, Node) else {}
    if len(entries) == 1 and not line.source.is_table and not ruleset.meaning(key := next(iter(entries))):
        entries = entries[key].entries
    left_out = {*PLACEMENT_KEYS, *but}
    return {key: value_of(node) for key, node in entries.items() if node.value and ruleset.meaning(key) not in left_out}


def copies_of(entries: Iterable[Entry]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for entry in entries:
        counts[entry.section] += entry.count
    return dict(+counts)


def as_written(deck: Deck, card: Card, is_table: bool) -> dict[str, Any]:
    """A card from elsewhere, as the deck's file would define it. It goes by the names of its fields."""
    alone = replace(deck, entries=[Entry(card, 1, "", card.at)])
    fields = written_deck(alone, deck.at.source.folder, lambda _: True).lines[0].fields
    plain = {name: _plain(as_cell(value) if is_table else value) for name, value in fields.items()}
    return {name: value for name, value in plain.items() if value not in (None, "", [], {})}


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, TypedNumber):
        return unquoted(value.spelling)
    return unquoted(show(value)) if isinstance(value, Fraction) else str(value) if isinstance(value, str) else value
