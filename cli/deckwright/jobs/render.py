"""Cards as sheets to print, images, or a deck for a virtual table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckwright.files.saving import Destination
from deckwright.jobs.result import Result, notes_of
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.model.deck import Deck
from deckwright.model.finding import Finding, in_reading_order, usage_error
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.values import Report
from deckwright.render.exports.kinds import NAMED_EXPORTS as NAMED_EXPORTS
from deckwright.render.exports.kinds import export_for
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.pictures.symbols import CREDIT
from deckwright.render.faces.shops import ShopName as ShopName
from deckwright.render.faces.templating.running import own_templates
from deckwright.render.isolation import print_in_isolation
from deckwright.render.production import PrintRun
from deckwright.render.reprint import earlier_deck
from deckwright.render.request import Backs as Backs
from deckwright.render.request import PdfEngine as PdfEngine
from deckwright.render.request import RenderRequest as RenderRequest


@dataclass(frozen=True)
class RenderReport(Report):
    """`files` is empty when nothing has changed since an earlier version. `take_out` holds copies by name."""

    files: list[Path] = field(default_factory=list)
    cards: int = 0
    pages: int = 0
    take_out: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # What to do with the files.
    advice: list[str] = field(default_factory=list, repr=False)
    # The sheets as HTML, if the request wants a preview.
    preview: str = field(default="", repr=False)

    def to_json(self) -> dict[str, Any]:
        take_out = [{"card": name, "count": count} for name, count in self.take_out.items()]
        return super().to_json() | {"take_out": take_out}


def render(
    loader: Loader, files: Sequence[DeckOrFile], request: RenderRequest, progress: Progress = UNWATCHED
) -> Result[RenderReport]:
    """Raises CardsError if a card cannot be read."""
    workspace = loader.workspace
    export = export_for(request, workspace.is_file(request.output))
    if not files and not request.calibration and not request.aids:
        raise usage_error("There is no file of cards to print.", "Name one, as in `deckwright render deck.yaml`.")
    if request.changed_since and len(files) != 1:
        message = f"{option('changed_since')} compares one file with its earlier version."
        raise usage_error(message, "Name just one file of cards.")
    decks = loader.all_of(loader.deck_or_sheet, files)
    earlier, notes = earlier_deck(loader, request.changed_since, decks[0]) if request.changed_since else (None, [])
    layouts = [layout for deck in filter(None, [*decks, earlier]) for layout in layouts_of(deck.ruleset, request)]
    templates = own_templates(workspace, layouts)
    if not any(layout.spec.back and layout.spec.back.card for layout in layouts):
        # Printing then needs no more of a pool than the deck holds, and a worker would have to be sent it all.
        decks, earlier = [replace(deck, pool=None) for deck in decks], earlier and replace(earlier, pool=None)
    run = PrintRun(decks, earlier, request, export, workspace, _games(loader, decks) if request.aids else [])
    printout = print_in_isolation(run, templates[0], progress) if templates else run(progress)
    paths = list(printout.files)
    advice = export.advice(request, paths) if export.advice and paths else []
    if printout.owes_credit and (request.has_a_card_a_page or not export.has_pages):
        advice.append(f"If you share these cards, give this credit with them: {CREDIT}")
    report = RenderReport(
        files=paths,
        cards=printout.cards,
        pages=printout.pages,
        take_out=printout.take_out,
        findings=in_reading_order(printout.findings),
        notes=notes_of(decks, *notes, *printout.notes),
        advice=advice,
        preview=printout.preview,
    )
    made = {Destination(path, request.force): data for path, data in printout.files.items()}
    moved = {Destination(path, request.force, moved_from=old): data for (path, old), data in printout.moved.items()}
    return Result(report, made | moved)


def _games(loader: Loader, decks: Sequence[Deck]) -> list[Deck]:
    """A deck for each game, whose aids are to be printed. With no file, it is an empty one."""
    if decks:
        firsts = {deck.ruleset: deck for deck in reversed(decks)}
        return [deck for deck in decks if firsts[deck.ruleset] is deck]
    if not loader.game:
        raise usage_error(f"{option('aids', True)} needs a game.", f"Name a deck, or add {option('game', 'GAME')}.")
    ruleset = loader.ruleset(loader.game)
    return [Deck("", f"{ruleset.title} aids", ruleset, {}, [], ruleset.aids_node)]
