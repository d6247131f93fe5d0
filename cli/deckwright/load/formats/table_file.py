"""Decks and pools in CSV, TSV, XLSX or ODS: a header row, and one card in each row below it."""

import re
from collections import deque
from collections.abc import Callable, Container, Sequence
from itertools import accumulate

from deckwright.load.formats.listing import CardFile, Line, Listing, empty_file
from deckwright.load.formats.sheet import ROWS_TO_SEARCH, Sheet, first_rows, pick_delimiter, read_delimited
from deckwright.model import limits
from deckwright.model.finding import CardsError, Finding, Severity, past_limit
from deckwright.model.names import field_key, listed, misspelling_of, quote
from deckwright.model.nodes import Node, Style
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position, Source
from deckwright.model.values import parse_number

# Headings that mean this only where no column has the usual one.
_STAND_INS = {"card": "name", "title": "name", "cardtitle": "name", "amount": "count", "board": "section"}
_TOTAL = re.compile(
    r"(?:grand |deck |sub-?)?(?:totals?|sums?|averages?|summe|gesamt)(?: cards| cost| count)?:?", re.IGNORECASE
)
_ERROR = re.compile(r"#[A-ZÄ/0]{3,9}[!?]|#N/A|#NV|Err:[0-9]{3}")
# Keeps the search for what a row adds up from growing with the square of the table.
_TOTALS_TO_LOOK_PAST = 4
_RULED_LINE = re.compile(r"[-:= ]*")
_FIGURE = re.compile(r"[-+$€£ ]*[0-9][-0-9.,%$€£ ]*")


def header_score(known: Container[str]) -> Callable[[Sequence[str]], int]:
    return lambda row: len(
        {key for cell in row if len(cell) < 100 and ((key := field_key(cell)) in known or key in _STAND_INS)}
    )


class TableFile(CardFile):
    def _sheet(self, known: Container[str]) -> Sheet:
        source = self.source
        sheet = (
            source
            if isinstance(source, Sheet)
            else read_delimited(source, pick_delimiter(source.text, header_score(known)))
        )
        if not any(map(any, sheet.rows)):
            if sheet.sheet_hint:
                raise CardsError(Finding("syntax", "The first sheet is empty.", sheet.sheet_hint, Position(sheet)))
            raise empty_file(sheet)
        return sheet

    def listing(self, ruleset: Ruleset, is_card: Callable[[str], bool]) -> Listing:
        sheet = self._sheet(ruleset.card_keys)
        score = header_score(ruleset.card_keys)
        top = max(_filled_rows(sheet), key=lambda index: score(sheet.rows[index]))
        if not score(sheet.rows[top]):
            raise _no_header(sheet, [*dict.fromkeys(["name", "count", *ruleset.spec.fields])])
        return _Table(sheet, top, ruleset, is_card).listing

    def unknown_games_listing(self, ruleset: Ruleset, likely_keys: Container[str]) -> Listing:
        sheet = self._sheet(likely_keys)
        score, indices = header_score(likely_keys), _filled_rows(sheet)
        top = max(indices, key=lambda index: score(sheet.rows[index]))
        widest = max(_width(sheet.rows[index]) for index in indices)
        if score(sheet.rows[top]) < min(2, widest):
            top = next(index for index in indices if _width(sheet.rows[index]) > widest / 2)
            headings = [cell for cell in sheet.rows[top] if cell]
            is_data = any(len(cell) > 40 or cell[-1] in ".!_" or _FIGURE.fullmatch(cell) for cell in headings)
            if not score(headings) and (is_data or (len(headings) == 1 and len(headings[0].split()) > 2)):
                raise _no_header(sheet, ["name", "type", "text"], top)
        return _Table(sheet, top, ruleset, lambda _: False, rename=False).listing


def _filled_rows(sheet: Sheet) -> list[int]:
    return [index for index, row in enumerate(sheet.rows) if any(row)][:ROWS_TO_SEARCH]


