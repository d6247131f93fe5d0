"""The built-in symbols, and the words that call each one up."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from deckwright.model.names import name_key

CREDIT = "Icons by Lorc, Delapouite and others, game-icons.net, CC BY 3.0, creativecommons.org/licenses/by/3.0"
# Plain and unlike one another, for values that suggest no picture.
ROTATION = ["star", "diamond", "hexagon", "triangle", "moon", "sparkle", "crown", "burst", "gem", "sun"]
# For when those have run out.
SPARES = ["circle", "square", "shield", "bolt", "mountain", "leaf", "key", "anchor", "feather", "eye", "bell"]
# Fine beside a number, but no illustration for `Down the Well` or `Right Hook`.
_SIGNS = frozenset(
    ["up", "down", "left", "right", "push", "pull", "tap", "square", "circle", "triangle", "cross", "card", "die"]
)


@cache
def _read(name: str) -> Any:
    return json.loads((Path(__file__).parents[2] / "art" / f"{name}.json").read_bytes())


@cache
def outlines() -> dict[str, str]:
    """Each symbol's SVG path, in a square of 512."""
    return {**_read("game-icons"), **_read("shapes")}


def is_credited(name: str) -> bool:
    """False for the shapes that are deckwright's own."""
    return name in _read("game-icons") and name not in _read("shapes")


@cache
def _words(things_only: bool) -> dict[str, str]:
    """A hare is a thing, and looks like the rabbit. Attack is an idea, for which the sword only stands."""
    groups = _read("synonyms")
    tables = [groups["things"]] if things_only else groups.values()
    synonyms = {word: symbol for table in tables for symbol, words in table.items() for word in words.split()}
    return synonyms | {name: name for name in outlines() if not (things_only and name in _SIGNS)}


def words_for(symbol: str) -> list[str]:
    return [word for table in _read("synonyms").values() for word in table.get(symbol, "").split()]


def symbol_called(word: str, things_only: bool = False) -> str | None:
    word, known = name_key(word), _words(things_only)
    return known.get(word) or known.get(word.removesuffix("s")) or known.get(word.removesuffix("es"))


def symbol_mentioned(phrase: str, things_only: bool = False) -> str | None:
    """The symbol for a phrase's head noun: the last in `Cinder Fox`, the first in `Fox of the Cinders`."""
    parts = re.split(r" (?:of|in|at|from) |[,:]", name_key(phrase))
    words = (word for part in parts for word in reversed(re.findall(r"[^\W\d_]{2,}", part)))
    return next(filter(None, (symbol_called(word, things_only) for word in words)), None)
