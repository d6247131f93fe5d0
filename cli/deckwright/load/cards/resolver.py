"""Decides which card each line of a deck means."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from deckwright.load.cards.pool import Pool, Pools
from deckwright.load.cards.qualifiers import agreeing, qualified
from deckwright.load.cards.reader import IDENTIFYING_FIELDS, CardReader, RawCard
from deckwright.load.formats.card_lines import CardLine, literal_reading, plainest_reading, readings
from deckwright.model.deck import Card
from deckwright.model.finding import Finding, errors_in
from deckwright.model.names import closest, listed, name_key, quote
from deckwright.model.nodes import Node, node_from
from deckwright.model.options import option
from deckwright.model.values import show

# Suggestions search the whole pool, so a file of nothing but unknown cards gets only so many.
_MOST_SUGGESTIONS = 100


class Resolver:
    def __init__(self, reader: CardReader, pools: Pools, pool_only: bool = False) -> None:
        self._reader = reader
        self._ruleset = reader.ruleset
        self._pools = pools
        self._has_pools = bool(pools)
        self._pool_only = pool_only
        self._own = Pool()
        self._everywhere = Pools([self._own, *pools])
        self._definitions: dict[object, RawCard] = {}
        self._checked: dict[RawCard, Card] = {}
        self._suggestions_left = _MOST_SUGGESTIONS
        self._needs_more_than_a_name = bool(set(self._ruleset.required) - IDENTIFYING_FIELDS)
        self._names_define_cards = not (pools or pool_only or self._needs_more_than_a_name)
        self.findings: list[Finding] = []
        self.restated: list[Card] = []
        # The keys of lines that refer to a card and say more about it, such as a note.
        self.unkept: set[str] = set()

    def register(self, raws: Iterable[RawCard]) -> None:
        """Notes the cards that the deck defines, so that a line may refer to one further down."""
        for raw in raws:
            if self._pool_only or self._in_pools(raw) or (self._only_refers(raw) and not self._names_define_cards):
                continue
            if self._definitions.setdefault(raw.identity, raw) is raw:
                self._own.add(raw)
        self._names_define_cards &= not self._definitions

    def card_for_mapping(self, raw: RawCard) -> Card:
        if self._has_pools and (matches := self._in_pools(raw)):
            matches = agreeing(raw, matches) if len(matches) > 1 else matches
            return self._restated(self._one_of(matches, raw.node), raw, from_pool=True)
        if definition := self._definitions.get(raw.identity):
            if definition is raw and self._has_pools and self._is_misspelt_reference(raw):
                return self._unknown(raw.display_name, raw.values["name"], self._pools)
            card = self._card(definition)
            if definition is raw:
                return card
            return self._namesake(card, raw) or self._restated(card, raw, from_pool=False)
        label, at = raw.display_name, raw.values.get("name") or raw.values.get("id") or raw.node
        if not self._pool_only:
            if matches := self._everywhere.loosely_called(label):
                return self._one_of(matches, at)
            if not self._pools and not closest(label, self._own.labels, 80):
                return self._card(raw)
        return self._unknown(label, at, self._everywhere)

    def card_for_text(self, node: Node, place: int) -> tuple[Card, CardLine]:
        if self._names_define_cards:
            reading = literal_reading(node.text)
            raw = self._reader.raw_card(node_from({"name": reading.name}, node), place)
            return self._card(self._definitions.setdefault(raw.identity, raw)), reading
        if (comment := node.swallowed_comment()) and (found := self.find(f"{node.text} {comment}", literally=True)):
            message = f"YAML takes {quote(comment)} for a comment, but it is part of the name {quote(found[0].name)}."
            self.findings.append(Finding("syntax", message, f'Put it in quotes: "{node.text} {comment}"', node))
            return self._one_of(found[1], node), found[0]
        if found := self.find(node.text):
            reading, matches = found
            meant = qualified(reading, matches, self._everywhere) if reading.asides else matches
            if isinstance(meant, str):
                return self._unknown(literal_reading(node.text).name, node, Pools(), meant), reading
            return self._one_of(meant, node), reading
        reading = plainest_reading(node.text)
        return self._unknown(reading.name, node, self._everywhere), reading

    def find(self, text: str, literally: bool = False) -> tuple[CardLine, list[RawCard]] | None:
        """The first reading of a line that names a card. `literally` allows no tags to come off."""
        for search in (self._everywhere.called, self._everywhere.roughly_called, self._everywhere.with_front):
            for reading in readings(text):
                if (matches := search(reading.name)) and (not literally or text.endswith(reading.name)):
                    return reading, matches
        return None

    def usable_pool_cards(self) -> tuple[list[Card], list[Finding]]:
        """Each card of the pools that a deck could list without an error, and what is wrong with the others."""
        definitions: dict[object, list[RawCard]] = {}
        for raw in (raw for pool in self._pools for raw in pool.raws):
            if not raw.node.source.is_a_later_tab or raw in (self._pools.called(raw.id or raw.name) or [raw]):
                definitions.setdefault(raw.identity, []).append(raw)
        cards, faults = [], []
        for raws in definitions.values():
            self.findings = []
            card = self._one_of(raws, raws[0].node)
            errors = errors_in([*self.findings, *raws[0].findings])
            faults += errors[:1]
            cards += [] if errors else [card]
        return cards, faults

    def has_namesake(self, card: Card) -> bool:
        return card.id is not None and any(other.shown("id") != card.id for other in self._everywhere.called(card.name))

    def _only_refers(self, raw: RawCard) -> bool:
        if not self._has_pools and len(raw.values) > len(IDENTIFYING_FIELDS):
            return False
        said = raw.values.keys() - IDENTIFYING_FIELDS
        if self._pools and raw.node.source.is_table:
            # A site's export has columns of its own, which say nothing about this game's cards.
            said -= {"cost", "image"} - self._ruleset.spec.fields.keys()
        return not said and raw.identity[0] != "place"

    def _in_pools(self, raw: RawCard) -> list[RawCard]:
        if not self._has_pools:
            return []
        name, card_id = raw.name, raw.id
        foreign_id = raw.node.source.is_table and "id" not in self._ruleset.spec.fields and self._only_refers(raw)
        if card_id:
            matches = self._pools.with_id(card_id)
            if not foreign_id or not name or any(name_key(match.name) == name_key(name) for match in matches):
                return matches
        if self._only_refers(raw):
            return self._pools.loosely_called(name)
        return self._pools.with_name(name)

    def _is_misspelt_reference(self, raw: RawCard) -> bool:
        if "name" not in raw.values or self._reader.is_complete(raw):
            return False
        return closest(raw.display_name, self._pools.labels(), 80) is not None

    def _card(self, raw: RawCard) -> Card:
        if raw not in self._checked:
            self._checked[raw] = self._reader.card(raw)
            self.findings += raw.findings
        return self._checked[raw]

    def _one_of(self, matches: list[RawCard], at: Node) -> Card:
        card = self._card(matches[0])
        for other in matches[1:]:
            if other.identity == matches[0].identity:
                self._compare(card, self._card(other), self._ruleset.fields, other)
            elif _first_difference(card, self._reader.card(other), self._ruleset.fields.keys() - {"id", "image"}):
                return self._ambiguous(matches, at)
        return card

    def _namesake(self, card: Card, raw: RawCard) -> Card | None:
        """Where the game allows it, a red Skip and a blue Skip are two cards, and both can be printed."""
        if not self._ruleset.spec.shared_names or raw.id or self._only_refers(raw):
            return None
        if not (name := _first_difference(card, self._reader.card(raw), self._ruleset.fields)):
            return None
        message = f"{card.name} is also at {card.at}, with another {name}, so they are read as two cards."
        hint = "To name one of them in a deck list, add an ID column."
        self.findings.append(card.finding("conflicting-card", message, hint, raw.node, "warning"))
        return self._card(raw)

    def _restated(self, card: Card, raw: RawCard, from_pool: bool) -> Card:
        """A line that says more than the name of a card defined elsewhere must agree with the definition."""
        own_fields = self._ruleset.spec.fields
        remarks = [node for name, node in raw.values.items() if name not in card.fields or name == "notes"]
        self.unkept.update(node.label.text for node in [*remarks, *raw.strays] if node.value)
        if from_pool and raw.node.source.is_table:
            raw = replace(
                raw,
                values={name: raw.values[name] for name in raw.values if name in own_fields},
                strays=self._reader.misspelt_placement(raw),
            )
        is_definition = self._needs_more_than_a_name and self._reader.is_complete(raw) and not raw.node.source.is_table
        again = self._reader.card(raw) if is_definition else self._reader.written_part(raw)
        self.findings += raw.findings
        names = [*again.fields, *own_fields] if is_definition else list(again.fields)
        if not from_pool and raw.node.source.is_table and not self._only_refers(raw):
            # Within one table, a blank cell is as much a part of the definition as a full one.
            again.fields = {name: part.default for name, part in self._ruleset.fields.items()} | again.fields
            names = list(again.fields)
        claims = {name for name in again.fields if self._ruleset.is_claim(name)}
        if claims or again.stated_costs:
            claimed = {name: again.fields[name] for name in claims}
            self.restated.append(
                replace(again, name=card.name, fields=card.fields | claimed, unreadable=card.unreadable)
            )
        skipped = claims | ({"name"} if self._only_refers(raw) and "id" not in raw.values else set())
        self._compare(card, again, [name for name in names if name not in skipped], raw)
        return card

    def _compare(self, card: Card, other: Card, names: Iterable[str], raw: RawCard) -> None:
        if name := _first_difference(card, other, [name for name in names if not self._ruleset.is_claim(name)]):
            here, there = other.fields.get(name), card.fields.get(name)
            message = f"{card.name} is defined twice: {name} is {_shown(here)} here, but {_shown(there)} at {card.at}."
            hint = "Make the two agree, or give them different names or ids."
            at = raw.values.get(name) or raw.node
            self.findings.append(card.finding("conflicting-card", message, hint, at, actual=here, limit=there))

    def _ambiguous(self, matches: list[RawCard], at: Node) -> Card:
        card = self._stand_in(matches[0].display_name, at)
        options = dict.fromkeys(
            f"{match.display_name} (id {match.id})" if match.id else match.display_name for match in matches
        )
        message = f"This could be {listed(options, 'or', most=6)}."
        self.findings.append(
            card.finding(
                "ambiguous-card", message, "Name it by its id or its exact spelling, or add its set in brackets."
            )
        )
        return card

    def _unknown(self, name: str, at: Node, pools: Pools, near: str | None = None) -> Card:
        self._suggestions_left -= 1
        near = near or (closest(name, pools.labels()) if self._suggestions_left >= 0 else None)
        if near:
            hint = f"Did you mean {quote(near)}?"
        elif at.swallowed_comment():
            hint = "YAML takes # for the start of a comment. If it is part of the name, put the line in quotes."
        elif self._pool_only:
            hint = f"With {option('pool_only', True)}, cards come only from {option('pools')} or the game's `sources`."
        elif self._pools:
            hint = "Check its spelling, or add it to the pool."
        else:
            hint = "No pool is given. Name the file that defines the cards, "
            hint += f"with {option('pools', 'FILE')} or a `pool:` line."
        card = self._stand_in(name, at)
        self.findings.append(card.finding("unknown-card", f"There is no card called {quote(name)}.", hint))
        return card

    def _stand_in(self, name: str, at: Node) -> Card:
        """Its copies still count, so the deck's size is not reported wrongly as well."""
        return Card(name, None, {"name": name}, at, unreadable=frozenset(self._ruleset.fields) - {"name"})


def _first_difference(first: Card, second: Card, names: Iterable[str]) -> str | None:
    for name in sorted(set(names) - first.unreadable - second.unreadable - {"notes"}):
        one, other = first.fields.get(name), second.fields.get(name)
        if one != other and not (name == "name" and name_key(one or "") == name_key(other or "")):
            return name
    return None


def _shown(value: Any) -> str:
    return "not given" if value is None else quote(value) if isinstance(value, str) else show(value)
