"""What the studio keeps while it runs: the folder's files, and those of them that are open."""

import gc
import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.watching import Watcher
from deckwright.files.workspace import Workspace
from deckwright.jobs.describe import built_in_games
from deckwright.jobs.editing.designing import Proofs
from deckwright.jobs.editing.draft import Draft
from deckwright.jobs.editing.drafts import AnyDraft, DataDocument, Drafts, is_data_draft
from deckwright.jobs.editing.faces import FaceDrawer
from deckwright.jobs.editing.faces import LookOptions as LookOptions
from deckwright.jobs.editing.folder import (
    APART,
    SHEETS,
    FolderContents,
    ReadAs,
    in_its_folder,
    remember,
    said_of,
    sources_in,
)
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader, contents_of
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import quote
from deckwright.studio.server import News
from deckwright.studio.tasks import Tasks

_Kept = TypeVar("_Kept")
_MOST_KEPT = 6
# In place of a file's name: all the cards of the folder's game, whichever files they are in.
WHOLE_GAME = "."


@dataclass
class FileState:
    """What is kept for one file of cards. `file` is None until it has been read well once."""

    path: Path
    loader: Loader
    drawer: FaceDrawer
    proofs: Proofs
    file: OpenFile | None = None
    is_stale: bool = False

    def inputs(self) -> set[Path]:
        return self.loader.workspace.inputs | self.drawer.workspace.inputs | self.proofs.inputs

    def close(self) -> None:
        self.drawer.close()
        self.proofs.close()


