"""`build --against` and `--strongest`, against every deck that a small pool allows."""

import itertools

import pytest

import deckwright
from deckwright.jobs import build
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.play.match import Side
from support import write

POOL = """
    name,type,earth,fire,water,health
    Ember,fire,6,4,5,3
    Wave,water,6,5,4,3
    Vine,plant,4,5,6,3
    Rock,neutral,6,3,6,3
    Gnat,neutral,3,6,6,2
    Ox,neutral,2,6,6,4
    Wall,fire,6,6,6,5
"""
SMALL = {"game": "dice-duel", "pools": "pool.csv", "settings": {"max_cards": 3, "max_power": 9}}


@pytest.fixture
def odds(monkeypatch):
    """Each legal deck's chance against each, by its names."""
    monkeypatch.setattr(build, "_EXACT_EVALUATIONS", 60)
    setup = setup_for([Loader("dice-duel").deck(write("pool.csv", POOL))], allow_illegal=True)
    picks = (
        deck for size in (1, 2, 3) for deck in itertools.combinations_with_replacement(setup.sides[0].pieces, size)
    )
    decks = {
        tuple(sorted(each.name for each in deck)): Side("", deck)
        for deck in picks
        if sum(each.cost for each in deck) <= 9
    }

    def against(rival):
        return {
            names: setup.engine.exact(setup.settings, [deck, decks[rival]], False).win_rate
            for names, deck in decks.items()
        }

    return against


def names(lines):
    return tuple(sorted(line.card for line in lines for _ in range(line.count)))


def test_the_reply_is_the_best_there_is(odds):
    report = deckwright.build_deck(against=write("rival.txt", "2 Ember\n1 Vine"), **SMALL)
    assert report.against.win_rate == pytest.approx(max(odds(("Ember", "Ember", "Vine")).values()))


def test_the_strongest_deck_comes_with_its_true_best_reply(odds):
    report = deckwright.build_deck(strongest=True, **SMALL)
    replies = odds(names(report.cards))
    assert replies[names(report.best_reply.cards)] == pytest.approx(max(replies.values()))
    assert report.against.win_rate == pytest.approx(1 - max(replies.values()))
    # No deck can hold its own copy under a half, so this is nearly the best there could be.
    assert max(replies.values()) < 0.52


def test_a_reply_scores_at_least_what_a_copy_would(monkeypatch):
    monkeypatch.setattr(build, "_EXACT_EVALUATIONS", 0)
    write("pool.csv", POOL)
    report = deckwright.build_deck("reply.yaml", against=write("rival.txt", "3 Rock"), **SMALL)
    assert report.against.win_rate == pytest.approx(0.5)
    assert deckwright.validate_deck("reply.yaml", settings=SMALL["settings"]).legal


@pytest.mark.parametrize(
    ("wish", "wanted", "unwanted"),
    [
        ({"exclude": "Rock"}, set(), "Rock"),
        ({"include": "Wall"}, {"Wall"}, ""),
        ({"where": "card.fire > 3"}, set(), "Rock"),
    ],
)
def test_a_copy_is_no_way_around_the_wishes(monkeypatch, wish, wanted, unwanted):
    monkeypatch.setattr(build, "_EXACT_EVALUATIONS", 0)
    write("pool.csv", POOL)
    held = set(names(deckwright.build_deck(against=write("rival.txt", "3 Rock"), **SMALL, **wish).cards))
    assert (wanted <= held, unwanted in held) == (True, False)


def test_with_sampled_matches_too_a_reply_scores_at_least_what_a_copy_does(monkeypatch):
    for name, value in (("_SAMPLED_EVALUATIONS", 4), ("_GAMES_TO_COMPARE", 1), ("_GAMES_TO_CONFIRM", 30)):
        monkeypatch.setattr(build, name, value)
    rival, settings = write("rival.csv", "name,type,life,attack\nWraith,death,10,6"), {"player_life": 20}
    options = {"game": "energy-clash", "seed": 1, "settings": settings}
    mirror = deckwright.simulate_matches([rival, rival], games=30, **options).matches[0]
    assert deckwright.build_deck(against=rival, **options).against.win_rate >= mirror.win_rate


def test_the_command_shows_both_decks_repeats_itself_and_takes_one_aim(run, monkeypatch):
    monkeypatch.setattr(build, "_EXACT_EVALUATIONS", 10)
    write("pool.csv", POOL)
    line = "build --game dice-duel --pool pool.csv --set max_cards=3 --set max_power=9 --strongest --seed 1"
    out = run(line).out
    assert (out.count("count  name"), "The deck beats its best reply" in out) == (2, True)
    assert run(line).out == out
    assert "Only one of" in run(line, "--maximize", "card.health").err
