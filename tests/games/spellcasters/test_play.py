"""Each rule and verb of a Spellcasters match, on small boards whose numbers can be worked out by hand."""

import random

import pytest

import deckwright
from deckwright.games.spellcasters import ENGINE
from deckwright.jobs.simulate import setup_for
from deckwright.model.finding import CardsError, DeckwrightError
from deckwright.play.match import IllegalActionError, Outcome, random_bot
from deckwright.play.simulation import play_out
from games.spellcasters.duel import BLANK, STARTERS, Duel, card, do, minion, spell, starters, structure
from support import load


def test_a_turn_adds_three_mana_to_what_was_kept_and_draws_two():
    duel = Duel()
    assert (duel.hp, duel.ann.mana, duel.ann.ember, len(duel.ann.hand)) == ((100, 100), 3, 0, 2)
    assert (duel.bob.mana, len(duel.bob.hand)) == (0, 0)
    duel.play(spell(mana=1)).next_round()
    assert (duel.ann.mana, len(duel.ann.hand), len(duel.ann.deck)) == (5, 4, 56)


def test_a_card_needs_its_mana_and_its_ember():
    duel = Duel()
    duel.refuses("play 1", "costs 999 mana, and you have 3")
    duel.refuses("play 2", "no card 2")
    duel.give(spell(ember=3))
    duel.refuses("play 2", "costs 3 Ember, and you have 0")
    duel.play(spell(do("gain-ember", amount=4))).type("play 2")
    assert duel.ann.ember == 1


@pytest.mark.parametrize(
    ("mage", "commands"), [("pyromancer", 0), ("necromancer", 3), ("arcanist", 0), ("blood-mage", 1), ("druid", 2)]
)
def test_a_class_commands_so_many_minions(mage, commands):
    duel = Duel(mage).play(spell(do("summon", name="Imp", attack=5, health=1, count=4))).next_round()
    duel.type(*(f"attack {number + 1}" for number in range(commands)))
    assert (duel.hp, duel.match.arena.phase) == ((100, 100 - 5 * commands), "Play")


def test_minions_attack_minions_first_once_each_and_are_not_struck_back():
    duel = Duel("necromancer").play(minion(3, 1)).play(minion(4, 1)).play(minion(6, 1))
    duel.against(minion(9, 3), minion(9, 4), structure(6)).type("attack 1")
    duel.refuses("target opponent", "must attack an enemy minion")
    duel.refuses("target structure 1", "must attack an enemy minion")
    duel.type("target minion 1")
    duel.refuses("attack 1", "already attacked")
    duel.type("attack 2", "attack 3")
    assert duel.match.legal_actions() == [("target", "opponent"), ("target", "structure", 1)]
    duel.type("target structure 1")
    assert (duel.bob.minions, duel.bob.structures, duel.bob.dead_minions) == ((), (), 2)
    assert duel.stats(duel.ann.minions) == [(3, 1), (4, 1), (6, 1)]


def test_damage_lasts_and_commands_may_go_unused():
    duel = Duel("druid").play(minion(3, 1)).against(minion(1, 5)).type("attack 1").next_round().type("pass")
    assert duel.stats(duel.bob.minions) == [(1, 2)]


def test_six_structures_fill_the_zone():
    duel = Duel()
    for _ in range(6):
        duel.play(structure(1))
    with pytest.raises(IllegalActionError, match="full"):
        duel.play(structure(1))


@pytest.mark.parametrize("kind", ["environment", "spell"])
def test_a_duration_counts_its_owners_resource_phases(kind):
    tick, last = do("damage", when="resource", amount=2, target="opponent"), do("pay-hp", when="end", amount=7)
    duel = Duel().play(card(kind, tick, last, duration=2))
    assert [duel.next_round().hp for _ in range(3)] == [(100, 98), (93, 96), (93, 96)]
    assert duel.ann.environment == ()


def test_an_environment_without_a_duration_stays():
    duel = Duel().play(card("environment", do("gain-ember", when="resource", amount=1)))
    assert duel.next_round().next_round().next_round().ann.ember == 3


@pytest.mark.parametrize("order", [1, -1])
def test_resource_effects_read_the_board_as_the_phase_began(order):
    effects = [
        do("gain-ember", when="resource", amount=3),
        do("summon", when="resource", name="Imp", attack=1, health=1),
        do("heal", when="resource", amount=4),
        do("damage", when="resource", amount=5, target="you"),
        do("gain-mana", when="resource", amount=1, per="ember"),
        do("gain-mana", when="resource", amount=10, per="minion"),
        do("gain-mana", when="resource", amount=100, per="hand"),
        do("damage", when="resource", amount=1, target="your-minions"),
        do("lose", when="resource", if_={"ember": 3}),
    ]
    duel = Duel(max_structures=9)
    duel.ann.ember = 2
    for effect in effects[::order]:
        duel.play(structure(1, effect))
    duel.next_round()
    assert (duel.ann.mana, duel.ann.ember, duel.hp, duel.stats(duel.ann.minions)) == (
        6 + 2 + 200,
        5,
        (99, 100),
        [(1, 1)],
    )


