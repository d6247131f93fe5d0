"""Unsaved work, kept in the user's cache folder so that it outlives the program."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from deckwright.files.paths import real_path
from deckwright.files.saving import Destination, write_all


class Draft(NamedTuple):
    data: bytes
    # The digest of the file that it started from.
    base: str
    # Written anew, so without that file's comments and layout.
    is_rewritten: bool = False


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _place(path: Path) -> Path:
    return user_cache_path("deckwright", appauthor=False) / "drafts" / digest(os.fsencode(real_path(path)))


def kept_draft(path: Path) -> Draft | None:
    try:
        base, kind, data = _place(path).read_bytes().split(b"\n", 2)
        return Draft(data, base.decode(), kind == b"rewritten")
    except (OSError, ValueError):
        return None


def keep_draft(path: Path, draft: Draft | None) -> None:
    if draft is None:
        _place(path).unlink(missing_ok=True)
    else:
        kind = b"rewritten" if draft.is_rewritten else b"revised"
        write_all({Destination(_place(path)): b"\n".join([draft.base.encode(), kind, draft.data])})
