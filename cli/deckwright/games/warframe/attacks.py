"""Attacks, by cards and by syndicates, and whom an ability reaches. The player never chooses."""

from collections.abc import Sequence

from deckwright.games.warframe.arena import LAYERS, Ability, Arena, DamageSource, Player, Unit
from deckwright.games.warframe.damage import (
    Ratio,
    afflict,
    destroy,
    plus_percent,
    remove_if_dead,
    status_with,
    times,
    wound,
)

_ENEMIES = ("enemy", "enemies", "enemy operator")
_GROUPS = ("allies", "enemies", "everyone")


def attack(arena: Arena, attacker: Unit, ability: Ability) -> None:
    effects, side = attacker.effects, 1 - attacker.side
    if effects and (hindrance := "stops_melee" if ability.get("melee") else "stops_ranged") in effects:
        arena.tell("{} cannot attack because of {}.", attacker.name, status_with(arena, attacker, hindrance))
        return
    if "attacks_own_operator" in effects:
        status = status_with(arena, attacker, "attacks_own_operator")
        arena.tell("{} is {}, and attacks its own operator.", attacker.name, status)
        targets = [arena.players[attacker.side].operator]
    else:
        if "confusion_chance" in effects and arena.rolls(effects["confusion_chance"]):
            side = attacker.side
            arena.tell("{} is confused, and attacks its own side.", attacker.name)
        if not (targets := _attack_targets(arena, attacker, side, ability)):
            _tell_no_target(arena, attacker, ability)
    player = arena.players[attacker.side]
    boost = _boost(player, attacker) if attacker.boosts or player.boosts or "damage_bonus" in effects else (1, 1)
    if len(targets) == 1:
        _strike(arena, attacker, targets[0], ability, boost)
    else:
        _strike_each(arena, attacker, targets, ability, boost)


def _boost(player: Player, unit: Unit) -> Ratio:
    """Bonuses add up for one giver, and multiply between givers."""
    ratio = plus_percent((1, 1), unit.effects["damage_bonus"]) if "damage_bonus" in unit.effects else (1, 1)
    percents: dict[str, int] = {}
    for giver, percent, turns in unit.boosts + player.boosts:
        if player.turns in turns:
            percents[giver] = percents.get(giver, 0) + percent
    for percent in percents.values():
        ratio = plus_percent(ratio, percent)
    return ratio


def _strike_each(arena: Arena, attacker: Unit, targets: Sequence[Unit], ability: Ability, boost: Ratio) -> None:
    # An earlier hit of the same attack may give Void.
    has_void = "Void" in ability["types"] or any("Void" in target.statuses for target in targets)
    for target in targets:
        if target.points["health"] > 0:
            _strike(arena, attacker, (has_void and _void_among(arena, targets)) or target, ability, boost)


