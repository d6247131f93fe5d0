"""What can be done to the lines of a file of cards, whatever its format."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any

from deckwright.load.formats.card_lines import readings
from deckwright.model.deck import Deck, Entry
from deckwright.model.names import quote, rough_key
from deckwright.write.splicing.cards.written import in_brackets
from deckwright.write.splicing.text import FileText, Splice, refusal


class LineSplicer(ABC):
    """Fields go by their keys as written, and ABSENT clears one. `is_cautious` is for a second try."""

    def __init__(self, file: FileText, deck: Deck, is_cautious: bool) -> None:
        self._file, self._deck, self._is_cautious = file, deck, is_cautious
        self._meaning = deck.ruleset.meaning

    @abstractmethod
    def change(self, entry: Entry, count: int, fields: Mapping[str, Any]) -> None: ...

    @abstractmethod
    def remove(self, entry: Entry) -> None: ...

    @abstractmethod
    def add(self, section: str, count: int, fields: Mapping[str, Any]) -> None: ...

    @abstractmethod
    def move(self, entry: Entry, section: str, count: int, is_bare: bool) -> bool:
        """The line with all that is on it, if the format allows."""

    @abstractmethod
    def choices(self) -> dict[str, Any]:
        """Those that the file itself makes."""

    @abstractmethod
    def choose(self, name: str, value: Any) -> None: ...

    def links(self) -> dict[str, Any]:
        """The file's `game`, and its `pool` as a list, if it has them."""
        return {}

    def link(self, key: str, value: Any) -> None:
        raise refusal(self._file.name, f"it has no place to name its {key}")

    @abstractmethod
    def splices(self) -> Iterable[Splice]: ...

    def can_go(self, entry: Entry) -> bool:
        """Whether a line that only names a card may be removed with its last copy."""
        return not self._is_cautious

    def _label(self, fields: Mapping[str, Any]) -> str | None:
        """The name, for a card that has nothing else."""
        is_name = [self._meaning(key) for key in fields] == ["name"]
        return " ".join(str(next(iter(fields.values()))).split()) if is_name else None

    def _reworded(self, line: str, entry: Entry, count: int, name: str | None = None) -> str:
        """A line such as `4x Kindle (ABC) 12` with another count or name."""
        card = entry.card
        known = {rough_key(each) for each in (card.name, card.original_name, card.id) if each}
        known |= {each.partition("//")[0] for each in known}
        every = list(readings(line))
        named = (
            each for each in every if rough_key(each.name).partition("/")[0] in known or rough_key(each.name) in known
        )
        reading = next(named, None) or next((each for each in every if each.copies == str(entry.count)), None)
        if reading is None or (start := line.find(reading.name.split()[0], _after_count(line, reading.copies))) < 0:
            raise refusal(self._file.name, f"the count cannot be found in {quote(line)}")
        end = line.index(last := reading.name.split()[-1], start + len(reading.name) - len(last)) + len(last)
        ahead, written, behind = line[:start], name or line[start:end], line[end:]
        if name and card.id:
            behind = in_brackets(card.id).sub("", behind)
        if count == entry.count:
            return ahead + written + behind
        if reading.copies is None:
            return f"{ahead}{count} {written}{behind}"
        if reading.copies in ahead:
            return ahead.replace(reading.copies, str(count), 1) + written + behind
        before, _, after = _around_count(behind, reading.copies)
        return f"{ahead}{written}{before}{count}{after}"


def _after_count(line: str, copies: str | None) -> int:
    """A name may start with the digits of its own count."""
    return len(copies) if copies and line.startswith(f"{copies} ") else 0


def _around_count(text: str, copies: str) -> tuple[str, str, str]:
    """In `(M4) 14 x4`, the 4 that has an x or a colon before it."""
    for mark in ("x", "X", "×", "x ", "X ", "× ", ":", ": ", "\t"):
        before, found, after = text.partition(mark + copies)
        if found and not after[:1].isdigit() and not before[-1:].isalpha():
            return before + mark, copies, after
    return text.partition(copies)
