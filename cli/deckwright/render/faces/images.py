"""A designer's image file, made fit to embed: upright, no larger than needed, and nothing but pixels."""

import base64
import io
import math
import warnings
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageOps

from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError
from deckwright.model.names import closest
from deckwright.model.source import Position

DPI = 300
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


class Picture(NamedTuple):
    data_url: str
    width: int
    height: int


class ImageError(Exception):
    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem)
        self.hint = hint


def read_picture(data: bytes, width_mm: float, height_mm: float) -> Picture:
    """Scaled down, if need be, until it just covers the given size at 300 dpi."""
    wanted = [math.ceil(length / 25.4 * DPI) for length in (width_mm, height_mm)]
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as opened:
            opened.draft(None, (max(wanted), max(wanted)))
            if opened.width * opened.height > limits.IMAGE_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(opened, in_place=True)
            return _encoded(_scaled(opened, *wanted))
    except Image.DecompressionBombError:
        problem = f"has more than the limit of {limits.IMAGE_PIXELS // 1_000_000} million pixels"
        raise ImageError(problem, "Save a smaller copy; 1,000 pixels across is plenty.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ImageError(
            "cannot be read as an image", "Save it again as PNG or JPEG; SVG and PDF files are not read."
        ) from None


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


def _scaled(image: Image.Image, width: int, height: int) -> Image.Image:
    if image.mode.startswith("I;16"):
        image = image.point(lambda level: level / 256)
    # Converting makes a copy even when there is nothing to change, and a large image is 250 MB.
    if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
        image = image.convert(mode)
    factor = max(width / image.width, height / image.height)
    if factor < 1:
        size = (max(1, round(image.width * factor)), max(1, round(image.height * factor)))
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    return image


def _encoded(image: Image.Image) -> Picture:
    is_opaque = image.mode == "RGB" or image.getchannel("A").getextrema()[0] == 255
    # Flat artwork has few colours and sharp edges, which JPEG would smudge.
    kind = "jpeg" if is_opaque and image.getcolors(256) is None else "png"
    image = image.convert("RGB") if is_opaque else image
    image.info.clear()
    buffer = io.BytesIO()
    image.save(buffer, kind, quality=90)
    return Picture(f"data:image/{kind};base64,{base64.b64encode(buffer.getvalue()).decode()}", *image.size)
