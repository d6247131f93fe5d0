"""A ceiling on the harm that a player can still do this turn, which spares most turns the search for a kill.

It supposes that everything which could help does, and that nothing is spent but mana.
"""

import math
from itertools import groupby

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.bot.threat import Threat, deaths_in_reach, threat_in_hand, threat_of
from deckwright.games.spellcasters.cards import Card, mana_price
from deckwright.games.spellcasters.state import Aim, Body, Strike


def might_win(arena: Arena, side: int) -> bool:
    player, settings = arena.players[side], arena.settings
    health: float = arena.bodies[1 - side].health
    (own, deaths), (enemy, enemy_deaths) = _unpaid(arena, side), _unpaid(arena, 1 - side)
    is_casting = bool(own)
    enemy += [threat_of(card.on_death) for card in enemy_deaths]
    hand = [*filter(None, map(threat_in_hand, player.hand))] if side == arena.active else []
    any_death = [threat_of(card.on_death) for card in {*deaths, *player.hand} if card.on_death]
    own += _affordable(arena, side, hand, own, any_death)
    gains_ember = any(threat.ember or threat.growth == math.inf for threat in own + any_death)
    is_wide = is_casting or gains_ember or player.ember >= settings["ember_thresholds"]["extra_target"]
    reach = 1 + settings["ember_extra_targets"] if is_wide or arena.players[1 - side].ember else 1
    dying, set_off = deaths_in_reach(own + [each for each in enemy if each.removals or each.razes], deaths, reach)
    threats = own + set_off
    removals = reach * sum([threat.removals for threat in threats + enemy]) + sum([each.sacrifices for each in enemy])
    if enemy:
        health -= sum([threat.backfire for threat in enemy])
        draws = sum([threat.draws for threat in enemy])
        if draws and draws + sum([threat.mills for threat in threats]) > len(arena.players[1 - side].deck):
            return True
    most = _most(arena, side, threats, enemy, dying, reach)
    health -= _attacks(arena, side, threats, removals)
    # A spell that is being cast goes by the Ember that was held before it was paid for.
    is_hot = is_casting or most["ember"] >= settings["ember_thresholds"]["extra_damage"]
    return health <= _harm(arena, threats, most, player.mana, settings["ember_extra_damage"] if is_hot else 0)


def _unpaid(arena: Arena, side: int) -> tuple[list[Threat], list[Card]]:
    """A side's effects that are under way, and the cards on its board that have death effects."""
    player, bodies = arena.players[side], arena.bodies
    cards = [bodies[each].card for each in player.minions + player.structures]
    deaths = [card for card in cards if card and card.on_death]
    if not (question := arena.question) or not (task := question.task):
        return [], deaths
    waiting = [effects for cast, effects in arena.resolving if cast.side == side]
    waiting += [card.on_death for owner, card in arena.dying if owner == side]
    if side == arena.active:
        waiting += [card.on_end for card in arena.ending]
    threats = [*map(threat_of, waiting), *[Threat(boost=boon.attack) for boon in arena.boons if boon.attack]]
    if question.side == side:
        muster = task.muster if isinstance(task, Strike) else task
        if isinstance(muster, Aim):
            threats.append(threat_of((muster.effect,)))
        elif muster.cast:
            threats.append(
                Threat(sacrifices=muster.left) if question.verb == "sacrifice" else Threat(commands=muster.left)
            )
    return threats, deaths


def _affordable(
    arena: Arena, side: int, hand: list[Threat], unpaid: list[Threat], deaths: list[Threat]
) -> list[Threat]:
    if any(threat.mana or threat.ember or threat.scaled for threat in deaths):
        return hand
    player = arena.players[side]
    mana: float = player.mana
    ember: float = player.ember
    for threat in hand + unpaid:
        if threat.builds:
            mana += math.inf if any(effect.verb == "gain-mana" for effect in threat.scaled) else threat.mana
            ember += math.inf if threat.scaled else threat.ember
    most = int(min(ember, arena.settings["max_ember"]))
    return [each for each in hand if each.card and each.card.ember <= ember and _price(arena, each.card, most) <= mana]


def _price(arena: Arena, card: Card, most_ember: int) -> int:
    return min(card.mana, mana_price(card, most_ember, arena.settings))


