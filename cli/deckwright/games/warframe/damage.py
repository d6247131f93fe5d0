"""Hits, statuses and deaths, each of which can bring on the others."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Any

from deckwright.games.memory import remembered
from deckwright.games.warframe.arena import LAYERS, Arena, DamageSource, Stack, Unit
from deckwright.model.values import Number

_BONUS_AGAINST = {"overguard": "extra_shield_damage", "shields": "extra_shield_damage", "health": "extra_health_damage"}
# A numerator and a denominator. It is as exact as a Fraction, and many times quicker.
Ratio = tuple[int, int]

_NOT_EFFECTS = ("turns", "damage_type")
_TICKING = frozenset({"damage", "area_damage", "spread_chance"})


def times(ratio: Ratio, factor: Number) -> Ratio:
    return ratio[0] * factor.numerator, ratio[1] * factor.denominator


def plus_percent(ratio: Ratio, percent: Number) -> Ratio:
    whole = 100 * percent.denominator
    return ratio[0] * (whole + percent.numerator), ratio[1] * whole


def wound(arena: Arena, target: Unit, types: Mapping[str, int], multiplier: Ratio = (1, 1)) -> int:
    """Returns the points that the target lost. The arithmetic is exact until the one rounding."""
    if target.statuses:
        if "Invincible" in target.statuses:
            return 0
        if "extra_damage" in target.effects:
            multiplier = plus_percent(multiplier, target.effects["extra_damage"])
        if "extra_shield_damage" in target.effects or "extra_health_damage" in target.effects:
            return _wound_by_layer(arena, target, types, multiplier)
    if not target.special_damage.isdisjoint(types):
        return _wound_by_layer(arena, target, types, multiplier)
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


def _wound_by_layer(arena: Arena, target: Unit, types: Mapping[str, int], multiplier: Ratio) -> int:
    effects, points, settings = target.effects, target.points, arena.settings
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


def _hurt_by_status(arena: Arena, victims: Sequence[Unit], status: str, each: Number, stacks: Sequence[Stack]) -> None:
    """All the stacks make one hit on each victim, and those who applied them share the credit."""
    for victim in list(victims):
        if victim.is_alive:
            _hurt(arena, victim, status, each, stacks)
            remove_if_dead(arena, victim)


def _hurt(arena: Arena, victim: Unit, status: str, each: Number, stacks: Sequence[Stack]) -> None:
    row = arena.settings["statuses"][status]
    if "Invincible" in victim.statuses or "immune" in victim.effects:
        arena.tell("{} is safe from {}.", victim.name, status)
        return
    # A house rule may give damage to a status that is not itself a type of damage.
    kind = row.get("damage_type") or (status if status in arena.settings["damage_types"] else "True")
    is_critical = "tick_critical_chance" in row and arena.rolls(row["tick_critical_chance"])
    multiplier = times((1, 1), each * row.get("tick_critical_multiplier", 1) if is_critical else each)
    lost = wound(arena, victim, {kind: len(stacks)}, multiplier)
    pattern = "{0} loses {1} to {3}{4}." if kind == status else "{} loses {} {} to {}{}."
    arena.tell(pattern, victim.name, lost, kind, status, " (critical)" if is_critical else "")
    share, odd = divmod(lost, len(stacks))
    for index, stack in enumerate(stacks):
        arena.credit(stack.source, victim, share + (index < odd))


def destroy(arena: Arena, unit: Unit, source: DamageSource) -> None:
    _empty(arena, unit, source)
    remove_if_dead(arena, unit)


def _empty(arena: Arena, unit: Unit, source: DamageSource) -> None:
    arena.credit(source, unit, sum(unit.points.values()))
    unit.points = dict.fromkeys(LAYERS, 0)


def remove_if_dead(arena: Arena, unit: Unit) -> None:
    if unit.points["health"] > 0:
        return
    if unit.is_operator:
        arena.is_decided = True
        return
    dead = [unit]
    # The list grows, as one death brings on others.
    for each in dead:
        player = arena.players[each.side]
        player.units = [other for other in player.units if other is not each]
        player.fallen += ((player.turns, each.card),)
        player.losses += 1
        arena.tell("{} is destroyed.", each.name)
        dead += _after_death(arena, each)


def _after_death(arena: Arena, dead: Unit) -> list[Unit]:
    """Returns the cards that it takes along."""
    table = arena.settings["statuses"]
    taken: list[Unit] = []
    allies, enemies = arena.players[dead.side].units, arena.players[1 - dead.side].units
    for status, stacks in dead.statuses.items():
        if each := table[status].get("death_damage"):
            victims = [unit for unit in allies if unit.is_alive]
            for victim in victims:
                _hurt(arena, victim, status, each, stacks)
            taken += [victim for victim in victims if not victim.is_alive]
        if percent := table[status].get("death_heals_enemies"):
            for unit in enemies:
                amount = unit.maximum["health"] * percent * len(stacks) // 100
                if unit.is_alive and (gained := unit.restore("health", amount)):
                    arena.tell("{} restores {} health to {}.", status, gained, unit.name)
    for unit in enemies:
        if "dies_with_enemies" in unit.effects and unit.is_alive and "Invincible" not in unit.statuses:
            status = status_with(arena, unit, "dies_with_enemies")
            arena.tell("{} is {}, and dies with {}.", unit.name, status, dead.name)
            _empty(arena, unit, unit.statuses[status][0].source)
            taken.append(unit)
    return taken


def status_with(arena: Arena, unit: Unit, effect: str) -> str:
    """The status to name for one of the unit's `effects`."""
    return next(status for status in unit.statuses if arena.settings["statuses"][status].get(effect))


