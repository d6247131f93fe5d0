"""The most that some effects could do towards a kill, whatever the board."""

import math
from dataclasses import dataclass
from functools import lru_cache

from deckwright.games.spellcasters.cards import Card, Effect
from deckwright.games.spellcasters.effects import HANDLERS
from deckwright.games.spellcasters.targeting import PICKED

AT_THE_OPPONENT = ("any", "opponent", "all-enemies")
_SUMS = (
    "damage", "hits", "mana", "ember", "draws", "mills", "commands", "minions", "boost", "fires", "removals", "growth",
)  # fmt: skip


@dataclass(slots=True, eq=False)
class Threat:
    """Amounts with a `per` are left out of the sums, and their effects kept in `scaled` with the outright wins."""

    # The card to pay for, if they are still in a hand.
    card: Card | None = None
    damage: int = 0
    # How many times Ember may add to that.
    hits: int = 0
    scaled: tuple[Effect, ...] = ()
    mana: int = 0
    ember: int = 0
    draws: int = 0
    mills: int = 0
    commands: int = 0
    minions: int = 0
    # Of the strongest of those, and what is added to any minion's.
    attack: int = 0
    boost: int = 0
    # How many targets they may set alight, as picks.
    fires: float = 0
    # How many minions (or structures) they may destroy, how many structures only, and how many minions they sacrifice.
    removals: float = 0
    razes: int = 0
    sacrifices: int = 0
    # The HP that they may cost their owner.
    backfire: float = 0
    # True if they add to what may be spent or counted, or to the attacks.
    builds: bool = False
    # The most that they add to any one thing that a `per` counts.
    growth: float = 0


@lru_cache(maxsize=4096)
def threat_of(effects: tuple[Effect, ...], card: Card | None = None) -> Threat:
    threat = Threat(card)
    for effect in effects:
        if effect.verb in HANDLERS and effect.verb != "heal":
            _add(threat, effect)
    is_open_ended = any(effect.verb == "gain-ember" for effect in threat.scaled)
    threat.growth = math.inf if is_open_ended else max(threat.ember, threat.draws, threat.minions)
    return threat


@lru_cache(maxsize=4096)
def threat_in_hand(card: Card) -> Threat | None:
    """None for a card that can do nothing for a kill but keep its owner alive or meet an `if`."""
    itself = (Effect("summon", count=1, attack=card.attack),) if card.kind == "minion" else ()
    effects = itself + card.on_play
    return threat_of(effects, card) if card.on_death or any(effect.verb != "heal" for effect in effects) else None


@lru_cache(maxsize=4096)
def at_most(deaths: tuple[tuple[Effect, ...], ...], count: int) -> Threat:
    """The most of each thing that any `count` of these death effects could give."""
    threats, best = [*map(threat_of, deaths)], Threat(builds=True)
    for name in _SUMS:
        setattr(best, name, sum(sorted([getattr(threat, name) for threat in threats], reverse=True)[:count]))
    best.attack = max([threat.attack for threat in threats])
    best.scaled = tuple([effect for threat in threats for effect in threat.scaled])
    return best


def deaths_in_reach(threats: list[Threat], deaths: list[Card], reach: int) -> tuple[float, list[Threat]]:
    """How many of their own cards these threats might kill, at `reach` targets a pick, and what that could set off."""
    count = razes = 0.0
    for threat in threats:
        count += threat.removals * reach + threat.sacrifices
        razes += threat.razes
        if threat.card and threat.card.on_death:
            deaths.append(threat.card)
    if razes and any(card.kind == "structure" for card in deaths):
        count += razes * reach
    if not count or not deaths:
        return count, []
    kinds = dict.fromkeys(deaths)
    if any(each.removals or each.razes or each.sacrifices for each in [threat_of(card.on_death) for card in kinds]):
        count = math.inf
    most = int(min(count, len(deaths)))
    effects = tuple([card.on_death for card in kinds for _ in range(min(most, deaths.count(card)))])
    return count, [at_most(effects, most)]


def _add(threat: Threat, effect: Effect) -> None:
    verb, target, amount = effect.verb, effect.target, 0 if effect.per else effect.amount
    is_harm = verb in ("damage", "drain")
    if (is_harm or verb == "destroy") and target == "structure":
        threat.razes += 1
    elif (is_harm or verb == "destroy") and target not in ("opponent", "you"):
        threat.removals += 1 if target in PICKED else math.inf
    if verb == "opponent-loses" or (effect.per and (not is_harm or target in AT_THE_OPPONENT)):
        threat.scaled += (effect,)
    if is_harm and target in AT_THE_OPPONENT:
        threat.damage += amount
        threat.hits += 1
    elif verb == "lose" or (is_harm and target == "you"):
        threat.backfire = math.inf
    elif verb == "pay-hp":
        threat.backfire += amount
    elif not is_harm and verb not in ("destroy", "opponent-loses"):
        threat.builds = True
    match verb:
        case "gain-mana":
            threat.mana += amount
        case "gain-ember":
            threat.ember += amount
        case "draw":
            threat.draws += amount
        case "mill":
            threat.mills += amount
        case "command":
            threat.commands += effect.count
        case "summon" | "raise":
            threat.minions += effect.count
            threat.attack = max(threat.attack, effect.attack)
        case "empower":
            threat.boost += effect.attack
        case "ignite":
            threat.fires += 1 if target in PICKED else math.inf
        case "sacrifice":
            threat.sacrifices += effect.count
