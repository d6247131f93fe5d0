"""Fighter's rules of play. Side 0 starts, on space 2; side 1 is on space 4."""

import itertools
import random

import pytest

from deckwright.games.fighter import ENGINE
from deckwright.games.fighter.cards import read_card
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.model.finding import DeckwrightError
from deckwright.play.match import IllegalActionError, Outcome
from games.fighter.scene import (
    FILLER,
    LEAP,
    LIGHT,
    STARTERS,
    WITHIN_1,
    WITHIN_2,
    card,
    do,
    health,
    piles,
    places,
    start,
    trigger,
)
from support import write


def test_the_opening():
    match = setup_for([Loader().deck(file) for file in STARTERS]).match(1)
    assert (health(match), places(match), match.view(0).distance) == ((100, 100), (2, 4), 2)
    assert piles(match, 0) == piles(match, 1) == (5, 45, 0)


def test_three_actions_of_any_kind_make_a_turn_and_the_hand_is_refilled():
    match = do(start(), "play 1", "swap 1")
    assert (match.player, piles(match)) == (0, (4, 44, 2))
    do(match, "forward")
    assert (match.player, match.turns, piles(match)) == (1, 2, (5, 43, 2))
    assert do(match, "end").player == 0


def test_a_player_with_too_many_cards_picks_the_discards():
    match = do(start(LEAP, LIGHT, starting_hand=7), "end")
    assert match.legal_actions() == [("discard", number) for number in range(1, 8)]
    with pytest.raises(IllegalActionError, match="only 5"):
        do(match, "end")
    do(match, "discard 2", "discard 6")
    assert match.player == 1
    assert [held.name for held in match.view(0).hand] == ["Leap", *["Filler"] * 4]


def test_the_discards_are_shuffled_in_only_when_a_card_must_be_drawn():
    match = start()
    del match.players[0].deck[2:]
    assert piles(do(match, "swap 1", "swap 1")) == (5, 0, 2)
    assert piles(do(match, "swap 1")) == (5, 2, 0)


def test_with_nothing_to_draw_the_hand_stays_short():
    assert piles(do(start(hand_size=60), "end")) == (50, 0, 0)


@pytest.mark.parametrize(("before", "after"), [(100, 90), (41, 31), (40, 35), (11, 6), (10, 9), (2, 1)])
def test_damage_goes_by_the_defenders_bracket_before_the_hit(before, after):
    assert health(do(start(LIGHT, hp=(20, before)), "play 1 mid")) == (20, after)


def test_a_knockout_ends_the_match_and_only_health_taken_counts_as_dealt():
    match = do(start(card("Slam", 9, effects=["push"]), hp=(100, 4)), "play 1")
    assert (match.outcome, match.dealt[0], places(match)) == (Outcome.SIDE_0, {"Slam": 4}, (2, 4))


def test_a_match_is_drawn_after_max_turns():
    match = do(start(), *["end"] * 199)
    assert match.outcome is None
    assert do(match, "end").outcome is Outcome.DRAW


@pytest.mark.parametrize(
    ("reach", "hp", "distances"),
    [
        (WITHIN_2, 100, [1, 2]),
        ({"min": [3] * 3}, 100, [3, 4]),
        ({"min": [2] * 3, "max": [2] * 3}, 100, [2]),
        ({"max": [3, 2, 1]}, 41, [1, 2, 3]),
        ({"max": [3, 2, 1]}, 40, [1, 2]),
        ({"min": [2, 3, 4]}, 10, [4]),
    ],
)
def test_ranges(reach, hp, distances):
    for distance in range(1, 5):
        match = do(start(card("Poke", 1, range=reach), hp=(100, hp), spaces=(1, 1 + distance)), "play 1")
        assert health(match)[1] == hp - (distance in distances)


def test_choices_go_into_the_name_until_the_card_is_discarded():
    kick = card("X Y Kick", 3, choose={"X": ["Y", "Very Low"], "Y": ["1", "2"]})
    match = do(start(kick, kick), "play 1 very-low 2", "play 1 y 1")
    assert {"Ann plays Very Low 2 Kick.", "Ann plays Y 1 Kick."} <= set(match.events())
    assert match.players[0].discards[0].name == "X Y Kick"


