import random

import pytest

import deckwright
from deckwright.games.fighter import ENGINE
from deckwright.play.match import Side
from deckwright.play.simulation import play_out
from games.fighter.scene import (
    LIGHT,
    RULESET,
    STARTERS,
    card,
    do,
    health,
    start,
    trigger,
)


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