def _strike(arena: Arena, attacker: Unit, target: Unit, ability: Ability, multiplier: Ratio) -> None:
    types, statuses, effects = ability["types"], target.statuses, target.effects
    critical_chance, status_chance, remark = ability["critical_chance"], ability["status_chance"], ""
    intact = []
    if effects:
        if "death_chance" in effects and _dies_at_once(arena, target):
            arena.tell("{} kills {} outright.", attacker.name, target.name)
            destroy(arena, target, attacker.source)
            return
        critical_chance += effects.get("critical_chance", 0)
        status_chance += effects.get("status_chance", 0)
        if "extra_melee_damage" in effects and ability.get("melee"):
            multiplier = plus_percent(multiplier, effects["extra_melee_damage"])
    # Each full 100% of critical chance is one more level, and a level adds the whole multiplier again.
    roll = arena.chance.random
    if level := roll() * 100 < critical_chance if critical_chance < 100 else arena.successes(critical_chance):
        factor, bonus = ability["critical_multiplier"], effects.get("critical_multiplier")
        multiplier, remark = times(times(multiplier, factor + bonus if bonus else factor), level), " (critical)"
    if statuses:
        remark = ": it is Invincible" if "Invincible" in statuses else remark
        if "Magnetic" in statuses:
            intact = [layer for layer in ("overguard", "shields") if target.points[layer]]
    lost = wound(arena, target, types, multiplier)
    arena.events.append(("{} hits {} for {} {}{}.", (attacker.name, target.name, lost, " and ".join(types), remark)))
    arena.credit(attacker.source, target, lost)
    if target.points["health"] <= 0:
        remove_if_dead(arena, target)
    elif target.number:
        if intact:
            broken = sum(not target.points[layer] for layer in intact)
            afflict(arena, target, "Electricity", broken * len(statuses["Magnetic"]), attacker.source)
        for kind in types:
            if stacks := roll() * 100 < status_chance if status_chance < 100 else arena.successes(status_chance):
                afflict(arena, target, kind, stacks, attacker.source, ability.get("turns"))
    if "reflects" in effects and attacker.number and attacker.is_alive:
        returned = wound(arena, attacker, {"True": lost * effects["reflects"] // 100})
        arena.tell("{} sends {} True back to {}.", target.name, returned, attacker.name)
        arena.credit(target.source, attacker, returned)
        remove_if_dead(arena, attacker)


def _dies_at_once(arena: Arena, target: Unit) -> bool:
    if target.points["shields"] or "Invincible" in target.statuses:
        return False
    return arena.rolls(target.effects["death_chance"])


def call_syndicate(arena: Arena, player: Player) -> None:
    """It strikes as often as its player's damage has paid for."""
    every = arena.settings["syndicate_effect"]["every"]
    if player.charge >= every:
        strikes, player.charge = divmod(player.charge, every)
        for _ in range(min(strikes, arena.settings["max_repeats"])):
            if not arena.is_decided:
                _syndicate_strike(arena, player)


def _syndicate_strike(arena: Arena, player: Player) -> None:
    settings, side = arena.settings, player.operator.side
    numbers, syndicate = settings["syndicate_effect"], settings["syndicates"][player.syndicate]
    enemy, restored = arena.players[1 - side], syndicate["restores"]
    arena.tell("{} strikes for {} with {}.", player.syndicate, player.name, syndicate["effect"])
    ability = {**numbers, "types": {syndicate["damage"]: 1}}
    striker = player.operator.copy()
    striker.name, striker.source = syndicate["effect"], DamageSource(side, None, charges_syndicate=False)
    _strike_each(arena, striker, [*enemy.units, enemy.operator], ability, times((1, 1), numbers["damage"]))
    if restored == "energy":
        arena.gain_energy(player, settings["operator"]["max_energy"] * numbers["restores"] // 100)
    else:
        for unit in player.units:
            unit.restore(restored, unit.maximum[restored] * numbers["restores"] // 100)
    arena.tell("{} restores {} for {}.", syndicate["effect"], restored, player.name)


def taunts(unit: Unit) -> bool:
    return (unit.role == "Tank" or "Taunting" in unit.statuses) and "Invisible" not in unit.statuses


def is_for_the_operator(role: str | None, attack: Ability) -> bool:
    """Unless a card draws it."""
    aim = attack.get("at")
    return (aim == "operator" if aim else role == "Win Condition") and not attack.get("only")


def _attack_targets(arena: Arena, attacker: Unit, side: int, attack: Ability) -> list[Unit]:
    """Void, then a taunt, then the criteria, then chance; the operator if that leaves no card."""
    player = arena.players[side]
    if not player.units and not attacker.effects and "only" not in attack:
        return [player.operator]
    units, is_blind, area, only = player.units, False, attack.get("area"), attack.get("only")
    if attacker.effects and not area:
        if is_blind := "aims_at_random" in attacker.effects:
            units = units + arena.players[1 - side].units
        if "avoids_giver" in attacker.effects:
            units = _not_feared(arena, attacker, units)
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
        return _pick(arena, reached, {"count": attack.get("count")}, False)
    if len(notable) == 1 and not (area or attack.get("ignores_taunts") or attack.get("count", 1) > 1):
        return notable
    if notable and not area and (void := _void_among(arena, notable)):
        return [void]
    drawing = _drawing(notable, attack) if notable else notable
    if is_for_the_operator(attacker.role, attack):
        if not drawing:
            return [*reached, player.operator] if area else [player.operator]
        return reached if area else _pick(arena, drawing, attack, False)
    if area:
        return reached
    if attack.get("count", 1) > 1:
        return _pick(arena, reached, attack, True)
    return [_best_one(arena, drawing or reached, attack)]


def _void_among(arena: Arena, units: Sequence[Unit]) -> Unit | None:
    drawing = [unit for unit in units if "Void" in unit.statuses and unit.is_alive]
    return arena.chance.choice(drawing) if drawing else None


def recipients(arena: Arena, actor: Unit, ability: Ability) -> list[Unit]:
    """Of an ability that deals no damage, by its `to`. If there are none, the log says why."""
    whom = ability.get("to", "ally")
    player = arena.players[1 - actor.side if whom in _ENEMIES else actor.side]
    if whom in ("operator", "enemy operator"):
        return [player.operator]
    units = [actor] if whom == "self" else player.units
    units = _allowed(units + arena.players[1 - actor.side].units if whom == "everyone" else units, ability)
    if whom in ("ally", "enemy"):
        units = [unit for unit in units if "Invisible" not in unit.statuses]
        if "avoids_giver" in actor.effects:
            units = _not_feared(arena, actor, units)
        units = _pick(arena, units, ability, whom == "enemy")
        if not units and whom == "ally" and not ability.get("only") and ability["do"] in ("heal", "restore-shields"):
            return [player.operator]
    elif whom in _GROUPS and units:
        is_limited = ability.get("count", 1) > 1
        units = _pick(arena, units, ability, False) if is_limited else _best(arena, units, ability)
    if not units:
        _tell_no_target(arena, actor, ability)
    return units


def _tell_no_target(arena: Arena, actor: Unit, ability: Ability) -> None:
    kinds = f"{' or '.join(ability['only'])} card" if ability.get("only") else "card"
    arena.tell("{}'s {} ability does nothing: it can reach no {}.", actor.name, ability["do"], kinds)


def _allowed(units: list[Unit], ability: Ability) -> list[Unit]:
    return _of_kinds(units, ability["only"]) if ability.get("only") else units


def _of_kinds(units: list[Unit], kinds: Sequence[str]) -> list[Unit]:
    return [unit for unit in units if unit.role in kinds or unit.card.fields.get("faction") in kinds]


def _not_feared(arena: Arena, actor: Unit, units: list[Unit]) -> list[Unit]:
    table = arena.settings["statuses"]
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


def _pick(arena: Arena, units: list[Unit], ability: Ability, can_be_drawn: bool) -> list[Unit]:
    """Up to `count` different cards, the best first."""
    count = ability.get("count") or 1
    picked: list[Unit] = []
    while units:
        picked.append(_best_one(arena, (can_be_drawn and _drawing(units, ability)) or units, ability))
        units = [unit for unit in units if unit is not picked[-1]] if len(picked) < count else []
    return picked


def _best_one(arena: Arena, units: list[Unit], ability: Ability) -> Unit:
    if len(units) > 1 and ("target" in ability or "prefer" in ability):
        units = _best(arena, units, ability)
    return units[0] if len(units) == 1 else arena.chance.choice(units)


def _best(arena: Arena, units: list[Unit], ability: Ability) -> list[Unit]:
    """All that are tied by `prefer` and then by the criteria."""
    if ability.get("prefer"):
        units = _of_kinds(units, ability["prefer"]) or units
    for criterion in ability.get("target") or ():
        for end, measure in criterion.items():
            if measure in LAYERS:
                values = [unit.points[measure] for unit in units]
            else:
                values = [_measure(arena, unit, measure) for unit in units]
            wanted = max(values) if end == "highest" else min(values)
            units = [unit for unit, value in zip(units, values, strict=True) if value == wanted]
    return units[:]


def _measure(arena: Arena, unit: Unit, measure: str) -> int:
    if measure == "effective health":
        return sum(unit.points.values())
    if measure == "maximum health":
        return unit.maximum["health"]
    if measure == "rarity":
        rarities, rarity = list(arena.settings["credits"]), unit.card.fields["rarity"]
        return rarities.index(rarity) if rarity in rarities else 0
    return len(unit.statuses.get(measure, ()))
