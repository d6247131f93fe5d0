"""Turns structured values and abilities into the words that a card prints."""

import re
from collections.abc import Callable, Mapping
from itertools import groupby
from typing import Any

from deckwright.model.field import ANYTHING, Field
from deckwright.model.notations import notation_of
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import show

_BLANK = re.compile(r"\{([\w.-]+(?: [\w.-]+)*)(?::([^{}]*))?\}")
_OPTIONAL = re.compile(r"\[([^\[\]]*)\]")
_EMPHASIS = re.compile(r"(?<![\w*])\*+([^\s*][^*]*)\*+(?![\w*])")
# One that stands before its own word is dropped, and any other is spelt out.
_SYMBOL = re.compile(r"\{([\w -]+)\}(?:\s\1\b)?")


class Wording:
    """A sentence with `{name}` blanks and optional `[parts]`.

    `{n:card|cards}` picks a word by the number, and `{type:symbol}` puts each value's symbol before it.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self.names = [match[1] for match in _BLANK.finditer(text)]
        self.essential_names = list(dict.fromkeys(match[1] for match in _BLANK.finditer(_OPTIONAL.sub("", text))))

    def fill(self, word_for: Callable[[str, str], str | None], is_unset: Callable[[str], bool]) -> str:
        """A blank for which `word_for` gives None stays as it is, since it may be a symbol."""

        def optional(part: re.Match[str]) -> str:
            names = Wording(part[1]).names
            return "" if any(map(is_unset, names)) else part[1] if names else part[0]

        def blank(match: re.Match[str]) -> str:
            word = word_for(match[1], match[2] or "")
            return match[0] if word is None else word

        return _BLANK.sub(blank, _OPTIONAL.sub(optional, self._text))


def in_words(value: Any, field: Field | None, ruleset: Ruleset, style: str = "") -> str:
    """A field's value as card text, with one line for each ability."""
    field = field or ANYTHING
    if value is None:
        return ""
    if "|" in style:
        return style.split("|")[0 if value == 1 else 1]
    if "abilities" in field.type:
        return _abilities(value, field, ruleset)
    if shorthand := notation_of(field).show(value, field, lambda part, its: in_words(part, its, ruleset, style)):
        return shorthand
    if isinstance(value, list):
        return (field.join or ", ").join(in_words(item, field.items, ruleset, style) for item in value)
    if isinstance(value, dict):
        return (field.join or ", ").join(_entry(key, item, field, ruleset, style) for key, item in value.items())
    word = field.words.get(show(value), ("yes" if value else "no") if isinstance(value, bool) else show(value))
    return f"{{{word}}}\u00a0{word}" if style == "symbol" and word in _symbols(ruleset) else word


def abilities_in_a_line(values: Mapping[str, Any], ruleset: Ruleset) -> str:
    """What a card's abilities print, without emphasis or symbols. Of several such fields, each has its label."""
    fields = [(name, field) for name, field in ruleset.fields.items() if "abilities" in field.type]
    parts = {name: words for name, field in fields if (words := in_words(values.get(name), field, ruleset))}
    text = " ".join(f"{ruleset.title_of(name)}: {words}" if len(fields) > 1 else words for name, words in parts.items())
    return _plain(text)


def abilities_chosen(choices: Mapping[str, Any], ruleset: Ruleset) -> dict[str, str]:
    """Likewise for each choice that names a row, with abilities, in a table of the settings."""
    worded = {}
    for setting, table in ruleset.spec.setting_types.items():
        rows, parts = (
            ruleset.settings.get(setting),
            table.additional_properties and table.additional_properties.properties,
        )
        for name, value in choices.items():
            if isinstance(rows, dict) and isinstance(value, str) and isinstance(row := rows.get(value), dict):
                found = (
                    in_words(row.get(key), part, ruleset)
                    for key, part in (parts or {}).items()
                    if "abilities" in part.type
                )
                worded[name] = _plain(" ".join(found))
    return worded


def _plain(text: str) -> str:
    return " ".join(_SYMBOL.sub(r"\1", _EMPHASIS.sub(r"\1", text)).split())


def _symbols(ruleset: Ruleset) -> Mapping[str, str]:
    return ruleset.spec.print.symbols if ruleset.spec.print else {}


def _entry(key: str, value: Any, field: Field, ruleset: Ruleset, style: str) -> str:
    fields = {
        "key": field.property_names or ANYTHING,
        "value": field.properties.get(key) or field.additional_properties or ANYTHING,
    }
    text = field.words.get(key) or field.text or "{key}: {value}"
    return _sentence(text, {"key": key, "value": value}, fields, ruleset, style)


def _sentence(
    text: str, values: Mapping[str, Any], fields: Mapping[str, Field], ruleset: Ruleset, style: str = ""
) -> str:
    def word_for(name: str, own_style: str) -> str | None:
        if name in fields:
            return in_words(values.get(name), fields[name], ruleset, own_style or style)
        if not name.startswith("settings."):
            return None
        setting: Any = {"settings": ruleset.settings}
        for step in name.split("."):
            setting = setting.get(step) if isinstance(setting, dict) else None
        return in_words(setting, None, ruleset, own_style)

    def is_unset(name: str) -> bool:
        return name in fields and values.get(name) in (None, [], {}, fields[name].default)

    return Wording(text).fill(word_for, is_unset)


def _abilities(items: list[Any], field: Field, ruleset: Ruleset) -> str:
    """Abilities that follow one another under the same heading, such as `On death:`, share it."""

    def frame(item: Any) -> str:
        if isinstance(item, str):
            return "{ability}"
        return _sentence(field.text or "{ability}", item, field.properties, ruleset)

    def body(item: Any) -> str:
        if isinstance(item, str):
            return item
        ability = ruleset.spec.abilities[item["do"]]
        return _sentence(ability.text, item, ability.fields, ruleset)

    return "\n".join(around.replace("{ability}", " ".join(map(body, group))) for around, group in groupby(items, frame))