@pytest.mark.parametrize(("ember", "damage"), [(4, 3), (5, 5), (20, 5)])
def test_five_ember_adds_two_to_each_target_and_is_read_before_paying(ember, damage):
    duel = Duel().against(minion(1, 9))
    duel.ann.ember = ember
    duel.play(spell(do("damage", amount=3, target="all-enemies"), ember=4))
    assert (duel.hp[1], duel.stats(duel.bob.minions)) == (100 - damage, [(1, 9 - damage)])


def test_ten_ember_gives_another_target_which_must_differ():
    duel, bolt = Duel().against(minion(1, 9)), spell(do("damage", amount=1))
    duel.ann.ember = 9
    assert duel.play(bolt, "target opponent").hp == (100, 97)
    duel.ann.ember = 10
    duel.play(bolt, "target opponent").refuses("target opponent", "must differ")
    assert (duel.type("target minion 1").hp, duel.stats(duel.bob.minions)) == ((100, 94), [(1, 6)])
    assert duel.play(bolt, "target opponent", "pass").hp == (100, 91)


@pytest.mark.parametrize(
    ("ember", "piece", "price"), [(19, spell, 5), (20, spell, 2), (20, lambda **f: minion(1, 1, **f), 5)]
)
def test_twenty_ember_halves_a_spell(ember, piece, price):
    duel = Duel()
    duel.ann.ember, duel.ann.mana = ember, 5
    assert duel.play(piece(mana=5, ember=1)).ann.mana == 5 - price


def test_ember_does_nothing_for_a_minions_effects():
    duel = Duel()
    duel.ann.ember = 20
    assert duel.play(minion(1, 1, do("damage", amount=3)), "target opponent").type("end").hp == (100, 97)


@pytest.mark.parametrize(
    ("target", "answers", "healths"),
    [
        ("opponent", [], [100, 5, 5, 99, 5, 5]),
        ("you", [], [99, 5, 5, 100, 5, 5]),
        ("any", ["target me"], [99, 5, 5, 100, 5, 5]),
        ("any", ["target my structure 1"], [100, 5, 4, 100, 5, 5]),
        ("minion", ["target my minion 1"], [100, 4, 5, 100, 5, 5]),
        ("structure", ["target structure 1"], [100, 5, 5, 100, 5, 4]),
        ("enemy-minions", [], [100, 5, 5, 100, 4, 5]),
        ("your-minions", [], [100, 4, 5, 100, 5, 5]),
        ("all-minions", [], [100, 4, 5, 100, 4, 5]),
        ("all-enemies", [], [100, 5, 5, 99, 4, 5]),
    ],
)
def test_each_target(target, answers, healths):
    duel = Duel().play(minion(1, 5)).play(structure(5)).against(minion(1, 5), structure(5))
    duel.play(spell(do("damage", amount=1, target=target)), *answers)
    ids = 0, *duel.ann.minions, *duel.ann.structures, 1, *duel.bob.minions, *duel.bob.structures
    assert [body.health for body in duel.bodies(ids)] == healths


def test_destroy_takes_only_its_kind_and_is_wasted_without_one():
    duel = Duel().against(minion(1, 50), minion(2, 50)).play(spell(do("destroy", target="structure")))
    duel.play(spell(do("destroy"))).refuses("target opponent", "must target a minion")
    duel.refuses("target minion 3", "no minion 3")
    assert duel.stats(duel.type("target minion 1").bob.minions) == [(2, 50)]


def test_drain_heals_what_was_lost_and_healing_stops_at_starting_health():
    duel = Duel().against(minion(1, 2)).play(spell(do("pay-hp", amount=10)))
    assert duel.play(spell(do("drain", amount=7), name="Leech"), "target minion 1").hp == (92, 100)
    assert (set(duel.match.played[0]), duel.match.dealt[0]) == ({"Spell", "Leech"}, {"Leech": 2})
    assert duel.play(spell(do("heal", amount=5))).hp == (97, 100)
    assert duel.play(spell(do("heal", amount=5))).hp == (100, 100)


def test_empower_raises_the_health_that_healing_stops_at():
    duel = Duel().play(minion(1, 2)).play(spell(do("empower", attack=2, health=3)))
    duel.play(spell(do("damage", amount=4, target="minion"), do("heal", amount=9, target="minion")))
    assert duel.stats(duel.ann.minions) == [(3, 5)]


