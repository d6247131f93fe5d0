"""Decks and bans follow a card's new name or id."""

from pathlib import Path

import pytest
from PIL import Image

import deckwright
from studio.wilds import CARDS, DECKS, GAME, change, decks, paste, saved
from support import write


@pytest.mark.parametrize("file", ["cards.csv", "a.txt", "."])
def test_decks_follow_a_new_name_in_its_own_lines_and_one_undo_takes_it_all_back(studio, file):
    change(studio, file, "Wolf", name="Dog")
    assert change(studio, file, "Dog", name="Grey Hound")["keys"] == ["Grey Hound"]
    assert saved(studio, file, "cards.csv") == CARDS.replace("Wolf", "Grey Hound")
    assert decks() == {name: text.replace("Wolf", "Grey Hound") for name, text in DECKS.items()}
    for name in ("Dog", "Wolf"):
        studio("step", file=file, way="undo")
        assert saved(studio, file, "cards.csv") == CARDS.replace("Wolf", name)
        assert decks() == {deck: text.replace("Wolf", name) for deck, text in DECKS.items()}


def test_a_new_name_reaches_more_decks_than_are_kept_open_and_outlasts_a_restart(studio, start, monkeypatch):
    monkeypatch.setattr("deckwright.model.limits.OPEN_FILES", 2)
    many = [write(f"deck-{number}.txt", "2 Wolf\n1 Bear\n") for number in range(3)]
    change(start(), "cards.csv", "Wolf", name="Dog")
    start()("save", file="cards.csv")
    assert {Path(name).read_text("utf-8") for name in many} == {"2 Dog\n1 Bear\n"}


def test_a_new_name_is_undone_and_redone_in_all_its_files_or_in_none(studio):
    change(studio, "cards.csv", "Wolf", name="Dog")
    change(studio, "a.txt", "Bear", count="3")
    assert [studio("step", file="cards.csv", way="undo") for _ in "12"] == ["the change to Bear", "the change to Wolf"]
    change(studio, "a.txt", "Bear", count="4")
    assert studio("step", file="cards.csv", way="redo") is None
    assert saved(studio, "a.txt") == DECKS["a.txt"].replace("1 Bear", "4 Bear")


@pytest.mark.parametrize("file", ["cards.csv", "a.txt"])
def test_a_new_name_from_before_a_restart_is_undone_in_all_its_files(studio, start, file):
    change(studio, "cards.csv", "Wolf", name="Dog")
    start()("saving", file=file)
    (studio := start())("step", file=file, way="undo")
    assert (saved(studio), decks()) == (CARDS, DECKS)


def test_a_new_name_that_is_saved_does_not_tie_later_changes_together(studio, start):
    change(studio, "cards.csv", "Wolf", name="Dog")
    studio("save", file="cards.csv")
    for file in ("a.txt", "c.yaml"):
        change(studio, file, "Bear", count="4")
    (studio := start())("step", file="a.txt", way="undo")
    assert "Bear: 4" in saved(studio, "c.yaml")


def test_two_cards_swap_names_and_decks_keep_the_same_cards(studio):
    assert "result" in paste(studio, "Bear\nWolf\n", below=["Wolf", "Bear"])
    assert saved(studio) == "Name,Cost,Attack\nBear,3,2\nWolf,5,4\n"
    assert {card.name: card.count for card in deckwright.deck_costs("c.yaml").cards} == {"Bear": 2, "Wolf": 1}


@pytest.mark.parametrize(("column", "name"), [("name", "Dog"), ("id", "Wolf")])
def test_decks_that_list_a_card_by_its_id_keep_it(start, column, name):
    write("game.yaml", GAME)
    write("cards.csv", "Id,Name,Attack\nW1,Wolf,2\nB1,Bear,4\n")
    write("deck.txt", "2 W1\n1 Wolf\n")
    change(studio := start(), "cards.csv", "W1", **{column: "Dog"})
    saved(studio)
    assert [(card.name, card.count) for card in deckwright.deck_costs("deck.txt", game="game.yaml").cards] == [
        (name, 3)
    ]


