"""The starter decks and pools that come with a built-in game, and so with house rules that extend it."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from deckwright.files.workspace import Workspace
from deckwright.load.formats.listing import CardFile, FileOptions
from deckwright.load.formats.opener import open_card_file
from deckwright.load.ruleset.inheritance import built_in_games
from deckwright.model.deck import Deck
from deckwright.model.finding import DeckwrightError
from deckwright.model.names import closest, field_key
from deckwright.model.ruleset import Ruleset

# It lies among the starters to show the manual's error messages.
_NO_STARTER = "broken"
_DECK_ENDINGS = (".yaml", ".yml", ".json", ".csv", ".tsv", ".txt", ".xlsx", ".ods")


def _folder() -> Path:
    return Path(str(files("deckwright.decks").joinpath("__init__.py"))).parent


@cache
def _starters() -> dict[str, Path]:
    """Of every game, by name."""
    return {path.stem: path for path in sorted(_folder().glob("*/*.yaml")) if path.stem != _NO_STARTER}


def _game_folder(ruleset: Ruleset) -> Path | None:
    # A ruleset that merely has a built-in game's id is not that game.
    base = ruleset.lineage[-1] if ruleset.file is None or len(ruleset.lineage) > 1 else ""
    return _folder() / base if base in built_in_games() else None


def shipped_decks(ruleset: Ruleset) -> list[str]:
    folder = _game_folder(ruleset)
    return [str(path) for path in _starters().values() if path.parent == folder]


def shipped_pools(ruleset: Ruleset) -> list[str]:
    folder = _game_folder(ruleset)
    return sorted(map(str, folder.glob("pools/*.yaml"))) if folder else []


def _starter_called(name: str) -> Path | None:
    return next((path for known, path in _starters().items() if field_key(known) == field_key(name)), None)


def is_starter(name: str) -> bool:
    """A folder of the same name, such as one of its images, does not hide it."""
    return Path(name).name == name and _starter_called(name) is not None


def open_file_or_starter(workspace: Workspace, name: str, options: FileOptions) -> CardFile:
    """A starter's name stands for its file, unless a file has that name."""
    if not workspace.is_file(Path(name)) and (starter := _starter_called(name)):
        file = open_card_file(workspace, str(starter))
        # Reports call it what its user did, and not by a path deep inside the installation.
        file.source.name = starter.stem
        return file
    try:
        return open_card_file(workspace, name, options)
    except DeckwrightError as error:
        fault, path = error.findings[0], Path(name)
        is_missing = fault.rule == "unreadable-file" and path.name == name and not workspace.exists(path)
        # A name with an ending is likelier to mean a file nearby, if there is one like it.
        if not is_missing or (path.suffix and fault.hint) or _namesakes(workspace, name):
            raise
        if not (near := closest(path.stem, _starters())):
            raise
        raise DeckwrightError(replace(fault, hint=f"Did you mean the starter {near}?")) from None


def is_named_starter(deck: Deck) -> bool:
    """True of one that was opened by its name."""
    return deck.file in _starters() and deck.at.source.folder == _starters()[deck.file].parent


def namesake_notes(workspace: Workspace, deck: Deck) -> list[str]:
    """Whoever keeps a changed copy of a starter must not take the original for it."""
    own = _namesakes(workspace, deck.file) if is_named_starter(deck) else []
    return [f"{deck.file} is the built-in starter. For your own file, write {name}." for name in own[:1]]


def _namesakes(workspace: Workspace, name: str) -> list[str]:
    return [name + ending for ending in _DECK_ENDINGS if workspace.is_file(Path(name + ending))]
