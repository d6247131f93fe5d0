"""A generous estimate of a turn's damage, which spares the bot a search in most turns."""

from collections.abc import Sequence

from deckwright.engine import Piece
from deckwright.games.warframe.bot.appraisal import Appraisal, appraise_card, appraise_effects
from deckwright.games.warframe.cephalons import powers
from deckwright.games.warframe.location import Boost, Unit
from deckwright.games.warframe.targeting import taunts
from deckwright.games.warframe.view import View

# Allows for the statuses that a card has or will gain, where they make it take more damage.
_VULNERABLE = frozenset({"extra_damage", "extra_health_damage", "extra_melee_damage", "critical_chance"})
_SLACK = 2
# With these, a card may die however sturdy it is, or be passed by.
_UPSETS = frozenset({"dies_with_enemies", "attacks_own_operator", "avoids_giver", "reflects", "death_damage", "kill"})


def is_within_reach(view: View, cards: Sequence[Piece], with_ultimate: bool) -> bool:
    """False only if the other operator survives a turn without luck, whichever of these cards are played."""
    own, other, settings = view.own, view.other, view.settings
    parts = _at_hand(view, cards, with_ultimate)
    damage, boost, repeats = 0.0, 1.0, 0
    effects: set[str] = set()
    for unit in other.units:
        if unit.effects:
            effects.update(unit.effects)
    for unit in own.units:
        repeats += unit.extra_attacks
        if unit.effects:
            effects.update(unit.effects)
        if unit.boosts:
            boost = max(boost, _product(unit.boosts))
    if own.boosts:
        boost *= _product(own.boosts)
    enemies = len(other.units)
    for part in parts:
        damage += part.damage + enemies * part.area_damage
        for aid in part.aids:
            match aid["do"]:
                case "extra-damage":
                    boost *= 1 + aid["amount"] / 100
                case "extra-attacks":
                    repeats += aid["amount"] * (len(parts) if aid["to"] == "allies" else 1)
                case "status":
                    effects.update(settings["statuses"][aid["status"]])
                case "revive":
                    parts += [appraise_card(card).on_turn._replace(aids=()) for _, card in own.fallen + other.fallen]
                case verb:
                    effects.add(verb)
    boost *= (2 if "acts_twice" in effects else 1) * (_SLACK if "damage_bonus" in effects else 1)
    repeated = repeats and repeats * max([part.damage + enemies * part.area_damage for part in parts], default=0)
    damage = boost * (damage + repeated)

    syndicate, needed = settings["syndicate_effect"], float(other.operator.points["health"])
    charge = own.charge if view.priority is not None else own.charge + damage * _SLACK
    strikes = charge // syndicate["every"] * syndicate["damage"]
    needed -= strikes
    if own.cephalon:
        deaths = own.losses + other.losses - own.rewarded.losses - own.rewarded.enemy_losses + len(parts) + enemies
        needed -= deaths * powers(settings, own).get("death_damage", 0)
    if "attacks_own_operator" in effects:
        needed -= _SLACK * sum(appraise_card(unit.card).on_turn.damage for unit in other.units)
    if damage < needed:
        return False
    if effects & _UPSETS or _past_cards([part.unblockable_damage for part in parts], boost, repeats) >= needed:
        return True
    # The cards in the way have to die first: the taunting ones, or all of them if Attackers must help.
    blockers = [unit for unit in other.units if not unit.statuses.keys() & {"Flying", "Invisible"}]
    if _past_cards([part.operator_damage for part in parts], boost, repeats) >= needed:
        blockers = [unit for unit in blockers if taunts(unit)]
    weakness = float(max(1, settings["strong_multiplier"])) * (_SLACK if effects & _VULNERABLE else 1)
    return bool(damage >= needed + sum(max(0, _unavoidable(unit) / weakness - strikes) for unit in blockers))


def _past_cards(amounts: list[float], boost: float, repeats: int) -> float:
    return boost * (sum(amounts) + repeats * max(amounts, default=0))


def _unavoidable(unit: Unit) -> int:
    """Shields can be skipped or stripped."""
    return unit.points["health"] + unit.points["overguard"]


def _product(boosts: tuple[Boost, ...]) -> float:
    product = 1.0
    for boost in boosts:
        product *= 1 + boost.percent / 100
    return product


def _at_hand(view: View, cards: Sequence[Piece], with_ultimate: bool) -> list[Appraisal]:
    own, settings, parts = view.own, view.settings, []
    for unit in own.units:
        parts.append(appraise_card(unit.card).on_turn)
    for card, _ in own.chosen:
        parts.append(appraise_card(card).first_turn)
    for card in cards:
        parts.append(appraise_card(card).first_turn)
    if settings["map"]:
        parts += [appraise_effects(settings["maps"][settings["map"]])] * (len(parts) - len(own.units))
    if with_ultimate:
        parts.append(appraise_effects(settings["schools"][own.school]))
    return parts
