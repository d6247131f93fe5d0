"""Finds images in a designer's folder by name, whatever their case, spaces and punctuation."""

import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from deckwright.files.own_output import START_BYTES, is_own_output
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.names import name_key, rough_key
from deckwright.model.source import Source

ENDINGS = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
ART_FOLDERS, ICON_FOLDERS = ("art", "images", "img"), ("icons",)

_DEEPEST = 3


def loose_key(text: str) -> str:
    """`007` is `7`, too."""
    return re.sub(r"[\W_]|(?<![0-9])0+(?=[0-9])", "", rough_key(text))


def without_ending(name: str) -> str:
    """The last part of a path, as a name to look for."""
    path = Path(name.replace("\\", "/"))
    return path.stem if path.suffix.lower() in ENDINGS else name


def folders_called(workspace: Workspace, parent: Path, names: tuple[str, ...]) -> list[Path]:
    found = {name.lower(): parent / name for name in workspace.names_in(parent)}
    return [found[name] for name in names if name in found and workspace.names_in(found[name])]


class ImageFolder:
    """Where names are alike, the nearer file wins, and then the one that is spelt exactly."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        self.path = path
        self._workspace = workspace
        self._is_ours = cache(lambda file: is_own_output(workspace.start_of(file, START_BYTES)))
        self._files: dict[str, list[Path]] = {}
        for file in self._walk():
            self._files.setdefault(loose_key(file.stem), []).append(file)

    def _walk(self) -> Iterator[Path]:
        waiting, seen = [self.path], 0
        for folder in waiting:
            # Its own time of change tells a watcher that a file has come or gone.
            self._workspace.inputs.add(folder)
            for path in (folder / name for name in self._workspace.names_in(folder) if not name.startswith(".")):
                if (seen := seen + 1) > limits.FOLDER_FILES:
                    return
                if path.suffix.lower() in ENDINGS:
                    yield path
                elif len(path.relative_to(self.path).parts) < _DEEPEST and not self._workspace.is_file(path):
                    waiting.append(path)

    def names(self) -> list[str]:
        return [files[0].stem for files in self._files.values()]

    def find(self, name: str, subfolder: str | None = None) -> Path | None:
        """A file in `subfolder` comes before all others. Images that deckwright wrote are passed over."""

        def rank(path: Path) -> tuple[bool, int, bool]:
            is_elsewhere = subfolder is None or loose_key(path.parent.name) != loose_key(subfolder)
            return is_elsewhere, len(path.parts), name_key(path.stem) != name_key(name)

        files = sorted(self._files.get(loose_key(name) or "\0", []), key=rank)
        return next((path for path in files if not self._is_ours(path)), None)


class NearbyImages:
    """Finds a file that a cell names, but that is not quite where the cell says."""

    def __init__(self, workspace: Workspace, game_folder: Path | None) -> None:
        # The folders that are searched are no inputs of the job, which may well be about to write to one.
        self._workspace = workspace.apart()
        self._game_folder = game_folder
        self._folder = cache(partial(ImageFolder, self._workspace))

    def find(self, written: str, sheet: Source) -> Path | None:
        """From one folder up or from the game's; else anywhere below the sheet, or in those two's folders of art."""
        path, home = Path(written.strip().replace("\\", "/")), sheet.home or sheet.folder
        if path.suffix.lower() not in ENDINGS:
            return None
        above = [home / "..", *filter(None, [self._game_folder])]
        # With its folder named too, it is surely the file that is meant, even from further off.
        starts = [*above, home / "../.."] if path.parent.name else above
        if exact := next((folder / path for folder in starts if self._workspace.is_file(folder / path)), None):
            return exact
        folders = [home, *(found for each in above for found in folders_called(self._workspace, each, ART_FOLDERS))]
        return next(filter(None, (self._folder(each).find(path.stem, path.parent.name) for each in folders)), None)
