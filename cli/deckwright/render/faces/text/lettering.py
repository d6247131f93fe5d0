"""The text on a card: read into blocks, with a record of what did not fit and what is missing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from deckwright.render.drawing.fonts import Font
from deckwright.render.drawing.marks import Box
from deckwright.render.faces import colors
from deckwright.render.faces.text.block import LAST_RESORT_POINTS, TextBlock
from deckwright.render.faces.text.card_text import (
    Paragraph,
    Span,
    plain_paragraphs,
    printable,
    rich_paragraphs,
    run_together,
    spelt_out,
    split_words,
    symbols_drawn_up,
)
from deckwright.render.faces.text.fonts import Style
from deckwright.render.faces.text.shaping import Typesetting

BODY_POINTS, SMALLEST_POINTS = 8, 6
BODY_LEADING, LABEL_LEADING = 1.16, 1.0
_MOST_REMEMBERED = 8192
_FLAVOR_COLOR = "#4d4a52"


@dataclass
class TextFlaws:
    """Of one face's text."""

    # For each text that had to be set too small: its start, and its size or None if it is cut off.
    too_small: list[tuple[str, float | None]] = field(default_factory=list)
    unknown_symbols: set[str] = field(default_factory=set)
    # The font that was asked for, a letter that it lacks, and the font that stands in.
    lacking: set[tuple[Font, str, Font | None]] = field(default_factory=set)


class Lettering:
    def __init__(self, has_symbol: Callable[[str], bool], is_broken: Callable[[str], bool]) -> None:
        """A symbol whose file is broken is printed as its word."""
        self._is_broken = is_broken
        self._has_symbol = has_symbol
        # A text is often measured before it is placed, and many recur from card to card.
        self.rich = lru_cache(maxsize=_MOST_REMEMBERED)(self._rich)

    def plain(self, parts: Sequence[tuple[str, str | None]], setting: Typesetting, with_symbols: bool) -> TextBlock:
        """Text in which nothing is markup. Each part may have a colour of its own."""
        unknown: set[str] = set()
        if len(parts) != 1:
            spans = [Span(printable(text).replace("\n", " "), setting.style, color=color) for text, color in parts]
            paragraphs = [Paragraph(words)] if (words := split_words(spans)) else []
        elif with_symbols:
            text = spelt_out(parts[0][0], self._is_broken)
            paragraphs = plain_paragraphs(text, setting.style, partial(self._is_symbol, unknown))
        else:
            paragraphs = plain_paragraphs(parts[0][0], setting.style)
        return TextBlock(paragraphs, setting, LABEL_LEADING, unknown)

    def _rich(self, text: str, setting: Typesetting, leading: float = BODY_LEADING, flavor: str = "") -> TextBlock:
        """Text with symbols and emphasis, then flavour text."""
        unknown: set[str] = set()
        is_symbol, style = partial(self._is_symbol, unknown), setting.style
        paragraphs = rich_paragraphs(spelt_out(text, self._is_broken), style, is_symbol)
        if flavor := spelt_out(flavor, self._is_broken):
            muted = _FLAVOR_COLOR if setting.color == colors.INK else None
            paragraphs += rich_paragraphs(flavor, Style(italic=True, typeface=style.typeface), is_symbol, muted)
        return TextBlock(paragraphs, setting, leading, unknown)

    def _is_symbol(self, unknown: set[str], name: str) -> bool:
        if not self._has_symbol(name):
            unknown.add(name)
        return name not in unknown


def tightened(block: TextBlock, box: Box) -> TextBlock:
    """Short lines have room to spare beside them, which is used before the text gets very small."""
    for points, tighten in ((BODY_POINTS - 1, symbols_drawn_up), (LAST_RESORT_POINTS + 1, run_together)):
        if len(block.paragraphs) > 1 and block.height(points, box.width) > box.height:
            block = TextBlock(tighten(block.paragraphs), block.setting, block.leading)
    return block
