"""Decks and pools in a table: a header, and the cards below it or beside it."""

import re
from collections.abc import Container, Sequence
from itertools import compress

from deckwright.load.formats.card_rows import CardRows, struck_out
from deckwright.load.formats.header_rows import (
    Header,
    guess_header,
    header_score,
    known_header,
    lists_header,
    no_header,
    stacked_tables,
    width,
)
from deckwright.load.formats.headings import LIKELY_KEYS
from deckwright.load.formats.listing import CardFile, IsCard, Line, Listing, are_on, empty_file, in_no_pool
from deckwright.load.formats.shapes import guess_shape
from deckwright.load.formats.sheet import Sheet, first_rows, pick_delimiter, read_delimited
from deckwright.load.formats.sheet_view import SheetView
from deckwright.model import limits
from deckwright.model.finding import past_limit
from deckwright.model.names import field_key, quote
from deckwright.model.nodes import Node
from deckwright.model.ruleset import KIND_FIELDS, TAB_HEADING, Ruleset, Shape
from deckwright.model.source import Position, Source

# After a list's heading, as in `Answers (a word or two)`.
_REMARKS = re.compile(r" \(.*\)$")
_SHAPES = {
    "columns": "one card in each column, with the headings down the side",
    "lists": "lists side by side: each cell is a card, and its heading is the card's type",
}


class TableFile(CardFile):
    def __init__(self, source: Source, shape: Shape | None = None, tabs: Sequence[str] = ()) -> None:
        """`tabs` are those to read, if it is the copy of a workbook."""
        super().__init__(source)
        self.shape, self._tabs = shape, tabs
        # A file with no game is listed twice: to work out its ruleset, and then under that.
        self._parsed: Sheet | None = None

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        known = _known_keys(ruleset)
        sheet = self._sheet(known)
        sheet.shape = self.shape or guess_shape(sheet, known)
        view = SheetView(sheet, is_turned=sheet.shape == "columns")
        if sheet.shape == "lists" and (header := lists_header(view)):
            listing = _lists(view, header, ruleset)
        elif header := guess_header(view) if ruleset.is_bare else known_header(view, known):
            listing = Listing()
            for part, its_header, end in stacked_tables(view, header, known):
                listing.add(CardRows(part, its_header, end, ruleset, is_card).listing)
        else:
            examples = ["name", "type", "text"] if ruleset.is_bare else ["name", "count", *ruleset.spec.fields]
            raise no_header(view, [*dict.fromkeys(examples)])
        if not self.shape and sheet.shape != "rows":
            subject = f"The sheet {quote(sheet.tab)}" if sheet.is_one_of_several and sheet.tab else "The table"
            listing.notes.append(
                f"{subject} is read as {_SHAPES[sheet.shape]}. "
                "If it has one card in each row, give it `shape: rows` under the ruleset's `sources`."
            )
        if self._tabs and any(cells := [line.node.get(TAB_HEADING) for line in listing.lines]):
            tabs = [cell.text if cell else "" for cell in cells]
            listing.lines = list(compress(listing.lines, are_on(self._tabs, tabs, sheet)))
        return listing

    def _sheet(self, known: Container[str]) -> Sheet:
        if not isinstance(sheet := self.source, Sheet):
            delimiter = pick_delimiter(sheet.text, header_score(known))
            if not self._parsed or self._parsed.delimiter != delimiter:
                self._parsed = read_delimited(sheet, delimiter)
            self._parsed.home, sheet = sheet.home, self._parsed
        if not any(map(any, sheet.rows)):
            raise empty_file(sheet)
        return sheet


def _known_keys(ruleset: Ruleset) -> Container[str]:
    return LIKELY_KEYS if ruleset.is_bare else ruleset.card_keys


def _lists(view: SheetView, header: Header, ruleset: Ruleset) -> Listing:
    """Each cell is a card's text, and its heading the card's type."""
    kind = next((key for key in ("type", *KIND_FIELDS) if key in ruleset.card_keys), "type")
    listing, body = Listing(), range(header.end, len(view.rows))
    cells = sorted((column, index) for index in body for column, text in enumerate(view.rows[index]) if text)
    if len(cells) > limits.POOL_CARDS:
        raise past_limit(Position(view.sheet), "The file has", limits.POOL_CARDS, "cards")
    kinds: dict[int, Node] = {}
    for column, index in cells:
        if view.is_struck(index, column):
            listing.findings.append(struck_out(view.node(index, column), "cell"))
            continue
        heading = header.headings.get(column) or view.node(header.start, column)
        if column not in kinds:
            kinds[column] = heading.holding(_REMARKS.sub("", heading.text) or None).under(heading.holding(kind))
        entries = view.cells(index, {column: (ruleset.taken_headings.get("text", "text"), heading)}) | {
            kind: kinds[column]
        }
        listing.lines.append(Line(view.node(index, column, entries)))
    return listing


def looks_like_table(source: Source, ruleset: Ruleset) -> bool:
    """For text of no stated kind: it has a header of several columns, or starts with a lone `Name`."""
    score = header_score(_known_keys(ruleset))
    rows = [row for row in first_rows(source.text, pick_delimiter(source.text, score)) if any(row)]
    return bool(rows) and (
        [field_key(cell) for cell in rows[0]] in (["name"], ["cardname"])
        or any(score(row) >= 2 or (width(row) > 1 and "name" in map(field_key, row)) for row in rows[:10])
    )
