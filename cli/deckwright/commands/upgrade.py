"""`deckwright upgrade`."""

from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import mention
from deckwright.commands.console.text import safe, say, styled
from deckwright.commands.running import run_job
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
    report = run_job(reading, format, UpgradeReport(), lambda loader, _: job.upgrade(loader, files))
    if format == "json":
        return
    for step in report.steps:
        say(f"{styled(f'{step.file}:', bold=True)} {safe(step.change)}")
    if not report.steps:
        say("Nothing needs to change.")
    mention(report.findings, report.notes)
