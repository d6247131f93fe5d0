"""The largest size at which text fits a box, found here so that the page needs no script."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from deckwright.render.faces.text import fonts
from deckwright.render.faces.text.card_text import Paragraph, Run
from deckwright.render.faces.text.fonts import Style

MM_PER_POINT = 25.4 / 72
# In ems; sheet.css has the same two figures.
SYMBOL_WIDTH = 1.1
PARAGRAPH_GAP = 0.35

# Browsers round widths differently, and one word wrapping early would cost a whole line.
_SAFETY = 1.015
# They also round each baseline to a whole pixel.
_ROUNDING_MM = 0.3
_STEP = 0.25
# Chinese and Japanese have no spaces: a line may end after any character, unless punctuation comes next.
_SQUARE = "\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef"
_UNBREAKABLE = re.compile(
    rf"[「『（【《“]*(?:[{_SQUARE}]|[^{_SQUARE}]+)[、。，．！？：；）」』】》”ー々ゃゅょっャュョッ]*"
)
_HAS_SQUARE = re.compile(f"[{_SQUARE}]")


class TextBlock:
    def __init__(self, paragraphs: Sequence[Paragraph], style: Style, leading: float, tracking: float = 0) -> None:
        self._leading = leading
        self._content_height = style.content_height
        space = (fonts.width(" ", style) + tracking) * _SAFETY
        # For each paragraph, the parts that a line cannot end within: the space before each, and its width.
        self._parts = [
            [part for word in paragraph.words for part in _parts_of(tuple(word), space, tracking)]
            for paragraph in paragraphs
        ]
        self._widest_word = max((width for line in self._parts for _, width in line), default=0)

    def height(self, points: float, width: float) -> float:
        """In millimetres, as is `width`."""
        if not self._parts:
            return 0
        em = points * MM_PER_POINT
        lines = sum(self._lines(words, width / em) for words in self._parts)
        # Lines that are set solid, as in a long name, need air above and below as well.
        overhang = max(0, self._content_height - self._leading) + 0.4 * (lines > 1 and self._leading <= 1)
        slack = _ROUNDING_MM * (self._leading > 1)
        return slack + em * (lines * self._leading + overhang + (len(self._parts) - 1) * PARAGRAPH_GAP)

    def splits_a_word(self, points: float, width: float) -> bool:
        return self._widest_word * points * MM_PER_POINT > width

    def natural_width(self, points: float) -> float:
        return (
            points * MM_PER_POINT * max((sum(map(sum, line)) - line[0][0] for line in self._parts if line), default=0)
        )

    def largest_size(self, width: float, height: float, largest: float, smallest: float) -> float | None:
        """A size that keeps every word whole is preferred to a larger one that splits a word."""
        sizes = [largest - step * _STEP for step in range(math.ceil((largest - smallest) / _STEP))] + [smallest]
        whole = [size for size in sizes if not self.splits_a_word(size, width)]
        return next((size for size in whole or sizes if self.height(size, width) <= height + 1e-6), None)

    def _lines(self, parts: list[tuple[float, float]], room: float) -> int:
        lines, used = 1, -parts[0][0] if parts else 0
        for space, word in parts:
            if used + space + word <= room:
                used += space + word
                continue
            # A word wider than the box starts its own line and is split, losing up to a letter each time.
            splits = int(word / max(room - 1, room / 2)) if word > room else 0
            lines += (used > 0) + splits
            used = room if splits else word
        return lines


@lru_cache(maxsize=20_000)
def _parts_of(word: tuple[Run, ...], space: float, tracking: float) -> list[tuple[float, float]]:
    pieces: list[Sequence[Run]] = [word]
    if any(_HAS_SQUARE.search(run.text) for run in word):
        pieces = [
            [run._replace(text=piece)]
            for run in word
            for piece in ([run.text] if run.is_symbol else _UNBREAKABLE.findall(run.text))
        ]
    return [(0 if index else space, _width(piece, tracking)) for index, piece in enumerate(pieces)]


def _width(word: Sequence[Run], tracking: float) -> float:
    return _SAFETY * sum(
        SYMBOL_WIDTH if run.is_symbol else fonts.width(run.text, run.style) + tracking * len(run.text) for run in word
    )
