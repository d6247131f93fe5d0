"""The turn of a Warframe match. Cards in a hand are numbered from 1."""

from deckwright.games.warframe.abilities import carry_out
from deckwright.games.warframe.attacks import call_syndicates
from deckwright.games.warframe.location import LAYERS, Location, Player, Unit, abilities_of
from deckwright.games.warframe.statuses import give_starting_statuses, tick_and_age
from deckwright.games.warframe.view import View, view_of
from deckwright.model.values import numeral
from deckwright.play.match import Action, Match, Piece

END_TURN = ("end",)
# It comes after the playing of cards, so it also ends the turn.
ULTIMATE = ("ultimate",)


class Warframe(Match):
    def _set_up(self) -> None:
        self.players = [self._seat(side) for side in (0, 1)]
        self.location = Location(self.settings, self.players, self.chance, self.dealt, self.tell)
        if self.location.map:
            self.tell("The map is {}.", self.settings["map"])
        for player in self.players:
            _draw_cards(player, self.settings["starting_hand"])

    def _seat(self, side: int) -> Player:
        name, choices, deck = self.sides[side].name, self.sides[side].choices, list(self.sides[side].pieces)
        self.chance.shuffle(deck)
        points = {layer: self.settings["operator"][layer] for layer in LAYERS}
        operator = Unit(Piece(f"{name}'s operator", 0, points), side, is_operator=True)
        return Player(name, operator, choices["school"], choices["syndicate"], self.settings["starting_credits"], deck)

    def _begin_turn(self) -> None:
        super()._begin_turn()
        player = self.players[self.player]
        player.turns += 1
        player.plays_this_turn = player.hand_summons_this_turn = 0
        _draw_cards(player, self.settings["cards_per_turn"])
        self.location.gain_energy(player, self.settings["operator"]["energy_per_turn"])
        self.tell(
            "Turn {}: {} has {} health, {} credits and {} energy.",
            self.turns,
            player.name,
            player.operator.points["health"],
            numeral(player.credits),
            player.energy,
        )

    def legal_actions(self) -> list[Action]:
        if self.outcome:
            return []
        player = self.players[self.player]
        hand = () if self._why_no_plays() else player.hand
        plays = [("play", number) for number, card in enumerate(hand, 1) if card.cost <= player.credits]
        is_charged = player.energy >= self.settings["operator"]["max_energy"]
        return [*plays, *[ULTIMATE] * is_charged, END_TURN]

    def _why_no_plays(self) -> str | None:
        if not self.location.has_room(self.player):
            return f"Your side is full: it holds {self.settings['board_size']} cards."
        if self.players[self.player].plays_this_turn >= self.settings["max_repeats"]:
            return f"No more than {self.settings['max_repeats']} cards are played in a turn."
        return None

    def _refusal(self, action: Action) -> str | None:
        player, needed = self.players[self.player], self.settings["operator"]["max_energy"]
        match action:
            case ("end",):
                return None
            case ("ultimate",):
                if player.energy < needed:
                    return f"The ultimate takes {needed} energy, and you have {player.energy}."
                return None
            case ("play", int(number)):
                if not 0 < number <= len(player.hand):
                    return f"There is no card {number} in your hand."
                card = player.hand[number - 1]
                if card.cost > player.credits:
                    return f"{card.name} costs {numeral(card.cost)}, and you have {numeral(player.credits)} credits."
                return self._why_no_plays()
        return "The moves are `play CARD`, `ultimate` and `end`."

    def describe(self, action: Action) -> str:
        player = self.players[self.player]
        if action[0] == "play":
            card = player.hand[action[1] - 1]
            return f"Play {card.name} [{action[1]}] for {numeral(card.cost)} credits"
        if action[0] == "ultimate":
            return f"Use {self.settings['schools'][player.school]['ultimate']}, and end the turn"
        return "End Turn"

    def _perform(self, action: Action) -> None:
        player = self.players[self.player]
        if action[0] == "play":
            self._play(player, player.hand.pop(action[1] - 1))
        else:
            if action[0] == "ultimate":
                self._use_ultimate(player)
            self._let_cards_act(player)
            self._close_turn(player)
        if self.location.is_decided:
            self._decide([side for side in (0, 1) if not self.players[side].operator.is_alive], "{}'s operator falls.")
        elif action[0] != "play":
            self._pass_turn(self.settings["max_turns"])

    def _play(self, player: Player, card: Piece) -> None:
        location = self.location
        player.credits -= card.cost
        player.plays_this_turn += 1
        self.tell("{} plays {}.", player.name, card.name)
        unit = location.place(card, self.player)
        if unit.source.card is not None:
            self.dealt[self.player][unit.source.card] += 0
        give_starting_statuses(location, unit)
        if card.fields["faction"] in (location.map.get("factions") or ()):
            carry_out(location, unit, location.map.get("effects") or (), may_fail=False)
        carry_out(location, unit, abilities_of(card, "on_play"))

    def _use_ultimate(self, player: Player) -> None:
        school = self.settings["schools"][player.school]
        player.energy = 0
        self.tell("{} uses {}.", player.name, school["ultimate"])
        carry_out(self.location, player.operator, school["effects"])

    def _let_cards_act(self, player: Player) -> None:
        # Looked for afresh each time, as cards come and go meanwhile.
        while unit := next((unit for unit in player.units if not unit.has_acted), None):
            carry_out(self.location, unit, unit.on_turn)
            unit.has_acted = True
        # Extra attacks repeat only damage, so none can grant another.
        for unit in [unit for unit in player.units if unit.extra_attacks]:
            attacks = [ability for ability in unit.on_turn if ability["do"] == "damage"]
            carry_out(self.location, unit, attacks * min(unit.extra_attacks, self.settings["max_repeats"]))

    def _close_turn(self, player: Player) -> None:
        if self.location.is_decided:
            return
        tick_and_age(self.location, self.player)
        call_syndicates(self.location)
        for unit in (*player.units, player.operator):
            unit.has_acted, unit.extra_attacks = False, 0
            if unit.boosts:
                unit.boosts = [boost for boost in unit.boosts if player.turns + 1 in boost.turns]
        player.credits += self.location.income(player)

    def view(self, player: int) -> View:
        return view_of(self.location, player)


def _draw_cards(player: Player, count: int) -> None:
    player.hand += player.deck[:count]
    del player.deck[:count]
