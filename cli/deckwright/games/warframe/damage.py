"""How one hit goes through overguard, shields and health, and what follows a death."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.games.warframe.location import LAYERS, Location, Source, Stack, Unit
from deckwright.model.values import Number

_BONUS_AGAINST = {"overguard": "extra_shield_damage", "shields": "extra_shield_damage", "health": "extra_health_damage"}
# A numerator and a denominator. It is as exact as a Fraction, and many times quicker.
Ratio = tuple[int, int]


def times(ratio: Ratio, factor: Number) -> Ratio:
    return ratio[0] * factor.numerator, ratio[1] * factor.denominator


def plus_percent(ratio: Ratio, percent: Number) -> Ratio:
    whole = 100 * percent.denominator
    return ratio[0] * (whole + percent.numerator), ratio[1] * whole


def wound(location: Location, target: Unit, types: Mapping[str, int], multiplier: Ratio = (1, 1)) -> int:
    """Returns the points that the target lost. The arithmetic is exact until the one rounding."""
    if target.statuses:
        if "Invincible" in target.statuses:
            return 0
        if "extra_damage" in target.effects:
            multiplier = plus_percent(multiplier, target.effects["extra_damage"])
        if "extra_shield_damage" in target.effects or "extra_health_damage" in target.effects:
            return _wound_by_layer(location, target, types, multiplier)
    if not target.special_damage.isdisjoint(types):
        return _wound_by_layer(location, target, types, multiplier)
    # Most hits are alike to every layer, which is far quicker to work out.
    points, whole = target.points, sum(types.values()) * multiplier[0] // multiplier[1]
    rest = whole
    for layer in LAYERS:
        if left := points[layer]:
            if left >= rest:
                points[layer] = left - rest
                return whole
            points[layer], rest = 0, rest - left
    return whole - rest


def _wound_by_layer(location: Location, target: Unit, types: Mapping[str, int], multiplier: Ratio) -> int:
    effects, points, settings = target.effects, target.points, location.settings
    table, health_type = settings["damage_types"], target.card.fields.get("health_type")
    # What is left of each type is its amount times `top / bottom`.
    top, bottom = multiplier
    lost, fraction = 0, (0, 1)
    for layer in LAYERS:
        if not (left := points[layer]):
            continue
        force, scale, skipping = 0, 1, {}
        for kind, amount in types.items():
            row = table[kind]
            if layer == "shields" and row.get("skips_shields"):
                skipping[kind] = amount
            elif (factor := _type_multiplier(settings, row, health_type, layer)) is None:
                force += amount * scale
            else:
                force, scale = (
                    force * factor.denominator + amount * scale * factor.numerator,
                    scale * factor.denominator,
                )
        force, scale = force * top, scale * bottom
        if effects and _BONUS_AGAINST[layer] in effects:
            force, scale = plus_percent((force, scale), effects[_BONUS_AGAINST[layer]])
        if (excess := force - left * scale) > 0:
            # The layer breaks, and the same share of each type that struck it goes on.
            points[layer] = 0
            lost += left
            if layer != "health":
                types = {kind: amount * (force if kind in skipping else excess) for kind, amount in types.items()}
                bottom *= force
            continue
        # Carrying the fraction on drops one from the hit, and not one from each layer.
        force, scale = force * fraction[1] + fraction[0] * scale, scale * fraction[1]
        points[layer] -= force // scale
        lost += force // scale
        if not skipping:
            break
        types, fraction = skipping, (force % scale, scale)
    return lost


def _type_multiplier(settings: Mapping[str, Any], row: Mapping[str, Any], health_type: Any, layer: str) -> Any:
    """None where it is neither strong nor weak."""
    if health_type in (row.get("strong") or ()) or (layer == "overguard" and row.get("strong_against_overguard")):
        multiplier = settings["strong_multiplier"]
    elif health_type in (row.get("weak") or ()):
        multiplier = settings["weak_multiplier"]
    else:
        return None
    return max(multiplier, 1) if row.get("cannot_be_reduced") else multiplier


def hurt_by_status(
    location: Location, victims: Sequence[Unit], status: str, each: Number, stacks: Sequence[Stack]
) -> None:
    """All the stacks make one hit on each victim, and those who applied them share the credit."""
    for victim in list(victims):
        if victim.is_alive:
            _tick(location, victim, status, each, stacks)
            remove_if_dead(location, victim)


def _tick(location: Location, victim: Unit, status: str, each: Number, stacks: Sequence[Stack]) -> None:
    row = location.settings["statuses"][status]
    if "Invincible" in victim.statuses or "immune" in victim.effects:
        location.tell("{} is safe from {}.", victim.name, status)
        return
    # A house rule may give damage to a status that is not itself a type of damage.
    kind = row.get("damage_type") or (status if status in location.settings["damage_types"] else "True")
    is_critical = "tick_critical_chance" in row and location.rolls(row["tick_critical_chance"])
    multiplier = times((1, 1), each * row.get("tick_critical_multiplier", 1) if is_critical else each)
    lost = wound(location, victim, {kind: len(stacks)}, multiplier)
    pattern = "{0} loses {1} to {3}{4}." if kind == status else "{} loses {} {} to {}{}."
    location.tell(pattern, victim.name, lost, kind, status, " (critical)" if is_critical else "")
    share, odd = divmod(lost, len(stacks))
    for index, stack in enumerate(stacks):
        location.credit(stack.source, victim, share + (index < odd))


def destroy(location: Location, unit: Unit, source: Source) -> None:
    _empty(location, unit, source)
    remove_if_dead(location, unit)


def _empty(location: Location, unit: Unit, source: Source) -> None:
    location.credit(source, unit, sum(unit.points.values()))
    unit.points = dict.fromkeys(LAYERS, 0)


def remove_if_dead(location: Location, unit: Unit) -> None:
    if unit.points["health"] > 0:
        return
    if unit.is_operator:
        location.is_decided = True
        return
    dead = [unit]
    # The list grows, as one death brings on others.
    for each in dead:
        player = location.players[each.side]
        player.units = [other for other in player.units if other is not each]
        player.fallen += ((player.turns, each.card),)
        player.losses += 1
        location.tell("{} is destroyed.", each.name)
        dead += _after_death(location, each)


def _after_death(location: Location, dead: Unit) -> list[Unit]:
    """Returns the cards that it takes along."""
    table = location.settings["statuses"]
    taken: list[Unit] = []
    allies, enemies = location.players[dead.side].units, location.players[1 - dead.side].units
    for status, stacks in dead.statuses.items():
        if each := table[status].get("death_damage"):
            victims = [unit for unit in allies if unit.is_alive]
            for victim in victims:
                _tick(location, victim, status, each, stacks)
            taken += [victim for victim in victims if not victim.is_alive]
        if percent := table[status].get("death_heals_enemies"):
            for unit in enemies:
                amount = unit.maximum["health"] * percent * len(stacks) // 100
                if unit.is_alive and (gained := unit.restore("health", amount)):
                    location.tell("{} restores {} health to {}.", status, gained, unit.name)
    for unit in enemies:
        if "dies_with_enemies" in unit.effects and unit.is_alive and "Invincible" not in unit.statuses:
            status = status_with(location, unit, "dies_with_enemies")
            location.tell("{} is {}, and dies with {}.", unit.name, status, dead.name)
            _empty(location, unit, unit.statuses[status][0].source)
            taken.append(unit)
    return taken


def status_with(location: Location, unit: Unit, effect: str) -> str:
    """The status to name for one of the unit's `effects`."""
    return next(status for status in unit.statuses if location.settings["statuses"][status].get(effect))
