"""Spellcasters as lines for a terminal."""

from deckwright.games.spellcasters.cards import Effect, price_in_words
from deckwright.games.spellcasters.view import Figure, Seat, View
from deckwright.play.match import BoardLine, Piece

_WHEN = {"play": "", "resource": "each turn: ", "death": "on death: ", "end": "at its end: "}


def board(view: View) -> list[BoardLine]:
    lines: list[BoardLine] = [*_seat_lines(view.other), *_seat_lines(view.own), [("Your hand", None)]]
    for number, (card, copies) in enumerate(view.hand, 1):
        details = f"{_kind(card)}, {price_in_words(card, view.own.ember, view.settings)}{_rules(card, in_hand=True)}"
        lines.append(_line(f"[{number}]", card.name + f" x{copies}" * (copies > 1), card, details))
    return [*lines, [(f"{view.phase} phase. {view.prompt or 'Waiting for your opponent'}.", None)]]


def _seat_lines(seat: Seat) -> list[BoardLine]:
    totals = (
        f": {seat.mage.health} HP, {seat.mana} mana, {seat.ember} Ember, {seat.cards_in_hand} in hand, "
        f"{seat.cards_in_deck} in deck, {seat.dead_minions} dead{_fires(seat.mage)}"
    )
    lines: list[BoardLine] = [[(f"{seat.mage.name} ({seat.mage_class})", seat.mage_class), (totals, None)]]
    for zone in (seat.minions, seat.structures):
        for number, figure in enumerate(zone, 1):
            attack = f"attack {figure.attack}, " * (figure.kind == "minion")
            state = f"health {figure.health}/{figure.full_health}{', has attacked' * figure.has_attacked}"
            details = attack + state + _fires(figure) + _rules(figure.card)
            lines.append(_line(f"{figure.kind} [{number}]", figure.name, figure.card, details))
    for card, turns in seat.environment:
        lines.append(
            _line("environment", card.name, card, (f"turns left: {turns}" if turns else "stays") + _rules(card))
        )
    return lines


def _line(label: str, name: str, card: Piece | None, details: str) -> BoardLine:
    return [(f"  {label} ", None), (name, card.fields.get("class") if card else None), (f"  {details}", None)]


def _kind(card: Piece) -> str:
    fields = card.fields
    if fields["kind"] == "minion":
        return f"minion {fields.get('attack')}/{fields.get('health')}"
    if fields["kind"] == "structure":
        return f"structure, health {fields.get('health')}"
    return f"{fields['kind']}, duration {fields['duration']}" if fields.get("duration") else str(fields["kind"])


def _fires(figure: Figure) -> str:
    return "".join(f", burning {fire.amount} x{fire.turns}" for fire in figure.fires)


def _rules(card: Piece | None, in_hand: bool = False) -> str:
    effects = (card and card.fields.get("effects")) or ()
    notes = [_note(each) for each in effects if not isinstance(each, str) and (in_hand or each["when"] != "play")]
    return f" - {'; '.join(notes)}" if notes else ""


def _note(effect: Effect) -> str:
    """Shorter than the printed wording, so that a card fits on a line."""
    condition = " and ".join(f"{least}+ {name}" for name, least in (effect.get("if") or {}).items())
    words = [
        condition and f"if {condition}:",
        effect["do"],
        effect.get("amount") or effect.get("count"),
        effect.get("name"),
        "attack" in effect and f"{effect['attack']}/{effect.get('health')}",
        effect.get("per") and f"per {effect['per']}",
        effect.get("turns") and f"x{effect['turns']}",
        effect.get("target") and f"({effect['target']})",
    ]
    return _WHEN.get(effect["when"], "") + " ".join(str(word).replace("-", " ") for word in words if word)
