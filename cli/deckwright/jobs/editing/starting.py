"""A folder's first cards: a built-in game's starter, or a file that was dropped in."""

from pathlib import Path

from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.folder import free_path
from deckwright.jobs.result import Result
from deckwright.load.folder import SHEETS, TEXTS
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.load.shipped import shipped_decks
from deckwright.model.finding import usage_error
from deckwright.model.names import file_stem, listed, quote


def starter_files(game: str) -> list[Path]:
    return [Path(file) for file in shipped_decks(Loader().ruleset(game))]


def starter(folder: Path, game: str) -> Result[Path]:
    from deckwright.jobs.new import new_deck

    loader = Loader(game)
    path = free_path(loader.workspace, folder / f"{file_stem(game)}-deck.yaml")
    return Result(path, new_deck(loader, path, force=False).files)


def dropped_file(folder: Path, name: str, data: bytes) -> Result[Path]:
    """A copy in the folder, which replaces nothing. Raises DeckwrightError for what is no file of cards."""
    ending = Path(name).suffix.lower()
    if ending not in (*SHEETS, *TEXTS):
        raise usage_error(f"{quote(name)} is no file of cards.", f"Drop one that ends in {listed(SHEETS, 'or')}.")
    path = free_path(Workspace(), folder / f"{file_stem(Path(name).stem)}{ending}")
    card_file_from(str(path), data)
    return Result(path, {Destination(path): data})
