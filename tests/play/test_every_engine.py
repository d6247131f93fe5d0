"""What must hold of every match engine."""

import copy
import itertools
import random

import pytest

import deckwright
from deckwright.games import built_in_engines
from deckwright.jobs.simulate import set_table
from deckwright.load.loader import Loader
from deckwright.play.match import IllegalActionError, random_bot
from deckwright.play.simulation import play_out
from support import STARTERS

ENGINES = built_in_engines()
pytestmark = pytest.mark.parametrize("name", sorted(ENGINES))


def starters(name):
    return [str(path) for path in STARTERS if path.parent.name == name]


def tables(name):
    """Two starters, then two random legal decks."""
    for seed in (1, 2):
        deckwright.build_deck(f"random-{seed}.yaml", game=name, seed=seed, force=True)
    loader = Loader()
    return [
        set_table([loader.deck(file) for file in files])
        for files in (starters(name)[:2], ["random-1.yaml", "random-2.yaml"])
    ]


def seen(match):
    return copy.deepcopy(
        (match.player, match.view(0), match.view(1), match.events(), match.legal_actions(), match.chance.getstate())
    )


def test_legal_actions_apply_illegal_ones_change_nothing_and_matches_end(name):
    for table, seed in itertools.product(tables(name), range(3)):
        match, chance, known = table.match(seed), random.Random(seed), {(), ("dance",), ("dance", 1)}
        for step in range(50_000):
            if not (actions := match.legal_actions()):
                break
            assert match.outcome is None
            assert all(map(match.describe, actions))
            assert table.engine.board(match.view(match.player))
            known |= {*actions, (actions[0][0], 999), (*actions[0], -1)}
            if step % 7 == 0 and step < 200:
                before = seen(match)
                for action in known - set(actions):
                    with pytest.raises(IllegalActionError, match=r"\w+ \w+"):
                        match.apply(action)
                assert seen(match) == before
            bot = table.engine.bot if match.player else random_bot
            match.apply(bot(match.view(match.player), actions, chance))
        assert match.outcome is not None
        with pytest.raises(IllegalActionError, match="over"):
            match.apply(min(known - {()}, key=repr))


def test_a_seed_replays(name):
    table = set_table([Loader().deck(file) for file in starters(name)[:2]])

    def story(seed):
        match = table.match(seed)
        play_out(match, [table.engine.bot, random_bot], random.Random(0))
        return match.events()

    assert story(1) == story(1) != story(2)


def test_the_engine_handles_exactly_the_verbs_that_its_ruleset_prints(name):
    assert ENGINES[name].verbs == set(Loader().deck(starters(name)[0]).ruleset.spec.abilities)


def test_starters_are_evenly_matched(name):
    report = deckwright.simulate_matches(starters(name), games=120 if len(starters(name)) > 2 else 300, seed=1)
    for rates in report.grid().values():
        assert 0.35 <= sum(rates.values()) / len(rates) <= 0.65
        assert all(0.25 <= rate <= 0.75 for rate in rates.values())
    assert all(match.draws < match.games / 20 for match in report.matches)
    assert report.findings == []
