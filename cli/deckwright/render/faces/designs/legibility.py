"""Finds text that a later box hides, or that is too faint against what is behind it, by probing a face's marks."""

import io
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from deckwright.model.design_spec import BoxPath
from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import (
    SYMBOL_SIDE,
    Bitmap,
    Box,
    Gradient,
    Group,
    Image,
    Mark,
    Shape,
    Symbol,
    Text,
    TextRun,
    Transform,
    box_around,
)
from deckwright.render.drawing.paint import rgba
from deckwright.render.faces.designs.filling import BoxFlaw

_Color = tuple[float, float, float, float]
_Point = tuple[float, float]
_CLEAR: _Color = (0, 0, 0, 0)
# As WCAG measures it. It asks 3 of large text, but screens and paper differ, and a warning is to be a sure one.
LEAST_CONTRAST = 2
_FAINT_SHARE, _COVERING_ALPHA, _SAME_SHADE = 0.3, 0.7, 0.05
_PROBES_PER_LINE, _PROBE_GRID_MM, _THUMBNAIL = 5, 0.5, 160


class Layer(NamedTuple):
    """A mark that is no group. It and each of its clips come with the transform from the card to their own units."""

    mark: Shape | Symbol | Image | Text
    inward: Transform
    clips: tuple[tuple[str, Transform], ...]
    opacity: float
    # Left, top, right and foot, on the card.
    bounds: tuple[float, float, float, float]
    # The box of a text.
    path: BoxPath = ()


def layers_of(
    marks: Iterable[Mark],
    texts: Mapping[int, BoxPath],
    outward: Transform = Transform(),  # noqa: B008
    clips: tuple[tuple[str, Transform], ...] = (),
    opacity: float = 1,
) -> Iterator[Layer]:
    """`texts` has the box of each text by its identity. Any other is a shadow."""
    for mark in marks:
        if isinstance(mark, Group):
            inner = mark.transform.then(outward) if mark.transform else outward
            cut = clips if mark.clip is None else (*clips, (mark.clip, _inverse(inner)))
            yield from layers_of(mark.marks, texts, inner, cut, opacity * mark.opacity)
        elif isinstance(mark, Text):
            if path := texts.get(id(mark)):
                yield Layer(mark, _inverse(outward), clips, opacity, mark.box.edges(outward), path)
        elif not isinstance(mark, Shape) or (mark.fill and mark.path):
            yield Layer(mark, _inverse(outward), clips, opacity * mark.opacity, _box_of(mark).edges(outward))


def illegible(layers: Sequence[Layer]) -> Iterator[tuple[BoxPath, BoxFlaw]]:
    for index, layer in enumerate(layers):
        if not isinstance(text := layer.mark, Text):
            continue
        left, top, right, foot = layer.bounds
        near = [
            (place, other)
            for place, other in enumerate(layers)
            if other.bounds[0] < right and other.bounds[2] > left and other.bounds[1] < foot and other.bounds[3] > top
        ]
        over = [other for place, other in near if place > index]
        behind = [other for place, other in reversed(near) if place < index and not other.path]
        probes = _probes(text, _inverse(layer.inward))
        # On a plain panel with nothing over it, one letter tells of all.
        points = list(islice(probes, 1) if not over and _is_on_a_panel(layer, behind) else probes)
        if any(_color_at(other, point)[3] > _COVERING_ALPHA for other in over for point, _ in points):
            hint = "Move one of them, or put the text after the other in `boxes`."
            yield layer.path, BoxFlaw("text-hidden", "is hidden, at least in part, under a later box", hint)
            continue
        outline = text.outline.color if text.outline else None
        ratios = sorted([_contrast(color, outline, layer.opacity, _ground(behind, point)) for point, color in points])
        if ratios and (ratio := ratios[int(len(ratios) * _FAINT_SHARE)]) < LEAST_CONTRAST:
            hint = "Change its `color`, or give it an `outline` or a `fill`."
            problem = "is too faint against what is behind it"
            yield layer.path, BoxFlaw("text-faint", problem, hint, round(ratio, 1), LEAST_CONTRAST)


def _is_on_a_panel(text: Layer, behind: list[Layer]) -> bool:
    if not behind or not isinstance(behind[0].mark, Shape):
        return not behind
    return _is_plain(behind[0], *map(round, text.bounds))


@lru_cache(maxsize=4096)
def _is_plain(panel: Layer, left: int, top: int, right: int, foot: int) -> bool:
    shades = {_color_at(panel, (x, y)) for x in (left, right) for y in (top, foot)}
    return all(shade[3] == 1 for shade in shades) and math.dist(min(shades), max(shades)) < _SAME_SHADE


