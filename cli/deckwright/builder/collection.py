"""How many copies of each card a player owns, going by the counts in their pools."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import replace

from deckwright.load.loader import Loader
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, Finding, errors_in, usage_error
from deckwright.model.names import name_key
from deckwright.model.options import option


def _identity(card: Card) -> str:
    return card.id or name_key(card.name)


class OwnedCards:
    def __init__(self, decks: Iterable[Deck]) -> None:
        self._copies: Counter[str] = Counter()
        for deck in decks:
            self._copies.update({_identity(card): count for card, count in deck.copies().items()})

    def copies_of(self, card: Card) -> int:
        return self._copies[_identity(card)]

    def require(self, deck: Deck, sections: Container[str]) -> None:
        """For sections whose cards have to stay."""
        kept = replace(deck, entries=[entry for entry in deck.entries if entry.section in sections])
        if lacking := self.lacking(kept):
            card = lacking[0]
            message = (
                f"The deck has to have {kept.copies()[card]} of {card.name}, but {self.copies_of(card)} are owned."
            )
            raise CardsError(Finding("no-legal-deck", message, "Change the deck, or the count in the pool."))

    def lacking(self, deck: Deck) -> list[Card]:
        """The cards of which a deck plays more than are owned."""
        played: Counter[Card] = Counter()
        for entry in deck.entries:
            played[entry.card] += entry.count if entry.section in deck.ruleset.counted_sections else 0
        return [card for card, count in played.items() if count > self.copies_of(card)]


def owned_copies(loader: Loader, deck: Deck) -> OwnedCards:
    """A pool with no counts, beside one that has them, only says what the cards are. A deck owns those it defines."""
    if not deck.pool_files:
        raise usage_error(f"{option('owned', True)} needs a pool with counts.", f"Add {option('pools', 'FILE')}.")
    names = [str(path) for path in deck.pool_files]
    pools = [
        replace(loader, pools=[other for other in names if other != name]).deck_under(deck.ruleset, loader.open(name))
        for name in names
    ]
    counted = [pool for pool in pools if any(entry.count != 1 for entry in pool.entries)]
    counted = counted or [pool for pool in pools if _only_refers(pool)] or pools
    if doubts := [found for pool in counted if pool.doubtful_sections for found in errors_in(pool.findings)]:
        raise CardsError(*doubts)
    own_cards = [entry for entry in deck.entries if entry.card.at.source.name == deck.file]
    return OwnedCards([*counted, replace(deck, entries=own_cards)])


def _only_refers(pool: Deck) -> bool:
    return not any(getattr(entry.at, "entries", None) for entry in pool.entries)
