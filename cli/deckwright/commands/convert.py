"""`deckwright convert`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.text import safe, say
from deckwright.commands.running import run_job
from deckwright.jobs import convert as job
from deckwright.jobs.convert import ConvertReport, ConvertRequest
from deckwright.model.names import counted

CONVERT_EXAMPLES = options.examples(
    "deckwright convert deck.yaml -o deck.csv", "deckwright convert cards.xlsx --game my-game.yaml -o cards.yaml"
)


@options.reads_cards
def convert(
    reading: options.Reading,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A deck or pool in any format.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="OUT", help="A .yaml, .json, .csv or .txt file.")],
    force: options.Force = False,
    as_pool: options.AsPool = False,
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Write a deck or pool in another format."""
    request = ConvertRequest(output=output, force=force, as_pool=as_pool)
    report = run_job(reading, format, ConvertReport(), lambda loader, _: job.convert(loader, file, request))
    if format == "text":
        mention(report.findings, report.notes)
        say(f"Wrote {safe(output)}: {counted(report.cards, 'card')}.")