def _probes(text: Text, outward: Transform) -> Iterator[tuple[_Point, str]]:
    """Points along each line, with their letters' colour. They keep to a grid, so that cards share the answers."""
    for line in text.lines:
        runs = [part for part in line if isinstance(part, TextRun) and part.text.strip()]
        whole = sum([run.width for run in runs]) or 1
        for run in runs:
            inset = min(0.3 * text.size, run.width / 2)
            steps = min(round(_PROBES_PER_LINE * run.width / whole), int(run.width / text.size))
            for step in range(steps + 1):
                along = inset + (run.width - 2 * inset) * (step / steps if steps else 0.5)
                x, y = outward.point(run.x + along, run.y - 0.3 * text.size)
                yield (_on_the_grid(x), _on_the_grid(y)), run.pen.color


def _on_the_grid(length: float) -> float:
    return round(length / _PROBE_GRID_MM) * _PROBE_GRID_MM


def _ground(from_the_top: list[Layer], point: _Point) -> _Color:
    red = green = blue = 0.0
    unpainted = 1.0
    for layer in from_the_top:
        *color, alpha = _color_at(layer, point)
        share, unpainted = unpainted * alpha, unpainted * (1 - alpha)
        red, green, blue = red + share * color[0], green + share * color[1], blue + share * color[2]
        if unpainted < 0.02:
            break
    return red + unpainted, green + unpainted, blue + unpainted, 1


def _color_at(layer: Layer, point: _Point) -> _Color:
    left, top, right, foot = layer.bounds
    if not (left <= point[0] <= right and top <= point[1] <= foot):
        return _CLEAR
    if not all(_is_inside(clip, *inward.point(*point)) for clip, inward in layer.clips):
        return _CLEAR
    mark, (x, y) = layer.mark, layer.inward.point(*point)
    color: _Color | None = None
    match mark:
        case Shape(path, Gradient(start, end, box)) if _is_inside(path, x, y):
            color = _mixed(rgba(start) or _CLEAR, rgba(end) or _CLEAR, (y - box.y) / box.height)
        case Shape(path, str(fill)) if _is_inside(path, x, y):
            color = rgba(fill)
        case Symbol(_, path, left, top, size):
            is_on_it = _is_inside(path, (x - left) * SYMBOL_SIDE / size, (y - top) * SYMBOL_SIDE / size)
            color = rgba(mark.color) if is_on_it else None
        case Image(bitmap, box):
            color = _pixel(bitmap, (x - box.x) / box.width, (y - box.y) / box.height)
        case Text(lines, size):
            runs = (part for line in lines for part in line if isinstance(part, TextRun))
            is_on_it = any(run.x <= x <= run.x + run.width and run.y - 0.7 * size <= y <= run.y for run in runs)
            color = (0, 0, 0, 1) if is_on_it else None
    return (*color[:3], color[3] * layer.opacity) if color else _CLEAR


@lru_cache(maxsize=4096)
def _contrast(color: str, outline: str | None, opacity: float, ground: _Color) -> float:
    def lightness(parts: _Color) -> float:
        return float(0.05 + 0.2126 * parts[0] ** 2.2 + 0.7152 * parts[1] ** 2.2 + 0.0722 * parts[2] ** 2.2)

    inks = [rgba(each) or _CLEAR for each in (color, outline) if each]
    shades = [lightness(ground), *(lightness(_mixed(ground, ink, ink[3] * opacity)) for ink in inks)]
    return max(shades) / min(shades)


def _mixed(start: _Color, end: _Color, share: float) -> _Color:
    share = min(1, max(0, share))
    red, green, blue = (a + (b - a) * share for a, b in zip(start[:3], end[:3], strict=True))
    return red, green, blue, 1


@lru_cache(maxsize=65_536)
def _is_inside(path: str, x: float, y: float) -> bool:
    turns = 0
    for (x0, y0), (x1, y1) in paths.edges(path):
        if (y0 <= y) != (y1 <= y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0):
            turns += 1 if y1 > y0 else -1
    return turns != 0


def _pixel(bitmap: Bitmap, across: float, down: float) -> _Color | None:
    if not (0 <= across < 1 and 0 <= down < 1):
        return None
    start = 4 * (int(down * _THUMBNAIL) * _THUMBNAIL + int(across * _THUMBNAIL))
    red, green, blue, alpha = _thumbnail(bitmap)[start : start + 4]
    return red / 255, green / 255, blue / 255, alpha / 255


@lru_cache(maxsize=64)
def _thumbnail(bitmap: Bitmap) -> bytes:
    from PIL import Image as Pillow

    image = Pillow.open(io.BytesIO(bitmap.data))
    image.draft(None, (_THUMBNAIL // 2, _THUMBNAIL // 2))
    return image.resize((_THUMBNAIL, _THUMBNAIL), Pillow.Resampling.NEAREST).convert("RGBA").tobytes()


def _box_of(mark: Shape | Symbol | Image) -> Box:
    if isinstance(mark, Shape):
        return box_around(start for start, _ in paths.edges(mark.path))
    return mark.box if isinstance(mark, Image) else Box(mark.x, mark.y, mark.size, mark.size)


@lru_cache(maxsize=256)
def _inverse(transform: Transform) -> Transform:
    a, b, c, d, x, y = transform
    area = a * d - b * c or math.ulp(1)
    return Transform(x=-x, y=-y).then(Transform(d / area, -b / area, -c / area, a / area))
