"""Writes output whole or not at all."""

import errno
import io
import os
import sys
import time
import weakref
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from deckwright.model.finding import DeckwrightError, Finding

CLOSE_IT = "If it is open in another program, close it."

_BYTES_KEPT_IN_MEMORY = 32_000_000
_CHUNK_BYTES = 1_000_000
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5) if sys.platform == "win32" else ()
_SHARING_VIOLATION = 32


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
    """Output that may be too long to hold in memory until it is saved: one file, or a `part` for each of many."""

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

    def part(self, data: bytes) -> "OutputPart":
        with _reporting_failure(self._path):
            return OutputPart(self, self.file.seek(0, os.SEEK_END), self.file.write(data))


@dataclass(frozen=True)
class OutputPart:
    whole: LongOutput
    start: int
    size: int

    def __bytes__(self) -> bytes:
        self.whole.file.seek(self.start)
        return self.whole.file.read(self.size)

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        """It leaves a worker process as what it holds."""
        return bytes, (bytes(self),)


Content = bytes | OutputPart
UnsavedFiles = Mapping[Destination, Content | LongOutput]


def write_all(files: UnsavedFiles) -> None:
    """Every file is safely on the disk under another name before the first one replaces anything.

    If one then cannot, as on Windows while Excel has it open, those before it are put back.
    """
    with ExitStack() as scraps, ExitStack() as undoing:
        changes: list[tuple[Path, Path | None]] = [
            *((destination.path, _staged(destination.path, data, scraps)) for destination, data in files.items()),
            *((destination.moved_from, None) for destination in files if destination.moved_from),
        ]
        for number, (path, partial) in enumerate(changes, 1):
            with _reporting_failure(path, CLOSE_IT), _naming_a_holder(path):
                target, may_be_undone = path.resolve() if partial else path, number < len(changes)
                earlier = _copy_of(target, scraps) if may_be_undone and target.exists() else None
                _put(partial, target)
                if may_be_undone:
                    undoing.callback(_put_back, earlier, target)
        undoing.pop_all()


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
def _naming_a_holder(path: Path) -> Iterator[None]:
    """Windows says only "Access is denied" of a file that is to be replaced, but gives the reason if it is to move."""
    try:
        yield
    except PermissionError:
        try:
            path.resolve().rename(path.resolve())
        except OSError as error:
            if getattr(error, "winerror", None) == _SHARING_VIOLATION:
                raise unwritable(path, "it is open in another program", "Close it there, and try again.") from None
        raise


def _scrap_beside(target: Path, scraps: ExitStack) -> Path:
    """A name for a file that is cleared away at the end, unless it has taken another's place."""

    def clear_away() -> None:
        with suppress(OSError, ValueError):
            _put(None, scrap)

    scrap = target.with_name(f".{os.urandom(4).hex()}.partial")
    scraps.callback(clear_away)
    return scrap


def _staged(path: Path, data: Content | LongOutput, scraps: ExitStack) -> Path:
    content = data.file if isinstance(data, LongOutput) else io.BytesIO(bytes(data))
    with content, _reporting_failure(path, "Its folder is read-only. Save it in another one."):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with (partial := _scrap_beside(target, scraps)).open("xb") as file:
            _copy_permissions(target, partial)
            content.seek(0)
            while chunk := content.read(_CHUNK_BYTES):
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
    return partial


def _copy_of(target: Path, scraps: ExitStack) -> Path:
    """Not a hard link, which Windows would not let go of while the file is open."""
    import shutil

    (copy := _scrap_beside(target, scraps)).touch(0o600, exist_ok=False)
    shutil.copy2(target, copy)
    _copy_permissions(target, copy)
    return copy


def _put(new: Path | None, target: Path) -> None:
    """None deletes it. On Windows, a virus scanner or a sync program stands in the way for a moment after a write."""
    for pause in (*_PAUSES, None):
        try:
            if new:
                new.replace(target)
            else:
                target.unlink(missing_ok=True)
            return
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)


def _put_back(earlier: Path | None, target: Path) -> None:
    try:
        _put(earlier, target)
    except OSError as error:
        message = f"The save stopped halfway, and {target} has changed already: {error.strerror}."
        raise DeckwrightError(Finding("unwritable-file", message, "Close other programs, and save again.")) from None


def _copy_permissions(old: Path, new: Path) -> None:
    # There may be no old file, and only some users and file systems can give one away.
    with suppress(OSError):
        status = old.stat()
        new.chmod(status.st_mode)
        if sys.platform != "win32":
            os.chown(new, status.st_uid, status.st_gid)
