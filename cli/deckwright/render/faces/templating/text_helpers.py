"""A template's helpers for text. Their boxes are in its units, and what they set lies over all that it draws."""

from collections.abc import Callable
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

from deckwright.model.values import show
from deckwright.render.drawing.fonts import BLACK, BOLD, REGULAR
from deckwright.render.drawing.marks import Box, Text
from deckwright.render.faces import colors
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.text.block import MM_PER_POINT, TextBlock
from deckwright.render.faces.text.card_text import Span
from deckwright.render.faces.text.fonts import Style, Typeface
from deckwright.render.faces.text.lettering import BODY_POINTS, SMALLEST_POINTS, TextFlaws, tightened
from deckwright.render.faces.text.shaping import Typesetting

# A long row of symbols may wrap, since it would else run out of its box.
_LONGEST_UNBROKEN = 8


class _Fitted(NamedTuple):
    mark: Text
    block: TextBlock
    too_small: list[tuple[str, float | None]]


class TextHelpers:
    """`typeface` gives the font for `title`, `label`, `text`, or whatever else a template asks for."""

    def __init__(self, canvas: Canvas, typeface: Callable[[str], Typeface | None]) -> None:
        self._canvas = canvas
        self._typeface = typeface
        self._scale = canvas.scale
        # Most labels, and many texts, recur from card to card.
        self._label = lru_cache(maxsize=4096)(self._fit_label)
        self._label_width = lru_cache(maxsize=4096)(self._measure_label)
        self._text = lru_cache(maxsize=512)(self._fit)
        self.start_face()

    def start_face(self) -> None:
        self.marks: list[Text] = []
        self.flaws = TextFlaws()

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
        style = self._label_style(weight, italic, font)
        return self._add(self._label(said, (x, y, w, h), size, color, align, style, caps, symbols))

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
        block, scale = self._prose(content, flavor, font, weight, color), self._scale
        box = Box(x * scale, y * scale, w * scale, h * scale)
        return self._add(self._text(block, box, self._body_size(size), SMALLEST_POINTS, align, valign))

    def text_height(
        self, content: str, w: float, size: float = 8, flavor: str | None = None, font: str | None = None
    ) -> float:
        return self._prose(content, flavor, font).height(self._body_size(size), w * self._scale) / self._scale

    def rich(self, content: str | None) -> Markup:
        """Text with symbols and emphasis as HTML paragraphs, for a template that does its own layout."""
        block, paragraphs = self._canvas.lettering.rich(content or "", Typesetting(Style(), colors.INK)), []
        self._note_flaws(block)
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
            return f'<svg viewBox="0 0 4 4">{self._canvas.assets.svg.write([mark])}</svg>'
        html = escape(span.text, quote=False)
        html = f"<b>{html}</b>" if span.style.weight > REGULAR else html
        return f"<i>{html}</i>" if span.style.italic else html

    def _prose(
        self, text: str, flavor: str | None, font: str | None, weight: int = REGULAR, color: str = colors.INK
    ) -> TextBlock:
        setting = Typesetting(
            Style(weight, False, self._typeface(font or "text")), str(color or colors.INK), is_prose=True
        )
        return self._canvas.lettering.rich(text or "", setting, flavor=flavor or "")

    def _fit_label(
        self,
        said: str | tuple[tuple[Any, ...], ...],
        place: tuple[float, float, float, float],
        size: float,
        color: str,
        align: str,
        style: Style,
        caps: bool,
        symbols: bool,
    ) -> _Fitted | None:
        parts = [(said, None)] if isinstance(said, str) else [(str(text), own) for text, own in said]
        block = self._canvas.lettering.plain(parts, Typesetting(style, str(color or colors.INK), bool(caps)), symbols)
        (x, y, w, h), scale = place, self._scale
        # On a small card a label keeps a readable size, and takes the height that this needs.
        largest = max(size * scale, min(size, SMALLEST_POINTS))
        needed = largest * MM_PER_POINT * sum(style.font.extents) / scale
        extra = max(0, needed - h) if largest > size * scale else 0
        box = Box(x * scale, (y - extra / 2) * scale, w * scale, (h + extra) * scale)
        return self._fit(block, box, largest, min(largest, 5 * scale), align, "middle")

    def _fit(
        self, block: TextBlock, box: Box, largest: float, smallest: float, align: str, valign: str
    ) -> _Fitted | None:
        """As large as fits. None if it says nothing."""
        if not block.paragraphs or max(largest, smallest) <= 0:
            return None
        tight = tightened(block, box) if block.setting.is_prose else block
        size, is_cut_off = tight.fitting_size(box, largest, smallest)
        too_small = []
        if is_cut_off or size < smallest:
            start = " ".join(span.text for word in tight.paragraphs[0].words[:5] for span in word)
            too_small.append((start, None if is_cut_off else size))
        return _Fitted(tight.placed(box, size, align, valign, self._canvas.symbol_in_text), block, too_small)

    def _add(self, fitted: _Fitted | None) -> str:
        if fitted:
            self.marks.append(fitted.mark)
            self.flaws.too_small += fitted.too_small
            self._note_flaws(fitted.block)
        return ""

    def _note_flaws(self, block: TextBlock) -> None:
        self.flaws.unknown_symbols.update(block.unknown_symbols)
        self.flaws.lacking.update(block.lacking)

    def _label_style(self, weight: int, italic: bool, font: str | None) -> Style:
        return Style(weight, bool(italic), self._typeface(font or ("title" if weight >= BLACK else "label")))

    def _measure_label(self, text: str, size: float, weight: int, caps: bool, font: str | None, symbols: bool) -> float:
        setting = Typesetting(self._label_style(weight, False, font), colors.INK, caps)
        return self._canvas.lettering.plain([(text, None)], setting, symbols).natural_width(size) + 0.05

    def _body_size(self, size: float) -> float:
        return max(size * self._scale, min(size, BODY_POINTS))
