"""The cards under one header, told from totals, units, banners and what is struck out."""

import re
from collections.abc import Container
from operator import attrgetter

from deckwright.files.paths import real_path
from deckwright.load.formats.header_rows import FIGURE, Header, width
from deckwright.load.formats.headings import HEADINGS, STAND_INS, base_key, is_count_heading, look_like_counts
from deckwright.load.formats.listing import IsCard, Line, Listing
from deckwright.load.formats.sheet_view import SheetView
from deckwright.load.formats.summaries import summary_rows
from deckwright.model import limits
from deckwright.model.finding import Finding, Severity, past_limit
from deckwright.model.names import field_key, quote, rough_key
from deckwright.model.nodes import PLAIN, Cell, Node
from deckwright.model.ruleset import BUILT_IN_KEYS, PLACEMENT_KEYS, Ruleset
from deckwright.model.source import Position

_RULED_LINE = re.compile(r"[-:= ]*")
_UNIT = re.compile(r"[-–$€£¥%#]|[(\[][^0-9]{1,20}[)\]]|[a-z]{1,3}(?:/[a-z]+)?")
_SENTENCE = re.compile(r" \S+ |[.!?。]$")
_LONGEST_COUNT = 20
_VALUE = attrgetter("value")


def struck_out(at: Position, what: str) -> Finding:
    message = f"This {what} is struck out, so it is passed over."
    return Finding("syntax", message, "If it is a card, remove the strikethrough.", at, "warning")


