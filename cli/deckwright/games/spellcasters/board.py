"""Spellcasters in words: the board, its questions and moves, and why one is refused."""

from deckwright.engine import Action, BoardLine
from deckwright.games.spellcasters.arena import END_TURN, PASS, Aim, Arena, Body, Muster, Question, Strike, View
from deckwright.games.spellcasters.cards import Card, extra_damage, extra_targets, mana_price, price_in_words
from deckwright.games.spellcasters.effects import PICKED

_FORMS = {
    "play": "`play CARD` or `end`",
    "attack": "`attack MINION`",
    "sacrifice": "`sacrifice MINION`",
    "target": "`target opponent`, `target me`, `target [my] minion N` or `target [my] structure N`",
}


def board_lines(view: View) -> list[BoardLine]:
    side, arena = view.side, view.arena
    player = arena.players[side]
    lines: list[BoardLine] = [*_seat_lines(arena, 1 - side), *_seat_lines(arena, side), [("Your hand", None)]]
    for number, card in enumerate(player.stacks(), 1):
        copies, price = player.hand.count(card), price_in_words(card, player.ember, arena.settings)
        details = f"{_kind(card)}, {price}{_rules(card)}{_ember_powers(card, player.ember, arena)}"
        lines.append(_line(f"[{number}]", f"{card.name} x{copies}" if copies > 1 else card.name, card, details))
    asked = prompt(arena, arena.question) if arena.question else "Waiting for your opponent"
    return [*lines, [(f"{arena.phase} phase. {asked}.", None)]]


def _seat_lines(arena: Arena, side: int) -> list[BoardLine]:
    player, mage = arena.players[side], arena.bodies[side]
    totals = (
        f": {mage.health} HP, {player.mana} mana, {player.ember} Ember, {len(player.hand)} in hand, "
        f"{len(player.deck)} in deck, {player.dead_minions} dead{_fires(mage)}"
    )
    lines: list[BoardLine] = [[(f"{mage.name} ({player.mage_class})", player.mage_class), (totals, None)]]
    for zone in (player.minions, player.structures):
        for number, body in enumerate((arena.bodies[each] for each in zone), 1):
            attack = f"attack {body.attack}, " if body.kind == "minion" else ""
            spent = ", has attacked" if body.id in arena.have_attacked else ""
            details = f"{attack}health {body.health}/{body.full_health}{spent}{_fires(body)}{_rules(body.card)}"
            lines.append(_line(f"{body.kind} [{number}]", body.name, body.card, details))
    for card, turns in player.environment:
        stay = f"turns left: {turns}" if turns else "stays"
        lines.append(_line("environment", card.name, card, stay + _rules(card)))
    return lines


def _line(label: str, name: str, card: Card | None, details: str) -> BoardLine:
    return [(f"  {label} ", None), (name, card.piece.fields.get("class") if card else None), (f"  {details}", None)]


def _kind(card: Card) -> str:
    if card.kind == "minion":
        return f"minion {card.attack}/{card.health}"
    if card.kind == "structure":
        return f"structure, health {card.health}"
    return f"{card.kind}, duration {card.duration}" if card.duration else card.kind


def _fires(body: Body) -> str:
    return "".join(f", burning {fire.amount} x{fire.turns}" for fire in body.fires)


def _rules(card: Card | None) -> str:
    return f" - {card.piece.wording}" if card and card.piece.wording else ""


def _ember_powers(card: Card, ember: int, arena: Arena) -> str:
    damage, targets = extra_damage(card, ember, arena.settings), extra_targets(card, ember, arena.settings)
    powers = []
    if damage and any(effect.verb in ("damage", "drain") for effect in card.effects):
        powers.append(f"+{damage} damage")
    if targets and any(effect.target in PICKED for effect in card.effects):
        powers.append(f"+{targets} {'target' if targets == 1 else 'targets'}")
    return f" [Ember: {', '.join(powers)}]" if powers else ""


