"""A designer's image once it is fit to embed, and what it is wanted for."""

import io
import json
import math
from functools import lru_cache
from typing import NamedTuple

from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import Bitmap, Box, Group, Image, bitmap_of
from deckwright.render.drawing.svg import SvgWriter

DPI = 300


class ImageError(Exception):
    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem)
        self.hint = hint


class Use(NamedTuple):
    """It is to cover `size`, in millimetres."""

    size: tuple[float, float]
    # Art and icons are shown without the empty room around them, on a ground of the card's own.
    is_subject: bool = False
    # For a picture that is the whole card: how far its edge is to be drawn on, and the part to keep.
    bleed: float | None = None
    focus: tuple[float, float] = (0.5, 0.5)
    # A photograph, which is cropped to its window, need only be this high.
    window_height: float | None = None


class Figure(NamedTuple):
    """Something on an empty ground, of which all has to show. `box` is in pixels."""

    box: Box
    # The plain colour that it stands on; None if that is transparent.
    ground: str | None
    is_light: bool = False
    # Drawn in one black, white or grey, on nothing.
    is_ink: bool = False


class Picture(NamedTuple):
    """`bitmap` holds the part `box` of an image of `size`; the rest is transparent."""

    bitmap: Bitmap
    size: tuple[int, int]
    box: Box
    # None for a photograph, or anything else that has no ground around it.
    figure: Figure | None = None
    has_round_corners: bool = False
    # What is wrong with it, if it is shown in spite of that.
    flaw: str | None = None

    @property
    def is_ink(self) -> bool:
        return self.figure is not None and self.figure.is_ink

    def tinted(self, color: str) -> "Picture":
        return self._replace(bitmap=tinted(self.bitmap, color))

    def placed(self, room: Box, part: Box | None = None, opacity: float = 1) -> Image:
        """So that `part`, or else all of it, is stretched over the room."""
        part = part or Box(0, 0, *self.size)
        across, down = room.width / part.width, room.height / part.height
        x, y = room.x + (self.box.x - part.x) * across, room.y + (self.box.y - part.y) * down
        return Image(self.bitmap, Box(x, y, self.box.width * across, self.box.height * down), opacity)

    def covering(self, window: Box, focus: tuple[float, float]) -> Group:
        """Cropped to the window's shape."""
        width, height = self.size
        scale = max(window.width / width, window.height / height)
        whole = window.holding(width * scale, height * scale, *focus)
        return Group((self.placed(whole),), clip=paths.rectangle(*window))

    def defined_in(self, svg: SvgWriter) -> str:
        """The id by which a template's own markup can fill any box with it."""
        place = f' viewBox="0 0 {self.size[0]} {self.size[1]}" preserveAspectRatio="xMidYMid slice"'
        return svg.define("symbol", place, svg.write([Image(self.bitmap, self.box)]))

    def packed(self) -> bytes:
        bitmap = self.bitmap
        facts = [bitmap.kind, bitmap.width, bitmap.height, bitmap.is_grey, bitmap.digest], *self[1:]
        return json.dumps(facts).encode() + b"\n" + bitmap.data


def unpacked(packed: bytes) -> Picture:
    facts, _, data = packed.partition(b"\n")
    bitmap, (width, height), box, figure, *rest = json.loads(facts)
    return Picture(
        Bitmap(data, *bitmap), (width, height), Box(*box), figure and Figure(Box(*figure[0]), *figure[1:]), *rest
    )


@lru_cache(maxsize=256)
def tinted(bitmap: Bitmap, color: str) -> Bitmap:
    """The shape of a one-colour image, in another colour."""
    from PIL import Image as Pillow

    image = Pillow.new("RGBA", (bitmap.width, bitmap.height), color)
    image.putalpha(Pillow.open(io.BytesIO(bitmap.data)).convert("RGBA").getchannel("A"))
    return bitmap_of(image)


def in_pixels(*millimetres: float) -> list[int]:
    return [math.ceil(length / 25.4 * DPI - 1e-6) for length in millimetres]
