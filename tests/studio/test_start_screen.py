"""The way in: which file opens, the starters, and files that are dropped."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from studio.pages import expect_cards
from support import DECKS, game, write

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
  document.querySelector("header").dispatchEvent(drop);
}"""


def test_an_empty_folder_offers_the_starters_and_takes_a_sheet(start, page):
    page.goto(start().address)
    expect(page.locator(".starter")).to_have_count(len([*DECKS.glob("[a-z]*/")]))
    page.get_by_role("button", name="Start with Fighter").click()
    expect(page.locator("aside .verdict")).to_have_text("Legal")
    page.get_by_role("link", name="Cards").click()
    page.get_by_label("Search cards").fill("scorpion counter")
    expect_cards(page, "Scorpion Counter")
    page.get_by_label("File", exact=True).select_option(label="Add a file or a starter…")
    page.locator("input[type=file]").set_input_files({"name": "My Set.csv", "mimeType": "", "buffer": b"Name\nYak\n"})
    expect_cards(page, "Yak")
    assert Path("my-set.csv").read_text("utf-8") == "Name\nYak\n"


def test_each_dropped_file_opens_or_says_why_not(start, page, one_starter):
    page.goto(start().address)
    expect(page.locator("label.drop")).to_be_visible()
    files = {
        "junk.xlsx": b"Name\nNo workbook\n",
        "list.txt": "2 Wolf\r\n3 Bear\r\n".encode("utf-16"),
        "letter.txt": b"Dear all,\nthe game is nearly done.\n",
        "more.csv": b"Name\nYak\n",
        "deck.yaml": b"# A remark.\n" * 500 + b"game: dice-duel\ncards: []\n",
    }
    page.evaluate(DROP, {name: list(data) for name, data in files.items()})
    expect(page.locator("#toasts .finding")).to_contain_text(["junk.xlsx", "letter.txt"])
    expect_cards(page, "Wolf", "Bear")
    expect(page.get_by_label("File", exact=True).locator("option")).to_contain_text(
        ["deck.yaml", "list.txt", "more.csv"]
    )
    page.evaluate(DROP, {"more.csv": list(b"Name\nGnu\n")})
    expect_cards(page, "Gnu")
    assert sorted(path.name for path in Path().iterdir()) == ["deck.yaml", "list.txt", "more-2.csv", "more.csv"]


@pytest.mark.parametrize(("sources", "first"), [("", "wizards.xlsx"), ("sources: [z/few.csv]", "z/few.csv")])
def test_it_opens_on_the_cards_and_not_on_a_side_workbook(start, workbook, sources, first):
    workbook("artists.xlsx", Sheet=[["Name", "Fee"], ["Ann", 20]])
    workbook("budget.xlsx", Sheet=[["Name", "Cost", "Qty"], ["Boxes", 20, 5]])
    workbook("wizards.xlsx", Heroes=[["Name", "Life"], ["Ida", 9]], Spells=[["Name", "Cost"], ["Zap", 1]])
    write("z/few.csv", "Name,Cost\nAnt,1\n")
    game(sources)
    assert start()("first_file") == first


def test_it_does_not_open_on_a_folder_of_ideas(start):
    write("ideas/navy.txt", "2 Frigate\n1 Carrier\n")
    write("data/export/ships.csv", "Name,Cost\nSloop,1\n")
    assert start()("first_file") == "data/export/ships.csv"
