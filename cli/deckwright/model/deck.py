"""Cards, and decks of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol

from deckwright.model.finding import Finding, Severity
from deckwright.model.nodes import Cell
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position
from deckwright.model.values import Number


@dataclass(eq=False, slots=True)
class Card:
    """`fields` holds each value as read: `2-4` is 2, an alias is the word it stands for, defaults are in."""

    name: str
    id: str | None
    fields: dict[str, Any]
    at: Position
    # Where each field was written. A default has no place.
    places: Mapping[str, Position] = field(default_factory=dict)
    # Fields with a problem that is already reported, so that formulas give up on them quietly.
    unreadable: frozenset[str] = frozenset()
    # The second numbers of `with-cost` pairs.
    stated_costs: dict[str, Number] = field(default_factory=dict)
    # Keys that the game does not know, as written, so that converting a file keeps them.
    extras: dict[str, Any] = field(default_factory=dict)
    # The tab of the workbook that defines it.
    sheet: str | None = None
    # For `shown`: a value, and how it is to read.
    spellings: dict[str, tuple[Any, str]] = field(default_factory=dict)

    def shown(self, name: str) -> str | None:
        """How a field was typed, formatted or translated, if not as its value reads: `+1`, `1.10`, `25%`, `Feuer`."""
        value, spelling = self.spellings.get(name, (None, None))
        return spelling if self.fields.get(name) == value else None

    def is_hidden(self, name: str) -> bool:
        """True of a field whose column the spreadsheet hides."""
        return isinstance(place := self.places.get(name), Cell) and place.is_hidden

    @property
    def original_name(self) -> str:
        """Its name before any translation, which is the one that its art goes by."""
        written = self.places.get("name")
        return " ".join(written.text.split()) if isinstance(written, Cell) else self.name

    def finding(
        self,
        rule: str,
        message: str,
        hint: str | None,
        at: Position | None = None,
        severity: Severity = "error",
        actual: Any = None,
        limit: Any = None,
    ) -> Finding:
        return Finding(rule, message, hint, at or self.at, severity, self.name, self.id, actual, limit)


@dataclass(eq=False, slots=True)
class Entry:
    """One line of a deck: so many copies of a card in a section."""

    card: Card
    count: int
    section: str
    at: Position


class PoolCards(Protocol):
    """The cards that a deck can refer to. Most jobs need few of them, so they are read only when asked for."""

    def usable_pool_cards(self) -> tuple[list[Card], list[Finding]]: ...

    def has_namesake(self, card: Card) -> bool: ...


@dataclass(eq=False)
class Deck:
    """A file of cards, read under a ruleset. A pool is a deck to which deck rules are not applied."""

    file: str
    name: str | None
    ruleset: Ruleset
    choices: dict[str, Any]
    entries: list[Entry]
    at: Position
    section_places: dict[str, Position] = field(default_factory=dict)
    # What was wrong with the cards, and apart from that with the choices, which a pool does not need.
    findings: list[Finding] = field(default_factory=list)
    choice_findings: list[Finding] = field(default_factory=list)
    # Sections whose contents are not all known, because of a problem that is already reported.
    doubtful_sections: set[str] = field(default_factory=set)
    # Cards of which a line repeats a cost, which is then checked too.
    restated: list[Card] = field(default_factory=list)
    # The pools that it was read with, and their cards.
    pool_files: list[Path] = field(default_factory=list)
    pool: PoolCards | None = None
    # Cards whose name also fits another card of the deck or its pools.
    namesakes: set[Card] = field(default_factory=set)
    # What the file has that this does not hold, for `convert` to mention.
    unkept: set[str] = field(default_factory=set)
    # How the file was understood, where there was more than one way.
    notes: list[str] = field(default_factory=list)
    # The one that was asked for, if any.
    language: str | None = None
    # True of cards that are plainly no one deck, such as all of a game's.
    is_pool: bool = False

    @property
    def title(self) -> str:
        return " ".join((self.name or Path(self.file).stem.strip("-") or "cards").split())

    def copies(self) -> dict[Card, int]:
        """Each card once, in file order, with its count over all sections."""
        counts: dict[Card, int] = {}
        for entry in self.entries:
            counts[entry.card] = counts.get(entry.card, 0) + entry.count
        return counts

    def tabs(self) -> list[str]:
        """Those of a workbook that its lines are on."""
        return list(dict.fromkeys(entry.at.source.tab for entry in self.entries if entry.at.source.tab))

    def without_claims(self, card: Card) -> Card:
        """The card without what it says of its own cost, or of anything else that a formula gives."""
        kept = {name: value for name, value in card.fields.items() if not self.ruleset.is_claim(name)}
        return replace(card, fields=kept, stated_costs={})

    def pool_cards(self) -> tuple[list[Card], list[Finding]]:
        """The sound cards of its pools, and a fault of each other one."""
        if self.pool is None:
            return [], []
        cards, faults = self.pool.usable_pool_cards()
        self.namesakes.update(filter(self.pool.has_namesake, cards))
        return cards, faults
