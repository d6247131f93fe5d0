"""What the cells of an ODS tab show beyond their values."""

import re
from itertools import product
from xml.parsers import expat
from zipfile import ZipFile

from deckwright.load.formats.workbooks.grid import SavedFormats
from deckwright.load.formats.workbooks.number_formats import formatted
from deckwright.model.nodes import PLAIN, Emphasis, Run

_CELLS = ("table:table-cell", "table:covered-table-cell")
_SPACES = {"text:s": " ", "text:tab": "\t", "text:line-break": "\n"}
# Their text lies in a cell, but is not the cell's.
_OVERLAYS = ("office:annotation", "draw:frame", "draw:custom-shape")
# The part of an emphasis that each property sets.
_PROPERTIES = {
    "fo:font-weight": "is_bold",
    "fo:font-style": "is_italic",
    "style:text-line-through-type": "is_struck",
    "style:text-line-through-style": "is_struck",
}
# With no number of decimals asked for, LibreOffice saves all that it has.
_ALL_DECIMALS = re.compile(r"([0-9]+)([.,])([0-9]{12,})")


def ods_formats(archive: ZipFile, tabs: list[str]) -> dict[str, SavedFormats]:
    """Raises ValueError."""
    found = {tab: SavedFormats() for tab in tabs}
    scanner = _Scanner(archive, found)
    for name in ("styles.xml", "content.xml"):
        if name in archive.NameToInfo:
            scanner.scan(archive.read(name))
    return found


class _Scanner:
    def __init__(self, archive: ZipFile, found: dict[str, SavedFormats]) -> None:
        self._archive = archive
        self._found = found
        self._formats = SavedFormats()
        self._rows, self._columns = range(0), range(0)
        # By a style's name, the parts of an emphasis that it sets.
        self._styles: dict[str, dict[str, bool]] = {}
        self._style: dict[str, bool] = {}
        self._row_style: str | None = None
        self._column_styles: list[tuple[range, str]] = []
        # The attributes of the cell that is open.
        self._cell: dict[str, str] | None = None
        self._runs: list[Run] = []
        # That of the cell, and then of each open paragraph and span.
        self._emphases = [PLAIN]
        self._overlays = 0

    def scan(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        try:
            parser.Parse(xml, True)
        except expat.ExpatError as error:
            raise ValueError(error) from None

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._columns = _following(self._columns, attributes.get("table:number-columns-repeated"))
            usual = (style for columns, style in self._column_styles if self._columns.start in columns)
            style = attributes.get("table:style-name") or self._row_style or next(usual, "")
            self._cell, self._runs, self._emphases = attributes, [], [self._styled(PLAIN, style)]
        elif tag in _OVERLAYS:
            self._overlays += 1
        elif tag == "draw:image":
            if self._cell is not None and (path := attributes.get("xlink:href", "")) in self._archive.NameToInfo:
                self._formats.pictures.setdefault((self._rows.start, self._columns.start), self._archive.read(path))
        elif tag in ("text:p", "text:span"):
            self._emphases.append(self._styled(self._emphases[-1], attributes.get("text:style-name", "")))
        elif tag in _SPACES:
            self._text(_SPACES[tag])
        elif tag == "style:style":
            inherited = self._styles.get(attributes.get("style:parent-style-name", ""), {})
            self._style = self._styles[attributes.get("style:name", "")] = dict(inherited)
        elif tag == "style:text-properties":
            said = {part: attributes[key] for key, part in _PROPERTIES.items() if key in attributes}
            self._style |= {part: value not in ("normal", "none", "400") for part, value in said.items()}
        else:
            self._start_of_table_part(tag, attributes)

    def _start_of_table_part(self, tag: str, attributes: dict[str, str]) -> None:
        is_hidden = attributes.get("table:visibility", "visible") != "visible"
        style = attributes.get("table:default-cell-style-name")
        if tag == "table:table-row":
            self._rows, self._columns = _following(self._rows, attributes.get("table:number-rows-repeated")), range(0)
            self._formats.hidden_rows += [self._rows] * is_hidden
            self._row_style = style
        elif tag == "table:table-column":
            self._columns = _following(self._columns, attributes.get("table:number-columns-repeated"))
            self._formats.hidden_columns += [self._columns] * is_hidden
            self._column_styles += [(self._columns, style)] if style and self._styles.get(style) else []
        elif tag == "table:table":
            self._formats = self._found.get(attributes.get("table:name", "")) or SavedFormats()
            self._rows, self._columns, self._column_styles = range(0), range(0), []

    def _styled(self, around: Emphasis, style: str) -> Emphasis:
        return around._replace(**self._styles[style]) if self._styles.get(style) else around

    def _text(self, text: str) -> None:
        if len(self._emphases) > 1 and not self._overlays:
            self._runs.append((text, self._emphases[-1]))

    def _end(self, tag: str) -> None:
        if tag in ("text:p", "text:span"):
            self._text("\n" if tag == "text:p" else "")
            self._emphases.pop()
        elif tag in _CELLS:
            self._end_cell(self._formats, "".join(text for text, _ in self._runs).strip())
            self._cell = None
        elif tag in _OVERLAYS:
            self._overlays -= 1
        elif tag == "style:style":
            self._style = {}

    def _end_cell(self, formats: SavedFormats, text: str) -> None:
        cell, top = self._cell or {}, self._rows.start
        height, width = int(cell.get("table:number-rows-spanned", 1)), int(cell.get("table:number-columns-spanned", 1))
        if height > 1 or width > 1:
            formats.merges += [((top, each), (top + height - 1, each + width - 1)) for each in self._columns]
        kind = cell.get("office:value-type")
        if cell.get("calcext:value-type") == "error":
            formats.errors.update(dict.fromkeys(product(self._rows, self._columns), text or "#VALUE!"))
        elif self._runs and kind not in (None, "string", "boolean") and text != cell.get("office:value"):
            formats.texts.update(dict.fromkeys(product(self._rows, self._columns), _ALL_DECIMALS.sub(_short, text)))
        if text and any(emphasis != PLAIN for _, emphasis in self._runs):
            formats.runs.update(dict.fromkeys(product(self._rows, self._columns), self._runs))


def _short(number: re.Match[str]) -> str:
    return formatted(float(f"{number[1]}.{number[3]}"), "General").replace(".", number[2])


def _following(previous: range, repeats: str | None) -> range:
    return range(previous.stop, previous.stop + int(repeats or 1))
