"""What each ability does. A handler that may ask a question is a generator."""

from collections.abc import Callable, Iterable
from itertools import groupby

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Effect, Holdings, is_met
from deckwright.games.spellcasters.casting import Casting
from deckwright.games.spellcasters.state import Body, Fire, Steps
from deckwright.games.spellcasters.targeting import command_attack, pick


def _heading(effect: Effect | str) -> tuple[str | None, Holdings | None]:
    """Neighbours that share a heading are printed under it together, so its `if` is read once for them all."""
    return (None, None) if isinstance(effect, str) else (effect["when"], effect.get("if"))


def resolve(cast: Casting, when: str) -> Steps[None]:
    for (moment, condition), effects in groupby(cast.card.fields.get("effects") or (), _heading):
        if moment != when or (condition and not is_met(condition, cast.holdings())):
            continue
        for effect in effects:
            cast.arena.count_effect()
            # A house rule may print a verb of its own, which does no more than free text.
            if (handler := HANDLERS.get(effect["do"])) and (steps := handler(cast, effect)):
                yield from steps
            cast.arena.stop_if_lost()
            if cast.is_stopped:
                return


def resolve_deaths(arena: Arena) -> Steps[None]:
    while any(arena.dying):
        side = arena.active if arena.dying[arena.active] else 1 - arena.active
        yield from resolve(Casting(arena, side, arena.dying[side].popleft(), arena.players[side].ember), "death")


def _damage(cast: Casting, effect: Effect) -> Steps[int]:
    if not (amount := cast.damage(effect)):
        return 0
    targets = yield from cast.targets(effect, amount)
    return sum(cast.arena.wound(body, amount, cast.side, cast.card.name) for body in targets)


def _drain(cast: Casting, effect: Effect) -> Steps[None]:
    lost = yield from _damage(cast, effect)
    cast.arena.heal(cast.owner.body, lost, cast.card.name)


def _ignite(cast: Casting, effect: Effect) -> Steps[None]:
    fire = Fire(cast.side, cast.card.name, effect["amount"], effect["turns"])
    for body in (yield from cast.targets(effect, fire.amount)):
        body.fires += (fire,)
        cast.arena.tell("{} sets {} alight.", cast.card.name, body.name)


def _destroy(cast: Casting, effect: Effect) -> Steps[None]:
    for body in (yield from cast.targets(effect)):
        cast.arena.destroy(body)


def _heal(cast: Casting, effect: Effect) -> Steps[None]:
    amount = cast.amount(effect)
    for body in (yield from cast.targets(effect, amount)):
        cast.arena.heal(body, amount, cast.card.name)


def _empower(cast: Casting, effect: Effect) -> Steps[None]:
    for body in (yield from cast.targets(effect)):
        cast.arena.empower(body, effect["attack"], effect["health"], cast.card.name)


def _pay_hp(cast: Casting, effect: Effect) -> None:
    body = cast.owner.body
    cast.arena.lose_health(body, effect["amount"])
    cast.arena.tell("{} costs {} {} HP, leaving {}.", cast.card.name, body.name, effect["amount"], body.health)


def _draw(cast: Casting, effect: Effect) -> None:
    cast.arena.tell("{} has {} draw {}.", cast.card.name, cast.owner.body.name, effect["amount"])
    cast.arena.draw(cast.side, effect["amount"])


def _mill(cast: Casting, effect: Effect) -> None:
    opponent = cast.opponent
    for _ in range(min(effect["amount"], len(opponent.deck))):
        card = opponent.deck.pop()
        opponent.dead_minions += card.fields["kind"] == "minion"
        cast.arena.tell("{} has {} discard {} from their deck.", cast.card.name, opponent.body.name, card.name)


def _gain_mana(cast: Casting, effect: Effect) -> None:
    amount = cast.amount(effect)
    cast.owner.mana += amount
    cast.arena.tell("{} gives {} {} mana, making {}.", cast.card.name, cast.owner.body.name, amount, cast.owner.mana)


def _gain_ember(cast: Casting, effect: Effect) -> None:
    cast.arena.gain_ember(cast.side, cast.amount(effect), cast.card.name)


def _repeats(cast: Casting, count: int) -> Iterable[int]:
    """Each after the first is one more effect, so that a huge `count` meets the cap."""
    for index in range(count):
        if index:
            cast.arena.count_effect()
        yield index


def _add_minion(cast: Casting, name: str, stats: Effect, leaves_corpse: bool) -> None:
    attack, health, source = stats["attack"], stats["health"], cast.card.name
    cast.owner.minions.append(Body(cast.side, "minion", name, health, health, attack, None, source, leaves_corpse))
    cast.arena.tell("{} {} {} ({}/{}).", source, "raises a" if leaves_corpse else "summons", name, attack, health)


def _summon(cast: Casting, effect: Effect) -> None:
    for _ in _repeats(cast, effect["count"]):
        _add_minion(cast, effect["name"], effect, leaves_corpse=False)


def _raise(cast: Casting, effect: Effect) -> None:
    for _ in _repeats(cast, min(effect["count"], cast.start.corpses if cast.start else cast.owner.dead_minions)):
        cast.owner.dead_minions -= 1
        if cast.start:
            cast.start.corpses -= 1
        _add_minion(cast, "Zombie", cast.arena.settings["zombie"], leaves_corpse=True)


def _sacrifice(cast: Casting, effect: Effect) -> Steps[None]:
    minions = cast.within("your-minions")
    if len(minions) < effect["count"]:
        cast.is_stopped = True
        cast.arena.tell("{} has too few minions to sacrifice to {}.", cast.owner.body.name, cast.card.name)
        return
    prompt = f"Pick a minion to sacrifice to {cast.card.name}"
    for _ in _repeats(cast, effect["count"]):
        if victim := (yield from pick(cast.arena, cast.side, "sacrifice", minions, prompt)):
            minions.remove(victim)
            cast.arena.destroy(victim, "sacrificed")


def _command(cast: Casting, effect: Effect) -> Steps[None]:
    minions = [body for body in cast.within("your-minions") if body not in cast.arena.have_attacked]
    prompt = f"Pick a minion to attack for {cast.card.name}"
    for _ in _repeats(cast, min(effect["count"], len(minions))):
        yield from command_attack(cast.arena, cast.side, minions, prompt, optional=False)


def _lose(cast: Casting, effect: Effect) -> None:
    _make_lose(cast, cast.side)


def _opponent_loses(cast: Casting, effect: Effect) -> None:
    _make_lose(cast, 1 - cast.side)


def _make_lose(cast: Casting, side: int) -> None:
    cast.arena.tell("{} ends the game.", cast.card.name)
    cast.arena.losses.setdefault(side, "{} loses.")


HANDLERS: dict[str, Callable[[Casting, Effect], Steps[object] | None]] = {
    "damage": _damage,
    "drain": _drain,
    "ignite": _ignite,
    "destroy": _destroy,
    "heal": _heal,
    "pay-hp": _pay_hp,
    "draw": _draw,
    "mill": _mill,
    "gain-mana": _gain_mana,
    "gain-ember": _gain_ember,
    "summon": _summon,
    "sacrifice": _sacrifice,
    "raise": _raise,
    "command": _command,
    "empower": _empower,
    "lose": _lose,
    "opponent-loses": _opponent_loses,
}
