"""Plays Spellcasters by rules of thumb."""

import random
from collections.abc import Sequence

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Effect, mana_price
from deckwright.games.spellcasters.match import Spellcasters
from deckwright.games.spellcasters.state import END_TURN, PASS, Aim, Body, Question, Strike
from deckwright.games.spellcasters.worth import Appraiser, worth_on_target
from deckwright.play.match import MatchBot

# Keeps free cards from being worth infinitely much for their price.
_PRICE_OF_A_CARD = 0.7
# The bot saves up for a card that this many turns of mana would pay for.
_PATIENCE = 2
_ATTACK = Effect("damage")


class SensibleBot(MatchBot):
    """It reads the match itself, since copying it for a view would take longer than deciding."""

    def move(self, match: Spellcasters, actions: Sequence[Action], chance: random.Random) -> Action:
        return _rule_of_thumb(match.arena)


def _rule_of_thumb(arena: Arena) -> Action:
    question, bodies = arena.question, arena.bodies
    assert question
    side = question.side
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
    toughest = max([bodies[each].health for each in arena.players[1 - side].minions or (1 - side,)])
    return max(minions, key=lambda action: (min(minions[action].attack, toughest), -minions[action].attack))


def _worth_alive(minion: Body) -> int:
    return 2 * minion.attack + minion.health - (2 if minion.card and minion.card.on_death else 0)


def _best_target(arena: Arena, question: Question, effect: Effect, amount: int) -> Action:
    best: Action = PASS
    most = float("-inf")
    for action, each in question.answers.items():
        worth = 0 if each is None else worth_on_target(effect, amount, arena.bodies[each], question.side)
        if worth > most:
            best, most = action, worth
    return best


def _best_play(arena: Arena, question: Question) -> Action:
    """The most worth for the mana, which may mean ending the turn to save for it."""
    own, settings, appraiser = arena.players[question.side], arena.settings, Appraiser(arena, question.side)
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
