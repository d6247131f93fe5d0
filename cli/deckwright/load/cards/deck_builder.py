"""A listing to a `Deck`: its lines placed in sections, with their counts and its choices."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from deckwright.load.cards.pool import Pools
from deckwright.load.cards.reader import CardReader, RawCard
from deckwright.load.cards.resolver import Resolver
from deckwright.load.formats.card_lines import SECTION_WORDS
from deckwright.load.formats.languages import translate
from deckwright.load.formats.listing import CardFile, IsCard, Line, Listing, spelt_out
from deckwright.load.guessing.numbers import is_stat
from deckwright.load.values.problems import BadValueError, allowed, written
from deckwright.load.values.scalars import read_number, turned_into_date
from deckwright.model import limits
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, Finding
from deckwright.model.names import closest, field_key, listed, quote, suggest
from deckwright.model.nodes import Node, node_from
from deckwright.model.options import option
from deckwright.model.ruleset import BUILT_IN_FIELDS, MAIN, Ruleset
from deckwright.model.source import Position, Source
from deckwright.model.values import parse_number, show


def listing_of(file: CardFile, ruleset: Ruleset, is_card: IsCard) -> Listing:
    """In the file's language, and with all that is to be said of how it was read."""
    listing = translate(file.listing(ruleset, is_card), ruleset, file.language)
    listing.notes = [*dict.fromkeys([*listing.notes, *file.source.notes])]
    return listing


def raw_cards_of(listing: Listing, reader: CardReader) -> list[RawCard | Node]:
    """For each line, its mapping with the keys sorted, or else its text."""
    if len(listing.lines) > limits.POOL_CARDS:
        message = f"The file has {len(listing.lines):,} cards; the limit is {limits.POOL_CARDS:,}."
        at = listing.lines[limits.POOL_CARDS].node
        raise CardsError(Finding("too-large", message, None, at, actual=len(listing.lines), limit=limits.POOL_CARDS))
    nodes = (spelt_out(line.node, reader.ruleset) for line in listing.lines)
    return [
        reader.raw_card(node, place) if isinstance(node.value, dict) else node for place, node in enumerate(nodes, 1)
    ]


