"""Work that is remembered from run to run, in the user's cache folder. It is safe to delete at any time."""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from deckwright import __version__
from deckwright.model import limits


def cache_folder() -> Path:
    return user_cache_path("deckwright", appauthor=False) / "prepared"


def remembered(make: Callable[[], bytes], *source: bytes | str) -> bytes:
    """What `make` gives, which has to follow from `source` alone. A damaged entry is made again."""
    key = hashlib.sha256(__version__.encode())
    for part in source:
        key.update(b"\0%d\0" % len(part))
        key.update(part if isinstance(part, bytes) else part.encode(errors="replace"))
    path = cache_folder() / key.hexdigest()[:40]
    with suppress(OSError), path.open("rb") as file:
        check, data = file.read(4), file.read()
        if check == _check(data, path):
            with suppress(OSError):
                os.utime(path)
            return data
    data = make()
    # Without a cache, as on a full disk, the work is only done again.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path.write_bytes(_check(data, path) + data)
    return data


def _check(data: bytes, path: Path) -> bytes:
    return zlib.crc32(data, zlib.crc32(path.name.encode())).to_bytes(4)


def trim_cache() -> None:
    """Drops what has gone unused for longest, until the rest is within the limit."""
    room = limits.CACHE_BYTES
    with suppress(OSError), os.scandir(cache_folder()) as entries:
        for entry in sorted(entries, key=lambda each: -each.stat().st_mtime):
            if (room := room - entry.stat().st_size) < 0:
                Path(entry.path).unlink(missing_ok=True)
