"""The moves that the search for a kill tries: not those that cannot help, or that another does as well as."""

from collections.abc import Hashable

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.bot.threat import threat_in_hand
from deckwright.games.spellcasters.cards import Card, Effect
from deckwright.games.spellcasters.state import PASS, Aim, Body, Muster, Question

_HARMS = ("damage", "drain", "destroy")


def worth_trying(arena: Arena) -> list[Action]:
    """The likeliest come first."""
    question = arena.question
    assert question
    scene = _Scene(arena, question.side)
    if question.task is None:
        stacks = arena.players[question.side].stacks()
        cards = {action: stacks[index] for action, index in question.answers.items() if index is not None}
        return sorted([each for each in cards if scene.has_use(cards[each])], key=lambda each: _delay(cards[each]))
    named = {action: arena.bodies[each] for action, each in question.answers.items() if each is not None}
    passing: list[Action] = [PASS] if PASS in question.answers else []
    if question.verb == "attack":
        return _attackers(arena, question, named, scene) + passing
    task = question.task
    is_harm = not isinstance(task, Muster) and (not isinstance(task, Aim) or task.effect.verb in _HARMS)
    unlike: dict[Hashable, Action] = {}
    for action, body in named.items():
        if is_harm and not scene.is_worth_harming(body):
            # One such is kept, since a target must be picked.
            unlike.setdefault(body.id == question.side, action)
        else:
            unlike.setdefault((body._replace(id=0), body.id in arena.have_attacked), action)
    return [*unlike.values(), *passing]


class _Scene:
    """Which things could matter, going by the effects that may still happen this turn."""

    def __init__(self, arena: Arena, side: int) -> None:
        self._arena, self._side = arena, side
        player = arena.players[side]
        self._own = [effect for card in player.hand for effect in card.on_play]
        self._own += [effect for _, effects in arena.resolving for effect in effects]
        dying = {*player.hand, *[body.card for body in arena.bodies.values()], *[card for _, card in arena.dying]}
        self._deaths = [effect for card in dying if card for effect in card.on_death]
        effects = self._own + self._deaths
        self._counted = {effect.per for effect in effects} | {name for each in effects for name, _ in each.needs}
        self.commands = sum([effect.count for effect in effects if effect.verb == "command"])
        self._sacrifices = sum([effect.count for effect in effects if effect.verb == "sacrifice"])
        self._counts_dead = not self._counted.isdisjoint(("dead-minion", "dead-minions"))
        enemy = [arena.bodies[each].card for each in arena.players[1 - side].minions]
        self.has_traps = any(card and card.on_death for card in enemy)

    def is_worth_harming(self, body: Body) -> bool:
        if body.kind == "player":
            return body.side != self._side
        if body.card and body.card.on_death:
            return True
        if body.kind == "structure":
            return "structures" in self._counted
        if body.side == self._side:
            return self._counts_dead or bool(self.commands)
        task = self._arena.question and self._arena.question.task
        return bool(self.commands or self._arena.commands_left or not isinstance(task, Aim))

    def has_use(self, card: Card) -> bool:
        if not self._counted.isdisjoint(("hp", "structures", "minion", "minions")):
            return True
        for effect in card.on_play + card.on_death:
            if effect.verb == "heal":
                if self.has_traps or any(each.verb == "pay-hp" or each.target == "you" for each in self._harms()):
                    return True
            elif effect.verb == "draw":
                if "hand" in self._counted:
                    return True
            elif effect.verb not in ("summon", "raise"):
                return True
        return bool((threat := threat_in_hand(card)) and self._wants_a_minion(card, threat.attack))

    def _harms(self) -> list[Effect]:
        return [effect for effect in self._own + self._deaths if effect.verb != "heal"]

    def _wants_a_minion(self, card: Card, attack: int) -> bool:
        """True if there are too few to command, sacrifice or kill, or a new one would be a stronger attacker."""
        arena = self._arena
        minions = arena.players[self._side].minions
        ready = sorted([arena.bodies[each].attack for each in minions if each not in arena.have_attacked])
        spent = self._sacrifices + (len(self._own) if self._counts_dead else 0)
        if len(minions) < spent or (self.commands and len(ready) < self.commands + self._sacrifices):
            return True
        attack = max(attack, arena.settings["zombie"]["attack"], *[effect.attack for effect in card.on_death])
        return bool(self.commands) and attack > ready[-self.commands]


def _attackers(arena: Arena, question: Question, named: dict[Action, Body], scene: _Scene) -> list[Action]:
    """One of each strength, since attacking costs a minion nothing. With no enemy minion in the way, the strongest."""
    by_attack = {body.attack: action for action, body in named.items()}
    guards = len(arena.players[1 - question.side].minions)
    if not guards:
        return [by_attack[max(by_attack)]]
    if PASS in question.answers and guards >= arena.commands_left and not scene.commands and not scene.has_traps:
        return []
    return [by_attack[attack] for attack in sorted(by_attack, reverse=True)]


def _delay(card: Card) -> tuple[bool, float]:
    """The hardest hitters come first, which keeps the kill short."""
    threat = threat_in_hand(card)
    return (not (threat.scaled or threat.commands), -threat.damage / (card.mana + 1)) if threat else (True, 1)
