"""Pages to look at, and files to download. Nothing is written to the folder."""

import io
import secrets
import zipfile
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from deckwright.files.paths import real_path
from deckwright.files.watching import stamp_of
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.catalogue import Catalogue, PoolIndex, Query, picked, without_unreadable
from deckwright.jobs.render import Backs, RenderReport, RenderRequest, ShopName, render
from deckwright.load.loader import Loader
from deckwright.model import limits
from deckwright.model.deck import Deck
from deckwright.model.finding import DeckwrightError, Finding, usage_error
from deckwright.model.names import file_stem
from deckwright.model.progress import Progress
from deckwright.studio.options import notes_for_the_page
from deckwright.studio.replies import skipped_tabs
from deckwright.studio.session import Session
from deckwright.studio.tasks import Job, Task

_PREVIEWED_PAGES, _MOST_TO_TICK = 8, 300
_EXPORTS = {"pdf": "the PDF", "png": "the images", "tts": "the virtual deck", "vtt": "the virtual table"}


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """None of them is a path, so a page cannot have any other file read."""

    paper: str = "a4"
    size: str | None = None
    backs: Backs = "none"
    gap: float = 0
    bleed: float = 0
    unique: bool = False
    ink_saver: bool = False
    aids: bool = False
    where: str | None = None
    base_url: str | None = None
    shop: ShopName | None = None


@dataclass(frozen=True, kw_only=True)
class Pick:
    """The cards that `query` finds: all but `keys`, or `only_those`."""

    query: Query = field(default_factory=Query)
    keys: frozenset[str] = frozenset()
    only_those: bool = False
    this_file: bool = False


_ALL = Pick()


class Download(NamedTuple):
    name: str
    data: bytes


def _made(
    loader: Loader, deck: Deck, request: RenderRequest, progress: Progress
) -> tuple[RenderReport, Download, set[Path]]:
    """With the art, fonts and templates that went into it."""
    result = render(loader, [deck], request, progress)
    files = {place.path: bytes(data) for place, data in result.files.items()}
    used = {path for path in loader.workspace.inputs if path.is_file()}
    if request.to in (None, "vtt"):
        return result.report, Download(request.output.name, b"".join(files.values())), used
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for path, data in files.items():
            archive.writestr(f"{request.output.name}/{path.name}", data)
    return result.report, Download(f"{request.output.name}.zip", buffer.getvalue()), used


def _previewed(loader: Loader, deck: Deck, request: RenderRequest, progress: Progress) -> RenderReport:
    return render(loader, [deck], request, progress).report


def _cards(session: Session, file: str, pick: Pick) -> tuple[Deck, Catalogue, int]:
    """A file that is one of the game's several `sources` stands for them all. Gives their number too."""
    with session.opened(file) as opened:
        sources = {real_path(source.path) for source in opened.deck.ruleset.sources}
        files = len(sources) if real_path(session.folder / file) in sources else 1
        if files == 1 or pick.this_file:
            return replace(opened.deck, is_pool=opened.is_pool), opened.catalogue, files
        deck = opened.loader.game_cards(session.folder)
    return deck, Catalogue(deck, [], PoolIndex(deck, True)), files


def printable(session: Session, file: str, pick: Pick) -> dict[str, Any]:
    """The cards that there are to tick."""
    deck, catalogue, files = _cards(session, file, pick)
    copies = deck.copies()
    found = [card for card in catalogue.find(pick.query) if copies.get(card)]
    return {
        "files": files,
        "all": sum(map(bool, copies.values())),
        "found": len(found),
        "cards": [(catalogue.key(card), card.name, copies[card]) for card in found[:_MOST_TO_TICK]],
        "skipped": skipped_tabs(deck),
    }


class _Order(NamedTuple):
    deck: Deck
    request: RenderRequest
    # The errors of the cards that cannot be printed.
    left_out: list[Finding]

    def summary(self, report: RenderReport) -> dict[str, Any]:
        findings = {
            "findings": report.findings[: limits.SHOWN_FINDINGS],
            "leftOut": self.left_out[: limits.SHOWN_FINDINGS],
        }
        return findings | {
            "cards": report.cards,
            "pages": report.pages,
            "advice": notes_for_the_page(report.advice),
        }


def _order(session: Session, file: str, options: PrintOptions, pick: Pick, ending: str) -> _Order:
    whole, catalogue, _ = _cards(session, file, pick)
    wanted = {card for card in catalogue.find(pick.query) if (catalogue.key(card) in pick.keys) == pick.only_those}
    if wanted.isdisjoint(whole.copies()) and whole.entries:
        raise usage_error("No card is ticked.", "Tick some under “Cards”, or search for fewer words.")
    deck, left_out = without_unreadable(picked(whole, wanted.__contains__, options.where))
    given: dict[str, Any] = vars(session.look) | vars(options) | {"size": options.size or session.look.size}
    request = RenderRequest(output=session.folder / f"{file_stem(deck.title)}{ending}", as_pool=deck.is_pool, **given)
    return _Order(deck, request, left_out)


def preview(session: Session, file: str, options: PrintOptions, pick: Pick = _ALL) -> Task:
    order = _order(session, file, replace(options, base_url=None, shop=None), pick, ".html")
    request = replace(order.request, wants_preview=True, previewed_pages=_PREVIEWED_PAGES)
    return Task(
        partial(_previewed, Loader(workspace=Workspace(session.unsaved_designs())), order.deck, request),
        lambda report: order.summary(report) | {"html": report.preview, "shown": _PREVIEWED_PAGES},
    )


def export(
    session: Session, file: str, options: PrintOptions, to: Literal["pdf", "png", "tts", "vtt"], pick: Pick = _ALL
) -> Job:
    options = options if to == "tts" else replace(options, base_url=None)
    # A shop has its own bleed.
    options = replace(options, bleed=0) if to == "png" and options.shop else replace(options, shop=None)
    order = _order(session, file, options, pick, f".{to}" if to in ("pdf", "vtt") else f"-{to}")
    request, used = replace(order.request, to=None if to == "pdf" else to), dict[Path, object]()
    if to == "png":
        # An earlier download may lie unpacked in the folder, and its list of copies would be carried over.
        request = replace(request, output=session.folder / secrets.token_hex(8) / request.output.name)
    cards, designs = _cards(session, file, pick)[1].fingerprint, session.unsaved_designs()

    def reply(made: tuple[RenderReport, Download, set[Path]]) -> dict[str, Any]:
        report, download, inputs = made
        used.update({path: stamp_of(path) for path in inputs})
        return order.summary(report) | {
            "to": to,
            "name": download.name,
            "address": f"download/{session.keep(download)}",
        }

    def is_current() -> bool:
        with suppress(DeckwrightError):
            are_same = _cards(session, file, pick)[1].fingerprint == cards and session.unsaved_designs() == designs
            return are_same and all(stamp_of(path) == stamp for path, stamp in used.items())
        return False

    work = partial(_made, Loader(workspace=Workspace(designs)), order.deck, request)
    return Job(work, reply, f"Making {_EXPORTS[to]}", file, "print", is_current)
