"""Paragraphs broken into lines: how much room they need at a size, and the mark that they make in a box."""

import math
from collections.abc import Callable, Collection
from itertools import groupby
from operator import attrgetter

from deckwright.render.drawing.marks import SHARES, Box, Mark, Text, TextRun
from deckwright.render.faces.text.card_text import Paragraph
from deckwright.render.faces.text.shaping import SYMBOL_WIDTH, Chunk, Fragment, Typesetting, letter_by_letter, shaped

MM_PER_POINT = 25.4 / 72
# In ems. sheet.css has the same figures, for `rich`.
_PARAGRAPH_GAP, _SYMBOL_TOP = 0.35, 0.83
_PEN_AND_LEVEL = attrgetter("pen", "level")
_STEP, _LARGEST_POINTS = 0.25, 1000
# Rather than be cut off, text goes on shrinking to this size, with a warning.
LAST_RESORT_POINTS = 3.5

# Given a symbol's name, its square and the colour of the text around it.
SymbolDrawer = Callable[[str, Box, str], Mark]


class TextBlock:
    """Sizes are in points, and lengths in millimetres. `leading` is from line to line, in ems."""

    def __init__(
        self, paragraphs: list[Paragraph], setting: Typesetting, leading: float, unknown_symbols: Collection[str] = ()
    ) -> None:
        self.unknown_symbols = unknown_symbols
        self.paragraphs = paragraphs
        self.setting = setting
        self.leading = leading
        self._above, self._below = setting.style.font.extents
        self._shaped = [shaped(paragraph, setting) for paragraph in paragraphs]
        self._widest = max([chunk.width for each in self._shaped for chunk in each.chunks], default=0)
        self._broken: dict[float, list[list[list[Chunk]]]] = {}
        self.lacking = [letter for each in self._shaped for letter in each.lacking]

    def natural_width(self, points: float) -> float:
        return points * MM_PER_POINT * max((_width(each.chunks) for each in self._shaped), default=0)

    def height(self, points: float, width: float) -> float:
        if not self._shaped:
            return 0
        em = points * MM_PER_POINT
        lines = sum(map(len, self._lines(width / em)))
        # Lines that are set solid, as in a long name, need air above and below as well.
        overhang = max(0, self._above + self._below - self.leading) + 0.4 * (lines > 1 and self.leading <= 1)
        return em * (lines * self.leading + overhang + (len(self._shaped) - 1) * _PARAGRAPH_GAP)

    def fitting_size(self, box: Box, largest: float, smallest: float) -> tuple[float, bool]:
        """Below `smallest` only if it has to be. Also whether some of it is cut off even so."""
        last_resort = min(smallest, LAST_RESORT_POINTS)
        size = self._largest_size(*box[2:], largest, smallest) or self._largest_size(*box[2:], smallest, last_resort)
        return size or last_resort, not size

    def _largest_size(self, width: float, height: float, largest: float, smallest: float) -> float | None:
        """A size that keeps every word whole is preferred to a larger one that splits a word."""
        largest = min(largest, max(smallest, _LARGEST_POINTS))
        if largest >= smallest and self._is_whole(largest, width) and self.height(largest, width) <= height + 1e-6:
            return largest
        sizes = [largest - step * _STEP for step in range(math.ceil((largest - smallest) / _STEP))] + [smallest]
        whole = [size for size in sizes if self._is_whole(size, width)]
        return next((size for size in whole or sizes if self.height(size, width) <= height + 1e-6), None)

    def _is_whole(self, points: float, width: float) -> bool:
        return self._widest * points * MM_PER_POINT <= width + 1e-6

    def placed(self, box: Box, points: float, align: str, valign: str, symbol: SymbolDrawer) -> Text:
        """Lines for which the box has no room are left out."""
        em, leading = points * MM_PER_POINT, self.leading
        paragraphs = self._lines(box.width / em)
        overhang = max(0, self._above + self._below - leading)
        height = em * (sum(map(len, paragraphs)) * leading + overhang + (len(paragraphs) - 1) * _PARAGRAPH_GAP)
        top = box.y + max(0, box.height - height) * SHARES.get(valign, 0.5)
        y = top + em * (overhang + leading + self._above - self._below) / 2
        lines: list[tuple[TextRun | Mark, ...]] = []
        left, right = math.inf, -math.inf
        for paragraph, own_lines in zip(self._shaped, paragraphs, strict=True):
            is_reversed = paragraph.is_right_to_left
            share = 1 if is_reversed and align in ("left", "justify") else SHARES.get(align, 0)
            for chunks in own_lines:
                if lines and y > box.y + box.height:
                    break
                spare = box.width - em * _width(chunks)
                gaps = sum(chunk.space is not None for chunk in chunks[:-1]) if align == "justify" else 0
                stretch = spare / gaps if gaps and chunks is not own_lines[-1] else 0
                x = box.x + (0 if stretch else spare * share)
                lines.append(self._line(chunks, x, y, em, stretch, symbol))
                left, right = min(left, x), max(right, x + box.width - (0 if stretch else spare))
                y += em * leading
            y += em * _PARAGRAPH_GAP
        taken = Box(left, top, right - left, min(height, box.height))
        return Text(tuple(lines), em, taken, "text" if self.setting.is_prose else "label")

    def _line(
        self, chunks: list[Chunk], x: float, y: float, em: float, stretch: float, symbol: SymbolDrawer
    ) -> tuple[TextRun | Mark, ...]:
        fragments = _joined(chunks, apart=stretch > 0)
        if len(fragments) == 1 and (pen := fragments[0].pen):
            return (TextRun(fragments[0].text, pen, x, y, em * fragments[0].width, fragments[0].level % 2 == 1),)
        parts: dict[int, TextRun | Mark] = {}
        for index in _from_the_left([fragment.level for fragment in fragments]):
            text, pen, width, level = fragments[index]
            if pen:
                parts[index] = TextRun(text, pen, x, y, em * width, level % 2 == 1)
            else:
                square = Box(x + em * (SYMBOL_WIDTH - 1) / 2, y - em * _SYMBOL_TOP, em, em)
                parts[index] = symbol(text, square, self.setting.color)
            x += em * width + stretch * (text == " ")
        return tuple([parts[index] for index in range(len(fragments))])

    def _lines(self, room: float) -> list[list[list[Chunk]]]:
        """Each paragraph's, in so many ems."""
        if room not in self._broken:
            self._broken = {room: [_broken(paragraph.chunks, room + 1e-6) for paragraph in self._shaped]}
        return self._broken[room]


