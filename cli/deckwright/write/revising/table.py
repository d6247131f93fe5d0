"""Edits to a table in delimited text."""

import csv
import io
from collections.abc import Iterator

from deckwright.load.formats.sheet import Sheet
from deckwright.model.names import field_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN
from deckwright.write.decks import as_cell
from deckwright.write.revising.changes import CannotReviseError, Changes, Edit, line_starts
from deckwright.write.tables import cell_text


def table_edits(text: str, sheet: Sheet, changes: Changes) -> Iterator[Edit]:
    rows = [entry.at for entry in changes.before.entries if isinstance(entry.at, Node)]
    starts, meanings = line_starts(text), changes.before.ruleset.card_keys
    columns = {meanings.get(field_key(key), key): cell.column - 1 for key, cell in rows[0].entries.items()}

    def span(row: int) -> tuple[int, int]:
        following = sheet.first_lines[row] if row < len(sheet.first_lines) else len(starts)
        return starts[sheet.first_lines[row - 1] - 1], starts[following - 1]

    def cells_of(row: int, delimiter: str) -> list[str]:
        return next(csv.reader(io.StringIO(text[slice(*span(row))]), delimiter=delimiter))

    header = next(iter(rows[0].entries.values())).label.line
    delimiter = max(",;\t|", key=lambda each: len(cells_of(header, each)))

    def written(cells: list[str], count: int) -> str:
        """With no column for the count, a row stands once for each copy."""
        cells = cells + [""] * (max(columns.values()) + 1 - len(cells))
        if "count" in columns and count:
            cells[columns["count"]], count = str(count), 1
        csv.writer(line := io.StringIO(), delimiter=delimiter, lineterminator="\n").writerow(cells)
        return line.getvalue() * max(1, count)

    for entry, count in changes.recounted.items():
        cells = cells_of(entry.at.line, delimiter)
        remarks = ["" if index in columns.values() else cell for index, cell in enumerate(cells)]
        new = written(cells, count) if count else written(remarks, 0) if any(map(str.strip, remarks)) else ""
        yield Edit(*span(entry.at.line), new)
    for line in changes.added:
        values = line.fields | ({"section": line.section} if line.section != MAIN or "section" in columns else {})
        if values.keys() - columns.keys():
            raise CannotReviseError
        by_column = {columns[name]: cell_text(as_cell(value)) for name, value in values.items()}
        _, end = span(rows[-1].line)
        yield Edit(
            end, end, written([by_column.get(at, "") for at in range(len(cells_of(header, delimiter)))], line.count)
        )
