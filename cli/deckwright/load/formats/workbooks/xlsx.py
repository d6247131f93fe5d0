"""What the cells of an XLSX tab show beyond their values, and the pictures in and over them.

openpyxl's own walk over the cells takes as long as the rest of a large job, so it gets only the few that matter.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any
from xml.etree.ElementTree import Element, fromstring, iterparse
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.rich_text import CellRichText
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.styles.cell_style import CellStyleList
from openpyxl.styles.fonts import Font
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape
from openpyxl.utils.units import EMU_to_inch

from deckwright.load.formats.sheet import CellIndex
from deckwright.load.formats.workbooks.grid import SavedFormats
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, is_plain
from deckwright.model.nodes import PLAIN, Emphasis

_YES = ("1", "true")
_USUAL_ROW_POINTS = 15
_POINTS_IN_AN_INCH = 72


def xlsx_values(archive: ZipFile, tab: str) -> list[list[Any]]:
    """For a tab that calamine refuses, as it does for one error that it does not know, such as #SPILL!."""
    sheet = openpyxl.load_workbook(archive.fp, read_only=True, data_only=True)[tab]
    sheet.reset_dimensions()
    return [["" if value is None else value for value in row] for row in sheet.values]


class XlsxFormats:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._paths = _tab_paths(archive)
        self._pictures = _cell_pictures(archive)
        self._styles = dict(_notable_styles(_part(archive, "xl/styles.xml")))

    def of(self, tab: str) -> SavedFormats:
        formats, heights, row = SavedFormats(), {}, -1
        for _, element in iterparse(self._archive.open(self._paths[tab])):
            if element.tag.endswith("}row"):
                row = int(float(element.get("r", row + 2))) - 1
                heights[row] = float(element.get("ht", _USUAL_ROW_POINTS))
                formats.hidden_rows += [range(row, row + 1)] * (element.get("hidden") in _YES)
                self._read_row(element, row, formats)
                element.clear()
        # The last element to end is the sheet itself.
        for columns in element.iterfind("{*}cols/{*}col"):
            if columns.get("hidden") in _YES:
                formats.hidden_columns.append(range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"])))
        for merge in element.iterfind("{*}mergeCells/{*}mergeCell"):
            left, top, right, bottom = range_boundaries(merge.attrib["ref"])
            formats.merges.append(((top - 1, left - 1), (bottom - 1, right - 1)))
        formats.pictures = _floating_pictures(self._archive, self._paths[tab], heights) | formats.pictures
        return formats

    def _read_row(self, cells: Element, row: int, formats: SavedFormats) -> None:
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
                formats.format_codes[place] = code
            if emphasis != PLAIN:
                formats.emphases[place] = emphasis
            if text:
                formats.runs[place] = [
                    (unescape(str(run)), emphasis if isinstance(run, str) else _emphasis(run.font)) for run in text
                ]
            if picture := self._pictures.get(cell.get("vm", "")):
                formats.pictures[place], formats.errors[place] = picture, ""
            elif kind == "e" or is_unsaved:
                formats.errors[place] = cell.findtext(value) or ("#VALUE!" if kind == "e" else "#UNSAVED!")

    @cached_property
    def _rich_texts(self) -> dict[str, Any]:
        """Those of the shared strings that change font, by their number."""
        strings = _part(self._archive, "xl/sharedStrings.xml")
        font = strings.tag.removesuffix("sst") + "rPr"
        return {str(at): _rich_text(each) for at, each in enumerate(strings) if next(each.iter(font), None) is not None}


def _place(cells: Element, row: int, at: int) -> CellIndex:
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


def _part(archive: ZipFile, path: str) -> Element:
    return fromstring(archive.read(path)) if path in archive.NameToInfo else Element("absent")


def _tab_paths(archive: ZipFile) -> dict[str, str]:
    links = _links(archive, "xl/workbook.xml")
    tabs = _part(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet")
    return {tab.attrib["name"]: path for tab in tabs if (path := _linked(tab, links))}


def _floating_pictures(archive: ZipFile, tab_path: str, row_points: Mapping[int, float]) -> dict[CellIndex, bytes]:
    """By the cell that has the top left corner of each."""
    pictures: dict[CellIndex, bytes] = {}
    for drawing in (path for path in _links(archive, tab_path).values() if path.startswith("xl/drawings/drawing")):
        links = _links(archive, drawing)
        for anchor in _part(archive, drawing):
            corner, image = anchor.find("{*}from"), anchor.find("{*}pic/{*}blipFill/{*}blip")
            if corner is not None and image is not None and (path := _linked(image, links)):
                at = AnchorMarker.from_tree(corner)
                # One that was dragged into place often juts a little into the row above.
                juts = EMU_to_inch(at.rowOff) * _POINTS_IN_AN_INCH > 0.75 * row_points.get(at.row, float("inf"))
                pictures[at.row + juts, at.col] = archive.read(path)
    return pictures


def _cell_pictures(archive: ZipFile) -> dict[str, bytes]:
    """Those that Excel has placed in cells, by a cell's `vm`. That leads to the file through four tables."""
    if not (links := _links(archive, "xl/richData/richValueRel.xml")):
        return {}
    files = [_linked(each, links) for each in _part(archive, "xl/richData/richValueRel.xml")]
    kinds = [[key.get("n") for key in each] for each in _part(archive, "xl/richData/rdrichvaluestructure.xml")]
    values = [
        dict(zip(kinds[int(each.attrib["s"])], (item.text for item in each.iterfind("{*}v")), strict=False))
        for each in _part(archive, "xl/richData/rdrichvalue.xml")
    ]
    metadata = _part(archive, "xl/metadata.xml")
    blocks = [int(each.attrib["i"]) for each in metadata.iterfind("{*}futureMetadata//{*}rvb")]
    pictures = {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
        file = values[blocks[int(record.attrib["v"])]].get("_rvRel:LocalImageIdentifier")
        if file and (path := files[int(file)]):
            pictures[str(number)] = archive.read(path)
    return pictures


def _links(archive: ZipFile, path: str) -> dict[str, str]:
    """By its id, each other part that this one refers to."""
    listing = get_rels_path(path)
    links = get_dependents(archive, listing) if listing in archive.NameToInfo else []
    return {link.id: link.target for link in links if link.target in archive.NameToInfo}


def _linked(element: Element, links: Mapping[str, str]) -> str | None:
    return next((links.get(link) for key, link in element.items() if key.endswith(("}id", "}embed"))), None)
