"""Makes a job's files in memory. Nothing here writes to the disk."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckwright.checks.drafts import draft_costs
from deckwright.checks.scope import Scope
from deckwright.load.files import past_limit
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, usage_error
from deckwright.model.names import counted
from deckwright.model.ruleset import MAIN
from deckwright.model.source import Source
from deckwright.render.assets import Assets
from deckwright.render.document import Document
from deckwright.render.engines import pdf_maker
from deckwright.render.options import PrintOptions, Progress, Target
from deckwright.render.pages import lay_out
from deckwright.render.painter import Face, Painter
from deckwright.render.paper import Grid, best_grid, card_shape
from deckwright.render.selection import Stack, named_cards, wanted_copies, without_printed

_PRINT_FEWER = "Print fewer with --unique, --only or --where."
_ADVICE = {
    "long-edge": "Print on both sides, flipping on the long edge.",
    "short-edge": "Print on both sides, flipping on the short edge.",
    "fold": "Fold on the dashed line, glue, then cut.",
}


@dataclass
class Order:
    decks: Sequence[Deck]
    output: Path
    target: Target
    options: PrintOptions
    # The designer's own template for each deck that has one.
    templates: dict[Deck, Source | None]
    earlier: Deck | None = None
    as_pool: bool = False
    wants_preview: bool = False


@dataclass
class Product:
    files: dict[Path, bytes] = field(default_factory=dict)
    cards: int = 0
    pages: int = 0
    take_out: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    images_read: set[Path] = field(default_factory=set)
    preview: str = ""


def produce(order: Order, progress: Progress) -> Product:
    return _Production(order, progress).run()


class _Production:
    def __init__(self, order: Order, progress: Progress) -> None:
        self._order = order
        self._options = options = order.options
        self._progress = progress
        self._shape = card_shape(options.size, 0 if order.target == "tts" else options.bleed)
        self._assets = Assets()
        self._product = Product(images_read=self._assets.files)
        self._title = ", ".join(deck.title for deck in order.decks) or "Calibration"
        self._has_backs = options.backs != "none" or order.target == "tts"

    def run(self) -> Product:
        order, options, product = self._order, self._options, self._product
        is_paged = order.target in ("html", "pdf")
        # These two can refuse the job, which is better heard before the cards are drawn.
        grid = (
            best_grid(options.paper, self._shape, options.gap, options.backs == "fold")
            if is_paged or order.wants_preview
            else None
        )
        make_pdf = None if order.target == "html" else pdf_maker(options.engine)
        stacks = self._stacks()
        product.cards = sum(stack.count for stack in stacks)
        document = grid and self._document(stacks, grid)
        if document and order.wants_preview:
            product.preview = document.html()
        if not stacks and not options.calibration:
            return product
        if document and is_paged:
            product.pages = len(document.pages)
            product.files = {order.output: make_pdf(document, self._progress) if make_pdf else document.html().encode()}
        elif make_pdf:
            from deckwright.render.pictures import Camera, png_files
            from deckwright.render.tabletop import tabletop_files

            camera = Camera(self._shape, self._assets, make_pdf, self._progress)
            if order.target == "png":
                files = png_files(stacks, camera)
            else:
                files = tabletop_files(stacks, camera, self._title, order.output, options.base_url)
            product.files = {order.output / name: data for name, data in files.items()}
        return product

    def _document(self, stacks: list[Stack], grid: Grid) -> Document:
        options, shape = self._options, self._shape
        pages = lay_out(stacks, grid, options, self._title)
        sizes = f"{counted(self._product.cards, 'card')} of {shape.width:g} × {shape.height:g} mm"
        summary = f"{sizes} on {counted(len(pages), 'page')} of {options.paper.capitalize()}"
        page_size = grid.page_width, grid.page_height
        return Document(pages, page_size, shape, self._assets, self._title, summary, _ADVICE.get(options.backs, ""))

    def _stacks(self) -> list[Stack]:
        order, options = self._order, self._options
        scopes = [Scope(deck) for deck in order.decks]
        self._check(scopes)
        everything = [*order.decks, *filter(None, [order.earlier])]
        only = named_cards(options.only, everything) if options.only else None
        wanted = {scope: wanted_copies(scope, options, only) for scope in scopes}
        self._check_amount(sum(sum(copies.values()) for copies in wanted.values()))
        stacks = [stack for scope in scopes for stack in self._paint(scope, wanted[scope], self._product.findings)]
        if order.earlier:
            scope = Scope(order.earlier)
            earlier = self._paint(scope, wanted_copies(scope, options, only), None)
            stacks, self._product.take_out = without_printed(stacks, earlier)
        if sum(len(stack.front.markup) * stack.count for stack in stacks) > limits.PRINTED_CHARACTERS:
            raise past_limit(None, "The cards come to", limits.PRINTED_CHARACTERS, "characters of markup", _PRINT_FEWER)
        return stacks

    def _check(self, scopes: list[Scope]) -> None:
        """Every file's unreadable cards are reported together."""
        failures: list[Finding] = []
        for scope in scopes:
            try:
                self._product.findings += draft_costs(scope, self._order.as_pool).findings
            except CardsError as error:
                failures += error.findings
        if failures:
            raise CardsError(*failures)

    def _check_amount(self, cards: int) -> None:
        order, faces = self._order, cards * (2 if self._options.backs != "none" else 1)
        if faces > limits.PRINTED_FACES:
            message = f"This would print {faces:,} faces; the limit is {limits.PRINTED_FACES:,}."
            raise CardsError(Finding("too-large", message, _PRINT_FEWER, actual=faces, limit=limits.PRINTED_FACES))
        if not cards and order.decks and not order.earlier:
            is_filtered = self._options.where or self._options.only
            raise usage_error(
                "No card is selected." if is_filtered else "There are no cards to print.",
                "A card with count 0 is not printed.",
            )

    def _paint(self, scope: Scope, copies: dict[tuple[str, Card], int], findings: list[Finding] | None) -> list[Stack]:
        """`findings` is None for an earlier version, whose faults no longer matter."""
        deck = scope.deck
        self._progress("Drawing cards", "", 0, len(copies))
        painter = Painter(scope, self._assets, self._shape, self._options.ink_saver, self._order.templates[deck])
        fronts: dict[Card, Face] = {}
        stacks = []
        for done, ((section, card), count) in enumerate(copies.items()):
            self._progress("Drawing cards", card.name, done, len(copies))
            try:
                front = fronts[card] = fronts.get(card) or painter.front(card)
            except DeckwrightError:
                if findings is not None:
                    raise
                front = Face(card.name, "front", "")
            pile = deck.title + ("" if section == MAIN else f" ({section})")
            stacks.append(Stack(front, painter.back(card) if self._has_backs else None, count, pile))
        if findings is not None:
            findings += painter.findings() + scope.findings
        return stacks
