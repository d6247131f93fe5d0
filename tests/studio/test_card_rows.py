"""What changes to cards do to the folder's files."""

import shutil
import time
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font
from PIL import Image

import deckwright
from deckwright.jobs.editing.suggestions import Suggestions
from deckwright.load.loader import Loader
from support import STARTERS, write

GAME = "format: 1\nid: wilds\nsources: [cards.csv]\nfields:\n  attack: {type: integer}\n"
CARDS = "Name,Cost,Attack\nWolf,3,2\nBear,5,4\n"
DECKS = {
    "a.txt": "# Mine\n2x Wolf # fast\n1 Bear\n",
    "b.yaml": "game: game.yaml\ncards:\n  - 2 Wolf  # fast\n  - 1 Bear\n  - {name: Wolf, notes: spare}\n",
    "c.yaml": "game: game.yaml\ncards:\n  Wolf: 2\n  Bear: 1\n",
    "decks/d.csv": "Qty,Card Name\n2,Wolf\n1,Bear\n",
}


@pytest.fixture
def studio(start):
    Path("decks").mkdir()
    for name, text in {"game.yaml": GAME, "cards.csv": CARDS, **DECKS}.items():
        write(name, text)
    return start()


def change(studio, file, key, home=None, **answers):
    return studio("change_cells", file=file, row={"key": key, "answers": answers}, home=home)


def paste(studio, text, file="cards.csv", below=()):
    columns = [each["name"] for each in studio("card_cells", file=file, keys=[], added=[])["columns"]]
    return studio.answer("paste_rows", file=file, text=text, added=[], columns=columns, below=list(below), query={})


def saved(studio, file="cards.csv", name=None):
    studio("save", file=file)
    return Path(name or file).read_text("utf-8-sig")


def decks():
    return {name: Path(name).read_text("utf-8") for name in DECKS}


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


def test_an_old_copy_of_the_sheet_is_no_deck(studio, start):
    write("old.csv", CARDS)
    change(studio := start(), "cards.csv", "Wolf", name="Dog")
    assert saved(studio, "cards.csv", "old.csv") == CARDS


def test_lists_side_by_side_take_new_cards_in_a_copy(start):
    write("game.yaml", "format: 1\nid: party\nsources: [{file: cards.csv, shape: lists}]\n")
    write("cards.csv", "Question,Answer\nWhy is it so?,A good dog.\n,A bad cat.\n")
    studio = start()
    assert studio("card_cells", file="cards.csv", keys=[], added=[])["homes"] == [["cards.csv", True]]
    copy = studio("carry_on_in_csv", book="cards.csv")
    change(studio, copy, None, text="An owl.", type="Answer")
    assert saved(studio, copy).splitlines()[2:] == ["A good dog.,Answer", "A bad cat.,Answer", "An owl.,Answer"]
    assert len(deckwright.deck_costs(".").cards) == 4


def test_a_card_that_is_not_filled_in_yet_has_no_face_and_spoils_no_other(start, duel):
    change(studio := start(), duel, None, name="Owl")
    change(studio, duel, "Ash Raven", earth="9")
    drawn = studio("faces", file=duel, keys=["Owl", "Ash Raven", "Cinder Fox"], has=[])
    assert ([bool(face) for face in drawn["faces"]], drawn["problems"]) == ([False, False, True], [])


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


def test_the_game_and_its_decks_carry_on_in_a_copy_as_one_step(start, workbook):
    beasts, spells = [["Name", "Cost", "Attack"], ["Wolf", 3, 2]], [["Name", "Text", "Cost"], ["Zap", "+1 fire", -1]]
    workbook("set.xlsx", Beasts=beasts, Spells=spells)
    rule = "rules:\n  spells: {count: copies, where: card.sheet == 'Spells', max: 1}\n"
    ruleset = GAME.replace("[cards.csv]", "\n  - {file: set.xlsx, sheets: [Beasts, Spells]}") + rule
    write("game.yaml", ruleset)
    write("deck.yaml", deck := "game: game.yaml\npool: set.xlsx\ncards: [1 Wolf, 2 Zap]\n")
    studio = start()
    assert studio("carry_on_in_csv", book="set.xlsx") == "set.csv"
    assert saved(studio, "set.csv") == "Name,Cost,Attack,Text,Workbook tab\nWolf,3,2,,Beasts\nZap,-1,,'+1 fire,Spells\n"
    assert Path("deck.yaml").read_text("utf-8") == deck.replace("xlsx", "csv")
    assert "xlsx" not in Path("game.yaml").read_text("utf-8")
    assert [found.rule for found in deckwright.validate_deck("deck.yaml").findings] == ["spells"]
    studio("step", file="deck.yaml", way="undo")
    assert (saved(studio, "deck.yaml"), Path("game.yaml").read_text("utf-8")) == (deck, ruleset)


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


