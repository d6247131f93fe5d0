"""The game that a folder stands for: which file is its ruleset, which hold its cards, and which are its decks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import compress
from pathlib import Path
from typing import TYPE_CHECKING, cast

from deckwright.files.paths import display_path, real_path
from deckwright.files.text import decode
from deckwright.files.workspace import Workspace
from deckwright.load.folder_contents import SHEETS, TEXTS, WORKBOOKS, contents_of
from deckwright.load.formats.headings import HEADINGS, base_key, is_count_heading
from deckwright.load.formats.listing import CardFile, FileOptions, are_on
from deckwright.load.formats.opener import open_card_file, without_tab
from deckwright.load.named_files import entries_for
from deckwright.load.ruleset.reader import bare_ruleset, sources_of
from deckwright.load.yaml.reader import read_yaml
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import listed, name_key
from deckwright.model.nodes import Node
from deckwright.model.options import option
from deckwright.model.ruleset import CardSource
from deckwright.model.source import Position, Source

if TYPE_CHECKING:
    from deckwright.load.formats.workbooks.workbook_file import WorkbookFile

_KEYS_OF_A_LIST = {key for role in ("name", "id", "count", "section", "notes") for key in HEADINGS[role]}
_KEYS_OF_A_CARD = {key for role in ("name", "id", "text") for key in HEADINGS[role]}
_NAME_OF_A_POOL = re.compile(r"(?:^|/)pools/|(?:^|[-_ /])(?:cards|pool|collection)\.\w+$", re.IGNORECASE)
_NAME_OF_A_TALLY = re.compile(r"\b(?:print|count|total|summar|stat|collection|old\b|archive|calc)", re.IGNORECASE)
# A program's printout of cards has a line for each field, and only looks like a table.
_NAME_IN_A_PRINTOUT = re.compile(r"^[ |]*name *\|", re.IGNORECASE | re.MULTILINE)
_GLOSSARIES = ("keywords", "glossary")
_MOST_NAMED = 20
_RULESET_BYTES = 500_000
_is_count = lru_cache(limits.COLUMNS)(is_count_heading)


class GameFolder:
    """Files go by their paths from the working directory."""

    def __init__(self, path: Path, workspace: Workspace, options: FileOptions) -> None:
        self.path, self._workspace, self._options = path, workspace, options
        self.contents = contents_of(path, workspace)
        self.rulesets = [display_path(path / name) for name in self.contents.rulesets]
        self.files = {display_path(path / name): name for name in self.contents.cards}

    def ruleset(self) -> str | None:
        """The nearest one. House rules beside the ruleset that they extend are no game of their own."""
        depth = min((name.count("/") for name in self.contents.rulesets), default=0)
        here = {real_path(self.path / name) for name in self.contents.rulesets if name.count("/") == depth}
        nearest = [name for name in self.rulesets if real_path(name) in here]
        nearest = [name for name in nearest if self._base_of(name) not in here] or nearest
        if len(nearest) > 1:
            message = f"This folder has several games: {listed(nearest, most=_MOST_NAMED)}."
            raise _error(self.path, message, f"Pick one, as with {option('game', nearest[0])}.")
        return next(iter(nearest), None)

    def _base_of(self, name: str) -> Path | None:
        with suppress(DeckwrightError):
            root, _ = read_yaml(decode(name, self._workspace.start_of(Path(name), limits.FILE_BYTES)))
            if extends := root.entries.get("extends"):
                return real_path(self._workspace.path_named(extends.text, extends))
        return None

    @cached_property
    def named_pools(self) -> list[str]:
        return [name for name in self.files if real_path(name) in self.contents.pools]

    def plain_cards(self) -> list[str]:
        """Where no ruleset says: the files that its decks take cards from, or else the only one that defines any."""
        if self.named_pools:
            return self.named_pools
        if len(found := self.files_of_cards()) > 1:
            message = f"It is not plain which file holds the cards: {listed(found, 'or', _MOST_NAMED)}."
            starter = f"`deckwright new game {display_path(self.path / 'game.yaml')} --from {self.path}` writes one"
            ruleset = "the ruleset" if self.rulesets else f"a ruleset; {starter}"
            raise _error(self.path, message, f"Name the files, or list them under `sources` in {ruleset}.")
        return found

    def game_of_pool(self, name: str) -> str | None:
        """That of a deck which takes cards from it."""
        game = self.contents.pools.get(real_path(name))
        return game and display_path(Path(game))

    def only_file(self) -> str:
        if len(self.files) != 1:
            raise self.no_cards()
        return next(iter(self.files))

    def no_cards(self) -> DeckwrightError:
        if not self.files:
            hint = f"Put a file that ends in {listed(SHEETS, 'or')} there, or name another folder."
            return _error(self.path, "This folder has no file of cards.", hint)
        message = f"No file here is plainly the game's cards: {listed(self.files, most=_MOST_NAMED)}."
        return _error(self.path, message, "Name the files, or list them under `sources` in a ruleset.")

    def no_one_deck(self) -> DeckwrightError:
        decks = [name for name in self.files if self.is_deck(name)]
        hint = f"Name a file in it: {listed(decks, 'or', _MOST_NAMED)}." if decks else "Name a file in it."
        return _error(self.path, "This is a folder, and the job needs one deck.", hint)

    def files_of_cards(self) -> list[str]:
        """All that define cards and are no decks."""
        others = (name for name in self.files if not self.is_glossary(name) and not self.is_deck(name))
        return [name for name in others if name.lower().endswith(SHEETS) or self.has_cards(name)]

    def has_cards(self, name: str) -> bool:
        """It can be read, has rows, and is not named as a log or a calculation is, unless it has names and copies.

        Other programs' YAML has `cards` too, but none with a name or a text.
        """
        from deckwright.load.formats.workbooks.tabs import names_something_else

        with suppress(DeckwrightError):
            file = open_card_file(self._workspace.apart(), name, self._options)
            keys = {base_key(heading) for row in _rows(file) for heading in row.entries}
            if file.is_plain_text and len(_NAME_IN_A_PRINTOUT.findall(file.source.text)) > 1:
                return False
            if names_something_else(Path(name).stem):
                return not keys.isdisjoint(HEADINGS["name"]) and any(map(is_count_heading, keys))
            return bool(keys if name.lower().endswith(SHEETS) else keys & _KEYS_OF_A_CARD)
        return False

    def is_glossary(self, name: str) -> bool:
        return Path(name).stem.lower() in _GLOSSARIES

    def is_deck(self, name: str, cards: Deck | None = None) -> bool:
        """`cards` are the game's, if they are known. A text that cannot be read is a deck, so that it is reported."""
        place, is_table = self.files[name], name.lower().endswith(SHEETS)
        if name in self.named_pools or _NAME_OF_A_POOL.search(place):
            return False
        if "decks" in map(str.lower, Path(place).parts):
            return True
        try:
            # Looking into a file does not make it one of the job's.
            file = open_card_file(self._workspace.apart(), name, self._options)
            return bool(file.game or file.pools) or lists_cards(file) or bool(cards and _counts_cards_of(cards, file))
        except DeckwrightError:
            return not is_table

    def may_be_notes(self, name: str) -> bool:
        """A text that is taken for a deck only because some of its lines start with numbers."""
        if name.lower().endswith(".txt") and "deck" not in self.files[name].lower():
            with suppress(DeckwrightError):
                file = open_card_file(self._workspace.apart(), name, self._options)
                return not (file.game or file.pools)
        return False

    def deck_tabs(self, name: str, cards: Deck) -> list[str]:
        """The tabs of a source's workbook that are decks, each as `book.xlsx#Tab`."""
        if not name.lower().endswith(WORKBOOKS):
            return []
        book = cast("WorkbookFile", open_card_file(self._workspace, name, self._options))
        read = {entry.at.source.tab for entry in cards.entries if entry.at.source.name == name}
        decks = []
        for tab in book.tabs(cards.ruleset):
            with suppress(DeckwrightError):
                is_other = tab not in read and not _NAME_OF_A_TALLY.search(tab)
                if is_other and _counts_cards_of(
                    cards, open_card_file(self._workspace, f"{name}#{tab}", self._options)
                ):
                    decks.append(f"{name}#{tab}")
        return decks


