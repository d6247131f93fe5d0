"""The search for sure kills, on a game small enough to solve by eye."""

import pytest

from deckwright.play.match import Engine, Match, Piece, Side
from deckwright.play.match_setup import MatchSetup
from games.sure_kills import KillSearch


class Cups(Match):
    """Name the cup with the pea to win. `peek` shows it, and then the opponent may move it, if the settings say so."""

    def set_up(self):
        self.pea, self.seen = 1, None

    def legal_actions(self):
        if self.outcome:
            return []
        if self.player != self.first:
            return [("leave",), ("swap",)]
        return [("cup", 1), ("cup", 2), *([("peek",)] if self.settings["peek"] and not self.seen else [])]

    def perform(self, action):
        if action[0] == "cup":
            self.decide([1 if action[1] == self.pea else 0], "{} loses.")
        elif action[0] == "peek":
            self.seen, self.player = self.pea, 1 if self.settings["swap"] else 0
        else:
            self.pea, self.player = 3 - self.pea if action[0] == "swap" else self.pea, 0

    def view(self, player):
        return self.seen

    def describe(self, action):
        return action[0]

    def refusal(self, action):
        return None


def move_the_unseen_pea(match, player):
    match.pea = match.seen or 2


def setup(**settings):
    sides = [Side(name, (Piece("Pea", 0, {}),)) for name in "AB"]
    return MatchSetup(Engine(Cups, lambda view, actions, chance: ("cup", 2), list, (), {}), settings, sides)


@pytest.mark.parametrize(("peek", "swap", "move"), [(False, False, None), (True, False, ("peek",)), (True, True, None)])
def test_a_kill_is_sure_only_whatever_is_hidden_and_whatever_the_reply(peek, swap, move):
    assert KillSearch([move_the_unseen_pea]).first_move(setup(peek=peek, swap=swap).match(1, first=0)) == move


def test_a_bot_that_guesses_where_it_could_look_has_missed_a_kill():
    count = KillSearch([move_the_unseen_pea]).count(setup(peek=True, swap=False), games=1)
    assert (count.sure, count.missed) == (1, ["Match 1, turn 1: A wins by 'peek'"])
