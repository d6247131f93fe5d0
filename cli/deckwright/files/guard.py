"""What a save may replace."""

import os
import stat
import unicodedata
from collections.abc import Collection, Sequence
from pathlib import Path

from deckwright.files.own_output import can_be_made_again
from deckwright.files.paths import real_path
from deckwright.files.saving import Destination, unwritable
from deckwright.model.finding import usage_error
from deckwright.model.options import option


def _marks(path: Path) -> set[object]:
    """Two paths that share a mark are one file: here, or on a system that ignores letter case."""
    real = real_path(path)
    marks: set[object] = {unicodedata.normalize("NFC", str(real)).casefold()}
    try:
        status = real.stat()
    except (OSError, ValueError):
        return marks
    return marks | {(status.st_dev, status.st_ino)} if status.st_ino else marks


def is_same_file(one: Path, other: Path) -> bool:
    return bool(_marks(one) & _marks(other))


def guard(destinations: Sequence[Destination], inputs: Collection[Path]) -> None:
    read = {mark: path for path in inputs for mark in _marks(path)} if destinations else {}
    taken: set[object] = set()
    for destination in destinations:
        path, marks = destination.path, _marks(destination.path)
        if marks & taken:
            raise usage_error(f"Two of this job's files would both be {path}.", "Give them different names.")
        taken |= marks
        is_revised = destination.revises is not None and is_same_file(path, destination.revises)
        if not is_revised and (same := next((read[mark] for mark in marks if mark in read), None)):
            also = "" if same.name == path.name else f" (as {same.name})"
            message = f"{path} is one of this job's own files{also}, and would be overwritten."
            raise usage_error(message, "Choose another name.")
        if os.path.lexists(path):
            _check_existing(path, destination.force)


def _check_existing(path: Path, force: bool) -> None:
    if path.exists() and not path.is_file():
        raise unwritable(path, "it is a directory" if path.is_dir() else "it is not an ordinary file")
    if not force and not can_be_made_again(path):
        hint = f"Choose another name, or pass {option('force', True)} to replace it."
        raise usage_error(f"{path} already exists.", hint)
    # Replacing a file asks only its folder for leave, and the superuser has that anyway.
    if path.exists() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise unwritable(path, "it is read-only", "Choose another name, or make it writable.")
