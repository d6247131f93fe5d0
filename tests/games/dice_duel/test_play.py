import itertools
import random
import re
from fractions import Fraction
from functools import cache

import pytest

import deckwright
from deckwright.games.dice_duel.match import ROLL, board
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.play.match import Outcome
from support import printed_words, write


def deck(name, *cards):
    """Each card is like `fire 4/4/4 h3`."""
    lines = []
    for number, card in enumerate(cards):
        *kind, rolls, health = card.split()
        stats = "earth: {}, fire: {}, water: {}".format(*rolls.split("/"))
        lines.append(f"- {{name: {name}{number}, type: {''.join(kind) or 'neutral'}, {stats}, health: {health[1:]}}}")
    return write(f"{name}.yaml", "game: dice-duel\ncards:\n" + "\n".join(lines))


def setup(a, b, **settings):
    loader = Loader(settings=settings)
    return setup_for([loader.deck(deck("A", *a)), loader.deck(deck("B", *b))], allow_illegal=True)


def roll(match, *dice):
    match._die = iter(dice).__next__
    match.apply(ROLL)


def test_the_lower_roll_starts_and_ties_roll_again():
    ties, duel = 0, setup(["1/1/1 h3"], ["1/1/1 h3"])
    for seed in range(40):
        match = duel.match(seed)
        rolls = [
            [int(word) for word in event.strip(".").split() if word.isdigit()]
            for event in match.events()
            if "rolls" in event
        ]
        assert all(a == b for a, b in rolls[:-1])
        assert rolls[-1][match.first] < rolls[-1][1 - match.first]
        ties += len(rolls) - 1
    assert ties


def test_decks_are_shuffled_and_one_card_is_in_play():
    duel = setup(["1/1/1 h1", "2/2/2 h1", "3/3/3 h1"], ["1/1/1 h1"])
    tops = {duel.match(seed).view(0)[1].card.name for seed in range(20)}
    assert tops == {"A0", "A1", "A2"}


@pytest.mark.parametrize(
    ("attacker", "defender", "dice", "damage"),
    [
        ("1/6/3 h3", "neutral", (5, 2, 6), 2),
        ("4/4/4 h3", "neutral", (4, 4, 3), 2),
        ("plant 4/4/4 h3", "water", (4, 1, 1), 2),
        ("water 4/4/4 h3", "fire", (4, 1, 1), 2),
        ("fire 4/4/4 h3", "plant", (1, 1, 1), 1),
        ("fire 4/4/4 h3", "water", (4, 4, 1), 1),
        ("fire 4/4/4 h3", "water", (1, 1, 1), 0),
        ("fire 4/4/4 h3", "fire", (4, 1, 1), 1),
        ("fire 4/4/4 h3", "neutral", (4, 1, 1), 1),
        ("neutral 4/4/4 h3", "plant", (4, 1, 1), 1),
    ],
)
def test_damage_and_that_the_turn_passes_hit_or_miss(attacker, defender, dice, damage):
    match = setup([attacker], [f"{defender} 6/6/6 h6"]).match(0, first=0)
    roll(match, *dice)
    assert (match.damage, match.player) == ([0, damage], 1)


def test_excess_is_lost_and_whoever_runs_out_loses():
    match = setup(["1/1/1 h3"], ["6/6/6 h1", "6/6/6 h1"]).match(0, first=0)
    roll(match, 1, 1, 1)
    assert (match.damage, len(match.piles[1]), match.player, match.outcome) == ([0, 0], 1, 1, None)
    roll(match, 6, 1, 1)
    roll(match, 1, 1, 1)
    assert (match.outcome, match.damage[0]) == (Outcome.SIDE_0, 1)


def test_settings_change_play_and_a_hopeless_match_still_ends():
    match = setup(["fire 1/1/1 h3"], ["plant 6/6/6 h6"], type_bonus=2).match(0, first=0)
    roll(match, 1, 1, 1)
    assert match.damage[1] == 5
    files = [deck("A", "1/1/1 h3"), deck("B", "1/1/1 h3")]
    assert deckwright.simulate_matches(files, games=1, settings={"hit_damage": 0}).matches[0].draws == 1


