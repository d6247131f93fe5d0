"""The changes of an upgrade so far, and the files and backups that they come to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckwright.files.paths import display_path, real_path
from deckwright.files.saving import Destination
from deckwright.jobs.deck_output import backup_path
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.load.ruleset.inheritance import MergedRuleset, read_merged, read_source
from deckwright.model.finding import Finding
from deckwright.model.values import Report
from deckwright.write.splicing.data import with_values


@dataclass(frozen=True)
class UpgradeStep(Report):
    file: str
    change: str


@dataclass(frozen=True)
class UpgradeReport(Report):
    """`files` are all that are written, with copies and backups."""

    files: list[Path] = field(default_factory=list)
    steps: list[UpgradeStep] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class PendingUpgrade:
    """Each change is laid over `workspace`, so that later ones build on it."""

    def __init__(self, loader: Loader) -> None:
        self._disk, self.workspace = loader.workspace, loader.workspace.apart()
        self.loader = replace(loader, workspace=self.workspace, settings={})
        self._changed: dict[Path, tuple[Path, bytes]] = {}
        self._steps: list[UpgradeStep] = []
        self.notes: list[str] = []

    def merged(self, name: str) -> MergedRuleset:
        return read_merged(self.workspace, read_source(self.workspace, name, None))

    def put(self, name: str, data: bytes, *changes: str) -> None:
        self.workspace.lay_over(name, data)
        self._changed[real_path(name)] = Path(name), data
        self._steps += [UpgradeStep(name, change) for change in changes]

    def set_values(self, name: str, values: Mapping[tuple[str | int, ...], object], *changes: str) -> None:
        self.put(name, with_values(name, self.workspace.read(name), values), *changes)

    def add(self, path: Path, data: bytes, what: str) -> Path:
        """A new file at `path` or, if that is taken, near it. One that already holds the same is shared."""
        number, stem = 1, path.stem
        while self.workspace.exists(path):
            if self.workspace.start_of(path, len(data) + 1) == data:
                return path
            path = path.with_stem(f"{stem}-{(number := number + 1)}")
        self.put(display_path(path), data, f"This is a new copy of {what}.")
        return path

    def result(self) -> Result[UpgradeReport]:
        files, notes = {}, [*self.notes]
        for path, data in self._changed.values():
            is_there = self._disk.exists(path)
            files[Destination(path, is_there, revises=path)] = data
            if is_there:
                files[Destination(backup := backup_path(self._disk, path))] = self._disk.read(str(path))
                notes.append(f"{path} as it was is kept as {backup}.")
        return Result(UpgradeReport([each.path for each in files], self._steps, [], notes), files)
