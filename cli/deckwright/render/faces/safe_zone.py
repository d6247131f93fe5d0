"""Finds text that lies so near the cut that a drifting blade may take some of it."""

from collections.abc import Iterable, Iterator

from deckwright.render.drawing.marks import Box, Group, Mark, Text, TextRun, Transform
from deckwright.render.faces.shape import CardShape

# Half a dot at 300 dpi.
_SLACK_MM = 0.04


def words_near_the_cut(marks: Iterable[Mark], shape: CardShape, margin: float) -> list[str]:
    """The runs of words whose ink is less than `margin` from it."""

    def is_safe(box: Box, place: Transform) -> bool:
        return shape.distance_to(box.edges(place)) >= margin - _SLACK_MM

    return [
        run.text.strip()
        for text, place in _texts(marks, Transform())
        if not is_safe(text.box, place)
        for line in text.lines
        for run in line
        if isinstance(run, TextRun) and not all(is_safe(box, place) for box in _ink(run, text.size))
    ]


def _texts(marks: Iterable[Mark], place: Transform) -> Iterator[tuple[Text, Transform]]:
    for mark in marks:
        if isinstance(mark, Text):
            yield mark, place
        elif isinstance(mark, Group):
            yield from _texts(mark.marks, mark.transform.then(place) if mark.transform else place)


def _ink(run: TextRun, size: float) -> Iterator[Box]:
    font = run.pen.font
    for glyph, x, y in run.glyphs(size):
        left, top, width, down = (size * length / font.em for length in font.glyphs.get_glyph_extents(glyph) or [0] * 4)
        if width:
            yield Box(x + left, y - top, width, -down)
