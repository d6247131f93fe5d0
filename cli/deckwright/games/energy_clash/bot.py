"""Plays Energy Clash by rules of thumb."""

import random
from collections.abc import Sequence

from deckwright.engine import Action
from deckwright.games.energy_clash.match import END_TURN, OPPONENT, View, damage_between, refund

# However long a match may still last, a card on the field is reckoned to attack no more often than this.
_FARTHEST_SIGHT = 4


def sensible_bot(view: View, actions: Sequence[Action], chance: random.Random) -> Action:
    """Attacks first, since a loss makes room on the field; then deploys the most attack for the energy."""
    if attacks := [action for action in actions if action[0] == "attack"]:
        if sum(unit.card.fields["attack"] for unit in view.own.units if not unit.resting) >= view.other.life:
            return next(action for action in attacks if action[2] == OPPONENT)
        sight = _turns_left(view)
        return max(attacks, key=lambda action: _worth_of_attack(view, action, sight))
    if deploys := [action for action in actions if action[0] == "deploy"]:
        return max(deploys, key=lambda action: _worth_of_deploying(view, action))
    burns = [action for action in actions if action[0] == "burn"]
    if burns and _is_worth_burning(view):
        return max(burns, key=lambda action: view.hand[action[1] - 1].cost)
    return END_TURN


def _is_worth_burning(view: View) -> bool:
    """If the next draw would be lost, or if the dearer cards would pay for the cheapest."""
    most, settings = view.settings.get("max_hand"), view.settings
    if most is not None and len(view.hand) + settings["cards_per_turn"] > most:
        return True
    cheapest, *others = sorted(view.hand, key=lambda card: card.cost)
    has_room: bool = len(view.own.units) < settings["field_size"]
    return has_room and cheapest.cost <= view.own.energy + sum(refund(card, settings) for card in others)


def _turns_left(view: View) -> float:
    """Until one of the players falls, if both do nothing but attack each other."""
    races = [(view.other.life, view.own.units), (view.own.life, view.other.units)]
    return min(
        _FARTHEST_SIGHT,
        *(float(life) / (sum(unit.card.fields["attack"] for unit in units) or 1) + 1 for life, units in races),
    )


def _worth_of_attack(view: View, action: Action, sight: float) -> float:
    """In points of a player's life: damage dealt now, and attacks that either side will not get to make."""
    unit = view.own.units[action[1] - 1]
    if action[2] == OPPONENT:
        return float(unit.card.fields["attack"])
    rival = view.other.units[action[2] - 1]

    def share_lost(damage: float, life: float) -> float:
        return 1 if damage >= life else damage / life / 2

    spared = share_lost(float(damage_between(unit.card, rival.card, view.settings)), float(rival.life))
    given_up = share_lost(float(damage_between(rival.card, unit.card, view.settings)), float(unit.life))
    return float(sight * (spared * rival.card.fields["attack"] - given_up * unit.card.fields["attack"]))


def _worth_of_deploying(view: View, action: Action) -> float:
    card = view.hand[action[1] - 1]
    # With energy to spare for each free place, a card's strength matters more than its price.
    spare = view.own.energy / (view.settings["field_size"] - len(view.own.units))
    return float((card.fields["attack"] + card.fields["life"] / 4) / max(card.cost, spare, 1))
