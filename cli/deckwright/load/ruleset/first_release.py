"""The built-in games as first released, which `upgrade` copies for house rules that no longer fit."""

from collections.abc import Callable, Iterator
from importlib.resources import files

from deckwright.load.ruleset.inheritance import MergedRuleset, ruleset_problem
from deckwright.load.yaml.reader import read_yaml
from deckwright.model.finding import Finding
from deckwright.model.nodes import Node
from deckwright.model.source import Source

FIRST_RELEASE = "first-release"
KeyPath = tuple[str, ...]
# An entry with all the keys of one of these says what a thing is, where a change to an inherited one need not.
_DEFINING = ({"type"}, {"each"}, {"count"}, {"sum"}, {"check"}, {"text", "fields"})


def first_release_of(game: str | None) -> Source | None:
    file = files("deckwright.rulesets").joinpath(FIRST_RELEASE).joinpath(f"{game}.yaml")
    return Source(f"{game}.yaml", file.read_text("utf-8")) if game and file.is_file() else None


def names_since(merged: MergedRuleset, wanted: Callable[[KeyPath, Node], bool]) -> dict[KeyPath, Node]:
    """The entries of house rules, at any depth, that their game has today and did not have at first."""
    *houses, game = merged.layers
    shared = {path: node for house in houses for path, node in _shared(house, game, ()) if wanted(path, node)}
    if not shared or not (first := first_release_of(merged.built_in_base)):
        return {}
    root = read_yaml(first)[0]
    return {path: node for path, node in shared.items() if not _has(root, path)}


def names_taken_since(merged: MergedRuleset) -> list[Finding]:
    """Merged with a later namesake that it never meant, a definition could load and mean something else."""
    return [
        ruleset_problem(node.label, f"The game now has a {'.'.join(path)} of its own.", "Rename or remove yours.")
        for path, node in names_since(merged, _is_a_definition).items()
    ]


def _is_a_definition(path: KeyPath, node: Node) -> bool:
    return path[0] not in ("settings", "aids") and any(keys <= node.entries.keys() for keys in _DEFINING)


def _shared(house: Node, game: Node, path: KeyPath) -> Iterator[tuple[KeyPath, Node]]:
    for key, node in house.entries.items():
        if inherited := game.get(key):
            yield (*path, key), node
            yield from _shared(node, inherited, (*path, key))


def _has(node: Node | None, path: KeyPath) -> bool:
    for key in path:
        node = node and node.get(key)
    return node is not None
