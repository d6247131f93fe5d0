"""Decks and pools in a table: a header, and the cards below it or beside it."""

import re
from collections.abc import Callable, Container

from deckwright.load.formats.header import (
    FIGURE,
    STAND_INS,
    Header,
    guess_header,
    header_score,
    known_header,
    lists_header,
    no_header,
    width,
)
from deckwright.load.formats.headings import HEADINGS, LIKELY_KEYS, base_key, is_count_heading
from deckwright.load.formats.listing import CardFile, Line, Listing, empty_file
from deckwright.load.formats.shapes import guess_shape
from deckwright.load.formats.sheet import Shape, Sheet, first_rows, pick_delimiter, read_delimited
from deckwright.load.formats.sheet_view import SheetView
from deckwright.load.formats.summaries import summary_rows
from deckwright.model import limits
from deckwright.model.finding import Finding, Severity, past_limit
from deckwright.model.names import field_key, listed, quote
from deckwright.model.nodes import PLAIN, Cell, Node
from deckwright.model.ruleset import KIND_FIELDS, Ruleset
from deckwright.model.source import Position, Source

_RULED_LINE = re.compile(r"[-:= ]*")
_UNIT = re.compile(r"[-–$€£¥%#]|[(\[][^0-9]{1,20}[)\]]|[a-z]{1,3}(?:/[a-z]+)?")
_SENTENCE = re.compile(r" \S+ |[.!?。]$")
_SHAPES = {
    "columns": "one card in each column, with the headings down the side",
    "lists": "lists side by side: each cell is a card, and its heading is the card's type",
}


class TableFile(CardFile):
    def __init__(self, source: Source, shape: Shape | None = None) -> None:
        super().__init__(source)
        self.shape = shape

    def listing(self, ruleset: Ruleset, is_card: Callable[[str], bool]) -> Listing:
        return self._read(ruleset, is_card, knows_the_game=True)

    def unknown_games_listing(self, ruleset: Ruleset) -> Listing:
        return self._read(ruleset, lambda _: False, knows_the_game=False)

    def _read(self, ruleset: Ruleset, is_card: Callable[[str], bool], knows_the_game: bool) -> Listing:
        known = ruleset.card_keys if knows_the_game else LIKELY_KEYS
        sheet = self._sheet(known)
        sheet.shape = self.shape or guess_shape(sheet, known)
        view = SheetView(sheet, is_turned=sheet.shape == "columns")
        if sheet.shape == "lists" and (header := lists_header(view)):
            listing = _lists(view, header, ruleset)
        elif header := known_header(view, known) if knows_the_game else guess_header(view):
            listing = _Table(view, header, ruleset, is_card, rename=knows_the_game).listing
        else:
            examples = ["name", "count", *ruleset.spec.fields] if knows_the_game else ["name", "type", "text"]
            raise no_header(view, [*dict.fromkeys(examples)])
        if not self.shape and sheet.shape != "rows":
            subject = f"The sheet {quote(sheet.tab)}" if sheet.is_one_of_several and sheet.tab else "The table"
            listing.notes.append(
                f"{subject} is read as {_SHAPES[sheet.shape]}. "
                "If it has one card in each row, give it `shape: rows` under the ruleset's `sources`."
            )
        return listing

    def _sheet(self, known: Container[str]) -> Sheet:
        source = self.source
        sheet = (
            source
            if isinstance(source, Sheet)
            else read_delimited(source, pick_delimiter(source.text, header_score(known)))
        )
        if not any(map(any, sheet.rows)):
            raise empty_file(sheet)
        return sheet


def _lists(view: SheetView, header: Header, ruleset: Ruleset) -> Listing:
    """Each cell is a card's text, and its heading the card's type."""
    kind = next((key for key in ("type", *KIND_FIELDS) if key in ruleset.card_keys), "type")
    listing, body = Listing(), range(header.end, len(view.rows))
    cells = sorted((column, index) for index in body for column, text in enumerate(view.rows[index]) if text)
    if len(cells) > limits.POOL_CARDS:
        raise past_limit(Position(view.sheet), "The file has", limits.POOL_CARDS, "cards")
    for column, index in cells:
        if view.is_struck(index, column):
            listing.findings.append(_struck_out(view.node(index, column), "cell"))
            continue
        heading = header.headings.get(column) or view.node(header.start, column)
        entries = view.cells(index, {column: ("text", heading)}) | {kind: heading.under(heading.holding(kind))}
        listing.lines.append(Line(view.node(index, column, entries)))
    return listing


