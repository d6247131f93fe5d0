"""Attacks, by cards and by syndicates: critical hits, and the statuses that they cause."""

from collections import Counter
from collections.abc import Sequence
from math import prod

from deckwright.games.warframe.damage import plus_percent, remove_if_dead, wound
from deckwright.games.warframe.location import Ability, Location, Player, Source, Unit
from deckwright.games.warframe.statuses import afflict
from deckwright.games.warframe.targeting import attack_target, void_among, within_reach
from deckwright.model.values import Number


def attack(location: Location, attacker: Unit, ability: Ability) -> None:
    side = 1 - attacker.side
    if location.rolls(location.status_total(attacker, "confusion_chance")):
        side = attacker.side
        location.tell("{} is confused, and attacks its own side.", attacker.name)
    boost = _boost(attacker, location.players[attacker.side].turns)
    if ability.get("area"):
        targets = within_reach(location, attacker, side, ability) or [location.players[side].operator]
    else:
        targets = [attack_target(location, attacker, side, ability)]
    _strike_each(location, attacker.name, attacker.source, targets, ability, boost)


def _boost(unit: Unit, turn: int) -> Number:
    """Bonuses add up for one giver, and multiply between givers."""
    if not unit.boosts:
        return 1
    percents = Counter[str]()
    for boost in unit.boosts:
        if turn in boost.turns:
            percents[boost.giver] += boost.percent
    return prod(map(plus_percent, percents.values()))


def _strike_each(
    location: Location, name: str, source: Source, targets: Sequence[Unit], ability: Ability, boost: Number
) -> None:
    for target in targets:
        if target.is_alive:
            _strike(location, name, source, void_among(location, targets) or target, ability, boost)


def _strike(location: Location, name: str, source: Source, target: Unit, ability: Ability, multiplier: Number) -> None:
    def with_statuses(key: str) -> Number:
        base: Number = ability[key]
        return base + location.status_total(target, key) if target.statuses else base

    if _dies_at_once(location, target):
        location.tell("{} kills {} outright.", name, target.name)
        location.credit(source, target, sum(target.points.values()))
        target.points = dict.fromkeys(target.points, 0)
        remove_if_dead(location, target)
        return
    if is_critical := location.rolls(with_statuses("critical_chance")):
        multiplier *= with_statuses("critical_multiplier")
    intact = [layer for layer in ("overguard", "shields") if target.points[layer]]
    lost = wound(location, target, ability["types"], multiplier)
    location.tell("{} hits {} for {}{}.", name, target.name, lost, " (critical)" if is_critical else "")
    location.credit(source, target, lost)
    remove_if_dead(location, target)
    if target.is_operator or not target.is_alive:
        return
    if magnetic := target.statuses.get("Magnetic"):
        broken = sum(not target.points[layer] for layer in intact)
        afflict(location, target, "Electricity", broken * len(magnetic), source)
    status_chance = with_statuses("status_chance")
    for kind in ability["types"]:
        if location.rolls(status_chance):
            afflict(location, target, kind, 1, source)


def _dies_at_once(location: Location, target: Unit) -> bool:
    if target.points["shields"] or "Invincible" in target.statuses:
        return False
    return location.rolls(location.status_total(target, "death_chance"))


def call_syndicates(location: Location) -> None:
    """Each syndicate strikes as often as its player's damage has paid for."""
    every = location.settings["syndicate_effect"]["every"]
    for player in location.players:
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
    ability = {**numbers, "types": {syndicate["damage"]: numbers["damage"]}}
    source = Source(side, None, charges_syndicate=False)
    _strike_each(location, syndicate["effect"], source, [*enemy.units, enemy.operator], ability, 1)
    if restored == "energy":
        location.gain_energy(player, settings["operator"]["max_energy"] * numbers["restores"] // 100)
    else:
        for unit in player.units:
            unit.restore(restored, unit.maximum[restored] * numbers["restores"] // 100)
    location.tell("{} restores {} for {}.", syndicate["effect"], restored, player.name)
