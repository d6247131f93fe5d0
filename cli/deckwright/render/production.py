"""Makes a job's files in memory. Nothing here writes to the disk."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckwright.checks.pricing import price_cards
from deckwright.checks.scope import Scope
from deckwright.checks.selection import cards_named, cards_where
from deckwright.files.saving import Content, LongOutput
from deckwright.files.workspace import Workspace
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, past_limit, usage_error
from deckwright.model.names import counted, listed, quote
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN
from deckwright.render.aids.painter import AidPainter
from deckwright.render.exports.job import ExportJob
from deckwright.render.exports.kinds import Export
from deckwright.render.exports.pdf import browser_for
from deckwright.render.exports.png import STALE_FOLDER, FileNames
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.face import Face, PrintStack
from deckwright.render.faces.painter import DeckPainter
from deckwright.render.faces.safe_zone import words_near_the_cut
from deckwright.render.faces.shape import CardShape, card_shape
from deckwright.render.faces.shops import SHOPS, Shop
from deckwright.render.faces.text.card_text import printable
from deckwright.render.reprint import without_printed
from deckwright.render.request import RenderRequest
from deckwright.render.sheets.pages import PageSet, lay_out, page_of
from deckwright.render.sheets.paper import PageGrid, best_grids

_ADVICE = {
    "long-edge": "Print on both sides, flipping on the long edge.",
    "short-edge": "Print on both sides, flipping on the short edge.",
    "fold": "Fold on the dashed line, glue, then cut.",
}


@dataclass
class Printout:
    files: dict[Path, Content | LongOutput] = field(default_factory=dict)
    cards: int = 0
    pages: int = 0
    take_out: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Whether the cards show icons whose licence asks for credit.
    owes_credit: bool = False
    preview: str = ""
    # Images that are to be moved out of the way: where to, and from where, with what they hold.
    moved: dict[tuple[Path, Path], bytes] = field(default_factory=dict)
    # All that the workspace was asked for, which a worker process has to tell its parent.
    inputs: set[Path] = field(default_factory=set)


@dataclass
class PrintRun:
    """All that goes into a printout. It can be sent to another process."""

    decks: Sequence[Deck]
    earlier: Deck | None
    request: RenderRequest
    export: Export
    workspace: Workspace
    # A deck of each game whose aids are wanted.
    aids_of: Sequence[Deck] = ()

    def __call__(self, progress: Progress) -> Printout:
        assets = Assets(self.workspace, progress)
        with closing(assets.pictures):
            return _Production(self, assets, progress).make()


class _Production:
    def __init__(self, run: PrintRun, assets: Assets, progress: Progress) -> None:
        self._run = run
        self._request = request = run.request
        self._progress = progress
        self._bleed = 0 if run.export.is_for_a_screen else request.bleed
        self._assets = assets
        self._printout = Printout(inputs=run.workspace.inputs)
        self._title = printable(", ".join(deck.title for deck in run.decks or run.aids_of)) or "Calibration"
        self._has_backs = request.backs != "none" or run.export.is_for_a_screen
        self._file_names = names = FileNames(taken=["back"] if self._has_backs else [])
        self._front_files = {card: names.new(card.name) for deck in run.decks for card in deck.copies()}

    def make(self) -> Printout:
        export, request, printout = self._run.export, self._request, self._printout
        needs_paper = export.has_pages or request.wants_preview
        # These two can refuse the job, which is better heard before the cards are drawn.
        usual_shape = card_shape(request.size or "standard", self._bleed)
        if needs_paper and not request.has_a_card_a_page:
            self._grids({usual_shape: 1})
        if export.is_drawn_from_pdf:
            browser_for(request.engine)
        stacks = self._stacks()
        aids = self._aids(sum(stack.count for stack in stacks))
        stacks += aids
        printout.cards = sum(stack.count for stack in stacks)
        if request.shop and stacks:
            shapes = dict.fromkeys(stack.front.shape for stack in stacks)
            sizes = listed(f"{shape.width:g} x {shape.height:g} mm" for shape in shapes)
            printout.notes.append(f"At {SHOPS[request.shop].title}, order cards of {sizes}.")
        printout.owes_credit = self._assets.owes_credit
        document = self._document(stacks, usual_shape) if needs_paper else None
        if document and request.wants_preview:
            printout.preview = replace(document, pages=document.pages[: request.previewed_pages]).html()
        if stacks or request.calibration:
            copies = Counter({stack.front_file: stack.count for stack in aids})
            for deck in self._run.decks:
                copies.update({self._front_files[card]: count for card, count in deck.copies().items()})
            job = ExportJob(request, self._title, stacks, copies, self._assets, document, self._progress)
            printout.files = {request.output / name: data for name, data in export.make(job).items()}
            folder = request.output / STALE_FOLDER
            printout.moved = {(folder / name, request.output / name): data for name, data in job.stale.items()}
            if job.stale:
                printout.notes.append(f"No card has {listed(job.stale, 'or', 6)} any more; moved to {folder}.")
            printout.pages = len(document.pages) if document and export.has_pages else 0
        return printout

    def _grids(self, cards: Mapping[CardShape, int]) -> list[PageGrid]:
        return best_grids(self._request.paper, cards, self._request.gap, self._request.backs == "fold")

    def _document(self, stacks: list[PrintStack], usual_shape: CardShape) -> PageSet:
        request, cards = self._request, Counter[CardShape]()
        if request.has_a_card_a_page:
            copies = (stack for stack in stacks for _ in range(stack.count))
            pages = [page_of(face) for stack in copies for face in stack.faces]
            return PageSet(pages, self._assets, self._title, f"{counted(len(pages), 'page')} of one card each")
        for stack in stacks:
            cards[stack.front.shape] += stack.count
        grids = self._grids(cards or {usual_shape: 0})
        pages = lay_out(stacks, grids, request, self._title, self._assets.owes_credit)
        sizes = (
            f"{counted(cards[grid.shape], 'card')} of {grid.shape.width:g} × {grid.shape.height:g} mm" for grid in grids
        )
        summary = f"{listed(sizes)} on {counted(len(pages), 'page')} of {request.paper.capitalize()}"
        return PageSet(pages, self._assets, self._title, summary, _ADVICE.get(request.backs, ""))

    def _stacks(self) -> list[PrintStack]:
        run, request = self._run, self._request
        scopes = [Scope(deck) for deck in run.decks]
        self._check(scopes)
        everything = [card for deck in [*run.decks, *filter(None, [run.earlier])] for card in deck.copies()]
        only = cards_named(request.only, everything, "only") if request.only else None
        wanted = {scope: _wanted_copies(scope, request, only) for scope in scopes}
        self._check_amount(sum(sum(copies.values()) for copies in wanted.values()))
        stacks = [stack for scope in scopes for stack in self._paint(scope, wanted[scope])]
        if run.earlier:
            scope = Scope(run.earlier)
            earlier = self._paint(scope, _wanted_copies(scope, request, only), is_earlier=True)
            stacks, self._printout.take_out = without_printed(stacks, earlier)
        if sum(stack.front.length * stack.count for stack in stacks) > limits.PRINTED_CHARACTERS:
            raise past_limit(
                None, "The cards come to", limits.PRINTED_CHARACTERS, "characters of markup", _print_fewer()
            )
        return stacks

    def _aids(self, cards: int) -> list[PrintStack]:
        stacks: list[PrintStack] = []
        for deck in self._run.aids_of:
            painter = AidPainter(deck, self._request, self._assets, self._bleed)
            stacks += (own := painter.stacks(self._progress))
            self._printout.findings += painter.findings()
            if not own:
                whose = f"{deck.title} names no game, so it" if deck.ruleset.is_inferred else deck.ruleset.title
                message, hint = f"{whose} has no aids to print.", "A ruleset lists them under `aids`."
                if not self._run.decks:
                    raise usage_error(message, hint)
                self._printout.notes.append(f"{message} {hint}")
        for stack in stacks:
            stack.front_file = self._file_names.new(f"aid {stack.front.name}")
            stack.back = stack.back if self._has_backs else None
        if stacks:
            self._check_amount(cards + sum(stack.count for stack in stacks))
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
            if filters := [option(name) for name in ("where", "only") if getattr(self._request, name)]:
                hint = f"No card with a count above 0 fits {listed(filters)}."
                raise usage_error("No card is selected.", hint)
            raise usage_error("There are no cards to print.", "A card with count 0 is not printed.")

    def _paint(self, scope: Scope, copies: dict[tuple[str, Card], int], is_earlier: bool = False) -> list[PrintStack]:
        """The faults of an earlier version no longer matter."""
        deck, request = scope.deck, self._request
        self._progress("Drawing cards", "", 0, len(copies))
        painter = DeckPainter(scope, request, self._assets, self._bleed, request.ink_saver)
        has_tabs = len({card.sheet for card in deck.copies()} - {None}) > 1
        stacks = []
        if not is_earlier:
            with self._progress.aside("Reading images", ""):
                painter.read_art(card for _, card in copies)
        for done, ((section, card), count) in enumerate(copies.items()):
            self._progress("Drawing cards", card.name, done, len(copies))
            try:
                front = painter.front(card)
                back, back_name = painter.back(card) if self._has_backs else (None, "")
            except DeckwrightError:
                if not is_earlier:
                    raise
                front, back, back_name = Face(card.name, "front", (), painter.shape(card)), None, ""
            if request.shop and not is_earlier:
                self._printout.findings += _near_the_cut(card, [front, *filter(None, [back])], SHOPS[request.shop])
            pile = card.sheet if has_tabs and card.sheet else deck.title
            pile += "" if section == MAIN else f" ({section})"
            stacks.append(PrintStack(front, back, count, pile, self._front_files.get(card, ""), back_name))
        if not is_earlier:
            self._printout.findings += painter.findings() + scope.findings
            self._printout.notes += painter.notes()
        return stacks


def _near_the_cut(card: Card, faces: list[Face], shop: Shop) -> list[Finding]:
    if not (words := [each for face in faces for each in words_near_the_cut(face.marks, face.shape, shop.margin)]):
        return []
    message = f"{card.name}: {listed(map(quote, words), most=3)} is outside {shop.title}'s safe zone, and may be cut."
    return [card.finding("safe-zone", message, f"Keep text {shop.margin:.1f} mm from the edge.", None, "warning")]


def _print_fewer() -> str:
    return f"Print fewer with {listed(map(option, ('unique', 'only', 'where')), 'or')}."


def _wanted_copies(scope: Scope, request: RenderRequest, only: set[Card] | None) -> dict[tuple[str, Card], int]:
    """By section and card, in the order of the file."""
    entries = [entry for entry in scope.deck.entries if entry.count and (only is None or entry.card in only)]
    waiting = set(cards_where(request.where, (entry.card for entry in entries), scope))
    copies: dict[tuple[str, Card], int] = {}
    for entry in (entry for entry in entries if entry.card in waiting):
        key = entry.section, entry.card
        copies[key] = 1 if request.unique else copies.get(key, 0) + entry.count
        if request.unique:
            waiting.remove(entry.card)
    return copies
