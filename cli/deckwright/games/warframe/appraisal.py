"""What the bot makes of a card, whatever the position. It is worked out once for each card."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from deckwright.engine import Piece
from deckwright.games.warframe.location import LAYERS, Ability, abilities_of
from deckwright.games.warframe.memory import remembered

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


class CardAppraisal(NamedTuple):
    on_play: Appraisal
    on_turn: Appraisal
    points: int
    # How many times it is reckoned to act with no Tank in front of it.
    turns: float


@remembered
def appraise_card(card: Piece) -> CardAppraisal:
    on_play, on_turn = (_appraise(abilities_of(card, moment)) for moment in ("on_play", "on_turn"))
    points = sum(card.fields.get(layer) or 0 for layer in LAYERS)
    return CardAppraisal(on_play, on_turn, points, _TURNS_IN_PLAY + sqrt(points) / 10)


def _appraise(abilities: Iterable[Ability]) -> Appraisal:
    fixed = per_enemy = per_ally = 0.0
    for ability in abilities:
        whom, worth = ability.get("to"), _worth(ability)
        if ability.get("area") or whom == "enemies":
            per_enemy += worth
        elif whom in ("allies", "side"):
            per_ally += worth
        else:
            fixed += worth
    return Appraisal(fixed, per_enemy, per_ally)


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
