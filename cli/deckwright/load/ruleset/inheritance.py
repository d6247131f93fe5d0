"""Finds a ruleset's file, and lays it over the rulesets that it extends."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from deckwright.files.paths import display_path, real_path
from deckwright.files.text import decode
from deckwright.files.workspace import Workspace, wrong_kind
from deckwright.load.formats.opener import YAML_ENDINGS
from deckwright.load.yaml.reader import read_yaml
from deckwright.model import limits
from deckwright.model.finding import DeckwrightError, Finding, past_limit
from deckwright.model.names import field_key, listed, misspelling_of, quote, suggest
from deckwright.model.nodes import Node
from deckwright.model.source import Position, Source

_FORMAT_KEY = re.compile(
    r"""(?:^|[{,])[ \t]*["']?format["']?\s*:\s*["']?[0-9]+(?:\.0)?["']?\s*(?:[,}#]|$)""", re.MULTILINE
)
_DROPPABLE = (
    "rules",
    "fields",
    "sections",
    "cost",
    "estimate",
    "choices",
    "abilities",
    "values",
    "deck_values",
    "aids",
)


def ruleset_problem(at: Position | None, message: str, hint: str | None = None) -> Finding:
    return Finding("invalid-ruleset", message, hint, at)


def size_within_limit(node: Node, already: int = 0) -> int:
    """Each value of a ruleset is checked and copied several times, so it may have fewer than a pool."""
    if (size := already + node.size(limits.RULESET_VALUES - already)) > limits.RULESET_VALUES:
        subject = "With its aliases and settings written out, the ruleset has"
        raise past_limit(Position(node.source), subject, limits.RULESET_VALUES, "values")
    return size


@cache
def built_in_games() -> list[str]:
    names = (entry.name for entry in files("deckwright.rulesets").iterdir())
    return sorted(name.removesuffix(".yaml") for name in names if name.endswith(".yaml"))


def locate(workspace: Workspace, game: str, named_at: Node | None = None) -> str:
    """A built-in game's id, or the path of a ruleset file."""
    for known in built_in_games():
        if field_key(known) == field_key(game):
            return known
    path = workspace.path_named(game, named_at) if named_at else Path(game)
    if path.suffix.lower() in YAML_ENDINGS or "/" in game or "\\" in game or workspace.is_file(path):
        return display_path(path)
    games = f"Use {listed(built_in_games(), 'or')}, or the path of a ruleset file."
    nearby = [game + suffix for suffix in YAML_ENDINGS if workspace.is_file(Path(f"{path}{suffix}"))] if game else []
    hint = suggest(game, nearby or built_in_games(), games)
    raise DeckwrightError(Finding("unknown-game", f"There is no game called {quote(game)}.", hint, named_at))


def read_source(workspace: Workspace, location: str, named_at: Position | None) -> Source:
    if location in built_in_games():
        return Source(f"{location}.yaml", files("deckwright.rulesets").joinpath(f"{location}.yaml").read_text("utf-8"))
    source = decode(location, workspace.read(location, named_at))
    if named_at and not _FORMAT_KEY.search(source.text):
        raise wrong_kind(location, "a ruleset", "A ruleset starts with `format: 1` and `id:`.", named_at)
    return source


@dataclass
class MergedRuleset:
    """A ruleset with all that it extends merged in. Each node still knows the file that it came from."""

    root: Node
    problems: list[Finding]
    lineage: list[str]
    # Each file by itself, from the top one down, and the last one's id if it is a built-in game that is extended.
    layers: list[Node]
    built_in_base: str | None = None
    # The settings that the top file adds to those of its base, and the base's own.
    new_settings: dict[str, Node] = field(default_factory=dict)
    inherited_settings: list[str] = field(default_factory=list)

    @property
    def own_layers(self) -> list[Node]:
        return self.layers[:-1] if self.built_in_base else self.layers


def read_merged(
    workspace: Workspace, source: Source, edition: Source | None = None, extending: tuple[Path, ...] = ()
) -> MergedRuleset:
    """`edition` stands in for the built-in game that is extended."""
    root, duplicates = read_yaml(source)
    problems = [replace(found, rule="invalid-ruleset") for found in duplicates]
    if not root.entries or ("id" not in root.entries and root.get("cards")):
        message = "The ruleset is empty." if root.value is None else "This is not a ruleset."
        raise DeckwrightError(
            ruleset_problem(Position(source), message, "A ruleset starts with `format: 1` and `id:`.")
        )
    size_within_limit(root)
    for key, example in (("format", "1"), ("id", "my-game")):
        if not ((node := root.get(key)) and node.value):
            problems.append(ruleset_problem(root, f"The ruleset has no `{key}`.", f"Add `{key}: {example}`."))
            root.entries[key] = root.holding(example)
    lineage = [(root.get("id") or root).text]
    if not (extends := root.entries.get("extends")) or not extends.text:
        return MergedRuleset(root, problems, lineage, [root])

    location, chain = locate(workspace, extends.text, extends), (*extending, real_path(source.name))
    if real_path(location) in chain or len(chain) > limits.NESTING:
        message = f"Extending {extends.text} leads in a circle, or through more than {limits.NESTING} files."
        raise DeckwrightError(ruleset_problem(extends, message, "Extend a ruleset that does not extend this one."))
    is_built_in = location in built_in_games()
    base_source = edition if edition and is_built_in else read_source(workspace, location, extends)
    base = read_merged(workspace, base_source, edition, chain)
    inherited = base.root.entry("settings")
    settings = root.entry("settings").entries
    return MergedRuleset(
        _merge(base.root, root, (), problems),
        base.problems + problems,
        lineage + base.lineage,
        [root, *base.layers],
        location if is_built_in else base.built_in_base,
        {name: node for name, node in settings.items() if not inherited.get(name)},
        list(inherited.entries),
    )


def laid_over(base: Source, merged: MergedRuleset) -> MergedRuleset:
    return replace(merged, root=_merge(read_yaml(base)[0], merged.root, (), merged.problems))


def _merge(base: Node, change: Node, path: tuple[str, ...], problems: list[Finding]) -> Node:
    if not isinstance(base.value, dict) or not isinstance(change.value, dict):
        return change
    merged = dict(base.value)
    known = {field_key(key): key for key in merged}
    for written, node in change.value.items():
        key = written if written in merged else known.get(field_key(written), written)
        is_new_entry = key not in merged and len(path) > 1 and path[0] == "settings" and node.label.style == "plain"
        if is_new_entry and (near := misspelling_of(key, base.value)):
            hint = f"Did you mean {quote(near)}? To add it all the same, put it in quotes."
            problems.append(ruleset_problem(node.label, f"The setting {'.'.join(path[1:])} has no {key}.", hint))
        elif node.value is not None or path[:1] == ("settings",):
            merged[key] = _merge(merged[key], node, (*path, key), problems) if key in merged else node
        elif not node.source.line(node.line)[node.column - 1 :].startswith(("null", "~")):
            # A heading with nothing under it, perhaps only comments, changes nothing.
            merged.setdefault(key, node)
        elif merged.pop(key, None) is None and len(path) == 1 and path[0] in _DROPPABLE:
            message = f"There is no {written} under `{path[0]}` to drop."
            problems.append(ruleset_problem(node.label, message, suggest(written, base.value)))
    return change.holding(merged)
