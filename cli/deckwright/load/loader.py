"""Opens decks under one set of options, reading each ruleset and pool once however many decks use it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from deckwright.files.paths import STANDARD_INPUT, display_path, real_path
from deckwright.files.text import check_encoding
from deckwright.files.workspace import Workspace
from deckwright.load.cards.deck_builder import DeckBuilder, listing_of, raw_cards_of
from deckwright.load.cards.pool import Pool, Pools
from deckwright.load.cards.reader import IDENTIFYING_FIELDS, CardReader, RawCard
from deckwright.load.folder import contents_of as contents_of
from deckwright.load.formats.card_lines import literal_reading
from deckwright.load.formats.languages import check_language
from deckwright.load.formats.listing import CardFile, FileOptions
from deckwright.load.formats.opener import open_card_file
from deckwright.load.formats.text_file import TextFile
from deckwright.load.named_pools import check_borne_out, is_in_doubt, quoting_only_cards
from deckwright.load.ruleset.inheritance import built_in_games, locate
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.load.shipped import namesake_notes, open_file_or_starter
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, usage_error
from deckwright.model.names import listed
from deckwright.model.nodes import Node, node_from
from deckwright.model.options import option
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Position, Source
from deckwright.model.values import show

DeckOrFile = Deck | str


class _ReadPool(NamedTuple):
    pool: Pool
    inner_pools: list[tuple[str, Node | None]]
    # If it may be no pool at all: its source, and the line that names it.
    in_doubt: tuple[Source, Node] | None


@dataclass(frozen=True, eq=False)
class Loader:
    """Wherever a file's name is taken, a deck that is already open may stand in its place."""

    game: str | None = None
    pools: Sequence[str] = ()
    choices: Mapping[str, object] = field(default_factory=dict)
    settings: Mapping[str, object] = field(default_factory=dict)
    sheet: str | Sequence[str] | None = None
    pool_only: bool = False
    workspace: Workspace = field(default_factory=Workspace)
    all_sheets: bool = False
    encoding: str | None = None
    language: str | None = None
    # A designer's own game, for the jobs that play matches. Only they run it.
    engine_file: str | None = None

    def __post_init__(self) -> None:
        if self.pool_only and not self.pools:
            raise usage_error(f"{option('pool_only', True)} needs a pool.", f"Add {option('pools', 'FILE')}.")
        if self.encoding:
            check_encoding(self.encoding)
        if self.language:
            check_language(self.language)

    @property
    def _file_options(self) -> FileOptions:
        sheets = [self.sheet] if isinstance(self.sheet, str) else self.sheet or ()
        return FileOptions(tuple(filter(None, sheets)), self.all_sheets, self.encoding, self.language)

    def open(self, name: str) -> CardFile:
        return open_file_or_starter(self.workspace, name, self._file_options)

    def ruleset(self, game: str) -> Ruleset:
        return self._reader(game, None).ruleset

    def deck(self, name: DeckOrFile) -> Deck:
        if isinstance(name, Deck):
            return name
        if (reader := self._reader_for(file := self.open(name))) is None:
            hint = f"Pass {_game_hint()} For a game of your own, "
            hint += f"`deckwright new game my-game.yaml --from {file.source.name}` writes one."
            raise DeckwrightError(Finding("unknown-game", "The file names no game.", hint, Position(file.source)))
        return self._build(file, reader)

    def typed_deck(self, file: CardFile) -> Deck:
        """For cards that are given as options, and so cannot name their game."""
        if (reader := self._reader_for(file)) is None:
            raise usage_error("No game is named.", f"Pass {_game_hint()}")
        return self._build(file, reader)

    def all_of(self, read: Callable[[DeckOrFile], Deck], names: Sequence[DeckOrFile]) -> list[Deck]:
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
        return self._build(file, self.workspace.remember(ruleset, lambda: CardReader(ruleset)))

    def deck_or_sheet(self, name: DeckOrFile) -> Deck:
        """Like `deck`, but for a file that names no game, a ruleset is worked out from its columns."""
        return name if isinstance(name, Deck) else self._deck_or_sheet_from(self.open(name))

    def _deck_or_sheet_from(self, file: CardFile) -> Deck:
        if reader := self._reader_for(file):
            return self._build(file, reader)
        from deckwright.load.guessing.inference import infer

        named = self._pools_of(file)
        with quoting_only_cards(*named):
            pools = [open_card_file(self.workspace, pool, self._pool_options(file), at) for pool, at in named]
            if reader := next(filter(None, map(self._reader_for, pools)), None):
                return self._build(file, reader)
            inference = infer([*pools, file])
        ruleset = inference.ruleset(dict(self.settings))
        ruleset.is_inferred = True
        deck = self.deck_under(ruleset, file)
        deck.notes.append(f"No game is named, so the columns are read like this:{inference.explanation}")
        return deck

    def earlier_version(self, name: str, current: Deck) -> Deck:
        """An old copy of a deck's file, which may since have been moved away from its pools and art."""
        file = self.open(name)
        file.source.home = current.at.source.folder
        if self._reader_for(file) or current.ruleset.is_inferred:
            return self._deck_or_sheet_from(file)
        return self.deck_under(current.ruleset, file)

    def _build(self, file: CardFile, reader: CardReader) -> Deck:
        named = self._pools_of(file)
        read = list(self._pools(list(named), reader, self._pool_options(file)))
        builder = DeckBuilder(file, reader, Pools(each.pool for each in read), self.pool_only)
        deck = builder.build(self.choices)
        for each in read:
            if each.in_doubt:
                check_borne_out(*each.in_doubt, deck)
        deck.notes += namesake_notes(self.workspace, deck)
        deck.pool = builder.resolver
        deck.pool_files = list(
            {Path(name).absolute(): Path(name) for name, _ in named if name != STANDARD_INPUT}.values()
        )
        return deck

    def _pool_options(self, file: CardFile) -> FileOptions:
        """The choice of sheets is for the deck if that is a workbook, and otherwise for its pools."""
        return replace(self._file_options, sheets=(), all_sheets=False) if file.source.is_table else self._file_options

    def _reader_for(self, file: CardFile) -> CardReader | None:
        """The reader for the file's game, or None if neither it nor the options name one."""
        game, named_at = (self.game, None) if self.game or not file.game else (file.game.text, file.game)
        return self._reader(game, named_at) if game else None

    def _reader(self, game: str, named_at: Node | None) -> CardReader:
        key = "ruleset", locate(self.workspace, game, named_at), show(self.settings)
        return self.workspace.remember(
            key, lambda: CardReader(load_ruleset(game, self.settings, named_at, self.workspace))
        )

    def _pools_of(self, file: CardFile) -> list[tuple[str, Node | None]]:
        return [*([] if self.pool_only else self._named_pools(file)), *((name, None) for name in self.pools)]

    def _pools(
        self, waiting: list[tuple[str, Node | None]], reader: CardReader, options: FileOptions
    ) -> Iterator[_ReadPool]:
        """The named pools, and any that those name in turn."""
        seen = set()
        while waiting:
            name, named_at = waiting.pop(0)
            if (path := real_path(name)) not in seen:
                seen.add(path)
                work = partial(self._read_pool, name, named_at, reader, options)
                read = self.workspace.remember((path, reader, options, named_at and named_at.source.folder), work)
                waiting += read.inner_pools
                yield read

    def _read_pool(self, name: str, named_at: Node | None, reader: CardReader, options: FileOptions) -> _ReadPool:
        with quoting_only_cards((name, named_at)):
            file = open_card_file(self.workspace, name, options, named_at)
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
        return _ReadPool(pool, self._named_pools(file), in_doubt)

    def _named_pools(self, file: CardFile) -> list[tuple[str, Node | None]]:
        return [(display_path(self.workspace.path_named(node.text, node)), node) for node in file.pools]


def _game_hint() -> str:
    return f"{option('game')} with {listed(built_in_games(), 'or')}, or with a ruleset file."
