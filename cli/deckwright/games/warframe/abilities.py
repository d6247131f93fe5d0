"""What each verb of the ruleset does, whether a card, a school or a map uses it."""

from collections.abc import Callable, Iterable
from functools import partial

from deckwright.games.warframe.attacks import attack, call_syndicates
from deckwright.games.warframe.location import Ability, Boost, Location, Unit, abilities_of
from deckwright.games.warframe.statuses import afflict, manages_to_act
from deckwright.games.warframe.targeting import recipients
from deckwright.play.match import Piece


def carry_out(location: Location, actor: Unit, abilities: Iterable[Ability | str], may_fail: bool = True) -> None:
    for ability in abilities:
        if location.is_decided or not actor.is_alive:
            return
        if not isinstance(ability, str) and (not may_fail or manages_to_act(location, actor)):
            # A house rule may print a verb of its own, which does nothing, like free text.
            if handler := HANDLERS.get(ability["do"]):
                handler(location, actor, ability)
            call_syndicates(location)


def is_only_text(card: Piece) -> bool:
    has_words = any(card.fields.get(key) for key in ("text", "on_play", "on_turn"))
    return has_words and not (abilities_of(card, "on_play") or abilities_of(card, "on_turn"))


def _restore(layer: str, location: Location, actor: Unit, ability: Ability) -> None:
    for unit in recipients(location, actor, ability):
        if gained := unit.restore(layer, ability["amount"]):
            location.tell("{} restores {} {} to {}.", actor.name, gained, layer, unit.name)


def _extra_damage(location: Location, actor: Unit, ability: Ability) -> None:
    turn, units = location.players[actor.side].turns, recipients(location, actor, ability)
    for unit in units:
        # Otherwise a one-turn bonus would be lost on every card older than its giver.
        first = turn + unit.has_acted
        unit.boosts.append(Boost(actor.name, ability["amount"], range(first, first + ability["turns"])))
    if units:
        location.tell("{} gives {} +{}% damage.", actor.name, _named(units), ability["amount"])


def _extra_attacks(location: Location, actor: Unit, ability: Ability) -> None:
    if units := recipients(location, actor, ability):
        for unit in units:
            unit.extra_attacks += ability["amount"]
        plural = "" if ability["amount"] == 1 else "s"
        location.tell("{} gives {} {} extra attack{}.", actor.name, _named(units), ability["amount"], plural)


def _named(units: list[Unit]) -> str:
    return units[0].name if len(units) == 1 else "each card on its side"


def _credits(location: Location, actor: Unit, ability: Ability) -> None:
    location.players[actor.side].credits += ability["amount"]
    location.tell("{} brings in {} credits.", actor.name, ability["amount"])


def _status(location: Location, actor: Unit, ability: Ability) -> None:
    for unit in recipients(location, actor, ability):
        afflict(location, unit, ability["status"], ability["stacks"], actor.source)


def _summon(location: Location, actor: Unit, ability: Ability) -> None:
    player, card = location.players[actor.side], _summoned_card(location, actor, ability)
    if ability["to"] == "hand":
        count = min(ability["count"], location.settings["max_repeats"] - player.hand_summons_this_turn)
        player.hand_summons_this_turn += count
        player.hand += [card] * count
    else:
        count = min(ability["count"], location.settings["board_size"] - len(player.units))
        for _ in range(count):
            location.place(card, actor.side)
    if count:
        location.tell("{} summons {} × {} to the {}.", actor.name, count, card.name, ability["to"])


def _summoned_card(location: Location, summoner: Unit, ability: Ability) -> Piece:
    chances = {key: location.settings[key] for key in ("status_chance", "critical_chance", "critical_multiplier")}
    fields = {
        "class": "Attacker",
        "rarity": "free",
        "summoned_by": summoner.source,
        "faction": summoner.card.fields.get("faction"),
        "health_type": summoner.card.fields.get("health_type"),
        "health": ability["health"],
        "shields": ability["shields"],
        "on_turn": [{"do": "damage", "types": ability["damage"], **chances}] if ability.get("damage") else [],
    }
    return Piece(ability["name"], 0, fields)


HANDLERS: dict[str, Callable[[Location, Unit, Ability], None]] = {
    "damage": attack,
    "heal": partial(_restore, "health"),
    "restore-shields": partial(_restore, "shields"),
    "extra-damage": _extra_damage,
    "extra-attacks": _extra_attacks,
    "credits": _credits,
    "status": _status,
    "summon": _summon,
}
