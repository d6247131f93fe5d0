"""What the studio keeps while it runs: the folder's files, and those of them that are open."""

import gc
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.watching import Watcher
from deckwright.files.workspace import Workspace
from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing.faces import Easel
from deckwright.jobs.editing.faces import LookOptions as LookOptions
from deckwright.jobs.editing.folder import SHEETS, WORKBOOKS
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader, contents_of
from deckwright.model import limits
from deckwright.model.finding import usage_error
from deckwright.model.names import quote
from deckwright.studio.server import News
from deckwright.studio.tasks import Tasks

_Kept = TypeVar("_Kept")
_MOST_KEPT = 6


@dataclass(frozen=True)
class ReadAs:
    """What the user has said of one file, over the options that the studio was started with."""

    game: str | None = None
    is_pool: bool | None = None
    all_sheets: bool = False


@dataclass
class Slot:
    """One file's place. `file` is None until it has been read well once."""

    path: Path
    loader: Loader
    easel: Easel
    file: OpenFile | None = None
    is_stale: bool = False
    lock: "threading.RLock" = field(default_factory=threading.RLock)

    def inputs(self) -> set[Path]:
        return self.loader.workspace.inputs | self.easel.workspace.inputs


class Session:
    def __init__(self, target: Path, loader: Loader, look: LookOptions) -> None:
        """`target` is the folder, or a file in it to start with."""
        if not target.exists():
            raise usage_error(f"There is no folder or file {target}.", "Name one that exists, or none for this folder.")
        self.folder = target if target.is_dir() else target.parent
        self.first_file = None if target.is_dir() else target.name
        self.loader, self.look = loader, look
        self.news = News()
        self.tasks = Tasks(self.news)
        self.readings: dict[str, ReadAs] = {}
        self._slots: dict[str, Slot] = {}
        self._starters: dict[str, Slot] = {}
        self._kept: dict[str, Any] = {}
        self._lock = threading.Lock()
        self._watcher = Watcher(self._watched)
        self.list_files()

    def list_files(self) -> None:
        contents = contents_of(self.folder)
        if self.first_file and self.first_file not in contents.cards:
            contents.cards.insert(0, self.first_file)
        self.contents = contents
        if len(contents.rulesets) == 1 and not self.loader.game:
            # A sheet cannot name its game, so it is taken to be of the only one here.
            for name in contents.cards:
                if name.lower().endswith(SHEETS) and name not in self._slots and not self.is_named_as_pool(name):
                    self.readings.setdefault(name, ReadAs(contents.rulesets[0]))

    def add(self, result: Result[Path]) -> str:
        """Saves a new file of cards in the folder, and gives its name."""
        name = self.name_of(result.saved(Workspace()))
        self.list_files()
        if name not in self.contents.cards:
            self.contents.cards.append(name)
        return name

    def likeliest_file(self) -> str | None:
        """The one that was named, or else the nearest that is no deck's pool."""

        def unlikeliness(name: str) -> tuple[bool, bool, int]:
            # Budgets and lists of art are workbooks too.
            is_aside = name.lower().endswith(WORKBOOKS) and "card" not in name.lower()
            return is_aside, self.is_named_as_pool(name), name.count("/")

        return self.first_file or min(self.contents.cards, key=unlikeliness, default=None)

    def name_of(self, path: Path | str) -> str:
        return relative_path(path, self.folder)

    def slot(self, name: str) -> Slot:
        """Only a file that the folder lists can be asked for."""
        path = self.folder / name
        with self._lock:
            is_known = name in self.contents.cards or name in self._slots
            if not is_known or not (name == self.first_file or is_within(path, self.folder)):
                raise usage_error(
                    f"This folder has no file of cards called {quote(name)}.", "Choose one from the list."
                )
            self._slots[name] = slot = self._slots.pop(name, None) or Slot(
                path, self._loader_for(name), Easel(self.look)
            )
            if len(self._slots) > limits.OPEN_FILES:
                self._slots.pop(next(iter(self._slots))).easel.close()
            return slot

    def show_starter(self, path: Path) -> str:
        """Lets pages have the faces of a built-in deck, and nothing else of it, under the name that this gives."""
        with self._lock:
            self._starters.setdefault(name := f"/{path.stem}", Slot(path, Loader(), Easel(LookOptions())))
        return name

    def slot_to_draw(self, name: str) -> Slot:
        return self._starters.get(name) or self.slot(name)

    def _loader_for(self, name: str) -> Loader:
        reading, path, loader = self.readings.get(name, ReadAs()), real_path(self.folder / name), self.loader
        game = (
            str(self.folder / reading.game) if reading.game in self.contents.rulesets and reading.game else reading.game
        )
        return replace(
            loader,
            game=game or loader.game or self.contents.pools.get(path),
            pools=[] if path in map(real_path, loader.pools) else loader.pools,
            pool_only=False,
            all_sheets=loader.all_sheets or reading.all_sheets,
            workspace=Workspace(),
        )

    def is_named_as_pool(self, name: str) -> bool:
        return real_path(self.folder / name) in {*self.contents.pools, *map(real_path, self.loader.pools)}

    @contextmanager
    def opened(self, name: str, to_draw: bool = False) -> Iterator[OpenFile]:
        """Up to date, and for this thread alone."""
        slot = self.slot_to_draw(name) if to_draw else self.slot(name)
        with slot.lock:
            is_stale, slot.is_stale = slot.is_stale, False
            if slot.file is None:
                is_pool = self.readings.get(name, ReadAs()).is_pool
                is_pool = True if is_pool is None and self.is_named_as_pool(name) else is_pool
                slot.file = OpenFile(slot.path, slot.loader, is_pool)
            elif is_stale:
                slot.file.reload()
            yield slot.file

    def read_as(self, name: str, reading: ReadAs) -> None:
        if reading.game and reading.game not in (*built_in_games(), *self.contents.rulesets):
            raise usage_error(f"There is no game called {quote(reading.game)}.")
        self.slot(name).easel.close()
        with self._lock:
            self.readings[name] = reading
            self._slots.pop(name, None)

    def keep(self, thing: object) -> str:
        """For the page to come back for: a download, a proposal or a match. The longest unused of its kind goes."""
        with self._lock:
            self._kept[key := secrets.token_hex(8)] = thing
            for old in [name for name, each in self._kept.items() if type(each) is type(thing)][:-_MOST_KEPT]:
                del self._kept[old]
        return key

    def kept(self, key: str, kind: type[_Kept]) -> _Kept:
        with self._lock:
            if not isinstance(thing := self._kept.get(key), kind):
                raise usage_error("The studio no longer has this.", "Start it again.")
            self._kept[key] = self._kept.pop(key)
            return thing

    def _watched(self) -> set[Path]:
        with self._lock:
            return self.contents.folders.union(*(slot.inputs() for slot in self._slots.values()))

    def watch(self) -> None:
        """Until `close`."""
        for changed in self._watcher.changes():
            with self._lock:
                touched = [slot for slot in self._slots.values() if changed & slot.inputs()]
            for slot in touched:
                slot.is_stale = True
            before = self.contents
            self.list_files()
            if touched or self.contents != before:
                # The program collects rarely by itself, and the last reading but one is garbage by now.
                gc.collect()
                self.news.announce()

    def close(self) -> None:
        self._watcher.stop()
        self.tasks.close()
        for slot in list(self._slots.values()):
            slot.easel.close()
