"""New files for a folder: an empty deck, a copy, a starter, a file that was dropped in, or a game from nothing."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from deckwright.files.paths import real_path
from deckwright.files.saving import Destination
from deckwright.files.workspace import Workspace
from deckwright.jobs.result import Result
from deckwright.load.folder_contents import SHEETS, TEXTS, WORKBOOKS, contents_of
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.load.ruleset.reader import bare_ruleset, read_ruleset
from deckwright.load.shipped import shipped_decks
from deckwright.load.yaml.flow import flow
from deckwright.model.deck import Deck
from deckwright.model.finding import usage_error
from deckwright.model.names import field_key, file_stem, listed, name_key, quote
from deckwright.model.source import Source
from deckwright.write.decks import as_yaml, written_deck
from deckwright.write.splicing.values import unquoted
from deckwright.write.tables import csv_bytes

_TYPES = {"number": "integer", "words": "string", "flag": "boolean"}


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
    has_cards = file.game or file.listing(bare_ruleset()).lines
    if not has_cards or path.name not in contents_of(folder, Workspace({path: data})).cards:
        hint = "A sheet has a row of headings, then one card a row. A list has several lines such as “2 Wolf”."
        raise usage_error(f"No cards are found in {quote(name)}.", hint)
    return Result(path, {Destination(path): data})


@dataclass(frozen=True)
class Stat:
    """`values` are those of a choice, with commas between."""

    title: str
    kind: Literal["number", "words", "choice", "flag"] = "number"
    values: str = ""

    @property
    def heading(self) -> str:
        return " ".join(self.title.split())

    @property
    def name(self) -> str:
        """One that a formula can use."""
        name = "_".join(re.findall(r"[^\W_]+", self.title)).lower()
        if not name:
            raise usage_error(f"{quote(self.heading)} is no name for a column.", "Use some letters.")
        return name if name.isidentifier() else f"column_{name}"

    def schema(self) -> dict[str, Any]:
        values = {name_key(each): unquoted(each.strip()) for each in self.values.split(",") if each.strip()}
        if self.kind == "choice" and not values:
            raise usage_error(f"{self.heading} has nothing to choose from.", "List its values, as in Fire, Water.")
        schema: dict[str, Any] = {"enum": [*values.values()]} if self.kind == "choice" else {"type": _TYPES[self.kind]}
        if self.heading.lower() != self.name.replace("_", " ") or self.heading.isupper():
            schema["title"] = self.heading
        return schema | ({} if field_key(self.heading) == field_key(self.name) else {"aliases": [self.heading]})


def new_game(folder: Path, title: str, stats: Sequence[Stat]) -> Result[Path]:
    """Its ruleset, and its sheet of cards, which has only headings."""
    if not (title := " ".join(title.split())):
        raise usage_error("The game has no name yet.")
    sheet, ruleset = (free_path(Workspace(), folder / name) for name in ("cards.csv", "game.yaml"))
    usual, headings, fields = bare_ruleset().card_keys, {"name": "Name"}, []
    for stat in (stat for stat in stats if stat.heading):
        if (key := usual.get(field_key(stat.name), field_key(stat.name))) in headings and key != "name":
            raise usage_error(f"{stat.heading} is listed twice.", "Take one out, or give it another name.")
        headings[key] = stat.heading
        if field_key(stat.name) not in usual:
            fields.append(f"  {flow(stat.name)}: {flow(stat.schema())}")
    lines = [
        "format: 1",
        f"id: {flow(file_stem(title))}",
        f"title: {flow(title)}",
        f"sources: {flow([sheet.name])}",
        "",
        "# What a card may have, beside name, id, cost, text, flavor, image and notes.",
        "fields:" if fields else "fields: {}",
        *fields,
    ]
    read_ruleset(Source(str(ruleset), text := "\n".join([*lines, ""])))
    header = csv_bytes([[*headings.values(), *([] if "text" in headings else ["Text"])]])
    return Result(sheet, {Destination(ruleset): text.encode(), Destination(sheet): header})
