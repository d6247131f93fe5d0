"""What is printed around the cards: crop marks, the ruler and the page's caption."""

from collections.abc import Sequence
from html import escape

from deckwright.render.canvas import n
from deckwright.render.paper import Grid
from deckwright.render.symbols import CREDIT

RULER_MM = 50
_MARK_GAP, _MARK_LENGTH, _MARK_WIDTH = 0.8, 3.5, 0.25
_CROSS_ARM = 1.1


def crop_marks(grid: Grid, corners: Sequence[tuple[float, float]]) -> str:
    """Lines in the margins and, since the first cut takes those away, a small cross at each card's corners."""
    shape = grid.shape
    points = sorted({(n(x + dx), n(y + dy)) for x, y in corners for dx in (0, shape.width) for dy in (0, shape.height)})
    top, left = grid.top - _MARK_GAP, grid.left - _MARK_GAP
    lines = [f"M{x} {n(top)}v-{_MARK_LENGTH}M{x} {n(grid.page_height - top)}v{_MARK_LENGTH}" for x in sorted({x for x, _ in points})]
    lines += [f"M{n(left)} {y}h-{_MARK_LENGTH}M{n(grid.page_width - left)} {y}h{_MARK_LENGTH}" for y in sorted({y for _, y in points})]
    arm = _CROSS_ARM
    crosses = "".join(f"M{x} {y}m-{arm} 0h{2 * arm}m-{arm} -{arm}v{2 * arm}" for x, y in points)
    # White under black shows on a frame of any colour.
    return _stroked(crosses, "#fff", 0.55) + _stroked("".join(lines) + crosses, "#000", _MARK_WIDTH)


def margin_notes(grid: Grid, caption: str) -> str:
    """The ruler and the caption, along whichever margin is wider."""
    along_foot = grid.top >= grid.left
    margin, start, length = (
        (grid.top, grid.left, grid.page_width) if along_foot else (grid.left, grid.top, grid.page_height)
    )
    start = min(start, 20) + 3
    # Clear of the crop marks where there is room, and else between them.
    depth = _MARK_GAP + _MARK_LENGTH + 1 if margin >= 11 else _MARK_GAP
    turn = (
        f"translate(0 {n(grid.page_height - margin + depth)})"
        if along_foot
        else f"translate({n(grid.page_width - margin + depth)} {n(grid.page_height)}) rotate(-90)"
    )
    ticks = "".join(f"M{n(start + mm)} 2.4v-{2.4 if mm % 10 == 0 else 1.3}" for mm in range(0, RULER_MM + 1, 5))
    words = '<text x="{}" y="2.3" font-size="{}" fill="#444" text-anchor="{}">{}</text>'
    return (
        f'<g transform="{turn}">{_stroked(f"M{n(start)} 2.4h{RULER_MM}{ticks}", "#000", _MARK_WIDTH)}'
        + words.format(n(start + RULER_MM + 1.5), 2.4, "start", f"{RULER_MM} mm · {escape(caption)}")
        + words.format(n(length - start), 2.12, "end", CREDIT)
        + "</g>"
    )


def _stroked(path: str, color: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'
