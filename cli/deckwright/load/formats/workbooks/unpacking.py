"""Unpacks tabs of a workbook, in a worker process.

A few bytes can tell calamine to repeat a cell a billion times, and when its memory runs out it aborts the process.
"""

import datetime
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from deckwright.load.formats.sheet import Place
from deckwright.load.formats.workbooks.grid import Grid, Looks
from deckwright.load.formats.workbooks.number_formats import UnknownFormatError, formatted
from deckwright.load.formats.workbooks.ods import ods_looks
from deckwright.load.formats.workbooks.xls import xls_looks
from deckwright.load.formats.workbooks.xlsx import has_errors, with_errors_as_text, xlsx_looks
from deckwright.model import limits
from deckwright.model.names import name_key
from deckwright.model.progress import Progress

_THREE_DECIMALS = re.compile(r"-?[0-9]{1,3}\.[0-9]{3}")


@dataclass
class Unpacked:
    names: list[str] = field(default_factory=list)
    # Those that a user sees and that have cells, which a chart does not.
    visible: list[str] = field(default_factory=list)
    grids: dict[str, Grid] = field(default_factory=dict)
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

    parts: dict[str, bytes] = {}
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                return Unpacked(is_too_large=True)
            parts = {name: archive.read(name) for name in archive.namelist()}
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(_without_errors(parts) or data))
    with_cells = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    visible = [each.name for each in with_cells if each.visible == calamine.SheetVisibleEnum.Visible]
    keys = set(map(name_key, wanted or visible or book.sheet_names[:1]))
    found = Unpacked(book.sheet_names, visible, {name: Grid() for name in book.sheet_names if name_key(name) in keys})
    values, merges = {}, {}
    cells_left = limits.FILE_VALUES
    for name in (each.name for each in with_cells if each.name in found.grids):
        sheet = book.get_sheet_by_name(name)
        if sheet.end and (cells_left := cells_left - (sheet.end[0] + 1) * (sheet.end[1] + 1)) < 0:
            found.grids[name].far_corner = sheet.end
        elif sheet.end:
            values[name], merges[name] = sheet.to_python(skip_empty_area=False), sheet.merged_cell_ranges or []
    all_looks = _looks(data, parts, list(values))
    for name, rows in values.items():
        looks = all_looks.get(name) or Looks()
        looks.merges += merges[name]
        found.grids[name] = _grid(rows, looks)
        found.grids[name].has_no_looks = name not in all_looks
    if sum(len(cell) for grid in found.grids.values() for row in grid.rows for cell in row) > limits.FILE_BYTES:
        return Unpacked(is_too_large=True)
    return found


def _without_errors(parts: dict[str, bytes]) -> bytes | None:
    mended = {name: with_errors_as_text(xml) for name, xml in parts.items() if name[:3] == "xl/" and has_errors(xml)}
    if not mended:
        return None
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as rewritten:
        for name, part in (parts | mended).items():
            rewritten.writestr(name, part)
    return copy.getvalue()


def _looks(data: bytes, parts: dict[str, bytes], tabs: list[str]) -> dict[str, Looks]:
    """Empty for a workbook of which only the values can be had."""
    try:
        if "content.xml" in parts:
            return ods_looks(parts["content.xml"], tabs)
        return xlsx_looks(parts, tabs) if parts else xls_looks(data, tabs)
    except MemoryError:
        raise
    except Exception:
        return {}


def _grid(values: list[list[Any]], looks: Looks) -> Grid:
    grid = Grid(has_hidden_rows=looks.has_hidden_rows)
    for row, cells in enumerate(values):
        grid.rows.append(
            [
                cell.replace("\r\n", "\n") if type(cell) is str else _text(cell, (row, column), grid)
                for column, cell in enumerate(cells)
            ]
        )
    height, width = len(values), len(values[0])
    for (row, column), code in looks.format_codes.items():
        if row < height and column < width and (value := values[row][column]) != "" and type(value) is not bool:
            try:
                looks.texts[row, column] = formatted(value, code)
            except (UnknownFormatError, ArithmeticError):
                grid.unread_formats.setdefault(code, (row, column))
    for (row, column), text in looks.texts.items():
        if text and row < height and column < width and text != grid.rows[row][column]:
            grid.shown[row, column] = text
    for place, text in looks.errors.items():
        _put(grid, place, text)
        grid.styles[place] = "error"
        grid.shown.pop(place, None)
    for corners in looks.merges:
        _merge(grid, *corners)
    return grid


def _text(value: object, place: Place, grid: Grid) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        grid.styles[place] = "date"
    if not isinstance(value, float):
        return str(value).upper() if isinstance(value, bool) else str(value)
    # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
    text = str(int(value)) if value.is_integer() else f"{value:.15g}"
    if not _THREE_DECIMALS.fullmatch(text):
        return text
    # As typed text, 1.125 might be a thousand and more. As a cell's number it cannot.
    grid.shown[place] = text
    return f"{text}0"


def _put(grid: Grid, place: Place, text: str) -> None:
    """calamine's rows stop at the last value, and a failed formula has none."""
    row, column = place
    grid.rows += [[] for _ in range(row + 1 - len(grid.rows))]
    grid.rows[row] += [""] * (column + 1 - len(grid.rows[row]))
    grid.rows[row][column] = text


def _merge(grid: Grid, first: Place, last: Place) -> None:
    """A value merged down several rows belongs to each of them."""
    top, left = first
    if top >= len(grid.rows) or left >= len(grid.rows[top]):
        return
    grid.spans[first] = last[1] - left + 1
    for row in range(top + 1, min(last[0] + 1, len(grid.rows))):
        _put(grid, (row, left), grid.rows[top][left])
        grid.continued.add((row, left))
        if first in grid.shown:
            grid.shown[row, left] = grid.shown[first]
        if first in grid.styles:
            grid.styles[row, left] = grid.styles[first]
