"""`deckwright validate`."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

import typer

from deckwright.commands import options
from deckwright.commands.console.findings import annotation, reporting, show_finding
from deckwright.commands.console.phrases import totals_line
from deckwright.commands.console.text import safe, say, say_json, styled
from deckwright.files.paths import STANDARD_INPUT
from deckwright.jobs import validate as job
from deckwright.jobs.validate import Verdict
from deckwright.load.loader import Loader
from deckwright.model.finding import DeckwrightError, errors_in
from deckwright.model.names import counted, listed

VALIDATE_EXAMPLES = options.examples(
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
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Decks to check; - is standard input.")],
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
    for file in files:
        verdict, failure = _verdict(file, loader, as_pool)
        status = max(status, failure or int(not verdict.legal or (strict and bool(verdict.findings))))
        # A broken ruleset or pool is the same news for every deck that uses it.
        is_repeat = failure and any(verdict.findings == earlier.findings for earlier in verdicts)
        verdicts.append(verdict)
        if format is Format.github and not is_repeat:
            for finding in verdict.findings:
                typer.echo(annotation(replace(finding, severity="error") if strict else finding))
        elif format is Format.text and not is_repeat:
            _show(verdict, as_pool, strict, error=failure == 2)
    if format is Format.json:
        say_json({"decks": [verdict.to_json() for verdict in verdicts]})
    elif len(files) > 1 or format is Format.github:
        say(f"{sum(verdict.legal for verdict in verdicts)} of {counted(len(files), 'file')} passed.")
    raise typer.Exit(status)


def _verdict(file: str, loader: Loader, as_pool: bool) -> tuple[Verdict, int]:
    """The verdict and, if the file could not even be read, the exit status for that."""
    try:
        verdict = job.validate(loader, file, as_pool)
    except DeckwrightError as error:
        return Verdict(file, None, error.findings), 2
    return verdict, int(verdict.game is None)


def _show(verdict: Verdict, as_pool: bool, strict: bool, error: bool) -> None:
    for finding in verdict.findings:
        show_finding(finding, error)
    if verdict.game is None:
        return
    errors = len(errors_in(verdict.findings))
    warnings = len(verdict.findings) - errors
    problems = listed([counted(count, noun) for count, noun in ((errors, "error"), (warnings, "warning")) if count])
    if as_pool:
        outcome, totals = "valid" if verdict.legal else "not valid", counted(verdict.different_cards, "card")
    else:
        outcome, totals = "legal" if verdict.legal else "not legal", totals_line(verdict)
    color = "red" if errors or (strict and warnings) else "green"
    parts = [
        f"{styled(f'{verdict.file}:', bold=True)} {styled(outcome, color, bold=True)} in {safe(verdict.rules)}",
        f": {safe(totals)}" if totals else "",
        f" ({problems})" if problems else "",
        *(f". {safe(note.rstrip('.'))}" for note in verdict.notes),
    ]
    say("".join(parts))
    if verdict.is_repairable and verdict.file != STANDARD_INPUT:
        say(styled(f"`deckwright fix {verdict.file}` finds the fewest changes that make it legal.", dim=True))
