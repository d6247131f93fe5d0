"""A looser ceiling than that of `ceiling.py`, and several times as quick. It settles most turns."""

import math

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.bot.threat import Threat, deaths_in_reach, threat_in_hand, threat_of
from deckwright.games.spellcasters.state import Aim, Strike


def rough_ceiling(arena: Arena, side: int) -> float:
    """Infinite wherever more than one effect is under way, or the enemy's death effects might cost them the match."""
    question, player, settings = arena.question, arena.players[side], arena.settings
    if side != arena.active or arena.resolving or arena.dying or arena.ending or arena.start or not question:
        return math.inf
    threats = [*filter(None, map(threat_in_hand, player.hand))]
    commands = arena.commands_left
    if task := question.task:
        if isinstance(task, Aim) and question.side == side:
            threats.append(threat_of((task.effect,)))
        elif isinstance(task, Aim) or (task.muster if isinstance(task, Strike) else task).cast:
            return math.inf
    attack, deaths, enemy_draws = settings["zombie"]["attack"], [], 0
    for body in arena.bodies.values():
        card = body.card
        if body.side == side:
            if body.attack > attack:
                attack = body.attack
            if card and card.on_death:
                deaths.append(card)
        elif card and card.on_death:
            death = threat_of(card.on_death)
            if death.backfire or death.removals or death.razes:
                return math.inf
            enemy_draws += death.draws
    dying, set_off = deaths_in_reach(threats, deaths, 1 + settings["ember_extra_targets"])
    threats += set_off
    if enemy_draws and enemy_draws + sum([each.mills for each in threats]) > len(arena.players[1 - side].deck):
        return math.inf
    return _harm(arena, threats, commands, attack, dying)


def _harm(arena: Arena, threats: list[Threat], commands: int, attack: int, dying: float) -> float:
    """All the mana goes as far as it would on the card that deals the most for it."""
    player, settings = arena.players[arena.active], arena.settings
    mana: float = player.mana
    growth, boost = 0.0, 0
    for threat in threats:
        if threat.builds:
            mana += math.inf if threat.scaled else threat.mana
            growth += threat.growth
            boost += threat.boost
            if threat.attack > attack:
                attack = threat.attack
    attack += boost
    if player.ember + growth >= settings["ember_thresholds"]["half_mana"]:
        mana = math.inf
    free: float = commands * attack
    paid, rate, extra = 0.0, 0.0, settings["ember_extra_damage"]
    for threat in threats:
        if (price := threat.card.mana if threat.card else 0) > mana:
            continue
        harm: float = threat.damage + threat.hits * extra + threat.commands * attack
        for effect in threat.scaled:
            if effect.verb == "opponent-loses":
                hand = len(player.hand) + growth
                harm += math.inf if all(name != "hand" or least <= hand for name, least in effect.needs) else 0
            elif effect.target:
                held = len(arena.bodies) if effect.per == "burning" else arena.held(arena.active, effect.per)
                harm += effect.amount * (held + (dying if effect.per == "dead-minion" else growth))
        if not price:
            free += harm
        elif harm:
            paid += harm
            if harm > rate * price:
                rate = harm / price
    return free + min(paid, rate * mana) if paid else free
