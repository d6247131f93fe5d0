"""A file of cards that is kept open: its last good reading, with every unsaved edit, and the verdict on that."""

from dataclasses import replace
from pathlib import Path

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.files.paths import real_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.catalogue import Catalogue, PoolIndex
from deckwright.jobs.editing.drafts import Drafts
from deckwright.load.folder_contents import WORKBOOKS
from deckwright.load.loader import Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import quote
from deckwright.model.source import Position
from deckwright.write.splicing.cards.changes import CardChanges as CardChanges
from deckwright.write.splicing.cards.document import LINKS
from deckwright.write.splicing.cards.document import CardsDocument as CardsDocument
from deckwright.write.splicing.cards.written import is_defined_in
from deckwright.write.splicing.document import Changes as Changes

# A list that defines more cards than this, and is no legal deck, is taken for a pool.
_MOST_OWN_CARDS = 100


class OpenFile:
    """Raises DeckwrightError if the file cannot be read at first. With `is_pool` None, its contents decide.

    A folder is open as the pool of all its game's cards.
    """

    def __init__(self, path: Path, loader: Loader, drafts: Drafts, is_pool: bool | None = None) -> None:
        self.path, self.name, self.loader = path, str(path), loader
        self.is_workbook = path.suffix.lower() in WORKBOOKS
        self._drafts, self._read_by = drafts, loader
        # The other files' drafts, as they were at the last reading.
        self._others = self._other_drafts()
        self._index: PoolIndex | None = None
        self._judged: tuple[Deck, Verdict, Catalogue] | None = None
        self.draft = drafts.start(path, self._read)
        self.draft.check_successor = self._check_successor
        self.is_pool = _looks_like_a_pool(self.deck) if is_pool is None else is_pool

    @property
    def deck(self) -> Deck:
        return self.draft.document.deck

    @property
    def problems(self) -> list[Finding]:
        """Why the file cannot be read as it is now."""
        return self.draft.problems

    @property
    def names_its_game(self) -> bool:
        return "game" in self.draft.document.value(LINKS)

    @property
    def verdict(self) -> Verdict:
        return self._judgement()[1]

    @property
    def catalogue(self) -> Catalogue:
        return self._judgement()[2]

    def _judgement(self) -> tuple[Deck, Verdict, Catalogue]:
        if not self._judged or self._judged[0] is not self.deck:
            if self.is_pool or not self._index or self._index.deck.ruleset is not self.deck.ruleset:
                self._index = PoolIndex(self.deck, self.is_pool)
            verdict = judge(Scope(self.deck), self.is_pool)
            self._judged = self.deck, verdict, Catalogue(self.deck, verdict.findings, self._index)
        return self._judged

    def _other_drafts(self) -> dict[Path, bytes]:
        own = real_path(self.path)
        return {path: data for path, data in self._drafts.unsaved().items() if path != own}

    def _lay(self, data: bytes) -> None:
        own = {} if self.path.is_dir() else {real_path(self.path): data}
        self.loader.workspace.lay_only(self._other_drafts() | own)

    def _read(self, data: bytes) -> CardsDocument:
        self._lay(data)
        if self._index and (earlier := self.deck).ruleset.is_inferred and earlier.pool_files:
            # Working the game out again from a large pool would take longer than all the rest.
            return CardsDocument(self.loader.deck_under(earlier.ruleset, self.loader.open(self.name)), data)
        with self.loader.workspace.forgetting_unused():
            deck = self.loader.deck_or_sheet(self.name)
        if not deck.entries and (errors := errors_in(deck.findings)):
            raise CardsError(*errors)
        return CardsDocument(deck, data)

    def _check_successor(self, earlier: CardsDocument, later: CardsDocument) -> None:
        if self._read_by is self.loader and earlier.data != later.data:
            _check_none_are_lost(earlier.deck, later.deck)
        self._read_by = self.loader

    def inputs(self) -> set[Path]:
        return set(map(real_path, {self.path, *self.loader.workspace.inputs}))

    def catch_up(self, is_stale: bool) -> None:
        """`is_stale`: another file that it reads has changed on the disk. The last good reading outlasts a fault."""
        others = self._other_drafts()
        is_stale = is_stale or any(others.get(path) != self._others.get(path) for path in self.inputs())
        self._others, self._index = others, None if is_stale else self._index
        self._drafts.follow(self.draft, is_stale)
        self._lay(self.draft.data)

    def read_with(self, loader: Loader, is_pool: bool | None) -> None:
        self.loader, self._judged = loader, None
        self.catch_up(is_stale=True)
        self.is_pool = _looks_like_a_pool(self.deck) if is_pool is None else is_pool

    def separate_loader(self) -> Loader:
        """For a job in another thread or process. It reads the drafts."""
        return replace(self.loader, workspace=Workspace(self._drafts.unsaved()))

    def changes(self) -> CardChanges:
        """None yet. Raises DeckwrightError if the file can take none."""
        if self.is_workbook or self.path.is_dir():
            kind = "a workbook, which is never written" if self.is_workbook else "a folder"
            raise usage_error(f"{self.path.name} is {kind}.", "Start a deck from its cards.")
        self.draft.check_settled()
        return CardChanges(self.draft.document)

    def deck_changes(self) -> CardChanges:
        """Likewise, for counts and choices."""
        changes = self.changes()
        if self.is_pool:
            raise usage_error(f"{self.path.name} holds a game's cards, and is no deck.", "Start a deck from them.")
        return changes

    def edit(self, label: str, changes: Changes | bytes) -> None:
        try:
            self._drafts.edit(label, {self.draft: changes})
        finally:
            self._lay(self.draft.data)


def _looks_like_a_pool(deck: Deck) -> bool:
    """A sheet that defines cards is never taken for a deck: it may be the designer's only copy of them."""
    own = [card for card in deck.copies() if is_defined_in(deck, card)]
    is_source = real_path(deck.file) in {real_path(source.path) for source in deck.ruleset.sources}
    is_table = any(card.at.source.is_table for card in own)
    if deck.is_pool or is_source or is_table or (deck.ruleset.is_inferred and not deck.pool_files):
        return True
    if deck.pool_files or len(own) <= _MOST_OWN_CARDS:
        return False
    verdict = judge(Scope(deck))
    return not (verdict.totals and verdict.legal)


def _check_none_are_lost(before: Deck, now: Deck) -> None:
    """Raises CardsError if a save has left cards in the file that can no longer be read."""
    earlier, broken = ([each for each in errors_in(deck.findings) if each.rule == "syntax"] for deck in (before, now))
    if len(broken) > len(earlier) and {card.name for card in before.copies()} - {card.name for card in now.copies()}:
        raise CardsError(*broken)
    skipped = getattr(now.at.source, "sheet_hint", "")
    if lost := [tab for tab in before.tabs() if tab not in now.tabs() and quote(tab) in skipped]:
        hint = "Is its row of headings still there?"
        fault = Finding("syntax", "", hint, Position(now.at.source))
        raise CardsError(*(replace(fault, message=f"The tab {quote(tab)} no longer reads as cards.") for tab in lost))
