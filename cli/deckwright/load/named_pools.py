"""A pool that one file names for another may be any file on this computer. Only a file of cards is quoted or used."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from deckwright.files.paths import is_within
from deckwright.files.workspace import wrong_kind
from deckwright.load.formats.listing import Listing
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, DeckwrightError
from deckwright.model.nodes import Node
from deckwright.model.source import Source

# Each with the line that names it, unless an option does.
NamedFiles = list[tuple[str, Node | None]]

_KEY_OF_CARDS = re.compile(
    r"""(?im)(?:^|[{,])\s*["']?(?:cards|sections)["']?\s*:|(?:^\s*-|\[)\s*\{?\s*["']?name["']?\s*:"""
)
_LIST_ENDINGS = (".txt", ".dec", ".dck")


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


def is_in_doubt(source: Source, listing: Listing, named_at: Node, is_guessed: bool) -> bool:
    """True for a file from afar that only a deck can bear out as a pool. Raises if it is plainly none."""
    # Any mapping with a `name` or an `id` passes for a single card, and with no ruleset anything does.
    mappings = [line.node for line in listing.lines if line.node.entries]
    has_cards = not is_guessed and (len(mappings) > 1 or any(node.source.is_table for node in mappings))
    if has_cards or _says_cards(source) or not (listing.lines or listing.findings):
        return False
    is_near, ending = is_within(source.name, named_at.source.folder), Path(source.name).suffix.lower()
    if not listing.lines or not (is_near or mappings or ending in (*_LIST_ENDINGS, ".yaml", ".yml", ".json")):
        raise _not_cards(source.name, named_at)
    return not (is_near and (ending in _LIST_ENDINGS or bool(mappings)))


def check_holds_cards(listing: Listing, source: Source, named_at: Node) -> None:
    """For a game's source, all of which is shown, so that no deck could bear it out."""
    if is_in_doubt(source, listing, named_at, is_guessed=False):
        raise _not_cards(source.name, named_at)


def check_borne_out(source: Source, named_at: Node, deck: Deck) -> None:
    if not any(entry.card.at.source is source for entry in deck.entries):
        raise _not_cards(source.name, named_at)


def _says_cards(source: Source) -> bool:
    return bool(_KEY_OF_CARDS.search(source.text[:20_000]))
