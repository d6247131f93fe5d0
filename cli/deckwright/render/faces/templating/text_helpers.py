"""A template's helpers for text. Their boxes are in its units, and what they set lies over all that it draws."""

from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any

from markupsafe import Markup

from deckwright.model.values import show
from deckwright.render.drawing.fonts import BLACK, BOLD, REGULAR
from deckwright.render.drawing.marks import Box, Text
from deckwright.render.drawing.svg import SvgWriter
from deckwright.render.faces import colors
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.text.block import MM_PER_POINT
from deckwright.render.faces.text.card_text import Span
from deckwright.render.faces.text.fonts import Style, Typeface
from deckwright.render.faces.text.lettering import BODY_POINTS, SMALLEST_POINTS
from deckwright.render.faces.text.shaping import Setting

# A long row of symbols may wrap, since it would else run out of its box.
_LONGEST_UNBROKEN = 8


class TextHelpers:
    """`typeface` gives the font for `title`, `label`, `text`, or whatever else a template asks for."""

    def __init__(
        self, canvas: Canvas, typeface: Callable[[str], Typeface | None], scale: float, svg: SvgWriter
    ) -> None:
        self._canvas = canvas
        self._lettering = canvas.lettering
        self._typeface = typeface
        self._scale = scale
        self._svg = svg
        # Most labels recur from card to card.
        self._sound_labels: dict[tuple[object, ...], Text | None] = {}
        self._label_width = lru_cache(maxsize=4096)(self._measure_label)
        self.start_face()

    def start_face(self) -> None:
        self._lettering.start_face()
        self.marks: list[Text] = []

    def by_name(self) -> dict[str, Any]:
        return {each.__name__: each for each in (self.label, self.label_width, self.text, self.text_height, self.rich)}

    def label(
        self,
        content: object,
        x: float,
        y: float,
        w: float,
        h: float,
        size: float = 8,
        color: str = colors.INK,
        align: str = "center",
        weight: int = BOLD,
        italic: bool = False,
        caps: bool = False,
        font: str | None = None,
        symbols: bool = False,
    ) -> str:
        """Plain text, as large as fits up to `size` points. A list is of (text, colour) parts."""
        said = tuple(map(tuple, content)) if type(content) is list else "" if content is None else show(content)
        key = (said, x, y, w, h, size, color, align, weight, italic, caps, font, symbols)
        if key in self._sound_labels:
            mark = self._sound_labels[key]
        else:
            parts = [(said, None)] if isinstance(said, str) else [(str(text), own) for text, own in said]
            style, scale = self._label_style(weight, italic, font), self._scale
            block = self._lettering.plain(parts, Setting(style, str(color or colors.INK), bool(caps)), symbols)
            # On a small card a label keeps a readable size, and takes the height that this needs.
            largest = max(size * scale, min(size, SMALLEST_POINTS))
            needed = largest * MM_PER_POINT * sum(style.font.extents) / scale
            extra = max(0, needed - h) if largest > size * scale else 0
            box = Box(x * scale, (y - extra / 2) * scale, w * scale, (h + extra) * scale)
            mark = self._lettering.fitted(block, box, largest, min(largest, 5 * scale), align)
            if not (block.lacking or self._lettering.flaws.too_small or self._lettering.flaws.unknown_symbols):
                self._sound_labels[key] = mark
        if mark:
            self.marks.append(mark)
        return ""

    def label_width(
        self,
        text: object,
        size: float = 8,
        weight: int = BOLD,
        caps: bool = False,
        font: str | None = None,
        symbols: bool = False,
    ) -> float:
        return self._label_width(show(text), size, weight, bool(caps), font, symbols)

    def text(
        self,
        content: str,
        x: float,
        y: float,
        w: float,
        h: float,
        size: float = 8.5,
        color: str = colors.INK,
        align: str = "left",
        valign: str = "middle",
        flavor: str | None = None,
        weight: int = REGULAR,
        font: str | None = None,
    ) -> str:
        """Rules text with symbols and emphasis, then flavour text. On a small card it keeps its size in points."""
        style, scale = Style(weight, False, self._typeface(font or "text")), self._scale
        block = self._lettering.prose(content or "", flavor or "", style, str(color or colors.INK))
        box = Box(x * scale, y * scale, w * scale, h * scale)
        if mark := self._lettering.fitted(block, box, self._body_size(size), SMALLEST_POINTS, align, valign):
            self.marks.append(mark)
        return ""

    def text_height(
        self, content: str, w: float, size: float = 8, flavor: str | None = None, font: str | None = None
    ) -> float:
        style = Style(typeface=self._typeface(font or "text"))
        block = self._lettering.prose(content or "", flavor or "", style, colors.INK)
        return block.height(self._body_size(size), w * self._scale) / self._scale

    def rich(self, content: str | None) -> Markup:
        """Text with symbols and emphasis as HTML paragraphs, for a template that does its own layout."""
        block, paragraphs = self._lettering.prose(content or "", "", Style(), colors.INK), []
        self._lettering.flaws.lacking.update(block.lacking)
        for paragraph in block.paragraphs:
            words = []
            for word in paragraph.words:
                html = "".join(map(self._html, word))
                is_kept_whole = any(span.is_symbol for span in word) and len(word) <= _LONGEST_UNBROKEN
                words.append(f"<nobr>{html}</nobr>" if is_kept_whole else html)
            paragraphs.append(f'<p dir="auto">{" ".join(words)}</p>')
        return Markup("".join(paragraphs))

    def _html(self, span: Span) -> str:
        if span.is_symbol:
            mark = self._canvas.symbol_in_text(span.text, Box(0, 0, 4, 4), colors.INK)
            return f'<svg viewBox="0 0 4 4">{self._svg.write([mark])}</svg>'
        html = escape(span.text, quote=False)
        html = f"<b>{html}</b>" if span.style.weight > REGULAR else html
        return f"<i>{html}</i>" if span.style.italic else html

    def _label_style(self, weight: int, italic: bool, font: str | None) -> Style:
        return Style(weight, bool(italic), self._typeface(font or ("title" if weight >= BLACK else "label")))

    def _measure_label(self, text: str, size: float, weight: int, caps: bool, font: str | None, symbols: bool) -> float:
        setting = Setting(self._label_style(weight, False, font), colors.INK, caps)
        return self._lettering.plain([(text, None)], setting, symbols).natural_width(size) + 0.05

    def _body_size(self, size: float) -> float:
        return max(size * self._scale, min(size, BODY_POINTS))
