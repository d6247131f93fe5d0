"""New values as a person would write them in YAML.

`flow` quotes all but plain words, so that text such as `1,5` stays text. Here that is left to the field's type.
"""

from collections.abc import Mapping
from typing import Any

import yaml

from deckwright.load.yaml.flow import in_quotes
from deckwright.model.values import parse_number, show

_LONGEST_LINE = 100


class Lines(list[Any]):
    """A list that is written one item a line, however short it is."""


class Entries(dict[str, Any]):
    """Likewise a mapping."""


class Verbatim(str):
    """YAML as it stood elsewhere in the file, perhaps with a comment after it."""


def inline(value: Any, in_brackets: bool = False, quote: str = "") -> str:
    """`quote` is the one to use, where it can be."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{inline(key, True)}: {inline(item, True)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(inline(item, True) for item in value) + "]"
    if not isinstance(value, str) or isinstance(value, Verbatim):
        return value if isinstance(value, str) else show(value)
    return value if not quote and value.isprintable() and _can_be_plain(value, in_brackets) else in_quotes(value, quote)


def _can_be_plain(text: str, in_brackets: bool) -> bool:
    if text.lower() in ("y", "n") or parse_number(text) is not None or (in_brackets and "?" in text):
        return False
    try:
        return bool(yaml.load(f"[{text}]" if in_brackets else f"- {text}", yaml.CSafeLoader) == [text])
    except (yaml.YAMLError, ValueError):
        return False


def after_key(value: Any, indent: int) -> str:
    """All that follows the colon of a key that is indented so far."""
    if not _needs_lines(value, indent):
        return f" {inline(value)}"
    entries = value.items() if isinstance(value, Mapping) else ((None, item) for item in value)
    return "".join(f"\n{' ' * (indent + 2)}{block_entry(key, item, indent + 2)}" for key, item in entries)


def block_entry(key: str | None, value: Any, indent: int) -> str:
    """`key: value`, or with no key `- value`. Only its later lines are indented."""
    if key is not None:
        return f"{inline(key)}:{after_key(value, indent)}"
    return f"- {after_key(value, indent).lstrip()}"


def _needs_lines(value: Any, indent: int) -> bool:
    if not value or not isinstance(value, list | dict):
        return False
    items = value.values() if isinstance(value, dict) else value
    is_nested = any(isinstance(item, dict | Lines) and item for item in items)
    return isinstance(value, Lines | Entries) or is_nested or indent + len(inline(value)) > _LONGEST_LINE
