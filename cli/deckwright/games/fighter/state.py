"""What a match of Fighter keeps, what one player sees of it, and how pawns move. Spaces are numbered from 1."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from deckwright.games.fighter.cards import Card, bracket_of
from deckwright.model.values import Number


class Seat(NamedTuple):
    """What anyone may see of a player."""

    name: str
    hp: int
    space: int
    in_air: bool
    boost: int
    cards_in_hand: int
    cards_in_deck: int
    cards_discarded: int
    triggers_set: int


@dataclass
class Player:
    """The top of the deck is the end of its list."""

    name: str
    hp: int
    space: int
    deck: list[Card]
    hand: list[Card] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)
    triggers: list[Card] = field(default_factory=list)
    in_air: bool = False
    # What is added to the strength of the next attack.
    boost: int = 0

    def copy(self) -> "Player":
        piles = self.deck[:], self.hand[:], self.discards[:], self.triggers[:]
        return Player(self.name, self.hp, self.space, *piles, self.in_air, self.boost)

    def seat(self) -> Seat:
        piles = len(self.hand), len(self.deck), len(self.discards), len(self.triggers)
        return Seat(self.name, self.hp, self.space, self.in_air, self.boost, *piles)


class Attack(NamedTuple):
    """One that is in range, and lands unless it is blocked."""

    card: Card
    name: str
    height: str | None
    damage: int
    # The defender's, when the attack was made.
    bracket: int


class View(NamedTuple):
    """`actions_left` are of whoever's turn it is. While there is an `attack`, its defender is deciding."""

    own: Seat
    other: Seat
    hand: tuple[Card, ...]
    triggers: tuple[Card, ...]
    actions_left: Number
    attack: Attack | None
    is_discarding: bool
    settings: Mapping[str, Any]

    @property
    def distance(self) -> int:
        return abs(self.own.space - self.other.space)

    def bracket(self, seat: Seat) -> int:
        return bracket_of(seat.hp, self.settings["brackets"])

    def damage(self, card: Card) -> int:
        """What the card would deal now, unless it is blocked."""
        bracket = self.bracket(self.other)
        return 0 if card.spaces_off(self.distance, bracket) else card.damage(bracket, self.own.in_air, self.own.boost)


class Movement(NamedTuple):
    moves_opponent: bool
    closes_gap: bool


MOVEMENTS = {
    "forward": Movement(moves_opponent=False, closes_gap=True),
    "backward": Movement(moves_opponent=False, closes_gap=False),
    "pull": Movement(moves_opponent=True, closes_gap=True),
    "push": Movement(moves_opponent=True, closes_gap=False),
}


def spaces_after(movement: Movement, steps: int, own: int, other: int, stage_spaces: int) -> tuple[int, int]:
    """Where the acting player and the opponent then stand. A pawn goes as far as it has room."""
    mover, still = (other, own) if movement.moves_opponent else (own, other)
    if (still > mover) == movement.closes_gap:
        space = min(mover + steps, still - 1 if movement.closes_gap else stage_spaces)
    else:
        space = max(mover - steps, still + 1 if movement.closes_gap else 1)
    return (own, space) if movement.moves_opponent else (space, other)
