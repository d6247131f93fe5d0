"""The games, and files to start from or in another format."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for, optional_text
from deckwright.jobs import new
from deckwright.jobs.convert import ConvertReport, ConvertRequest, convert
from deckwright.jobs.describe import GameDescription, built_in_games, describe, schema
from deckwright.jobs.new import NewReport


def list_games() -> list[str]:
    """The ids of the built-in games."""
    return list(built_in_games())


def game_schema(game: PathLike, *, settings: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The JSON Schema for a game's deck files."""
    return schema(loader_for(settings=settings), os.fspath(game))


def describe_game(game: PathLike, *, settings: Mapping[str, object] | None = None) -> GameDescription:
    """A game's fields, cost, rules and settings, in words."""
    return describe(loader_for(settings=settings), os.fspath(game))


def convert_deck(
    file: PathLike, output: PathLike, *, as_pool: bool = False, force: bool = False, **options: Unpack[ReadOptions]
) -> ConvertReport:
    """Saves a deck or pool in the format that the ending of `output` names."""
    loader, request = loader_for(**options), ConvertRequest(output=Path(output), as_pool=as_pool, force=force)
    return convert(loader, os.fspath(file), request).saved(loader.workspace)


def new_deck(output: PathLike, *, force: bool = False, **options: Unpack[ReadOptions]) -> NewReport:
    """Saves a legal deck for `game`, with whatever files it needs."""
    loader = loader_for(**options)
    return new.new_deck(loader, Path(output), force).saved(loader.workspace)


def new_game(
    output: PathLike,
    *,
    extends: PathLike | None = None,
    from_cards: PathLike | None = None,
    sheet: str | Sequence[str] | None = None,
    force: bool = False,
    all_sheets: bool = False,
    encoding: str | None = None,
    language: str | None = None,
) -> NewReport:
    """Saves a commented ruleset: blank, house rules for a game, or worked out from a file of cards."""
    loader = loader_for(sheet=sheet, all_sheets=all_sheets, encoding=encoding, language=language)
    result = new.new_game(loader, Path(output), force, optional_text(extends), optional_text(from_cards))
    return result.saved(loader.workspace)


def new_engine(
    output: PathLike,
    *,
    game: PathLike,
    force: bool = False,
    kind: str | None = None,
    pools: PathLike | Iterable[PathLike] = (),
) -> NewReport:
    """Saves a short game in Python over the ruleset's fields."""
    loader = loader_for(game, pools=pools)
    return new.new_engine(loader, Path(output), force, kind).saved(loader.workspace)


def new_template(output: PathLike, *, game: PathLike | None = None, force: bool = False) -> NewReport:
    """Saves a copy of a game's card face, or of the general one."""
    loader = loader_for(game)
    return new.new_template(loader, Path(output), force).saved(loader.workspace)


def new_design(
    output: PathLike,
    *,
    from_cards: PathLike | None = None,
    frame: PathLike | None = None,
    back: bool = False,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> NewReport:
    """Saves a design with a box for each of a game's fields, in a painted `frame` if one is given."""
    loader = loader_for(**options)
    result = new.new_design(
        loader, Path(output), force, optional_text(from_cards), Path(frame) if frame else None, back
    )
    return result.saved(loader.workspace)
