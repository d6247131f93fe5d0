"""The starter decks and pools that come with a built-in game, and so with house rules that extend it."""

from importlib.resources import files
from pathlib import Path

from deckwright.load.ruleset.inheritance import built_in_games
from deckwright.model.ruleset import Ruleset


def _shipped(ruleset: Ruleset, pattern: str) -> list[str]:
    # A ruleset that merely has a built-in game's id is not that game.
    base = ruleset.lineage[-1] if ruleset.file is None or len(ruleset.lineage) > 1 else None
    if base not in built_in_games():
        return []
    return sorted(map(str, Path(str(files("deckwright.decks").joinpath(base))).glob(pattern)))


def shipped_decks(ruleset: Ruleset) -> list[str]:
    return _shipped(ruleset, "*.yaml")


def shipped_pools(ruleset: Ruleset) -> list[str]:
    return _shipped(ruleset, "pools/*.yaml")
