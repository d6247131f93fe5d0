"""Reads a card: its effects, its price, and what Ember adds to it."""

import math
from collections.abc import Mapping
from typing import Any

from deckwright.play.match import Piece

Effect = Mapping[str, Any]
Settings = Mapping[str, Any]
# What a player has, by the words that an effect's `if` and `per` use.
Holdings = Mapping[str, int]


def effects_of(card: Piece, when: str) -> list[Effect]:
    return [each for each in card.fields.get("effects") or () if not isinstance(each, str) and each["when"] == when]


def is_only_text(card: Piece) -> bool:
    effects = card.fields.get("effects") or ()
    return bool(effects or card.fields.get("text")) and all(isinstance(each, str) for each in effects)


def is_met(condition: Holdings, holdings: Holdings) -> bool:
    return all(holdings[name] >= least for name, least in condition.items())


def _has_power(power: str, card: Piece, ember: int, settings: Settings) -> bool:
    return bool(card.fields["kind"] == "spell" and ember >= settings["ember_thresholds"][power])


def extra_damage(card: Piece, ember: int, settings: Settings) -> int:
    return settings["ember_extra_damage"] if _has_power("extra_damage", card, ember, settings) else 0


def extra_targets(card: Piece, ember: int, settings: Settings) -> int:
    return settings["ember_extra_targets"] if _has_power("extra_target", card, ember, settings) else 0


def mana_price(card: Piece, ember: int, settings: Settings) -> int:
    mana: int = card.fields["mana"]
    return math.floor(mana * settings["ember_mana_factor"]) if _has_power("half_mana", card, ember, settings) else mana


def ember_price(card: Piece) -> int:
    return card.fields.get("ember") or 0


def price_in_words(card: Piece, ember: int, settings: Settings) -> str:
    return f"{mana_price(card, ember, settings)} mana" + f" and {ember_price(card)} Ember" * bool(ember_price(card))
