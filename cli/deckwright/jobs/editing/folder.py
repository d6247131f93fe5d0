"""New files of cards for a folder."""

import itertools
from dataclasses import replace
from pathlib import Path

from deckwright.files.paths import real_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.result import Result
from deckwright.load.folder import SHEETS as SHEETS
from deckwright.load.folder import WORKBOOKS as WORKBOOKS
from deckwright.load.folder import Contents as Contents
from deckwright.load.loader import Loader
from deckwright.model.deck import Deck
from deckwright.model.names import file_stem
from deckwright.write.decks import as_yaml, written_deck


def free_path(workspace: Workspace, path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not workspace.exists(each))


def empty_deck(loader: Loader, beside: Deck, is_pool: bool, name: str) -> Result[Path]:
    """A deck of the same game and pools as `beside`, or with `beside` as its pool."""
    source = Path(beside.file)
    folder = source if source.is_dir() else source.parent
    path = free_path(loader.workspace, folder / f"{file_stem(name)}.yaml")
    own = {Path(card.at.source.name): None for card in beside.copies()} or {source: None}
    pools = list(own) if is_pool else beside.pool_files
    # A game's sources are the pool of a deck that names none, so the deck follows when they change.
    is_implied = {real_path(each.path) for each in beside.ruleset.sources} >= set(map(real_path, pools))
    deck = replace(beside, name=name, choices={}, entries=[], pool_files=[] if is_implied else pools)
    # With nothing after `cards:`, a line can be added in an editor too.
    data = as_yaml(written_deck(deck, path.parent, lambda _: True)).replace(b"cards: []\n", b"cards:\n")
    return Result(path, {Destination(path): data})


def copy_of(path: Path, data: bytes) -> Result[Path]:
    """Under the file's own name, if that is gone."""
    copy = free_path(Workspace(), path.with_stem(f"{path.stem}-copy") if path.exists() else path)
    return Result(copy, {Destination(copy): data})
