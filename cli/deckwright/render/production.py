"""Makes a job's files in memory. Nothing here writes to the disk."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_named
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, past_limit, usage_error
from deckwright.model.names import counted, listed
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN
from deckwright.model.source import Source
from deckwright.render.exports.pdf import pdf_maker
from deckwright.render.exports.printing import Printing
from deckwright.render.exports.table import Export
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.painter import Face, Painter
from deckwright.render.faces.shape import card_shape
from deckwright.render.request import RenderRequest
from deckwright.render.selection import Stack, wanted_copies, without_printed
from deckwright.render.sheets.document import Document
from deckwright.render.sheets.pages import lay_out
from deckwright.render.sheets.paper import Grid, best_grid

_ADVICE = {
    "long-edge": "Print on both sides, flipping on the long edge.",
    "short-edge": "Print on both sides, flipping on the short edge.",
    "fold": "Fold on the dashed line, glue, then cut.",
}


@dataclass
class Printout:
    files: dict[Path, bytes] = field(default_factory=dict)
    cards: int = 0
    pages: int = 0
    take_out: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    preview: str = ""
    # All that the workspace was asked for, which a worker process has to tell its parent.
    inputs: set[Path] = field(default_factory=set)


@dataclass
class PrintRun:
    """All that goes into a printout. It can be sent to another process."""

    decks: Sequence[Deck]
    earlier: Deck | None
    # The designer's own template for each deck that has one.
    templates: dict[Deck, Source | None]
    request: RenderRequest
    export: Export
    workspace: Workspace

    def __call__(self, progress: Progress) -> Printout:
        return _Production(self, progress).make()


class _Production:
    def __init__(self, run: PrintRun, progress: Progress) -> None:
        self._run = run
        self._request = request = run.request
        self._progress = progress
        self._shape = card_shape(request.size, 0 if run.export.is_for_a_screen else request.bleed)
        self._assets = Assets(run.workspace)
        self._printout = Printout(inputs=run.workspace.inputs)
        self._title = ", ".join(deck.title for deck in run.decks) or "Calibration"
        self._has_backs = request.backs != "none" or run.export.is_for_a_screen

    def make(self) -> Printout:
        export, request, printout = self._run.export, self._request, self._printout
        # These two can refuse the job, which is better heard before the cards are drawn.
        needs_paper = export.has_pages or request.wants_preview
        grid = best_grid(request.paper, self._shape, request.gap, request.backs == "fold") if needs_paper else None
        if export.needs_pdf_engine:
            pdf_maker(request.engine)
        stacks = self._stacks()
        printout.cards = sum(stack.count for stack in stacks)
        document = self._document(stacks, grid) if grid else None
        if document and request.wants_preview:
            printout.preview = document.html()
        if stacks or request.calibration:
            printing = Printing(request, self._title, stacks, self._shape, self._assets, document, self._progress)
            printout.files = {request.output / name: data for name, data in export.make(printing).items()}
            printout.pages = len(document.pages) if document and export.has_pages else 0
        return printout

    def _document(self, stacks: list[Stack], grid: Grid) -> Document:
        request, shape = self._request, self._shape
        pages = lay_out(stacks, grid, request, self._title)
        sizes = f"{counted(self._printout.cards, 'card')} of {shape.width:g} × {shape.height:g} mm"
        summary = f"{sizes} on {counted(len(pages), 'page')} of {request.paper.capitalize()}"
        page_size = grid.page_width, grid.page_height
        return Document(pages, page_size, shape, self._assets, self._title, summary, _ADVICE.get(request.backs, ""))

    def _stacks(self) -> list[Stack]:
        run, request = self._run, self._request
        scopes = [Scope(deck) for deck in run.decks]
        self._check(scopes)
        everything = [card for deck in [*run.decks, *filter(None, [run.earlier])] for card in deck.copies()]
        only = cards_named(request.only, everything, "only") if request.only else None
        wanted = {scope: wanted_copies(scope, request, only) for scope in scopes}
        self._check_amount(sum(sum(copies.values()) for copies in wanted.values()))
        stacks = [stack for scope in scopes for stack in self._paint(scope, wanted[scope], self._printout.findings)]
        if run.earlier:
            scope = Scope(run.earlier)
            earlier = self._paint(scope, wanted_copies(scope, request, only), None)
            stacks, self._printout.take_out = without_printed(stacks, earlier)
        if sum(len(stack.front.markup) * stack.count for stack in stacks) > limits.PRINTED_CHARACTERS:
            raise past_limit(
                None, "The cards come to", limits.PRINTED_CHARACTERS, "characters of markup", _print_fewer()
            )
        return stacks

    def _check(self, scopes: list[Scope]) -> None:
        """Every file's unreadable cards are reported together."""
        failures: list[Finding] = []
        for scope in scopes:
            try:
                self._printout.findings += price_cards(scope, self._request.as_pool).findings
            except CardsError as error:
                failures += error.findings
        if failures:
            raise CardsError(*failures)

    def _check_amount(self, cards: int) -> None:
        run, faces = self._run, cards * (2 if self._request.backs != "none" else 1)
        if faces > limits.PRINTED_FACES:
            message = f"This would print {faces:,} faces; the limit is {limits.PRINTED_FACES:,}."
            raise CardsError(Finding("too-large", message, _print_fewer(), actual=faces, limit=limits.PRINTED_FACES))
        if not cards and run.decks and not run.earlier:
            is_filtered = self._request.where or self._request.only
            raise usage_error(
                "No card is selected." if is_filtered else "There are no cards to print.",
                "A card with count 0 is not printed.",
            )

    def _paint(self, scope: Scope, copies: dict[tuple[str, Card], int], findings: list[Finding] | None) -> list[Stack]:
        """`findings` is None for an earlier version, whose faults no longer matter."""
        deck = scope.deck
        self._progress("Drawing cards", "", 0, len(copies))
        painter = Painter(scope, self._assets, self._shape, self._request.ink_saver, self._run.templates[deck])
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


def _print_fewer() -> str:
    return f"Print fewer with {listed(map(option, ('unique', 'only', 'where')), 'or')}."
