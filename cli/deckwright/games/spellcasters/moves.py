"""Puts moves into words, and says why one is refused."""

from deckwright.games.spellcasters.arena import Arena
from deckwright.games.spellcasters.cards import price_in_words
from deckwright.games.spellcasters.phases import obstacle
from deckwright.games.spellcasters.state import END_TURN, PASS, Question
from deckwright.play.match import Action

_FORMS = {
    "play": "`play CARD` or `end`",
    "attack": "`attack MINION`",
    "sacrifice": "`sacrifice MINION`",
    "target": "`target opponent`, `target me`, `target [my] minion N` or `target [my] structure N`",
}


def describe(arena: Arena, question: Question, action: Action) -> str:
    player = arena.players[question.side]
    if action == END_TURN:
        return "End the turn"
    if question.verb == "play":
        card = player.hand[action[1] - 1].card
        return f"Play {card.name} [{action[1]}] for {price_in_words(card, player.ember, arena.settings)}"
    if (body := question.answers[action]) is None:
        return "Pass: go on to the Play phase" if question.verb == "attack" else "Pass: take no more targets"
    is_own = body.side == question.side
    if body.kind == "player":
        return f"Target {'yourself' if is_own else body.name} ({body.health} HP)"
    stats = f"{body.attack}/{body.health}" if body.kind == "minion" else f"health {body.health}"
    verb = "Attack with" if question.verb == "attack" else question.verb.capitalize()
    return f"{verb} {'your' if is_own else 'their'} {body.name} [{action[-1]}] ({stats})"


def refusal(arena: Arena, question: Question, action: Action) -> str | None:
    if all(isinstance(word, int | str) for word in action) and action in question.answers:
        return None
    player = arena.players[question.side]
    match question.verb, action:
        case "play", ("play", int(number)):
            if not 0 < number <= len(player.hand):
                return f"There is no card {number} in your hand."
            return obstacle(arena, player.hand[number - 1].card)
        case ("attack", ("attack", int(number))) | ("sacrifice", ("sacrifice", int(number))):
            if not 0 < number <= len(player.minions):
                return f"You have no minion {number}."
            minion = player.minions[number - 1]
            if question.verb == "attack" and minion in arena.have_attacked:
                return f"{minion.name} has already attacked in this phase."
            return f"{minion.name} was not there when the phase began."
        case "target", ("target", *place) if place:
            return _target_refusal(arena, question, tuple(place))
    return _reminder(question)


def _target_refusal(arena: Arena, question: Question, place: Action) -> str:
    match place:
        case ("my", "minion" | "structure" as kind, int(number)) | ("minion" | "structure" as kind, int(number)):
            is_own = place[0] == "my"
            if not 0 < number <= len(arena.players[question.side if is_own else 1 - question.side].zone(kind)):
                return f"{'You have' if is_own else 'Your opponent has'} no {kind} {number}."
        case ("me" | "opponent",):
            pass
        case _:
            return _reminder(question)
    assert question.purpose
    source, target = question.purpose.source, question.purpose.effect.get("target")
    if target is None:
        has_guards = arena.players[1 - question.side].minions
        return f"{source} must attack {'an enemy minion while there is one' if has_guards else 'an enemy'}."
    if target != "any" and target not in place:
        return f"{source} must target a {target}."
    if PASS in question.answers:
        return f"An extra target must differ from the others, and be within reach of {source}."
    return "That was not there when the phase began."


def _reminder(question: Question) -> str:
    return f"{question.prompt}. Type {_FORMS[question.verb]}{', or `pass`' * (PASS in question.answers)}."
