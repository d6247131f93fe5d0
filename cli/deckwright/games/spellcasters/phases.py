"""The three phases of a turn. Each call runs the turn up to its next question, or to its end."""

from deckwright.engine import Action
from deckwright.games.spellcasters.arena import (
    END_TURN,
    HOLDINGS,
    Aim,
    Arena,
    Body,
    Casting,
    Lasting,
    Muster,
    PhaseStart,
    Question,
    Strike,
    TurnCutShortError,
)
from deckwright.games.spellcasters.cards import Card, is_only_text, mana_price
from deckwright.games.spellcasters.effects import ask, call_up, land, resolve, take_aim


def begin_turn(arena: Arena, side: int, number: int) -> None:
    arena.active, arena.effects_left = side, arena.settings["max_effects_per_turn"]
    arena.phase, arena.have_attacked = "Resource", ()
    arena.commands_left = arena.settings["classes"][arena.players[side].mage_class]["commands"]
    try:
        _take_resources(arena, number)
        _go_on(arena)
    except TurnCutShortError:
        _cut_short(arena)


def answer(arena: Arena, action: Action) -> None:
    """It must be a legal one."""
    assert arena.question
    _, verb, answers, task = arena.question
    arena.question, picked = None, answers[action]
    try:
        if isinstance(task, Aim):
            take_aim(arena, task, picked)
        elif picked is None:
            if verb == "play":
                return
            arena.commands_left = 0
        elif task is None:
            _play(arena, arena.players[arena.active].stacks()[picked])
        elif isinstance(task, Strike):
            land(arena, task, picked)
        else:
            call_up(arena, verb, task, picked)
        _go_on(arena)
    except TurnCutShortError:
        _cut_short(arena)


def _cut_short(arena: Arena) -> None:
    arena.end_simultaneous()
    arena.resolving = arena.dying = arena.ending = ()
    if not arena.losses:
        arena.tell("The turn ends after {:,} effects.", arena.settings["max_effects_per_turn"])


def _go_on(arena: Arena) -> None:
    while not arena.question:
        if arena.losses:
            arena.stop_if_lost()
        if arena.resolving:
            (cast, effects), arena.resolving = arena.resolving[0], arena.resolving[1:]
            resolve(arena, cast, effects)
        elif arena.start:
            arena.end_simultaneous()
        elif arena.dying:
            _resolve_a_death(arena)
        elif arena.ending:
            card, arena.ending = arena.ending[0], arena.ending[1:]
            arena.tell("{} ends.", card.name)
            resolve(arena, Casting(arena.active, card, arena.players[arena.active].ember), card.on_end)
        else:
            offer_moves(arena)


def _resolve_a_death(arena: Arena) -> None:
    sides = [side for side, _ in arena.dying]
    index = sides.index(arena.active) if arena.active in sides else 0
    side, card = arena.dying[index]
    arena.dying = arena.dying[:index] + arena.dying[index + 1 :]
    resolve(arena, Casting(side, card, arena.players[side].ember), card.on_death)


def _take_resources(arena: Arena, number: int) -> None:
    side, settings, bodies = arena.active, arena.settings, arena.bodies
    player = arena.players[side]
    cards = [card for each in player.minions + player.structures if (card := bodies[each].card) and card.on_resource]
    if player.environment:
        cards += [card for card, _ in player.environment if card.on_resource]
    counts = [card for card in cards for effect in card.on_resource if effect.per or effect.needs]
    holdings = tuple([(name, arena.held(side, name)) for name in HOLDINGS]) if counts else ()

    player.mana += settings["classes"][player.mage_class]["mana"]
    pattern = "Turn {}: {} draws {}, and has {} HP and {} mana."
    arena.tell(pattern, number, player.name, settings["cards_per_turn"], bodies[side].health, player.mana)
    arena.draw(side, settings["cards_per_turn"])
    arena.stop_if_lost()

    if lasting := player.environment:
        arena.ending = tuple([card for card, turns in lasting if turns == 1])
        player.environment = tuple([Lasting(card, turns and turns - 1) for card, turns in lasting if turns != 1])
    burning = [body for body in bodies.values() if body.fires]
    if cards or burning:
        arena.start = PhaseStart(holdings, arena.next_id, player.dead_minions)
        arena.resolving = tuple([(Casting(side, card, player.ember), card.on_resource) for card in cards])
        # The enemy's side first, and each side in the order of the board.
        for body in sorted(burning, key=lambda body: (body.side == side, body.kind == "structure", body.id)):
            _burn(arena, body)


def _burn(arena: Arena, body: Body) -> None:
    side = arena.active
    if not (own_fires := [fire for fire in body.fires if fire.side == side]):
        return
    aged = (fire._replace(turns=fire.turns - 1) if fire.side == side else fire for fire in body.fires)
    arena.bodies[body.id] = body._replace(fires=tuple(fire for fire in aged if fire.turns))
    for fire in own_fires:
        arena.count_effect()
        if (now := arena.bodies.get(body.id)) and now.health:
            arena.wound(now, fire.amount, side, fire.source, "{} burns {} for {}, leaving {}.", fire.source)
        arena.gain_ember(side, arena.settings["ember_per_burning"], fire.source)


def offer_moves(arena: Arena) -> None:
    side, settings = arena.active, arena.settings
    player = arena.players[side]
    if arena.phase == "Resource":
        arena.phase, arena.have_attacked = "Minion", ()
    if not arena.effects_left:
        raise TurnCutShortError
    if arena.phase == "Minion":
        if arena.commands_left and (ready := [each for each in player.minions if each not in arena.have_attacked]):
            ask(arena, side, "attack", ready, Muster(side, (), 1), may_pass=True)
            return
        arena.phase, arena.have_attacked, arena.commands_left = "Play", (), 0
    answers: dict[Action, int | None] = {}
    mana, ember, has_room = player.mana, player.ember, len(player.structures) < settings["max_structures"]
    is_repriced = ember >= settings["ember_thresholds"]["half_mana"]
    for index, card in enumerate(dict.fromkeys(player.hand)):
        price = mana_price(card, ember, settings) if is_repriced else card.mana
        if price <= mana and card.ember <= ember and (has_room or card.kind != "structure"):
            answers["play", index + 1] = index
    answers[END_TURN] = None
    arena.question = Question(side, "play", answers)


def _play(arena: Arena, card: Card) -> None:
    side, name = arena.active, card.name
    player = arena.players[side]
    ember = player.ember
    player.take_from_hand(card)
    player.mana -= mana_price(card, ember, arena.settings)
    player.ember -= card.ember
    arena.played[side][name] += 1
    arena.tell("{} plays {}.", player.name, name)
    if card.kind in ("minion", "structure"):
        arena.add(Body(card.health, card.health, arena.next_id, side, card.kind, name, card.attack, card, name))
    elif card.kind == "environment" or card.duration:
        player.environment += (Lasting(card, card.duration),)
    if card.on_play:
        resolve(arena, Casting(side, card, ember), card.on_play)
    elif not card.effects and is_only_text(card.piece):
        arena.tell("{} has only free text, which does nothing in a match.", name)
