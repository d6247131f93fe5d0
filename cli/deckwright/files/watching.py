"""Tells when files change on the disk."""

import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from watchfiles import watch

from deckwright.files.paths import real_path

_Stamp = tuple[int, int] | None
# Editors save in steps, so a change counts only once the folder has been quiet for this long.
_QUIET_MILLISECONDS = 60
_LOOK_MILLISECONDS = 200
# A network drive sends no events, and nor does a folder that was deleted and made again.
_POLL_SECONDS = 0.6


class Watcher:
    """`paths` gives the files and folders that matter just now. Make the watcher before any of them is read."""

    def __init__(self, paths: Callable[[], set[Path]]) -> None:
        self._paths = paths
        self._stamps: dict[Path, _Stamp] = {}
        self._last_look = time.time_ns()
        self._next_poll = 0.0
        self._folders: set[Path] = set()
        self._stopped = threading.Event()

    def stop(self) -> None:
        self._stopped.set()

    def changes(self) -> Iterator[set[Path]]:
        while not self._stopped.is_set():
            if changed := self._look(True):
                yield changed
            folders, is_first = self._folders, True
            try:
                for events in self._events(folders):
                    if changed := self._look(is_first or bool(events)):
                        yield changed
                    if self._folders != folders:
                        break
                    is_first = False
            except (OSError, RuntimeError, UnicodeError):
                # A folder has gone, the system has no watch to spare, or a name in an event is not Unicode.
                self._stopped.wait(_LOOK_MILLISECONDS / 1000)

    def _events(self, folders: set[Path]) -> Iterator[object]:
        return watch(
            *folders or [Path.cwd()],
            watch_filter=None,
            step=_QUIET_MILLISECONDS,
            stop_event=self._stopped,
            rust_timeout=_LOOK_MILLISECONDS,
            yield_on_timeout=True,
            recursive=False,
            ignore_permission_denied=True,
        )

    def _look(self, has_news: bool) -> set[Path]:
        since, self._last_look, paths = self._last_look, time.time_ns(), self._paths()
        if not has_news and paths == self._stamps.keys() and time.monotonic() < self._next_poll:
            return set()
        self._next_poll = time.monotonic() + _POLL_SECONDS
        before, self._stamps = self._stamps, {path: stamp_of(path) for path in paths}
        if self._stamps != before:
            self._folders = {_nearest_folder(path) for path in paths}
        now = time.time_ns()
        # A file that has only just come to matter may have been saved since it was read.
        return {
            path
            for path, stamp in self._stamps.items()
            if (stamp != before[path] if path in before else stamp and since <= stamp[0] <= now)
        }


def stamp_of(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _nearest_folder(path: Path) -> Path:
    real = real_path(path)
    return next((each for each in (real, *real.parents) if stamp_of(each) and each.is_dir()), real)
