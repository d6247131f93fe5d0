"""The text on a card: fitted into boxes, and set as HTML above the card's drawing."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from markupsafe import Markup

from deckwright.model.values import show
from deckwright.render.faces import colors
from deckwright.render.faces.shape import n
from deckwright.render.faces.text import fonts
from deckwright.render.faces.text.card_text import (
    Paragraph,
    Run,
    plain_paragraphs,
    printable,
    rich_paragraphs,
    run_together,
    split_words,
    symbols_drawn_up,
)
from deckwright.render.faces.text.fitting import MM_PER_POINT, TextBlock
from deckwright.render.faces.text.fonts import Style, Typeface
from deckwright.render.faces.text.setting import Typesetter

BODY_POINTS, SMALLEST_POINTS = 8, 6
# Rather than be cut off, text goes on shrinking to this size, with a warning.
_LAST_RESORT_POINTS = 3.5
_BODY_LEADING, _LABEL_LEADING = 1.16, 1.0
_CAPS_TRACKING = 0.05
# Browsers round a baseline upwards, which makes centred text look high by about this much.
_SINK = 0.08
_HEADROOM = 0.3
_FLAVOR_COLOR = "#4d4a52"
_JUSTIFY = {"top": "flex-start", "bottom": "flex-end"}


class _Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    classes: str
    style: Style
    color: str
    align: str
    valign: str = "middle"


class Lettering:
    """`typeface` gives the font for `title`, `label`, `text`, or whatever else a template asks for."""

    def __init__(
        self,
        typesetter: Typesetter,
        typeface: Callable[[str], Typeface | None],
        has_symbol: Callable[[str], bool],
        scale: float,
    ) -> None:
        self._typesetter = typesetter
        self._typeface = typeface
        self._has_symbol = has_symbol
        self._scale = scale
        # Most labels recur from card to card.
        self._sound_labels: dict[tuple[object, ...], list[str]] = {}
        self._label_width = lru_cache(maxsize=4096)(self._measure_label)
        self.start_card()

    def start_card(self) -> None:
        self.boxes: list[str] = []
        # For each text that had to be set too small: its start, and its size or None if it is cut off.
        self.too_small: list[tuple[str, float | None]] = []
        self.unknown_symbols: set[str] = set()
        self.missing_glyphs = self._typesetter.missing_glyphs = {}
        # A template measures a text before it places it.
        self._body = lru_cache(self._break_up)

    def helpers(self) -> dict[str, Any]:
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
        weight: int = fonts.BOLD,
        italic: bool = False,
        caps: bool = False,
        font: str | None = None,
        symbols: bool = False,
    ) -> str:
        """Plain text, as large as fits up to `size` points. A list is of (text, colour) parts."""
        style = self._label_style(weight, italic, font)
        parts = content if isinstance(content, list) else [("" if content is None else show(content), None)]
        key = (*map(tuple, parts), x, y, w, h, size, color, align, style, caps, symbols)
        if key in self._sound_labels:
            self.boxes += self._sound_labels[key]
            return ""
        paragraphs = self._label_paragraphs(parts, style, symbols)
        block = _label_block(paragraphs, style, caps)
        # On a small card a label keeps a readable size, and takes the height that this needs.
        largest = max(size * self._scale, min(size, SMALLEST_POINTS))
        needed = largest * MM_PER_POINT * style.content_height / self._scale
        extra = max(0, needed - h) if largest > size * self._scale else 0
        box = _Box(x, y - extra / 2, w, h + extra, "label caps" if caps else "label", style, color, align)
        before = len(self.boxes)
        self._set(paragraphs, block, box, largest, min(largest, 5 * self._scale))
        if not self.too_small and not self.missing_glyphs and not self.unknown_symbols:
            self._sound_labels[key] = self.boxes[before:]
        return ""

    def label_width(
        self,
        text: object,
        size: float = 8,
        weight: int = fonts.BOLD,
        caps: bool = False,
        font: str | None = None,
        symbols: bool = False,
    ) -> float:
        return self._label_width(show(text), size, self._label_style(weight, False, font), caps, symbols)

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
        weight: int = fonts.REGULAR,
        font: str | None = None,
    ) -> str:
        """Rules text with symbols and emphasis, then flavour text. On a small card it keeps its size in points."""
        style = Style(weight, False, self._typeface(font or "text"))
        paragraphs, block = self._body(content or "", flavor or "", style, color)
        # Short lines have room to spare beside them, which is used before the text gets very small.
        for points, tighten in ((BODY_POINTS - 1, symbols_drawn_up), (_LAST_RESORT_POINTS + 1, run_together)):
            if len(paragraphs) > 1 and block.height(points, w * self._scale) > h * self._scale:
                block = TextBlock(paragraphs := tighten(paragraphs), style, _BODY_LEADING)
        box = _Box(x, y, w, h, "text", style, color, align, valign)
        self._set(paragraphs, block, box, self._body_size(size), SMALLEST_POINTS)
        return ""

    def text_height(
        self, content: str, w: float, size: float = 8, flavor: str | None = None, font: str | None = None
    ) -> float:
        style = Style(typeface=self._typeface(font or "text"))
        _, block = self._body(content or "", flavor or "", style, colors.INK)
        return block.height(self._body_size(size), w * self._scale) / self._scale

    def rich(self, content: str | None) -> Markup:
        """Text with symbols and emphasis as HTML paragraphs, for a template that does its own layout."""
        paragraphs, _ = self._body(content or "", "", Style(), colors.INK)
        return Markup("".join(self._typesetter.paragraph(each, Style(), colors.INK) for each in paragraphs))

    def _label_style(self, weight: int, italic: bool, font: str | None) -> Style:
        return Style(weight, italic, self._typeface(font or ("title" if weight >= fonts.BLACK else "label"))).available

    def _label_paragraphs(
        self, parts: Sequence[tuple[str, str | None]], style: Style, symbols: bool
    ) -> list[Paragraph]:
        if len(parts) == 1:
            return plain_paragraphs(parts[0][0], style, self._is_symbol if symbols else None)
        return [Paragraph(split_words([Run(printable(text), style, color=color) for text, color in parts]))]

    def _measure_label(self, text: str, size: float, style: Style, caps: bool, symbols: bool) -> float:
        paragraphs = self._label_paragraphs([(text, None)], style, symbols)
        return _label_block(paragraphs, style, caps).natural_width(size) + 0.05

    def _body_size(self, size: float) -> float:
        return max(size * self._scale, min(size, BODY_POINTS))

    def _is_symbol(self, name: str) -> bool:
        if not self._has_symbol(name):
            self.unknown_symbols.add(name)
        return name not in self.unknown_symbols

    def _break_up(self, content: str, flavor: str, style: Style, color: str) -> tuple[list[Paragraph], TextBlock]:
        muted = _FLAVOR_COLOR if color == colors.INK else None
        aslant = Style(italic=True, typeface=style.typeface)
        paragraphs = rich_paragraphs(content, style, self._is_symbol)
        paragraphs += rich_paragraphs(flavor, aslant, self._is_symbol, muted) if flavor else []
        return paragraphs, TextBlock(paragraphs, style, _BODY_LEADING)

    def _set(self, paragraphs: list[Paragraph], block: TextBlock, box: _Box, largest: float, smallest: float) -> None:
        if not paragraphs:
            return
        x, y, w, h = (length * self._scale for length in box[:4])
        # Tall letters reach above their line.
        headroom = _HEADROOM if box.valign == "top" else 0
        points = block.largest_size(w, h - headroom, largest, smallest)
        if points is None:
            points = block.largest_size(w, h - headroom, smallest, min(smallest, _LAST_RESORT_POINTS))
            start = " ".join(run.text for word in paragraphs[0].words[:5] for run in word)
            self.too_small.append((start, points))
        css = f"left:{n(x)}mm;top:{n(y + _SINK)}mm;width:{n(w)}mm;height:{n(h)}mm;color:{box.color}"
        css += (
            f";text-align:{box.align};font-size:{n(points or _LAST_RESORT_POINTS)}pt;{self._typesetter.css(box.style)}"
        )
        if justify := _JUSTIFY.get(box.valign if points else "top"):
            css += f";justify-content:{justify}" + ("" if points else ";overflow:hidden")
            css += f";padding-top:{headroom}mm" if headroom else ""
        classes = box.classes + (" split" if block.splits_a_word(points or _LAST_RESORT_POINTS, w) else "")
        html = "".join(self._typesetter.paragraph(each, box.style, box.color, box.align) for each in paragraphs)
        self.boxes.append(f'<div class="{classes}" style="{escape(css)}">{html}</div>')


def _label_block(paragraphs: list[Paragraph], style: Style, caps: bool) -> TextBlock:
    if caps:
        paragraphs = [
            Paragraph([[run._replace(text=run.text.upper()) for run in word] for word in paragraph.words])
            for paragraph in paragraphs
        ]
    return TextBlock(paragraphs, style, _LABEL_LEADING, _CAPS_TRACKING if caps else 0)
