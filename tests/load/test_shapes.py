"""Sheets that do not have one card in each row."""

import csv
import io

import pytest

from deckwright.load.formats.listing import FileOptions
from deckwright.load.formats.opener import card_file_from
from deckwright.load.loader import Loader
from support import game, guessed, rows_of, verdict
from workbooks import ods, xlsx


def as_csv(Cards):
    csv.writer(text := io.StringIO()).writerows(Cards)
    return text.getvalue().encode()


every_format = pytest.mark.parametrize(("saved", "name"), [(as_csv, "a.csv"), (xlsx, "a.xlsx"), (ods, "a.ods")])
SIDEWAYS = [["Name", "Wasp", "Toad"], ["Cost", 1, 4], ["Sting", 3, 0], ["Text", "Flies.", "Sits."], ["Copies", 2, 5]]
LISTS = [["Suspects", "Places"], ["The cook", "Attic"], ["The vicar", "Cellar"], [None, "Boat house"]]


def read_as(shape, data, name):
    loader = Loader()
    ruleset = loader.ruleset(game("fields: {type: {}, sting: {}}"))
    return loader.deck_under(ruleset, card_file_from(name, data, FileOptions(shape=shape)))


@every_format
@pytest.mark.parametrize("has_game", [False, True])
def test_one_card_in_each_column(saved, name, has_game):
    deck = guessed(
        saved(Cards=[["Pond life"], *SIDEWAYS]), name, game=game("fields: {sting: {}}") if has_game else None
    )
    assert rows_of(deck) == [
        (2, {"name": "Wasp", "cost": 1, "sting": 3, "text": "Flies."}),
        (5, {"name": "Toad", "cost": 4, "sting": 0, "text": "Sits."}),
    ]
    cell = deck.entries[1].card.places["sting"]
    assert (cell.line, cell.column, cell.key.line, cell.key.column) == (4, 3, 4, 1)
    assert (deck.findings, cell.source.shape, cell.source.rows[3][0]) == ([], "columns", "Sting")
    assert "`shape: rows`" in deck.notes[0]


@every_format
def test_lists_side_by_side(saved, name):
    deck = guessed(saved(Cards=LISTS), name)
    assert [(entry.card.fields["type"], entry.card.fields["text"]) for entry in deck.entries] == [
        *(("Suspects", text) for text in ("The cook", "The vicar")),
        *(("Places", text) for text in ("Attic", "Cellar", "Boat house")),
    ]
    cell = deck.entries[-1].card.places["text"]
    assert (cell.line, cell.column, cell.key.line, cell.key.column, cell.source.shape) == (4, 2, 1, 2, "lists")
    assert "`shape: rows`" in deck.notes[0]


@pytest.mark.parametrize(
    ("rows", "cards"),
    [
        (LISTS[:3], 2),
        ([["Question", "Answer"], *LISTS[1:]], 3),
        ([["Beast", "Legs"], ["Ant", 6], ["Hen", 2], ["Eel", None]], 3),
        ([["Name", "Stamina", "Does"], ["Attack", 1, "Hit"], ["Defence", 2, "Block"], ["Power", 3, "Grow"]], 3),
    ],
)
def test_other_tables_have_one_card_in_each_row(rows, cards):
    assert len(guessed(as_csv(rows)).entries) == cards


@every_format
def test_a_stated_shape_is_not_guessed(saved, name):
    assert len(read_as("lists", saved(Cards=LISTS[:3]), name).entries) == 4
    assert [entry.card.name for entry in read_as("rows", saved(Cards=SIDEWAYS[:3]), name).entries] == ["Cost", "Sting"]
    deck = read_as("columns", saved(Cards=SIDEWAYS[:1]), name)
    assert ([entry.card.name for entry in deck.entries], deck.notes) == (["Wasp", "Toad"], [])


STACKED = [["ID", "Name", "Cost", "Text"], [1, "Wasp", 1, "Flies."], [2, "Toad", 4, "Sits."]]


@every_format
@pytest.mark.parametrize("gap", [[], [[]], [[], ["Weather"]]])
def test_a_second_header_starts_a_second_table(saved, name, gap):
    deck = guessed(saved(Cards=[*STACKED, *gap, ["ID", "Effect", "Storm name", "Qty"], [1, "Wets.", "Rain", 3]]), name)
    assert (deck.findings, rows_of(deck)[1:]) == (
        [],
        [
            (1, {"id": "2", "name": "Toad", "cost": 4, "text": "Sits."}),
            (3, {"id": "1", "name": "Rain", "text": "Wets."}),
        ],
    )
    cell, top = deck.entries[2].card.places["text"], 4 + len(gap)
    assert (cell.line, cell.column, cell.key.line, cell.source.rows[1][1]) == (top + 1, 2, top, "Wasp")
    assert f"cell A{top}" in deck.notes[0]


def test_a_later_table_with_more_columns_does_not_hide_the_first():
    first = "Deck,Name,Skill,Ability\nWorker,Smith,Expert,Mend a tool.\nWorker,Cook,Novice,Feed one.\n"
    deck = guessed(f"{first}Deck,Hazard name,Damage,Effect,Cost\nHazard,Hail,Crops,Lose one field.,1\n")
    assert ([card.name for card in deck.copies()], deck.findings) == (["Smith", "Cook", "Hail"], [])


def test_headers_in_another_language_are_told_by_the_headings_that_they_share():
    first = "Mazo,Nombre del Perfil,Nivel,Habilidad\nPerfil,Analista,Alto,Mira\nPerfil,Auditor,Bajo,Prueba\n"
    deck = guessed(first + "Mazo,Nombre del Control,Descripción,Habilidad\nControl,Parches,Los pone al día,Cura\n")
    assert (deck.findings, [entry.at.line for entry in deck.entries]) == ([], [2, 3, 5])


def test_a_stacked_deck_is_judged_whole():
    rules = game("rules: {size: {count: copies, max: 4}}")
    result = verdict("Name,Qty\nWasp,2\nCopies,Name\n3,Toad", "a.csv", game=rules)
    assert [(finding.rule, finding.actual) for finding in result.findings] == [("size", 5)]


@pytest.mark.parametrize("row", ["Attack,Power,", "Bat,Beast,Flying", "Guess who,Name,", "Speed,Card,"])
def test_a_card_of_such_words_starts_none(row):
    deck = guessed(f"Name,Type,Flying\nAnt,Beast,\n{row}\nEel,Beast,")
    assert [entry.card.name for entry in deck.entries] == ["Ant", row.split(",")[0], "Eel"]


def test_lists_that_are_headed_as_cards_may_have_gaps():
    rows = [["Red cards", "Blue cards"], ["The cook", None], ["The vicar", "Attic"], [None, "Shed"], [None, "Barn"]]
    assert len(guessed(as_csv(rows)).entries) == 5


def test_a_lists_heading_loses_its_remark_and_may_stand_under_a_link():
    rows = [["#whodunit", "https://example.org"], ["Suspects (one or two words)", "Prompts"], *LISTS[1:]]
    assert [entry.card.fields["type"] for entry in guessed(as_csv(rows)).entries] == ["Suspects"] * 2 + ["Prompts"] * 3
