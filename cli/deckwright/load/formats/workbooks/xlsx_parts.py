"""Finds the parts of an XLSX archive: its tabs, and the pictures in and over their cells."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from openpyxl.drawing.spreadsheet_drawing import AnchorMarker
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils.units import EMU_to_inch

from deckwright.load.formats.sheet import Place

_POINTS_IN_AN_INCH = 72


def part(archive: ZipFile, path: str) -> Element:
    return fromstring(archive.read(path)) if path in archive.NameToInfo else Element("absent")


def tab_paths(archive: ZipFile) -> dict[str, str]:
    links = _links(archive, "xl/workbook.xml")
    tabs = part(archive, "xl/workbook.xml").iterfind("{*}sheets/{*}sheet")
    return {tab.attrib["name"]: path for tab in tabs if (path := _linked(tab, links))}


def floating_pictures(archive: ZipFile, tab_path: str, row_points: Mapping[int, float]) -> dict[Place, bytes]:
    """By the cell that has the top left corner of each."""
    pictures: dict[Place, bytes] = {}
    for drawing in (path for path in _links(archive, tab_path).values() if path.startswith("xl/drawings/drawing")):
        links = _links(archive, drawing)
        for anchor in part(archive, drawing):
            corner, image = anchor.find("{*}from"), anchor.find("{*}pic/{*}blipFill/{*}blip")
            if corner is not None and image is not None and (path := _linked(image, links)):
                at = AnchorMarker.from_tree(corner)
                # One that was dragged into place often juts a little into the row above.
                juts = EMU_to_inch(at.rowOff) * _POINTS_IN_AN_INCH > 0.75 * row_points.get(at.row, float("inf"))
                pictures[at.row + juts, at.col] = archive.read(path)
    return pictures


def cell_pictures(archive: ZipFile) -> dict[str, bytes]:
    """Those that Excel has placed in cells, by a cell's `vm`. That leads to the file through four tables."""
    if not (links := _links(archive, "xl/richData/richValueRel.xml")):
        return {}
    files = [_linked(each, links) for each in part(archive, "xl/richData/richValueRel.xml")]
    kinds = [[key.get("n") for key in each] for each in part(archive, "xl/richData/rdrichvaluestructure.xml")]
    values = [
        dict(zip(kinds[int(each.attrib["s"])], (item.text for item in each.iterfind("{*}v")), strict=False))
        for each in part(archive, "xl/richData/rdrichvalue.xml")
    ]
    metadata = part(archive, "xl/metadata.xml")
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
