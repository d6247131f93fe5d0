"""Opens a file as a ruleset's `sources` say that it is to be read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from deckwright.files.paths import is_within, real_path
from deckwright.files.workspace import Workspace
from deckwright.load.folder import SHEETS, WORKBOOKS
from deckwright.load.formats.listing import CardFile, FileOptions, Listing
from deckwright.load.formats.opener import open_card_file
from deckwright.load.formats.sheet import Sheet
from deckwright.load.named_pools import NamedFiles, check_holds_cards, quoting_only_cards
from deckwright.load.ruleset.reader import bare_ruleset
from deckwright.model.finding import DeckwrightError, Finding
from deckwright.model.names import name_key
from deckwright.model.nodes import Node
from deckwright.model.ruleset import CardSource, Ruleset


class SourceFile(CardFile):
    """All of a game's cards that are in one file. A workbook has a part for each entry that names it."""

    def __init__(self, parts: Sequence[CardFile]) -> None:
        first = parts[0]
        super().__init__(first.source)
        self.game, self.name, self.pools, self.language = first.game, first.name, first.pools, first.language
        self._parts = parts

    def listing(self, ruleset: Ruleset, is_card: Callable[[str], bool]) -> Listing:
        return self._joined([part.listing(ruleset, is_card) for part in self._parts])

    def unknown_games_listing(self, ruleset: Ruleset) -> Listing:
        return self._joined([part.unknown_games_listing(ruleset) for part in self._parts])

    def _joined(self, listings: list[Listing]) -> Listing:
        self.source = self._parts[0].source
        joined, *others = listings
        for listing in others:
            joined.lines += listing.lines
            joined.findings += listing.findings
            joined.notes += listing.notes
            joined.incomplete |= listing.incomplete
        for part in self._parts if others else ():
            part.source.is_one_of_several, part.source.is_a_later_tab = True, part.source is not self.source
        return joined


def files_of(sources: Sequence[CardSource]) -> NamedFiles:
    """Each file once, with the line that first names it."""
    firsts = {real_path(source.path): source for source in reversed(sources)}
    return [(source.path, source.place("file")) for source in sources if firsts[real_path(source.path)] is source]


def entries_for(workspace: Workspace, name: str, sources: Sequence[CardSource]) -> list[CardSource]:
    """`name` may end in a tab's."""
    path = real_path(_without_tab(workspace, name)[0])
    return [source for source in sources if real_path(source.path) == path]


def open_as_listed(
    workspace: Workspace, name: str, options: FileOptions, sources: Sequence[CardSource], named_at: Node | None = None
) -> CardFile:
    """Tabs that are asked for take the place of an entry's. A file with no entry is read by the options alone."""
    if not (entries := entries_for(workspace, name, sources)):
        return open_card_file(workspace, name, options, named_at)
    path, tab = _without_tab(workspace, name)
    tabs = (tab,) if tab else options.sheets if path.lower().endswith(WORKBOOKS) else ()
    if not tabs:
        return SourceFile([_open_entry(workspace, path, options, entry, named_at) for entry in entries])
    listing_them = [entry for entry in entries if name_key(tabs[0]) in map(name_key, entry.sheets)]
    fitting = listing_them or [entry for entry in entries if not entry.sheets]
    return open_card_file(workspace, name, replace(options, shape=fitting[0].shape) if fitting else options, named_at)


def open_sources(workspace: Workspace, sources: Sequence[CardSource], options: FileOptions) -> list[CardFile]:
    """Reports every file that cannot be read, and not only the first."""
    files, failures = [], list[Finding]()
    for name, at in files_of(sources):
        is_own_sheet = at and name.lower().endswith(SHEETS) and is_within(name, at.source.folder)
        try:
            with quoting_only_cards((name, None if is_own_sheet else at)):
                files.append(file := open_as_listed(workspace, name, options, sources, at))
                if at and not is_own_sheet:
                    check_holds_cards(file.unknown_games_listing(bare_ruleset()), file.source, at)
        except DeckwrightError as error:
            failures += error.findings
    if failures:
        raise DeckwrightError(*failures)
    return files


def source_as_read(source: CardSource, file: CardFile) -> CardSource:
    """With what had to be guessed written out: the tabs if some are skipped, an unusual shape, and a code page."""
    listing = file.unknown_games_listing(bare_ruleset())
    sheets = [sheet for sheet in dict.fromkeys(line.node.source for line in listing.lines) if isinstance(sheet, Sheet)]
    if any(sheet.sheet_hint for sheet in sheets):
        source = replace(source, sheets=tuple(dict.fromkeys(sheet.tab or "" for sheet in sheets)))
    if len(shapes := {sheet.shape for sheet in sheets}) == 1 and "rows" not in shapes:
        source = replace(source, shape=shapes.pop())
    is_unicode = (file.source.encoding or "utf").lower().startswith("utf") or file.source.text.isascii()
    return source if is_unicode else replace(source, encoding=file.source.encoding)


def _open_entry(
    workspace: Workspace, path: str, options: FileOptions, entry: CardSource, named_at: Node | None
) -> CardFile:
    encoding = entry.encoding or options.encoding
    options = replace(options, sheets=entry.sheets, all_sheets=False, shape=entry.shape, encoding=encoding)
    try:
        return open_card_file(workspace, path, options, named_at)
    except DeckwrightError as error:
        fault = error.findings[0]
        if entry.sheets and fault.rule == "usage":
            message = f"{Path(path).name}: {fault.message}"
            missing_tab = replace(fault, rule="invalid-ruleset", message=message, at=entry.place("sheets"))
            raise DeckwrightError(missing_tab) from None
        if entry.link and not workspace.exists(Path(path)):
            raise DeckwrightError(replace(fault, hint="`deckwright pull` downloads it.")) from None
        raise


def _without_tab(workspace: Workspace, name: str) -> tuple[str, str]:
    path, _, tab = name.partition("#") if not workspace.exists(Path(name)) else (name, "", "")
    return (path, tab) if path.lower().endswith(WORKBOOKS) else (name, "")
