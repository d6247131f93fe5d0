"""The cards and players of a `CardGame`. A game may give them any attributes that it likes."""

import copy
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from deckwright.model.names import listed, suggest
from deckwright.play.match import Piece

_UNCHANGING = frozenset({int, str, bool, float, Fraction, type(None), frozenset})


class _Thing:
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
