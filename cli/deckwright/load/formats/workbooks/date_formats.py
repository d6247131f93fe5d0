"""A date or a time as a spreadsheet shows it. Months and days are named in English."""

import datetime
from itertools import pairwise
from typing import NamedTuple

Moment = datetime.date | datetime.time | datetime.timedelta

_DAY_ZERO = datetime.datetime(1899, 12, 31)
_SECONDS = {"h": 3600, "m": 60, "s": 1}


class Token(NamedTuple):
    """A piece of a format code. `code` is blank for text that stands for itself."""

    code: str
    text: str


def shown_moment(value: Moment, tokens: list[Token]) -> str:
    moment = _as_datetime(value)
    codes = [token.code for token in tokens]
    units = [(at, code.strip("[")[0]) for at, code in enumerate(codes) if code.strip("[")[:1].isalpha()]
    # `m` is the month, except after hours or before seconds.
    minutes = {at for (_, unit), (at, _) in pairwise(units) if unit == "h"}
    minutes |= {at for (at, _), (_, unit) in pairwise(units) if unit == "s"}
    hour = (moment.hour % 12 or 12) if {"am/pm", "a/p"} & set(codes) else moment.hour
    decimals = iter(f"{moment.microsecond:06}")

    def piece(at: int, code: str, text: str) -> str:
        month = moment.minute if at in minutes else moment.month
        numbers = {"d": moment.day, "h": hour, "m": month, "s": moment.second}
        if code.startswith("["):
            return f"{int((moment - _DAY_ZERO).total_seconds()) // _SECONDS[code[1]]:0{len(code) - 2}}"
        if code.startswith("y"):
            return f"{moment.year:04}"[0 if len(code) > 2 else 2 :]
        if code[:1] in numbers and len(code) <= 2:
            return f"{numbers[code[0]]:0{len(code)}}"
        if code[:1] in ("m", "d"):
            return moment.strftime("%B" if code[0] == "m" else "%A")[: {3: 3, 5: 1}.get(len(code))]
        if code in ("am/pm", "a/p"):
            return text.split("/")[moment.hour >= 12]
        return next(decimals, "0") if code == "0" else text

    return "".join(piece(at, *token) for at, token in enumerate(tokens)).strip()


def _as_datetime(value: Moment) -> datetime.datetime:
    if isinstance(value, datetime.timedelta):
        return _DAY_ZERO + value
    if isinstance(value, datetime.time):
        return datetime.datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
