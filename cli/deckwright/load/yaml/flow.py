"""Values as YAML that reads back the same, here and in any other YAML reader."""

import json
import re
from collections.abc import Mapping

from deckwright.model.values import show

_PLAIN = re.compile(r"[^\W\d_](?:[\w ./'()+-]*[\w./')!+])?")
_SPECIAL_WORDS = frozenset(["true", "false", "yes", "no", "on", "off", "y", "n", "null"])
# What JSON leaves raw but YAML would refuse or take for a line break.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


def flow(value: object) -> str:
    """One line."""
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{flow(key)}: {flow(item)}' for key, item in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(flow, value))}]"
    if not isinstance(value, str):
        return show(value)
    is_plain = _PLAIN.fullmatch(re.sub(r"^[0-9]+ (?=[^\W\d_])", "", value)) and value.lower() not in _SPECIAL_WORDS
    return value if is_plain else in_quotes(value)


def in_quotes(text: str, quote: str = "") -> str:
    """`quote` is the one to use, where it can be. Single quotes spare double ones and backslashes their escapes."""
    is_single = quote == "'" if quote else re.search(r'["\\]', text)
    return "'" + text.replace("'", "''") + "'" if is_single and text.isprintable() else as_json(text)


def as_json(value: object, indent: int | None = None) -> str:
    return escape_unsafe(json.dumps(value, ensure_ascii=False, indent=indent))


def escape_unsafe(json_text: str) -> str:
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", json_text)
