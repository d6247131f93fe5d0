"""Images as the writers take them."""

import io
import struct
from functools import lru_cache
from typing import TYPE_CHECKING

import uharfbuzz as hb

from deckwright.render.drawing.fonts import Font
from deckwright.render.drawing.marks import Bitmap, Box, Image

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

_EMOJI_PIXELS = 160
# No glyph is larger than this many ems.
_LARGEST_GLYPH = 8


def bitmap_of(pixels: "Pixels", kind: str = "png") -> Bitmap:
    pixels.info.clear()
    pixels.save(buffer := io.BytesIO(), kind, quality=90, compress_level=2)
    return Bitmap(buffer.getvalue(), kind, *pixels.size)


def png_rows(png: bytes) -> bytes:
    """Its pixels, still filtered and packed, which PDF can read as they are."""
    place, chunks = 8, []
    while place < len(png):
        length, kind = struct.unpack_from(">I4s", png, place)
        chunks += [png[place + 8 : place + 8 + length]] * (kind == b"IDAT")
        place += length + 12
    return b"".join(chunks)


@lru_cache(maxsize=1024)
def glyph_in_color(font: Font, glyph: int) -> Image | None:
    """An emoji, placed in ems from where it stands on the baseline. None for a glyph that shows nothing."""
    from PIL import Image as Pillow

    extents, em = font.glyphs.get_glyph_extents(glyph), font.em
    if (
        not extents
        or not 0 < min(extents.width, -extents.height) <= extents.width - extents.height < _LARGEST_GLYPH * em
    ):
        return None
    if png := font.glyphs.get_glyph_color_png(glyph).data:
        box = Box(extents.x_bearing / em, -extents.y_bearing / em, extents.width / em, -extents.height / em)
        try:
            return Image(bitmap_of(Pillow.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA")), box)
        except (OSError, Pillow.DecompressionBombError):
            return None
    painter = hb.RasterPaint()
    painter.transform = (_EMOJI_PIXELS / em, 0, 0, -_EMOJI_PIXELS / em, 0, 0)
    painter.set_glyph_extents(extents)
    painter.paint_glyph(font.glyphs, glyph)
    if not (painted := painter.render()):
        return None
    x, y, width, height, stride = painted.extents
    pixels = Pillow.frombytes("RGBA", (width, height), bytes(painted.buffer), "raw", "BGRa", stride)
    return Image(bitmap_of(pixels), Box(*(length / _EMOJI_PIXELS for length in (x, y, width, height))))
