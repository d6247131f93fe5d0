"""`deckwright render` and `deckwright symbols`."""

import re
import textwrap
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from deckwright.commands import options
from deckwright.commands.findings import mention, reporting
from deckwright.commands.progress import progress_bar
from deckwright.commands.terminal import safe, say, say_json, styled
from deckwright.load.files import STANDARD_INPUT
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, listed, quote

if TYPE_CHECKING:
    from deckwright.render.job import RenderReport
    from deckwright.render.production import Order

RENDER_EXAMPLES = options.examples(
    "deckwright render cards.csv --open",
    "deckwright render deck.yaml -o deck.pdf --paper letter --backs long-edge",
    "deckwright render deck.yaml --to png --size poker --bleed 3.175 -o shop",
    "deckwright render cards.csv --changed-since old-cards.csv",
)
SYMBOLS_EXAMPLES = options.examples("deckwright symbols", "deckwright symbols -o symbols.html")


class To(StrEnum):
    png = "png"
    tts = "tts"


class Backs(StrEnum):
    none = "none"
    long_edge = "long-edge"
    short_edge = "short-edge"
    fold = "fold"


class Engine(StrEnum):
    auto = "auto"
    browser = "browser"


_paper = partial(typer.Option, rich_help_panel="Paper", case_sensitive=False)
_which = partial(typer.Option, rich_help_panel="Which cards")


def render(
    files: Annotated[list[str] | None, typer.Argument(metavar="FILE...", help="Decks or pools to print.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="An .html or .pdf file, or a folder for --to. Default: HTML beside the first file.",
        ),
    ] = None,
    to: Annotated[
        To | None, typer.Option(case_sensitive=False, help="Images for a print shop, or Tabletop Simulator.")
    ] = None,
    open_: Annotated[bool, typer.Option("--open", help="Open the result.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Render again at each save, with a live preview.")] = False,
    ink_saver: Annotated[bool, typer.Option("--ink-saver", help="Outlines in place of filled colour.")] = False,
    template: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own face; see `deckwright new template`.")
    ] = None,
    engine: Annotated[Engine, typer.Option(case_sensitive=False, help="What makes PDFs and images.")] = Engine.auto,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where you will host the images of --to tts.")
    ] = None,
    as_pool: options.AsPool = False,
    format: options.ReportFormat = options.TextOrJson.text,
    paper: Annotated[str, _paper(metavar="a4|letter", help="The size of a page.")] = "a4",
    size: Annotated[
        str, _paper("--size", metavar="SIZE", help="standard, poker, bridge, mini, tarot, or WxH in mm.")
    ] = "standard",
    gap: Annotated[float, _paper(metavar="MM", help="Space between cards.")] = 0,
    bleed: Annotated[float, _paper(metavar="MM", help="How far the frame extends past the cut.")] = 0,
    backs: Annotated[Backs, _paper(help="Card backs: for duplex printing, or to fold over.")] = Backs.none,
    back_offset: Annotated[str, _paper(metavar="X,Y", help="Move the backs right and down, in mm.")] = "0,0",
    calibration: Annotated[
        bool, _paper("--calibration", help="Start with a sheet that measures --back-offset.")
    ] = False,
    unique: Annotated[bool, _which("--unique", help="One copy of each card.")] = False,
    only: Annotated[list[str] | None, _which(metavar="NAME", help="Just this card. Repeatable.")] = None,
    where: Annotated[
        str | None, _which(metavar="FORMULA", help='Just the cards for which this is true: "card.cost > 3".')
    ] = None,
    changed_since: Annotated[
        str | None, _which(metavar="OLD_FILE", help="Just what differs from this earlier version.")
    ] = None,
    game: options.Game = None,
    pool: options.PoolFiles = None,
    choose: options.Choices = None,
    settings: options.Settings = None,
    sheet: options.Sheet = None,
) -> None:
    """Print cards: sheets in HTML or PDF, images for a print shop, or a Tabletop Simulator deck."""
    from deckwright.render.job import RenderReport, deliver, make, place_order
    from deckwright.render.options import PrintOptions

    as_json = format is options.TextOrJson.json
    out = output or _default_output(files or [], to)

    def order() -> "Order":
        printing = PrintOptions(
            paper,
            size,
            gap,
            bleed,
            backs.value,
            _offset(back_offset),
            calibration,
            unique,
            only or [],
            where,
            ink_saver,
            template,
            engine.value,
            base_url,
        )
        placed = place_order(
            options.loader_for(game, pool, choose, settings, sheet), files or [], out, to, printing, changed_since
        )
        placed.as_pool, placed.wants_preview = as_pool, watch
        return placed

    show: Callable[[RenderReport], Any] = (
        (lambda report: say_json(report.to_json()))
        if as_json
        else partial(_show, output=out, to=to, hosted=bool(base_url))
    )
    with reporting((lambda findings: RenderReport(findings=findings).to_json()) if as_json else None):
        if watch:
            if STANDARD_INPUT in (files or []) or as_json:
                raise usage_error("--watch needs files to watch, and reports only as text.")
            from deckwright.commands.watch import keep_rendering

            keep_rendering(order, show, open_)
        with progress_bar() as progress:
            placed = order()
            report = deliver(placed, make(placed, progress))
    show(report)
    if open_ and report.files:
        open_in_browser(out.absolute().as_uri())


