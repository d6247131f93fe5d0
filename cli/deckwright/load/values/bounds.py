"""Whether a value keeps to its field's bounds, as JSON Schema judges that."""

import json
import operator
from collections.abc import Callable, Iterator, Sized
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from pydantic_core import SchemaError, SchemaValidator, core_schema

from deckwright.model.field import Field
from deckwright.model.values import is_number

if TYPE_CHECKING:
    from jsonschema import ValidationError

# Whether a value meets the limit that a keyword sets.
_Test = Callable[[Any, Any], bool]


@lru_cache(maxsize=256)
def matcher(pattern: str) -> Callable[[str], bool]:
    """Whether the pattern is found anywhere in a text. Raises ValueError if it cannot be read.

    Python's own engine can take years on a stranger's pattern, so pydantic's linear one runs it.
    """
    try:
        return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex")).isinstance_python
    except SchemaError as error:
        raise ValueError(str(error).rpartition("\n")[2].strip().removeprefix("error: ").rstrip(".")) from None


def _fits(value: Any, pattern: str) -> bool:
    return not isinstance(value, str) or matcher(pattern)(value)


def _is_unique(value: Any, wanted: bool) -> bool:
    items = value if wanted and isinstance(value, list) else []
    return len({json.dumps(item, sort_keys=True, default=repr) for item in items}) == len(items)


def _of_numbers(holds: _Test) -> _Test:
    return lambda value, limit: not is_number(value) or holds(value, limit)


def _of_size(kind: type[Sized], holds: _Test) -> _Test:
    return lambda value, limit: not isinstance(value, kind) or holds(len(value), limit)


def _plainly_meets(value: Any, schema: dict[str, Any]) -> bool:
    return all(keyword in _TESTS and _TESTS[keyword](value, limit) for keyword, limit in schema.items())


# jsonschema takes longer to import than a deck does to check. It gets the values that these do not pass.
_TESTS: dict[str, _Test] = {
    "minimum": _of_numbers(operator.ge),
    "maximum": _of_numbers(operator.le),
    "multipleOf": _of_numbers(lambda value, step: value % step == 0),
    "minItems": _of_size(list, operator.ge),
    "maxItems": _of_size(list, operator.le),
    "minProperties": _of_size(dict, operator.ge),
    "maxProperties": _of_size(dict, operator.le),
    "pattern": _fits,
    "uniqueItems": _is_unique,
    "allOf": lambda value, parts: all(_plainly_meets(value, part) for part in parts),
    "anyOf": lambda value, parts: any(_plainly_meets(value, part) for part in parts),
}


@cache
def _validator_class() -> Any:
    """JSON Schema's, with its two slow keywords made linear."""
    from jsonschema import Draft202012Validator, ValidationError, validators

    def checking(holds: _Test) -> Callable[..., Iterator[ValidationError]]:
        return lambda validator, limit, value, schema: iter([] if holds(value, limit) else [ValidationError("")])

    linear = {keyword: checking(_TESTS[keyword]) for keyword in ("pattern", "uniqueItems")}
    return validators.extend(Draft202012Validator, linear)  # type: ignore[no-untyped-call]


class Bounds:
    def __init__(self, field: Field) -> None:
        # Kept alive, so that its id stays its own.
        self._field = field
        self._schema = field.bounds()

    def broken_by(self, value: Any) -> "ValidationError | None":
        if not self._schema or _plainly_meets(value, self._schema):
            return None
        return next(self._validator.iter_errors(value), None)

    @cached_property
    def _validator(self) -> Any:
        return _validator_class()(self._schema)
