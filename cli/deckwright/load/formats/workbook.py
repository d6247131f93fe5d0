"""One sheet of an XLSX, XLS or ODS workbook as rows of text."""

import datetime
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from deckwright.load.files import past_limit, too_large
from deckwright.load.formats.grid import Grid
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import listed, quote, suggest
from deckwright.model.source import Position

_STRAYS = "Delete any stray cells far below or beside the cards."


def read_workbook(name: str, data: bytes, sheet: str | None) -> Grid:
    grid = Grid(name, Path(name).parent)
    found = _unpacked(data, sheet, grid)
    if "cells" not in found:
        message = f"There is no sheet called {quote(sheet or '')}."
        raise DeckwrightError(Finding("usage", message, suggest(sheet or "", found["names"]), Position(grid)))
    for number, row in enumerate(found["cells"], 1):
        grid.add_row(list(_texts(row, number, grid)))
    if not sheet and (others := [quote(other) for other in found["visible"] if other != found["chosen"]]):
        grid.sheet_hint = f"This is the sheet {quote(found['chosen'])}; for {listed(others, 'or')}, pass --sheet."
        grid.notes.append(grid.sheet_hint)
    grid.notes += found["remarks"]
    return grid


def _unpacked(data: bytes, sheet: str | None, grid: Grid) -> dict[str, Any]:
    # -P keeps the working folder, which may be a stranger's game, off the module path.
    command = [sys.executable, "-P", "-m", f"{__name__}_worker"]
    worker = subprocess.run(command, input=pickle.dumps((data, sheet)), capture_output=True, check=False)
    last_words = worker.stderr.decode(errors="replace").strip()
    found: dict[str, Any] = {"error": last_words[-200:]} if worker.returncode else pickle.loads(worker.stdout)
    at = Position(grid)
    if worker.returncode and re.search("memory", last_words, re.IGNORECASE):
        raise past_limit(at, "The workbook needs", limits.WORKBOOK_MEMORY_BYTES // 1_000_000, "MB of memory", _STRAYS)
    if "limit exceeded" in found.get("error", ""):
        raise past_limit(at, "The sheet has", limits.FILE_VALUES, "cells", _STRAYS)
    if "too_large" in found:
        raise too_large(at, "Unpacked, the workbook")
    if "far_corner" in found:
        corner = grid.cell_name(Position(grid, *found["far_corner"]))
        raise past_limit(at, f"The sheet reaches {corner}, and so has", limits.FILE_VALUES, "cells", _STRAYS)
    if "error" in found:
        hint = "Open it in a spreadsheet and save it again, without a password."
        raise CardsError(Finding("syntax", f"This workbook cannot be read: {found['error']}.", hint, at))
    return found


def _texts(row: Sequence[object], number: int, grid: Grid) -> Iterator[str]:
    for column, cell in enumerate(row, 1):
        if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            grid.dates.add((number, column))
        if isinstance(cell, float):
            # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
            yield str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
        else:
            yield str(cell).replace("\r\n", "\n")
