"""A match of Spellcasters: runs each turn up to its next question, and takes the answers."""

from collections.abc import Sequence

from deckwright.games.spellcasters import moves
from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Settings
from deckwright.games.spellcasters.phases import take_turn
from deckwright.games.spellcasters.state import Question
from deckwright.games.spellcasters.view import View, view_of
from deckwright.play.match import Action, Match, Side


class Spellcasters(Match):
    def __init__(self, settings: Settings, sides: Sequence[Side], seed: int | str, first: int | None = None) -> None:
        super().__init__(settings, sides, seed, first)
        self._run(None)

    def _set_up(self) -> None:
        self.arena = Arena(self)
        self._question: Question | None = None

    def _begin_turn(self) -> None:
        super()._begin_turn()
        self.arena.begin_turn(self.player)
        self._turn = take_turn(self.arena, self.turns)

    def _perform(self, action: Action) -> None:
        self._run(action)

    def _run(self, answer: Action | None) -> None:
        """A loop, since any number of turns may be cut short before anyone has a choice."""
        self._question = None
        while not self.outcome:
            try:
                self._question = next(self._turn) if answer is None else self._turn.send(answer)
            except StopIteration:
                answer = None
                self._end_turn()
            else:
                self.player = self._question.side
                return

    def _end_turn(self) -> None:
        self.player = self.arena.active
        if losses := self.arena.losses:
            self._decide(sorted(losses), "{} loses." if len(set(losses.values())) > 1 else losses[min(losses)])
        else:
            self._pass_turn(self.settings["max_turns"])

    def legal_actions(self) -> list[Action]:
        return list(self._question.answers) if self._question else []

    def _refusal(self, action: Action) -> str | None:
        assert self._question
        return moves.refusal(self.arena, self._question, action)

    def describe(self, action: Action) -> str:
        assert self._question
        return moves.describe(self.arena, self._question, action)

    def view(self, player: int) -> View:
        return view_of(self.arena, player, self._question)
