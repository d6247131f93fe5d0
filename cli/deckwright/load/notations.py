"""Shorthands such as `2-4` and `within 2 spaces`, each rewritten as the longhand that its field describes."""

import re
from collections.abc import Callable

from deckwright.load.nodes import Node
from deckwright.load.problems import EXAMPLES, bad_value
from deckwright.model.field import Field, Notation
from deckwright.model.names import quote
from deckwright.model.values import Number, numeral, parse_number

# These patterns also go into the published schemas, so they keep to what JavaScript understands.
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_BRACKETED = rf"\[?\s*-?{_NUMBER}(?:\s*/\s*-?{_NUMBER})*\s*\]?"
WITH_COST = rf"^\s*({_NUMBER})\s*[-–—−]\s*([-−]?{_NUMBER})\s*$"
OFFSET = rf"^\s*[-+−–]\s*{_NUMBER}\s*$"
BRACKETS = rf"^\s*{_BRACKETED}\s*$"
PLACEHOLDER = r"^\s*([^:]+):(.+)$"

_DISTANCES = (
    (rf"(?:within|up to|at most|<=|≤)\s*({_BRACKETED})", ["max"]),
    (rf"(?:at least|>=|≥)\s*({_BRACKETED})", ["min"]),
    (rf"({_BRACKETED})\s*(?:\+|or more)", ["min"]),
    (rf"({_BRACKETED})\s*(?:-|–|to)\s*({_BRACKETED})", ["min", "max"]),
    (rf"(?:exactly)?\s*({_BRACKETED})", ["min", "max"]),
)
_MOST_BRACKETS = 100
_UNIT = r"(?:\s*(?:space|square|hex|step|tile)(?:e?s)?)?(?: away)?"


def stated_cost(node: Node) -> Number | None:
    """The second number of a `with-cost` pair."""
    match = re.match(WITH_COST, node.text)
    return parse_number(match[2]) if match else None


def _with_cost(node: Node, field: Field, label: str) -> Node:
    match = re.match(WITH_COST, node.text)
    return node.holding(match[1]) if match else node


def _offset(node: Node, field: Field, label: str) -> Node:
    text = "".join(node.text.split()).replace("–", "-")
    change = parse_number(text) if re.match(OFFSET, text) else None
    return node if change is None else node.holding(numeral((field.default or 0) + change))


def _brackets(node: Node, field: Field, label: str) -> Node:
    # To YAML, an unquoted [10 / 5 / 1] is a list of one text.
    text = node.items[0].text if len(node.items) == 1 else ""
    if not text:
        return node
    parts = [node.holding(part.strip()) for part in re.split(r"/|,(?=\s)", text.strip().strip("[]"))]
    if len(parts) > 1:
        return node.holding(parts)
    return parts[0] if field.is_numeric else node.holding(parts * min(field.min_items or 1, _MOST_BRACKETS))


def _distance(node: Node, field: Field, label: str) -> Node:
    if isinstance(node.value, dict) or node.text.startswith("{"):
        return node
    text = " ".join((node.text or f"[{', '.join(item.text for item in node.items)}]").lower().split())
    for pattern, ends in _DISTANCES:
        if match := re.fullmatch(pattern + _UNIT, text):
            near, far = match[1], match.groups()[-1]
            if (parse_number(near) or 0) > (parse_number(far) or 0) > 0:
                raise bad_value(node, f"{label} runs backwards, from {near} to {far}.", "Put the nearer end first.")
            return node.holding({end: node.holding(near if end == "min" else far).under(None) for end in ends})
    raise bad_value(node, f"{label} is {quote(text)}, which is not a distance.", f"Write {EXAMPLES['distance']}.")


def _placeholder(node: Node, field: Field, label: str) -> Node:
    if node.text.startswith("{"):
        return node
    options: dict[str, Node] = {}
    for item in node.items:
        for part in filter(str.strip, re.split(r"[;\n]", item.text)):
            if not (match := re.match(PLACEHOLDER, part)):
                hint = f"Write {EXAMPLES['placeholder']}, in quotes if it stands between brackets."
                raise bad_value(item, f"{label} is {quote(part)}, which names no placeholder.", hint)
            # A cell may repeat its column's heading: `Choose X: High, Low`.
            placeholder = re.sub(rf"(?i)^{re.escape(label)}\s+", "", match[1].strip())
            options[placeholder] = item.holding(match[2].strip()).under(None)
        options |= item.entries
    return node.holding(options)


LONGHAND: dict[Notation, Callable[[Node, Field, str], Node]] = {
    "with-cost": _with_cost,
    "offset": _offset,
    "brackets": _brackets,
    "distance": _distance,
    "placeholder": _placeholder,
}


def placeholder_pattern(placeholder: str) -> re.Pattern[str]:
    """Finds a placeholder where it stands as a word of its own in a name."""
    return re.compile(rf"(?<!\w){re.escape(placeholder)}(?!\w)", re.IGNORECASE)
