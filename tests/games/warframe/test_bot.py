import deckwright
from games.warframe.scene import STARTERS


def test_the_bot_beats_random_play():
    report = deckwright.simulate_matches(STARTERS[:1] * 2, games=60, seed=1, bots=["bot", "random"])
    assert report.matches[0].interval[0] > 0.5
