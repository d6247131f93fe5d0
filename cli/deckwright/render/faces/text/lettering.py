"""The text on a card: fitted into boxes, with a record of what did not fit and what is missing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from deckwright.render.drawing.fonts import Font
from deckwright.render.drawing.marks import Box, Text
from deckwright.render.faces import colors
from deckwright.render.faces.text.block import SymbolDrawer, TextBlock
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
from deckwright.render.faces.text.shaping import Setting

BODY_POINTS, SMALLEST_POINTS = 8, 6
# Rather than be cut off, text goes on shrinking to this size, with a warning.
LAST_RESORT_POINTS = 3.5
BODY_LEADING, LABEL_LEADING = 1.16, 1.0
_MOST_REMEMBERED = 512
_FLAVOR_COLOR = "#4d4a52"


@dataclass
class Flaws:
    """Of one face's text."""

    # For each text that had to be set too small: its start, and its size or None if it is cut off.
    too_small: list[tuple[str, float | None]] = field(default_factory=list)
    unknown_symbols: set[str] = field(default_factory=set)
    # The font that was asked for, a letter that it lacks, and the font that stands in.
    lacking: set[tuple[Font, str, Font | None]] = field(default_factory=set)


class Lettering:
    """Sizes are in points, and lengths in millimetres on the real card."""

    def __init__(
        self, has_symbol: Callable[[str], bool], symbol: SymbolDrawer, is_broken: Callable[[str], bool]
    ) -> None:
        """A symbol whose file is broken is printed as its word."""
        self._is_broken = is_broken
        self._has_symbol = has_symbol
        self._symbol = symbol
        # A text is often measured before it is placed, and many recur from card to card.
        self._read = lru_cache(maxsize=_MOST_REMEMBERED)(self._read_prose)
        self._fit = lru_cache(maxsize=_MOST_REMEMBERED)(self._find_fit)
        self.start_face()

    def start_face(self) -> None:
        self.flaws = Flaws()

    def plain(
        self,
        parts: Sequence[tuple[str, str | None]],
        setting: Setting,
        with_symbols: bool = False,
        leading: float = LABEL_LEADING,
    ) -> TextBlock:
        """Text in which nothing is markup. Each part may have a colour of its own."""
        if len(parts) == 1:
            text = spelt_out(parts[0][0], self._is_broken) if with_symbols else parts[0][0]
            is_symbol = partial(self._is_symbol, self.flaws.unknown_symbols)
            paragraphs = plain_paragraphs(text, setting.style, is_symbol if with_symbols else None)
        else:
            spans = [Span(printable(text).replace("\n", " "), setting.style, color=color) for text, color in parts]
            paragraphs = [Paragraph(words)] if (words := split_words(spans)) else []
        return TextBlock(paragraphs, setting, leading)

    def prose(self, text: str, flavor: str, style: Style, color: str, leading: float = BODY_LEADING) -> TextBlock:
        """Rules text with symbols and emphasis, then flavour text."""
        block, unknown = self._read(text, flavor, style, color, leading)
        self.flaws.unknown_symbols |= unknown
        return block

    def _read_prose(
        self, text: str, flavor: str, style: Style, color: str, leading: float
    ) -> tuple[TextBlock, set[str]]:
        unknown: set[str] = set()
        is_symbol = partial(self._is_symbol, unknown)
        muted = _FLAVOR_COLOR if color == colors.INK else None
        paragraphs = rich_paragraphs(spelt_out(text, self._is_broken), style, is_symbol)
        if flavor := spelt_out(flavor, self._is_broken):
            paragraphs += rich_paragraphs(flavor, Style(italic=True, typeface=style.typeface), is_symbol, muted)
        return TextBlock(paragraphs, Setting(style, color, is_prose=True), leading), unknown

    def fitted(
        self, block: TextBlock, box: Box, largest: float, smallest: float, align: str, valign: str = "middle"
    ) -> Text | None:
        """As large as fits. Below `smallest` that is a flaw. None if it says nothing."""
        if not block.paragraphs or max(largest, smallest) <= 0:
            return None
        mark, too_small = self._fit(block, box, largest, smallest, align, valign)
        self.flaws.too_small += too_small
        self.flaws.lacking.update(block.lacking)
        return mark

    def _find_fit(
        self, block: TextBlock, box: Box, largest: float, smallest: float, align: str, valign: str
    ) -> tuple[Text, list[tuple[str, float | None]]]:
        too_small = []
        # Short lines have room to spare beside them, which is used before the text gets very small.
        for points, tighten in ((BODY_POINTS - 1, symbols_drawn_up), (LAST_RESORT_POINTS + 1, run_together)):
            if block.setting.is_prose and len(block.paragraphs) > 1 and block.height(points, box.width) > box.height:
                block = TextBlock(tighten(block.paragraphs), block.setting, block.leading)
        size = block.largest_size(box.width, box.height, largest, smallest)
        if size is None:
            size = block.largest_size(box.width, box.height, smallest, min(smallest, LAST_RESORT_POINTS))
            start = " ".join(span.text for word in block.paragraphs[0].words[:5] for span in word)
            too_small.append((start, size))
        return block.placed(box, size or min(smallest, LAST_RESORT_POINTS), align, valign, self._symbol), too_small

    def _is_symbol(self, unknown: set[str], name: str) -> bool:
        if not self._has_symbol(name):
            unknown.add(name)
        return name not in unknown
