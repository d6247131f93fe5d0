"""The state of a match, as plain data. A copy shares each tuple and `Mapping`, so those are replaced, never changed."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any, NamedTuple

from deckwright.engine import Piece
from deckwright.games.memory import remembered
from deckwright.model.values import Number

# In the order that they take damage.
LAYERS = ("overguard", "shields", "health")
Ability = Mapping[str, Any]


def abilities_of(card: Piece, moment: str) -> tuple[Ability, ...]:
    """Those of `on_play` or `on_turn` that are not free text."""
    written = card.fields.get(moment)
    return tuple([ability for ability in written if not isinstance(ability, str)]) if written else ()


class DamageSource(NamedTuple):
    """Who is credited with damage. An operator or a syndicate is no card."""

    side: int
    card: str | None
    # The `number` of the unit that acted.
    unit: int = 0
    charges_syndicate: bool = True


class Stack(NamedTuple):
    """It ticks at the end of each of its card's turns from `first` to `last`, and is then gone."""

    source: DamageSource
    first: int = 0
    last: float = inf


class Boost(NamedTuple):
    """Extra damage, over a span of its side's turns."""

    giver: str
    percent: int
    turns: range


@dataclass(slots=True)
class Unit:
    """A card in play, or an operator."""

    # Counts the cards that have come into play. An operator's is 0.
    number: int
    card: Piece
    name: str
    side: int
    role: str | None
    source: DamageSource
    on_turn: tuple[Ability, ...]
    # The types of damage that some layer of it takes otherwise than at face value.
    special_damage: frozenset[str]
    maximum: Mapping[str, int]
    points: dict[str, int]
    statuses: Mapping[str, tuple[Stack, ...]]
    # Each column of the table of statuses, added up over those stacks.
    effects: Mapping[str, Number]
    boosts: tuple[Boost, ...] = ()
    extra_attacks: int = 0
    has_acted: bool = False

    def copy(self) -> "Unit":
        return replace(self, points=self.points.copy())

    @property
    def is_operator(self) -> bool:
        return not self.number

    @property
    def is_alive(self) -> bool:
        return self.points["health"] > 0

    def restore(self, layer: str, amount: int) -> int:
        """Returns what there was room for."""
        gained = min(amount, self.maximum[layer] - self.points[layer])
        self.points[layer] += gained
        return gained


def make_unit(settings: Mapping[str, Any], card: Piece, side: int, number: int) -> Unit:
    name, fields, source = card.name, card.fields, card.name if number else None
    # A summoned card is in no deck, so its damage goes on its summoner's record.
    if isinstance(summoner := fields.get("summoned_by"), DamageSource):
        source = summoner.card
    most = {
        "overguard": fields.get("overguard") or 0,
        "shields": fields.get("shields") or 0,
        "health": fields["health"],
    }
    special = _special_damage(settings["damage_types"], fields.get("health_type"))
    role, on_turn = fields.get("class"), abilities_of(card, "on_turn")
    return Unit(
        number, card, name, side, role, DamageSource(side, source, number), on_turn, special, most, most.copy(), {}, {}
    )


@remembered
def _special_damage(table: Mapping[str, Mapping[str, Any]], health_type: str | None) -> frozenset[str]:
    return frozenset(
        kind
        for kind, row in table.items()
        if row.get("skips_shields")
        or row.get("strong_against_overguard")
        or health_type in (*(row.get("strong") or ()), *(row.get("weak") or ()))
    )


class Deeds(NamedTuple):
    """Totals over the match so far, which Cephalons reward."""

    damage: int = 0
    operator_damage: int = 0
    losses: int = 0
    enemy_losses: int = 0


@dataclass(slots=True)
class Player:
    name: str
    school: str
    syndicate: str
    cephalon: str | None
    operator: Unit
    credits: Number
    # Hidden: the draw pile, the hand, and what is chosen for this round, each card with its price.
    deck: list[Piece]
    hand: list[Piece] = field(default_factory=list)
    chosen: list[tuple[Piece, Number]] = field(default_factory=list)
    uses_ultimate: bool = False
    # Oldest first.
    units: list[Unit] = field(default_factory=list)
    # Each destroyed card, with the turn of this player's in or after which it fell.
    fallen: tuple[tuple[int, Piece], ...] = ()
    # Those of the whole side, which also reach cards that come later.
    boosts: tuple[Boost, ...] = ()
    energy: int = 0
    income: int = 0
    # Damage dealt towards the syndicate's next strike.
    charge: int = 0
    # Damage is counted only for a Cephalon.
    damage: int = 0
    operator_damage: int = 0
    losses: int = 0
    rewarded: Deeds = Deeds()  # noqa: RUF009
    turns: int = 0
    # False from the start of a turn until its cards have done their `on_turn`.
    has_acted: bool = True
    plays_this_turn: int = 0
    arrivals_this_turn: int = 0

    def copy(self) -> "Player":
        operator, units = self.operator.copy(), [unit.copy() for unit in self.units]
        return replace(
            self, operator=operator, units=units, deck=self.deck[:], hand=self.hand[:], chosen=self.chosen[:]
        )

    @property
    def unspent(self) -> Number:
        """Chosen cards are paid for only when they are shown."""
        credits = self.credits
        for _, price in self.chosen:
            credits -= price
        return credits

    def draw(self, count: int) -> None:
        self.hand += self.deck[:count]
        del self.deck[:count]


@dataclass(slots=True)
class Arena:
    """`chance`, `dealt`, `events` and `played` are the match's own."""

    settings: Mapping[str, Any]
    players: list[Player]
    chance: random.Random
    dealt: list[defaultdict[str, Number]]
    events: list[tuple[str, tuple[object, ...]]]
    played: list[Counter[str]]
    # The side that goes first in this round.
    priority: int
    units_made: int = 0
    is_decided: bool = False

    def tell(self, pattern: str, *parts: object) -> None:
        self.events.append((pattern, parts))

    @property
    def map(self) -> Mapping[str, Any]:
        return self.settings["maps"].get(self.settings["map"]) or {}

    def rolls(self, percent: Number, stacks: int = 1) -> bool:
        # In whole numbers, since arithmetic with a Fraction is slow.
        top = percent.numerator * stacks
        return top > 0 and self.chance.random() * 100 * percent.denominator < top

    def successes(self, percent: Number) -> int:
        """One for each full 100%, and a roll for the rest."""
        return percent // 100 + self.rolls(percent % 100)

    def room(self, player: Player) -> int:
        return int(self.settings["board_size"] - len(player.units) - len(player.chosen))

    def place(self, card: Piece, side: int) -> Unit:
        self.units_made += 1
        unit = make_unit(self.settings, card, side, self.units_made)
        self.players[side].units.append(unit)
        return unit

    def gain_energy(self, player: Player, amount: int) -> None:
        player.energy = min(player.energy + amount, self.settings["operator"]["max_energy"])

    def credit(self, source: DamageSource, victim: Unit, points: int) -> None:
        """Only points taken from the enemy count."""
        side, card, _, charges_syndicate = source
        if side == victim.side:
            return
        player = self.players[side]
        if card is not None:
            self.dealt[side][card] += points
        if charges_syndicate:
            player.charge += points
        if player.cephalon:
            player.damage += points
            player.operator_damage += 0 if victim.number else points
