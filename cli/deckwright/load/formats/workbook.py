"""One sheet of an XLSX, XLS or ODS workbook as rows of text."""

import datetime
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from deckwright.files.worker import WorkerStoppedError, run_in_worker
from deckwright.load.formats.sheet import Sheet
from deckwright.load.formats.workbook_worker import unpack
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding, past_limit, too_large
from deckwright.model.names import listed, quote, suggest
from deckwright.model.options import option
from deckwright.model.source import Position

_STRAYS = "Delete any stray cells far below or beside the cards."


def read_workbook(name: str, data: bytes, tab: str | None) -> Sheet:
    sheet = Sheet(name, Path(name).parent)
    found = _unpacked(data, tab, sheet)
    if "cells" not in found:
        message = f"There is no sheet called {quote(tab or '')}."
        raise DeckwrightError(Finding("usage", message, suggest(tab or "", found["names"]), Position(sheet)))
    sheet.tab = found["chosen"]
    for number, row in enumerate(found["cells"], 1):
        sheet.add_row(list(_texts(row, number, sheet)))
    if not tab and (others := [quote(other) for other in found["visible"] if other != found["chosen"]]):
        sheet.sheet_hint = (
            f"This is the sheet {quote(found['chosen'])}; for {listed(others, 'or')}, pass {option('sheet')}."
        )
        sheet.notes.append(sheet.sheet_hint)
    sheet.notes += found["remarks"]
    return sheet


def _unpacked(data: bytes, tab: str | None, sheet: Sheet) -> dict[str, Any]:
    at = Position(sheet)
    try:
        found = run_in_worker(
            partial(unpack, data, tab), lambda _: limits.WORKBOOK_SECONDS, limits.WORKBOOK_MEMORY_BYTES
        )
    except WorkerStoppedError as stop:
        if stop.cause == "memory":
            megabytes = limits.WORKBOOK_MEMORY_BYTES // 1_000_000
            raise past_limit(at, "The workbook needs", megabytes, "MB of memory", _STRAYS) from None
        if stop.cause == "time":
            raise past_limit(at, "The workbook takes", limits.WORKBOOK_SECONDS, "seconds to read", _STRAYS) from None
        found = {"error": stop.detail}
    if "limit exceeded" in found.get("error", ""):
        raise past_limit(at, "The sheet has", limits.FILE_VALUES, "cells", _STRAYS)
    if "too_large" in found:
        raise too_large(at, "Unpacked, the workbook")
    if "far_corner" in found:
        corner = sheet.cell_name(Position(sheet, *found["far_corner"]))
        raise past_limit(at, f"The sheet reaches {corner}, and so has", limits.FILE_VALUES, "cells", _STRAYS)
    if "error" in found:
        hint = "Open it in a spreadsheet and save it again, without a password."
        raise CardsError(Finding("syntax", f"This workbook cannot be read: {found['error']}.", hint, at))
    return found


def _texts(row: Sequence[object], number: int, sheet: Sheet) -> Iterator[str]:
    for column, cell in enumerate(row, 1):
        if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            sheet.dates.add((number, column))
        if isinstance(cell, float):
            # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
            yield str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
        else:
            yield str(cell).replace("\r\n", "\n")
