from fractions import Fraction

import pytest
from jsonschema import Draft202012Validator

from deckwright.load.values.bounds import Bounds
from deckwright.model.field import Field

VALUES = [
    0,
    2,
    3,
    4,
    Fraction(5, 2),
    True,
    None,
    "",
    "a",
    "ab",
    [],
    [1],
    [1, 1],
    [1, True],
    [1, 2, 3],
    {},
    {"a": 1, "b": 2},
]


@pytest.mark.parametrize(
    "schema",
    [
        *({key: 2} for key in ("minimum", "maximum", "multipleOf", "exclusiveMinimum", "minLength", "const")),
        *({f"{end}{things}": 1} for end in ("min", "max") for things in ("Items", "Properties")),
        {"pattern": "b$"},
        {"uniqueItems": True},
        {"anyOf": [{"maximum": 0}, {"multipleOf": 3}]},
        {"allOf": [{"minimum": 1}, {"type": "integer"}]},
    ],
    ids=str,
)
def test_a_value_is_within_bounds_exactly_where_json_schema_says(schema):
    bounds, oracle = Bounds(Field.model_validate(schema)), Draft202012Validator(schema)
    assert [value for value in VALUES if (bounds.broken_by(value) is None) != oracle.is_valid(value)] == []
