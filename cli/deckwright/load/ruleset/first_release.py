"""The built-in games as first released, and the names that house rules share with what a game has gained since."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from deckwright.load.yaml.reader import read_yaml
from deckwright.model.nodes import Node
from deckwright.model.source import Source

# An entry with all the keys of one of these says what a thing is, where a change to an inherited one need not.
_DEFINING = ({"type"}, {"each"}, {"count"}, {"sum"}, {"check"}, {"text", "fields"})

Names = dict[tuple[str, ...], Node]


def first_release_of(game: str) -> Source | None:
    file = files("deckwright.rulesets").joinpath("first-release").joinpath(f"{game}.yaml")
    return Source(f"{game}.yaml", file.read_text("utf-8")) if file.is_file() else None


def shared_names(layers: Sequence[Node]) -> Names:
    """Every entry of the house rules, at any depth, that the last of the layers has too."""
    return {path: node for house in layers[:-1] for path, node in _shared(house, layers[-1], ())}


def _shared(house: Node, game: Node, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Node]]:
    for key, node in house.entries.items():
        if inherited := game.get(key):
            yield (*path, key), node
            yield from _shared(node, inherited, (*path, key))


def definitions(names: Names) -> Names:
    return {
        path: node
        for path, node in names.items()
        if path[0] not in ("settings", "aids") and any(keys <= node.entries.keys() for keys in _DEFINING)
    }


def added_since(first: Source, names: Names) -> Names:
    root = read_yaml(first)[0] if names else None
    return {path: node for path, node in names.items() if not _has(root, path)}


def _has(node: Node | None, path: tuple[str, ...]) -> bool:
    for key in path:
        node = node and node.get(key)
    return node is not None
