"""Unpacks one sheet of a workbook, in a worker process.

A few bytes can tell calamine to repeat a cell a billion times, and when its memory runs out it aborts the process.
"""

import io
import re
import zipfile
from typing import Any

from deckwright.model import limits
from deckwright.model.names import name_key
from deckwright.model.progress import Progress

# calamine gives a failed formula as a blank cell, which would then quietly take its field's default.
_ERROR_CELLS = (
    (rb' t="e">', rb' t="str">'),
    # A formula that was written by a program, and never worked out.
    (rb'(<c r="\w+"(?: s="\d+")?)>(<f>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>', rb'\1 t="str">\2<v>#UNSAVED!</v></c>'),
    (rb'office:string-value=""( calcext:value-type="error")', rb"\1"),
)
# What a spreadsheet shows differently from what it holds, which is all that calamine gives.
_LOOKS = {
    rb'<row [^>]*hidden="(?:1|true)"|<table:table-row [^>]*visibility="(?:collapse|filter)"': (
        "The workbook has hidden rows. Those are read like any others."
    ),
    rb'<xf [^>]*numFmtId="(?:9|10)"[^>]*xfId=|formatCode="[^"]*%|office:value-type="percentage"': (
        "The workbook shows percentages. 25% is read as 0.25, unless its cell is formatted as text."
    ),
}


def unpack(data: bytes, wanted: str | None, progress: Progress) -> dict[str, Any]:
    try:
        return _unpack(data, wanted)
    except MemoryError:
        raise
    except BaseException as error:
        # A damaged file fails in many ways, and a panic in calamine is not even an Exception.
        return {"error": str(error)}


def _unpack(data: bytes, wanted: str | None) -> dict[str, Any]:
    """`cells` is left out if there is no such sheet, or if it is too large."""
    import python_calamine as calamine

    parts: dict[str, bytes] = {}
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                return {"too_large": True}
            parts = {name: archive.read(name) for name in archive.namelist()}
        data = _with_errors_as_text(parts) or data
    book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
    visible = [each.name for each in book.sheets_metadata if each.visible == calamine.SheetVisibleEnum.Visible]
    fitting = [name for name in book.sheet_names if name_key(name) == name_key(wanted)] if wanted else visible
    found: dict[str, Any] = {"names": book.sheet_names, "visible": visible}
    if wanted and not fitting:
        return found
    sheet = book.get_sheet_by_name((fitting or book.sheet_names)[0])
    rows, columns = (index + 1 for index in sheet.end) if sheet.end else (0, 0)
    if rows * columns > limits.FILE_VALUES:
        return {"far_corner": (rows, columns)}
    cells = sheet.to_python(skip_empty_area=False) if rows else []
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        # A value merged down several rows belongs to each of them.
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    if sum(len(cell) for row in cells for cell in row if type(cell) is str) > limits.FILE_BYTES:
        return {"too_large": True}
    remarks = [remark for pattern, remark in _LOOKS.items() if any(re.search(pattern, xml) for xml in parts.values())]
    return found | {"chosen": sheet.name, "cells": cells, "remarks": remarks}


def _with_errors_as_text(parts: dict[str, bytes]) -> bytes | None:
    changes = 0
    for name in parts:
        for pattern, replacement in _ERROR_CELLS if name.endswith(".xml") else ():
            parts[name], count = re.subn(pattern, replacement, parts[name])
            changes += count
    if not changes:
        return None
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as rewritten:
        for name, part in parts.items():
            rewritten.writestr(name, part)
    return copy.getvalue()
