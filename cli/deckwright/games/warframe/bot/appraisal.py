"""What the bot makes of a card, whatever the position. It is worked out once for each card."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import Any, NamedTuple

from deckwright.engine import Piece
from deckwright.games.warframe.location import LAYERS, Ability
from deckwright.games.warframe.memory import remembered
from deckwright.games.warframe.targeting import is_for_the_operator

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


class Appraisal(NamedTuple):
    """Of a list of abilities."""

    # Their worth in points of damage: a part that is fixed, and parts for each enemy card and each ally.
    fixed: float
    per_enemy: float
    per_ally: float
    # The most damage that they deal without luck: in all, to every enemy card, to the operator, and past any taunt.
    damage: float
    area_damage: float
    operator_damage: float
    unblockable_damage: float
    # Those that do something besides, which could bring a kill nearer.
    aids: tuple[Ability, ...]


class CardAppraisal(NamedTuple):
    on_play: Appraisal
    on_turn: Appraisal
    # Of both together.
    first_turn: Appraisal
    points: int
    # How many times it is reckoned to act with no Tank in front of it.
    turns: float


@remembered
def appraise_card(card: Piece) -> CardAppraisal:
    on_play, on_turn = (card.fields.get(moment) or () for moment in ("on_play", "on_turn"))
    parts = [_appraise(abilities, card.fields["class"]) for abilities in (on_play, on_turn, [*on_play, *on_turn])]
    points = sum(card.fields.get(layer) or 0 for layer in LAYERS)
    return CardAppraisal(parts[0], parts[1], parts[2], points, _TURNS_IN_PLAY + sqrt(points) / 10)


@remembered
def appraise_effects(row: Mapping[str, Any]) -> Appraisal:
    """Of a school or a map."""
    return _appraise(row.get("effects") or (), None)


def _appraise(abilities: Iterable[Ability | str], role: str | None) -> Appraisal:
    fixed = per_enemy = per_ally = damage = area = operator = unblockable = 0.0
    aids = []
    for ability in abilities:
        if isinstance(ability, str):
            continue
        verb, whom, worth = ability["do"], ability.get("to"), _worth(ability)
        if ability.get("area") or whom == "enemies":
            per_enemy += worth
        elif whom in ("allies", "side"):
            per_ally += worth
        else:
            fixed += worth
        if verb == "damage":
            levels = ability["critical_chance"] // 100
            most = float(sum(ability["types"].values()) * max(1, levels * ability["critical_multiplier"]))
            damage += most * ability.get("count", 1)
            area += most if ability.get("area") else 0
            if is_for_the_operator(role, ability):
                operator += most
                unblockable += most if ability.get("ignores_taunts") else 0
        elif verb == "summon":
            most = float(ability["count"] * sum((ability.get("damage") or {}).values()))
            damage += most
            operator += most if ability.get("class") == "Win Condition" else 0
        elif verb in ("extra-damage", "extra-attacks", "status", "kill", "revive"):
            aids.append(ability)
    return Appraisal(fixed, per_enemy, per_ally, damage, area, operator, unblockable, tuple(aids))


def _worth(ability: Ability) -> float:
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
