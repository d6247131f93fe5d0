"""How one hit goes through overguard, shields and health. The arithmetic is exact until the one rounding."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor

from deckwright.games.warframe.location import LAYERS, Location, Unit
from deckwright.model.values import Number

_BONUS_AGAINST = {"overguard": "extra_shield_damage", "shields": "extra_shield_damage", "health": "extra_health_damage"}


def plus_percent(percent: Number) -> Number:
    return Fraction(100 + percent, 100) if percent else 1


def wound(location: Location, target: Unit, types: Mapping[str, Number], multiplier: Number = 1) -> int:
    """Returns the points that the target lost."""
    if "Invincible" in target.statuses:
        return 0
    if target.statuses:
        multiplier *= plus_percent(location.status_total(target, "extra_damage"))
    unspent = {kind: amount * multiplier for kind, amount in types.items()}
    exact: Number = 0
    lost = 0
    for layer in LAYERS:
        if unspent and target.points[layer]:
            exact += _absorb(location, target, layer, unspent)
            # Rounding the running total drops one fraction from the hit, and not one from each layer.
            taken = floor(exact) - lost
            target.points[layer] -= taken
            lost += taken
    return lost


def _absorb(location: Location, target: Unit, layer: str, unspent: dict[str, Number]) -> Number:
    """Returns the layer's loss. If it breaks, the same share of each type that struck it is left in `unspent`."""
    table = location.settings["damage_types"]
    kinds = [kind for kind in unspent if layer != "shields" or not table[kind].get("skips_shields")]
    force: Number = sum(unspent[kind] * _type_multiplier(location, kind, target, layer) for kind in kinds)
    if target.statuses:
        force *= plus_percent(location.status_total(target, _BONUS_AGAINST[layer]))
    points = target.points[layer]
    if force <= points:
        for kind in kinds:
            del unspent[kind]
        return force
    for kind in kinds:
        unspent[kind] *= Fraction(force - points, force)
    return points


def _type_multiplier(location: Location, kind: str, target: Unit, layer: str) -> Number:
    settings, health_type = location.settings, target.card.fields.get("health_type")
    row = settings["damage_types"][kind]
    multiplier: Number = 1
    if health_type in (row.get("strong") or ()) or (layer == "overguard" and row.get("strong_against_overguard")):
        multiplier = settings["strong_multiplier"]
    elif health_type in (row.get("weak") or ()):
        multiplier = settings["weak_multiplier"]
    return max(multiplier, 1) if row.get("cannot_be_reduced") else multiplier


def remove_if_dead(location: Location, unit: Unit) -> None:
    if not unit.is_alive and not unit.is_operator:
        location.players[unit.side].units.remove(unit)
        location.tell("{} is destroyed.", unit.name)
