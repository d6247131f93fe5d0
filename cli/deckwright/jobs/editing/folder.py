"""The files of cards in a folder, and new ones for it."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckwright.files.drafts import kept_draft
from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.result import Result
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.load.shipped import shipped_decks
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import file_stem, listed, quote
from deckwright.write.decks import as_yaml, written_deck

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SHEETS = (".csv", ".tsv", *WORKBOOKS)
_TEXTS = (".yaml", ".yml", ".json", ".txt", ".dec", ".dck")
_NO_CARDS_IN = ("node_modules", "__pycache__", "venv", "site-packages")
_DEEPEST, _START_BYTES = 3, 4000

_RULESET = re.compile(r"""(?=.*^\s{0,2}"?format"?\s*:)(?=.*^(?:id|  "id")\s*:)""", re.MULTILINE | re.DOTALL)
_CARDS = re.compile(r"""^[\s{]{0,4}"?(?:game|cards|pool)"?\s*:|^\s*[-\[][\s{]*"?name"?\s*:""", re.MULTILINE | re.I)
_CARD_LINES = re.compile(r"(?:^[0-9]{1,3}x? \S.*\n){2}", re.MULTILINE)


@dataclass
class Contents:
    """Files go by their paths from the folder."""

    cards: list[str] = field(default_factory=list)
    rulesets: list[str] = field(default_factory=list)
    # The files that a deck names as its pool, each with that deck's game.
    pools: dict[Path, str | None] = field(default_factory=dict)
    folders: set[Path] = field(default_factory=set)


def contents_of(folder: Path) -> Contents:
    """Going by names and first lines, so that a large folder is listed at once."""
    contents, workspace = Contents(), Workspace()
    for path in itertools.islice(_walk(folder, workspace, contents.folders), limits.FOLDER_FILES):
        ending = path.suffix.lower()
        if ending not in (*SHEETS, *_TEXTS) or path.name.endswith(".schema.json") or not is_within(path, folder):
            continue
        start = "" if ending in SHEETS else workspace.start_of(path, _START_BYTES).decode("utf-8-sig", "replace")
        if _RULESET.match(start):
            contents.rulesets.append(relative_path(path, folder))
        elif ending in SHEETS or _CARDS.search(start) or _CARD_LINES.search(start):
            contents.cards.append(relative_path(path, folder))
            contents.pools |= _pools_named(path, workspace) if re.search(r"(?i)\bpools?\"?\s*:", start) else {}
    return contents


def _walk(folder: Path, workspace: Workspace, seen: set[Path]) -> Iterator[Path]:
    waiting = [(folder, 0)]
    for parent, depth in waiting:
        seen.add(parent)
        # Excel's lock files start with a tilde.
        for path in (parent / name for name in workspace.names_in(parent) if not name.startswith((".", "~$"))):
            if workspace.is_file(path):
                yield path
            elif depth < _DEEPEST and path.name not in _NO_CARDS_IN and is_within(path, folder):
                waiting += [(path, depth + 1)] if len(waiting) < limits.STUDIO_FOLDERS else []


def _pools_named(path: Path, workspace: Workspace) -> dict[Path, str | None]:
    try:
        file = card_file_from(str(path), workspace.read(str(path)))
        game = file.game.text if file.game else None
        if file.game and (Path(file.game.text).suffix or "/" in file.game.text):
            game = str(workspace.path_named(file.game.text, file.game))
        return {real_path(workspace.path_named(node.text.partition("#")[0], node)): game for node in file.pools}
    except DeckwrightError:
        return {}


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
    if ending not in (*SHEETS, *_TEXTS):
        raise usage_error(f"{quote(name)} is no file of cards.", f"Drop one that ends in {listed(SHEETS, 'or')}.")
    path = free_path(Workspace(), folder / f"{file_stem(Path(name).stem)}{ending}")
    card_file_from(str(path), data)
    return Result(path, {Destination(path): data})
