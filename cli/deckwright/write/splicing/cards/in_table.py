"""The rows of a table of cards in delimited text, and the splices that change their cells."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from deckwright.load.formats.header_rows import header_score
from deckwright.load.formats.sheet import Sheet, pick_delimiter, read_delimited
from deckwright.model.deck import Deck, Entry
from deckwright.model.names import field_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN
from deckwright.model.source import Source
from deckwright.model.values import parse_number, show
from deckwright.write.splicing.cards.lines import LineSplicer
from deckwright.write.splicing.text import FileText, Splice, refusal
from deckwright.write.splicing.values import ABSENT
from deckwright.write.tables import cell_text


class TableLines(LineSplicer):
    """A column that is needed is added at the end of its header, and filled only where it is used."""

    def __init__(self, file: FileText, deck: Deck, is_cautious: bool) -> None:
        super().__init__(file, deck, is_cautious)
        source = deck.entries[0].at.source if deck.entries else None
        self._sheet = source if isinstance(source, Sheet) else self._read_sheet()
        self._table = _CellSplicer(file, self._sheet)
        self._new_columns: dict[tuple[int, str], int] = {}
        self._new_rows: list[dict[int, str]] = []

    def _read_sheet(self) -> Sheet:
        delimiter = pick_delimiter(self._file.text, header_score(self._deck.ruleset.card_keys))
        return read_delimited(Source(self._file.name, self._file.text), delimiter)

    @cached_property
    def last_row(self) -> Node:
        """The last card's, or in a table with no cards the header."""
        if self._deck.entries and isinstance(row := self._deck.entries[-1].at, Node):
            return row
        sheet, score = self._sheet, header_score(self._deck.ruleset.card_keys)
        line, texts = max(enumerate(sheet.rows, 1), key=lambda row: score(row[1]))
        headings = (Node(sheet, line, column, text) for column, text in enumerate(texts, 1) if text)
        return Node(sheet, line, 1, {heading.text: heading.holding(None).under(heading) for heading in headings})

    def _cell(self, row: Node, key: str) -> Node | None:
        meaning = self._meaning(key)
        alike = (cell for other, cell in row.entries.items() if meaning and self._meaning(other) == meaning)
        return row.holding(row.all_entries).get(key) or next(alike, None)

    def _header(self, row: Node) -> int:
        return max(cell.label.line for cell in row.entries.values())

    def _column(self, row: Node, key: str) -> int:
        if cell := self._cell(row, key):
            return cell.column
        self._check_shape(f"has no place for a card's {key}")
        header = self._header(row)
        if (place := (header, field_key(key))) not in self._new_columns:
            taken = [column for (line, _), column in self._new_columns.items() if line == header]
            self._new_columns[place] = max([self._table.width(header), *taken]) + 1
            is_capital = key in ("count", "section") and next(iter(row.entries.values())).label.text[:1].isupper()
            self._table.set_cell(header, self._new_columns[place], key.capitalize() if is_capital else key)
        return self._new_columns[place]

    def _check_shape(self, lack: str) -> None:
        if self._sheet.shape != "rows":
            reason = f"a table with one card in each {'cell' if self._sheet.shape == 'lists' else 'column'} {lack}"
            raise refusal(self._file.name, reason, "Make this change in your spreadsheet.")

    def _set(self, row: Node, key: str, value: Any) -> None:
        if (cell := self._cell(row, key)) and cell.line == cell.label.line and self._sheet.shape == "lists":
            self._check_shape(f"has a card's {key} as a heading, which other cards share")
        line, column = (cell.line, cell.column) if cell else (row.line, self._column(row, key))
        self._table.set_cell(line, column, "" if value is ABSENT else show(value))

    def _is_a_row_a_copy(self, row: Node, is_reference: bool) -> bool:
        return is_reference and not self._is_cautious and not self._cell(row, "count")

    def change(self, entry: Entry, count: int, fields: Mapping[str, Any]) -> None:
        row = _row(entry)
        for key, value in fields.items():
            self._set(row, key, value)
        if count > entry.count and self._is_a_row_a_copy(row, entry.card.at.source.name != self._file.name):
            self._check_shape("takes no new card here")
            named = {cell.column: cell.text for key, cell in row.entries.items() if self._meaning(key) != "notes"}
            for _ in range(count - entry.count):
                self._table.add_row(row.line, named, self._header(row))
        elif count != entry.count:
            cell = self._cell(row, "count")
            before, digits, after = (cell.text if cell else "").partition(str(entry.count))
            self._set(row, "count", f"{before}{count}{after}" if digits else count)

    def _filled(self, line: int) -> set[int]:
        return {column for column, text in enumerate(self._sheet.rows[line - 1], 1) if text}

    def can_go(self, entry: Entry) -> bool:
        row = _row(entry)
        read = {cell.column for cell in row.entries.values()}
        return super().can_go(entry) and self._sheet.shape == "rows" and self._filled(row.line) <= read

    def remove(self, entry: Entry) -> None:
        row = _row(entry)
        cells = {(it.line, it.column) for it in ([row] if self._sheet.shape == "lists" else row.entries.values())}
        if self._sheet.shape == "rows":
            # Translations go too. What stands under no heading is like a comment, and may not be about this card.
            cells |= {(row.line, column) for column in self._filled(self._header(row))}
            if all((row.line, column) in cells for column in self._filled(row.line)):
                self._table.remove_row(row.line)
        for line, column in cells:
            self._table.set_cell(line, column, "")

    def add(self, section: str, count: int, fields: Mapping[str, Any]) -> None:
        self._check_shape("takes no new card here")
        row, values = self.last_row, dict(fields)
        if section != MAIN or any(self._has_section(entry) for entry in self._deck.entries[-1:]):
            values["section"] = self._section_word(section)
        is_reference = all(self._meaning(key) in ("name", "id") for key in fields) and bool(self._deck.pool_files)
        rows = count if count and self._is_a_row_a_copy(row, is_reference) else 1
        if count != rows or self._cell(row, "count"):
            values["count"] = count
        self._new_rows += [{self._column(row, key): show(value) for key, value in values.items()}] * rows

    def _has_section(self, entry: Entry) -> Node | None:
        cell = self._cell(entry.at, "section") if isinstance(entry.at, Node) else None
        return cell if cell and cell.value else None

    def _section_word(self, section: str) -> str:
        """As the file spells it."""
        cells = (self._has_section(entry) for entry in self._deck.entries if entry.section == section)
        return next((cell.text for cell in cells if cell), "" if section == MAIN else section)

    def move(self, entry: Entry, section: str, count: int, is_bare: bool) -> bool:
        if count != entry.count:
            return False
        self._set(_row(entry), "section", self._section_word(section))
        return True

    def choices(self) -> dict[str, Any]:
        return {}

    def choose(self, name: str, value: Any) -> None:
        hint = "Start a deck from these cards, or paste them into a new deck. That can hold it."
        raise refusal(self._file.name, f"a table holds only cards, and has no place for the deck's {name}", hint)

    def splices(self) -> Iterator[Splice]:
        for cells in self._new_rows:
            self._table.add_row(self.last_row.line, cells, self._header(self.last_row))
        return self._table.splices()


def _row(entry: Entry) -> Node:
    assert isinstance(entry.at, Node)
    return entry.at


class _Span(NamedTuple):
    """A cell's, without the space around it."""

    start: int
    end: int
    is_quoted: bool


class _CellSplicer:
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

    def _cells(self, row: int) -> list[_Span]:
        (at, end), cells = self._span(row), []
        while at < end and (match := self._any_cell.match(self._file.text, at, end)):
            written = match[1].rstrip()
            cells.append(_Span(match.start(1), match.start(1) + len(written), written[:1] == written[-1:] == '"'))
            at = match.end() + 1
        return cells

    def _written(self, text: str, is_quoted: bool) -> str:
        text = text if parse_number(text) is not None else cell_text(text)
        # Tab-separated files leave alone a quote that does not start the cell.
        has_quote = text.startswith('"') if self._delimiter == "\t" else '"' in text
        needs_quotes = is_quoted or has_quote or self._delimiter in text or "\n" in text
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text
