"""A folder's first cards: the file to open, a built-in game's starter, or a file that was dropped in."""

import re
from contextlib import suppress
from pathlib import Path

from deckwright.files.paths import real_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.folder import free_path
from deckwright.jobs.result import Result
from deckwright.load.folder import SHEETS, TEXTS, WORKBOOKS, Contents, contents_of
from deckwright.load.formats.headings import HEADINGS, base_key
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.load.ruleset.reader import bare_ruleset, sources_of
from deckwright.load.shipped import shipped_decks
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import file_stem, listed, quote

_ASIDE = re.compile("budget|expense|keyword|glossar|backer|tester|feedback|survey|notes|ideas|order", re.IGNORECASE)
_MOST_LOOKED_INTO, _GLANCE_BYTES = 12, 100_000


def starter_files(game: str) -> list[Path]:
    return [Path(file) for file in shipped_decks(Loader().ruleset(game))]


def starter(folder: Path, game: str, is_empty: bool) -> Result[Path]:
    from deckwright.jobs.new import new_deck

    loader = Loader(game)
    path = free_path(loader.workspace, folder / f"{file_stem(game)}-deck.yaml")
    return Result(path, new_deck(loader, path, force=False, is_empty=is_empty).files)


def dropped_file(folder: Path, name: str, data: bytes) -> Result[Path]:
    """A copy in the folder, which replaces nothing. Raises DeckwrightError for what is no file of cards."""
    ending = Path(name).suffix.lower()
    if ending not in (*SHEETS, *TEXTS):
        raise usage_error(f"{quote(name)} is no file of cards.", f"Drop one that ends in {listed(SHEETS, 'or')}.")
    path = free_path(Workspace(), folder / f"{file_stem(Path(name).stem)}{ending}")
    file = card_file_from(name, data)
    if ending in WORKBOOKS and not file.source.is_table:
        raise usage_error(
            f"{quote(name)} is named like a workbook, but is none.", "Save it again from your spreadsheet."
        )
    has_cards = file.game or file.unknown_games_listing(bare_ruleset()).lines
    if not has_cards or path.name not in contents_of(folder, Workspace({path: data})).cards:
        hint = "A sheet has a row of headings, then one card a row. A list has several lines such as “2 Wolf”."
        raise usage_error(f"No cards are found in {quote(name)}.", hint)
    return Result(path, {Destination(path): data})


def sources_in(folder: Path, contents: Contents, workspace: Workspace) -> list[Path]:
    """Those of all the folder's rulesets."""
    sources: list[Path] = []
    for ruleset in contents.rulesets:
        with suppress(DeckwrightError):
            sources += (real_path(each.path) for each in sources_of(workspace, str(folder / ruleset), []))
    return list(dict.fromkeys(sources))


def likeliest_file(folder: Path, contents: Contents, workspace: Workspace) -> str | None:
    """The first of the game's `sources`, or else the nearest file that looks most like cards."""
    sources = sources_in(folder, contents, workspace)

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
        lines = card_file_from(str(path), data).unknown_games_listing(bare_ruleset()).lines
    except DeckwrightError:
        return False
    headings = set(map(base_key, {heading for line in lines for heading in line.node.entries}))
    roles = sum(not headings.isdisjoint(HEADINGS[role]) for role in ("name", "cost", "text", "count"))
    return roles > 1
