"""Paths to bytes, and bytes to text."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import closest
from deckwright.model.source import Position, Source

STANDARD_INPUT = "-"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]

_WEB_ADDRESS = re.compile(r"\bhttps?:[/\\]", re.IGNORECASE)
_noted: ContextVar[set[Path] | None] = ContextVar("noted", default=None)


@contextmanager
def noting_reads(paths: set[Path]) -> Iterator[None]:
    """Adds to `paths` each file that is asked for meanwhile, whether or not it can be read."""
    token = _noted.set(paths)
    try:
        yield
    finally:
        _noted.reset(token)


def is_web_address(text: str) -> bool:
    return bool(_WEB_ADDRESS.search(text))


def read_bytes(name: str, named_at: Position | None = None) -> bytes:
    """`named_at` is the line of another file that asked for this one."""

    def unreadable(problem: str, hint: str | None = None) -> DeckwrightError:
        subject = name if named_at else "This"
        return DeckwrightError(
            Finding("unreadable-file", f"{subject} {problem}.", hint, named_at or Position(Source(name)))
        )

    if is_web_address(name):
        raise unreadable(
            "is a web address, and deckwright reads only files",
            "Download it first. In Google Sheets: File > Download > Comma-separated values; "
            "on a deck site: Export, as text.",
        )
    path = Path(name)
    if (noted := _noted.get()) is not None:
        noted.add(path)
    try:
        if name == STANDARD_INPUT and not named_at:
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        elif path.is_dir():
            raise unreadable("is a directory, not a file", f"Name the files in it, such as {path / '*.yaml'}")
        elif named_at and path.exists() and not path.is_file():
            raise unreadable("is not an ordinary file")
        else:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        subject = f"There is no file {name}." if named_at else "There is no such file."
        at = named_at or Position(Source(name))
        raise DeckwrightError(Finding("unreadable-file", subject, _similar_file(path), at)) from None
    except (OSError, ValueError) as error:
        raise unreadable(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if len(data) > limits.FILE_BYTES:
        raise too_large(Position(Source(name)))
    return data


def too_large(at: Position, what: str = "The file") -> CardsError:
    message = f"{what} is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB."
    return CardsError(Finding("too-large", message, None, at, limit=limits.FILE_BYTES))


def past_limit(at: Position | None, subject: str, limit: int, things: str, hint: str | None = None) -> CardsError:
    message = f"{subject} more than the limit of {limit:,} {things}."
    return CardsError(Finding("too-large", message, hint, at, limit=limit))


def decode(name: str, data: bytes) -> Source:
    import chardet

    encoding = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=ENCODINGS)["encoding"]
    try:
        text = data.decode(encoding) if encoding else None
    except UnicodeDecodeError:
        text = None
    source = Source(
        name, (text or "").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"), Path(name).parent
    )
    if text is None:
        hint = "Save it as UTF-8 text: YAML, JSON, CSV or a list of cards."
        raise CardsError(Finding("syntax", "This is a binary file, not text.", hint, Position(source)))
    if source.text.count("\n") > limits.FILE_VALUES:
        raise past_limit(Position(source), "The file has", limits.FILE_VALUES, "lines")
    return source


def empty_file(source: Source) -> CardsError:
    hint = "`deckwright new deck` writes a deck to start from."
    return CardsError(Finding("syntax", "The file is empty.", hint, Position(source)))


def display_path(path: Path) -> str:
    """A path without its `a/../` detours, unless a link makes those matter."""
    short = os.path.normpath(path)
    return short if os.path.realpath(short) == os.path.realpath(path) else str(path)


def _similar_file(path: Path) -> str | None:
    try:
        near = closest(path.name, [entry.name for entry in path.parent.iterdir()], 75)
    except OSError:
        return None
    return near and f"Did you mean {path.parent / near}?"
