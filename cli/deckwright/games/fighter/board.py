"""Fighter as lines for a terminal."""

from collections.abc import Sequence

from deckwright.games.fighter.cards import Card
from deckwright.games.fighter.state import Seat, View
from deckwright.model.values import numeral
from deckwright.play.match import BoardLine

_SPACE_WIDTH = 7


def board(view: View) -> list[BoardLine]:
    heading = [_seat_line(view, view.other, "Foe"), _seat_line(view, view.own, "You"), *_stage(view)]
    lines: list[BoardLine] = [[(text, None)] for text in heading]
    for title, cards in (("Face down", view.triggers), ("Your hand", view.hand)):
        if cards:
            lines += [[(title, None)], *(_card_line(number, card) for number, card in enumerate(cards, 1))]
    return [*lines, [(_question(view), None)]]


def _seat_line(view: View, seat: Seat, pawn: str) -> str:
    piles = f"{seat.cards_in_hand} in hand, {seat.cards_in_deck} in deck, {seat.cards_discarded} discarded"
    face_down = f", {seat.triggers_set} face down" if seat.triggers_set else ""
    return f"{pawn}: {seat.name}, {seat.hp} HP (bracket {view.bracket(seat) + 1}), {piles}{face_down}"


def _stage(view: View) -> list[str]:
    """The air, the ground, the floor and its numbers."""
    spaces = range(1, view.settings["stage_spaces"] + 1)

    def row(labels: dict[int, str]) -> str:
        return "   " + " ".join(labels.get(space, "").center(_SPACE_WIDTH) for space in spaces)

    pawns = (view.own, "You"), (view.other, "Foe")
    air, ground = (row({seat.space: pawn for seat, pawn in pawns if seat.in_air == up}) for up in (True, False))
    floor = "  +" + f"{'-' * _SPACE_WIDTH}+" * len(spaces)
    numbers = row({space: str(space) for space in spaces})
    return [air.rstrip(), ground.rstrip(), f"{floor}  distance {view.distance}", numbers.rstrip()]


def _card_line(number: int, card: Card) -> BoardLine:
    role = "trigger" if card.is_trigger else "attack" if card.strength else "move"
    details = [
        "trigger" * card.is_trigger,
        card.blocks and f"blocks {', '.join(card.blocks)}",
        card.strength and f"strength {_by_bracket(card.strength)}",
        _range(card),
        ", ".join(card.effects),
        card.aerial_effects and f"in the air: {', '.join(card.aerial_effects)}",
        f"takes {numeral(card.cost)} actions" * (card.cost != 1),
    ]
    return [(f"  [{number}] ", None), (card.name, role), (f"  {'; '.join(text for text in details if text)}", None)]


def _range(card: Card) -> str:
    nearest, farthest = _by_bracket(card.nearest), _by_bracket(card.farthest)
    if nearest and farthest:
        return f"range {nearest}" if nearest == farthest else f"range {nearest} to {farthest}"
    return f"range at least {nearest}" if nearest else farthest and f"range within {farthest}"


def _by_bracket(numbers: Sequence[int]) -> str:
    return "/".join(map(str, numbers if len(set(numbers)) > 1 else numbers[:1]))


def _question(view: View) -> str:
    if attack := view.attack:
        return f"{attack.name} ({attack.height or 'no height'}) is about to hit for {attack.damage}."
    if view.is_discarding:
        return f"Discard down to {view.settings['hand_size']} cards."
    return f"Actions left: {numeral(view.actions_left)}"
