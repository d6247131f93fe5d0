"""Warframe's steps, targets, abilities and maps. Expected numbers are worked out from the rules."""

import random

import pytest

import deckwright
from deckwright.games.warframe import ENGINE
from deckwright.play.match import IllegalActionError, Outcome
from deckwright.play.simulation import play_out
from games.warframe.scene import STARTERS, Round, Scene, card, hit, lost, stacks_on, status, summon


def test_the_opening_and_an_empty_deck():
    scene = Round()
    assert (len(scene.me.hand), len(scene.foe.hand), scene.me.credits, scene.me.energy) == (7, 7, 200, 10)
    assert scene.me.operator.points == {"health": 1000, "shields": 100, "overguard": 0}
    scene.end(30)
    assert (len(scene.me.hand), scene.me.energy, scene.match.outcome) == (9, 100, None)


def test_income_rises_with_a_players_own_turns_and_the_match_is_drawn_after_200():
    scene, earned = Round(), {}
    for turn in range(1, 101):
        before = scene.me.credits
        scene.end(2)
        earned[turn] = scene.me.credits - before
    assert [earned[turn] for turn in (1, 10, 11, 19, 20, 29, 30, 39, 40)] == [
        100,
        100,
        175,
        175,
        250,
        250,
        400,
        400,
        1000,
    ]
    assert scene.match.outcome is Outcome.DRAW


def test_a_card_is_paid_for_and_acts_at_once_and_again_at_the_end_of_the_turn():
    scene = Scene()
    scene.play(cost=150, on_play=["Words.", hit(30)], on_turn=[hit(7), {"do": "credits", "amount": 5}])
    assert (scene.me.credits, lost(scene.foe.operator)) == (50, [30])
    scene.end()
    assert (scene.me.credits, lost(scene.foe.operator), scene.match.dealt[0]) == (155, [37], {"Dummy": 37})


def test_the_oldest_card_acts_first_and_the_match_stops_when_an_operator_falls():
    scene = Round()
    scene.put(0, name="Old", on_turn=[hit(5000)])
    scene.put(0, name="New", on_turn=[hit()])
    scene.finish()
    assert (scene.match.outcome, scene.match.dealt[0]) == (Outcome.SIDE_0, {"Old": 1100})


def test_refusals_say_why():
    scene = Round()
    for action, reason in [(("play", 1), "costs 9999"), (("play", 0), "no card 0"), (("ultimate",), "you have 10")]:
        with pytest.raises(IllegalActionError, match=reason):
            scene.match.apply(action)
    scene.act(summon(count=10**9))
    assert len(scene.me.units) == 12
    with pytest.raises(IllegalActionError, match="full"):
        scene.choose()
    assert scene.match.legal_actions() == [("end",)]


def test_the_other_hand_and_the_order_of_the_decks_are_hidden():
    scene = Scene()
    scene.end(2)
    shown = repr((scene.match.view(0), scene.match.events()))
    assert not any(f"'{piece.name}'" in shown for piece in [*scene.foe.hand, *scene.foe.deck, *scene.me.deck])


def test_only_free_text_is_named_as_doing_nothing():
    cards = [card(text="Words."), card(on_play=["Words."]), card(), card(on_turn=["Words.", hit()])]
    assert list(map(ENGINE.is_only_text, cards)) == [True, True, False, False]


@pytest.mark.parametrize(
    ("measure", "fields"),
    [
        ("health", {"health": 2000}),
        ("shields", {"shields": 1}),
        ("overguard", {"overguard": 1}),
        ("effective health", {"health": 900, "shields": 60, "overguard": 60}),
        ("rarity", {"rarity": "rare"}),
        ("Heat", {"stacks": {"Heat": 1}}),
    ],
)
def test_criteria(measure, fields):
    scene = Scene()
    low, high = scene.put(1), scene.put(1, **fields)
    scene.act(hit(1, target=[{"lowest": measure}]), hit(10, target=[{"highest": measure}]))
    assert lost(low, high) == [1, 10]


def test_later_criteria_and_then_chance_break_ties():
    scene = Scene()
    units = [scene.put(1, health=5000), scene.put(1, rarity="rare"), *(scene.put(1, overguard=500) for _ in "ab")]
    scene.act(*[hit(1, target=[{"lowest": "rarity"}, {"lowest": "health"}])] * 30)
    assert [points > 0 for points in lost(*units)] == [False, False, True, True]


