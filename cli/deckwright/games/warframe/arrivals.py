"""Cards that come from outside the deck: summoned, or brought back."""

from collections.abc import Mapping
from typing import Any

from deckwright.engine import Piece
from deckwright.games.warframe.location import Ability, Location, Unit
from deckwright.games.warframe.statuses import give_starting_statuses


def summon(location: Location, actor: Unit, ability: Ability) -> None:
    card = _summoned_card(location.settings, actor, ability)
    if count := _admit(location, actor, ability["to"], ability["count"], f"summon {card.name}"):
        location.tell("{} summons {} × {} to the {}.", actor.name, count, card.name, ability["to"])
        for _ in range(count):
            _arrive(location, actor.side, card, ability["to"])


def revive(location: Location, actor: Unit, ability: Ability) -> None:
    to, sides = ability.get("to", "hand"), (0, 1) if ability.get("from") == "either" else (actor.side,)
    recent = [
        (player, index)
        for player in (location.players[side] for side in sides)
        for index, (turn, _) in enumerate(player.fallen)
        if turn >= player.turns - ability.get("turns", 1)
    ]
    if not recent:
        location.tell("{} revives nothing: no card has been destroyed lately.", actor.name)
    elif _admit(location, actor, to, 1, "revive a card"):
        player, index = location.chance.choice(recent)
        _, card = player.fallen[index]
        player.fallen = player.fallen[:index] + player.fallen[index + 1 :]
        location.tell("{} brings {} back to the {}.", actor.name, card.name, to)
        _arrive(location, actor.side, card, to)


def _admit(location: Location, actor: Unit, to: str, count: int, deed: str) -> int:
    """How many of `count` cards may come. If none may, the log says why."""
    player, most = location.players[actor.side], location.settings["max_repeats"]
    if to != "hand" and (count := min(count, location.room(player))) <= 0:
        location.tell("{} cannot {}: its side is full.", actor.name, deed)
    elif (count := min(count, most - player.arrivals_this_turn)) <= 0:
        location.tell("{} cannot {}: {} cards have come this turn already.", actor.name, deed, most)
    else:
        player.arrivals_this_turn += count
        return count
    return 0


def _arrive(location: Location, side: int, card: Piece, to: str) -> None:
    if to == "hand":
        location.players[side].hand.append(card)
    else:
        give_starting_statuses(location, location.place(card, side))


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
