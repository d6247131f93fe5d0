"""A workbook's tabs as sheets, each unpacked only when it is asked for."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path

from deckwright.files.worker import WorkerStoppedError, run_in_worker
from deckwright.load.formats.sheet import CellIndex, Sheet, column_letters
from deckwright.load.formats.workbooks.grid import CellGrid
from deckwright.load.formats.workbooks.unpacking import Unpacked, unpack
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding, past_limit, too_large
from deckwright.model.names import listed, name_key, quote, suggest
from deckwright.model.source import Position

_STRAYS = "Delete any stray cells far below or beside the cards."
_SMALL_BYTES = 400_000
# The start of an XLS file's store of pictures, and of the first in it.
_XLS_PICTURE = re.compile(rb"\x01\xf0.{6}\x07\xf0", re.DOTALL)


def _unpack_apart(data: bytes, tabs: tuple[str, ...]) -> Unpacked:
    return run_in_worker(partial(unpack, data, tabs), lambda _: limits.WORKBOOK_SECONDS, limits.WORKBOOK_MEMORY_BYTES)


# A workbook is read again at each change of its ruleset, and twice if its columns are guessed.
_unpack_small = lru_cache(maxsize=4)(_unpack_apart)


class Workbook:
    """`opened` has the tabs that are `wanted`, or else the visible ones."""

    def __init__(self, name: str, data: bytes, wanted: Sequence[str]) -> None:
        self._name = name
        self._data = data
        self._has_unread_pictures = not data.startswith(b"PK") and bool(_XLS_PICTURE.search(data))
        self._at = Position(Sheet(name, Path(name).parent))
        found = self._unpacked(wanted)
        self.names, self.visible = found.names, found.visible
        self._grids = dict(found.grids)
        self._sheets: dict[str, Sheet] = {}
        self.opened = list(self.sheets(list(dict.fromkeys(map(self._tab_called, wanted))) or list(found.grids)))

    def sheets(self, tabs: Sequence[str]) -> Iterator[Sheet]:
        for tab in tabs:
            if tab not in self._grids:
                self._grids |= self._unpacked([each for each in tabs if each not in self._grids]).grids
            if tab not in self._sheets:
                self._sheets[tab] = self._sheet(tab, self._grids[tab])
            yield self._sheets[tab]

    def _tab_called(self, written: str) -> str:
        fitting = [tab for tab in self.names if name_key(tab) == name_key(written)]
        if not fitting:
            message = f"There is no sheet called {quote(written)}."
            raise DeckwrightError(Finding("usage", message, suggest(written, self.names), self._at))
        return written if written in fitting else fitting[0]

    def _sheet(self, tab: str, grid: CellGrid) -> Sheet:
        sheet = Sheet(self._name, Path(self._name).parent)

        def cell(place: CellIndex) -> str:
            return sheet.cell_name(Position(sheet, place[0] + 1, place[1] + 1))

        if grid.far_corner:
            subject = f"The sheet {quote(tab)} reaches {cell(grid.far_corner)}, and so has"
            raise past_limit(self._at, subject, limits.FILE_VALUES, "cells", _STRAYS)
        for row in grid.rows:
            sheet.add_row(row)
        sheet.tab, sheet.formatting = tab, grid.formatting
        if grid.formatting.hidden_rows:
            sheet.notes.append(f"The sheet {quote(tab)} has hidden rows. Those are read like any others.")
        hidden = grid.formatting.hidden_columns
        if filled := [at for at in sorted(hidden) if any(any(row[at : at + 1]) for row in grid.rows)]:
            letters = listed(column_letters(at + 1) for at in filled)
            sheet.notes.append(
                f"The sheet {quote(tab)} hides column {letters}. "
                "Such a field is read, but printed only if the ruleset names it under `print`."
            )
        if grid.unread_formats:
            formats = listed((f"{quote(code)} ({cell(place)})" for code, place in grid.unread_formats.items()), most=4)
            sheet.notes.append(f"On the sheet {quote(tab)}, the plain value stands in for the format {formats}.")
        if self._has_unread_pictures:
            sheet.notes.append("The pictures in an .xls file are not read. Save it as .xlsx to have them on the cards.")
        if grid.has_no_formats:
            sheet.notes.append(
                f"Only the values of the sheet {quote(tab)} can be read, "
                "not its formatting, pictures or failed formulas. Save it again as .xlsx to have those too."
            )
        return sheet

    def _unpacked(self, tabs: Sequence[str]) -> Unpacked:
        at = self._at
        try:
            read = _unpack_small if len(self._data) <= _SMALL_BYTES else _unpack_apart
            found = read(self._data, tuple(tabs))
        except WorkerStoppedError as stop:
            if stop.cause == "memory":
                megabytes = limits.WORKBOOK_MEMORY_BYTES // 1_000_000
                raise past_limit(at, "The workbook needs", megabytes, "MB of memory", _STRAYS) from None
            if stop.cause == "time":
                raise past_limit(
                    at, "The workbook takes", limits.WORKBOOK_SECONDS, "seconds to read", _STRAYS
                ) from None
            found = Unpacked(error=stop.detail)
        if found.is_too_large:
            raise too_large(at, "Unpacked, the workbook")
        if found.error is None and found.names:
            return found
        if "limit exceeded" in (found.error or ""):
            raise past_limit(at, "The sheet has", limits.FILE_VALUES, "cells", _STRAYS)
        hint = "Open it in a spreadsheet and save it again, without a password."
        raise CardsError(
            Finding("syntax", f"This workbook cannot be read: {found.error or 'it has no sheets'}.", hint, at)
        )
