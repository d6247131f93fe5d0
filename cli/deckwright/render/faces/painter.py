"""Gives each card its front and its back, from the templates of the layout that holds for it."""

import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError, FormulaError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed, misspelling_of, name_key, quote, rough_key, suggest
from deckwright.model.options import option
from deckwright.model.source import Position, Source
from deckwright.render.drawing.fonts import FAMILY
from deckwright.render.faces import colors
from deckwright.render.faces.art import ArtFinder
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.canvas import Canvas
from deckwright.render.faces.designs.design_template import DesignTemplate
from deckwright.render.faces.designs.reader import design_of
from deckwright.render.faces.face import Face
from deckwright.render.faces.face_data import CardData, first_value
from deckwright.render.faces.face_words import FaceWords, Phrasing
from deckwright.render.faces.framing import use_as_art
from deckwright.render.faces.layout import Layout, LookOptions, layouts_of
from deckwright.render.faces.look import BACK_SYMBOL, PLAIN_COLOR, TAB, Look
from deckwright.render.faces.pictures.folders import without_ending
from deckwright.render.faces.pictures.picture import ImageError
from deckwright.render.faces.pictures.symbols import symbol_mentioned
from deckwright.render.faces.shape import CardShape
from deckwright.render.faces.supplies import Supplies
from deckwright.render.faces.templating.running import own_template
from deckwright.render.faces.templating.template import FaceTemplate
from deckwright.render.faces.text.card_text import printable
from deckwright.render.faces.text.lettering import SMALLEST_POINTS, TextFlaws
from deckwright.render.faces.text.reminders import Glossary

_MOST_FAILURES = 5


