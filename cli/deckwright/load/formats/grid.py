"""Rows of cells, from delimited text or from a workbook."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from deckwright.load.files import too_large
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import listed, name_key, quote, suggest
from deckwright.model.source import Excerpt, Position, Source

ROWS_TO_SEARCH = 40

_DELIMITERS = ",;\t|"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# The apostrophe that keeps a spreadsheet from reading text as a formula.
_GUARD = re.compile(r"^'(?='*[-=+@])")
_ERROR_CELLS = (
    (rb' t="e">', rb' t="str">'),
    # A formula that was written by a program, and never worked out.
    (
        rb'(<c r="\w+"(?: s="\d+")?)>(<f>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>',
        rb'\1 t="str">\2<v>#UNSAVED!</v></c>',
    ),
    (rb'office:string-value=""( calcext:value-type="error")', rb"\1"),
)
_SEPARATOR = " | "


class Grid(Source):
    """A table. Its positions are a spreadsheet's rows and columns."""

    is_table = True

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name, "", folder)
        self.rows: list[list[str]] = []
        self.dates: set[tuple[int, int]] = set()
        self.notes: list[str] = []
        # In delimited text, the line on which each row starts.
        self.first_lines: list[int] = []

    def excerpt(self, position: Position) -> Excerpt:
        cells = (
            [" ".join(cell.split()) for cell in self.rows[position.line - 1]] if position.line <= len(self.rows) else []
        )
        cells = [cell if len(cell) <= 40 else f"{cell[:37]}..." for cell in cells] + [""] * (
            position.column - len(cells)
        )
        start = sum(len(cell) + len(_SEPARATOR) for cell in cells[: position.column - 1])
        return Excerpt(_SEPARATOR.join(cells).rstrip(), start, max(1, len(cells[position.column - 1])))

    def cell_name(self, position: Position) -> str:
        letters, column = "", position.column
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"cell {letters}{position.line}"

    def file_line(self, line: int) -> int:
        return self.first_lines[line - 1] if line <= len(self.first_lines) else line


def _cleaned(cells: Iterable[str]) -> list[str]:
    return [_GUARD.sub("", cell.strip()) if "'" in cell else cell.strip() for cell in cells]


def first_rows(text: str, delimiter: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(text[:100_000]), delimiter=delimiter, skipinitialspace=True)
        return [_cleaned(row) for row in islice(rows, ROWS_TO_SEARCH)]
    except csv.Error:
        return []


def pick_delimiter(text: str, header_score: Callable[[Sequence[str]], int]) -> str:
    """The one that shows the best header or, failing that, splits the most rows evenly."""
    if declared := _DELIMITER_LINE.match(text):
        return declared[1]

    def merit(delimiter: str) -> tuple[int, int, int]:
        rows = [row for row in first_rows(text, delimiter) if any(row)]
        header = max(rows, key=header_score, default=[])
        alike = sum(len(row) == len(header) for row in rows) if len(header) > 1 else 0
        return header_score(header), alike, len(header)

    return max(_DELIMITERS, key=merit)


def read_delimited(source: Source, delimiter: str) -> Grid:
    grid = Grid(source.name, source.folder)
    grid.home = source.home
    grid.has_decimal_commas = delimiter == ";"
    declared = _DELIMITER_LINE.match(source.text)
    text = source.text[declared.end() :] if declared else source.text
    # Tab-separated exports often leave quotes alone, so that one may open a cell without enclosing it.
    literal = delimiter == "\t" and re.search(r'(?m)(?:^|\t)"(?:[^"\t\n]|"")*"[^"\t\n]', text)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
    )
    line = 1 + bool(declared)
    try:
        for row in reader:
            grid.rows.append(_cleaned(row))
            grid.first_lines.append(line)
            line = reader.line_num + 1 + bool(declared)
    except csv.Error:
        message = "A cell on this row starts with a quote that does not end where the cell does."
        hint = (
            'Close the quote. To keep a quote in the text, enclose the cell in quotes and write it twice: "Say ""hi""".'
        )
        raise CardsError(Finding("syntax", message, hint, Position(source, line))) from None
    return grid


def read_workbook(name: str, data: bytes, sheet: str | None) -> Grid:
    import python_calamine as calamine

    grid = Grid(name, Path(name).parent)
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                    raise too_large(Position(grid), "Unpacked, the workbook")
                data = _with_errors_as_text(archive) or data
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [each.name for each in book.sheets_metadata if each.visible == calamine.SheetVisibleEnum.Visible]
        chosen = _chosen_sheet(grid, sheet, book.sheet_names) if sheet else (visible or book.sheet_names)[0]
        worksheet = book.get_sheet_by_name(chosen)
        cells = worksheet.to_python(skip_empty_area=False) if worksheet.end else []
        merged = worksheet.merged_cell_ranges or []
    except (calamine.CalamineError, zipfile.BadZipFile, IndexError) as error:
        hint = "Open it in a spreadsheet and save it again, without a password."
        raise CardsError(Finding("syntax", f"This workbook cannot be read: {error}.", hint, Position(grid))) from None
    for (top, left), (bottom, _) in merged:
        # A value merged down several rows belongs to each of them.
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    grid.rows = [_cleaned(_texts(row, number, grid)) for number, row in enumerate(cells, 1)]
    if not sheet and (others := [quote(other) for other in visible if other != chosen]):
        grid.notes.append(f"Read the sheet {quote(chosen)}; --sheet reads {listed(others, 'or')}.")
    return grid


def _with_errors_as_text(archive: zipfile.ZipFile) -> bytes | None:
    """calamine gives a failed formula as a blank cell, which would then quietly take its field's default."""
    parts = {name: archive.read(name) for name in archive.namelist()}
    changes = 0
    for name in parts:
        for pattern, replacement in _ERROR_CELLS if name.endswith(".xml") else ():
            parts[name], count = re.subn(pattern, replacement, parts[name])
            changes += count
    if not changes:
        return None
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as rewritten:
        for name, part in parts.items():
            rewritten.writestr(name, part)
    return copy.getvalue()


def _chosen_sheet(grid: Grid, wanted: str, names: list[str]) -> str:
    for name in names:
        if name_key(name) == name_key(wanted):
            return name
    raise DeckwrightError(
        Finding("usage", f"There is no sheet called {quote(wanted)}.", suggest(wanted, names), Position(grid))
    )


def _texts(row: Sequence[object], number: int, grid: Grid) -> Iterator[str]:
    for column, cell in enumerate(row, 1):
        if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            grid.dates.add((number, column))
        if isinstance(cell, float):
            # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
            yield str(int(cell)) if cell.is_integer() else f"{cell:.15g}"
        else:
            yield str(cell).replace("\r\n", "\n")
