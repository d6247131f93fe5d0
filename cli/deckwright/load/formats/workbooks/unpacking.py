"""Unpacks tabs of a workbook, in a worker process.

A few bytes can tell calamine to repeat a cell a billion times, and when its memory runs out it aborts the process.
"""

import datetime
import io
import re
import sys
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from deckwright.load.formats.sheet import CellIndex, Formatting
from deckwright.load.formats.workbooks.grid import CellGrid, SavedFormats
from deckwright.load.formats.workbooks.number_formats import UnknownFormatError, formatted
from deckwright.load.formats.workbooks.ods import ods_formats
from deckwright.model import limits
from deckwright.model.names import name_key
from deckwright.model.nodes import PLAIN, Run
from deckwright.model.progress import Progress

_Format = TypeVar("_Format")
_THREE_DECIMALS = re.compile(r"-?[0-9]{1,3}\.[0-9]{3}")


@dataclass
class Unpacked:
    names: list[str] = field(default_factory=list)
    # Those that a user sees and that have cells, which a chart does not.
    visible: list[str] = field(default_factory=list)
    grids: dict[str, CellGrid] = field(default_factory=dict)
    is_too_large: bool = False
    error: str | None = None


def unpack(data: bytes, wanted: Sequence[str], progress: Progress) -> Unpacked:
    """With no tab `wanted`, the visible ones."""
    try:
        return _unpack(data, wanted)
    except MemoryError:
        raise
    except BaseException as error:
        # A damaged file fails in many ways, and a panic in calamine is not even an Exception.
        return Unpacked(error=str(error))


def _unpack(data: bytes, wanted: Sequence[str]) -> Unpacked:
    import python_calamine as calamine

    # openpyxl would import numpy, whose threads take time and much of the memory that is allowed here.
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]
    archive = zipfile.ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive and sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        return Unpacked(is_too_large=True)
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    with_cells = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    visible = [each.name for each in with_cells if each.visible == calamine.SheetVisibleEnum.Visible]
    keys = set(map(name_key, wanted or visible or book.sheet_names[:1]))
    found = Unpacked(
        book.sheet_names, visible, {name: CellGrid() for name in book.sheet_names if name_key(name) in keys}
    )
    values: dict[str, list[list[Any]]] = {}
    cells_left = limits.FILE_VALUES
    for name in (each.name for each in with_cells if each.name in found.grids):
        try:
            sheet = book.get_sheet_by_name(name)
            end, read = sheet.end, partial(sheet.to_python, skip_empty_area=False)
        except calamine.CalamineError as error:
            if not archive or "cell error" not in str(error):
                raise
            from deckwright.load.formats.workbooks.xlsx import xlsx_values

            rows = xlsx_values(archive, name)
            end, read = (len(rows) - 1, max(map(len, rows)) - 1), partial(list, rows)
        if end and (cells_left := cells_left - (end[0] + 1) * (end[1] + 1)) < 0:
            found.grids[name].far_corner = end
        elif end:
            values[name] = read()
    try:
        formats = _formats(data, archive, list(values))
    except (LookupError, TypeError, ValueError):
        # XLSB, or what some odd program wrote. A note says that only the values are read.
        formats = {}
    for name, rows in values.items():
        found.grids[name] = _grid(rows, formats.get(name) or SavedFormats())
        found.grids[name].has_no_formats = name not in formats
    if sum(len(cell) for grid in found.grids.values() for row in grid.rows for cell in row) > limits.FILE_BYTES:
        return Unpacked(is_too_large=True)
    return found


def _formats(data: bytes, archive: zipfile.ZipFile | None, tabs: list[str]) -> dict[str, SavedFormats]:
    """Each format's library is imported only for a file that needs it."""
    if not archive:
        from deckwright.load.formats.workbooks.xls import xls_formats

        return xls_formats(data, tabs)
    if "content.xml" in archive.NameToInfo:
        return ods_formats(archive, tabs)
    from deckwright.load.formats.workbooks.xlsx import XlsxFormats

    book = XlsxFormats(archive)
    return {tab: book.of(tab) for tab in tabs}


