"""Picks the reader for a file of cards: by its name where that tells, else by how it starts."""

import re
from dataclasses import replace
from pathlib import Path

from deckwright.files.text import decode
from deckwright.files.workspace import Workspace
from deckwright.load.formats.listing import CardFile, FileOptions
from deckwright.load.formats.yaml_file import YamlFile
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import field_key, quote
from deckwright.model.nodes import Node
from deckwright.model.options import option
from deckwright.model.ruleset import TAB_HEADING
from deckwright.model.source import Position

_ONE_TAB = re.compile(r"(.*\.(?:xlsx|xlsm|xls|ods|csv))#(.*)", re.IGNORECASE)
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# LibreOffice's .fods, and Excel's XML Spreadsheet 2003.
_XML_WORKBOOK = re.compile(r"opendocument\.spreadsheet|schemas-microsoft-com:office:spreadsheet")
YAML_ENDINGS = (".yaml", ".yml", ".json")
LIST_ENDINGS = (".txt", ".dec", ".dck")
_TABLE_ENDINGS = (".csv", ".tsv", ".tab")
_LOOKS_LIKE_YAML = re.compile(
    r"""\A\s*(?:\{|\[\s*[{"\]]) | ^(?:cards|sections)\s*:\s*(?:[\[{]|(?:\#.*)?\n(?:\s*\#.*\n)*\s*(?:-|\w+:))
      | ^-\ +\{ | ^-\ +[\w ]+:.*\n\ +[\w ]+:""",
    re.VERBOSE | re.MULTILINE,
)


def open_card_file(
    workspace: Workspace, name: str, options: FileOptions | None = None, named_at: Node | None = None
) -> CardFile:
    """`book.xlsx#Cards` names one sheet of a workbook, which is then the file's `source`."""
    options = options or FileOptions()
    path, tab = without_tab(workspace, name)
    if path != name:
        options = replace(options, sheets=(tab,) if tab else (), all_sheets=False)
    file = card_file_from(path, workspace.read(path, named_at), options)
    if tab and path.lower().endswith(".csv") and field_key(TAB_HEADING) not in field_key(file.source.text):
        message = f"{path} has no sheets, nor a column headed {quote(TAB_HEADING)}."
        raise DeckwrightError(Finding("usage", message, f"Leave out #{tab}.", named_at))
    return file


def without_tab(workspace: Workspace, name: str) -> tuple[str, str]:
    """The workbook and the tab of `book.xlsx#Cards`. Any other name has a blank tab."""
    one_tab = _ONE_TAB.fullmatch(name)
    return (one_tab[1], one_tab[2]) if one_tab and not workspace.exists(Path(name)) else (name, "")


def card_file_from(name: str, data: bytes, options: FileOptions | None = None) -> CardFile:
    options = options or FileOptions()
    file = _read(name, data, options)
    file.language, file.shape = options.language, options.shape
    return file


def _read(name: str, data: bytes, options: FileOptions) -> CardFile:
    """Most decks are YAML, so the other readers are imported only for a file that needs them."""
    ending = Path(name).suffix.lower()
    if data.startswith(_WORKBOOK_STARTS) and ending not in YAML_ENDINGS:
        from deckwright.load.formats.workbooks.workbook_file import WorkbookFile

        return WorkbookFile(name, data, options)
    source = decode(name, data, options.encoding)
    source.notes = [
        f"{note} Or pass {option('encoding', 'NAME')}, such as cp1250 or mac-roman." for note in source.notes
    ]
    if source.text.lstrip().startswith("```"):
        # Pasted from a chat or a forum. Blank lines keep the numbering.
        source.text = re.sub(r"(?m)^```\w*[ \t]*$", "", source.text)
    if source.text.lstrip().startswith("<?xml") and _XML_WORKBOOK.search(source.text[:20_000]):
        message = "This spreadsheet is saved as flat XML, which cannot be read."
        raise CardsError(Finding("syntax", message, "Open it, and save it as .ods or .xlsx.", Position(source)))
    if re.match(r"\s*<(?:\?xml|!doctype|html)", source.text[:200], re.IGNORECASE):
        hint = "Export the cards as CSV or as plain text, and give that file."
        raise CardsError(Finding("syntax", "This is a web page or XML, not a file of cards.", hint, Position(source)))
    if ending in _TABLE_ENDINGS:
        from deckwright.load.formats.table_file import TableFile

        return TableFile(source, tabs=options.sheets)
    if ending in YAML_ENDINGS or (ending not in LIST_ENDINGS and _LOOKS_LIKE_YAML.search(source.text[:20_000])):
        return YamlFile(source)
    from deckwright.load.formats.text_file import TextFile

    return TextFile(source)
