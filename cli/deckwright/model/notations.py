"""Shorthands such as `2-4` and `within 2 spaces`. All that is particular to one is in its class."""

import re
from collections.abc import Callable
from typing import Any

from deckwright.model.field import Field, Kind, NotationName
from deckwright.model.names import field_key, quote
from deckwright.model.nodes import Node
from deckwright.model.values import Number, numeral, parse_number

Schema = dict[str, Any]
# Puts a part of a value into words, given the field that describes that part.
InWords = Callable[[Any, Field | None], str]

# The patterns also go into the published schemas, so they keep to what JavaScript understands.
_NUMBER = r"[0-9]+(?:\.[0-9]+)?"
_BRACKETED = rf"\[?\s*-?{_NUMBER}(?:\s*/\s*-?{_NUMBER})*\s*\]?"
_MOST_BRACKETS = 100


class NotationError(Exception):
    def __init__(self, node: Node, message: str, hint: str) -> None:
        self.node, self.message, self.hint = node, message, hint


class Notation:
    """By itself, the notation of a field that has none."""

    example = ""
    # The example says better than the field's type what may be written.
    describes_itself = False
    # The type of a field that gives none.
    implied_type: Kind | None = None
    holds_numbers = False
    # A list holds one stat for several cases, the usual one first.
    lists_one_stat = False
    # What is written is counted from the field's default.
    is_relative = False
    # Its keys stand in the card's name, and each may have a column of its own, such as `Choose X`.
    has_placeholders = False

    def shape(self, field: Field) -> None:
        """Completes a field's schema with the parts that the longhand has."""

    def parse(self, node: Node, field: Field, label: str) -> Node:
        """The longhand that the field describes. Raises NotationError."""
        return node

    def stated_cost(self, node: Node) -> Number | None:
        return None

    def show(self, value: Any, field: Field, words: InWords) -> str | None:
        """The value on a card, or None if it reads like any other."""
        return None

    def write(self, value: Any, field: Field, words: InWords) -> Any:
        """The value in a saved file, or None if it is written like any other."""
        return self.show(value, field, words)

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        """For editors, each way to write the shorthand."""
        return []


def _text(pattern: str) -> Schema:
    return {"type": "string", "pattern": pattern}


def _part(**keywords: Any) -> Field:
    return Field.model_construct(**keywords)


def _each_number(field: Field) -> Field:
    """A numeric schema on a notation of several numbers describes each of them."""
    return field.model_copy(update={"notation": None, "default": None, "aliases": [], "description": None})


class _Numeric(Notation):
    implied_type: Kind = "number"
    holds_numbers = True


class _WithCost(_Numeric):
    example = "`2-4`, the value and then its cost"
    _PATTERN = rf"^\s*({_NUMBER})\s*[-–—−]\s*([-−]?{_NUMBER})\s*$"

    def parse(self, node: Node, field: Field, label: str) -> Node:
        match = re.match(self._PATTERN, node.text)
        return node.holding(match[1]) if match else node

    def stated_cost(self, node: Node) -> Number | None:
        match = re.match(self._PATTERN, node.text)
        return parse_number(match[2]) if match else None

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        return [_text(self._PATTERN)]


class _Offset(_Numeric):
    example = "`+1` or `-1`, from the default"
    is_relative = True
    _PATTERN = rf"^\s*[-+−–]\s*{_NUMBER}\s*$"

    def parse(self, node: Node, field: Field, label: str) -> Node:
        text = "".join(node.text.split()).replace("–", "-")
        change = parse_number(text) if re.match(self._PATTERN, text) else None
        return node if change is None else node.holding(numeral((field.default or 0) + change))

    def write(self, value: Any, field: Field, words: InWords) -> Any:
        return value - (field.default or 0) if value < 0 else None

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        least = {} if field.minimum is None else {"minimum": field.minimum - (field.default or 0)}
        return [_text(self._PATTERN), {"type": "integer", "maximum": -1} | least]


