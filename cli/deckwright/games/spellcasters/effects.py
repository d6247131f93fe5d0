"""What each ability does. One that needs a choice leaves a question in the arena, and its answer finishes the work."""

from collections.abc import Callable, Iterator, Sequence

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Effect, extra_damage, extra_targets
from deckwright.games.spellcasters.musters import call_up
from deckwright.games.spellcasters.state import Aim, Body, Boon, Casting, Fire, Muster
from deckwright.games.spellcasters.targeting import PICKED, ask, reach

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
