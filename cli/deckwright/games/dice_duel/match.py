"""A match of Dice Duel, and its board."""

import random
from collections.abc import Mapping
from typing import Any, NamedTuple

from deckwright.engine import Action, BoardLine, Match, Piece, redeal

ATTACKS = ("earth", "fire", "water")
ROLL = ("roll",)
# The game has no limit, but house rules can make a duel in which neither card can ever hurt the other.
_HOPELESS_TURNS = 20_000


def type_bonus(attacker: str, defender: str, settings: Mapping[str, Any]) -> int:
    beats = settings["beats"]
    return int(settings["type_bonus"] * ((beats.get(attacker) == defender) - (beats.get(defender) == attacker)))


def damage_of(hits: int, bonus: int, settings: Mapping[str, Any]) -> int:
    return max(0, int(hits * settings["hit_damage"] + bonus))


class Seat(NamedTuple):
    """One side of the table. The order of the cards to come is known to nobody."""

    player: str
    card: Piece | None
    damage: int
    cards_to_come: int
    # What its type adds to its damage against the other card in play.
    bonus: int


class DiceDuel(Match):
    def _die(self) -> int:
        return int(self.chance.random() * self.settings["die_sides"]) + 1

    def pick_first(self) -> int:
        while True:
            rolls = self._die(), self._die()
            self.tell("{} rolls {} and {} rolls {}.", self.sides[0].name, rolls[0], self.sides[1].name, rolls[1])
            if rolls[0] != rolls[1]:
                return rolls.index(min(rolls))

    def set_up(self) -> None:
        # The last card of a pile is the one in play.
        self.piles = [
            self.shuffles[index].sample(side.pieces, len(side.pieces)) for index, side in enumerate(self.sides)
        ]
        self.damage = [0, 0]
        for side in (0, 1):
            self._turn_up(side)

    def _turn_up(self, side: int) -> None:
        self.damage[side] = 0
        if self.piles[side]:
            self.played[side][self.piles[side][-1].name] += 1
            self.tell("{} turns up {}.", self.sides[side].name, self.piles[side][-1].name)

    def copy_state(self, original: Match) -> None:
        self.piles, self.damage = [pile[:] for pile in self.piles], self.damage[:]

    def deal_again(self, player: int, chance: random.Random) -> None:
        for pile in self.piles:
            redeal(chance, to_come := pile[:-1])
            pile[:-1] = to_come

    def legal_actions(self) -> list[Action]:
        return [] if self.outcome else [ROLL]

    def describe(self, action: Action) -> str:
        return "Roll the dice"

    def refusal(self, action: Action) -> str | None:
        return None if action == ROLL else "All there is to do is to roll."

    def perform(self, action: Action) -> None:
        other = 1 - self.player
        attacker, defender = self.piles[self.player][-1], self.piles[other][-1]
        rolls = [self._die() for _ in ATTACKS]
        hits = [attack for roll, attack in zip(rolls, ATTACKS, strict=True) if roll >= attacker.fields[attack]]
        types = attacker.fields["type"], defender.fields["type"]
        bonus = type_bonus(*types, self.settings)
        damage = damage_of(len(hits), bonus, self.settings)
        self.tell(
            "Turn {}: {} rolls green {}, red {}, blue {}: {}{}. {} takes {}.",
            *(self.turns, attacker.name, *rolls, f"hits with {' and '.join(hits)}" if hits else "all miss"),
            *(f", {bonus:+} for {types[0]} against {types[1]}" if bonus else "", defender.name, damage),
        )
        self.dealt[self.player][attacker.name] += min(damage, defender.fields["health"] - self.damage[other])
        self.damage[other] += damage
        if self.damage[other] >= defender.fields["health"]:
            self.tell("{} is discarded.", self.piles[other].pop().name)
            self._turn_up(other)
        if self.piles[other]:
            self.pass_turn(_HOPELESS_TURNS)
        else:
            self.decide([other], "{} has no card left.")

    def view(self, player: int) -> list[Seat]:
        """The opponent, then the player."""
        return [self._seat(1 - player), self._seat(player)]

    def _seat(self, side: int) -> Seat:
        pile, other = self.piles[side], self.piles[1 - side]
        bonus = type_bonus(pile[-1].fields["type"], other[-1].fields["type"], self.settings) if pile and other else 0
        card = pile[-1] if pile else None
        return Seat(self.sides[side].name, card, self.damage[side], max(0, len(pile) - 1), bonus)


def board(view: list[Seat]) -> list[BoardLine]:
    lines: list[BoardLine] = []
    for player, card, damage, cards_to_come, bonus in view:
        lines.append([(f"{player}, with {cards_to_come} more to come", None)])
        if card:
            kind, health = card.fields["type"], card.fields["health"]
            attacks: BoardLine = [(f"  {attack} {card.fields[attack]}+", attack) for attack in ATTACKS]
            attacks += [(f"  {bonus:+} damage for type", None)] if bonus else []
            lines.append([(f"  {card.name} ({kind})", kind), (f"  health {health - damage}/{health}", None), *attacks])
    return lines
