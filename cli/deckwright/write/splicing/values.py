"""Values as a file holds them, and how two people's changes to one are joined."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from enum import Enum
from itertools import accumulate
from typing import Any, NamedTuple

from deckwright.model.nodes import Node
from deckwright.model.values import show

_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(\.[0-9]{0,8}[1-9])?")
_LIKENESS_OF_A_RENAMED = 0.6
_TRUTHS = {"true": True, "false": False}


class _Absent(Enum):
    ABSENT = "absent"


# For a key that is not there, since `null` is a value.
ABSENT = _Absent.ABSENT


class Clash(NamedTuple):
    path: tuple[Any, ...]
    mine: Any
    theirs: Any


def path_in_words(path: tuple[str | int, ...]) -> str:
    return " › ".join(str(step + 1) if isinstance(step, int) else step for step in path)


def unquoted(text: str) -> Any:
    """A number or a truth where writing that gives the same text again."""
    if number := _NUMBER.fullmatch(text):
        value = float(text) if number[1] else int(text)
        return value if str(value) == text else text
    return _TRUTHS.get(text, text)


def value_of(node: Node) -> Any:
    if isinstance(node.value, list):
        return [value_of(item) for item in node.value]
    if isinstance(node.value, dict):
        return {key: value_of(item) for key, item in node.value.items()}
    return unquoted(node.value) if node.value and node.style == "plain" else node.value


def same(one: Any, other: Any) -> bool:
    """As the readers see it: a field's type decides what `"3"` is, and space around text is nothing."""
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        return one.keys() == other.keys() and all(same(item, other[key]) for key, item in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, str | int | float) and isinstance(other, str | int | float):
        return show(one).strip() == show(other).strip()
    return one is other


def renamed(old: Mapping[str, Any], new: Mapping[str, Any], anywhere: bool) -> Iterator[tuple[str, str]]:
    """Each key whose place a new one takes with much the same value, which then keeps its comments."""
    gone, come = _lacking(old, new), _lacking(new, old)
    for now, place in come.items():
        near = (it for it in gone if anywhere or gone[it] == place)
        likeness, was = max(((_likeness(old[it], new[now]), it) for it in near), default=(0, ""))
        if likeness > _LIKENESS_OF_A_RENAMED:
            del gone[was]
            yield was, now


def _lacking(one: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, int]:
    """The keys of one that the other lacks, each with how many that they share come before it."""
    shared = accumulate(int(key in other) for key in one)
    return {key: place for key, place in zip(one, shared, strict=True) if key not in other}


def _likeness(one: Any, other: Any) -> float:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return same(one, other)
    words, others = (re.findall(r"\w+", show(it)) for it in (one, other))
    return SequenceMatcher(None, words, others, autojunk=False).ratio()


def merged(was: Any, mine: Any, theirs: Any) -> tuple[Any, list[Clash]]:
    """With both changes to `was`. Where they clash, theirs stands."""
    if same(was, mine) or same(mine, theirs):
        return theirs, []
    if same(was, theirs):
        return mine, []
    if all(isinstance(side, list) and all(isinstance(it, dict) for it in side) for side in (was, mine, theirs)):
        return _merged_lists(was, mine, theirs)
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return theirs, [Clash((), mine, theirs)]
    before = was if isinstance(was, dict) else {}
    values: dict[str, Any] = {}
    clashes = []
    for key in _keys_of_both(mine, theirs):
        value, inner = merged(before.get(key, ABSENT), mine.get(key, ABSENT), theirs.get(key, ABSENT))
        values |= {} if value is ABSENT else {key: value}
        clashes += [clash._replace(path=(key, *clash.path)) for clash in inner]
    return values, clashes


def _merged_lists(was: list[Any], mine: list[Any], theirs: list[Any]) -> tuple[list[Any], list[Clash]]:
    """Item by item, as for a design's boxes. Once some have moved, a clash has no one place, and is of the whole."""
    (my_items, my_new), (their_items, their_new) = _beside(was, mine), _beside(was, theirs)
    items = list(map(merged, was, my_items, their_items))
    clashes = [clash._replace(path=(at, *clash.path)) for at, (_, found) in enumerate(items) for clash in found]
    has_moved = my_new or their_new or ABSENT in (*my_items, *their_items)
    if (clashes and has_moved) or any(not same(my_new[at], their_new[at]) for at in my_new.keys() & their_new):
        return theirs, [Clash((), mine, theirs)]
    new, kept = my_new | their_new, [*(item for item, _ in items), ABSENT]
    return [it for at, item in enumerate(kept) for it in (*new.get(at, ()), item) if it is not ABSENT], clashes


def _beside(was: list[Any], now: list[Any]) -> tuple[list[Any], dict[int, list[Any]]]:
    """What each item has become, and the new ones before each."""
    items, new = list[Any](), dict[int, list[Any]]()
    matcher = SequenceMatcher(None, list(map(show, was)), list(map(show, now)), autojunk=False)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        is_paired = end - start == new_end - new_start
        items += now[new_start:new_end] if is_paired else [ABSENT] * (end - start)
        new |= {} if is_paired or new_start == new_end else {end: now[new_start:new_end]}
    return items, new


def _keys_of_both(mine: dict[str, Any], theirs: dict[str, Any]) -> list[str]:
    """In their order, with each new key of mine after the one that it follows."""
    keys, at = list(theirs), 0
    for key in mine:
        if key not in theirs:
            keys.insert(at, key)
        at = keys.index(key) + 1
    return keys


def with_value(whole: Any, path: tuple[str | int, ...], value: Any) -> Any:
    """A copy. Mappings on the way are made as needed."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        item = with_value(whole[step] if step < len(whole) else ABSENT, rest, value)
        return [*whole[:step], *([] if item is ABSENT else [item]), *whole[step + 1 :]]
    entries = dict(whole) if isinstance(whole, dict) else {}
    if value is ABSENT and step not in entries:
        return whole
    entries[step] = with_value(entries.get(step, ABSENT), rest, value)
    return {key: item for key, item in entries.items() if item is not ABSENT}


def differences(one: Any, other: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """The innermost values that differ, each with its path."""
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from differences(one.get(key, ABSENT), other.get(key, ABSENT), (*path, key))
    elif not same(one, other):
        yield path, one, other
