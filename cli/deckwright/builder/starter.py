"""A legal deck for a new user to edit, and the files that go with it."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from deckwright.builder.build import Request, build
from deckwright.builder.generate import generate
from deckwright.builder.shipped import shipped_decks
from deckwright.builder.supply import Supply
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.load.deck_schema import deck_schema
from deckwright.load.deck_writer import as_csv, as_text, as_yaml, reading_flags, writer_for, written_deck
from deckwright.load.formats.typed import TypedLines
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, DeckwrightError, usage_error
from deckwright.model.names import file_stem
from deckwright.model.ruleset import MAIN

_INVENTED_CARDS = 120


@dataclass
class Starter:
    files: dict[Path, bytes]
    # What a command needs beside the file's name, where the file cannot say it.
    flags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def starter_files(path: Path, loader: Loader) -> Starter:
    writer, folder = writer_for(path), path.parent
    empty = loader.deck_from(TypedLines("new deck"))
    deck, spare, notes = _legal_deck(empty, loader)
    others: dict[Path, bytes] = {}
    if not empty.pools:
        deck = replace(deck, pools=[])
        if writer is as_text or (spare and writer is not as_csv):
            deck.pools = [path.with_name(f"{path.stem}-cards.yaml")]
            entries = [Entry(card, 1, MAIN, card.at) for card in spare or deck.copies()]
            pool = replace(deck, name=None, choices={}, pools=[], entries=entries)
            others[deck.pools[0]] = as_yaml(written_deck(pool, folder, lambda _: True))
    written = written_deck(deck, folder, lambda _: not deck.pools)
    files = {path: writer(written), **others}
    if yaml_files := [file for file in files if writer_for(file) is as_yaml]:
        schema = folder / f"{file_stem(deck.ruleset.id)}.schema.json"
        files |= {
            file: f"# yaml-language-server: $schema={schema.name}\n".encode() + files[file] for file in yaml_files
        }
        if not os.path.lexists(schema):
            files[schema] = json.dumps(deck_schema(deck.ruleset), indent=2).encode()
    return Starter(files, reading_flags(deck) if writer is as_csv else [], notes)


def _legal_deck(empty: Deck, loader: Loader) -> tuple[Deck, list[Card], list[str]]:
    """The deck, the pool that it was taken from if that is not the user's own, and notes."""
    for name in [] if empty.pools else shipped_decks(empty.ruleset):
        with suppress(DeckwrightError):
            deck = loader.deck(name)
            if judge(Scope(deck)).legal:
                return deck, loader.pool_cards(deck)[0], []
    try:
        built = build(loader, Request())
    except DeckwrightError as error:
        if empty.pools or error.findings[0].rule != "usage":
            raise
        cards = list(generate(loader, None, _INVENTED_CARDS, 0, []).copies())
        try:
            built = build(loader, Request(), Supply(cards))
        except CardsError:
            raise usage_error("Made-up cards give no legal deck in this game.", "Add --pool FILE.") from None
    made_up = not empty.pools and not shipped_decks(empty.ruleset)
    return (
        built.deck,
        [],
        built.notes + ["The cards are made up from the game's fields; replace them with your own."] * made_up,
    )
