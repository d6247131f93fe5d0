"""The number formats and failed formulas of an XLS tab."""

import io

from deckwright.load.formats.workbooks.grid import Looks
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, is_plain

# xlrd fills this one in with the American way to write a date, which the file does not ask for.
_LOCAL_DATE = 14


def xls_looks(data: bytes, tabs: list[str]) -> dict[str, Looks]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    saved = {number: each.format_str for number, each in book.format_map.items() if number != _LOCAL_DATE}
    known = BUILT_IN_FORMATS | {number: code for number, code in saved.items() if code}
    codes = [known.get(style.format_key, f"[built-in {style.format_key}]") for style in book.xf_list]
    found = {}
    for tab in tabs:
        sheet = book.sheet_by_name(tab)
        looks = found[tab] = Looks(has_hidden_rows=any(row.hidden for row in sheet.rowinfo_map.values()))
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    looks.errors[row, column] = xlrd.error_text_from_code.get(cell.value, "#VALUE!")
                elif not is_plain(codes[cell.xf_index]):
                    looks.format_codes[row, column] = codes[cell.xf_index]
    return found
