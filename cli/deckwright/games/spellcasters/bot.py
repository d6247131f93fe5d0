"""Plays Spellcasters by rules of thumb."""

import random
from collections.abc import Sequence

from deckwright.games.spellcasters.cards import effects_of, ember_price, mana_price
from deckwright.games.spellcasters.state import END_TURN
from deckwright.games.spellcasters.view import Figure, View
from deckwright.games.spellcasters.worth import Appraiser, worth_on_target
from deckwright.play.match import Action

# Keeps free cards from being worth infinitely much for their price.
_PRICE_OF_A_CARD = 0.7
# The bot saves up for a card that this many turns of mana would pay for.
_PATIENCE = 2


def sensible_bot(view: View, actions: Sequence[Action], chance: random.Random) -> Action:
    if actions[-1] == END_TURN:
        return _best_play(view, actions)
    named, purpose = view.named, view.purpose
    if purpose:
        return max(
            actions,
            key=lambda action: worth_on_target(purpose.effect, purpose.amount, named[action]) if action in named else 0,
        )
    if actions[0][0] == "sacrifice":
        return min(named, key=lambda action: _worth_alive(named[action]))
    return max(named, key=lambda action: _worth_as_attacker(named[action], view))


def _worth_alive(minion: Figure) -> int:
    return 2 * minion.attack + minion.health - 2 * bool(minion.card and effects_of(minion.card, "death"))


def _worth_as_attacker(minion: Figure, view: View) -> tuple[int, int]:
    """The most damage that is not wasted, from the weakest minion that deals it."""
    toughest = max((rival.health for rival in view.other.minions), default=view.other.mage.health)
    return min(minion.attack, toughest), -minion.attack


def _best_play(view: View, actions: Sequence[Action]) -> Action:
    """The most worth for the mana, which may mean ending the turn to save for it."""
    own, appraiser = view.own, Appraiser(view)
    within_reach = own.mana + _PATIENCE * view.settings["classes"][own.mage_class]["mana"]
    best: Action = END_TURN
    best_rate = 0.0
    for number, (card, _) in enumerate(view.hand, 1):
        price, is_legal = mana_price(card, own.ember, view.settings), ("play", number) in actions
        if not is_legal and not (own.mana < price <= within_reach and ember_price(card) <= own.ember):
            continue
        rate = appraiser.card(card) / (price + _PRICE_OF_A_CARD)
        if not is_legal:
            # Waiting has a price too, and a win that is paid for later may come too late.
            rate = min(rate, 100) * 0.8
        if rate > best_rate:
            best, best_rate = ("play", number) if is_legal else END_TURN, rate
    return best
