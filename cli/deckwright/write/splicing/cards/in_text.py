"""The lines of a list of cards in plain text."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from deckwright.load.formats.card_lines import readings
from deckwright.model.deck import Deck, Entry
from deckwright.model.ruleset import MAIN
from deckwright.model.source import Position
from deckwright.model.values import show
from deckwright.write.splicing.cards.lines import LineSplicer
from deckwright.write.splicing.text import FileText, Splice, refusal
from deckwright.write.splicing.values import ABSENT

_PAIR = re.compile(r"^[ \t]*([^\W\d][\w -]*?)[ \t]*:[ \t]*(\S.*?)[ \t]*$", re.MULTILINE)
_COMMENT = re.compile(r"\s+(# .*)")


class TextLines(LineSplicer):
    def __init__(self, file: FileText, deck: Deck, is_cautious: bool) -> None:
        super().__init__(file, deck, is_cautious)
        self._splices: list[Splice] = []
        self._added: dict[str, list[str]] = {}
        # The reader counts lines at more kinds of break than these offsets do.
        self._starts = [0, *(match.end() for match in re.finditer("[\n\x85\u2028\u2029]", file.text))]

    def _span(self, at: Position) -> tuple[int, int, int]:
        """Where the line starts, where its card does, and where it ends."""
        start = self._starts[at.line - 1]
        return start, start + at.column - 1, self._starts[at.line] - 1

    def _name(self, fields: Mapping[str, Any]) -> str:
        meanings = {self._meaning(key): value for key, value in fields.items()}
        if not meanings or meanings.keys() - {"name", "id"}:
            hint = "Keep the cards in a sheet, or the deck in a .yaml file."
            raise refusal(self._file.name, "a text list holds only the names of cards", hint)
        return " ".join(show(meanings.get("id") or meanings["name"]).split())

    def change(self, entry: Entry, count: int, fields: Mapping[str, Any]) -> None:
        _, start, end = self._span(entry.at)
        name = self._name(fields) if fields else None
        self._splices.append(Splice(start, end, self._reworded(self._file.text[start:end], entry, count, name)))

    def remove(self, entry: Entry) -> None:
        start, card, end = self._span(entry.at)
        comment = _COMMENT.search(self._file.text, card, end)
        self._splices.append(Splice(start, end + 1, f"{comment[1]}\n" if comment else ""))

    def add(self, section: str, count: int, fields: Mapping[str, Any]) -> None:
        self._added.setdefault(section, []).append(f"{count} {self._name(fields)}")

    def move(self, entry: Entry, section: str, count: int, is_bare: bool) -> bool:
        start, card, end = self._span(entry.at)
        if self._is_cautious or self._has_section_tag(entry):
            return False
        self._splices.append(Splice(start, end + 1, ""))
        self._added.setdefault(section, []).append(self._reworded(self._file.text[card:end], entry, count))
        return True

    def _has_section_tag(self, entry: Entry) -> bool:
        _, card, end = self._span(entry.at)
        tags = (tag for reading in readings(self._file.text[card:end]) for tag in reading.tags)
        return any(map(self._deck.ruleset.section_named, tags))

    def _pairs(self) -> dict[str, re.Match[str]]:
        return {
            name: pair for pair in _PAIR.finditer(self._file.text) if (name := self._deck.ruleset.choice_named(pair[1]))
        }

    def choices(self) -> dict[str, Any]:
        return {name: pair[2] for name, pair in self._pairs().items()}

    def choose(self, name: str, value: Any) -> None:
        written = " ".join(show(value).split())
        if pair := self._pairs().get(name):
            whole_line = Splice(pair.start(), pair.end() + 1, "")
            self._splices.append(whole_line if value is ABSENT else Splice(*pair.span(2), written))
            return
        heads = (pair for pair in _PAIR.finditer(self._file.text) if pair[1].lower() in ("game", "name", "pool"))
        at = max((pair.end() + 1 for pair in heads), default=0)
        self._splices.append(Splice(at, at, f"{name}: {written}\n"))

    def _link_pairs(self, key: str) -> list[re.Match[str]]:
        return [pair for pair in _PAIR.finditer(self._file.text) if pair[1].lower().removesuffix("s") == key]

    def links(self) -> dict[str, Any]:
        game, pools = ([pair[2] for pair in self._link_pairs(key)] for key in ("game", "pool"))
        return {key: value for key, value in {"game": "".join(game[:1]), "pool": pools}.items() if value}

    def link(self, key: str, value: Any) -> None:
        if not (pairs := self._link_pairs(key)):
            super().link(key, value)
        values = [] if value is ABSENT else value if key == "pool" else [value]
        self._splices += [Splice(*pair.span(2), text) for pair, text in zip(pairs, values, strict=False)]
        self._splices += [Splice(pair.start(), pair.end() + 1, "") for pair in pairs[len(values) :]]
        self._splices += [Splice(pairs[-1].end(), pairs[-1].end(), f"\n{key}: {text}") for text in values[len(pairs) :]]

    def splices(self) -> Iterator[Splice]:
        yield from self._splices
        untagged = (entry for entry in self._deck.entries if not self._has_section_tag(entry))
        places = self._deck.section_places | {entry.section: entry.at for entry in untagged} if self._added else {}
        end = len(self._file.text)
        for section in sorted(self._added, key=lambda section: section not in places):
            lines, at = self._added[section], places.get(section)
            if at and not self._is_cautious:
                start, card, line_end = self._span(at)
                # An `SB:` before the last card of the section is needed before these too.
                prefix = self._file.text[start:card]
                yield Splice(line_end + 1, line_end + 1, "".join(f"{prefix}{line}\n" for line in lines))
            elif section == MAIN and not (self._deck.entries or places or self._is_cautious):
                yield Splice(end, end, "".join(f"{line}\n" for line in lines))
            else:
                heading = "Deck" if section == MAIN else section.capitalize()
                yield Splice(end, end, "".join(f"\n{line}" for line in (heading, *lines)) + "\n")
