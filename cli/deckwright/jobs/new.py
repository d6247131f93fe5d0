"""A deck, a game, its engine, a design or a card template to start from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckwright.builder.starter import starter_deck
from deckwright.files.download import link_to
from deckwright.files.pulled import pulled_from
from deckwright.files.saving import Destination
from deckwright.jobs.result import Result
from deckwright.load.folder_contents import WORKBOOKS
from deckwright.load.formats.typed import TypedLines
from deckwright.load.guessing.inference import infer
from deckwright.load.loader import DeckOrFile, Loader
from deckwright.load.named_files import open_sources, source_as_read
from deckwright.model.deck import Deck, Entry
from deckwright.model.finding import usage_error
from deckwright.model.names import file_stem, listed, quote
from deckwright.model.options import option
from deckwright.model.print_spec import is_design
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.ruleset import MAIN, CardSource
from deckwright.model.values import Report
from deckwright.render.faces.discovery import keys_for_files_beside
from deckwright.render.faces.layout import layouts_of
from deckwright.render.faces.templating.running import editable_copy, own_template
from deckwright.write import engines, rulesets
from deckwright.write.deck_schema import deck_schema
from deckwright.write.decks import as_csv, as_text, as_yaml, reading_options, writer_for, written_deck
from deckwright.write.design_schema import design_schema


@dataclass(frozen=True)
class NewReport(Report):
    """The file that was asked for comes first."""

    files: list[Path]
    notes: list[str] = field(default_factory=list)
    # What a job needs beside the file's name, where the file cannot say it.
    options: list[str] = field(default_factory=list, repr=False)


def _result(files: Mapping[Path, bytes], force: bool, **others: list[str]) -> Result[NewReport]:
    return Result(NewReport(list(files), **others), {Destination(path, force): data for path, data in files.items()})


def new_deck(
    loader: Loader, path: Path, force: bool, progress: Progress = UNWATCHED, is_empty: bool = False
) -> Result[NewReport]:
    """A legal deck or an empty one, with whatever files it needs."""
    writer, folder = writer_for(path), path.parent
    empty = loader.typed_deck(TypedLines("new deck"))
    deck, spare, notes = starter_deck(empty, loader, progress)
    others: dict[Path, bytes] = {}
    if not empty.pool_files:
        deck = replace(deck, pool_files=[])
        if writer is as_text or (spare and writer is not as_csv):
            deck.pool_files = [path.with_name(f"{path.stem}-cards.yaml")]
            entries = [Entry(card, 1, MAIN, card.at) for card in spare or deck.copies()]
            pool = replace(deck, name=None, choices={}, pool_files=[], entries=entries)
            others[deck.pool_files[0]] = as_yaml(written_deck(pool, folder, lambda _: True))
    deck = replace(deck, name=None, entries=[]) if is_empty else deck
    written = written_deck(deck, folder, lambda _: not deck.pool_files)
    files = {path: writer(written), **others}
    if yaml_files := [file for file in files if writer_for(file) is as_yaml]:
        schema = folder / f"{file_stem(deck.ruleset.id)}.schema.json"
        files |= {
            file: f"# yaml-language-server: $schema={schema.name}\n".encode() + files[file] for file in yaml_files
        }
        if not loader.workspace.exists(schema):
            files[schema] = json.dumps(deck_schema(deck.ruleset), indent=2).encode()
    return _result(files, force, notes=notes, options=reading_options(deck) if writer is as_csv else [])


def new_game(loader: Loader, path: Path, force: bool, extends: str | None, cards: str | None) -> Result[NewReport]:
    """A commented ruleset: blank, house rules for the game that it `extends`, or worked out from `cards`."""
    if extends and cards:
        raise usage_error(f"{option('extends')} and {option('from_cards')} do not go together.", "Use one of them.")
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise usage_error(f"A ruleset is a YAML file, and {path} is not.", "End its name with .yaml.")
    loader.workspace.check(Destination(path, force))
    if cards:
        text, notes = _game_from_cards(loader, path, cards)
        return _result({path: text.encode()}, force, notes=notes)
    text = rulesets.house_rules(path, loader.ruleset(extends)) if extends else rulesets.blank_game(path)
    return _result({path: text.encode()}, force)


def _game_from_cards(loader: Loader, path: Path, cards: str) -> tuple[str, list[str]]:
    """The files of a folder become the game's `sources`."""
    sources, skipped = _sources_in(loader, cards) if loader.is_folder(cards) else ([], [])
    files = open_sources(loader.workspace, sources, loader.file_options) if sources else [loader.open(cards)]
    inference = infer(files)
    notes = [f"The columns are read like this:{inference.explanation}"]
    if len(sources) > 1:
        notes.append(
            f"The cards are those of {listed(each.path for each in sources)}. Remove any other from `sources`."
        )
    if skipped:
        notes.append(
            f"Left out, as they do not look like cards: {listed(skipped)}. Add any that hold cards to `sources`."
        )
    first = files[0].source
    found = keys_for_files_beside(loader.workspace, first.folder / Path(first.name).name, path)
    as_read = [source_as_read(source, file) for source, file in zip(sources, files, strict=False)]
    return rulesets.game_from_sheet(path, inference, found, as_read), notes


