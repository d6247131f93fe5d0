"""The Print screen, in a real browser."""

import zipfile
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

from studio.pages import press
from support import game, write


def expect_printed(page, *names):
    cards = page.frame_locator("iframe").locator(".card")
    expect(cards).to_have_count(len(names))
    expect(cards).to_contain_text(list(names))


def downloaded(page, name):
    with page.expect_download(timeout=90_000) as download:
        press(page, name)
    return download.value.path()


def test_each_kind_of_download(start, page, sheet, duel):
    address, pages = start().address, page.frame_locator("iframe")
    page.goto(f"{address}print?file={duel}")
    expect(pages.locator(".card")).to_have_count(6)
    page.get_by_label("Backs").select_option("long-edge")
    expect(pages.locator(".page")).to_have_count(2)
    pdf = pypdfium2.PdfDocument(downloaded(page, "Download the PDF"))
    assert (len(pdf), "Cinder Fox" in pdf[0].get_textpage().get_text_range()) == (2, True)
    page.goto(f"{address}print?file={sheet}&where=card.cost>3")
    expect(pages.locator(".card")).to_contain_text(["Bear", "Élan"])
    with zipfile.ZipFile(downloaded(page, "Images for a print shop")) as images:
        assert images.namelist() == ["cards-png/bear.png", "cards-png/élan.png"]
    with zipfile.ZipFile(downloaded(page, "Tabletop Simulator deck")) as table:
        assert b'"Nickname": "Bear"' in table.read(table.namelist()[-1])
    with zipfile.ZipFile(downloaded(page, "VirtualTabletop file")) as table:
        assert b'"name": "Bear"' in table.read("0.json")
    page.get_by_label("Print shop").select_option("mpc")
    with zipfile.ZipFile(downloaded(page, "Images for a print shop")) as images:
        assert Image.open(images.open("cards-png/bear.png")).size == (822, 1122)
    page.get_by_label("Paper").select_option("card")
    expect(pages.locator(".page")).to_have_count(2)
    page.get_by_label("Bleed, in mm").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator(".pages")).to_contain_text("“Bleed” cannot be 99 mm")
    assert sorted(path.name for path in Path().iterdir()) == [sheet, duel]


def test_cards_are_picked_by_search_and_by_tick(start, page, sheet):
    page.goto(f"{start().address}cards?file={sheet}&is.type=beast")
    page.get_by_role("link", name="Print these").click()
    expect_printed(page, "Wolf", "Bear")
    expect(page.locator(".finding")).to_have_count(0)
    page.get_by_text("Cards: 2 of 4").click()
    press(page, "Clear 1 filter")
    page.get_by_label("Wolf").uncheck()
    expect_printed(page, "Bear", "Imp", "Élan")
    press(page, "Tick none")
    expect(page.locator(".pages")).to_contain_text("No card is ticked.")
    page.get_by_label("Imp", exact=True).check()
    page.reload()
    expect_printed(page, "Imp")
    page.get_by_text("Cards: 1 of 4").click()
    press(page, "Use the search from Cards")
    expect_printed(page, "Wolf", "Bear")


def test_a_where_that_can_mean_nothing_is_told_so(start, sheet):
    studio = start()
    for where, words in {
        "Wolf": 'write `card.name == "Wolf"`',
        '"Wolf"': 'write `card.name == "Wolf"`',
        "1 < 2": "asks nothing about the card",
        'card.name in ["Imp", "Wolff"]': 'no card called "Wolff". Did you mean "Wolf"?',
    }.items():
        (problem,) = studio.answer("preview", file=sheet, options={"where": where})["problems"]
        assert words in f"{problem['message']} {problem['hint']}"
    assert studio("preview", file=sheet, options={"where": '"ol" in card.name or card.name == "imp"'})["cards"] == 2


def test_the_games_sources_decide_what_prints_and_a_faulty_card_stops_no_other(start, page, workbook):
    head = ["Name", "Power"]
    workbook("book.xlsx", A=[head, ["Ant", 1]], B=[head, ["Bee", 2]], C=[head, ["Cat", 3]])
    write("more.csv", "Name,Power\nDog,lots\nEel,5\n")
    game("fields: {power: {type: integer}}\nsources: [{file: book.xlsx, sheets: [A, C]}, more.csv]")
    page.goto(f"{start().address}print?file=book.xlsx")
    expect_printed(page, "Ant", "Cat", "Eel")
    expect(page.locator(".pages .finding")).to_contain_text("more.csv, cell B2")
    page.get_by_label("All 2 files").uncheck()
    expect_printed(page, "Ant", "Cat")


@pytest.mark.parametrize(("own", "printed"), [("88x63", "68 × 44 mm"), ("poker", "44 × 68 mm")])
def test_a_named_size_keeps_the_orientation(start, own, printed):
    write("cards.csv", "Name\nWolf\n")
    studio = start(game=game(f"print: {{size: {own}}}"))
    assert printed in studio("preview", file="cards.csv", options={"size": "mini"})["html"]


def test_a_download_holds_what_it_lists_and_says_when_it_is_out_of_date(start, page):
    write("cards.csv", "Name,Count\nWolf,2\nBear,3\n")
    address = start().address
    page.goto(f"{address}print?file=cards.csv")
    with zipfile.ZipFile(downloaded(page, "Images for a print shop")) as images:
        images.extractall()
    page.get_by_text("More options").click()
    page.get_by_label("Only cards where").fill('card.name == "Bear"')
    page.keyboard.press("Enter")
    expect(page.get_by_text("The options have changed")).to_be_visible()
    with zipfile.ZipFile(downloaded(page, "Images for a print shop")) as images:
        assert images.read("cards-png/copies-to-order.csv").decode().splitlines()[1:] == ["bear.png,Bear,3,"]
    expect(page.get_by_text("Out of date.")).to_have_count(0)
    write("cards.csv", "Name,Count\nWolf,2\nBear,4\n")
    expect(page.get_by_text("The cards have changed")).to_be_visible()
    expect(page.get_by_label("File", exact=True)).not_to_contain_text("copies-to-order")