BOOK_GAME = GAME.replace("cards.csv", "set.xlsx") + "  kind: {enum: [Fire]}\n"
BEASTS = [["Name", "Attack", "Kind", "Text", "Text_de"], ["Wolf", 2, "Fire", "Howls.", "Heult."], ["Bear", 3]]


def as_shown(studio, file):
    cards = studio("cards", file=file, query={})["cards"]
    sides = (studio("faces", file=file, keys=[it["key"] for it in cards], has=[], backs=back) for back in (False, True))
    return [card["findings"] for card in cards], [[face["markup"] for face in side["faces"]] for side in sides]


@pytest.mark.parametrize(
    "ruleset",
    [
        "",
        BOOK_GAME + "print:\n  layouts:\n    plain: {where: card.sheet == 'Spells', template: minimal}\n",
        BOOK_GAME.replace("set.xlsx", "{file: set.xlsx, sheets: Beasts}") + "cost: {all: len(card.sheet)}\n",
    ],
)
def test_a_copy_of_a_workbook_prints_the_same_faces_and_backs_and_keeps_translations(start, workbook, ruleset):
    workbook("set.xlsx", Beasts=BEASTS, Spells=[["Text"], ["Draw a card."], ["Skip a turn."]])
    if ruleset:
        write("game.yaml", ruleset)
    before = as_shown(studio := start(), "set.xlsx")
    assert (studio("try_csv_copy", book="set.xlsx"), Path("set.csv").exists()) == ([], False)
    assert "Heult." in saved(studio, studio("carry_on_in_csv", book="set.xlsx"))
    assert as_shown(studio, "set.csv") == before
    assert "set.csv" in Path("game.yaml").read_text("utf-8")


def test_what_a_copy_cannot_carry_over_is_said_beforehand(start, workbook):
    workbook("set.xlsx", Beasts=[*BEASTS, ["Elk", 1]], Deck=[["Name", "Count"], ["Wolf", 2], ["Bear", 1]])
    book = openpyxl.load_workbook("set.xlsx")
    book["Beasts"]["B2"].number_format, book["Beasts"]["A4"].font = '0" hp"', Font(strike=True)
    book.save("set.xlsx")
    write("game.yaml", BOOK_GAME)
    struck, face, deck = start()("try_csv_copy", book="set.xlsx")
    assert ("cell A4" in struck, face, deck.endswith(": Deck.")) == (True, "The face would change for Wolf.", True)


@pytest.mark.parametrize("ruleset", ["", GAME.replace("sources: [cards.csv]\n", "")])
def test_a_folder_has_the_workbooks_cards_until_its_copy_is_saved_and_after_an_undo(start, workbook, ruleset):
    def file_of_cards():
        return Path(next(iter(Loader().game_cards().copies())).at.source.name).name

    workbook("set.xlsx", Beasts=[["Name", "Attack"], ["Wolf", 2]])
    if ruleset:
        write("game.yaml", ruleset)
    (studio := start())("carry_on_in_csv", book="set.xlsx")
    assert file_of_cards() == "set.xlsx"
    studio("save", file="set.csv")
    assert file_of_cards() == "set.csv"
    studio("step", file="set.csv", way="undo")
    studio("save", file="set.csv")
    assert file_of_cards() == "set.xlsx"


def test_a_list_that_names_no_pool_goes_on_reading_the_copy_after_a_restart(start, workbook):
    workbook("set.xlsx", Beasts=BEASTS)
    write("a.txt", "pool: set.xlsx\n2 Wolf\n")
    write("b.csv", "Qty,Name\n2,Wolf\n")
    (studio := start())("carry_on_in_csv", book="set.xlsx")
    change(studio, "set.csv", "Wolf", name="Dog")
    change(studio := start(), "set.csv", "Dog", name="Cub")
    assert saved(studio, "b.csv") == "Qty,Name\n2,Cub\n"


def test_a_second_copy_that_the_game_would_not_read_is_warned_of(start, workbook):
    workbook("set.xlsx", Beasts=BEASTS)
    (studio := start())("carry_on_in_csv", book="set.xlsx")
    assert "cards are in set.csv" in studio("try_csv_copy", book="set.xlsx")[-1]


