"""Minions that attack or are sacrificed, one after another. Nobody is asked where there is no choice."""

from deckwright.games.spellcasters.arena import Arena, without
from deckwright.games.spellcasters.state import Muster, Strike
from deckwright.games.spellcasters.targeting import ask


def call_up(arena: Arena, verb: str, muster: Muster, picked: int | None = None) -> None:
    """Goes on until the muster is done or there is a question. `verb` is attack or sacrifice."""
    while True:
        if picked is None:
            if len(muster.minions) > 1:
                ask(arena, muster.side, verb, muster.minions, muster, may_pass=False)
                return
            picked = muster.minions[0]
        if verb == "sacrifice":
            arena.destroy(arena.bodies[picked], "sacrificed")
        else:
            enemy = arena.players[1 - muster.side]
            targets = enemy.minions or (1 - muster.side, *enemy.structures)
            if len(targets) > 1:
                ask(arena, muster.side, "target", targets, Strike(picked, muster), may_pass=False)
                return
            _attack(arena, muster, picked, targets[0])
        if muster.left == 1:
            return
        muster, picked = _rest(arena, muster, picked), None


def land(arena: Arena, strike: Strike, target: int) -> None:
    _attack(arena, strike.muster, strike.attacker, target)
    if strike.muster.left > 1:
        call_up(arena, "attack", _rest(arena, strike.muster, strike.attacker))


def _rest(arena: Arena, muster: Muster, done: int) -> Muster:
    """Each minion after the first is one more effect, so that a huge `count` meets the cap."""
    arena.count_effect()
    return Muster(muster.side, without(muster.minions, done), muster.left - 1, muster.cast)


def _attack(arena: Arena, muster: Muster, attacker: int, target: int) -> None:
    if not muster.cast:
        arena.commands_left -= 1
    body = arena.bodies[attacker]
    arena.have_attacked += (attacker,)
    pattern = "{} attacks {} for {}, leaving {}."
    arena.wound(arena.bodies[target], body.attack, body.side, body.source, pattern, body.name)
    arena.stop_if_lost()