class _Brackets(_Numeric):
    example = "`[10 / 5 / 1]`, one number for each bracket"
    lists_one_stat = True

    def shape(self, field: Field) -> None:
        if field.is_numeric and "array" not in field.type:
            field.type, field.items = [*field.type, "array"], _each_number(field)
        elif not field.items:
            field.items = _part(type=["number"])

    def parse(self, node: Node, field: Field, label: str) -> Node:
        # To YAML, an unquoted [10 / 5 / 1] is a list of one text.
        text = node.items[0].text if len(node.items) == 1 else ""
        if not text:
            return node
        parts = [node.holding(part.strip()) for part in re.split(r"/|,(?=\s)", text.strip().strip("[]"))]
        if len(parts) > 1:
            return node.holding(parts)
        return parts[0] if field.is_numeric else node.holding(parts * min(field.min_items or 1, _MOST_BRACKETS))

    def show(self, value: Any, field: Field, words: InWords) -> str | None:
        if not isinstance(value, list):
            return None
        each = [words(item, field.items) for item in value]
        return each[0] if len(set(each)) == 1 else f"[{' / '.join(each)}]"

    def write(self, value: Any, field: Field, words: InWords) -> Any:
        is_uniform = isinstance(value, list) and len(set(value)) == 1 and not field.is_numeric
        return value[0] if is_uniform else self.show(value, field, words)

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        text = _text(rf"^\s*{_BRACKETED}\s*$")
        one_text = {"type": "array", "items": text, "minItems": 1, "maxItems": 1}
        return [schema_of(field.items), text, one_text] if field.items else []


class _Distance(_Numeric):
    example = "`within 2 spaces`, `at least 3`, `exactly 2` or `2 to 3`"
    describes_itself = True
    _FORMS = (
        (rf"(?:within|up to|at most|<=|≤)\s*({_BRACKETED})", ("max",)),
        (rf"(?:at least|>=|≥)\s*({_BRACKETED})", ("min",)),
        (rf"({_BRACKETED})\s*(?:\+|or more)", ("min",)),
        (rf"({_BRACKETED})\s*(?:-|–|to)\s*({_BRACKETED})", ("min", "max")),
        (rf"(?:exactly)?\s*({_BRACKETED})", ("min", "max")),
    )
    _UNIT = r"(?:\s*(?:space|square|hex|step|tile)(?:e?s)?)?(?: away)?"

    def shape(self, field: Field) -> None:
        if not field.properties:
            end = _each_number(field) if field.is_numeric else _part(type=["integer"])
            field.type, field.properties, field.closed = ["object"], {"min": end, "max": end}, True

    def parse(self, node: Node, field: Field, label: str) -> Node:
        if isinstance(node.value, dict) or node.text.startswith("{"):
            return node
        text = " ".join((node.text or f"[{', '.join(item.text for item in node.items)}]").lower().split())
        for pattern, ends in self._FORMS:
            if match := re.fullmatch(pattern + self._UNIT, text):
                near, far = match[1], match.groups()[-1]
                if (parse_number(near) or 0) > (parse_number(far) or 0) > 0:
                    raise NotationError(
                        node, f"{label} runs backwards, from {near} to {far}.", "Put the nearer end first."
                    )
                return node.holding({end: node.holding(near if end == "min" else far).under(None) for end in ends})
        raise NotationError(node, f"{label} is {quote(text)}, which is not a distance.", f"Write {self.example}.")

    def show(self, value: Any, field: Field, words: InWords) -> str | None:
        near, far = (words(value.get(end), field.properties.get(end)) for end in ("min", "max"))
        if near and far:
            return f"exactly {near}" if near == far else f"{near} to {far}"
        return f"at least {near}" if near else f"within {far}"

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        text = _text("[0-9]") | {"examples": ["within 2 spaces", "at least 3", "exactly 2"]}
        return [text, schema_of(next(iter(field.properties.values())))]


