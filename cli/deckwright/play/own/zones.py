"""Where the cards of a `CardGame` lie, and who sees them there."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, Self

from deckwright.model.names import listed
from deckwright.model.ruleset import MAIN
from deckwright.play.match import Side, redeal
from deckwright.play.own.pieces import Card, Pile

EVERYONE, OWNER, NOBODY = "everyone", "owner", "nobody"
DRAW_PILE, DISCARD = "draw_pile", "discard"
_USUAL = {"hand": OWNER, "field": EVERYONE, DISCARD: EVERYONE, DRAW_PILE: NOBODY}
_TAKE_ANY_CARD = (*_USUAL, MAIN)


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


class ZoneMap:
    """A game's zones, and the order in which each player's board numbers their cards."""

    def __init__(self, own: Mapping[str, str], shared: Mapping[str, str], side: Side, seats: int) -> None:
        self.stocks = [zone_of(section) for section in side.shared]
        sections = {zone_of(section): OWNER for section in side.sections if section not in side.shared}
        self.own = _USUAL | sections | dict(own)
        self.shared = {name: NOBODY if name == MAIN else EVERYONE for name in self.stocks} | dict(shared)
        if MAIN in side.shared:
            del self.own[DRAW_PILE]
        for name, seen_by in [*own.items(), *shared.items()]:
            if seen_by not in (allowed := (EVERYONE, OWNER, NOBODY) if name in own else (EVERYONE, NOBODY)):
                raise ValueError(f"The zone {name} is seen by {seen_by!r}. Use {listed(map(repr, allowed), 'or')}.")
        self._places = [self._places_for(player, seats) for player in range(seats)]
        self._open = [place for place in self._places[0] if place.seen_by == EVERYONE]
        self._in_play = [place for place in self._open if place.name != DISCARD and place.name not in self.stocks]

    def _places_for(self, player: int, seats: int) -> list[Zone]:
        sides = [(player + step) % seats for step in range(seats)]
        places = [Zone(side, name, seen_by, []) for side in sides for name, seen_by in self.own.items()]
        places += [Zone(None, name, seen_by, []) for name, seen_by in self.shared.items()]
        # The cards that moves mostly name come first, and so get the small numbers.
        return sorted(places, key=lambda place: (not place.is_seen_by(player), place.name == DISCARD))

    def __deepcopy__(self, copies: object) -> Self:
        return self

    def lists(self, game: Any, player: int) -> list[list[Card]]:
        return _cards_at(game, self._places[player])

    def zones(self, game: Any, player: int) -> Iterator[Zone]:
        for (side, name, seen_by, _), cards in zip(self._places[player], self.lists(game, player), strict=True):
            yield Zone(side, name, seen_by, cards)

    def open_cards(self, game: Any) -> list[Card]:
        return joined(_cards_at(game, self._open))

    def cards_in_play(self, game: Any) -> list[Card]:
        return joined(_cards_at(game, self._in_play))

    def make_piles(self, game: Any) -> None:
        """Of the plain lists that the game has put in place of zones. Two names for one list stay so."""
        if piles := {id(cards): Pile(cards) for cards in self.lists(game, 0) if type(cards) is list}:
            for values in [vars(holder) for holder in (game, *game.players)]:
                values.update({name: piles[id(value)] for name, value in values.items() if id(value) in piles})


def _cards_at(game: Any, places: Sequence[Zone]) -> list[list[Card]]:
    players = game.players
    return [getattr(game if side is None else players[side], name) for side, name, _, _ in places]


def joined(zones: Iterable[list[Card]]) -> list[Card]:
    cards: list[Card] = []
    for zone in zones:
        # A slice is a plain list, which is copied much more quickly.
        cards += zone[:]
    return cards


def deal_into(
    hidden: Sequence[Zone],
    player: int,
    could_be_in: Callable[[Card, str], bool],
    in_sight: Sequence[str],
    chance: random.Random,
) -> None:
    """A card changes places only with others of its own deck and section, as if their backs differed.

    The attributes that are `in_sight` stay with the place, and so does a card that the player has been shown.
    """
    marks = [[marks_on(card, in_sight) for card in zone.cards] for zone in hidden] if in_sight else []
    stocks: dict[object, list[Card]] = {}
    for zone in hidden:
        for card in zone.cards:
            if player not in card._shown_to:
                stocks.setdefault(card._origin, []).append(card)
    for stock in stocks.values():
        redeal(chance, stock, key=attrgetter("name", "_serial"))
    # The game's own zones come first, since they may not take just any card.
    for zone in sorted(hidden, key=lambda zone: zone.name in _TAKE_ANY_CARD):
        for place, old in enumerate(zone.cards):
            if player in old._shown_to:
                continue
            stock = stocks[old._origin]
            fits = (
                []
                if zone.name in _TAKE_ANY_CARD
                else [at for at, card in enumerate(stock) if could_be_in(card, zone.name)]
            )
            zone.cards[place] = stock.pop(chance.choice(fits) if fits else -1)
    for zone, zones_marks in zip(hidden, marks, strict=False):
        for card, mark in zip(zone.cards, zones_marks, strict=True):
            card.__dict__ = {name: value for name, value in vars(card).items() if name not in in_sight} | mark


def lose_track(card: Card, source: Sequence[Card], mover: int, is_open: bool) -> None:
    """The mover has picked the card from a hidden zone. The others cannot tell whether it is one that they knew."""
    for known in source:
        if known._shown_to and (not is_open or known.name == card.name):
            known._shown_to &= {mover}


def marks_on(card: Card, in_sight: Sequence[str]) -> dict[str, Any]:
    return {name: vars(card)[name] for name in in_sight if name in vars(card)}
