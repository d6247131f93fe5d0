"""Energy Clash as lines for a terminal."""

from deckwright.games.energy_clash.match import View
from deckwright.model.values import numeral
from deckwright.play.match import BoardLine, Piece


def board(view: View) -> list[BoardLine]:
    lines: list[BoardLine] = []
    for seat in (view.other, view.own):
        totals = f"{numeral(seat.life)} life, {numeral(seat.energy)} energy, {seat.cards_in_hand} in hand"
        lines.append([(f"{seat.name}: {totals}", None)])
        for number, (card, life, resting) in enumerate(seat.units, 1):
            state = ", resting" * bool(resting and seat is view.own)
            lines.append(_card_line(number, card, f"life {numeral(life)}/{card.fields['life']}{state}"))
    lines.append([("Your hand", None)])
    return lines + [
        _card_line(number, card, f"life {card.fields['life']}, costs {numeral(card.cost)}")
        for number, card in enumerate(view.hand, 1)
    ]


def _card_line(number: int, card: Piece, details: str) -> BoardLine:
    kind = card.fields["type"]
    return [
        (f"  [{number}] ", None),
        (f"{card.name} ({kind})", kind),
        (f"  attack {card.fields['attack']}, {details}", None),
    ]
