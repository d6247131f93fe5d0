"""A deck in another format. Every job that saves a deck ends here."""

import itertools
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.files.guard import is_same_file
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.result import Result
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import Finding
from deckwright.write.conversion import converted, revision
from deckwright.write.decks import writer_for


@dataclass(frozen=True, kw_only=True)
class DeckOutput:
    """The part of a request that says where its deck is to go, if anywhere."""

    output: Path | None = None
    force: bool = False

    def check(self, loader: Loader, original: DeckOrFile | None = None) -> None:
        """Before the work, so that a long one is not wasted."""
        if self.output:
            writer_for(self.output)
            loader.workspace.check(self._destination(self.output, original))

    def files(
        self, loader: Loader, deck: Deck, original: Deck | None = None, only_counts_differ: bool = False
    ) -> tuple[dict[Destination, bytes], list[str]]:
        """With a note for each thing that the file does not hold. `original` is what the deck was made from."""
        if not self.output:
            return {}, []
        workspace, destination = loader.workspace, self._destination(self.output, original)
        replaced = original if original and is_same_file(self.output, Path(original.file)) else None
        if replaced and only_counts_differ and (edited := revision(replaced, deck, self.output, loader)):
            return {destination: edited}, []
        data, notes = converted(deck, self.output, loader)
        if not replaced or (earlier := workspace.read(replaced.file)) == data:
            return {destination: data}, notes
        # Written anew, the file loses its layout and whatever else is no card.
        copy = backup_path(workspace, self.output)
        return {destination: data, Destination(copy): earlier}, [*notes, f"The file as it was is kept as {copy}."]

    def _destination(self, path: Path, original: DeckOrFile | None) -> Destination:
        name = original.file if isinstance(original, Deck) else original
        return Destination(path, self.force, Path(name) if name else None)


def backup_path(workspace: Workspace, path: Path) -> Path:
    copies = (Path(f"{path}.bak{number or ''}") for number in itertools.count())
    return next(copy for copy in copies if not workspace.exists(copy))


@dataclass(frozen=True, kw_only=True)
class ConvertRequest(DeckOutput):
    as_pool: bool = False


@dataclass(frozen=True)
class ConvertReport:
    files: list[Path] = field(default_factory=list)
    cards: int = 0
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        findings = [finding.to_json() for finding in self.findings]
        return vars(self) | {"files": [str(path) for path in self.files], "findings": findings}


def convert(loader: Loader, deck: DeckOrFile, request: ConvertRequest) -> Result[ConvertReport]:
    request.check(loader, deck)
    deck = loader.deck_or_sheet(deck)
    findings = price_cards(Scope(deck), request.as_pool).findings
    files, losses = request.files(loader, deck, deck)
    paths = [destination.path for destination in files]
    return Result(ConvertReport(paths, sum(deck.copies().values()), findings, deck.notes + losses), files)
