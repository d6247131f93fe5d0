"""The JSON Schema of design files."""

from typing import Any

from deckwright.model.design_spec import KINDS, DesignFile
from deckwright.write.deck_schema import DIALECT


def design_schema() -> dict[str, Any]:
    schema = DesignFile.model_json_schema()
    box = schema["$defs"]["BoxSpec"]
    for part in (*schema["properties"].values(), *box["properties"].values()):
        part.pop("title", None)
    box["oneOf"] = [{"required": [kind]} for kind in KINDS]
    return {"$schema": DIALECT, **schema, "title": "Deckwright design", "required": ["boxes"]}
