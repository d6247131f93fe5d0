"""The moves of a Warframe match. Cards in a hand are numbered from 1, and a round is a turn of each player's."""

import random
from dataclasses import replace
from operator import attrgetter

from deckwright.engine import Action, Match, Piece, odds, redeal
from deckwright.games.warframe import cephalons, steps
from deckwright.games.warframe.arena import LAYERS, Arena, Player, make_unit
from deckwright.games.warframe.board import View, view_of
from deckwright.model.values import numeral

END_TURN = ("end",)
# It comes after the playing of cards, so it also ends the turn.
ULTIMATE = ("ultimate",)
# A Cephalon's gift differs from the other copies of its card.
_KIND_OF_CARD = attrgetter("name", "wording")


class Warframe(Match):
    horizon = 6

    def set_up(self) -> None:
        self.players = [self._seat(side) for side in (0, 1)]
        self.arena = Arena(self.settings, self.players, self.chance, self.dealt, self.story, self.played, self.first)
        if self.arena.map:
            self.tell("The map is {}.", self.settings["map"])
        for player in self.players:
            cephalons.prepare(self.arena, player)
            player.draw(self.settings["starting_hand"])
            player.income = steps.income(self.settings, 1)

    def _seat(self, side: int) -> Player:
        name, choices, deck = self.sides[side].name, self.sides[side].choices, list(self.sides[side].pieces)
        self.shuffles[side].shuffle(deck)
        points = {layer: self.settings["operator"][layer] for layer in LAYERS}
        operator = make_unit(self.settings, Piece(f"{name}'s operator", 0, points), side, 0)
        cephalon = (
            choices.get("cephalon") if choices.get("cephalon") in (self.settings.get("cephalons") or ()) else None
        )
        credits = self.settings["starting_credits"]
        return Player(name, choices["school"], choices["syndicate"], cephalon, operator, credits, deck)

    def copy_state(self, original: Match) -> None:
        self.players = [player.copy() for player in self.players]
        self.arena = replace(
            self.arena,
            players=self.players,
            chance=self.chance,
            dealt=self.dealt,
            events=self.story,
            played=self.played,
        )

    def deal_again(self, player: int, chance: random.Random) -> None:
        """If the other has already chosen for this round, they choose again: at random, and all that they can."""
        arena, other = self.arena, self.players[1 - player]
        other.hand += [card for card, _ in other.chosen]
        other.chosen, other.uses_ultimate = [], False
        redeal(chance, self.players[player].deck, key=_KIND_OF_CARD)
        redeal(chance, other.hand, other.deck, key=_KIND_OF_CARD)
        if not other.has_acted:
            other.plays_this_turn = 0
            if self.player == player != self.first:
                while plays := steps.plays(arena, other):
                    steps.play(arena, other, chance.choice(plays)[1] - 1)
                other.uses_ultimate = steps.is_charged(arena, other)

    def prospects(self, player: int) -> float:
        lead = _standing(self.players[player]) - _standing(self.players[1 - player])
        return odds(2 * lead / self.settings["operator"]["health"])

    def begin_turn(self) -> None:
        super().begin_turn()
        arena = self.arena
        if self.player == self.first:
            done = self.turns // 2
            arena.priority = (self.first + done) % 2
            self.tell("Round {}: {} has priority.", done + 1, self.players[arena.priority].name)
            for side in (arena.priority, 1 - arena.priority):
                self._start(self.players[side])

    def _start(self, player: Player) -> None:
        steps.start(self.arena, player)
        numbers = player.operator.points["health"], numeral(player.credits), player.energy
        self.tell("{} has {} health, {} credits and {} energy.", player.name, *numbers)

    def legal_actions(self) -> list[Action]:
        if self.outcome:
            return []
        player = self.players[self.player]
        actions = steps.plays(self.arena, player)
        actions += (ULTIMATE, END_TURN) if steps.is_charged(self.arena, player) else (END_TURN,)
        return actions

    def refusal(self, action: Action) -> str | None:
        if action == END_TURN:
            return None
        player, settings = self.players[self.player], self.settings
        match action:
            case ("ultimate",):
                if steps.is_charged(self.arena, player):
                    return None
                return f"The ultimate takes {settings['operator']['max_energy']} energy, and you have {player.energy}."
            case ("play", int(number)):
                if not 0 < number <= len(player.hand):
                    return f"There is no card {number} in your hand."
                card = player.hand[number - 1]
                if (price := cephalons.price(settings, player, card)) > player.unspent:
                    return f"{card.name} costs {numeral(price)}, and you have {numeral(player.unspent)} credits."
                if self.arena.room(player) <= 0:
                    return f"Your side is full: it holds {settings['board_size']} cards."
                if player.plays_this_turn >= settings["max_repeats"]:
                    return f"No more than {settings['max_repeats']} cards are played in a turn."
                return None
        return "The moves are `play CARD`, `ultimate` and `end`."

    def describe(self, action: Action) -> str:
        player = self.players[self.player]
        if action[0] == "play":
            card = player.hand[action[1] - 1]
            return f"Play {card.name} [{action[1]}] for {numeral(cephalons.price(self.settings, player, card))} credits"
        if action[0] == "ultimate":
            return f"Use {self.settings['schools'][player.school]['ultimate']}, and end the turn"
        return "End Turn"

    def perform(self, action: Action) -> None:
        arena, player = self.arena, self.players[self.player]
        if action[0] == "play":
            steps.play(arena, player, action[1] - 1)
        else:
            player.uses_ultimate = action[0] == "ultimate"
            # The same player always chooses first. Since the other sees nothing of it, that gives no edge.
            if self.player != self.first:
                steps.resolve(arena, arena.players[::-1] if arena.priority else arena.players)
        if arena.is_decided:
            self.decide([side for side in (0, 1) if not self.players[side].operator.is_alive], "{}'s operator falls.")
        elif action[0] != "play":
            self.pass_turn(self.settings["max_turns"])

    def view(self, player: int) -> View:
        return view_of(self.arena, player, [side.wordings.get("school", "") for side in self.sides])


def _standing(player: Player) -> float:
    """In points of the operator's health. Credits are worth more once they have become a card in play."""
    in_play = sum(
        float(unit.card.cost) * sum(unit.points.values()) / sum(unit.maximum.values()) for unit in player.units
    )
    return sum(player.operator.points.values()) + float(player.credits) + 1.5 * in_play
