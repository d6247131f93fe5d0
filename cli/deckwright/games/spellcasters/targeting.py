"""Asks a player to pick bodies: targets, attackers and sacrifices."""

from collections.abc import Sequence

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.state import PASS, Body, Purpose, Question, Steps
from deckwright.play.match import Action

# The targets that a player picks. Any other is hit whole.
PICKED = ("any", "minion", "structure")


def reach(target: str, own: Sequence[Body], enemy: Sequence[Body]) -> list[Body]:
    """What a `target` hits or may be picked from, given each side's bodies with its player first."""
    match target:
        case "opponent":
            return [enemy[0]]
        case "you":
            return [own[0]]
        case "any":
            return [*enemy, *own]
        case "all-enemies":
            return [body for body in enemy if body.kind != "structure"]
        case "structure":
            return [body for body in (*enemy, *own) if body.kind == "structure"]
    bodies = {"enemy-minions": enemy, "your-minions": own}.get(target) or (*enemy, *own)
    return [body for body in bodies if body.kind == "minion"]


def pick(
    arena: Arena,
    side: int,
    verb: str,
    bodies: Sequence[Body],
    prompt: str,
    purpose: Purpose | None = None,
    optional: bool = False,
) -> Steps[Body | None]:
    """Nobody is asked where there is no choice."""
    if not bodies or (len(bodies) == 1 and not optional):
        return bodies[0] if bodies else None
    answers: dict[Action, Body | None] = {}
    wanted = set(bodies)
    for player in (arena.players[1 - side], arena.players[side]):
        is_own = player.body.side == side
        if player.body in wanted:
            answers[verb, "me" if is_own else "opponent"] = player.body
        for kind in ("minion", "structure"):
            words = (verb,) if verb != "target" else (verb, "my", kind) if is_own else (verb, kind)
            for number, body in enumerate(player.zone(kind), 1):
                if body in wanted:
                    answers[(*words, number)] = body
    if optional:
        answers[PASS] = None
    return answers[(yield Question(side, verb, answers, prompt, purpose))]


def command_attack(arena: Arena, side: int, minions: Sequence[Body], prompt: str, optional: bool) -> Steps[bool]:
    """One of `minions` attacks. False if none does."""
    ready = [body for body in minions if body.health and body not in arena.have_attacked]
    attacker = yield from pick(arena, side, "attack", ready, prompt, optional=optional)
    if attacker is None:
        return False
    enemy, purpose = arena.players[1 - side], Purpose(attacker.name, {"do": "damage"}, attacker.attack)
    prompt = f"Pick what {attacker.name} attacks for {attacker.attack}"
    if target := (yield from pick(arena, side, "target", enemy.minions or enemy.bodies(), prompt, purpose)):
        arena.have_attacked.add(attacker)
        arena.wound(target, attacker.attack, side, attacker.source, attacker.name)
        arena.stop_if_lost()
    return True
