"""Finds text that lies so near the cut that a drifting blade may take some of it."""

from collections.abc import Iterable, Iterator

from deckwright.render.drawing.marks import CAPS_TRACKING, Box, Group, Mark, Run, Text, Transform
from deckwright.render.faces.shape import CardShape

# Half a dot at 300 dpi.
_SLACK_MM = 0.04


def words_near_the_cut(marks: Iterable[Mark], shape: CardShape, margin: float) -> list[str]:
    """The runs of words whose ink is less than `margin` from it."""

    def is_safe(box: Box, place: Transform) -> bool:
        least = margin - _SLACK_MM
        corners = (place.point(x, y) for x in (box.x, box.x + box.width) for y in (box.y, box.y + box.height))
        return all(least <= x <= shape.width - least and least <= y <= shape.height - least for x, y in corners)

    return [
        run.text.strip()
        for text, place in _texts(marks, Transform())
        if not is_safe(text.box, place)
        for line in text.lines
        for run in line
        if isinstance(run, Run) and not all(is_safe(box, place) for box in _ink(run, text.size))
    ]


def _texts(marks: Iterable[Mark], place: Transform) -> Iterator[tuple[Text, Transform]]:
    for mark in marks:
        if isinstance(mark, Text):
            yield mark, place
        elif isinstance(mark, Group):
            yield from _texts(mark.marks, mark.transform.then(place) if mark.transform else place)


def _ink(run: Run, size: float) -> Iterator[Box]:
    font, x = run.pen.font, run.x
    for glyph in font.shape(run.pen.letters(run.text), run.is_right_to_left).glyphs:
        left, top, width, down = (
            size * length / font.em for length in font.glyphs.get_glyph_extents(glyph.id) or (0,) * 4
        )
        if width:
            yield Box(x + size * glyph.right + left, run.y - size * glyph.up - top, width, -down)
        x += size * (glyph.advance + CAPS_TRACKING * run.pen.is_caps)
