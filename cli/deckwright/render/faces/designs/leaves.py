"""Draws what one box holds: its text, image or icon."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from deckwright.model.design_spec import BoxSpec
from deckwright.model.names import quote
from deckwright.model.source import Position
from deckwright.render.drawing import paths
from deckwright.render.drawing.fonts import BOLD, REGULAR
from deckwright.render.drawing.marks import Box, Group, Mark, Stroke, Text, Transform
from deckwright.render.faces import colors
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.designs.content import Content, Flaw
from deckwright.render.faces.designs.outlines import halo
from deckwright.render.faces.framing import FOCUS, Art, covering
from deckwright.render.faces.look import Look
from deckwright.render.faces.pictures.picture import ImageError, Picture, Use
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.supplies import Supplies
from deckwright.render.faces.text.block import MM_PER_POINT, TextBlock
from deckwright.render.faces.text.card_text import rich_paragraphs, spelt_out
from deckwright.render.faces.text.fonts import Style, Typeface
from deckwright.render.faces.text.lettering import LAST_RESORT_POINTS, SMALLEST_POINTS
from deckwright.render.faces.text.shaping import Setting

SHARES = {"left": 0, "top": 0, "right": 1, "bottom": 1}
COARSEST_DPI = 150
# Images are read at these sizes, or at the card's, so that a box can be resized without reading them again.
_SIDES_MM = (8, 30)
# A figure leaves a little of its window free.
_FIGURE_SHARE = 0.9
_ICON_OUTLINE_MM, _TEXT_OUTLINE_EMS = 0.3, 0.07


class Leaf(NamedTuple):
    """`load` is how hard it is for its box: for text, above 1 it has to shrink."""

    marks: tuple[Mark, ...] = ()
    load: float = 0
    flaw: Flaw | None = None
    text: Text | None = None


class Words(NamedTuple):
    block: TextBlock
    unknown_symbols: set[str]


def placed_in(room: Box, width: float, height: float, box: BoxSpec) -> Box:
    x, y = (room.width - width) * SHARES.get(box.align, 0.5), (room.height - height) * SHARES.get(box.valign, 0.5)
    return Box(room.x + x, room.y + y, width, height)


class Leaves:
    """It knows no design, so what it remembers outlasts a change to one. `scale` is real millimetres to a unit."""

    def __init__(self, canvas: Canvas, look: Look, supplies: Supplies, assets: Assets, shape: CardShape) -> None:
        self._canvas = canvas
        self._look = look
        self._pictures = assets.pictures
        self._shape = shape
        self._words = lru_cache(maxsize=8192)(self._set)
        self._typefaces: dict[str, Typeface | None] = dict(supplies.typefaces)
        self._read_typeface = cache(supplies.typeface)

    def words(self, content: Content, box: BoxSpec, font: tuple[str, Position]) -> Words:
        # A file that fails is tried again at each line that names it, so that each has its finding.
        if (name := font[0]) not in self._typefaces and (read := self._read_typeface(*font)):
            self._typefaces[name] = read
        typeface = self._typefaces.get(name)
        style = Style(BOLD if box.bold else REGULAR, box.italic, typeface)
        color, fill = content.colors[:2]
        color = color or (colors.readable_on(fill) if fill else colors.INK)
        color = colors.readable_on_paper(color) if self._canvas.ink_saver else color
        return self._words(str(content.value), Setting(style, color, box.caps, box.text != "{name}"), box.line_spacing)

    def _set(self, text: str, setting: Setting, leading: float) -> Words:
        unknown: set[str] = set()

        def is_symbol(name: str) -> bool:
            unknown.update([] if self._look.symbol(name) else [name])
            return name not in unknown

        return Words(
            TextBlock(
                rich_paragraphs(spelt_out(text, self._canvas.is_broken), setting.style, is_symbol), setting, leading
            ),
            unknown,
        )

    def text(self, block: TextBlock, content: Content, box: BoxSpec, room: Box, scale: float, is_drawn: bool) -> Leaf:
        if not block.paragraphs:
            return Leaf()
        least = min(box.min_points or SMALLEST_POINTS, box.points)
        # Lines come in whole numbers, so the length of the text tells those that have as many.
        load = block.height(box.points, room.width) / room.height + block.natural_width(box.points) / room.width / 1e3
        smallest = min(least / scale, box.points)
        points, flaw = block.largest_size(room.width, room.height, box.points, smallest), None
        if points is None or points * scale < least - 0.01:
            last_resort = min(smallest, LAST_RESORT_POINTS)
            points = points or block.largest_size(room.width, room.height, smallest, last_resort)
            real = points and round(points * scale, 1)
            outcome = f"so it is set at {real:g} pt" if real else "and some of it is cut off"
            hint = "Shorten it, or make the box larger."
            flaw = Flaw("text-fit", f"does not fit at {least:g} pt, {outcome}", hint, real, least)
            points = points or last_resort
        if not is_drawn:
            return Leaf((), load, flaw)
        text = block.placed(room, points, box.align, box.valign, self._canvas.symbol_in_text)
        if outline := content.colors.outline:
            width = _TEXT_OUTLINE_EMS * points * MM_PER_POINT if box.outline_width is None else box.outline_width
            text = text._replace(outline=Stroke(colors.WHITE if self._canvas.ink_saver else outline, 2 * width))
        return Leaf((text,), load, flaw, text)

    def icon(self, content: Content, box: BoxSpec, room: Box, scale: float) -> Leaf:
        color, fill, _, outline, _ = content.colors
        if self._canvas.ink_saver:
            color = color and colors.readable_on_paper(color)
        if isinstance(name := content.value, Path | Art):
            leaf = self.image(content._replace(colors=content.colors._replace(color=color)), box, room, scale)
        else:
            color = color or (self._canvas.on(fill) if fill else self._canvas.color_in_text(name, colors.INK))
            x, y, side, _ = placed_in(room, min(room[2:]), min(room[2:]), box)
            leaf = Leaf(tuple(filter(None, [self._canvas.symbol(name, x + side / 2, y + side / 2, side, color)])))
        if not outline or not leaf.marks:
            return leaf
        width = _ICON_OUTLINE_MM if box.outline_width is None else box.outline_width
        return leaf._replace(marks=(halo(leaf.marks[0], outline, width, self._pictures.tinted), *leaf.marks))

    def picture(self, source: str | Path, box: BoxSpec, longest_side: float) -> Picture:
        """Raises ImageError."""
        if isinstance(source, Art):
            return self._canvas.framer.picture_of(source)
        side = next((side for side in _SIDES_MM if longest_side <= side), None)
        is_subject = box.icon is not None or box.fit == "auto"
        use = Use((side, side) if side else (self._shape.width, self._shape.height), is_subject)
        return self._pictures.read(Path(source), use)

    def image(self, content: Content, box: BoxSpec, room: Box, scale: float, is_whole_card: bool = False) -> Leaf:
        source, framer = content.value, self._canvas.framer
        try:
            picture = self.picture(source, box, max(room[2:]) * scale)
        except ImageError as error:
            return Leaf(flaw=Flaw("image", f"is left out, since {quote(Path(source).name)} {error}", error.hint))
        if content.colors.color and picture.is_ink:
            picture, is_whole_card = self._pictures.tinted(picture, colors.as_hex(content.colors.color)), False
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
            marks = (covering(picture, room, FOCUS.get(box.focus or "", usual)),)
        elif fit == "stretch":
            marks = (picture.placed(room),)
        else:
            shown = placed_in(room, part.width * zoom, part.height * zoom, box)
            whole = Box(shown.x - part.x * zoom, shown.y - part.y * zoom, *(side * zoom for side in picture.size))
            marks = (picture.placed(whole),)
            if fit == "auto" and picture.figure and (ground := picture.figure.ground):
                behind = self._canvas.shape(paths.rectangle(*room), ground, None, 0, solid=True)
                marks = (behind, Group(marks, clip=paths.rectangle(*shown)))
        dpi, is_pixel_art = 25.4 / (zoom * scale), picture.bitmap.width > picture.box.width
        flaw = None
        if dpi < COARSEST_DPI and not is_pixel_art:
            hint = "Use a larger image, or make the box smaller."
            flaw = Flaw("image-coarse", "is too coarse to print well", hint, round(dpi), COARSEST_DPI)
        return Leaf(marks, 0 if is_pixel_art else COARSEST_DPI / dpi, flaw)
