"""CSV that Excel opens correctly, and in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from deckwright.model.values import is_number, show

_FORMULA_START = re.compile(r"^(?='*[-=+@])")


class NumberText(str):
    """A number as it was typed, such as `+1` or `25%`. No spreadsheet takes it for a formula."""


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([cell_text(value) for value in row] for row in rows)
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    return buffer.getvalue().encode("utf-8-sig")


def cell_text(value: object) -> str:
    if isinstance(value, NumberText):
        return value
    if is_number(value):
        # A fraction such as 1/3 would become a date.
        return str(float(value)) if "/" in show(value) else show(value)
    return "" if value is None else _FORMULA_START.sub("'", show(value).strip())
