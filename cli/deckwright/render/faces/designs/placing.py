"""Gives each filled box its place, and makes its marks. Rows, columns and repeats shrink to the room they have."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from deckwright.model.design_spec import BoxPath, BoxSpec
from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import SHARES, Box, Gradient, Group, Mark, Text, Transform, turned
from deckwright.render.faces import colors
from deckwright.render.faces.designs.filling import BoxFlaw, FilledBox
from deckwright.render.faces.designs.painting import BoxPainter, PaintedBox, outline_of, placed_in, silhouette
from deckwright.render.faces.designs.reader import Design
from deckwright.render.faces.pictures.picture import ImageError
from deckwright.render.faces.text.block import TextBlock

SMALLEST_ICON_MM = 2.5
_LEAST_MM, _OUTLINE_MM = 0.01, 0.3
# An icon's side where neither it nor its row says, and how narrow text gets beside one before both shrink.
_USUAL_SIDE_MM, _NARROWEST_TEXT_MM = 5, 15
_SHRINKINGS = [0.95**step for step in range(32)]
_SHADOW_OPACITY = 0.6


class PlacedBox(NamedTuple):
    """Where a box is: `transform` takes `box` to millimetres on the card, and has any turn in it."""

    path: BoxPath
    box: Box
    transform: Transform
    load: float = 0
    flaw: BoxFlaw | None = None
    text: Text | None = None


@dataclass
class BoxDrawing:
    """Of one of a design's outermost boxes. Without `has_marks` it is only measured, which is quicker."""

    has_marks: bool = True
    marks: Sequence[Mark] = ()
    places: list[PlacedBox] = field(default_factory=list)
    blocks: list[tuple[BoxPath, TextBlock]] = field(default_factory=list)


class _Size(NamedTuple):
    width: float
    height: float


