"""Finds the places that a painted frame leaves for a card's content: its window and its plain panels."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageStat

from deckwright.render.drawing.marks import Box
from deckwright.render.faces.pictures.picture import Picture
from deckwright.render.faces.shape import CardShape

_Cell = tuple[int, int]
_CELLS_PER_MM = 3
# In levels of 255, between neighbours: more is a line, and less is the grain of paper or a fade.
_LINE = 13
_SMALLEST_MM, _SMALLEST_WINDOW_MM = 2.5, 15
# Of a plain area that is a panel, its largest rectangle covers this much. A circle's covers 0.64.
_LEAST_FILLED = 0.5


class Panel(NamedTuple):
    """In millimetres from the cut. `color` is None for a window, which is see-through."""

    box: Box
    color: str | None

    @property
    def area(self) -> float:
        return self.box.width * self.box.height


def panels_in(picture: Picture, shape: CardShape, bleed: float) -> list[Panel]:
    """What a painted frame leaves for a card's content, largest first. `bleed` is how much it has of its own."""
    width, height = (round((side + 2 * bleed) * _CELLS_PER_MM) for side in (shape.width, shape.height))
    image = Image.open(io.BytesIO(picture.bitmap.data)).convert("RGBA").resize((width, height), Image.Resampling.BOX)
    alpha, colors = image.getchannel("A"), image.convert("RGB")
    spread = ImageChops.difference(colors.filter(ImageFilter.MaxFilter(3)), colors.filter(ImageFilter.MinFilter(3)))
    levels, solid = zip(*(band.tobytes() for band in spread.split()), strict=True), alpha.tobytes()
    clear = {(at % width, at // width) for at, level in enumerate(solid) if level < 128}
    plain = {(at % width, at // width) for at, each in enumerate(levels) if max(each) < _LINE and solid[at] >= 128}

    def in_millimetres(left: int, top: int, right: int, foot: int) -> Box:
        x, y, across, down = (length / _CELLS_PER_MM for length in (left, top, right - left, foot - top))
        return Box(x - bleed, y - bleed, across, down)

    panels = []
    for area in _areas(clear):
        xs, ys = zip(*area, strict=True)
        # Rounded corners are see-through too.
        if min(in_millimetres(*_largest_rectangle(area))[2:]) >= _SMALLEST_WINDOW_MM:
            panels.append(Panel(in_millimetres(min(xs) - 1, min(ys) - 1, max(xs) + 2, max(ys) + 2), None))
    for area in _areas(plain):
        left, top, right, foot = corners = _largest_rectangle(area)
        is_enclosed = all(0 < x < width - 1 and 0 < y < height - 1 for x, y in area)
        box = in_millimetres(*corners)
        if is_enclosed and min(box[2:]) >= _SMALLEST_MM and (right - left) * (foot - top) >= _LEAST_FILLED * len(area):
            color = bytes(map(round, ImageStat.Stat(colors.crop(corners)).mean))
            panels.append(Panel(box, f"#{color.hex()}"))
    return sorted(panels, key=lambda panel: (-panel.area, panel.box))


def _areas(cells: set[_Cell]) -> Iterator[set[_Cell]]:
    """Those of cells that touch, if large enough for a panel."""
    left = set(cells)
    while left:
        area = [left.pop()]
        for x, y in area:
            beside = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            left -= beside
            area += beside
        if len(area) >= (_SMALLEST_MM * _CELLS_PER_MM) ** 2:
            yield set(area)


def _largest_rectangle(area: set[_Cell]) -> tuple[int, int, int, int]:
    """Left, top, right and foot. Row by row, it is the largest under the heights that end in that row."""
    xs, ys = zip(*area, strict=True)
    columns = range(min(xs), max(xs) + 2)
    heights, best = dict.fromkeys(columns, 0), (0, (0, 0, 0, 0))
    for y in range(min(ys), max(ys) + 1):
        rising: list[tuple[int, int]] = []
        for x in columns:
            heights[x], start = heights[x] + 1 if (x, y) in area else 0, x
            while rising and rising[-1][1] >= heights[x]:
                start, height = rising.pop()
                best = max(best, (height * (x - start), (start, y + 1 - height, x, y + 1)))
            rising.append((start, heights[x]))
    return best[1]
