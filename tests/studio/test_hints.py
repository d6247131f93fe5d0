"""A hint names what is on the screen, and no flag, command or YAML that is not."""

import pytest

from deckwright.studio.options import for_the_page
from support import game, write


def hints(answer):
    return [finding["hint"] for finding in answer["findings"]]


def test_a_list_with_no_pool_and_no_class_is_told_what_to_do_on_the_page(start):
    write("deck.yaml", "game: fighter\ncards: [2 Nobody]")
    told = " ".join(filter(None, hints(start()("deck", file="deck.yaml"))))
    assert "start the deck from the file that has it" in told
    assert "--" not in told
    assert "`" not in told


def test_a_sheets_user_is_not_sent_to_the_ruleset(start):
    write("cards.csv", "Name,Power,Mood\nAnt,1,sad\n")
    studio = start(game=game("fields: {power: {type: integer}}"))
    page = studio("cards", file="cards.csv", query={})
    (hint,) = hints(page) + hints(page["cards"][0])
    assert "`" not in hint


@pytest.mark.parametrize(
    ("advice", "shown"),
    [
        ("A template is HTML; `deckwright new template` writes one.", "A template is HTML."),
        ("It was skipped. To choose, pass the command line's --sheet NAME. Or not.", "It was skipped. Or not."),
        ("Mend it, or pass “Play illegal decks too”.", "Mend it, or use “Play illegal decks too”."),
        ('Add it under `settings`, or write "Ox" in quotes.', 'Write "Ox" in quotes.'),
        ("`deckwright pull` downloads it.", ""),
        ('Did you mean "Dr. Who; the --best"?', 'Did you mean "Dr. Who; the --best"?'),
    ],
)
def test_only_what_needs_a_terminal_is_left_out(advice, shown):
    assert for_the_page(advice) == shown


def test_an_option_that_has_a_control_goes_by_its_label(start, duel):
    write("other.yaml", "game: energy-clash\ncards: [{name: Ant, type: fire}]")
    (problem,) = start().outcome("matchups", file=duel, files=[duel, "other.yaml"], games=1, illegal=True)["problems"]
    assert "“Game”" in problem["hint"]
