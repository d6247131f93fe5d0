"""Warframe's damage, statuses and syndicates. Expected numbers are worked out from the rules."""

import pytest

from deckwright.games.warframe.abilities import carry_out
from deckwright.games.warframe.attacks import call_syndicate
from games.warframe.scene import Scene, hit, lost, stacks_on, status


@pytest.mark.parametrize(
    ("kind", "strong", "weak"),
    [
        ("Impact", "Grineer, Kuva Grineer, Scaldra, Anarchs", ""),
        ("Puncture", "Corpus, Orokin", ""),
        ("Slash", "Infested, Narmer", ""),
        ("Cold", "Sentient", "Techrot"),
        ("Electricity", "Corpus Amalgam, The Murmur, Anarchs", ""),
        ("Heat", "Infested", "Kuva Grineer"),
        ("Toxin", "Narmer", ""),
        ("Blast", "Infested Deimos", "Corpus Amalgam"),
        ("Corrosive", "Grineer, Kuva Grineer, Scaldra", "Sentient"),
        ("Gas", "Infested Deimos, Techrot", "Scaldra"),
        ("Magnetic", "Corpus, Corpus Amalgam, Techrot", "Narmer"),
        ("Radiation", "Sentient, The Murmur", "Orokin, Anarchs"),
        ("Viral", "Orokin", "Infested Deimos, The Murmur"),
        ("Void", "Zariman", ""),
        ("Tau", "", ""),
        ("True", "", ""),
    ],
)
def test_each_damage_type_against_each_health_type(kind, strong, weak):
    health_types = (
        "Tenno, Grineer, Kuva Grineer, Corpus, Corpus Amalgam, Infested, Infested Deimos, Orokin, Sentient, Narmer, "
        "Zariman, The Murmur, Techrot, Scaldra, Anarchs, Ostron, Object"
    )
    for health_type in health_types.split(", "):
        scene = Scene()
        target = scene.put(1, health_type=health_type)
        scene.act(hit(25, kind, status_chance=100))
        assert lost(target) == [
            37 if health_type in strong.split(", ") else 12 if health_type in weak.split(", ") else 25
        ]
        assert stacks_on(target) == ({} if kind == "True" else {kind: 1})


@pytest.mark.parametrize(
    ("types", "stacks", "left"),
    [
        # What is left of 30 overguard, 50 shields and 1000 health.
        ({"True": 100}, {}, (0, 0, 980)),
        ({"Toxin": 100}, {}, (0, 50, 930)),
        ({"Toxin": 30, "Heat": 30}, {}, (0, 35, 985)),
        # 20 of the 60 break the overguard.
        ({"Void": 60}, {}, (0, 10, 1000)),
        ({"True": 100}, {"Corrosive": 2}, (0, 0, 964)),
        ({"True": 25}, {"Magnetic": 2}, (1, 50, 1000)),
        ({"True": 180}, {"Viral": 2}, (0, 0, 884)),
        # 250 * 1.08 = 270, of which 190 reach health, * 1.16 = 220.4.
        ({"True": 250}, {"Corrosive": 1, "Viral": 2}, (0, 0, 780)),
        # 25 * 1.16 is 29, where floating point gives 28.999...
        ({"True": 25}, {"Corrosive": 2}, (1, 50, 1000)),
    ],
)
def test_layers(types, stacks, left):
    scene = Scene()
    target = scene.put(1, overguard=30, shields=50, stacks=stacks)
    scene.act(hit(types=types))
    assert tuple(target.points[layer] for layer in ("overguard", "shields", "health")) == left


def test_a_hit_of_two_types_is_rounded_once():
    scene = Scene()
    target = scene.put(1, health_type="Grineer")
    scene.act(hit(types={"Impact": 5, "Corrosive": 5}))
    assert lost(target) == [15]


@pytest.mark.parametrize(
    ("stacks", "roll", "damage", "gains_heat"),
    [
        ({}, 9.9, 150, True),
        ({}, 10.1, 100, False),
        ({"Puncture": 2}, 19.9, 150, False),
        ({"Puncture": 2}, 20.1, 100, False),
        ({"Cold": 3}, 9.9, 180, True),
        ({"Tau": 2}, 29.9, 100, True),
        ({"Tau": 2}, 30.1, 100, False),
        ({"Impact": 2}, 2.9, 1000, False),
        ({"Impact": 2}, 3.1, 150, True),
    ],
)
def test_statuses_that_change_attacks_on_their_card(stacks, roll, damage, gains_heat):
    scene = Scene(roll=roll)
    target = scene.put(1, stacks=stacks)
    scene.act(hit(100, "Heat", status_chance=10, critical_chance=10))
    assert (lost(target), "Heat" in target.statuses) == ([damage], gains_heat)


def test_shields_prevent_impacts_instant_death():
    scene = Scene(roll=0)
    target = scene.put(1, shields=1, stacks={"Impact": 1})
    scene.act(hit())
    assert lost(target) == [100]


@pytest.mark.parametrize(
    ("stacks", "roll", "expected"),
    [
        # What an enemy and an ally lose.
        ({"Impact": 2}, 9.9, [0, 0]),
        ({"Impact": 2}, 10.1, [100, 0]),
        ({"Cold": 9}, 22.4, [0, 0]),
        ({"Cold": 9}, 22.6, [100, 0]),
        ({"Cold": 10}, 99, [0, 0]),
        ({"Radiation": 2}, 9.9, [0, 100]),
        ({"Radiation": 2}, 10.1, [100, 0]),
    ],
)
def test_statuses_that_hinder_their_card(stacks, roll, expected):
    scene = Scene(roll=roll)
    enemy, ally = scene.put(1), scene.put(0)
    scene.act(hit(), stacks=stacks)
    assert (lost(enemy, ally), scene.me.charge) == (expected, expected[0])


