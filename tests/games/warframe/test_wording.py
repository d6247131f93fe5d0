"""Each ability is written as a designer would, printed, and then played: the match must do what the words say."""

from functools import cache

import pytest

from deckwright.games.warframe import ENGINE
from deckwright.games.warframe.abilities import carry_out
from deckwright.games.warframe.damage import destroy
from deckwright.jobs.simulate import setup_for
from games.warframe.scene import Scene
from support import load

# All start 100 short of their health and 20 short of their shields, as do the operators, Me and Foe.
CAST = [
    (0, "Medic", "Support", "Tenno", 300),
    (0, "Guard", "Tank", "Corpus", 900),
    (1, "Wall", "Tank", "Grineer", 800),
    (1, "Gun", "Attacker", "Corpus", 400),
    (1, "Nurse", "Support", "Tenno", 200),
]
HIT = "do: damage, types: {True: 10}"
# The ability, its words, and all that changes. Each card with a change in its name has gained or lost that much.
CASES = [
    (HIT, "Deal 10 True.", "Wall shields -10"),
    ("do: damage, types: {Impact: 10, Toxin: 5}", "Deal 10 Impact and 5 Toxin.", "Wall health -5, Wall shields -10"),
    (f"{HIT}, melee: true, only: Attacker", "Deal 10 True in melee (Attacker cards only).", ""),
    (f"{HIT}, area: true", "Deal 10 True to every enemy card.", "Wall shields -10, Gun shields -10, Nurse shields -10"),
    (
        f"{HIT}, area: true, only: [Support, Grineer]",
        "Deal 10 True to every enemy card (Support or Grineer cards only).",
        "Wall shields -10, Nurse shields -10",
    ),
    (
        f"{HIT}, at: operator, ignores_taunts: true",
        "Deal 10 True against the enemy operator, ignoring taunts.",
        "Foe shields -10",
    ),
    (
        f"{HIT}, prefer: [Tenno], ignores_taunts: true",
        "Deal 10 True (Tenno cards first), ignoring taunts.",
        "Nurse shields -10",
    ),
    (
        f"{HIT}, target: [{{lowest: health}}], ignores_taunts: true, count: 2",
        "Deal 10 True, ignoring taunts, aiming at the lowest health, then the next: 2 in all.",
        "Gun shields -10, Nurse shields -10",
    ),
    (
        "do: damage, types: {Cold: 10}, status_chance: 200, turns: 1",
        "Deal 10 Cold. 200% status. Its status lasts 1 turn.",
        "Wall shields -10, Wall Cold/1 +2",
    ),
    (
        f"{HIT}, critical_chance: 100, critical_multiplier: 2.5",
        "Deal 10 True. 100% critical. Critical hits ×2.5.",
        "Wall shields -25",
    ),
    (
        "do: heal, amount: 5, target: [{lowest: health}]",
        "Heal one ally with the lowest health by 5.",
        "Medic health +5",
    ),
    (
        "do: heal, amount: 5, to: allies, target: [{lowest: health}]",
        "Heal all your cards with the lowest health by 5.",
        "Medic health +5",
    ),
    ("do: heal, amount: 5, to: allies, only: Tank", "Heal all your cards (Tank cards only) by 5.", "Guard health +5"),
    ("do: heal, amount: 5, to: operator", "Heal your operator by 5.", "Me health +5"),
    ("do: restore-shields, amount: 50, to: self", "Restore 50 shields to this card.", "Actor shields +20"),
    (
        "do: restore-shields, amount: 5, only: [Tank, Support], target: [{highest: health}]",
        "Restore 5 shields to one ally (Tank or Support cards only) with the highest health.",
        "Guard shields +5",
    ),
    (
        "do: grant-overguard, amount: 7, to: allies",
        "Give 7 overguard to all your cards.",
        "Medic overguard +7, Guard overguard +7, Actor overguard +7",
    ),
    (
        "do: grant-overguard, amount: 7, only: Tenno, target: [{lowest: health}]",
        "Give 7 overguard to one ally (Tenno cards only) with the lowest health.",
        "Medic overguard +7",
    ),
    ("do: strip-shields, to: enemy operator", "Strip all shields from the enemy operator.", "Foe shields -80"),
    (
        "do: strip-shields, only: [Tenno, Corpus], target: [{highest: health}]",
        "Strip all shields from one enemy (Tenno or Corpus cards only) with the highest health.",
        "Gun shields -80",
    ),
    (
        "do: extra-damage, amount: 20, turns: 2, only: Tenno, target: [{lowest: health}]",
        "Give one ally (Tenno cards only) with the lowest health +20% damage for 2 turns.",
        "Medic boost/2 +20",
    ),
    ("do: extra-damage, amount: 20, to: side", "Give your side +20% damage for 1 turn.", "Me boost/1 +20"),
    (
        "do: extra-attacks, amount: 2, to: allies, only: Tenno, target: [{lowest: health}]",
        "Give all your cards (Tenno cards only) with the lowest health 2 extra attacks this turn.",
        "Medic attacks +2",
    ),
    ("do: credits, amount: 30", "Gain 30 credits.", "Me credits +30"),
    ("do: status, status: Heat, stacks: 2", "Apply 2 stacks of Heat to one enemy.", "Wall Heat/3 +2"),
    (
        "do: status, status: Disabled, turns: 3, to: everyone, only: Support",
        "Apply Disabled for 3 turns to every card in play (Support cards only).",
        "Medic Disabled/3 +1, Nurse Disabled/3 +1",
    ),
    (
        "do: status, status: Tau, prefer: Tenno, target: [{highest: health}], ignores_taunts: true, count: 2",
        "Apply Tau to one enemy (Tenno cards first) with the highest health, ignoring taunts, then the next: 2 in all.",
        "Wall Tau/2 +1, Nurse Tau/2 +1",
    ),
    ("do: kill", "Kill one enemy.", "Wall gone"),
    (
        "do: kill, target: [{lowest: health}], ignores_taunts: true",
        "Kill one enemy with the lowest health, ignoring taunts.",
        "Nurse gone",
    ),
    ("do: kill, to: enemies, only: Corpus", "Kill every enemy card (Corpus cards only).", "Gun gone"),
    (
        "do: sacrifice, target: [{highest: maximum health}]",
        "Destroy one of your cards with the highest maximum health, and gain its maximum health in credits.",
        "Guard gone, Me credits +900",
    ),
    (
        "do: summon, name: Pup, class: Tank, health: 50, shields: 5, status_effects: [Tau], damage: {Heat: 3}",
        "Summon Pup to the board: Tank, 50 health, 5 shields, Tau, deals 3 Heat a turn.",
        "Pup Tank +1, Pup health +50, Pup shields +5, Pup Tau/2 +1, Pup deals-Heat +3",
    ),
    (
        "do: summon, name: Pup, count: 2, to: hand, health: 5",
        "Summon 2 × Pup to your hand: 5 health.",
        "Me holds-Pup +2",
    ),
    ("do: revive", "Return to your hand one of your cards destroyed in this turn or the last.", ""),
    (
        "do: revive, from: either",
        "Return to your hand a card of either side destroyed in this turn or the last.",
        "Me holds-Fresh +1",
    ),
    (
        "do: revive, to: board, turns: 2",
        "Return to the board one of your cards destroyed in this turn or the last 2 turns.",
        "Stale Attacker +1, Stale health +1000",
    ),
]


