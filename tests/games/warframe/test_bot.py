import deckwright
from games.warframe.scene import STARTERS


def test_the_board_words_an_ultimate_as_a_card_would(run):
    shown = run("play iron-column hostile-takeover --choose school=Vazarin --players human,bot", stdin="quit\n").out
    assert "for Mending Soul (Heal all your cards by 100." in " ".join(shown.split())


def test_the_bot_beats_random_play():
    report = deckwright.simulate_matches(STARTERS[:1] * 2, games=60, seed=1, bots=["bot", "random"])
    assert report.matches[0].interval[0] > 0.5
