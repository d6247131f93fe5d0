"""Single faces for a screen, each drawn only when it is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from deckwright.checks.scope import Scope
from deckwright.files.workspace import Workspace
from deckwright.formula.errors import AlreadyReportedError
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.render.drawing.fonts import FAMILY, built_in
from deckwright.render.drawing.paint import n
from deckwright.render.drawing.svg import font_face
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.face import Face
from deckwright.render.faces.layout import LookOptions
from deckwright.render.faces.painter import DeckPainter
from deckwright.render.faces.shape import PIXELS_PER_MM
from deckwright.render.faces.templating.jinja import environment

_FONTS_KEPT = 32


class ShownFace(NamedTuple):
    """Its markup holds every symbol and image that it uses. Lengths are in CSS pixels."""

    markup: str
    width: float
    height: float


@dataclass
class Showing:
    """A card whose face depends on a value that cannot be read has None."""

    faces: list[ShownFace | None] = field(default_factory=list)
    styles: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    inputs: set[Path] = field(default_factory=set)


class Gallery:
    """Colours and symbols are shared out among the cards of `deck`. A number stands for one of those cards."""

    def __init__(self, deck: Deck, options: LookOptions, workspace: Workspace) -> None:
        self._cards = list(deck.copies())
        self._assets = Assets(workspace, UNWATCHED)
        self._painter = DeckPainter(Scope(deck), options, self._assets)

    def close(self) -> None:
        self._assets.pictures.close()

    def show(self, cards: Sequence[Card | int], backs: bool, progress: Progress) -> Showing:
        faces: list[ShownFace | None] = []
        for done, wanted in enumerate(cards):
            card = self._cards[wanted] if isinstance(wanted, int) else wanted
            progress("Drawing cards", card.name, done, len(cards))
            try:
                faces.append(shown(self._painter.back(card)[0] if backs else self._painter.front(card), self._assets))
            except AlreadyReportedError:
                faces.append(None)
            except DeckwrightError:
                # A template may well fail for want of a value, whose own finding says more.
                if not card.unreadable:
                    raise
                faces.append(None)
        return Showing(faces, styles_for(self._assets), self._painter.findings(), self._assets.workspace.inputs)


def shown(face: Face, assets: Assets) -> ShownFace:
    width, height = face.shape.width * PIXELS_PER_MM, face.shape.height * PIXELS_PER_MM
    margin, drawing_width, drawing_height = face.shape.drawing_box
    markup = face.markup(assets.svg)
    definitions = "".join(assets.svg.definitions_for([markup]))
    return ShownFace(
        f"<style>.card {{ width: {n(width)}px; height: {n(height)}px; }} .drawing, .drawn {{ left: -{margin}px; "
        f"top: -{margin}px; width: {drawing_width}px; height: {drawing_height}px; }}</style>"
        f'<svg class="definitions" aria-hidden="true"><defs>{definitions}</defs></svg>'
        f'<div class="card {face.html.scope if face.html else ""}">{markup}</div>',
        width,
        height,
    )


_font_face = lru_cache(_FONTS_KEPT)(font_face)


@cache
def _card_style() -> str:
    own = f'.card {{ font-family: "{FAMILY}", sans-serif; text-rendering: geometricPrecision; }}'
    return environment().get_template("sheet.css").render() + own


def styles_for(assets: Assets) -> list[str]:
    """Of the faces that have been drawn with them."""
    fonts = (_font_face(font) for font in {built_in(): None} | assets.svg.fonts if font.data)
    return [*fonts, _card_style(), *assets.template_styles]
