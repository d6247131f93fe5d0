"""What every job gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from deckwright.files.saving import UnsavedFiles
from deckwright.files.workspace import Workspace
from deckwright.model.deck import Deck

_Report = TypeVar("_Report")


@dataclass(frozen=True)
class Result(Generic[_Report]):
    report: _Report
    files: UnsavedFiles = field(default_factory=dict)

    def saved(self, workspace: Workspace) -> _Report:
        """Saves the files, and gives the report."""
        workspace.save(self.files)
        return self.report


def notes_of(decks: Iterable[Deck], *others: str) -> list[str]:
    """Each note once, since decks that share a pool have the same ones."""
    return list(dict.fromkeys([*(note for deck in decks for note in deck.notes), *others]))
