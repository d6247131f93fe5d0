"""The number formats and failed formulas of an XLSX tab. openpyxl gives the same, but takes several times as long."""

import posixpath
import re
from collections.abc import Mapping
from xml.etree import ElementTree
from xml.parsers import expat

from deckwright.load.formats.workbooks.grid import Looks
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, is_plain

_UNSAVED = "#UNSAVED!"
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_FORMULA = re.compile(rb"[<:]f[ >]")
_HIDDEN_ROW = re.compile(rb"""[<:]row [^>]*hidden=["'](?:1|true)""")


def has_errors(xml: bytes) -> bool:
    return b't="e"' in xml or b"t='e'" in xml


def with_errors_as_text(xml: bytes) -> bytes:
    """calamine refuses a whole tab for one error that it does not know, such as #SPILL!."""
    return _ERROR_TYPE.sub(rb"\1str", xml)


def xlsx_looks(parts: Mapping[str, bytes], tabs: list[str]) -> dict[str, Looks]:
    codes, paths = _format_codes(parts), _tab_paths(parts)
    found = {}
    for tab in tabs:
        xml = parts[paths[tab]]
        looks = found[tab] = Looks(has_hidden_rows=b"hidden=" in xml and bool(_HIDDEN_ROW.search(xml)))
        if codes or has_errors(xml) or _FORMULA.search(xml):
            _CellScanner(codes, looks).scan(xml)
    return found


def _tab_paths(parts: Mapping[str, bytes]) -> dict[str, str]:
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        tab.get("name", ""): posixpath.normpath(targets[link]).lstrip("/")
        for tab in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet")
        for key, link in tab.items()
        if key.endswith("}id")
    }


def _format_codes(parts: Mapping[str, bytes]) -> dict[str, str]:
    """By the number of each cell style that has one."""
    styles = ElementTree.fromstring(parts.get("xl/styles.xml", b"<none/>"))
    known = BUILT_IN_FORMATS | {
        int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    ids = [int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf")]
    codes = {str(style): known.get(number, f"[built-in {number}]") for style, number in enumerate(ids)}
    return {style: code for style, code in codes.items() if not is_plain(code)}


class _CellScanner:
    def __init__(self, codes: Mapping[str, str], looks: Looks) -> None:
        self._codes = codes
        self._looks = looks
        self._row = self._column = -1
        self._columns: dict[str, int] = {}
        self._tag = self._type = ""

    def scan(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._text
        parser.Parse(xml, True)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._start_cell(attributes)
        elif tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
        elif tag == "f" and self._tag == "c" and self._type not in ("e", "str", "inlineStr"):
            # Until a value turns up, this was written by a program and never worked out.
            self._looks.errors[self._row, self._column] = _UNSAVED
        self._tag = tag

    def _start_cell(self, attributes: dict[str, str]) -> None:
        letters = attributes.get("r", "").rstrip("0123456789")
        if letters and letters not in self._columns:
            self._columns[letters] = sum(26**at * (ord(each) - 64) for at, each in enumerate(letters.upper()[::-1])) - 1
        self._column = self._columns[letters] if letters else self._column + 1
        self._type = attributes.get("t", "")
        if self._type == "e":
            self._looks.errors[self._row, self._column] = "#VALUE!"
        elif code := self._codes.get(attributes.get("s", "0")):
            self._looks.format_codes[self._row, self._column] = code

    def _text(self, text: str) -> None:
        if self._tag != "v" or text.isspace():
            return
        if self._type == "e":
            self._looks.errors[self._row, self._column] = text.strip()
        elif self._looks.errors:
            self._looks.errors.pop((self._row, self._column), None)
