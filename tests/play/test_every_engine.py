"""What must hold of every match engine."""

import random

import pytest

import deckwright
from deckwright.games import built_in_engines
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.play.conformance import conformance
from deckwright.play.match import IllegalActionError, ask, random_bot
from deckwright.play.simulation import play_match, play_out
from support import STARTERS

ENGINES = built_in_engines()
pytestmark = pytest.mark.parametrize("name", sorted(ENGINES))


def starters(name):
    return [str(path) for path in STARTERS if path.parent.name == name]


def assert_conforms(files):
    loader = Loader()
    checks = conformance(setup_for([loader.deck(file) for file in files]), matches=2)
    assert [check for check in checks if check.problem] == []


def test_it_conforms_with_its_starters(name):
    assert_conforms(starters(name)[:2])


def test_varied_decks_are_legal_and_repeatable_and_it_conforms_with_them(name):
    first, second = (deckwright.build_deck(f"{seed}.yaml", game=name, seed=seed).cards for seed in (1, 2))
    assert deckwright.validate_deck("1.yaml").findings == []
    assert len(first) >= 6
    assert deckwright.build_deck(game=name, seed=1).cards == first != second
    assert_conforms(["1.yaml", "2.yaml"])


def test_a_refusal_says_why_and_a_finished_match_takes_no_move(name):
    setup = setup_for([Loader().deck(file) for file in starters(name)[:2]])
    finished, match = play_match(setup, 1), setup.match(1)
    for move in finished.history:
        actions = match.legal_actions()
        for action in {(), ("dance", 1), (move[0], 999), (*move, -1), *finished.history} - set(actions):
            with pytest.raises(IllegalActionError, match=r"\w+ \w+"):
                match.apply(action)
        match.apply(move)
    with pytest.raises(IllegalActionError, match="over"):
        match.apply(move)
    assert match.events() != play_match(setup, 2).events()
    for side, played in zip(setup.sides, match.played, strict=True):
        assert set() < set(played) <= {piece.name for piece in side.pieces}


def test_a_clone_has_the_same_luck_and_a_resampled_one_has_other_cards(name):
    match = setup_for([Loader().deck(file) for file in starters(name)[:2]]).match(1)
    resampled = match.clone().resample(match.player, random.Random(1))
    stories = []
    for each in (match.clone(), match, resampled):
        play_out(each, [random_bot] * 2, random.Random(0))
        stories.append(each.events())
    assert stories[0] == stories[1] != stories[2]


def test_the_search_bot_cannot_see_hidden_cards(name):
    """Matches that differ only in what is hidden get the same move from it, however much luck that leaves it."""
    setup = setup_for([Loader().deck(file) for file in starters(name)[:2]], effort=8)
    moves, match, bot = play_match(setup, 1).history, setup.match(1), setup.bot("search")
    for number, move in enumerate(moves):
        if number % 9 == 4:
            worlds = [match, *(match.clone().resample(match.player, random.Random(seed)) for seed in (1, 2))]
            assert len({ask(bot, world, world.legal_actions(), random.Random(number)) for world in worlds}) == 1
        match.apply(move)


def test_the_engine_handles_exactly_the_verbs_that_its_ruleset_prints(name):
    assert ENGINES[name].verbs == set(Loader().deck(starters(name)[0]).ruleset.spec.abilities)


def test_starters_are_evenly_matched(name):
    report = deckwright.simulate_matches(starters(name), games=120 if len(starters(name)) > 2 else 300, seed=1)
    for rates in report.grid().values():
        assert 0.35 <= sum(rates.values()) / len(rates) <= 0.65
    # One pairing has few matches, so it fails only if its whole interval is lopsided.
    assert all(match.interval[0] <= 0.75 and match.interval[1] >= 0.25 for match in report.matches)
    assert all(match.draws < match.games / 20 for match in report.matches)
    assert report.findings == []
