"""The cards and players of a `CardGame`. A game may give them any attributes that it likes."""

import copy
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from deckwright.model.names import listed, suggest

_UNCHANGING = frozenset({int, str, bool, float, Fraction, type(None)})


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

    # The side and section of the deck that it came from. A token came from none.
    _origin: tuple[int, str] | None = None
    _serial = 0
    _wording = ""
    # Whether it is in the match's record of cards played.
    _is_counted = False

    def __init__(self, name: str, /, **values: Any) -> None:
        vars(self).update({"cost": 0} | _copy_of(values, {}), name=name)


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
        self.hand += drawn
        return drawn
