"""Attacks, by cards and by syndicates: critical hits, and the statuses that they cause."""

from collections.abc import Sequence

from deckwright.games.warframe.damage import Ratio, destroy, plus_percent, remove_if_dead, status_with, times, wound
from deckwright.games.warframe.location import Ability, Location, Player, Source, Unit
from deckwright.games.warframe.statuses import afflict
from deckwright.games.warframe.targeting import attack_targets, tell_no_target, void_among


def attack(location: Location, attacker: Unit, ability: Ability) -> None:
    effects, side = attacker.effects, 1 - attacker.side
    if effects and (hindrance := "stops_melee" if ability.get("melee") else "stops_ranged") in effects:
        location.tell("{} cannot attack because of {}.", attacker.name, status_with(location, attacker, hindrance))
        return
    if "attacks_own_operator" in effects:
        status = status_with(location, attacker, "attacks_own_operator")
        location.tell("{} is {}, and attacks its own operator.", attacker.name, status)
        targets = [location.players[attacker.side].operator]
    else:
        if "confusion_chance" in effects and location.rolls(effects["confusion_chance"]):
            side = attacker.side
            location.tell("{} is confused, and attacks its own side.", attacker.name)
        if not (targets := attack_targets(location, attacker, side, ability)):
            tell_no_target(location, attacker, ability)
    player = location.players[attacker.side]
    boost = _boost(player, attacker) if attacker.boosts or player.boosts or "damage_bonus" in effects else (1, 1)
    if len(targets) == 1:
        _strike(location, attacker, targets[0], ability, boost)
    else:
        _strike_each(location, attacker, targets, ability, boost)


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


def _strike_each(location: Location, attacker: Unit, targets: Sequence[Unit], ability: Ability, boost: Ratio) -> None:
    # An earlier hit of the same attack may give Void.
    has_void = "Void" in ability["types"] or any("Void" in target.statuses for target in targets)
    for target in targets:
        if target.points["health"] > 0:
            _strike(location, attacker, (has_void and void_among(location, targets)) or target, ability, boost)


def _strike(location: Location, attacker: Unit, target: Unit, ability: Ability, multiplier: Ratio) -> None:
    types, statuses, effects = ability["types"], target.statuses, target.effects
    critical_chance, status_chance, remark = ability["critical_chance"], ability["status_chance"], ""
    intact = []
    if effects:
        if "death_chance" in effects and _dies_at_once(location, target):
            location.tell("{} kills {} outright.", attacker.name, target.name)
            destroy(location, target, attacker.source)
            return
        critical_chance += effects.get("critical_chance", 0)
        status_chance += effects.get("status_chance", 0)
        if "extra_melee_damage" in effects and ability.get("melee"):
            multiplier = plus_percent(multiplier, effects["extra_melee_damage"])
    # Each full 100% of critical chance is one more level, and a level adds the whole multiplier again.
    roll = location.chance.random
    if level := roll() * 100 < critical_chance if critical_chance < 100 else location.successes(critical_chance):
        factor, bonus = ability["critical_multiplier"], effects.get("critical_multiplier")
        multiplier, remark = times(times(multiplier, factor + bonus if bonus else factor), level), " (critical)"
    if statuses:
        remark = ": it is Invincible" if "Invincible" in statuses else remark
        if "Magnetic" in statuses:
            intact = [layer for layer in ("overguard", "shields") if target.points[layer]]
    lost = wound(location, target, types, multiplier)
    location.events.append(("{} hits {} for {} {}{}.", (attacker.name, target.name, lost, " and ".join(types), remark)))
    location.credit(attacker.source, target, lost)
    if target.points["health"] <= 0:
        remove_if_dead(location, target)
    elif target.number:
        if intact:
            broken = sum(not target.points[layer] for layer in intact)
            afflict(location, target, "Electricity", broken * len(statuses["Magnetic"]), attacker.source)
        for kind in types:
            if stacks := roll() * 100 < status_chance if status_chance < 100 else location.successes(status_chance):
                afflict(location, target, kind, stacks, attacker.source, ability.get("turns"))
    if "reflects" in effects and attacker.number and attacker.is_alive:
        returned = wound(location, attacker, {"True": lost * effects["reflects"] // 100})
        location.tell("{} sends {} True back to {}.", target.name, returned, attacker.name)
        location.credit(target.source, attacker, returned)
        remove_if_dead(location, attacker)


def _dies_at_once(location: Location, target: Unit) -> bool:
    if target.points["shields"] or "Invincible" in target.statuses:
        return False
    return location.rolls(target.effects["death_chance"])


def call_syndicate(location: Location, player: Player) -> None:
    """It strikes as often as its player's damage has paid for."""
    every = location.settings["syndicate_effect"]["every"]
    if player.charge >= every:
        strikes, player.charge = divmod(player.charge, every)
        for _ in range(min(strikes, location.settings["max_repeats"])):
            if not location.is_decided:
                _syndicate_strike(location, player)


def _syndicate_strike(location: Location, player: Player) -> None:
    settings, side = location.settings, player.operator.side
    numbers, syndicate = settings["syndicate_effect"], settings["syndicates"][player.syndicate]
    enemy, restored = location.players[1 - side], syndicate["restores"]
    location.tell("{} strikes for {} with {}.", player.syndicate, player.name, syndicate["effect"])
    ability = {**numbers, "types": {syndicate["damage"]: 1}}
    striker = player.operator.copy()
    striker.name, striker.source = syndicate["effect"], Source(side, None, charges_syndicate=False)
    _strike_each(location, striker, [*enemy.units, enemy.operator], ability, times((1, 1), numbers["damage"]))
    if restored == "energy":
        location.gain_energy(player, settings["operator"]["max_energy"] * numbers["restores"] // 100)
    else:
        for unit in player.units:
            unit.restore(restored, unit.maximum[restored] * numbers["restores"] // 100)
    location.tell("{} restores {} for {}.", syndicate["effect"], restored, player.name)
