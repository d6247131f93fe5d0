"""Plays Warframe by rules of thumb."""

import random
from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

from deckwright.engine import Action, Piece
from deckwright.games.memory import remembered
from deckwright.games.warframe.arena import LAYERS, Ability, Player, abilities_of
from deckwright.games.warframe.cephalons import price
from deckwright.games.warframe.match import END_TURN, ULTIMATE, Warframe
from deckwright.model.values import Number
from deckwright.play.match import MatchBot

_WORTH_OF_A_TANKS_POINT = 0.55
# It keeps its credits for a card a turn away, if that is this much better for the price.
_WORTH_WAITING_FOR = 1.3
# It trades a card in once that has no more than this share of its maximum health left, in all its layers.
_WORN_OUT = 0.5

# A card is reckoned to act this many times, and more if it is sturdy.
_TURNS_IN_PLAY = 2
# In points of damage: one point of an ability's `amount`, or the whole ability if it has none.
_WORTH = {
    "heal": 0.4,
    "restore-shields": 0.3,
    "grant-overguard": 0.4,
    "credits": 0.7,
    "extra-damage": 0.25,
    "extra-attacks": 25,
    "strip-shields": 40,
    "kill": 250,
    "revive": 60,
}
_WORTH_OF_A_STACK = 6


class _Sight(NamedTuple):
    """All that the bot goes by. A `View` would take longer to make than the decision does."""

    own: Player
    enemies: int
    settings: Mapping[str, Any]


class SensibleBot(MatchBot):
    def move(self, match: Warframe, actions: Sequence[Action], chance: random.Random) -> Action:
        """Plays what gives the most for its price, or saves up, and ends with the ultimate."""
        view = _Sight(match.players[match.player], len(match.players[1 - match.player].units), match.settings)
        hand, has_ultimate = view.own.hand, ULTIMATE in actions
        cards = [hand[action[1] - 1] for action in actions[: -1 - has_ultimate]]
        if cards and (best := _best_buy(view, cards)) is not None:
            return actions[best]
        return ULTIMATE if has_ultimate and _ultimate_helps(view) else END_TURN


def _best_buy(view: _Sight, cards: Sequence[Piece]) -> int | None:
    """Its place among `cards`. None if a much better card is a turn away, and this would put it off."""
    own = view.own
    credits = own.unspent
    next_turn = credits + own.income
    soon = [card for card in own.hand if credits < card.cost <= next_turn]
    if len(cards) == 1 and not soon:
        return 0
    bargains = _bargains(view, [*cards, *soon], credits)
    most = max(bargains[: len(cards)])
    best = bargains.index(most)
    for card, bargain in zip(soon, bargains[len(cards) :], strict=True):
        if bargain > _WORTH_WAITING_FOR * most and card.cost > next_turn - cards[best].cost:
            return None
    return best


def _bargains(view: _Sight, cards: Sequence[Piece], credits: Number) -> list[float]:
    """The worth of each over its price."""
    own, enemies = view.own, view.enemies
    roles = [unit.role for unit in own.units]
    for card, _ in own.chosen:
        roles.append(card.fields["class"])
    # With credits to spare for each free place, a card's strength matters more than its price.
    least_price = max(1, credits / max(1, view.settings["board_size"] - len(roles)))
    position, bargains = (len(roles), enemies, "Tank" in roles), []
    for card in cards:
        cost = price(view.settings, own, card) if own.cephalon else card.cost
        bargains.append(_worth(card, position) / (cost if cost > least_price else least_price))
    return bargains


@remembered
def _worth(card: Piece, position: tuple[int, int, bool]) -> float:
    """In points of damage, given the numbers of allies and enemies, and whether a Tank stands in front."""
    (allies, enemies, is_covered), known = position, _appraise_card(card)
    once, each_turn = (
        each.fixed + max(1, enemies) * each.per_enemy + (allies + 1) * each.per_ally
        for each in (known.on_play, known.on_turn)
    )
    if card.fields["class"] == "Tank":
        # A wall is worth only what stands behind it.
        once += known.points * min(allies, 3) / 2 / (1 + is_covered) * _WORTH_OF_A_TANKS_POINT
    elif card.fields["class"] == "Win Condition" and enemies:
        # It leaves the enemy's cards standing.
        each_turn *= 0.7
    return once + (known.turns + 2 * is_covered) * each_turn


def _ultimate_helps(view: _Sight) -> bool:
    own = view.own
    effects = [each for each in view.settings["schools"][own.school]["effects"] if not isinstance(each, str)]
    if any(each["do"] == "sacrifice" for each in effects):
        unit = max(own.units, key=lambda unit: unit.maximum["health"], default=None)
        if not unit or any(card.fields["health"] > unit.maximum["health"] for card, _ in own.chosen):
            return False
        return sum(unit.points.values()) <= _WORN_OUT * unit.maximum["health"]
    return bool(own.units or own.chosen) or any(each.get("to") not in ("allies", "side") for each in effects)


class _Appraisal(NamedTuple):
    """Of a list of abilities."""

    # Their worth in points of damage: a part that is fixed, and parts for each enemy card and each ally.
    fixed: float
    per_enemy: float
    per_ally: float


class _CardAppraisal(NamedTuple):
    on_play: _Appraisal
    on_turn: _Appraisal
    points: int
    # How many times it is reckoned to act with no Tank in front of it.
    turns: float


@remembered
def _appraise_card(card: Piece) -> _CardAppraisal:
    on_play, on_turn = (_appraise(abilities_of(card, moment)) for moment in ("on_play", "on_turn"))
    points = sum(card.fields.get(layer) or 0 for layer in LAYERS)
    return _CardAppraisal(on_play, on_turn, points, _TURNS_IN_PLAY + sqrt(points) / 10)


def _appraise(abilities: Iterable[Ability]) -> _Appraisal:
    fixed = per_enemy = per_ally = 0.0
    for ability in abilities:
        whom, worth = ability.get("to"), _worth_of_ability(ability)
        if ability.get("area") or whom == "enemies":
            per_enemy += worth
        elif whom in ("allies", "side"):
            per_ally += worth
        else:
            fixed += worth
    return _Appraisal(fixed, per_enemy, per_ally)


def _worth_of_ability(ability: Ability) -> float:
    match ability["do"]:
        case "damage":
            each = sum(ability["types"].values())
        case "status":
            each = ability["stacks"] * _WORTH_OF_A_STACK
        case "summon":
            each = _TURNS_IN_PLAY * sum((ability.get("damage") or {}).values()) + ability["health"] / 4
        case verb if verb in _WORTH:
            each = ability.get("amount", 1) * _WORTH[verb]
        case _:
            return 0
    # One that is only for some cards finds about half as many.
    return float(each * ability.get("count", 1)) / (2 if ability.get("only") else 1)
