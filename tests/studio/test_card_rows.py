"""What changes to cards do to the folder's files."""

import shutil
import time
from fractions import Fraction
from pathlib import Path

import pytest

import deckwright
from deckwright.jobs.editing.suggestions import Suggestions
from deckwright.load.loader import Loader
from studio.wilds import CARDS, DECKS, GAME, change, decks, paste, saved
from support import STARTERS, write


def test_an_old_copy_of_the_sheet_is_no_deck(studio, start):
    write("old.csv", CARDS)
    change(studio := start(), "cards.csv", "Wolf", name="Dog")
    assert saved(studio, "cards.csv", "old.csv") == CARDS


def test_a_card_that_is_not_filled_in_yet_has_no_face_and_spoils_no_other(start, duel):
    change(studio := start(), duel, None, name="Owl")
    change(studio, duel, "Ash Raven", earth="9")
    drawn = studio("faces", file=duel, keys=["Owl", "Ash Raven", "Cinder Fox"], has=[])
    assert ([bool(face) for face in drawn["faces"]], drawn["problems"]) == ([False, False, True], [])


def test_a_blank_cost_is_estimated_by_the_games_own_formula(start):
    write("game.yaml", GAME + "estimate: {attack: card.attack * 1.5}\n")
    write("cards.csv", CARDS + "Owl,,3\n")
    [(key, estimate)] = start()("estimates", file="cards.csv")
    assert (key, estimate["about"], estimate["value"]) == ("Owl", "4.5", "5")


def test_deleting_names_the_decks(studio):
    assert studio("decks_with", file=".", key="Wolf") == [
        ["a.txt", 2],
        ["b.yaml", 3],
        ["c.yaml", 2],
        ["decks/d.csv", 2],
    ]
    studio("delete_card", file="a.txt", key="Wolf", from_decks=True)
    assert "Wolf" not in saved(studio, "a.txt", "cards.csv") + "".join(decks().values())


def test_from_a_deck_cards_go_to_its_pool_and_copies_to_the_deck(studio):
    assert change(studio, "a.txt", None, name="Owl")["keys"] == ["Owl"]
    change(studio, "a.txt", "Owl", count="2", attack="1")
    studio("copy_card", file="a.txt", key="Wolf")
    assert "cannot be" in studio.refusal("change_cells", file="a.txt", row={"key": "Owl", "answers": {"attack": "x"}})
    assert saved(studio, "a.txt") == DECKS["a.txt"] + "2 Owl\n"
    assert Path("cards.csv").read_text("utf-8") == CARDS + "Owl,,1\nWolf copy,3,2\n"


def test_all_the_cards_are_changed_in_their_own_files(start):
    write("game.yaml", GAME.replace("cards.csv", "cards.csv, more.yaml"))
    write("cards.csv", CARDS)
    write("more.yaml", "cards:\n  - {name: Owl, attack: 1}\n")
    studio = start()
    assert studio("first_file") == "."
    assert "result" in paste(studio, "Name\tAttack\tQty\nowl\t7\t2\nWolf\t8\t1\n", ".")
    change(studio, ".", None, "more.yaml", attack="3")
    assert saved(studio, ".", "cards.csv") == CARDS.replace("3,2", "3,8")
    assert (
        Path("more.yaml").read_text("utf-8")
        == "cards:\n  - {name: owl, count: 2, attack: 7}\n  - {name: New card, attack: 3}\n"
    )


def test_pasted_cells_keep_their_line_breaks_quotes_and_formula_signs(studio):
    paste(studio, 'Text\tName\r\n"One.\nSay ""two""."\tOwl\r\n=1+1\tBear\r\n\r\n')
    assert saved(studio) == 'Name,Cost,Attack,Text\nWolf,3,2\nBear,5,4,\'=1+1\nOwl,,,"One.\nSay ""two""."\n'


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "nothing to paste"),
        ("a\t1\t2\t3\t4\t5\t6", "7 cells"),
        ("Owl\nOwl", "already a card called Owl"),
        ("Name\tCost\nWolf\t1\nWolf\t2", "twice"),
        ("Name\t\nOwl\t1", "no heading"),
        ("Name\tCopies\nOwl\t1\nWolf\tmany", "no number of copies"),
    ],
)
def test_a_paste_that_is_refused_changes_nothing(studio, text, reason):
    assert reason in paste(studio, text)["problems"][0]["message"]
    assert studio("saving", file="cards.csv")["unsaved"] == []


@pytest.mark.parametrize("header", ["Name,Cost,Attack", "Name;Cost;Attack\r\n"])
def test_a_sheet_with_only_headings_and_no_ruleset_takes_cards(start, header):
    Path("cards.csv").write_bytes(header.encode())
    studio = start()
    columns = studio("card_cells", file="cards.csv", keys=[], added=[])["columns"]
    assert [column["title"] for column in columns][:3] == ["Name", "Cost", "Attack"]
    change(studio, "cards.csv", None, name="Owl")
    columns = studio("card_cells", file="cards.csv", keys=[], added=[])["columns"]
    change(studio, "cards.csv", "Owl", **{columns[2]["name"]: "2"})
    assert saved(studio).replace(";", ",").splitlines() == ["Name,Cost,Attack", "Owl,,2"]


