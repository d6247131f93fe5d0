"""What the cells of an XLS tab show beyond their values."""

import io
from collections.abc import Iterator
from itertools import pairwise

import xlrd

from deckwright.load.formats.workbooks.grid import SavedFormats
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, is_plain
from deckwright.model.nodes import PLAIN, Emphasis

# xlrd fills this one in with the American way to write a date, which the file does not ask for.
_LOCAL_DATE = 14
_BOLD_WEIGHT = 600


def xls_formats(data: bytes, tabs: list[str]) -> dict[str, SavedFormats]:
    """Raises ValueError."""
    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except (xlrd.XLRDError, xlrd.compdoc.CompDocError, AssertionError) as error:
        raise ValueError(error) from None
    saved = {number: each.format_str for number, each in book.format_map.items() if number != _LOCAL_DATE}
    known = BUILT_IN_FORMATS | {number: code for number, code in saved.items() if code}
    codes = [known.get(style.format_key, f"[built-in {style.format_key}]") for style in book.xf_list]
    fonts = [Emphasis(font.weight >= _BOLD_WEIGHT, bool(font.italic), bool(font.struck_out)) for font in book.font_list]
    found = {}
    for tab in tabs:
        sheet = book.sheet_by_name(tab)
        formats = found[tab] = SavedFormats(
            merges=[((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in sheet.merged_cells],
            hidden_rows=[range(at, at + 1) for at, row in sheet.rowinfo_map.items() if row.hidden],
            hidden_columns=[range(at, at + 1) for at, column in sheet.colinfo_map.items() if column.hidden],
        )
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                place, font = (row, column), book.xf_list[cell.xf_index].font_index
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    formats.errors[place] = xlrd.error_text_from_code.get(cell.value, "#VALUE!")
                elif not is_plain(codes[cell.xf_index]):
                    formats.format_codes[place] = codes[cell.xf_index]
                if changes := sheet.rich_text_runlist_map.get(place):
                    formats.runs[place] = [
                        (text, fonts[each]) for text, each in _runs(cell.value, [(0, font), *changes])
                    ]
                elif fonts[font] != PLAIN:
                    formats.emphases[place] = fonts[font]
    return found


def _runs(text: str, changes: list[tuple[int, int]]) -> Iterator[tuple[str, int]]:
    """Each stretch with its font. The file counts an emoji as two characters."""
    data = text.encode("utf-16-le")
    for (start, font), (end, _) in pairwise([*changes, (len(data), 0)]):
        yield data[2 * start : 2 * end].decode("utf-16-le"), font
