"""The bot's guess at what cards and targets are worth, in points of a player's HP."""

from deckwright.games.spellcasters.cards import Effect, ember_price, extra_damage, extra_targets, is_met, mana_price
from deckwright.games.spellcasters.targeting import PICKED
from deckwright.games.spellcasters.view import Figure, View
from deckwright.play.match import Piece

_WIN = 10_000.0
_MANA = 2.5
_EMBER = 1.5
# No card in play is reckoned to last more turns than this.
_FARTHEST_SIGHT = 6
# Below these, the bot spends no more HP, and draws no more cards than it must.
_LOW_HP = 25
_LOW_DECK = 12


def worth_on_target(effect: Effect, amount: int, figure: Figure) -> float:
    verb, sign = effect["do"], 1 if figure.is_own else -1
    if verb == "heal":
        urgency = 0.5 if figure.kind != "player" else 1.5 if figure.health < _LOW_HP else 0.8
        return sign * urgency * min(amount, figure.full_health - figure.health)
    if verb == "empower":
        return float(sign * (2 * effect["attack"] + effect["health"] / 2) * (1 + min(figure.health, 10) / 50))
    if verb == "destroy":
        return -sign * _worth_standing(figure)
    if verb == "ignite":
        turns: int = min(effect["turns"], -(-figure.health // amount))
        return -sign * min(amount * turns, figure.health) + _EMBER * turns
    if figure.kind == "player":
        harm = _WIN if amount >= figure.health else amount
    else:
        harm = _worth_standing(figure) * (1 if amount >= figure.health else amount / figure.health * 0.6)
    return -sign * harm + (0.6 * min(amount, figure.health) if verb == "drain" and not figure.is_own else 0)


def _worth_standing(figure: Figure) -> float:
    return 2.2 * figure.attack + figure.health / 3 + 4 * (figure.kind == "structure")


class Appraiser:
    def __init__(self, view: View) -> None:
        self._view = view
        own, other = view.own, view.other
        self._commands: int = view.settings["classes"][own.mage_class]["commands"]
        self._sight = min(_FARTHEST_SIGHT, 1 + min(own.mage.health, other.mage.health) / 10)
        self._reach = {
            "any": (other.mage, *other.minions, *other.structures, own.mage, *own.minions),
            "opponent": (other.mage,),
            "you": (own.mage,),
            "minion": other.minions + own.minions,
            "structure": other.structures + own.structures,
            "enemy-minions": other.minions,
            "your-minions": own.minions,
            "all-minions": other.minions + own.minions,
            "all-enemies": (other.mage, *other.minions),
        }

    def card(self, card: Piece) -> float:
        fields, view = card.fields, self._view
        worth, turns = -_EMBER * ember_price(card), min(self._sight, fields.get("duration") or _FARTHEST_SIGHT)
        if fields["kind"] == "minion":
            worth += self._minion(fields)
        for effect in fields.get("effects") or ():
            if isinstance(effect, str) or ("if" in effect and not self._would_meet(card, effect)):
                continue
            if effect["when"] == "play":
                if effect["do"] == "sacrifice" and len(view.own.minions) < effect["count"]:
                    break
                worth += self._effect(card, effect)
            elif effect["do"] == "lose":
                # A debt is worth taking on only if the match should be over before it falls due.
                worth -= _WIN * (view.other.mage.health > 7 * (fields.get("duration") or 0))
            else:
                times = turns if effect["when"] == "resource" else 0.6
                worth += times * min(self._effect(card, effect), _WIN / 100)
        return worth

    def _would_meet(self, card: Piece, effect: Effect) -> bool:
        view, held = self._view, self._view.holdings
        mana = max(0, held["mana"] - mana_price(card, held["ember"], view.settings))
        paid = {"hand": held["hand"] - 1, "mana": mana, "ember": held["ember"] - ember_price(card)}
        return is_met(effect["if"], {**held, **paid})

    def _minion(self, stats: Effect) -> float:
        has_command = len(self._view.own.minions) <= self._commands > 0
        attacks = min(self._sight, 2.5) if has_command else 0.7 * bool(self._commands)
        return float(attacks * (stats.get("attack") or 0) + (stats.get("health") or 0) / 2)

    def _effect(self, card: Piece, effect: Effect) -> float:
        view, own, verb = self._view, self._view.own, effect["do"]
        amount: int = effect.get("amount", 0)
        if per := effect.get("per"):
            amount *= max(0, view.holdings[per] - (per == "hand") - ember_price(card) * (per == "ember"))
        if "target" in effect:
            return self._on_targets(card, effect, amount)
        count: int = effect.get("count", 0)
        match verb:
            case "gain-mana":
                return _MANA * amount if self._sight > 2 or effect["when"] == "play" else amount
            case "gain-ember":
                return amount * (_EMBER if own.ember < view.settings["ember_thresholds"]["half_mana"] else 0.7)
            case "draw":
                return -_WIN if own.cards_in_deck - amount < _LOW_DECK else amount * (3 if len(view.hand) < 4 else 1.5)
            case "mill":
                return amount * (3 if view.other.cards_in_deck < _LOW_DECK else 0.5)
            case "pay-hp":
                return -_WIN if own.mage.health - amount < _LOW_HP else -0.7 * amount
            case "summon":
                return count * self._minion(effect)
            case "raise":
                corpses = own.dead_minions + (effect["when"] != "play")
                return min(count, corpses) * self._minion(view.settings["zombie"])
            case "sacrifice":
                return -sum(sorted(map(_worth_standing, own.minions))[:count])
            case "command":
                return sum(sorted(minion.attack for minion in own.minions if not minion.has_attacked)[-count:])
        return {"lose": -2 * _WIN, "opponent-loses": _WIN}.get(verb, 0)

    def _on_targets(self, card: Piece, effect: Effect, amount: int) -> float:
        ember, settings = self._view.own.ember, self._view.settings
        if amount and effect["do"] in ("damage", "drain"):
            amount += extra_damage(card, ember, settings)
        worths = [worth_on_target(effect, amount, figure) for figure in self._reach.get(effect["target"], ())]
        if effect["target"] not in PICKED or not worths:
            return sum(worths)
        best, *others = sorted(worths, reverse=True)
        return best + sum([worth for worth in others[: extra_targets(card, ember, settings)] if worth > 0])
