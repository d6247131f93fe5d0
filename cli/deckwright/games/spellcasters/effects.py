"""What each ability does. One that needs a choice leaves a question in the arena, and its answer finishes the work."""

from collections.abc import Callable, Iterator, Sequence

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import (
    PASS,
    Aim,
    Arena,
    Body,
    Boon,
    Casting,
    Fire,
    Muster,
    Question,
    Strike,
    without,
)
from deckwright.games.spellcasters.cards import Effect, extra_damage, extra_targets

# The targets that a player picks. Any other is hit whole.
PICKED = ("any", "minion", "structure")

_COUNTED = {
    "ember": "Ember",
    "hp": "HP",
    "hand": "cards in hand",
    "minion": "minions",
    "dead-minion": "dead minions",
    "dead-minions": "dead minions",
    "burning": "burning enemies",
}
_MISSING = {"structure": "structure", "enemy-minions": "enemy minion", "your-minions": "minion on its side"}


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


def call_up(arena: Arena, verb: str, muster: Muster, picked: int | None = None) -> None:
    """Has minions `attack`, or be a `sacrifice`, one after another, until that is done or there is a choice."""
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


def resolve(arena: Arena, cast: Casting, effects: tuple[Effect, ...]) -> None:
    """At a question, the effects that are left wait in the arena."""
    index = 0
    while index < len(effects):
        effect = effects[index]
        if effect.heads and not _is_met(arena, cast, effect):
            index += effect.heads
            continue
        index += 1
        arena.count_effect()
        if HANDLERS.get(effect.verb, _unknown)(arena, cast, effect) is False:
            return
        if arena.question:
            if index < len(effects):
                arena.resolving = ((cast, effects[index:]), *arena.resolving)
            return
        arena.stop_if_lost()


def _is_met(arena: Arena, cast: Casting, effect: Effect) -> bool:
    for name, least in effect.needs:
        if (held := arena.held(cast.side, name)) < least:
            pattern, owner = "{} skips an effect: it needs {} {}, and {} has {}.", arena.players[cast.side]
            arena.tell(pattern, cast.card.name, least, _COUNTED.get(name, name), owner.name, held)
            return False
    return True


def _in_vain(arena: Arena, cast: Casting, effect: Effect, reason: str) -> None:
    arena.tell("{} cannot {}: {}.", cast.card.name, effect.verb.replace("-", " "), reason)


def _unknown(arena: Arena, cast: Casting, effect: Effect) -> None:
    """A house rule may print a verb of its own, which does no more than free text."""
    _in_vain(arena, cast, effect, "a match does not know that ability")


def _amount(arena: Arena, cast: Casting, effect: Effect) -> int:
    if not effect.per:
        return effect.amount
    if not (held := arena.held(cast.side, effect.per)):
        _in_vain(arena, cast, effect, f"{arena.players[cast.side].name} has no {_COUNTED.get(effect.per, effect.per)}")
    return effect.amount * held


def _harm(arena: Arena, cast: Casting, effect: Effect) -> None:
    if amount := _amount(arena, cast, effect) if effect.per else effect.amount:
        _aim(arena, cast, effect, amount + extra_damage(cast.card, cast.ember, arena.settings))


def _on_targets(arena: Arena, cast: Casting, effect: Effect) -> None:
    _aim(arena, cast, effect, _amount(arena, cast, effect))


def _aim(arena: Arena, cast: Casting, effect: Effect, amount: int) -> None:
    ids = reach(arena, cast.side, effect.target)
    if not ids:
        is_player = effect.target in ("opponent", "you", "any", "all-enemies")
        missing = "target left standing" if is_player else _MISSING.get(effect.target, "minion")
        _in_vain(arena, cast, effect, f"there is no {missing}")
    elif len(ids) > 1 and effect.target in PICKED:
        ask(arena, cast.side, "target", ids, Aim(cast, effect, amount), may_pass=False)
    else:
        _touch(arena, cast, effect, amount, ids)


def take_aim(arena: Arena, aim: Aim, target: int | None) -> None:
    """Takes one more target, or none, and asks for another if Ember allows it."""
    cast, effect, amount, picked = aim
    if target is not None:
        picked += (target,)
        if len(picked) <= extra_targets(cast.card, cast.ember, arena.settings) and (
            others := [each for each in reach(arena, cast.side, effect.target) if each not in picked]
        ):
            ask(arena, cast.side, "target", others, Aim(cast, effect, amount, picked), may_pass=True)
            return
    _touch(arena, cast, effect, amount, picked)


def _touch(arena: Arena, cast: Casting, effect: Effect, amount: int, ids: Sequence[int]) -> None:
    """Each target after the first is one more effect, so that a vast board cannot stall a turn."""
    verb, name, lost = effect.verb, cast.card.name, 0
    for index, each in enumerate(ids):
        if index:
            arena.count_effect()
        body = arena.bodies[each]
        if verb in ("damage", "drain"):
            lost += arena.wound(body, amount, cast.side, name, _harm_pattern(arena, cast, verb), name)
        elif verb == "heal":
            if amount:
                arena.grant(Boon(each, name, amount, 0, 0))
        elif verb == "empower":
            arena.grant(Boon(each, name, 0, effect.attack, effect.health))
        elif verb == "ignite":
            arena.bodies[each] = body._replace(fires=(*body.fires, Fire(cast.side, name, amount, effect.turns)))
            arena.tell("{} sets {} alight.", name, body.name)
        else:
            arena.destroy(body)
    if verb == "drain":
        arena.grant(Boon(cast.side, name, lost, 0, 0))


