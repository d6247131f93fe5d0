"""JSON Schema's validator, with its two slow keywords made linear."""

import json
from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from deckwright.load.values.patterns import matcher


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if isinstance(value, str) and not matcher(pattern)(value):
        yield ValidationError("pattern")


def _unique_items(validator: Any, wanted: bool, value: Any, schema: Any) -> Iterator[ValidationError]:
    items = value if wanted and isinstance(value, list) else []
    if len({json.dumps(item, sort_keys=True, default=repr) for item in items}) < len(items):
        yield ValidationError("uniqueItems")


BoundsValidator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator, {"pattern": _pattern, "uniqueItems": _unique_items}
)
