"""The earlier versions of the files that the studio saves, in the user's data folder."""

import time
from contextlib import suppress
from pathlib import Path

from deckwright.files.drafts import data_folder, key_of
from deckwright.files.saving import Destination, write_all
from deckwright.model import limits
from deckwright.model.finding import usage_error


def _place(path: Path, version: int) -> Path:
    return data_folder("versions") / f"{key_of(path)}.{version}"


def _version(place: Path) -> int:
    return int(place.suffix[1:])


def _newest_first(key: str) -> list[Path]:
    places = (place for place in data_folder("versions").glob(f"{key}.*") if place.suffix[1:].isdecimal())
    return sorted(places, key=_version, reverse=True)


def versions_of(path: Path) -> list[int]:
    """Newest first. A version goes by when it was replaced, in milliseconds since 1970."""
    return list(map(_version, _newest_first(key_of(path))))


def read_version(path: Path, version: int) -> bytes:
    try:
        return _place(path, version).read_bytes()
    except OSError:
        raise usage_error(f"That version of {path.name} is no longer kept.") from None


def keep_version(path: Path, data: bytes) -> None:
    """The oldest make room, first among this file's and then among all."""
    newest = next(iter(versions_of(path)), 0)
    if newest and read_version(path, newest) == data:
        return
    write_all({Destination(_place(path, max(newest + 1, time.time_ns() // 1_000_000))): data})
    # Another studio may be tidying too.
    with suppress(OSError):
        for old in _newest_first(key_of(path))[limits.FILE_VERSIONS :]:
            old.unlink()
        room = limits.VERSIONS_BYTES
        for place in _newest_first("*"):
            if (room := room - place.stat().st_size) < 0:
                place.unlink()
