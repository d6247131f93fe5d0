"""Energy Clash as lines for a terminal."""

from deckwright.engine import BoardLine, Piece
from deckwright.games.energy_clash.match import View, matchup_of
from deckwright.model.values import numeral


def board(view: View) -> list[BoardLine]:
    lines: list[BoardLine] = []
    for seat in (view.other, view.own):
        totals = f"{numeral(seat.life)} life, {numeral(seat.energy)} energy, {seat.cards_in_hand} in hand"
        lines.append([(f"{seat.name}: {totals}", None)])
        for number, (card, life, resting) in enumerate(seat.units, 1):
            state = ", resting" if resting and seat is view.own else ""
            lines.append(_card_line(view, number, card, f"life {numeral(life)}/{card.fields['life']}{state}"))
    most = view.settings.get("max_hand")
    lines.append([("Your hand" if most is None else f"Your hand (at most {most})", None)])
    return lines + [
        _card_line(view, number, card, f"life {card.fields['life']}, costs {numeral(card.cost)}")
        for number, card in enumerate(view.hand, 1)
    ]


def _card_line(view: View, number: int, card: Piece, details: str) -> BoardLine:
    kind = card.fields["type"]
    matchup = "".join(f"; x{numeral(by)} to {', '.join(types)}" for by, types in matchup_of(card, view.settings))
    return [
        (f"  [{number}] ", None),
        (f"{card.name} ({kind})", kind),
        (f"  attack {card.fields['attack']}, {details}{matchup}", None),
    ]
