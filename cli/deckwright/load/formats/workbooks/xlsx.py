"""What the cells of an XLSX tab show beyond their values.

openpyxl's own walk over the cells takes as long as the rest of a large job, so it gets only the few that matter.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.cell_style import CellStyleList
from openpyxl.styles.fonts import Font
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from deckwright.load.formats.sheet import Place
from deckwright.load.formats.workbooks.grid import Looks
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, is_plain
from deckwright.load.formats.workbooks.xlsx_parts import cell_pictures, floating_pictures, part, tab_paths
from deckwright.model.nodes import PLAIN, Emphasis

_YES = ("1", "true")
_USUAL_ROW_POINTS = 15


def xlsx_values(archive: ZipFile, tab: str) -> list[list[Any]]:
    """For a tab that calamine refuses, as it does for one error that it does not know, such as #SPILL!."""
    sheet = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True)[tab]
    sheet.reset_dimensions()
    return [["" if value is None else value for value in row] for row in sheet.values]


class XlsxLooks:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._paths = tab_paths(archive)
        self._pictures = cell_pictures(archive)
        self._styles = dict(_notable_styles(part(archive, "xl/styles.xml")))

    def of(self, tab: str) -> Looks:
        looks, heights, row = Looks(), {}, -1
        for _, element in iterparse(self._archive.open(self._paths[tab])):
            if element.tag.endswith("}row"):
                row = int(float(element.get("r", row + 2))) - 1
                heights[row] = float(element.get("ht", _USUAL_ROW_POINTS))
                looks.hidden_rows += [range(row, row + 1)] * (element.get("hidden") in _YES)
                self._read_row(element, row, looks)
                element.clear()
        # The last element to end is the sheet itself.
        for columns in element.iterfind("{*}cols/{*}col"):
            if columns.get("hidden") in _YES:
                looks.hidden_columns.append(range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"])))
        for merge in element.iterfind("{*}mergeCells/{*}mergeCell"):
            left, top, right, bottom = range_boundaries(merge.attrib["ref"])
            looks.merges.append(((top - 1, left - 1), (bottom - 1, right - 1)))
        looks.pictures = floating_pictures(self._archive, self._paths[tab], heights) | looks.pictures
        return looks

    def _read_row(self, cells: Element, row: int, looks: Looks) -> None:
        styles, rich_texts, space = self._styles, self._rich_texts, cells.tag.removesuffix("row")
        formula, value, font = f"{space}f", f"{space}v", f"{space}rPr"
        for at, cell in enumerate(cells):
            kind, style = cell.get("t"), styles.get(cell.get("s", "0"))
            text = rich_texts.get(cell.findtext(value, "")) if kind == "s" else None
            if kind == "inlineStr" and len(cell) and next(cell.iter(font), None) is not None:
                text = _rich_text(cell[-1])
            # Written by a program, and never worked out.
            is_unsaved = (
                cell.find(formula) is not None and kind not in ("str", "inlineStr") and not cell.findtext(value)
            )
            if not (style or text or is_unsaved or kind == "e"):
                continue
            place = _place(cells, row, at)
            code, emphasis = style or ("", PLAIN)
            if code:
                looks.format_codes[place] = code
            if emphasis != PLAIN:
                looks.emphases[place] = emphasis
            if text:
                looks.runs[place] = [
                    (unescape(str(run)), emphasis if isinstance(run, str) else _emphasis(run.font)) for run in text
                ]
            if picture := self._pictures.get(cell.get("vm", "")):
                looks.pictures[place], looks.errors[place] = picture, ""
            elif kind == "e" or is_unsaved:
                looks.errors[place] = cell.findtext(value) or ("#VALUE!" if kind == "e" else "#UNSAVED!")

    @cached_property
    def _rich_texts(self) -> dict[str, Any]:
        """Those of the shared strings that change font, by their number."""
        strings = part(self._archive, "xl/sharedStrings.xml")
        font = strings.tag.removesuffix("sst") + "rPr"
        return {str(at): _rich_text(each) for at, each in enumerate(strings) if next(each.iter(font), None) is not None}


def _place(cells: Element, row: int, at: int) -> Place:
    """A cell that does not say where it is follows the one before."""
    addressed = next((each for each in range(at, -1, -1) if cells[each].get("r")), None)
    if addressed is None:
        return row, at
    line, column = coordinate_to_tuple(cells[addressed].attrib["r"])
    return line - 1, column - 1 + at - addressed


def _notable_styles(styles: Element) -> Iterator[tuple[str, tuple[str, Emphasis]]]:
    """By its number, the format code and the emphasis of each cell style that has either."""
    fonts = [_emphasis(Font.from_tree(_bare(font))) for font in styles.iterfind("{*}fonts/{*}font")]
    saved = map(NumberFormat.from_tree, styles.iterfind("{*}numFmts/{*}numFmt"))
    codes = BUILT_IN_FORMATS | {each.numFmtId: each.formatCode for each in saved}
    for table in styles.iterfind("{*}cellXfs"):
        for number, style in enumerate(CellStyleList.from_tree(table).xf):
            code = codes.get(style.numFmtId, f"[built-in {style.numFmtId}]")
            emphasis = fonts[style.fontId] if style.fontId < len(fonts) else PLAIN
            if emphasis != PLAIN or not is_plain(code):
                yield str(number), ("" if is_plain(code) else code, emphasis)


def _rich_text(string: Element) -> Any:
    for font in string.iterfind("{*}r/{*}rPr"):
        _bare(font)
    return CellRichText.from_tree(string)


def _bare(font: Element) -> Element:
    """openpyxl refuses a font for an odd family or colour, which are of no interest here."""
    font[:] = [each for each in font if each.tag.endswith(("}b", "}i", "}strike"))]
    return font


def _emphasis(font: Any) -> Emphasis:
    return Emphasis(bool(font.b), bool(font.i), bool(font.strike))
