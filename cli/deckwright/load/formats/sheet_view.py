"""A sheet with its cards in rows: as it is, or turned if it has one card in each column."""

from collections.abc import Mapping
from functools import cached_property
from itertools import islice, zip_longest

from deckwright.load.formats.sheet import FORMULA_ERROR, ROWS_TO_SEARCH, Place, Sheet, column_letters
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

    def place(self, row: int, column: int) -> Place:
        return (column, row) if self.is_turned else (row, column)

    def label(self, row: int) -> str:
        return column_letters(row + 1) if self.is_turned else str(row + 1)

    def node(self, row: int, column: int, value: str | dict[str, Node] | None = None) -> Node:
        line, across = self.place(row, column)
        return Node(self.sheet, line + 1, across + 1, value)

    def cells(self, row: int, columns: Mapping[int, tuple[str, Node]]) -> dict[str, Node]:
        """`columns` gives the key and the heading of each."""
        sheet, texts, cells = self.sheet, self.rows[row], {}
        has_looks, is_turned = bool(sheet.styles or sheet.shown), self.is_turned
        for column, (key, heading) in columns.items():
            text = texts[column] if column < len(texts) else ""
            line, across = (column, row) if is_turned else (row, column)
            node = cells[key] = Node(sheet, line + 1, across + 1, text or None, "plain", heading)
            if text[:1] in "#E" and FORMULA_ERROR.fullmatch(text):
                node.style = "error"
            elif has_looks:
                node.style = sheet.styles.get((line, across), "plain")
                if (shown := sheet.shown.get((line, across))) is not None:
                    cells[key] = Cell(node, shown)
        return cells


def _turned(sheet: Sheet) -> list[list[str]]:
    height = max((index + 1 for index, row in enumerate(sheet.rows) if row), default=0)
    if height > limits.COLUMNS:
        raise past_limit(Position(sheet), "With one card in each column, the table has", limits.COLUMNS, "fields")
    return [list(column) if any(column) else [] for column in zip_longest(*sheet.rows[:height], fillvalue="")]