class Placer:
    """A design that is drawn for another size of card is scaled, and its boxes stretched to the card's shape."""

    def __init__(self, design: Design, painter: BoxPainter) -> None:
        self._design = design
        self._painter = painter
        self._canvas = painter.canvas
        shape = painter.canvas.shape
        own = design.shape or shape
        scale = min(shape.width / own.width, shape.height / own.height)
        self._stretch = shape.width / own.width / scale, shape.height / own.height / scale
        self._overlap = shape.overlap / scale
        self.card = Box(0, 0, shape.width / scale, shape.height / scale)
        self.to_card = Transform(scale, 0, 0, scale)
        self._drawing = BoxDrawing()

    def draw(self, repeats: tuple[FilledBox, ...], has_marks: bool = True) -> BoxDrawing:
        self._drawing = drawing = BoxDrawing(has_marks)
        marks = self._freely(repeats, self.card, self.to_card)
        drawing.marks = marks if self.to_card.a == 1 else [Group(tuple(marks), self.to_card)]
        return drawing

    def room_of(self, path: BoxPath, around: Box) -> Box:
        if not isinstance(at := self._design.boxes[path].at, tuple):
            return around
        x, y, width, height = (length * stretch for length, stretch in zip(at, self._stretch * 2, strict=True))
        return Box(around.x + x, around.y + y, max(width, _LEAST_MM), max(height, _LEAST_MM))

    def _freely(self, repeats: Sequence[FilledBox], around: Box, outer: Transform) -> list[Mark]:
        path = repeats[0].path
        box, room = self._design.boxes[path], self.room_of(path, around)
        turn = turn_of(box, room)
        outer = turn.then(outer) if turn else outer
        if not box.repeat and len(repeats) == 1:
            marks = self._box(repeats[0], room, outer)
        else:
            index = len(self._drawing.places)
            if box.kind in ("text", "row") and not box.size:
                marks, load = self._column(repeats, box, room, outer)
            else:
                marks, load = self._grid(repeats, box, room, outer)
            self._drawing.places.insert(index, PlacedBox(path, room, outer, load))
        return [Group(tuple(marks), turn)] if turn else marks

    def _box(self, content: FilledBox, room: Box, outer: Transform, is_squeezed: bool = False) -> list[Mark]:
        box, drawing = self._design.boxes[content.path], self._drawing
        index, inside = len(drawing.places), _padded(room, box.padding)
        painted = self._painted(content, box, inside, outer, is_squeezed)
        drawing.places.insert(index, PlacedBox(content.path, room, outer, painted.load, painted.flaw, painted.text))
        return self._dressed(list(painted.marks), content, box, room) if drawing.has_marks else []

    def _painted(self, content: FilledBox, box: BoxSpec, room: Box, outer: Transform, is_squeezed: bool) -> PaintedBox:
        scale, painter = math.hypot(outer.a, outer.b), self._painter
        if box.text:
            self._drawing.blocks.append((content.path, block := self._block(content)))
            return painter.text(block, content, box, room, scale, self._drawing.has_marks)
        if box.kind in ("row", "column"):
            marks, load = (self._row if box.row else self._column)(content.inner, box, room, outer)
            return PaintedBox(tuple(marks), load)
        if box.group:
            repeats = (list(same) for _, same in groupby(content.inner, lambda each: each.path))
            painted = PaintedBox(tuple(mark for each in repeats for mark in self._freely(each, room, outer)))
        elif box.image:
            painted = self._image(content, box, room, scale)
        else:
            painted = painter.icon(content, box, room, scale) if box.icon else PaintedBox()
        if is_squeezed and not painted.flaw and (side := max(room[2:]) * scale) < SMALLEST_ICON_MM:
            hint = "Make the box larger, or print a number."
            flaw = BoxFlaw("icon-fit", "has to shrink too far", hint, round(side, 1), SMALLEST_ICON_MM)
            return painted._replace(flaw=flaw)
        return painted

    def _image(self, content: FilledBox, box: BoxSpec, room: Box, scale: float) -> PaintedBox:
        bled = self._bled(content.path, box, room)
        is_whole_card = bled != room and all(abs(a - b) < 0.3 for a, b in zip(room, self.card, strict=True))
        is_frame = is_whole_card and not any(f"{{{name}}}" in box.pattern.lower() for name in ("image", "name", "id"))
        if is_frame and self._canvas.ink_saver:
            return PaintedBox()
        painted = self._painter.image(content, box, room, scale, is_whole_card)
        if bled == room or (is_whole_card and box.fit in (None, "cover")):
            return painted
        # A larger copy fills the bleed, so that inside the cut it looks the same with any.
        edge = self._painter.image(content, box, bled, scale).marks
        return painted._replace(marks=(Group(edge, clip=outline_of(None, bled, 0) + _hole(room)), *painted.marks))

    def _bled(self, path: BoxPath, box: BoxSpec, room: Box) -> Box:
        """A box that comes to the cut goes on into the bleed, also from inside a group."""
        holders = [self._design.boxes[path[:end]] for end in range(2, len(path), 2)]
        if (
            any(not each.group for each in holders)
            or any(each.rotate or each.repeat for each in (*holders, box))
            or box.radius
            or {box.shape, box.clip} - {None, "rectangle"}
        ):
            return room
        reach, near = self._overlap, 0.3
        left, top = (min(edge, -reach) if edge < near else edge for edge in room[:2])
        ends = ((room.x + room.width, self.card.width), (room.y + room.height, self.card.height))
        right, foot = (max(edge, cut + reach) if edge > cut - near else edge for edge, cut in ends)
        is_inside = (left, top, right, foot) == (*room[:2], ends[0][0], ends[1][0])
        return room if is_inside else Box(left, top, right - left, foot - top)

    def _dressed(self, marks: list[Mark], content: FilledBox, box: BoxSpec, room: Box) -> list[Mark]:
        """With its fill, clip, outline, shadow and opacity."""
        color, fill, fill_to, outline, shadow = content.colors
        outline = None if box.text or box.icon else outline
        fill = fill or (color or (None if outline or box.fill else colors.INK) if box.shape else None)
        if fill or outline or box.clip or box.radius:
            bled = self._bled(content.path, box, room)
            path = outline_of(box.shape or box.clip, bled, box.radius)
            if marks and (box.clip or box.radius):
                marks = [Group(tuple(marks), clip=path)]
            if fill:
                paint = Gradient(colors.as_hex(fill), colors.as_hex(fill_to), room) if fill_to else fill
                # A pip is nothing but its fill.
                marks.insert(0, self._canvas.painted(path, paint, None, _OUTLINE_MM, solid=max(room[2:]) < 4))
            if outline:
                width = _OUTLINE_MM if box.outline_width is None else box.outline_width
                marks.append(self._canvas.painted(path, None, outline, width, solid=False))
            if box.shape and box.clip:
                marks = [Group(tuple(marks), clip=outline_of(box.clip, bled, box.radius))]
        if shadow and not self._canvas.ink_saver:
            copies = tuple(silhouette(mark, shadow[:7]) for mark in marks)
            opacity = int(shadow[7:], 16) / 255 if shadow[7:] else _SHADOW_OPACITY
            marks.insert(0, Group(copies, Transform(1, 0, 0, 1, *box.shadow_offset), opacity=opacity))
        return [Group(tuple(marks), opacity=box.opacity)] if box.opacity < 1 else marks

    def _block(self, content: FilledBox) -> TextBlock:
        design, box = self._design, self._design.boxes[content.path]
        place = (*content.path, "font") if box.font else ("font",)
        return self._painter.block(content, box, box.font or design.spec.font or "text", design.at(*place))

    def _grid(
        self, repeats: Sequence[FilledBox], box: BoxSpec, room: Box, outer: Transform
    ) -> tuple[list[Mark], float]:
        """In as many lines as let them be largest."""
        count, side = len(repeats), min(room[2:])
        width, height = self._size(
            repeats[0], _Size(math.inf, side) if room.width >= room.height else _Size(side, math.inf)
        )

        def extent(across: int) -> _Size:
            down = math.ceil(count / across)
            return _Size(_span([width] * across, box.gap), _span([height] * down, box.gap))

        def shrinking(across: int) -> float:
            return min(1, room.width / extent(across).width, room.height / extent(across).height)

        across = max((math.ceil(count / down) for down in range(1, count + 1)), key=shrinking)
        scale = shrinking(across)
        block = placed_in(_enlarged(room, scale), *extent(across), box)
        rooms = []
        for start in range(0, count, across):
            in_line = min(across, count - start)
            x = block.x + (across - in_line) * (width + box.gap) * SHARES.get(box.align, 0.5)
            y = block.y + start // across * (height + box.gap)
            rooms += [Box(x + step * (width + box.gap), y, width, height) for step in range(in_line)]
        return self._each(repeats, rooms, scale, outer, box), count * width * height / (room.width * room.height)

    def _row(self, inner: Sequence[FilledBox], box: BoxSpec, room: Box, outer: Transform) -> tuple[list[Mark], float]:
        sizes = [self._size(each, _Size(math.inf, room.height)) for each in inner]
        widths, scale = self._widths(inner, sizes, box.gap, room.width)
        scale = min(scale, room.height / max(size.height for size in sizes))
        space = _enlarged(room, scale)
        x = placed_in(space, _span(widths, box.gap), 0, box).x
        rooms = []
        for each, width, size in zip(inner, widths, sizes, strict=True):
            height = space.height if self._is_elastic(each) else size.height
            rooms.append(Box(x, placed_in(space, 0, height, box).y, width, height))
            x += width + box.gap
        return self._each(inner, rooms, scale, outer, box), _span([size.width for size in sizes], box.gap) / room.width

    def _widths(
        self, inner: Sequence[FilledBox], sizes: list[_Size], gap: float, room: float
    ) -> tuple[list[float], float]:
        """Text gives way first, by wrapping. Also how far all of the row has to shrink."""
        pairs = zip(inner, sizes, strict=True)
        least = [min(size.width, _NARROWEST_TEXT_MM) if self._is_elastic(each) else size.width for each, size in pairs]
        spare, wanted = room - _span(least, gap), sum(size.width for size in sizes) - sum(least)
        share = min(1, max(0, spare) / wanted) if wanted > 0 else 0
        widths = [width + share * (size.width - width) for width, size in zip(least, sizes, strict=True)]
        return widths, min(1, room / _span(least, gap))

    def _column(
        self, inner: Sequence[FilledBox], box: BoxSpec, room: Box, outer: Transform
    ) -> tuple[list[Mark], float]:
        load = 0.0
        for scale in _SHRINKINGS:
            space = _enlarged(room, scale)
            sizes = [
                self._size(each, _Size((space if self._is_elastic(each) else room).width, math.inf)) for each in inner
            ]
            height = _span([size.height for size in sizes], box.gap)
            load = load or height / room.height
            if height <= space.height + 1e-6 and max(size.width for size in sizes) <= space.width + 1e-6:
                break
        else:
            scale = min(scale, room.height / height)
            space = _enlarged(room, scale)
        y, rooms = placed_in(space, 0, height, box).y, []
        for size in sizes:
            rooms.append(Box(placed_in(space, size.width, 0, box).x, y, *size))
            y += size.height + box.gap
        return self._each(inner, rooms, scale, outer, box), load

    def _each(
        self, inner: Sequence[FilledBox], rooms: list[Box], scale: float, outer: Transform, around: BoxSpec
    ) -> list[Mark]:
        shrunk, marks = Transform(scale, 0, 0, scale), list[Mark]()
        for each, room in zip(inner, rooms, strict=True):
            box = self._design.boxes[each.path]
            # Repeats that have a box to themselves are turned as one.
            turn = None if box is around else turn_of(box, room)
            own = self._box(each, room, (turn or Transform()).then(shrunk).then(outer), scale < 1)
            marks += [Group(tuple(own), turn)] if turn else own
        return marks if scale == 1 else [Group(tuple(marks), shrunk)]

    def _is_elastic(self, content: FilledBox) -> bool:
        box = self._design.boxes[content.path]
        return not box.size and box.kind in ("text", "row", "column")

    def _size(self, content: FilledBox, given: _Size) -> _Size:
        """What it would like, where one side is given and the other is infinite."""
        box = self._design.boxes[content.path]
        if box.size:
            return _Size(*(max(side, _LEAST_MM) for side in box.size))
        edges, is_in_row = 2 * box.padding, given.width == math.inf
        side = max(min(given) - edges, _LEAST_MM)
        if box.text:
            block = self._block(content)
            other = block.natural_width(box.points) + _LEAST_MM if is_in_row else block.height(box.points, side)
        elif box.kind in ("row", "column"):
            other = self._length(content, box, side, is_in_row)
        else:
            other = side
            with suppress(ImageError):
                width, height = self._painter.picture(content.value, box, side).size if box.image else (1, 1)
                other *= width / height if is_in_row else height / width
        other = max(other, _LEAST_MM) + edges
        return _Size(other, given.height) if is_in_row else _Size(given.width, other)

    def _length(self, content: FilledBox, box: BoxSpec, side: float, is_in_row: bool) -> float:
        """The width of a row or column that is in a row, or its height in a column."""
        inner = content.inner
        if bool(box.row) == is_in_row:
            given = _Size(math.inf, side) if is_in_row else _Size(side, math.inf)
            return _span([self._size(each, given)[not is_in_row] for each in inner], box.gap)
        sizes = [self._size(each, _Size(math.inf, _USUAL_SIDE_MM)) for each in inner]
        if is_in_row:
            return max(size.width for size in sizes)
        widths, _ = self._widths(inner, sizes, box.gap, side)
        return max(
            (self._size(each, _Size(width, math.inf)) if self._is_elastic(each) else size).height
            for each, size, width in zip(inner, sizes, widths, strict=True)
        )


def turn_of(box: BoxSpec, room: Box) -> Transform | None:
    return turned(box.rotate, room.x + room.width / 2, room.y + room.height / 2) if box.rotate else None


def _span(lengths: Sequence[float], gap: float) -> float:
    """A gap below nothing makes them overlap."""
    return max(sum(lengths) + gap * (len(lengths) - 1), *lengths)


def _padded(room: Box, padding: float) -> Box:
    return room.holding(*(max(side - 2 * padding, _LEAST_MM) for side in room[2:])) if padding else room


def _enlarged(room: Box, scale: float) -> Box:
    """The same room, in the units of what is shrunk by `scale`."""
    return Box(*(length / scale for length in room))


def _hole(room: Box) -> str:
    """It runs anticlockwise."""
    x, y, width, height = _padded(room, 0.05)
    return paths.polygon([(x, y), (x, y + height), (x + width, y + height), (x + width, y)])