NAMED_DECKS = {
    "a.yaml": "game: game.yaml\ncards:\n  - {name: <name>, id: <id>}  # mine\n  - {id: <id>}\n  - 2 <id>\n  - 3 F2\n",
    "b.yaml": "game: game.yaml\ncards:\n  <name>: {id: <id>, count: 2}\n  F2: 3\n",
    "c.csv": "Qty,Id,Name,Notes\n2,<id>,<name>,fast\n1,F2,Fox,\n",
    "d.txt": "2 <name> (<id>) # mine\n1 Fox (F2)\n",
}


def named_decks(name="Fox", its_id="F1"):
    return {file: text.replace("<name>", name).replace("<id>", its_id) for file, text in NAMED_DECKS.items()}


@pytest.fixture
def foxes():
    for file, text in {"game.yaml": GAME, "cards.csv": "Id,Name,Attack\nF1,Fox,2\nF2,Fox,4\n", **named_decks()}.items():
        write(file, text)
    return lambda studio: {file: saved(studio, file) for file in NAMED_DECKS}


@pytest.mark.parametrize(("name", "its_id"), [("Cub", "F1"), ("Fox", "F9"), ("Cub", "F9")])
def test_each_line_follows_the_name_and_id_of_its_own_card_and_not_of_a_namesake(start, foxes, name, its_id):
    change(studio := start(), "cards.csv", "F1", name=name, id=its_id)
    assert foxes(studio) == named_decks(name, its_id)
    studio("step", file="cards.csv", way="undo")
    assert foxes(studio) == named_decks()


def test_lines_that_have_followed_a_card_outlast_a_restart_and_further_changes(start, foxes):
    change(start(), "cards.csv", "F1", name="Cub", id="F9")
    change(studio := start(), "d.txt", "F2", count="4")
    assert saved(studio, "d.txt") == "2 Cub (F9) # mine\n4 Fox (F2)\n"
    change(studio, "cards.csv", "F9", name="Kit")
    assert saved(studio, "c.csv") == named_decks("Kit", "F9")["c.csv"]


def test_a_card_with_unsaved_copies_in_a_deck_is_renamed_without_a_clash(start, foxes):
    change(studio := start(), "d.txt", "F1", count="1")
    change(studio, "cards.csv", "F1", name="Cub")
    assert saved(studio, "d.txt") == "1 Cub (F1) # mine\n1 Fox (F2)\n"


def test_a_change_to_a_deck_outlasts_a_new_name_that_is_undone_after_another_program_saves(start, foxes):
    write("e.txt", "2 F2\n1 Fox (F1)\n")
    change(studio := start(), "e.txt", "F2", count="0")
    change(studio, "cards.csv", "F2", name="Owl")
    write("e.txt", "# Ours\n2 F2\n1 Fox (F1)\n")
    studio("step", file="cards.csv", way="undo")
    assert saved(studio, "e.txt") == "# Ours\n1 Fox (F1)\n"


def test_a_line_that_was_taken_out_stays_out_when_its_card_gets_another_id(start, foxes):
    change(studio := start(), "c.csv", "F2", count="0")
    change(studio, "cards.csv", "F2", id="F9")
    change(studio, "c.csv", "F1", count="5")
    assert saved(studio, "c.csv") == "Qty,Id,Name,Notes\n5,F1,Fox,fast\n"


def test_lines_follow_a_card_in_decks_that_another_program_changes_before_the_save(start, foxes):
    change(studio := start(), "cards.csv", "F1", name="Cub", id="F9")
    for file, text in named_decks().items():
        write(file, text.replace("3 F2", "5 F2") + "\n")
    assert foxes(studio) == {
        file: text.replace("3 F2", "5 F2") + "\n" for file, text in named_decks("Cub", "F9").items()
    }


