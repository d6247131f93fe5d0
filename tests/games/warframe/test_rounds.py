"""The designer's round, ultimates and Cephalons. Expected numbers are worked out from the rules."""

import pytest

from deckwright.games.warframe import ENGINE
from deckwright.play.match import IllegalActionError, Outcome
from games.warframe.scene import Round, card, hit, lost, stacks_on, status, summon


def test_each_step_is_taken_by_both_players_in_turn_and_priority_alternates():
    scene = Round("Unairu", cephalon="Apnar")
    for priority, other in ("AB", "BA"):
        start = len(scene.match.events())
        for player in scene.match.players:
            player.energy, player.charge, player.cephalon = 100, 1000, "Apnar"
            player.losses += 1
            scene.choose(name=player.name, on_play=[hit(1, "Heat")], on_turn=[hit(1, "Cold")])
            scene.match.apply(("ultimate",))
        steps = ["{} plays", "{} uses", "Red Veil strikes for {}", "{} hits {} for 1 Heat", "{} hits {} for 1 Cold"]
        steps = [step.format(*pair) for step in steps for pair in ((priority, other), (other, priority))]
        story = "\n".join(scene.match.events(start))
        places = [story.index(step) for step in (*steps, f"Apnar hits {other}'s", f"Apnar hits {priority}'s")]
        assert places == sorted(places)


def test_nothing_shows_what_the_first_player_has_chosen():
    idle, busy = Round(), Round()
    for scene in (idle, busy):
        scene.me.energy, scene.me.hand[0] = 100, card("Secret", cost=150, on_play=[hit()])
    idle.end()
    busy.match.apply(("play", 1))
    assert "Chosen: Secret" in "".join(text for line in ENGINE.board(busy.match.view(0)) for text, _ in line)
    busy.match.apply(("ultimate",))
    assert (idle.match.view(1), idle.match.events()) == (busy.match.view(1), busy.match.events())
    busy.end()
    assert (busy.me.credits, lost(busy.foe.operator)) == (150, [130])


def test_chosen_cards_hold_their_credits_and_their_places():
    scene = Round(board_size=2)
    scene.choose(cost=150)
    with pytest.raises(IllegalActionError, match="costs 100, and you have 50"):
        scene.choose(cost=100)
    scene.choose()
    with pytest.raises(IllegalActionError, match="full"):
        scene.choose()


def test_a_card_can_die_before_its_on_play():
    scene = Round()
    scene.choose(on_play=[hit(1000)])
    scene.end()
    scene.choose(name="Late", on_play=[hit()])
    scene.end()
    assert (lost(*scene.me.units), scene.foe.units) == ([0], [])
    assert scene.told("Late was destroyed before its on-play ability.")


@pytest.mark.parametrize(("rounds", "outcome"), [(0, Outcome.SIDE_0), (1, Outcome.SIDE_1)])
def test_when_both_would_win_priority_decides(rounds, outcome):
    scene = Round()
    scene.end(2 * rounds)
    for side in (0, 1):
        scene.put(side, "Win Condition", on_turn=[hit(1100)])
    scene.finish()
    assert scene.match.outcome is outcome


def test_a_syndicate_waits_for_its_step():
    scene = Round()
    scene.put(1, health=5000)
    scene.choose(on_play=[hit(1000)])
    scene.finish()
    assert lost(scene.foe.operator) == [0]
    scene.finish()
    assert lost(scene.foe.operator) == [50]


@pytest.mark.parametrize("giver", [0, 1])
@pytest.mark.parametrize("moment", ["on_play", "on_turn"])
@pytest.mark.parametrize(
    ("ability", "missed", "ticks"),
    [(status("Invincible", "self"), 2, 0), (status("Disabled") | {"turns": 3}, 3, 0), (status("Heat"), 0, 3)],
)
def test_a_status_gets_all_its_turns_whoever_gives_it_and_whenever(giver, moment, ability, missed, ticks):
    scene = Round()
    enemy = scene.put(1 - giver, on_turn=[hit(1)])
    scene.end(giver)
    scene.choose(**{moment: [ability]})
    scene.end(2 - giver)
    (unit,) = scene.match.players[giver].units
    unit.on_turn = ()
    scene.end(12)
    assert (7 - scene.match.dealt[1 - giver]["Dummy"], lost(enemy)) == (missed, [8 * ticks])


def use_ultimate(scene):
    scene.me.energy = 100
    scene.match.apply(("ultimate",))
    scene.end()
    assert scene.me.energy == 10


