"""Statuses: gaining them, what they do each turn, and running out."""

from collections.abc import Mapping
from math import inf
from typing import Any

from deckwright.games.warframe.damage import hurt_by_status, status_with
from deckwright.games.warframe.location import Location, Source, Stack, Unit
from deckwright.games.warframe.memory import remembered
from deckwright.model.values import Number

_NOT_EFFECTS = ("turns", "damage_type")
_TICKING = frozenset({"damage", "area_damage", "spread_chance"})


def afflict(location: Location, unit: Unit, status: str, count: int, source: Source, turns: int | None = None) -> None:
    """`turns` stands in for the status's usual duration."""
    row, stacks = location.settings["statuses"].get(status), unit.statuses.get(status, ())
    if row is None or count <= 0 or not unit.is_alive:
        return
    if unit.is_operator:
        location.tell("{} does not gain {}: operators take no statuses.", unit.name, status)
    elif "immune" in unit.effects:
        location.tell("{} does not gain {}: it is {}.", unit.name, status, status_with(location, unit, "immune"))
    elif (room := location.settings["max_stacks"] - len(stacks)) <= 0:
        location.tell("{} does not gain {}: it has all the stacks that a card holds.", unit.name, status)
    else:
        # A stack gets its full count of the turns that it bears on, so a turn that is over does not count. Those
        # are the turns of its giver's enemy, or the card's own if it makes the card act better.
        is_boon = "acts_twice" in row or "damage_bonus" in row
        is_late = location.players[unit.side if is_boon else 1 - source.side].has_acted or (is_boon and unit.has_acted)
        first = location.players[unit.side].turns + is_late
        stacks += (Stack(source, first, first - 1 + (turns or row.get("turns") or inf)),) * min(count, room)
        location.tell("{} gains {} (now {}).", unit.name, status, len(stacks))
        goes_off = row.get("detonates_at") and len(stacks) >= row["detonates_at"]
        _set_stacks(location, unit, status, () if goes_off else stacks)
        if goes_off:
            location.tell("The {} on {} goes off.", status, unit.name)
            if each := row.get("detonation_damage"):
                hurt_by_status(location, location.players[unit.side].units, status, each, stacks)


def _set_stacks(location: Location, unit: Unit, status: str, stacks: tuple[Stack, ...]) -> None:
    unit.statuses = statuses = {**unit.statuses, status: stacks}
    if not stacks:
        del statuses[status]
    unit.effects = _effects(location.settings["statuses"], (*zip(statuses, map(len, statuses.values()), strict=True),))


@remembered
def _effects(table: Mapping[str, Mapping[str, Any]], counts: tuple[tuple[str, int], ...]) -> Mapping[str, Number]:
    effects: dict[str, Number] = {}
    for status, count in counts:
        for effect, size in table[status].items():
            if effect not in _NOT_EFFECTS and size:
                effects[effect] = effects.get(effect, 0) + size * count
    return effects


def give_starting_statuses(location: Location, unit: Unit) -> None:
    for status in unit.card.fields.get("status_effects") or ():
        if status == "Flying":
            _set_stacks(location, unit, status, (Stack(unit.source),))
        else:
            afflict(location, unit, status, 1, unit.source)


def manages_to_act(location: Location, unit: Unit) -> bool:
    """Rolled for each ability, and for each status apart."""
    if "frozen_at" not in unit.effects and "fail_chance" not in unit.effects:
        return True
    for status, stacks in unit.statuses.items():
        row = location.settings["statuses"][status]
        if row.get("frozen_at") and len(stacks) >= row["frozen_at"]:
            location.tell("{} cannot act because of {}.", unit.name, status)
            return False
        if "fail_chance" in row and location.rolls(row["fail_chance"], len(stacks)):
            location.tell("{} fails to act because of {}.", unit.name, status)
            return False
    return True


def tick_and_age(location: Location, side: int) -> None:
    afflicted = [unit for unit in location.players[side].units if unit.statuses]
    if not afflicted:
        return
    ticking = [unit for unit in afflicted if not _TICKING.isdisjoint(unit.effects)]
    sparks = [spark for unit in ticking for spark in _tick(location, unit)]
    for unit in afflicted:
        _age(location, unit)
    # Last, so that a stack that has spread gets all of its turns, wherever its card stands in the row.
    for unit, status, source in sparks:
        afflict(location, unit, status, 1, source)


def _tick(location: Location, unit: Unit) -> list[tuple[Unit, str, Source]]:
    """Returns the stacks that spread from this card."""
    player = location.players[unit.side]
    sparks: list[tuple[Unit, str, Source]] = []
    for status, held in unit.statuses.items():
        row = location.settings["statuses"][status]
        if _TICKING.isdisjoint(row) or not unit.is_alive:
            continue
        if not (stacks := [stack for stack in held if stack.first <= player.turns]):
            continue
        if each := row.get("damage"):
            hurt_by_status(location, [unit], status, each, stacks)
        if each := row.get("area_damage"):
            hurt_by_status(location, player.units, status, each, stacks)
        if percent := row.get("spread_chance"):
            others = [other for other in player.units if other is not unit and location.rolls(percent)]
            sparks += [(other, status, stacks[0].source) for other in others]
    return sparks


def _age(location: Location, unit: Unit) -> None:
    player = location.players[unit.side]
    for status, stacks in unit.statuses.items():
        if (spent := [stack for stack in stacks if stack.last <= player.turns]) and unit.is_alive:
            _set_stacks(location, unit, status, tuple(stack for stack in stacks if stack.last > player.turns))
            if each := location.settings["statuses"][status].get("expiry_damage"):
                hurt_by_status(location, player.units, status, each, spent)
