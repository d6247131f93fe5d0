"""The whole state of a match as plain data, and the changes to it that phases and effects are made of.

Only the `Arena` and a `Player` ever change, so a copy shares all the rest. Bodies refer to one another by `id`.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from deckwright.engine import Action
from deckwright.games.spellcasters.cards import UNSEEN, Card, Effect, Settings
from deckwright.model.values import Number

END_TURN = ("end",)
PASS = ("pass",)

# What an effect's `if` and `per` may count.
HOLDINGS = ("ember", "mana", "hp", "hand", "structures", "minion", "minions", "dead-minion", "dead-minions", "burning")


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


class TurnCutShortError(Exception):
    """Someone has lost, or the turn has had all the effects that it may."""


@dataclass(slots=True)
class Arena:
    settings: Settings
    players: list[Player]
    # The two players, and every minion and structure that still stands.
    bodies: dict[int, Body]
    # These three are the match's own. A copy keeps no record of cards.
    events: list[tuple[str, tuple[object, ...]]] = field(compare=False, repr=False)
    dealt: Sequence[defaultdict[str, Number]] = field(compare=False, repr=False)
    played: Sequence[Counter[str]] = field(compare=False, repr=False)
    next_id: int = 2
    active: int = 0
    phase: str = "Resource"
    effects_left: int = 0
    commands_left: int = 0
    have_attacked: tuple[int, ...] = ()
    # None once the turn is over.
    question: Question | None = None
    # What follows the question, in this order: cards, each with the effects that it has left; the boons of a Resource
    # phase; death effects, each with its side; and the cards whose time is up.
    resolving: tuple[tuple[Casting, tuple[Effect, ...]], ...] = ()
    boons: tuple[Boon, ...] = ()
    dying: tuple[tuple[int, Card], ...] = ()
    ending: tuple[Card, ...] = ()
    # Set while the effects of a Resource phase happen as one event.
    start: PhaseStart | None = None
    # Each loser and why, with a place for their name.
    losses: tuple[tuple[int, str], ...] = ()

    def copy(self) -> "Arena":
        """Without the story so far."""
        players = [replace(each, hand=each.hand[:], deck=each.deck[:]) for each in self.players]
        return replace(self, players=players, bodies=self.bodies.copy(), events=[], dealt=(), played=())

    def seen_by(self, side: int) -> "Arena":
        """A copy with UNSEEN for the cards that are hidden from this player, and a question only if it is theirs."""
        seen = self.copy()
        for pile in (seen.players[1 - side].hand, *(each.deck for each in seen.players)):
            pile[:] = [UNSEEN] * len(pile)
        if seen.question and seen.question.side != side:
            seen.question = None
        return seen

    def tell(self, pattern: str, *parts: object) -> None:
        self.events.append((pattern, parts))

    def held(self, side: int, name: str) -> int:
        """One of HOLDINGS. Throughout the effects of a Resource phase, it is as the phase began."""
        if self.start:
            return dict(self.start.holdings).get(name, 0)
        player = self.players[side]
        match name:
            case "hand":
                return len(player.hand)
            case "ember":
                return player.ember
            case "minion" | "minions":
                return len(player.minions)
            case "dead-minion" | "dead-minions":
                return player.dead_minions
            case "burning":
                return len([body for body in self.bodies.values() if body.fires and body.side != side])
        return {"mana": player.mana, "hp": self.bodies[side].health, "structures": len(player.structures)}.get(name, 0)

    def count_effect(self) -> None:
        if not self.effects_left:
            raise TurnCutShortError
        self.effects_left -= 1

    def stop_if_lost(self) -> None:
        if self.losses and not self.start:
            raise TurnCutShortError

    def lose(self, side: int, reason: str) -> None:
        if side not in dict(self.losses):
            self.losses += ((side, reason),)

    def draw(self, side: int, count: int) -> None:
        player = self.players[side]
        if count > len(player.deck):
            self.lose(side, "{} must draw from an empty deck.")
            count = len(player.deck)
        for _ in range(count):
            player.hand.append(player.deck.pop())

    def gain_ember(self, side: int, amount: int, source: str) -> None:
        player, most = self.players[side], self.settings["max_ember"]
        if player.ember >= most:
            self.tell("{} gives no Ember: {} has the most allowed.", source, player.name)
            return
        player.ember = min(player.ember + amount, most)
        self.tell("{} gives {} {} Ember, making {}.", source, player.name, amount, player.ember)

    def add(self, body: Body) -> None:
        """Its id is `next_id`."""
        owner = self.players[body.side]
        self.bodies[body.id] = body
        self.next_id += 1
        if body.kind == "minion":
            owner.minions += (body.id,)
        else:
            owner.structures += (body.id,)

    def wound(self, body: Body, amount: int, side: int, source: str, pattern: str, by: str) -> int:
        """Returns the health really lost, which is credited to the card `source` of `side` if an enemy lost it."""
        lost = amount if amount < body.health else body.health
        if body.side != side:
            self.dealt[side][source] += lost
        self.events.append((pattern, (by, body.name, amount, body.health - lost)))
        self.lose_health(body, lost)
        return lost

    def lose_health(self, body: Body, amount: int) -> None:
        if amount < body.health:
            self.bodies[body.id] = body.with_health(body.health - amount)
        elif body.kind == "player":
            self.bodies[body.id] = body.with_health(0)
            self.lose(body.side, "{} has no HP left.")
        else:
            self.destroy(body)

    def destroy(self, body: Body, how: str = "destroyed") -> None:
        owner = self.players[body.side]
        del self.bodies[body.id]
        if body.kind == "minion":
            owner.minions = without(owner.minions, body.id)
            owner.dead_minions += body.leaves_corpse
        else:
            owner.structures = without(owner.structures, body.id)
        self.tell("{} is {}.", body.name, how)
        if body.card and body.card.on_death:
            self.dying += ((body.side, body.card),)

    def grant(self, boon: Boon) -> None:
        if self.start:
            self.boons += (boon,)
            return
        body = self.bodies.get(boon.body)
        if not body or not body.health:
            self.tell("{} comes too late: its target has fallen.", boon.source)
        elif not boon.healing:
            health, full_health = body.health + boon.health, body.full_health + boon.health
            self.bodies[body.id] = body._replace(
                health=health, full_health=full_health, attack=body.attack + boon.attack
            )
            self.tell("{} makes {} {}/{}.", boon.source, body.name, body.attack + boon.attack, health)
        elif gained := min(boon.healing, body.full_health - body.health):
            self.bodies[body.id] = body.with_health(body.health + gained)
            self.tell("{} heals {} by {}, to {}.", boon.source, body.name, gained, body.health + gained)
        else:
            self.tell("{} heals nothing: {} is at full health.", boon.source, body.name)

    def end_simultaneous(self) -> None:
        boons, self.boons, self.start = self.boons, (), None
        for boon in boons:
            self.grant(boon)


def without(ids: tuple[int, ...], gone: int) -> tuple[int, ...]:
    index = ids.index(gone)
    return ids[:index] + ids[index + 1 :]


class View(NamedTuple):
    side: int
    arena: Arena
