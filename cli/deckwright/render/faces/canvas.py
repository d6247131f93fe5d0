"""What a template draws with. Lengths are millimetres on a standard card, scaled for any other size."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from deckwright.render.faces import colors
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.look import Look
from deckwright.render.faces.pictures.images import ImageError, Picture
from deckwright.render.faces.pictures.reader import Use
from deckwright.render.faces.shape import CardShape, n

# A PDF holds an image once for each place that shows it, so small places get a small one.
_SMALL_MM, _LARGE_MM = 8, 30
_OUTLINE = 0.3


def _remembered(draw: Callable[..., Any]) -> Callable[..., Any]:
    remember = lru_cache(maxsize=4096)(draw)

    def call(*arguments: Any, **options: Any) -> Any:
        return remember(*arguments, **options)

    return call


class Canvas:
    """Each method returns SVG. With `ink_saver`, a fill becomes an outline unless it is marked `solid`."""

    def __init__(self, look: Look, assets: Assets, shape: CardShape, ink_saver: bool) -> None:
        self._look = look
        self._assets = assets
        self._shape = shape
        self._ink_saver = ink_saver
        self.broken_symbols: dict[Path, ImageError] = {}

    def helpers(self) -> dict[str, Any]:
        """The methods, for a template. Most shapes are the same from card to card, and are made only once."""
        shapes = (self.background, self.rect, self.circle, self.symbol, self.on, self.is_picture)
        return {each.__name__: _remembered(each) for each in shapes} | {"polygon": self.polygon}

    def _paint(
        self, fill: str | None, stroke: str | None, width: float, solid: bool, to: str | None, radial: bool
    ) -> str:
        if self._ink_saver and fill and not solid:
            outline = stroke or (fill if colors.luminance(fill) < 0.6 else None)
            fill, to, width = colors.WHITE, None, min(width, _OUTLINE) if stroke else _OUTLINE
            stroke = outline and colors.readable_on_paper(outline)
        if fill and to:
            fill = f"url(#{self._assets.gradient(fill, to, radial)})"
        line = f' stroke="{escape(stroke)}" stroke-width="{n(width)}" stroke-linejoin="round"' if stroke else ""
        return f'fill="{escape(fill or "none")}"{line}'

    def background(self, fill: str, to: str | None = None) -> Markup:
        """Fills the card to its square corners, and on into the bleed."""
        width, height, bleed = (
            self._shape.design_width,
            self._shape.design_height,
            self._shape.overlap / self._shape.scale,
        )
        if self._ink_saver:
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
    ) -> Markup:
        rounding = f' rx="{n(radius)}"' if radius else ""
        paint = self._paint(fill, stroke, width, solid, to, radial) + _faint(opacity, "fill-opacity")
        return Markup(f'<rect x="{n(x)}" y="{n(y)}" width="{n(w)}" height="{n(h)}"{rounding} {paint}/>')

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str | None = None,
        stroke: str | None = None,
        width: float = _OUTLINE,
        solid: bool = False,
    ) -> Markup:
        paint = self._paint(fill, stroke, width, solid, None, False)
        return Markup(f'<circle cx="{n(x)}" cy="{n(y)}" r="{n(radius)}" {paint}/>')

    def polygon(
        self,
        points: Sequence[Sequence[float]],
        fill: str | None = None,
        stroke: str | None = None,
        width: float = _OUTLINE,
        solid: bool = False,
        to: str | None = None,
    ) -> Markup:
        path = "L".join(f"{n(x)} {n(y)}" for x, y in points)
        return Markup(f'<path d="M{path}z" {self._paint(fill, stroke, width, solid, to, False)}/>')

    def symbol(
        self, name: object, x: float, y: float, size: float, color: str = colors.INK, opacity: float = 1
    ) -> Markup:
        """Centred on x and y. `name` is a value or field with a symbol in the ruleset, or a built-in symbol."""
        place = f'x="{n(x - size / 2)}" y="{n(y - size / 2)}" width="{n(size)}" height="{n(size)}"'
        faint = _faint(opacity, "opacity" if self._picture(name) else "fill-opacity")
        return Markup(self._use(name, place + faint, color, size * self._shape.scale))

    def symbol_in_text(self, name: str, text_color: str) -> str:
        """For a box of 10 by 10. Among dark text it has a colour of its own."""
        own = (
            self._look.color(name)
            or colors.suggested_color(name)
            or colors.suggested_color(str(self._look.symbol(name)))
        )
        color = colors.readable_on_paper(own) if own and colors.luminance(text_color) < 0.3 else text_color
        return self._use(name, 'width="10" height="10"', color)

    def _use(self, name: object, attributes: str, color: str, size: float = _SMALL_MM) -> str:
        if not (symbol := self._look.symbol(name)):
            return ""
        if picture := self._picture(name, size):
            id_ = self._assets.image(picture, False, color if _is_ink(picture) else None)
        else:
            id_ = self._assets.symbol("circle" if isinstance(symbol, Path) else symbol)
        return f'<use href="#{id_}" {attributes} fill="{escape(color)}"/>'

    def _picture(self, name: object, size: float = _SMALL_MM) -> Picture | None:
        if not isinstance(symbol := self._look.symbol(name), Path):
            return None
        side = _SMALL_MM if size <= _SMALL_MM else _LARGE_MM
        try:
            return self._assets.pictures.read(symbol, Use((side, side), is_subject=True))
        except ImageError as error:
            self.broken_symbols[symbol] = error
            return None

    def is_picture(self, name: object) -> bool:
        """True for a symbol that is the designer's own image, and keeps its own colours."""
        return (picture := self._picture(name)) is not None and not _is_ink(picture)

    def on(self, fill: str, color: str | None = None) -> str:
        """The colour for text or a symbol that stands on `fill`: `color` if given, unless ink is being saved."""
        if not self._ink_saver:
            return color or colors.readable_on(fill)
        return colors.readable_on_paper(color if color and colors.luminance(fill) > 0.6 else fill)


def _is_ink(picture: Picture) -> bool:
    return picture.figure is not None and picture.figure.is_ink


def _faint(opacity: float, attribute: str) -> str:
    return f' {attribute}="{n(opacity)}"' if opacity < 1 else ""