class CardRows:
    def __init__(self, view: SheetView, header: Header, end: int, ruleset: Ruleset, is_card: IsCard) -> None:
        """`end` is the first row that is not the table's."""
        self._body = range(header.end, end)
        self._view = view
        self._sheet = sheet = view.sheet
        self._header = header
        self._header_rows = view.rows[header.start : header.end]
        self._header_width = max(map(len, self._header_rows))
        self._ruleset = ruleset
        self._meaning = ruleset.meaning
        self.listing = Listing()
        self._unheaded = set(range(limits.COLUMNS)) - header.headings.keys()
        self._first_unheaded = min(self._unheaded, default=limits.COLUMNS)
        self._columns = self._read_header()
        self._name_column = self._find_name_column()
        self._last_card_row = -1
        if sheet.table:
            at = sheet.cell_name(next(iter(header.headings.values())))
            self.listing.notes.append(f"Another table starts at {at}, with headings of its own.")
        for index in range(0 if sheet.table else header.start):
            if width(view.rows[index]) >= max(3, len(self._columns) - 1):
                self._warn(
                    index, 0, "This row is above the header, so it is passed over.", "Move it down if it is a card."
                )
        body = [index for index in self._body if self._has_contents(view.rows[index])]
        if len(body) * len(self._columns) > limits.FILE_VALUES:
            raise past_limit(Position(sheet), "The table has", limits.FILE_VALUES, "cells")
        body = [index for index in body if not self._is_struck_out(index)] if sheet.formatting.struck else body
        keys = {column: self._meaning(key) or key for column, (key, _) in self._columns.items()}
        summaries = summary_rows([view.rows[index] for index in body], keys, self._name_column, is_card)
        for place, index in enumerate(body):
            if place in summaries:
                message = "This looks like a row of totals, so it is passed over."
                self._warn(index, 0, message, "If it is a card, rename it or move it up.")
            elif place == 0 and self._gives_units(view.rows[index]):
                self._warn(
                    index, 0, "This looks like a row of units, so it is passed over.", "If it is a card, name it."
                )
            elif view.is_turned or not (sheet.formatting.spans and self._read_merged_row(index)):
                self._read_row(index)
        self._report_nameless_rows()

    def _read_header(self) -> dict[int, tuple[str, Node]]:
        """For each usable column, the key that its cells go under, and its heading."""
        taken = self._taken_headings()
        keys = {index: taken.get(field_key(each.text), each.text) for index, each in self._header.headings.items()}
        present = set(map(self._meaning, keys.values()))
        columns: dict[int, tuple[str, Node]] = {}
        firsts: dict[str, Node] = {}
        without_accents = {rough_key(key): name for key, name in self._ruleset.card_keys.items()}
        for index, heading in self._header.headings.items():
            key = keys[index]
            if not (self._ruleset.is_bare or self._meaning(key)):
                stand_in = without_accents.get(rough_key(field_key(key))) or STAND_INS.get(field_key(key))
                if stand_in and stand_in not in present and self._can_stand_for(stand_in, index, present):
                    key = stand_in
                    present.add(key)
            first = firsts.setdefault(self._meaning(key) or field_key(key), heading)
            if first is heading:
                columns[index] = key, heading
                continue
            places = f"{quote(first.text)} ({self._sheet.cell_name(first)}) and {quote(heading.text)}"
            field = self._ruleset.fields.get(self._meaning(key) or "")
            severity: Severity = "error" if self._meaning(key) and not (field and field.ignore) else "warning"
            message = f"The columns {places} mean the same thing."
            self.listing.findings.append(Finding("syntax", message, "Rename or remove one of them.", heading, severity))
        return columns

    def _taken_headings(self) -> dict[str, str]:
        """A deck keeps its Name and Count, even on a tab of a source's workbook."""
        ruleset, keys = self._ruleset, (field_key(heading.text) for heading in self._header.headings.values())
        if not ruleset.taken_headings or real_path(self._sheet.name) not in (
            real_path(it.path) for it in ruleset.sources
        ):
            return {}
        is_a_list = all(BUILT_IN_KEYS.get(key) in ("name", "id", "notes", *PLACEMENT_KEYS) for key in keys)
        return {} if is_a_list and self._sheet.tab else ruleset.taken_headings

    def _can_stand_for(self, meaning: str, column: int, present: Container[str | None]) -> bool:
        """A deck list's Amount is its count, however large. Beside cards' own text it may be money."""
        if meaning == "count" and "text" in present:
            cells = (cell for index in self._body for cell in self._view.rows[index][column : column + 1])
            return look_like_counts([int(cell) for cell in cells if cell.isdecimal() and len(cell) < _LONGEST_COUNT])
        return meaning != "section" or len(self._ruleset.spec.sections) > 1

    def _find_name_column(self) -> int | None:
        named = [column for column, (key, _) in self._columns.items() if self._meaning(key) == "name"]
        likely = (column for column, (key, _) in self._columns.items() if base_key(key) in HEADINGS["name"])
        return named[0] if named else next(likely, None)

    def _has_contents(self, row: list[str]) -> bool:
        is_ruled = row and row[-1] == row[0] and all(map(_RULED_LINE.fullmatch, row))
        return bool(row) and not is_ruled and row not in self._header_rows

    def _is_struck_out(self, index: int) -> bool:
        """True, with a warning, if the card's name is, or else all of it."""
        view, name = self._view, self._name_column
        filled = [column for column, text in enumerate(view.rows[index]) if text]
        if not all(
            view.is_struck(index, column) for column in ([name] if name in filled and name is not None else filled)
        ):
            return False
        self.listing.findings.append(struck_out(view.node(index, name or 0), view.card_line))
        return True

    def _gives_units(self, row: list[str]) -> bool:
        name = self._name_column
        is_nameless = name is not None and not any(row[name : name + 1])
        return is_nameless and all(_UNIT.fullmatch(cell) for cell in row if cell)

    def _report_nameless_rows(self) -> None:
        """Among named cards, such a row is often a stray remark, or the rest of the card above it."""
        if self._name_column is None or "id" in (self._meaning(key) for key, _ in self._columns.values()):
            return
        key, _ = self._columns[self._name_column]
        blanks = [cell for node, *_ in self.listing.lines if not (cell := node.entries[key]).value]
        if len(blanks) < len(self.listing.lines) / 2:
            line = self._view.card_line
            message = f"This {line} has no name, but is read as a card."
            hint = f"Name it or, if it belongs to the card before, move it into that card's {line}."
            self.listing.findings += [Finding("missing-field", message, hint, at, "warning") for at in blanks]

    def _read_row(self, index: int) -> None:
        sheet, row, most = self._sheet, self._view.rows[index], self._header_width
        if len(row) > most and sheet.first_lines and any(row[most:]) and not self._view.is_turned:
            message = f"This row has {len(row)} cells, but the header has {most}."
            hint = "Put quotes around a cell that has the separator in it, or give the column a heading."
            self.listing.findings.append(Finding("syntax", message, hint, Position(sheet, index + 1, most + 1)))
            self.listing.incomplete = True
            return
        cells = self._view.cells(index, self._columns)
        for column in range(self._first_unheaded, len(row)):
            if row[column] and column in self._unheaded:
                self._unheaded.remove(column)
                message = "This column has no heading, so it is passed over."
                self._warn(index, column, message, "Give it one if it belongs to the cards.")
        if any(map(_VALUE, cells.values())):
            self.listing.lines.append(Line(self._view.node(index, self._name_column or 0, cells)))
            self._last_card_row = index

    def _read_merged_row(self, index: int) -> bool:
        """True for a row that is no card of its own: a banner, or more of the card whose name reaches down to it."""
        sheet, row = self._sheet, self._view.rows[index]
        first = next((column for column, text in enumerate(row) if text), 0)
        if width(row) == 1 and sheet.formatting.spans.get((index, first), 0) >= max(2, len(self._columns)):
            message = "This row is merged right across the table, so it is passed over."
            self._warn(index, first, message, "If it is a card, unmerge it.")
            return True
        if (index, self._name_column) not in sheet.formatting.continued or self._last_card_row != index - 1:
            return False
        card = self.listing.lines[-1].node.entries
        cells = self._view.cells(index, self._columns)
        own = {
            key: cell
            for key, cell in cells.items()
            if cell.value and (index, cell.column - 1) not in sheet.formatting.continued
        }
        if self._is_another_card(card, own):
            return False
        for key, cell in own.items():
            if not card[key].value:
                card[key] = cell
            elif cell.value != card[key].value:
                card[key] = _joined(card[key], cell)
        self._last_card_row = index
        return True

    def _is_another_card(self, card: dict[str, Node], own: dict[str, Node]) -> bool:
        """One name may also stand for several cards, such as a Skip of each colour. `own` is what the row adds."""
        counts = [key for key in card if self._meaning(key) == "count" or is_count_heading(key)]
        if any(card[key].value for key in counts):
            return any(key in own for key in counts)
        return not all(self._can_go_on(key, cell.text) for key, cell in own.items() if card[key].value)

    def _can_go_on(self, key: str, text: str) -> bool:
        is_text = self._meaning(key) == "text" or base_key(key) in HEADINGS["text"] or _SENTENCE.search(text)
        return bool(is_text) and not FIGURE.fullmatch(text)

    def _warn(self, index: int, column: int, message: str, hint: str) -> None:
        self.listing.findings.append(Finding("syntax", message, hint, self._view.node(index, column), "warning"))


def _joined(upper: Node, lower: Node) -> Cell:
    """Two cells as the lines of one."""
    above, below = (
        cell.runs if isinstance(cell, Cell) and cell.runs else [(cell.shown, PLAIN)] for cell in (upper, lower)
    )
    text = f"{upper.shown}\n{lower.shown}"
    return Cell(upper.holding(text), text, [*above, ("\n", PLAIN), *below], isinstance(upper, Cell) and upper.is_hidden)
