"""What the cells of an ODS tab show, which are merged, and which formulas failed."""

from itertools import product
from xml.parsers import expat

from deckwright.load.formats.workbooks.grid import Looks

_CELLS = ("table:table-cell", "table:covered-table-cell")


def ods_looks(content: bytes, tabs: list[str]) -> dict[str, Looks]:
    found = {tab: Looks() for tab in tabs}
    _Scanner(found).scan(content)
    return found


class _Scanner:
    def __init__(self, found: dict[str, Looks]) -> None:
        self._found = found
        self._looks: Looks | None = None
        self._rows, self._columns = range(0), range(0)
        self._cell: dict[str, str] = {}
        self._words: list[str] = []
        self._is_in_comment = False

    def scan(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in _CELLS:
            self._columns = _following(self._columns, attributes.get("table:number-columns-repeated"))
            self._cell, self._words = attributes, []
        elif tag == "table:table-row":
            self._rows, self._columns = _following(self._rows, attributes.get("table:number-rows-repeated")), range(0)
            if self._looks and attributes.get("table:visibility", "visible") != "visible":
                self._looks.has_hidden_rows = True
        elif tag == "table:table":
            self._looks, self._rows = self._found.get(attributes.get("table:name", "")), range(0)
        elif tag == "text:s":
            self._text(" ")
        elif tag == "office:annotation":
            self._is_in_comment = True

    def _text(self, text: str) -> None:
        if not self._is_in_comment:
            self._words.append(text)

    def _end(self, tag: str) -> None:
        if tag == "office:annotation":
            self._is_in_comment = False
        elif tag in _CELLS and self._looks:
            self._end_cell(self._looks, "".join(self._words).strip())

    def _end_cell(self, looks: Looks, text: str) -> None:
        cell, top = self._cell, self._rows.start
        height, width = int(cell.get("table:number-rows-spanned", 1)), int(cell.get("table:number-columns-spanned", 1))
        if height > 1 or width > 1:
            looks.merges += [((top, each), (top + height - 1, each + width - 1)) for each in self._columns]
        kind = cell.get("office:value-type")
        if cell.get("calcext:value-type") == "error":
            looks.errors.update(dict.fromkeys(product(self._rows, self._columns), text or "#VALUE!"))
        elif text and kind not in (None, "string", "boolean") and text != cell.get("office:value"):
            looks.texts.update(dict.fromkeys(product(self._rows, self._columns), text))


def _following(previous: range, repeats: str | None) -> range:
    return range(previous.stop, previous.stop + int(repeats or 1))
