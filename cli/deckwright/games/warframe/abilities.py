"""What each verb of the ruleset does, whether a card, a school or a map uses it."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from deckwright.engine import Piece
from deckwright.games.warframe.arena import Ability, Arena, Boost, Unit, abilities_of
from deckwright.games.warframe.attacks import attack, recipients
from deckwright.games.warframe.damage import afflict, destroy, give_starting_statuses, manages_to_act


def carry_out(arena: Arena, actor: Unit, abilities: Iterable[Ability | str], may_fail: bool = True) -> None:
    for ability in abilities:
        if arena.is_decided or actor.points["health"] <= 0:
            return
        if not isinstance(ability, str) and (not (may_fail and actor.effects) or manages_to_act(arena, actor)):
            HANDLERS.get(ability["do"], _unknown)(arena, actor, ability)


def is_only_text(card: Piece) -> bool:
    has_words = any(card.fields.get(key) for key in ("text", "on_play", "on_turn"))
    return has_words and not (abilities_of(card, "on_play") or abilities_of(card, "on_turn"))


def _unknown(arena: Arena, actor: Unit, ability: Ability) -> None:
    """A house rule may print a verb of its own."""
    arena.tell("{}'s {} ability does nothing: a match cannot carry it out.", actor.name, ability["do"])


def _restore(layer: str, arena: Arena, actor: Unit, ability: Ability) -> None:
    units = recipients(arena, actor, ability)
    hurt = [unit for unit in units if unit.points[layer] < unit.maximum[layer]]
    for unit in hurt:
        arena.tell("{} restores {} {} to {}.", actor.name, unit.restore(layer, ability["amount"]), layer, unit.name)
    if units and not hurt:
        whom = units[0].name if len(units) == 1 else "each card that it reaches"
        arena.tell("{} restores no {}: {} has lost none.", actor.name, layer, whom)


def _grant_overguard(arena: Arena, actor: Unit, ability: Ability) -> None:
    if units := recipients(arena, actor, ability):
        for unit in units:
            unit.points["overguard"] += ability.get("amount", 0)
        arena.tell("{} gives {} {} overguard.", actor.name, _named(units), ability.get("amount", 0))


def _strip_shields(arena: Arena, actor: Unit, ability: Ability) -> None:
    for unit in recipients(arena, actor, ability):
        if "Invincible" in unit.statuses or not unit.points["shields"]:
            reason = "it is Invincible" if unit.points["shields"] else "it has none"
            arena.tell("{} strips no shields from {}: {}.", actor.name, unit.name, reason)
        else:
            arena.tell("{} strips {} shields from {}.", actor.name, unit.points["shields"], unit.name)
            unit.points["shields"] = 0


def _extra_damage(arena: Arena, actor: Unit, ability: Ability) -> None:
    player = arena.players[actor.side]

    def boost(is_late: bool) -> Boost:
        # Otherwise a one-turn bonus would be lost on every card older than its giver.
        first = player.turns + is_late
        return Boost(actor.name, ability["amount"], range(first, first + ability["turns"]))

    if ability["to"] == "side":
        player.boosts += (boost(any(unit.has_acted for unit in player.units)),)
        arena.tell("{} gives its side +{}% damage.", actor.name, ability["amount"])
    elif units := recipients(arena, actor, ability):
        boosts = boost(False), boost(True)
        for unit in units:
            unit.boosts += (boosts[unit.has_acted],)
        arena.tell("{} gives {} +{}% damage.", actor.name, _named(units), ability["amount"])


def _extra_attacks(arena: Arena, actor: Unit, ability: Ability) -> None:
    if units := recipients(arena, actor, ability):
        for unit in units:
            unit.extra_attacks += ability["amount"]
        plural = "" if ability["amount"] == 1 else "s"
        arena.tell("{} gives {} {} extra attack{}.", actor.name, _named(units), ability["amount"], plural)


def _named(units: list[Unit]) -> str:
    return units[0].name if len(units) == 1 else f"each of {len(units)} cards"


def _credits(arena: Arena, actor: Unit, ability: Ability) -> None:
    arena.players[actor.side].credits += ability["amount"]
    arena.tell("{} brings in {} credits.", actor.name, ability["amount"])


def _status(arena: Arena, actor: Unit, ability: Ability) -> None:
    for unit in recipients(arena, actor, ability):
        afflict(arena, unit, ability["status"], ability["stacks"], actor.source, ability.get("turns"))


def _kill(arena: Arena, actor: Unit, ability: Ability) -> None:
    for unit in recipients(arena, actor, {"to": "enemy", **ability}):
        if "Invincible" in unit.statuses:
            arena.tell("{} cannot kill {}: it is Invincible.", actor.name, unit.name)
        elif unit.is_alive:
            arena.tell("{} kills {} outright.", actor.name, unit.name)
            destroy(arena, unit, actor.source)


def _sacrifice(arena: Arena, actor: Unit, ability: Ability) -> None:
    # As one of a group, so that its owner can also give up an Invisible card.
    if units := recipients(arena, actor, {**ability, "to": "allies"}):
        unit = arena.chance.choice(units)
        arena.players[actor.side].credits += unit.maximum["health"]
        arena.tell("{} trades {} for {} credits.", actor.name, unit.name, unit.maximum["health"])
        destroy(arena, unit, actor.source)


def summon(arena: Arena, actor: Unit, ability: Ability) -> None:
    card = _summoned_card(arena.settings, actor, ability)
    if count := _admit(arena, actor, ability["to"], ability["count"], f"summon {card.name}"):
        arena.tell("{} summons {} × {} to the {}.", actor.name, count, card.name, ability["to"])
        for _ in range(count):
            _arrive(arena, actor.side, card, ability["to"])


def revive(arena: Arena, actor: Unit, ability: Ability) -> None:
    to, sides = ability.get("to", "hand"), (0, 1) if ability.get("from") == "either" else (actor.side,)
    recent = [
        (player, index)
        for player in (arena.players[side] for side in sides)
        for index, (turn, _) in enumerate(player.fallen)
        if turn >= player.turns - ability.get("turns", 1)
    ]
    if not recent:
        arena.tell("{} revives nothing: no card has been destroyed lately.", actor.name)
    elif _admit(arena, actor, to, 1, "revive a card"):
        player, index = arena.chance.choice(recent)
        _, card = player.fallen[index]
        player.fallen = player.fallen[:index] + player.fallen[index + 1 :]
        arena.tell("{} brings {} back to the {}.", actor.name, card.name, to)
        _arrive(arena, actor.side, card, to)


def _admit(arena: Arena, actor: Unit, to: str, count: int, deed: str) -> int:
    """How many of `count` cards may come. If none may, the log says why."""
    player, most = arena.players[actor.side], arena.settings["max_repeats"]
    if to != "hand" and (count := min(count, arena.room(player))) <= 0:
        arena.tell("{} cannot {}: its side is full.", actor.name, deed)
    elif (count := min(count, most - player.arrivals_this_turn)) <= 0:
        arena.tell("{} cannot {}: {} cards have come this turn already.", actor.name, deed, most)
    else:
        player.arrivals_this_turn += count
        return count
    return 0


def _arrive(arena: Arena, side: int, card: Piece, to: str) -> None:
    if to == "hand":
        arena.players[side].hand.append(card)
    else:
        give_starting_statuses(arena, arena.place(card, side))


def _summoned_card(settings: Mapping[str, Any], summoner: Unit, ability: Ability) -> Piece:
    chances = {key: settings[key] for key in ("status_chance", "critical_chance", "critical_multiplier")}
    fields = {
        "class": ability.get("class", "Attacker"),
        "rarity": "free",
        "summoned_by": summoner.source,
        "faction": ability.get("faction") or summoner.card.fields.get("faction"),
        "health_type": ability.get("health_type") or summoner.card.fields.get("health_type"),
        "health": ability["health"],
        "shields": ability.get("shields", 0),
        "status_effects": ability.get("status_effects"),
        "on_turn": [{"do": "damage", "types": ability["damage"], **chances}] if ability.get("damage") else [],
    }
    return Piece(ability["name"], 0, fields, attack_wording(ability["damage"]) if ability.get("damage") else "")


def attack_wording(types: Mapping[str, int], aim: str = "") -> str:
    """For a board, of an attack that no card prints."""
    return f"On turn: Deal {' and '.join(f'{amount} {kind}' for kind, amount in types.items())}{aim}."


HANDLERS: dict[str, Callable[[Arena, Unit, Ability], None]] = {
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