def test_what_burns_is_damaged_and_gives_ember():
    duel = Duel().against(minion(1, 2)).play(spell(do("ignite", amount=2, turns=2, target="all-enemies")))
    assert duel.play(spell(do("gain-mana", amount=10, per="burning"))).ann.mana == 6 + 20
    assert [(duel.next_round().hp[1], duel.ann.ember) for _ in range(3)] == [(98, 2), (96, 3), (96, 3)]


def test_draw_and_mill():
    duel = Duel(deck=(minion(1, 1),) * 5).play(spell(do("draw", amount=3), do("mill", amount=9)))
    assert (len(duel.ann.hand), duel.bob.deck, duel.bob.dead_minions, duel.match.outcome) == (5, [], 5, None)


def test_a_condition_is_read_once_for_the_effects_under_it():
    pay = spell(do("pay-hp", amount=5, if_={"hp": 100}), do("gain-mana", amount=1, if_={"hp": 100}), "Smile.")
    duel = Duel().play(pay).play(pay)
    assert (duel.hp, duel.ann.mana) == ((95, 100), 4)


def test_a_sacrifice_is_picked_and_with_too_few_nothing_follows():
    altar = spell(do("sacrifice", count=2), do("gain-mana", amount=4))
    duel = Duel().play(minion(1, 1)).play(altar)
    assert (duel.ann.mana, len(duel.ann.minions)) == (3, 1)
    duel.play(minion(2, 2)).play(minion(3, 3)).play(altar, "sacrifice 3", "sacrifice 1")
    assert (duel.ann.mana, duel.stats(duel.ann.minions)) == (7, [(2, 2)])


def test_only_minion_cards_rise_and_they_lose_their_effects():
    wipe, graves = spell(do("destroy", target="your-minions")), spell(do("raise", count=3))
    duel = Duel().play(minion(7, 7, do("summon", name="Imp", attack=1, health=1), do("pay-hp", when="death", amount=1)))
    assert (duel.stats(duel.play(wipe).play(graves).ann.minions), duel.ann.dead_minions) == ([(2, 2)], 0)
    duel.play(wipe).play(spell(do("damage", amount=6, target="opponent", per="dead-minion")))
    assert duel.hp == (99, 94)


def test_command_attacks_outside_the_minion_phase_once_a_phase():
    bell = spell(do("command", count=3))
    duel = Duel("necromancer").play(minion(4, 1)).next_round().type("attack 1")
    assert [duel.hp[1], duel.play(bell).hp[1], duel.play(bell).hp[1]] == [96, 92, 92]


def test_death_effects_follow_their_cause_the_active_players_first():
    duel = Duel().play(minion(1, 1, do("gain-ember", when="death", amount=1, per="ember"), name="Ann's"))
    duel.against(minion(1, 1, do("damage", when="death", amount=4), name="Bob's"))
    duel.play(spell(do("destroy", target="all-minions"), do("gain-ember", amount=3)))
    assert (duel.ann.ember, duel.match.player) == (6, 1)
    assert (duel.type("target opponent").hp, duel.match.player) == ((96, 100), 0)


@pytest.mark.parametrize(
    ("effect", "outcome"),
    [
        (do("damage", amount=99, target="opponent"), None),
        (do("damage", amount=100, target="opponent"), Outcome.SIDE_0),
        (do("pay-hp", amount=100), Outcome.SIDE_1),
        (do("draw", amount=58), None),
        (do("draw", amount=10**12), Outcome.SIDE_1),
        (do("lose"), Outcome.SIDE_1),
        (do("opponent-loses"), Outcome.SIDE_0),
    ],
)
def test_ways_to_lose(effect, outcome):
    assert Duel().play(spell(effect, do("heal", amount=1))).match.outcome is outcome


def test_the_turns_draw_can_lose_the_match():
    assert Duel(deck=(BLANK,) * 3).next_round().match.outcome is Outcome.SIDE_1


def test_a_match_is_drawn_when_both_lose_at_once_or_turns_run_out():
    both = structure(1, do("lose", when="resource"), do("opponent-loses", when="resource"))
    assert Duel().play(both).next_round().match.outcome is Outcome.DRAW
    assert Duel(max_turns=2).next_round().match.outcome is Outcome.DRAW


def test_a_huge_count_ends_the_turn_at_the_cap():
    duel = Duel().play(spell(do("summon", name="Imp", attack=1, health=1, count=10**12), do("lose")))
    assert (len(duel.ann.minions), duel.match.player, duel.match.outcome) == (1000, 1, None)
    assert "The turn ends after 1,000 effects." in duel.match.events()


def test_free_cards_that_draw_stop_at_the_cap():
    duel = Duel(deck=(spell(do("draw", amount=1)),) * 60, max_effects_per_turn=5).type(*["play 1"] * 5)
    assert (len(duel.ann.deck), duel.match.player) == (53, 1)


