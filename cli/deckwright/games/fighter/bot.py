"""Plays Fighter by rules of thumb. Worth is reckoned in points of damage."""

import random
from collections.abc import Sequence
from typing import NamedTuple

from deckwright.engine import Action
from deckwright.games.fighter.actions import END_TURN, HOLD
from deckwright.games.fighter.cards import AERIAL, HEAL, STRENGTH, Card
from deckwright.games.fighter.state import MOVEMENTS, Attack, View, spaces_after

# What damage counts for when it comes later this turn, and when it must wait for another.
_LATER = 0.9
_NEXT_TURN = 0.1
# As a share of a usual attack.
_FRESH_CARD = 0.25
# How often a trigger is expected to let a turn's attacks by, for each height that it lists.
_UNGUARDED = 0.7
# How often a trigger's own attack is expected to land.
_COUNTER = 0.4


def sensible_bot(view: View, actions: Sequence[Action], chance: random.Random) -> Action:
    """Takes the action worth most together with the attacks that could follow it. Heights are picked by chance."""
    if view.attack:
        return _answer(view, view.attack, actions)
    outlook = _Outlook(view)
    if view.is_discarding:
        return ("discard", outlook.weakest)
    # An idea is an action without its choices.
    ideas = dict.fromkeys(action[:2] for action in actions if action[0] != "swap" or action[1] == outlook.weakest)
    best = max(ideas, key=outlook.worth)
    return chance.choice([action for action in actions if action[:2] == best])


def _answer(view: View, attack: Attack, actions: Sequence[Action]) -> Action:
    """A trigger that would not block is kept while another attack may still come."""

    def worth(action: Action) -> float:
        if action == HOLD:
            return 0
        trigger: Card = view.triggers[action[1] - 1]
        damage = view.damage(trigger)
        if damage >= view.other.hp:
            return float("inf")
        if attack.height in trigger.blocks:
            return attack.damage + damage + 1
        can_wait = trigger.blocks and view.actions_left > 0
        return damage if (damage or trigger.effects) and not can_wait else -1

    return max(actions, key=worth)


class _Stance(NamedTuple):
    """Where the bot and its opponent stand, and what its next attack has going for it."""

    own: int
    other: int
    in_air: bool
    boost: int

    @property
    def distance(self) -> int:
        return abs(self.own - self.other)


def _after_card(stance: _Stance, card: Card, in_range: bool, bracket: int, stage_spaces: int) -> _Stance:
    if not (card.effects or card.aerial_effects or stance.boost):
        return stance
    own, other, in_air, boost = stance
    boost = 0 if card.strength else boost
    for effect in card.effects_from(in_air):
        if effect.verb == AERIAL:
            in_air = True
        elif effect.verb == STRENGTH:
            boost += 0 if card.strength else effect.amount(bracket)
        elif (movement := MOVEMENTS.get(effect.verb)) and (in_range or not movement.moves_opponent):
            own, other = spaces_after(movement, effect.amount(bracket), own, other, stage_spaces)
    return _Stance(own, other, in_air, boost)


class _Outlook:
    """What the hand could do from here."""

    def __init__(self, view: View) -> None:
        self._view, self._stage = view, view.settings["stage_spaces"]
        self._stance = _Stance(view.own.space, view.other.space, view.own.in_air, view.own.boost)
        self._distance, self._bracket = view.distance, view.bracket(view.other)
        self._attacks = [
            (number, card) for number, card in enumerate(view.hand, 1) if card.strength and not card.is_trigger
        ]
        damages = [card.on_ground[self._bracket] for _, card in self._attacks]
        self._usual = sum(damages) / len(damages) if damages else 1
        self._fresh_card = _FRESH_CARD * self._usual
        self._heals = [self._healing(card) if card.effects or card.aerial_effects else 0 for card in view.hand]
        self._promises = promises = list(map(self._promise, view.hand, self._heals))
        # The number of the card to part with first.
        self.weakest = promises.index(min(promises)) + 1 if promises else 0

    def _promise(self, card: Card, healing: int) -> float:
        damage = card.damage(self._bracket, False, 0)
        if card.is_trigger:
            return (1 - _UNGUARDED ** len(card.blocks)) * self._usual + _COUNTER * (damage + healing)
        return damage / (1 + card.spaces_off(self._distance, self._bracket)) + healing

    def _healing(self, card: Card) -> int:
        offered = 0
        for effect in card.effects_from(self._stance.in_air):
            offered += effect.amount(self._bracket) if effect.verb == HEAL else 0
        wounds: int = self._view.settings["player_hp"] - self._view.own.hp
        return min(offered, wounds)

    def worth(self, action: Action) -> float:
        view, stance, verb = self._view, self._stance, action[0]
        if action == END_TURN:
            return self._follow_up(stance, 0, 0)
        if verb in MOVEMENTS:
            spaces = spaces_after(MOVEMENTS[verb], 1, stance.own, stance.other, self._stage)
            return self._follow_up(_Stance(*spaces, stance.in_air, stance.boost), 0, int(view.actions_left - 1))
        if verb == "swap":
            return self._fresh_card + self._follow_up(stance, action[1], int(view.actions_left - 1))
        number: int = action[1]
        card = view.hand[number - 1]
        left = int(view.actions_left - card.cost)
        # A trigger or a move makes room for a fresh card too, which a step does not.
        if verb == "set":
            return _LATER * (self._promises[number - 1] + self._fresh_card) + self._follow_up(stance, number, left)
        in_range = not card.spaces_off(self._distance, self._bracket)
        damage = card.damage(self._bracket, stance.in_air, stance.boost) if in_range else 0
        if damage >= view.other.hp:
            return float("inf")
        after = _after_card(stance, card, in_range, self._bracket, self._stage)
        is_move = not card.strength and (after.distance != self._distance or after.boost > stance.boost)
        gain = self._fresh_card if is_move else damage
        return gain + self._heals[number - 1] + self._follow_up(after, number, left)

    def _follow_up(self, stance: _Stance, spent: int, actions_left: int) -> float:
        """Of the attacks in hand, but for card number `spent`."""
        hits, waiting, distance, bracket = [], 0.0, abs(stance.own - stance.other), self._bracket
        for number, card in self._attacks:
            if number == spent:
                continue
            if off := card.spaces_off(distance, bracket):
                waiting += card.on_ground[bracket] / (1 + off)
            else:
                hits.append(card.in_air[bracket] if stance.in_air else card.on_ground[bracket])
        hits.sort(reverse=True)
        now, later = sum(hits[:actions_left]), waiting + sum(hits[actions_left:])
        # A boost keeps until it is used.
        return _LATER * (now + stance.boost) + _NEXT_TURN * later
