"""Puts questions and moves into words, and says why one is refused."""

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import Card, mana_price, price_in_words
from deckwright.games.spellcasters.state import END_TURN, PASS, Aim, Muster, Question, Strike

_FORMS = {
    "play": "`play CARD` or `end`",
    "attack": "`attack MINION`",
    "sacrifice": "`sacrifice MINION`",
    "target": "`target opponent`, `target me`, `target [my] minion N` or `target [my] structure N`",
}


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
