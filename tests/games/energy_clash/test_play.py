import random
import re
from collections import Counter
from fractions import Fraction

import pytest
import yaml

import deckwright
from deckwright.games.energy_clash import ENGINE
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.play.match import IllegalActionError, Outcome
from support import DECKS, ROOT, printed_words, write

END, DEPLOY = ("end",), ("deploy", 1)
TYPES = ["fire", "wind", "water", "life", "death", "neutral"]
# By attacker, against each of TYPES.
MULTIPLIERS = {
    "fire": [1, 2, 0.5, 0.5, 0.5, 1],
    "wind": [0.5, 1, 2, 0.5, 0.5, 1],
    "water": [2, 0.5, 1, 0.5, 0.5, 1],
    "life": [2, 2, 2, 1, 1, 2],
    "death": [2, 2, 2, 1, 1, 2],
    "neutral": [0.5, 0.5, 0.5, 0.5, 0.5, 1],
}


def start(a="type: fire, life: 10, attack: 5", b="type: fire, life: 10, attack: 5", moves=(), **settings):
    loader = Loader("energy-clash", settings=settings)
    decks = [loader.deck(write(f"{name}.yaml", f"[{{{cards}}}]")) for name, cards in (("a", a), ("b", b))]
    match = setup_for(decks).match(0, first=0)
    for move in moves:
        match.apply(move)
    return match


def state(match):
    return [(player.life, player.energy, len(player.hand)) for player in match.players]


def test_the_start_and_each_turns_card_and_energy():
    assert state(start()) == [(100, 10, 4), (100, 10, 3)]
    assert state(start(moves=[END])) == [(100, 11, 4), (100, 10, 4)]
    assert state(start(moves=[END] * 20)) == [(100, 20, 14), (100, 20, 13)]


def test_draws_are_with_replacement_and_weighted_by_copies():
    match = start(
        "name: A, type: fire, life: 10, attack: 5, count: 3}, {name: B, type: fire, life: 10, attack: 5",
        starting_hand=4000,
    )
    assert Counter(card.name for card in match.players[0].hand)["A"] == pytest.approx(3000, abs=100)


def test_deploying_costs_energy_and_the_field_holds_five():
    match = start("type: fire, life: 18, attack: 9", moves=[DEPLOY])
    assert match.players[0].energy == 1
    with pytest.raises(IllegalActionError, match="costs 9, and you have 1"):
        match.apply(DEPLOY)
    with pytest.raises(IllegalActionError, match="full"):
        start(moves=[DEPLOY] * 5, starting_hand=9).apply(DEPLOY)


def test_a_card_attacks_once_a_turn_from_its_second_and_may_go_past_enemies_unharmed():
    match = start("type: fire, life: 10, attack: 7", "type: water, life: 10, attack: 5", [DEPLOY])
    with pytest.raises(IllegalActionError, match="deployed this turn"):
        match.apply(("attack", 1, 0))
    for move in [END, DEPLOY, END, ("attack", 1, 0)]:
        match.apply(move)
    assert (match.players[1].life, match.players[0].units[0].life) == (93, 10)
    with pytest.raises(IllegalActionError, match="already attacked"):
        match.apply(("attack", 1, 1))


@pytest.mark.parametrize("attacker", TYPES)
def test_both_cards_take_damage_by_their_own_multiplier_unrounded_and_it_lasts(attacker):
    for index, defender in enumerate(TYPES):
        moves = [DEPLOY, END, DEPLOY, END, ("attack", 1, 1), END, END]
        match = start(f"type: {attacker}, life: 18, attack: 5", f"type: {defender}, life: 18, attack: 7", moves)
        back = MULTIPLIERS[defender][TYPES.index(attacker)]
        assert [player.units[0].life for player in match.players] == [
            18 - 7 * Fraction(back),
            18 - 5 * Fraction(MULTIPLIERS[attacker][index]),
        ]


def test_damage_is_at_once_so_both_cards_can_fall():
    match = start(moves=[DEPLOY, END, DEPLOY, END, ("attack", 1, 1), END, ("attack", 1, 1)])
    assert [player.units for player in match.players] == [[], []]


def test_a_player_at_zero_loses_and_a_long_match_is_drawn():
    assert start(moves=[DEPLOY, END, END, ("attack", 1, 0)], player_life=5).outcome is Outcome.SIDE_0
    assert [start(moves=[END] * turns).outcome for turns in (199, 200)] == [None, Outcome.DRAW]


def test_three_time_outs_running_by_one_player_lose():
    match = start()
    assert match.turn_seconds == 60
    for runs_out in [True, True, False, True, True]:
        match.time_out() if runs_out else match.apply(END)
        match.apply(END)
    assert match.outcome is None
    match.time_out()
    assert match.outcome is Outcome.SIDE_1


def test_a_player_sees_nothing_of_the_other_hand():
    match = start(b="name: Secret, type: wind, life: 10, attack: 5", moves=[END, END])
    assert "Secret" not in repr((match.view(0), match.events()))
    assert "Secret" in repr(match.view(1))


