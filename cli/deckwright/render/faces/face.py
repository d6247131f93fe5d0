"""One side of one card, drawn; and the copies of a card that are to be printed."""

from dataclasses import dataclass, field
from typing import NamedTuple

from deckwright.model.source import Position
from deckwright.render.drawing.marks import Mark
from deckwright.render.drawing.svg import SvgWriter
from deckwright.render.faces.shape import CardShape


class OwnHtml(NamedTuple):
    """What a designer's template wrote, made safe, where that is more than shapes. Only a browser can draw it."""

    markup: str
    # The class by which the template's style sheets reach it.
    scope: str


@dataclass(frozen=True)
class Face:
    """Its marks are in millimetres from the top left corner of the cut, and lie over any `html`."""

    name: str
    side: str
    marks: tuple[Mark, ...]
    shape: CardShape
    html: OwnHtml | None = None
    # The first thing in `html` that needs a browser, and its place in the template.
    browser_need: tuple[str, Position] | None = field(default=None, compare=False)
    # About how many characters it takes to write.
    length: int = field(default=0, compare=False)

    @property
    def drawing(self) -> object:
        """Equal for faces that look alike, whatever they are called."""
        return self.marks, self.html, self.shape

    def markup(self, svg: SvgWriter) -> str:
        """For a box of the class `card`."""
        drawn = f'<svg class="drawn" viewBox="{self.shape.view_box()}">{svg.write(self.marks)}</svg>'
        return (self.html.markup if self.html else "") + (drawn if self.marks else "")


@dataclass
class PrintStack:
    """Copies of one card. `pile` names the deck and section that they are in."""

    front: Face
    back: Face | None
    count: int
    pile: str
    # What its images are called: the same whichever cards are printed with it.
    front_file: str = ""
    back_name: str = ""
    is_aid: bool = False

    @property
    def faces(self) -> list[Face]:
        return [self.front, self.back] if self.back else [self.front]
