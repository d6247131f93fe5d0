"""A number, a date or a time as a spreadsheet shows it under a format code such as `0%` or `d mmm yyyy`."""

import datetime
import locale
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from deckwright.model import limits

# Those that a file gives by number alone. Dates that follow the reader's own settings are written year first.
BUILT_IN_FORMATS = {
    **dict(enumerate(["General", "0", "0.00", "#,##0", "#,##0.00"])),
    **dict(enumerate(["$#,##0;($#,##0)"] * 2 + ["$#,##0.00;($#,##0.00)"] * 2, 5)),
    **dict(enumerate(["0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", "yyyy-mm-dd", "d-mmm-yy", "d-mmm", "mmm-yy"], 9)),
    **dict(enumerate(["h:mm AM/PM", "h:mm:ss AM/PM", "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm"], 18)),
    **dict(enumerate(["#,##0;(#,##0)"] * 2 + ["#,##0.00;(#,##0.00)"] * 2, 37)),
    **dict(enumerate(["#,##0;(#,##0);-", "$#,##0;$(#,##0);$-", "#,##0.00;(#,##0.00);-"], 41)),
    **dict(enumerate(["$#,##0.00;$(#,##0.00);$-", "mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"], 44)),
}

_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|[_*].|\[(?P<bracket>[^\]]*)\]'
    r"|(?P<code>general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|[0-9#?.,%/@;])|(?P<other>.)",
    re.IGNORECASE | re.DOTALL,
)
_COLOR = re.compile(r"(?i)black|blue|cyan|green|magenta|red|white|yellow|color ?[0-9]+")
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=) *(-?[0-9]+(?:\.[0-9]+)?)")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_LANGUAGE = re.compile(r"\[\$[^\]-]*-([^\]]+)\]")
_MOST_DECIMALS = 6
_PADDING = {"0": "0", "#": "", "?": ""}
_EXACT = Context(prec=1000, rounding=ROUND_HALF_UP)
_Moment = datetime.date | datetime.time | datetime.timedelta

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


class UnknownFormatError(Exception):
    pass


class _FormatToken(NamedTuple):
    """A piece of a format code. `code` is blank for text that stands for itself."""

    code: str
    text: str


class _FormatSection(NamedTuple):
    tokens: list[_FormatToken]
    # Each of these, such as `[<10]`, must hold for the section to be used.
    conditions: list[tuple[str, Decimal]]


def is_plain(code: str) -> bool:
    return code.lower() in ("general", "@", "")


@lru_cache(maxsize=4096)
def formatted(value: float | str | _Moment, code: str) -> str:
    """Raises UnknownFormatError."""
    if isinstance(value, str):
        sections = _sections(code) if "@" in code or code.count(";") >= 3 else [_FormatSection([], [])]
        tokens = sections[-1].tokens
        return _filled(tokens, "@", value) if _FormatToken("@", "@") in tokens or len(sections) > 3 else value
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        tokens, language = _sections(code)[0].tokens, _LANGUAGE.search(code)
        return _shown_moment(value, tokens, language[1] if language else "")
    number = Decimal(f"{value:.15g}")
    tokens, has_own_sign = _section_for(number, _sections(code))
    text = " ".join(_number(abs(number), tokens).split())
    return f"-{text}" if number < 0 and not has_own_sign and re.search("[1-9]", text) else text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_FormatSection]:
    if len(code) > limits.NUMBER_FORMAT_CHARACTERS:
        raise UnknownFormatError
    sections = [_FormatSection([], [])]
    for match in _TOKEN.finditer(code):
        tokens, conditions = sections[-1]
        if match["code"] == ";":
            sections.append(_FormatSection([], []))
        elif match["code"]:
            tokens.append(_FormatToken(match["code"].lower(), match["code"]))
        elif not (inside := match["bracket"]):
            tokens.append(_FormatToken("", match["quoted"] or match["escaped"] or match["other"] or ""))
        elif inside.startswith("$"):
            # A currency's sign, and then the number of its country.
            tokens.append(_FormatToken("", inside[1:].partition("-")[0]))
        elif condition := _CONDITION.fullmatch(inside):
            conditions.append((condition[1], Decimal(condition[2])))
        elif re.fullmatch("(?i)h+|m+|s+", inside):
            tokens.append(_FormatToken(f"[{inside.lower()}]", ""))
        elif not _COLOR.fullmatch(inside):
            raise UnknownFormatError
    return sections


def _section_for(number: Decimal, sections: list[_FormatSection]) -> tuple[list[_FormatToken], bool]:
    """The tokens to use, and whether they stand for negative numbers alone."""
    sections = [each for each in sections[:3] if _FormatToken("@", "@") not in each.tokens]
    if any(each.conditions for each in sections):
        for tokens, conditions in sections:
            if all(_TESTS[test](number, bound) for test, bound in conditions):
                return tokens, any(test[0] == "<" and bound <= 0 for test, bound in conditions)
        raise UnknownFormatError
    if not sections:
        return [_FormatToken("general", "")], False
    index = 1 if number < 0 else 2 if number == 0 else 0
    return (sections[index].tokens, True) if index < len(sections) else (sections[0].tokens, False)


def _filled(tokens: list[_FormatToken], code: str, text: str) -> str:
    return "".join(text if token.code == code else token.text for token in tokens)