def _width(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _no_header(sheet: Sheet, headings: list[str], index: int | None = None) -> CardsError:
    index = _filled_rows(sheet)[0] if index is None else index
    near = next(((cell, meant) for cell in sheet.rows[index] if (meant := misspelling_of(cell, headings))), None)
    hint = f"Add a row that names the columns, such as {listed(headings, most=8)}."
    hint = f"Is {quote(near[0])} meant to be {quote(near[1])}?" if near else hint
    return CardsError(
        Finding("syntax", "The table has no header row.", " ".join([hint, *sheet.notes]), Position(sheet, index + 1))
    )


class _Table:
    def __init__(
        self, sheet: Sheet, top: int, ruleset: Ruleset, is_card: Callable[[str], bool], rename: bool = True
    ) -> None:
        self._sheet = sheet
        self._top = top
        self._ruleset = ruleset
        self._is_card = is_card
        self.listing = Listing(notes=list(sheet.notes))
        self._unheaded: set[int] = set()
        self._columns = self._read_header(rename)
        self._name_column = next(
            (index for index, (key, _) in self._columns.items() if self._meaning(key) == "name"), None
        )
        for index in range(top):
            if _width(sheet.rows[index]) >= max(3, len(self._columns) - 1):
                self._warn(
                    index, 0, "This row is above the header, so it is passed over.", "Move it down if it is a card."
                )
        body = [index for index in range(top + 1, len(sheet.rows)) if any(sheet.rows[index])]
        if len(body) * len(self._columns) > limits.FILE_VALUES:
            raise past_limit(Position(sheet), "The table has", limits.FILE_VALUES, "cells")
        self._last_plain_row = next(
            (index for index in body[::-1] if not any(map(_TOTAL.fullmatch, sheet.rows[index]))), 0
        )
        self._sum_starts = deque([top + 1], maxlen=_TOTALS_TO_LOOK_PAST)
        for index in body:
            self._read_row(index, is_last=index == body[-1])

    def _meaning(self, heading: str) -> str | None:
        return self._ruleset.card_keys.get(field_key(heading))

    def _read_header(self, rename: bool) -> dict[int, tuple[str, Node]]:
        """For each usable column, the key that its cells go under, and its heading."""
        cells = self._sheet.rows[self._top]
        present = set(map(self._meaning, cells))
        columns: dict[int, tuple[str, Node]] = {}
        firsts: dict[str, Node] = {}
        for index, cell in enumerate(cells):
            if not cell:
                continue
            heading = Node(self._sheet, self._top + 1, index + 1, " ".join(cell.split()))
            key, stand_in = heading.text, _STAND_INS.get(field_key(cell))
            is_usable = stand_in != "section" or len(self._ruleset.spec.sections) > 1
            if rename and stand_in and is_usable and not self._meaning(key) and stand_in not in present:
                key = stand_in
                present.add(key)
            first = firsts.setdefault(self._meaning(key) or field_key(key), heading)
            if first is heading:
                columns[index] = key, heading
                continue
            places = f"{quote(first.text)} ({self._sheet.cell_name(first)}) and {quote(heading.text)}"
            severity: Severity = "error" if self._meaning(key) or not rename else "warning"
            message = f"The columns {places} mean the same thing."
            self.listing.findings.append(Finding("syntax", message, "Rename or remove one of them.", heading, severity))
        return columns

    def _read_row(self, index: int, is_last: bool) -> None:
        sheet = self._sheet
        row, header = sheet.rows[index], sheet.rows[self._top]
        if row == header or (row[-1] == row[0] and all(map(_RULED_LINE.fullmatch, row))):
            return
        if self._is_totals(row, index, is_last):
            self._warn(
                index, 0, "This looks like a row of totals, so it is passed over.", "If it is a card, rename it."
            )
            return
        if sheet.first_lines and any(row[len(header) :]):
            message = f"This row has {len(row)} cells, but the header has {len(header)}."
            hint = "Put quotes around a cell that has the separator in it, or give the column a heading."
            self.listing.findings.append(Finding("syntax", message, hint, Position(sheet, index + 1, len(header) + 1)))
            self.listing.incomplete = True
            return
        cells = {}
        for column, (key, heading) in self._columns.items():
            text = row[column] if column < len(row) else ""
            style: Style = "date" if sheet.dates and (index + 1, column + 1) in sheet.dates else "plain"
            style = "error" if text[:1] in "#E" and _ERROR.fullmatch(text) else style
            cells[key] = Node(sheet, index + 1, column + 1, text or None, style, heading)
        for column, text in enumerate(row):
            if text and (column >= len(header) or not header[column]) and column not in self._unheaded:
                self._unheaded.add(column)
                self._warn(
                    index,
                    column,
                    "This column has no heading, so it is passed over.",
                    "Give it one if it belongs to the cards.",
                )
        if any(cell.value for cell in cells.values()):
            self.listing.lines.append(Line(Node(sheet, index + 1, (self._name_column or 0) + 1, cells)))

    def _is_totals(self, row: list[str], index: int, is_last: bool) -> bool:
        words = [cell for cell in row if cell and not _FIGURE.fullmatch(cell)]
        if len(words) == 1 and _TOTAL.fullmatch(words[0]):
            ends_the_table = index > self._last_plain_row
            return _width(row) > 1 and not self._is_card(words[0]) and (ends_the_table or self._adds_up(row, index))
        # A last row of nothing but figures, under cards that all have names.
        name = self._name_column
        if words or not is_last or name is None or (name < len(row) and row[name]):
            return False
        above = [line.node.entries[self._columns[name][0]] for line in self.listing.lines]
        return bool(above) and all(cell.value for cell in above)

    def _adds_up(self, row: list[str], index: int) -> bool:
        """Whether some figure in the row is the sum of two or more that stand right above it."""
        rows_above = self._sheet.rows[self._sum_starts[0] : index][::-1]
        self._sum_starts.append(index)
        for column, cell in enumerate(row):
            above = (parse_number(other[column]) for other in rows_above if column < len(other))
            sums = list(accumulate(number for number in above if number is not None))
            if parse_number(cell) in sums[1:]:
                return True
        return False

    def _warn(self, index: int, column: int, message: str, hint: str) -> None:
        self.listing.findings.append(
            Finding("syntax", message, hint, Position(self._sheet, index + 1, column + 1), "warning")
        )


def looks_like_table(source: Source, known: Container[str]) -> bool:
    """For text of no stated kind: it has a header of several columns, or starts with a lone `Name`."""
    score = header_score(known)
    rows = [row for row in first_rows(source.text, pick_delimiter(source.text, score)) if any(row)]
    return bool(rows) and (
        [field_key(cell) for cell in rows[0]] in (["name"], ["cardname"])
        or any(score(row) >= 2 or (_width(row) > 1 and "name" in map(field_key, row)) for row in rows[:10])
    )
