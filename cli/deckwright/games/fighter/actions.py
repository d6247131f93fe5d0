"""What the deciding player sees and may do, and why not. Cards in a hand or face down are numbered from 1."""

from collections.abc import Sequence

from deckwright.engine import Action, BoardLine
from deckwright.games.fighter.cards import STRENGTH, Card, Effect, by_bracket
from deckwright.games.fighter.state import MOVEMENTS, Attack, Seat, View, spaces_after
from deckwright.model.names import listed
from deckwright.model.values import numeral

END_TURN = ("end",)
HOLD = ("hold",)
STEPS = (("forward",), ("backward",))

_SPACE_WIDTH = 7


def legal_actions(view: View) -> list[Action]:
    if view.attack:
        # Any trigger may be fired, block or not, so being asked gives nothing away.
        fires = [
            ("fire", slot, *version.words) for slot, card in enumerate(view.triggers, 1) for version in card.versions
        ]
        return [*fires, HOLD]
    numbers = range(1, len(view.hand) + 1)
    if view.is_discarding:
        return [("discard", number) for number in numbers]
    actions: list[Action] = []
    for number, card in enumerate(view.hand, 1):
        if card.cost > view.actions_left:
            continue
        if not card.is_trigger:
            actions += [("play", number, *version.words) for version in card.versions]
        elif len(view.triggers) < view.settings["max_triggers"]:
            actions.append(("set", number))
    if view.actions_left >= 1:
        actions += [*[("swap", number) for number in numbers], *STEPS]
    return [*actions, END_TURN]


def refusal(view: View, action: Action) -> str | None:
    if view.attack:
        return _refusal_under_attack(view, view.attack, action)
    match action:
        case ("play" | "set" | "swap" | "discard", int(number), *_) if not 0 < number <= len(view.hand):
            return f"There is no card {number} in your hand."
        case ("discard", int()) if view.is_discarding:
            return None
        case _ if view.is_discarding:
            return f"You may keep only {view.settings['hand_size']} cards: type `discard CARD`."
        case ("end",):
            return None
        case ("forward",) | ("backward",) | ("swap", int()):
            return None if view.actions_left >= 1 else "That takes a whole action, and you have less."
        case ("play", int(number), *words):
            card = view.hand[number - 1]
            if card.is_trigger:
                return f"{card.name} is a trigger: type `set {number}` to lay it face down."
            return _too_dear(view, card) or _wrong_choice(card, f"play {number}", words)
        case ("set", int(number)):
            card = view.hand[number - 1]
            if not card.is_trigger:
                return f"{card.name} is not a trigger."
            if len(view.triggers) >= view.settings["max_triggers"]:
                return f"You have no free slot for a trigger: the limit is {view.settings['max_triggers']}."
            return _too_dear(view, card)
    return "The moves are `play CARD` with any choices, `set CARD`, `swap CARD`, `forward`, `backward` and `end`."


def _refusal_under_attack(view: View, attack: Attack, action: Action) -> str | None:
    match action:
        case ("hold",):
            return None
        case ("fire", int(slot), *words):
            if not 0 < slot <= len(view.triggers):
                return f"You have no trigger {slot}."
            return _wrong_choice(view.triggers[slot - 1], f"fire {slot}", words)
    return f"{attack.name} is about to hit you. The moves are `fire TRIGGER` and `hold`."


def _too_dear(view: View, card: Card) -> str | None:
    if card.cost <= view.actions_left:
        return None
    return f"{card.name} takes {numeral(card.cost)} of your actions, and you have {numeral(view.actions_left)} left."


def _wrong_choice(card: Card, typed: str, words: Sequence[object]) -> str | None:
    if card.version(words):
        return None
    ways = (" ".join([typed, *map(str, version.words)]) for version in card.versions)
    return f"For {card.name}, type {' or '.join(f'`{way}`' for way in ways)}."


def describe(view: View, action: Action) -> str:
    match action:
        case ("play", number, *words):
            card = view.hand[number - 1]
            return _card_use(view, f"Play [{number}]", card, words, [])
        case ("fire", slot, *words):
            card = view.triggers[slot - 1]
            blocks = view.attack and view.attack.height in card.blocks
            return _card_use(view, f"Fire [{slot}]", card, words, ["blocks" if blocks else "does not block"])
        case ("set", number):
            return f"Set [{number}] {view.hand[number - 1].name} face down"
        case ("swap", number):
            return f"Swap [{number}] {view.hand[number - 1].name} for a new card"
        case ("discard", number):
            return f"Discard [{number}] {view.hand[number - 1].name}"
        case ("forward" | "backward" as step,):
            space, _ = spaces_after(MOVEMENTS[step], 1, view.own.space, view.other.space, view.settings["stage_spaces"])
            return f"Step {step}" + (": no room" if space == view.own.space else f" to space {space}")
        case ("hold",):
            return "Hold: fire nothing, and take the hit"
    return "End Turn"


def _card_use(view: View, verb: str, card: Card, words: Sequence[object], notes: list[str]) -> str:
    name = (card.version(words) or card).name
    return f"{verb} {name}: {', '.join([*notes, *_outcome_now(view, card)]) or 'no effect'}"


def _outcome_now(view: View, card: Card) -> list[str]:
    """What the card would do if it were played here, a phrase for each part."""
    bracket, is_attack = view.bracket(view.other), bool(card.strength)
    misses = card.spaces_off(view.distance, bracket)
    effects = [
        effect.in_words(is_attack, bracket)
        for effect in card.effects_from(view.own.in_air)
        if effect.amount(bracket)
        and not (is_attack and effect.verb == STRENGTH)
        and not (misses and effect.verb in MOVEMENTS and MOVEMENTS[effect.verb].moves_opponent)
    ]
    return ["out of range", *effects] if misses else [f"{view.damage(card)} damage", *effects] if is_attack else effects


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
