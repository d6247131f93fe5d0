"""Opens decks under one set of options, reading each ruleset and pool once however many decks use it."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

from deckwright.load.card_lines import literal_reading
from deckwright.load.card_reader import IDENTIFYING_FIELDS, CardReader, Draft
from deckwright.load.deck_builder import DeckBuilder, drafts_of
from deckwright.load.files import STANDARD_INPUT, display_path
from deckwright.load.formats.listing import CardFile
from deckwright.load.formats.opener import open_card_file
from deckwright.load.nodes import Node, node_from
from deckwright.load.pool import Pool, Pools
from deckwright.load.resolver import Resolver
from deckwright.load.ruleset.documents import built_in_games, locate
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, usage_error
from deckwright.model.names import listed
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position

_Result = TypeVar("_Result")


class Loader:
    def __init__(
        self,
        game: str | None = None,
        pools: Sequence[str] = (),
        choices: Mapping[str, object] | None = None,
        settings: Mapping[str, object] | None = None,
        sheet: str | None = None,
        pool_only: bool = False,
    ) -> None:
        if pool_only and not pools:
            raise usage_error("--pool-only needs a pool.", "Add --pool FILE.")
        self._game = game
        self._pool_names = pools
        self._choices = choices or {}
        self._settings = settings or {}
        self._sheet = sheet
        self._pool_only = pool_only
        self._done: dict[object, object] = {}
        self._resolvers: WeakKeyDictionary[Deck, Resolver] = WeakKeyDictionary()

    def _once(self, key: object, work: Callable[[], _Result]) -> _Result:
        """A failure is remembered too, so that a broken pool is not read again for each deck."""
        if key not in self._done:
            try:
                self._done[key] = work()
            except DeckwrightError as error:
                self._done[key] = error
        if isinstance(result := self._done[key], DeckwrightError):
            raise result
        return result  # type: ignore[return-value]

    def open(self, name: str) -> CardFile:
        return open_card_file(name, self._sheet)

    def deck(self, name: str) -> Deck:
        return self.deck_from(self.open(name))

    def deck_from(self, file: CardFile) -> Deck:
        if (reader := self._reader_for(file)) is None:
            hint = f"Pass --game with {listed(built_in_games(), 'or')}, or with a ruleset file."
            hint += f" For a game of your own, `deckwright new game my-game.yaml --from {file.source.name}` writes one."
            raise DeckwrightError(Finding("unknown-game", "The file names no game.", hint, Position(file.source)))
        return self._build(file, reader)

    def all_of(self, read: Callable[[str], Deck], names: Sequence[str]) -> list[Deck]:
        """Reports every file that cannot be read, and not only the first."""
        decks, failures = [], list[Finding]()
        for name in names:
            try:
                decks.append(read(name))
            except CardsError as error:
                failures += error.findings
        if failures:
            raise CardsError(*failures)
        return decks

    def deck_under(self, ruleset: Ruleset, file: CardFile) -> Deck:
        return self._build(file, self._once(ruleset, lambda: CardReader(ruleset)))

    def draft(self, name: str) -> Deck:
        """Like `deck`, but for a file that names no game, a ruleset is worked out from its columns."""
        return self._draft_from(self.open(name))

    def _draft_from(self, file: CardFile) -> Deck:
        if self._reader_for(file):
            return self.deck_from(file)
        from deckwright.load.inference import infer

        pools = [open_card_file(pool, self._pool_sheet(file), named_at) for pool, named_at in self._pools_of(file)]
        if reader := next(filter(None, map(self._reader_for, pools)), None):
            return self._build(file, reader)
        inference = infer([*pools, file])
        ruleset = inference.ruleset(dict(self._settings))
        ruleset.is_inferred = True
        deck = self.deck_under(ruleset, file)
        deck.notes.append(f"No game is named, so the columns are read like this:{inference.explanation}")
        return deck

    def pool_cards(self, deck: Deck) -> tuple[list[Card], list[Finding]]:
        """The sound cards of a deck's pools, and a fault of each other one."""
        resolver = self._resolvers[deck]
        cards, faults = resolver.usable_pool_cards()
        deck.namesakes.update(filter(resolver.has_namesake, cards))
        return cards, faults

    def with_pools(self, pools: Sequence[str]) -> "Loader":
        return Loader(self._game, pools, self._choices, self._settings, self._sheet)

    def without_choices(self) -> "Loader":
        return Loader(self._game, self._pool_names, None, self._settings, self._sheet)

    def earlier_version(self, name: str, current: Deck) -> Deck:
        """An old copy of a deck's file, which may since have been moved away from its pools and art."""
        file = self.open(name)
        file.source.home = current.at.source.folder
        if self._reader_for(file) or current.ruleset.is_inferred:
            return self._draft_from(file)
        return self.deck_under(current.ruleset, file)

    def _build(self, file: CardFile, reader: CardReader) -> Deck:
        named = self._pools_of(file)
        pools = Pools(self._pools(list(named), reader, self._pool_sheet(file)))
        builder = DeckBuilder(file, reader, pools, self._pool_only)
        deck = builder.build(self._choices)
        self._resolvers[deck] = builder.resolver
        deck.pools = list({Path(name).absolute(): Path(name) for name, _ in named if name != STANDARD_INPUT}.values())
        return deck

    def _pool_sheet(self, file: CardFile) -> str | None:
        """--sheet is for the deck if that is a workbook, and otherwise for its pools."""
        return None if file.source.is_table else self._sheet

    def _reader_for(self, file: CardFile) -> CardReader | None:
        """The reader for the file's game, or None if neither it nor the options name one."""
        game, named_at = (self._game, None) if self._game or not file.game else (file.game.text, file.game)
        if not game:
            return None
        return self._once(
            ("ruleset", locate(game, named_at)), lambda: CardReader(load_ruleset(game, self._settings, named_at))
        )

    def _pools_of(self, file: CardFile) -> list[tuple[str, Node | None]]:
        return [*([] if self._pool_only else _named_pools(file)), *((name, None) for name in self._pool_names)]

    def _pools(self, waiting: list[tuple[str, Node | None]], reader: CardReader, sheet: str | None) -> Iterator[Pool]:
        """The named pools, and any that those name in turn."""
        seen = set()
        while waiting:
            name, named_at = waiting.pop(0)
            if (path := os.path.realpath(name)) not in seen:
                seen.add(path)
                pool, inner = self._once((path, reader, sheet), partial(self._read_pool, name, named_at, reader, sheet))
                waiting += inner
                yield pool

    def _read_pool(
        self, name: str, named_at: Node | None, reader: CardReader, sheet: str | None
    ) -> tuple[Pool, list[tuple[str, Node | None]]]:
        file = open_card_file(name, sheet, named_at)
        listing, pool = file.listing(reader.ruleset, lambda _: False), Pool()
        pool.findings, pool.notes = (
            listing.findings,
            [f"{name}: {note}" for note in listing.notes if file.source.is_table],
        )
        mentions = []
        for place, draft in enumerate(drafts_of(listing, reader), 1):
            if not isinstance(draft, Draft):
                mentions.append(reader.draft(node_from({"name": literal_reading(draft.text).name}, draft), place))
            elif draft.values.keys() <= IDENTIFYING_FIELDS:
                mentions.append(draft)
            else:
                pool.add(draft)
        # A bare name defines a card only if nothing better does.
        for draft in [] if file.pools else mentions:
            if not (pool.with_id(draft.id) if "id" in draft.values else pool.with_name(draft.name)):
                pool.add(draft)
        return pool, _named_pools(file)


def _named_pools(file: CardFile) -> list[tuple[str, Node | None]]:
    return [(display_path(file.source.resolve(node.text)), node) for node in file.pools]