@pytest.mark.parametrize(
    ("name", "turns", "own", "neighbour"),
    [
        # What two stacks take, in all, from their card and from another on its side.
        ("Slash", 2, 60, 0),
        ("Electricity", 2, 32, 0),
        ("Heat", 3, 48, 0),
        ("Toxin", 2, 32, 0),
        ("Gas", 2, 20, 20),
        ("Blast", 5, 12, 12),
        ("Cold", 5, 0, 0),
        *((name, 3, 0, 0) for name in ("Puncture", "Corrosive", "Magnetic", "Viral")),
        *((name, 2, 0, 0) for name in ("Impact", "Radiation", "Void", "Tau")),
        *((name, 2, 0, 0) for name in ("Flying", "Invisible", "Invincible", "Taunting")),
    ],
)
def test_each_status_ticks_and_runs_out(name, turns, own, neighbour):
    scene = Scene()
    units = scene.put(0, stacks={name: 2}), scene.put(0), scene.put(1)
    scene.end(2 * turns - 2)
    assert stacks_on(units[0]) == {name: 2}
    scene.end()
    assert (stacks_on(units[0]), lost(*units), scene.foe.charge) == ({}, [own, neighbour, 0], own + neighbour)


def test_stacks_have_their_own_timers_and_a_card_that_starts_flying_stays_so():
    scene = Scene()
    unit = scene.play(status_effects=["Flying", "Tau"])
    scene.end(2)
    carry_out(scene.arena, unit, [status("Tau", "self")])
    scene.end(4)
    assert stacks_on(unit) == {"Flying": 1, "Tau": 1}
    scene.end(2)
    assert stacks_on(unit) == {"Flying": 1}


def test_ticks_use_multipliers_but_never_crit_cause_statuses_or_follow_void():
    scene = Scene(roll=0)
    burning = scene.put(0, health_type="Infested", shields=5, stacks={"Heat": 1, "Magnetic": 1})
    void = scene.put(0, stacks={"Void": 1})
    scene.end()
    # 8 * 1.5 = 12: 5 / 1.08 of it breaks the shields, and 7.37 is left.
    assert (lost(burning, void), stacks_on(burning)) == ([12, 0], {"Heat": 1, "Magnetic": 1})


@pytest.mark.parametrize(("roll", "spread"), [(14.9, {"Electricity": 1}), (15.1, {})])
def test_electricity_spreads_once_a_card(roll, spread):
    scene = Scene(roll=roll)
    scene.put(0, stacks={"Electricity": 3})
    ally, enemy = scene.put(0), scene.put(1)
    scene.end()
    assert (stacks_on(ally), stacks_on(enemy), lost(ally)) == (spread, {}, [0])


def test_the_fifth_stack_of_blast_sets_them_all_off():
    scene = Scene()
    tank, other = scene.put(1, "Tank", stacks={"Blast": 4}), scene.put(1)
    actor = scene.act(status("Blast"))
    assert (lost(tank, other, actor), stacks_on(tank)) == ([25, 25, 0], {})


@pytest.mark.parametrize("layer", ["shields", "overguard"])
def test_breaking_a_magnetic_cards_layer_applies_electricity(layer):
    scene = Scene()
    target = scene.put(1, stacks={"Magnetic": 2}, **{layer: 40})
    scene.act(hit(25))
    assert stacks_on(target) == {"Magnetic": 2}
    scene.act(hit(25), hit(25))
    assert stacks_on(target) == {"Magnetic": 2, "Electricity": 2}


@pytest.mark.parametrize(
    ("syndicate", "kind", "health", "shields", "energy"),
    [
        ("Steel Meridian", "Blast", 251, 0, 10),
        ("Arbiters of Hexis", "Gas", 251, 0, 10),
        ("Cephalon Suda", "Magnetic", 1, 0, 35),
        ("The Perrin Sequence", "Radiation", 1, 22, 10),
        ("Red Veil", "Viral", 1, 0, 35),
        ("New Loka", "Corrosive", 1, 22, 10),
    ],
)
@pytest.mark.parametrize(("roll", "damage"), [(9.9, 75), (10.1, 50)])
def test_syndicates(syndicate, kind, health, shields, energy, roll, damage):
    scene = Scene(syndicate=syndicate, roll=roll)
    scene.put(1, "Tank", health=5000)
    hidden, ally = scene.put(1, stacks={"Invisible": 1}), scene.put(0, shields=90)
    ally.points.update(health=1, shields=0)
    scene.act(hit(999))
    call_syndicate(scene.arena, scene.me)
    assert lost(hidden) == [0]
    scene.act(hit(31))
    call_syndicate(scene.arena, scene.me)
    assert (lost(hidden, scene.foe.operator), kind in hidden.statuses) == ([damage, damage], roll < 10)
    assert (ally.points["health"], ally.points["shields"], scene.me.energy) == (health, shields, energy)
    assert scene.me.charge == 30


def test_a_syndicate_strikes_for_every_thousand_really_taken():
    scene = Scene()
    scene.put(1, health=2400)
    scene.act(hit(9000))
    call_syndicate(scene.arena, scene.me)
    assert (lost(scene.foe.operator), scene.me.charge) == ([100], 400)
