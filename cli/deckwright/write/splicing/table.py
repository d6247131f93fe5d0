"""Splices for a table in delimited text."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from deckwright.load.formats.sheet import Sheet
from deckwright.model.values import parse_number
from deckwright.write.splicing.text import FileText, Splice
from deckwright.write.tables import cell_text


class _Cell(NamedTuple):
    """Without the space around it."""

    start: int
    end: int
    is_quoted: bool


class TableSplicer:
    """Rows and columns count from 1, as positions do."""

    def __init__(self, file: FileText, sheet: Sheet) -> None:
        self._file, self._sheet, self._delimiter = file, sheet, sheet.delimiter
        self._set: dict[int, dict[int, str]] = {}
        self._removed: set[int] = set()
        self._added: list[Splice] = []
        plain = rf"[^{re.escape(sheet.delimiter)}\n]*"
        self._any_cell = re.compile(rf' *("(?:[^"]|"")*+"(?=[{re.escape(sheet.delimiter)}\n])|{plain})')

    def set_cell(self, row: int, column: int, text: str) -> None:
        self._set.setdefault(row, {})[column] = text

    def remove_row(self, row: int) -> None:
        self._removed.add(row)

    def add_row(self, after: int, cells: Mapping[int, str], header: int) -> None:
        """Quoted where both the header and the row above it are."""
        headings, above = self._cells(header), self._cells(after)
        quoted = {
            column for column, pair in enumerate(zip(headings, above, strict=False), 1) if all(it[2] for it in pair)
        }
        columns = range(1, max(len(headings), *cells) + 1)
        end = self._span(after)[1]
        written = (self._written(cells.get(column, ""), column in quoted) for column in columns)
        self._added.append(Splice(end, end, self._delimiter.join(written) + "\n"))

    def width(self, row: int) -> int:
        return len(self._cells(row))

    def splices(self) -> Iterator[Splice]:
        yield from self._added
        yield from (Splice(*self._span(row), "") for row in self._removed)
        for row in self._set.keys() - self._removed:
            texts, cells = self._set[row], self._cells(row)
            for column, cell in enumerate(cells, 1):
                if column in texts:
                    yield Splice(cell.start, cell.end, self._written(texts[column], cell.is_quoted))
            last = max((column for column, text in texts.items() if text), default=0)
            if beyond := [self._written(texts.get(column, ""), False) for column in range(len(cells) + 1, last + 1)]:
                end = self._span(row)[1] - 1
                yield Splice(end, end, self._delimiter + self._delimiter.join(beyond))

    def _span(self, row: int) -> tuple[int, int]:
        starts, lines = self._file.line_starts, self._sheet.first_lines
        return starts[lines[row - 1] - 1], starts[lines[row] - 1 if row < len(lines) else -1]

    def _cells(self, row: int) -> list[_Cell]:
        (at, end), cells = self._span(row), []
        while at < end and (match := self._any_cell.match(self._file.text, at, end)):
            written = match[1].rstrip()
            cells.append(_Cell(match.start(1), match.start(1) + len(written), written[:1] == written[-1:] == '"'))
            at = match.end() + 1
        return cells

    def _written(self, text: str, is_quoted: bool) -> str:
        text = text if parse_number(text) is not None else cell_text(text)
        # Tab-separated files leave alone a quote that does not start the cell.
        has_quote = text.startswith('"') if self._delimiter == "\t" else '"' in text
        needs_quotes = is_quoted or has_quote or self._delimiter in text or "\n" in text
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text