def _grid(values: list[list[Any]], formats: SavedFormats) -> CellGrid:
    grid = CellGrid()
    formatting = grid.formatting
    for row, cells in enumerate(values):
        grid.rows.append(
            [
                cell.replace("\r\n", "\n") if type(cell) is str else _text(cell, (row, column), formatting)
                for column, cell in enumerate(cells)
            ]
        )

    def filled(cells: Mapping[CellIndex, _Format]) -> Iterator[tuple[CellIndex, _Format, Any]]:
        for (row, column), saved in cells.items():
            if row < len(values) and column < len(values[row]) and values[row][column] != "":
                yield (row, column), saved, values[row][column]

    for place, code, value in filled(formats.format_codes):
        try:
            formats.texts |= {} if type(value) is bool else {place: formatted(value, code)}
        except (UnknownFormatError, ArithmeticError):
            grid.unread_formats.setdefault(code, place)
    for (row, column), text, _ in filled(formats.texts):
        if text != grid.rows[row][column]:
            formatting.shown[row, column] = text
    whole = {place: [(str(value), emphasis)] for place, emphasis, value in filled(formats.emphases)}
    for place, runs, _ in filled(whole | formats.runs):
        _emphasise(grid, place, runs)
    for place, text in formats.errors.items():
        _put(grid, place, text)
        formatting.styles[place] = "error" if text else "plain"
        formatting.shown.pop(place, None)
    for corners in formats.merges:
        _merge(grid, *corners)
    formatting.hidden_rows = {row for rows in formats.hidden_rows for row in rows[: max(0, len(values) - rows.start)]}
    formatting.hidden_columns = {column for columns in formats.hidden_columns for column in columns[: limits.COLUMNS]}
    formatting.pictures = formats.pictures
    return grid


def _emphasise(grid: CellGrid, place: CellIndex, runs: list[Run]) -> None:
    """What is struck out is no part of the text."""
    kept = [(text.replace("\r\n", "\n"), emphasis) for text, emphasis in runs if not emphasis.is_struck]
    text = "".join(text for text, _ in kept)
    if any(emphasis.is_struck for _, emphasis in runs):
        if not text.strip():
            grid.formatting.struck.add(place)
            return
        _put(grid, place, re.sub(r" +(?=[ .,;:!?]|$)", "", text))
        grid.formatting.shown.pop(place, None)
    if any(emphasis != PLAIN for _, emphasis in kept):
        grid.formatting.runs[place] = kept


def _text(value: object, place: CellIndex, formatting: Formatting) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        formatting.styles[place] = "date"
    if not isinstance(value, float):
        return str(value).upper() if isinstance(value, bool) else str(value)
    # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
    text = str(int(value)) if value.is_integer() else f"{value:.15g}"
    if not _THREE_DECIMALS.fullmatch(text):
        return text
    # As typed text, 1.125 might be a thousand and more. As a cell's number it cannot.
    formatting.shown[place] = text
    return f"{text}0"


def _put(grid: CellGrid, place: CellIndex, text: str) -> None:
    """calamine's rows stop at the last value, and a failed formula has none."""
    row, column = place
    grid.rows += [[] for _ in range(row + 1 - len(grid.rows))]
    grid.rows[row] += [""] * (column + 1 - len(grid.rows[row]))
    grid.rows[row][column] = text


def _merge(grid: CellGrid, first: CellIndex, last: CellIndex) -> None:
    """A value merged down several rows belongs to each of them."""
    top, left = first
    if top >= len(grid.rows) or left >= len(grid.rows[top]):
        return
    formatting = grid.formatting
    formatting.spans[first] = last[1] - left + 1
    below = [(row, left) for row in range(top + 1, min(last[0] + 1, len(grid.rows)))]
    for place in below:
        _put(grid, place, grid.rows[top][left])
    formatting.continued.update(below)
    formatting.struck.update(below if first in formatting.struck else ())
    tables: list[dict[CellIndex, Any]] = [formatting.shown, formatting.styles, formatting.runs]
    for table in tables:
        table.update(dict.fromkeys(below, table[first]) if first in table else {})
