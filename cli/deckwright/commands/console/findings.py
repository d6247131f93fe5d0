"""Shows findings: in full with their source line, as brief notes, or as GitHub annotations."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import typer

from deckwright.commands.console.text import display_width, safe, say, say_json, styled
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.source import Excerpt

_COLORS = {"error": "red", "warning": "yellow"}
_EXCERPT_WIDTH = 120
_MOST_NOTES = 12


def _headline(finding: Finding, label: str, color: str) -> str:
    place = ":".join(str(part) for part in (finding.file, finding.line, finding.column) if part)
    cell = finding.at.source.cell_name(finding.at) if finding.at and finding.line else None
    start = styled(f"{place}{f' ({cell})' if cell else ''}:", bold=True) + " " if place else ""
    rule = "" if finding.rule == "usage" else f"[{finding.rule}]"
    return f"{start}{styled(f'{label}{rule}:', color, bold=True)} {safe(finding.message)}"


def show_finding(finding: Finding, error: bool = False) -> None:
    color = _COLORS[finding.severity]
    headline = _headline(finding, finding.severity, color)
    if not finding.at or not finding.line:
        say(f"{headline} {safe(finding.hint or '')}".rstrip(), error)
        return
    text, start, width = _windowed(finding.at.source.excerpt(finding.at))
    text, margin = safe(text), " " * (len(str(finding.line)) + 2)
    carets = " " * display_width(text[:start]) + styled(
        "^" * max(1, display_width(text[start : start + width])), color, bold=True
    )
    lines = [headline, f"{styled(f'  {finding.line} |', 'blue')} {text}", f"{margin} {styled('|', 'blue')} {carets}"]
    if finding.hint:
        lines.append(f"{margin} {styled('=', 'blue')} {styled('help:', bold=True)} {safe(finding.hint)}")
    say("\n".join(lines) + "\n", error)


def _windowed(excerpt: Excerpt) -> Excerpt:
    """A whole JSON file may be one line."""
    text, start, width = excerpt
    if len(text) <= _EXCERPT_WIDTH:
        return excerpt
    cut = max(0, start - 30) if start > _EXCERPT_WIDTH - 30 else 0
    head, tail = "..." * (cut > 0), "..." * (cut + _EXCERPT_WIDTH < len(text))
    start -= cut
    return Excerpt(
        head + text[cut : cut + _EXCERPT_WIDTH] + tail, start + len(head), min(width, _EXCERPT_WIDTH - start)
    )


def indented(note: str) -> str:
    """Safe to show, with the lines of any table in it."""
    return "\n  ".join(map(safe, note.split("\n  ")))


def mention(findings: Sequence[Finding], notes: Sequence[str] = ()) -> None:
    """One line each on standard error, for problems that do not stop the job."""
    for note in notes:
        say(styled("note: ", "cyan", bold=True) + indented(note), error=True)
    seen: dict[str, int] = {}
    for finding in findings:
        seen[finding.rule] = seen.get(finding.rule, 0) + 1
        if seen[finding.rule] <= _MOST_NOTES:
            hint = finding.hint if finding.severity == "warning" else None
            say(f"{_headline(finding, 'warning', 'yellow')} {safe(hint or '')}".rstrip(), error=True)
    for rule, count in seen.items():
        if count > _MOST_NOTES:
            say(f"... and {count - _MOST_NOTES:,} more for {safe(rule)}; --format json lists them all.", error=True)


def _escaped(text: object, also: str = "") -> str:
    """As GitHub's runner unescapes a workflow command."""
    return "".join(f"%{ord(letter):02X}" if letter in f"%\r\n{also}" else safe(letter) for letter in str(text))


def notice(file: str, note: str) -> str:
    return f"::notice title={_escaped(file, ':,')}::{_escaped(note)}"


def annotation(finding: Finding) -> str:
    at = finding.at
    properties = {
        "file": finding.file and finding.file.replace("\\", "/"),
        "line": at and finding.line and at.source.file_line(finding.line),
        "col": None if not at or at.source.is_table else finding.column,
        "title": finding.rule,
    }
    cell = at.source.cell_name(at) if at and finding.line else None
    message = "\n".join(filter(None, [f"{finding.message} ({cell})" if cell else finding.message, finding.hint]))
    listed = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in properties.items() if value)
    return f"::{finding.severity} {listed}::{_escaped(message)}"


def exit_status(error: DeckwrightError) -> int:
    return 1 if isinstance(error, CardsError) else 2


@contextmanager
def reporting(as_json: Callable[[list[Finding]], Any] | None = None) -> Iterator[None]:
    """Ends the command on a DeckwrightError. `as_json` gives the command's usual JSON, with these findings in it."""
    try:
        yield
    except DeckwrightError as error:
        if as_json:
            say_json(as_json(error.findings))
        else:
            for finding in error.findings:
                show_finding(finding, error=True)
        raise typer.Exit(exit_status(error)) from None
