"""Writes to the terminal, where users' text must stay text."""

import io
import json
import os
import re
import sys
from collections.abc import Collection, Sequence
from typing import Any

import typer

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def prepare_streams() -> None:
    """A console or pipe that cannot show some character gets its escape, not a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def safe(text: object) -> str:
    """One line, with nothing in it that a terminal would obey. Each character stays one character."""
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else "?", str(text))


def styled(text: object, color: str | tuple[int, int, int] | None = None, bold: bool = False, dim: bool = False) -> str:
    return typer.style(safe(text), fg=color, bold=bold or None, dim=dim or None)


def tinted(text: object, color: str) -> str:
    """In a colour that is given as `#rrggbb`."""
    red, green, blue = bytes.fromhex(color[1:])
    return styled(text, (red, green, blue))


def say(line: str = "", error: bool = False) -> None:
    """`line` is made of `safe` and `styled` parts. Colour is dropped in a pipe, or if NO_COLOR is set."""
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
