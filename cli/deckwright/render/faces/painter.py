"""Runs a game's templates for each card, giving the markup of its front and its back."""

from dataclasses import dataclass
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import listed, misspelling_of, name_key, quote
from deckwright.model.options import option
from deckwright.model.source import Position, Source
from deckwright.render.faces import colors
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.face_data import CardData, FaceData, first_value
from deckwright.render.faces.images import ImageError, path_of
from deckwright.render.faces.lettering import SMALLEST_POINTS, Lettering
from deckwright.render.faces.look import BACK_SYMBOL, PLAIN_COLOR, Look
from deckwright.render.faces.sanitizer import Sanitizer
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.symbols import outlines, symbol_called
from deckwright.render.faces.templating import FaceTemplate

# At this size and below, words that are fine on a standard card need more of its room.
_SMALL_SCALE = 0.85


@dataclass(frozen=True)
class Face:
    name: str
    side: str
    markup: str


class Painter:
    """Paints the cards of one deck. `template` is the designer's own, if there is one."""

    def __init__(
        self, scope: Scope, assets: Assets, shape: CardShape, ink_saver: bool, template: Source | None
    ) -> None:
        self._scope = scope
        self._assets = assets
        self._shape = shape
        self._look = look = Look(scope.ruleset, assets.workspace)
        cards = [CardData(scope.view(card)) for card in scope.deck.copies()]

        def values_of(name: str | None) -> set[str]:
            return {value for card in cards if (value := first_value(card, name))} if name else set()

        look.learn(values_of(look.color_by), values_of(look.symbol_by))
        look.learn_backs(values_of(look.back.by))
        self._canvas = Canvas(look, assets, shape, ink_saver)
        self._lettering = Lettering(look, self._canvas, assets, shape.scale)
        self._template = FaceTemplate(template or f"faces/{look.spec.template}.html")
        self._sanitizer = template and Sanitizer(template, assets, shape)
        self._backs: dict[str | None, str] = {}
        self._findings: list[Finding] = []
        bleed = shape.overlap / shape.scale
        self._names: dict[str, Any] = {
            "W": shape.design_width,
            "H": shape.design_height,
            "bleed": bleed,
            "view_box": shape.view_box,
            "scale": shape.scale,
            "is_small": shape.scale <= _SMALL_SCALE,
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
            **self._canvas.helpers(),
            **self._lettering.helpers(),
        }

    def front(self, card: Card) -> Face:
        names = FaceData(self._scope.view(card), self._look, strict=bool(self._sanitizer)).names()
        written = card.fields.get("image")
        has_file = written and not symbol_called(written)
        names["image"] = (
            self._image(written, card.places.get("image") or card.at, card) if written and has_file else None
        )
        names["color"] = names["color"] or PLAIN_COLOR
        markup = self._paint(self._template, names, card.name)
        self._report_lettering(card, self._lettering)
        return Face(card.name, "front", markup)

    def back(self, card: Card) -> Face:
        look = self._look
        value = first_value(CardData(self._scope.view(card)), look.back.by)
        if value not in self._backs:
            own = next((key for key in look.back.images if value and name_key(key) == name_key(value)), None)
            written, path = (look.back.images[own], ("images", own)) if own else (look.back.image, ("image",))
            names = {
                "image": written and self._image(written, self._scope.ruleset.places["print", "back", *path], None),
                "color": look.color(value) or look.back_color,
                "emblem": value or BACK_SYMBOL,
                "words": value or look.back.text or self._scope.ruleset.title,
            }
            self._backs[value] = self._paint(FaceTemplate("back.html"), names, card.name)
        return Face(card.name, "back", self._backs[value])

    def _paint(self, template: FaceTemplate, names: dict[str, Any], card_name: str) -> str:
        self._lettering.start_card()
        markup = template.render(self._names | names, card_name)
        if template.source and self._sanitizer:
            return self._sanitizer.clean(markup + "".join(self._lettering.boxes))
        return "".join([*map(str.strip, markup.split("\n")), *self._lettering.boxes])

    def _image(self, written: str, at: Position, card: Card | None) -> str | None:
        try:
            path = path_of(self._assets.workspace, written, at)
            return f"#{self._assets.image(path, *self._shape.outer, crop=True)}"
        except ImageError as error:
            message = (
                f"{card.name if card else 'The back'}: the image {quote(written)} {error}, so an emblem is printed."
            )
            self._findings.append(
                Finding("image", message, error.hint, at, "warning", *((card.name, card.id) if card else (None, None)))
            )
            return None

    def _report_lettering(self, card: Card, lettering: Lettering) -> None:
        for start, points in lettering.too_small:
            outcome = f"so it is set at {points:g} pt" if points else "and some of it is cut off"
            message = f"{card.name}: {quote(start + ' ...')} does not fit at a readable size, {outcome}."
            hint = f"Shorten it, or print a larger {option('size')}."
            self._findings.append(card.finding("text-fit", message, hint, None, "warning", points, SMALLEST_POINTS))
        for name in sorted(lettering.unknown_symbols):
            if near := misspelling_of(name, [*self._look.spec.symbols, *outlines()]):
                message = f"{card.name}: there is no symbol {{{name}}}, so it is printed as text."
                self._findings.append(
                    card.finding("unknown-symbol", message, f"Did you mean {{{near}}}?", None, "warning")
                )
        if lettering.missing_glyphs:
            message = f"{card.name}: the embedded font has no {listed(sorted(lettering.missing_glyphs), 'or', 6)}."
            hint = "A font on this computer is used if it has one; look at the card before you print it."
            self._findings.append(card.finding("missing-glyph", message, hint, None, "warning"))

    def findings(self) -> list[Finding]:
        symbols = [
            Finding(
                "image",
                f"The symbol {quote(path.name)} {error}, so a ring is printed.",
                error.hint,
                self._look.symbol_places[path],
                "warning",
            )
            for path, error in self._canvas.broken_symbols.items()
        ]
        return self._findings + symbols + (self._sanitizer.findings if self._sanitizer else [])
