"""Carrying on in a CSV copy of a workbook, and reading the copy's tabs."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.styles import Font

import deckwright
from deckwright.load.loader import Loader
from studio.wilds import CARDS, GAME, change, saved
from support import write


def test_lists_side_by_side_take_new_cards_in_a_copy(start):
    write("game.yaml", "format: 1\nid: party\nsources: [{file: cards.csv, shape: lists}]\n")
    write("cards.csv", "Question,Answer\nWhy is it so?,A good dog.\n,A bad cat.\n")
    studio = start()
    assert studio("card_cells", file="cards.csv", keys=[], added=[])["homes"] == [["cards.csv", True]]
    copy = studio("carry_on_in_csv", book="cards.csv")
    change(studio, copy, None, text="An owl.", type="Answer")
    assert saved(studio, copy).splitlines()[2:] == ["A good dog.,Answer", "A bad cat.,Answer", "An owl.,Answer"]
    assert len(deckwright.deck_costs(".").cards) == 4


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
