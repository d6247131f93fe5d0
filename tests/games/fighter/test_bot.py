import random
from collections import defaultdict
from dataclasses import replace

import pytest

import deckwright
from deckwright.games.fighter import ENGINE
from deckwright.games.fighter.cards import read_card
from deckwright.games.fighter.state import Player
from deckwright.jobs.simulate import set_table
from deckwright.load.loader import Loader
from deckwright.play.match import Outcome, Side
from deckwright.play.simulation import play_out
from games.fighter.scene import (
    FILLER,
    LIGHT,
    RULESET,
    STARTERS,
    WITHIN_1,
    card,
    do,
    health,
    start,
    trigger,
)
from games.sure_kills import KillSearch
from support import write


def test_the_bot_blocks_when_it_can_and_otherwise_keeps_its_guard():
    for height, answer in (("mid", ("fire", 1)), ("low", ("hold",))):
        match = do(start(LIGHT, face_down=[trigger("mid")]), f"play 1 {height}")
        assert ENGINE.bot(match.view(1), match.legal_actions(), random.Random(1)) == answer


@pytest.mark.parametrize("deck", STARTERS)
def test_the_bot_beats_random_play(deck):
    report = deckwright.simulate_matches([deck, deck], games=40, seed=1, bots=["bot", "random"])
    assert report.matches[0].wins[0] >= 30


def test_the_bot_uses_blocks_of_one_height():
    blocks = [trigger(height) for height in ("high", "mid", "low")]
    sides = [Side(name, (LIGHT,) * 26 + tuple(blocks) * 8) for name in ("Ann", "Bob")]
    for seed in range(10):
        play_out(match := ENGINE.match(RULESET.settings, sides, seed), [ENGINE.bot] * 2, random.Random(seed))
        assert any("which blocks" in event for event in match.events())


def bots_turn(match):
    while match.turns == 1 and not match.outcome:
        match.apply(ENGINE.bot(match.view(match.player), match.legal_actions(), random.Random(1)))
    return match


def test_the_bot_heals_only_wounds():
    rest = card("Rest", effects=[{"heal": [9] * 3}])
    assert health(bots_turn(start(rest, hp=(50, 100)))) == (59, 100)
    assert "Ann plays Rest." not in bots_turn(start(rest)).events()


def test_the_bot_goes_round_a_guard_for_a_knockout():
    hand = card("Mid Kick", 9), card("Throw", 5, range=WITHIN_1)
    assert bots_turn(start(*hand, face_down=[trigger("mid")], hp=(100, 5))).outcome is Outcome.SIDE_0


def test_the_search_for_a_knockout_ends_under_any_house_rules():
    hand = [card(f"Mid Poke {number}", 1 + number % 3, cost=0, range={"min": [5] * 3}) for number in range(30)]
    match = start(*hand, hp=(100, 5), starting_hand=30, actions_per_turn=10_000, face_down=[trigger("mid")])
    assert ENGINE.bot(match.view(0), match.legal_actions(), random.Random(1)) in match.legal_actions()


SPARE_CHANCE = random.Random(0)
BLANK = read_card(FILLER)


class Trial(ENGINE.match):
    """Nobody can count on a draw, so its decks are blank. It then has no use for moves that only spend an action."""

    def legal_actions(self):
        return [action for action in super().legal_actions() if action[0] not in ("swap", "set", "end")]

    def apply(self, action):
        self.perform(action)


def clone(match):
    twin = object.__new__(Trial)
    players = [
        Player(each.name, each.hp, each.space, [BLANK] * 9, each.hand[:], [], each.triggers[:], each.in_air, each.boost)
        for each in match.players
    ]
    dealt = [defaultdict(int), defaultdict(int)]
    vars(twin).update(vars(match), players=players, dealt=dealt, story=[], chance=SPARE_CHANCE)
    return twin


def face_down(secret):
    def vary(match, player):
        other = match.players[1 - player]
        other.triggers = [secret] * len(other.triggers)

    return vary


def might_win(match, player):
    """By the strongest cards in hand, wherever the pawns stand."""
    own, hp = match.players[player], match.players[1 - player].hp
    if match.attack:
        return any(max(held.strength, default=0) + own.boost >= hp for held in own.triggers)
    later = slice(sum(hp < least for least in match.settings["brackets"]), None)
    most = [
        max(held.strength[later], default=0)
        + sum(max(effect.amounts) for effect in held.effects + held.aerial_effects if effect.verb == "strength")
        for held in own.hand
    ]
    return own.boost + sum(sorted(most, reverse=True)[: match.actions_left]) >= hp


def position(match):
    players = [
        (*each.seat()[1:5], tuple(sorted(held.name for held in each.hand)), *each.triggers) for each in match.players
    ]
    return *players, match.actions_left


class Search(KillSearch):
    def first_move(self, match):
        # With no card face down there is nothing to vary.
        is_guarded = match.players[1 - match.player].triggers
        return KillSearch.first_move(self if is_guarded else replace(self, variations=[]), match)


def sure_kills(files, games):
    """A face-down card may be any trigger of either deck, or, since a view has no deck list, the worst there can be."""
    table = set_table([Loader().deck(file) for file in files], allow_illegal=True)
    pieces = [piece for side in table.sides for piece in side.pieces if piece.fields.get("trigger")]
    pieces.append(FILLER._replace(fields={"trigger": True, "blocks": ["high", "mid", "low"], "effects": ["backward"]}))
    return Search(list(map(face_down, dict.fromkeys(map(read_card, pieces)))), might_win, position, clone).count(
        table, games
    )


def test_no_sure_kill_is_passed_up_in_500_matches():
    count = sure_kills(STARTERS, 500)
    assert (count.sure > 200, count.missed) == (True, [])


def test_nor_with_effects_that_have_numbers():
    deck = """
        game: fighter
        cards:
          - {name: Mid Dive, range: 1, strength: 5, aerial_effects: [+4 strength], max_copies: 4, count: 4}
          - {name: Shove, range: within 2, strength: [9/6/2], effects: ["push [2 / 1 / 0]"], max_copies: 4, count: 4}
          - {name: Low Hook, range: at least 2, strength: 4, effects: [pull 3], max_copies: 4, count: 4}
          - {name: Focus, effects: [+6 strength, forward 2], max_copies: 2, count: 2}
          - {name: Hop, effects: [aerial, heal 2], max_copies: 3, count: 3}
          - {name: Guard, trigger: true, blocks: [mid, low, aerial], max_copies: 1}
    """
    count = sure_kills([write("deck.yaml", deck)] * 2, 40)
    assert (count.sure > 20, count.missed) == (True, [])