def _struck_out(at: Position, what: str) -> Finding:
    message = f"This {what} is struck out, so it is passed over."
    return Finding("syntax", message, "If it is a card, remove the strikethrough.", at, "warning")


class _Table:
    def __init__(
        self, view: SheetView, header: Header, ruleset: Ruleset, is_card: Callable[[str], bool], rename: bool
    ) -> None:
        self._view = view
        self._sheet = sheet = view.sheet
        self._header = header
        self._header_rows = view.rows[header.start : header.end]
        self._header_width = max(map(len, self._header_rows))
        self._ruleset = ruleset
        self.listing = Listing()
        self._unheaded = set(range(limits.COLUMNS)) - header.headings.keys()
        self._columns = self._read_header(rename)
        self._name_column = self._find_name_column()
        self._last_card_row = -1
        for index in range(header.start):
            if width(view.rows[index]) >= max(3, len(self._columns) - 1):
                self._warn(
                    index, 0, "This row is above the header, so it is passed over.", "Move it down if it is a card."
                )
        body = [index for index in range(header.end, len(view.rows)) if self._has_contents(view.rows[index])]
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
        self._note_nameless_rows()

    def _meaning(self, heading: str) -> str | None:
        return self._ruleset.card_keys.get(field_key(heading))

    def _read_header(self, rename: bool) -> dict[int, tuple[str, Node]]:
        """For each usable column, the key that its cells go under, and its heading."""
        present = {self._meaning(heading.text) for heading in self._header.headings.values()}
        columns: dict[int, tuple[str, Node]] = {}
        firsts: dict[str, Node] = {}
        for index, heading in self._header.headings.items():
            key, stand_in = heading.text, STAND_INS.get(field_key(heading.text))
            is_usable = stand_in != "section" or len(self._ruleset.spec.sections) > 1
            if rename and stand_in and is_usable and not self._meaning(key) and stand_in not in present:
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
        self.listing.findings.append(_struck_out(view.node(index, name or 0), view.card_line))
        return True

    def _gives_units(self, row: list[str]) -> bool:
        name = self._name_column
        is_nameless = name is not None and not any(row[name : name + 1])
        return is_nameless and all(_UNIT.fullmatch(cell) for cell in row if cell)

    def _note_nameless_rows(self) -> None:
        """Among named cards, such a row is often a stray remark, or the rest of the card above it."""
        if self._name_column is None or "id" in (self._meaning(key) for key, _ in self._columns.values()):
            return
        key, _ = self._columns[self._name_column]
        nameless = (node for node, *_ in self.listing.lines if not node.entries[key].value)
        rows = [self._view.label(self._view.place(node.line, node.column)[0] - 1) for node in nameless]
        if 0 < len(rows) < len(self.listing.lines) / 2:
            tab = f" of {self._sheet.tab}" if self._sheet.is_one_of_several else ""
            self.listing.notes.append(
                f"With no name, but read as a card: {self._view.card_line} {listed(rows, most=8)}{tab}. "
                "If that belongs to the card above, move it into that card's row."
            )

    def _read_row(self, index: int) -> None:
        sheet, row, most = self._sheet, self._view.rows[index], self._header_width
        if sheet.first_lines and any(row[most:]) and not self._view.is_turned:
            message = f"This row has {len(row)} cells, but the header has {most}."
            hint = "Put quotes around a cell that has the separator in it, or give the column a heading."
            self.listing.findings.append(Finding("syntax", message, hint, Position(sheet, index + 1, most + 1)))
            self.listing.incomplete = True
            return
        cells = self._view.cells(index, self._columns)
        for column, text in enumerate(row):
            if text and column in self._unheaded:
                self._unheaded.remove(column)
                message = "This column has no heading, so it is passed over."
                self._warn(index, column, message, "Give it one if it belongs to the cards.")
        if any(cell.value for cell in cells.values()):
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


def looks_like_table(source: Source, known: Container[str]) -> bool:
    """For text of no stated kind: it has a header of several columns, or starts with a lone `Name`."""
    score = header_score(known)
    rows = [row for row in first_rows(source.text, pick_delimiter(source.text, score)) if any(row)]
    return bool(rows) and (
        [field_key(cell) for cell in rows[0]] in (["name"], ["cardname"])
        or any(score(row) >= 2 or (width(row) > 1 and "name" in map(field_key, row)) for row in rows[:10])
    )
