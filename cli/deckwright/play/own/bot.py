"""The plain bot of a `CardGame`, and the plans by which it buys in a market."""

import math
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from deckwright.play.match import Action, MatchBot
from deckwright.play.own.card_game import CardGame

# How much less often than any other move the plain bot ends its turn.
_RELUCTANCE = 0.02


class Buyer(Protocol):
    def choose(self, match: CardGame, wares: Collection[str], may_pass: bool) -> str | None:
        """Which of the cards on offer to buy, if any."""


class Wish(NamedTuple):
    card: str
    most: float = math.inf
    from_turn: int = 0

    def __str__(self) -> str:
        copies = "" if self.most == math.inf else f"{self.most} "
        return f"{copies}{self.card}{f' from turn {self.from_turn}' if self.from_turn else ''}"


@dataclass(frozen=True)
class Plan:
    """Buys the first card on offer that it still wishes for."""

    wishes: tuple[Wish, ...]

    def choose(self, match: CardGame, wares: Collection[str], may_pass: bool) -> str | None:
        bought = match._shared_cards.bought[match.player]
        for card, most, from_turn in self.wishes:
            if card in wares and bought[card] < most and match.turns >= from_turn:
                return card
        return None if may_pass else next((wish.card for wish in self.wishes if wish.card in wares), None)


@dataclass(frozen=True)
class CardGameBot(MatchBot):
    """Goes by the game's `rate`. Without one it moves at random, but seldom ends a turn with a move to spare.

    With a buyer, it first makes the moves that come `before_buying`, and the buyer then decides.
    """

    buyer: Buyer | None = None
    before_buying: frozenset[str] = frozenset()

    def move(self, match: CardGame, actions: Sequence[Action], chance: random.Random) -> Action:
        if self.buyer and (wares := wares_on_offer(match)):
            purchases = {action for each in wares.values() for action in each}
            others = [action for action in actions if action not in purchases]
            favourites = _best_rated(match, others)
            preludes = [action for action in favourites if action[0] in self.before_buying]
            # A move that can be made for ever must not be.
            if preludes and chance.random() > _RELUCTANCE / 10:
                return chance.choice(preludes)
            name = self.buyer.choose(match, wares, bool(others))
            actions = wares[name] if name else favourites or actions
        if type(match).rate is CardGame.rate:
            return chance.choices(actions, [_RELUCTANCE if action == ("end",) else 1 for action in actions])[0]
        return chance.choice(_best_rated(match, actions))


def _best_rated(match: CardGame, actions: Sequence[Action]) -> list[Action]:
    offers = map(match._offered().__getitem__, actions)
    ratings = [match.rate(offer.method.__get__(match), *offer.things) or 0 for offer in offers]
    best = max(ratings, default=0)
    return [action for action, rating in zip(actions, ratings, strict=True) if rating == best]


def wares_on_offer(match: CardGame) -> dict[str, list[Action]]:
    """The moves that buy each card."""
    wares: dict[str, list[Action]] = {}
    for action, offer in match._offered().items():
        if name := match._shared_cards.ware_in(match, offer):
            wares.setdefault(name, []).append(action)
    return wares