def prompt(arena: Arena, question: Question) -> str:
    match question.task:
        case Aim(cast, effect, amount, picked):
            what = f"{effect.verb} {amount}" if amount else effect.verb
            return f"Pick {'another' if picked else 'a'} target for {cast.card.name} ({what})"
        case Strike(attacker):
            return f"Pick what {arena.bodies[attacker].name} attacks for {arena.bodies[attacker].attack}"
        case Muster(cast=cast):
            if cast is None:
                return f"Pick a minion to attack with (commands left: {arena.commands_left})"
            return f"Pick a minion to {'attack for' if question.verb == 'attack' else 'sacrifice to'} {cast.card.name}"
    return "Play cards"


def describe(arena: Arena, question: Question, action: Action) -> str:
    player = arena.players[question.side]
    if action == END_TURN:
        return "End the turn"
    if question.verb == "play":
        card = player.stacks()[action[1] - 1]
        return f"Play {card.name} [{action[1]}] for {price_in_words(card, player.ember, arena.settings)}"
    if (picked := question.answers[action]) is None:
        return "Pass: go on to the Play phase" if question.verb == "attack" else "Pass: take no more targets"
    body = arena.bodies[picked]
    is_own = body.side == question.side
    if body.kind == "player":
        return f"Target {'yourself' if is_own else body.name} ({body.health} HP)"
    stats = f"{body.attack}/{body.health}" if body.kind == "minion" else f"health {body.health}"
    verb = "Attack with" if question.verb == "attack" else question.verb.capitalize()
    return f"{verb} {'your' if is_own else 'their'} {body.name} [{action[-1]}] ({stats})"


def refusal(arena: Arena, question: Question, action: Action) -> str:
    """Of an action that is not among the question's answers."""
    player = arena.players[question.side]
    match question.verb, action:
        case "play", ("play", int(number)):
            if not 0 < number <= len(player.stacks()):
                return f"There is no card {number} in your hand."
            return _obstacle(arena, player.stacks()[number - 1])
        case ("attack", ("attack", int(number))) | ("sacrifice", ("sacrifice", int(number))):
            if not 0 < number <= len(player.minions):
                return f"You have no minion {number}."
            minion = arena.bodies[player.minions[number - 1]]
            if question.verb == "attack" and minion.id in arena.have_attacked:
                return f"{minion.name} has already attacked in this phase."
            return f"{minion.name} was not there when the phase began."
        case "target", ("target", *place) if place:
            return _target_refusal(arena, question, tuple(place))
    return _reminder(arena, question)


def _obstacle(arena: Arena, card: Card) -> str:
    player = arena.players[arena.active]
    if (mana := mana_price(card, player.ember, arena.settings)) > player.mana:
        return f"{card.name} costs {mana} mana, and you have {player.mana}."
    if card.ember > player.ember:
        return f"{card.name} costs {card.ember} Ember, and you have {player.ember}."
    return f"Your Structure zone is full: it holds {arena.settings['max_structures']}."


def _target_refusal(arena: Arena, question: Question, place: Action) -> str:
    match place:
        case ("my", "minion" | "structure" as kind, int(number)) | ("minion" | "structure" as kind, int(number)):
            is_own = place[0] == "my"
            if not 0 < number <= len(arena.players[question.side if is_own else 1 - question.side].zone(kind)):
                return f"{'You have' if is_own else 'Your opponent has'} no {kind} {number}."
        case ("me" | "opponent",):
            pass
        case _:
            return _reminder(arena, question)
    if isinstance(question.task, Strike):
        source, has_guards = arena.bodies[question.task.attacker].name, arena.players[1 - question.side].minions
        return f"{source} must attack {'an enemy minion while there is one' if has_guards else 'an enemy'}."
    assert isinstance(question.task, Aim)
    source, target = question.task.cast.card.name, question.task.effect.target
    if target != "any" and target not in place:
        return f"{source} must target a {target}."
    if PASS in question.answers:
        return f"An extra target must differ from the others, and be within reach of {source}."
    return "That was not there when the phase began."


def _reminder(arena: Arena, question: Question) -> str:
    or_pass = ", or `pass`" if PASS in question.answers else ""
    return f"{prompt(arena, question)}. Type {_FORMS[question.verb]}{or_pass}."
