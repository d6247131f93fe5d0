"""Sizes of paper, and the grid that gets the most cards on a page."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from deckwright.model.finding import usage_error
from deckwright.model.names import quote, suggest
from deckwright.model.options import option
from deckwright.render.faces.shape import CardShape

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
# Home printers cannot print nearer to the edge than about this.
MARGIN = 5.0
_GUTTER = 6.0

Fold = Literal["vertical", "horizontal"] | None


@dataclass(frozen=True)
class PageGrid:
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


def best_grids(paper: str, cards: Mapping[CardShape, int], gap: float = 0, folded: bool = False) -> list[PageGrid]:
    """One for each shape, given how many cards have it. All lie the same way, so that one duplex setting suits them."""
    if paper.lower() not in PAPERS:
        raise usage_error(f"{quote(paper)} is not a paper size.", suggest(paper, [*PAPERS, "card"]))
    short, long = PAPERS[paper.lower()]

    def fitting(page: float, cell: float, is_folded: bool) -> int:
        count = int((page - 2 * MARGIN - _GUTTER * is_folded + gap + 1e-6) // (cell + gap))
        return count - count % 2 if is_folded else count

    folds: tuple[Fold, ...] = ("vertical", "horizontal") if folded else (None,)

    def grid(shape: CardShape, width: float, height: float, fold: Fold) -> PageGrid:
        columns = fitting(width, shape.outer[0], fold == "vertical")
        rows = fitting(height, shape.outer[1], fold == "horizontal")
        return PageGrid(width, height, columns, rows, shape, gap, fold)

    def best(shape: CardShape, width: float, height: float) -> PageGrid:
        return max((grid(shape, width, height, fold) for fold in folds), key=lambda each: each.capacity)

    def paper_used(grids: list[PageGrid]) -> tuple[float, bool]:
        shares = (max(1, cards[grid.shape]) / grid.capacity if grid.capacity else math.inf for grid in grids)
        return sum(shares), any(grid.fold == "horizontal" for grid in grids)

    chosen = min(([best(shape, *page) for shape in cards] for page in ((short, long), (long, short))), key=paper_used)
    for shape in (grid.shape for grid in chosen if not grid.capacity):
        also = (" with its bleed" if shape.bleed else "") + (" beside its back" if folded else "")
        room = f"The page has room for {short - 2 * MARGIN:g} x {long - 2 * MARGIN:g} mm."
        raise usage_error(
            f"A card of {shape.outer[0]:g} x {shape.outer[1]:g} mm{also} does not fit on {paper.capitalize()} paper.",
            f"{room} Choose a smaller {option('size')}.",
        )
    return chosen
