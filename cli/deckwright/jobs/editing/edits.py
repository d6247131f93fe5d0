"""Changes to a deck, and the text of its file after them."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import Finding, errors_in, usage_error
from deckwright.model.names import quote, suggest
from deckwright.model.options import option
from deckwright.model.values import show
from deckwright.write.conversion import converted, revision
from deckwright.write.decks import as_text, written_deck


class Version(NamedTuple):
    """What a deck's file holds at one time."""

    data: bytes
    # Written anew, so without the comments and layout that it had.
    is_rewritten: bool = False


def version_with(loader: Loader, before: Deck, after: Deck, only_counts_differ: bool = True) -> Version:
    path = Path(before.file)
    if only_counts_differ and (data := revision(before, after, path, loader)):
        return Version(data)
    return Version(converted(after, path, loader)[0], is_rewritten=True)


def with_copies(deck: Deck, card: Card, section: str, change: int) -> Deck:
    """`change` copies more or fewer. The card's last line there is the first to change."""
    if section not in deck.ruleset.spec.sections:
        raise usage_error(f"{deck.ruleset.title} has no section {quote(section)}.")
    entries: list[Entry] = []
    for entry in reversed(deck.entries):
        if change and entry.card is card and entry.section == section:
            count = max(0, entry.count + change)
            change -= count - entry.count
            entries += [replace(entry, count=count)] if count else []
        else:
            entries.append(entry)
    added = [Entry(card, change, section, card.at)] if change > 0 else []
    has_namesake = deck.pool is not None and deck.pool.has_namesake(card)
    return replace(deck, entries=entries[::-1] + added, namesakes=deck.namesakes | ({card} if has_namesake else set()))


def with_card_replaced(deck: Deck, old: Card, new: Card) -> Deck:
    new = replace(new, at=old.at)
    return replace(deck, entries=[replace(each, card=new) if each.card is old else each for each in deck.entries])


def with_choice(loader: Loader, deck: Deck, name: str, value: str) -> Deck:
    choices = deck.ruleset.spec.choices
    if name not in choices:
        raise usage_error(f"There is no choice called {quote(name)}.", suggest(name, choices))
    if name in loader.choices:
        raise usage_error(f"The {name} is set by {option('choices')}.", "Start the studio without that.")
    if deck.at.source.is_table:
        raise usage_error(f"A table cannot hold the deck's {name}.", f"Pass {option('choices', f'{name}={value}')}.")
    chosen = next((each for each in choices[name].enum or () if show(each) == value), value)
    return replace(deck, choices=deck.choices | {name: chosen})


def with_list(loader: Loader, deck: Deck, text: str, replaces: bool) -> tuple[Deck, list[Finding]]:
    """With the cards of a pasted list, and what is wrong with the lines that are passed over."""
    file = card_file_from("the pasted list", text.encode("utf-8", "replace"))
    # The list means this deck's cards, whatever files it names.
    file.pools = []
    defines_cards = any(card.at.source is deck.at.source for card in deck.copies())
    pools = [*map(str, deck.pool_files), *([deck.file] if defines_cards else [])]
    pasted = replace(loader, pools=pools, choices={}).deck_under(deck.ruleset, file)
    known = {(card.name, card.id): card for card in deck.copies()}
    faulty = {(found.card, found.id) for found in errors_in(pasted.findings)}
    sound = [
        each for each in pasted.entries if not each.card.unreadable and (each.card.name, each.card.id) not in faulty
    ]
    if replaces and sound:
        deck = replace(deck, entries=[])
    for entry in sound:
        card = known.get((entry.card.name, entry.card.id), entry.card)
        is_new = card.at.source is file.source
        deck = with_copies(deck, as_own(card, deck) if is_new else card, entry.section, entry.count)
    stated = {name: value for name, value in pasted.choices.items() if value != deck.ruleset.spec.choices[name].default}
    return replace(deck, choices=deck.choices | stated), pasted.findings


def as_own(card: Card, deck: Deck) -> Card:
    """A card that the deck's file is to define."""
    return replace(card, at=deck.at)


def as_list(deck: Deck) -> str:
    """To paste elsewhere, so without the files that it names."""
    written = written_deck(deck, Path(), lambda _: False)
    written.head = {"choices": deck.choices}
    written.lines = [line for line in written.lines if line.count]
    return as_text(written).decode()
