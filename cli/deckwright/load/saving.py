"""Writes output whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckwright.model.finding import DeckwrightError, Finding, usage_error


@contextmanager
def reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "If it is open in another program, close it." if isinstance(error, PermissionError) else None
        raise DeckwrightError(Finding("unwritable-file", f"{path} cannot be written: {reason}.", hint)) from None


def refuse_to_replace(path: Path, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise usage_error(f"{path} already exists.", "Choose another name, or pass --force to replace it.")


def save(path: Path, data: bytes) -> None:
    with reporting_failure(path):
        if path.is_dir():
            raise ValueError("it is a directory")
        if path.exists() and not path.is_file():
            # A device or a pipe, such as /dev/stdout, is written to and never replaced.
            path.write_bytes(data)
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{secrets.token_hex(4)}.partial")
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
