"""How one version of a deck differs from another, line by line."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

from deckwright.load.formats.card_lines import readings
from deckwright.model.deck import Deck, Entry
from deckwright.model.names import field_key, rough_key
from deckwright.write.decks import WrittenLine


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class CannotReviseError(Exception):
    """The change does not fit the way that the file is written."""


@dataclass
class Changes:
    """`recounted` has the new count of each line that changes. At 0 the line goes."""

    before: Deck
    recounted: dict[Entry, int]
    added: list[WrittenLine]
    # Lines whose card is another now.
    redefined: dict[Entry, WrittenLine]
    chosen: dict[str, Any]


def _key(entry: Entry) -> tuple[object, ...]:
    at = entry.card.at
    return entry.section, entry.card.name, at.source.name, at.line, at.column


def changes_between(before: Deck, after: Deck, lines_after: list[WrittenLine]) -> Changes:
    """Where a card has several lines, the last takes what is added and the first keeps its copies longest."""
    lines, earlier = dict(zip(after.entries, lines_after, strict=True)), {entry.at: entry for entry in before.entries}
    redefined = {}
    for entry in after.entries:
        if (old := earlier.get(entry.at)) and old.card.fields != entry.card.fields:
            redefined[old] = lines.pop(entry)
    left: Counter[object] = Counter()
    for entry in lines:
        left[_key(entry)] += entry.count
    last_lines = {_key(entry): entry for entry in before.entries if entry not in redefined}
    recounted = {}
    for entry in (entry for entry in before.entries if entry not in redefined):
        key = _key(entry)
        count = left[key] if last_lines[key] is entry else min(entry.count, left[key])
        left[key] -= count
        if count != entry.count:
            recounted[entry] = count
    added = [line for entry, line in lines.items() if _key(entry) not in last_lines]
    chosen = {name: value for name, value in after.choices.items() if before.choices.get(name) != value}
    return Changes(before, recounted, added, redefined, chosen)


def names_choice(key: str, name: str, deck: Deck) -> bool:
    return field_key(key) in map(field_key, [name, *deck.ruleset.spec.choices[name].aliases])


def line_starts(text: str) -> list[int]:
    """Where each line starts, and then where the text ends."""
    return [0, *accumulate(map(len, re.findall(r"[^\n]*\n|[^\n]+", text)))]


def with_count(line: str, entry: Entry, count: int) -> str:
    """A line such as `4x Kindle (ABC) 12` with another count."""
    names = {rough_key(entry.card.name), rough_key(entry.card.id or "")}
    reading = next((each for each in readings(line) if rough_key(each.name) in names), None)
    if reading is None or (start := line.find(reading.name)) < 0:
        raise CannotReviseError
    if reading.copies is None:
        return f"{line[:start]}{count} {line[start:]}"
    ahead, behind = line[:start], line[start + len(reading.name) :]
    if reading.copies in ahead:
        return ahead.replace(reading.copies, str(count), 1) + reading.name + behind
    return ahead + reading.name + behind.replace(reading.copies, str(count), 1)