@pytest.mark.parametrize("restarts", [False, True])
def test_a_line_that_has_followed_a_new_name_keeps_its_place_when_its_count_changes(start, studio, restarts):
    change(studio, "cards.csv", "Wolf", name="Dog")
    change(studio := start() if restarts else studio, "a.txt", "Dog", count="3")
    assert saved(studio, "a.txt") == DECKS["a.txt"].replace("2x Wolf", "3x Dog")


@pytest.mark.parametrize("restarts", [False, True])
def test_added_and_removed_lines_and_a_new_name_all_merge_with_another_programs_changes(start, foxes, restarts):
    write("cards.csv", "Id,Name,Attack\nF1,Fox,2\nF2,Fox,4\nF3,Owl,1\nF4,Elk,1\nF5,Ant,1\n")
    write("e.txt", text := "2 Fox (F1) # mine\n1 Owl\n1 Fox (F2)\n")
    change(studio := start(), "cards.csv", "F1", name="Cub")
    change(studio, "e.txt", "F2", count="0")
    change(studio, "e.txt", "F4", count="4")
    write("e.txt", text.replace("2 Fox", "3 Fox").replace("1 Owl", "1 Owl\n5 Ant"))
    change(studio := start() if restarts else studio, "cards.csv", "F1", id="F9")
    assert saved(studio, "e.txt") == "3 Cub (F9) # mine\n1 Owl\n5 Ant\n4 Elk\n"


def test_a_card_that_both_add_to_a_deck_after_a_new_name_is_asked_about(studio):
    change(studio, "cards.csv", None, name="Owl")
    change(studio, "cards.csv", "Wolf", name="Dog")
    change(studio, "a.txt", "Owl", count="2")
    write("a.txt", DECKS["a.txt"] + "3 Owl\n")
    assert [clash["what"] for clash in studio("saving", file="a.txt")["clashes"]] == ["Owl: copies"]


@pytest.mark.parametrize(
    ("mine", "theirs", "asked"),
    [
        ({}, "1 Bear\n", "Dog"),
        ({"Bear": "3"}, "2 Wolf\n1 Elk\n", "Bear"),
        ({"Bear": "0", "Elk": "1"}, "2 Wolf\n3 Bear\n", "Bear"),
    ],
)
def test_a_card_that_one_side_takes_out_and_the_other_changes_is_asked_about(start, mine, theirs, asked):
    for name, text in {"game.yaml": GAME, "cards.csv": f"{CARDS}Elk,1,1\n", "a.txt": "2 Wolf\n1 Bear\n"}.items():
        write(name, text)
    change(studio := start(), "cards.csv", "Wolf", name="Dog")
    for card, count in mine.items():
        change(studio, "a.txt", card, count=count)
    write("a.txt", theirs)
    assert [clash["what"] for clash in studio("saving", file="a.txt")["clashes"]] == [f"{asked}: copies"]
    studio("resolve", file="a.txt", what=None, takes="theirs")
    assert set(theirs.replace("Wolf", "Dog").splitlines()) <= set(saved(studio, "a.txt").splitlines())


def test_lines_are_given_ids_when_two_cards_come_to_share_a_name(start):
    write("game.yaml", GAME)
    write("cards.csv", "Id,Name,Attack\nF1,Fox,2\nF2,Owl,4\n")
    write("a.txt", "2 Fox # mine\n1 Owl\n")
    write("b.csv", "Qty,Name\n3,Owl\n")
    change(studio := start(), "cards.csv", "F1", name="Owl")
    assert saved(studio, "a.txt") == "2 Owl (F1) # mine\n1 Owl (F2)\n"
    assert saved(studio, "b.csv") == "Qty,Name,Id\n3,Owl,F2\n"


