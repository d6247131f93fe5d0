"""What a card field, a choice or a setting may hold: JSON Schema, and how it is written and worded."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema, model_validator
from pydantic import Field as Key
from pydantic.alias_generators import to_camel
from pydantic.json_schema import SkipJsonSchema

from deckwright.model.names import field_key
from deckwright.model.spec import ExactNumber, FormulaText, Spec, Words, as_list
from deckwright.model.values import show

Kind = Literal["integer", "number", "string", "boolean", "array", "object", "null", "abilities"]
NotationName = Literal["with-cost", "offset", "brackets", "distance", "placeholder", "amount"]
# Editors see the `$name` that stands for it.
_Switch = Annotated[bool, WithJsonSchema({"type": ["boolean", "string"]})]

_BOUNDS = (
    "const",
    "minimum",
    "maximum",
    "exclusive_minimum",
    "exclusive_maximum",
    "multiple_of",
    "min_length",
    "max_length",
    "pattern",
    "min_items",
    "max_items",
    "unique_items",
    "min_properties",
    "max_properties",
)


# pydantic reads each factory's signature at start-up, and that of `list` or `dict` itself takes it milliseconds.
def _new_list() -> list[Any]:
    return []


def _new_dict() -> dict[str, Any]:
    return {}


def _any_value_of(written: Any) -> Any:
    return {written: []} if isinstance(written, str) else written


class Waivers(Spec):
    """Bounds that do not apply while a setting is true."""

    minimum: _Switch = False
    maximum: _Switch = False
    multiple_of: _Switch = Key(False, alias="multipleOf")


class Field(Spec):
    """JSON Schema for a value once it is read, beside the ways that it may be written."""

    type: Annotated[list[Kind], BeforeValidator(as_list)] = Key(
        default_factory=_new_list, description="The kind of value."
    )
    title: str | None = Key(None, description="The label on a printed card.")
    description: str | None = Key(None, description="What editors and `deckwright games` say of it.")
    default: Any = Key(None, description="The value when none is written.")
    examples: list[Any] = Key(default_factory=_new_list)
    comment: str | None = Key(None, alias="$comment")
    format: str | None = None

    enum: list[Any] | None = Key(None, description="The allowed values. `$table` stands for a table's keys.")
    const: Any = None
    minimum: ExactNumber | None = None
    maximum: ExactNumber | None = None
    exclusive_minimum: ExactNumber | None = Key(None, alias="exclusiveMinimum")
    exclusive_maximum: ExactNumber | None = Key(None, alias="exclusiveMaximum")
    multiple_of: ExactNumber | None = Key(None, alias="multipleOf")
    min_length: int | None = Key(None, alias="minLength", ge=0)
    max_length: int | None = Key(None, alias="maxLength", ge=0)
    pattern: str | None = None

    items: "Field | None" = None
    contains: "Field | None" = None
    min_items: int | None = Key(None, alias="minItems", ge=0)
    max_items: int | None = Key(None, alias="maxItems", ge=0)
    unique_items: bool | None = Key(None, alias="uniqueItems")

    properties: "dict[str, Field]" = Key(default_factory=_new_dict)
    required: Words = Key(default_factory=_new_list)
    additional_properties: "Field | None" = Key(None, alias="additionalProperties")
    property_names: "Field | None" = Key(None, alias="propertyNames")
    min_properties: int | None = Key(None, alias="minProperties", ge=0)
    max_properties: int | None = Key(None, alias="maxProperties", ge=0)
    closed: SkipJsonSchema[bool] = False

    any_of: "list[Field]" = Key(default_factory=_new_list, alias="anyOf")
    one_of: "list[Field]" = Key(default_factory=_new_list, alias="oneOf")
    all_of: "list[Field]" = Key(default_factory=_new_list, alias="allOf")
    none_of: "Field | None" = Key(None, alias="not")

    aliases: Words = Key(default_factory=_new_list, description="Other names for this field.")
    headings: Words = Key(
        default_factory=_new_list, description="Its columns in `sources` whose headings would mean a built-in field."
    )
    value_aliases: dict[str, str] = Key(
        default_factory=_new_dict, description="Other words for its values, such as `life: plant`."
    )
    ignore: bool = Key(False, description="Accept this field in a file and do nothing with it.")
    notation: NotationName | None = Key(None, description="A shorthand in which the value may be written.")
    required_when: Annotated[dict[str, Words], BeforeValidator(_any_value_of)] = Key(
        default_factory=_new_dict,
        description="Required of a card that has this other field, or whose fields have these values.",
    )
    waived: Waivers | None = Key(
        None,
        description="Bounds that a setting switches off, as in `{multipleOf: $any_size}`. Name it in `description`.",
    )
    equals: FormulaText | None = Key(None, description="A formula that a written value must agree with.")
    better: Literal["higher", "lower"] | None = Key(None, description="Which way a stat makes a card stronger.")
    words: dict[str, str] = Key(default_factory=_new_dict, description="How each value reads on a printed card.")
    text: str | None = Key(None, description="How each ability, or each entry of a table, reads on a card.")
    join: str | None = Key(None, description="What stands between the items of a list on a card.")

    @model_validator(mode="before")
    @classmethod
    def _read_boolean_schema(cls, written: Any) -> Any:
        allowed = written.get("additionalProperties") if isinstance(written, dict) else None
        if isinstance(allowed, str) and allowed.lower() in ("true", "false"):
            return {**written, "additionalProperties": None, "closed": allowed.lower() == "false"}
        return written

    @model_validator(mode="after")
    def _drop_waived_bounds(self) -> "Field":
        for name, is_waived in self.waived or ():
            if is_waived:
                setattr(self, name, None)
        return self

    @property
    def is_numeric(self) -> bool:
        return "integer" in self.type or "number" in self.type

    def is_required_of(self, card: Mapping[str, Any]) -> bool:
        """By `required_when`, going by a card's other fields."""
        return bool(self.required_when) and all(
            card.get(name) is not None and (not words or field_key(show(card[name])) in map(field_key, words))
            for name, words in self.required_when.items()
        )

    def bounds(self) -> dict[str, Any]:
        """The keywords that limit the value itself, leaving out its type, enum, items and properties."""
        schema = {to_camel(name): bound for name in _BOUNDS if (bound := getattr(self, name)) is not None}
        # Breaking one of these is explained by the description, which says how to have it waived.
        switches = self.waived.model_dump(by_alias=True, exclude_unset=True) if self.waived else {}
        waivable = {keyword: schema.pop(keyword) for keyword in switches if keyword in schema}
        for keyword, part in (("contains", self.contains), ("not", self.none_of)):
            if part:
                schema[keyword] = part.json_schema()
        for keyword, parts in (("anyOf", self.any_of), ("oneOf", self.one_of), ("allOf", self.all_of)):
            if parts:
                schema[keyword] = [part.json_schema() for part in parts]
        if waivable:
            schema["allOf"] = [*schema.get("allOf", []), {"anyOf": [waivable]}]
        return schema

    def json_schema(self) -> dict[str, Any]:
        """Plain JSON Schema for the value once it is read."""
        parts = {
            "items": self.items,
            "additionalProperties": self.additional_properties,
            "propertyNames": self.property_names,
        }
        schema = {
            "type": ["array" if kind == "abilities" else kind for kind in self.type],
            "enum": self.enum,
            "required": self.required,
            "properties": {name: part.json_schema() for name, part in self.properties.items()},
            **{keyword: part.json_schema() for keyword, part in parts.items() if part},
        }
        closed = {"additionalProperties": False} if self.closed else {}
        return {keyword: value for keyword, value in schema.items() if value} | closed | self.bounds()


ANYTHING = Field.model_construct()
