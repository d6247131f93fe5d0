"""The ruleset that the studio changes for a file of cards: what it starts with, and small changes to its values."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.new_files import free_path
from deckwright.load.guessing.inference import game_names
from deckwright.model.deck import Deck
from deckwright.model.names import field_key
from deckwright.write.decks import game_reference
from deckwright.write.splicing.data import DataDocument
from deckwright.write.splicing.spelling import Lines as Lines
from deckwright.write.splicing.values import ABSENT as ABSENT
from deckwright.write.splicing.values import with_value

KeyPath = tuple[str, ...]
# Where one word may stand for a mapping, the key that it is the value of.
_ABBREVIATED: dict[KeyPath, str] = {("print", "font"): "text", ("print", "art"): "folder"}


def ruleset_file(workspace: Workspace, folder: Path, deck: Deck, is_pool: bool) -> tuple[Path, dict[str, Any]]:
    """With the values to start it with, if it is not there yet. Those alone change nothing about the cards.

    A game that is built in, or lies outside the folder, gets house rules.
    """
    ruleset = deck.ruleset
    if ruleset.file and is_within(ruleset.file, folder):
        return Path(ruleset.file), {}
    if not ruleset.is_inferred:
        head = {"format": 1, "id": f"{ruleset.id}-house-rules", "title": f"{ruleset.title}, house rules"}
        return free_path(workspace, folder / "house-rules.yaml"), head | {"extends": game_reference(ruleset, folder)}
    path, (game_id, title) = free_path(workspace, folder / "game.yaml"), game_names(f"{real_path(folder).name}.yaml")
    head = {"format": 1, "id": game_id, "title": title}
    if files := list({Path(card.at.source.name): None for card in deck.copies()}) if is_pool else deck.pool_files:
        # With sources, the columns go on being worked out.
        return path, head | {"sources": Lines(relative_path(file, folder) for file in files)}
    return path, head | DataDocument("", ruleset.text.encode()).values | head


class Revision:
    """A ruleset's own values while they are changed. Keys are found however they are spelt, as the reader does."""

    def __init__(self, written: Mapping[str, Any]) -> None:
        self._before = self.now = dict(written)

    @property
    def changes(self) -> dict[tuple[str | int, ...], object]:
        """Each key at the top that has changed, with its value or ABSENT."""
        keys = [key for key in self._before | self.now if self._before.get(key, ABSENT) != self.now.get(key, ABSENT)]
        return {(key,): self.now.get(key, ABSENT) for key in keys}

    def _found(self, path: KeyPath) -> tuple[KeyPath, Any]:
        value: Any = self.now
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
        self.now = with_value(self.now, path, value)
        if value is ABSENT and len(path) > 1 and path[0] != "fields" and self.get(*path[:-1]) == {}:
            self.put(path[:-1], ABSENT)

    def clear(self, path: KeyPath) -> None:
        """So that nothing is inherited in its place either."""
        self.put(path, None if self.get("extends") else ABSENT)
