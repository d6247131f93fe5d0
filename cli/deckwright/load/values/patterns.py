"""A ruleset's regular expressions. Python's own engine can take years on one, so pydantic's linear one runs them."""

from collections.abc import Callable
from functools import lru_cache

from pydantic_core import SchemaError, SchemaValidator, core_schema


@lru_cache(maxsize=256)
def matcher(pattern: str) -> Callable[[str], bool]:
    """Whether the pattern is found anywhere in a text. Raises ValueError if it cannot be read."""
    try:
        return SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex")).isinstance_python
    except SchemaError as error:
        raise ValueError(str(error).rpartition("\n")[2].strip().removeprefix("error: ").rstrip(".")) from None
