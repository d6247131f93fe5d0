"""Finds, by brute force, the turns in which a bot could not have failed to win, and sees whether it did.

A kill is sure if the player's moves win before `match.turns` changes: in the match as it is, in every variation of
what the player cannot see, and against every reaction. The player may answer only to what their view shows.
"""

import random
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field

from deckwright.play.match import Action, Match

# Changes, in a copy of a match, something that this player cannot see: the order of a deck, a hand, the dice to come.
Variation = Callable[[Match, int], None]


@dataclass
class Count:
    """Of turns. `missed` has a line for each sure kill that was not made."""

    sure: int = 0
    missed: list[str] = field(default_factory=list)


@dataclass
class KillSearch:
    """Only `variations` is needed. The rest make the search quicker, and must not change what it finds."""

    variations: Sequence[Variation]
    # False only where this player cannot possibly win this turn, as by a generous sum of their damage.
    might_win: Callable[[Match, int], bool] = lambda match, player: True
    # Equal for two matches that will go on alike, so that a position reached twice is searched once.
    position: Callable[[Match], Hashable] | None = None
    # A game may have a cheaper copy to try moves on.
    clone: Callable[[Match], Match] = Match.clone

    def first_move(self, match: Match) -> Action | None:
        """Of a sure kill by the player who is to decide, if there is one."""
        player = match.player
        if not self.might_win(match, player) or not self._move([match], player, match.turns, {}):
            return None
        worlds = [match]
        for vary in self.variations:
            worlds.append(self.clone(match))
            vary(worlds[-1], player)
        return self._move(worlds, player, match.turns, {})

    def count(self, table, games: int, bot=None) -> Count:
        """Plays the matches of `simulate --seed 1` between the table's two decks, searching at every decision."""
        count, bot = Count(), bot or table.engine.bot
        for number in range(games):
            match = table.match(f"1/{number}", first=number % 2)
            chance, kills = random.Random(match.chance.getrandbits(64)), {}
            while actions := match.legal_actions():
                moment = match.turns, match.player
                if len(actions) > 1 and moment not in kills and (move := self.first_move(match)):
                    kills[moment] = match.describe(move)
                match.apply(actions[0] if len(actions) == 1 else bot(match.view(match.player), actions, chance))
            count.sure += len(kills)
            count.missed += [
                f"Match {number + 1}, turn {turn}: {match.sides[player].name} wins by {move!r}"
                for (turn, player), move in kills.items()
                if (turn, player) != (match.turns, match.outcome.value)
            ]
        return count

    def _move(self, worlds, player, turn, known) -> Action | None:
        """One that wins in all of `worlds`, which look alike to the player."""
        for action in worlds[0].legal_actions():
            if self._wins((self._after(world, action) for world in worlds), player, turn, known):
                return action
        return None

    def _wins(self, worlds, player, turn, known) -> bool:
        alike = []
        for world in self._after_reactions(worlds, player, turn):
            if world.turns != turn or (world.outcome and world.outcome.value != player):
                return False
            if world.outcome:
                continue
            if not self.might_win(world, player):
                return False
            view = world.view(player)
            if (group := next((group for seen, group in alike if seen == view), None)) is None:
                alike.append((view, group := []))
            group.append(world)
        return all(self._can_win(group, player, turn, known) for _, group in alike)

    def _can_win(self, worlds, player, turn, known) -> bool:
        if not self.position:
            return bool(self._move(worlds, player, turn, known))
        if (key := frozenset(map(self.position, worlds))) not in known:
            known[key] = False
            known[key] = bool(self._move(worlds, player, turn, known))
        return known[key]

    def _after_reactions(self, worlds, player, turn):
        for world in worlds:
            if world.outcome or world.turns != turn or world.player == player:
                yield world
            else:
                replies = [self._after(world, action) for action in world.legal_actions()]
                yield from self._after_reactions(replies, player, turn)

    def _after(self, match: Match, action: Action) -> Match:
        match = self.clone(match)
        match.apply(action)
        return match
