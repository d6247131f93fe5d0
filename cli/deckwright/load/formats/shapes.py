"""Guesses how a sheet holds its cards: one in each row, one in each column, or one in each cell of several lists."""

from collections.abc import Container, Sequence
from itertools import zip_longest

from deckwright.load.formats.header_rows import FIGURE, header_score, lists_header, width
from deckwright.load.formats.headings import COMMON_FIELDS, LIKELY_KEYS, base_key
from deckwright.load.formats.sheet import Sheet
from deckwright.load.formats.sheet_view import SheetView
from deckwright.model import limits
from deckwright.model.names import field_key
from deckwright.model.ruleset import Shape

Rows = Sequence[Sequence[str]]


def guess_shape(sheet: Sheet, game_keys: Container[str]) -> Shape:
    view = SheetView(sheet)
    rows = [sheet.rows[index] for index in view.first_filled]
    if _has_headings_down_the_side(rows, game_keys) and not any(sheet.rows[limits.COLUMNS :]):
        return "columns"
    return "lists" if _has_lists(view, game_keys) else "rows"


def _has_headings_down_the_side(rows: Rows, game_keys: Container[str]) -> bool:
    rows = [row for row in rows if width(row) > 1]
    columns = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    if not columns:
        return False
    scores = [header_score(keys) for keys in (game_keys, LIKELY_KEYS | COMMON_FIELDS)]
    down = max(score(columns[0]) for score in scores)
    across = max(score(row) for score in scores for row in rows)
    # Cards may be called Attack and Defence too, but then their numbers run down the columns.
    are_numbers_across = _mixed_lines(rows[1:]) <= _mixed_lines(columns[1:])
    return down >= max(2, 2 * across, len(rows) / 4) and are_numbers_across


def _mixed_lines(lines: Rows) -> int:
    """Those that have both numbers and words after their heading."""
    return sum(len({bool(FIGURE.fullmatch(cell)) for cell in line[1:] if cell}) > 1 for line in lines)


def _has_lists(view: SheetView, game_keys: Container[str]) -> bool:
    """Columns of phrases, without gaps or repeats, that end at different rows and are headed like no card's fields."""
    header = lists_header(view)
    if not header or len(header.headings) < 2:
        return False
    for heading in header.headings.values():
        # `Prompts` may well head a list, where `Prompt` heads a field.
        key = field_key(heading.text) if heading.text.endswith("s") else base_key(heading.text)
        is_a_field = key in game_keys or key in LIKELY_KEYS or key in COMMON_FIELDS or key.endswith("name")
        if is_a_field or key[-1:].isdigit() or key[-1:] in (".", "!", "?"):
            return False
    body = [row for row in view.rows[header.end :] if any(row)]
    # Then a gap is only a card that was cut.
    are_headed_as_cards = all("cards" in heading.text.lower().split() for heading in header.headings.values())
    lengths = []
    for column in header.headings:
        cells = [row[column] if column < len(row) else "" for row in body]
        filled = [cell for cell in cells if cell]
        are_phrases = len(set(filled)) > 0.9 * len(filled) > 2 * sum(bool(FIGURE.fullmatch(cell)) for cell in filled)
        if not are_phrases or not (are_headed_as_cards or all(cells[: len(filled)])):
            return False
        lengths.append(len(filled))
    return lengths.count(max(lengths)) == 1 and min(lengths) > 1
