"""Makes the marks of a face: shapes and symbols here, text in `lettering` and images in `framer`."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import Box, Gradient, Group, Mark, Shape, Stroke, Symbol, box_around
from deckwright.render.drawing.paint import rgba
from deckwright.render.faces import colors
from deckwright.render.faces.framing import Framer
from deckwright.render.faces.look import Look
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use
from deckwright.render.faces.pictures.symbols import is_credited, outlines
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.supplies import Supplies
from deckwright.render.faces.text.lettering import Lettering

# A designer's icon is read at one of these sizes, so that small places share a small image.
_SMALL_MM, _LARGE_MM = 8, 30
_OUTLINE = 0.3


class Canvas:
    """Lengths are in units of `scale` millimetres. With `ink_saver`, a fill that is not `solid` becomes an outline."""

    def __init__(self, look: Look, supplies: Supplies, shape: CardShape, ink_saver: bool, scale: float = 1) -> None:
        self.look = look
        self.supplies = supplies
        self.assets = supplies.assets
        self.shape = shape
        self.ink_saver = ink_saver
        self.scale = scale
        self.framer = Framer(self.assets, shape, look.spec, scale)
        self.lettering = Lettering(look.has_symbol, self._is_broken)
        self.broken_symbols: dict[Path, ImageError] = {}
        self.color_in_text = lru_cache(maxsize=1024)(self._find_color_in_text)

    def painted(
        self, path: str, fill: str | Gradient | None, stroke: str | None, width: float, solid: bool, opacity: float = 1
    ) -> Shape:
        fill, stroke = None if fill == "none" else fill or None, None if stroke == "none" else stroke
        if self.ink_saver and fill and not solid:
            color = fill.start if isinstance(fill, Gradient) else fill
            outline = stroke or (color if colors.luminance(color) < 0.6 else None)
            fill, width = colors.WHITE, min(width, _OUTLINE) if stroke else _OUTLINE
            stroke = outline and colors.readable_on_paper(outline)
        return Shape(path, fill, Stroke(stroke, float(width)) if stroke else None, opacity)

    def background(self, fill: str, to: str | None = None) -> Shape:
        """Fills the card to its square corners, and on into the bleed."""
        width, height, bleed = (
            length / self.scale for length in (self.shape.width, self.shape.height, self.shape.overlap)
        )
        if self.ink_saver:
            return self.rect(1.5, 1.5, width - 3, height - 3, stroke=fill, width=0.7, radius=2.5)
        return self.rect(-bleed, -bleed, width + 2 * bleed, height + 2 * bleed, fill, to=to)

    def rect(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        fill: str | None = None,
        radius: float = 0,
        stroke: str | None = None,
        width: float = _OUTLINE,
        solid: bool = False,
        to: str | None = None,
        radial: bool = False,
        opacity: float = 1,
    ) -> Shape:
        paint = _gradient(fill, to, Box(x, y, w, h), radial) if fill and to else fill
        return self.painted(paths.rectangle(x, y, w, h, radius or 0), paint, stroke, width, solid, opacity)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = _OUTLINE,
        solid: bool = False,
    ) -> Shape:
        return self.painted(paths.ellipse(x, y, radius, radius), fill, stroke, width, solid)

    def polygon(
        self,
        points: Sequence[Sequence[float]],
        fill: str | None = None,
        stroke: str | None = None,
        width: float = _OUTLINE,
        solid: bool = False,
        to: str | None = None,
    ) -> Shape:
        paint = _gradient(fill, to, box_around(points), False) if fill and to and points else fill
        return self.painted(paths.polygon(points), paint, stroke, width, solid)

    def symbol(
        self, name: object, x: float, y: float, size: float, color: str = colors.INK, opacity: float = 1
    ) -> Mark | None:
        """Centred on x and y. `name` is a value or field with a symbol in the ruleset, or a built-in symbol."""
        square = Box(x - size / 2, y - size / 2, size, size)
        return self._symbol(name, square, color, opacity, size * self.scale) if size > 0 else None

    def symbol_in_text(self, name: str, square: Box, text_color: str) -> Mark:
        mark = self._symbol(name, square, self.color_in_text(name, text_color), 1, square.width)
        return Group((mark,) if mark else (), name=name)

    def _find_color_in_text(self, name: str, text_color: str) -> str:
        """Among dark text it has a colour of its own."""
        own = (
            self.look.color(name) or colors.suggested_color(name) or colors.suggested_color(str(self.look.symbol(name)))
        )
        # Only a browser knows such a colour as `var(--ink)`.
        is_dark = rgba(text_color) and colors.luminance(text_color) < 0.3
        return colors.readable_on_paper(own) if own and is_dark else text_color

    def _symbol(self, name: object, square: Box, color: str, opacity: float, millimetres: float) -> Mark | None:
        if not (symbol := self.look.symbol(name)):
            return None
        if picture := self._picture(name, millimetres):
            picture = picture.tinted(colors.as_hex(color)) if picture.is_ink else picture
            return picture.placed(square.fitting(*picture.size), opacity=opacity)
        symbol = "circle" if isinstance(symbol, Path) else symbol
        self.assets.owes_credit |= is_credited(symbol)
        return Symbol(symbol, outlines()[symbol], square.x, square.y, square.width, color or "#000000", opacity)

    def _picture(self, name: object, size: float = _SMALL_MM) -> Picture | None:
        if not isinstance(symbol := self.look.symbol(name), Path):
            return None
        side = _SMALL_MM if size <= _SMALL_MM else _LARGE_MM
        try:
            return self.assets.pictures.read(symbol, Use((side, side), is_subject=True))
        except ImageError as error:
            self.broken_symbols[symbol] = error
            return None

    def _is_broken(self, name: str) -> bool:
        return isinstance(self.look.symbol(name), Path) and not self._picture(name)

    def is_picture(self, name: object) -> bool:
        """True for a symbol that is the designer's own image, and keeps its own colours."""
        return (picture := self._picture(name)) is not None and not picture.is_ink

    def on(self, fill: str, color: str | None = None) -> str:
        """The colour for text or a symbol that stands on `fill`: `color` if given, unless ink is being saved."""
        if not self.ink_saver:
            return color or colors.readable_on(fill)
        return colors.readable_on_paper(color if color and colors.luminance(fill) > 0.6 else fill)


def _gradient(start: str, end: str, box: Box, is_radial: bool) -> str | Gradient:
    return Gradient(colors.as_hex(start), colors.as_hex(end), box, is_radial) if min(box[2:]) > 0 else start
