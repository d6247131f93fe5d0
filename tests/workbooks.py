"""Small workbooks in each of the three formats, from one description."""

import datetime
import io
import zipfile
from typing import NamedTuple

import openpyxl
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.cell import range_boundaries


class Shown(NamedTuple):
    """A value, its format code, and what a spreadsheet then shows."""

    value: object
    code: str
    text: str = ""


FAILED = "#DIV/0!"


def xlsx(merged=(), **tabs):
    """`merged` is for the first tab. A tab called Hidden is hidden."""
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row, column, cell in _cells(rows):
            written = sheet.cell(row + 1, column + 1, cell.value if isinstance(cell, Shown) else cell)
            if isinstance(cell, Shown):
                written.number_format = cell.code
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    book.active = len(tabs) - 1
    book.save(data)
    return data.getvalue()


def xls(merged=(), **tabs):
    book, data = xlwt.Workbook(), io.BytesIO()
    for name, rows in tabs.items():
        sheet = book.add_sheet(name)
        for row, column, cell in _cells(rows):
            if isinstance(cell, Shown):
                sheet.write(row, column, cell.value, xlwt.easyxf(num_format_str=cell.code))
            elif cell == FAILED:
                sheet.row(row).set_cell_error(column, cell)
            else:
                sheet.write(row, column, cell)
    for left, top, right, bottom in map(range_boundaries, merged):
        book.get_sheet(0).merged_ranges.append((top - 1, bottom - 1, left - 1, right - 1))
    book.save(data)
    return data.getvalue()


def ods(merged=(), **tabs):
    spans = {
        (top - 1, left - 1): f'table:number-rows-spanned="{bottom - top + 1}" '
        f'table:number-columns-spanned="{right - left + 1}"'
        for left, top, right, bottom in map(range_boundaries, merged)
    }

    def cell(given, span):
        value, text = (given.value, given.text) if isinstance(given, Shown) else (given, given)
        if value is None:
            return "<table:table-cell/>"
        if isinstance(value, datetime.date):
            kind = f'"date" office:date-value="{value}"'
        elif value == FAILED:
            kind = '"string" office:string-value="" calcext:value-type="error"'
        else:
            kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind} {span}><text:p>{text}</text:p></table:table-cell>"

    def table(name, rows):
        cells = (
            [cell(each, spans.get((at, column), "")) for column, each in enumerate(row)] for at, row in enumerate(rows)
        )
        body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in cells)
        return f'<table:table table:name="{name}">{body}</table:table>'

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    tables = "".join(map(table, tabs, tabs.values()))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return data.getvalue()


def changed(book, change):
    """An XLSX book, after a function has had its first tab."""
    opened, data = openpyxl.load_workbook(io.BytesIO(book), rich_text=True), io.BytesIO()
    change(opened.worksheets[0])
    opened.save(data)
    return data.getvalue()


def rich(*runs):
    """Each run is its text, or that and some of `b`, `i` and `strike`."""
    return CellRichText(
        [run if type(run) is str else TextBlock(InlineFont(**dict.fromkeys(run[1:], True)), run[0]) for run in runs]
    )


def edited(book, old, new):
    """With some of its XML replaced, for what only a spreadsheet program writes."""
    data = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as original, zipfile.ZipFile(data, "w") as copy:
        parts = {name: original.read(name) for name in original.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            copy.writestr(name, part.replace(old, new))
    return data.getvalue()


def _cells(rows):
    return (
        (row, column, cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell is not None
    )
