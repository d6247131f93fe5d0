"""Draws what one box holds: its text, image or icon. Also the shapes that a box can have, and shadows."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckwright.model.design_spec import BoxSpec
from deckwright.model.names import quote
from deckwright.model.source import Position
from deckwright.render.drawing import paths
from deckwright.render.drawing.fonts import BOLD, REGULAR
from deckwright.render.drawing.marks import (
    SHARES,
    SYMBOL_SIDE,
    Box,
    Group,
    Image,
    Mark,
    Shape,
    Stroke,
    Symbol,
    Text,
    TextRun,
    Transform,
)
from deckwright.render.faces import colors
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.designs.filling import BoxFlaw, FilledBox
from deckwright.render.faces.framing import FOCUS, Art
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use, tinted
from deckwright.render.faces.text.block import MM_PER_POINT, TextBlock
from deckwright.render.faces.text.fonts import Style, Typeface
from deckwright.render.faces.text.lettering import SMALLEST_POINTS
from deckwright.render.faces.text.shaping import Typesetting

COARSEST_DPI = 150
# Images are read at these sizes, or at the card's, so that a box can be resized without reading them again.
_SIDES_MM = (8, 30)
# A figure leaves a little of its window free.
_FIGURE_SHARE = 0.9
_ICON_OUTLINE_MM, _TEXT_OUTLINE_EMS = 0.3, 0.07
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


class PaintedBox(NamedTuple):
    """`load` is how hard it is for its box: for text, above 1 it has to shrink."""

    marks: tuple[Mark, ...] = ()
    load: float = 0
    flaw: BoxFlaw | None = None
    text: Text | None = None


def placed_in(room: Box, width: float, height: float, box: BoxSpec) -> Box:
    return room.holding(width, height, SHARES.get(box.align, 0.5), SHARES.get(box.valign, 0.5))


class BoxPainter:
    """It knows no design, so what it remembers outlasts a change to one. `scale` is real millimetres to a unit."""

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self._typefaces: dict[str, Typeface | None] = dict(canvas.supplies.typefaces)
        self._read_typeface = cache(canvas.supplies.typeface)

    def block(self, content: FilledBox, box: BoxSpec, font: str, named_at: Position) -> TextBlock:
        # A file that fails is tried again at each line that names it, so that each has its finding.
        if font not in self._typefaces and (read := self._read_typeface(font, named_at)):
            self._typefaces[font] = read
        style = Style(BOLD if box.bold else REGULAR, box.italic, self._typefaces.get(font))
        color, fill = content.colors[:2]
        color = color or (colors.readable_on(fill) if fill else colors.INK)
        color = colors.readable_on_paper(color) if self.canvas.ink_saver else color
        setting = Typesetting(style, color, box.caps, box.text != "{name}")
        return self.canvas.lettering.rich(str(content.value), setting, box.line_spacing)

    def text(
        self, block: TextBlock, content: FilledBox, box: BoxSpec, room: Box, scale: float, is_drawn: bool
    ) -> PaintedBox:
        if not block.paragraphs:
            return PaintedBox()
        least = min(box.min_points or SMALLEST_POINTS, box.points)
        # Lines come in whole numbers, so the length of the text tells those that have as many.
        load = block.height(box.points, room.width) / room.height + block.natural_width(box.points) / room.width / 1e3
        (points, is_cut_off), flaw = block.fitting_size(room, box.points, min(least / scale, box.points)), None
        if is_cut_off or points * scale < least - 0.01:
            real = None if is_cut_off else round(points * scale, 1)
            outcome = f"so it is set at {real:g} pt" if real else "and some of it is cut off"
            hint = "Shorten it, or make the box larger."
            flaw = BoxFlaw("text-fit", f"does not fit at {least:g} pt, {outcome}", hint, real, least)
        if not is_drawn:
            return PaintedBox((), load, flaw)
        text = block.placed(room, points, box.align, box.valign, self.canvas.symbol_in_text)
        if outline := content.colors.outline:
            width = _TEXT_OUTLINE_EMS * points * MM_PER_POINT if box.outline_width is None else box.outline_width
            text = text._replace(outline=Stroke(colors.WHITE if self.canvas.ink_saver else outline, 2 * width))
        return PaintedBox((text,), load, flaw, text)

    def icon(self, content: FilledBox, box: BoxSpec, room: Box, scale: float) -> PaintedBox:
        color, fill, _, outline, _ = content.colors
        if self.canvas.ink_saver:
            color = color and colors.readable_on_paper(color)
        if isinstance(name := content.value, Path | Art):
            painted = self.image(content._replace(colors=content.colors._replace(color=color)), box, room, scale)
        else:
            color = color or (self.canvas.on(fill) if fill else self.canvas.color_in_text(name, colors.INK))
            x, y, side, _ = placed_in(room, min(room[2:]), min(room[2:]), box)
            painted = PaintedBox(
                tuple(filter(None, [self.canvas.symbol(name, x + side / 2, y + side / 2, side, color)]))
            )
        if not outline or not painted.marks:
            return painted
        width = _ICON_OUTLINE_MM if box.outline_width is None else box.outline_width
        return painted._replace(marks=(halo(painted.marks[0], outline, width), *painted.marks))

    def picture(self, source: str | Path, box: BoxSpec, longest_side: float) -> Picture:
        """Raises ImageError."""
        if isinstance(source, Art):
            return self.canvas.framer.picture_of(source)
        side = next((side for side in _SIDES_MM if longest_side <= side), None)
        is_subject = box.icon is not None or box.fit == "auto"
        use = Use((side, side) if side else (self.canvas.shape.width, self.canvas.shape.height), is_subject)
        return self.canvas.assets.pictures.read(Path(source), use)

    def image(
        self, content: FilledBox, box: BoxSpec, room: Box, scale: float, is_whole_card: bool = False
    ) -> PaintedBox:
        source, framer = content.value, self.canvas.framer
        try:
            picture = self.picture(source, box, max(room[2:]) * scale)
        except ImageError as error:
            return PaintedBox(
                flaw=BoxFlaw("image", f"is left out, since {quote(Path(source).name)} {error}", error.hint)
            )
        if content.colors.color and picture.is_ink:
            picture, is_whole_card = picture.tinted(colors.as_hex(content.colors.color)), False
        fit = box.fit or ("cover" if is_whole_card else "auto" if isinstance(source, Art) else "contain")
        if fit == "auto":
            fit = fit if (source.is_whole if isinstance(source, Art) else picture.figure) else "cover"
        part = picture.figure.box if picture.figure and fit == "auto" else Box(0, 0, *picture.size)
        zoom = (max if fit in ("cover", "stretch") else min)(room.width / part.width, room.height / part.height)
        zoom *= _FIGURE_SHARE if fit == "auto" and picture.figure else 1
        marks: tuple[Mark, ...]
        if fit == "cover" and is_whole_card:
            art = source if isinstance(source, Art) else framer.art(Path(source), is_subject=False)
            marks = (framer.full_bleed(art, not isinstance(source, Art), FOCUS.get(box.focus or "")),)
            marks = (Group(marks, Transform(1 / scale, 0, 0, 1 / scale)),) if scale != 1 else marks
        elif fit == "cover":
            usual = framer.focus if isinstance(source, Art) else FOCUS["center"]
            marks = (picture.covering(room, FOCUS.get(box.focus or "", usual)),)
        elif fit == "stretch":
            marks = (picture.placed(room),)
        else:
            shown = placed_in(room, part.width * zoom, part.height * zoom, box)
            marks = (picture.placed(shown, part),)
            if fit == "auto" and picture.figure and (ground := picture.figure.ground):
                behind = self.canvas.painted(paths.rectangle(*room), ground, None, 0, solid=True)
                marks = (behind, Group(marks, clip=paths.rectangle(*shown)))
        dpi, is_pixel_art = 25.4 / (zoom * scale), picture.bitmap.width > picture.box.width
        flaw = None
        if dpi < COARSEST_DPI and not is_pixel_art:
            hint = "Use a larger image, or make the box smaller."
            flaw = BoxFlaw("image-coarse", "is too coarse to print well", hint, round(dpi), COARSEST_DPI)
        return PaintedBox(marks, 0 if is_pixel_art else COARSEST_DPI / dpi, flaw)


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


def silhouette(mark: Mark, color: str) -> Mark:
    def part_of_line(part: TextRun | Mark) -> TextRun | Mark:
        if isinstance(part, TextRun):
            return part._replace(pen=part.pen._replace(color=color))
        return silhouette(part, color)

    match mark:
        case Shape(_, fill, stroke):
            return mark._replace(fill=fill and color, stroke=stroke and stroke._replace(color=color))
        case Symbol():
            return mark._replace(color=color)
        case Image(bitmap, box) if bitmap.kind == "jpeg":
            return Shape(paths.rectangle(*box), color)
        case Image(bitmap):
            return mark._replace(bitmap=tinted(bitmap, color))
        case Text(lines, outline=outline):
            lines = tuple(tuple(map(part_of_line, line)) for line in lines)
            return mark._replace(lines=lines, outline=outline and outline._replace(color=color))
        case Group():
            return mark._replace(marks=tuple(silhouette(each, color) for each in mark.marks), name="")


def halo(mark: Mark, color: str, width: float) -> Mark:
    """To go behind an icon, and show all round it."""
    if isinstance(mark, Symbol):
        scale = mark.size / SYMBOL_SIDE
        place = Transform(scale, 0, 0, scale, mark.x, mark.y)
        return Group((Shape(mark.path, color, Stroke(color, 2 * width / scale)),), place)
    copy, turns = (silhouette(mark, color),), (step * math.pi / 4 for step in range(8))
    return Group(tuple(Group(copy, Transform(x=width * math.cos(turn), y=width * math.sin(turn))) for turn in turns))
