"""Looks for moves that win this turn whatever the hidden cards are, by trying them on copies of a player's view."""

from collections.abc import Hashable

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import Arena, View
from deckwright.games.spellcasters.bot.ceiling import might_win
from deckwright.games.spellcasters.bot.rough_ceiling import rough_ceiling
from deckwright.games.spellcasters.bot.shortlist import worth_trying
from deckwright.games.spellcasters.phases import answer
from deckwright.games.spellcasters.state import PASS

# With a hand of many cheap cards, the search gives up rather than stall the match.
_MOST_TRIES = 300
_LONGEST_LINE = 100


def sure_kill(view: View) -> Action | None:
    """Its first move."""
    arena, notes = view.arena, view.notes
    if notes.has_no_kill:
        return None
    if notes.kills and (position := arena.position()) in notes.kills:
        return notes.kills[position]
    if arena.bodies[1 - view.side].health > rough_ceiling(arena, view.side) or not might_win(arena, view.side):
        notes.has_no_kill = True
        return None
    search = _Search(view.side, notes.kills)
    move = search.first_move(arena, 0)
    notes.has_no_kill = move is None and search.tries_left > 0
    return move


class _Search:
    def __init__(self, side: int, known: dict[Hashable, Action | None]) -> None:
        self._side = side
        self._known = known
        self.tries_left = _MOST_TRIES

    def first_move(self, arena: Arena, depth: int) -> Action | None:
        return next((action for action in worth_trying(arena) if self._wins(arena, action, depth)), None)

    def _wins(self, arena: Arena, action: Action, depth: int) -> bool:
        if not self.tries_left or depth > _LONGEST_LINE:
            return False
        self.tries_left -= 1
        arena = arena.copy()
        answer(arena, action)
        if not (question := arena.question):
            return [loser for loser, _ in arena.losses] == [1 - self._side]
        if (position := arena.position()) in self._known:
            return self._known[position] is not None
        if not might_win(arena, self._side):
            move = None
        elif question.side == self._side:
            move = self.first_move(arena, depth + 1)
        else:
            move = PASS if all(self._wins(arena, reply, depth + 1) for reply in question.answers) else None
        # A search that gave up has shown nothing.
        if move or self.tries_left:
            self._known[position] = move
        return move is not None
