"""What a line says beside a name is decoration, unless it tells two cards apart."""

import pytest

from support import found, game, load, write

POOL = """
    id,name,set,level,attack,cost
    A1,Reed Pipe,Dawn,0,4,1
    B4,Reed Pipe,Dusk,2,1,3
    A2,Clay Jug,Dawn,0,1,1
    B2,Clay Jug (2),Dusk,2,1,4
    A3,Jab,Dawn,0,1,1
    B3,Jab+,Dusk,0,2,1
    A4,Cat & Dog's Day,Dawn,0,1,1
"""


@pytest.fixture
def options():
    return {"game": game("fields: {set: {}, level: {}, attack: {}}"), "pools": [write("pool.csv", POOL)]}


@pytest.mark.parametrize(
    ("line", "card"),
    [
        ("2 Reed Pipe (Dusk)", "B4"),
        ("2 Reed Pipe [dawn]", "A1"),
        ("2 Reed Pipe (B4)", "B4"),
        ("2 Reed Pipe [2]", "B4"),
        ("2 Reed Pipe (Dusk #4)", "B4"),
        ("2 Reed Pipe|Dusk", "B4"),
        ("2 [Dusk] Reed Pipe", "B4"),
        ("Reed Pipe (Dusk) x2", "B4"),
        ("2 Clay Jug [2]", "B2"),
        ("2 Clay Jug (Dusk) [2] ••", "B2"),
        ("2 Clay Jug [0]", "A2"),
        ("2 Clay Jug (Promo) 12", "A2"),
        ("2 Jab +", "B3"),
        ("2 Jab ◆ ◆", "A3"),
        ("2 Jab●●", "A3"),
        ("2 Jab 2XM 17", "A3"),
        ("2 Jab sv3 17", "A3"),
        ("2 Cat &amp; Dog&#039;s Day (Dawn #4)", "A4"),
    ],
)
def test_a_line_means_one_card(options, line, card):
    deck = load(line, "deck.txt", **options)
    assert (deck.findings, [(entry.count, entry.card.id) for entry in deck.entries]) == ([], [(2, card)])


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Reed Pipe (Noon)", "ambiguous-card"),
        ("Reed Pipe (Noon #4)", "ambiguous-card"),
        ("Clay Jug (Dusk)", "ambiguous-card"),
        ("1 Clay Jug [3]", "unknown-card"),
        ("Clay Jug +", "unknown-card"),
    ],
)
def test_or_else_it_is_an_error(options, line, rule):
    assert found(load(line, "deck.txt", **options)) == [(rule, 1)]


def test_a_rows_other_cells_pick_the_card(options):
    deck = load("name,set\nReed Pipe,Dusk", "deck.csv", **options)
    assert (deck.findings, deck.entries[0].card.id) == ([], "B4")


def test_an_underlined_heading_is_no_card_but_a_misspelt_card_over_a_rule_is(options):
    assert found(load("Tools\n¯¯¯¯¯\n2 Jab\n\nODDS AND ENDS\n===\nClay Jug\n--------", "deck.txt", **options)) == []
    assert found(load("Jab\nCly Jug\n----------\nJab", "deck.txt", **options)) == [("unknown-card", 2)]


@pytest.mark.parametrize("line", ["2 Jab (A2)", "2 Reed Pipe [A2]"])
def test_a_name_beside_another_cards_id_is_not_taken_on_trust(options, line):
    (finding,) = load(line, "deck.txt", **options).findings
    assert (finding.rule, "Clay Jug" in finding.hint) == ("unknown-card", True)
