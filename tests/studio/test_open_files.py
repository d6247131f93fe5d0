"""Saving while Excel, or any other program, holds a file open."""

import sys
from pathlib import Path

import pytest

from holding import all_files, held_open
from support import game, write

DECK, POOL = "game: game.yaml\npool: pool.csv\ncards:\n  - 2 Ant\n", "name,cost\nAnt,1\nBee,1\n"
SAVED = [DECK + "  - 1 Bee\n", POOL.replace("Ant,1", "Ant,2")]


@pytest.fixture
def studio(start):
    """With an unsaved change to each of two files."""
    game("rules: {fair: {each: card.cost < 9}}")
    write("pool.csv", POOL)
    write("deck.yaml", DECK)
    studio = start()
    studio("count", file="deck.yaml", key="Bee", section="main", change=1)
    studio("change_card", file="deck.yaml", key="Ant", answers={"cost": "2"}, was={"cost": "1"})
    return studio


def on_disk():
    return [Path(name).read_text("utf-8") for name in ("deck.yaml", "pool.csv")]


@pytest.mark.parametrize(("held", "restarts"), [("pool.csv", False), ("deck.yaml", True)])
def test_nothing_is_saved_or_lost_until_the_file_is_closed(studio, start, held, restarts):
    before = all_files()
    with held_open(held):
        assert f"{held} cannot be written: it is open in another program" in studio.refusal("save", file="deck.yaml")
        assert all_files() == before
        studio = start() if restarts else studio
        assert sorted(studio("saving", file="deck.yaml")["unsaved"]) == ["deck.yaml", "pool.csv"]
    studio("save", file="deck.yaml")
    assert (on_disk(), all_files().keys()) == (SAVED, before.keys())


def test_what_the_other_program_saves_as_it_closes_is_kept_too(studio):
    with held_open("pool.csv"):
        studio.refusal("save", file="deck.yaml")
    write("pool.csv", POOL + "Cow,3\n")
    studio("save", file="deck.yaml")
    assert on_disk() == [SAVED[0], SAVED[1] + "Cow,3\n"]


# Only Windows locks a file that is open.
if sys.platform == "win32":

    def test_a_file_that_cannot_even_be_read_keeps_its_changes(studio):
        with held_open("pool.csv", may_be_read=False):
            (problem,) = studio.answer("save", file="deck.yaml")["problems"]
            assert "open in another program" in f"{problem['message']} {problem['hint']}"
        assert on_disk() == [DECK, POOL]
        studio("save", file="deck.yaml")
        assert on_disk() == SAVED
