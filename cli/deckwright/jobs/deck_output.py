"""The files of every job that saves a deck."""

import itertools
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.files.guard import is_same_file
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.write.conversion import converted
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
            loader.workspace.check(self.destination(self.output, original))

    def files(
        self, loader: Loader, deck: Deck, original: Deck | None = None
    ) -> tuple[dict[Destination, bytes], list[str]]:
        """With a note for each thing that the file does not hold. `original` is what the deck was made from."""
        if not self.output:
            return {}, []
        workspace, destination = loader.workspace, self.destination(self.output, original)
        data, notes = converted(deck, self.output, loader)
        if not (original and self.is_over(original)) or (earlier := workspace.read(original.file)) == data:
            return {destination: data}, notes
        has_tabs = any(card.sheet for card in original.copies())
        if has_tabs and len(replace(loader, sheet=None).deck_or_sheet(original.file).entries) > len(original.entries):
            raise usage_error(f"{self.output} would lose the cards of its other tabs.", "Choose another name.")
        # Written anew, the file loses its layout and whatever else is no card.
        copy = backup_path(workspace, self.output)
        return {destination: data, Destination(copy): earlier}, [*notes, f"The file as it was is kept as {copy}."]

    def is_over(self, original: DeckOrFile) -> bool:
        return self.output is not None and is_same_file(self.output, _path_of(original))

    def destination(self, path: Path, original: DeckOrFile | None) -> Destination:
        return Destination(path, self.force, _path_of(original) if original else None)


def _path_of(deck: DeckOrFile) -> Path:
    return Path(deck.file if isinstance(deck, Deck) else deck)


def backup_path(workspace: Workspace, path: Path) -> Path:
    copies = (Path(f"{path}.bak{number or ''}") for number in itertools.count())
    return next(copy for copy in copies if not workspace.exists(copy))