@pytest.mark.parametrize(
    ("a", "b", "chance"),
    [
        (["1/1/1 h3"], ["2/3/1 h3"], Fraction(13, 18)),
        (["fire 4/4/4 h3"], ["plant 4/4/4 h3"], Fraction(15899, 16384)),
        (["5/5/5 h3"] * 6, ["1/1/1 h3"], Fraction(365723977, 387420489)),
        (["1/4/6 h6", *["5/6/6 h3"] * 5], ["5/5/5 h3"] * 6, pytest.approx(0.630274278, abs=1e-9)),
    ],
)
def test_the_four_known_odds_and_that_sampling_agrees(a, b, chance):
    files = [deck("A", *a), deck("B", *b)]
    (exact,) = deckwright.simulate_matches(files, exact=True).matches
    (sampled,) = deckwright.simulate_matches(files, games=2000, seed=1).matches
    assert exact.exact == chance
    assert sampled.interval[0] < exact.win_rate < sampled.interval[1]
    assert sampled.mean_turns == pytest.approx(exact.mean_turns, rel=0.03)
    assert sampled.first_player_win_rate == pytest.approx(exact.first_player_win_rate, abs=0.035)


@pytest.mark.parametrize("seed", range(8))
def test_exact_odds_agree_with_trying_every_order_and_roll(seed):
    generator, beats = random.Random(seed), {"plant": "water", "water": "fire", "fire": "plant"}

    def card():
        return (
            generator.choice([*beats, "neutral"]),
            tuple(generator.choices(range(2, 7), k=3)),
            generator.randint(1, 3),
        )

    @cache
    def blows(attacker, defender):
        bonus = (beats.get(attacker[0]) == defender[0]) - (beats.get(defender[0]) == attacker[0])
        rolls = itertools.product(range(1, 7), repeat=3)
        damages = [
            max(0, sum(die >= least for die, least in zip(dice, attacker[1], strict=True)) + bonus) for dice in rolls
        ]
        return {damage: Fraction(damages.count(damage), 216) for damage in range(5)}

    def by_hitting(mover, hurt, other, other_hurt):
        def after(damage):
            if other_hurt + damage < other[0][2]:
                return 1 - wins(other, other_hurt + damage, mover, hurt)
            return 1 - wins(other[1:], 0, mover, hurt) if other[1:] else 1

        return sum(chance * after(damage) for damage, chance in blows(mover[0], other[0]).items() if damage)

    @cache
    def wins(mover, hurt, other, other_hurt):
        misses, other_misses = blows(mover[0], other[0])[0], blows(other[0], mover[0])[0]
        after_a_miss = 1 - by_hitting(other, other_hurt, mover, hurt) - other_misses
        return (by_hitting(mover, hurt, other, other_hurt) + misses * after_a_miss) / (1 - misses * other_misses)

    a, b = [card() for _ in range(3)], [card() for _ in range(2)]
    orders = list(itertools.product(itertools.permutations(a), itertools.permutations(b)))
    expected = sum(wins(one, 0, two, 0) + 1 - wins(two, 0, one, 0) for one, two in orders) / (2 * len(orders))
    files = [
        deck(name, *("{} {}/{}/{} h{}".format(kind, *rolls, health) for kind, rolls, health in cards))
        for name, cards in (("A", a), ("B", b))
    ]
    assert deckwright.simulate_matches(files, exact=True, allow_illegal=True).matches[0].exact == expected


@pytest.mark.parametrize("settings", [{}, {"type_bonus": 2}, {"beats.water": "plant"}])
@pytest.mark.parametrize("kind", ["fire", "water", "plant", "neutral"])
def test_a_face_gives_the_strength_and_the_weakness_that_a_match_applies(kind, settings):
    deckwright.render_cards(deck("A", f"{kind} 1/1/1 h3"), "out.html", settings=settings)
    printed = re.findall(r"([+−]\d) vs ([a-z/]+)", printed_words("out.html"))
    edges = {other: int(amount.replace("−", "-")) for amount, others in printed for other in others.split("/")}
    for other in ("fire", "water", "plant", "neutral"):
        match = setup([f"{kind} 1/1/1 h3"], [f"{other} 6/6/6 h6"], **settings).match(0, first=0)
        roll(match, 1, 1, 1)
        assert match.damage[1] == 3 + edges.get(other, 0)


def test_the_log_and_the_board_name_the_attacks_and_the_types():
    match = setup(["fire 4/4/4 h3"], ["water 6/6/6 h6"]).match(0, first=0)
    assert board(match.view(0))[-1][-1] == ("  -1 damage for type", None)
    roll(match, 4, 1, 5)
    roll(match, 1, 1, 1)
    assert match.events()[-2].endswith("hits with earth and water, -1 for fire against water. B0 takes 1.")
    assert match.events()[-1].endswith("all miss, +1 for water against fire. A0 takes 1.")