@pytest.mark.parametrize(
    ("role", "options", "defender", "expected"),
    [
        # What the defender, a weaker card beside it, and the operator lose.
        ("Attacker", {}, {}, [0, 100, 0]),
        ("Summoner", {}, {}, [0, 100, 0]),
        ("Win Condition", {}, {}, [0, 0, 100]),
        ("Attacker", {}, {"role": "Tank"}, [100, 0, 0]),
        ("Win Condition", {}, {"role": "Tank"}, [100, 0, 0]),
        ("Attacker", {}, {"stacks": {"Taunting": 1}}, [100, 0, 0]),
        ("Win Condition", {"ignores_taunts": True}, {"role": "Tank"}, [0, 0, 100]),
        ("Attacker", {}, {"role": "Tank", "stacks": {"Invisible": 1}}, [0, 100, 0]),
        ("Attacker", {"melee": True}, {"role": "Tank", "stacks": {"Flying": 1}}, [0, 100, 0]),
        ("Attacker", {}, {"role": "Tank", "stacks": {"Flying": 1}}, [100, 0, 0]),
        ("Attacker", {}, {"role": "Tank", "stacks": {"Invincible": 1}}, [0, 0, 0]),
        ("Attacker", {"area": True}, {"role": "Tank"}, [100, 100, 0]),
        ("Attacker", {"area": True}, {"stacks": {"Invisible": 1}}, [100, 100, 0]),
        ("Attacker", {"area": True}, {"stacks": {"Void": 1}}, [200, 0, 0]),
        ("Win Condition", {"ignores_taunts": True}, {"stacks": {"Void": 1}}, [100, 0, 0]),
    ],
)
def test_who_is_hit(role, options, defender, expected):
    scene = Scene()
    units = scene.put(1, **defender), scene.put(1, health=500), scene.foe.operator
    scene.act(hit(target=[{"lowest": "health"}], **options), role=role)
    assert lost(*units) == expected


def test_void_comes_before_a_taunt_but_draws_only_damage():
    scene = Scene()
    tank, void = scene.put(1, "Tank"), scene.put(1, stacks={"Void": 1})
    scene.act(hit(), status("Tau"))
    assert (lost(tank, void), stacks_on(tank)) == ([0, 100], {"Tau": 1})


def test_with_no_card_to_target_the_operator_is_hit_with_no_multiplier_or_status():
    scene = Scene(roll=0)
    scene.put(1, stacks={"Invisible": 1})
    scene.act(hit(150, "Slash", status_chance=100), status("Heat"))
    assert (scene.foe.operator.points["health"], stacks_on(scene.foe.operator)) == (950, {})


def test_healing_and_shields_stop_at_the_maximum():
    scene = Scene()
    hurt = scene.put(0, shields=50)
    hurt.points.update(health=900, shields=0)
    scene.act({"do": "heal", "amount": 60, "to": "ally", "target": [{"lowest": "health"}]})
    assert hurt.points["health"] == 960
    scene.act({"do": "heal", "amount": 60, "to": "allies"}, {"do": "restore-shields", "amount": 80, "to": "allies"})
    assert lost(hurt) == [0]


def test_extra_damage_and_attacks_reach_cards_that_have_already_acted():
    scene = Scene()
    wall = scene.put(1, health=5000)
    scene.put(0, on_turn=[hit()])
    bonus = {"do": "extra-damage", "amount": 20, "turns": 1, "to": "allies"}
    giver = scene.put(0, "Support", on_turn=[bonus, {"do": "extra-attacks", "amount": 2, "to": "allies"}])
    scene.end(2)
    assert lost(wall) == [300]
    scene.me.units.remove(giver)
    scene.end(4)
    assert lost(wall) == [300 + 120 + 100]


def test_a_summoned_card_acts_in_its_first_turn_and_one_in_the_hand_is_free():
    scene = Round()
    scene.put(0, "Summoner", on_turn=[summon(damage={"Heat": 14}, count=2), summon(to="hand")])
    scene.end(2)
    assert (lost(scene.foe.operator), scene.match.dealt[0]) == ([28], {"Dummy": 28})
    scene.match.apply(("play", 8))
    assert [(piece.name, price) for piece, price in scene.me.chosen] == [("Pup", 0)]