@pytest.mark.parametrize(
    ("effects", "before", "after"),
    [
        ("forward", (2, 4), (3, 4)),
        ("backward", (2, 4), (1, 4)),
        ("pull", (2, 4), (2, 3)),
        ("push", (2, 4), (2, 5)),
        ("forward push", (4, 2), (3, 1)),
        ("backward pull", (4, 2), (5, 3)),
        ("forward pull", (2, 3), (2, 3)),
        ("backward push", (1, 5), (1, 5)),
        ("push forward", (2, 3), (3, 4)),
        ("forward push", (2, 3), (2, 4)),
    ],
)
def test_movement(effects, before, after):
    assert places(do(start(card("Move", effects=effects.split()), spaces=before), "play 1")) == after


def test_a_step_with_no_room_uses_an_action_and_does_nothing():
    match = do(start(), "backward", "backward")
    assert (places(match), match.actions_left) == ((1, 4), 1)


def test_a_miss_moves_its_player_but_not_the_opponent_and_asks_nothing():
    swing = card("Mid Swing", 9, range=WITHIN_1, effects=["push", "forward"])
    match = do(start(swing, face_down=[trigger("mid")]), "play 1")
    assert (health(match), places(match), match.player) == ((100, 100), (3, 4), 0)


def test_aerial_effects_happen_only_in_the_air_which_lasts_a_turn():
    dive = card("Dive", 1, aerial_effects=["push"])
    assert places(do(start(dive), "play 1")) == (2, 4)
    assert places(do(start(LEAP, dive), "play 1", "play 1")) == (2, 5)
    assert places(do(start(LEAP, dive), "play 1", "end", "end", "play 1")) == (2, 4)
    assert places(do(start(card("Soar", effects=["aerial"], aerial_effects=["forward"])), "play 1")) == (3, 4)


@pytest.mark.parametrize(
    ("attacks", "lines", "blocks", "hp"),
    [
        ([LIGHT], ["play 1 high"], ["high"], 100),
        ([LIGHT], ["play 1 low"], ["high", "mid", "aerial"], 90),
        ([LEAP, LIGHT], ["play 1", "play 1 high"], ["high"], 90),
        ([LEAP, LIGHT], ["play 1", "play 1 high"], ["aerial"], 100),
        ([card("Highway Throw", 7)], ["play 1"], ["high", "mid", "low", "aerial"], 93),
        ([LEAP, card("Throw", 7)], ["play 1", "play 1"], ["aerial"], 93),
        ([card("High Rise", 7, effects=["aerial"])], ["play 1"], ["high"], 100),
    ],
)
def test_a_block_stops_the_heights_that_it_lists(attacks, lines, blocks, hp):
    assert health(do(start(*attacks, face_down=[trigger(*blocks)]), *lines, "fire 1")) == (100, hp)


def test_a_block_stops_the_attacks_effects_too():
    match = do(start(card("Mid Shove", 5, effects=["push", "forward"]), face_down=[trigger("mid")]), "play 1", "fire 1")
    assert (places(match), piles(match, 0), piles(match, 1)) == ((2, 4), (4, 45, 1), (5, 45, 1))


def test_a_trigger_may_be_held_and_fires_once():
    match = do(start(LIGHT, LIGHT, LIGHT, face_down=[trigger("mid")]), "play 1 mid")
    assert (match.player, match.legal_actions()) == (1, [("fire", 1), ("hold",)])
    do(match, "hold", "play 1 mid", "fire 1", "play 1 mid")
    assert (health(match), match.player, match.turns) == ((100, 80), 1, 2)


def test_the_turn_passes_to_the_defender_after_an_answer_to_the_last_action():
    match = do(start(LIGHT, face_down=[trigger("mid")]), "swap 5", "swap 5", "play 1 mid")
    assert (match.player, match.turns) == (1, 1)
    do(match, "fire 1")
    assert (match.player, match.turns, match.actions_left, piles(match)) == (1, 2, 3, (5, 42, 3))


def test_a_triggers_strength_and_effects_come_before_the_damage_and_do_not_dodge_it():
    counter = trigger(strength=[8, 5, 2], range=WITHIN_2, effects=["push"])
    match = do(start(LIGHT, face_down=[counter], hp=(40, 100)), "play 1 mid", "fire 1")
    assert (health(match), places(match), match.dealt[1]) == ((35, 90), (1, 4), {"Secret": 5})


def test_a_counter_out_of_range_still_blocks():
    match = start(LIGHT, face_down=[trigger("mid", strength=8, range=WITHIN_1)])
    assert health(do(match, "play 1 mid", "fire 1")) == (100, 100)


