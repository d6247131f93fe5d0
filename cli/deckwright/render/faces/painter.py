"""Runs one layout's templates for each card, giving the markup of its front and its back."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import listed, misspelling_of, name_key, quote
from deckwright.model.options import option
from deckwright.model.source import Position, Source
from deckwright.render.faces import colors
from deckwright.render.faces.art import ArtFinder
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.face_data import CardData, first_value
from deckwright.render.faces.face_words import FaceWords, Phrasing
from deckwright.render.faces.framing import Framer
from deckwright.render.faces.layout import Layout
from deckwright.render.faces.look import BACK_SYMBOL, PLAIN_COLOR, TAB, Look
from deckwright.render.faces.pictures.folders import without_ending
from deckwright.render.faces.pictures.images import ImageError
from deckwright.render.faces.pictures.symbols import symbol_mentioned
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.supplies import Supplies
from deckwright.render.faces.templating.own import OwnTemplate
from deckwright.render.faces.templating.running import FaceTemplate, own_template
from deckwright.render.faces.text.card_text import printable
from deckwright.render.faces.text.lettering import SMALLEST_POINTS, Lettering
from deckwright.render.faces.text.reminders import Glossary
from deckwright.render.faces.text.setting import Typesetter

# At this size and below, words that are fine on a standard card need more of its room.
_SMALL_SCALE = 0.85


@dataclass(frozen=True)
class Face:
    name: str
    side: str
    markup: str
    shape: CardShape
    # The class by which a designer's style sheets reach it.
    scope: str = ""


class Stencil:
    """A template, with what it draws with on one shape of card."""

    def __init__(
        self, source: Source | str, shape: CardShape, look: Look, supplies: Supplies, assets: Assets, ink_saver: bool
    ) -> None:
        self._template = FaceTemplate(source)
        self._shape = shape = replace(shape, is_free_form=self._template.is_free_form)
        self.own = OwnTemplate(source, assets, shape, supplies) if isinstance(source, Source) else None
        self.canvas, self.framer = Canvas(look, assets, shape, ink_saver), Framer(assets, shape, look.spec.art)
        self.lettering = Lettering(
            Typesetter(assets.fonts, self.canvas.symbol_in_text),
            self.own.typeface if self.own else supplies.typefaces.get,
            lambda name: look.symbol(name) is not None,
            shape.scale,
        )
        self._names: dict[str, Any] = {
            "W": shape.design_width,
            "H": shape.design_height,
            "bleed": shape.overlap / shape.scale,
            "view_box": shape.view_box,
            "scale": shape.scale,
            "is_small": shape.scale <= _SMALL_SCALE,
            "ink_saver": ink_saver,
            **self.canvas.helpers(),
            **self.framer.helpers(),
            **self.lettering.helpers(),
        }

    def paint(self, names: dict[str, Any], card: Card, side: str) -> Face:
        self.lettering.start_card()
        markup, name = self._template.render(self._names | names, card.name), printable(card.name)
        if self.own:
            return Face(name, side, self.own.clean(markup, self.lettering.boxes), self._shape, self.own.scope)
        return Face(name, side, "".join([*map(str.strip, markup.split("\n")), *self.lettering.boxes]), self._shape)


class Painter:
    def __init__(self, scope: Scope, layout: Layout, assets: Assets, ink_saver: bool) -> None:
        self._scope = scope
        self._layout = layout
        self.supplies = supplies = Supplies(layout, scope.deck, assets)
        views = [scope.view(card) for card in scope.deck.copies()]
        has_tabs = len({view.card.sheet for view in views} - {None}) > 1
        self.look = look = Look(scope.ruleset, layout, assets.workspace, supplies.icons, has_tabs)

        def values_of(name: str | None) -> set[str]:
            return {value for view in views if (value := first_value(CardData(view), name))} if name else set()

        keywords = supplies.keywords()
        for keyword in keywords:
            if keyword.icon and (symbol := look.symbol_at(keyword.icon.text, keyword.icon)):
                look.name_symbol(keyword.word.removesuffix(" N").removesuffix(" X"), symbol)
        look.learn(values_of(look.color_by), values_of(look.symbol_by))
        look.learn_values(look.back_by, values_of(look.back_by) | (values_of(TAB) if has_tabs else set()))
        self._has_tabs = has_tabs
        self._phrasing = Phrasing(look, Glossary(keywords), views)
        self.art = ArtFinder(look, supplies, assets, scope.ruleset)
        self._stencils: list[Stencil] = []

        @cache
        def stencil(shape: CardShape, *key: str) -> Stencil:
            built_in = "back.html" if key else f"faces/{layout.spec.template}.html"
            source = own_template(assets.workspace, layout, *key) or built_in
            self._stencils.append(Stencil(source, shape, look, supplies, assets, ink_saver))
            return self._stencils[-1]

        self._stencil = stencil
        self._backs: dict[tuple[CardShape, str | None], Face] = {}
        self._findings: list[Finding] = []
        self._names: dict[str, Any] = {
            "INK": colors.INK,
            "WHITE": colors.WHITE,
            "ACCENTS": colors.ROTATION,
            "game": scope.ruleset.title,
            "settings": scope.ruleset.settings,
            "stats": look.stats,
            "subtitle": look.subtitle,
            "title_of": lambda name: self._phrasing.replace(look.label(name)),
            "color_of": lambda value: look.color(value) or PLAIN_COLOR,
            "has_symbol": lambda name: look.symbol(name) is not None,
        }

    def front(self, card: Card, shape: CardShape) -> Face:
        stencil = self._stencil(shape)
        names = self._card_names(card, stencil)
        names["cost_width"] = partial(_cost_width, names["cost_text"](), stencil.lettering)
        names["image"], symbol = self.art.of_card(card, self._words(card), stencil.framer)
        is_illustrated = self.look.spec.illustrate and "name" in card.fields
        names["illustration"] = symbol or (
            symbol_mentioned(card.original_name, things_only=True) if is_illustrated else None
        )
        face = stencil.paint(names, card, "front")
        self._report_lettering(card, stencil.lettering)
        return face

    def art_file(self, card: Card) -> Path | None:
        """Any fault is left for `front` to report."""
        with suppress(ImageError):
            if isinstance(found := self.art.find(card, self._words(card)), Path):
                return found
        return None

    def _words(self, card: Card) -> Callable[[str], str]:
        return FaceWords(self._scope.view(card), self._phrasing, strict=False).words

    def _card_names(self, card: Card, stencil: Stencil) -> dict[str, Any]:
        view, look = self._scope.view(card), self.look
        words, tab = FaceWords(view, self._phrasing, strict=bool(stencil.own)), card.sheet if self._has_tabs else None
        return (
            self._names
            | words.helpers()
            | {
                "card": words.card,
                "has_name": words.has_name,
                "tab": tab,
                "color": look.color(first_value(CardData(view), look.color_by) or tab) or PLAIN_COLOR,
                "emblem": first_value(CardData(view), look.symbol_by) or tab,
                "seed": zlib.crc32(card.original_name.encode()),
            }
        )

    def back(self, card: Card, shape: CardShape) -> Face:
        look, stencil = self.look, self._stencil(shape, "back")
        value = first_value(CardData(self._scope.view(card)), look.back_by)
        if stencil.own or (shape, value) not in self._backs:
            own = next((key for key in look.back.images if value and name_key(key) == name_key(value)), None)
            written, key = (look.back.images[own], ("images", own)) if own else (look.back.image, ("image",))
            at: Position = self._layout.at("back", *key)
            if value and not own and without_ending(value) != value:
                written, at = value, card.places.get(look.back_by or "") or card.at
            image = self.art.of_back(written, at, stencil.framer) if written else None
            names = self._card_names(card, stencil) | {
                "image": image,
                "illustration": None,
                "color": look.color(value) or look.back_color,
                "emblem": value if value and not (look.back_by == TAB and look.back.symbol) else BACK_SYMBOL,
                "caption": value or look.back.text or self._scope.ruleset.title,
            }
            self._backs[shape, value] = stencil.paint(names, card, "back")
        return replace(self._backs[shape, value], name=printable(card.name))

    def back_name(self, card: Card) -> str:
        """What tells its back from the others, if anything but the card itself does."""
        return first_value(CardData(self._scope.view(card)), self.look.back_by) or ""

    def _report_lettering(self, card: Card, lettering: Lettering) -> None:
        def warn(rule: str, message: str, hint: str, *figures: Any) -> None:
            self._findings.append(card.finding(rule, f"{card.name}: {message}", hint, None, "warning", *figures))

        for start, points in lettering.too_small:
            outcome = f"so it is set at {points:g} pt" if points else "and some of it is cut off"
            message = f"{quote(start + ' ...')} does not fit at a readable size, {outcome}."
            warn("text-fit", message, f"Shorten it, or print a larger {option('size')}.", points, SMALLEST_POINTS)
        for name in sorted(lettering.unknown_symbols):
            if near := misspelling_of(name, self.look.symbol_names()):
                warn(
                    "unknown-symbol",
                    f"there is no symbol {{{name}}}, so it is printed as text.",
                    f"Did you mean {{{near}}}?",
                )
        for font, characters in lettering.missing_glyphs.items():
            hint = "A font on this computer is used if it has one; look at the card before you print it."
            warn("missing-glyph", f"{font} has no {listed(sorted(characters), 'or', 6)}.", hint)
        if any(isinstance(text, str) and "\0" in text for text in card.fields.values()):
            warn("missing-glyph", "it has an invisible NUL character, which is left out.", "Delete that.")

    def findings(self) -> list[Finding]:
        findings = self._findings + self.supplies.findings + self.art.findings
        for stencil in self._stencils:
            findings += stencil.own.findings if stencil.own else []
            for path, error in stencil.canvas.broken_symbols.items():
                at = self.look.symbol_places.get(path) or Position(Source(str(path)))
                message = f"The symbol {quote(path.name)} {error}, so a ring is printed."
                findings.append(Finding("image", message, error.hint, at, "warning"))
        return findings


def _cost_width(cost: str, lettering: Lettering, height: float) -> float:
    """The room that a cost needs in a corner: a circle for a number, and up to a third of a card for resources."""
    if len(cost) <= 3 and "{" not in cost:
        return height
    return min(23, max(height + 0.1, lettering.label_width(cost, 15 if "{" in cost else 11, 900, symbols=True) + 3.6))
