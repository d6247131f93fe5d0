"""Plays Spellcasters by rules of thumb. Worth is reckoned in points of a player's HP."""

import random
from collections.abc import Sequence

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import END_TURN, PASS, Aim, Arena, Body, Question, Strike
from deckwright.games.spellcasters.cards import Card, Effect, extra_damage, extra_targets, mana_price
from deckwright.games.spellcasters.effects import HANDLERS, PICKED, reach
from deckwright.games.spellcasters.match import Spellcasters
from deckwright.play.match import MatchBot

# Keeps free cards from being worth infinitely much for their price.
_PRICE_OF_A_CARD = 0.7
# The bot saves up for a card that this many turns of mana would pay for.
_PATIENCE = 2
_ATTACK = Effect("damage")

_WIN = 10_000.0
_MANA = 2.5
_EMBER = 1.5
# No card in play is reckoned to last more turns than this.
_FARTHEST_SIGHT = 6
# Below these, the bot spends no more HP, and draws no more cards than it must.
_LOW_HP = 25
_LOW_DECK = 12


class SensibleBot(MatchBot):
    """It reads the match itself, since copying it for a view would take longer than deciding."""

    def move(self, match: Spellcasters, actions: Sequence[Action], chance: random.Random) -> Action:
        arena = match.arena
        question, bodies = arena.question, arena.bodies
        assert question
        match question.task:
            case None:
                return _best_play(arena, question)
            case Aim(_, effect, amount):
                return _best_target(arena, question, effect, amount)
            case Strike(attacker):
                return _best_target(arena, question, _ATTACK, bodies[attacker].attack)
        minions = {action: bodies[each] for action, each in question.answers.items() if each is not None}
        if question.verb == "sacrifice":
            return min(minions, key=lambda action: _worth_alive(minions[action]))
        # The most damage that is not wasted, from the weakest minion that deals it.
        enemy = 1 - question.side
        toughest = max([bodies[each].health for each in arena.players[enemy].minions or (enemy,)])
        return max(minions, key=lambda action: (min(minions[action].attack, toughest), -minions[action].attack))


def _worth_alive(minion: Body) -> int:
    return 2 * minion.attack + minion.health - (2 if minion.card and minion.card.on_death else 0)


def _best_target(arena: Arena, question: Question, effect: Effect, amount: int) -> Action:
    best: Action = PASS
    most = float("-inf")
    for action, each in question.answers.items():
        worth = 0 if each is None else _worth_on_target(effect, amount, arena.bodies[each], question.side)
        if worth > most:
            best, most = action, worth
    return best


def _best_play(arena: Arena, question: Question) -> Action:
    """The most worth for the mana, which may mean ending the turn to save for it."""
    own, settings, appraiser = arena.players[question.side], arena.settings, _Appraiser(arena, question.side)
    within_reach = own.mana + _PATIENCE * settings["classes"][own.mage_class]["mana"]
    is_repriced = own.ember >= settings["ember_thresholds"]["half_mana"]
    best: Action = END_TURN
    best_rate = 0.0
    for number, card in enumerate(own.stacks(), 1):
        price = mana_price(card, own.ember, settings) if is_repriced else card.mana
        is_legal = ("play", number) in question.answers
        if not is_legal and not (own.mana < price <= within_reach and card.ember <= own.ember):
            continue
        rate = appraiser.card(card) / (price + _PRICE_OF_A_CARD)
        if not is_legal:
            # Waiting has a price too, and a win that is paid for later may come too late.
            rate = min(rate, 100) * 0.8
        if rate > best_rate:
            best, best_rate = ("play", number) if is_legal else END_TURN, rate
    return best


