"""The steps of a round."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.engine import Action, Piece
from deckwright.games.memory import remembered
from deckwright.games.warframe import cephalons
from deckwright.games.warframe.abilities import carry_out
from deckwright.games.warframe.arena import Arena, Player, Unit, abilities_of
from deckwright.games.warframe.attacks import call_syndicate
from deckwright.games.warframe.damage import give_starting_statuses, tick_and_age
from deckwright.model.values import Number


def start(arena: Arena, player: Player) -> None:
    settings = arena.settings
    player.turns += 1
    player.has_acted = False
    player.plays_this_turn = player.arrivals_this_turn = 0
    player.draw(settings["cards_per_turn"])
    arena.gain_energy(player, settings["operator"]["energy_per_turn"])
    player.income = income(settings, player.turns)


@remembered
def income(settings: Mapping[str, Any], turn: int) -> int:
    steps = [(int(since), credits) for since, credits in settings["income"].items()]
    _, credits = max((step for step in steps if step[0] <= turn), default=(0, 0))
    return int(max(0, credits + (settings["maps"].get(settings["map"]) or {}).get("income", 0)))


def plays(arena: Arena, player: Player) -> list[Action]:
    settings, credits = arena.settings, player.unspent
    if arena.room(player) <= 0 or player.plays_this_turn >= settings["max_repeats"]:
        return []
    if player.cephalon:
        prices = [cephalons.price(settings, player, card) for card in player.hand]
        return [("play", number) for number, price in enumerate(prices, 1) if price <= credits]
    return [("play", number) for number, card in enumerate(player.hand, 1) if card.cost <= credits]


def is_charged(arena: Arena, player: Player) -> bool:
    return bool(player.energy >= arena.settings["operator"]["max_energy"])


def play(arena: Arena, player: Player, index: int) -> None:
    """The card stays face down until both players have chosen."""
    card = player.hand.pop(index)
    price = cephalons.price(arena.settings, player, card)
    player.plays_this_turn += 1
    player.chosen.append((card, price))


def _enter(arena: Arena, player: Player, card: Piece, price: Number) -> Unit:
    player.credits -= price
    arena.tell("{} plays {}.", player.name, card.name)
    if player.cephalon:
        cephalons.maybe_refund(arena, player, price)
    unit = arena.place(card, player.operator.side)
    if unit.source.card == card.name:
        arena.played[unit.side][card.name] += 1
    give_starting_statuses(arena, unit)
    if arena.settings["map"] and card.fields["faction"] in (arena.map.get("factions") or ()):
        carry_out(arena, unit, arena.map.get("effects") or (), may_fail=False)
    return unit


def resolve(arena: Arena, players: Sequence[Player]) -> None:
    """All that follows the choosing. The players take each step in this order."""
    entered = []
    for player in players:
        while player.chosen:
            entered.append(_enter(arena, player, *player.chosen.pop(0)))
    for player in players:
        if player.uses_ultimate and not arena.is_decided:
            _use_ultimate(arena, player)
    for player in players:
        call_syndicate(arena, player)
    _do_on_play(arena, entered)
    for player in players:
        _do_on_turn(arena, player)
    for player in players:
        if player.cephalon and not arena.is_decided:
            cephalons.take_step(arena, player)
    if not arena.is_decided:
        _close(arena, players)


def _use_ultimate(arena: Arena, player: Player) -> None:
    school = arena.settings["schools"][player.school]
    player.energy, player.uses_ultimate = 0, False
    arena.tell("{} uses {}.", player.name, school["ultimate"])
    carry_out(arena, player.operator, school["effects"])


def _do_on_play(arena: Arena, units: Sequence[Unit]) -> None:
    for unit in units:
        if "on_play" in unit.card.fields and (abilities := abilities_of(unit.card, "on_play")):
            if not unit.is_alive:
                arena.tell("{} was destroyed before its on-play ability.", unit.name)
            carry_out(arena, unit, abilities)


def _do_on_turn(arena: Arena, player: Player) -> None:
    waiting = player.units[:]
    while waiting and not arena.is_decided:
        last = arena.units_made
        for unit in waiting:
            if unit.on_turn:
                carry_out(arena, unit, unit.on_turn * 2 if "acts_twice" in unit.effects else unit.on_turn)
            unit.has_acted = True
        # Those that have come meanwhile.
        waiting = [unit for unit in player.units if unit.number > last] if arena.units_made > last else []
    # Extra attacks repeat only damage, so none can grant another.
    for unit in [unit for unit in player.units if unit.extra_attacks]:
        if not (attacks := [ability for ability in unit.on_turn if ability["do"] == "damage"]):
            arena.tell("{} has no attack to repeat.", unit.name)
        carry_out(arena, unit, attacks * min(unit.extra_attacks, arena.settings["max_repeats"]))
    player.has_acted = True


def _close(arena: Arena, players: Sequence[Player]) -> None:
    for player in players:
        tick_and_age(arena, player.operator.side)
    for player in players:
        for unit in (*player.units, player.operator):
            unit.has_acted, unit.extra_attacks = False, 0
            if unit.boosts:
                unit.boosts = tuple(boost for boost in unit.boosts if player.turns + 1 in boost.turns)
        if player.boosts:
            player.boosts = tuple(boost for boost in player.boosts if player.turns + 1 in boost.turns)
        player.credits += player.income
