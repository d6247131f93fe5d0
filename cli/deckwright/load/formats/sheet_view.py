"""A sheet with its cards in rows: as it is, or turned if it has one card in each column."""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from itertools import islice, zip_longest

from deckwright.load.formats.sheet import FORMULA_ERROR, ROWS_TO_SEARCH, CellIndex, Sheet
from deckwright.model import limits
from deckwright.model.finding import past_limit
from deckwright.model.nodes import Cell, Node
from deckwright.model.source import Position


class SheetView:
    """Its rows and columns are counted from 0. The nodes that it gives are at their true places in the sheet."""

    def __init__(self, sheet: Sheet, is_turned: bool = False) -> None:
        self.sheet = sheet
        self.is_turned = is_turned
        self.rows = _turned(sheet) if is_turned else sheet.rows
        # What the user calls the line of a card, and that of a heading.
        self.card_line, self.field_line = ("column", "row") if is_turned else ("row", "column")

    @cached_property
    def first_filled(self) -> list[int]:
        """The rows among which a header is looked for."""
        return list(islice((index for index, row in enumerate(self.rows) if any(row)), ROWS_TO_SEARCH))

    def place(self, row: int, column: int) -> CellIndex:
        return (column, row) if self.is_turned else (row, column)

    def of_next_table(self) -> "SheetView":
        """The same cells, as a source of their own, which is what keeps one tab's cards from another's."""
        view = copy(self)
        view.sheet = copy(self.sheet)
        view.sheet.table, view.sheet.is_a_later_tab = self.sheet.table + 1, True
        return view

    def node(self, row: int, column: int, value: str | dict[str, Node] | None = None) -> Node:
        line, across = self.place(row, column)
        return Node(self.sheet, line + 1, across + 1, value)

    def cells(self, row: int, columns: Mapping[int, tuple[str, Node]]) -> dict[str, Node]:
        """`columns` gives the key and the heading of each."""
        sheet, texts, cells, is_turned = self.sheet, self.rows[row], {}, self.is_turned
        formatted, hidden, length, number = self._formatted, self._hidden_fields, len(texts), row + 1
        for column, (key, heading) in columns.items():
            text = texts[column] if column < length else None
            if is_turned:
                node = cells[key] = Node(sheet, column + 1, number, text or None, "plain", heading)
            else:
                node = cells[key] = Node(sheet, number, column + 1, text or None, "plain", heading)
            if text and text[0] in "#E" and FORMULA_ERROR.fullmatch(text):
                node.style = "error"
            if (formatted and self.place(row, column) in formatted) or (hidden and column in hidden):
                cells[key] = self._as_formatted(node, self.place(row, column), column in hidden)
        return cells

    def is_struck(self, row: int, column: int) -> bool:
        return self.place(row, column) in self.sheet.formatting.struck

    @cached_property
    def _formatted(self) -> set[CellIndex]:
        formatting = self.sheet.formatting
        return {*formatting.shown, *formatting.styles, *formatting.runs, *formatting.struck}

    @cached_property
    def _hidden_fields(self) -> set[int]:
        return self.sheet.formatting.hidden_rows if self.is_turned else self.sheet.formatting.hidden_columns

    def _as_formatted(self, node: Node, place: CellIndex, is_hidden: bool) -> Node:
        formatting = self.sheet.formatting
        if place in formatting.struck:
            return Node(self.sheet, node.line, node.column, None, "plain", node.key)
        node.style = formatting.styles.get(place, node.style)
        return Cell(node, formatting.shown.get(place, node.text), formatting.runs.get(place, ()), is_hidden)


def _turned(sheet: Sheet) -> list[list[str]]:
    height = max((index + 1 for index, row in enumerate(sheet.rows) if row), default=0)
    if height > limits.COLUMNS:
        raise past_limit(Position(sheet), "With one card in each column, the table has", limits.COLUMNS, "fields")
    return [list(column) if any(column) else [] for column in zip_longest(*sheet.rows[:height], fillvalue="")]
