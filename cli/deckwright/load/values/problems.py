"""What is wrong with one value, said in the designer's terms and never in JSON Schema's."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from deckwright.model.field import Field
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed, quote
from deckwright.model.nodes import Node
from deckwright.model.notations import notation_of
from deckwright.model.values import show

if TYPE_CHECKING:
    from jsonschema import ValidationError


class BadValueError(Exception):
    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)


def bad_value(
    node: Node, message: str, hint: str | None = None, *, actual: Any = None, limit: Any = None
) -> BadValueError:
    actual = node.text or None if actual is None else actual
    return BadValueError([Finding("invalid-field", message, hint, node, actual=actual, limit=limit)])


def written(node: Node) -> str:
    if node.value is None:
        return "empty"
    if isinstance(node.value, str):
        return quote(node.value)
    return "a list" if isinstance(node.value, list) else "a mapping"


def allowed(field: Field) -> str:
    """What a field may hold, as a phrase such as `a whole number from 1 to 6`."""
    if field.enum is not None:
        return listed(map(show, field.enum), "or", most=45)
    if (notation := notation_of(field)).describes_itself:
        return notation.example
    if field.any_of or field.one_of:
        return listed(map(allowed, field.any_of + field.one_of), "or")
    return " or ".join(_allowed_as(kind, field) for kind in field.type) or "any value"


def _allowed_as(kind: str, field: Field) -> str:
    if kind in ("integer", "number"):
        step = f", in steps of {show(field.multiple_of)}" if field.multiple_of else ""
        return ("a whole number" if kind == "integer" else "a number") + _span(field) + step
    if kind == "array":
        return f"a list, each {allowed(field.items)}" if field.items else "a list"
    if kind == "object":
        return f"a mapping with {listed(field.properties, 'or')}" if field.properties else "a mapping"
    return {"string": "text", "boolean": "true or false", "null": "null", "abilities": "abilities or text"}[kind]


def _span(field: Field) -> str:
    if field.minimum is not None and field.maximum is not None:
        return f" from {show(field.minimum)} to {show(field.maximum)}"
    bounds = {
        "of {} or more": field.minimum,
        "above {}": field.exclusive_minimum,
        "up to {}": field.maximum,
        "below {}": field.exclusive_maximum,
    }
    return "".join(f" {words.format(show(bound))}" for words, bound in bounds.items() if bound is not None)


_BROKEN_BOUNDS = {
    "minimum": "the least allowed is {}",
    "maximum": "the most allowed is {}",
    "exclusiveMinimum": "it must be above {}",
    "exclusiveMaximum": "it must be below {}",
    "multipleOf": "it must be a multiple of {}",
    "const": "it must be {}",
    "pattern": "it must fit the pattern {}",
}
_BROKEN_SIZES = {"Length": "character", "Items": "item", "Properties": "key"}


def explain(error: "ValidationError", node: Node, field: Field, label: str) -> Finding:
    keyword, limit, actual = str(error.validator), error.validator_value, error.instance
    shown = quote(actual) if isinstance(actual, str) else show(actual)
    hint: str | None = f"Use {allowed(field)}."
    if keyword in _BROKEN_BOUNDS:
        message = f"{label} is {shown}; {_BROKEN_BOUNDS[keyword].format(show(limit))}."
        hint = hint if field.is_numeric else field.description
    elif keyword[3:] in _BROKEN_SIZES and isinstance(actual, str | list | dict):
        actual, too_few = len(actual), keyword.startswith("min")
        bound = _BROKEN_BOUNDS["minimum" if too_few else "maximum"].format(limit)
        message = f"{label} has {counted(actual, _BROKEN_SIZES[keyword[3:]])}; {bound}."
        hint = "Add to it." if too_few else "Shorten it."
    elif keyword == "uniqueItems":
        message, hint, limit = f"{label} lists the same thing twice.", "Remove the repeat.", None
    else:
        message, hint, limit = f"{label} cannot be {shown}.", field.description or hint, None
    return Finding("invalid-field", message, hint, node, actual=actual, limit=limit)