def _number(number: Decimal, tokens: list[_FormatToken]) -> str:
    codes = [token.code for token in tokens]
    if "general" in codes:
        return _filled(tokens, "general", f"{_short(number):f}")
    if any(code[:1].isalpha() and code not in ("e+", "e-") for code in codes):
        raise UnknownFormatError
    number = number.scaleb(2 * codes.count("%"))
    if "/" in codes[1:] and codes[codes.index("/") - 1] in _PADDING:
        return _fraction(Fraction(number), tokens)
    if (at := next((at for at, code in enumerate(codes) if code in ("e+", "e-")), None)) is not None:
        return _scientific(number, tokens[:at], tokens[at], tokens[at + 1 :])
    return _decimal(number, tokens)


def _short(number: Decimal) -> Decimal:
    """A third is 0.33, as in a cell with no format."""
    is_long = len(f"{number:f}".partition(".")[2]) > _MOST_DECIMALS
    return Context(prec=max(2, number.adjusted() + 3), rounding=ROUND_HALF_UP).plus(number) if is_long else number


def _decimal(number: Decimal, tokens: list[_FormatToken]) -> str:
    shape = "".join(token.code for token in tokens)
    # A comma between digits groups them, and one after them counts in thousands.
    number = number.scaleb(-3 * len("".join(re.findall(r"(?<=[0#?]),+(?![0#?,])", shape))))
    tokens = [token for token in tokens if token.code != ","]
    point = next((at for at, token in enumerate(tokens) if token.code == "."), len(tokens))
    places = sum(token.code in _PADDING for token in tokens[point:])
    whole, _, part = f"{number.quantize(Decimal(1).scaleb(-places), context=_EXACT):f}".partition(".")
    digits = iter(part.rstrip("0"))
    after = "".join(
        next(digits, _PADDING[each.code]) if each.code in _PADDING else each.text for each in tokens[point:]
    )
    before = _whole(whole.lstrip("0"), tokens[:point], is_grouped=bool(re.search("[0#?],[0#?]", shape)))
    return before + (whole.lstrip("0") if places and not re.match(r"[^.]*[0#?]", shape) else "") + after


def _whole(digits: str, tokens: list[_FormatToken], is_grouped: bool = False) -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    texts, places = [token.text for token in tokens], [at for at, token in enumerate(tokens) if token.code in _PADDING]
    for at in reversed(places):
        taken = digits if at == places[0] or is_grouped else digits[-1:]
        texts[at], digits = taken or _PADDING[tokens[at].code], digits.removesuffix(taken)
    if is_grouped and places:
        figure = re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+$)", ",", "".join(texts[at] for at in places))
        texts[places[0] : places[-1] + 1] = [figure]
    return "".join(texts)


def _scientific(number: Decimal, before: list[_FormatToken], letter: _FormatToken, after: list[_FormatToken]) -> str:
    shape = "".join(token.code for token in before)
    step, places = (len(re.findall("[0#?]", part)) for part in shape.partition(".")[::2])
    rounded = Context(prec=max(step, 1) + places, rounding=ROUND_HALF_UP).plus(number)
    exponent = rounded.adjusted() // max(step, 1) * max(step, 1) if number else 0
    sign = "-" if exponent < 0 else letter.text[1].strip("-")
    return _decimal(number.scaleb(-exponent), before) + letter.text[0] + sign + _whole(str(abs(exponent)), after)


def _fraction(number: Fraction, tokens: list[_FormatToken]) -> str:
    shape = "".join(token.code if len(token.code) == 1 else " " for token in tokens)
    parts = re.search(r"(?:([0#?][0#?,]*) +)?[0#?]+/ *([0-9#?]+)", shape)
    if not parts:
        raise UnknownFormatError
    whole = int(number) if parts[1] else 0
    if parts[2].isdigit() and (below := int(parts[2])):
        above = int((number - whole) * below + Fraction(1, 2))
    else:
        above, below = (number - whole).limit_denominator(10 ** len(parts[2]) - 1).as_integer_ratio()
    if parts[1] and above in (0, below):
        figure = str(whole + above // below)
    else:
        figure = f"{whole or ''} {above}/{below}".strip()
    texts = [token.text for token in tokens]
    return "".join([*texts[: parts.start()], figure, *texts[parts.end() :]])


def _shown_moment(value: _Moment, tokens: list[_FormatToken], region: str) -> str:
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

    def shown(at: int, code: str, text: str) -> str:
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

    return "".join(shown(at, *token) for at, token in enumerate(tokens)).strip(" ,")


def _language(region: str) -> str:
    if re.fullmatch("[0-9A-Fa-f]{3,8}", region):
        # Above Windows' number for the region are those of a calendar and of digits.
        region = locale.windows_locale.get(int(region, 16) & 0xFFFF, "")
    match = re.match("[a-z]{2,3}(?![a-z])", region)
    return match[0] if match else "en"


def _as_datetime(value: _Moment) -> datetime.datetime:
    if isinstance(value, datetime.timedelta):
        return _DAY_ZERO + value
    if isinstance(value, datetime.time):
        return datetime.datetime.combine(_DAY_ZERO, value)
    return value if isinstance(value, datetime.datetime) else datetime.datetime.combine(value, datetime.time())
