"""Whether a column holds numbers, and of what type. Each cell is judged by the reader that will read it."""

import re
from collections.abc import Callable, Sequence
from itertools import filterfalse, islice

from deckwright.load.values.problems import BadValueError
from deckwright.load.values.scalars import is_surely_a_date, read_amount
from deckwright.model.nodes import Node
from deckwright.model.values import Number, parse_number

_STAT_WORD = re.compile(r"(?i)[-–—*?x∞]|n/a|.{0,2}[0-9].{0,4}")
_YEAR = re.compile(r"[0-9]{4}|[-/. ]\w+[-/. ][0-9]{2}$")
_FEWEST_WITH_A_SLIP = 4


class _Unclear:
    """Stands for `1,200` or `1.200`, which could be either of two numbers."""


def _number(cell: Node) -> Number | type[_Unclear] | None:
    try:
        return read_amount(cell, "", whole=True)
    except BadValueError:
        return _Unclear


def _distinct(cells: Sequence[Node]) -> list[Node]:
    return list({cell.text: cell for cell in cells}.values())


def whole_numbers(cells: Sequence[Node]) -> list[int]:
    numbers = (_number(cell.holding(cell.text.lower().strip("x× "))) for cell in cells)
    return [number for number in numbers if isinstance(number, int)]


def is_meant_as_a_date(cell: Node) -> bool:
    """What a spreadsheet makes of `2/3` or `2-4` shows no year."""
    return is_surely_a_date(cell) and bool(_YEAR.search(cell.shown) or ":" in cell.shown)


def is_stat(cell: Node) -> bool:
    if _STAT_WORD.fullmatch(cell.text) or cell.style == "error":
        return True
    return is_surely_a_date(cell) or _number(cell) is not None


def but_for_slips(cells: Sequence[Node], fits: Callable[[Node], bool]) -> bool:
    """Whether all of them fit but one, or one in ten. Those are then reported, and spoil no other card."""
    allowed = max(1, len(cells) // 10) if len(cells) >= _FEWEST_WITH_A_SLIP else 0
    return next(islice(filterfalse(fits, cells), allowed, None), None) is None


def numeric_type(cells: Sequence[Node]) -> str | list[str]:
    """An unclear cell has no say. Among whole numbers it is then reported, as under any ruleset."""
    numbers = [_number(cell) for cell in _distinct(cells)]
    is_whole = all(number in (None, _Unclear) or isinstance(number, int) for number in numbers)
    kind = "integer" if is_whole and not any(cell.text.endswith("%") for cell in cells) else "number"
    return [kind, "string"] if None in numbers else kind


def needs_a_type(costs: Sequence[Node]) -> bool:
    """The usual type of a cost would take `1.200` for a fraction, and `$3` for text."""
    cells = _distinct(costs)
    numbers = list(map(_number, cells))
    if _Unclear in numbers or None in numbers:
        return _Unclear in numbers
    return any(parse_number(cell.shown) is None for cell in cells)
