"""Whom an ability reaches. The player never chooses."""

from collections.abc import Sequence

from deckwright.games.warframe.location import Ability, Location, Unit


def taunts(unit: Unit) -> bool:
    return (unit.role == "Tank" or "Taunting" in unit.statuses) and "Invisible" not in unit.statuses


def within_reach(location: Location, attacker: Unit, side: int, attack: Ability) -> list[Unit]:
    melee, area = attack.get("melee"), attack.get("area")
    return [
        unit
        for unit in location.players[side].units
        if unit is not attacker
        and not (melee and "Flying" in unit.statuses)
        and (area or "Invisible" not in unit.statuses)
    ]


def void_among(location: Location, units: Sequence[Unit]) -> Unit | None:
    drawing = [unit for unit in units if "Void" in unit.statuses and unit.is_alive]
    return location.chance.choice(drawing) if drawing else None


def attack_target(location: Location, attacker: Unit, side: int, attack: Ability) -> Unit:
    """Void, then a taunt, then the criteria, then chance; the operator if that leaves no card."""
    units = within_reach(location, attacker, side, attack)
    if void := void_among(location, units):
        return void
    taunting = [] if attack.get("ignores_taunts") else [unit for unit in units if taunts(unit)]
    candidates = taunting if taunting or attacker.role == "Win Condition" else units
    return _best(location, candidates, attack) if candidates else location.players[side].operator


def recipients(location: Location, actor: Unit, ability: Ability) -> list[Unit]:
    """Of an ability that deals no damage, by its `to`."""
    whom = ability["to"]
    if whom == "self":
        return [actor]
    player = location.players[1 - actor.side if whom in ("enemy", "enemies") else actor.side]
    if whom in ("allies", "enemies"):
        return list(player.units)
    units = [] if whom == "operator" else [unit for unit in player.units if "Invisible" not in unit.statuses]
    if whom == "enemy":
        units = [unit for unit in units if taunts(unit)] or units
    return [_best(location, units, ability) if units else player.operator]


def _best(location: Location, units: list[Unit], ability: Ability) -> Unit:
    for criterion in ability.get("target") or ():
        for end, measure in criterion.items():
            values = [_measure(location, unit, measure) for unit in units]
            wanted = max(values) if end == "highest" else min(values)
            units = [unit for unit, value in zip(units, values, strict=True) if value == wanted]
    return units[0] if len(units) == 1 else location.chance.choice(units)


def _measure(location: Location, unit: Unit, measure: str) -> int:
    if measure in unit.points:
        return unit.points[measure]
    if measure == "effective health":
        return sum(unit.points.values())
    if measure == "rarity":
        rarities, rarity = list(location.settings["credits"]), unit.card.fields["rarity"]
        return rarities.index(rarity) if rarity in rarities else 0
    return len(unit.statuses.get(measure, ()))
