"""Plays Fighter by rules of thumb. Worth is reckoned in points of damage."""

import random
from collections.abc import Sequence

from deckwright.games.fighter.actions import END_TURN, HOLD
from deckwright.games.fighter.cards import Card
from deckwright.games.fighter.stage import MOVEMENTS, spaces_after
from deckwright.games.fighter.state import Attack, View
from deckwright.play.match import Action

# What damage counts for when it comes later this turn, and when it must wait for another.
_LATER = 0.9
_NEXT_TURN = 0.1
# As shares of a usual attack: a fresh card, and each height that a trigger blocks.
_FRESH_CARD = 0.25
_EACH_BLOCK = 0.25
# How often a trigger's own attack is expected to land.
_COUNTER = 0.4


def sensible_bot(view: View, actions: Sequence[Action], chance: random.Random) -> Action:
    """Takes the action worth most together with the attacks that could follow it. Heights are picked by chance."""
    if view.attack:
        return _answer(view, view.attack, actions)
    outlook = _Outlook(view)
    weakest = min(range(len(view.hand)), key=outlook.promise.__getitem__, default=0) + 1
    if view.is_discarding:
        return ("discard", weakest)
    ideas = dict.fromkeys(action[:2] for action in actions if action[0] != "swap" or action[1] == weakest)
    best = max(ideas, key=outlook.worth)
    return chance.choice([action for action in actions if action[:2] == best])


def _answer(view: View, attack: Attack, actions: Sequence[Action]) -> Action:
    """A trigger that would not block is kept while another attack may still come."""

    def worth(action: Action) -> float:
        if action == HOLD:
            return 0
        trigger: Card = view.triggers[action[1] - 1]
        damage = trigger.damage(view.distance, view.bracket(view.other))
        if damage >= view.other.hp:
            return float("inf")
        if attack.height in trigger.blocks:
            return attack.damage + damage + 1
        can_wait = trigger.blocks and view.actions_left > 0
        return damage if (damage or trigger.effects) and not can_wait else -1

    return max(actions, key=worth)


class _Outlook:
    """What the hand could do from here."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._distance, self._bracket = view.distance, view.bracket(view.other)
        self._attacks = [
            (number, card, card.strength[self._bracket])
            for number, card in enumerate(view.hand, 1)
            if card.strength and not card.is_trigger
        ]
        self._usual = sum(damage for _, _, damage in self._attacks) / len(self._attacks) if self._attacks else 1
        self.promise = [self._promise(card) for card in view.hand]

    def _promise(self, card: Card) -> float:
        if card.is_trigger:
            counter = card.strength[self._bracket] if card.strength else 0
            return _EACH_BLOCK * len(card.blocks) * self._usual + _COUNTER * counter
        if card.strength:
            return card.strength[self._bracket] / (1 + card.spaces_off(self._distance, self._bracket))
        return 0

    def worth(self, action: Action) -> float:
        view, verb = self._view, action[0]
        if action == END_TURN:
            return self._follow_up(self._distance, 0, 0)
        if verb in MOVEMENTS:
            return self._follow_up(self._distance_after([verb], False), 0, int(view.actions_left - 1))
        if verb == "swap":
            return _FRESH_CARD * self._usual + self._follow_up(self._distance, action[1], int(view.actions_left - 1))
        card: Card = view.hand[action[1] - 1]
        left = int(view.actions_left - card.cost)
        if verb == "set":
            return _LATER * self._promise(card) + self._follow_up(self._distance, action[1], left)
        damage = card.damage(self._distance, self._bracket)
        if damage >= view.other.hp:
            return float("inf")
        in_range = not card.spaces_off(self._distance, self._bracket)
        distance = self._distance_after(card.effects_from(view.own.in_air), in_range)
        # Playing a move brings a fresh card too, which a step does not.
        gain = damage if card.strength or distance == self._distance else _FRESH_CARD * self._usual
        return gain + self._follow_up(distance, action[1], left)

    def _distance_after(self, effects: Sequence[str], in_range: bool) -> int:
        own, other = self._view.own.space, self._view.other.space
        for effect in effects:
            if (movement := MOVEMENTS.get(effect)) and (in_range or not movement.moves_opponent):
                own, other = spaces_after(movement, own, other, self._view.settings["stage_spaces"])
        return abs(own - other)

    def _follow_up(self, distance: int, spent: int, actions_left: int) -> float:
        """Of the attacks in hand, but for card number `spent`."""
        hits, waiting = [], 0.0
        for number, card, damage in self._attacks:
            if number == spent:
                continue
            if off := card.spaces_off(distance, self._bracket):
                waiting += damage / (1 + off)
            else:
                hits.append(damage)
        hits.sort(reverse=True)
        return _LATER * sum(hits[:actions_left]) + _NEXT_TURN * (waiting + sum(hits[actions_left:]))
