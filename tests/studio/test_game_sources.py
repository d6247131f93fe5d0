"""Sources: the files and tabs that hold the cards, and a Google Sheet, which is a stand-in on this computer."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from google_stand_in import CONTENT, EXPORT, FIRST, LINK, SECOND
from google_stand_in import google as google
from studio.pages import save
from support import game, write

PLAIN_LINK = "https://docs.google.com/spreadsheets/d/abc_1-Z"


def names(studio, file="."):
    return [card["name"] for card in studio("cards", file=file, query={})["cards"]]


def test_files_are_ticked_and_unticked(start, sheet):
    write("more.csv", "Name,Cost\nOwl,1\n")
    studio = start()
    assert "only file" in studio.refusal("untick_source", file=sheet, name=sheet)
    studio("tick_source", file=sheet, name="more.csv")
    assert names(studio) == ["Wolf", "Bear", "Imp", "Élan", "Owl"]
    assert studio("untick_source", file=sheet, name=sheet) == "more.csv"
    assert studio("game_sources", file="more.csv")["others"] == [sheet]
    studio("save", file="more.csv")
    assert "cards.csv" not in Path("game.yaml").read_text("utf-8")
    assert "no file of cards" in studio.refusal("tick_source", file="more.csv", name="../other.csv")


def test_tabs_shape_and_code_page_change_one_entry_and_keep_the_comments(start, workbook):
    workbook("book.xlsx", Allies=[["Name", "Cost"], ["Elk", 1]], Foes=[["Name", "Cost"], ["Orc", 2]])
    Path("polish.csv").write_bytes("Name,Cost\nŻółw,1\n".encode("cp1250"))
    write("party.csv", "Truth,Dare\nWho?,Sing.\n")
    game("sources:\n  - book.xlsx  # the main set\n  - polish.csv\n  - {file: party.csv}\n")
    studio = start()
    for name, key, value in (
        ("book.xlsx", "sheets", ["Foes"]),
        ("polish.csv", "encoding", "cp1250"),
        ("party.csv", "shape", "lists"),
    ):
        studio("read_source_as", file=".", name=name, key=key, value=value)
    assert (names(studio)[:2], len(names(studio))) == (["Orc", "Żółw"], 4)
    assert studio("game_sources", file=".")["ticked"][0]["reading"]["tabs"] == [["Allies", None], ["Foes", 1]]
    assert "At least one" in studio.refusal("read_source_as", file=".", name="book.xlsx", key="sheets", value=[])
    assert "Ghosts" in studio.refusal("read_source_as", file=".", name="book.xlsx", key="sheets", value=["Ghosts"])
    studio("save", file=".")
    assert Path("game.yaml").read_text("utf-8").partition("sources:\n")[2].splitlines() == [
        "  - {file: book.xlsx, sheets: [Foes]}  # the main set",
        "  - {file: polish.csv, encoding: cp1250}",
        "  - {file: party.csv, shape: lists}",
    ]


def test_unsaved_cards_survive_another_source_but_not_another_shape(start, sheet):
    write("more.csv", "Name,Cost\nOwl,1\n")
    studio = start()
    studio("change_card", file=sheet, key="Wolf", answers={"name": "Dog"}, was={"name": "Wolf"})
    studio("tick_source", file=sheet, name="more.csv")
    assert "unsaved" in studio.refusal("read_source_as", file=sheet, name=sheet, key="shape", value="columns")
    assert names(studio)[0] == "Dog"


def test_house_rules_get_sources(start, duel):
    write("extra.csv", "Name,Earth,Fire,Water\nNewt,4,4,4\n")
    studio = start()
    studio("tick_source", file=duel, name="extra.csv")
    assert (standing := studio("game_standing", file=duel))["cardsFile"] == "extra.csv"
    assert (standing["file"], standing["cards"], standing["flawed"]) == ("house-rules.yaml", 1, 0)
    studio("untick_source", file=duel, name="extra.csv")
    assert studio("game_sources", file=duel)["ticked"] == []


def test_a_link_is_added_beside_what_is_there_and_refreshed(start, sheet, google):
    Path("wild-wood.xlsx").write_bytes(SECOND)
    studio = start()
    assert "not a link" in studio.refusal("pull_sheet", file=sheet, link="my sheet")
    assert studio.outcome("pull_sheet", file=sheet, link=LINK)["result"]["name"] == "wild-wood-2.xlsx"
    assert (Path("wild-wood.xlsx").read_bytes(), names(studio)[4:]) == (SECOND, ["Fox", "Owl", "Elk"])
    google.serve(SECOND)
    changes = studio.outcome("pull_sheet", file=sheet, link=LINK)["result"]["changes"]
    assert [(it["card"], it["change"]) for it in changes] == [("Bat", "added"), ("Fox", "changed"), ("Elk", "removed")]
    assert names(studio)[4:] == ["Bat", "Fox", "Owl"]
    google.answers[EXPORT] = 401, {}, b""
    (problem,) = studio.outcome("pull_sheet", file=sheet, link=LINK)["problems"]
    assert (problem["message"], "Anyone with the link" in problem["hint"]) == ("The sheet is private.", True)
    studio("save", file=sheet)
    assert f'  - {{file: wild-wood-2.xlsx, from: "{PLAIN_LINK}"}}'.replace('"', "") in Path("game.yaml").read_text(
        "utf-8"
    ).replace('"', "")


def test_in_a_browser_an_empty_folder_starts_from_a_link(start, page, google, workbook, one_starter):
    page.goto(start().address)
    page.get_by_label("Link to a Google Sheet").fill(LINK)
    page.get_by_role("button", name="Fetch it").dblclick()
    expect(page.get_by_role("img", name="Fox")).to_be_visible()
    assert len(google.asked) == len([EXPORT, CONTENT])
    page.get_by_role("link", name="Game", exact=True).click()
    workbook("wild-wood.xlsx", Cards=[["Name", "Cost"], ["Mine", 1]])
    page.get_by_role("button", name="Refresh from Google Sheets").click()
    page.get_by_role("button", name="Replace it anyway").click()
    expect(page.locator(".pulled")).to_contain_text("Mine removed")
    assert Path("wild-wood.xlsx").read_bytes() == FIRST


@pytest.mark.parametrize("fields", ["", "fields: {type: {type: string}, attack: {type: integer}}"])
def test_a_source_that_is_gone_is_left_out(start, sheet, fields):
    game(f"sources:\n  - cards.csv  # mine\n  - gone.csv\n{fields}")
    studio = start()
    assert studio("folder")["missing"] == [["game.yaml", "gone.csv"]]
    assert "gone.csv" in studio.refusal("game_standing", file=sheet)
    studio("mend_source", ruleset="game.yaml", name="gone.csv")
    assert (studio("folder")["missing"], studio("game_standing", file=sheet)["cards"]) == ([], 4)
    studio("save", file=sheet)
    assert Path("game.yaml").read_text("utf-8").endswith(f"sources:\n  - cards.csv  # mine\n{fields}")


def test_in_a_browser_the_only_source_is_left_out_and_that_is_saved(start, page, one_starter):
    game("sources: [gone.csv]")
    page.goto(start().address)
    page.get_by_role("button", name="Leave it out of the game").click()
    save(page)
    assert "gone.csv" not in Path("game.yaml").read_text("utf-8")


def test_a_source_is_left_out_of_a_ruleset_that_the_open_file_does_not_read(start, sheet):
    game("sources: [cards.csv]")
    write("house.yaml", "format: 1\nid: house\nextends: game.yaml\nsources: [gone.csv]\n")
    (studio := start())("mend_source", ruleset="house.yaml", name="gone.csv")
    assert studio("save", file=sheet) == ["house.yaml"]


def test_in_a_browser_a_renamed_source_is_found_again_from_the_game_screen(start, page, sheet):
    game("sources: [{file: old.csv, shape: rows}]\ncolumns: {Attack: labelled}")
    page.goto(f"{start().address}game?file={sheet}")
    page.get_by_label("In place of old.csv").select_option(sheet)
    expect(page.locator(".tally")).to_have_text("4 cards, all legal")
    expect(page.locator("#problems")).to_be_empty()
    save(page)
    assert "sources: [{file: cards.csv, shape: rows}]" in Path("game.yaml").read_text("utf-8")
