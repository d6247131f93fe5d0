"""What a deck's Cephalon changes. Each column of the table works alone, so house rules can mix them."""

from collections.abc import Mapping
from typing import Any

from deckwright.engine import Piece
from deckwright.games.warframe.abilities import attack_wording, summon
from deckwright.games.warframe.arena import Arena, Deeds, Player
from deckwright.games.warframe.damage import remove_if_dead, wound
from deckwright.model.values import Number, numeral


def powers(settings: Mapping[str, Any], player: Player) -> Mapping[str, Any]:
    """Empty with no Cephalon, or under a ruleset that has none."""
    return (player.cephalon and (settings.get("cephalons") or {}).get(player.cephalon)) or {}


def prepare(arena: Arena, player: Player) -> None:
    """Before the opening hand is drawn."""
    row = powers(arena.settings, player)
    if gift := row.get("gift"):
        places = [index for index, card in enumerate(player.deck) if card.fields["class"] == gift["class"]]
        if places:
            card = player.deck[index := arena.chance.choice(places)]
            rarity, cost = _reranked(arena.settings, card, gift["ranks"])
            attack = {"do": "damage", **gift["attack"], "target": [{"highest": "effective health"}]}
            on_turn = [*(card.fields.get("on_turn") or ()), attack]
            wording = f"{card.wording} {attack_wording(attack['types'], ', aiming at the highest effective health')}"
            fields = {**card.fields, "rarity": rarity, "on_turn": on_turn}
            player.deck[index] = Piece(card.name, cost, fields, wording.strip())
    player.draw(row.get("extra_cards", 0))


def price(settings: Mapping[str, Any], player: Player, card: Piece) -> Number:
    """Of the next card that the player plays."""
    if player.cephalon and not player.plays_this_turn and (ranks := powers(settings, player).get("first_card_ranks")):
        return _reranked(settings, card, -ranks)[1]
    cost: Number = card.cost
    return cost


def _reranked(settings: Mapping[str, Any], card: Piece, ranks: int) -> tuple[str, Number]:
    """Its rarity and cost. The cost moves by the difference, since house rules may add to it."""
    credits, old = settings["credits"], card.fields["rarity"]
    if old not in credits:
        return old, card.cost
    rarities = list(credits)
    new = rarities[max(0, min(rarities.index(old) + ranks, len(rarities) - 1))]
    return new, max(0, card.cost + credits[new] - credits[old])


def maybe_refund(arena: Arena, player: Player, paid: Number) -> None:
    if paid and arena.rolls(powers(arena.settings, player).get("refund_chance", 0)):
        player.credits += paid
        arena.tell("{} refunds {} credits.", player.cephalon, numeral(paid))


def take_step(arena: Arena, player: Player) -> None:
    """Answers all that has happened since its last step."""
    if not (row := powers(arena.settings, player)):
        return
    name, operator = player.cephalon or "", player.operator
    enemy, before = arena.players[1 - operator.side], player.rewarded
    now = player.rewarded = Deeds(player.damage, player.operator_damage, player.losses, enemy.losses)
    losses = now.losses - before.losses
    deaths = losses + now.enemy_losses - before.enemy_losses
    if amount := deaths * row.get("death_damage", 0):
        lost = wound(arena, enemy.operator, {"True": amount})
        arena.tell("{} hits {} for {} True.", name, enemy.operator.name, lost)
        arena.credit(operator.source, enemy.operator, lost)
        remove_if_dead(arena, enemy.operator)
    if gained := operator.restore("health", deaths * row.get("death_healing", 0)):
        arena.tell("{} restores {} health to {}.", name, gained, operator.name)
    if (spawn := row.get("spawn")) and (count := sum(arena.rolls(spawn["chance"]) for _ in range(losses))):
        summoner = operator.copy()
        summoner.name = name
        summon(arena, summoner, {**spawn, "to": "hand", "count": count})
    for key, old, new in (
        ("damage_bounty", before.damage, now.damage),
        ("operator_bounty", before.operator_damage, now.operator_damage),
    ):
        if (bounty := row.get(key)) and (earned := new // bounty["every"] - old // bounty["every"]):
            player.credits += earned * bounty["credits"]
            arena.tell("{} brings in {} credits.", name, earned * bounty["credits"])
    if (growth := row.get("growth")) and player.turns % growth["every"] == 0 and player.units:
        unit = arena.chance.choice(player.units)
        unit.maximum = {**unit.maximum, **{key: unit.maximum[key] + growth["maximum"] for key in ("health", "shields")}}
        for layer in ("health", "shields"):
            unit.restore(layer, growth["restores"])
        arena.tell("{} raises the maximum health and shields of {} by {}.", name, unit.name, growth["maximum"])
