"""Sorts a folder's files into rulesets, designs, sheets and decks."""

import codecs
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.load.formats.opener import LIST_ENDINGS, YAML_ENDINGS, card_file_from, without_tab
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError
from deckwright.model.print_spec import is_design

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SHEETS = (".csv", ".tsv", *WORKBOOKS)
TEXTS = (*YAML_ENDINGS, *LIST_ENDINGS)
_NO_CARDS_IN = ("node_modules", "__pycache__", "venv", "site-packages")
_OWN_OUTPUT = (".schema.json", "copies-to-order.csv")
_DEEPEST, _START_CHARACTERS, _RULESET_CHARACTERS = 3, 4000, 200_000

_COMMENTS = re.compile(r"^[ \t]*(?:(?:#|//).*)?(?:\n|\Z)", re.MULTILINE)
_RULESET = re.compile(
    r"""(?=.*^\s{0,4}"?format"?\s*:)(?=.*^(?:id|[ \t]{1,2}"id")\s*:)|\{\s*"?format"?\s*:[^,]*,\s*"?id"?\s*:""",
    re.MULTILINE | re.DOTALL,
)
_CARDS = re.compile(r"""^[\s{]{0,4}"?(?:game|cards|pool)"?\s*:|^\s*[-\[][\s{]*"?name"?\s*:""", re.MULTILINE | re.I)
# The whole file is a list, and the name is not its entries' first key.
_LIST_WITH_NAMES = re.compile(r"""(?:---\s*)?(?:\s*\[\s*\{|-\s).*?[\s,]"?name"?\s*:""", re.DOTALL | re.IGNORECASE)
# Two lines with counts, perhaps around a heading; or one, and nothing else.
_COUNTED = r"[ \t]*[0-9]{1,3}x?[ \t]+\S.*\n"
_CARD_LINES = re.compile(rf"^{_COUNTED}(?:.*\n)?{_COUNTED}|\A{_COUNTED}\Z", re.MULTILINE | re.IGNORECASE)
_DESIGN = re.compile(r"""(?!.*^"?cards"?\s*:).*^[\s{]{0,4}["']?boxes["']?\s*:""", re.MULTILINE | re.DOTALL | re.I)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class FolderContents:
    """Files go by their paths from the folder."""

    cards: list[str] = field(default_factory=list)
    rulesets: list[str] = field(default_factory=list)
    designs: list[str] = field(default_factory=list)
    # The files that a deck names as its pool, each with that deck's game.
    pools: dict[Path, str | None] = field(default_factory=dict)
    folders: set[Path] = field(default_factory=set)
    # Files whose names are not Unicode, and so fit in no ruleset, page or report. Each as nearly as it can be shown.
    misnamed: list[str] = field(default_factory=list)

    @property
    def data_files(self) -> list[str]:
        return [*self.rulesets, *self.designs]


def contents_of(folder: Path, workspace: Workspace | None = None) -> FolderContents:
    """Going by names and first lines, so that a large folder is listed at once."""
    contents, workspace = FolderContents(), workspace or Workspace()
    other_lists = []
    for path in itertools.islice(_walk(folder, workspace, contents.folders), limits.FOLDER_FILES):
        ending = path.suffix.lower()
        if ending not in (*SHEETS, *TEXTS) or path.name.endswith(_OWN_OUTPUT) or not is_within(path, folder):
            continue
        name, start = relative_path(path, folder), "" if ending in SHEETS else _start_of(path, workspace)
        if _SURROGATE.search(name):
            contents.misnamed.append(_SURROGATE.sub("\ufffd", name))
        elif _RULESET.match(start) or (_may_go_on(start) and is_ruleset(path, workspace)):
            contents.rulesets.append(name)
        elif is_design(name) and _DESIGN.match(start):
            contents.designs.append(name)
        elif ending in SHEETS or _CARDS.search(start) or _CARD_LINES.search(start):
            contents.cards.append(name)
            contents.pools |= _pools_named(path, workspace) if re.search(r"(?i)\bpools?\"?\s*:", start) else {}
        elif ending in YAML_ENDINGS and _LIST_WITH_NAMES.match(start):
            other_lists.append(name)
    # Beside a sheet, those are likelier to be a program's export of it.
    if not any(name.lower().endswith(SHEETS) for name in contents.cards):
        contents.cards += other_lists
    return contents


def _may_go_on(start: str) -> bool:
    """A program that sorts a ruleset's keys puts `format` and `id` after its fields."""
    return len(start) == _START_CHARACTERS and not re.search(r"(?m)^(?:cards:|- )", start)


def is_ruleset(path: Path, workspace: Workspace) -> bool:
    return path.suffix.lower() not in SHEETS and bool(_RULESET.match(_start_of(path, workspace, _RULESET_CHARACTERS)))


def _walk(folder: Path, workspace: Workspace, seen: set[Path]) -> Iterator[Path]:
    waiting = [(folder, 0)]
    for parent, depth in waiting:
        if not _SURROGATE.search(relative_path(parent, folder)):
            seen.add(parent)
        # Excel's lock files start with a tilde.
        for path in (parent / name for name in workspace.names_in(parent) if not name.startswith((".", "~$"))):
            if workspace.is_file(path):
                yield path
            elif depth < _DEEPEST and path.name not in _NO_CARDS_IN and is_within(path, folder):
                waiting += [(path, depth + 1)] if len(waiting) < limits.STUDIO_FOLDERS else []


def _start_of(path: Path, workspace: Workspace, characters: int = _START_CHARACTERS) -> str:
    """The first lines that are neither blank nor comments."""
    for length in (4 * characters, limits.FILE_BYTES):
        data = workspace.start_of(path, length)
        encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
        text = _COMMENTS.sub("", data.decode(encoding, "replace").replace("\r", "\n") + "\n")
        if len(data) < length or len(text) >= characters:
            break
    return text[:characters]


def _pools_named(path: Path, workspace: Workspace) -> dict[Path, str | None]:
    try:
        file = card_file_from(str(path), workspace.start_of(path, limits.FILE_BYTES))
        game = file.game.text if file.game else None
        if file.game and (Path(file.game.text).suffix or "/" in file.game.text):
            game = str(workspace.path_named(file.game.text, file.game))
        return {
            real_path(workspace.path_named(without_tab(workspace, node.text)[0], node)): game for node in file.pools
        }
    except DeckwrightError:
        return {}