def _rows(file: CardFile) -> list[Node]:
    return [line.node for line in file.listing(bare_ruleset()).lines if line.node.entries]


def lists_cards(file: CardFile) -> bool:
    """It only names cards, and defines none."""
    headings = {heading for row in _rows(file) for heading in row.entries}
    return all(is_count_heading(heading) or base_key(heading) in _KEYS_OF_A_LIST for heading in headings)


def _counts_cards_of(cards: Deck, file: CardFile) -> bool:
    """It has counts, and most of its rows name a card of the game and say less of it than its definition does."""
    rows = _rows(file)
    widths = {
        name_key(card.name): len(_besides_counts(card.at)) for card in cards.copies() if isinstance(card.at, Node)
    }

    def refers(row: Node) -> bool:
        cells = _besides_counts(row)
        return len(cells) < len(row.entries) and any(len(cells) < widths.get(name_key(cell.text), 0) for cell in cells)

    return sum(map(refers, rows)) > len(rows) / 2


def _besides_counts(row: Node) -> list[Node]:
    return [cell for heading, cell in row.entries.items() if not _is_count(heading)]


def ruleset_listing(workspace: Workspace, name: str) -> tuple[str | None, list[CardSource]]:
    """The ruleset beside a file, or one folder up, that has it among its `sources`; and those."""
    path, workspace = Path(without_tab(workspace, name)[0]), workspace.apart()
    for folder in (path.parent, path.parent / "..") if path.suffix.lower() in (*SHEETS, *TEXTS) else ():
        for ruleset in (folder / each for each in workspace.names_in(folder) if each.endswith((".yaml", ".yml"))):
            text = workspace.start_of(ruleset, _RULESET_BYTES) if workspace.is_file(ruleset) else b""
            if not re.search(rb"(?m)^sources\s*:", text):
                continue
            with suppress(DeckwrightError):
                if entries_for(workspace, name, sources := sources_of(workspace, display_path(ruleset), [])):
                    return display_path(ruleset), sources
    return None, []


