"""What a file itself says of each card, by the keys that it uses."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from deckwright.load.formats.card_lines import readings
from deckwright.load.formats.listing import spelt_out
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.names import name_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import PLACEMENT_KEYS, Ruleset
from deckwright.model.source import Position
from deckwright.model.values import show
from deckwright.write.decks import TypedNumber, as_cell, written_deck
from deckwright.write.splicing.values import ABSENT, unquoted, value_of

IDENTITY = ("name", "id")


def is_defined_in(deck: Deck, card: Card) -> bool:
    is_unknown = not card.places and "name" in card.fields
    return card.at.source.name == deck.file and not is_unknown


def defines(entry: Entry) -> bool:
    at, card = entry.at, entry.card.at
    return (at.source.name, at.line, at.column) == (card.source.name, card.line, card.column)


def fields_on(line: Position, ruleset: Ruleset, but: Iterable[str] = ()) -> dict[str, Any]:
    """All that is filled in, whether or not the game knows it, apart from how the card is in the deck."""
    entries = line.all_entries if isinstance(line, Node) else {}
    if len(entries) == 1 and not line.source.is_table and not ruleset.meaning(key := next(iter(entries))):
        entries = entries[key].entries
    left_out = {*PLACEMENT_KEYS, *but}
    return {key: value_of(node) for key, node in entries.items() if node.value and ruleset.meaning(key) not in left_out}


def new_identity(line: Entry, card: Card, needs_id: bool, ruleset: Ruleset) -> dict[str, Any]:
    """What must change on a line, by name or id as it has them, to go on meaning its card now that that is `card`."""
    assert isinstance(line.at, Node)
    node, old, its_id = spelt_out(line.at, ruleset), line.card, card.id or ""
    said = {ruleset.meaning(key): name_key(cell.text) for key, cell in node.entries.items() if cell.text}
    old_id, old_name = name_key(old.id or ""), name_key(old.original_name)
    labels = [name_key(reading.name) for reading in readings(node.text)] if node.text else [said.get("name", "")]
    if old_id and old_id in labels and old_name not in labels:
        return {"name": its_id or card.original_name} if old.id != card.id else {}
    if node.text:
        has_id = bool(old.id and in_brackets(old.id).search(node.text))
        needs_id = (needs_id and not has_id) or (has_id and old.id != card.id)
        if not needs_id and old.original_name == card.original_name:
            return {}
        return {"name": card.original_name + (f" ({its_id})" if its_id and (needs_id or has_id) else "")}
    fields: dict[str, Any] = (
        {"name": card.original_name} if "name" in said and old.original_name != card.original_name else {}
    )
    # Any other id is that of the site which the list came from.
    if (said["id"] == old_id and old.id != card.id) if "id" in said else needs_id:
        fields |= {"id": its_id} if its_id else {"name": card.original_name, "id": ABSENT}
    return fields


def is_astray(line: Entry, ruleset: Ruleset) -> bool:
    """It means no card, or gives an id that its card does not have: as it does once that has been renamed."""
    assert isinstance(line.at, Node)
    node = spelt_out(line.at, ruleset)
    ids = [cell.text for key, cell in node.entries.items() if cell.text and ruleset.meaning(key) == "id"]
    ids += re.findall(r"[(\[](.+?)[)\]]", node.text)
    return not line.card.places or any(name_key(each) != name_key(line.card.id or "") for each in ids)


def in_brackets(its_id: str) -> re.Pattern[str]:
    return re.compile(rf"\s*[(\[]{re.escape(its_id)}[)\]]", re.IGNORECASE)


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
