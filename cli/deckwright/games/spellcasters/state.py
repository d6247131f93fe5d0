"""What is on the table, and the choice that a match is waiting for."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from deckwright.games.spellcasters.cards import Effect, Holdings
from deckwright.play.match import Action, Piece

END_TURN = ("end",)
PASS = ("pass",)


class Fire(NamedTuple):
    """It burns in the Resource phases of the `side` that lit it."""

    side: int
    source: str
    amount: int
    turns: int


@dataclass(eq=False, slots=True)
class Body:
    """Whatever can be damaged. Its `kind` is player, minion or structure."""

    side: int
    kind: str
    name: str
    health: int
    full_health: int
    attack: int = 0
    # The card whose effects it has. Summoned minions and Zombies have none.
    card: Piece | None = None
    # The card that its damage is credited to.
    source: str = ""
    # False for a summoned minion, which has no card to put in the discard pile.
    leaves_corpse: bool = True
    fires: tuple[Fire, ...] = ()


class Stack(NamedTuple):
    """Copies of a card share one number in a hand, which keeps the list of moves short."""

    card: Piece
    copies: int


class Lasting(NamedTuple):
    """A card in the Environment zone. `turns` is None for one that stays for good."""

    card: Piece
    turns: int | None


@dataclass(slots=True)
class Player:
    body: Body
    mage_class: str
    deck: list[Piece]
    mana: int = 0
    ember: int = 0
    # The minion cards in the discard pile, which are all of it that any card asks about.
    dead_minions: int = 0
    hand: list[Stack] = field(default_factory=list)
    minions: list[Body] = field(default_factory=list)
    structures: list[Body] = field(default_factory=list)
    environment: list[Lasting] = field(default_factory=list)

    def bodies(self) -> list[Body]:
        return [self.body, *self.minions, *self.structures]

    def zone(self, kind: str) -> list[Body]:
        return self.minions if kind == "minion" else self.structures

    def cards_in_hand(self) -> int:
        return sum([stack.copies for stack in self.hand])

    def add_to_hand(self, card: Piece) -> None:
        for index, (held, copies) in enumerate(self.hand):
            if held == card:
                self.hand[index] = Stack(card, copies + 1)
                return
        self.hand.append(Stack(card, 1))

    def take_from_hand(self, index: int) -> Piece:
        card, copies = self.hand[index]
        self.hand[index : index + 1] = [Stack(card, copies - 1)] if copies > 1 else []
        return card

    def holdings(self, opponent: "Player") -> Holdings:
        return {
            "ember": self.ember,
            "mana": self.mana,
            "hp": self.body.health,
            "hand": self.cards_in_hand(),
            "structures": len(self.structures),
            "minion": len(self.minions),
            "minions": len(self.minions),
            "dead-minion": self.dead_minions,
            "dead-minions": self.dead_minions,
            "burning": len([body for body in opponent.bodies() if body.fires]),
        }


class Purpose(NamedTuple):
    """What a target is wanted for. An attack is damage from the minion named as `source`."""

    source: str
    effect: Effect
    amount: int = 0


class Question(NamedTuple):
    """`verb` is play, attack, target or sacrifice. Each answer comes with the body that it names, if any."""

    side: int
    verb: str
    answers: Mapping[Action, Body | None]
    prompt: str
    purpose: Purpose | None = None


_Result = TypeVar("_Result")
# A part of a turn, which pauses at each question until it is sent a legal answer.
Steps = Generator[Question, Action, _Result]
