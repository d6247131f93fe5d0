"""Plays Warframe by rules of thumb."""

import random
from collections.abc import Sequence
from math import sqrt

from deckwright.games.warframe.location import LAYERS, Ability, abilities_of
from deckwright.games.warframe.match import END_TURN, ULTIMATE
from deckwright.games.warframe.view import View
from deckwright.play.match import Action, Piece

# A card is reckoned to act this many times, and more if it is sturdy or stands behind a Tank.
_TURNS_IN_PLAY = 2
# The worth of one point of an ability's `amount`, in points of damage.
_WORTH_OF_A_POINT = {"heal": 0.4, "restore-shields": 0.3, "credits": 0.7, "extra-damage": 0.25, "extra-attacks": 25}
_WORTH_OF_A_STACK = 6
_WORTH_OF_A_TANKS_POINT = 0.55
# It keeps its credits for a card a turn away, if that is this much better for the price.
_WORTH_WAITING_FOR = 1.3


def sensible_bot(view: View, actions: Sequence[Action], chance: random.Random) -> Action:
    """Plays what gives the most for its price, saves up for a much better card, and ends with the ultimate."""
    if plays := [action for action in actions if action[0] == "play"]:
        bargains = [_bargain(view, view.hand[action[1] - 1]) for action in plays]
        best = plays[bargains.index(max(bargains))]
        if not _should_save(view, view.hand[best[1] - 1], max(bargains)):
            return best
    return ULTIMATE if ULTIMATE in actions and _ultimate_helps(view) else END_TURN


def _should_save(view: View, card: Piece, bargain: float) -> bool:
    credits, next_turn = view.own.credits, view.own.credits + view.own.income
    put_off = [other for other in view.hand if max(credits, next_turn - card.cost) < other.cost <= next_turn]
    return any(_bargain(view, other) > _WORTH_WAITING_FOR * bargain for other in put_off)


def _ultimate_helps(view: View) -> bool:
    effects = view.settings["schools"][view.own.school]["effects"]
    return bool(view.own.units) or any(not isinstance(each, str) and each.get("to") != "allies" for each in effects)


def _bargain(view: View, card: Piece) -> float:
    # With credits to spare for each free place, a card's strength matters more than its price.
    spare = view.own.credits / max(1, view.settings["board_size"] - len(view.own.units))
    return _worth(view, card) / float(max(card.cost, spare, 1))


def _worth(view: View, card: Piece) -> float:
    """In points of damage."""
    points = sum(card.fields.get(layer) or 0 for layer in LAYERS)
    is_covered = any(unit.card.fields["class"] == "Tank" for unit in view.own.units)
    turns = _TURNS_IN_PLAY + 2 * is_covered + sqrt(points) / 10
    once, each_turn = (
        sum(_worth_of_ability(view, ability) for ability in abilities_of(card, moment))
        for moment in ("on_play", "on_turn")
    )
    match card.fields["class"]:
        case "Tank":
            # A wall is worth only what stands behind it.
            cover = min(len(view.own.units), 3) / 2 / (1 + is_covered)
            return float(once + turns * each_turn + points * cover * _WORTH_OF_A_TANKS_POINT)
        case "Win Condition" if view.other.units:
            # It leaves the enemy's cards standing.
            each_turn *= 0.7
    return once + turns * each_turn


def _worth_of_ability(view: View, ability: Ability) -> float:
    whom = "enemies" if ability.get("area") else ability.get("to")
    reach = max(1, len(view.other.units)) if whom == "enemies" else len(view.own.units) + 1 if whom == "allies" else 1
    match ability["do"]:
        case "damage":
            return float(reach * sum(ability["types"].values()))
        case "status":
            return float(reach * ability["stacks"] * _WORTH_OF_A_STACK)
        case "summon":
            damage = sum((ability.get("damage") or {}).values())
            return float(ability["count"] * (_TURNS_IN_PLAY * damage + ability["health"] / 4))
        case verb:
            return float(reach * ability.get("amount", 0) * _WORTH_OF_A_POINT.get(verb, 0))