@pytest.mark.parametrize("game", sorted({path.parent for path in STARTERS}), ids=lambda path: path.name)
def test_a_card_of_a_built_in_game_can_be_copied_and_typed_again_from_its_deck(start, game):
    shutil.copytree(game, ".", dirs_exist_ok=True)
    file, studio = next(path.name for path in STARTERS if path.parent == game), start()
    first = next(iter(Loader().deck_or_sheet(file).copies()))
    studio("copy_card", file=file, key=first.id or first.name)
    answers = dict(studio("form", file=file, key=first.id or first.name)["answers"])
    identity = {name: text for name, text in studio("form", file=file)["answers"] if name == "id"}
    studio("add_card", file=file, answers=answers | identity | {"name": f"{first.name} again"})
    studio("save", file=file)
    deck = Loader().deck_or_sheet(file)
    cards = [card for each in (file, *deck.pool_files) for card in Loader().deck_or_sheet(str(each)).copies()]
    made = {card.name: card.fields | {"id": first.id, "name": first.name} for card in cards}
    assert made[f"{first.name} copy"] == made[f"{first.name} again"] == first.fields | {"id": first.id}


@pytest.mark.parametrize(
    ("costs", "estimate", "value"),
    [("1 2 4", "2.5", "3"), ("100 200 400", "260", "300"), ("0.5 2", "1.4", "1.5"), ("1 2", "-0.8", "0")],
)
def test_a_suggested_cost_goes_by_the_steps_of_the_others(costs, estimate, value):
    write("cards.csv", "Name,Cost\n" + "".join(f"Card {cost},{cost}\n" for cost in costs.split()))
    assert Suggestions(Loader().deck_or_sheet("cards.csv")).near(Fraction(estimate)) == {
        "column": "cost",
        "value": value,
    }


@pytest.mark.parametrize(("formula", "column"), [("card.attack", "attack"), ("card.attack + 1", None)])
def test_a_cost_that_a_formula_gives_is_suggested_only_for_the_field_that_it_repeats(formula, column):
    write("game.yaml", f"{GAME}cost: {{all: {formula}}}\n")
    write("cards.csv", "Name,Attack\nWolf,2\nBear,4\n")
    assert Suggestions(Loader().deck_or_sheet("cards.csv")).exactly(3) == (column and {"column": column, "value": "3"})


def test_a_new_game_replaces_nothing_and_takes_any_names(start):
    write("cards.csv", CARDS)
    stats = [{"title": title} for title in ("ATK", "Mana: max", "2nd wind", "", "Copies", "Größe")]
    studio = start()
    assert "twice" in studio.refusal("add_game", title="A", stats=[{"title": "Atk"}, {"title": "atk"}])
    assert studio("add_game", title="Yes: #1", stats=stats) == "cards-2.csv"
    paste(studio, "Owl\t1\t2\t3\t4\t5", "cards-2.csv")
    assert saved(studio, "cards-2.csv") == "Name,ATK,Mana: max,2nd wind,Copies,Größe,Text\nOwl,1,2,3,4,5,\n"
    assert deckwright.validate_deck("cards-2.csv", as_pool=True).findings == []
    assert "has a game already" in studio.refusal("add_game", title="B", stats=[])


def keys(studio):
    return [card["key"] for card in studio("cards", file="cards.csv", query={})["cards"]]


@pytest.mark.parametrize(("head", "name"), [("", ""), ("Name,", "Fox,")])
def test_a_card_that_no_name_tells_is_followed_when_another_program_moves_it(start, head, name):
    def sheet(*rows):
        return f"{head}Text,Cost\n" + "".join(f"{name}{row}\n" for row in rows)

    write("cards.csv", sheet("Draw a card.,1", "Skip a turn.,1"))
    draw, skip = keys(studio := start())
    write("cards.csv", sheet("Roll again.,1", "Draw a card.,1", "Skip a turn.,1"))
    while len(keys(studio)) < 3:
        time.sleep(0.05)
    (skip,) = change(studio, "cards.csv", skip, cost="2")["keys"]
    change(studio, "cards.csv", skip, cost="3")
    ticket = studio("delete_card", file="cards.csv", key=draw)
    assert saved(studio) == sheet("Roll again.,1", "Skip a turn.,3")
    studio("put_card_back", ticket=ticket)
    assert "already" in studio.refusal("put_card_back", ticket=ticket)
    assert sorted(saved(studio).split("\n")) == sorted(
        sheet("Roll again.,1", "Draw a card.,1", "Skip a turn.,3").split("\n")
    )


def test_pasted_headings_are_no_card_where_cards_have_no_names(start):
    write("cards.csv", "Text,Cost\nDraw a card.,1\n")
    paste(studio := start(), "Cost\tText\n2\tRoll again.")
    assert saved(studio) == "Text,Cost\nDraw a card.,1\nRoll again.,2\n"


def test_ids_tell_namesakes_apart(start):
    write("cards.csv", "ID,Name,Cost\n1,Fox,1\n2,Fox,2\n3,Owl,3\n,Elk,4\n")
    studio = start()
    assert change(studio, "cards.csv", "3", name="Fox")["keys"] == ["3"]
    assert "2" in studio.refusal("change_cells", file="cards.csv", row={"key": "1", "answers": {"id": "2"}})
    assert "Elk" in studio.refusal("change_cells", file="cards.csv", row={"key": "1", "answers": {"name": "Elk"}})
    studio("put_card_back", ticket=studio("delete_card", file="cards.csv", key="2"))
    assert "3 cards are called Fox" in paste(studio, "Name\tCost\nFox\t9")["problems"][0]["message"]
    paste(studio, "ID\tName\tCost\n1\tFox\t7\n4\tElk\t8\n5\tFox\t9")
    assert sorted(saved(studio).split()[1:]) == ["1,Fox,7", "2,Fox,2", "3,Fox,3", "4,Elk,8", "5,Fox,9"]
