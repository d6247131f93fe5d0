"""The JSON Schema of ruleset files, widened from the models to all that a file may write."""

from typing import Any

from deckwright.model.ruleset import MOST_SEATS, RulesetFile
from deckwright.write.deck_schema import DIALECT

_NULL = {"type": "null"}
_SETTING = {"type": "string", "pattern": r"^\$", "description": "The value of a setting."}
_SOURCE = {"$ref": "#/$defs/SourceSpec"}
_OTHER_FORMS: dict[tuple[str, str], dict[str, Any]] = {
    ("RulesetFile", "format"): {"const": 1},
    ("RulesetFile", "cost"): {"type": ["string", "number"]},
    ("RulesetFile", "estimate"): {"type": ["string", "number"]},
    **{(look, key): {"type": "string"} for look in ("PrintSpec", "LayoutSpec") for key in ("back", "font", "art")},
    ("RulesetFile", "sources"): {"type": ["string", "array"], "items": {"anyOf": [{"type": "string"}, _SOURCE]}},
    ("RulesetFile", "seats"): {"type": "integer", "minimum": 1, "maximum": MOST_SEATS},
    ("Field", "additionalProperties"): {"type": "boolean"},
    ("Field", "required_when"): {"type": "string"},
}


def ruleset_schema() -> dict[str, Any]:
    schema = RulesetFile.model_json_schema()
    for model_name, model in {"RulesetFile": schema, **schema["$defs"]}.items():
        model["properties"] = {key: _widened(model_name, key, part) for key, part in model["properties"].items()}
        if model is not schema:
            # House rules give only the keys that they change.
            model.pop("required", None)
    return {"$schema": DIALECT, **schema, "title": "Deckwright ruleset"}


def _widened(model_name: str, key: str, part: dict[str, Any]) -> dict[str, Any]:
    about = {"description": part["description"]} if "description" in part else {}
    part = {word: value for word, value in part.items() if word not in ("title", "default", "description")}
    if isinstance(entries := part.get("additionalProperties"), dict):
        part["additionalProperties"] = {"anyOf": [entries, _NULL]}
    forms = [form for form in part.get("anyOf", [part]) if form != _NULL]
    if (model_name, key) == ("Field", "type"):
        forms.append(part["items"])
    if other := _OTHER_FORMS.get((model_name, key)):
        forms.append(other)
    return about | {"anyOf": [*forms, *[_SETTING] * (model_name == "Field"), _NULL]}
