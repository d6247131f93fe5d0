"""Runs a game's template for each card, giving the markup of its face."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, Template
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from deckwright.checks.scope import Scope
from deckwright.load.files import is_web_address
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import listed, quote, suggest
from deckwright.model.values import show
from deckwright.render import colors
from deckwright.render.assets import Assets
from deckwright.render.canvas import Canvas, n
from deckwright.render.face_data import CardData, FaceData, first_value
from deckwright.render.images import ImageError
from deckwright.render.lettering import SMALLEST_POINTS, Lettering
from deckwright.render.look import PLAIN_COLOR, Look
from deckwright.render.paper import CardShape
from deckwright.render.symbols import symbol_called

TEMPLATES = Path(__file__).parent / "templates"


@dataclass(frozen=True)
class Face:
    name: str
    side: str
    markup: str


@cache
def environment() -> ImmutableSandboxedEnvironment:
    jinja = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters |= {"n": n, "show": show, "darker": colors.darker, "lighter": colors.lighter}
    return jinja


def built_in_faces() -> list[str]:
    return sorted(path.stem for path in (TEMPLATES / "faces").iterdir())


class Painter:
    """Paints the cards of one deck. What goes wrong with a card is left in `findings`."""

    def __init__(self, scope: Scope, assets: Assets, shape: CardShape, ink_saver: bool = False) -> None:
        self._scope = scope
        self._assets = assets
        self._shape = shape
        self._look = look = Look(scope.ruleset)
        cards = [CardData(scope.view(card)) for card in scope.deck.copies()]
        look.learn(*({first_value(card, name) or "" for card in cards} - {""} for name in (look.color_by, look.symbol_by)))
        self._canvas = canvas = Canvas(look, assets, shape, ink_saver)
        self._template = self._built_in_template()
        self.findings: list[Finding] = []
        self._names: dict[str, Any] = {
            "W": shape.design_width,
            "H": shape.design_height,
            "INK": colors.INK,
            "WHITE": colors.WHITE,
            "ink_saver": ink_saver,
            "game": scope.ruleset.title,
            "settings": scope.ruleset.settings,
            "stats": look.stats,
            "subtitle": look.subtitle,
            "title_of": look.label,
            "color_of": lambda value: look.color(value) or PLAIN_COLOR,
            "has_symbol": lambda name: look.symbol(name) is not None,
            **{name: getattr(canvas, name) for name in ("background", "rect", "circle", "polygon", "symbol", "on", "is_picture")},
        }

    def _built_in_template(self) -> Template:
        name = self._look.spec.template
        if name not in built_in_faces():
            at = self._scope.ruleset.places["print", "template"]
            raise DeckwrightError(Finding("invalid-ruleset", f"There is no face called {quote(name)}.", suggest(name, built_in_faces()), at))
        return environment().get_template(f"faces/{name}.svg")

    def front(self, card: Card) -> Face:
        lettering = Lettering(self._look, self._canvas, self._assets, self._shape.scale)
        names = self._names | FaceData(self._scope.view(card), self._look).names()
        names["color"] = names["color"] or PLAIN_COLOR
        names["image"] = self._image(card)
        names |= {name: getattr(lettering, name) for name in ("label", "label_width", "text", "text_height")}
        drawing = self._template.render(names)
        self._report_lettering(card, lettering)
        return Face(card.name, "front", self._layers(drawing, lettering))

    def _layers(self, drawing: str, lettering: Lettering) -> str:
        shape, bleed = self._shape, self._shape.overlap / self._shape.scale
        view = f"{n(-bleed)} {n(-bleed)} {n(shape.design_width + 2 * bleed)} {n(shape.design_height + 2 * bleed)}"
        compact = "".join(filter(None, map(str.strip, drawing.split("\n"))))
        return Markup(f'<svg class="drawing" viewBox="{view}" preserveAspectRatio="none">{compact}</svg>{"".join(lettering.boxes)}')

    def _image(self, card: Card) -> str | None:
        written = card.fields.get("image")
        if not written or symbol_called(written):
            return None
        at = card.places.get("image") or card.at
        try:
            if is_web_address(written) or written.startswith("data:"):
                raise ImageError("is a web address, and nothing is fetched", "Download it, and name the file.")
            return self._assets.image(at.source.resolve(written), *self._shape.outer, crop=True)
        except ImageError as error:
            message = f"{card.name}: the image {quote(written)} {error}, so an emblem is printed."
            self.findings.append(card.finding("image", message, error.hint, at, "warning"))
            return None

    def _report_lettering(self, card: Card, lettering: Lettering) -> None:
        for start, points in lettering.too_small:
            outcome = f"so it is set at {points:g} pt" if points else "and some of it is cut off"
            message = f"{card.name}: {quote(start + ' ...')} does not fit at a readable size, {outcome}."
            hint = "Shorten it, or print a larger --size."
            self.findings.append(card.finding("text-fit", message, hint, None, "warning", points, SMALLEST_POINTS))
        if lettering.missing_glyphs:
            message = f"{card.name}: the embedded font has no {listed(sorted(lettering.missing_glyphs), 'or', 6)}."
            hint = "A font on this computer is used if it has one; look at the card before you print it."
            self.findings.append(card.finding("missing-glyph", message, hint, None, "warning"))

    def symbol_findings(self) -> list[Finding]:
        ruleset = self._scope.ruleset
        return [
            Finding("image", f"The symbol image {quote(text)} {error}, so a ring is printed.", error.hint, at, "warning")
            for key, text in self._look.spec.symbols.items()
            if (error := self._canvas.broken_symbols.get((at := ruleset.places["print", "symbols", key]).source.resolve(text)))
        ]
