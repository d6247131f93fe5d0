"""The size of a card."""

import math
import re
from dataclasses import dataclass, field

from deckwright.model.finding import usage_error
from deckwright.model.names import listed, quote, suggest

SIZES = {
    "standard": (63.0, 88.0),
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.0, 68.0),
    "tarot": (69.85, 120.65),
}
PIXELS_PER_MM = 96 / 25.4
_SMALLEST_SIDE, _LARGEST_SIDE = 20, 300


@dataclass(frozen=True)
class CardShape:
    """In millimetres. The `design_` lengths are in a template's units, where a card is at least 63 by 88."""

    width: float
    height: float
    bleed: float = 0
    # Its template copes with any shape, so a wide or square card need not be drawn as if it were 88 high.
    is_free_form: bool = field(default=False, compare=False)

    @property
    def scale(self) -> float:
        standard_width, standard_height = SIZES["standard"]
        if self.is_free_form:
            by_area = math.sqrt(self.width * self.height / (standard_width * standard_height))
            return min(min(self.width, self.height) / standard_width, by_area)
        return min(self.width / standard_width, self.height / standard_height)

    @property
    def design_width(self) -> float:
        return self.width / self.scale

    @property
    def design_height(self) -> float:
        return self.height / self.scale

    @property
    def overlap(self) -> float:
        """How far the frame reaches past the cut. Even without bleed, a little hides seams between cards."""
        return self.bleed or 0.04

    @property
    def drawing_box(self) -> tuple[int, int, int]:
        """The drawing's margin, width and height in whole CSS pixels. A browser would stretch it to those anyway."""
        margin = math.ceil(self.overlap * PIXELS_PER_MM)
        return (
            margin,
            math.ceil(self.width * PIXELS_PER_MM) + 2 * margin,
            math.ceil(self.height * PIXELS_PER_MM) + 2 * margin,
        )

    def view_box(self, scale: float = 1) -> str:
        """In units of `scale` millimetres."""
        margin, width, height = (pixels / PIXELS_PER_MM / scale for pixels in self.drawing_box)
        return f"{-margin:.3f} {-margin:.3f} {width:.3f} {height:.3f}"

    @property
    def outer(self) -> tuple[float, float]:
        return self.width + 2 * self.bleed, self.height + 2 * self.bleed

    def distance_to(self, edges: tuple[float, float, float, float]) -> float:
        """From the cut, inwards."""
        left, top, right, foot = edges
        return min(left, top, self.width - right, self.height - foot)


def card_shape(size: str, bleed: float = 0) -> CardShape:
    text = size.strip().lower()
    if text in SIZES:
        return CardShape(*SIZES[text], bleed)
    match = re.fullmatch(r"([0-9]+(?:[.,][0-9]+)?) *(?:mm|in)? *[x×] *([0-9]+(?:[.,][0-9]+)?) *(mm|in)?", text)
    if not match:
        hint = suggest(text, SIZES, f"Use {listed(SIZES, 'or')}, or millimetres such as 70x70.")
        raise usage_error(f"{quote(size)} is not a card size.", hint)
    width, height = (float(side.replace(",", ".")) * (25.4 if match[3] == "in" else 1) for side in match.groups()[:2])
    if min(width, height) < _SMALLEST_SIDE:
        message = f"A card of {width:g} x {height:g} mm is too small; the least is {_SMALLEST_SIDE} mm a side."
        raise usage_error(message, "Sizes are in millimetres, unless written like 2.5x3.5in.")
    if max(width, height) > _LARGEST_SIDE:
        message = (
            f"A card of {width:g} x {height:g} mm is larger than the paper; the most is {_LARGEST_SIDE} mm a side."
        )
        raise usage_error(message, "Sizes are in millimetres, not pixels.")
    return CardShape(width, height, bleed)
