"""A match of Spellcasters: runs each turn up to its next question, and takes the answers."""

from collections.abc import Sequence

from deckwright.games.spellcasters import moves, phases
from deckwright.games.spellcasters.arena import Arena, View
from deckwright.games.spellcasters.cards import Settings, read_deck
from deckwright.games.spellcasters.state import Body, Player
from deckwright.play.match import Action, Match, Side


class Spellcasters(Match):
    def __init__(self, settings: Settings, sides: Sequence[Side], seed: int | str, first: int | None = None) -> None:
        super().__init__(settings, sides, seed, first)
        self._find_a_question()

    def _set_up(self) -> None:
        self.arena = Arena(self.settings, [], {}, self._events, self.dealt, active=self.first)
        for index, side in enumerate(self.sides):
            mage_class, deck = side.choices["class"], read_deck(side.pieces)
            hp = self.settings["classes"][mage_class]["hp"]
            self.chance.shuffle(deck)
            self.arena.players.append(Player(side.name, mage_class, [], deck))
            self.arena.bodies[index] = Body(hp, hp, index, index, "player", side.name)

    def _begin_turn(self) -> None:
        super()._begin_turn()
        phases.begin_turn(self.arena, self.player, self.turns)

    def _perform(self, action: Action) -> None:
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
                self._decide(sorted(losses), "{} loses." if len(set(losses.values())) > 1 else losses[min(losses)])
            else:
                self._pass_turn(self.settings["max_turns"])
        self.player = arena.question.side

    def legal_actions(self) -> list[Action]:
        return [*self.arena.question.answers] if self.arena.question else []

    def _refusal(self, action: Action) -> str | None:
        question = self.arena.question
        assert question
        return None if action in question.answers else moves.refusal(self.arena, question, action)

    def describe(self, action: Action) -> str:
        assert self.arena.question
        return moves.describe(self.arena, self.arena.question, action)

    def view(self, player: int) -> View:
        return View(player, self.arena.copy(seen_by=player))