def _sources_in(loader: Loader, name: str) -> tuple[list[CardSource], list[str]]:
    """And the files that are left out."""
    folder = loader.folder(name)
    names = folder.named_pools or folder.files_of_cards() or [folder.only_file()]
    # If none can be read, reading them says why.
    kept = [each for each in names if len(names) > 1 and folder.has_cards(each)] or names
    return [_source(loader, each) for each in kept], [each for each in names if each not in kept]


def _source(loader: Loader, name: str) -> CardSource:
    if not name.lower().endswith(WORKBOOKS):
        return CardSource(name)
    address = pulled_from(loader.workspace.read(name))
    return CardSource(name, loader.file_options.sheets, link=address and link_to(address))


def new_engine(loader: Loader, path: Path, force: bool, kind: str | None = None) -> Result[NewReport]:
    """A short game over the ruleset's own fields, with effects for the common clauses of its cards."""
    if path.suffix.lower() != ".py":
        raise usage_error(f"An engine is a Python file, and {path} is not.", "End its name with .py.")
    empty = loader.typed_deck(TypedLines("new engine"))
    ruleset, usual = empty.ruleset, engines.usual_kind(empty.ruleset)
    if (kind := kind or usual) not in engines.KINDS:
        raise usage_error(f"{option('kind')} cannot be {quote(kind)}.", f"Use {listed(engines.KINDS, 'or')}.")
    fields = engines.fields_for_roles(ruleset, kind)
    roles = [f"{field or 'cost'} for {role}" for role, field in fields.items() if field != role]
    notes = [f"The game takes a card's {listed(roles)}."] if roles else []
    if kind == "shared" and usual != "shared":
        notes.append("Each player has a deck of their own until the ruleset says `sections: {main: {shared: true}}`.")
    if kind == "market" and not engines.markets_of(ruleset):
        notes.append(
            "For the bots to learn what to buy, give the ruleset `sections: {market: {shared: true}}`, "
            "put the cards for sale in that section, and write the engine again."
        )
    code = engines.starter_engine(path, ruleset, kind, empty.pool_cards()[0])
    return _result({path: code.encode()}, force, notes=notes)


def new_template(loader: Loader, path: Path, force: bool) -> Result[NewReport]:
    """A copy of the game's face, or of the general one."""
    loader.workspace.check(Destination(path, force))
    layout = layouts_of(loader.ruleset(loader.game))[-1] if loader.game else None
    own = own_template(loader.workspace, layout) if layout else None
    face = layout.spec.template if layout and not is_design(layout.spec.template) else "general"
    return _result({path: (own.text if own else editable_copy(face)).encode()}, force)


def new_design(
    loader: Loader,
    path: Path,
    force: bool,
    cards: DeckOrFile | None = None,
    frame: Path | None = None,
    is_back: bool = False,
) -> Result[NewReport]:
    """For `cards`, or else for the loader's game, or else for the game in the design's folder or the working one."""
    from deckwright.render.first_design import first_design

    if not is_design(path.name):
        raise usage_error(f"A design is a YAML file, and {path} is not.", "End its name with .yaml.")
    loader.workspace.check(Destination(path, force))
    deck = loader.deck_or_sheet(cards) if cards else _game_around(loader, path)
    text, notes = first_design(deck, loader.workspace, path, frame, is_back)
    schema = path.with_name("design.schema.json")
    files = {path: f"# yaml-language-server: $schema={schema.name}\n{text}".encode()}
    if not loader.workspace.exists(schema):
        files[schema] = json.dumps(design_schema(), indent=2).encode()
    return _result(files, force, notes=notes)


def _game_around(loader: Loader, path: Path) -> Deck:
    if loader.game:
        return loader.typed_deck(TypedLines("new design"))
    for name in dict.fromkeys([path.parent, Path()]):
        if loader.is_folder(str(name)) and ((folder := loader.folder(name)).ruleset() or folder.files_of_cards()):
            return loader.game_cards(name)
    hint = f"Name them with {option('from_cards')}, or a game with {option('game')}."
    raise usage_error("There are no cards here to make a design for.", hint)
