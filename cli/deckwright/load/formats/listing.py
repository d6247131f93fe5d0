"""What every kind of card file comes down to."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import name_key, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.ruleset import Ruleset, Shape
from deckwright.model.source import Position, Source

# Whether the pools have a card of some name.
IsCard = Callable[[str], bool]


@dataclass(frozen=True)
class FileOptions:
    """What the user has said of how to read a file."""

    sheets: tuple[str, ...] = ()
    all_sheets: bool = False
    encoding: str | None = None
    language: str | None = None
    # For a table. None is to guess.
    shape: Shape | None = None


class Line(NamedTuple):
    """A card's text (`4 Kindle`) or its mapping of fields, and the section that it stands under."""

    node: Node
    section: Node | None = None


@dataclass
class Listing:
    lines: list[Line] = field(default_factory=list)
    # Every section heading, even one with no cards under it. `cards:` is the main section's.
    headings: list[Node] = field(default_factory=list)
    choices: dict[str, Node] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # True when some of the file's cards could not be found in it.
    incomplete: bool = False
    # Things in the file that a `Deck` does not hold.
    unkept: set[str] = field(default_factory=set)

    def add(self, table: "Listing") -> None:
        self.lines += table.lines
        self.findings += table.findings
        self.notes += table.notes
        self.incomplete |= table.incomplete


def in_no_pool(name: str) -> bool:
    return False


class CardFile(ABC):
    """A file read as far as is possible without knowing its game, which it may itself name."""

    is_plain_text = False

    def __init__(self, source: Source) -> None:
        self.source = source
        self.game: Node | None = None
        self.name: str | None = None
        self.pools: list[Node] = []
        self.language: str | None = None
        self.shape: Shape | None = None

    @abstractmethod
    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing: ...


def unnested(line: Node) -> Node:
    """To YAML, `- 2 Ash: Reborn`, `- Kindle: 4` and `- Kindle: {mana: 1}` are all mappings of one key."""
    ((key, item),) = line.entries.items()
    if isinstance(item.value, dict):
        return line.holding({"name": item.label.under(item.label.holding("name")), **item.value})
    return line if isinstance(item.value, list) else line.holding(f"{key}: {item.text}" if item.text else key)


def spelt_out(line: Node, ruleset: Ruleset) -> Node:
    """As text or as fields, if it has the card's name as its key."""
    is_nested = len(line.entries) == 1 and not (line.source.is_table or any(map(ruleset.meaning, line.entries)))
    return unnested(line) if is_nested else line


def are_on(wanted: Sequence[str], tabs: Sequence[str], source: Source) -> list[bool]:
    """For each card's tab, whether it is wanted. Raises DeckwrightError for a wanted one that has no card."""
    known = {name_key(tab): tab for tab in tabs if tab}
    for tab in (tab for tab in wanted if name_key(tab) not in known):
        message = f"None of the game's cards is on a sheet called {quote(tab)}."
        hint = suggest(tab, [*known.values()]) if known else None
        raise DeckwrightError(Finding("usage", message, hint, Position(source)))
    keys = set(map(name_key, wanted))
    return [name_key(tab) in keys for tab in tabs]


def empty_file(source: Source) -> CardsError:
    hint = "`deckwright new deck` writes a deck to start from."
    return CardsError(Finding("syntax", "The file is empty.", hint, Position(source)))
