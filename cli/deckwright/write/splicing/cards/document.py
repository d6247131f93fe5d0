"""A deck or a sheet of cards, as values that can be changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from deckwright.load.formats.opener import YAML_ENDINGS, card_file_from
from deckwright.load.formats.table_file import TableFile
from deckwright.load.formats.yaml_file import YamlFile
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import DeckwrightError
from deckwright.model.names import closest, field_key, name_key, quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN
from deckwright.model.values import show
from deckwright.write.splicing.cards.in_table import TableLines
from deckwright.write.splicing.cards.in_text import TextLines
from deckwright.write.splicing.cards.in_tree import TreeLines
from deckwright.write.splicing.cards.lines import LineSplicer
from deckwright.write.splicing.cards.matching import successor
from deckwright.write.splicing.cards.written import (
    IDENTITY,
    copies_of,
    defines,
    fields_on,
    is_astray,
    is_defined_in,
    new_identity,
)
from deckwright.write.splicing.document import Changes, Document, Edit, Place
from deckwright.write.splicing.parts import Tree
from deckwright.write.splicing.text import Splice, refusal, splices_between
from deckwright.write.splicing.values import ABSENT, differences, merged, path_in_words, same

# A card that the file defines is at (OWN, its name, its turn among its namesakes), and any other at
# (LISTED, its name, its id if that is needed). The value of each is {FIELDS: {key: value}, COPIES: {section: count}},
# or None for a card of the first kind that is not there.
OWN, LISTED, FIELDS, COPIES = "own", "listed", "fields", "copies"
CHOICES: Place = ("choices",)
# The `game` and `pool` that the file names. They can be changed or taken out, but not added.
LINKS: Place = ("links",)


class CardsDocument(Document):
    """`deck` was read from `data`."""

    def __init__(self, deck: Deck, data: bytes) -> None:
        super().__init__(deck.file, data, deck.at.source.encoding)
        self.deck, self._ruleset = deck, deck.ruleset

    @cached_property
    def _entries(self) -> dict[Card, list[Entry]]:
        entries: dict[Card, list[Entry]] = {}
        for entry in self.deck.entries:
            entries.setdefault(entry.card, []).append(entry)
        return entries

    @cached_property
    def _own(self) -> dict[str, list[Card]]:
        named: dict[str, list[Card]] = {}
        for card in self._entries:
            if is_defined_in(self.deck, card):
                named.setdefault(_name(card), []).append(card)
        return named

    @cached_property
    def _listed(self) -> dict[Place, list[Entry]]:
        places: dict[Place, list[Entry]] = {}
        for entry in self.deck.entries:
            if not is_defined_in(self.deck, entry.card):
                places.setdefault(self.place_of(entry.card), []).append(entry)
        return places

    def defines(self, card: Card) -> bool:
        return card in self._entries and is_defined_in(self.deck, card)

    def places(self) -> list[Place]:
        return [CHOICES, LINKS, *dict.fromkeys(map(self.place_of, self._entries))]

    def place_of(self, card: Card) -> Place:
        if self.defines(card):
            return OWN, _name(card), self._own[_name(card)].index(card)
        needs_id = "name" not in card.fields or (self.deck.pool and self.deck.pool.has_namesake(card))
        return LISTED, card.original_name if "name" in card.fields else "", (card.id or "") if needs_id else ""

    def free_place(self, fields: Mapping[str, Any], taken: Iterable[Place] = ()) -> Place:
        """For a card that the file is to define."""
        return self._free_place(self._name_in(fields), taken)

    def _free_place(self, name: str, taken: Iterable[Place]) -> Place:
        turns = [int(place[2]) + 1 for place in taken if place[:2] == (OWN, name)]
        return OWN, name, max([len(self._own.get(name, [])), *turns])

    def key_for(self, name: str, card: Card | None = None) -> str:
        """The key or heading under which the file has, or is to have, a field."""
        keys = self._keys(card)
        is_capital = self.is_table and bool(keys) and keys[0][:1].isupper()
        return self._alike(name, keys) or (name[:1].upper() + name[1:] if is_capital else name)

    def _keys(self, card: Card | None) -> list[str]:
        """Those on a card's line, or the headings that a new card would go under."""
        splicer = self._splicer(False) if self.is_table and not card else None
        line = card.at if card else splicer.last_row if isinstance(splicer, TableLines) else None
        return list(line.all_entries) if isinstance(line, Node) else []

    def _alike(self, name: str, keys: Sequence[str]) -> str | None:
        meant = self._ruleset.meaning(name) or field_key(name)
        alike = (key for key in keys if meant == (self._ruleset.meaning(key) or field_key(key)))
        return name if name in keys else next(alike, None)

    def headings(self) -> list[str]:
        """Those that a new card would go under."""
        return self._keys(None)

    def _name_in(self, fields: Mapping[str, Any]) -> str:
        names = (show(value) for key, value in fields.items() if self._ruleset.meaning(key) == "name")
        return " ".join(next(names, "").split())

    def _lines(self, place: Place) -> list[Entry]:
        if place[0] == LISTED:
            return self._listed.get(place, [])
        namesakes, turn = self._own.get(str(place[1]), []), int(place[2])
        return self._entries[namesakes[turn]] if 0 <= turn < len(namesakes) else []

    def value(self, place: Place) -> Any:
        if place == CHOICES:
            return self._splicer(False).choices()
        if place == LINKS:
            return self._splicer(False).links()
        lines = self._lines(place)
        if place[0] == OWN:
            return {FIELDS: self._fields(lines[0].card), COPIES: copies_of(lines)} if lines else None
        return {FIELDS: next(filter(None, map(self._remarks, lines)), {}), COPIES: copies_of(lines)}

    def _fields(self, card: Card) -> dict[str, Any]:
        return fields_on(card.at, self._ruleset)

    def _remarks(self, entry: Entry) -> dict[str, Any]:
        return fields_on(entry.at, self._ruleset, but=IDENTITY)

    def describe(self, place: Place, path: tuple[str, ...]) -> str:
        if place in (CHOICES, LINKS):
            return f"the deck's {path[0] if path else 'choice'}"
        card = str(place[1] or (place[2] if place[0] == LISTED else "") or "a card with no name")
        if len(path) < 2:
            return card
        if path[0] == FIELDS:
            return f"{card}: {path_in_words(path[1:])}"
        return f"{card}: copies" + ("" if path[1] == MAIN else f" in the {path[1]}")

    @cached_property
    def _pool_by_name(self) -> dict[str, list[Card]]:
        named: dict[str, list[Card]] = {}
        for card in self.deck.pool_cards()[0]:
            named.setdefault(name_key(card.original_name), []).append(card)
        return named

    def counterpart(self, place: Place, earlier: Self) -> Place:
        if place[0] == LISTED and place not in self._listed:
            # The pool may have come to spell the name otherwise, or to have only one card of it.
            alike = [it for it in self._pool_by_name.get(name_key(str(place[1])), []) if place[2] in ("", it.id)]
            # Or it has renamed a card that is listed by its id.
            ids = {line.card.id for line in earlier._lines(place)} - {None}
            alike = alike or [card for card in self._entries if card.id in ids and not self.defines(card)]
            return self.place_of(alike[0]) if len(alike) == 1 else place
        if place[0] != OWN:
            return place
        name, turn = str(place[1]), int(place[2])
        old, new = earlier._own.get(name, []), self._own.get(name, [])
        if turn < 0:
            return (OWN, name, 0) if len(new) == 1 and not old else place
        if turn >= len(old):
            # It is being added. If the file has come to have a card of its name, that is the same one.
            return OWN, name, turn - len(old) + (len(new) if old or not name else 0)
        if len(old) == len(new) == 1:
            return place
        if earlier.data == self.data:
            # The rules have changed, and may have taken another column for the name.
            spot = old[turn].at.line, old[turn].at.column
            found = next((card for card in self._entries if (card.at.line, card.at.column) == spot), None)
        else:
            found = successor(old[turn], earlier._own, self._own, earlier._fields, self._fields)
        return self.place_of(found) if found and self.defines(found) else (OWN, name, -1 - turn)

    def respelt(self, place: Place, value: Any) -> Any:
        if place[0] != OWN or not isinstance(value, dict):
            return value
        card = next((line.card for line in self._lines(place)), None)
        keys = self._keys(card) if self.is_table or not card else list(self._fields(card))
        return value | {FIELDS: {self._alike(key, keys) or key: each for key, each in value[FIELDS].items()}}

    def from_copy(self, place: Place, copy: Self) -> Any:
        """It left out a card along with its last copy, and whatever a line said of a pool's card."""
        value, now = self.value(place), copy.value(place)
        if value and (place[0] == LISTED or (place[0] == OWN and not now)):
            return value | {COPIES: now[COPIES] if now else {}}
        return self.respelt(place, now)

    def joined(self, mine: bytes, theirs: Self, read: Callable[[bytes], Self]) -> bytes | None:
        if mine == self.data:
            return theirs.data
        with suppress(DeckwrightError):
            before, own = read(self.data), read(mine)
            if (splices := splices_between(before.file.text, own.file.text, theirs.file.text)) is None:
                return None
            both = read(theirs.file.spliced(splices))
            # A line may have come under another heading or into other columns, or both may have added one card.
            was, my, their, now = (Counter(copies_of(each.deck.entries)) for each in (before, own, theirs, both))
            old, my_cards, their_cards, cards = (set(each.places()) for each in (before, own, theirs, both))
            if was + now != my + their or not cards <= my_cards | their_cards or not my_cards & their_cards <= old:
                return None
            # Or it may have come to list another card, which is right only where it has followed a new name or id.
            followed = {before.place_of(it.card) for it in before.deck.entries if is_astray(it, self._ruleset)}
            for place in (old | their_cards) - followed:
                value, clashes = merged(before.value(place), own.value(place), theirs.value(place))
                if clashes or not same(value, both.value(place)):
                    return None
            return both.data
        return None

    def origin(self, place: Place, edited: Self, edits: Iterable[Edit]) -> Place:
        if place[0] != OWN:
            return place
        name, turn = str(place[1]), int(place[2])
        pending = {edit.place: edit.now for edit in edits if edit.place[0] == OWN}
        if (value := edited.value(place)) is None:
            return OWN, name, int(self._free_place(name, pending)[2]) + turn - len(edited._own.get(name, []))
        values = {each: self.value(each) for each in self._namesakes(name)} | pending
        twins = [each for each in sorted(values, key=lambda each: each[2]) if same(values[each], value)]
        rank = sum(same(edited.value((OWN, name, each)), value) for each in range(turn))
        if not twins:
            raise refusal(self.name, f"{self.describe(place, ())} cannot be told from the file's other cards")
        return twins[min(rank, len(twins) - 1)]

    def net(self, edits: Sequence[Edit]) -> list[Edit]:
        """A card that is added under the name of one that was deleted takes its lines, with their comments."""
        deleted = {edit.place[:2]: edit for edit in edits if edit.place[0] == OWN and edit.was and edit.now is None}
        by_place = {edit.place: edit for edit in edits}
        for new in edits:
            if new.was is None and new.now and (old := deleted.pop(new.place[:2], None)):
                by_place[old.place] = old._replace(now=by_place.pop(new.place).now)
        return super().net(list(by_place.values()))

    def destinations(self, places: Iterable[Place], edited: Self, edits: Sequence[Edit]) -> dict[Place, Place]:
        pending, found = {edit.place: edit.now for edit in edits}, dict[Place, Place]()
        for place in places:
            if place[0] != OWN or not edits:
                found[place] = place
            elif value := pending[place] if place in pending else self.value(place):
                namesakes = edited._namesakes(self._name_in(value[FIELDS]))
                found[place] = next((each for each in namesakes if self.origin(each, edited, edits) == place), place)
            else:
                found[place] = edited._free_place(str(place[1]), found.values())
        return found

    def _namesakes(self, name: str) -> list[Place]:
        return [(OWN, name, turn) for turn in range(len(self._own.get(name, [])))]

    @cached_property
    def is_table(self) -> bool:
        if self.deck.entries:
            return self.deck.entries[0].at.source.is_table
        return isinstance(card_file_from(self.name, self.data), TableFile)

    @cached_property
    def _tree(self) -> Tree | None:
        is_named_so = Path(self.name).suffix.lower() in YAML_ENDINGS
        return Tree(self.file) if is_named_so or isinstance(card_file_from(self.name, self.data), YamlFile) else None

    def _splicer(self, is_cautious: bool) -> LineSplicer:
        if self.deck.at.source.tab is not None:
            raise refusal(self.name, "a workbook is never written", "Make this change in your spreadsheet.")
        if self.is_table:
            return TableLines(self.file, self.deck, is_cautious)
        if self._tree:
            return TreeLines(self._tree, self.deck, is_cautious)
        return TextLines(self.file, self.deck, is_cautious)

    def _splicings(self, changes: Changes) -> Iterator[Iterable[Splice]]:
        # In a text list, blank lines and headings may mean something else once a line has gone.
        for is_cautious in (False, True):
            splicer = self._splicer(is_cautious)
            renamed = {} if is_cautious else self._renamed(changes)
            for old, new in renamed.items():
                for line in self._lines(old):
                    splicer.change(line, line.count, {self.key_for("name", line.card): new[1]})
            for place, value in changes.items():
                if place in renamed or place in renamed.values():
                    continue
                if place in (CHOICES, LINKS):
                    for (name, *_), _, _ in differences(self.value(place), value):
                        (splicer.choose if place == CHOICES else splicer.link)(name, value.get(name, ABSENT))
                else:
                    self._change_card(splicer, place, value)
            yield splicer.splices()

    def relabelled(self, cards: Mapping[Card, Card], later: Self) -> bytes:
        """The file with each line of these cards naming what that has become in the pools of a `later` reading."""
        splicer = self._splicer(False)
        for line in (line for line in self.deck.entries if line.card in cards):
            old, new = self.place_of(line.card), later.place_of(cards[line.card])
            needs_id = bool(new[2]) and not (old[2] and old[1] == new[1])
            if fields := new_identity(line, cards[line.card], needs_id, self._ruleset):
                splicer.change(line, line.count, {self.key_for(key): value for key, value in fields.items()})
        return self.file.spliced(splicer.splices())

    def _renamed(self, changes: Changes) -> dict[Place, Place]:
        """Where a card takes over all that was listed under a name that means none, it takes those very lines."""
        listed = {place: self._lines(place) for place in changes if place[0] == LISTED}
        new, pairs = [place for place, lines in listed.items() if not lines and place[1]], {}
        for old, lines in listed.items():
            if lines and not lines[0].card.places and not changes[old][COPIES]:
                alike = {str(place[1]): place for place in new if same(changes[place], self.value(old))}
                if alike:
                    pairs[old] = alike[closest(str(old[1]), alike) or next(iter(alike))]
                    new.remove(pairs[old])
        return pairs

    def _change_card(self, splicer: LineSplicer, place: Place, value: Any) -> None:
        lines, old = self._lines(place), self.value(place)
        if place[0] == OWN and old and (not value or self._name_in(value[FIELDS]) != place[1]):
            self._check_defined_once(place, lines, old[FIELDS])
        if value is None:
            for line in lines:
                splicer.remove(line)
            return
        before, after = old[FIELDS] if old else {}, value[FIELDS]
        changed = {key: after.get(key, ABSENT) for (key, *_), _, _ in differences(before, after)}
        counts, unplaced = _shared_out(lines, value[COPIES])
        for line, count in counts.items():
            fields = self._to_repeat(line, changed, before) if place[0] == LISTED or not defines(line) else changed
            says_more = (place[0] == OWN and defines(line)) or self._says_more(line, after if place[0] == OWN else {})
            is_cleared = place[0] == LISTED and bool(changed) and not after and not value[COPIES]
            is_emptied = not count and bool(line.count)
            section = next(iter(unplaced)) if is_emptied and unplaced and not fields else None
            if section and splicer.move(line, section, unplaced[section], not says_more):
                del unplaced[section]
            elif is_cleared or (is_emptied and not says_more and splicer.can_go(line)):
                splicer.remove(line)
            elif fields or count != line.count:
                splicer.change(line, count, fields)
        if place[0] == OWN:
            identity = {key: each for key, each in after.items() if self._ruleset.meaning(key) in IDENTITY}
        else:
            identity = {key: each for key, each in zip(IDENTITY, place[1:], strict=True) if each}
        if not lines and after:
            section = next(iter(unplaced), MAIN)
            splicer.add(section, unplaced.pop(section, 0), after if place[0] == OWN else identity | after)
        for section, count in unplaced.items():
            splicer.add(section, count, identity or after)

    def _says_more(self, line: Entry, definition: Mapping[str, Any]) -> bool:
        return any(not same(value, definition.get(key)) for key, value in self._remarks(line).items())

    def _check_defined_once(self, place: Place, lines: Sequence[Entry], definition: Mapping[str, Any]) -> None:
        has_conflict = any(found.rule == "conflicting-card" for found in self.deck.findings)
        if other := next((line for line in lines if has_conflict and self._says_more(line, definition)), None):
            reason = f"line {other.at.line} has another card called {place[1]}, which would change too"
            raise refusal(self.name, reason, "First give one of them another name, in the file itself.")

    def _to_repeat(self, line: Entry, changed: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
        """A line that repeats some of a definition must go on agreeing with it. What it says otherwise stays."""
        remarks = self._remarks(line)
        changed = {
            key: each for key, each in changed.items() if key not in remarks or same(remarks[key], before.get(key))
        }
        said = {self._ruleset.meaning(key) or key for key in fields_on(line.at, self._ruleset)} or {"name"}
        takes_all = bool(remarks) and (self.is_table or not is_defined_in(self.deck, line.card))
        return {key: each for key, each in changed.items() if takes_all or (self._ruleset.meaning(key) or key) in said}

    def _misread(self, changes: Changes, again: Self) -> str | None:
        if misread := super()._misread(changes, again):
            return misread
        copies, cards = Counter(copies_of(self.deck.entries)), sum(map(len, self._own.values()))
        for place, value in changes.items():
            if place not in (CHOICES, LINKS):
                old = self.value(place)
                copies.update(value[COPIES] if value else {})
                copies.subtract(old[COPIES] if old else {})
                cards += bool(value) - bool(old) if place[0] == OWN else 0
        if +copies == copies_of(again.deck.entries) and cards == sum(map(len, again._own.values())):
            return None
        own = {place: value for place, value in changes.items() if place[0] == OWN}
        meant = {"", *(place[1] for place in own), *(self._name_in(value[FIELDS]) for value in own.values() if value)}
        if name := min((self._own.keys() ^ again._own.keys()) - meant, default=None):
            return f"{quote(name)} would {'no longer' if name in self._own else 'then'} be read as a card"
        return "other lines would then be read in another way"

    def _has(self, place: Place, value: Any) -> bool:
        if place[0] != OWN:
            return super()._has(place, value)
        return not value or any(same(self.value(each), value) for each in self._namesakes(self._name_in(value[FIELDS])))


def _name(card: Card) -> str:
    written = card.places.get("name")
    return " ".join(written.text.split()) if isinstance(written, Node) else ""


def _shared_out(lines: Sequence[Entry], copies: Mapping[str, int]) -> tuple[dict[Entry, int], dict[str, int]]:
    """Each line's count, and the copies in sections where the card has no line. The first keeps its copies longest."""
    left, last, counts = Counter(copies), {line.section: line for line in lines}, {}
    for line in lines:
        counts[line] = left[line.section] if last[line.section] is line else min(line.count, left[line.section])
        left[line.section] -= counts[line]
    return counts, dict(+left)
