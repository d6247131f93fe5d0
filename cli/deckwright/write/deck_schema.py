"""A game's JSON Schema for editors: it describes deck files as they are written, shorthands and all."""

import re
from collections.abc import Iterable, Mapping

from deckwright.load.values.problems import allowed
from deckwright.model.field import Field
from deckwright.model.notations import Schema, notation_of
from deckwright.model.ruleset import MAIN, PLACEMENT_KEYS, Ruleset
from deckwright.model.values import jsonable

DIALECT = "https://json-schema.org/draft/2020-12/schema"

_TEXT: Schema = {"type": "string"}
_IN_A_LANGUAGE = r"[ _.(-]+[A-Za-z]{2}(?:[_-][A-Za-z]{2})?\)?"


def deck_schema(ruleset: Ruleset) -> Schema:
    spec, cards = ruleset.spec, {"$ref": "#/$defs/cards"}
    writer = _Writer(ruleset)
    sections = {
        name: cards | {"description": section.description or f"The {name} section."}
        for name, section in spec.sections.items()
        if name != MAIN
    }
    properties = {
        "format": {"const": 1, "description": "The version of this file format."},
        "game": {**_TEXT, "description": "A built-in game, or the path of a ruleset.", "examples": [ruleset.id]},
        "name": {"type": ["string", "number"], "description": "The deck's name."},
        "pool": {"type": ["string", "array"], "items": _TEXT, "description": "Files that define the cards."},
        "choices": {"type": "object", "description": "What the deck chooses.", **writer.keyed(spec.choices, "choice")},
        "cards": cards | {"description": "The main section."},
        "sections": {
            "type": "object",
            "description": "The deck's other sections.",
            "properties": sections,
            "additionalProperties": cards,
        },
        "notes": {"description": "For the designer; never printed."},
    }
    line = {"type": ["string", "number"], "description": "A count and a card's name or id, such as `4 Kindle`."}
    by_name = {
        "type": "object",
        "description": "A card's name and its count, such as `Kindle: 4`.",
        "maxProperties": 1,
        "minProperties": 1,
        "propertyNames": {"not": {"pattern": _any_spelling(ruleset.card_keys)}},
        "additionalProperties": {"type": ["integer", "object"]},
    }
    definitions = {
        "cards": {"type": ["array", "null"], "items": {"anyOf": [line, {"$ref": "#/$defs/card"}, by_name]}},
        "card": writer.card(),
    }
    schema: Schema = jsonable(
        {
            "$schema": DIALECT,
            "title": f"{ruleset.title} deck",
            "description": spec.description or f"A deck or pool of cards for {ruleset.title}.",
            "type": ["object", "array"],
            "properties": properties,
            "items": definitions["cards"]["items"],
            "$defs": definitions | writer.definitions,
        }
    )
    return schema


def _any_spelling(words: Iterable[str], tail: str = "") -> str:
    """A pattern for these words in any letter case, with or without separators. JSON Schema has no flags."""

    def either_case(letter: str) -> str:
        return (
            f"[{letter.upper()}{letter.lower()}]"
            if letter.isalpha()
            else re.sub(r"[\\^$.|?*+()\[\]{}]", r"\\\g<0>", letter)
        )

    def spelt(word: str) -> str:
        parts = re.split(r"[\s_-]+|(?<=[a-z])(?=[A-Z])", word)
        return "[ _-]?".join("".join(map(either_case, part)) for part in parts).replace("'", "['’]")

    return f"^(?:{'|'.join(map(spelt, words))}){tail}$"


def _has_key(name: str, aliases: Iterable[str]) -> Schema:
    """`required`, for a key that may be spelt in several ways."""
    return {
        "anyOf": [
            {"required": [name]},
            {"not": {"propertyNames": {"not": {"pattern": _any_spelling([name, *aliases])}}}},
        ]
    }