class DeckBuilder:
    def __init__(self, file: CardFile, reader: CardReader, pools: Pools, pool_only: bool) -> None:
        self._reader = reader
        self._ruleset = reader.ruleset
        self.resolver = Resolver(reader, pools, pool_only)
        self._listing = listing_of(file, self._ruleset, lambda name: bool(pools.called(name)))
        self._deck = Deck(file.source.name, file.name, self._ruleset, {}, [], Position(file.source, 1))
        self._deck.language = file.language
        self._deck.findings = [*self._listing.findings, *(found for pool in pools for found in pool.findings)]
        self._deck.notes = [
            *self._listing.notes,
            *(note for pool in pools for note in pool.notes),
            *self._ruleset.notes,
        ]
        self._unknown_sections: set[str] = set()

    def build(self, chosen: Mapping[str, object]) -> Deck:
        deck, listing = self._deck, self._listing
        raws = raw_cards_of(listing, self._reader)
        self.resolver.register(raw for raw in raws if isinstance(raw, RawCard))
        for heading in listing.headings:
            if section := self._ruleset.section_named(heading.text):
                deck.section_places.setdefault(section, heading)
        for place, (line, raw) in enumerate(zip(listing.lines, raws, strict=True), 1):
            self._add(line, raw, place)
        if listing.incomplete:
            deck.doubtful_sections.update(self._ruleset.spec.sections)
        deck.findings += self.resolver.findings
        deck.findings += self._slips() if self._ruleset.is_guessed else []
        deck.restated = self.resolver.restated
        deck.unkept = listing.unkept | self.resolver.unkept
        deck.namesakes = {
            entry.card for entry in deck.entries if entry.card.id and self.resolver.has_namesake(entry.card)
        }
        self._choose(listing.choices, chosen)
        return deck

    def _slips(self) -> Iterator[Finding]:
        """A guessed field takes text too, so that one odd cell spoils no other card. Nobody has said that it may."""
        for name, part in self._ruleset.fields.items():
            if name in BUILT_IN_FIELDS or "string" not in part.type or len(part.type) == 1:
                continue
            usual = "numbers" if part.is_numeric else "yes or no"
            for card in self._deck.copies():
                cell = card.places.get(name)
                if type(card.fields.get(name)) is str and isinstance(cell, Node) and not is_stat(cell):
                    message = f"{card.name}: {cell.label.text} is {quote(cell.text)}, where other cards have {usual}."
                    hint = "Is it mistyped, or in the wrong column? It is printed as it is."
                    yield card.finding("invalid-field", message, hint, cell, "warning")

    def _add(self, line: Line, raw: RawCard | Node, place: int) -> None:
        node, findings_before = line.node, len(self.resolver.findings)
        if isinstance(raw, RawCard):
            card = self.resolver.card_for_mapping(raw)
            count, heading = raw.placement.get("count"), raw.placement.get("section") or line.section
            self.resolver.findings += raw.findings if raw.card is None else []
            if raw.strays and self._reader.misspelt_placement(raw):
                self.resolver.findings += raw.findings
                self._listing.incomplete = True
                return
        elif raw.text:
            card, reading = self.resolver.card_for_text(raw, place)
            tags = (tag for tag in reading.tags if self._ruleset.section_named(tag) or field_key(tag) in SECTION_WORDS)
            count, heading = node.holding(reading.copies), next(map(node.holding, tags), line.section)
        else:
            message, hint = "This is a list, where a card should be.", "Write `- 2 Name`, or `- {name: ..., ...}`."
            self._deck.findings.append(Finding("syntax", message, hint, node))
            self._listing.incomplete = True
            return
        if (section := self._section(heading)) is None:
            self._listing.incomplete = True
            return
        if self._ruleset.spec.sections[section].ignore:
            # Cards that count in no rule cannot make a deck illegal by being unknown.
            found = self.resolver.findings[findings_before:]
            if any(finding.rule == "unknown-card" for finding in found):
                self.resolver.findings[findings_before:] = [replace(each, severity="warning") for each in found]
                self._listing.unkept.add(card.name)
                return
        copies = self._count(count, card)
        if copies is None:
            self._deck.doubtful_sections.add(section)
        self._deck.entries.append(Entry(card, copies or 0, section, node))

    def _section(self, heading: Node | None) -> str | None:
        if heading is None:
            return MAIN
        if section := self._ruleset.section_named(heading.text):
            return section
        sections = self._ruleset.spec.sections
        near = closest(heading.text, sections)
        if field_key(heading.text) not in self._unknown_sections:
            self._unknown_sections.add(field_key(heading.text))
            message = f"{self._ruleset.title} has no section {written(heading)}."
            hint = f"Did you mean {quote(near)}?" if near else f"Its sections are: {listed(sections)}."
            self._deck.findings.append(Finding("unknown-section", message, hint, heading, limit=list(sections)))
        return near

    def _count(self, node: Node | None, card: Card) -> int | None:
        if node is None or node.value is None:
            return 1
        try:
            if node.style == "date":
                raise turned_into_date(node, f"{card.name}: the count")
            count = read_number(node.holding(node.text.lower().strip("x× ")), "The count", whole=True)
        except BadValueError as error:
            self._deck.findings += error.findings
            return None
        if isinstance(count, int) and count >= 0:
            return count
        message = f"{card.name}: the count cannot be {written(node)}."
        actual = parse_number(node.text) or node.text
        self._deck.findings.append(
            card.finding("invalid-field", message, "Use a whole number of 0 or more.", node, actual=actual)
        )
        return None

    def _choose(self, in_file: dict[str, Node], chosen: Mapping[str, object]) -> None:
        deck, choices = self._deck, self._ruleset.spec.choices
        typed = {
            key: node_from(value, Position(Source(option("choices", f"{key}={show(value)}"))))
            for key, value in chosen.items()
        }
        nodes: dict[str, Node | None] = {}
        for key, node in [*in_file.items(), *typed.items()]:
            if (name := self._ruleset.choice_named(key)) is None:
                hint = suggest(key, choices) if choices else f"{self._ruleset.title} has no choices; remove it."
                deck.choice_findings.append(
                    Finding("invalid-choice", f"There is no choice called {quote(key)}.", hint, node.label)
                )
                nodes.setdefault(closest(key, choices) or "", None)
            elif node.value not in (None, ""):
                nodes[name] = node
        for name, field in choices.items():
            if given := nodes.get(name):
                deck.choices |= self._choice(name, given)
            elif field.default is not None:
                deck.choices[name] = field.default
            elif name not in nodes:
                hint = (
                    f"Add `choices: {{{name}: ...}}` or pass {option('choices', f'{name}=...')}, with {allowed(field)}."
                )
                at = next((node.label for node in in_file.values()), deck.section_places.get(MAIN, deck.at))
                deck.choice_findings.append(
                    Finding("invalid-choice", f"The deck does not choose its {name}.", hint, at)
                )

    def _choice(self, name: str, node: Node) -> dict[str, Any]:
        try:
            return {name: self._reader.values.read(node, self._ruleset.spec.choices[name], f"The {name}")}
        except BadValueError as error:
            self._deck.choice_findings += [replace(found, rule="invalid-choice") for found in error.findings]
            return {}
