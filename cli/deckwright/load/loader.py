"""Opens decks under one set of options, reading each ruleset and pool once however many decks use it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from deckwright.files.paths import STANDARD_INPUT, display_path, real_path
from deckwright.files.text import check_encoding
from deckwright.files.workspace import Workspace
from deckwright.load.cards.deck_builder import DeckBuilder
from deckwright.load.cards.pool import Pools
from deckwright.load.cards.reader import CardReader
from deckwright.load.folder_contents import contents_of as contents_of
from deckwright.load.formats.languages import check_language
from deckwright.load.formats.listing import CardFile, FileOptions
from deckwright.load.formats.opener import open_card_file
from deckwright.load.formats.typed import TypedCard
from deckwright.load.game_folder import GameFolder, as_one_deck, lists_cards, on_tabs, ruleset_listing
from deckwright.load.named_files import (
    NamedFiles,
    SourceFile,
    check_borne_out,
    entries_for,
    files_of,
    open_as_listed,
    open_sources,
    pools_named_by,
    quoting_only_cards,
    read_pools,
)
from deckwright.load.ruleset.inheritance import built_in_games, locate
from deckwright.load.ruleset.reader import load_ruleset
from deckwright.load.shipped import is_starter, namesake_notes, open_file_or_starter
from deckwright.model.deck import Deck
from deckwright.model.finding import CardsError, DeckwrightError, Finding, all_or_faults, usage_error
from deckwright.model.names import listed, quote
from deckwright.model.nodes import Node
from deckwright.model.options import option
from deckwright.model.ruleset import GUESSED, CardSource, Role, Ruleset
from deckwright.model.source import Position, Source
from deckwright.model.values import show

if TYPE_CHECKING:
    from deckwright.load.formats.workbooks.workbook_file import WorkbookFile

DeckOrFile = Deck | str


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
    # Set by `within`: the game of a file that names none, and its cards if its ruleset lists no sources.
    folder_game: str | None = None
    folder_cards: Sequence[CardSource] = ()

    def __post_init__(self) -> None:
        if self.pool_only and not (self.pools or (self.game and self.ruleset(self.game).sources)):
            hint = f"Add {option('pools', 'FILE')}, or {option('game')} with a ruleset that has `sources`."
            raise usage_error(f"{option('pool_only', True)} needs a pool.", hint)
        if self.encoding:
            check_encoding(self.encoding)
        if self.language:
            check_language(self.language)

    @property
    def file_options(self) -> FileOptions:
        sheets = [self.sheet] if isinstance(self.sheet, str) else self.sheet or ()
        return FileOptions(tuple(filter(None, sheets)), self.all_sheets, self.encoding, self.language)

    def open(self, name: str) -> CardFile:
        """A game's source is read as its entry says."""
        sources = self.sources() or ([] if self.game else ruleset_listing(self.workspace, name)[1])
        if entries_for(self.workspace, name, sources):
            return open_as_listed(self.workspace, name, self.file_options, sources)
        return open_file_or_starter(self.workspace, name, self.file_options)

    def ruleset(self, game: str) -> Ruleset:
        """`game` is a built-in id, a ruleset's file, or the folder that has one."""
        return self._reader(game, None).ruleset

    def ruleset_file(self, game: str) -> str:
        if game in built_in_games() or not self.is_folder(game):
            return game
        if not (found := self.folder(game).ruleset()):
            hint = f"`deckwright new game {display_path(Path(game, 'game.yaml'))} --from {game}` writes one."
            raise DeckwrightError(Finding("unknown-game", "This folder has no ruleset.", hint, Position(Source(game))))
        return found

    def is_folder(self, name: DeckOrFile) -> bool:
        is_path = isinstance(name, str) and name not in ("", STANDARD_INPUT) and not is_starter(name)
        return is_path and self.workspace.is_folder(Path(str(name)))

    def folder(self, name: str | Path) -> GameFolder:
        return GameFolder(Path(name), self.workspace, replace(self.file_options, sheets=()))

    def within(self, folder: GameFolder) -> "Loader":
        """For the files of a folder: its game and cards serve those that name none."""
        game = self.game or folder.ruleset()
        if game and self.ruleset(game).sources:
            return replace(self, folder_game=game)
        files = folder.plain_cards()
        games = {folder.game_of_pool(name) for name in files}
        game = game or (games.pop() if len(games) == 1 else None)
        return replace(self, folder_game=game, folder_cards=[CardSource(name) for name in files])

    def sources(self) -> Sequence[CardSource]:
        game = self.game or self.folder_game
        return self._sources(self.ruleset(game)) if game else self.folder_cards

    def game_cards(self, folder: str | Path = ".") -> Deck:
        """All the cards of the game in a folder, or of `game` if that is set. Each card's `at` is in its own file."""
        loader = replace(self, sheet=None, pools=(), pool_only=False).within(found := self.folder(folder))
        if not loader.sources():
            loader = replace(loader, folder_cards=[CardSource(found.only_file())])
        files = open_sources(self.workspace, loader.sources(), loader.file_options)
        if not loader.folder_cards:
            loader = replace(loader, game=loader.folder_game)
        readers = [reader for file in files if (reader := loader._reader_for(file))]
        if len(readers) < len(files):
            readers = [loader._guessed_reader(files, f"{real_path(folder).name}.yaml")] * len(files)
        whole = as_one_deck(Path(folder), list(map(loader._build, files, readers)))
        if loader.folder_cards:
            whole.notes.insert(0, f"The cards are those of {listed(file.source.name for file in files)}.")
        return on_tabs(whole, self.file_options.sheets)

    def deck(self, name: DeckOrFile) -> Deck:
        """One deck, of a game that is named."""
        if isinstance(name, Deck):
            return name
        if self.is_folder(name):
            raise self.folder(name).no_one_deck()
        if (deck := self.pool(name)).is_pool:
            raise several_decks(deck)
        return deck

    def decks(self, name: str) -> list[Deck]:
        """A file's one deck, or one for each tab of a workbook."""
        reader = self._named_reader(file := self.open(name))
        if not (whole := self._build(file, reader)).is_pool:
            return [whole]
        return [self._build(tab, reader) for tab in cast("WorkbookFile", file).each_tab(reader.ruleset)]

    def pool(self, name: DeckOrFile) -> Deck:
        """Like `deck`, but a workbook's tabs are read together, and a folder stands for its cards."""
        if isinstance(name, Deck) or self.is_folder(name):
            return self.deck_or_sheet(name)
        return self._build(file := self.open(name), self._named_reader(file))

    def _named_reader(self, file: CardFile) -> CardReader:
        if reader := self._reader_for(file):
            return reader
        if self.folder_cards:
            return self._any_reader(file)
        hint = f"Pass {_game_hint()} For a game of your own, "
        hint += f"`deckwright new game my-game.yaml --from {file.source.name}` writes one."
        raise DeckwrightError(Finding("unknown-game", "The file names no game.", hint, Position(file.source)))

    def typed_deck(self, file: CardFile) -> Deck:
        """For cards that are given as options, and so cannot name their game."""
        if (reader := self._reader_for(file)) is None:
            raise usage_error("No game is named.", f"Pass {_game_hint()}")
        return self._build(file, reader)

    def all_of(self, read: Callable[[DeckOrFile], Deck], names: Sequence[DeckOrFile]) -> list[Deck]:
        return all_or_faults(read, names, CardsError)

    def deck_under(self, ruleset: Ruleset, file: CardFile) -> Deck:
        return self._build(file, self._reader_of(ruleset))

    def _reader_of(self, ruleset: Ruleset) -> CardReader:
        return self.workspace.remember(ruleset, lambda: CardReader(ruleset))

    def deck_or_sheet(self, name: DeckOrFile) -> Deck:
        """Like `pool`, but for a file that names no game, a ruleset is worked out from its columns."""
        if isinstance(name, Deck):
            return name
        if self.is_folder(name):
            return self.game_cards(name)
        return self._build(file := self.open(name), self._any_reader(file))

    def _any_reader(self, file: CardFile) -> CardReader:
        if reader := self._reader_for(file):
            return reader
        named = self._given_pools(file) or files_of(self.folder_cards)
        with quoting_only_cards(*named):
            pools = [open_card_file(self.workspace, pool, self._pool_options(file), at) for pool, at in named]
            reader = next(filter(None, map(self._reader_for, pools)), None)
            return reader or self._guessed_reader([*pools, file], file.source.name)

    def _guessed_reader(self, files: Sequence[CardFile], named_after: str) -> CardReader:
        from deckwright.load.guessing.inference import game_names, infer

        inference = infer(files)
        inference.id, inference.title = game_names(named_after)
        ruleset = inference.ruleset(dict(self.settings))
        ruleset.is_inferred = True
        ruleset.notes.append(f"No game is named, so the columns are read like this:{inference.explanation}")
        return self._reader_of(ruleset)

    def _guessed_fields(self, sources: list[CardSource], columns: Mapping[str, Role]) -> Source:
        from deckwright.load.guessing.inference import infer

        inference = infer(open_sources(self.workspace, sources, replace(self.file_options, sheets=())), columns)
        guessed = Source(GUESSED, inference.body)
        reason = "With its `columns`," if columns else "It has no `fields`, so"
        guessed.notes.append(f"{reason} the columns are read like this:{inference.explanation}")
        return guessed

    def one_deck_or_sheet(self, name: DeckOrFile, as_pool: bool) -> Deck:
        """For a job that adds cards up. Tabs that take their cards from a pool are decks, whose sum means nothing."""
        deck = self.deck_or_sheet(name)
        if deck.is_pool and deck.pool_files and not as_pool and deck is not name:
            raise several_decks(deck)
        return deck

    def earlier_version(self, name: str, current: Deck) -> Deck:
        """An old copy of a deck's file, which may since have been moved away from its pools and art."""
        if self.is_folder(name):
            return self.game_cards(name)
        sources = self._sources(current.ruleset)
        # An old copy of a source is read as the source is.
        as_entries = [
            replace(entry, path=name) for entry in entries_for(self.workspace, current.at.source.name, sources)
        ]
        file = open_as_listed(self.workspace, name, self.file_options, as_entries) if as_entries else self.open(name)
        if sources and not as_entries and not (file.pools or lists_cards(file)):
            file = SourceFile([file])
        file.source.home = current.at.source.folder
        if self._reader_for(file) or current.ruleset.is_inferred:
            return self._build(file, self._any_reader(file))
        return self.deck_under(current.ruleset, file)

    def _build(self, file: CardFile, reader: CardReader) -> Deck:
        is_source = self._is_source(file, reader)
        named = self._given_pools(file) or ([] if is_source else self._default_pools(file, reader.ruleset))
        read = list(read_pools(self.workspace, named, reader, self._pool_options(file)))
        builder = DeckBuilder(file, reader, Pools(each.pool for each in read), self.pool_only and not is_source)
        deck = builder.build(self.choices)
        for each in read:
            if each.in_doubt:
                check_borne_out(*each.in_doubt, deck)
        deck.notes += namesake_notes(self.workspace, deck)
        deck.pool = builder.resolver
        deck.pool_files = list(
            {Path(name).absolute(): Path(name) for name, _ in named if name != STANDARD_INPUT}.values()
        )
        deck.is_pool = not (is_source or self.sheet or self.all_sheets) and len(deck.tabs()) > 1
        return deck

    def _sources(self, ruleset: Ruleset) -> Sequence[CardSource]:
        return ruleset.sources or self.folder_cards

    def _is_source(self, file: CardFile, reader: CardReader) -> bool:
        """Another tab of a source's workbook may be a deck."""
        if isinstance(file, SourceFile):
            return True
        entries = entries_for(self.workspace, file.source.name, self._sources(reader.ruleset))
        if not entries or not file.source.tab:
            return bool(entries)
        pool = next(read_pools(self.workspace, files_of(entries), reader, self._pool_options(file))).pool
        return any(raw.node.source.tab == file.source.tab for raw in pool.raws)

    def _default_pools(self, file: CardFile, ruleset: Ruleset) -> NamedFiles:
        """A card that is typed is a new one, and a deck of another game has nothing to do with the folder's cards."""
        is_foreign = file.game and not (self.folder_game and self.ruleset(self.folder_game).id in ruleset.lineage)
        return (
            [] if isinstance(file, TypedCard) else files_of(ruleset.sources if is_foreign else self._sources(ruleset))
        )

    def _pool_options(self, file: CardFile) -> FileOptions:
        """The choice of sheets is for the deck if that is a workbook, and otherwise for its pools."""
        return replace(self.file_options, sheets=(), all_sheets=False) if file.source.is_table else self.file_options

    def _reader_for(self, file: CardFile) -> CardReader | None:
        """The reader for the file's game, or None if nothing names one."""
        if file.game and not self.game:
            return self._reader(file.game.text, file.game)
        game = self.game or self.folder_game or ruleset_listing(self.workspace, file.source.name)[0]
        return self._reader(game, None) if game else None

    def _reader(self, game: str, named_at: Node | None) -> CardReader:
        game = game if named_at else self.ruleset_file(game)
        key = "ruleset", locate(self.workspace, game, named_at), show(self.settings), self.encoding, self.language
        return self.workspace.remember(
            key, lambda: CardReader(load_ruleset(game, self.settings, named_at, self.workspace, self._guessed_fields))
        )

    def _given_pools(self, file: CardFile) -> NamedFiles:
        return [
            *([] if self.pool_only else pools_named_by(self.workspace, file)),
            *((name, None) for name in self.pools),
        ]


def several_decks(workbook: Deck) -> DeckwrightError:
    tabs = workbook.tabs()
    message = f"This workbook has cards on several tabs, {listed(map(quote, tabs))}, and the job needs one deck."
    hint = f"Name the tab, as with {option('sheet', quote(tabs[0]))}, or join them with {option('all_sheets', True)}."
    return DeckwrightError(Finding("usage", message, hint, Position(workbook.at.source)))


def _game_hint() -> str:
    return f"{option('game')} with {listed(built_in_games(), 'or')}, or with a ruleset file."
