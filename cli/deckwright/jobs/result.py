"""What every job gives back."""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

from deckwright.files.saving import UnsavedFiles
from deckwright.files.workspace import Workspace

_Report = TypeVar("_Report")


@dataclass(frozen=True)
class Result(Generic[_Report]):
    report: _Report
    files: UnsavedFiles = field(default_factory=dict)

    def saved(self, workspace: Workspace) -> _Report:
        """Saves the files, and gives the report."""
        workspace.save(self.files)
        return self.report
