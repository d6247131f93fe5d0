"""A table's rows of cells, and how they are read from delimited text."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path

from deckwright.model import limits
from deckwright.model.finding import CardsError, Finding, past_limit
from deckwright.model.nodes import Run, Style
from deckwright.model.ruleset import Shape
from deckwright.model.source import Excerpt, Position, Source

# A row and a column, counted from 0.
CellIndex = tuple[int, int]

ROWS_TO_SEARCH = 40
# What spreadsheets in various languages write for a formula that failed.
FORMULA_ERROR = re.compile(
    r"#(?:DIV/0|DEEL/0|DZIEL/0|ДЕЛ/0|NULL?|NULO|LEEG|NUM|ZAHL|NOMBRE|GETAL|LICZBA|ЧИСЛО|REF|BEZUG|RIF|VERW|ADR|ССЫЛКА"
    r"|VALUE|WERT|VALEUR|VALORE?|WAARDE|ARG|ЗНАЧ|SPILL|ÜBERLAUF|CALC|FIELD|BLOCKED|CONNECT|BUSY|UNKNOWN|ERROR|UNSAVED)!"
    r"|#¡(?:DIV/0|NULO|NUM|REF|VALOR)!|#¿?(?:NAME|NOM|NOME|NOMBRE|NAAM|NAZWA|ИМЯ)\?|#N/[ABD]|#NV|#Н/Д|Err:[0-9]{3}"
)

_DELIMITERS = ",;\t|"
_DELIMITER_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
# The apostrophe that keeps a spreadsheet from reading text as a formula.
_GUARD = re.compile(r"^'(?='*[-=+@])")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]{1,2}")
_SEPARATOR = " | "
_BLANK_ROW: list[str] = []


@dataclass
class Formatting:
    """What a workbook knows of its cells beside their values."""

    # Only where that differs from the value.
    shown: dict[CellIndex, str] = field(default_factory=dict)
    styles: dict[CellIndex, Style] = field(default_factory=dict)
    # Only where some are bold or italic.
    runs: dict[CellIndex, list[Run]] = field(default_factory=dict)
    # Cells that are struck out whole. Where only some words are, the value is without them.
    struck: set[CellIndex] = field(default_factory=set)
    # Cells that are merged with the one above, and so repeat it.
    continued: set[CellIndex] = field(default_factory=set)
    # How many columns a merged cell covers.
    spans: dict[CellIndex, int] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    pictures: dict[CellIndex, bytes] = field(default_factory=dict)


class Sheet(Source):
    """A table. Its positions are a spreadsheet's rows and columns."""

    is_table = True

    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name, "", folder)
        self.rows: list[list[str]] = []
        # How it was last read. `rows` is the file's own grid, whatever this is.
        self.shape: Shape = "rows"
        self.formatting = Formatting()
        self.delimiter = ""
        # Where a workbook has sheets that are skipped, which they are and how to read one.
        self.sheet_hint = ""
        # In delimited text, the line on which each row starts.
        self.first_lines: list[int] = []
        self._filled_rows = 0
        self._cells = 0

    def add_row(self, cells: list[str]) -> None:
        """Spreadsheets export up to a million blank rows and 16,384 columns, which are not to count."""
        if not any(cells):
            self.rows.append(_BLANK_ROW)
            return
        if len(cells) > limits.COLUMNS:
            if any(islice(cells, limits.COLUMNS, None)):
                raise past_limit(Position(self), f"Row {len(self.rows) + 1} has", limits.COLUMNS, "columns")
            cells = cells[: limits.COLUMNS]
        self.rows.append(_cleaned(cells))
        self._filled_rows += 1
        self._cells += len(cells)
        if self._filled_rows > limits.POOL_CARDS + ROWS_TO_SEARCH:
            raise past_limit(Position(self), "The file has", limits.POOL_CARDS, "cards")
        if self._cells > limits.FILE_VALUES:
            raise past_limit(Position(self), "The table has", limits.FILE_VALUES, "cells")

    def excerpt(self, position: Position) -> Excerpt:
        row = self.rows[position.line - 1] if position.line <= len(self.rows) else []
        shown = self.formatting.shown
        cells = [" ".join((shown.get((position.line - 1, at)) or cell).split()) for at, cell in enumerate(row)]
        cells = [cell if len(cell) <= 40 else f"{cell[:37]}..." for cell in cells] + [""] * (
            position.column - len(cells)
        )
        start = sum(len(cell) + len(_SEPARATOR) for cell in cells[: position.column - 1])
        return Excerpt(_SEPARATOR.join(cells).rstrip(), start, max(1, len(cells[position.column - 1])))

    def cell_name(self, position: Position) -> str:
        tab = f" of {self.tab}" if self.is_one_of_several else ""
        return f"cell {column_letters(position.column)}{position.line}{tab}"

    def picture_of(self, card: Position) -> bytes | None:
        row, column = card.line - 1, card.column - 1
        if self.shape == "lists":
            return self.formatting.pictures.get((row, column))
        return self._first_pictures.get((None, column) if self.shape == "columns" else (row, None))

    @cached_property
    def _first_pictures(self) -> dict[tuple[int | None, int | None], bytes]:
        """Of each row, and of each column. One that lies well clear of the table is no card's."""
        reach = max(map(len, self.rows), default=0)
        pictures = sorted((each for each in self.formatting.pictures.items() if each[0][1] <= reach), reverse=True)
        return {line: picture for (row, column), picture in pictures for line in ((row, None), (None, column))}

    def has_decimal_commas(self, position: Position) -> bool:
        if self.shape == "columns":
            return self.delimiter == ";" or any(map(_DECIMAL_COMMA.fullmatch, self.rows[position.line - 1]))
        return self.delimiter == ";" or position.column in self._decimal_comma_columns

    @cached_property
    def _decimal_comma_columns(self) -> set[int]:
        return {column for row in self.rows for column, cell in enumerate(row, 1) if _DECIMAL_COMMA.fullmatch(cell)}

    def file_line(self, line: int) -> int:
        return self.first_lines[line - 1] if line <= len(self.first_lines) else line


def column_letters(column: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def _cleaned(cells: Sequence[str]) -> list[str]:
    stripped = list(map(str.strip, cells))
    return [_GUARD.sub("", cell) if "'" in cell else cell for cell in stripped] if "'" in "".join(cells) else stripped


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


def read_delimited(source: Source, delimiter: str) -> Sheet:
    sheet = Sheet(source.name, source.folder)
    sheet.home = source.home
    sheet.delimiter = delimiter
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
            sheet.add_row(row)
            sheet.first_lines.append(line)
            line = reader.line_num + 1 + bool(declared)
    except csv.Error as error:
        if "field limit" in str(error):
            hint = "If it starts with a quote, close the quote."
            subject = "A cell on this row has"
            raise past_limit(Position(source, line), subject, csv.field_size_limit(), "characters", hint) from None
        message = "A cell on this row starts with a quote that does not end where the cell does."
        hint = (
            'Close the quote. To keep a quote in the text, enclose the cell in quotes and write it twice: "Say ""hi""".'
        )
        raise CardsError(Finding("syntax", message, hint, Position(source, line))) from None
    return sheet
