"""Sizes of cards and paper, and the grid that gets the most cards on a page."""

import math
import re
from dataclasses import dataclass
from typing import Literal

from deckwright.model.finding import usage_error
from deckwright.model.names import listed, quote, suggest

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SIZES = {
    "standard": (63.0, 88.0),
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "mini": (44.0, 68.0),
    "tarot": (69.85, 120.65),
}
# Home printers cannot print nearer to the edge than about this.
MARGIN = 5.0
PIXELS_PER_MM = 96 / 25.4
_GUTTER = 6.0
_SMALLEST_SIDE, _LARGEST_SIDE = 20, 300

Fold = Literal["vertical", "horizontal"] | None


@dataclass(frozen=True)
class CardShape:
    """In millimetres. The `design_` lengths are in a template's units, where a card is at least 63 by 88."""

    width: float
    height: float
    bleed: float = 0

    @property
    def scale(self) -> float:
        standard_width, standard_height = SIZES["standard"]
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

    @property
    def view_box(self) -> str:
        margin, width, height = (pixels / PIXELS_PER_MM / self.scale for pixels in self.drawing_box)
        return f"{-margin:.3f} {-margin:.3f} {width:.3f} {height:.3f}"

    @property
    def outer(self) -> tuple[float, float]:
        return self.width + 2 * self.bleed, self.height + 2 * self.bleed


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


@dataclass(frozen=True)
class Grid:
    """Equal cells, centred on a page. A cell holds a card and its bleed."""

    page_width: float
    page_height: float
    columns: int
    rows: int
    shape: CardShape
    gap: float = 0
    # A line through the middle of the page, with fronts on one side and their backs on the other.
    fold: Fold = None

    @property
    def is_portrait(self) -> bool:
        return self.page_height >= self.page_width

    @property
    def capacity(self) -> int:
        return self.rows * self.columns // (2 if self.fold else 1)

    @property
    def left(self) -> float:
        used = self.columns * (self.shape.outer[0] + self.gap) - self.gap + _GUTTER * (self.fold == "vertical")
        return (self.page_width - used) / 2

    @property
    def top(self) -> float:
        used = self.rows * (self.shape.outer[1] + self.gap) - self.gap + _GUTTER * (self.fold == "horizontal")
        return (self.page_height - used) / 2

    def corner(self, row: int, column: int) -> tuple[float, float]:
        """The top left of the card itself, inside its bleed."""
        (width, height), bleed = self.shape.outer, self.shape.bleed
        x = self.left + column * (width + self.gap) + _GUTTER * (self.fold == "vertical" and 2 * column >= self.columns)
        y = self.top + row * (height + self.gap) + _GUTTER * (self.fold == "horizontal" and 2 * row >= self.rows)
        return x + bleed, y + bleed


def best_grid(paper: str, shape: CardShape, gap: float = 0, folded: bool = False) -> Grid:
    if paper.lower() not in PAPERS:
        raise usage_error(f"{quote(paper)} is not a paper size.", suggest(paper, PAPERS))
    short, long = PAPERS[paper.lower()]

    def fitting(page: float, cell: float, is_folded: bool) -> int:
        count = int((page - 2 * MARGIN - _GUTTER * is_folded + gap + 1e-6) // (cell + gap))
        return count - count % 2 if is_folded else count

    folds: tuple[Fold, ...] = ("vertical", "horizontal") if folded else (None,)
    grids = [
        Grid(
            width,
            height,
            fitting(width, shape.outer[0], fold == "vertical"),
            fitting(height, shape.outer[1], fold == "horizontal"),
            shape,
            gap,
            fold,
        )
        for fold in folds
        for width, height in ((short, long), (long, short))
    ]
    best = max(grids, key=lambda grid: grid.capacity)
    if not best.capacity:
        also = " with its bleed" * bool(shape.bleed) + " beside its back" * folded
        raise usage_error(
            f"A card of {shape.outer[0]:g} x {shape.outer[1]:g} mm{also} does not fit on {paper.capitalize()} paper.",
            f"The page has room for {short - 2 * MARGIN:g} x {long - 2 * MARGIN:g} mm. Choose a smaller --size.",
        )
    return best
