"""What every job gives back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

from deckwright.files.saving import UnsavedFiles
from deckwright.files.workspace import Workspace
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error

_Report = TypeVar("_Report")


@dataclass(frozen=True)
class Result(Generic[_Report]):
    report: _Report
    files: UnsavedFiles = field(default_factory=dict)

    def saved(self, workspace: Workspace) -> _Report:
        """Saves the files, and gives the report."""
        workspace.save(self.files)
        return self.report


def require_html(path: Path | None) -> None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise usage_error(f"This writes a web page, and {path} is not one.", "End its name with .html.")


def notes_of(decks: Iterable[Deck], *others: str) -> list[str]:
    """Each note once, since decks that share a pool have the same ones."""
    return list(dict.fromkeys([*(note for deck in decks for note in deck.notes), *others]))