def _worth_on_target(effect: Effect, amount: int, body: Body, side: int) -> float:
    verb, health, sign = effect.verb, body.health, 1 if body.side == side else -1
    if verb in ("damage", "drain"):
        if body.kind == "player":
            harm = _WIN if amount >= health else amount
        else:
            harm = _worth_standing(body) * (1 if amount >= health else amount / health * 0.6)
        return -sign * harm + (0.6 * min(amount, health) if verb == "drain" and sign < 0 else 0)
    if verb == "heal":
        urgency = 0.5 if body.kind != "player" else 1.5 if health < _LOW_HP else 0.8
        return sign * urgency * min(amount, body.full_health - health)
    if verb == "empower":
        return sign * (2 * effect.attack + effect.health / 2) * (1 + min(health, 10) / 50)
    if verb == "destroy":
        return -sign * _worth_standing(body)
    turns = min(effect.turns, -(-health // (amount or 1)))
    return -sign * min(amount * turns, health) + _EMBER * turns


def _worth_standing(body: Body) -> float:
    return 2.2 * body.attack + body.health / 3 + (4 if body.kind == "structure" else 0)


class _Appraiser:
    """Of the cards in one player's hand, in their Play phase."""

    def __init__(self, arena: Arena, side: int) -> None:
        self._arena, self._side, self._own = arena, side, arena.players[side]
        self._commands: int = arena.settings["classes"][self._own.mage_class]["commands"]
        self._sight = min(_FARTHEST_SIGHT, 1 + min(arena.bodies[0].health, arena.bodies[1].health) / 10)

    def card(self, card: Card) -> float:
        worth = -_EMBER * card.ember
        if card.kind == "minion":
            worth += self._minion(card.attack, card.health)
        for effect in card.effects:
            if effect.verb not in HANDLERS or (effect.needs and not self._would_meet(card, effect)):
                continue
            if effect.when == "play":
                if effect.verb == "sacrifice" and len(self._own.minions) < effect.count:
                    break
                worth += self._effect(card, effect)
            elif effect.verb == "lose":
                # A debt is worth taking on only if the match should be over before it falls due.
                worth -= _WIN if self._arena.bodies[1 - self._side].health > 7 * (card.duration or 0) else 0
            else:
                times = min(self._sight, card.duration or _FARTHEST_SIGHT) if effect.when == "resource" else 0.6
                worth += times * min(self._effect(card, effect), _WIN / 100)
        return worth

    def _once_paid(self, card: Card, name: str) -> int:
        held = self._arena.held(self._side, name)
        if name == "mana":
            return max(0, held - mana_price(card, self._own.ember, self._arena.settings))
        return held - (1 if name == "hand" else card.ember if name == "ember" else 0)

    def _would_meet(self, card: Card, effect: Effect) -> bool:
        return all(self._once_paid(card, name) >= least for name, least in effect.needs)

    def _minion(self, attack: int, health: int) -> float:
        has_command = len(self._own.minions) <= self._commands > 0
        attacks = min(self._sight, 2.5) if has_command else 0.7 if self._commands else 0
        return attacks * attack + health / 2

    def _effect(self, card: Card, effect: Effect) -> float:
        amount = effect.amount * self._once_paid(card, effect.per) if effect.per else effect.amount
        if effect.target:
            return self._on_targets(card, effect, amount)
        arena, own, count = self._arena, self._own, effect.count
        match effect.verb:
            case "gain-mana":
                return _MANA * amount if self._sight > 2 or effect.when == "play" else amount
            case "draw":
                return -_WIN if len(own.deck) - amount < _LOW_DECK else amount * (3 if len({*own.hand}) < 4 else 1.5)
            case "gain-ember":
                return amount * (_EMBER if own.ember < arena.settings["ember_thresholds"]["half_mana"] else 0.7)
            case "mill":
                return amount * (3 if len(arena.players[1 - self._side].deck) < _LOW_DECK else 0.5)
            case "pay-hp":
                return -_WIN if arena.bodies[self._side].health - amount < _LOW_HP else -0.7 * amount
            case "summon":
                return count * self._minion(effect.attack, effect.health)
            case "raise":
                corpses, zombie = own.dead_minions + (effect.when != "play"), arena.settings["zombie"]
                return min(count, corpses) * self._minion(zombie["attack"], zombie["health"])
            case "sacrifice":
                return -sum(sorted([_worth_standing(arena.bodies[each]) for each in own.minions])[:count])
            case "command":
                attacks = [arena.bodies[each].attack for each in own.minions if each not in arena.have_attacked]
                return sum(sorted(attacks)[-count:])
        return {"lose": -2 * _WIN, "opponent-loses": _WIN}.get(effect.verb, 0)

    def _best_hit(self, amount: int) -> float:
        """The highest `_worth_on_target` of plain damage: the commonest effect, so it has a quick way of its own."""
        bodies, enemy = self._arena.bodies, self._arena.players[1 - self._side]
        best = _WIN if amount >= bodies[1 - self._side].health else amount
        for each in enemy.minions + enemy.structures:
            health, attack = (body := bodies[each]).health, body.attack
            worth = 2.2 * attack + health / 3 + (4 if body.kind == "structure" else 0)
            if worth > best and (worth := worth if amount >= health else worth * (amount / health * 0.6)) > best:
                best = worth
        return best

    def _on_targets(self, card: Card, effect: Effect, amount: int) -> float:
        arena, side, ember, target = self._arena, self._side, self._own.ember, effect.target
        if is_harm := effect.verb in ("damage", "drain"):
            amount += extra_damage(card, ember, arena.settings) if amount else 0
            if effect.verb == "damage" and target == "any" and not extra_targets(card, ember, arena.settings):
                return self._best_hit(amount)
        if target in ("opponent", "you"):
            return _worth_on_target(effect, amount, arena.bodies[side if target == "you" else 1 - side], side)
        ids = reach(arena, side, target)
        if is_harm and target == "any":
            # The enemy's come first, and one of them is always a better target.
            ids = ids[: ids.index(side)]
        worths = [_worth_on_target(effect, amount, arena.bodies[each], side) for each in ids]
        if target not in PICKED or not worths:
            return sum(worths)
        if not (extra := extra_targets(card, ember, arena.settings)):
            return max(worths)
        best, *others = sorted(worths, reverse=True)
        return best + sum([worth for worth in others[:extra] if worth > 0])
