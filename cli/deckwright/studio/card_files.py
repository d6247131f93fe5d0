"""Which of the folder's files defines a card, which list it, and which take new ones."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from deckwright.files.paths import display_path, real_path
from deckwright.jobs.editing.catalogue import Query
from deckwright.jobs.editing.open_file import OpenFile
from deckwright.model.deck import Card
from deckwright.model.finding import DeckwrightError
from deckwright.studio.session import Session

# Where a card is in its file. Each reading of a file has cards of its own, and this tells which are the same.
Spot = tuple[str | None, int, int]


def spot_of(card: Card) -> Spot:
    return card.at.source.tab, card.at.line, card.at.column


def cards_from(session: Session, opened: OpenFile, owner: str) -> dict[Spot, Card]:
    """Those that one file shows and `owner` defines."""
    cards = opened.catalogue.find(Query())
    sources = {name for name in {card.at.source.name for card in cards} if session.name_of(name) == owner}
    return {spot_of(card): card for card in cards if card.at.source.name in sources}


def owner_of(session: Session, card: Card) -> str:
    return session.name_of(card.at.source.name)


@contextmanager
def definition(session: Session, file: str, key: str) -> Iterator[tuple[OpenFile, Card]]:
    """The file that defines a card, and the card as that file has it."""
    with session.opened(file) as opened:
        card = opened.catalogue.card(key)
        with session.opened(owner_of(session, card)) as owner:
            yield owner, next((each for each in owner.deck.copies() if spot_of(each) == spot_of(card)), card)


def homes(session: Session, opened: OpenFile) -> list[str]:
    """The files that a new card may go to."""
    deck = opened.deck
    if opened.path.is_dir():
        paths = [*(source.path for source in deck.ruleset.sources), *(card.at.source.name for card in deck.copies())]
    else:
        paths = [] if opened.is_pool else list(map(str, deck.pool_files))
    names = dict.fromkeys(session.name_of(path.partition("#")[0]) for path in dict.fromkeys(paths))
    return [name for name in names if name in session.contents.cards] or [session.name_of(opened.path)]


def users_of(session: Session, owner: str) -> Iterator[tuple[str, OpenFile]]:
    """The other files that are read with one. Only for use under the session's lock."""
    path = real_path(session.folder / owner)
    for name in [name for name in session.contents.cards if name != owner]:
        try:
            with session.opened(name) as other:
                is_user = path in other.inputs()
        except DeckwrightError:
            continue
        if is_user:
            yield name, other


def _is_deck(session: Session, other: OpenFile, owner: str) -> bool:
    """An old copy of a sheet has the same cards too, and is to stay as it is."""
    if not (other.is_workbook or other.draft.document.is_table):
        return True
    folder = other.separate_loader().folder(session.folder)
    with session.opened(owner) as defining:
        name = display_path(other.path)
        return name in folder.files and folder.is_deck(name, defining.deck)


def listings(session: Session, owner: str, cards: Iterable[Card]) -> Iterator[tuple[str, OpenFile, Card]]:
    """For each deck that lists one of a file's cards: its name, the deck, and the card as the deck has it."""
    wanted = set(map(spot_of, cards))
    for name, other in users_of(session, owner) if wanted else ():
        for card in other.deck.copies() if _is_deck(session, other, owner) else ():
            if spot_of(card) in wanted and owner_of(session, card) == owner:
                yield name, other, card
