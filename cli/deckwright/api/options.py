"""The options that every function which reads cards takes."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from deckwright.load.loader import Loader

PathLike = str | os.PathLike[str]


class ReadOptions(TypedDict, total=False):
    """How files of cards are read: the same as the reading options of the commands."""

    game: PathLike | None
    pools: PathLike | Iterable[PathLike]
    choices: Mapping[str, object]
    settings: Mapping[str, object]
    sheet: str | Sequence[str] | None
    all_sheets: bool
    encoding: str | None
    language: str | None


class PlayOptions(ReadOptions, total=False):
    """Those of every function that plays matches. `engine_file` is run as Python."""

    engine_file: PathLike | None


def texts(given: PathLike | Iterable[PathLike]) -> list[str]:
    """One stands for a list of one."""
    return [os.fspath(each) for each in ([given] if isinstance(given, str | os.PathLike) else given)]


def optional_text(given: PathLike | None) -> str | None:
    return os.fspath(given) if given else None


def optional_path(given: PathLike | None) -> Path | None:
    return Path(given) if given else None


def loader_for(
    game: PathLike | None = None,
    pools: PathLike | Iterable[PathLike] = (),
    choices: Mapping[str, object] | None = None,
    settings: Mapping[str, object] | None = None,
    engine_file: PathLike | None = None,
    **others: Any,
) -> Loader:
    others["engine_file"] = optional_text(engine_file)
    return Loader(optional_text(game), texts(pools), choices or {}, settings or {}, **others)