@pytest.mark.parametrize("deck", sorted((DECKS / "energy-clash").glob("*.yaml")), ids=lambda path: path.stem)
def test_the_sensible_bot_beats_the_random_one(deck):
    assert deckwright.simulate_matches([deck, deck], games=200, bots=["bot", "random"]).matches[0].interval[0] > 0.75


@pytest.mark.parametrize("attacker", TYPES)
def test_the_face_and_the_board_give_the_multipliers_of_the_match(attacker):
    match = start(f"name: A, type: {attacker}, life: 10, attack: 5")
    deckwright.render_cards("a.yaml", "a.html", game="energy-clash")
    printed = re.search("Strong \u00d72 (.*) Weak \u00d7\u00bd (.*)", printed_words("a.html")).groups()
    line = "".join(text for text, _ in ENGINE.board(match.view(0))[-1])
    shown = [line.partition(f"x{by} to")[2].partition(";")[0] for by in (2, 0.5)]
    for strong, weak in (printed, shown):
        assert [2 if kind in strong else 0.5 if kind in weak else 1 for kind in TYPES] == MULTIPLIERS[attacker]


def test_the_log_gives_the_type_of_damage():
    moves = [DEPLOY, END, DEPLOY, END, ("attack", 1, 1), END, ("attack", 1, 0)]
    events = start(
        "name: A, type: fire, life: 10, attack: 5", "name: B, type: wind, life: 18, attack: 5", moves
    ).events()
    blows = "10 fire damage (strong against wind) and taking 2.5 wind damage (weak against fire)"
    assert {f"A attacks B, dealing {blows}.", "B attacks a for 5 wind damage, leaving 95."} <= set(events)


def test_a_full_hand_draws_nothing_until_there_is_room():
    match = start(moves=[END] * 8, max_hand=6)
    assert (len(match.players[0].hand), "full hand" in match.events()[-1]) == (6, True)
    for move in (DEPLOY, DEPLOY, END, END):
        match.apply(move)
    assert len(match.players[0].hand) == 5
    assert state(start(max_hand=2)) == [(100, 10, 2), (100, 10, 2)]


def test_burning_a_card_needs_its_setting_and_gives_what_the_move_says():
    with pytest.raises(IllegalActionError, match="burn_refund"):
        start().apply(("burn", 1))
    match = start("name: A, type: fire, life: 18, attack: 9", burn_refund="0.25")
    assert [action for action in match.legal_actions() if action[0] == "burn"] == [("burn", n) for n in range(1, 5)]
    assert match.describe(("burn", 4)) == "Burn A to gain 2.25 energy"
    match.apply(("burn", 4))
    assert state(match)[0] == (100, 10 + Fraction(9, 4), 3)
    with pytest.raises(IllegalActionError, match="no card 4"):
        match.apply(("burn", 4))


@pytest.mark.parametrize(
    ("settings", "verb"),
    [
        ({"starting_energy": 3}, "burn"),
        ({"starting_energy": 2}, "end"),
        ({"starting_energy": 0, "max_hand": 4}, "burn"),
    ],
)
def test_the_bot_burns_to_afford_a_card_or_to_keep_drawing(settings, verb):
    match = start("type: fire, life: 18, attack: 9", burn_refund="0.25", **settings)
    assert ENGINE.bot(match.view(0), match.legal_actions(), random.Random(1))[0] == verb


def test_a_copy_of_the_ruleset_from_before_the_designers_settings_plays_alike():
    rules = yaml.safe_load((ROOT / "rulesets" / "energy-clash.yaml").read_text("utf-8"))
    for name in ("odd_life", "max_hand", "burn_refund"):
        del rules["settings"][name], rules["setting_types"][name]
    del rules["fields"]["life"]["waived"]
    old, new = (
        deckwright.simulate_matches(["storm-front", "deep-roots"], games=5, game=game).to_json()
        for game in (write("copy.yaml", yaml.safe_dump(rules)), "energy-clash")
    )
    assert old == new


def can_win_this_turn(match):
    """By trying every move. Nothing hidden bears on a turn: no card is drawn in it, and the opponent cannot react."""
    ready = [unit for unit in match.players[match.player].units if not unit.resting]
    if sum(unit.card.fields["attack"] for unit in ready) < match.players[1 - match.player].life:
        return False
    # The last move ends the turn.
    for action in match.legal_actions()[:-1]:
        (after := match.clone()).apply(action)
        if after.outcome or can_win_this_turn(after):
            return True
    return False


def test_no_sure_kill_is_passed_up_in_500_matches():
    setup = setup_for([Loader().deck(name) for name in ("storm-front", "deep-roots")])
    for number in range(500):
        match, first_chance = setup.match(f"1/{number}", number % 2), None
        while actions := match.legal_actions():
            if not first_chance and can_win_this_turn(match):
                first_chance = match.turns, match.player
            match.apply(ENGINE.bot(match.view(match.player), actions, match.chance))
        assert first_chance == (match.turns, match.outcome.value)