def _most(
    arena: Arena, side: int, threats: list[Threat], enemy: list[Threat], dying: float, reach: int
) -> dict[str, int]:
    """The most that each `per` could count."""
    player, other = arena.players[side], arena.players[1 - side]
    ember, hand, minions, fires = player.ember, len(player.hand), len(player.minions), 0.0
    for threat in threats:
        if threat.builds:
            ember += threat.ember
            hand += threat.draws - 1 if threat.draws and threat.card and not threat.scaled else threat.draws
            minions += threat.minions
            fires += threat.fires
    burning = len([body for body in arena.bodies.values() if body.fires and body.side != side])
    if fires := fires + sum([threat.fires for threat in enemy]):
        everyone = 1 + len(other.minions) + len(other.structures) + sum([threat.minions for threat in enemy])
        burning = int(min(everyone, burning + fires * reach))
    dead = player.dead_minions + int(min(minions, dying))
    most = {"hand": hand, "minion": minions, "dead-minion": dead, "burning": burning}
    if arena.start:
        most |= {name: max(held, most[name]) for name, held in arena.start.holdings if name in most}
    for threat in threats:
        for effect in threat.scaled:
            if effect.verb == "gain-ember":
                ember += effect.amount * most.get(effect.per, int(arena.settings["max_ember"]))
    return most | {"ember": ember}


def _attacks(arena: Arena, side: int, threats: list[Threat], removals: float) -> int:
    """Each enemy minion that no card removes takes at least one attack."""
    own_commands = arena.commands_left if side == arena.active else 0
    by_cards = sum([threat.commands for threat in threats])
    guards = max(0, len(arena.players[1 - side].minions) - removals)
    if own_commands + by_cards <= guards:
        return 0
    standing = [arena.bodies[each] for each in arena.players[side].minions]
    boost, zombie = sum([threat.boost for threat in threats]), arena.settings["zombie"]["attack"]
    new = [max(each.attack, zombie) for each in threats for _ in range(min(each.minions, own_commands + by_cards))]
    ready = [body.attack for body in standing if body.id not in arena.have_attacked]
    if arena.phase == "Play":
        return _strongest(ready + new, by_cards - int(guards), boost)
    everyone = [body.attack for body in standing] + new
    if arena.phase == "Resource" or any(not each.card and each.commands for each in threats):
        return (own_commands + by_cards) * (max(everyone, default=0) + boost)
    # Until the Play phase, only an enemy's death can set off an effect.
    is_quiet = not arena.dying and not arena.resolving and not any(map(_sets_off, arena.bodies.values()))
    if is_quiet:
        first = _strongest(ready, own_commands - len(arena.players[1 - side].minions), 0)
    else:
        first = _strongest(ready + new, own_commands - int(guards), boost)
    return first + _strongest(everyone, by_cards - max(0, int(guards) - own_commands), boost)


def _sets_off(body: Body) -> bool:
    return bool(body.card and body.card.on_death and threat_of(body.card.on_death).removals)


def _strongest(attacks: list[int], count: int, boost: int) -> int:
    return sum([attack + boost for attack in sorted(attacks)[-count:]]) if count > 0 else 0


def _harm(arena: Arena, threats: list[Threat], most: dict[str, int], mana: int, extra: int) -> float:
    """The cards that deal the most for their mana are paid for first, and the last one counts in part."""
    harm, offers = 0.0, []
    played: dict[Threat, int] = {}
    for threat in threats:
        damage: float = threat.damage + threat.hits * extra
        price = -threat.mana
        if threat.scaled:
            # Each copy of a card leaves one card fewer in the hand for the next.
            played[threat] = gone = played.get(threat, 0) + (1 if threat.card and not threat.draws else 0)
            counts = most | {"hand": most["hand"] - (gone if threat.card else 0)}
            for effect in threat.scaled:
                if effect.verb == "opponent-loses":
                    damage += math.inf if all(counts.get(name, least) >= least for name, least in effect.needs) else 0
                elif effect.verb == "gain-mana":
                    price -= effect.amount * counts.get(effect.per, 0)
                elif effect.target:
                    damage += effect.amount * counts.get(effect.per, 0)
        if threat.card and (damage or price):
            price += _price(arena, threat.card, most["ember"])
        if price <= 0:
            harm, mana = harm + damage, mana - price
        elif damage:
            offers.append((price / damage, price, damage))
    left = mana
    for (_, price, damage), copies in groupby(sorted(offers)):
        if spent := min(left, price * min(len([*copies]), mana // price)):
            harm += damage * spent / price
            left -= spent
    return harm
