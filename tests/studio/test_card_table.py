"""Typing cards in: the table's keys, the close-up, a new game, estimates and workbooks, in a browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

import deckwright
from support import write

GAME = """format: 1
id: wilds
sources: [cards.csv]
fields:
  type: {enum: [beast, demon, spirit]}
  attack: {type: integer, maximum: 9}
"""
PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def table(page, studio, file="cards.csv", more=""):
    page.goto(f"{studio.address}cards?file={file}&layout=table{more}")


def cell(page, name, column):
    row = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name, exact=True))
    return row.locator(f"[data-key={column}]")


def keys(page, text):
    for key in text:
        page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))


def names(page):
    return page.get_by_role("rowheader")


def saved(page, file="cards.csv"):
    page.keyboard.press("Control+s")
    expect(page.locator("#toasts")).to_contain_text("Saved")
    return Path(file).read_text("utf-8-sig").splitlines()


def test_a_new_game_is_named_and_typed_without_touching_a_file(start, page, one_starter):
    page.goto(start().address)
    page.get_by_role("button", name="A new game").click()
    keys(page, "Tide Wars")
    page.get_by_label("Stat 2", exact=True).fill("Hit Points")
    page.get_by_label("Stat 3", exact=True).fill("Element")
    page.get_by_label("Stat 3 holds").select_option("choice")
    page.get_by_role("button", name="Start, and type").click()
    expect(page.get_by_role("dialog")).to_contain_text("Element has nothing to choose from")
    page.get_by_label("Stat 3 values").fill("Fire, Water")
    page.get_by_role("button", name="Start, and type").click()
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    keys(page, "Crab\t2\t3\tw\tPinches, twice.\nEel\t1\t1\tf\n")
    assert saved(page) == ["Name,Cost,Hit Points,Element,Text", 'Crab,2,3,Water,"Pinches, twice."', "Eel,1,1,Fire,"]
    assert (
        Path("game.yaml")
        .read_text("utf-8")
        .startswith("format: 1\nid: tide-wars\ntitle: Tide Wars\nsources: [cards.csv]\n")
    )
    assert "  hit_points: {type: integer}\n  element: {enum: [Fire, Water]}\n" in Path("game.yaml").read_text("utf-8")
    assert deckwright.validate_deck("cards.csv", as_pool=True).findings == []


def test_the_keys_are_a_spreadsheets_and_findings_sit_at_their_cell(start, page, sheet):
    write("game.yaml", GAME)
    table(page, start())
    cell(page, "Wolf", "attack").click()
    keys(page, "12\n")
    expect(cell(page, "Wolf", "attack")).to_have_attribute("title", re.compile("9"))
    expect(page.locator("td[aria-invalid=true]")).to_have_count(1)
    for key in ("7", "Escape", "ArrowLeft", "Delete", "ArrowLeft", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    cell(page, "Imp", "type").click()
    page.get_by_role("option", name="spirit").click()
    cell(page, "Imp", "count").click()
    keys(page, "3")
    assert saved(page)[:4] == [
        "Name,Type,Cost,Attack,Text,Count",
        "Wolf,beast,3,12,Howls.",
        "Bear,demon,,4,",
        "Imp,spirit,2,1,Burns.,3",
    ]


def test_a_refused_text_stays_to_be_mended_and_a_sorted_row_stays_put(start, page, sheet):
    table(page, start(), more="&sort=name")
    cell(page, "Bear", "name").click()
    keys(page, "wolf\t")
    expect(page.locator(".refused")).to_have_attribute("title", "There is already a card called wolf.")
    page.locator(".refused").click()
    keys(page, "Yeti\t\t6\n")
    assert saved(page)[2] == "Yeti,beast,6,4,"
    expect(names(page)).to_have_text(["Yeti", "Élan", "Imp", "Wolf", "+ A new card"])


def test_a_save_from_outside_takes_neither_the_typing_nor_is_overwritten_unasked(start, page, sheet):
    table(page, start())
    cell(page, "Wolf", "cost").click()
    keys(page, "8")
    write(sheet, Path(sheet).read_text("utf-8").replace("Wolf,beast,3", "Ant,beast,1,1,\nWolf,beast,4"))
    expect(names(page).first).to_have_text("Ant")
    page.keyboard.press("Tab")
    expect(page.locator("aside")).to_contain_text('Cost has meanwhile become "4"')
    cell(page, "Wolf", "cost").click()
    page.keyboard.press("Enter")
    assert saved(page)[2] == "Wolf,beast,8,2,Howls."


def test_rows_are_pasted_and_a_column_is_added(start, page, sheet):
    write("game.yaml", GAME)
    table(page, start())
    cell(page, "Élan", "name").click()
    page.evaluate(PASTE, "Elk\tbeast\t1\r\nOwl\tspirit\t2\t2\tHoots.\r\n")
    expect(names(page)).to_have_text(["Wolf", "Bear", "Imp", "Elk", "Owl", "+ A new card"])
    page.get_by_role("button", name="New column").click()
    keys(page, "Speed\n")
    cell(page, "Owl", "speed").click()
    keys(page, "5\n")
    assert saved(page)[-2:] == ["Elk,beast,1,3,Runs.", "Owl,spirit,2,2,Hoots.,5"]
    assert Path("game.yaml").read_text("utf-8") == GAME + "  speed: {type: integer}\n"


def test_the_close_up_edits_copies_and_deletes(start, page, sheet):
    write("game.yaml", GAME)
    write("pack.txt", "2 Wolf\n1 Bear\n")
    page.goto(f"{start().address}cards?file=cards.csv&card=Wolf")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Name").fill("Hound")
    page.keyboard.press("Control+s")
    expect(page.locator("#toasts")).to_contain_text("Finish or close this first")
    page.get_by_role("button", name="Change the card").click()
    page.get_by_role("dialog", name="Hound", exact=True).get_by_role("button", name="Copy").click()
    expect(page.get_by_role("dialog", name="Hound copy")).to_be_visible()
    assert saved(page)[-1].startswith("Hound copy,")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Bear", exact=True).click()
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog", name="Delete Bear?")).to_contain_text("pack.txt")
    page.get_by_role("button", name="Delete it from the decks too").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [line.split(",")[0] for line in saved(page)] == ["Name", "Hound", "Imp", "Élan", "Hound copy"]
    assert Path("pack.txt").read_text("utf-8") == "2 Hound\n"


def test_typing_in_a_nameless_card_outlasts_an_escape_a_row_put_in_above_and_a_reload(start, page):
    write("cards.csv", "Text,Cost\nDraw a card.,1\nSkip a turn.,1\n")
    table(page, start())
    page.get_by_role("button", name="Look", exact=True).click()
    page.get_by_role("button", name="Edit", exact=True).click()
    page.get_by_role("dialog").get_by_label("Cost").fill("6")
    page.keyboard.press("Escape")
    write("cards.csv", "Text,Cost\nRoll again.,1\nDraw a card.,1\nSkip a turn.,1\n")
    expect(page.locator("main tbody tr")).to_have_count(4)
    page.get_by_role("button", name="Change the card").click()
    expect(page.locator("dialog dd").first).to_have_text("6")
    page.get_by_role("button", name="Close").click()
    page.locator("td[data-key=cost]").first.click()
    keys(page, "2")
    # A reload asks first, and the answer is to stay.
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    page.locator("td[data-key=cost]").last.click()
    assert saved(page)[1:] == ["Roll again.,2", "Draw a card.,6", "Skip a turn.,1"]


def test_a_blank_cost_shows_its_estimate_and_a_suggestion_is_taken_with_a_click(start, page):
    rows = [f"Card {at},{at % 7 + 1},{at % 7}\n" for at in range(30)]
    write("cards.csv", "Name,Cost,Attack\nBlank,,4\nBargain,1,6\n" + "".join(rows))
    table(page, start())
    page.get_by_role("button", name="Make it 5 for Blank").click()
    expect(cell(page, "Blank", "cost")).to_have_text("5")
    page.get_by_role("link", name="Balance").click()
    page.get_by_role("button", name="Make it 7 for Bargain").click()
    expect(page.locator("#toasts")).to_contain_text("is now 7")
    assert saved(page)[1:3] == ["Blank,5,4", "Bargain,7,6"]


def test_a_workbook_is_opened_or_left_for_a_copy(start, page, workbook, monkeypatch):
    launched = []
    monkeypatch.setattr("typer.launch", launched.append)
    monkeypatch.setattr("os.startfile", launched.append, raising=False)
    workbook("set.xlsx", Beasts=[["Name", "Cost", "Text"], ["Wolf", 3, "Howls."], ["Bear", 5, "Naps."]])
    before = Path("set.xlsx").read_bytes()
    table(page, start(), "set.xlsx")
    cell(page, "Bear", "cost").click()
    page.keyboard.press("4")
    expect(page.get_by_role("dialog")).to_contain_text("cell B3 on the tab “Beasts”")
    page.get_by_role("button", name="Open it in your spreadsheet").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert launched == [str(Path("set.xlsx").absolute())]
    page.get_by_role("button", name="New card").click()
    page.get_by_role("button", name="Carry on in a CSV copy").click()
    expect(page.get_by_label("File", exact=True)).to_have_value("set.csv")
    cell(page, "Bear", "cost").click()
    keys(page, "4\n")
    assert saved(page, "set.csv") == ["Name,Cost,Text", "Wolf,3,Howls.", "Bear,4,Naps."]
    assert [card.cost for card in deckwright.deck_costs(".").cards] == [3, 4]
    assert Path("set.xlsx").read_bytes() == before