class _Writer:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self.definitions: dict[str, Schema] = {}

    def keyed(self, fields: Mapping[str, Field], group: str) -> Schema:
        """Each field under its own name, for completion, and under any spelling of it."""
        properties: Schema = {}
        patterns: Schema = {}
        for name, field in fields.items():
            key = f"{group}-{re.sub(r'[^A-Za-z0-9_]', lambda match: f'-{ord(match[0]):x}', name)}"
            self.definitions[key] = self._written(field)
            reference = {"$ref": f"#/$defs/{key}"}
            properties[name] = reference | {"description": _description(field)}
            patterns[_any_spelling([name, *field.aliases])] = reference
            if notation_of(field).has_placeholders:
                patterns[_any_spelling([name, *field.aliases], "[ _-].+")] = {"type": ["string", "array"]}
        return {"properties": properties, "patternProperties": patterns}

    def card(self) -> Schema:
        fields = self._ruleset.fields
        card: Schema = {"type": "object", **self.keyed(fields, "field")}
        count = {"type": ["integer", "null"], "minimum": 0}
        card["properties"]["count"] = count | {
            "description": "Copies in the deck. Blank is 1; 0 only defines the card."
        }
        card["patternProperties"][_any_spelling(PLACEMENT_KEYS["count"])] = count
        own = self._ruleset.spec.fields
        placement = ["section", *(alias for key in PLACEMENT_KEYS if key in own for alias in own[key].aliases)]
        words = [word for name, field in fields.items() for word in (name, *field.aliases)]
        card["patternProperties"] |= {_any_spelling(placement): {}, _any_spelling(words, _IN_A_LANGUAGE): {}}
        card["additionalProperties"] = False
        needs = [_has_key(name, fields[name].aliases) for name in self._ruleset.required]
        needs += [
            {"if": self._condition(field.required_when), "then": _has_key(name, field.aliases)}
            for name, field in fields.items()
            if field.required_when and field.default is None
        ]
        # A mapping that only names a card and counts it refers to a definition elsewhere.
        refers = {
            "propertyNames": {"pattern": _any_spelling(["name", "id", "notes", "count", *PLACEMENT_KEYS["count"]])}
        }
        return card | ({"if": refers | {"minProperties": 1}, "else": {"allOf": needs}} if needs else {})

    def _condition(self, conditions: Mapping[str, list[str]]) -> Schema:
        fields = self._ruleset.fields
        values = {
            _any_spelling([name, *fields[name].aliases]): {"pattern": _any_spelling(words), **_TEXT}
            for name, words in conditions.items()
            if words
        }
        return {"allOf": [_has_key(name, fields[name].aliases) for name in conditions], "patternProperties": values}

    def _written(self, field: Field) -> Schema:
        if field.ignore:
            return {}
        forms = [self._longhand(field), *self._shorthands(field)]
        default = {} if field.default is None else {"default": field.default}
        return (forms[0] if len(forms) == 1 else {"anyOf": forms}) | default

    def _longhand(self, field: Field) -> Schema:
        if "abilities" in field.type:
            item = {"anyOf": [_TEXT, self._ability(field)]}
            return {"type": ["array", "string"], "items": item} | field.bounds()
        if field.enum is not None:
            # An unquoted True is a word here, but an editor's YAML reader makes it a truth value.
            truths = [
                member.lower() == "true"
                for member in field.enum
                if isinstance(member, str) and member.lower() in ("true", "false")
            ]
            return {"enum": [*field.enum, *truths]} | field.bounds()
        schema = field.json_schema()
        if field.type == ["string"]:
            schema["type"] = ["string", "number", "boolean", "null"]
        elif len(field.type) == 1:
            schema["type"] = field.type[0]
        parts = {
            "items": field.items,
            "additionalProperties": field.additional_properties,
            "propertyNames": field.property_names,
        }
        schema |= {keyword: self._written(part) for keyword, part in parts.items() if part}
        return schema | ({"properties": self._properties(field.properties)} if field.properties else {})

    def _properties(self, fields: Mapping[str, Field]) -> Schema:
        return {name: self._written(field) | {"description": _description(field)} for name, field in fields.items()}

    def _shorthands(self, field: Field) -> list[Schema]:
        if forms := notation_of(field).schemas(field, self._written):
            return forms
        if field.enum is not None:
            words = [member for member in [*field.enum, *field.value_aliases] if isinstance(member, str)]
            return [{**_TEXT, "pattern": _any_spelling(words)}] if words else []
        return [_TEXT | {"description": "Items separated by commas."}] if "array" in field.type else []

    def _ability(self, field: Field) -> Schema:
        abilities = self._ruleset.spec.abilities
        for verb, ability in abilities.items():
            required = [name for name in ability.required or [] if ability.fields[name].default is None]
            self.definitions[f"do-{verb}"] = {"properties": self._properties(ability.fields), "required": required}
        verbs: list[Schema] = [
            {"const": verb, "description": ability.description or ability.text} for verb, ability in abilities.items()
        ]
        schema = {
            "type": "object",
            "properties": {
                "do": {"description": "The ability.", "anyOf": verbs or [{"not": {}}]},
                **self._properties(field.properties),
            },
            "required": ["do"],
        }
        cases = [
            {"if": {"properties": {"do": {"const": verb}}, "required": ["do"]}, "then": {"$ref": f"#/$defs/do-{verb}"}}
            for verb in abilities
        ]
        return schema | ({"allOf": cases} if cases else {})


def _description(field: Field) -> str:
    kind = allowed(field)
    parts = [field.description]
    if not field.description or (field.is_numeric and not field.ignore):
        parts.append(f"{kind[0].upper()}{kind[1:]}." if field.enum is None else f"One of {kind}.")
    if example := notation_of(field).example:
        parts.append(f"May be written like {example}.")
    return " ".join(filter(None, parts))
