"""A match of Energy Clash, and its board. Cards in a hand or on a field are numbered from 1."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from deckwright.engine import Action, BoardLine, Match, Piece, odds
from deckwright.model.values import Number, numeral

END_TURN = ("end",)
# In ("attack", 1, OPPONENT), in place of one of the opponent's cards.
OPPONENT = 0
# How many more attacks a card on the field is reckoned to make.
_TURNS_OF_ATTACK = 2


class Unit(NamedTuple):
    """A card on the field. `resting` says why it cannot attack now, if it cannot."""

    card: Piece
    life: Number
    resting: str | None


@dataclass
class Player:
    name: str
    life: Number
    energy: Number
    hand: list[Piece] = field(default_factory=list)
    units: list[Unit] = field(default_factory=list)
    time_outs: int = 0


class Seat(NamedTuple):
    """What anyone may see of a player."""

    name: str
    life: Number
    energy: Number
    cards_in_hand: int
    units: tuple[Unit, ...]


class View(NamedTuple):
    own: Seat
    other: Seat
    hand: tuple[Piece, ...]
    settings: Mapping[str, Any]


def _matchup_of(card: Piece, settings: Mapping[str, Any]) -> list[tuple[Number, list[str]]]:
    """Each multiplier of the card's damage, with the types that it applies to."""
    matchup = settings["matchups"].get(card.fields["type"]) or {}
    return [(settings[f"{how}_multiplier"], matchup[how]) for how in ("strong", "weak") if matchup.get(how)]


def damage_between(attacker: Piece, defender: Piece, settings: Mapping[str, Any]) -> Number:
    matchup, kind = settings["matchups"].get(attacker.fields["type"]) or {}, defender.fields["type"]
    attack: Number = attacker.fields["attack"]
    for strength in ("strong", "weak"):
        if kind in (matchup.get(strength) or ()):
            attack *= settings[f"{strength}_multiplier"]
    return attack


def refund(card: Piece, settings: Mapping[str, Any]) -> Number:
    """The energy for burning it."""
    energy: Number = card.cost * settings["burn_refund"]
    return energy


def _blow(attacker: Piece, defender: Piece, damage: Number) -> str:
    attack, words = attacker.fields["attack"], f"{numeral(damage)} {attacker.fields['type']} damage"
    if damage == attack:
        return words
    return f"{words} ({'strong' if damage > attack else 'weak'} against {defender.fields['type']})"


