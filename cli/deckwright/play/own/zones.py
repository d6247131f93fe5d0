"""The cards and players of a `CardGame`, where the cards lie, and who sees them there."""

import copy
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from deckwright.model.names import listed, suggest
from deckwright.model.ruleset import MAIN
from deckwright.play.match import Piece, Side, redeal

_UNCHANGING = frozenset({int, str, bool, float, Fraction, type(None), frozenset})

EVERYONE, OWNER, NOBODY = "everyone", "owner", "nobody"
DRAW_PILE, DISCARD = "draw_pile", "discard"
_USUAL = {"hand": OWNER, "field": EVERYONE, DISCARD: EVERYONE, DRAW_PILE: NOBODY}
_TAKE_ANY_CARD = (*_USUAL, MAIN)


class _Thing:
    """A card or a player. A game may give it any attributes that it likes."""

    name: str

    def __str__(self) -> str:
        return self.name

    __repr__ = __str__

    def __getitem__(self, name: str) -> Any:
        """For a name that Python keeps for itself, such as `class`."""
        return getattr(self, name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        known = list(values_of(self))
        hint = suggest(name, known, f"It has {listed(known)}.")
        raise AttributeError(f"{vars(self).get('name')} has no {name}. {hint}")

    if TYPE_CHECKING:

        def __setattr__(self, name: str, value: Any) -> None: ...

    def __deepcopy__(self, copies: dict[int, Any]) -> Self:
        # Several times as quick as the general way.
        twin = copies[id(self)] = object.__new__(type(self))
        twin.__dict__ = _copy_of(vars(self), copies)
        return twin


def _copy_of(values: dict[str, Any], copies: dict[int, Any]) -> dict[str, Any]:
    return {name: each if type(each) in _UNCHANGING else copy.deepcopy(each, copies) for name, each in values.items()}


def values_of(thing: object) -> dict[str, Any]:
    return {name: value for name, value in vars(thing).items() if not name.startswith("_")}


class Card(_Thing):
    """One copy of a card. Its fields are its attributes, and a field that it leaves blank is None."""

    # What its back tells: the side and section of its deck. A shared section has no side, and a token no deck.
    _origin: tuple[int | None, str] | None = None
    # The side in whose record of cards it counts.
    _side: int | None = None
    # Whether it is shared or newly made, and has not yet come to a player.
    _is_unclaimed = False
    # The sides that know it where it lies hidden.
    _shown_to: frozenset[int] = frozenset()
    _text_fields: tuple[str, ...] = ()
    _serial = 0
    _wording = ""
    # Whether it is in the match's record of cards played.
    _is_counted = False

    def __init__(self, name: str, /, **values: Any) -> None:
        vars(self).update({"cost": 0} | _copy_of(values, {}), name=name)


def card_of(piece: Piece, field_names: tuple[str, ...], serial: int) -> Card:
    card = Card(piece.name, **{**dict.fromkeys(field_names), **dict(piece.values), **piece.fields, "cost": piece.cost})
    card._serial, card._wording, card._text_fields = serial, piece.wording, piece.text_fields
    return card


class Pile(list[Card]):
    """A zone. A loop goes over it as it was, so that cards can be moved out on the way."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Card]:
        return iter(self[:])

    def __setitem__(self, place: Any, cards: Any) -> None:
        # This is how any shuffle moves cards, and then nobody knows where one is.
        if type(cards) is Card and cards._shown_to:
            cards._shown_to = frozenset()
        super().__setitem__(place, cards)

    def __deepcopy__(self, copies: dict[int, Any]) -> "Pile":
        twin = copies[id(self)] = Pile()
        twin += [copies.get(id(card)) or copy.deepcopy(card, copies) for card in self[:]]
        return twin


class Player(_Thing):
    """Each zone is a list of cards. The top of the draw pile is its first."""

    draw_pile: list[Card]
    hand: list[Card]
    field: list[Card]
    discard: list[Card]

    def __init__(self, name: str, /, **values: Any) -> None:
        vars(self).update(values, name=name)

    def draw(self, count: int = 1) -> list[Card]:
        """Returns the cards, which are fewer if the pile runs out."""
        drawn = self.draw_pile[: max(0, count)]
        del self.draw_pile[: len(drawn)]
        self.hand.extend(drawn)
        return drawn


class PlayerAtSharedDeck(Player):
    """Their draw pile is the game's `main`."""

    _game: Any
    # How many cards were wanted by each draw of the set-up that the pile could not meet.
    _short_draws: tuple[int, ...] = ()

    @property
    def draw_pile(self) -> list[Card]:
        pile: list[Card] = self._game.main
        return pile

    @draw_pile.setter
    def draw_pile(self, cards: list[Card]) -> None:
        self._game.main = cards

    def draw(self, count: int = 1) -> list[Card]:
        if len(drawn := super().draw(count)) < count and not self._game.turns:
            self._short_draws += (count,)
        return drawn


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