def test_a_ban_follows_a_new_name_and_what_cannot_follow_is_named(start):
    ban = "  banned: {count: copies, per: card.name, where: 'card.name in [\"Wolf\"]', max: 0}\n"
    write("game.yaml", ruleset := f"{GAME}rules:\n{ban}  few: {{count: copies, where: card.name == 'Bear', max: 1}}\n")
    write("cards.csv", CARDS)
    write("deck.yaml", "game: game.yaml\ncards: [Wolf]\n")
    Path("art").mkdir()
    Image.new("RGB", (8, 8)).save("art/bear.png")
    studio = start()
    assert change(studio, "cards.csv", "Wolf", name="Dog")["notes"] == [
        "The new name is in deck.yaml and game.yaml too."
    ]
    assert saved(studio, "cards.csv", "game.yaml") == ruleset.replace("Wolf", "Dog")
    assert [found.rule for found in deckwright.validate_deck("deck.yaml").findings] == ["banned"]
    studio("step", file="cards.csv", way="undo")
    assert (saved(studio), Path("game.yaml").read_text("utf-8")) == (CARDS, ruleset)
    rule, art = change(studio, "cards.csv", "Bear", name="Ox")["notes"]
    assert ("mentions Bear" in rule, "art/bear.png" in art) == (True, True)


def broken_rules(*decks):
    return [[found.rule for found in deckwright.validate_deck(deck).findings] for deck in decks]


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Hunter's Mark", "'card.name not in [\"Hunter''s Mark\"]'"),
        ("Grey Wolf", 'card.name not in ["Grey\n      Wolf"]'),
        ("Élan", "\"card.name not in ['\\u00c9lan']\""),
    ],
)
def test_a_ban_follows_however_the_name_is_written(start, name, written):
    write("game.yaml", f"{GAME}description: Antlers.\nrules:\n  out:\n    each: {written}\n")
    write("cards.csv", f"Name\n{name}\nAnt\n")
    write("deck.yaml", f"game: game.yaml\ncards: [{name}]\n")
    change(studio := start(), "cards.csv", name, name="Dog")
    assert change(studio, "cards.csv", "Ant", name="Bee")["notes"] == []
    assert (saved(studio), broken_rules("deck.yaml")) == ("Name\nDog\nBee\n", [["out"]])


@pytest.mark.parametrize("file", ["cards.csv", "plain.yaml", "strict.yaml"])
def test_a_ban_follows_in_the_ruleset_that_has_it_whichever_file_is_open(start, file):
    ban = "{count: copies, per: card.name, where: 'card.name in [\"Wolf\"]', max: 0}"
    write("game.yaml", f"{GAME}rules:\n  out: {ban}\n")
    write("house.yaml", house := f"format: 1\nid: house\nextends: game.yaml\nrules:\n  ours: {ban}\n")
    write("cards.csv", CARDS)
    write("plain.yaml", "game: game.yaml\ncards: [Wolf]\n")
    write("strict.yaml", "game: house.yaml\ncards: [Wolf]\n")
    change(studio := start(), file, "Wolf", name="Dog")
    assert saved(studio, file, "house.yaml") == house.replace("Wolf", "Dog")
    assert broken_rules("plain.yaml", "strict.yaml") == [["out"], ["out", "ours"]]


def test_a_ban_keeps_the_card_that_another_deck_defines_by_the_old_name(start):
    write("game.yaml", "format: 1\nid: wilds\nrules: {out: {each: 'card.name not in [\"Wolf\"]'}}\n")
    for deck in ("a.yaml", "b.yaml"):
        write(deck, "game: game.yaml\ncards:\n  - {name: Wolf, cost: 3}\n")
    change(studio := start(), "a.yaml", "Wolf", name="Dog")
    assert "Dog" in saved(studio, "a.yaml")
    assert broken_rules("a.yaml", "b.yaml") == [["out"], ["out"]]


def test_a_ban_keeps_a_namesake_and_follows_two_cards_that_swap_names(start):
    write("game.yaml", GAME + 'rules: {out: {each: \'card.name not in ["Fox", "Owl"]\'}}\n')
    write("cards.csv", "ID,Name\n1,Fox\n2,Fox\n3,Owl\n4,Elk\n")
    paste(studio := start(), "ID\tName\n1\tCub\n3\tElk\n4\tOwl")
    (rule,) = studio("game_rules", file="cards.csv")["rows"]
    assert rule["sentence"]["names"] == ["Cub", "Fox", "Elk"]
