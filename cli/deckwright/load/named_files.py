"""Opens the files of cards that a ruleset names as its `sources`, or a deck as its pools.

A stranger's file may name any file on this computer, so only a file of cards is quoted or used.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckwright.files.paths import display_path, is_within, real_path
from deckwright.files.workspace import Workspace, wrong_kind
from deckwright.load.cards.deck_builder import listing_of, raw_cards_of
from deckwright.load.cards.pool import Pool
from deckwright.load.cards.reader import IDENTIFYING_FIELDS, CardReader, RawCard
from deckwright.load.folder_contents import SHEETS, WORKBOOKS
from deckwright.load.formats.card_lines import literal_reading
from deckwright.load.formats.listing import CardFile, FileOptions, IsCard, Listing, in_no_pool
from deckwright.load.formats.opener import LIST_ENDINGS, YAML_ENDINGS, open_card_file, without_tab
from deckwright.load.ruleset.reader import bare_ruleset
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, DeckwrightError, all_or_faults
from deckwright.model.names import name_key
from deckwright.model.nodes import Node, node_from
from deckwright.model.ruleset import CardSource, Ruleset
from deckwright.model.source import Source

# Each with the line that names it, unless an option does.
NamedFiles = list[tuple[str, Node | None]]

_KEY_OF_CARDS = re.compile(
    r"""(?im)(?:^|[{,])\s*["']?(?:cards|sections)["']?\s*:|(?:^\s*-|\[)\s*\{?\s*["']?name["']?\s*:"""
)


class SourceFile(CardFile):
    """All of a game's cards that are in one file. A workbook has a part for each entry that names it."""

    def __init__(self, parts: Sequence[CardFile]) -> None:
        first = parts[0]
        super().__init__(first.source)
        self.game, self.name, self.pools, self.language = first.game, first.name, first.pools, first.language
        self._parts = parts

    def listing(self, ruleset: Ruleset, is_card: IsCard = in_no_pool) -> Listing:
        joined, *others = (part.listing(ruleset, is_card) for part in self._parts)
        self.source = self._parts[0].source
        for listing in others:
            joined.add(listing)
        for part in self._parts if others else ():
            part.source.is_one_of_several, part.source.is_a_later_tab = True, part.source is not self.source
        return joined


def files_of(sources: Sequence[CardSource]) -> NamedFiles:
    """Each file once, with the line that first names it."""
    firsts = {real_path(source.path): source for source in reversed(sources)}
    return [(source.path, source.place("file")) for source in sources if firsts[real_path(source.path)] is source]


def entries_for(workspace: Workspace, name: str, sources: Sequence[CardSource]) -> list[CardSource]:
    """`name` may end in a tab's."""
    path = real_path(without_tab(workspace, name)[0])
    return [source for source in sources if real_path(source.path) == path]


def open_as_listed(
    workspace: Workspace, name: str, options: FileOptions, sources: Sequence[CardSource], named_at: Node | None = None
) -> CardFile:
    """Tabs that are asked for take the place of an entry's. A file with no entry is read by the options alone."""
    if not (entries := entries_for(workspace, name, sources)):
        return open_card_file(workspace, name, options, named_at)
    path, tab = without_tab(workspace, name)
    tabs = (tab,) if tab else options.sheets if path.lower().endswith(WORKBOOKS) else ()
    if not tabs:
        return SourceFile([_open_entry(workspace, path, options, entry, named_at) for entry in entries])
    listing_them = [entry for entry in entries if name_key(tabs[0]) in map(name_key, entry.sheets)]
    fitting = listing_them or [entry for entry in entries if not entry.sheets]
    return open_card_file(workspace, name, replace(options, shape=fitting[0].shape) if fitting else options, named_at)


def open_sources(workspace: Workspace, sources: Sequence[CardSource], options: FileOptions) -> list[CardFile]:
    def opened(named: tuple[str, Node | None]) -> CardFile:
        name, at = named
        is_own_sheet = at and name.lower().endswith(SHEETS) and is_within(name, at.source.folder)
        with quoting_only_cards((name, None if is_own_sheet else at)):
            file = open_as_listed(workspace, name, options, sources, at)
            if at and not is_own_sheet:
                _check_holds_cards(file.listing(bare_ruleset()), file.source, at)
        return file

    return all_or_faults(opened, files_of(sources))


def source_as_read(source: CardSource, file: CardFile) -> CardSource:
    """With what had to be guessed written out: the tabs if some are skipped, an unusual shape, and a code page."""
    from deckwright.load.formats.sheet import Sheet

    listing = file.listing(bare_ruleset())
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
    sheets = entry.sheets or options.sheets
    options = replace(options, sheets=sheets, all_sheets=False, shape=entry.shape, encoding=encoding)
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


class PoolFile(NamedTuple):
    pool: Pool
    inner_pools: NamedFiles
    # If it may be no pool at all: its source, and the line that names it.
    in_doubt: tuple[Source, Node] | None


def pools_named_by(workspace: Workspace, file: CardFile) -> NamedFiles:
    return [(display_path(workspace.path_named(node.text, node)), node) for node in file.pools]


def read_pools(workspace: Workspace, named: NamedFiles, reader: CardReader, options: FileOptions) -> Iterator[PoolFile]:
    """The named pools, and any that those name in turn."""
    seen, waiting = set(), list(named)
    while waiting:
        name, named_at = waiting.pop(0)
        if (path := real_path(name)) not in seen:
            seen.add(path)
            work = partial(_read_pool, workspace, name, named_at, reader, options)
            read = workspace.remember((path, reader, options, named_at and named_at.source.folder), work)
            waiting += read.inner_pools
            yield read


def _read_pool(
    workspace: Workspace, name: str, named_at: Node | None, reader: CardReader, options: FileOptions
) -> PoolFile:
    with quoting_only_cards((name, named_at)):
        file = open_as_listed(workspace, name, options, reader.ruleset.sources, named_at)
        listing, pool = listing_of(file, reader.ruleset, in_no_pool), Pool()
    is_doubted = named_at and _is_in_doubt(file.source, listing, named_at, reader.ruleset.is_inferred)
    in_doubt = (file.source, named_at) if named_at and is_doubted else None
    pool.findings = listing.findings
    pool.notes = [f"{name}: {note}" for note in (file.source.notes if file.is_plain_text else listing.notes)]
    mentions = []
    for place, raw in enumerate(raw_cards_of(listing, reader), 1):
        if not isinstance(raw, RawCard):
            mentions.append(reader.raw_card(node_from({"name": literal_reading(raw.text).name}, raw), place))
        elif raw.values.keys() <= IDENTIFYING_FIELDS:
            mentions.append(raw)
        else:
            pool.add(raw)
    # A bare name defines a card only if nothing better does.
    for raw in [] if file.pools else mentions:
        if not (pool.with_id(raw.id) if "id" in raw.values else pool.with_name(raw.name)):
            pool.add(raw)
    return PoolFile(pool, pools_named_by(workspace, file), in_doubt)


def _not_cards(name: str, named_at: Node) -> DeckwrightError:
    hint = f"If it is meant to be one, `deckwright validate {name} --as-pool` says what is wrong with it."
    return wrong_kind(name, "a file of this game's cards", hint, named_at)


@contextmanager
def quoting_only_cards(*pools: tuple[str, Node | None]) -> Iterator[None]:
    """Around the reading of pools, each with the line that names it, for the faults that stop that."""
    try:
        yield
    except CardsError as error:
        quoted = {found.at.source.name: found.at.source for found in error.findings if found.at and found.line}
        for name, named_at in pools:
            if named_at and name in quoted and not _says_cards(quoted[name]):
                raise _not_cards(name, named_at) from None
        raise


def _is_in_doubt(source: Source, listing: Listing, named_at: Node, is_guessed: bool) -> bool:
    """True for a file from afar that only a deck can bear out as a pool. Raises if it is plainly none."""
    # Any mapping with a `name` or an `id` passes for a single card, and with no ruleset anything does.
    mappings = [line.node for line in listing.lines if line.node.entries]
    has_cards = not is_guessed and (len(mappings) > 1 or any(node.source.is_table for node in mappings))
    if has_cards or _says_cards(source) or not (listing.lines or listing.findings):
        return False
    is_near, ending = is_within(source.name, named_at.source.folder), Path(source.name).suffix.lower()
    if not listing.lines or not (is_near or mappings or ending in (*LIST_ENDINGS, *YAML_ENDINGS)):
        raise _not_cards(source.name, named_at)
    return not (is_near and (ending in LIST_ENDINGS or bool(mappings)))


def _check_holds_cards(listing: Listing, source: Source, named_at: Node) -> None:
    """For a game's source, all of which is shown, so that no deck could bear it out."""
    if _is_in_doubt(source, listing, named_at, is_guessed=False):
        raise _not_cards(source.name, named_at)


def check_borne_out(source: Source, named_at: Node, deck: Deck) -> None:
    if not any(entry.card.at.source is source for entry in deck.entries):
        raise _not_cards(source.name, named_at)


def _says_cards(source: Source) -> bool:
    return bool(_KEY_OF_CARDS.search(source.text[:20_000]))
