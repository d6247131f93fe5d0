"""A match of Fighter: turns, and what cards do."""

import random
from itertools import groupby

from deckwright.engine import Action, Match, odds, redeal
from deckwright.games.fighter import actions
from deckwright.games.fighter.cards import AERIAL, HEAL, STRENGTH, Card, Version, bracket_of, read_card
from deckwright.games.fighter.state import MOVEMENTS, Attack, Player, View, spaces_after
from deckwright.model.finding import usage_error
from deckwright.model.values import Number, show


class Fighter(Match):
    def set_up(self) -> None:
        self.actions_left: Number = 0
        # An attack that waits for the defender's answer. `player` is the defender meanwhile.
        self.attack: Attack | None = None
        self.is_discarding = False
        self.players = [
            Player(side.name, self.settings["player_hp"], space, self._shuffled_deck(index))
            for index, (side, space) in enumerate(zip(self.sides, self._starting_spaces(), strict=True))
        ]
        for side in (0, 1):
            self._draw_cards(side, self.settings["starting_hand"])

    def _starting_spaces(self) -> list[int]:
        spaces: list[int] = self.settings["starting_spaces"]
        if max(spaces) > (last := self.settings["stage_spaces"]):
            message = f"The setting starting_spaces is {show(spaces)}, but the stage ends at space {last}."
            raise usage_error(message, "Move the pawns, or raise stage_spaces.")
        return spaces

    def _shuffled_deck(self, side: int) -> list[Card]:
        deck: list[Card] = []
        for piece, copies in groupby(self.sides[side].pieces):
            deck += [read_card(piece)] * len(list(copies))
        self.shuffles[side].shuffle(deck)
        return deck

    def _draw_cards(self, side: int, count: int) -> None:
        player = self.players[side]
        for _ in range(count):
            if not player.deck:
                if not player.discards:
                    return
                player.deck, player.discards = player.discards, []
                self.shuffles[side].shuffle(player.deck)
                self.tell("{} shuffles the discard pile into a new deck.", player.name)
            player.hand.append(player.deck.pop())

    def copy_state(self, original: Match) -> None:
        self.players = [player.copy() for player in self.players]

    def deal_again(self, player: int, chance: random.Random) -> None:
        other = self.players[1 - player]
        redeal(chance, self.players[player].deck)
        # Cards are discarded unseen, and only a trigger can lie face down.
        piles = other.hand, other.deck, other.discards
        redeal(chance, unseen := [card for pile in (other.triggers, *piles) for card in pile])
        other.triggers = [card for card in unseen if card.is_trigger][: len(other.triggers)]
        for card in other.triggers:
            unseen.remove(card)
        for pile in piles:
            pile[:], unseen = unseen[: len(pile)], unseen[len(pile) :]
        redeal(chance, *piles)

    def prospects(self, player: int) -> float:
        lead = self.players[player].hp - self.players[1 - player].hp
        return odds(4 * lead / (self.settings["player_hp"] or 1))

    def begin_turn(self) -> None:
        super().begin_turn()
        player, other = self.players[self.player], self.players[1 - self.player]
        opening = self.settings.get("first_turn_actions") if self.turns == 1 else None
        self.actions_left = self.settings["actions_per_turn"] if opening is None else opening
        player.in_air = other.in_air = False
        self.tell("Turn {}: {}, with {} HP, at distance {}.", self.turns, player.name, player.hp, self._distance())
        while player.triggers:
            player.discards.append(player.triggers.pop())
            self.tell("{} discards an unused trigger.", player.name)

    def legal_actions(self) -> list[Action]:
        return [] if self.outcome else actions.legal_actions(self.view(self.player))

    def refusal(self, action: Action) -> str | None:
        return actions.refusal(self.view(self.player), action)

    def describe(self, action: Action) -> str:
        return actions.describe(self.view(self.player), action)

    def view(self, player: int) -> View:
        own = self.players[player]
        return View(
            own.seat(),
            self.players[1 - player].seat(),
            tuple(own.hand),
            tuple(own.triggers),
            self.actions_left,
            self.attack,
            self.is_discarding,
            self.settings,
        )

    def perform(self, action: Action) -> None:
        verb, player = action[0], self.players[self.player]
        if self.attack:
            self._answer(self.attack, action)
        elif verb == "play":
            card = self._spend_card(action[1])
            self._play(card, _chosen(card, action))
        elif verb == "set":
            player.triggers.append(self._spend_card(action[1]))
            self.tell("{} sets a card face down.", player.name)
        elif verb == "swap":
            self.actions_left -= 1
            player.discards.append(player.hand.pop(action[1] - 1))
            self.tell("{} discards a card and draws one.", player.name)
            self._draw_cards(self.player, 1)
        elif verb == "discard":
            player.discards.append(player.hand.pop(action[1] - 1))
            self.tell("{} discards a card.", player.name)
        elif verb == "end":
            self.actions_left = 0
        else:
            self.actions_left -= 1
            self._move(self.player, verb, 1)
        if self.actions_left <= 0 and not self.attack and not self.outcome:
            self._end_turn()

    def _spend_card(self, number: int) -> Card:
        card = self.players[self.player].hand.pop(number - 1)
        self.actions_left -= card.cost
        self.played[self.player][card.name] += 1
        return card

    def _end_turn(self) -> None:
        player = self.players[self.player]
        missing = self.settings["hand_size"] - len(player.hand)
        self.is_discarding = missing < 0
        if not self.is_discarding:
            self._draw_cards(self.player, missing)
            self.pass_turn(self.settings["max_turns"])

    def _play(self, card: Card, version: Version) -> None:
        side = self.player
        self.tell("{} plays {}.", self.players[side].name, version.name)
        bracket, in_range, attack = self._aim(side, card, version)
        if attack and self.players[1 - side].triggers:
            self.attack, self.player = attack, 1 - side
        else:
            self._resolve(side, card, bracket, in_range, attack)

    def _answer(self, attack: Attack, action: Action) -> None:
        side, defender = self.player, self.players[self.player]
        self.attack, self.player = None, 1 - side
        blocked = False
        if action[0] == "fire":
            trigger = defender.triggers.pop(action[1] - 1)
            version, blocked = _chosen(trigger, action), attack.height in trigger.blocks
            result = "blocks" if blocked else "does not block"
            why = f"it is {attack.height}" if attack.height else "it has no height"
            self.tell("{} fires {}, which {} {}: {}.", defender.name, version.name, result, attack.name, why)
            self._resolve(side, trigger, *self._aim(side, trigger, version))
        else:
            self.tell("{} fires no trigger.", defender.name)
        if blocked or self.outcome:
            self.players[1 - side].discards.append(attack.card)
        else:
            self._resolve(1 - side, attack.card, attack.bracket, True, attack)

    def _aim(self, side: int, card: Card, version: Version) -> tuple[int, bool, Attack | None]:
        """The opponent's bracket, whether the opponent is in range, and the attack that would then hit."""
        player, bracket = self.players[side], bracket_of(self.players[1 - side].hp, self.settings["brackets"])
        damage = card.damage(bracket, player.in_air, player.boost)
        if card.strength:
            player.boost = 0
        if card.spaces_off(distance := self._distance(), bracket):
            reach = card.range_in_words(bracket)
            self.tell("{} is out of range: the distance is {}, not {}.", version.name, distance, reach)
            return bracket, False, None
        height = AERIAL if player.in_air and version.height else version.height
        return bracket, True, Attack(card, version.name, height, damage, bracket) if card.strength else None

    def _resolve(self, side: int, card: Card, bracket: int, in_range: bool, attack: Attack | None) -> None:
        player = self.players[side]
        if attack:
            self._hit(side, attack)
        if not self.outcome:
            self._take_effect(side, card, bracket, in_range)
        player.discards.append(card)

    def _take_effect(self, side: int, card: Card, bracket: int, in_range: bool) -> None:
        player = self.players[side]
        began_in_air = player.in_air
        for effect in card.effects_from(began_in_air):
            verb, amount = effect.verb, effect.amount(bracket)
            if not amount:
                self.tell("The {} does nothing: it is 0 in bracket {}.", verb, bracket + 1)
            elif verb == AERIAL:
                self.tell("{} is already in the air." if player.in_air else "{} is in the air.", player.name)
                player.in_air = True
            elif verb == HEAL:
                self._heal(player, amount)
            elif verb == STRENGTH:
                # An attack's own has gone into its damage.
                if not card.strength:
                    player.boost += amount
                    self.tell("{}'s next attack has +{} strength.", player.name, player.boost)
            elif verb not in MOVEMENTS:
                self.tell("A match cannot carry out the effect {}.", verb)
            elif in_range or not MOVEMENTS[verb].moves_opponent:
                self._move(side, verb, amount)
            else:
                self.tell("The {} does nothing: it is out of range.", verb)
        if card.aerial_effects and not player.in_air:
            self.tell("The aerial effects do nothing: {} is on the ground.", player.name)
        elif not began_in_air and card.in_air != card.on_ground:
            self.tell("The extra strength does nothing: {} attacked from the ground.", player.name)

    def _hit(self, side: int, attack: Attack) -> None:
        target = self.players[1 - side]
        hp = min(max(0, target.hp - attack.damage), self.settings["player_hp"])
        self.dealt[side][attack.card.name] += target.hp - hp
        target.hp = hp
        height = attack.height or "no height"
        self.tell("{} hits {} for {} ({}), leaving {}.", attack.name, target.name, attack.damage, height, hp)
        if not hp:
            self.decide([1 - side], "{} is knocked out.")

    def _heal(self, player: Player, amount: int) -> None:
        if healed := min(amount, self.settings["player_hp"] - player.hp):
            player.hp += healed
            self.tell("{} heals {}, to {} HP.", player.name, healed, player.hp)
        else:
            self.tell("The heal does nothing: {} has full health.", player.name)

    def _move(self, side: int, verb: str, steps: int) -> None:
        player, other, movement = self.players[side], self.players[1 - side], MOVEMENTS[verb]
        mover = other if movement.moves_opponent else player
        before, stage_spaces = mover.space, self.settings["stage_spaces"]
        player.space, other.space = spaces_after(movement, steps, player.space, other.space, stage_spaces)
        if mover.space == before:
            way = "forward: the other pawn is in the way" if movement.closes_gap else "backward: the stage ends"
            self.tell("{} has no room to move {}.", mover.name, way)
        elif movement.moves_opponent:
            self.tell("{} is {}ed to space {}.", mover.name, verb, mover.space)
        else:
            self.tell("{} moves {} to space {}.", mover.name, verb, mover.space)

    def _distance(self) -> int:
        return abs(self.players[0].space - self.players[1].space)


def _chosen(card: Card, action: Action) -> Version:
    return next(version for version in card.versions if version.words == tuple(action[2:]))
