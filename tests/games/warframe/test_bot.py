"""The bot makes every kill that is sure from what it can see, and neither seat has the edge."""

import random
from functools import cache

import pytest

from deckwright.games.warframe import ENGINE
from deckwright.jobs.simulate import set_table
from deckwright.load.loader import Loader
from games.sure_kills import KillSearch
from games.warframe.scene import STARTERS, Dice, Round, card, hit


@cache
def table(turn_order):
    loader = Loader(settings={"turn_order": turn_order})
    return set_table([loader.deck(file) for file in STARTERS])


def loaded(roll, seed=0):
    def vary(match, player):
        match.chance = match.location.chance = Dice(seed) if roll is not None else random.Random(seed)
        match.chance.roll = roll

    return vary


def might_win(match, player):
    """By the starters' cards: all damage in sight with every bonus, less half the health of the Tanks in its way."""
    own, other = match.players[player], match.players[1 - player]
    credits = own.unspent + (250 if match.location.priority is None else 0)
    cards = [unit.card for unit in own.units] + [each for each, _ in own.chosen]
    damage, bonus, tanks = (
        0,
        1 + (own.energy >= 100 or bool(own.boosts) or any("Haste" in u.statuses for u in own.units)),
        1,
    )
    for each in cards + [each for each in own.hand if each.cost <= credits]:
        for ability in (*each.fields.get("on_play", ()), *each.fields.get("on_turn", ())):
            reach = len(other.units) + 1 if ability.get("area") else ability.get("count", 1)
            damage += reach * sum((ability.get("types") or ability.get("damage") or {}).values())
            bonus *= {"extra-damage": 1.3, "extra-attacks": 2}.get(ability["do"], 1)
            tanks *= not ability.get("ignores_taunts")
    wall = tanks * sum(unit.points["health"] / 2 - 50 for unit in other.units if unit.role == "Tank")
    return damage * bonus + 100 >= other.operator.points["health"] + max(0, wall)


# No luck, all the luck, and ordinary dice.
WORLDS = [loaded(99.99, 1), loaded(0), *(loaded(None, seed) for seed in range(12))]
NO_LUCK = Dice(0)
SEARCH = KillSearch(WORLDS, might_win)


def as_seen(match):
    """The round as it would go if the other player added nothing, and chose before this one."""
    world = match.clone()
    world.chance = world.location.chance = NO_LUCK
    other = world.players[1 - match.player]
    other.hand += [each for each, _ in other.chosen]
    other.chosen, other.uses_ultimate, world.first = [], False, 1 - match.player
    return world


def bot_wins(match):
    world = match.clone()
    while not world.outcome and world.turns == match.turns:
        world.apply(ENGINE.bot(world.view(match.player), world.legal_actions(), world.chance))
    return world.outcome is not None and world.outcome.value == match.player


def count_in_rounds(table, games):
    """The kills made without luck, the sure ones passed up, and the matches won by whoever had priority first."""
    made, missed, first_wins, chance = 0, [], 0, random.Random(0)
    for number in range(games):
        match, searched = table.match(f"1/{number}", first=number % 2), 0
        while actions := match.legal_actions():
            if len(actions) > 1 and searched < match.turns and might_win(match, match.player):
                if bot_wins(world := as_seen(match)):
                    made += 1
                    # It must not owe that to the dice, if another way would not have.
                    WORLDS[1 + number % (len(WORLDS) - 1)](other_dice := world.clone(), match.player)
                    world = None if bot_wins(other_dice) else world
                if world and SEARCH.first_move(world):
                    missed.append((number, match.turns))
            searched = match.turns
            match.apply(ENGINE.bot(match.view(match.player), actions, chance) if len(actions) > 1 else actions[0])
        first_wins += match.outcome.value == match.first
    return made, missed, first_wins


def test_no_sure_kill_is_passed_up_in_500_matches_and_the_first_player_wins_about_half():
    made, missed, first_wins = count_in_rounds(table("rounds"), 500)
    assert (missed, made > 300) == ([], True)
    # Three standard deviations either side of a half.
    assert 217 <= first_wins <= 283


def test_nor_is_one_in_plain_turns():
    count = SEARCH.count(table("turns"), 15)
    assert (count.missed, count.sure > 7) == ([], True)


@pytest.mark.parametrize("others_hand", [0, 1])
def test_of_two_kills_it_takes_the_one_that_an_unseen_tank_cannot_stop(others_hand):
    scene = Round()
    del scene.foe.hand[others_hand:]
    scene.me.hand = [
        card("Blunt", "Win Condition", 200, on_turn=[hit(5000)]),
        card("Sly", "Win Condition", 150, on_turn=[hit(1100, ignores_taunts=True)]),
    ]
    move = ENGINE.bot(scene.match.view(0), scene.match.legal_actions(), random.Random(0))
    assert move == ("play", 1 + others_hand)