class Session:
    def __init__(self, target: Path, loader: Loader, look: LookOptions, seats: int | None = None) -> None:
        """`target` is the folder, or a file in it to start with. `seats` is how many play, where the game allows it."""
        if not target.exists():
            raise usage_error(f"There is no folder or file {target}.", "Name one that exists, or none for this folder.")
        self.folder = target if target.is_dir() else target.parent
        self.first_file = None if target.is_dir() else target.name
        self.loader, self.look, self.seats = loader, look, seats
        self.news = News()
        self.tasks = Tasks(self.news)
        self.drafts = Drafts()
        self.contents = FolderContents()
        # For judging all the folder's decks, which then share one reading of the game.
        self.survey = Workspace()
        self._readings: dict[str, ReadAs] = {}
        self._states: dict[str, FileState] = {}
        self._starters: dict[str, FileState] = {}
        self._kept: dict[str, Any] = {}
        self.lock = threading.RLock()
        self._watcher = Watcher(self._watched)
        self.drafts.take_over(self.folder, [target, *(self.folder / name for name in contents_of(self.folder).cards)])
        self.list_files()

    def workspace(self) -> Workspace:
        """The disk, with every draft laid over it."""
        with self.lock:
            return Workspace(self.drafts.unsaved())

    def list_files(self) -> None:
        """A file with unsaved changes stays listed, even if it is gone or is not there yet."""
        with self.lock:
            unsaved = self.drafts.unsaved_or_waiting()
            before, self.contents = self.contents, contents_of(self.folder, Workspace(unsaved))
            drafted = (self.name_of(path) for path in unsaved | self.drafts.waiting if is_within(path, self.folder))
            # While it is being rewritten in an editor, a design may not look like one.
            self.contents.designs += [
                name
                for name in before.designs
                if name not in (*self.contents.cards, *self.contents.data_files) and (self.folder / name).is_file()
            ]
            listed = {*self.contents.cards, *self.contents.data_files}
            self.contents.cards[:0] = [self.first_file] if self.first_file and self.first_file not in listed else []
            self.contents.cards += [name for name in drafted if name not in listed and name != self.first_file]
            for name in self._states if self.contents != before else ():
                self._read_anew(name)

    def add(self, result: Result[Path]) -> str:
        """Saves a new file of cards in the folder, and gives its name."""
        name = self.name_of(result.saved(Workspace()))
        self.list_files()
        if name not in self.contents.cards:
            self.contents.cards.append(name)
        return name

    def name_of(self, path: Path | str) -> str:
        name = relative_path(path, self.folder)
        return relative_path(real_path(path), real_path(self.folder)) if name.startswith("..") else name

    def state_of(self, name: str) -> FileState:
        """Only a file that the folder lists can be asked for, or WHOLE_GAME."""
        path = self.folder / name
        with self.lock:
            is_known = name in (*self.contents.cards, WHOLE_GAME) or name in self._states
            if not is_known or not (name == self.first_file or is_within(path, self.folder)):
                raise usage_error(
                    f"This folder has no file of cards called {quote(name)}.", "Choose one from the list."
                )
            name = self._first_name(name)
            self._states[name] = state = self._states.pop(name, None) or FileState(
                path, self._loader_for(name), FaceDrawer(self.look), Proofs(self.look)
            )
            unsaved = self.drafts.unsaved()
            idle = [each for each, other in self._states.items() if real_path(other.path) not in unsaved]
            for closing in idle[: -limits.OPEN_FILES]:
                self.drafts.open.pop(real_path(self._states[closing].path), None)
                self._states.pop(closing).close()
            return state

    def _first_name(self, name: str) -> str:
        """A file has one state, and so one draft, however many links lead to it."""
        path = real_path(self.folder / name)
        return next((first for first, state in self._states.items() if real_path(state.path) == path), name)

    def show_starter(self, path: Path) -> str:
        """Lets pages have the faces of a built-in deck, and nothing else of it, under the name that this gives."""
        with self.lock:
            state = FileState(path, Loader(), FaceDrawer(LookOptions()), Proofs(LookOptions()))
            self._starters.setdefault(name := f"/{path.stem}", state)
        return name

    def drawer(self, name: str) -> FaceDrawer:
        return (self._starters.get(name) or self.state_of(name)).drawer

    def reading_of(self, name: str) -> ReadAs:
        return self._readings.get(name) or said_of(self.folder / name)

    def _loader_for(self, name: str) -> Loader:
        reading, path, loader = self.reading_of(name), real_path(self.folder / name), self.loader
        games = {game: game for game in built_in_games()} | {it: str(self.folder / it) for it in self.contents.rulesets}
        loader = replace(
            loader,
            game=games.get(reading.game or "") or loader.game or self.contents.pools.get(path),
            pools=[] if path in map(real_path, loader.pools) else loader.pools,
            pool_only=False,
            all_sheets=loader.all_sheets or reading.all_sheets,
            workspace=Workspace(self.drafts.unsaved_or_waiting()),
        )
        loader = loader if reading.game == APART else in_its_folder(loader, self.folder, self.folder / name)
        # What was read to find the game is no input of this file.
        return replace(loader, workspace=self.workspace())

    def _is_pool(self, name: str) -> bool | None:
        said = self.reading_of(name).is_pool
        return True if said is None and self.is_named_as_pool(name) else said

    def is_named_as_pool(self, name: str) -> bool:
        return real_path(self.folder / name) in {*self.contents.pools, *map(real_path, self.loader.pools)}

    def _read_anew(self, name: str, insists: bool = False) -> None:
        state, loader = self._states[name], self._loader_for(name)
        if insists or vars(loader) | {"workspace": None} != vars(state.loader) | {"workspace": None}:
            state.loader = loader
            if state.file and insists and not state.file.draft.is_unsaved:
                del self.drafts.open[real_path(state.path)]
                state.file = None
            elif state.file:
                state.file.read_with(loader, self._is_pool(name))

    def read_again(self) -> None:
        """After the studio has itself written a file that the open ones may use."""
        with self.lock:
            self.list_files()
            for state in self._states.values():
                state.is_stale = True

    def read_as(self, name: str, reading: ReadAs) -> None:
        if reading.game and reading.game not in (APART, *built_in_games(), *self.contents.rulesets):
            raise usage_error(f"There is no game called {quote(reading.game)}.")
        with self.lock:
            remember(self.state_of(name).path, reading)
            self._readings[name] = self._readings[self._first_name(name)] = reading
            self._read_anew(self._first_name(name), insists=True)

    def _current(self, state: FileState, name: str) -> OpenFile:
        is_stale, state.is_stale = state.is_stale, False
        if state.file is None:
            state.file = OpenFile(state.path, state.loader, self.drafts, self._is_pool(name))
        else:
            state.file.catch_up(is_stale)
        if (designs := self.unsaved_designs()) != state.drawer.designs:
            state.drawer.designs = designs
            state.file.catalogue.forget_faces()
        return state.file

    def _design_paths(self) -> set[Path]:
        return {real_path(self.folder / name) for name in self.contents.designs}

    def unsaved_designs(self) -> dict[Path, bytes]:
        with self.lock:
            unsaved = self.drafts.unsaved()
            return {path: unsaved[path] for path in self._design_paths() & unsaved.keys()}

    def data_file(self, name: str) -> Draft[DataDocument]:
        """The draft of a ruleset or design in the folder, which need not be there yet. Only for use under `lock`."""
        if not is_within(path := self.folder / name, self.folder):
            raise usage_error(f"{name} is outside the folder, so the studio does not change it.")
        if draft := self.drafts.open.get(real_path(path)):
            self.drafts.follow(draft)
        return draft or self.drafts.start_data_file(path)

    def _follow_drafts(self) -> None:
        """A draft must have merged with the disk before another file reads it: rulesets first, and decks last."""
        names = [self.name_of(path) for path in (*self.drafts.unsaved(), *self.drafts.waiting)]
        data_files = self.contents.data_files
        sources = sources_in(self.folder, self.contents, self.workspace()) if self.drafts.waiting else {}

        def turn(name: str) -> tuple[bool, ...]:
            is_pool = self.is_named_as_pool(name) or real_path(self.folder / name) in sources
            return name not in data_files, not is_pool, not name.lower().endswith(SHEETS)

        for name in sorted(names, key=turn):
            with suppress(DeckwrightError):
                _ = self.data_file(name) if name in data_files else self._current(self.state_of(name), name)
        if self.drafts.stuck != self.drafts.waiting.keys():
            self.drafts.stuck = set(self.drafts.waiting)
            self.list_files()
            for name in self._states:
                self._read_anew(name)

    def file(self, name: str, to_draw: bool = False) -> OpenFile:
        """Up to date. Only for use under `lock`. One that is only `to_draw` may be a starter."""
        self._follow_drafts()
        return self._current((to_draw and self._starters.get(name)) or self.state_of(name), name)

    @contextmanager
    def opened(self, name: str, to_draw: bool = False) -> Iterator[OpenFile]:
        """Likewise, and for this thread alone."""
        with self.lock:
            yield self.file(name, to_draw)

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Around whatever changes a draft or a file, so that every page hears of it."""
        with self.lock:
            self._follow_drafts()
            before = self.drafts.unsaved()
            try:
                yield
            finally:
                after = self.drafts.unsaved()
                changed = {path for path in after if after[path] != before.get(path)} - self._design_paths()
                if before.keys() != after.keys() or any(map(is_data_draft, map(self.drafts.open.get, changed))):
                    self.list_files()
                self.news.announce()

    def drafts_behind(self, name: str) -> list[AnyDraft]:
        """Of a file and of those that it is read with: what a screen of it shows, and so what it undoes and saves."""
        with self.lock:
            with suppress(DeckwrightError):
                self.file(name)
            state = self.state_of(name)
            paths = set(map(real_path, {state.path, *state.loader.workspace.inputs}))
            # No file may read a ruleset: it has lost its cards, say, or its making is undone and can be redone.
            return [draft for path, draft in self.drafts.open.items() if path in paths or is_data_draft(draft)]

    def keep(self, thing: object) -> str:
        """For the page to come back for: a download, a proposal or a match. The longest unused of its kind goes."""
        with self.lock:
            self._kept[key := secrets.token_hex(8)] = thing
            for old in [name for name, each in self._kept.items() if type(each) is type(thing)][:-_MOST_KEPT]:
                del self._kept[old]
        return key

    def kept(self, key: str, kind: type[_Kept]) -> _Kept:
        with self.lock:
            if not isinstance(thing := self._kept.get(key), kind):
                raise usage_error("The studio no longer has this.", "Start it again.")
            self._kept[key] = self._kept.pop(key)
            return thing

    def _watched(self) -> set[Path]:
        with self.lock:
            return self.contents.folders.union(
                self._design_paths(), *(state.inputs() for state in self._states.values())
            )

    def watch(self) -> None:
        """Until `close`."""
        for changed in self._watcher.changes():
            with self.lock:
                touched = [state for state in self._states.values() if changed & state.inputs()]
                for state in touched:
                    # A draft sees for itself whether its own file has changed.
                    state.is_stale |= bool((changed - {state.path}) & state.inputs())
            before = self.contents
            self.list_files()
            if touched or self.contents != before or changed & self._design_paths():
                # The program collects rarely by itself, and the last reading but one is garbage by now.
                gc.collect()
                self.news.announce()

    def close(self) -> None:
        self._watcher.stop()
        self.tasks.close()
        self.drafts.store.close()
        for state in list(self._states.values()):
            state.close()