def as_one_deck(folder: Path, decks: Sequence[Deck]) -> Deck:
    """Each file keeps its own cards, whatever their names."""
    first = decks[0]
    if other := next((deck for deck in decks if deck.ruleset is not first.ruleset), None):
        message = f"{first.file} is for {first.ruleset.id}, but {other.file} is for {other.ruleset.id}."
        raise _error(folder, f"This folder has several games: {message}", "Name the files of one.")
    whole = Deck(str(folder), first.ruleset.title, first.ruleset, first.choices, [], first.at, is_pool=True)
    whole.language = first.language
    for deck in decks:
        whole.findings += [*deck.findings, *_defined_before(deck, whole)]
        whole.entries += deck.entries
        whole.restated += deck.restated
        whole.namesakes |= deck.namesakes
        whole.doubtful_sections |= deck.doubtful_sections
        whole.unkept |= deck.unkept
        whole.notes += [f"{deck.file}: {note}" for note in deck.notes if note not in deck.ruleset.notes]
    whole.notes += first.ruleset.notes
    return whole


def on_tabs(cards: Deck, tabs: Sequence[str]) -> Deck:
    """With no tabs, all the cards."""
    if not tabs:
        return cards
    own = [entry.at.source.tab or entry.card.sheet or "" for entry in cards.entries]
    return replace(cards, entries=[*compress(cards.entries, are_on(tabs, own, Source(cards.file)))])


def _defined_before(deck: Deck, before: Deck) -> list[Finding]:
    earlier = {(name_key(card.name), card.id): card for card in before.copies() if "name" in card.fields}
    hint = "Both count as cards. For a deck to name one of them, give them different names or ids."
    return [
        card.finding("conflicting-card", f"{card.name} is also at {other.at}.", hint, severity="warning")
        for card in (deck.copies() if earlier else ())
        if (other := earlier.get((name_key(card.name), card.id))) and other.at is not card.at
    ]


def _error(folder: Path, message: str, hint: str | None) -> DeckwrightError:
    return DeckwrightError(Finding("usage", message, hint, Position(Source(str(folder)))))
