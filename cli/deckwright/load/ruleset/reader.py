"""The steps from a game's name to its `Ruleset`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, reduce
from typing import Any

from deckwright.files.workspace import Workspace
from deckwright.load.ruleset.fields import FieldCompleter, with_built_in_fields
from deckwright.load.ruleset.first_release import first_release_of, names_taken_since
from deckwright.load.ruleset.inheritance import (
    MergedRuleset,
    built_in_games,
    laid_over,
    locate,
    read_merged,
    read_source,
    ruleset_problem,
)
from deckwright.load.ruleset.references import ReferenceCheck
from deckwright.load.ruleset.settings import Substitution, change_settings, read_settings, unquote_numbers
from deckwright.load.ruleset.sources import read_columns, read_sources
from deckwright.load.ruleset.structure import node_at, read_structure
from deckwright.load.values.reader import ValueReader
from deckwright.model.finding import CardsError, DeckwrightError, Finding
from deckwright.model.names import field_key, listed, suggest
from deckwright.model.nodes import Node
from deckwright.model.ruleset import MAIN, CardSource, Role, Ruleset, RulesetFile, Section
from deckwright.model.source import Source
from deckwright.model.wording import Wording

_SCHEMA_GROUPS = ("fields", "choices", "setting_types", "abilities")
_GUESSED_LOOK = ("color_by", "symbol_by", "subtitle", "stats", "text", "groups", "back")
# Gives the ruleset that is worked out from the columns of some sources.
Guesser = Callable[[list[CardSource], Mapping[str, Role]], Source]


def load_ruleset(
    game: str,
    settings: Mapping[str, object] | None = None,
    named_at: Node | None = None,
    workspace: Workspace | None = None,
    guess: Guesser | None = None,
) -> Ruleset:
    """`game` is a built-in id or a path, which is relative to `named_at` if a file names it."""
    workspace = workspace or Workspace()
    location = locate(workspace, game, named_at)
    try:
        ruleset = read_ruleset(read_source(workspace, location, named_at), settings, workspace, guess)
    except CardsError as error:
        # An unreadable ruleset stops the command; it is no verdict on the deck.
        raise DeckwrightError(*error.findings) from None
    ruleset.file = None if location in built_in_games() else location
    return ruleset


def sources_of(workspace: Workspace, game: str, problems: list[Finding]) -> list[CardSource]:
    """For a job that needs no more of the ruleset, or must work while the files are missing."""
    merged = read_merged(workspace, read_source(workspace, locate(workspace, game), None))
    return read_sources(workspace, merged.root, problems)


@cache
def bare_ruleset() -> Ruleset:
    """For listing a file whose game is not known."""
    return replace(read_ruleset(Source("", "format: 1\nid: cards")), is_bare=True)


def read_ruleset(
    source: Source,
    changes: Mapping[str, object] | None = None,
    workspace: Workspace | None = None,
    guess: Guesser | None = None,
) -> Ruleset:
    """A ruleset that lists `sources`, and has `columns` or no `fields`, is laid over the `guess`."""
    workspace = workspace or Workspace()
    merged = read_merged(workspace, source)
    sources = read_sources(workspace, merged.root, merged.problems)
    lacks_fields = merged.root.entry("fields").value is None
    columns = read_columns(merged.root, merged.problems)
    is_guessed = bool(guess and sources and (lacks_fields or columns is not None))
    if guess and is_guessed:
        if merged.problems:
            raise DeckwrightError(*merged.problems)
        guessed = guess(sources, columns or {})
        source.notes += [note + _overruling(merged.root) for note in guessed.notes]
        merged = laid_over(guessed, merged)
    if names_taken_since(merged):
        _refuse_if_outdated(workspace, source)
    try:
        ruleset = _build(source, merged, changes, is_guessed)
    except DeckwrightError:
        _refuse_if_outdated(workspace, source)
        raise
    ruleset.sources = sources
    return ruleset


def _overruling(root: Node) -> str:
    """A last line for the note on guessed columns, if the ruleset has keys that replace some of the guess."""
    keys = ["`resources`"] * ("resources" in root.entries)
    keys += [f"`print.{key}`" for key in _GUESSED_LOOK if key in root.entry("print").entries]
    return f"\n  That is the guess, which gives way to the ruleset's own {listed(keys)}." if keys else ""


def misfits_of(workspace: Workspace, source: Source) -> list[Finding]:
    """What keeps house rules from extending a built-in game of today, if they do fit its first release."""
    merged = read_merged(workspace, source)
    if not (first := first_release_of(merged.built_in_base)):
        return []
    misfits = names_taken_since(merged) or _faults(source, merged)
    return misfits if misfits and not _faults(source, read_merged(workspace, source, first)) else []


def _faults(source: Source, merged: MergedRuleset) -> list[Finding]:
    try:
        _build(source, merged, None)
    except DeckwrightError as error:
        return error.findings
    return []


def _refuse_if_outdated(workspace: Workspace, source: Source) -> None:
    if misfits := misfits_of(workspace, source):
        advice = f"If these house rules were written for an earlier release, run `deckwright upgrade {source.name}`."
        first, *others = misfits
        raise DeckwrightError(replace(first, hint=f"{first.hint or ''} {advice}".strip()), *others) from None


def _build(
    source: Source, merged: MergedRuleset, changes: Mapping[str, object] | None, has_guessed_fields: bool = False
) -> Ruleset:
    root, problems = merged.root, merged.problems
    for key in ("cost", "estimate"):
        if (formula := root.entries.get(key)) and formula.text:
            root.entries[key] = formula.holding({key: formula})
    setting_nodes = root.entry("settings")
    changed_paths = change_settings(setting_nodes, changes or {}, root.entries.get("setting_types"))
    substitution = Substitution(setting_nodes)
    for group in root.entries.keys() & _SCHEMA_GROUPS:
        root.entries[group] = substitution.within(root.entries[group])
    problems += substitution.problems

    spec, faulty = read_structure(root, problems)
    reader = ValueReader(spec.abilities)
    _complete(spec, root, FieldCompleter(reader, problems))
    unquote_numbers(setting_nodes, root, spec)
    settings = read_settings(setting_nodes, spec.setting_types, reader, problems)
    ruleset = Ruleset(spec.id, spec.title or spec.id, settings, spec, with_built_in_fields(spec, root, problems))
    ruleset.lineage, ruleset.text, ruleset.has_guessed_fields = merged.lineage, source.text, has_guessed_fields
    ruleset.notes = [f"{source.name}: {note}" for note in source.notes]
    ruleset.print_node, ruleset.aids_node = node_at(root, "print"), root.get("aids") or root.holding(None)

    references = ReferenceCheck(ruleset, root, faulty)
    problems += references.check()
    if problems := problems or _unread_settings(merged, substitution.used | references.used_settings):
        # A bad setting is found both where it is used and where it is declared.
        distinct = {(found.file, found.line, found.column, found.hint): found for found in problems}
        raise DeckwrightError(*(_blamed_on(source, found) for found in distinct.values()))
    ruleset.changed_settings = {".".join(path): reduce(_step_into, path, settings) for path in changed_paths}
    return ruleset


def _blamed_on(source: Source, finding: Finding) -> Finding:
    """A line of a base ruleset may be wrong only because of what the house rules change."""
    if not finding.line or finding.file == source.name:
        return finding
    return replace(
        finding,
        hint=f"{source.name} inherits this, and can change it or drop it with null. {finding.hint or ''}".strip(),
    )


def _step_into(table: Any, key: str) -> Any:
    return table.get(key) if isinstance(table, dict) else None


def _complete(spec: RulesetFile, root: Node, completer: FieldCompleter) -> None:
    for verb, ability in spec.abilities.items():
        for name, field in ability.fields.items():
            completer.complete(field, node_at(root, "abilities", verb, "fields", name), name)
        if ability.required is None:
            ability.required = [name for name in Wording(ability.text).essential_names if name in ability.fields]
    for group in ("fields", "choices", "setting_types"):
        for name, field in getattr(spec, group).items():
            completer.complete(field, node_at(root, group, name), name)
    spec.sections = {MAIN: Section.model_construct()} | spec.sections


def _unread_settings(merged: MergedRuleset, used: set[str]) -> list[Finding]:
    """In house rules, a new setting that nothing reads or declares is a misspelling that would change nothing."""
    declared = node_at(merged.root, "setting_types").entries if merged.root.get("setting_types") else {}
    return [
        ruleset_problem(
            node.label,
            f"The game has no setting called {name}, and no rule here reads it.",
            suggest(name, merged.inherited_settings),
        )
        for name, node in merged.new_settings.items()
        if field_key(name) not in used and name not in declared
    ]
