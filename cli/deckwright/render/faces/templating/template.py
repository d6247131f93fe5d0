"""A template with its helpers, on one shape of card: it turns a card's values into a face."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.source import Position, Source
from deckwright.render.drawing.marks import Box, Group, Mark, Shape, Symbol, Text, TextRun, Transform
from deckwright.render.drawing.paint import rgba
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.face import Face
from deckwright.render.faces.framing import Art
from deckwright.render.faces.look import Look
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.supplies import Supplies
from deckwright.render.faces.templating.running import CompiledTemplate, template_problem
from deckwright.render.faces.templating.svg_reader import NeedsBrowserError, SvgReader
from deckwright.render.faces.templating.text_helpers import TextHelpers
from deckwright.render.faces.text.card_text import printable
from deckwright.render.faces.text.lettering import TextFlaws

_remembered = lru_cache(maxsize=4096)
# At this size and below, words that are fine on a standard card need more of its room.
_SMALL_SCALE = 0.85
_MADE = re.compile(r"<(dw-[0-9]+/>)")
# About what SVG takes to write a mark, beside its path or its words.
_MARK_CHARACTERS = 80


class FaceTemplate:
    """A helper that draws gives a tag that stands for its mark, so that the mark can pass through macros and groups."""

    has_art = True

    def __init__(
        self, source: Source | str, shape: CardShape, look: Look, supplies: Supplies, ink_saver: bool, inset: float = 0
    ) -> None:
        """With `inset`, it draws a card that is so much smaller on every side, and its bleed makes up the rest."""
        self._template = CompiledTemplate(source)
        self._shape, self._inset = shape, inset
        smaller = shape.width - 2 * inset, shape.height - 2 * inset
        shape = CardShape(*smaller, shape.bleed + inset, self._template.is_free_form)
        self._svg = supplies.assets.svg
        self.canvas = canvas = Canvas(look, supplies, shape, ink_saver, shape.scale)
        self.own = None
        if isinstance(source, Source):
            from deckwright.render.faces.templating.own import OwnTemplate

            self.own = OwnTemplate(source, canvas)
        self.text = TextHelpers(canvas, self.own.typeface if self.own else supplies.typefaces.get)
        self._made: dict[str, Mark] = {}
        drawing = Box(*map(float, shape.view_box().split()))
        self._reader = SvgReader(self._made, self._linked_image, drawing, Box(0, 0, shape.width, shape.height))
        drawers = canvas.background, canvas.rect, canvas.circle, canvas.symbol
        self._names: dict[str, Any] = {
            "W": shape.design_width,
            "H": shape.design_height,
            "bleed": shape.overlap / shape.scale,
            "view_box": shape.view_box(shape.scale),
            "scale": shape.scale,
            "is_small": shape.scale <= _SMALL_SCALE,
            "ink_saver": ink_saver,
            # Most shapes are the same from card to card, and are made only once.
            **{draw.__name__: _remembered(partial(self._tag, draw)) for draw in drawers},
            "polygon": self._polygon,
            "picture": _remembered(partial(self._tag, self._picture)),
            "full_bleed": _remembered(partial(self._tag, self._full_bleed)),
            "on": _remembered(canvas.on),
            "is_picture": _remembered(canvas.is_picture),
            **self.text.by_name(),
        }
        self._known_polygon = _remembered(partial(self._tag, canvas.polygon))

    def paint(self, names: dict[str, Any], card: Card, side: str) -> Face:
        self.text.start_face()
        if "cost_text" in names:
            names = names | {"cost_width": lambda height: self._cost_width(names["cost_text"](), height)}
        markup, name = self._template.render(self._names | names, card.name), printable(card.name)
        texts = tuple(self.text.marks)
        runs = [part for text in texts for line in text.lines for part in line]
        length = len(markup) + _MARK_CHARACTERS * (markup.count("<") + len(runs))
        length += sum([len(run.text) for run in runs if type(run) is TextRun])
        if not self.own:
            marks = (*self._reader.read(markup), *texts)
            marks = (Group(marks, Transform(x=self._inset, y=self._inset)),) if self._inset else marks
            return Face(name, side, marks, self._shape, length=length)
        made = [self._made[tag] for tag in _MADE.findall(markup) if tag in self._made]
        length += sum(len(mark.path) for mark in made if isinstance(mark, Shape))
        if length > limits.FACE_CHARACTERS:
            message = f"The template draws more than the limit of {limits.FACE_CHARACTERS:,} characters for {name}."
            raise template_problem(message, None, self.own.place_of("{"))
        try:
            for color in {color for mark in (*made, *texts) for color in _colors(mark)}:
                if not rgba(color):
                    raise NeedsBrowserError(color)
            return Face(name, side, (*self._reader.read(markup), *texts), self._shape, length=length)
        except NeedsBrowserError as error:
            need: tuple[str, Position] = str(error)[:40], self.own.place_of(str(error))
        markup = _MADE.sub(
            lambda tag: self._svg.write([self._made[tag[1]]]) if tag[1] in self._made else tag[0], markup
        )
        if all(rgba(color) for text in texts for color in _colors(text)):
            return Face(name, side, texts, self._shape, self.own.html(markup), need, length)
        # Text in such a colour as `var(--ink)` has to be cleaned too.
        html, over = (self.own.html(each) for each in (markup, Face(name, side, texts, self._shape).markup(self._svg)))
        return Face(name, side, (), self._shape, html._replace(markup=html.markup + over.markup), need, length)

    @property
    def text_flaws(self) -> TextFlaws:
        """Of the face that was painted last."""
        return self.text.flaws

    def findings(self) -> list[Finding]:
        return self.own.findings if self.own else []

    def _tag(self, draw: Callable[..., Mark | None], *arguments: Any, **options: Any) -> Markup:
        if not (mark := draw(*arguments, **options)):
            return Markup()
        self._made[tag := f"dw-{len(self._made)}/>"] = mark
        return Markup(f"<{tag}")

    def _polygon(self, points: Any, *arguments: Any, **options: Any) -> Any:
        return self._known_polygon(tuple(map(tuple, points)), *arguments, **options)

    def _art(self, image: object) -> Art | None:
        """The card's own, or a file that the template names."""
        known = self.canvas.framer.linked(str(image))
        return known or (self.own.image(str(image)) if image and self.own else None)

    def _picture(self, image: object, x: float, y: float, w: float, h: float, fit: str | None = None) -> Mark | None:
        framer, window = self.canvas.framer, Box(x, y, w, h)
        if not (art := self._art(image)):
            return None
        return framer.picture(art, window, fit) if fit or art == image else framer.centred(art, window)

    def _full_bleed(self, image: object, centred: bool = False) -> Mark | None:
        art = self._art(image)
        return self.canvas.framer.full_bleed(art, centred or art != image) if art else None

    def _linked_image(self, link: str, window: Box) -> Mark | None:
        if link.startswith("#") and not self.canvas.framer.linked(link):
            raise NeedsBrowserError(link)
        art = self._art(link)
        return self.canvas.framer.centred(art, window) if art else None

    def _cost_width(self, cost: str, height: float) -> float:
        """The room that a cost needs in a corner: a circle for a number, and up to a third of a card for resources."""
        if len(cost) <= 3 and "{" not in cost:
            return height
        width = self.text.label_width(cost, 15 if "{" in cost else 11, 900, symbols=True)
        return min(23, max(height + 0.1, width + 3.6))


def _colors(mark: Mark | TextRun) -> Iterator[str]:
    match mark:
        case Shape(_, fill, stroke):
            yield from [fill] if isinstance(fill, str) else []
            yield from [stroke.color] if stroke else []
        case Symbol():
            yield mark.color
        case TextRun():
            yield mark.pen.color
        case Text():
            yield from (color for line in mark.lines for part in line for color in _colors(part))
        case Group():
            yield from (color for part in mark.marks for color in _colors(part))
