"""Writes to the terminal, where users' text must stay text."""

import io
import json
import os
import re
import sys
from collections.abc import Collection, Sequence
from typing import Any

import typer

from deckwright.model.names import one_line

# What a CI runner takes for a command of its own: `::error` at the start of a line, or `##[error]` anywhere.
_RUNNER_COMMAND = re.compile(r"^((?:\s|\x1b\[[0-9;]*m)*)(?=::)|(##)(?=\[)", re.MULTILINE)


def prepare_streams() -> None:
    """A console or pipe that cannot show some character gets its escape, not a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def safe(text: object) -> str:
    return one_line(str(text))


def styled(text: object, color: str | None = None, bold: bool = False, dim: bool = False) -> str:
    return typer.style(safe(text), fg=color, bold=bold or None, dim=dim or None)


def tinted(text: object, color: str) -> str:
    """In a colour that is given as `#rrggbb`, or the nearest that the terminal has."""
    from rich.console import COLOR_SYSTEMS, Console
    from rich.style import Style

    return Style(color=color).render(safe(text), color_system=COLOR_SYSTEMS.get(Console().color_system or ""))


def say(line: str = "", error: bool = False) -> None:
    """`line` is made of `safe` and `styled` parts. Colour is dropped in a pipe, or if NO_COLOR is set."""
    line = _RUNNER_COMMAND.sub(r"\1\2'", line) if "::" in line or "##[" in line else line
    typer.echo(line, err=error, color=False if os.environ.get("NO_COLOR") else None)


def say_json(data: Any) -> None:
    typer.echo(json.dumps(data, indent=2))


def can_show(text: str) -> bool:
    return bool(text.encode(sys.stdout.encoding or "ascii", errors="ignore"))


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def say_table(
    rows: Sequence[Sequence[object]], right: Collection[int] = (), bold: Collection[int] = (), indent: str = ""
) -> None:
    """`right` holds the columns to align right, and `bold` the rows to embolden."""
    cells = [[safe(cell) for cell in row] for row in rows]
    widths = [max(map(display_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for number, row in enumerate(cells):
        padding = [" " * (width - display_width(cell)) for cell, width in zip(row, widths, strict=True)]
        parts = [
            pad + cell if index in right else cell + pad
            for index, (cell, pad) in enumerate(zip(row, padding, strict=True))
        ]
        line = indent + "  ".join(parts).rstrip()
        lines.append(styled(line, bold=True) if number in bold else line)
    say("\n".join(lines))
