"""Values as a file holds them, and how two people's changes to one are joined."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from enum import Enum
from itertools import accumulate, product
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
    # `path` is in their value. In the joined one, an item of a list may have another number.
    joined_path: tuple[Any, ...] = ()
    # For a whole list: as it was, and mine and theirs, before each was given the other's changes that do not clash.
    sides: tuple[Any, ...] = ()

    def within(self, step: Any, joined_step: Any) -> "Clash":
        return self._replace(path=(step, *self.path), joined_path=(joined_step, *self.joined_path))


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
        items, found = _merged_lists(was, mine, theirs)
        if found is None:
            found = [Clash((), _merged_lists(was, theirs, mine)[0], items, sides=(was, mine, theirs))]
        return items, found
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return theirs, [Clash((), mine, theirs)]
    before = was if isinstance(was, dict) else {}
    values: dict[str, Any] = {}
    clashes = []
    for key in _keys_of_both(mine, theirs):
        value, inner = merged(before.get(key, ABSENT), mine.get(key, ABSENT), theirs.get(key, ABSENT))
        values |= {} if value is ABSENT else {key: value}
        clashes += [clash.within(key, key) for clash in inner]
    return values, clashes


def _merged_lists(was: list[Any], mine: list[Any], theirs: list[Any]) -> tuple[list[Any], list[Clash] | None]:
    """Item by item, as for a design's boxes. With None, they clash over which items there are, or over the order."""
    before, mine_by_origin, theirs_by_origin = dict(enumerate(was)), _by_origin(was, mine), _by_origin(was, theirs)
    sides: tuple[dict[Any, Any], ...] = (before, mine_by_origin, theirs_by_origin)
    my_order, their_order = ([at for at in side if all(at in each for each in sides)] for side in sides[1:])
    is_mine_in_order, is_theirs_in_order = my_order == sorted(my_order), their_order == sorted(their_order)
    # An item that is gone from both may have been rewritten by both.
    is_rewritten = before.keys() - mine_by_origin - theirs_by_origin.keys() and all(
        one.keys() - other - before.keys() for one, other in (sides[1:], sides[:0:-1])
    )
    is_whole = bool(is_rewritten) or not (is_mine_in_order or is_theirs_in_order or my_order == their_order)
    items, clashes = list[Any](), list[Clash]()
    for origin in _keys_of_both(*(sides[:0:-1] if is_theirs_in_order and not is_mine_in_order else sides[1:])):
        if is_rewritten and origin not in before and origin not in theirs_by_origin:
            continue
        item, found = merged(*(side.get(origin, ABSENT) for side in sides))
        is_whole |= any(not clash.path for clash in found)
        clashes += [clash.within([*theirs_by_origin].index(origin), len(items)) for clash in found if clash.path]
        items += [] if item is ABSENT else [item]
    return items, None if is_whole else clashes


def _by_origin(was: list[Any], now: list[Any]) -> dict[Any, Any]:
    """A new item goes by what it says, so that it is one item where both have added it."""
    known, texts = origins(was, now), list(map(show, now))
    return {known.get(at, (text, texts[:at].count(text))): now[at] for at, text in enumerate(texts)}


def origins(was: Sequence[Any], now: Sequence[Any]) -> dict[int, int]:
    """Where each item of a list was, if it is not new. A mapping is known again when it has moved or changed."""
    blocks = SequenceMatcher(None, list(map(show, was)), list(map(show, now)), autojunk=False).get_matching_blocks()
    found = {new + step: old + step for old, new, count in blocks for step in range(count)}
    gone, come = (
        {at: list(_leaves(item)) for at, item in enumerate(side) if at not in known and item and isinstance(item, dict)}
        for side, known in ((was, set(found.values())), (now, set(found)))
    )
    likely = []
    for (old, one), (new, other) in product(gone.items(), come.items()):
        differing, starts_alike = {*one} ^ {*other}, one[0] == other[0]
        if starts_alike or (len({path[0] for path, _ in differing}) < 2 and {*one} & {*other}):
            likely.append((not starts_alike, len(differing), abs(new - old), old, new))
    for *_, old, new in sorted(likely):
        if new not in found and old in gone:
            found[new] = old
            del gone[old]
    return found


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if value and isinstance(value, dict):
        yield from (leaf for key, item in value.items() for leaf in _leaves(item, (*path, key)))
    elif value and isinstance(value, list) and isinstance(value[0], dict):
        yield from (leaf for item in value for leaf in _leaves(item, path))
    else:
        yield path, show(value)


def _keys_of_both(mine: dict[Any, Any], theirs: dict[Any, Any]) -> list[Any]:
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
