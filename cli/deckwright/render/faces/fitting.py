"""The largest size at which text fits a box, found here so that the page needs no script."""

import math
from collections.abc import Sequence

from deckwright.render.faces import fonts
from deckwright.render.faces.card_text import Paragraph, Word

MM_PER_POINT = 25.4 / 72
# In ems; sheet.css has the same two figures.
SYMBOL_WIDTH = 1.1
PARAGRAPH_GAP = 0.35

# Browsers round widths differently, and one word wrapping early would cost a whole line.
_SAFETY = 1.015
# They also round each baseline to a whole pixel.
_ROUNDING_MM = 0.3
_STEP = 0.25


class TextBlock:
    def __init__(self, paragraphs: Sequence[Paragraph], leading: float, tracking: float = 0) -> None:
        self._leading = leading
        self._widths = [[_width(word, tracking) for word in paragraph.words] for paragraph in paragraphs]
        self._space = (fonts.width(" ", fonts.Style()) + tracking) * _SAFETY
        self._widest_word = max((width for line in self._widths for width in line), default=0)

    def height(self, points: float, width: float) -> float:
        """In millimetres, as is `width`."""
        if not self._widths:
            return 0
        em = points * MM_PER_POINT
        lines = sum(self._lines(words, width / em) for words in self._widths)
        # Lines that are set solid, as in a long name, need air above and below as well.
        overhang = max(0, fonts.CONTENT_HEIGHT - self._leading) + 0.4 * (lines > 1 and self._leading <= 1)
        slack = _ROUNDING_MM * (self._leading > 1)
        return slack + em * (lines * self._leading + overhang + (len(self._widths) - 1) * PARAGRAPH_GAP)

    def splits_a_word(self, points: float, width: float) -> bool:
        return self._widest_word * points * MM_PER_POINT > width

    def natural_width(self, points: float) -> float:
        return (
            points * MM_PER_POINT * max((sum(line) + self._space * (len(line) - 1) for line in self._widths), default=0)
        )

    def largest_size(self, width: float, height: float, largest: float, smallest: float) -> float | None:
        """A size that keeps every word whole is preferred to a larger one that splits a word."""
        sizes = [largest - step * _STEP for step in range(math.ceil((largest - smallest) / _STEP))] + [smallest]
        whole = [size for size in sizes if not self.splits_a_word(size, width)]
        return next((size for size in whole or sizes if self.height(size, width) <= height + 1e-6), None)

    def _lines(self, words: list[float], room: float) -> int:
        lines, used = 1, -self._space
        for word in words:
            if used + self._space + word <= room:
                used += self._space + word
                continue
            # A word wider than the box starts its own line and is split, losing up to a letter each time.
            splits = int(word / max(room - 1, room / 2)) if word > room else 0
            lines += (used > 0) + splits
            used = room if splits else word
        return lines


def _width(word: Word, tracking: float) -> float:
    return _SAFETY * sum(
        SYMBOL_WIDTH if run.is_symbol else fonts.width(run.text, run.style) + tracking * len(run.text) for run in word
    )