class _Placeholder(Notation):
    example = "`X: High, Mid, Low`"
    describes_itself = True
    implied_type: Kind = "object"
    has_placeholders = True
    _PATTERN = r"^\s*([^:]+):(.+)$"

    def shape(self, field: Field) -> None:
        field.additional_properties = field.additional_properties or _part(type=["array"], items=_part(type=["string"]))

    def parse(self, node: Node, field: Field, label: str) -> Node:
        if node.text.startswith("{"):
            return node
        options: dict[str, Node] = {}
        for item in node.items:
            for part in filter(str.strip, re.split(r"[;\n]", item.text)):
                if not (match := re.match(self._PATTERN, part)):
                    hint = f"Write {self.example}, in quotes if it stands between brackets."
                    raise NotationError(item, f"{label} is {quote(part)}, which names no placeholder.", hint)
                # A cell may repeat its column's heading: `Choose X: High, Low`.
                placeholder = re.sub(rf"(?i)^{re.escape(label)}\s+", "", match[1].strip())
                options[placeholder] = item.holding(match[2].strip()).under(None)
            options |= item.entries
        return node.holding(options)

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        return [{"type": ["string", "array"], "pattern": self._PATTERN}]


class _Amount(Notation):
    """A word of the `enum`. One that is also among the `properties` may have a number, and is then a mapping."""

    example = "`push 2` or `+3 strength`"
    _AMOUNT = r"(?P<amount>[-+]?[0-9\[][0-9.\s/\[\]+-]*)"
    _FORMS = (rf"(?P<word>[^0-9\[+-]+){_AMOUNT}(?:spaces?|hp)?", rf"{_AMOUNT}(?P<word>[^0-9.\s/\[\]+-][^0-9]*)")

    def shape(self, field: Field) -> None:
        if field.enum:
            field.properties = {word: part for word, part in field.properties.items() if word in field.enum}
            field.type, field.closed = [*field.type, "object"], True
            field.min_properties = field.max_properties = 1

    def parse(self, node: Node, field: Field, label: str) -> Node:
        match = next(filter(None, (re.fullmatch(form, node.text.strip(), re.IGNORECASE) for form in self._FORMS)), None)
        words = {field_key(str(word)) for word in [*(field.enum or []), *field.value_aliases]}
        if not match or not field.enum or field_key(node.text) in words:
            return node
        word, amount = match["word"].strip(), "".join(match["amount"].split()).removeprefix("+")
        for name, part in field.properties.items():
            if field_key(word) in map(field_key, [name, *part.aliases]):
                return node.holding({name: node.holding(amount).under(None)})
        if field_key(word) in words:
            raise NotationError(node, f"{label} has {quote(node.text)}, but {word} takes no number.", f"Write {word}.")
        return node.holding(word)

    def show(self, value: Any, field: Field, words: InWords) -> str | None:
        if not isinstance(value, dict) or not field.enum:
            return None
        return " ".join(f"{word} {words(amount, field.properties.get(word))}" for word, amount in value.items())

    def schemas(self, field: Field, schema_of: Callable[[Field], Schema]) -> list[Schema]:
        word = _part(type=["string"], enum=field.enum, value_aliases=field.value_aliases)
        mapping = _part(type=["object"], properties=field.properties, closed=True)
        return [schema_of(word), _text("[0-9]"), schema_of(mapping)]


_NO_NOTATION = Notation()
_NOTATIONS: dict[NotationName, Notation] = {
    "with-cost": _WithCost(),
    "offset": _Offset(),
    "brackets": _Brackets(),
    "distance": _Distance(),
    "placeholder": _Placeholder(),
    "amount": _Amount(),
}


def notation_of(field: Field | None) -> Notation:
    return _NOTATIONS[field.notation] if field and field.notation else _NO_NOTATION


def placeholder_pattern(placeholder: str) -> re.Pattern[str]:
    """Finds a placeholder where it stands as a word of its own in a name."""
    return re.compile(rf"(?<!\w){re.escape(placeholder)}(?!\w)", re.IGNORECASE)
