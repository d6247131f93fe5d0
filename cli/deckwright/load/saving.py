"""Writes output whole or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from deckwright.model.finding import DeckwrightError, Finding, usage_error


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "If it is open in another program, close it." if isinstance(error, PermissionError) else None
        raise DeckwrightError(Finding("unwritable-file", f"{path} cannot be written: {reason}.", hint)) from None


def refuse_to_replace(path: Path, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise usage_error(f"{path} already exists.", "Choose another name, or pass --force to replace it.")


def require_html(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise usage_error(f"This writes a web page, and {path} is not one.", "End its name with .html.")


def save(path: Path, data: bytes) -> None:
    save_all({path: data})


def save_all(files: Mapping[Path, bytes]) -> None:
    """Every file is safely on the disk under another name before the first one replaces anything."""
    with ExitStack() as stack:
        for path, data in files.items():
            with stack.enter_context(_staged(path)).open("xb") as file:
                file.write(data)
                _sync(file)


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """For output that is too long to hold in memory."""
    with _staged(path) as partial, partial.open("xb") as file:
        yield file
        _sync(file)


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())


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
