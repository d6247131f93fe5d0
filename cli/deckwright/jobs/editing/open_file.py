"""A file of cards that is kept open: its last good reading, its unsaved draft, and the way back."""

from dataclasses import replace
from pathlib import Path

from deckwright.checks.scope import Scope
from deckwright.checks.verdict import Verdict, judge
from deckwright.files.drafts import Draft, digest, keep_draft, kept_draft
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.deck_output import backup_path
from deckwright.jobs.editing.catalogue import Catalogue, Shelf
from deckwright.jobs.editing.edits import Version
from deckwright.jobs.editing.folder import WORKBOOKS
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, errors_in, usage_error

# A file that defines more cards than this, and is no legal deck, is taken for a pool.
_MOST_OWN_CARDS = 100


class OpenFile:
    """Raises DeckwrightError if the file cannot be read at first. With `is_pool` None, its contents decide."""

    deck: Deck
    verdict: Verdict
    catalogue: Catalogue

    def __init__(self, path: Path, loader: Loader, is_pool: bool | None = None) -> None:
        self.path, self.name = path, str(path)
        self.loader = loader
        self.is_workbook = path.suffix.lower() in WORKBOOKS
        self.draft = None if self.is_workbook else kept_draft(path)
        # Why the file cannot be read as it is now.
        self.problems: list[Finding] = []
        self._is_pool = False if self.draft else is_pool
        self._on_disk = b""
        self._earlier: list[Version] = []
        self._undone: list[Version] = []
        self._read_anew()

    @property
    def is_pool(self) -> bool:
        return bool(self._is_pool)

    @property
    def version(self) -> Version:
        return Version(self.draft.data, self.draft.is_rewritten) if self.draft else Version(self._on_disk)

    @property
    def has_conflict(self) -> bool:
        return self.draft is not None and self.draft.base != digest(self._on_disk)

    @property
    def steps(self) -> tuple[int, int]:
        """How many there are to undo, and to redo."""
        return len(self._earlier), len(self._undone)

    def separate_loader(self) -> Loader:
        """For a job in another thread or process. It reads the draft."""
        return replace(self.loader, workspace=Workspace({self.path: self.draft.data} if self.draft else {}))

    def reload(self) -> None:
        """After a change on the disk. If the file is now broken, the last good reading stays."""
        try:
            self._read_anew()
            self.problems = []
        except DeckwrightError as error:
            self.problems = error.findings

    def _read_anew(self) -> None:
        workspace = self.loader.workspace
        self._look_at_disk()
        with workspace.forgetting_unused():
            deck = self.loader.deck_or_sheet(self.name)
        if not deck.entries and (errors := errors_in(deck.findings)):
            raise CardsError(*errors)
        if self._is_pool is None:
            self._is_pool = _looks_like_a_pool(deck)
        self._shelf = Shelf(deck, self.is_pool)
        self._take(deck)

    def _look_at_disk(self) -> None:
        workspace, before = self.loader.workspace, self._on_disk
        workspace.lift(self.path)
        self._on_disk = b"" if self.draft and not workspace.exists(self.path) else workspace.read(self.name)
        if self._on_disk != before and not self.draft:
            self._earlier, self._undone = [], []
        if self.draft:
            self._keep(self.draft)

    def _keep(self, draft: Draft | None) -> None:
        draft = draft if draft and draft.data != self._on_disk else None
        if draft != self.draft:
            keep_draft(self.path, draft)
        self.draft = draft
        self.loader.workspace.lay_over(self.path, self.version.data)

    def _take(self, deck: Deck) -> None:
        self.deck, self.verdict = deck, judge(Scope(deck), self.is_pool)
        self.catalogue = Catalogue(deck, self.verdict.findings, self._shelf)

    def check_editable(self) -> None:
        if self.is_workbook or self.is_pool:
            kind = "a workbook, which is never written" if self.is_workbook else "open as a pool"
            raise usage_error(f"{self.path.name} is {kind}.", "Start a deck from its cards.")
        if self.problems:
            raise DeckwrightError(*self.problems)

    def change_to(self, version: Version) -> None:
        self.check_editable()
        if version.data != (before := self.version).data:
            self._become(Version(version.data, version.is_rewritten or before.is_rewritten))
            self._earlier, self._undone = [*self._earlier[1 - limits.UNDO_STEPS :], before], []

    def undo(self) -> None:
        self._step(self._earlier, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._earlier)

    def _step(self, source: list[Version], target: list[Version]) -> None:
        if source:
            target.append(self.version)
            self._become(source.pop())

    def _become(self, version: Version) -> None:
        base = self.draft.base if self.draft else digest(self._on_disk)
        self._keep(Draft(version.data, base, version.is_rewritten))
        if self.deck.ruleset.is_inferred:
            # Working the game out again from a large pool would take longer than all the rest.
            self._take(self.loader.deck_under(self.deck.ruleset, self.loader.open(self.name)))
        else:
            self._take(self.loader.deck(self.name))

    def discard(self) -> None:
        """Goes back to the file on the disk. This too can be undone."""
        if self.draft:
            self._earlier.append(self.version)
            self._keep(None)
            self.reload()

    def save(self, overwrite: bool = False) -> Path | None:
        """Saves nothing over another program's changes, unless to `overwrite`. Gives the backup, if one is made."""
        self._look_at_disk()
        if not (draft := self.draft) or (self.has_conflict and not overwrite):
            return None
        workspace = self.loader.workspace
        files = {Destination(self.path, force=True, revises=self.path): draft.data}
        backup = (
            backup_path(workspace, self.path) if self._on_disk and (self.has_conflict or draft.is_rewritten) else None
        )
        workspace.save(files | ({Destination(backup): self._on_disk} if backup else {}))
        self._on_disk = draft.data
        self._keep(None)
        return backup


def _looks_like_a_pool(deck: Deck) -> bool:
    if deck.pool_files:
        return False
    if deck.ruleset.is_inferred:
        return True
    if not deck.at.source.is_table and len(deck.entries) <= _MOST_OWN_CARDS:
        return False
    verdict = judge(Scope(deck))
    return not (verdict.totals and verdict.legal)
