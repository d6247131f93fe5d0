"""A Warframe match as lines for a terminal."""

from deckwright.games.warframe.location import LAYERS, Ability, abilities_of
from deckwright.games.warframe.view import Figure, Seat, View
from deckwright.model.values import numeral
from deckwright.play.match import BoardLine, Piece


def board(view: View) -> list[BoardLine]:
    lines: list[BoardLine] = [[(f"Map: {view.settings['map']}", None)]] if view.settings["map"] else []
    for seat in (view.other, view.own):
        lines += [[(text, None)] for text in _heading(seat, view)]
        for unit in seat.units:
            lines.append(_card_line("  ", unit.card, [_points(unit), *_marks(unit)], _does(unit.card, "on_turn")))
    lines.append([("Your hand", None)])
    for number, card in enumerate(view.hand, 1):
        points = [f"{layer} {card.fields[layer]}" for layer in reversed(LAYERS) if card.fields.get(layer)]
        details = [f"costs {numeral(card.cost)}", *points, *(card.fields.get("status_effects") or ())]
        lines.append(_card_line(f"  [{number}] ", card, details, _does(card, "on_play") + _does(card, "on_turn")))
    return lines


def _heading(seat: Seat, view: View) -> list[str]:
    school, settings = view.settings["schools"][seat.school], view.settings
    ultimate = ", ".join(_brief(effect) for effect in school["effects"] if not isinstance(effect, str))
    return [
        f"{seat.name}: {_points(seat.operator)}, {numeral(seat.credits)} credits (+{seat.income}),"
        f" {seat.cards_in_hand} in hand, {seat.cards_in_deck} in deck",
        f"  energy {seat.energy}/{settings['operator']['max_energy']} for {school['ultimate']} ({ultimate});"
        f" {seat.syndicate} {seat.charge}/{settings['syndicate_effect']['every']}",
    ]


def _card_line(start: str, card: Piece, details: list[str], abilities: str) -> BoardLine:
    role = card.fields["class"]
    kinds = ", ".join(filter(None, (role, card.fields["health_type"])))
    return [(start, None), (f"{card.name} ({kinds})", role), (f"  {', '.join(details)}{abilities}", None)]


def _points(figure: Figure) -> str:
    most = figure.card.fields
    return ", ".join(f"{layer} {figure.points[layer]}/{most[layer]}" for layer in reversed(LAYERS) if most.get(layer))


def _marks(figure: Figure) -> list[str]:
    marks = [status if count == 1 else f"{status} ×{count}" for status, count in figure.stacks.items()]
    marks += [f"+{percent}% damage" for percent in figure.extra_damage]
    return marks + [f"extra attacks {figure.extra_attacks}"] * bool(figure.extra_attacks)


def _does(card: Piece, moment: str) -> str:
    briefs = ", ".join(map(_brief, abilities_of(card, moment)))
    return briefs and f"; {moment.replace('_', ' ')}: {briefs}"


def _brief(ability: Ability) -> str:
    """Far shorter than the printed wording, so that a card takes one line."""
    match ability["do"]:
        case "damage":
            manners = [key.replace("_", " ") for key in ("melee", "area", "ignores_taunts") if ability.get(key)]
            return " ".join([" + ".join(f"{amount} {kind}" for kind, amount in ability["types"].items()), *manners])
        case "status":
            return f"{ability['stacks']} {ability['status']} to {ability['to']}"
        case "summon":
            return f"summon {ability['count']} {ability['name']} to {ability['to']}"
        case "extra-damage":
            return f"+{ability['amount']}% damage to {ability['to']}"
        case verb:
            whom = f" to {ability['to']}" if "to" in ability else ""
            return f"{verb.replace('-', ' ')} {ability.get('amount', '')}".strip() + whom
