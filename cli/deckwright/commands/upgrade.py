"""`deckwright upgrade`."""

from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention, reporting
from deckwright.commands.console.text import safe, say, say_json, styled
from deckwright.jobs import upgrade as job
from deckwright.jobs.upgrade import UpgradeReport

UPGRADE_EXAMPLES = options.examples("deckwright upgrade house-rules.yaml", "deckwright upgrade .")


@options.reads_cards
def upgrade(
    reading: options.Reading,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Rulesets, templates, decks or folders.")],
    format: options.ReportFormat = options.TextOrJson.text,
) -> None:
    """Change files of an earlier release so that they mean what they did, and keep backups."""
    as_json = format is options.TextOrJson.json
    with reporting((lambda findings: UpgradeReport(findings=findings).to_json()) if as_json else None):
        loader = reading.loader()
        report = job.upgrade(loader, files).saved(loader.workspace)
    if as_json:
        say_json(report.to_json())
        return
    for step in report.steps:
        say(f"{styled(f'{step.file}:', bold=True)} {safe(step.change)}")
    if not report.steps:
        say("Nothing needs to change.")
    mention(report.findings, report.notes)