def afflict(arena: Arena, unit: Unit, status: str, count: int, source: DamageSource, turns: int | None = None) -> None:
    """`turns` stands in for the status's usual duration."""
    row, stacks = arena.settings["statuses"].get(status), unit.statuses.get(status, ())
    if row is None or count <= 0 or not unit.is_alive:
        return
    if unit.is_operator:
        arena.tell("{} does not gain {}: operators take no statuses.", unit.name, status)
    elif "immune" in unit.effects:
        arena.tell("{} does not gain {}: it is {}.", unit.name, status, status_with(arena, unit, "immune"))
    elif (room := arena.settings["max_stacks"] - len(stacks)) <= 0:
        arena.tell("{} does not gain {}: it has all the stacks that a card holds.", unit.name, status)
    else:
        # A stack gets its full count of the turns that it bears on, so a turn that is over does not count. Those
        # are the turns of its giver's enemy, or the card's own if it makes the card act better.
        is_boon = "acts_twice" in row or "damage_bonus" in row
        is_late = arena.players[unit.side if is_boon else 1 - source.side].has_acted or (is_boon and unit.has_acted)
        first = arena.players[unit.side].turns + is_late
        stacks += (Stack(source, first, first - 1 + (turns or row.get("turns") or inf)),) * min(count, room)
        arena.tell("{} gains {} (now {}).", unit.name, status, len(stacks))
        goes_off = row.get("detonates_at") and len(stacks) >= row["detonates_at"]
        _set_stacks(arena, unit, status, () if goes_off else stacks)
        if goes_off:
            arena.tell("The {} on {} goes off.", status, unit.name)
            if each := row.get("detonation_damage"):
                _hurt_by_status(arena, arena.players[unit.side].units, status, each, stacks)


def _set_stacks(arena: Arena, unit: Unit, status: str, stacks: tuple[Stack, ...]) -> None:
    unit.statuses = statuses = {**unit.statuses, status: stacks}
    if not stacks:
        del statuses[status]
    unit.effects = _effects(arena.settings["statuses"], (*zip(statuses, map(len, statuses.values()), strict=True),))


@remembered
def _effects(table: Mapping[str, Mapping[str, Any]], counts: tuple[tuple[str, int], ...]) -> Mapping[str, Number]:
    effects: dict[str, Number] = {}
    for status, count in counts:
        for effect, size in table[status].items():
            if effect not in _NOT_EFFECTS and size:
                effects[effect] = effects.get(effect, 0) + size * count
    return effects


def give_starting_statuses(arena: Arena, unit: Unit) -> None:
    for status in unit.card.fields.get("status_effects") or ():
        if status == "Flying":
            _set_stacks(arena, unit, status, (Stack(unit.source),))
        else:
            afflict(arena, unit, status, 1, unit.source)


def manages_to_act(arena: Arena, unit: Unit) -> bool:
    """Rolled for each ability, and for each status apart."""
    if "frozen_at" not in unit.effects and "fail_chance" not in unit.effects:
        return True
    for status, stacks in unit.statuses.items():
        row = arena.settings["statuses"][status]
        if row.get("frozen_at") and len(stacks) >= row["frozen_at"]:
            arena.tell("{} cannot act because of {}.", unit.name, status)
            return False
        if "fail_chance" in row and arena.rolls(row["fail_chance"], len(stacks)):
            arena.tell("{} fails to act because of {}.", unit.name, status)
            return False
    return True


def tick_and_age(arena: Arena, side: int) -> None:
    afflicted = [unit for unit in arena.players[side].units if unit.statuses]
    if not afflicted:
        return
    ticking = [unit for unit in afflicted if not _TICKING.isdisjoint(unit.effects)]
    sparks = [spark for unit in ticking for spark in _tick(arena, unit)]
    for unit in afflicted:
        _age(arena, unit)
    # Last, so that a stack that has spread gets all of its turns, wherever its card stands in the row.
    for unit, status, source in sparks:
        afflict(arena, unit, status, 1, source)


def _tick(arena: Arena, unit: Unit) -> list[tuple[Unit, str, DamageSource]]:
    """Returns the stacks that spread from this card."""
    player = arena.players[unit.side]
    sparks: list[tuple[Unit, str, DamageSource]] = []
    for status, held in unit.statuses.items():
        row = arena.settings["statuses"][status]
        if _TICKING.isdisjoint(row) or not unit.is_alive:
            continue
        if not (stacks := [stack for stack in held if stack.first <= player.turns]):
            continue
        if each := row.get("damage"):
            _hurt_by_status(arena, [unit], status, each, stacks)
        if each := row.get("area_damage"):
            _hurt_by_status(arena, player.units, status, each, stacks)
        if percent := row.get("spread_chance"):
            others = [other for other in player.units if other is not unit and arena.rolls(percent)]
            sparks += [(other, status, stacks[0].source) for other in others]
    return sparks


def _age(arena: Arena, unit: Unit) -> None:
    player = arena.players[unit.side]
    for status, stacks in unit.statuses.items():
        if (spent := [stack for stack in stacks if stack.last <= player.turns]) and unit.is_alive:
            _set_stacks(arena, unit, status, tuple(stack for stack in stacks if stack.last > player.turns))
            if each := arena.settings["statuses"][status].get("expiry_damage"):
                _hurt_by_status(arena, player.units, status, each, spent)
