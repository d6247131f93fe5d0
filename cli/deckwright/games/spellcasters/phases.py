"""The three phases of a turn."""

from deckwright.games.spellcasters.arena import Arena, TurnCutShortError
from deckwright.games.spellcasters.cards import ember_price, mana_price
from deckwright.games.spellcasters.casting import Casting, PhaseStart
from deckwright.games.spellcasters.effects import resolve, resolve_deaths
from deckwright.games.spellcasters.state import END_TURN, Body, Lasting, Question, Steps
from deckwright.games.spellcasters.targeting import command_attack
from deckwright.play.match import Action, Piece


def take_turn(arena: Arena, number: int) -> Steps[None]:
    try:
        yield from _resource_phase(arena, number)
        yield from _minion_phase(arena)
        yield from _play_phase(arena)
    except TurnCutShortError:
        arena.end_simultaneous()
        if not arena.losses:
            arena.tell("The turn ends after {:,} effects.", arena.settings["max_effects_per_turn"])


def _resource_phase(arena: Arena, number: int) -> Steps[None]:
    arena.begin_phase("Resource")
    side, settings = arena.active, arena.settings
    player = arena.players[side]
    bodies = [each.bodies() for each in arena.players]
    start = PhaseStart(player.holdings(arena.players[1 - side]), bodies, player.dead_minions)
    cards = [body.card for body in bodies[side] if body.card] + [lasting.card for lasting in player.environment]

    player.mana += settings["classes"][player.mage_class]["mana"]
    pattern = "Turn {}: {} draws {}, and has {} HP and {} mana."
    arena.tell(pattern, number, player.body.name, settings["cards_per_turn"], player.body.health, player.mana)
    arena.draw(side, settings["cards_per_turn"])
    arena.stop_if_lost()

    ending = [card for card, turns in player.environment if turns == 1]
    player.environment = [Lasting(card, turns and turns - 1) for card, turns in player.environment if turns != 1]
    arena.begin_simultaneous()
    for body in (*bodies[1 - side], *bodies[side]):
        if body.fires:
            _burn(arena, body)
    for card in cards:
        yield from resolve(Casting(arena, side, card, start.holdings["ember"], start), "resource")
    arena.end_simultaneous()
    arena.stop_if_lost()
    yield from resolve_deaths(arena)

    for card in ending:
        arena.tell("{} ends.", card.name)
        yield from resolve(Casting(arena, side, card, player.ember), "end")
        yield from resolve_deaths(arena)


def _burn(arena: Arena, body: Body) -> None:
    side, fires = arena.active, body.fires
    aged = (fire._replace(turns=fire.turns - 1) if fire.side == side else fire for fire in fires)
    body.fires = tuple(fire for fire in aged if fire.turns)
    for fire in fires:
        if fire.side == side:
            arena.count_effect()
            if body.health:
                arena.wound(body, fire.amount, side, fire.source)
            arena.gain_ember(side, arena.settings["ember_per_burning"], fire.source)


def _minion_phase(arena: Arena) -> Steps[None]:
    arena.begin_phase("Minion")
    player = arena.players[arena.active]
    for left in range(arena.settings["classes"][player.mage_class]["commands"], 0, -1):
        _stop_at_cap(arena)
        prompt = f"Pick a minion to attack with (commands left: {left})"
        if not (yield from command_attack(arena, arena.active, player.minions, prompt, optional=True)):
            return
        yield from resolve_deaths(arena)


def _play_phase(arena: Arena) -> Steps[None]:
    arena.begin_phase("Play")
    player = arena.players[arena.active]
    while True:
        _stop_at_cap(arena)
        moves: list[Action] = [
            ("play", number) for number, (card, _) in enumerate(player.hand, 1) if not obstacle(arena, card)
        ]
        action = yield Question(arena.active, "play", dict.fromkeys([*moves, END_TURN]), "Play cards")
        if action == END_TURN:
            return
        yield from _play(arena, player.take_from_hand(action[1] - 1))
        yield from resolve_deaths(arena)


def _stop_at_cap(arena: Arena) -> None:
    if not arena.effects_left:
        raise TurnCutShortError


def obstacle(arena: Arena, card: Piece) -> str | None:
    """Why the active player cannot play a card of their hand, if they cannot."""
    player = arena.players[arena.active]
    if (mana := mana_price(card, player.ember, arena.settings)) > player.mana:
        return f"{card.name} costs {mana} mana, and you have {player.mana}."
    if ember_price(card) > player.ember:
        return f"{card.name} costs {ember_price(card)} Ember, and you have {player.ember}."
    if card.fields["kind"] == "structure" and len(player.structures) >= arena.settings["max_structures"]:
        return f"Your Structure zone is full: it holds {arena.settings['max_structures']}."
    return None


def _play(arena: Arena, card: Piece) -> Steps[None]:
    side, fields, kind = arena.active, card.fields, card.fields["kind"]
    player = arena.players[side]
    cast = Casting(arena, side, card, player.ember)
    player.mana -= mana_price(card, player.ember, arena.settings)
    player.ember -= ember_price(card)
    arena.dealt[side][card.name] += 0
    arena.tell("{} plays {}.", player.body.name, card.name)
    if kind in ("minion", "structure"):
        # Only a deck that is played though illegal can lack these.
        attack, health = fields.get("attack") or 0, fields.get("health") or 1
        player.zone(kind).append(Body(side, kind, card.name, health, health, attack, card, card.name))
    elif kind == "environment" or fields.get("duration"):
        player.environment.append(Lasting(card, fields.get("duration")))
    yield from resolve(cast, "play")
