"""What one player may see of a Warframe match, and that as lines for a terminal."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from deckwright.engine import BoardLine, Piece
from deckwright.games.warframe.arena import LAYERS, Arena, Player, Unit, abilities_of
from deckwright.games.warframe.attacks import is_for_the_operator, taunts
from deckwright.games.warframe.cephalons import powers, price
from deckwright.model.values import numeral, show


class View(NamedTuple):
    """Copies of both players, with no draw pile, and with nothing of the other's hand or choices."""

    own: Player
    other: Player
    # The other's count includes the cards that they have chosen for this round.
    others_hand_size: int
    deck_sizes: tuple[int, int]
    priority: int
    settings: Mapping[str, Any]
    # What each side's ultimate does, in words.
    ultimates: list[str]


def view_of(arena: Arena, side: int, ultimates: list[str]) -> View:
    own, other = arena.players[side].copy(), arena.players[1 - side].copy()
    hand_size, deck_sizes = len(other.hand) + len(other.chosen), (len(own.deck), len(other.deck))
    own.deck, other.deck, other.hand, other.chosen = [], [], [], []
    other.uses_ultimate, other.plays_this_turn = False, 0
    return View(own, other, hand_size, deck_sizes, arena.priority, arena.settings, ultimates)


def board(view: View) -> list[BoardLine]:
    own, settings = view.own, view.settings
    top = [f"Map: {settings['map']}"] if settings["map"] else []
    first = own if view.priority == own.operator.side else view.other
    top.append(f"{first.name} has priority. Plays stay hidden until both players have chosen.")
    lines: list[BoardLine] = [[(text, None)] for text in top]
    sizes = (view.others_hand_size, view.deck_sizes[1]), (len(own.hand), view.deck_sizes[0])
    for player, (in_hand, in_deck) in zip((view.other, own), sizes, strict=True):
        lines += [[(text, None)] for text in _heading(player, in_hand, in_deck, view)]
        for unit in player.units:
            lines += _card_lines("  ", unit.card, [_points(unit), *_marks(unit)])
    for card, _ in own.chosen:
        lines += _card_lines("  Chosen: ", card, _printed(card))
    lines.append([("Your hand", None)])
    for number, card in enumerate(own.hand, 1):
        lines += _card_lines(f"  [{number}] ", card, [f"costs {numeral(price(settings, own, card))}", *_printed(card)])
    return lines


def _heading(player: Player, in_hand: int, in_deck: int, view: View) -> list[str]:
    settings = view.settings
    school, boosts = settings["schools"][player.school], [f"+{boost.percent}% damage" for boost in player.boosts]
    lines = [
        f"{player.name}: {', '.join([_points(player.operator), *boosts])}, {numeral(player.unspent)} credits"
        f" (+{player.income}), {in_hand} in hand, {in_deck} in deck",
        f"  energy {player.energy}/{settings['operator']['max_energy']} for {school['ultimate']}"
        f" ({view.ultimates[player.operator.side].removesuffix('.')});"
        f" {player.syndicate} {player.charge}/{settings['syndicate_effect']['every']}",
    ]
    return [*lines, f"  {player.cephalon} ({_brief(powers(settings, player))})"] if player.cephalon else lines


def _card_lines(start: str, card: Piece, details: list[str]) -> list[BoardLine]:
    role, faction, health_type = (card.fields[key] for key in ("class", "faction", "health_type"))
    kinds = [role, faction, f"{health_type} health" if health_type and health_type != faction else None]
    title = f"{card.name} ({', '.join(filter(None, kinds))})"
    line: BoardLine = [(start, None), (title, role), (f"  {', '.join(details)}", None)]
    attacks = [each for key in ("on_play", "on_turn") for each in abilities_of(card, key) if each["do"] == "damage"]
    by_class = [each for each in attacks if not each.get("at") and is_for_the_operator(role, each)]
    aim = "Hits" if len(by_class) == len(attacks) else "Attacks that name no target hit"
    words = f"{card.wording} {aim} the operator unless taunted." if by_class else card.wording
    return [line, [(f"      {words.strip()}", None)]] if words else [line]


def _printed(card: Piece) -> list[str]:
    points = [f"{layer} {card.fields[layer]}" for layer in reversed(LAYERS) if card.fields.get(layer)]
    return [*points, *(card.fields.get("status_effects") or ())]


def _points(unit: Unit) -> str:
    most, points = unit.maximum, unit.points
    parts = [f"{layer} {points[layer]}/{most[layer]}" for layer in ("health", "shields") if most[layer]]
    return ", ".join([*parts, f"overguard {points['overguard']}"] if points["overguard"] else parts)


def _marks(unit: Unit) -> list[str]:
    marks = ["taunts"] if unit.role == "Tank" and taunts(unit) else []
    marks += [status if len(stacks) == 1 else f"{status} ×{len(stacks)}" for status, stacks in unit.statuses.items()]
    marks += [f"+{boost.percent}% damage" for boost in unit.boosts]
    return [*marks, f"extra attacks {unit.extra_attacks}"] if unit.extra_attacks else marks


def _brief(value: Any) -> str:
    """A row of the ruleset's tables, which no card words."""
    if isinstance(value, list):
        return ", ".join(map(_brief, value))
    if not isinstance(value, Mapping):
        return show(value)
    words = [
        _brief(part) if key in ("do", "amount", "status") else f"{key.replace('_', ' ')} {_brief(part)}"
        for key, part in value.items()
        if part is not False and (key, part) not in (("stacks", 1), ("count", 1))
    ]
    return (" " if "do" in value else ", ").join(words)