def open_in_browser(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        mention([], [f"No browser could be started. Open {address} yourself."])


def _default_output(files: list[str], to: To | None) -> Path:
    first = Path(files[0].partition(".xlsx#")[0] if files else "calibration")
    first = first if first.name.strip("-.") else Path("cards")
    return first.with_name(f"{first.stem}-{to}" if to else f"{first.stem}.html")


def _offset(text: str) -> tuple[float, float]:
    if not (match := re.fullmatch(r"\s*([-+]?[0-9]*\.?[0-9]+)\s*,\s*([-+]?[0-9]*\.?[0-9]+)\s*", text)):
        raise usage_error(f"--back-offset cannot be {quote(text)}.", "Give millimetres right and down, such as 1.5,-2.")
    return float(match[1]), float(match[2])


def _show(report: "RenderReport", output: Path, to: To | None, hosted: bool) -> None:
    mention(report.findings, report.notes)
    cards = counted(report.cards, "card")
    if not report.files:
        say(f"Nothing new to print; {safe(output)} is not written.")
    elif to:
        say(f"Wrote {styled(output, bold=True)}: {cards} in {counted(len(report.files), 'file')}.")
    else:
        say(f"Wrote {styled(output, bold=True)}: {cards} on {counted(report.pages, 'page')}. Print at 100%.")
    if report.take_out:
        say(f"Take out: {safe(listed((f'{count} {name}' for name, count in report.take_out.items()), most=10_000))}.")
    if to is To.tts and report.files:
        say(f"Copy {safe(report.files[-1].name)} into Tabletop Simulator's Saves/Saved Objects folder.")
        local = (
            "Only you can see local images: to share them, "
            "upload them in the game (Modding > Cloud Manager), or use --base-url."
        )
        say("Upload the images to the --base-url." if hosted else local)


def symbols(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT", help="An .html page that shows them.")
    ] = None,
) -> None:
    """List the built-in symbols, for {name} in card text, a card's image, or a ruleset's print key."""
    from deckwright.load.saving import require_html, save
    from deckwright.render.symbols import CREDIT, outlines
    from deckwright.render.templating import environment

    if output is None:
        say(textwrap.fill(" ".join(sorted(outlines())), 100))
        return
    with reporting():
        require_html(output)
        save(output, environment().get_template("symbols.html").render(outlines=outlines(), credit=CREDIT).encode())
    say(f"Wrote {safe(output)}: {counted(len(outlines()), 'symbol')}.")
