"""Knows a download again by its bytes. The record is in the cache folder, so the file stays as Google sent it."""

import hashlib
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from deckwright.files.saving import Destination, write_all
from deckwright.model.finding import DeckwrightError


def _record(data: bytes) -> Path:
    return user_cache_path("deckwright", appauthor=False) / "pulled" / hashlib.sha256(data).hexdigest()


def pulled_from(data: bytes) -> str | None:
    """The address, if exactly these bytes were downloaded."""
    with suppress(OSError, ValueError):
        return _record(data).read_text("ascii")
    return None


def note_pulled(data: bytes, address: str) -> None:
    # With no record, the file only needs --force to be replaced.
    with suppress(DeckwrightError):
        write_all({Destination(_record(data)): address.encode("ascii")})
