"""A designer's image, made fit to embed: upright, no larger than needed, and nothing but pixels."""

import base64
import io
import math
import threading
from contextlib import nullcontext
from dataclasses import dataclass, replace

from PIL import Image, ImageOps

from deckwright.model import limits
from deckwright.render.faces.pictures.figures import Box, Figure, as_ink, figure_in

DPI = 300
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
# Pixel art is small and has few colours. Enlarged to about this size, its edges stay sharp in print.
_PIXEL_ART_SIDE, _SHARP_SIDE = 320, 640
# Images are read side by side, but memory has room for only one large one.
_LARGE_PIXELS, _ONE_LARGE_IMAGE = 4_000_000, threading.Lock()


@dataclass(frozen=True)
class Picture:
    """`data` holds the part `box` of an image of `size`; the rest is transparent."""

    data: bytes
    kind: str
    size: tuple[int, int]
    box: Box
    # What it takes of a PDF engine's memory.
    pixels: int
    # None for a photograph, or anything else that has no ground around it.
    figure: Figure | None = None

    @property
    def data_url(self) -> str:
        return f"data:image/{self.kind};base64,{base64.b64encode(self.data).decode()}"


class ImageError(Exception):
    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem)
        self.hint = hint


def in_pixels(*millimetres: float) -> list[int]:
    return [math.ceil(length / 25.4 * DPI) for length in millimetres]


def open_image(data: bytes, width: int, height: int) -> Image.Image:
    """Scaled down, if need be, until it just covers the given size."""
    try:
        opened = Image.open(io.BytesIO(data), formats=FORMATS)
        opened.draft(None, (max(width, height), max(width, height)))
        if (pixels := opened.width * opened.height) > limits.IMAGE_PIXELS:
            raise Image.DecompressionBombError
        with _ONE_LARGE_IMAGE if pixels > _LARGE_PIXELS else nullcontext():
            ImageOps.exif_transpose(opened, in_place=True)
            return _scaled(opened, width, height)
    except Image.DecompressionBombError:
        problem = f"has more than the limit of {limits.IMAGE_PIXELS // 1_000_000} million pixels"
        raise ImageError(problem, "Save a smaller copy; 1,000 pixels across is plenty.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise ImageError("cannot be read as an image", "Save it again as PNG, JPEG or SVG.") from None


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
    image.load()
    return image.convert("RGB") if mode == "RGBA" and image.getchannel("A").getextrema()[0] == 255 else image


def picture_of(image: Image.Image, size: list[int], trim: bool = True, may_drop_ground: bool = False) -> Picture:
    """It prints at `size`. With `may_drop_ground`, a drawing in black and white loses its plain background."""
    figure = figure_in(image)
    if may_drop_ground and figure and (ink := as_ink(image, figure)):
        image, figure = ink, figure_in(ink)
    box = figure.box if trim and figure and not figure.ground else Box(0, 0, *image.size)
    part = image.crop((box.x, box.y, box.x + box.width, box.y + box.height))
    # Flat artwork has few colours and sharp edges, which JPEG would smudge.
    is_flat = part.getcolors(256) is not None
    if is_flat and max(image.size) <= _PIXEL_ART_SIDE:
        factor = math.ceil(min(_SHARP_SIDE, 1.5 * max(size)) / max(part.size))
        part = part.resize((part.width * factor, part.height * factor), Image.Resampling.NEAREST)
    kind = "png" if is_flat or part.mode == "RGBA" else "jpeg"
    return Picture(_encoded(part, kind), kind, image.size, box, part.width * part.height, figure)


def tinted(picture: Picture, color: str) -> Picture:
    """The shape of a one-colour picture, in another colour."""
    shape = Image.open(io.BytesIO(picture.data)).getchannel("A")
    image = Image.new("RGBA", shape.size, color)
    image.putalpha(shape)
    return replace(picture, data=_encoded(image, "png"))


def with_bleed(image: Image.Image, size: list[int], margin: int, focus: tuple[float, float]) -> Image.Image:
    """Cropped to the shape of a card, and with its outermost pixels drawn on into the margin."""
    resampling = Image.Resampling.NEAREST if max(image.size) <= _PIXEL_ART_SIDE else Image.Resampling.LANCZOS
    whole = ImageOps.expand(ImageOps.fit(image, (size[0], size[1]), resampling, centering=focus), margin)
    for _ in ("top and bottom", "left and right"):
        for edge, start in ((margin, 0), (whole.height - margin - 1, whole.height - margin)):
            whole.paste(whole.crop((0, edge, whole.width, edge + 1)).resize((whole.width, margin)), (0, start))
        whole = whole.transpose(Image.Transpose.TRANSPOSE)
    return whole


def _encoded(image: Image.Image, kind: str) -> bytes:
    image.info.clear()
    image.save(buffer := io.BytesIO(), kind, quality=90, compress_level=2)
    return buffer.getvalue()
