"""Reads pools, each once however many decks use it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from deckwright.files.paths import display_path, real_path
from deckwright.files.workspace import Workspace
from deckwright.load.cards.deck_builder import listing_of, raw_cards_of
from deckwright.load.cards.pool import Pool
from deckwright.load.cards.reader import IDENTIFYING_FIELDS, CardReader, RawCard
from deckwright.load.formats.card_lines import literal_reading
from deckwright.load.formats.listing import CardFile, FileOptions
from deckwright.load.formats.text_file import TextFile
from deckwright.load.named_pools import NamedFiles, is_in_doubt, quoting_only_cards
from deckwright.load.source_files import open_as_listed
from deckwright.model.nodes import Node, node_from
from deckwright.model.source import Source


class ReadPool(NamedTuple):
    pool: Pool
    inner_pools: NamedFiles
    # If it may be no pool at all: its source, and the line that names it.
    in_doubt: tuple[Source, Node] | None


def pools_named_by(workspace: Workspace, file: CardFile) -> NamedFiles:
    return [(display_path(workspace.path_named(node.text, node)), node) for node in file.pools]


def read_pools(workspace: Workspace, named: NamedFiles, reader: CardReader, options: FileOptions) -> Iterator[ReadPool]:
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
) -> ReadPool:
    with quoting_only_cards((name, named_at)):
        file = open_as_listed(workspace, name, options, reader.ruleset.sources, named_at)
        listing, pool = listing_of(file, reader.ruleset, lambda _: False), Pool()
    is_doubted = named_at and is_in_doubt(file.source, listing, named_at, reader.ruleset.is_inferred)
    in_doubt = (file.source, named_at) if named_at and is_doubted else None
    pool.findings, pool.notes = (
        listing.findings,
        [f"{name}: {note}" for note in (file.source.notes if isinstance(file, TextFile) else listing.notes)],
    )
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
    return ReadPool(pool, pools_named_by(workspace, file), in_doubt)
