"""What each verb of the ruleset does, whether a card, a school or a map uses it."""

from collections.abc import Callable, Iterable
from functools import partial

from deckwright.engine import Piece
from deckwright.games.warframe.arrivals import revive, summon
from deckwright.games.warframe.attacks import attack
from deckwright.games.warframe.damage import destroy
from deckwright.games.warframe.location import Ability, Boost, Location, Unit, abilities_of
from deckwright.games.warframe.statuses import afflict, manages_to_act
from deckwright.games.warframe.targeting import recipients


def carry_out(location: Location, actor: Unit, abilities: Iterable[Ability | str], may_fail: bool = True) -> None:
    for ability in abilities:
        if location.is_decided or actor.points["health"] <= 0:
            return
        if not isinstance(ability, str) and (not (may_fail and actor.effects) or manages_to_act(location, actor)):
            HANDLERS.get(ability["do"], _unknown)(location, actor, ability)


def is_only_text(card: Piece) -> bool:
    has_words = any(card.fields.get(key) for key in ("text", "on_play", "on_turn"))
    return has_words and not (abilities_of(card, "on_play") or abilities_of(card, "on_turn"))


def _unknown(location: Location, actor: Unit, ability: Ability) -> None:
    """A house rule may print a verb of its own."""
    location.tell("{}'s {} ability does nothing: a match cannot carry it out.", actor.name, ability["do"])


def _restore(layer: str, location: Location, actor: Unit, ability: Ability) -> None:
    units = recipients(location, actor, ability)
    hurt = [unit for unit in units if unit.points[layer] < unit.maximum[layer]]
    for unit in hurt:
        location.tell("{} restores {} {} to {}.", actor.name, unit.restore(layer, ability["amount"]), layer, unit.name)
    if units and not hurt:
        whom = units[0].name if len(units) == 1 else "each card that it reaches"
        location.tell("{} restores no {}: {} has lost none.", actor.name, layer, whom)


def _grant_overguard(location: Location, actor: Unit, ability: Ability) -> None:
    if units := recipients(location, actor, ability):
        for unit in units:
            unit.points["overguard"] += ability.get("amount", 0)
        location.tell("{} gives {} {} overguard.", actor.name, _named(units), ability.get("amount", 0))


def _strip_shields(location: Location, actor: Unit, ability: Ability) -> None:
    for unit in recipients(location, actor, ability):
        if "Invincible" in unit.statuses or not unit.points["shields"]:
            reason = "it is Invincible" if unit.points["shields"] else "it has none"
            location.tell("{} strips no shields from {}: {}.", actor.name, unit.name, reason)
        else:
            location.tell("{} strips {} shields from {}.", actor.name, unit.points["shields"], unit.name)
            unit.points["shields"] = 0


def _extra_damage(location: Location, actor: Unit, ability: Ability) -> None:
    player = location.players[actor.side]

    def boost(is_late: bool) -> Boost:
        # Otherwise a one-turn bonus would be lost on every card older than its giver.
        first = player.turns + is_late
        return Boost(actor.name, ability["amount"], range(first, first + ability["turns"]))

    if ability["to"] == "side":
        player.boosts += (boost(any(unit.has_acted for unit in player.units)),)
        location.tell("{} gives its side +{}% damage.", actor.name, ability["amount"])
    elif units := recipients(location, actor, ability):
        boosts = boost(False), boost(True)
        for unit in units:
            unit.boosts += (boosts[unit.has_acted],)
        location.tell("{} gives {} +{}% damage.", actor.name, _named(units), ability["amount"])


def _extra_attacks(location: Location, actor: Unit, ability: Ability) -> None:
    if units := recipients(location, actor, ability):
        for unit in units:
            unit.extra_attacks += ability["amount"]
        plural = "" if ability["amount"] == 1 else "s"
        location.tell("{} gives {} {} extra attack{}.", actor.name, _named(units), ability["amount"], plural)


def _named(units: list[Unit]) -> str:
    return units[0].name if len(units) == 1 else f"each of {len(units)} cards"


def _credits(location: Location, actor: Unit, ability: Ability) -> None:
    location.players[actor.side].credits += ability["amount"]
    location.tell("{} brings in {} credits.", actor.name, ability["amount"])


def _status(location: Location, actor: Unit, ability: Ability) -> None:
    for unit in recipients(location, actor, ability):
        afflict(location, unit, ability["status"], ability["stacks"], actor.source, ability.get("turns"))


def _kill(location: Location, actor: Unit, ability: Ability) -> None:
    for unit in recipients(location, actor, {"to": "enemy", **ability}):
        if "Invincible" in unit.statuses:
            location.tell("{} cannot kill {}: it is Invincible.", actor.name, unit.name)
        elif unit.is_alive:
            location.tell("{} kills {} outright.", actor.name, unit.name)
            destroy(location, unit, actor.source)


def _sacrifice(location: Location, actor: Unit, ability: Ability) -> None:
    # As one of a group, so that its owner can also give up an Invisible card.
    if units := recipients(location, actor, {**ability, "to": "allies"}):
        unit = location.chance.choice(units)
        location.players[actor.side].credits += unit.maximum["health"]
        location.tell("{} trades {} for {} credits.", actor.name, unit.name, unit.maximum["health"])
        destroy(location, unit, actor.source)


HANDLERS: dict[str, Callable[[Location, Unit, Ability], None]] = {
    "damage": attack,
    "heal": partial(_restore, "health"),
    "restore-shields": partial(_restore, "shields"),
    "grant-overguard": _grant_overguard,
    "strip-shields": _strip_shields,
    "extra-damage": _extra_damage,
    "extra-attacks": _extra_attacks,
    "credits": _credits,
    "status": _status,
    "kill": _kill,
    "sacrifice": _sacrifice,
    "summon": summon,
    "revive": revive,
}
