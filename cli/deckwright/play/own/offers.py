"""The moves that a `CardGame` offers, as words that a person can type and that mean the same in any clone."""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from deckwright.model.values import show
from deckwright.play.match import Action
from deckwright.play.own.zones import Card, Pile

_SEVERAL = (list, tuple, Pile)


class Offer(NamedTuple):
    # Unbound, so that a match does not refer to itself, and is freed at once.
    method: Any
    things: Sequence[Any]

    def cards(self) -> list[Card]:
        return [thing for thing in _flat(self.things) if type(thing) is Card]

    def in_words(self, name_of: Callable[[Card], str]) -> str:
        things = [name_of(thing) if type(thing) is Card else show(thing) for thing in _flat(self.things)]
        verb = self.method.__name__.strip("_").replace("_", " ")
        return f"{verb} {' > '.join(things)}".strip()


def read_offers(game: object, moves: Iterable[Any] | None, words: dict[Any, Any]) -> dict[Action, Offer]:
    """`words` has what is typed for each card and player."""
    offers: dict[Action, Offer] = {}
    for move in moves or ():
        method, *things = move if type(move) is tuple and move else (move,)
        if getattr(method, "__self__", None) is not game:
            problem = f"A move starts with a method of the game, as in `yield self.play, card`, not with {method!r}."
            _blame(moves, TypeError(problem))
        action = (_verb(method.__name__), *[words.get(thing) or _word(thing, words) for thing in _flat(things)])
        if offers.setdefault(action, offer := Offer(method.__func__, things)) != offer:
            _blame(moves, ValueError(f"Two different moves would both be typed as `{' '.join(map(str, action))}`."))
    return offers


def _blame(moves: object, error: Exception) -> None:
    """Raises it at the author's `yield`, if there is one."""
    if isinstance(moves, Generator):
        moves.throw(error)
    raise error


@cache
def _verb(method: str) -> str:
    return "end" if method == "end_turn" else method.strip("_").replace("_", "-").lower()


def _flat(things: Sequence[Any]) -> Sequence[Any]:
    for thing in things:
        if type(thing) in _SEVERAL:
            return [part for each in things for part in (_flat(each) if type(each) in _SEVERAL else [each])]
    return things


def _word(thing: object, words: dict[Any, Any]) -> int | str:
    if type(thing) is Card:
        # It is in no zone, like one that waits to be answered.
        words[thing] = number = len(words) + 1
        return number
    return thing if type(thing) is int else "-".join(show(thing).lower().split())
