"""A match of Fighter: turns, and what cards do."""

from itertools import groupby

from deckwright.games.fighter import actions
from deckwright.games.fighter.cards import Card, Version, bracket_of, read_card
from deckwright.games.fighter.stage import MOVEMENTS, spaces_after
from deckwright.games.fighter.state import Attack, Player, View
from deckwright.model.finding import usage_error
from deckwright.model.values import Number, show
from deckwright.play.match import Action, Match, Side


class Fighter(Match):
    def _set_up(self) -> None:
        self.actions_left: Number = 0
        # An attack that waits for the defender's answer. `player` is the defender meanwhile.
        self.attack: Attack | None = None
        self.is_discarding = False
        self.players = [
            Player(side.name, self.settings["player_hp"], space, self._shuffled_deck(side))
            for side, space in zip(self.sides, self._starting_spaces(), strict=True)
        ]
        for player in self.players:
            self._draw_cards(player, self.settings["starting_hand"])

    def _starting_spaces(self) -> list[int]:
        spaces: list[int] = self.settings["starting_spaces"]
        if max(spaces) > (last := self.settings["stage_spaces"]):
            message = f"The setting starting_spaces is {show(spaces)}, but the stage ends at space {last}."
            raise usage_error(message, "Move the pawns, or raise stage_spaces.")
        return spaces

    def _shuffled_deck(self, side: Side) -> list[Card]:
        deck: list[Card] = []
        for piece, copies in groupby(side.pieces):
            deck += [read_card(piece)] * len(list(copies))
        self.chance.shuffle(deck)
        return deck

    def _draw_cards(self, player: Player, count: int) -> None:
        for _ in range(count):
            if not player.deck:
                if not player.discards:
                    return
                player.deck, player.discards = player.discards, []
                self.chance.shuffle(player.deck)
                self.tell("{} shuffles the discard pile into a new deck.", player.name)
            player.hand.append(player.deck.pop())

    def _begin_turn(self) -> None:
        super()._begin_turn()
        player, other = self.players[self.player], self.players[1 - self.player]
        self.actions_left = self.settings["actions_per_turn"]
        player.in_air = other.in_air = False
        self.tell("Turn {}: {}, with {} HP, at distance {}.", self.turns, player.name, player.hp, self._distance())
        while player.triggers:
            player.discards.append(player.triggers.pop())
            self.tell("{} discards an unused trigger.", player.name)

    def legal_actions(self) -> list[Action]:
        return [] if self.outcome else actions.legal_actions(self.view(self.player))

    def _refusal(self, action: Action) -> str | None:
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

    def _perform(self, action: Action) -> None:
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
            self._draw_cards(player, 1)
        elif verb == "discard":
            player.discards.append(player.hand.pop(action[1] - 1))
            self.tell("{} discards a card.", player.name)
        elif verb == "end":
            self.actions_left = 0
        else:
            self.actions_left -= 1
            self._move(self.player, verb)
        if self.actions_left <= 0 and not self.attack and not self.outcome:
            self._end_turn()

    def _spend_card(self, number: int) -> Card:
        card = self.players[self.player].hand.pop(number - 1)
        self.actions_left -= card.cost
        self.dealt[self.player][card.name] += 0
        return card

    def _end_turn(self) -> None:
        player = self.players[self.player]
        missing = self.settings["hand_size"] - len(player.hand)
        self.is_discarding = missing < 0
        if not self.is_discarding:
            self._draw_cards(player, missing)
            self._pass_turn(self.settings["max_turns"])

    def _play(self, card: Card, version: Version) -> None:
        side = self.player
        self.tell("{} plays {}.", self.players[side].name, version.name)
        in_range, attack = self._aim(side, card, version)
        if attack and self.players[1 - side].triggers:
            self.attack, self.player = attack, 1 - side
        else:
            self._resolve(side, card, in_range, attack)

    def _answer(self, attack: Attack, action: Action) -> None:
        side, defender = self.player, self.players[self.player]
        self.attack, self.player = None, 1 - side
        blocked = False
        if action[0] == "fire":
            trigger = defender.triggers.pop(action[1] - 1)
            version, blocked = _chosen(trigger, action), attack.height in trigger.blocks
            result = "blocks" if blocked else "does not block"
            self.tell("{} fires {}, which {} {}.", defender.name, version.name, result, attack.name)
            self._resolve(side, trigger, *self._aim(side, trigger, version))
        else:
            self.tell("{} fires no trigger.", defender.name)
        if blocked or self.outcome:
            self.players[1 - side].discards.append(attack.card)
        else:
            self._resolve(1 - side, attack.card, True, attack)

    def _aim(self, side: int, card: Card, version: Version) -> tuple[bool, Attack | None]:
        """Whether the opponent is in range, and the attack that would then hit."""
        bracket = bracket_of(self.players[1 - side].hp, self.settings["brackets"])
        if card.spaces_off(self._distance(), bracket):
            self.tell("{} is out of range.", version.name)
            return False, None
        height = "aerial" if self.players[side].in_air else version.height
        return True, Attack(card, version.name, height, card.strength[bracket]) if card.strength else None

    def _resolve(self, side: int, card: Card, in_range: bool, attack: Attack | None) -> None:
        player = self.players[side]
        if attack:
            self._hit(side, attack)
        for effect in () if self.outcome else card.effects_from(player.in_air):
            if effect == "aerial":
                player.in_air = True
                self.tell("{} is in the air.", player.name)
            elif effect not in MOVEMENTS:
                self.tell("A match cannot carry out the effect {}.", effect)
            elif in_range or not MOVEMENTS[effect].moves_opponent:
                self._move(side, effect)
        player.discards.append(card)

    def _hit(self, side: int, attack: Attack) -> None:
        target = self.players[1 - side]
        hp = min(max(0, target.hp - attack.damage), self.settings["player_hp"])
        self.dealt[side][attack.card.name] += target.hp - hp
        target.hp = hp
        self.tell("{} hits {} for {}, leaving {}.", attack.name, target.name, attack.damage, hp)
        if not hp:
            self._decide([1 - side], "{} is knocked out.")

    def _move(self, side: int, effect: str) -> None:
        player, other, movement = self.players[side], self.players[1 - side], MOVEMENTS[effect]
        mover = other if movement.moves_opponent else player
        before = mover.space
        player.space, other.space = spaces_after(movement, player.space, other.space, self.settings["stage_spaces"])
        if mover.space == before:
            self.tell("{} has no room to move {}.", mover.name, "forward" if movement.closes_gap else "backward")
        elif movement.moves_opponent:
            self.tell("{} is {}ed to space {}.", mover.name, effect, mover.space)
        else:
            self.tell("{} moves {} to space {}.", mover.name, effect, mover.space)

    def _distance(self) -> int:
        return abs(self.players[0].space - self.players[1].space)


def _chosen(card: Card, action: Action) -> Version:
    return next(version for version in card.versions if version.words == tuple(action[2:]))