class TestUltimates:
    def test_madurai_adds_30_percent_for_two_turns_also_to_cards_that_come_later(self):
        scene = Round("Madurai")
        scene.put(0, on_turn=[hit()])
        use_ultimate(scene)
        scene.put(0, on_turn=[hit(10)])
        scene.end(4)
        assert lost(scene.foe.operator) == [130 + 143 + 110]

    def test_vazarin_gives_health_and_overguard(self):
        scene = Round("Vazarin")
        unit = scene.put(0)
        unit.points["health"] = 500
        use_ultimate(scene)
        assert unit.points == {"health": 600, "shields": 0, "overguard": 50}

    def test_naramon_doubles_every_on_turn_for_two_turns(self):
        scene = Round("Naramon")
        scene.put(0, on_turn=[hit(), {"do": "credits", "amount": 1}])
        use_ultimate(scene)
        scene.end(4)
        assert (lost(scene.foe.operator), scene.me.credits) == ([500], 505)

    def test_unairu_strips_the_shields_of_cards_and_operator(self):
        scene = Round("Unairu")
        units = scene.put(1, shields=70, overguard=5), scene.foe.operator, scene.put(0, shields=70)
        use_ultimate(scene)
        assert lost(*units) == [70, 100, 0]

    def test_zenurik_trades_the_card_with_the_highest_maximum_health(self):
        scene = Round("Zenurik")
        big, small = scene.put(0, health=700, stacks={"Invisible": 1}), scene.put(0, health=600)
        big.points["health"] = 1
        use_ultimate(scene)
        assert (scene.me.units, scene.me.credits) == ([small], 200 + 700 + 100)


def with_deaths(cephalon, roll=99.99):
    """Two of its own cards and one of the enemy's die in the first round."""
    scene = Round(cephalon=cephalon, roll=roll)
    scene.me.operator.points["health"] = 500
    for side in (0, 0, 1):
        scene.put(side, health=1)
    scene.put(0, on_turn=[hit(1)])
    scene.put(0, on_turn=[{"do": "sacrifice", "target": [{"lowest": "health"}]}] * 2)
    scene.finish()
    for unit in scene.me.units:
        unit.on_turn = ()
    scene.finish()
    return scene


def test_apnar_and_vull_answer_each_death_once():
    assert lost(with_deaths("Apnar").foe.operator) == [3 * 35]
    assert with_deaths("Vull").me.operator.points["health"] == 500 + 3 * 15


@pytest.mark.parametrize(("roll", "count"), [(29.9, 2), (30.1, 0)])
def test_jordas_may_replace_each_of_its_own_dead(roll, count):
    spawned = [each for each in with_deaths("Jordas", roll).me.hand if each.cost == 0]
    assert [(each.fields["class"], each.fields["health"]) for each in spawned] == [("Win Condition", 150)] * count


def test_cordylon_starts_with_three_more_cards():
    scene = Round(cephalon="Cordylon", size=25)
    assert (len(scene.me.hand), len(scene.foe.hand)) == (10, 7)


def test_cy_takes_a_rank_off_the_first_card_of_each_turn():
    scene = Round(cephalon="Cy", starting_credits=1000)
    for _ in range(2):
        scene.choose(rarity="rare", cost=400)
    scene.finish()
    scene.choose(rarity="common", cost=100)
    scene.finish()
    assert scene.me.credits == 1000 - 200 - 400 - 0 + 2 * 100


def test_melica_raises_a_card_every_third_turn():
    scene = Round(cephalon="Melica")
    unit = scene.put(0)
    scene.finish(5)
    assert (unit.maximum["health"], unit.maximum["shields"]) == (1050, 50)
    assert (unit.points["health"], unit.points["shields"]) == (1010, 10)


@pytest.mark.parametrize(("roll", "credits"), [(9.9, 300), (10.1, 100)])
def test_ordis_may_refund_a_card(roll, credits):
    scene = Round(cephalon="Ordis", roll=roll)
    scene.choose(cost=200)
    scene.finish()
    assert scene.me.credits == credits


def test_samodeus_gives_one_attacker_an_attack_and_a_rank():
    scene = Round(cephalon="Samodeus")
    (gifted,) = [each for each in scene.me.hand + scene.me.deck if each.fields["rarity"] == "uncommon"]
    units = scene.put(1, health=900, shields=200), scene.put(1)
    scene.arena.place(gifted, 0)
    scene.finish()
    assert (gifted.cost, lost(*units)) == (9999 + 100, [50, 0])


def test_sark_pays_for_damage_and_carries_the_rest_over():
    scene = Round(cephalon="Sark")
    scene.put(0, on_turn=[hit(300)])
    scene.finish(2)
    assert scene.me.credits == 200 + 2 * 100 + 150 + 3 * 20


def test_a_summoned_card_acts_in_its_first_round():
    scene = Round()
    scene.choose(on_play=[summon(damage={"Heat": 14}, status_effects=["Flying"])])
    scene.finish()
    assert (lost(scene.foe.operator), stacks_on(scene.me.units[-1])) == ([14], {"Flying": 1})
