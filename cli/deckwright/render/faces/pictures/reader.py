"""Reads a designer's files as pictures, each once."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from PIL import Image

from deckwright.files.threads import side_by_side
from deckwright.files.worker import Workers, WorkerStoppedError
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError
from deckwright.model.names import closest
from deckwright.model.progress import Progress
from deckwright.model.source import Position, Source
from deckwright.render.faces.pictures import svg
from deckwright.render.faces.pictures.images import ImageError, Picture, in_pixels, open_image, picture_of, with_bleed

_MOST_LINKS = 20
_SIMPLIFY = "Simplify it, or save it as PNG."


@dataclass(frozen=True)
class Use:
    """What a picture is wanted for. It is to cover `size`, in millimetres."""

    size: tuple[float, float]
    # Art and icons are shown without the empty room around them, on a ground of the card's own.
    is_subject: bool = False
    # For a picture that is the whole card: how far it is to go on past the cut, and the part to keep.
    bleed: float = 0
    focus: tuple[float, float] = (0.5, 0.5)


def path_of(workspace: Workspace, written: str, at: Position) -> Path:
    try:
        return workspace.path_named(written, at)
    except DeckwrightError:
        problem = "is a web address or on a network share, and nothing is fetched"
        raise ImageError(problem, "Download it, and name the file.") from None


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
        self._workers = Workers(limits.SVG_MEMORY_BYTES)
        self._pictures: dict[tuple[Path, Use], Picture | ImageError] = {}
        # For each picture that is shown in spite of a fault, the fault.
        self.flaws: dict[Path, str] = {}

    def close(self) -> None:
        self._workers.close()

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
        data, size = read_file(self._workspace, path), in_pixels(*use.size)
        image = self._drawn(path, data, size) if svg.is_svg(data) else open_image(data, *size)
        if use.bleed:
            return picture_of(with_bleed(image, size, in_pixels(use.bleed)[0], use.focus), size, trim=False)
        return picture_of(image, size, use.is_subject, may_drop_ground=use.is_subject and svg.is_svg(data))

    def _drawn(self, path: Path, data: bytes, size: list[int]) -> Image.Image:
        embedded = {
            link: url for link in svg.linked_files(data)[:_MOST_LINKS] if (url := self._linked(link, path, size))
        }
        try:
            drawn = self._workers.run(partial(svg.draw, data, embedded, size[0], size[1]), lambda _: limits.SVG_SECONDS)
        except WorkerStoppedError as stop:
            slow = f"takes more than the limit of {limits.SVG_SECONDS} seconds to draw"
            raise ImageError(slow if stop.cause == "time" else "is too large or complex to draw", _SIMPLIFY) from None
        if drawn.png is None:
            raise ImageError(drawn.problem or "", "Open it in a drawing program, and save it again as plain SVG.")
        image = open_image(drawn.png, *size)
        if image.mode == "RGBA" and not image.getbbox():
            raise ImageError(drawn.problem or "shows nothing", "Embed its images, and keep the drawing on its page.")
        if drawn.problem:
            self.flaws[path] = drawn.problem
        return image

    def _linked(self, link: str, svg_path: Path, size: list[int]) -> str | None:
        """Only pixels can be linked, so no SVG leads to another."""
        try:
            path = path_of(self._workspace, unquote(link), Position(Source(svg_path.name, folder=svg_path.parent)))
            return picture_of(open_image(read_file(self._workspace, path), *size), size, trim=False).data_url
        except ImageError:
            return None
