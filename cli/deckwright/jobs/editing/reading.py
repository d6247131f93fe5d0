"""How each file of a folder is read: by what the user has said of it, or else as part of the folder's game."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.files.drafts import data_folder, key_of
from deckwright.files.saving import Destination, write_all
from deckwright.load.loader import Loader
from deckwright.model.finding import DeckwrightError

# In place of a game: the file has nothing to do with that of its folder.
APART = "-"


@dataclass(frozen=True)
class ReadAs:
    """What the user has said of one file, over the options that the studio was started with."""

    game: str | None = None
    is_pool: bool | None = None
    all_sheets: bool = False


def said_of(path: Path) -> ReadAs:
    with suppress(OSError, ValueError, TypeError):
        return ReadAs(**json.loads((data_folder("readings") / key_of(path)).read_bytes()))
    return ReadAs()


def remember(path: Path, reading: ReadAs) -> None:
    with suppress(DeckwrightError):
        write_all({Destination(data_folder("readings") / key_of(path)): json.dumps(vars(reading)).encode()})


def in_its_folder(loader: Loader, folder: Path, path: Path) -> Loader:
    """The folder's game serves a file that names none, and its cards a list that names no pool."""
    found = loader.folder(folder)
    with suppress(DeckwrightError):
        loader = replace(loader, folder_game=found.ruleset())
        name = next((name for name in found.files if Path(name) == path), None)
        if name and len(found.files) > 1 and not loader.pools and found.is_deck(name):
            within = loader.within(found)
            cards = within.deck_or_sheet(name).copies()
            # A column of names that the folder's cards do not have is the start of a game of its own.
            return within if not cards or any(card.at.source.name != name for card in cards) else loader
    return loader
