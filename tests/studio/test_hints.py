"""A hint names a control of the page, or says where its flag can be typed."""

import pytest
import typer

from deckwright.commands.app import make_app
from deckwright.model.options import as_flag
from deckwright.studio.options import in_the_studios_words
from support import write

STUDIO_FLAGS = {flag for each in typer.main.get_command(make_app()).commands["studio"].params for flag in each.opts}


def test_a_flag_that_the_studio_takes_is_said_to_go_at_its_start(start):
    write("deck.yaml", "game: fighter\ncards: [2 Nobody]")
    assert "--pool FILE (when starting the studio)" in str(start().answer("deck", file="deck.yaml"))


@pytest.mark.parametrize(
    "name", ["pools", "choices", "settings", "sheet", "engine_file", "font", "using", "log", "seed"]
)
def test_only_the_studios_own_flags_are_for_its_start(name):
    flag = as_flag(name, None)
    expected = f"{flag} (when starting the studio)" if flag in STUDIO_FLAGS else f"the command line's {flag}"
    assert in_the_studios_words(name, None) == expected


def test_an_option_that_has_a_control_goes_by_its_label(start, duel):
    write("other.yaml", "game: energy-clash\ncards: [{name: Ant, type: fire}]")
    (problem,) = start().outcome("matchups", file=duel, files=[duel, "other.yaml"], games=1, illegal=True)["problems"]
    assert "“Game”" in problem["hint"]