def test_huge_numbers_cannot_hang_a_match():
    scene, huge = Scene(max_turns=6), 10**12
    wall = scene.put(1, "Tank", health=huge**2)
    extra = {"do": "extra-attacks", "amount": huge, "to": "self"}
    scene.put(0, on_turn=[extra, status("Heat", stacks=huge), summon(count=huge, to="hand"), hit(1)])
    scene.end()
    assert (lost(wall), stacks_on(wall), len(scene.me.hand)) == ([51], {"Heat": 100}, 57)
    scene.act(hit(huge))
    play_out(scene.match, [ENGINE.bot] * 2, random.Random(0))
    assert scene.match.outcome is Outcome.SIDE_0


def test_a_map_that_replaces_each_card_played_cannot_make_a_turn_endless():
    effects = [summon(to="hand", health=1), status("Blast", "self", 5)]
    scene = Scene(map="Loop", maps={"Loop": {"factions": ["Tenno"], "effects": effects}}, max_turns=4)
    scene.me.hand.append(card(health=1))
    play_out(scene.match, [lambda view, actions, chance: actions[0]] * 2, random.Random(0))
    assert scene.match.outcome is Outcome.DRAW


@pytest.mark.parametrize(
    ("name", "faction", "expected"),
    [
        ("Slag Foundry", "Grineer", (120, {}, 300)),
        ("Slag Foundry", "Corpus", (100, {}, 300)),
        ("Orbital Exchange", "Corpus", (100, {"Invisible": 1}, 325)),
        ("Overgrown Hulk", "Infested", (200, {}, 275)),
    ],
)
def test_maps(name, faction, expected):
    scene = Scene(map=name)
    unit = scene.play(faction=faction, on_turn=[hit()])
    scene.end()
    assert (*lost(scene.foe.operator), stacks_on(unit), scene.me.credits) == expected


@pytest.mark.parametrize("deck", STARTERS)
def test_the_bot_beats_random_play(deck):
    report = deckwright.simulate_matches([deck, deck], games=30, seed=1, bots=["bot", "random"])
    assert report.matches[0].wins[0] >= 22


@pytest.mark.parametrize(
    ("options", "defender", "expected"),
    [
        # What the defender and the operator lose.
        ({"area": True}, {}, [100, 100]),
        ({"area": True}, {"role": "Tank"}, [100, 0]),
        ({"area": True, "at": "card"}, {}, [100, 0]),
        ({"at": "card"}, {}, [100, 0]),
        ({"only": ["Attacker"]}, {}, [100, 0]),
        ({"only": ["Tank"]}, {}, [0, 0]),
    ],
)
def test_a_win_condition_hits_what_its_face_names(options, defender, expected):
    scene = Scene()
    unit = scene.put(1, **defender)
    scene.act(hit(**options), role="Win Condition")
    assert lost(unit, scene.foe.operator) == expected


@pytest.mark.parametrize(("roll", "stacks"), [(49.9, 2), (50.1, 1)])
def test_a_status_chance_above_100_percent_gives_a_stack_and_a_roll(roll, stacks):
    scene = Scene(roll=roll)
    unit = scene.put(1)
    scene.act(hit(1, "Slash", status_chance=150))
    assert stacks_on(unit) == {"Slash": stacks}


@pytest.mark.parametrize(
    ("ability", "line"),
    [
        (hit(types={"Heat": 1, "Cold": 1}), "Actor hits Dummy for 0 Heat and Cold: it is Invincible."),
        (hit(only=["Tank"]), "Actor's damage ability does nothing: it can reach no Tank card."),
        ({"do": "kill"}, "Actor cannot kill Dummy: it is Invincible."),
        ({"do": "heal", "amount": 1, "to": "self"}, "Actor restores no health: Actor has lost none."),
        ({"do": "strip-shields", "to": "enemy"}, "Actor strips no shields from Dummy: it has none."),
        ({"do": "revive"}, "Actor revives nothing: no card has been destroyed lately."),
        (summon(), "Actor cannot summon Pup: its side is full."),
        ({"do": "dance"}, "Actor's dance ability does nothing: a match cannot carry it out."),
    ],
)
def test_the_log_says_why_an_ability_did_nothing(ability, line):
    scene = Scene(board_size=1)
    scene.put(1, stacks={"Invincible": 1})
    scene.act(ability)
    assert scene.match.events()[-1] == line
