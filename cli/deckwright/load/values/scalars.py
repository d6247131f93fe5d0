"""Numbers and yes-or-no answers, as people and spreadsheets write them."""

import re
from fractions import Fraction

from deckwright.load.values.problems import BadValueError, bad_value
from deckwright.model.field import Field
from deckwright.model.names import name_key, quote
from deckwright.model.nodes import Cell, Node
from deckwright.model.values import Number, is_number, parse_number, show, simplest

_TRUTH = dict.fromkeys(["true", "yes", "y", "on", "x", "✓", "✔", "1"], True) | dict.fromkeys(
    ["false", "no", "n", "off", "0"], False
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．＋－", "0123456789.+-")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}([.,'’\s])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_WITH_UNIT = re.compile(r"(?P<sign>[-+−]?)(?P<before>[$€£¥]?) ?(?P<figure>[-+−]?[0-9.][0-9.,'’\s]*)(?P<after>[%$€£¥]?)")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# As a spreadsheet writes what it has taken for a date. No designer means this as a stat.
_SURE_DATE = re.compile(
    r"[0-9]{1,2}-(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)(?:-[0-9]+)?|[0-9]{4}-[0-9]{2}-[0-9]{2}(?: .*)?"
)
_DATE = re.compile(
    rf"[0-9]{{1,2}}[-. ]+{_MONTH}.*|{_MONTH}[-. ]+[0-9]{{1,4}}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}.*"
    r"|[0-9]{1,2}([./])[0-9]{1,2}\1[0-9]{2,4}",
    re.IGNORECASE,
)


def read_truth(text: str) -> bool | None:
    return _TRUTH.get(name_key(text))


def read_number(node: Node, label: str, whole: bool = False) -> Number | None:
    """The number in a node, or None. Raises BadValueError where it could be either of two."""
    text = node.text.strip().translate(_FULL_WIDTH)
    if (match := _THOUSANDS_OR_DECIMALS.fullmatch(text)) and (
        whole or match[1] == "," or node.source.has_decimal_commas(node)
    ):
        thousands, decimals = text.replace(match[1], ""), text.rstrip("0").rstrip(".,")
        longer = f"{decimals}0" if decimals == text else decimals
        hint = f"Write {thousands} or {longer}."
        raise bad_value(node, f"{label} is {text}, which could mean thousands or decimals.", hint)
    if (number := parse_number(text.replace("–", "-"))) is not None:
        return number
    if match := _GROUPED.fullmatch(text):
        return parse_number(f"{match[1].replace(match[2], '')}.{match[3] or 0}")
    return parse_number(text.replace(",", "."))


def read_amount(node: Node, label: str, whole: bool = False) -> Number | None:
    """Like `read_number`, but also `25%` and `$2.50`, as a spreadsheet exports them."""
    match = _WITH_UNIT.fullmatch(node.text.strip())
    if not match or bool(match["before"]) == bool(match["after"]):
        return read_number(node, label, whole)
    figure = match["sign"] + match["figure"]
    if match["before"] in ("$", "£", "¥") and re.fullmatch(r"[^,]+,[0-9]{3}", figure):
        figure = figure.replace(",", "")
    number = read_number(node.holding(figure), label, whole)
    return simplest(Fraction(number, 100)) if number and match["after"] == "%" else number


def spelling_of(node: Node, value: object, field: Field) -> str | None:
    """What a card is to show for the value that was read from a node, unless that is just the value."""
    text = node.shown.strip()
    if field.notation or text == show(value):
        return None
    if isinstance(node, Cell) and text != node.text:
        return text
    # Programs write `3.0` for the whole numbers of a column that has a gap in it.
    is_padded = text == f"{value}.0" and field.type != ["number"]
    return text if is_number(value) and not is_padded and not field.value_aliases else None


def looks_like_date(node: Node) -> bool:
    return node.source.is_table and bool(_DATE.fullmatch(node.text))


def is_surely_a_date(node: Node) -> bool:
    return node.style == "date" or (node.source.is_table and bool(_SURE_DATE.fullmatch(node.text)))


def turned_into_date(node: Node, label: str) -> BadValueError:
    return bad_value(
        node,
        f"{label} is {quote(node.shown)}: the spreadsheet has turned it into a date or time.",
        "Format the column as text, then type the value again.",
    )
