"""What is on the table, and the choice that a match is waiting for.

Only a `Player` ever changes, so a copy of a match shares all the rest. Bodies refer to one another by `id`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from deckwright.engine import Action
from deckwright.games.spellcasters.cards import Card, Effect

END_TURN = ("end",)
PASS = ("pass",)


class Fire(NamedTuple):
    """It burns in the Resource phases of the `side` that lit it."""

    side: int
    source: str
    amount: int
    turns: int


class Body(NamedTuple):
    """Whatever can be damaged. Its `kind` is player, minion or structure. A player's `id` is their side."""

    health: int
    full_health: int
    id: int
    side: int
    kind: str
    name: str
    attack: int = 0
    # The card whose effects it has. Summoned minions and Zombies have none.
    card: Card | None = None
    # The card that its damage is credited to.
    source: str = ""
    # False for a summoned minion, which has no card to put in the discard pile.
    leaves_corpse: bool = True
    fires: tuple[Fire, ...] = ()

    def with_health(self, health: int) -> "Body":
        """Several times as quick as `_replace`."""
        return tuple.__new__(Body, (health, *self[1:]))


class Lasting(NamedTuple):
    """A card in the Environment zone. `turns` is None for one that stays for good."""

    card: Card
    turns: int | None


@dataclass(slots=True)
class Player:
    """`hand` and `deck` are all that is hidden. The top of the deck is the end of its list."""

    name: str
    mage_class: str
    hand: list[Card]
    deck: list[Card]
    mana: int = 0
    ember: int = 0
    # The minion cards in the discard pile, which are all of it that any card asks about.
    dead_minions: int = 0
    minions: tuple[int, ...] = ()
    structures: tuple[int, ...] = ()
    environment: tuple[Lasting, ...] = ()

    def holding(self, hand: list[Card], deck: list[Card]) -> "Player":
        """A copy, with these cards."""
        return Player(
            self.name,
            self.mage_class,
            hand,
            deck,
            self.mana,
            self.ember,
            self.dead_minions,
            self.minions,
            self.structures,
            self.environment,
        )

    def zone(self, kind: str) -> tuple[int, ...]:
        return self.minions if kind == "minion" else self.structures

    def stacks(self) -> list[Card]:
        """Copies of a card share one number in a hand, which keeps the list of moves short."""
        return [*dict.fromkeys(self.hand)]

    def take_from_hand(self, card: Card) -> None:
        """The last copy goes, so that the others keep their number."""
        del self.hand[-1 - self.hand[::-1].index(card)]


class PhaseStart(NamedTuple):
    """The board as a Resource phase began. Bodies from `first_new_id` on came later."""

    holdings: tuple[tuple[str, int], ...]
    first_new_id: int
    # This one goes down as they are raised.
    corpses: int


class Casting(NamedTuple):
    """A card as it resolves. `ember` is what its owner held before paying."""

    side: int
    card: Card
    ember: int


class Boon(NamedTuple):
    """Healing or strengthening that waits for all the damage of a Resource phase."""

    body: int
    source: str
    healing: int
    attack: int
    health: int


class Aim(NamedTuple):
    """An effect whose targets are being picked. None is touched until all are."""

    cast: Casting
    effect: Effect
    amount: int
    picked: tuple[int, ...] = ()


class Muster(NamedTuple):
    """`left` more of these minions are to attack or be sacrificed. The Minion phase's own commands have no `cast`."""

    side: int
    minions: tuple[int, ...]
    left: int
    cast: Casting | None = None


class Strike(NamedTuple):
    """An attack that needs its target."""

    attacker: int
    muster: Muster


class Question(NamedTuple):
    """`verb` is play, attack, target or sacrifice. An answer leads to a body's id or to a place among `stacks`."""

    side: int
    verb: str
    answers: Mapping[Action, int | None]
    task: Aim | Muster | Strike | None = None
