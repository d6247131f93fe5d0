"""The text on a card: fitted into boxes, and set as HTML above the card's drawing."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Any

from markupsafe import Markup

from deckwright.model.values import show
from deckwright.render.faces import colors, fonts
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.canvas import Canvas, n
from deckwright.render.faces.card_text import (
    Paragraph,
    Run,
    Word,
    plain_paragraphs,
    printable,
    rich_paragraphs,
    split_words,
)
from deckwright.render.faces.fitting import MM_PER_POINT, TextBlock
from deckwright.render.faces.fonts import Style
from deckwright.render.faces.look import Look

BODY_POINTS, SMALLEST_POINTS = 8, 6
# Rather than be cut off, text goes on shrinking to this size, with a warning.
_LAST_RESORT_POINTS = 3.5
_BODY_LEADING, _LABEL_LEADING = 1.16, 1.0
_CAPS_TRACKING = 0.05
# Browsers round a baseline upwards, which makes centred text look high by about this much.
_SINK = 0.08
_FLAVOR_COLOR = "#4d4a52"
_JUSTIFY = {"top": "flex-start", "bottom": "flex-end"}


class Lettering:
    def __init__(self, look: Look, canvas: Canvas, assets: Assets, scale: float) -> None:
        self._look = look
        self._canvas = canvas
        self._assets = assets
        self._scale = scale
        # Most labels recur from card to card.
        self._sound_labels: dict[tuple[object, ...], list[str]] = {}
        self.start_card()

    def start_card(self) -> None:
        self.boxes: list[str] = []
        # For each text that had to be set too small: its start, and its size or None if it is cut off.
        self.too_small: list[tuple[str, float | None]] = []
        self.missing_glyphs: set[str] = set()
        self.unknown_symbols: set[str] = set()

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
    ) -> str:
        """Plain text, as large as fits up to `size` points. A list is of (text, colour) parts."""
        style = Style(weight, italic).available
        parts = content if isinstance(content, list) else [("" if content is None else show(content), None)]
        key = (*map(tuple, parts), x, y, w, h, size, color, align, style, caps)
        if key in self._sound_labels:
            self.boxes += self._sound_labels[key]
            return ""
        if len(parts) == 1:
            paragraphs = plain_paragraphs(parts[0][0], style)
        else:
            paragraphs = [Paragraph(_colored_words(parts, style))]
        block = TextBlock(_in_capitals(paragraphs) if caps else paragraphs, _LABEL_LEADING, _CAPS_TRACKING * caps)
        # On a small card a label keeps a readable size, and takes the height that this needs.
        largest = max(size * self._scale, min(size, SMALLEST_POINTS))
        extra = (
            max(0, largest * MM_PER_POINT * fonts.CONTENT_HEIGHT / self._scale - h)
            if largest > size * self._scale
            else 0
        )
        y, h = y - extra / 2, h + extra
        classes, before = "label caps" if caps else "label", len(self.boxes)
        self._set(paragraphs, block, (x, y, w, h), largest, min(largest, 5 * self._scale), classes, style, color, align)
        if not self.too_small and not self.missing_glyphs:
            self._sound_labels[key] = self.boxes[before:]
        return ""

    def label_width(self, text: object, size: float = 8, weight: int = fonts.BOLD, caps: bool = False) -> float:
        return _label_width(show(text), size, weight, caps)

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
    ) -> str:
        """Rules text with symbols and emphasis, then flavour text. On a small card it keeps its size in points."""
        paragraphs = self._paragraphs(content, flavor, Style(weight), color)
        block = TextBlock(paragraphs, _BODY_LEADING)
        self._set(
            paragraphs,
            block,
            (x, y, w, h),
            self._body_size(size),
            SMALLEST_POINTS,
            "text",
            Style(weight),
            color,
            align,
            valign,
        )
        return ""

    def rich(self, content: str | None) -> Markup:
        """Text with symbols and emphasis as HTML paragraphs, for a template that does its own layout."""
        paragraphs = self._paragraphs(content or "", None, Style(), colors.INK)
        return Markup("".join(self._paragraph(paragraph, Style(), colors.INK) for paragraph in paragraphs))

    def helpers(self) -> dict[str, Any]:
        return {each.__name__: each for each in (self.label, self.label_width, self.text, self.text_height, self.rich)}

    def text_height(self, content: str, w: float, size: float = 8, flavor: str | None = None) -> float:
        block = TextBlock(self._paragraphs(content, flavor, Style(), colors.INK), _BODY_LEADING)
        return block.height(self._body_size(size), w * self._scale) / self._scale

    def _body_size(self, size: float) -> float:
        return max(size * self._scale, min(size, BODY_POINTS))

    def _paragraphs(self, content: str, flavor: str | None, style: Style, color: str) -> list[Paragraph]:
        def is_symbol(name: str) -> bool:
            if self._look.symbol(name) is None:
                self.unknown_symbols.add(name)
            return name not in self.unknown_symbols

        muted = _FLAVOR_COLOR if color == colors.INK else None
        rules = rich_paragraphs(content or "", style, is_symbol)
        return rules + rich_paragraphs(flavor or "", Style(italic=True), is_symbol, muted)

    def _set(
        self,
        paragraphs: list[Paragraph],
        block: TextBlock,
        box: tuple[float, float, float, float],
        largest: float,
        smallest: float,
        classes: str,
        style: Style,
        color: str,
        align: str,
        valign: str = "middle",
    ) -> None:
        if not paragraphs:
            return
        x, y, w, h = (length * self._scale for length in box)
        points = block.largest_size(w, h, largest, smallest)
        if points is None:
            points = block.largest_size(w, h, smallest, min(smallest, _LAST_RESORT_POINTS))
            start = " ".join(run.text for word in paragraphs[0].words[:5] for run in word)
            self.too_small.append((start, points))
        css = f"left:{n(x)}mm;top:{n(y + _SINK)}mm;width:{n(w)}mm;height:{n(h)}mm;color:{color};text-align:{align}"
        css += f";font-size:{n(points or _LAST_RESORT_POINTS)}pt;font-weight:{style.weight}"
        css += ";font-style:italic" * style.italic
        if justify := _JUSTIFY.get(valign if points else "top"):
            css += f";justify-content:{justify}" + ";overflow:hidden" * (points is None)
        classes += " split" * block.splits_a_word(points or _LAST_RESORT_POINTS, w)
        html = "".join(self._paragraph(paragraph, style, color) for paragraph in paragraphs)
        self.boxes.append(f'<div class="{classes}" style="{escape(css)}">{html}</div>')

    def _paragraph(self, paragraph: Paragraph, base: Style, color: str) -> str:
        pieces = []
        for style, words in groupby(paragraph.words, _sole_style):
            if style:
                pieces.append(self._run(Run(" ".join(word[0].text for word in words), style), base, color))
                continue
            for word in words:
                html = "".join(self._run(run, base, color) for run in word)
                pieces.append(f"<nobr>{html}</nobr>" if any(run.is_symbol for run in word) and len(word) < 9 else html)
        own_color = f' style="color:{paragraph.color}"' if paragraph.color else ""
        return f'<p dir="auto"{own_color}>{" ".join(pieces)}</p>'

    def _run(self, run: Run, base: Style, color: str) -> str:
        if run.is_symbol:
            own = self._look.color(run.text) or colors.suggested_color(str(self._look.symbol(run.text)))
            fill = colors.readable_on_paper(own) if own and colors.luminance(color) < 0.3 else color
            use = f'<use href="#{self._canvas.symbol_id(run.text)}" width="10" height="10" fill="{escape(fill)}"/>'
            return f'<svg viewBox="0 0 10 10" role="img" aria-label="{escape(run.text)}">{use}</svg>'
        style = run.style.available
        self._assets.styles.add(style)
        if not run.text.isascii():
            self.missing_glyphs.update(letter for letter in run.text if not fonts.has_glyph(letter, style))
        html = escape(run.text, quote=False)
        html = f'<span style="color:{escape(run.color)}">{html}</span>' if run.color else html
        html = f"<b>{html}</b>" if style.weight > base.weight else html
        return f"<i>{html}</i>" if style.italic and not base.italic else html


@lru_cache(maxsize=4096)
def _label_width(text: str, size: float, weight: int, caps: bool) -> float:
    paragraphs = plain_paragraphs(text.upper() if caps else text, Style(weight))
    return TextBlock(paragraphs, _LABEL_LEADING, _CAPS_TRACKING * caps).natural_width(size) + 0.05


def _sole_style(word: Word) -> Style | None:
    return word[0].style if len(word) == 1 and not word[0].is_symbol and not word[0].color else None


def _colored_words(parts: Sequence[tuple[str, str | None]], style: Style) -> list[Word]:
    return split_words([Run(printable(text), style, color=color) for text, color in parts])


def _in_capitals(paragraphs: list[Paragraph]) -> list[Paragraph]:
    return [
        Paragraph([[run._replace(text=run.text.upper()) for run in word] for word in paragraph.words])
        for paragraph in paragraphs
    ]
