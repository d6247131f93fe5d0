"""Finds a table's header, which may stand under a title and may take two rows."""

import re
from collections import Counter
from collections.abc import Callable, Container, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from deckwright.load.formats.headings import LIKELY_KEYS, base_key
from deckwright.load.formats.sheet import ROWS_TO_SEARCH, Sheet
from deckwright.model.finding import CardsError, Finding
from deckwright.model.names import field_key, listed, misspelling_of, quote
from deckwright.model.nodes import Node
from deckwright.model.source import Position

# Headings that mean this only where no column has the usual one.
STAND_INS = {"card": "name", "title": "name", "cardtitle": "name", "amount": "count", "board": "section"}
FIGURE = re.compile(r"[-+$€£¥ ]*[0-9][-0-9.,%$€£¥ ]*")
_LONGEST_HEADING = 40


class Header(NamedTuple):
    """It takes the rows from `start` up to `end`. `headings` goes by column, and all are counted from 0."""

    start: int
    end: int
    headings: dict[int, Node]


def header_score(known: Container[str]) -> Callable[[Sequence[str]], int]:
    def is_known(cell: str) -> bool:
        return len(cell) < 100 and any(key in known or key in STAND_INS for key in (field_key(cell), base_key(cell)))

    return lambda row: len({field_key(cell) for cell in row if is_known(cell)})


def width(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def known_header(sheet: Sheet, known: Container[str]) -> Header | None:
    """The row with the most known headings."""
    score = header_score(known)
    top = max(_filled_rows(sheet), key=lambda index: score(sheet.rows[index]), default=None)
    return _header_at(sheet, top) if top is not None and score(sheet.rows[top]) else None


def guess_header(sheet: Sheet) -> Header | None:
    """For an unknown game: the row with the most likely headings, or else the first full one unless it is a card."""
    score, indices = header_score(LIKELY_KEYS), _filled_rows(sheet)
    if not indices:
        return None
    top = max(indices, key=lambda index: score(sheet.rows[index]))
    widest = max(width(sheet.rows[index]) for index in indices)
    if score(sheet.rows[top]) < min(2, widest):
        top = next(index for index in indices if width(sheet.rows[index]) > widest / 2)
        cells = [cell for cell in sheet.rows[top] if cell]
        if not score(cells) and (not all(map(_can_head, cells)) or (len(cells) == 1 and len(cells[0].split()) > 2)):
            return None
    return _header_at(sheet, top)


def no_header(sheet: Sheet, headings: list[str]) -> CardsError:
    indices = _filled_rows(sheet)
    widest = max(width(sheet.rows[index]) for index in indices)
    index = next(index for index in indices if width(sheet.rows[index]) > widest / 2)
    near = next(((cell, meant) for cell in sheet.rows[index] if (meant := misspelling_of(cell, headings))), None)
    hint = f"Add a row that names the columns, such as {listed(headings, most=8)}."
    hint = f"Is {quote(near[0])} meant to be {quote(near[1])}?" if near else hint
    hint = " ".join(filter(None, [hint, sheet.sheet_hint, *sheet.notes]))
    return CardsError(Finding("syntax", "The table has no header row.", hint, Position(sheet, index + 1)))


def _filled_rows(sheet: Sheet) -> list[int]:
    return list(islice((index for index, row in enumerate(sheet.rows) if any(row)), ROWS_TO_SEARCH))


def _can_head(cell: str) -> bool:
    return len(cell) <= _LONGEST_HEADING and cell[-1] not in ".!_" and not FIGURE.fullmatch(cell)


def _header_at(sheet: Sheet, top: int) -> Header:
    rows = sheet.rows
    if top + 1 < len(rows) and _has_groups(rows[top], rows[top + 1]) and _leaves_a_gap(rows[top], rows[top + 1]):
        return _two_rows(sheet, top)
    if top and width(rows[top - 1]) > 1 and _has_groups(rows[top - 1], rows[top]):
        return _two_rows(sheet, top - 1)
    return Header(top, top + 1, {at: _heading(sheet, top, at, cell) for at, cell in enumerate(rows[top]) if cell})


def _has_groups(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether a heading such as Stats reaches across others, such as Attack and Health."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    own = [bool(below) and below != above for above, below in pairs]
    return all(_can_head(below) for (_, below), is_own in zip(pairs, own, strict=True) if is_own) and any(
        own[at - 1] and own[at] and pairs[at - 1][0] and not pairs[at][0] for at in range(1, len(pairs))
    )


def _leaves_a_gap(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """A second row of headings has nothing of its own under the first column, where a card would."""
    first = next(at for at, cell in enumerate(upper) if cell)
    return lower[first] in ("", upper[first]) if first < len(lower) else False


def _two_rows(sheet: Sheet, top: int) -> Header:
    """The lower heading counts. One that comes twice takes its group's name too: Attack Min, Defence Min."""
    upper, lower = sheet.rows[top : top + 2]
    uses, group, headings = Counter(map(field_key, [*upper, *lower])), "", {}
    for at, (above, below) in enumerate(zip_longest(upper, lower, fillvalue="")):
        group = above or group
        if below and below != above:
            is_repeated = group and uses[field_key(below)] > 1
            headings[at] = _heading(sheet, top + 1, at, f"{group} {below}" if is_repeated else below)
        elif above:
            headings[at] = _heading(sheet, top, at, above)
    return Header(top, top + 2, headings)


def _heading(sheet: Sheet, row: int, column: int, text: str) -> Node:
    return Node(sheet, row + 1, column + 1, " ".join(text.split()))
