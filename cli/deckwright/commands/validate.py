"""`deckwright validate`."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import annotation, indented, notice, reporting, show_finding
from deckwright.commands.console.phrases import totals_line
from deckwright.commands.console.text import safe, say, say_json, styled
from deckwright.files.paths import STANDARD_INPUT
from deckwright.jobs import validate as job
from deckwright.jobs.validate import Verdict
from deckwright.model.finding import errors_in
from deckwright.model.names import counted, listed

VALIDATE_EXAMPLES = options.examples(
    "deckwright validate .",
    "deckwright validate my-deck.yaml",
    "deckwright validate deck.yaml --set max_power=24",
    "deckwright validate lists/*.txt --game my-game.yaml --pool cards.csv --pool-only",
)


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


@options.reads_cards
def validate(
    reading: options.Reading,
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Decks, or a game's folder; - is standard input.")
    ],
    as_pool: options.AsPool = False,
    pool_only: Annotated[
        bool, typer.Option("--pool-only", help="For other people's decks: cards must come from --pool.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    format: Annotated[Format, typer.Option(case_sensitive=False, help="How to report.")] = Format.text,
) -> None:
    """Check that decks are legal, and say what to change if they are not."""
    refused = lambda findings: {"decks": [Verdict(file, None, findings).to_json() for file in files]}  # noqa: E731
    with reporting(refused if format is Format.json else None):
        loader = reading.loader(pool_only)
    verdicts: list[Verdict] = []
    status = 0
    for verdict, is_refused in (outcome for file in files for outcome in job.validate_all(loader, file, as_pool)):
        status = max(status, 2 if is_refused else int(not verdict.legal or (strict and bool(verdict.findings))))
        # A broken ruleset or pool is the same news for every deck that uses it.
        is_repeat = verdict.game is None and any(verdict.findings == earlier.findings for earlier in verdicts)
        verdicts.append(verdict)
        if format is Format.github and not is_repeat:
            _annotate(verdict, strict)
        elif format is Format.text and not is_repeat:
            _show(verdict, strict, error=is_refused)
    if format is Format.json:
        say_json({"decks": [verdict.to_json() for verdict in verdicts]})
    elif len(verdicts) > 1 or format is Format.github:
        say(f"{sum(verdict.legal for verdict in verdicts)} of {counted(len(verdicts), 'file')} passed.")
    raise typer.Exit(status)


def _annotate(verdict: Verdict, strict: bool) -> None:
    for finding in verdict.findings:
        typer.echo(annotation(replace(finding, severity="error") if strict else finding))
    for note in verdict.notes:
        typer.echo(notice(verdict.file, note))


def _show(verdict: Verdict, strict: bool, error: bool) -> None:
    for finding in verdict.findings:
        show_finding(finding, error)
    if verdict.game is None:
        return
    errors = len(errors_in(verdict.findings))
    warnings = len(verdict.findings) - errors
    problems = listed([counted(count, noun) for count, noun in ((errors, "error"), (warnings, "warning")) if count])
    if verdict.is_pool:
        outcome, totals = "valid" if verdict.legal else "not valid", counted(verdict.different_cards, "card")
    else:
        outcome, totals = "legal" if verdict.legal else "not legal", totals_line(verdict)
    color = "red" if errors or (strict and warnings) else "green"
    parts = [
        f"{styled(f'{verdict.file}:', bold=True)} {styled(outcome, color, bold=True)} in {safe(verdict.rules)}",
        f": {safe(totals)}" if totals else "",
        f" ({problems})" if problems else "",
        *(f"\n{styled('note:', 'cyan', bold=True)} {indented(note)}" for note in verdict.notes),
    ]
    say("".join(parts))
    if verdict.is_repairable and verdict.file != STANDARD_INPUT:
        say(styled(f"`deckwright fix {verdict.file}` finds the fewest changes that make it legal.", dim=True))
