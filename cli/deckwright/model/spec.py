"""The base of every part of a ruleset file."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainValidator, WithJsonSchema

from deckwright.model.values import Number, is_number, parse_number


class Spec(BaseModel):
    """Scalars arrive as their text, so that each key's own type decides what `no` or `010` means."""

    model_config = ConfigDict(extra="forbid", defer_build=True)


def _exact_number(value: object) -> Number:
    number = parse_number(value) if isinstance(value, str) else value
    if not is_number(number):
        raise ValueError("must be a number")
    return number


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


ExactNumber = Annotated[Number, PlainValidator(_exact_number), WithJsonSchema({"type": "number"})]
FormulaText = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]
Words = Annotated[
    list[str],
    BeforeValidator(as_list),
    WithJsonSchema({"type": ["array", "string"], "items": {"type": ["string", "number", "boolean"]}}),
]
