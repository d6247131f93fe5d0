"""The statuses of the designer's later rules. Expected numbers are worked out from those rules."""

import pytest

from deckwright.games.warframe.abilities import carry_out
from games.warframe.scene import Scene, hit, lost, stacks_on, status

CREDIT = {"do": "credits", "amount": 1}


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        # The damage of a melee attack of 100 and a ranged one of 10, and the credits that a third ability brings.
        ("Disabled", (0, 0)),
        ("Crystallized", (0, 0)),
        ("Lantern", (0, 0)),
        ("Lifted", (0, 0)),
        ("Webbed", (0, 1)),
        ("Disarmed", (100, 1)),
        ("Impaired", (10, 1)),
        ("Roaring", (143, 1)),
    ],
)
def test_what_a_card_can_still_do(name, expected):
    scene = Scene()
    scene.act(hit(100, melee=True), hit(10), CREDIT, stacks={name: 1})
    assert (*lost(scene.foe.operator), scene.me.credits - 200) == expected
    assert scene.told(f"because of {name}") == (name != "Roaring")


@pytest.mark.parametrize(
    ("name", "options", "roll", "damage"),
    [
        ("Magnetized", {}, 99, 150),
        # 110% is a second level one time in ten.
        ("Magnetized", {"critical_chance": 10}, 9.9, 300),
        ("Crystallized", {"critical_chance": 100}, 99, 250),
        ("Webbed", {"critical_chance": 100}, 99, 300),
        ("Terrified", {}, 99, 115),
        ("Lifted", {"melee": True}, 99, 150),
        ("Lifted", {}, 99, 100),
    ],
)
def test_what_a_card_takes(name, options, roll, damage):
    scene = Scene(roll=roll)
    target = scene.put(1, stacks={name: 1})
    scene.act(hit(**options))
    assert lost(target) == [damage]


@pytest.mark.parametrize(
    ("names", "turns"),
    [
        ("Haste, Lifted, Spores", 2),
        ("Crystallized, Disarmed, Impaired, Terrified, Webbed", 3),
        ("Lantern, Magnetized, Roaring", 5),
        ("Inked", 10),
        ("Blinded, Disabled, Immune, Mind Controlled, Reflecting, Welled", None),
    ],
)
def test_how_long_they_last(names, turns):
    scene = Scene()
    units = [scene.put(0, stacks={name: 1}) for name in names.split(", ")]
    scene.end(2 * (turns or 15) - 2)
    assert all(map(stacks_on, units))
    scene.end()
    assert [bool(stacks_on(unit)) for unit in units] == [turns is None] * len(units)


def test_a_mind_controlled_card_attacks_its_own_operator_and_takes_toxin():
    scene = Scene()
    unit, enemy = scene.put(0, shields=50, on_turn=[hit()], stacks={"Mind Controlled": 1}), scene.put(1, "Tank")
    scene.end()
    assert (lost(scene.me.operator, enemy), unit.points["health"]) == ([100, 0], 960)


@pytest.mark.parametrize(("roll", "damage", "spread"), [(14.9, 34, {"Spores": 1}), (19.9, 34, {}), (20.1, 15, {})])
def test_spores_deal_corrosive_that_can_be_critical_and_spread(roll, damage, spread):
    scene = Scene(roll=roll)
    unit, ally = scene.put(0, health_type="Grineer", stacks={"Spores": 1}), scene.put(0)
    scene.end()
    assert (lost(unit), stacks_on(ally)) == ([damage], spread)


def test_a_blinded_card_attacks_any_card():
    scene = Scene()
    units = scene.put(1, "Tank"), scene.put(1), scene.put(0)
    actor = scene.act(*[hit(1)] * 30, role="Win Condition", stacks={"Blinded": 1})
    assert [points > 0 for points in lost(*units, actor, scene.foe.operator)] == [True, True, True, False, False]


def test_a_terrified_card_leaves_the_one_that_scared_it_alone():
    scene = Scene()
    enemy, other = scene.put(1), scene.put(0)
    scarer = scene.act(status("Terrified"), role="Tank")
    carry_out(scene.arena, enemy, [hit()])
    assert lost(scarer, other) == [0, 100]


def test_a_lantern_comes_before_a_taunt_and_burns_its_side_when_it_dies():
    scene = Scene()
    tank, _ = scene.put(1, "Tank", health_type="Infested"), scene.put(1, health=100, stacks={"Lantern": 1})
    scene.act(hit(ignores_taunts=True), role="Win Condition")
    assert (scene.foe.units, lost(tank)) == ([tank], [75])


def test_an_inked_cards_death_heals_the_other_side():
    scene = Scene()
    scene.put(1, health=1, stacks={"Inked": 1})
    hurt = scene.put(0, health=500)
    hurt.points["health"] = 1
    scene.act(hit())
    assert hurt.points["health"] == 51


def test_a_welled_card_dies_with_an_enemy_and_may_take_another_along():
    scene = Scene()
    scene.put(1, health=1)
    scene.put(1, stacks={"Welled": 1})
    scene.put(0, stacks={"Welled": 1})
    actor = scene.act(hit(target=[{"lowest": "health"}]))
    assert (scene.me.units, scene.foe.units) == ([actor], [])


def test_an_immune_card_gains_no_status_and_takes_no_ticks():
    scene = Scene()
    unit = scene.put(0, stacks={"Heat": 1, "Immune": 1, "Cold": 1})
    scene.end()
    assert (stacks_on(unit), lost(unit)) == ({"Heat": 1, "Immune": 1}, [0])
    assert scene.told("Dummy does not gain Cold: it is Immune.")


def test_a_reflecting_card_returns_what_it_loses():
    scene = Scene()
    scene.put(1, health=60, stacks={"Reflecting": 1})
    assert lost(scene.act(hit())) == [60]