def _harm_pattern(arena: Arena, cast: Casting, verb: str) -> str:
    if extra := extra_damage(cast.card, cast.ember, arena.settings):
        return f"{{}} {'drains' if verb == 'drain' else 'hits'} {{}} for {{}} ({extra} from Ember), leaving {{}}."
    return "{} drains {} for {}, leaving {}." if verb == "drain" else "{} hits {} for {}, leaving {}."


def _pay_hp(arena: Arena, cast: Casting, effect: Effect) -> None:
    arena.lose_health(arena.bodies[cast.side], effect.amount)
    body = arena.bodies[cast.side]
    arena.tell("{} costs {} {} HP, leaving {}.", cast.card.name, body.name, effect.amount, body.health)


def _draw(arena: Arena, cast: Casting, effect: Effect) -> None:
    arena.tell("{} has {} draw {}.", cast.card.name, arena.players[cast.side].name, effect.amount)
    arena.draw(cast.side, effect.amount)


def _mill(arena: Arena, cast: Casting, effect: Effect) -> None:
    opponent = arena.players[1 - cast.side]
    if not opponent.deck:
        _in_vain(arena, cast, effect, f"{opponent.name} has no cards left in their deck")
    for _ in range(min(effect.amount, len(opponent.deck))):
        card = opponent.deck.pop()
        opponent.dead_minions += card.kind == "minion"
        arena.tell("{} has {} discard {} from their deck.", cast.card.name, opponent.name, card.name)


def _gain_mana(arena: Arena, cast: Casting, effect: Effect) -> None:
    if amount := _amount(arena, cast, effect):
        owner = arena.players[cast.side]
        owner.mana += amount
        arena.tell("{} gives {} {} mana, making {}.", cast.card.name, owner.name, amount, owner.mana)


def _gain_ember(arena: Arena, cast: Casting, effect: Effect) -> None:
    if amount := _amount(arena, cast, effect):
        arena.gain_ember(cast.side, amount, cast.card.name)


def _repeats(arena: Arena, count: int) -> Iterator[int]:
    """Each after the first is one more effect, so that a huge `count` meets the cap."""
    for index in range(count):
        if index:
            arena.count_effect()
        yield index


def _add_minion(arena: Arena, cast: Casting, name: str, attack: int, health: int, leaves_corpse: bool) -> None:
    source = cast.card.name
    arena.add(Body(health, health, arena.next_id, cast.side, "minion", name, attack, None, source, leaves_corpse))
    arena.tell("{} {} {} ({}/{}).", source, "raises a" if leaves_corpse else "summons", name, attack, health)


def _summon(arena: Arena, cast: Casting, effect: Effect) -> None:
    for _ in _repeats(arena, effect.count):
        _add_minion(arena, cast, effect.name, effect.attack, effect.health, leaves_corpse=False)


def _raise(arena: Arena, cast: Casting, effect: Effect) -> None:
    owner, zombie = arena.players[cast.side], arena.settings["zombie"]
    if not (corpses := arena.start.corpses if arena.start else owner.dead_minions):
        _in_vain(arena, cast, effect, f"{owner.name} has no dead minions")
    for _ in _repeats(arena, min(effect.count, corpses)):
        owner.dead_minions -= 1
        if arena.start:
            arena.start = arena.start._replace(corpses=arena.start.corpses - 1)
        _add_minion(arena, cast, "Zombie", zombie["attack"], zombie["health"], leaves_corpse=True)


def _sacrifice(arena: Arena, cast: Casting, effect: Effect) -> bool:
    minions = reach(arena, cast.side, "your-minions")
    if len(minions) < effect.count:
        arena.tell("{} has too few minions to sacrifice to {}.", arena.players[cast.side].name, cast.card.name)
        return False
    if effect.count:
        call_up(arena, "sacrifice", Muster(cast.side, minions, effect.count, cast))
    return True


def _command(arena: Arena, cast: Casting, effect: Effect) -> None:
    ready = tuple(each for each in reach(arena, cast.side, "your-minions") if each not in arena.have_attacked)
    if count := min(effect.count, len(ready)):
        call_up(arena, "attack", Muster(cast.side, ready, count, cast))
    else:
        _in_vain(arena, cast, effect, f"{arena.players[cast.side].name} has no minion that can still attack")


def _end_game(arena: Arena, cast: Casting, effect: Effect) -> None:
    arena.tell("{} ends the game.", cast.card.name)
    arena.lose(cast.side if effect.verb == "lose" else 1 - cast.side, "{} loses.")


# A handler returns False to stop the card's later effects.
HANDLERS: dict[str, Callable[[Arena, Casting, Effect], bool | None]] = {
    **dict.fromkeys(("damage", "drain"), _harm),
    **dict.fromkeys(("ignite", "destroy", "heal", "empower"), _on_targets),
    **dict.fromkeys(("lose", "opponent-loses"), _end_game),
    "pay-hp": _pay_hp,
    "draw": _draw,
    "mill": _mill,
    "gain-mana": _gain_mana,
    "gain-ember": _gain_ember,
    "summon": _summon,
    "sacrifice": _sacrifice,
    "raise": _raise,
    "command": _command,
}
