"""The bot wins every turn that cannot be lost."""

import copy
import itertools
import random

from deckwright.games.spellcasters import ENGINE
from deckwright.games.spellcasters.bot.kills import sure_kill
from deckwright.games.spellcasters.cards import UNSEEN, read_deck
from deckwright.jobs.simulate import set_table
from deckwright.play.match import Outcome
from games.spellcasters.duel import Duel, do, minion, spell, starters
from games.sure_kills import KillSearch

# Brute force over a board of twenty minions takes minutes, so the search keeps to kills of at most this many moves.
LONGEST = 3


def draw_nothing_of_use(match, player):
    for each in match.arena.players:
        each.deck = [UNSEEN] * len(each.deck)


def clone(match):
    """Several times as quick as the match's own, since a turn has no luck in it to copy."""
    twin = copy.copy(match)
    twin.arena, twin.story, twin.history, twin.moves = match.arena.copy(), [], [], getattr(match, "moves", 0) + 1
    return twin


def might_win(match, player):
    """No move deals more than the hardest hit on the table or in the hand, reckoned generously."""
    arena, left = match.arena, LONGEST - getattr(match, "moves", 0)
    if left <= 0:
        return False
    own, task = arena.players[player], arena.question.task
    attack = max([0, *(arena.bodies[each].attack for each in own.minions)])
    gains = any(effect.verb == "gain-mana" for card in own.stacks() for effect in card.on_play)
    mana = 1000 if gains and left > 1 else own.mana * 2 + 1 if own.ember else own.mana
    effects = [effect for card in own.stacks() if card.mana <= mana for effect in card.on_play]
    enemy = arena.players[1 - player]
    can_attack = arena.commands_left or arena.question.verb != "play" or any(e.verb == "command" for e in effects)
    # The starters' hardest death effect deals 4.
    hits = [4, getattr(task, "amount", 0)]
    if can_attack and len(enemy.minions) < left:
        hits.append(attack)
    for effect in effects:
        if effect.verb in ("damage", "drain"):
            hits.append(effect.amount * (arena.held(player, effect.per) + 2 if effect.per else 1) + 2)
        elif effect.verb == "opponent-loses" and len(own.hand) + left >= dict(effect.needs)["hand"]:
            return True
    return arena.bodies[1 - player].health <= left * max(hits)


def test_no_sure_kill_is_passed_up_in_500_matches():
    search = KillSearch([draw_nothing_of_use], might_win, lambda match: (match.moves, match.arena.position()), clone)
    counts = [search.count(set_table(pair), games=50) for pair in itertools.combinations(starters(), 2)]
    assert [line for count in counts for line in count.missed] == []
    assert sum(count.sure for count in counts) > 250


def finish_the_turn(duel):
    match, turn = duel.match, duel.match.turns
    while not match.outcome and match.turns == turn:
        match.apply(ENGINE.bot(match.view(match.player), match.legal_actions(), random.Random(0)))
    return match.outcome


def test_two_spells_that_win_together_beat_a_better_bargain():
    duel = Duel().play(spell(do("damage", amount=92, target="opponent"), do("pay-hp", amount=50)))
    for piece in (spell(do("heal", amount=40), mana=2), *[spell(do("damage", amount=4), mana=1)] * 2):
        duel.give(piece)
    assert finish_the_turn(duel) is Outcome.SIDE_0


def test_a_turn_with_no_kill_is_searched_again_once_a_card_is_drawn():
    duel = Duel().play(spell(do("damage", amount=92, target="opponent")))
    drawn = [spell(do("heal", amount=40), mana=2), *[spell(do("damage", amount=4), mana=1)] * 2]
    duel.give(spell(do("draw", amount=3), do("pay-hp", amount=50)))
    match = duel.match
    match.arena.players[0].deck += read_deck(drawn)
    assert sure_kill(match.view(0)) is None
    match.apply(("play", len(match.arena.players[0].stacks())))
    assert sure_kill(match.view(0)) is not None


def test_a_long_kill_through_a_sacrifice_and_a_guard():
    duel = Duel().play(minion(1, 1, do("gain-mana", when="death", amount=9))).play(minion(60, 1))
    duel.against(minion(1, 50))
    for piece in (
        spell(do("command"), mana=9),
        spell(do("destroy"), mana=3),
        spell(do("sacrifice")),
        spell(do("empower", attack=40), mana=3),
        spell(do("heal", amount=1), mana=1),
    ):
        duel.give(piece)
    assert finish_the_turn(duel) is Outcome.SIDE_0
