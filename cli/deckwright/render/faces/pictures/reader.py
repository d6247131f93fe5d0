"""Reads a designer's files as pictures: each once, and not again in a later run while it is unchanged.

Pillow is imported only when there is something to prepare.
"""

import warnings
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from deckwright.files.cache import remembered, trim_cache
from deckwright.files.processes import THREADS, Workers, side_by_side
from deckwright.files.worker import WorkerStoppedError
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError
from deckwright.model.names import closest
from deckwright.model.progress import Progress
from deckwright.model.source import Position, Source
from deckwright.render.drawing.svg import data_url
from deckwright.render.faces.pictures import svg
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use, in_pixels, unpacked

# Raised whenever the same file would be prepared differently, so that the cache forgets the old way.
_RECIPE = 4
_MOST_LINKS = 20
_SIMPLIFY = "Simplify it, or save it as PNG."


def path_of(workspace: Workspace, written: str, at: Position) -> Path:
    try:
        return workspace.path_named(written, at)
    except DeckwrightError:
        problem = "is a web address or on a network share, and nothing is fetched"
        raise ImageError(problem, "Download it, and name the file.") from None


def split_part(workspace: Workspace, path: Path) -> tuple[Path, str]:
    """`icons.svg#wood` is one object of a drawing, and `frames.png#3of1x4` one tile of an image."""
    name, sign, part = path.name.rpartition("#")
    return (path.with_name(name), part) if sign and Path(name).suffix and not workspace.is_file(path) else (path, "")


def read_file(workspace: Workspace, path: Path) -> bytes:
    """The bytes of an image or a font."""
    workspace.inputs.add(path)
    if not workspace.is_file(path):
        near = closest(path.name, workspace.names_in(path.parent), 70)
        hint = f"Did you mean {near}?" if near else "A path starts from the folder of the file that names it."
        raise ImageError("is missing", hint)
    try:
        return workspace.read(str(path.absolute()))
    except CardsError:
        problem = f"is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB"
        raise ImageError(problem, "Save a smaller copy.") from None
    except DeckwrightError:
        raise ImageError("cannot be read", "Check its permissions.") from None


class PictureReader:
    def __init__(self, workspace: Workspace, progress: Progress) -> None:
        self._workspace = workspace
        self._progress = progress
        self._workers = Workers(THREADS, limits.SVG_MEMORY_BYTES)
        self._pictures: dict[tuple[Path, Use], Picture | ImageError] = {}
        self._has_added = False

    def close(self) -> None:
        self._workers.shutdown()
        if self._has_added:
            trim_cache()

    def read(self, path: Path, use: Use) -> Picture:
        """Raises ImageError."""
        if (path, use) not in self._pictures:
            self.read_ahead([(path, use)])
        if isinstance(result := self._pictures[path, use], ImageError):
            raise result
        return result

    def read_ahead(self, wanted: Iterable[tuple[Path, Use]]) -> None:
        """Several at a time, since reading its art is most of the work of printing a game that has any."""
        new = [each for each in dict.fromkeys(wanted) if each not in self._pictures]
        outcomes = side_by_side(self._outcome, new)
        # Pillow warns of large images and odd metadata.
        with warnings.catch_warnings(action="ignore"):
            for path, use in new:
                with self._progress.aside("Reading images", path.name):
                    self._pictures[path, use] = next(outcomes)

    def _outcome(self, wanted: tuple[Path, Use]) -> Picture | ImageError:
        try:
            return self._read(*wanted)
        except ImageError as error:
            return error.with_traceback(None)

    def _read(self, path: Path, use: Use) -> Picture:
        path, part = split_part(self._workspace, path)
        data = read_file(self._workspace, path)
        links = svg.linked_files(data)[:_MOST_LINKS] if svg.is_svg(data) else []
        embedded = {link: url for link in links if (url := self._linked(link, path, use))}
        make = partial(self._prepare, data, use, embedded, part)
        return unpacked(remembered(make, f"picture {_RECIPE} {use} {embedded} {part}", data))

    def _prepare(self, data: bytes, use: Use, embedded: dict[str, str], part: str) -> bytes:
        from deckwright.render.faces.pictures.images import prepared, tile_of

        self._has_added = True
        if not svg.is_svg(data):
            return prepared(tile_of(data, part) if part else data, use).packed()
        width, height = in_pixels(*use.size)
        try:
            drawn = self._workers.run(partial(svg.draw, data, embedded, part, width, height), limits.SVG_SECONDS)
        except WorkerStoppedError as stop:
            slow = f"takes more than the limit of {limits.SVG_SECONDS} seconds to draw"
            raise ImageError(slow if stop.cause == "time" else "is too large or complex to draw", _SIMPLIFY) from None
        if drawn.png is None:
            raise ImageError(drawn.problem or "", drawn.hint)
        try:
            return prepared(drawn.png, use, is_drawing=True)._replace(flaw=drawn.problem).packed()
        except ImageError as error:
            raise ImageError(drawn.problem or str(error), error.hint) from None

    def _linked(self, link: str, svg_path: Path, use: Use) -> str | None:
        """Only pixels can be linked, so no SVG leads to another."""
        try:
            path = path_of(self._workspace, unquote(link), Position(Source(svg_path.name, folder=svg_path.parent)))
            is_drawing = svg.is_svg(read_file(self._workspace, path))
            return None if is_drawing else data_url(self._read(path, Use(use.size)).bitmap)
        except ImageError:
            return None