@cache
def _piece_of():
    head = "class: Attacker, faction: Tenno, health_type: Object, rarity: free, health: 500, shields: 100"
    cards = "".join(f"- {{name: A{n}, id: a{n}, {head}, on_play: [{{{case[0]}}}]}}\n" for n, case in enumerate(CASES))
    deck = load(cards, game="warframe", choices={"school": "Madurai", "syndicate": "Red Veil"})
    pieces = setup_for([deck], allow_illegal=True).sides[0].pieces
    return deck.ruleset, {case[0]: piece for case, piece in zip(CASES, pieces, strict=True)}


def stage(piece):
    scene = Scene()
    for side, name in enumerate(("Stale", "Fresh")):
        destroy(scene.arena, unit := scene.put(side, name=name), unit.source)
        scene.end(4 if name == "Stale" else 0)
    for side, name, role, faction, health in CAST:
        scene.put(side, role, name=name, faction=faction, health=health, shields=100, stacks={"Flying": name == "Gun"})
    actor = scene.arena.place(piece._replace(name="Actor"), 0)
    scene.me.operator.name, scene.foe.operator.name = "Me", "Foe"
    for unit in (*scene.me.units, *scene.foe.units, scene.me.operator, scene.foe.operator):
        unit.points.update(health=unit.points["health"] - 100, shields=80)
    return scene, actor


def facts(scene):
    """Everything that an ability can change, as numbers by name."""
    found = {}
    for player in scene.match.players:
        owner = player.operator.name
        found |= {(owner, f"holds-{each.name}"): player.hand.count(each) for each in player.hand}
        found |= {(owner, "credits"): player.credits}
        found |= {(owner, f"boost/{len(boost.turns)}"): boost.percent for boost in player.boosts}
        for unit in (player.operator, *player.units):
            own = {unit.role: 1, "attacks": unit.extra_attacks, **unit.points}
            own |= {f"{name}/{each[0].last - each[0].first + 1}": len(each) for name, each in unit.statuses.items()}
            own |= {f"boost/{len(boost.turns)}": boost.percent for boost in unit.boosts}
            own |= {f"deals-{kind}": amount for each in unit.on_turn for kind, amount in each["types"].items()}
            found |= {(unit.name, key): value for key, value in own.items()}
    return found


@pytest.mark.parametrize(("written", "words", "changes"), CASES, ids=[case[1] for case in CASES])
def test_the_match_does_what_the_card_says(written, words, changes):
    piece = _piece_of()[1][written]
    assert piece.wording == f"On play: {words}"
    scene, actor = stage(piece)
    assert words in "".join(text for line in ENGINE.board(scene.match.view(1)) for text, _ in line)
    before, told = facts(scene), len(scene.match.events())
    carry_out(scene.arena, actor, piece.fields["on_play"])
    after = facts(scene)
    seen = {
        f"{name} {key} {change:+}" for (name, key), now in after.items() if (change := now - before.get((name, key), 0))
    }
    seen |= {f"{name} gone" for name, _ in before.keys() - after.keys()}
    assert seen == set(filter(None, changes.split(", ")))
    assert ("nothing" in " ".join(scene.match.events(told))) == (not changes)


def test_every_key_of_every_ability_has_a_case():
    ruleset, _ = _piece_of()
    for verb, ability in ruleset.spec.abilities.items():
        cases = " ".join(case[0] for case in CASES if f"{case[0]},".startswith(f"do: {verb},"))
        assert [key for key in ("do", *ability.fields) if f"{key}:" not in cases] == [], verb
