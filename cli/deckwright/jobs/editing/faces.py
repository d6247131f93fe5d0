"""The faces of the cards that are on a screen. A designer's own template runs only in a worker."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from deckwright.files.worker import Worker
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import Finding
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.render.drawing.fonts import BUILT_IN_STYLES, FAMILY, built_in
from deckwright.render.drawing.svg import font_face
from deckwright.render.faces.layout import LookOptions as LookOptions
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.templating.running import own_templates
from deckwright.render.gallery import Gallery
from deckwright.render.gallery import Showing as Showing
from deckwright.render.isolation import run_template

_CARDS_AT_ONCE = 100
# In a worker, the gallery that it was last sent.
_held: list[Gallery] = []


def page_font(name: str) -> bytes | None:
    """The cards' typeface serves the page too, in a style such as Bold."""
    return next((built_in(*style).data for style, its_name in BUILT_IN_STYLES.items() if its_name == name), None)


def page_font_rules() -> str:
    """CSS that fetches each `page_font`. The page has it under a second name, which no template may take."""
    return "".join(
        f'@font-face {{ font-family: "{family}"; font-weight: {weight}; src: url("fonts/{name}"); '
        f"font-style: {'italic' if is_italic else 'normal'}; }}\n"
        for family in (FAMILY, "Studio Sans")
        for (weight, is_italic), name in BUILT_IN_STYLES.items()
    )


@cache
def embedded_page_fonts() -> set[str]:
    """The styles of a face that need not be sent, since the page has those fonts."""
    return {font_face(built_in(*style)) for style in BUILT_IN_STYLES}


class FaceDrawer:
    """Keeps what it has worked out for as long as it is given the same deck. Any thread may use it."""

    def __init__(self, options: LookOptions) -> None:
        self.workspace = Workspace()
        # Those with unsaved changes. Replace it, and do not change it.
        self.designs: Mapping[Path, bytes] = {}
        self._laid: Mapping[Path, bytes] = self.designs
        self._options = options
        self._lock = threading.Lock()
        self._worker = Worker(limits.TEMPLATE_MEMORY_BYTES)
        self._deck: Deck | None = None
        self._gallery: Gallery | None = None
        self._numbers: dict[Card, int] = {}

    def close(self) -> None:
        self._worker.close()
        if self._gallery:
            self._gallery.close()

    def show(self, deck: Deck, cards: Sequence[Card], backs: bool = False) -> Showing:
        """`deck` has the cards among which colours are shared out."""
        with self._lock:
            designs = self.designs
            is_new, self._deck, self._laid = deck is not self._deck or designs is not self._laid, None, designs
            self.workspace.lay_only(designs)
            layouts = layouts_of(deck.ruleset, self._options)
            if templates := own_templates(self.workspace, layouts):
                if is_new:
                    self._numbers = {card: number for number, card in enumerate(deck.copies())}
                # A card brings its whole file along, so the worker is sent the deck once and numbers after that.
                sent = (
                    (replace(deck, pool=None), self._options, Workspace(designs)) if is_new or self._gallery else None
                )
                work = partial(_show_in_worker, sent, [self._numbers.get(card, card) for card in cards], backs)
                self._drop_gallery()
                showing = run_template(self._worker, work, templates[0], UNWATCHED)
                self.workspace.inputs |= showing.inputs
            else:
                if is_new or not self._gallery:
                    self._drop_gallery()
                    self._gallery = Gallery(deck, self._options, self.workspace)
                showing = self._gallery.show(cards, backs, UNWATCHED)
            self._deck = deck
            return showing

    def _drop_gallery(self) -> None:
        if self._gallery:
            self._gallery.close()
        self._gallery = None


def face_findings(deck: Deck, options: LookOptions, designs: Mapping[Path, bytes], progress: Progress) -> list[Finding]:
    """Draws every card, only to hear what is wrong with it."""
    cards, findings = list(deck.copies()), list[Finding]()
    with closing(FaceDrawer(options)) as drawer:
        drawer.designs = designs
        for start in range(0, len(cards), _CARDS_AT_ONCE):
            progress("Checking the faces", "", start, len(cards))
            findings = drawer.show(deck, cards[start : start + _CARDS_AT_ONCE]).findings
    return findings


def _show_in_worker(
    sent: tuple[Deck, LookOptions, Workspace] | None, cards: Sequence[Card | int], backs: bool, progress: Progress
) -> Showing:
    if sent:
        while _held:
            _held.pop().close()
        _held.append(Gallery(*sent))
    return _held[0].show(cards, backs, progress)