@pytest.mark.parametrize("file", ["cards.csv", "."])
@pytest.mark.parametrize("has_game", [False, True])
def test_a_sheet_is_picked_from_a_copy_as_from_its_workbook(file, has_game):
    write("cards.csv", "Name,Attack,Workbook tab\nWolf,2,Beasts\nZap,1,Spells\nImp,1,\n")
    if has_game:
        write("game.yaml", GAME)
    assert [card.name for card in Loader(sheet="spells").deck_or_sheet(file).copies()] == ["Zap"]
    with pytest.raises(deckwright.DeckwrightError, match="Traps"):
        Loader(sheet="Traps").deck_or_sheet(file)


def test_a_deck_that_takes_one_tab_takes_no_more_from_the_copy(start, workbook):
    workbook("set.xlsx", Beasts=BEASTS, Demons=[["Name", "Attack"], ["Imp", 1]])
    write("deck.yaml", deck := "pool: set.xlsx#Beasts\ncards: [Wolf, Imp]\n")
    (studio := start())("carry_on_in_csv", book="set.xlsx")
    studio("change_cells", file="deck.yaml", row={"key": "Wolf", "answers": {"name": "Dog", "attack": "9"}})
    assert saved(studio, "set.csv", "deck.yaml") == deck.replace("xlsx", "csv").replace("Wolf", "Dog")
    read = Loader().deck_or_sheet("deck.yaml")
    assert [(found.rule, found.card) for found in read.findings] == [("unknown-card", "Imp")]
    assert read.entries[0].card.fields["attack"] == 9


TABS = "Name,Attack,Workbook tab\nWolf,2,Beasts\nZap,1,Spells\nImp,1,Demons\n"


def test_a_new_card_goes_on_the_one_tab_that_its_deck_takes(start):
    write("cards.csv", TABS)
    write("one.yaml", "pool: cards.csv#Beasts\ncards: [Wolf]\n")
    write("two.yaml", "pool: [cards.csv#Beasts, cards.csv#Spells]\ncards: [Wolf]\n")
    row = {"key": None, "answers": {"name": "Owl", "attack": "1"}}
    assert "only some tabs" in (studio := start()).refusal("change_cells", file="two.yaml", row=row)
    assert studio("change_cells", file="one.yaml", row=row)["keys"] == ["Owl"]
    assert saved(studio) == f"{TABS}Owl,1,Beasts\n"


@pytest.mark.parametrize("cards", ["cards.csv#Beasts", "cards.csv --sheet Beasts"])
def test_one_tab_is_not_written_over_all_of_them(run, cards):
    write("cards.csv", TABS)
    assert "other tabs" in run(f"convert {cards} -o cards.csv --force").err
    assert Path("cards.csv").read_text("utf-8") == TABS


def test_a_copy_leaves_alone_a_ruleset_that_is_broken_or_has_unsaved_sources(start, workbook):
    workbook("set.xlsx", Beasts=BEASTS)
    path = Path(write("game.yaml", text := BOOK_GAME.replace("set.xlsx", "{file: set.xlsx, sheets: Beasts}")))
    (studio := start())("untick_source", file="set.xlsx", name="set.xlsx")
    assert "unsaved changes" in studio.refusal("carry_on_in_csv", book="set.xlsx")
    assert path.read_text("utf-8") == text
    write("game.yaml", text := saved(studio, "set.xlsx", "game.yaml") + "title: [Half")
    studio.refusal("carry_on_in_csv", book="set.xlsx")
    assert (path.read_text("utf-8"), Path("set.csv").exists()) == (text, False)


@pytest.mark.parametrize("heading", ["WORKBOOK TAB", "workbook_tab"])
def test_the_column_of_tabs_is_known_however_it_is_spelt(heading):
    write("cards.csv", f"Name,Attack,{heading}\nWolf,2,Beasts\nImp,1,Demons\n")
    (card,) = Loader().deck_or_sheet("cards.csv#Demons").copies()
    assert (card.sheet, card.fields) == ("Demons", {"name": "Imp", "attack": 1})


def test_a_tab_of_a_table_that_has_none_is_refused(run):
    write("cards.csv", CARDS)
    outcome = run("cost cards.csv#Beasts")
    assert (outcome.status, "has no sheets" in outcome.err) == (2, True)


def test_a_deck_keeps_the_tab_that_a_copy_leaves_out(start, workbook):
    workbook("set.xlsx", Beasts=BEASTS, _old=[["Name", "Attack"], ["Imp", 1]])
    write("deck.yaml", deck := "pool: [set.xlsx#Beasts, set.xlsx#_old]\ncards: [Wolf, Imp]\n")
    (studio := start())("carry_on_in_csv", book="set.xlsx")
    assert saved(studio, "set.csv", "deck.yaml") == deck.replace("set.xlsx#Beasts", "set.csv")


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
