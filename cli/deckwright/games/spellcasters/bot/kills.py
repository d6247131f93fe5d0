"""Looks for moves that win this turn whatever the hidden cards are, by trying them on copies of a player's view."""

from collections.abc import Hashable

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import Arena, View
from deckwright.games.spellcasters.bot.ceiling import might_win
from deckwright.games.spellcasters.bot.shortlist import worth_trying
from deckwright.games.spellcasters.phases import answer

# With a hand of many cheap cards, the search gives up rather than stall the match.
_MOST_TRIES = 300
_LONGEST_LINE = 100


def sure_kill(view: View) -> Action | None:
    """Its first move."""
    return _Search(view.side).first_move(view.arena, 0) if might_win(view.arena, view.side) else None


class _Search:
    def __init__(self, side: int) -> None:
        self._side = side
        self._tries_left = _MOST_TRIES
        self._known: dict[Hashable, bool] = {}

    def first_move(self, arena: Arena, depth: int) -> Action | None:
        return next((action for action in worth_trying(arena) if self._wins(arena, action, depth)), None)

    def _wins(self, arena: Arena, action: Action, depth: int) -> bool:
        if not self._tries_left or depth > _LONGEST_LINE:
            return False
        self._tries_left -= 1
        arena = arena.copy()
        answer(arena, action)
        if not arena.question:
            return [loser for loser, _ in arena.losses] == [1 - self._side]
        if not might_win(arena, self._side):
            return False
        if (position := arena.position()) not in self._known:
            if arena.question.side == self._side:
                self._known[position] = self.first_move(arena, depth + 1) is not None
            else:
                self._known[position] = all(self._wins(arena, reply, depth + 1) for reply in arena.question.answers)
        return self._known[position]
