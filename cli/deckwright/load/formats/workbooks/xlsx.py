"""The number formats and failed formulas of an XLSX tab. openpyxl gives the same, but takes several times as long."""

import posixpath
import re
from collections.abc import Mapping
from functools import cache
from xml.etree import ElementTree

from deckwright.load.formats.sheet import Place
from deckwright.load.formats.workbooks.grid import Looks
from deckwright.load.formats.workbooks.number_formats import BUILT_IN_FORMATS, is_plain

# The XML is searched, not parsed: of a hundred thousand cells, few are of any interest.
_CELL = rb"<(?:\w+:)?c"
_ERROR_TYPE = re.compile(rb"""(%b\s[^<>]*?\bt=["'])e(?=["'])""" % _CELL)
_ADDRESS = rb"""%b(?=[^<>]*?\sr=["'](?P<column>[A-Z]+)(?P<row>[0-9]+))""" % _CELL
_NO_ADDRESS = re.compile(rb"%b(?=[\s>])(?![^<>]*?\sr=)" % _CELL)
_FORMULA = rb"\s*<(?:\w+:)?f\b[^<>]*?(?:/>|>[^<]*<[^<>]*>)"
_VALUE = rb"\s*<(?:\w+:)?v\b[^<>/]*>(?P<value>[^<]+)"
_FAILED = re.compile(rb"""%b[^<>]*\st=["']e["'][^<>]*>(?:%b)?(?:%b)?""" % (_ADDRESS, _FORMULA, _VALUE))
# Written by a program, and never worked out.
_UNSAVED = re.compile(rb"""%b(?![^<>]*\st=["'](?:str|inl))[^<>]*+>(?>%b)(?!%b)""" % (_ADDRESS, _FORMULA, _VALUE))
_HAS_FORMULA = re.compile(rb"</?(?:\w+:)?f[ >]")
_HIDDEN_ROW = re.compile(rb"""[<:]row [^>]*hidden=["'](?:1|true)""")


def has_errors(xml: bytes) -> bool:
    return b't="e"' in xml or b"t='e'" in xml


def with_errors_as_text(xml: bytes) -> bytes:
    """calamine refuses a whole tab for one error that it does not know, such as #SPILL!."""
    return _ERROR_TYPE.sub(rb"\1str", xml)


def xlsx_looks(parts: Mapping[str, bytes], tabs: list[str]) -> dict[str, Looks]:
    """Leaves out a tab whose cells do not say where they are."""
    codes, paths = _format_codes(parts), _tab_paths(parts)
    found = {}
    for tab in tabs:
        xml = parts[paths[tab]]
        looks = found[tab] = Looks(has_hidden_rows=b"hidden=" in xml and bool(_HIDDEN_ROW.search(xml)))
        has_formulas = (b"<f" in xml or b":f" in xml) and _HAS_FORMULA.search(xml)
        if (codes or has_formulas or has_errors(xml)) and _NO_ADDRESS.search(xml):
            del found[tab]
            continue
        if codes:
            styled = re.compile(rb"""%b[^<>]*?\ss=["'](?P<style>%b)["']""" % (_ADDRESS, b"|".join(codes)))
            looks.format_codes = {_place(cell): codes[cell["style"]] for cell in styled.finditer(xml)}
        if has_formulas:
            looks.errors = dict.fromkeys(map(_place, _UNSAVED.finditer(xml)), "#UNSAVED!")
        if has_errors(xml):
            looks.errors |= {_place(cell): (cell["value"] or b"#VALUE!").decode() for cell in _FAILED.finditer(xml)}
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


def _format_codes(parts: Mapping[str, bytes]) -> dict[bytes, str]:
    """By the number of each cell style that has one."""
    styles = ElementTree.fromstring(parts.get("xl/styles.xml", b"<none/>"))
    known = BUILT_IN_FORMATS | {
        int(each.get("numFmtId", 0)): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    ids = [int(style.get("numFmtId", 0)) for style in styles.iterfind("{*}cellXfs/{*}xf")]
    codes = {b"%d" % style: known.get(number, f"[built-in {number}]") for style, number in enumerate(ids)}
    return {style: code for style, code in codes.items() if not is_plain(code)}


def _place(cell: re.Match[bytes]) -> Place:
    return int(cell["row"]) - 1, _column(cell["column"])


@cache
def _column(letters: bytes) -> int:
    return sum(26**at * (letter - ord("A") + 1) for at, letter in enumerate(letters[::-1])) - 1
