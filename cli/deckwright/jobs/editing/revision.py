"""A ruleset's own values, as several small changes are made to them."""

from collections.abc import Mapping
from typing import Any

from deckwright.jobs.editing.game_file import ABSENT, Values
from deckwright.model.names import field_key
from deckwright.write.splicing.values import with_value

KeyPath = tuple[str, ...]
# Where one word may stand for a mapping, the key that it is the value of.
_ABBREVIATED: dict[KeyPath, str] = {("print", "font"): "text", ("print", "art"): "folder"}


class Revision:
    """Keys are found however they are spelt, as the reader finds them."""

    def __init__(self, written: Mapping[str, Any]) -> None:
        self._before = self._now = dict(written)

    @property
    def values(self) -> Values:
        keys = [key for key in self._before | self._now if self._before.get(key, ABSENT) != self._now.get(key, ABSENT)]
        return {(key,): self._now.get(key, ABSENT) for key in keys}

    def _found(self, path: KeyPath) -> tuple[KeyPath, Any]:
        value: Any = self._now
        spelt: KeyPath = ()
        for step in path:
            entries = (
                value if isinstance(value, dict) else {_ABBREVIATED[spelt]: value} if spelt in _ABBREVIATED else {}
            )
            key = step if step in entries else next((it for it in entries if field_key(it) == field_key(step)), step)
            spelt, value = (*spelt, key), entries.get(key)
        return spelt, value

    def get(self, *path: str) -> Any:
        return self._found(path)[1]

    def words(self, *path: str) -> list[Any]:
        """A list, which may be written as its only item."""
        value = self.get(*path)
        return list(value) if isinstance(value, list) else [] if value is None else [value]

    def put(self, path: KeyPath, value: object) -> None:
        """With ABSENT, a mapping that is left empty goes too. A field stays, since its name alone declares it."""
        path, parent = self._found(path)[0], path[:-1]
        if main := _ABBREVIATED.get(parent):
            own = self.get(*parent)
            own = with_value({main: own} if isinstance(own, str) else own or {}, path[-1:], value)
            path, value = parent, own[main] if list(own) == [main] else own or ABSENT
        self._now = with_value(self._now, path, value)
        if value is ABSENT and len(path) > 1 and path[0] != "fields" and self.get(*path[:-1]) == {}:
            self.put(path[:-1], ABSENT)

    def clear(self, path: KeyPath) -> None:
        """So that nothing is inherited in its place either."""
        self.put(path, None if self.get("extends") else ABSENT)