def test_an_attacker_knocked_out_by_a_trigger_deals_nothing():
    match = do(start(LIGHT, face_down=[trigger(strength=2)], hp=(2, 1)), "play 1 mid", "fire 1")
    assert (match.outcome, health(match)) == (Outcome.SIDE_1, (0, 1))


def test_setting_is_an_action_and_the_slot_empties_at_its_owners_next_turn():
    match = do(start(trigger("mid"), trigger("low")), "set 1")
    with pytest.raises(IllegalActionError, match="no free slot"):
        do(match, "set 1")
    assert match.actions_left == 2
    assert do(match, "end").view(1).other.triggers_set == 1
    assert (do(match, "end").view(0).triggers, piles(match)) == ((), (5, 44, 1))


def test_with_two_slots_one_trigger_answers_each_attack():
    match = start(LIGHT, LIGHT, face_down=[trigger("low"), trigger("mid")], max_triggers=2)
    assert health(do(match, "play 1 mid", "fire 2", "play 1 low", "fire 1")) == (100, 100)


def test_the_attacker_learns_nothing_of_a_trigger_that_is_not_fired():
    def seen(secret):
        match, sights = do(start(secret), "set 1", "end"), []
        match.players[1].hand[0] = read_card(LIGHT)
        for line in ("play 1 high", "hold", "end"):
            do(match, line)
            sights.append((match.player, match.view(1), match.events()))
        return sights

    assert seen(trigger("high")) == seen(card("Other", 4, trigger=True, blocks=["low"]))


def test_a_house_rules_cost_is_paid_in_actions():
    match = do(start(card("Slow", cost=2), card("Slow", cost=2)), "play 1")
    with pytest.raises(IllegalActionError, match=r"takes 2 .* have 1 left"):
        do(match, "play 1")


def test_pawns_must_start_on_the_stage():
    with pytest.raises(DeckwrightError, match="ends at space 3"):
        start(stage_spaces=3)


def test_exactly_the_listed_actions_are_accepted():
    setup, chance = setup_for([Loader().deck(file) for file in STARTERS]), random.Random(1)
    match = ENGINE.match({**setup.settings, "starting_hand": 7, "max_triggers": 2}, setup.sides, 1)
    verbs = ("play", "set", "swap", "discard", "fire", "hold", "forward", "backward", "end")
    tails = [(), ("high",), *itertools.product(range(9)), *itertools.product(range(9), ("high", "mid", "low", 1))]
    used = set()
    for _ in range(250):
        if not (actions := match.legal_actions()):
            break
        assert {(verb, *tail) for verb in verbs for tail in tails if not match.refusal((verb, *tail))} == set(actions)
        used |= {action[0] for action in actions}
        match.apply(chance.choice(actions))
    assert used == set(verbs)


def test_only_a_card_with_nothing_but_text_is_named_as_having_no_effect():
    cards = [card("Taunt", text="Jeer."), card("Jab", 1, text="Fast."), trigger("mid", text="Firm."), FILLER]
    assert list(map(ENGINE.is_only_text, cards)) == [True, False, False, False]


def test_the_board_draws_the_pawns_on_their_spaces():
    lines = ["".join(text for text, _ in line) for line in ENGINE.board(do(start(LEAP), "play 1").view(0))]
    air, ground, _, numbers = lines[2:6]
    assert (air.index("You") + 1, ground.index("Foe") + 1) == (numbers.index("2"), numbers.index("4"))


def test_the_first_turn_may_have_fewer_actions():
    match = start(first_turn_actions=1)
    assert [match.actions_left, do(match, "swap 1").actions_left, do(match, "end").actions_left] == [1, 3, 3]
    assert start().actions_left == 3


def test_play_spells_out_the_moves_once_a_turn_and_keeps_their_numbers(run):
    deck = write("deck.yaml", "game: fighter\ncards: [{name: Jab, range: 2, strength: 1, max_copies: 50, count: 50}]")
    line = f"play {deck} {deck} --players human,human --seed 1"
    output = run(line, stdin="\n1\n9\n").out
    assert output.count("End Turn") == 1
    assert "1-4) play 1/2/3/4  5-8) swap 1/2/3/4  9) forward  10) backward  11) end" in output
    assert "moves forward" in output
    assert run(line, stdin="\n1\nmoves\n").out.count("End Turn") == 2
