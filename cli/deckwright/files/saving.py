"""Writes output whole or not at all."""

import errno
import io
import os
import sys
import weakref
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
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
    # Where it lies now, if it is only being moved.
    moved_from: Path | None = None


class LongOutput:
    """Output that may be too long to hold in memory until it is saved: one file, or a `Piece` for each of many."""

    def __init__(self, path: Path) -> None:
        import tempfile

        self._path = path
        self.file: IO[bytes] = tempfile.SpooledTemporaryFile(_BYTES_KEPT_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def write(self, text: str) -> None:
        self.add(text.encode())

    def add(self, data: bytes) -> None:
        with _reporting_failure(self._path):
            self.file.write(data)

    def __bytes__(self) -> bytes:
        self.file.seek(0)
        return self.file.read()

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        """It leaves a worker process as what it holds."""
        return bytes, (bytes(self),)

    def piece(self, data: bytes) -> "Piece":
        with _reporting_failure(self._path):
            return Piece(self, self.file.seek(0, os.SEEK_END), self.file.write(data))


@dataclass(frozen=True)
class Piece:
    whole: LongOutput
    start: int
    size: int

    def __bytes__(self) -> bytes:
        self.whole.file.seek(self.start)
        return self.whole.file.read(self.size)

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        """It leaves a worker process as what it holds."""
        return bytes, (bytes(self),)


Content = bytes | Piece
UnsavedFiles = Mapping[Destination, Content | LongOutput]


def write_all(files: UnsavedFiles) -> None:
    """Every file is safely on the disk under another name before the first one replaces anything."""
    with ExitStack() as stack:
        for destination, data in files.items():
            content = data.file if isinstance(data, LongOutput) else io.BytesIO(bytes(data))
            content.seek(0)
            with content, stack.enter_context(_staged(destination.path)) as file:
                while chunk := content.read(_CHUNK_BYTES):
                    file.write(chunk)
                file.flush()
                os.fsync(file.fileno())
    for old in filter(None, (destination.moved_from for destination in files)):
        with _reporting_failure(old, "If it is open in another program, close it."):
            old.unlink(missing_ok=True)


def unwritable(path: Path, reason: object, hint: str | None = None) -> DeckwrightError:
    return DeckwrightError(Finding("unwritable-file", f"{path} cannot be written: {reason}.", hint))


@contextmanager
def _reporting_failure(path: Path, if_not_allowed: str | None = None) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        is_refusal = getattr(error, "errno", None) in (errno.EACCES, errno.EPERM, errno.EROFS)
        raise unwritable(
            path, getattr(error, "strerror", None) or error, if_not_allowed if is_refusal else None
        ) from None


@contextmanager
def _staged(path: Path) -> Iterator[IO[bytes]]:
    """A new file beside `path`, which takes its place, with its permissions, if nothing goes wrong meanwhile."""
    with _reporting_failure(path, "Its folder is read-only. Save it in another one."):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f".{os.urandom(4).hex()}.partial")
        file = partial.open("xb")
    with _reporting_failure(path, "If it is open in another program, close it."):
        try:
            _copy_permissions(target, partial)
            yield file
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    # There may be no old file, and only some users and file systems can give one away.
    with suppress(OSError):
        status = old.stat()
        new.chmod(status.st_mode)
        if sys.platform != "win32":
            os.chown(new, status.st_uid, status.st_gid)
