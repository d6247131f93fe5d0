"""Fighter as lines for a terminal."""

from collections.abc import Sequence

from deckwright.engine import BoardLine
from deckwright.games.fighter.cards import Card
from deckwright.games.fighter.effects import Effect, by_bracket
from deckwright.games.fighter.state import Seat, View
from deckwright.model.names import listed
from deckwright.model.values import numeral

_SPACE_WIDTH = 7


def board(view: View) -> list[BoardLine]:
    heading = [_seat_line(view, view.other, "Foe"), _seat_line(view, view.own, "You"), *_stage(view)]
    lines: list[BoardLine] = [[(text, None)] for text in heading]
    for title, cards in (("Face down", view.triggers), ("Your hand", view.hand)):
        if cards:
            lines += [[(title, None)], *(_card_line(view, number, card) for number, card in enumerate(cards, 1))]
    return [*lines, [(_question(view), None)]]


def _seat_line(view: View, seat: Seat, pawn: str) -> str:
    piles = f"{seat.cards_in_hand} in hand, {seat.cards_in_deck} in deck, {seat.cards_discarded} discarded"
    face_down = f", {seat.triggers_set} face down" if seat.triggers_set else ""
    boost = f", +{seat.boost} strength on the next attack" if seat.boost else ""
    return f"{pawn}: {seat.name}, {seat.hp} HP (bracket {view.bracket(seat) + 1}), {piles}{face_down}{boost}"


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


def _card_line(view: View, number: int, card: Card) -> BoardLine:
    role = "trigger" if card.is_trigger else "attack" if card.strength else "move"
    details = [
        "trigger" if card.is_trigger else "",
        card.blocks and f"blocks {listed(card.blocks)} attacks",
        card.strength and f"hits the foe for {by_bracket(card.strength)}",
        card.range_in_words() and f"range {card.range_in_words()}",
        _effects(card, card.effects),
        card.aerial_effects and f"in the air: {_effects(card, card.aerial_effects)}",
        f"takes {numeral(card.cost)} actions" if card.cost != 1 else "",
    ]
    words = "; ".join(text for text in details if text) or "no effect"
    if card.spaces_off(view.distance, view.bracket(view.other)):
        words += "  (now out of range)"
    elif card.strength:
        words += f"  (now {view.damage(card)} damage)"
    return [(f"  [{number}] ", None), (card.name, role), (f"  {words}", None)]


def _effects(card: Card, effects: Sequence[Effect]) -> str:
    return ", ".join(effect.in_words(bool(card.strength)) for effect in effects)


def _question(view: View) -> str:
    if attack := view.attack:
        return f"{attack.name} ({attack.height or 'no height'}) is about to hit for {attack.damage}."
    if view.is_discarding:
        return f"Discard down to {view.settings['hand_size']} cards."
    return f"Actions left: {numeral(view.actions_left)}"
