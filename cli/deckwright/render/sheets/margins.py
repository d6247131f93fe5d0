"""What is printed around the cards: crop marks, the ruler, the fold line and the calibration sheet."""

from collections.abc import Sequence

from deckwright.model.options import option
from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import SHARES, Box, Group, Mark, Shape, Stroke, Transform, turned
from deckwright.render.drawing.paint import n
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.faces.text.block import MM_PER_POINT, TextBlock
from deckwright.render.faces.text.card_text import plain_paragraphs
from deckwright.render.faces.text.fonts import Style
from deckwright.render.faces.text.shaping import Typesetting
from deckwright.render.sheets.paper import PageGrid

RULER_MM = 50
_MARK_GAP, _MARK_LENGTH, _MARK_WIDTH = 0.8, 3.5, 0.25
_CROSS_ARM = 1.1
_SCALE_MM = 10
# More than any page's width.
_LINE_MM = 1000


def crop_marks(grid: PageGrid, corners: Sequence[tuple[float, float]]) -> list[Mark]:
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
    return [_stroked(crosses, 0.55, "#ffffff"), _stroked("".join(lines) + crosses)]


def margin_notes(grid: PageGrid, caption: str, owes_credit: bool = False) -> Mark:
    """The ruler and the caption, along whichever margin is wider."""
    along_foot = grid.top >= grid.left
    margin, start, length = (
        (grid.top, grid.left, grid.page_width) if along_foot else (grid.left, grid.top, grid.page_height)
    )
    start = min(start, 20) + 3
    # Clear of the crop marks where there is room, and else between them.
    depth = _MARK_GAP + _MARK_LENGTH + 1 if margin >= 11 else _MARK_GAP
    turn = (
        Transform(y=grid.page_height - margin + depth)
        if along_foot
        else turned(-90).then(Transform(x=grid.page_width - margin + depth, y=grid.page_height))
    )
    credit = CREDIT.rsplit(" ", 1) if owes_credit else []
    ticks = "".join(f"M{n(start + mm)} 2.4v-{2.4 if mm % 10 == 0 else 1.3}" for mm in range(0, RULER_MM + 1, 5))
    notes = (
        _stroked(f"M{n(start)} 2.4h{RULER_MM}{ticks}"),
        _words(start + RULER_MM + 1.5, 2.3, 2.4, f"{RULER_MM} mm · {caption}", "left"),
        *(_words(length - start, 1.5 + 2.2 * index, 2.12, line, "right") for index, line in enumerate(credit)),
    )
    return Group(notes, turn)


def fold_line(grid: PageGrid) -> list[Mark]:
    width, height = grid.page_width, grid.page_height
    line = f"M{n(width / 2)} 0V{n(height)}" if grid.fold == "vertical" else f"M0 {n(height / 2)}H{n(width)}"
    return [Shape(line, None, Stroke("#000000", _MARK_WIDTH, dashes=(3, 2)))] if grid.fold else []


def calibration_front(grid: PageGrid) -> list[Mark]:
    """A cross at the centre of the page, the one point that every flip leaves in place."""
    x, y = grid.page_width / 2, grid.page_height / 2
    steps = [
        "Print this page and the next on the two sides of one sheet, at 100%,",
        "with the same duplex setting that you will use for the cards. Then turn it over.",
    ]
    cross = _stroked(f"M{n(x - 55)} {n(y)}h110M{n(x)} {n(y - 55)}v110", 0.4)
    return [*_instructions(x, "Calibration: front", steps), cross, margin_notes(grid, "Calibration")]


def calibration_back(grid: PageGrid, offset: tuple[float, float]) -> list[Mark]:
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
    ring = _stroked(paths.ellipse(x + offset[0], y + offset[1], 2, 2))
    steps.append(f"With the right offset, the cross is centred in the ring. It is now {offset[0]:g},{offset[1]:g}.")
    return [*_instructions(x, "Calibration: back", steps), _stroked("".join(ticks), 0.15), *numbers, ring]


def _instructions(x: float, heading: str, steps: list[str]) -> list[Mark]:
    return [_words(x, 20, 6, heading), *(_words(x, 28 + 5.5 * index, 4, step) for index, step in enumerate(steps))]


def _words(x: float, baseline: float, size: float, text: str, align: str = "center") -> Mark:
    block = TextBlock(plain_paragraphs(" ".join(text.split()), Style()), Typesetting(Style(), "#333333"), 1)
    left = x - _LINE_MM * SHARES[align]
    box = Box(left, baseline - size * Style().font.extents[0], _LINE_MM, 2 * size)
    return block.placed(box, size / MM_PER_POINT, align, "top", lambda *_: Group(()))._replace(kind="note")


def _stroked(path: str, width: float = _MARK_WIDTH, color: str = "#000000") -> Shape:
    return Shape(path, None, Stroke(color, width, join="miter"))
