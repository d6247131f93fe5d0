"""`deckwright render`."""

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting, show_finding
from deckwright.commands.console.opening import address_of, open_in_browser
from deckwright.commands.console.progress import progress_bar
from deckwright.commands.console.text import safe, say, say_json, styled
from deckwright.files.paths import STANDARD_INPUT
from deckwright.jobs import render as job
from deckwright.jobs.render import Backs, PdfEngine, RenderReport, RenderRequest, ShopName
from deckwright.load.loader import Loader
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, listed, quote

RENDER_EXAMPLES = options.examples(
    "deckwright render . --open",
    "deckwright render cards.csv",
    "deckwright render deck.yaml -o deck.pdf --paper letter --backs long-edge",
    "deckwright render deck.yaml --shop game-crafter -o shop",
    "deckwright render --aids --game fighter",
    "deckwright render cards.csv --changed-since old-cards.csv",
)

if TYPE_CHECKING:
    NamedExport = str
else:
    NamedExport = Literal[tuple(job.NAMED_EXPORTS)]

_paper = partial(typer.Option, rich_help_panel="Paper", case_sensitive=False)
_look = partial(typer.Option, rich_help_panel="Look")
_which = partial(typer.Option, rich_help_panel="Which cards")


@options.reads_cards
def render(
    reading: options.Reading,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Decks, pools or a game's folder.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="An .html, .pdf or .vtt file, or a folder for images. Default: HTML beside the first file.",
        ),
    ] = None,
    to: Annotated[
        NamedExport | None, typer.Option(case_sensitive=False, help="Images, Tabletop Simulator, or VirtualTabletop.")
    ] = None,
    shop: Annotated[
        ShopName | None, typer.Option(case_sensitive=False, help="Images in this print shop's exact pixels.")
    ] = None,
    open_: Annotated[bool, typer.Option("--open", help="Open the result.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Render again at each save, with a live preview.")] = False,
    ink_saver: Annotated[bool, _look("--ink-saver", help="Outlines in place of filled colour.")] = False,
    template: options.Template = None,
    art: options.Art = None,
    icons: options.Icons = None,
    font: options.Font = None,
    engine: Annotated[
        PdfEngine, typer.Option(case_sensitive=False, help="browser: have one make the PDF and images.")
    ] = "auto",
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where you will host the images of --to tts.")
    ] = None,
    as_pool: options.AsPool = False,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
    paper: Annotated[str, _paper(metavar="a4|letter|card", help="The size of a page; card is one card a page.")] = "a4",
    size: Annotated[
        str | None,
        _paper("--size", metavar="SIZE", help="standard (the default), poker, bridge, mini, tarot, or WxH in mm."),
    ] = None,
    gap: Annotated[float, _paper(metavar="MM", help="Space between cards.")] = 0,
    bleed: Annotated[float, _paper(metavar="MM", help="How far the frame extends past the cut.")] = 0,
    backs: Annotated[Backs, _paper(help="Card backs: for duplex printing, or to fold over.")] = "none",
    back_offset: Annotated[str, _paper(metavar="X,Y", help="Move the backs right and down, in mm.")] = "0,0",
    calibration: Annotated[
        bool, _paper("--calibration", help="Start with a sheet that measures --back-offset.")
    ] = False,
    aids: Annotated[
        bool, _which("--aids", help="Add the game's reference cards and pieces. With --game and no file, just those.")
    ] = False,
    unique: Annotated[bool, _which("--unique", help="One copy of each card.")] = False,
    only: Annotated[list[str] | None, _which(metavar="NAME", help="Just this card. Repeatable.")] = None,
    where: Annotated[
        str | None, _which(metavar="FORMULA", help='Just the cards for which this is true: "card.cost > 3".')
    ] = None,
    changed_since: Annotated[
        str | None, _which(metavar="OLD_FILE", help="Just what differs from this earlier version.")
    ] = None,
) -> None:
    """Print cards: sheets in HTML or PDF, images for a print shop, or a deck for a virtual table."""
    as_json = format is options.TextOrJson.json
    with reporting((lambda findings: RenderReport(findings=findings).to_json()) if as_json else None):
        loader = reading.loader()
        request = RenderRequest(
            output=output or _default_output(loader, files or [], shop or to, reading.game if aids else None),
            to=to,
            shop=shop,
            paper=paper,
            size=size,
            gap=gap,
            bleed=bleed,
            backs=backs,
            back_offset=_offset(back_offset),
            calibration=calibration,
            aids=aids,
            unique=unique,
            as_pool=as_pool,
            only=only or [],
            where=where,
            changed_since=changed_since,
            ink_saver=ink_saver,
            template=template,
            font=font,
            art=art,
            icons=icons,
            engine=engine,
            base_url=base_url,
            force=force,
            wants_preview=watch,
        )
        if watch:
            if STANDARD_INPUT in (files or []) or as_json:
                raise usage_error("--watch needs files to watch, and reports only as text.")
            _keep_rendering(loader, files or [], request, open_)
        with progress_bar() as progress:
            report = job.render(loader, files or [], request, progress).saved(loader.workspace)
    if as_json:
        say_json(report.to_json())
    else:
        _show(request, report)
    if open_ and report.files:
        open_in_browser(address_of(request.output.absolute()))


def _keep_rendering(loader: Loader, files: list[str], request: RenderRequest, opens: bool) -> None:
    """Until Ctrl-C."""
    from deckwright.studio.preview import renders

    def announce(address: str) -> None:
        say(f"Watching for changes; Ctrl-C stops. Preview: {styled(address, 'cyan')}")
        if opens:
            open_in_browser(address)

    for outcome in renders(loader, files, request, announce):
        if isinstance(outcome, RenderReport):
            _show(request, outcome)
            continue
        for finding in outcome.findings:
            show_finding(finding, error=True)
        say("The last good output is kept.", error=True)


def _default_output(loader: Loader, files: list[str], to: str | None, aids_of: str | None) -> Path:
    if aids_of and not files:
        files = [f"{Path(aids_of).stem}-aids.html"]
    first = Path(files[0].partition(".xlsx#")[0] if files else "calibration")
    if files and loader.is_folder(files[0]):
        first /= "cards"
    first = first if first.name.strip("-.") else Path("cards")
    return first.with_name(f"{first.stem}.{to or 'html'}" if to in (None, "vtt") else f"{first.stem}-{to}")


def _offset(text: str) -> tuple[float, float]:
    if not (match := re.fullmatch(r"\s*([-+]?[0-9]*\.?[0-9]+)\s*,\s*([-+]?[0-9]*\.?[0-9]+)\s*", text)):
        raise usage_error(f"--back-offset cannot be {quote(text)}.", "Give millimetres right and down, such as 1.5,-2.")
    return float(match[1]), float(match[2])


def _show(request: RenderRequest, report: RenderReport) -> None:
    output = request.output
    mention(report.findings, report.notes)
    cards = counted(report.cards, "card")
    if not report.files:
        say(f"Nothing new to print; {safe(output)} is not written.")
    elif not report.pages and report.files == [output]:
        say(f"Wrote {styled(output, bold=True)}: {cards}.")
    elif request.to:
        say(f"Wrote {styled(output, bold=True)}: {cards} in {counted(len(report.files), 'file')}.")
    else:
        say(f"Wrote {styled(output, bold=True)}: {cards} on {counted(report.pages, 'page')}. Print at 100%.")
    if report.take_out:
        say(f"Take out: {safe(listed((f'{count} {name}' for name, count in report.take_out.items()), most=10_000))}.")
    for advice in report.advice:
        say(safe(advice))
