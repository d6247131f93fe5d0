"""What an effect can reach, and asking a player to pick from it: targets, attackers and sacrifices."""

from collections.abc import Sequence

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.state import PASS, Aim, Muster, Question, Strike

# The targets that a player picks. Any other is hit whole.
PICKED = ("any", "minion", "structure")


def reach(arena: Arena, side: int, target: str) -> tuple[int, ...]:
    """The bodies that a `target` hits or may be picked from, the enemy's first."""
    own, enemy = arena.players[side], arena.players[1 - side]
    ids: tuple[int, ...]
    match target:
        case "opponent":
            ids = (1 - side,)
        case "you":
            ids = (side,)
        case "any":
            ids = (1 - side, *enemy.minions, *enemy.structures, side, *own.minions, *own.structures)
        case "your-minions":
            ids = own.minions
        case "enemy-minions":
            ids = enemy.minions
        case "all-enemies":
            ids = (1 - side, *enemy.minions)
        case "structure":
            ids = enemy.structures + own.structures
        case _:
            ids = enemy.minions + own.minions
    if (start := arena.start) and (arena.losses or arena.next_id > start.first_new_id):
        return tuple([each for each in ids if each < start.first_new_id and arena.bodies[each].health])
    return ids


def ask(arena: Arena, side: int, verb: str, ids: Sequence[int], task: Aim | Muster | Strike, may_pass: bool) -> None:
    answers: dict[Action, int | None] = {}
    for each in ids:
        body = arena.bodies[each]
        kind, is_own = body.kind, body.side == side
        if kind == "player":
            answers[verb, "me" if is_own else "opponent"] = each
            continue
        owner = arena.players[body.side]
        number = (owner.minions if kind == "minion" else owner.structures).index(each) + 1
        if verb != "target":
            answers[verb, number] = each
        else:
            answers[(verb, "my", kind, number) if is_own else (verb, kind, number)] = each
    if may_pass:
        answers[PASS] = None
    arena.question = Question(side, verb, answers, task)
