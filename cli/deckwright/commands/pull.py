"""`deckwright pull`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.progress import progress_bar
from deckwright.commands.console.text import safe, say, say_json, styled
from deckwright.jobs import pull as job
from deckwright.jobs.pull import CardChange, PullReport, PullRequest
from deckwright.model.names import counted, listed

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
    as_json = format is options.TextOrJson.json
    with reporting((lambda findings: PullReport(findings=findings).to_json()) if as_json else None):
        loader = reading.loader()
        folder, link = (Path(link), None) if link and loader.is_folder(link) else (Path(), link)
        with progress_bar() as progress:
            request = PullRequest(link=link, folder=folder, output=output, force=force)
            report = job.pull(loader, request, progress).saved(loader.workspace)
    if as_json:
        say_json(report.to_json())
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
