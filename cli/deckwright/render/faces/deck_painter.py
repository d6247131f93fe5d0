"""Paints the cards of one deck, each by the layout that holds for it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, cached_property

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError, FormulaError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed, name_key, quote, rough_key, suggest
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.designs.reader import design_of
from deckwright.render.faces.face import Face
from deckwright.render.faces.face_data import CardData, first_value
from deckwright.render.faces.framing import use_as_art
from deckwright.render.faces.layout import Layout, LookOptions, layouts_of
from deckwright.render.faces.painter import Painter
from deckwright.render.faces.shape import CardShape

_MOST_FAILURES = 5


class DeckPainter:
    def __init__(self, scope: Scope, options: LookOptions, assets: Assets, bleed: float, ink_saver: bool) -> None:
        self._scope = scope
        self.layouts = layouts_of(scope.ruleset, options)
        self._assets = assets
        self._bleed = bleed
        self.measure()
        self._ink_saver = ink_saver
        self._painters: dict[Layout, Painter] = {}
        self._findings: list[Finding] = []
        # A `where` has a scope of its own, since its failure is no fault of the deck.
        self._trials = {layout: Scope(scope.deck) for layout in self.layouts if self._has_sound_where(layout)}
        self.layout_of = cache(self._find_layout)
        self._front = cache(self._paint_front)

    def measure(self) -> None:
        """Finds each layout's size, which its design may give."""
        designs = {layout: design_of(self._assets.workspace, layout) for layout in self.layouts}
        self.shapes = {
            layout: layout.shape(self._bleed, each.shape if each else None) for layout, each in designs.items()
        }

    def _has_sound_where(self, layout: Layout) -> bool:
        try:
            return layout.where is not None and Vocabulary(self._scope.ruleset).reads(layout.where) is not None
        except FormulaError as error:
            message = f"This layout is not used, since its `where` cannot be: {error.message}."
            self._findings.append(Finding("formula-error", message, error.hint, layout.at("where"), "warning"))
            return False

    def _find_layout(self, card: Card) -> Layout:
        for layout, trial in self._trials.items():
            try:
                if trial.evaluate(layout.where or "", "the layout's `where`", card):
                    return layout
            except AlreadyReportedError:
                continue
        return self.layouts[-1]

    def painter_of(self, card: Card) -> Painter:
        if (layout := self.layout_of(card)) not in self._painters:
            self._painters[layout] = Painter(self._scope, layout, self._assets, self._ink_saver)
        return self._painters[layout]

    def shape(self, card: Card) -> CardShape:
        return self.shapes[self.layout_of(card)]

    def read_art(self, cards: Iterable[Card]) -> None:
        """All at once, which is quicker than as each card is painted."""
        shown = (card for card in cards if self.painter_of(card).shows_art(self.shape(card)))
        files = ((card, self.painter_of(card).art_file(card)) for card in shown)
        wanted = ((path, use_as_art(self.shape(card), self.layout_of(card).spec)) for card, path in files if path)
        self._assets.pictures.read_ahead(wanted)

    def front(self, card: Card) -> Face:
        return self._front(card, self.shape(card))

    def _paint_front(self, card: Card, shape: CardShape) -> Face:
        return self.painter_of(card).front(card, shape)

    def back(self, card: Card) -> tuple[Face, str]:
        """With a few words that tell it from the deck's other backs."""
        painter, shape = self.painter_of(card), self.shape(card)
        if reverse := self._reverse(card, painter.look.back.card):
            return replace(self._front(reverse, shape), side="back"), reverse.name
        return painter.back(card, shape), painter.back_name(card)

    def _reverse(self, card: Card, field: str | None) -> Card | None:
        if not (name := first_value(CardData(self._scope.view(card)), field)):
            return None
        found = (
            self._cards_by_name.get(key)
            for key in ((card.sheet, name_key(name)), (None, name_key(name)), (None, rough_key(name)))
        )
        if not (reverse := next(filter(None, found), None)):
            message = (
                f"{card.name}: its back is to be {quote(name)}, but there is no such card. It gets the usual back."
            )
            hint = suggest(
                name, (each.name for each in self._cards_by_name.values()), "Name a card of the deck or its pools."
            )
            self._findings.append(card.finding("unknown-card", message, hint, card.places.get(field or ""), "warning"))
        return reverse

    @cached_property
    def _cards_by_name(self) -> dict[tuple[str | None, str], Card]:
        deck = self._scope.deck
        return {
            (tab, key(label)): card
            for key in (rough_key, name_key)
            for card in reversed([*deck.copies(), *deck.pool_cards()[0]])
            for label in filter(None, (card.original_name, card.name, card.id))
            for tab in (None, card.sheet)
        }

    def findings(self) -> list[Finding]:
        failures = [
            replace(finding, at=layout.at("where"), severity="warning")
            for layout, trial in self._trials.items()
            for finding in trial.findings[:_MOST_FAILURES]
        ]
        return (
            self._findings + failures + [found for painter in self._painters.values() for found in painter.findings()]
        )

    def notes(self) -> list[str]:
        """On folders that nobody named, and on the cards that have no art in theirs."""
        painters = self._painters.values()
        beside = {
            folder.path for each in painters for folders in each.supplies.found_art.values() for folder in folders
        }
        used = {path for each in painters for path in each.art.folders_used}
        icons = {folder.path for each in painters for folder in each.supplies.found_icons if folder.names()}
        notes = [
            f"{what} taken from {listed(f'{path.as_posix()}/' for path in sorted(paths))}, beside the cards."
            for what, paths in (("Art is", used & beside), ("Icons are", icons))
            if paths
        ]
        lacking = dict.fromkeys(
            card.name for each in painters if used or not each.supplies.found_art for card in each.art.lacking
        )
        if lacking:
            notes.append(f"No art is found for {counted(len(lacking), 'card')}: {listed(lacking, most=12)}.")
        return notes
