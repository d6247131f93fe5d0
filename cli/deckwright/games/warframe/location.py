"""The state of a match: the two players and their cards at the one location."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from deckwright.model.values import Number
from deckwright.play.match import Piece

# In the order that they take damage.
LAYERS = ("overguard", "shields", "health")
Ability = Mapping[str, Any]


def abilities_of(card: Piece, moment: str) -> list[Ability]:
    """Those of `on_play` or `on_turn` that are not free text."""
    return [ability for ability in card.fields.get(moment) or () if not isinstance(ability, str)]


class Source(NamedTuple):
    """Who is credited with damage. An operator or a syndicate is no card."""

    side: int
    card: str | None
    charges_syndicate: bool = True


class Stack(NamedTuple):
    """`turns` are those of its own side that it has left; with None, it never runs out."""

    turns: int | None
    source: Source


class Boost(NamedTuple):
    """Extra damage, over a span of its side's turns."""

    giver: str
    percent: int
    turns: range


class Unit:
    """A card in play, or an operator."""

    def __init__(self, card: Piece, side: int, is_operator: bool = False) -> None:
        self.card = card
        self.name = card.name
        self.side = side
        self.is_operator = is_operator
        self.role: str | None = card.fields.get("class")
        # A summoned card is in no deck, so its damage goes on its summoner's record.
        summoner = card.fields.get("summoned_by")
        self.source = summoner if isinstance(summoner, Source) else Source(side, None if is_operator else card.name)
        self.maximum: dict[str, int] = {layer: card.fields.get(layer) or 0 for layer in LAYERS}
        self.points = dict(self.maximum)
        self.on_turn = abilities_of(card, "on_turn")
        self.statuses: dict[str, list[Stack]] = {}
        self.boosts: list[Boost] = []
        self.extra_attacks = 0
        self.has_acted = False

    @property
    def is_alive(self) -> bool:
        return self.points["health"] > 0

    def restore(self, layer: str, amount: int) -> int:
        """Returns what there was room for."""
        gained = min(amount, self.maximum[layer] - self.points[layer])
        self.points[layer] += gained
        return gained


@dataclass
class Player:
    name: str
    operator: Unit
    school: str
    syndicate: str
    credits: Number
    deck: list[Piece]
    hand: list[Piece] = field(default_factory=list)
    # Oldest first.
    units: list[Unit] = field(default_factory=list)
    energy: int = 0
    # Damage dealt towards the syndicate's next strike.
    charge: int = 0
    turns: int = 0
    plays_this_turn: int = 0
    hand_summons_this_turn: int = 0


@dataclass
class Location:
    settings: Mapping[str, Any]
    players: list[Player]
    chance: random.Random
    dealt: list[defaultdict[str, Number]]
    tell: Callable[..., None]

    @property
    def is_decided(self) -> bool:
        return not (self.players[0].operator.is_alive and self.players[1].operator.is_alive)

    @property
    def map(self) -> Mapping[str, Any]:
        return self.settings["maps"].get(self.settings["map"]) or {}

    def rolls(self, percent: Number) -> bool:
        return percent > 0 and self.chance.random() * 100 * percent.denominator < percent.numerator

    def has_room(self, side: int) -> bool:
        return bool(len(self.players[side].units) < self.settings["board_size"])

    def place(self, card: Piece, side: int) -> Unit:
        unit = Unit(card, side)
        self.players[side].units.append(unit)
        return unit

    def status_total(self, unit: Unit, effect: str) -> Number:
        """One column of the table of statuses, added up over the unit's stacks."""
        total: Number = 0
        for status, stacks in unit.statuses.items():
            total += len(stacks) * (self.settings["statuses"][status].get(effect) or 0)
        return total

    def gain_energy(self, player: Player, amount: int) -> None:
        player.energy = min(player.energy + amount, self.settings["operator"]["max_energy"])

    def credit(self, source: Source, victim: Unit, points: int) -> None:
        """Only points taken from the enemy count."""
        if source.side != victim.side:
            if source.card is not None:
                self.dealt[source.side][source.card] += points
            if source.charges_syndicate:
                self.players[source.side].charge += points

    def income(self, player: Player) -> int:
        """What the player earns at the end of their present turn."""
        steps = [(int(turn), credits) for turn, credits in self.settings["income"].items()]
        _, credits = max((step for step in steps if step[0] <= max(player.turns, 1)), default=(0, 0))
        return int(max(0, credits + self.map.get("income", 0)))
