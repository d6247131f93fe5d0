"""What is printed around the cards: crop marks, the ruler, the fold line and the calibration sheet."""

from collections.abc import Sequence
from html import escape

from deckwright.model.options import option
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.faces.shape import n
from deckwright.render.faces.text.card_text import printable
from deckwright.render.sheets.paper import Grid

RULER_MM = 50
_MARK_GAP, _MARK_LENGTH, _MARK_WIDTH = 0.8, 3.5, 0.25
_CROSS_ARM = 1.1
_SCALE_MM = 10


def crop_marks(grid: Grid, corners: Sequence[tuple[float, float]]) -> str:
    """Lines in the margins and, since the first cut takes those away, a small cross at each card's corners."""
    shape = grid.shape
    points = sorted({(n(x + dx), n(y + dy)) for x, y in corners for dx in (0, shape.width) for dy in (0, shape.height)})
    top, left = grid.top - _MARK_GAP, grid.left - _MARK_GAP
    lines = [
        f"M{x} {n(top)}v-{_MARK_LENGTH}M{x} {n(grid.page_height - top)}v{_MARK_LENGTH}"
        for x in sorted({x for x, _ in points})
    ]
    lines += [
        f"M{n(left)} {y}h-{_MARK_LENGTH}M{n(grid.page_width - left)} {y}h{_MARK_LENGTH}"
        for y in sorted({y for _, y in points})
    ]
    arm = _CROSS_ARM
    crosses = "".join(f"M{x} {y}m-{arm} 0h{2 * arm}m-{arm} -{arm}v{2 * arm}" for x, y in points)
    # White under black shows on a frame of any colour.
    return _stroked(crosses, "#fff", 0.55) + _stroked("".join(lines) + crosses, "#000", _MARK_WIDTH)


def margin_notes(grid: Grid, caption: str, owes_credit: bool = False) -> str:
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
    credit = CREDIT.rsplit(" ", 1) if owes_credit else []
    ticks = "".join(f"M{n(start + mm)} 2.4v-{2.4 if mm % 10 == 0 else 1.3}" for mm in range(0, RULER_MM + 1, 5))
    return (
        f'<g transform="{turn}">{_stroked(f"M{n(start)} 2.4h{RULER_MM}{ticks}", "#000", _MARK_WIDTH)}'
        + _words(start + RULER_MM + 1.5, 2.3, 2.4, f"{RULER_MM} mm · {caption}", "start")
        + "".join(_words(length - start, 1.5 + 2.2 * index, 2.12, line, "end") for index, line in enumerate(credit))
        + "</g>"
    )


def fold_line(grid: Grid) -> str:
    if not grid.fold:
        return ""
    width, height = grid.page_width, grid.page_height
    line = f"M{n(width / 2)} 0V{n(height)}" if grid.fold == "vertical" else f"M0 {n(height / 2)}H{n(width)}"
    return f'<g stroke-dasharray="3 2">{_stroked(line, "#000", _MARK_WIDTH)}</g>'


def calibration_front(grid: Grid) -> str:
    """A cross at the centre of the page, the one point that every flip leaves in place."""
    x, y = grid.page_width / 2, grid.page_height / 2
    steps = [
        "Print this page and the next on the two sides of one sheet, at 100%,",
        "with the same duplex setting that you will use for the cards. Then turn it over.",
    ]
    cross = _stroked(f"M{n(x - 55)} {n(y)}h110M{n(x)} {n(y - 55)}v110", "#000", 0.4)
    return _instructions(x, "Calibration: front", steps) + cross + margin_notes(grid, "Calibration")


def calibration_back(grid: Grid, offset: tuple[float, float]) -> str:
    """Two scales. Each tick is labelled with the offset that would move the backs to it."""
    x, y = grid.page_width / 2, grid.page_height / 2
    ticks, numbers = [], [_words(x, y - 44, 4.5, "X"), _words(x - 47, y + 1.5, 4.5, "Y")]
    for half in range(-2 * _SCALE_MM, 2 * _SCALE_MM + 1):
        mm, length = half / 2, 6 if half % 10 == 0 else 4 if half % 2 == 0 else 2
        ticks.append(f"M{n(x + mm)} {n(y - 30)}v-{length}M{n(x - 30)} {n(y + mm)}h-{length}")
        if half % 10 == 0:
            numbers += [_words(x + mm, y - 37.5, 2.8, f"{mm:g}"), _words(x - 39.5, y + mm + 1, 2.8, f"{mm:g}")]
    steps = [
        "Hold this side towards you, against a light. The cross on the front shows through.",
        f"Read where it cuts scale X and scale Y, and print with {option('back_offset', 'X,Y')}.",
    ]
    # The scales stay put, so that a reading is the whole offset. The ring shows where the present one lands.
    ring = (
        f'<circle cx="{n(x + offset[0])}" cy="{n(y + offset[1])}" r="2" fill="none" stroke="#000" stroke-width=".25"/>'
    )
    steps.append(f"With the right offset, the cross is centred in the ring. It is now {offset[0]:g},{offset[1]:g}.")
    return (
        _instructions(x, "Calibration: back", steps) + _stroked("".join(ticks), "#000", 0.15) + "".join(numbers) + ring
    )


def _instructions(x: float, heading: str, steps: list[str]) -> str:
    return _words(x, 20, 6, heading) + "".join(_words(x, 28 + 5.5 * index, 4, step) for index, step in enumerate(steps))


def _words(x: float, y: float, size: float, text: str, anchor: str = "middle") -> str:
    return (
        f'<text x="{n(x)}" y="{n(y)}" font-size="{size}" fill="#333" '
        f'text-anchor="{anchor}">{escape(printable(text))}</text>'
    )


def _stroked(path: str, color: str, width: float) -> str:
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width}"/>'
