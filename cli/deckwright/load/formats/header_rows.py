"""Finds a table's header, which may stand under a title and may take two rows."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from deckwright.load.formats.headings import COMMON_FIELDS, HEADINGS, LIKELY_KEYS, STAND_INS, base_key
from deckwright.load.formats.sheet_view import SheetView
from deckwright.model import limits
from deckwright.model.finding import CardsError, Finding, past_limit
from deckwright.model.names import field_key, listed, misspelling_of, quote
from deckwright.model.nodes import Node
from deckwright.model.source import Position

FIGURE = re.compile(r"[-+$€£¥ ]*[0-9][-0-9.,%$€£¥ ]*")
_LINK = re.compile(r"https?://|www\.")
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


def known_header(view: SheetView, known: Container[str]) -> Header | None:
    """The row with the most known headings."""
    score = header_score(known)
    top = max(view.first_filled, key=lambda index: score(view.rows[index]), default=None)
    return _header_at(view, top) if top is not None and score(view.rows[top]) else None


def guess_header(view: SheetView) -> Header | None:
    """For an unknown game: the row with the most likely headings, or else the first full one unless it is a card."""
    score, indices = header_score(LIKELY_KEYS), view.first_filled
    if not indices:
        return None
    top = max(indices, key=lambda index: score(view.rows[index]))
    widest = max(width(view.rows[index]) for index in indices)
    if score(view.rows[top]) < min(2, widest):
        top = next(index for index in indices if width(view.rows[index]) > widest / 2)
        cells = [cell for cell in view.rows[top] if cell]
        if not score(cells) and (not all(map(_can_head, cells)) or (len(cells) == 1 and len(cells[0].split()) > 2)):
            return None
    return _header_at(view, top)


def lists_header(view: SheetView) -> Header | None:
    """Lists are headed by anything at all, so theirs is the first row that is no title."""
    widths = {index: width(view.rows[index]) for index in view.first_filled}
    full = (index for index in widths if widths[index] > max(widths.values()) / 2)
    top = next((index for index in full if not any(map(_LINK.match, view.rows[index]))), None)
    return None if top is None else _one_row(view, top)


def stacked_tables(view: SheetView, header: Header, known: Container[str]) -> Iterator[tuple[SheetView, Header, int]]:
    """Each table of a sheet, with the row at which it ends. A second header starts a second table."""
    rows, header = view.rows, _topmost(view, header, known)
    for index in range(header.end + 1, len(rows) - 1):
        if rows[index] and not any(map(str.isdigit, rows[index])) and _is_another_header(rows, index, header, known):
            above = next(at for at in reversed(range(index)) if rows[at])
            has_title = width(rows[above]) == 1 and not rows[above - 1]
            yield view, header, above if has_title else index
            view = view.of_next_table()
            header = _one_row(view, index)
            if view.sheet.table >= limits.COLUMNS:
                raise past_limit(Position(view.sheet), "The sheet has", limits.COLUMNS, "tables")
    yield view, header, len(rows)


def _topmost(view: SheetView, best: Header, known: Container[str]) -> Header:
    """The header with the most known headings may be that of a later table."""
    rows, score = view.rows, header_score(known)

    def is_likely(row: Sequence[str]) -> bool:
        shared = sum(bool(cell) and cell == other for cell, other in zip(row, rows[best.end - 1], strict=False))
        return score(row) >= 2 or 2 <= shared < width(row)

    for top in (index for index in view.first_filled if index < best.end - 2 and is_likely(rows[index])):
        has_cards = 2 * width(rows[top + 1]) > width(rows[top])
        is_header = has_cards and all(_can_head(cell) for cell in rows[top] if cell)
        if is_header and _is_another_header(rows, best.end - 1, header := _one_row(view, top), known):
            return header
    return best


def _is_another_header(rows: Sequence[Sequence[str]], index: int, header: Header, known: Container[str]) -> bool:
    """A card may be called Attack and have the type Skill, so it takes more than a few such words."""
    cells = {at: cell for at, cell in enumerate(rows[index]) if cell}
    if len(cells) < 2 or not all(map(_can_head, cells.values())) or rows[index] in rows[header.start : header.end]:
        return False
    keys = {at: base_key(cell) for at, cell in cells.items()}
    earlier = {at: base_key(heading.text) for at, heading in header.headings.items()}
    names = {key for key in keys.values() if key in HEADINGS["name"] or key.endswith("name")}
    repeated = {key for at, key in keys.items() if key == earlier.get(at)}
    # In any language, no card has two of its values spelt as their own headings.
    if len(repeated - {""}) > 1:
        return True
    headings = {*earlier.values(), *names, *COMMON_FIELDS}
    likely = len({key for key in keys.values() if key in known or key in LIKELY_KEYS or key in headings})
    if names.intersection(earlier.values() if likely == len(cells) else repeated) - STAND_INS.keys():
        return True
    signs = sum([bool(names), bool(repeated), not rows[index - 1], likely == len(cells) > 2])
    return signs >= 2 and (2 * likely >= len(cells) if names else likely == len(cells))


def no_header(view: SheetView, headings: list[str]) -> CardsError:
    indices = view.first_filled
    widest = max(width(view.rows[index]) for index in indices)
    index = next(index for index in indices if width(view.rows[index]) > widest / 2)
    near = next(((cell, meant) for cell in view.rows[index] if (meant := misspelling_of(cell, headings))), None)
    hint = f"Add a {view.card_line} that names the {view.field_line}s, such as {listed(headings, most=8)}."
    hint = f"Is {quote(near[0])} meant to be {quote(near[1])}?" if near else hint
    hint = " ".join(filter(None, [hint, view.sheet.sheet_hint, *view.sheet.notes]))
    return CardsError(Finding("syntax", f"The table has no header {view.card_line}.", hint, view.node(index, 0)))


def _can_head(cell: str) -> bool:
    return len(cell) <= _LONGEST_HEADING and cell[-1] not in ".!_" and not FIGURE.fullmatch(cell)


def _header_at(view: SheetView, top: int) -> Header:
    rows = view.rows
    if top + 1 < len(rows) and _has_groups(rows[top], rows[top + 1]) and _leaves_a_gap(rows[top], rows[top + 1]):
        return _two_rows(view, top)
    if top and width(rows[top - 1]) > 1 and _has_groups(rows[top - 1], rows[top]):
        return _two_rows(view, top - 1)
    return _one_row(view, top)


def _one_row(view: SheetView, top: int) -> Header:
    return Header(top, top + 1, {at: _heading(view, top, at, cell) for at, cell in enumerate(view.rows[top]) if cell})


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


def _two_rows(view: SheetView, top: int) -> Header:
    """The lower heading counts. One that comes twice takes its group's name too: Attack Min, Defence Min."""
    upper, lower = view.rows[top : top + 2]
    uses, group, headings = Counter(map(field_key, [*upper, *lower])), "", {}
    for at, (above, below) in enumerate(zip_longest(upper, lower, fillvalue="")):
        group = above or group
        if below and below != above:
            is_repeated = group and uses[field_key(below)] > 1
            headings[at] = _heading(view, top + 1, at, f"{group} {below}" if is_repeated else below)
        elif above:
            headings[at] = _heading(view, top, at, above)
    return Header(top, top + 2, headings)


def _heading(view: SheetView, row: int, column: int, text: str) -> Node:
    return view.node(row, column, " ".join(text.split()))
