"""One design while it is being changed: its boxes on a card, and how every card fares in one of them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple, cast

from deckwright.checks.scope import Scope
from deckwright.files.paths import real_path
from deckwright.files.workspace import Workspace
from deckwright.model.deck import Card, Deck
from deckwright.model.design_spec import BoxPath
from deckwright.model.finding import DeckwrightError, Finding, in_reading_order
from deckwright.model.print_spec import BackSpec
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.render.drawing.marks import Box, Transform
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.designs.design_template import DesignTemplate
from deckwright.render.faces.designs.filling import FilledBox
from deckwright.render.faces.designs.placing import Placer, turn_of
from deckwright.render.faces.designs.reader import design_file, read_design
from deckwright.render.faces.face import Face
from deckwright.render.faces.layout import Layout, LookOptions
from deckwright.render.faces.painter import DeckPainter
from deckwright.render.gallery import Showing, shown, styles_for

_STRAINED, _ART_AT_ONCE = 4, 4


class BoxPlace(NamedTuple):
    """`transform` takes `box` to millimetres from the cut's top left. A box with nothing to show is not drawn."""

    path: BoxPath
    box: Box
    transform: Transform
    is_drawn: bool


class Proof(NamedTuple):
    showing: Showing
    places: list[BoxPlace]


class Strain(NamedTuple):
    """Each list has the worst first."""

    hardest: list[Card]
    unfit: list[Card]
    # How many cards draw the box at all.
    drawn: int


