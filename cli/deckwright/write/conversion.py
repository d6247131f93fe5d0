"""A deck in another format, after reading the result back to be sure that no card has changed."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from deckwright.files.paths import STANDARD_INPUT
from deckwright.load.formats.listing import CardFile
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.load.shipped import is_named_starter
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import DeckwrightError, errors_in, usage_error
from deckwright.model.names import counted, listed
from deckwright.model.values import show
from deckwright.write.decks import WrittenDeck, as_csv, as_text, reading_options, writer_for, written_deck


def converted(deck: Deck, output: Path, loader: Loader) -> tuple[bytes, list[str]]:
    """The new file, and a note for each thing that it does not hold."""
    writer = writer_for(output)
    if is_named_starter(deck) and writer is not as_text:
        # A copy holds its own cards, and so outlives the installation that its pool lies in.
        deck = replace(deck, pool_files=[])
    written = written_deck(deck, output.parent, lambda card: not _is_in_a_pool(card, deck))
    if writer is as_text and (
        defined := [line for line in written.lines if line.defines and line.fields.keys() != {"name"}]
    ):
        raise usage_error(
            f"A text list holds only names, and {counted(len(defined), 'card')} would lose their definitions.",
            "Write .yaml, .json or .csv; or keep the cards in a pool, and list only their names in the deck.",
        )
    data = writer(written)
    _check_reads_back(deck, output, data, loader)
    return data, _losses(deck, written, writer is as_csv)


def _is_in_a_pool(card: Card, deck: Deck) -> bool:
    """True for a card that the new file can refer to, and so need not define."""
    is_named = "name" in card.fields or card.id is not None
    return bool(deck.pool_files) and is_named and card.at.source.name not in (deck.file, STANDARD_INPUT)


def _contents(deck: Deck) -> Counter[tuple[str, str, str]]:
    contents: Counter[tuple[str, str, str]] = Counter()
    for entry in deck.entries:
        # An image's path is rewritten to start from the new file.
        fields = sorted((name, show(value)) for name, value in entry.card.fields.items() if name != "image")
        contents[entry.card.fields.get("name", ""), entry.section, repr(fields)] += entry.count
    return contents


def _read_like(deck: Deck, file: CardFile, loader: Loader) -> Deck:
    """Through the game's name where that gives the same rules, since the pools are then not read a second time."""
    game = None if deck.ruleset.is_inferred else deck.ruleset.file or deck.ruleset.id
    if game and loader.ruleset(game) is deck.ruleset:
        return replace(loader, game=game).typed_deck(file)
    return loader.deck_under(deck.ruleset, file)


def _check_reads_back(deck: Deck, output: Path, data: bytes, loader: Loader) -> None:
    """A fault that the deck had before, such as a misspelt name, may stay."""
    loader = replace(loader, pools=[str(pool) for pool in deck.pool_files], choices={}, pool_only=False)
    known = {(found.rule, found.card) for found in deck.findings}
    try:
        again = _read_like(deck, card_file_from(str(output), data), loader)
        problem = next(
            (found.message for found in errors_in(again.findings) if (found.rule, found.card) not in known), None
        )
        wanted, found = _contents(deck), _contents(again)
        changed = [name or "a card" for name, _, _ in (wanted - found) + (found - wanted)]
        problem = problem or (f"{listed(changed, most=4)} would change." if changed else None)
    except DeckwrightError as error:
        problem = error.findings[0].message
    if problem:
        raise usage_error(
            f"A {output.suffix} file cannot hold this deck exactly: {problem}",
            "Write it as .yaml or .json." if output.suffix in (".csv", ".txt") else None,
        )


def _losses(deck: Deck, written: WrittenDeck, is_table: bool) -> list[str]:
    notes = []
    head = written.head
    if is_table and head:
        needed = " ".join(reading_options(deck))
        notes.append(f"A table cannot hold the deck's {listed(head)}." + (f" Read it with {needed}" if needed else ""))
    unkept = sorted(deck.unkept)
    if re.search(
        r"(?m)^\s*(?:#|//)(?! yaml-language-server)|\S\s+# ", deck.at.source.text
    ) and not deck.file.lower().endswith((".csv", ".tsv", ".json")):
        unkept.append("comments")
    if deck.ruleset.changed_settings:
        unkept.append("the changed settings")
    return notes + [f"Not carried over: {listed(unkept)}."] * bool(unkept)
