"""Statuses: gaining them, what they do each turn, and running out."""

from collections.abc import Sequence

from deckwright.games.warframe.damage import remove_if_dead, wound
from deckwright.games.warframe.location import Location, Source, Stack, Unit
from deckwright.model.values import Number


def afflict(location: Location, unit: Unit, status: str, count: int, source: Source) -> None:
    row = location.settings["statuses"].get(status)
    count = min(count, location.settings["max_stacks"] - len(unit.statuses.get(status, ())))
    if row is None or count <= 0 or unit.is_operator or not unit.is_alive:
        return
    stacks = unit.statuses.setdefault(status, [])
    stacks += [Stack(row["turns"], source)] * count
    location.tell("{} gains {} (now {}).", unit.name, status, len(stacks))
    if row.get("detonates_at") and len(stacks) >= row["detonates_at"]:
        del unit.statuses[status]
        location.tell("The {} on {} goes off.", status, unit.name)
        _hurt(location, location.players[unit.side].units, status, row.get("detonation_damage"), stacks)


def give_starting_statuses(location: Location, unit: Unit) -> None:
    for status in unit.card.fields.get("status_effects") or ():
        if status == "Flying":
            unit.statuses[status] = [Stack(None, unit.source)]
        else:
            afflict(location, unit, status, 1, unit.source)


def manages_to_act(location: Location, unit: Unit) -> bool:
    """Rolled for each ability, and for each status apart."""
    for status, stacks in unit.statuses.items():
        row = location.settings["statuses"][status]
        if row.get("frozen_at") and len(stacks) >= row["frozen_at"]:
            location.tell("{} is frozen, and cannot act.", unit.name)
            return False
        if location.rolls(len(stacks) * (row.get("fail_chance") or 0)):
            location.tell("{} fails to act because of {}.", unit.name, status)
            return False
    return True


def tick_and_age(location: Location, side: int) -> None:
    units = location.players[side].units
    sparks = [spark for unit in list(units) if unit.statuses for spark in _tick(location, unit)]
    for unit in list(units):
        if unit.statuses:
            _age(location, unit)
    # Last, so that a stack that has spread gets all of its turns, wherever its card stands in the row.
    for unit, status, source in sparks:
        afflict(location, unit, status, 1, source)


def _tick(location: Location, unit: Unit) -> list[tuple[Unit, str, Source]]:
    """Returns the stacks that spread from this card."""
    units, sparks = location.players[unit.side].units, list[tuple[Unit, str, Source]]()
    for status, stacks in unit.statuses.items():
        if not unit.is_alive:
            break
        row = location.settings["statuses"][status]
        _hurt(location, [unit], status, row.get("damage"), stacks)
        _hurt(location, units, status, row.get("area_damage"), stacks)
        if percent := row.get("spread_chance"):
            source = stacks[0].source
            sparks += [(other, status, source) for other in units if other is not unit and location.rolls(percent)]
    return sparks


def _age(location: Location, unit: Unit) -> None:
    for status, stacks in list(unit.statuses.items()):
        if not unit.is_alive:
            break
        spent = [stack for stack in stacks if stack.turns is not None and stack.turns <= 1]
        unit.statuses[status] = [
            Stack(turns and turns - 1, source) for turns, source in stacks if turns is None or turns > 1
        ]
        if not unit.statuses[status]:
            del unit.statuses[status]
        if spent:
            each = location.settings["statuses"][status].get("expiry_damage")
            _hurt(location, location.players[unit.side].units, status, each, spent)


def _hurt(location: Location, victims: Sequence[Unit], kind: str, each: Number | None, stacks: Sequence[Stack]) -> None:
    """All the stacks make one hit on each victim, and those who applied them share the credit."""
    if not each:
        return
    # A house rule may give damage to a status that is not itself a type of damage.
    types = {kind if kind in location.settings["damage_types"] else "True": each * len(stacks)}
    for victim in list(victims):
        if lost := wound(location, victim, types):
            location.tell("{} loses {} to {}.", victim.name, lost, kind)
            share, odd = divmod(lost, len(stacks))
            for index, stack in enumerate(stacks):
                location.credit(stack.source, victim, share + (index < odd))
            remove_if_dead(location, victim)