class Proofer:
    """`cards` are those that print with the design or, if none does yet, all. Raises DeckwrightError."""

    def __init__(
        self, deck: Deck, workspace: Workspace, file: str, is_back: bool = False, options: LookOptions | None = None
    ) -> None:
        self._workspace = workspace
        self._file = file
        self._key = ("back",) if is_back else ()
        self.design = read_design(workspace, file)
        self._assets = Assets(workspace, UNWATCHED)
        self._painter = painter = DeckPainter(Scope(deck), options or LookOptions(), self._assets)
        self.shape = painter.shape
        uses = cache(self._is_used_by)
        self.cards = [card for card in deck.copies() if uses(painter.layout_of(card))]
        self.is_in_use = bool(self.cards)
        if not self.is_in_use:
            self.cards = list(deck.copies())
            for layout in painter.layouts:
                self._put_in(layout)
        self._names = cache(self._find_names)
        self._contents: dict[BoxPath, list[tuple[Card, DesignTemplate, tuple[FilledBox, ...]]]] = {}
        self.reread()

    def close(self) -> None:
        self._assets.pictures.close()

    def _is_used_by(self, layout: Layout) -> bool:
        file = design_file(self._workspace, layout, *self._key)
        return file is not None and real_path(file) == real_path(self._file)

    def _put_in(self, layout: Layout) -> None:
        back = (layout.spec.back or BackSpec.model_construct()).model_copy(update={"template": self._file})
        layout.spec = layout.spec.model_copy(update={"back": back} if self._key else {"template": self._file})
        layout.given.add((*self._key, "template"))

    def reread(self) -> None:
        """Takes up a change to the design's file. If that raises DeckwrightError, the design stays as it was."""
        design, shapes = read_design(self._workspace, self._file), self._painter.shapes
        try:
            self._painter.measure()
            for template in set(map(self._template, self.cards)):
                template.use(design)
        except DeckwrightError:
            self._painter.shapes = shapes
            raise
        self.design, self._contents = design, {}

    def _template(self, card: Card) -> DesignTemplate:
        template = self._painter.painter_of(card).template(self._painter.shape(card), *self._key)
        return cast(DesignTemplate, template)

    def _find_names(self, card: Card, template: DesignTemplate, with_art: bool) -> dict[str, Any]:
        painter, shape = self._painter.painter_of(card), self._painter.shape(card)
        return painter.back_names(card, shape) if self._key else painter.front_names(card, shape, with_art)

    def _face(self, card: Card) -> Face:
        template = self._template(card)
        return template.paint(self._names(card, template, template.has_art), card, "back" if self._key else "front")

    def faces(self, cards: list[Card]) -> Showing:
        return Showing([shown(self._face(card), self._assets) for card in cards], styles_for(self._assets))

    def proof(self, card: Card) -> Proof:
        """Places are from back to front. A box in a row or column has one only if it is drawn."""
        template, showing = self._template(card), self.faces([card])
        drawn = template.places(self._names(card, template, template.has_art), card)
        first = {place.path: place for place in reversed(drawn)}
        placer, places = template.placer, dict[BoxPath, BoxPlace]()
        for path, box in self.design.boxes.items():
            if place := first.get(path):
                places[path] = BoxPlace(path, place.box, place.transform, True)
            elif len(path) == 2 or (path[-2] == "group" and path[:-2] in places):
                around, outer = places[path[:-2]][1:3] if len(path) > 2 else (placer.card, placer.to_card)
                room = placer.room_of(path, around)
                turn = turn_of(box, room) or Transform()
                places[path] = BoxPlace(path, room, turn.then(outer), False)
        return Proof(showing, list(places.values()))

    def strain(self, path: BoxPath, progress: Progress = UNWATCHED, **keys: Any) -> Strain:
        """`keys` are tried in place of the box's own, such as the `at` to which it is being dragged."""
        outermost, design = path[:2], self.design.with_box(path, **keys)
        if outermost not in self._contents:
            with_art = any(self._template(card).needs_art(outermost) for card in self.cards[:1])
            if with_art and not self._key:
                self._read_art(progress)
            self._contents[outermost] = [
                (card, template, repeats)
                for card, template in ((card, self._template(card)) for card in self._each_card(progress))
                for repeats in template.contents(self._names(card, template, with_art), card, [outermost])
            ]
        placer_of = cache(lambda template: Placer(design, template.painter))

        @cache
        def measured(template: DesignTemplate, repeats: tuple[FilledBox, ...]) -> tuple[bool, float] | None:
            progress.stop_if_cancelled()
            places = placer_of(template).draw(repeats, has_marks=False).places
            within = [place for place in places if place.path[: len(path)] == path]
            is_unfit = any(place.flaw and place.flaw.rule != "image" for place in within)
            return (is_unfit, max(place.load for place in within)) if within else None

        loads = {card: load for card, *filled in self._contents[outermost] if (load := measured(*filled))}
        ranked = sorted(loads, key=loads.__getitem__, reverse=True)
        return Strain(ranked[:_STRAINED], [card for card in ranked if loads[card][0]], len(ranked))

    def _read_art(self, progress: Progress) -> None:
        """A few at a time, so that a change to the design need not share the cores with all the rest."""
        for start in range(0, len(self.cards), _ART_AT_ONCE):
            progress.stop_if_cancelled()
            self._painter.read_art(self.cards[start : start + _ART_AT_ONCE])

    def _each_card(self, progress: Progress) -> Iterator[Card]:
        for card in self.cards:
            progress.stop_if_cancelled()
            yield card

    def flawed(self) -> dict[tuple[BoxPath, str, str], list[Card]]:
        """Among the cards that have been drawn, those with each box, rule and problem."""
        cards: dict[tuple[BoxPath, str, str], list[Card]] = {}
        for template in dict.fromkeys(map(self._template, self.cards)):
            for path, flaw, card in template.flawed():
                # The size that it has come to differs from card to card.
                problem = flaw.problem.partition(",")[0] if flaw.rule == "text-fit" else flaw.problem
                cards.setdefault((path, flaw.rule, problem), []).append(card)
        return cards

    def findings(self, progress: Progress = UNWATCHED) -> list[Finding]:
        """Draws every card. These are what `render` would say of the design."""
        if not self._key:
            self._read_art(progress)
        for card in self._each_card(progress):
            self._face(card)
        # Earlier versions of the file may have left theirs.
        source = self.design.root.source
        findings = (each for template in set(map(self._template, self.cards)) for each in template.findings())
        fonts = (each for card in self.cards[:1] for each in self._painter.painter_of(card).supplies.findings)
        return in_reading_order([*findings, *(each for each in fonts if each.at and each.at.source is source)])
