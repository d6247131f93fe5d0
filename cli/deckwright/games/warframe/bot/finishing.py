"""Finds the plays that kill the other operator this turn, by trying them on what the bot can see."""

import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any

from deckwright.engine import Action, Piece
from deckwright.games.warframe import steps
from deckwright.games.warframe.bot.appraisal import appraise_card
from deckwright.games.warframe.bot.reach import is_within_reach
from deckwright.games.warframe.location import Location, make_unit
from deckwright.games.warframe.match import END_TURN, ULTIMATE
from deckwright.games.warframe.view import View

Plan = tuple[Action, ...]
_MOST_PLANS, _MOST_PLAYS = 100, 12
_FAIL, _SUCCEED = 0.999_999, 0.0
_MIXER = random.Random(0)
# The dice of each trial: no luck for either side, all of it, and then mixtures.
_TRIALS = [
    (_FAIL,),
    (_SUCCEED,),
    *(tuple(_MIXER.choice((_FAIL, _SUCCEED, _MIXER.random())) for _ in range(31)) for _ in range(30)),
]
_FEW_TRIALS = 4
_HINDRANCES = frozenset({"fail_chance", "confusion_chance", "aims_at_random"})
# Stands for a Tank that the other player may have chosen unseen.
_WALL = Piece("Wall", 0, {"class": "Tank", "rarity": None, "health": 10**9})


class _LoadedDice(random.Random):
    """Each roll and each choice takes the next of its numbers, in a circle."""

    def __init__(self, numbers: tuple[float, ...]) -> None:
        self._numbers = cycle(numbers)

    def random(self) -> float:
        return next(self._numbers)

    def choice(self, seq: Any) -> Any:
        return seq[int(next(self._numbers) * len(seq))]


def winning_move(view: View, playable: Sequence[Piece], is_charged: bool) -> Action | None:
    """The first move of a plan that wins without luck. One that an unseen Tank could not stop is better."""
    # In a plain turn, what one card brings in can pay for the next.
    cards = view.own.hand if view.priority is None else playable
    if not is_within_reach(view, cards, is_charged):
        return None
    if view.priority is not None and view.others_hand_size and len(view.other.units) < view.settings["board_size"]:
        wall = make_unit(view.settings, _WALL, view.other.operator.side, view.units_made + 1)
        other = view.other.around(view.other.operator, [*view.other.units, wall])
        walled = view._replace(other=other, units_made=view.units_made + 1)
        if is_within_reach(walled, cards, is_charged):
            move, is_sure = _steadiest(walled)
            if is_sure:
                return move
    return _steadiest(view)[0]


def _steadiest(view: View) -> tuple[Action | None, bool]:
    """The first move of the plan that wins the most trials in a row, and whether it wins them all."""
    needed = _FEW_TRIALS if _can_go_wrong(view) else 1
    best, most = None, 0
    for plan in filter(None, islice(_plans(view), _MOST_PLANS)):
        won = 0
        while won < needed and _wins(view, plan, _LoadedDice(_TRIALS[won])):
            won += 1
        if won == needed:
            return plan[0], True
        if won > most:
            # The dice have spoilt one plan, so the next has more to prove.
            best, most, needed = plan[0], won, len(_TRIALS)
    return best, False


def _can_go_wrong(view: View) -> bool:
    """With nothing to strike back and nothing to hinder its cards, the dice can only help."""
    other = view.other
    if other.units or other.charge >= view.settings["syndicate_effect"]["every"]:
        return True
    return any(not _HINDRANCES.isdisjoint(unit.effects) for unit in view.own.units)


def _plans(view: View, most_plays: int = _MOST_PLAYS) -> Iterator[Plan]:
    """Each order of plays that might win, with and without the ultimate. Those that play more come first."""
    if not view.other.operator.is_alive:
        yield (END_TURN,)
        return
    location, own = view.as_location(_LoadedDice(_TRIALS[0])), view.own
    # One of each name, those that hit the operator hardest first.
    moves = {own.hand[move[1] - 1].name: move for move in steps.plays(location, own) if most_plays}
    for move in sorted(moves.values(), key=lambda move: _promise(own.hand[move[1] - 1]), reverse=True):
        for rest in _plans(_after_playing(view, move[1] - 1, location), most_plays - 1):
            yield rest and (move, *rest)
    # An empty plan is one that is ruled out. It is given all the same, so that it counts towards the limit.
    if steps.is_charged(location, own):
        yield (ULTIMATE,) if is_within_reach(view, (), True) else ()
    yield (END_TURN,) if is_within_reach(view, (), False) else ()


def _promise(card: Piece) -> tuple[float, float]:
    return appraise_card(card).first_turn.operator_damage, card.cost


def _after_playing(view: View, index: int, location: Location) -> View:
    if view.priority is not None:
        # In a round, a play changes nothing on the board yet.
        own = view.own.around(view.own.operator, view.own.units)
        steps.play(location, own, index)
        return View(own, *view[1:])
    side, after = view.own.operator.side, location.imagined(location.chance)
    steps.play(after, after.players[side], index)
    return View(after.players[side], after.players[1 - side], *view[2:5], after.units_made, view.settings)


def _wins(view: View, plan: Plan, dice: random.Random) -> bool:
    location, side = view.as_location(dice).imagined(dice), view.own.operator.side
    player, enemy = location.players[side], location.players[1 - side]
    for move in plan[:-1]:
        # With other dice, a card that an earlier one was to pay for may be out of reach.
        if view.priority is not None or (not location.is_decided and move in steps.plays(location, player)):
            steps.play(location, player, move[1] - 1)
    if not location.is_decided:
        player.uses_ultimate = plan[-1] == ULTIMATE
        # Only in a plain turn can what comes after the fighting, by way of a syndicate, still kill.
        (steps.resolve if view.priority is None else steps.fight)(location, side)
    return player.operator.is_alive and not enemy.operator.is_alive
