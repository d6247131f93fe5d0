"""The rows of a table of cards."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from deckwright.load.formats.header import header_score
from deckwright.load.formats.sheet import Sheet, pick_delimiter, read_delimited
from deckwright.model.deck import Deck, Entry
from deckwright.model.names import field_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN
from deckwright.model.source import Source
from deckwright.model.values import show
from deckwright.write.splicing.cards.lines import LineSplicer
from deckwright.write.splicing.table import TableSplicer
from deckwright.write.splicing.text import FileText, Splice, refusal
from deckwright.write.splicing.values import ABSENT


class TableLines(LineSplicer):
    """A column that is needed is added at the end of its header, and filled only where it is used."""

    def __init__(self, file: FileText, deck: Deck, is_cautious: bool) -> None:
        super().__init__(file, deck, is_cautious)
        source = deck.entries[0].at.source if deck.entries else None
        self._sheet = source if isinstance(source, Sheet) else self._read_sheet()
        self._table = TableSplicer(file, self._sheet)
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
        return row.get(key) or next(alike, None)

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
