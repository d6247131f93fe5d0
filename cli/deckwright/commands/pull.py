"""`deckwright pull`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.text import safe, say, styled
from deckwright.commands.running import run_job
from deckwright.jobs import pull as job
from deckwright.jobs.pull import CardChange, PullReport, PullRequest
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.model.names import counted, listed
from deckwright.model.progress import Progress

PULL_EXAMPLES = options.examples(
    "deckwright pull https://docs.google.com/spreadsheets/d/ID/edit -o cards.xlsx", "deckwright pull"
)


@options.reads_cards
def pull(
    reading: options.Reading,
    link: Annotated[
        str | None,
        typer.Argument(metavar="LINK", help="A sheet that is shared by link. Default: each source's `from`."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT.xlsx", help="Default: named after the sheet.")
    ] = None,
    force: options.Force = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Download cards from Google Sheets, and say which have changed."""

    def download(loader: Loader, progress: Progress) -> Result[PullReport]:
        folder, sheet = (Path(link), None) if link and loader.is_folder(link) else (Path(), link)
        return job.pull(loader, PullRequest(link=sheet, folder=folder, output=output, force=force), progress)

    report = run_job(reading, format, PullReport(), download)
    if format == "json":
        return
    for path in report.files:
        _show(path, [change for change in report.changes if change.file == str(path)])
    mention(report.findings, report.notes)


def _show(path: Path, changes: list[CardChange]) -> None:
    say(f"Wrote {styled(path, bold=True)}{':' if changes else '. No card has changed.'}")
    for kind in ("added", "changed", "removed"):
        cards = [
            each.card + f" ({', '.join(each.columns)})" * bool(each.columns) for each in changes if each.change == kind
        ]
        if cards:
            say(f"  {counted(len(cards), 'card')} {kind}: {safe(listed(cards))}")
