"""New files of cards for a folder."""

import itertools
from dataclasses import replace
from pathlib import Path

from deckwright.files.drafts import kept_draft
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.result import Result
from deckwright.load.folder import SHEETS as SHEETS
from deckwright.load.folder import WORKBOOKS as WORKBOOKS
from deckwright.load.loader import Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import file_stem
from deckwright.write.decks import as_yaml, written_deck


def free_path(workspace: Workspace, path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not workspace.exists(each))


def empty_deck(loader: Loader, beside: Deck, is_pool: bool, name: str) -> Result[Path]:
    """A deck of the same game and pools as `beside`, or with `beside` as its pool."""
    source = Path(beside.file)
    path = free_path(loader.workspace, source.with_name(f"{file_stem(name)}.yaml"))
    tabs = dict.fromkeys(card.sheet for card in beside.copies() if card.sheet)
    own = [source.with_name(f"{source.name}#{tab}") for tab in tabs] or [source]
    deck = replace(beside, name=name, choices={}, entries=[], pool_files=own if is_pool else beside.pool_files)
    # With nothing after `cards:`, the first card starts a list of one card a line.
    data = as_yaml(written_deck(deck, path.parent, lambda _: True)).replace(b"cards: []\n", b"cards:\n")
    return Result(path, {Destination(path): data})


def copy_of_draft(path: Path) -> Result[Path]:
    if not (draft := kept_draft(path)):
        raise usage_error(f"{path.name} has no unsaved changes.")
    copy = free_path(Workspace(), path.with_stem(f"{path.stem}-copy"))
    return Result(copy, {Destination(copy): draft.data})
