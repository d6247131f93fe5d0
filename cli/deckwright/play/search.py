"""One bot for every game: it tries its moves in many matches that look, to its player, just like the real one.

Three things make a few play-outs go far. Every move is tried in the same imagined matches, so that luck cancels out.
The worse half of the moves is dropped again and again, so that the effort goes to those in doubt. And the move of the
game's own bot stands unless another does clearly better.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

from deckwright.play.match import Action, Engine, Match, MatchBot, Outcome, ask, winners_of

EFFORT = 100
# How many standard errors a move must be ahead of the usual one.
_CONFIDENCE = 0.5
# How many play-outs a move gets before it may be given up as no better than the usual one.
_FEWEST_TRIES = 3
# A result counts for this much less with each turn that it takes, so that a win is hurried and a loss put off.
_PATIENCE = 0.99
# A play-out that goes on for longer is taken as even.
_LONGEST_PLAY_OUT = 1000


@dataclass(frozen=True)
class SearchBot(MatchBot):
    engine: Engine
    # The most play-outs for one move.
    effort: int = EFFORT

    def move(self, match: Match, actions: Sequence[Action], chance: random.Random) -> Action:
        usual = ask(self.engine.bot, match, actions, chance)
        rivals = [action for action in actions if action != usual]
        rivals = chance.sample(rivals, min(len(rivals), self.effort // 2))
        # For each rival move, how much better it did than the usual one in each imagined match.
        gains: dict[Action, list[float]] = {action: [] for action in rivals}
        left = self.effort
        while rivals and left > len(rivals):
            rounds_left = (len(rivals) - 1).bit_length() + 1
            for _ in range(max(1, left // rounds_left // (len(rivals) + 1))):
                world, luck = match.clone().resample(match.player, chance), chance.getrandbits(64)
                scores = [self._play_out(world.clone(), action, random.Random(luck)) for action in rivals]
                usual_score = self._play_out(world, usual, random.Random(luck))
                for action, score in zip(rivals, scores, strict=True):
                    gains[action].append(score - usual_score)
                left -= len(rivals) + 1
                if not (rivals := [action for action in rivals if not _is_hopeless(gains[action])]):
                    return usual
            rivals.sort(key=lambda action: -sum(gains[action]))
            del rivals[(len(rivals) + 1) // 2 :]
        return rivals[0] if rivals and _gain(gains[rivals[0]], -_CONFIDENCE) > 0 else usual

    def _play_out(self, match: Match, action: Action, chance: random.Random) -> float:
        """From -1 for a loss to 1 for a win."""
        player, start, bot, quick_bot = match.player, match.turns, self.engine.bot, self.engine.quick_bot
        horizon = start + match.horizon
        for _ in range(_LONGEST_PLAY_OUT):
            match.advance(action)
            if match.outcome:
                return _result(match, player) * _PATIENCE ** (match.turns - start)
            if match.turns >= horizon and (prospects := match.prospects(player)) is not None:
                return (2 * prospects - 1) * _PATIENCE ** (match.turns - start + 1)
            actions = match.legal_actions()
            if quick_bot and len(actions) > 1:
                action = quick_bot(match, actions, chance)
            else:
                action = ask(bot, match, actions, chance)
        return 0


def _result(match: Match, player: int) -> float:
    if player not in (winners := winners_of(match)):
        return 0 if match.outcome is Outcome.DRAW else -1
    # Where everybody wins together, there is nothing better to play for.
    return 1 if len(winners) == len(match.sides) else 1 / len(winners)


def _gain(gains: Sequence[float], errors: float) -> float:
    """The mean, plus so many standard errors."""
    mean = sum(gains) / len(gains)
    return mean + errors * math.sqrt(sum((gain - mean) ** 2 for gain in gains)) / len(gains)


def _is_hopeless(gains: Sequence[float]) -> bool:
    """Most decisions are easy, and this spares most of their effort. Wins and losses alone take longer to tell."""
    is_graded = all(abs(gain) < 1 for gain in gains) and any(gains)
    return len(gains) >= (_FEWEST_TRIES if is_graded else 3 * _FEWEST_TRIES) and _gain(gains, 1) <= 0