class EnergyClash(Match):
    def set_up(self) -> None:
        settings = self.settings
        self.turn_seconds = settings["turn_seconds"] and float(settings["turn_seconds"])
        self.players = [Player(side.name, settings["player_life"], settings["starting_energy"]) for side in self.sides]
        for side in (0, 1):
            self._draw_cards(side, settings["starting_hand"])

    def _draw_cards(self, side: int, count: int) -> int:
        """Returns how many a full hand had no room for."""
        hand, most = self.players[side].hand, self.settings.get("max_hand")
        drawn = count if most is None else min(count, most - len(hand))
        if pieces := self.sides[side].pieces:
            hand += self.shuffles[side].choices(pieces, k=drawn)
        return count - drawn

    def copy_state(self, original: Match) -> None:
        self.players = [replace(each, hand=each.hand[:], units=each.units[:]) for each in self.players]

    def deal_again(self, player: int, chance: random.Random) -> None:
        other = self.players[1 - player]
        other.hand = chance.choices(self.sides[1 - player].pieces, k=len(other.hand))

    def prospects(self, player: int) -> float:
        def strength(each: Player) -> float:
            field = sum(_TURNS_OF_ATTACK * unit.card.fields["attack"] + unit.life / 2 for unit in each.units)
            return float(each.life + field)

        lead = strength(self.players[player]) - strength(self.players[1 - player])
        return odds(2 * lead / (self.settings["player_life"] or 1))

    def begin_turn(self) -> None:
        super().begin_turn()
        player = self.players[self.player]
        missed = self._draw_cards(self.player, self.settings["cards_per_turn"])
        player.units = [Unit(card, life, None) for card, life, _ in player.units]
        self.tell(
            "Turn {}: {} {}, and has {} life and {} energy.",
            self.turns,
            player.name,
            "misses a draw with a full hand" if missed else "draws",
            numeral(player.life),
            numeral(player.energy),
        )

    def legal_actions(self) -> list[Action]:
        if self.outcome:
            return []
        player, targets = self.players[self.player], range(len(self.players[1 - self.player].units) + 1)
        has_room = len(player.units) < self.settings["field_size"]
        deploys = [
            ("deploy", number) for number, card in enumerate(player.hand, 1) if has_room and card.cost <= player.energy
        ]
        attacks = [
            ("attack", number, target)
            for number, unit in enumerate(player.units, 1)
            if not unit.resting
            for target in targets
        ]
        burns = [("burn", number) for number in range(1, len(player.hand) + 1)] if self._may_burn() else []
        return [*deploys, *attacks, *burns, END_TURN]

    def _may_burn(self) -> bool:
        return self.settings.get("burn_refund") is not None

    def refusal(self, action: Action) -> str | None:
        player, other = self.players[self.player], self.players[1 - self.player]
        match action:
            case ("end",):
                return None
            case ("burn", *_) if not self._may_burn():
                return "Cards can be burnt only with the setting burn_refund."
            case ("deploy" | "burn", int(number)) if not 0 < number <= len(player.hand):
                return f"There is no card {number} in your hand."
            case ("burn", int()):
                return None
            case ("deploy", int(number)):
                if len(player.units) >= self.settings["field_size"]:
                    return f"Your field is full: it holds {self.settings['field_size']} cards."
                card = player.hand[number - 1]
                return (
                    f"{card.name} costs {numeral(card.cost)}, and you have {numeral(player.energy)} energy."
                    if card.cost > player.energy
                    else None
                )
            case ("attack", int(number), int(target)):
                if not 0 < number <= len(player.units):
                    return f"There is no card {number} on your field."
                if not 0 <= target <= len(other.units):
                    return f"There is no card {target} on your opponent's field."
                unit = player.units[number - 1]
                return unit.resting and f"{unit.card.name} {unit.resting}."
        burn = ", `burn CARD`" if self._may_burn() else ""
        return f"The moves are `deploy CARD`, `attack CARD TARGET` (0 is the opponent){burn} and `end`."

    def describe(self, action: Action) -> str:
        player, other = self.players[self.player], self.players[1 - self.player]
        if action[0] == "deploy":
            card = player.hand[action[1] - 1]
            return f"Deploy {card.name} for {numeral(card.cost)} energy"
        if action[0] == "burn":
            card = player.hand[action[1] - 1]
            return f"Burn {card.name} to gain {numeral(refund(card, self.settings))} energy"
        if action[0] == "end":
            return "End Turn"
        card = player.units[action[1] - 1].card
        if action[2] == OPPONENT:
            return f"{card.name} [{action[1]}] attacks {other.name} for {card.fields['attack']}"
        target = other.units[action[2] - 1].card
        dealt, taken = (numeral(damage_between(*pair, self.settings)) for pair in ((card, target), (target, card)))
        return f"{card.name} [{action[1]}] attacks {target.name} [{action[2]}]: deals {dealt}, takes {taken}"

    def perform(self, action: Action) -> None:
        player = self.players[self.player]
        if action[0] == "deploy":
            card = player.hand.pop(action[1] - 1)
            player.energy -= card.cost
            player.units.append(Unit(card, card.fields["life"], "was deployed this turn"))
            self.played[self.player][card.name] += 1
            self.tell("{} deploys {}.", player.name, card.name)
        elif action[0] == "burn":
            card = player.hand.pop(action[1] - 1)
            player.energy += (energy := refund(card, self.settings))
            self.tell("{} burns {} and gains {} energy.", player.name, card.name, numeral(energy))
        elif action[0] == "attack":
            self._attack(action[1] - 1, action[2])
        else:
            player.time_outs = 0
            self._end_turn()

    def _attack(self, index: int, target: int) -> None:
        player, other = self.players[self.player], self.players[1 - self.player]
        unit = player.units[index] = player.units[index]._replace(resting="has already attacked this turn")
        if target == OPPONENT:
            damage = unit.card.fields["attack"]
            self.dealt[self.player][unit.card.name] += min(damage, other.life)
            other.life -= damage
            kind, left = unit.card.fields["type"], numeral(max(0, other.life))
            self.tell("{} attacks {} for {} {} damage, leaving {}.", unit.card.name, other.name, damage, kind, left)
            self.decide([1 - self.player] * (other.life <= 0), "{} has no life left.")
            return
        rival = other.units[target - 1]
        dealt, taken = (
            damage_between(unit.card, rival.card, self.settings),
            damage_between(rival.card, unit.card, self.settings),
        )
        blows = _blow(unit.card, rival.card, dealt), _blow(rival.card, unit.card, taken)
        self.tell("{} attacks {}, dealing {} and taking {}.", unit.card.name, rival.card.name, *blows)
        self._wound(1 - self.player, target - 1, dealt, unit.card)
        self._wound(self.player, index, taken, rival.card)

    def _wound(self, side: int, index: int, damage: Number, source: Piece) -> None:
        units = self.players[side].units
        self.dealt[1 - side][source.name] += min(damage, units[index].life)
        units[index] = units[index]._replace(life=units[index].life - damage)
        if units[index].life <= 0:
            self.tell("{} is destroyed.", units.pop(index).card.name)

    def _end_turn(self) -> None:
        self.players[self.player].energy += self.settings["energy_per_turn"]
        self.pass_turn(self.settings["max_turns"])

    def time_out(self) -> None:
        player = self.players[self.player]
        player.time_outs += 1
        self.tell("{} runs out of time.", player.name)
        if player.time_outs >= self.settings["passes_to_lose"]:
            self.decide([self.player], f"{{}} has run out of time {player.time_outs} turns running.")
        else:
            self._end_turn()

    def view(self, player: int) -> View:
        own, other = (
            Seat(each.name, each.life, each.energy, len(each.hand), tuple(each.units))
            for each in (self.players[player], self.players[1 - player])
        )
        return View(own, other, tuple(self.players[player].hand), self.settings)


def board(view: View) -> list[BoardLine]:
    lines: list[BoardLine] = []
    for seat in (view.other, view.own):
        totals = f"{numeral(seat.life)} life, {numeral(seat.energy)} energy, {seat.cards_in_hand} in hand"
        lines.append([(f"{seat.name}: {totals}", None)])
        for number, (card, life, resting) in enumerate(seat.units, 1):
            state = ", resting" if resting and seat is view.own else ""
            lines.append(_card_line(view, number, card, f"life {numeral(life)}/{card.fields['life']}{state}"))
    most = view.settings.get("max_hand")
    lines.append([("Your hand" if most is None else f"Your hand (at most {most})", None)])
    return lines + [
        _card_line(view, number, card, f"life {card.fields['life']}, costs {numeral(card.cost)}")
        for number, card in enumerate(view.hand, 1)
    ]


def _card_line(view: View, number: int, card: Piece, details: str) -> BoardLine:
    kind = card.fields["type"]
    matchup = "".join(f"; x{numeral(by)} to {', '.join(types)}" for by, types in _matchup_of(card, view.settings))
    return [
        (f"  [{number}] ", None),
        (f"{card.name} ({kind})", kind),
        (f"  attack {card.fields['attack']}, {details}{matchup}", None),
    ]
