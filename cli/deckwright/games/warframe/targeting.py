"""Whom an ability reaches. The player never chooses."""

from collections.abc import Sequence

from deckwright.games.warframe.location import LAYERS, Ability, Location, Unit

_ENEMIES = ("enemy", "enemies", "enemy operator")
_GROUPS = ("allies", "enemies", "everyone")


def taunts(unit: Unit) -> bool:
    return (unit.role == "Tank" or "Taunting" in unit.statuses) and "Invisible" not in unit.statuses


def is_for_the_operator(role: str | None, attack: Ability) -> bool:
    """Unless a card draws it."""
    aim = attack.get("at")
    return (aim == "operator" if aim else role == "Win Condition") and not attack.get("only")


def attack_targets(location: Location, attacker: Unit, side: int, attack: Ability) -> list[Unit]:
    """Void, then a taunt, then the criteria, then chance; the operator if that leaves no card."""
    player = location.players[side]
    if not player.units and not attacker.effects and "only" not in attack:
        return [player.operator]
    units, is_blind, area, only = player.units, False, attack.get("area"), attack.get("only")
    if attacker.effects and not area:
        if is_blind := "aims_at_random" in attacker.effects:
            units = units + location.players[1 - side].units
        if "avoids_giver" in attacker.effects:
            units = _not_feared(location, attacker, units)
    # The notable ones are those that may draw the attack.
    reached, notable = [], []
    for unit in _of_kinds(units, only) if only else units:
        if unit is attacker:
            continue
        if statuses := unit.statuses:
            if ("Invisible" in statuses and not area) or ("Flying" in statuses and attack.get("melee")):
                continue
            if "Void" in statuses or "Taunting" in statuses or "lures" in unit.effects or unit.role == "Tank":
                notable.append(unit)
        elif unit.role == "Tank":
            notable.append(unit)
        reached.append(unit)
    if not reached:
        return [] if only else [player.operator]
    if is_blind:
        return _pick(location, reached, {"count": attack.get("count")}, False)
    if len(notable) == 1 and not (area or attack.get("ignores_taunts") or attack.get("count", 1) > 1):
        return notable
    if notable and not area and (void := void_among(location, notable)):
        return [void]
    drawing = _drawing(notable, attack) if notable else notable
    if is_for_the_operator(attacker.role, attack):
        if not drawing:
            return [*reached, player.operator] if area else [player.operator]
        return reached if area else _pick(location, drawing, attack, False)
    if area:
        return reached
    if attack.get("count", 1) > 1:
        return _pick(location, reached, attack, True)
    return [_best_one(location, drawing or reached, attack)]


def void_among(location: Location, units: Sequence[Unit]) -> Unit | None:
    drawing = [unit for unit in units if "Void" in unit.statuses and unit.is_alive]
    return location.chance.choice(drawing) if drawing else None


def recipients(location: Location, actor: Unit, ability: Ability) -> list[Unit]:
    """Of an ability that deals no damage, by its `to`. If there are none, the log says why."""
    whom = ability.get("to", "ally")
    player = location.players[1 - actor.side if whom in _ENEMIES else actor.side]
    if whom in ("operator", "enemy operator"):
        return [player.operator]
    units = [actor] if whom == "self" else player.units
    units = _allowed(units + location.players[1 - actor.side].units if whom == "everyone" else units, ability)
    if whom in ("ally", "enemy"):
        units = [unit for unit in units if "Invisible" not in unit.statuses]
        if "avoids_giver" in actor.effects:
            units = _not_feared(location, actor, units)
        units = _pick(location, units, ability, whom == "enemy")
        if not units and whom == "ally" and not ability.get("only") and ability["do"] in ("heal", "restore-shields"):
            return [player.operator]
    elif whom in _GROUPS and units:
        is_limited = ability.get("count", 1) > 1
        units = _pick(location, units, ability, False) if is_limited else _best(location, units, ability)
    if not units:
        tell_no_target(location, actor, ability)
    return units


def tell_no_target(location: Location, actor: Unit, ability: Ability) -> None:
    kinds = f"{' or '.join(ability['only'])} card" if ability.get("only") else "card"
    location.tell("{}'s {} ability does nothing: it can reach no {}.", actor.name, ability["do"], kinds)


def _allowed(units: list[Unit], ability: Ability) -> list[Unit]:
    return _of_kinds(units, ability["only"]) if ability.get("only") else units


def _of_kinds(units: list[Unit], kinds: Sequence[str]) -> list[Unit]:
    return [unit for unit in units if unit.role in kinds or unit.card.fields.get("faction") in kinds]


def _not_feared(location: Location, actor: Unit, units: list[Unit]) -> list[Unit]:
    table = location.settings["statuses"]
    held = [stacks for status, stacks in actor.statuses.items() if table[status].get("avoids_giver")]
    feared = {stack.source.unit for stacks in held for stack in stacks}
    return [unit for unit in units if unit.number not in feared]


def _drawing(units: list[Unit], ability: Ability) -> list[Unit]:
    """A lure comes before any taunt, and cannot be ignored."""
    lures, taunting = [], []
    for unit in units:
        if "lures" in unit.effects:
            lures.append(unit)
        elif taunts(unit):
            taunting.append(unit)
    return lures if lures or (taunting and ability.get("ignores_taunts")) else taunting


def _pick(location: Location, units: list[Unit], ability: Ability, can_be_drawn: bool) -> list[Unit]:
    """Up to `count` different cards, the best first."""
    count = ability.get("count") or 1
    picked: list[Unit] = []
    while units:
        picked.append(_best_one(location, (can_be_drawn and _drawing(units, ability)) or units, ability))
        units = [unit for unit in units if unit is not picked[-1]] if len(picked) < count else []
    return picked


def _best_one(location: Location, units: list[Unit], ability: Ability) -> Unit:
    if len(units) > 1 and ("target" in ability or "prefer" in ability):
        units = _best(location, units, ability)
    return units[0] if len(units) == 1 else location.chance.choice(units)


def _best(location: Location, units: list[Unit], ability: Ability) -> list[Unit]:
    """All that are tied by `prefer` and then by the criteria."""
    if ability.get("prefer"):
        units = _of_kinds(units, ability["prefer"]) or units
    for criterion in ability.get("target") or ():
        for end, measure in criterion.items():
            if measure in LAYERS:
                values = [unit.points[measure] for unit in units]
            else:
                values = [_measure(location, unit, measure) for unit in units]
            wanted = max(values) if end == "highest" else min(values)
            units = [unit for unit, value in zip(units, values, strict=True) if value == wanted]
    return units[:]


def _measure(location: Location, unit: Unit, measure: str) -> int:
    if measure == "effective health":
        return sum(unit.points.values())
    if measure == "maximum health":
        return unit.maximum["health"]
    if measure == "rarity":
        rarities, rarity = list(location.settings["credits"]), unit.card.fields["rarity"]
        return rarities.index(rarity) if rarity in rarities else 0
    return len(unit.statuses.get(measure, ()))