def test_turns_without_a_choice_run_to_the_end_and_ember_has_a_ceiling():
    doubler = structure(1, do("gain-ember", amount=1), *[do("gain-ember", when="resource", amount=9, per="ember")] * 2)
    duel = Duel(cards_per_turn=0, max_effects_per_turn=2, max_turns=3000).play(doubler).type("end")
    duel.play(doubler).type("end")
    assert (duel.match.outcome, duel.ann.ember) == (Outcome.DRAW, 10_000)


def test_the_opponents_hand_and_both_decks_are_hidden():
    duel = Duel(deck=(spell(name="Secret"),) * 60)
    assert "Secret" in repr(duel.match.view(0))
    assert "Secret" not in repr((duel.match.view(1), duel.match.events()))
    assert "Secret" not in repr([player.deck for player in duel.match.view(0).arena.players])
    assert duel.match.view(1).arena.question is None


def test_only_free_text_is_named():
    pieces = [spell("Win."), spell(text="Win."), spell("Smile.", do("lose")), minion(1, 1)]
    assert [ENGINE.is_only_text(piece) for piece in pieces] == [True, True, False, False]


def test_the_board_shows_zones_hand_and_question():
    duel = Duel().play(minion(2, 3, do("draw", when="death", amount=1), name="Rat")._replace(wording="Squeak."))
    lines = ["".join(text for text, _ in line) for line in ENGINE.board(duel.match.view(0))]
    assert lines[2:] == [
        "  minion [1] Rat  attack 2, health 3/3 - Squeak.",
        "Your hand",
        "  [1] Blank x2  spell, 999 mana",
        "Play phase. Play cards.",
    ]


@pytest.mark.parametrize("settings", [{"zombie.health": 0}, {"classes.druid.hp": "lots"}, {"max_effects_per_turn": 0}])
def test_settings_that_cannot_be_played_are_refused(settings):
    with pytest.raises(DeckwrightError, match=f"The setting {next(iter(settings)).partition('.')[0]}"):
        deckwright.simulate_matches(STARTERS[:2], games=1, settings=settings)


def test_a_deck_needs_a_class_even_when_illegal_decks_are_allowed():
    with pytest.raises(CardsError):
        setup_for([load("- {name: Zap, kind: spell, mana: 1}", game="spellcasters")] * 2, allow_illegal=True)


def test_the_starters_use_every_verb():
    pieces = [piece for side in setup_for(starters()).sides for piece in side.pieces]
    assert {effect["do"] for piece in pieces for effect in piece.fields.get("effects", ())} == ENGINE.verbs


@pytest.mark.parametrize("index", range(5))
def test_the_bot_beats_the_random_bot(index):
    setup, wins = setup_for([starters()[index]] * 2), 0
    for seed in range(12):
        match = setup.match(seed, first=seed % 2)
        play_out(match, [ENGINE.bot, random_bot], random.Random(seed))
        wins += match.outcome is Outcome.SIDE_0
    assert wins >= 9


@pytest.mark.parametrize(
    ("effect", "line"),
    [
        (do("lose", if_={"hand": 5}), "Spell skips an effect: it needs 5 cards in hand, and Ann has 2."),
        (do("destroy", target="structure"), "Spell cannot destroy: there is no structure."),
        (do("damage", amount=1, per="burning"), "Spell cannot damage: Ann has no burning enemies."),
        (do("heal", amount=1), "Spell heals nothing: Ann is at full health."),
        (do("raise"), "Spell cannot raise: Ann has no dead minions."),
        (do("command"), "Spell cannot command: Ann has no minion that can still attack."),
        ({"do": "dance", "when": "play"}, "Spell cannot dance: a match does not know that ability."),
        ("Smile.", "Spell has only free text, which does nothing in a match."),
    ],
)
def test_the_log_says_why_an_effect_did_nothing(effect, line):
    assert Duel().play(spell(effect)).match.events()[-1] == line


def test_the_log_names_the_kind_of_damage():
    duel = Duel().play(spell(do("ignite", amount=3, turns=1, target="opponent"), do("gain-ember", amount=4)))
    events = duel.next_round().play(spell(do("drain", amount=1, target="opponent"))).match.events()
    assert {"Spell burns Bob for 3, leaving 97.", "Spell drains Bob for 3 (2 from Ember), leaving 94."} <= set(events)


def test_a_copy_of_a_match_goes_on_alike_and_leaves_it_alone():
    match, chance = setup_for(starters()[3:]).match(1), random.Random(1)
    while actions := match.legal_actions():
        before, twin, action = match.arena.copy(), match.clone(), chance.choice(actions)
        twin.apply(action)
        assert match.arena == before
        match.apply(action)
        assert match.arena == twin.arena