class Painter:
    def __init__(self, scope: Scope, layout: Layout, assets: Assets, ink_saver: bool = False) -> None:
        self._scope = scope
        self._layout = layout
        self._ink_saver = ink_saver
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
        self.art = ArtFinder(look, supplies, scope.ruleset, lambda card, name: self.words_of(card).words(name))
        self._templates: list[FaceTemplate | DesignTemplate] = []
        self.template = cache(self._new_template)
        self._is_only_words = cache(self._has_only_words)
        self._backs: dict[tuple[CardShape, str], Face] = {}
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
            "has_symbol": look.has_symbol,
        }

    def _new_template(self, shape: CardShape, *key: str) -> FaceTemplate | DesignTemplate:
        """For the front or, given `back`, for the back."""
        layout, look, supplies = self._layout, self.look, self.supplies
        if design := design_of(supplies.workspace, layout, *key):
            canvas = Canvas(look, supplies, shape, self._ink_saver)
            self._templates.append(DesignTemplate(design, self._scope.deck, canvas))
        else:
            own = own_template(supplies.workspace, layout, *key)
            source = own or ("back.html" if key else f"faces/{layout.spec.template}.html")
            inset = layout.shop.inset(shape) if layout.shop and not own else 0
            self._templates.append(FaceTemplate(source, shape, look, supplies, self._ink_saver, inset))
        return self._templates[-1]

    def front(self, card: Card, shape: CardShape) -> Face:
        template = self.template(shape)
        face = template.paint(self.front_names(card, shape), card, "front")
        self._report_lettering(card, template.text_flaws)
        return face

    def front_names(self, card: Card, shape: CardShape, with_art: bool = True) -> dict[str, Any]:
        template = self.template(shape)
        names = self._card_names(card, template)
        if not (with_art and template.has_art):
            return names
        names["image"], symbol = self.art.of_card(card, template.canvas.framer)
        is_illustrated = self.look.spec.illustrate and "name" in card.fields
        names["illustration"] = symbol or (
            symbol_mentioned(card.original_name, things_only=True) if is_illustrated else None
        )
        return names

    def art_file(self, card: Card) -> Path | None:
        """Any fault is left for `front` to report."""
        with suppress(ImageError):
            if isinstance(found := self.art.find(card), Path):
                return found
        return None

    def words_of(self, card: Card) -> FaceWords:
        return FaceWords(self._scope.view(card), self._phrasing, strict=False)

    def _has_only_words(self, source: Source, tab: str | None) -> bool:
        """Whether each card of a file or tab is one text, as in a party game. They all get the same face."""

        def is_one_text(card: Card) -> bool:
            words = self.words_of(card)
            has_two = words.has_name and (words.words("flavor") or words.rules_text())
            return not (has_two or words.cost_text() or self.art_file(card))

        cards = (card for card in self._scope.deck.copies() if card.at.source == source and card.sheet == tab)
        return not self.look.stats and all(map(is_one_text, cards))

    def _card_names(self, card: Card, template: FaceTemplate | DesignTemplate) -> dict[str, Any]:
        view, look = self._scope.view(card), self.look
        is_strict = isinstance(template, FaceTemplate) and bool(template.own)
        words, tab = FaceWords(view, self._phrasing, strict=is_strict), card.sheet if self._has_tabs else None
        return (
            self._names
            | words.helpers()
            | {
                "card": words.card,
                "face_words": None if is_strict else words,
                "has_name": words.has_name,
                "is_only_words": lambda: self._is_only_words(card.at.source, card.sheet),
                "tab": tab,
                "color": look.color(first_value(CardData(view), look.color_by) or tab) or PLAIN_COLOR,
                "emblem": first_value(CardData(view), look.symbol_by) or tab,
                "seed": zlib.crc32(card.original_name.encode()),
            }
        )

    def back(self, card: Card, shape: CardShape) -> Face:
        template, value = self.template(shape, "back"), self.back_name(card)
        if isinstance(template, DesignTemplate) or template.own or (shape, value) not in self._backs:
            self._backs[shape, value] = template.paint(self.back_names(card, shape), card, "back")
        return replace(self._backs[shape, value], name=printable(card.name))

    def back_names(self, card: Card, shape: CardShape) -> dict[str, Any]:
        look, template, value = self.look, self.template(shape, "back"), self.back_name(card)
        own = next((key for key in look.back.images if value and name_key(key) == name_key(value)), None)
        written, key = (look.back.images[own], ("images", own)) if own else (look.back.image, ("image",))
        at: Position = self._layout.at("back", *key)
        if value and not own and without_ending(value) != value:
            written, at = value, card.places.get(look.back_by or "") or card.at
        return self._card_names(card, template) | {
            "image": self.art.of_back(written, at, template.canvas.framer) if written else None,
            "illustration": None,
            "color": look.color(value or None) or look.back_color,
            "emblem": value if value and not (look.back_by == TAB and look.back.symbol) else BACK_SYMBOL,
            "caption": value or look.back.text or self._scope.ruleset.title,
        }

    def back_name(self, card: Card) -> str:
        """What tells its back from the others, if anything but the card itself does."""
        return first_value(CardData(self._scope.view(card)), self.look.back_by) or ""

    def _report_lettering(self, card: Card, flaws: TextFlaws) -> None:
        def warn(rule: str, message: str, hint: str, *figures: Any) -> None:
            self._findings.append(card.finding(rule, f"{card.name}: {message}", hint, None, "warning", *figures))

        for start, points in flaws.too_small:
            outcome = f"so it is set at {points:g} pt" if points else "and some of it is cut off"
            message = f"{quote(start + ' ...')} does not fit at a readable size, {outcome}."
            warn("text-fit", message, f"Shorten it, or print a larger {option('size')}.", points, SMALLEST_POINTS)
        for name in sorted(flaws.unknown_symbols):
            if near := misspelling_of(name, self.look.symbol_names()):
                message = f"there is no symbol {{{name}}}, so it is printed as text."
                warn("unknown-symbol", message, f"Did you mean {{{near}}}?")
        lacking: dict[str, dict[str, str]] = {}
        for font, letter, stand_in in flaws.lacking:
            name = "the embedded font" if font.family == FAMILY else font.name
            lacking.setdefault(name, {})[letter] = stand_in.name if stand_in else ""
        for name, stand_ins in sorted(lacking.items()):
            hint = f"It is set in {listed(sorted(set(stand_ins.values())))}; look at the card before you print it."
            if blank := [letter for letter, other in stand_ins.items() if not other]:
                hint = f"No font on this computer has {min(blank)}. Install one, or name one with {option('font')}."
            warn("missing-glyph", f"{name} has no {listed(sorted(stand_ins), 'or', 6)}.", hint)
        if any(isinstance(text, str) and "\0" in text for text in card.fields.values()):
            warn("missing-glyph", "it has an invisible NUL character, which is left out.", "Delete that.")

    def findings(self) -> list[Finding]:
        findings = self._findings + self.supplies.findings + self.art.findings
        for template in self._templates:
            findings += template.findings()
            for path, error in template.canvas.broken_symbols.items():
                at = self.look.symbol_places.get(path) or Position(Source(str(path)))
                message = f"The symbol {quote(path.name)} {error}, so its word or a ring is printed."
                findings.append(Finding("image", message, error.hint, at, "warning"))
        return findings


class DeckPainter:
    def __init__(
        self, scope: Scope, options: LookOptions, assets: Assets, bleed: float = 0, ink_saver: bool = False
    ) -> None:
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
        shown = (card for card in cards if self.painter_of(card).template(self.shape(card)).has_art)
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
            names = (each.name for each in self._cards_by_name.values())
            hint = suggest(name, names, "Name a card of the deck or its pools.")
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
