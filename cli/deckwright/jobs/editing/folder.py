"""Which file of a folder to open, and how each is read: as the user has said, or else as part of the folder's game."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from deckwright.files.drafts import data_folder, key_of
from deckwright.files.paths import real_path
from deckwright.files.saving import Destination, write_all
from deckwright.files.workspace import Workspace
from deckwright.load.folder_contents import SHEETS as SHEETS
from deckwright.load.folder_contents import WORKBOOKS as WORKBOOKS
from deckwright.load.folder_contents import FolderContents as FolderContents
from deckwright.load.formats.headings import HEADINGS, base_key
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.load.ruleset.reader import bare_ruleset, sources_of
from deckwright.model.finding import DeckwrightError

# In place of a game: the file has nothing to do with that of its folder.
APART = "-"
_ASIDE = re.compile("budget|expense|keyword|glossar|backer|tester|feedback|survey|notes|ideas|order", re.IGNORECASE)


_MOST_LOOKED_INTO, _GLANCE_BYTES = 12, 100_000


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


def sources_in(folder: Path, contents: FolderContents, workspace: Workspace) -> dict[Path, str]:
    """Those of all the folder's rulesets, each with the file that lists it."""
    sources: dict[Path, str] = {}
    for ruleset in contents.rulesets:
        with suppress(DeckwrightError):
            for each in sources_of(workspace, str(folder / ruleset), []):
                sources.setdefault(real_path(each.path), each.node.source.name if each.node else ruleset)
    return sources


def likeliest_file(folder: Path, contents: FolderContents, workspace: Workspace) -> str | None:
    """The first of the game's `sources`, or else the nearest file that looks most like cards."""
    sources = list(sources_in(folder, contents, workspace))

    def unlikeliness(name: str) -> tuple[int, bool, bool, int]:
        path = real_path(folder / name)
        rank = sources.index(path) if path in sources else len(sources)
        is_aside = bool(_ASIDE.search(name.rpartition("/")[0])) or not _may_hold_cards(path)
        return rank, is_aside, path in contents.pools, name.count("/")

    nearest = sorted(contents.cards, key=lambda name: (real_path(folder / name) not in sources, name.count("/")))
    return min(nearest[:_MOST_LOOKED_INTO], key=unlikeliness) if len(nearest) > 1 else next(iter(nearest), None)


def _may_hold_cards(path: Path) -> bool:
    """Budgets and lists of art are sheets too."""
    if path.suffix.lower() not in SHEETS or "card" in path.stem.lower():
        return True
    if _ASIDE.search(path.stem):
        return False
    if len(data := Workspace().start_of(path, _GLANCE_BYTES)) == _GLANCE_BYTES:
        return True
    try:
        lines = card_file_from(str(path), data).listing(bare_ruleset()).lines
    except DeckwrightError:
        return False
    headings = set(map(base_key, {heading for line in lines for heading in line.node.entries}))
    roles = sum(not headings.isdisjoint(HEADINGS[role]) for role in ("name", "cost", "text", "count"))
    return roles > 1
