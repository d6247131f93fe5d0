"""The ruleset that the studio changes for a file of cards, and what it starts with if there is none yet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.files.paths import is_within, real_path, relative_path
from deckwright.files.workspace import Workspace
from deckwright.jobs.editing.folder import free_path
from deckwright.load.guessing.inference import game_names
from deckwright.model.deck import Deck
from deckwright.write.decks import game_reference
from deckwright.write.splicing.data import DataDocument
from deckwright.write.splicing.spelling import Lines as Lines
from deckwright.write.splicing.values import ABSENT as ABSENT

# Values for a ruleset, each at its path, such as ("rules", "deck-size", "max"). ABSENT takes one out.
Values = Mapping[tuple[str | int, ...], object]


@dataclass(frozen=True)
class GameFile:
    """With `start`, the file is not there yet. Holding just that, it would change nothing about the cards."""

    path: Path
    start: dict[str, Any] = field(default_factory=dict)

    def with_start(self, values: Values) -> Values:
        return {(key,): value for key, value in self.start.items()} | dict(values)


def game_file(workspace: Workspace, folder: Path, deck: Deck, is_pool: bool) -> GameFile:
    """A game that is built in, or lies outside the folder, gets house rules."""
    ruleset = deck.ruleset
    if ruleset.file and is_within(ruleset.file, folder):
        return GameFile(Path(ruleset.file))
    if not ruleset.is_inferred:
        head = {"format": 1, "id": f"{ruleset.id}-house-rules", "title": f"{ruleset.title}, house rules"}
        path = free_path(workspace, folder / "house-rules.yaml")
        return GameFile(path, head | {"extends": game_reference(ruleset, folder)})
    path, (game_id, title) = free_path(workspace, folder / "game.yaml"), game_names(f"{real_path(folder).name}.yaml")
    files = list({Path(card.at.source.name): None for card in deck.copies()}) if is_pool else deck.pool_files
    return GameFile(path, {"format": 1, "id": game_id, "title": title} | _fields_or_sources(deck, files, folder))


def _fields_or_sources(deck: Deck, files: Sequence[Path], folder: Path) -> dict[str, Any]:
    """With sources, the columns go on being worked out."""
    if files:
        return {"sources": Lines(relative_path(file, folder) for file in files)}
    return {key: value for key, value in _values(deck.ruleset.text).items() if key not in ("format", "id", "title")}


def _values(text: str) -> dict[str, Any]:
    return DataDocument("", text.encode()).values
