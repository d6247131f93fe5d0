"""Where the cards of a `CardGame` lie, and who sees them there."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, Self

from deckwright.model.names import listed
from deckwright.play.match import redeal
from deckwright.play.own.pieces import Card

EVERYONE, OWNER, NOBODY = "everyone", "owner", "nobody"
DRAW_PILE, DISCARD = "draw_pile", "discard"
_USUAL = {"hand": OWNER, "field": EVERYONE, DISCARD: EVERYONE, DRAW_PILE: NOBODY}


class Zone(NamedTuple):
    """`side` is None for a shared one."""

    side: int | None
    name: str
    seen_by: str
    cards: list[Card]

    def is_seen_by(self, player: int) -> bool:
        return self.seen_by == EVERYONE or (self.seen_by == OWNER and self.side == player)


def zone_of(section: str) -> str:
    return section.replace("-", "_")


class Layout:
    def __init__(self, own: Mapping[str, str], shared: Mapping[str, str], sections: Iterable[str]) -> None:
        self.own = _USUAL | dict.fromkeys(map(zone_of, sections), OWNER) | dict(own)
        for name, seen_by in [*own.items(), *shared.items()]:
            if seen_by not in (allowed := (EVERYONE, OWNER, NOBODY) if name in own else (EVERYONE, NOBODY)):
                raise ValueError(f"The zone {name} is seen by {seen_by!r}. Use {listed(map(repr, allowed), 'or')}.")
        # A holder is 0 for the player who is looking, 1 for the other, and 2 for the game.
        places = [(holder, name, seen_by) for holder in (0, 1) for name, seen_by in self.own.items()]
        places += [(2, name, seen_by) for name, seen_by in shared.items()]
        # The cards that moves mostly name come first, and so get the small numbers.
        self._places = sorted(places, key=lambda at: (at[2] == NOBODY or at[::2] == (1, OWNER), at[1] == DISCARD))
        self._open = [(holder, name) for holder, name, seen_by in places if seen_by == EVERYONE]

    def __deepcopy__(self, copies: object) -> Self:
        return self

    def lists(self, game: Any, player: int) -> list[list[Card]]:
        holders = game.players[player], game.players[1 - player], game
        return [getattr(holders[holder], name) for holder, name, _ in self._places]

    def zones(self, game: Any, player: int) -> Iterator[Zone]:
        """In the order that this player's board numbers their cards."""
        for (holder, name, seen_by), cards in zip(self._places, self.lists(game, player), strict=True):
            yield Zone((player, 1 - player, None)[holder], name, seen_by, cards)

    def open_cards(self, game: Any, but: str = "") -> list[Card]:
        holders, cards = (*game.players, game), list[Card]()
        for holder, name in self._open:
            if name != but:
                cards += getattr(holders[holder], name)
        return cards


def deal_into(
    hidden: Sequence[Zone], could_be_in: Callable[[Card, str], bool], in_sight: Sequence[str], chance: random.Random
) -> None:
    """A card changes places only with others of its own deck and section, as if their backs differed.

    The attributes that are `in_sight` stay with the place.
    """
    marks = [[marks_on(card, in_sight) for card in zone.cards] for zone in hidden] if in_sight else []
    stocks: dict[object, list[Card]] = {}
    for zone in hidden:
        for card in zone.cards:
            stocks.setdefault(card._origin, []).append(card)
    for stock in stocks.values():
        redeal(chance, stock, key=attrgetter("name", "_serial"))
    # The game's own zones come first, since they may not take just any card.
    for zone in sorted(hidden, key=lambda zone: zone.name in _USUAL):
        for place, old in enumerate(zone.cards):
            stock = stocks[old._origin]
            fits = [] if zone.name in _USUAL else [at for at, card in enumerate(stock) if could_be_in(card, zone.name)]
            zone.cards[place] = stock.pop(chance.choice(fits) if fits else -1)
    for zone, zones_marks in zip(hidden, marks, strict=False):
        for card, mark in zip(zone.cards, zones_marks, strict=True):
            card.__dict__ = {name: value for name, value in vars(card).items() if name not in in_sight} | mark


def marks_on(card: Card, in_sight: Sequence[str]) -> dict[str, Any]:
    return {name: vars(card)[name] for name in in_sight if name in vars(card)}
