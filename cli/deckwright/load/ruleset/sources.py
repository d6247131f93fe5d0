"""A ruleset's `sources`, with their paths followed, and its `columns`. No cards are read here."""

from pathlib import Path

from deckwright.files.paths import display_path, real_path
from deckwright.files.text import check_encoding
from deckwright.files.workspace import Workspace
from deckwright.load.folder_contents import SHEETS, TEXTS, WORKBOOKS, is_ruleset
from deckwright.load.ruleset.inheritance import ruleset_problem
from deckwright.load.ruleset.structure import node_at, read_structure
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import listed, name_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import CardSource, Role, RulesetFile, SourceSpec


def read_sources(workspace: Workspace, root: Node, problems: list[Finding]) -> list[CardSource]:
    """Whatever state the rest of the ruleset is in."""
    nodes = [node for node in root.entry("sources").items if node.value is not None]
    sources: list[CardSource] = []
    for node in nodes:
        try:
            spec = _read_alone(root, "sources", node.holding([node]), problems)
            sources += [_source(workspace, each, node, sources) for each in spec.sources]
        except DeckwrightError as error:
            problems += error.findings
    return sources


def read_columns(root: Node, problems: list[Finding]) -> dict[str, Role] | None:
    """None if the ruleset has no such key."""
    if (node := root.entry("columns")).value is None:
        return None
    if not root.entry("sources").value:
        problems.append(
            ruleset_problem(node.label, "`columns` are those of `sources`.", "List the cards' files there.")
        )
    return _read_alone(root, "columns", node, problems).columns


def _read_alone(root: Node, key: str, node: Node, problems: list[Finding]) -> RulesetFile:
    alone = root.holding({"format": root.holding("1"), "id": root.holding("game"), key: node})
    return read_structure(alone, problems)[0]


def _source(workspace: Workspace, spec: SourceSpec, node: Node, earlier: list[CardSource]) -> CardSource:
    def problem(key: str, message: str, hint: str | None) -> DeckwrightError:
        return DeckwrightError(ruleset_problem(node_at(node, key), message, hint))

    path, ending = workspace.path_named(spec.file, node_at(node, "file")), Path(spec.file.strip()).suffix.lower()
    if ending not in (*SHEETS, *TEXTS):
        hint = "Tabs go under `sheets`." if "#" in spec.file else f"Name a file that ends in {listed(SHEETS, 'or')}."
        raise problem("file", f"{spec.file} is no file of cards.", hint)
    if is_ruleset(path, workspace):
        raise problem("file", f"{spec.file} is a ruleset, and no file of cards.", "A ruleset goes under `extends`.")
    for other in (each for each in earlier if real_path(each.path) == real_path(path)):
        if not (spec.sheets and other.sheets) or {*map(name_key, spec.sheets)} & {*map(name_key, other.sheets)}:
            hint = "List a file once, or give each entry its own `sheets`."
            raise problem("file", f"{spec.file} is already listed, so its cards would count twice.", hint)
    if spec.sheets and ending not in WORKBOOKS:
        raise problem("sheets", f"{spec.file} is no workbook, so it has no tabs.", "Remove `sheets`.")
    if spec.encoding:
        try:
            check_encoding(spec.encoding)
        except DeckwrightError as error:
            raise problem("encoding", error.findings[0].message, error.findings[0].hint) from None
    return CardSource(display_path(path), tuple(spec.sheets), spec.shape, spec.encoding, spec.link, node)
