"""Writes output whole or not at all."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from deckwright.model.finding import DeckwrightError, Finding

_BYTES_KEPT_IN_MEMORY = 32_000_000
_CHUNK_BYTES = 1_000_000


@dataclass(frozen=True)
class Destination:
    """Where a file is to go, and what it may replace there."""

    path: Path
    force: bool = False
    # The input of which it is a new version, and so the one input that it may replace.
    revises: Path | None = None


class LongOutput:
    """Output that may be too long to hold in memory until it is saved."""

    def __init__(self, path: Path) -> None:
        import tempfile

        self._path = path
        self.file: IO[bytes] = tempfile.SpooledTemporaryFile(_BYTES_KEPT_IN_MEMORY)  # noqa: SIM115

    def write(self, text: str) -> None:
        with _reporting_failure(self._path):
            self.file.write(text.encode())


UnsavedFiles = Mapping[Destination, bytes | LongOutput]


def write_all(files: UnsavedFiles) -> None:
    """Every file is safely on the disk under another name before the first one replaces anything."""
    with ExitStack() as stack:
        for destination, data in files.items():
            content = io.BytesIO(data) if isinstance(data, bytes) else data.file
            content.seek(0)
            with content, stack.enter_context(_staged(destination.path)).open("xb") as file:
                while chunk := content.read(_CHUNK_BYTES):
                    file.write(chunk)
                file.flush()
                os.fsync(file.fileno())


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "If it is open in another program, close it." if isinstance(error, PermissionError) else None
        raise DeckwrightError(Finding("unwritable-file", f"{path} cannot be written: {reason}.", hint)) from None


@contextmanager
def _staged(path: Path) -> Iterator[Path]:
    """A new name beside `path`. What is written there takes its place if nothing goes wrong meanwhile."""
    with _reporting_failure(path):
        if path.exists() and not path.is_file():
            raise ValueError("it is a directory" if path.is_dir() else "it is not an ordinary file")
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{os.urandom(4).hex()}.partial")
        try:
            yield partial
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
