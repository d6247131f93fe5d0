"""The cards that the players of a designer's game share: whether there are enough, and who gets them."""

import copy
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from deckwright.model.finding import DeckwrightError, usage_error
from deckwright.model.names import counted
from deckwright.model.options import option
from deckwright.model.ruleset import MAIN
from deckwright.play.own.offers import Offer
from deckwright.play.own.zones import (
    NOBODY,
    Card,
    PlayerAtSharedDeck,
    joined,
)

if TYPE_CHECKING:
    from deckwright.play.own.card_game import CardGame


class Deal(NamedTuple):
    """Cards that left a shared section together, each with the side that it went to, and all that it held before."""

    cards: list[tuple[int, str]]
    stock: list[Card]
    is_hidden: bool


class SharedCards:
    """Follows the cards of shared sections: who is dealt them, who picks them up, and who buys them.

    A game may move cards with any list operation, so this looks at what has changed, and is told nothing.
    """

    def __init__(self, game: "CardGame") -> None:
        side = game.sides[0]
        self.deals: list[Deal] = []
        # The names of cards that a player took after they had been turned up.
        self.picked: Counter[str] = Counter()
        self.bought: list[Counter[str]] = [Counter() for _ in game.sides]
        # Whether unclaimed cards may be lying outside their sections.
        self.has_strays = False
        self._for_sale = frozenset(piece.name for name in side.shared if name != MAIN for piece in side.section(name))
        self._face_down = [name for name, seen_by in game._layout.shared.items() if seen_by == NOBODY]
        # The game's own face-down zones. A card that is moved to one has yet to be dealt.
        self._piles = [name for name in self._face_down if name not in game._layout.stocks] if side.shared else []
        self.start_again(game)

    def start_again(self, game: "CardGame") -> None:
        self._stocks: dict[str, list[Card]] = {
            name: getattr(game, name)[:] for name in (*game._layout.stocks, *self._piles)
        }

    def _in_piles(self, game: "CardGame") -> list[Card]:
        return [card for name in self._piles for card in getattr(game, name)]

    def __deepcopy__(self, copies: dict[int, Any]) -> "SharedCards":
        twin = copy.copy(self)
        twin.deals, twin.picked, twin.bought = [], Counter(), [each.copy() for each in self.bought]
        twin._stocks = copy.deepcopy(self._stocks, copies)
        return twin

    def follow(self, game: "CardGame") -> None:
        for name, before in self._stocks.items():
            if (now := getattr(game, name)) != before:
                left = {*now, *self._in_piles(game)}
                self._stocks[name] = now[:]
                stock = [card for card in before if card._is_unclaimed] if name in self._piles else before
                if gone := [card for card in stock if card not in left]:
                    self._deal(game, gone, stock, name in self._face_down)
        for side in range(len(game.players)) if self.has_strays else ():
            for card in _held_by(game, side):
                if card._is_unclaimed:
                    self.picked[card.name] += 1
                    _claim(card, side, was_seen=True)

    def _deal(self, game: "CardGame", cards: list[Card], stock: list[Card], is_hidden: bool) -> None:
        holders = {card: side for side in range(len(game.players)) for card in _held_by(game, side)}
        # A card that is turned up for all, as an event is, falls on whoever is to move.
        self.deals.append(Deal([(holders.get(card, game.player), card.name) for card in cards], stock, is_hidden))
        for card in cards:
            if card in holders:
                _claim(card, holders[card], was_seen=not is_hidden)
            else:
                self.has_strays = True

    def ware_in(self, game: "CardGame", offer: Offer) -> str | None:
        """The card that a move buys: one of a market, in sight, that it names as a card or by its name."""
        for thing in offer.things if self._for_sale else ():
            if type(thing) is str and thing in self._for_sale:
                return thing
            if type(thing) is not Card or not thing._is_unclaimed:
                continue
            if thing.name in self._for_sale and not any(thing in getattr(game, name) for name in self._face_down):
                return thing.name
        return None

    def count_choice(self, game: "CardGame", offer: Offer) -> None:
        if self._piles:
            self.picked.update(
                card.name for card in offer.cards() if card._is_unclaimed and card in self._in_piles(game)
            )
        if name := self.ware_in(game, offer):
            self.bought[game.player][name] += 1


def _held_by(game: "CardGame", side: int) -> list[Card]:
    return joined([getattr(game.players[side], name) for name in game._layout.own])


def _claim(card: Card, side: int, was_seen: bool) -> None:
    """Everybody knows that a player has a card which they took in the open, and it mixes with their own deck."""
    card._side, card._is_unclaimed = side, False
    if was_seen:
        card._origin = side, MAIN


def share_pooled(game: "CardGame") -> float:
    """How much of the players' own decks is now with another player, or in a zone of the game."""
    places = [
        zone.side != card._side for zone in game._zones() for card in zone.cards if card._origin == (card._side, MAIN)
    ]
    return sum(places) / max(1, len(places))


@contextmanager
def enough_to_deal(game: "CardGame") -> Iterator[None]:
    """Around the set-up. Dealing a whole deck out one card at a time may leave the last round short."""
    players = [player for player in game.players if isinstance(player, PlayerAtSharedDeck)]
    try:
        yield
    except IndexError:
        if players and not players[0].draw_pile:
            raise _too_small(game) from None
        raise
    short = [draw for player in players for draw in player._short_draws]
    is_empty_handed = any(player._short_draws and not player.hand for player in players)
    if is_empty_handed or max(short, default=0) > 1 or len(short) >= len(game.players) > 1:
        raise _too_small(game)


def _too_small(game: "CardGame") -> DeckwrightError:
    size, seats = counted(len(game.sides[0].pieces), "card"), counted(len(game.sides), "player")
    hint = f"Give the cards more copies, deal fewer, or play with fewer {option('seats')}."
    return usage_error(f"The shared deck has {size}, which is too few to deal to {seats}.", hint)
