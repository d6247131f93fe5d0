"""How a job reads and saves: the disk, with unsaved files laid over it."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from deckwright.files.guard import guard
from deckwright.files.own_output import is_own_output
from deckwright.files.paths import STANDARD_INPUT, is_remote, is_web_address, real_path
from deckwright.files.saving import CLOSE_IT, Destination, UnsavedFiles, write_all
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding, too_large
from deckwright.model.names import closest
from deckwright.model.source import Position, Source

_Result = TypeVar("_Result")
# For each file that some work read, a hash of what it held; None if it could not be read.
_Versions = dict[str, int | None]
_SMALL_FILE_BYTES = 250_000


class Workspace:
    """`unsaved` holds files that exist only in memory, or that differ there from the disk."""

    def __init__(self, unsaved: Mapping[str, bytes] | Mapping[Path, bytes] | None = None) -> None:
        self._unsaved = {real_path(path): data for path, data in (unsaved or {}).items()}
        # Every file that was asked for, whether or not it could be read: those to watch, and never to replace.
        self.inputs: set[Path] = set()
        self._remembered: dict[Hashable, tuple[_Versions, Any]] = {}
        self._under_way: list[_Versions] = []
        self._recalled: set[Hashable] = set()

    def __getstate__(self) -> dict[str, Any]:
        """A worker process needs the files, but not what was made of them."""
        return vars(self) | {"_remembered": {}, "_under_way": [], "_recalled": set()}

    def apart(self) -> "Workspace":
        """The same files, for reading that is to count as no input of the job."""
        return Workspace(self._unsaved)

    def is_folder(self, path: Path) -> bool:
        return self.exists(path) and not self.is_file(path) and (path.is_dir() or not os.path.lexists(path))

    def lay_over(self, path: Path | str, data: bytes) -> None:
        self._unsaved[real_path(path)] = data

    def lay_only(self, unsaved: Mapping[Path, bytes]) -> None:
        """In place of all that was laid over the disk. These go by their real paths."""
        self._unsaved = dict(unsaved)

    def lift(self, path: Path | str) -> None:
        """The file is read from the disk again."""
        self._unsaved.pop(real_path(path), None)

    def is_file(self, path: Path) -> bool:
        return real_path(path) in self._unsaved or os.path.isfile(path)  # noqa: PTH113

    def exists(self, path: Path) -> bool:
        real = real_path(path)
        return os.path.lexists(path) or any(real == each or real in each.parents for each in self._unsaved)

    def names_in(self, folder: Path) -> list[str]:
        """Of files and folders alike. Empty for what is no folder."""
        real = real_path(folder)
        names = {path.relative_to(real).parts[0] for path in self._unsaved if real in path.parents}
        with suppress(OSError):
            # `iterdir` would make a path of each name, and a folder may have thousands.
            names.update(os.listdir(real))  # noqa: PTH208
        return sorted(names)

    def path_named(self, written: str, at: Position) -> Path:
        """Where a path leads that one file gives for another: a game, a pool, a template, an image or a font."""
        if is_web_address(written):
            raise _web_address(written, at)
        if is_remote(written):
            # Windows sends the user's credentials to any share whose files are so much as looked for.
            message = f"{written} is on a network share, which one file cannot name for another."
            raise DeckwrightError(Finding("unreadable-file", message, "Copy it here, and name the copy.", at))
        path = at.source.resolve(written)
        if at.source.home is None or self.exists(path):
            return path
        return Source(at.source.name, folder=at.source.home).resolve(written)

    def read(self, name: str, named_at: Position | None = None) -> bytes:
        """`named_at` is the line of another file that asked for this one."""
        data = None
        try:
            data = self._read(name, named_at)
        finally:
            for versions in self._under_way:
                versions[name] = None if data is None else hash(data)
        return data

    def start_of(self, path: Path, length: int) -> bytes:
        """A glance at a file, which does not make it an input. Empty if it cannot be read."""
        if (data := self._unsaved.get(real_path(path))) is not None:
            return data[:length]
        with suppress(OSError, ValueError), path.open("rb") as file:
            return file.read(length)
        return b""

    def earlier_output(self, path: Path) -> bytes | None:
        """What a file holds, if deckwright itself made it. That does not make it an input."""
        with suppress(OSError, ValueError):
            data = self._unsaved.get(real_path(path)) or (self._from_outside(path, False) if path.is_file() else b"")
            return data if is_own_output(data) else None
        return None

    def remember(self, key: Hashable, work: Callable[[], _Result]) -> _Result:
        """Does the work once, and again only if a file that it read has changed. A failure is remembered too."""
        self._recalled.add(key)
        known = self._remembered.get(key)
        if known is None or any(self._version(name) != version for name, version in known[0].items()):
            versions: _Versions = {}
            self._under_way.append(versions)
            try:
                known = versions, work()
            except DeckwrightError as error:
                known = versions, error
            finally:
                self._under_way.pop()
            self._remembered[key] = known
        if isinstance(result := known[1], DeckwrightError):
            raise result
        return cast(_Result, result)

    @contextmanager
    def forgetting_unused(self) -> Iterator[None]:
        """What this block does not ask `remember` for is dropped, so that a long life piles up no old versions."""
        self._recalled = set()
        yield
        self._remembered = {key: known for key, known in self._remembered.items() if key in self._recalled}

    def _version(self, name: str) -> int | None:
        try:
            return hash(self.read(name, Position(Source(name))))
        except DeckwrightError:
            return None

    def _read(self, name: str, named_at: Position | None) -> bytes:
        def unreadable(message: str, hint: str | None = None) -> DeckwrightError:
            return DeckwrightError(Finding("unreadable-file", message, hint, named_at or Position(Source(name))))

        path, subject = Path(name), name if named_at else "This"
        if is_web_address(name):
            raise _web_address(subject, named_at or Position(Source(name)))
        self.inputs.add(path)
        try:
            if (data := self._unsaved.get(real_path(path))) is None:
                if name != STANDARD_INPUT and path.is_dir():
                    hint = f"Name the files in it, such as {path / '*.yaml'}"
                    raise unreadable(f"{subject} is a directory, not a file.", hint)
                if named_at and path.exists() and not path.is_file():
                    raise unreadable(f"{subject} is not an ordinary file.")
                data = self._from_outside(path, is_piped=name == STANDARD_INPUT and not named_at)
        except FileNotFoundError:
            near = closest(path.name, self.names_in(path.parent), 75)
            message = f"There is no file {name}." if named_at else "There is no such file."
            raise unreadable(message, near and f"Did you mean {path.parent / near}?") from None
        except (OSError, ValueError) as error:
            may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
            message = f"{subject} cannot be read: {getattr(error, 'strerror', None) or error}."
            raise unreadable(message, CLOSE_IT if may_be_open else None) from None
        if len(data) > limits.FILE_BYTES:
            raise too_large(Position(Source(name)))
        return data

    def _from_outside(self, path: Path, is_piped: bool) -> bytes:
        if is_piped:
            data = _up_to_the_limit(sys.stdin.buffer)
        else:
            with path.open("rb") as file:
                data = _up_to_the_limit(file)
        if is_piped or not path.is_file():
            # A pipe can be read only once.
            self.lay_over(path, data)
        return data

    def check(self, *destinations: Destination) -> None:
        """Refuses what `save` would. A job asks before its work, so that a long one is not wasted."""
        guard(destinations, self.inputs)

    def save(self, files: UnsavedFiles) -> None:
        """All of them or none."""
        self.check(*files)
        write_all(files)
        for destination in files:
            self.lift(destination.path)


def _up_to_the_limit(file: IO[bytes]) -> bytes:
    """And a byte more. A read sets aside all the memory that it asks for, which on Windows takes time."""
    start = file.read(_SMALL_FILE_BYTES)
    return start + file.read(max(0, limits.FILE_BYTES + 1 - len(start))) if len(start) == _SMALL_FILE_BYTES else start


def _web_address(subject: str, at: Position) -> DeckwrightError:
    hint = "Download it first: a Google Sheet with `deckwright pull LINK`; on a deck site, with Export, as text."
    message = f"{subject} is a web address, and deckwright reads only files."
    return DeckwrightError(Finding("unreadable-file", message, hint, at))


def wrong_kind(name: str, kind: str, hint: str, named_at: Position) -> DeckwrightError:
    """A stranger's file may name any file on this computer, so nothing of that one is quoted."""
    return DeckwrightError(Finding("unreadable-file", f"{name} is not {kind}.", hint, named_at))
