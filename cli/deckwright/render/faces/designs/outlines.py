"""The shapes that a box can have, and any mark as its own shadow."""

import math
from collections.abc import Callable, Sequence

from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import Box, Group, Image, Mark, Run, Shape, Stroke, Symbol, Text, Transform
from deckwright.render.faces.pictures.picture import Picture

SYMBOL_SIDE = 512
_STAR = [
    (0.5 + 0.526 * reach * math.sin(step * math.pi / 5), 0.553 - 0.553 * reach * math.cos(step * math.pi / 5))
    for step, reach in enumerate((1, 0.48) * 5)
]
_CURVE = [(1 - 0.5 * (step / 8) ** 2.2, 0.5 + step / 16) for step in range(9)]
# As shares of the box.
_CORNERS: dict[str, Sequence[tuple[float, float]]] = {
    "triangle": [(0.5, 0), (1, 1), (0, 1)],
    "diamond": [(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)],
    "hexagon": [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)],
    "star": _STAR,
    "shield": [(0, 0.1), (0.5, 0), (1, 0.1), *_CURVE, *((1 - x, y) for x, y in _CURVE[-2::-1])],
}


def outline_of(shape: str | None, box: Box, radius: float) -> str:
    x, y, width, height = box
    if shape in ("circle", "ellipse"):
        across, down = (min(width, height),) * 2 if shape == "circle" else (width, height)
        return paths.ellipse(x + width / 2, y + height / 2, across / 2, down / 2)
    notch = min(0.25, 0.3 * height / width) if width else 0
    banner = [(0, 0), (1, 0), (1 - notch, 0.5), (1, 1), (0, 1), (notch, 0.5)]
    if corners := banner if shape == "banner" else _CORNERS.get(shape or ""):
        return paths.polygon((x + across * width, y + down * height) for across, down in corners)
    return paths.rectangle(*box, radius)


def silhouette(mark: Mark, color: str, tinted: Callable[[Picture, str], Picture]) -> Mark:
    def part_of_line(part: Run | Mark) -> Run | Mark:
        if isinstance(part, Run):
            return part._replace(pen=part.pen._replace(color=color))
        return silhouette(part, color, tinted)

    match mark:
        case Shape(_, fill, stroke):
            return mark._replace(fill=fill and color, stroke=stroke and stroke._replace(color=color))
        case Symbol():
            return mark._replace(color=color)
        case Image(bitmap, box) if bitmap.kind == "jpeg":
            return Shape(paths.rectangle(*box), color)
        case Image(bitmap, box):
            return mark._replace(bitmap=tinted(Picture(bitmap, (1, 1), Box(0, 0, 1, 1)), color).bitmap)
        case Text(lines, outline=outline):
            lines = tuple(tuple(map(part_of_line, line)) for line in lines)
            return mark._replace(lines=lines, outline=outline and outline._replace(color=color))
        case Group():
            return mark._replace(marks=tuple(silhouette(each, color, tinted) for each in mark.marks), name="")


def halo(mark: Mark, color: str, width: float, tinted: Callable[[Picture, str], Picture]) -> Mark:
    """To go behind an icon, and show all round it."""
    if isinstance(mark, Symbol):
        scale = mark.size / SYMBOL_SIDE
        place = Transform(scale, 0, 0, scale, mark.x, mark.y)
        return Group((Shape(mark.path, color, Stroke(color, 2 * width / scale)),), place)
    copy, turns = (silhouette(mark, color, tinted),), (step * math.pi / 4 for step in range(8))
    return Group(tuple(Group(copy, Transform(x=width * math.cos(turn), y=width * math.sin(turn))) for turn in turns))
