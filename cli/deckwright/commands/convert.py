"""`deckwright convert`."""

from pathlib import Path
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.text import safe, say, say_json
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
    as_json = format is options.TextOrJson.json
    with reporting((lambda findings: ConvertReport(findings=findings).to_json()) if as_json else None):
        loader = reading.loader()
        request = ConvertRequest(output=output, force=force, as_pool=as_pool)
        report = job.convert(loader, file, request).saved(loader.workspace)
    if as_json:
        say_json(report.to_json())
        return
    mention(report.findings, report.notes)
    say(f"Wrote {safe(output)}: {counted(report.cards, 'card')}.")
