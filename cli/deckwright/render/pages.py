"""Places faces on pages."""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.render.marks import crop_marks, margin_notes
from deckwright.render.painter import Face
from deckwright.render.paper import Grid

_LONGEST_CAPTION = 32


class Slot(NamedTuple):
    face: Face
    x: float
    y: float
    turned: bool = False


class Page(NamedTuple):
    slots: list[Slot]
    marks: str


def lay_out(faces: Sequence[Face], grid: Grid, title: str) -> list[Page]:
    capacity = grid.rows * grid.columns
    batches = [faces[start : start + capacity] for start in range(0, len(faces), capacity)]
    short_title = title if len(title) <= _LONGEST_CAPTION else title[: _LONGEST_CAPTION - 1] + "…"
    pages = []
    for number, batch in enumerate(batches, 1):
        slots = [Slot(face, *grid.corner(*divmod(index, grid.columns))) for index, face in enumerate(batch)]
        marks = crop_marks(grid, [(slot.x, slot.y) for slot in slots])
        pages.append(Page(slots, marks + margin_notes(grid, f"{short_title} · {number}/{len(batches)}")))
    return pages
