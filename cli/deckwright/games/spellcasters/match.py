"""A match of Spellcasters: runs each turn up to its next question, and takes the answers."""

import math
import random
from collections.abc import Sequence

from deckwright.engine import Action, Match, Side, odds, redeal
from deckwright.games.spellcasters import board, phases
from deckwright.games.spellcasters.arena import Arena, Body, Player, View
from deckwright.games.spellcasters.cards import Settings, read_deck

# In points of HP.
_CLEAR_LEAD = 25

_MANA, _EMBER, _CARD = 2, 1, 1
# Of a card that does something each turn, for each mana that it cost.
_LASTING = 1.5


class Spellcasters(Match):
    horizon = 4

    def __init__(self, settings: Settings, sides: Sequence[Side], seed: int | str, first: int | None = None) -> None:
        super().__init__(settings, sides, seed, first)
        self._find_a_question()

    def set_up(self) -> None:
        self.arena = Arena(self.settings, [], {}, self.story, self.dealt, self.played, active=self.first)
        for index, side in enumerate(self.sides):
            mage_class, deck = side.choices["class"], read_deck(side.pieces)
            hp = self.settings["classes"][mage_class]["hp"]
            self.shuffles[index].shuffle(deck)
            self.arena.players.append(Player(side.name, mage_class, [], deck))
            self.arena.bodies[index] = Body(hp, hp, index, index, "player", side.name)

    def copy_state(self, original: Match) -> None:
        self.arena = arena = self.arena.copy()
        arena.events, arena.dealt, arena.played = self.story, self.dealt, self.played

    def deal_again(self, player: int, chance: random.Random) -> None:
        own, other = self.arena.players[player], self.arena.players[1 - player]
        redeal(chance, own.deck)
        redeal(chance, other.hand, other.deck)
        if (question := self.arena.question) and question.side != player and question.verb == "play":
            phases.offer_moves(self.arena)

    def prospects(self, player: int) -> float:
        # Boards can grow very large, and one more point of a lead should still count for something.
        lead = _standing(self.arena, player) - _standing(self.arena, 1 - player)
        return odds(math.asinh(lead / _CLEAR_LEAD))

    def begin_turn(self) -> None:
        super().begin_turn()
        phases.begin_turn(self.arena, self.player, self.turns)

    def perform(self, action: Action) -> None:
        phases.answer(self.arena, action)
        self._find_a_question()

    def _find_a_question(self) -> None:
        """A loop, since any number of turns may be cut short before anyone has a choice."""
        arena = self.arena
        while not arena.question:
            if self.outcome:
                return
            self.player = arena.active
            if losses := dict(arena.losses):
                self.decide(sorted(losses), "{} loses." if len(set(losses.values())) > 1 else losses[min(losses)])
            else:
                self.pass_turn(self.settings["max_turns"])
        self.player = arena.question.side

    def legal_actions(self) -> list[Action]:
        return [*self.arena.question.answers] if self.arena.question else []

    def refusal(self, action: Action) -> str | None:
        question = self.arena.question
        assert question
        return None if action in question.answers else board.refusal(self.arena, question, action)

    def describe(self, action: Action) -> str:
        assert self.arena.question
        return board.describe(self.arena, self.arena.question, action)

    def view(self, player: int) -> View:
        return View(player, self.arena.seen_by(player))


def _standing(arena: Arena, side: int) -> float:
    """Roughly, in points of HP."""
    player, bodies = arena.players[side], arena.bodies
    commands = arena.settings["classes"][player.mage_class]["commands"]
    worth: float = bodies[side].health - sum(fire.amount * fire.turns for fire in bodies[side].fires)
    worth += _MANA * player.mana + _EMBER * player.ember + _CARD * len(player.hand)
    # Only so many minions can attack in a turn.
    attacks = sorted((bodies[each].attack for each in player.minions), reverse=True)
    worth += 2 * sum(attacks[:commands]) + 0.5 * sum(attacks[commands:])
    cards = [card for card, _ in player.environment]
    for each in player.minions + player.structures:
        worth += bodies[each].health / 2
        cards += filter(None, [bodies[each].card])
    return worth + _LASTING * sum(card.mana for card in cards if card.on_resource)