def _width(chunks: list[Chunk]) -> float:
    return sum([chunk.advance for chunk in chunks[:-1]]) + chunks[-1].width


def _broken(chunks: list[Chunk], room: float) -> list[list[Chunk]]:
    """A word that is wider than the room starts a line of its own, and is split."""
    lines: list[list[Chunk]] = []
    used = math.inf
    for whole in chunks:
        if used + whole.width <= room:
            lines[-1].append(whole)
            used += whole.advance
            continue
        used = math.inf
        for chunk in letter_by_letter(whole) if whole.width > room else (whole,):
            if used + chunk.width > room:
                lines.append([])
                used = 0
            lines[-1].append(chunk)
            used += chunk.advance
    return lines


def _joined(chunks: list[Chunk], apart: bool) -> list[Fragment]:
    """A line's fragments, with those of one pen and direction as one, unless the words are to be moved `apart`."""
    fragments = [fragment for chunk in chunks for fragment in (*chunk.fragments, chunk.space) if fragment]
    fragments = fragments[:-1] if chunks[-1].space else fragments
    joined = []
    for (pen, level), same in groupby(fragments, _PEN_AND_LEVEL):
        if pen and not apart:
            texts, _, widths, _ = zip(*same, strict=True)
            joined.append(Fragment("".join(texts), pen, sum(widths), level))
        else:
            joined += same
    return joined


def _from_the_left(levels: list[int]) -> list[int]:
    """Unicode's rule: from the highest level down to 1, each stretch at that level or above is turned round."""
    order = list(range(len(levels)))
    for level in range(max(levels), 0, -1):
        stretches = groupby(order, [each >= level for each in levels].__getitem__)
        order = [index for is_turned, indexes in stretches for index in list(indexes)[:: -1 if is_turned else 1]]
    return order
