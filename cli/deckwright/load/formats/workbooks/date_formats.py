"""A date or a time as a spreadsheet shows it."""

import datetime
import locale
import re
from itertools import pairwise
from typing import NamedTuple

Moment = datetime.date | datetime.time | datetime.timedelta

_DAY_ZERO = datetime.datetime(1899, 12, 31)
_SECONDS = {"h": 3600, "m": 60, "s": 1}

# The months, and then the days from Monday on.
_NAMES = {
    "en": "January February March April May June July August September October November December"
    " Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
    " Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre"
    " lundi mardi mercredi jeudi vendredi samedi dimanche",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
    " lunes martes miércoles jueves viernes sábado domingo",
    "it": "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre"
    " lunedì martedì mercoledì giovedì venerdì sabato domenica",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"
    " segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
    "nl": "januari februari maart april mei juni juli augustus september oktober november december"
    " maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
}


class Token(NamedTuple):
    """A piece of a format code. `code` is blank for text that stands for itself."""

    code: str
    text: str


def shown_moment(value: Moment, tokens: list[Token], region: str) -> str:
    """`region` is as the format gives it: `407`, `de-DE` or blank. In an unknown language a month is its number."""
    names = _NAMES.get(_language(region), "").split() or [f"{month:02}" for month in range(1, 13)] + [""] * 7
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
            return names[moment.month - 1 if code[0] == "m" else 12 + moment.weekday()][: {3: 3, 5: 1}.get(len(code))]
        if code in ("am/pm", "a/p"):
            return text.split("/")[moment.hour >= 12]
        # It stands for the language's own mark, and LibreOffice saves a German point as one.
        if text == "/" and _language(region) == "de":
            return "."
        return next(decimals, "0") if code == "0" else text

    return "".join(piece(at, *token) for at, token in enumerate(tokens)).strip(" ,")


def _language(region: str) -> str:
    if re.fullmatch("[0-9A-Fa-f]{3,8}", region):
        # Above Windows' number for the region are those of a calendar and of digits.
        region = locale.windows_locale.get(int(region, 16) & 0xFFFF, "")
    match = re.match("[a-z]{2,3}(?![a-z])", region)
    return match[0] if match else "en"


def _as_datetime(value: Moment) -> datetime.datetime:
    if isinstance(value, datetime.timedelta):
        return _DAY_ZERO + value
    if isinstance(value, datetime.time):
        return datetime.datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
