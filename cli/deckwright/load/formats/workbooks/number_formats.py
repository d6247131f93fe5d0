"""A value as a spreadsheet shows it under a format code such as `0%`, `"$"#,##0.00` or `d mmm yyyy`."""

import datetime
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from deckwright.load.formats.workbooks.date_formats import Moment, Token, shown_moment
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


class UnknownFormatError(Exception):
    pass


class _Section(NamedTuple):
    tokens: list[Token]
    # Each of these, such as `[<10]`, must hold for the section to be used.
    conditions: list[tuple[str, Decimal]]


def is_plain(code: str) -> bool:
    return code.lower() in ("general", "@", "")


@lru_cache(maxsize=4096)
def formatted(value: float | str | Moment, code: str) -> str:
    """Raises UnknownFormatError."""
    if isinstance(value, str):
        sections = _sections(code) if "@" in code or code.count(";") >= 3 else [_Section([], [])]
        tokens = sections[-1].tokens
        return _filled(tokens, "@", value) if Token("@", "@") in tokens or len(sections) > 3 else value
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        tokens, language = _sections(code)[0].tokens, _LANGUAGE.search(code)
        return shown_moment(value, tokens, language[1] if language else "")
    number = Decimal(f"{value:.15g}")
    tokens, has_own_sign = _section_for(number, _sections(code))
    text = " ".join(_number(abs(number), tokens).split())
    return f"-{text}" if number < 0 and not has_own_sign and re.search("[1-9]", text) else text


@lru_cache(maxsize=256)
def _sections(code: str) -> list[_Section]:
    if len(code) > limits.NUMBER_FORMAT_CHARACTERS:
        raise UnknownFormatError
    sections = [_Section([], [])]
    for match in _TOKEN.finditer(code):
        tokens, conditions = sections[-1]
        if match["code"] == ";":
            sections.append(_Section([], []))
        elif match["code"]:
            tokens.append(Token(match["code"].lower(), match["code"]))
        elif not (inside := match["bracket"]):
            tokens.append(Token("", match["quoted"] or match["escaped"] or match["other"] or ""))
        elif inside.startswith("$"):
            # A currency's sign, and then the number of its country.
            tokens.append(Token("", inside[1:].partition("-")[0]))
        elif condition := _CONDITION.fullmatch(inside):
            conditions.append((condition[1], Decimal(condition[2])))
        elif re.fullmatch("(?i)h+|m+|s+", inside):
            tokens.append(Token(f"[{inside.lower()}]", ""))
        elif not _COLOR.fullmatch(inside):
            raise UnknownFormatError
    return sections


def _section_for(number: Decimal, sections: list[_Section]) -> tuple[list[Token], bool]:
    """The tokens to use, and whether they stand for negative numbers alone."""
    sections = [each for each in sections[:3] if Token("@", "@") not in each.tokens]
    if any(each.conditions for each in sections):
        for tokens, conditions in sections:
            if all(_TESTS[test](number, bound) for test, bound in conditions):
                return tokens, any(test[0] == "<" and bound <= 0 for test, bound in conditions)
        raise UnknownFormatError
    if not sections:
        return [Token("general", "")], False
    index = 1 if number < 0 else 2 if number == 0 else 0
    return (sections[index].tokens, True) if index < len(sections) else (sections[0].tokens, False)


def _filled(tokens: list[Token], code: str, text: str) -> str:
    return "".join(text if token.code == code else token.text for token in tokens)


def _number(number: Decimal, tokens: list[Token]) -> str:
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


def _decimal(number: Decimal, tokens: list[Token]) -> str:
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


def _whole(digits: str, tokens: list[Token], is_grouped: bool = False) -> str:
    """Digits fill their places from the right, and the first place takes all that are left."""
    texts, places = [token.text for token in tokens], [at for at, token in enumerate(tokens) if token.code in _PADDING]
    for at in reversed(places):
        taken = digits if at == places[0] or is_grouped else digits[-1:]
        texts[at], digits = taken or _PADDING[tokens[at].code], digits.removesuffix(taken)
    if is_grouped and places:
        figure = re.sub(r"(?<=[0-9])(?=(?:[0-9]{3})+$)", ",", "".join(texts[at] for at in places))
        texts[places[0] : places[-1] + 1] = [figure]
    return "".join(texts)


def _scientific(number: Decimal, before: list[Token], letter: Token, after: list[Token]) -> str:
    shape = "".join(token.code for token in before)
    step, places = (len(re.findall("[0#?]", part)) for part in shape.partition(".")[::2])
    rounded = Context(prec=max(step, 1) + places, rounding=ROUND_HALF_UP).plus(number)
    exponent = rounded.adjusted() // max(step, 1) * max(step, 1) if number else 0
    sign = "-" if exponent < 0 else letter.text[1].strip("-")
    return _decimal(number.scaleb(-exponent), before) + letter.text[0] + sign + _whole(str(abs(exponent)), after)


def _fraction(number: Fraction, tokens: list[Token]) -> str:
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
