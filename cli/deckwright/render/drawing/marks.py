"""What a face or a page is made of: a list of marks, painted in order.

Lengths are millimetres, with y running down. Marks are plain values, so two drawings that are alike are equal.
A colour is any that CSS has, which `drawing.paint.rgba` can read.
"""

import hashlib
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from deckwright.render.drawing.fonts import Font

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

# Extra room after each of a row of capitals, in ems.
CAPS_TRACKING = 0.05
SYMBOL_SIDE = 512
# How much of the spare room lies before what is aligned so.
SHARES = {"left": 0, "start": 0, "top": 0, "center": 0.5, "middle": 0.5, "right": 1, "end": 1, "bottom": 1}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holding(self, width: float, height: float, across: float = 0.5, down: float = 0.5) -> "Box":
        """A box of that size, with these shares of the spare room to its left and above it."""
        return Box(self.x + (self.width - width) * across, self.y + (self.height - height) * down, width, height)

    def fitting(self, width: float, height: float) -> "Box":
        """The largest box of that shape in its middle."""
        scale = min(self.width / width, self.height / height)
        return self.holding(width * scale, height * scale)

    def edges(self, place: "Transform") -> tuple[float, float, float, float]:
        """How far it reaches after a transform: left, top, right and foot."""
        corners = [place.point(x, y) for x in (self.x, self.x + self.width) for y in (self.y, self.y + self.height)]
        xs, ys = zip(*corners, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


def box_around(points: Iterable[Sequence[float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


class Transform(NamedTuple):
    """As SVG's `matrix`."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    x: float = 0
    y: float = 0

    def then(self, outer: "Transform") -> "Transform":
        a, b, c, d, x, y = outer
        return Transform(
            self.a * a + self.b * c,
            self.a * b + self.b * d,
            self.c * a + self.d * c,
            self.c * b + self.d * d,
            self.x * a + self.y * c + x,
            self.x * b + self.y * d + y,
        )

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self.a + y * self.c + self.x, x * self.b + y * self.d + self.y


def turned(degrees: float, x: float = 0, y: float = 0) -> Transform:
    """Clockwise, about a point."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return Transform(x=-x, y=-y).then(Transform(cos, sin, -sin, cos, x, y))


class Gradient(NamedTuple):
    """From the top of `box` to its foot or, if radial, from its middle to its corners."""

    start: str
    end: str
    box: Box
    is_radial: bool = False


class Stroke(NamedTuple):
    color: str
    width: float
    opacity: float = 1
    join: str = "round"
    cap: str = "butt"
    dashes: tuple[float, ...] = ()


class Shape(NamedTuple):
    """`path` is SVG path data, such as `drawing.paths` writes. `opacity` is the fill's."""

    path: str
    fill: str | Gradient | None = None
    stroke: Stroke | None = None
    opacity: float = 1
    is_even_odd: bool = False


class Symbol(NamedTuple):
    """An outline in a square of SYMBOL_SIDE, which a file holds once however often it shows. x, y is its top left."""

    name: str
    path: str
    x: float
    y: float
    size: float
    color: str
    opacity: float = 1


@dataclass(frozen=True)
class Bitmap:
    """A JPEG in grey or RGB, or a PNG of 8 bits in RGB or RGBA that is not interlaced."""

    data: bytes = field(repr=False, compare=False)
    kind: str
    width: int
    height: int
    is_grey: bool = False
    digest: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "digest", self.digest or hashlib.sha256(self.data).hexdigest()[:16])


def bitmap_of(pixels: "Pixels", kind: str = "png") -> Bitmap:
    pixels.info.clear()
    pixels.save(buffer := io.BytesIO(), kind, quality=90, compress_level=2)
    return Bitmap(buffer.getvalue(), kind, *pixels.size)


class Image(NamedTuple):
    """Stretched to its box. A group's `clip` crops it."""

    bitmap: Bitmap
    box: Box
    opacity: float = 1


class Pen(NamedTuple):
    """How letters are drawn. They are thickened or slanted where their font has no bold or italic."""

    font: Font
    color: str
    is_thickened: bool = False
    is_slanted: bool = False
    is_caps: bool = False

    def letters(self, text: str) -> str:
        return text.upper() if self.is_caps else text


class TextRun(NamedTuple):
    """Words on one line in one pen. x is their left end, and y their baseline."""

    text: str
    pen: Pen
    x: float
    y: float
    width: float
    is_right_to_left: bool = False

    def glyphs(self, size: float) -> Iterator[tuple[int, float, float]]:
        """Each with the point that it stands on."""
        pen, x = self.pen, self.x
        for glyph in pen.font.shape(pen.letters(self.text), self.is_right_to_left).glyphs:
            yield glyph.id, x + size * glyph.right, self.y - size * glyph.up
            x += size * (glyph.advance + CAPS_TRACKING * pen.is_caps)


class Text(NamedTuple):
    """Lines that are broken and placed. Each has its parts in the order of reading. `size` is the em."""

    lines: tuple[tuple["TextRun | Mark", ...], ...]
    size: float
    # What its lines take up.
    box: Box
    # `label` or `text`, by which a template's CSS knows it.
    kind: str = "text"
    # Drawn behind the letters, so that half of its width shows.
    outline: Stroke | None = None


class Group(NamedTuple):
    """`clip` is path data, in the same units as the marks. `opacity` fades them as one."""

    marks: tuple["Mark", ...]
    transform: Transform | None = None
    clip: str | None = None
    opacity: float = 1
    # What it stands for. SVG keeps this, as `aria-label`.
    name: str = ""
    # It recurs, so a file is to hold its marks once.
    is_shared: bool = False


Mark = Shape | Symbol | Image | Text | Group
