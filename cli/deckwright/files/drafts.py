"""Unsaved work, kept in the user's data folder so that it outlives the program. Each studio has its own."""

import base64
import hashlib
import json
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from filelock import FileLock, Timeout

from deckwright.files.paths import is_within, real_path
from deckwright.files.saving import Destination, write_all


class KeptDraft(NamedTuple):
    """`edits` are to `base`, and give `data`. An earlier release's has no edits, and a digest for a base."""

    data: bytes
    base: bytes
    edits: list[Any] | None
    # Then `data` has the other side of each.
    may_clash: bool = True
    # Its lines say more than `edits` can.
    is_verbatim: bool = False
    # One step changed it along with another file.
    is_linked: bool = False


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def key_of(path: Path) -> str:
    return digest(os.fsencode(real_path(path)))


def data_folder(name: str) -> Path:
    return platformdirs.user_data_path("deckwright", appauthor=False) / name


class DraftStore:
    """A studio holds a lock for as long as it runs. The drafts of one that has stopped are for the next to take."""

    def __init__(self) -> None:
        self._folder, self._owner = data_folder("drafts"), secrets.token_hex(8)
        self._lock = self._lock_of(self._owner)

    def _lock_of(self, owner: str) -> FileLock:
        return FileLock(self._folder / f"{owner}.lock", timeout=0, thread_local=False)

    def _place(self, path: Path) -> Path:
        if not self._lock.is_locked:
            self._lock.acquire()
        return self._folder / f"{key_of(path)}.{self._owner}.json"

    def keep(self, path: Path, draft: KeptDraft | None) -> None:
        if draft:
            texts = {name: base64.b64encode(getattr(draft, name)).decode() for name in ("data", "base")}
            record = json.dumps(draft._asdict() | texts)
            # The path has a line of its own, so that listing drafts need not read them.
            write_all({Destination(self._place(path)): f"{json.dumps(str(real_path(path)))}\n{record}".encode()})
        elif self._lock.is_locked:
            self._place(path).unlink(missing_ok=True)

    def left_in(self, folder: Path, files: Iterable[Path]) -> set[Path]:
        """The files for which a studio that has stopped left a draft. Besides `files`, they may be gone."""
        linked = set(map(real_path, files))
        paths = {path for path in linked if _in_cache(path).exists()}
        for record in self._orphans("*"):
            with suppress(OSError, ValueError), record.open("rb") as file:
                path = Path(json.loads(file.readline()))
                paths |= {path} if path in linked or is_within(path, folder) else set()
        return paths

    def take(self, path: Path) -> KeptDraft | None:
        """The newest draft that was left for a file. It becomes this studio's, in place of any other."""
        for record in self._orphans(key_of(path)):
            # Of two studios that want it, only one can move it.
            with suppress(OSError, ValueError, LookupError):
                fields = json.loads(record.read_bytes().partition(b"\n")[2])
                data, base = (base64.b64decode(fields[name]) for name in ("data", "base"))
                flags = (fields.get(name, usual) for name, usual in KeptDraft._field_defaults.items())
                draft = KeptDraft(data, base, fields["edits"], *flags)
                record.replace(self._place(path))
                return draft
        with suppress(OSError, ValueError):
            base, _, data = _in_cache(path).read_bytes().split(b"\n", 2)
            self.keep(path, draft := KeptDraft(data, base, None))
            _in_cache(path).unlink()
            return draft
        return None

    def _orphans(self, key: str) -> Iterator[Path]:
        with suppress(OSError):
            for record in sorted(self._folder.glob(f"{key}.*.json"), key=lambda each: -each.stat().st_mtime_ns):
                if self._has_stopped(record.stem.partition(".")[2]):
                    yield record

    def _has_stopped(self, owner: str) -> bool:
        try:
            with self._lock_of(owner) as lock:
                pass
        except Timeout:
            return False
        Path(lock.lock_file).unlink(missing_ok=True)
        return True

    def close(self) -> None:
        if self._lock.is_locked:
            self._lock.release()
            self._has_stopped(self._owner)


def _in_cache(path: Path) -> Path:
    """Where the releases before 0.2 kept a file's one draft."""
    return platformdirs.user_cache_path("deckwright", appauthor=False) / "drafts" / key_of(path)
