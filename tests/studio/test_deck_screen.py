"""The Deck screen, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

import deckwright
from deckwright.load.loader import Loader
from support import contents, write


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def save(page):
    press(page, "Save")
    expect(page.get_by_role("button", name="Saved", exact=True)).to_be_visible()


def test_inventing_and_changing_cards_of_a_built_in_game(start, page, duel):
    before, power = Path(duel).read_text(), page.get_by_role("meter", name="Power")
    page.goto(f"{start().address}deck?file={duel}")
    expect(power).to_contain_text("18/18")
    expect(page.locator(".tile", has_text="Cinder Fox").locator(".objection")).to_contain_text("power is 22")
    press(page, "Take out Tin Knight")
    expect(power).to_contain_text("17/18")
    press(page, "Add Cinder Fox")
    expect(page.locator(".toast")).to_contain_text("power is 21; the most allowed is 18")
    page.keyboard.press("Shift+Enter")
    expect(power).to_contain_text("21/18")
    press(page, "Undo")
    press(page, "New card")
    form = page.get_by_role("dialog")
    form.get_by_label("Name").fill("Mud Pup")
    form.get_by_label("Water", exact=True).fill("3")
    form.get_by_label("Health").fill("2")
    # A roll of 3 costs 6 - 3, and a heart fewer gives 2 back.
    expect(form.locator(".terms li")).to_have_text(["0 earth", "0 fire", "3 water", "-2 health", "1 cost"])
    expect(form.locator(".card")).to_contain_text("Mud Pup")
    press(page, "Add it to the deck")
    expect(power).to_contain_text("18/18")
    press(page, "Edit Furnace Boar")
    form.get_by_label("Name").fill("Oven Boar")
    press(page, "Change the card")
    expect(page.locator(".lines")).to_contain_text("Oven Boar")
    page.reload()
    save(page)
    after = Path(duel).read_text().splitlines()
    assert [line for line in before.splitlines() if line not in after] == before.splitlines()[5:10:4]
    assert ("Oven Boar" in after[5], "Mud Pup" in after[9]) == (True, True)
    assert deckwright.validate_deck(duel).totals == {"deck-size": 6, "power": 18}


def test_fix_and_fill_propose_changes_to_accept(start, page):
    write("deck.yaml", "game: dice-duel\ncards:\n  - {name: Fox, count: 5, earth: 6, fire: 2, water: 6}  # best\n")
    page.goto(f"{start().address}deck?file=deck.yaml")
    expect(page.locator("aside .verdict")).to_contain_text("Not legal")
    press(page, "Fix")
    expect(page.locator(".changes li")).to_have_text(["−1Fox"])
    press(page, "Accept")
    expect(page.get_by_role("meter", name="Power")).to_contain_text("16/18")
    press(page, "Fill the rest")
    press(page, "Accept")
    expect(page.get_by_role("meter", name="Deck size")).to_contain_text("6/6")
    save(page)
    assert deckwright.validate_deck("deck.yaml").legal
    assert "{name: Fox, count: 4, earth: 6, fire: 2, water: 6}  # best" in Path("deck.yaml").read_text()


def test_a_deck_from_a_bare_sheet_by_click_keyboard_and_paste(start, page, sheet):
    before, lines = Path(sheet).read_bytes(), page.locator(".lines li > b, .lines .name")
    page.goto(f"{start().address}deck?file={sheet}")
    press(page, "Start a deck from these cards")
    page.keyboard.type("Night Pack\n")
    press(page, "Add Wolf")
    for key in ("+", "+", "-", "ArrowRight", "Enter", "Enter", "Control+z"):
        page.keyboard.press(key)
    expect(lines).to_have_text(["2", "Wolf", "1", "Bear"])
    press(page, "Paste")
    page.get_by_label("One card a line").fill("2x imp\n1 Wolff")
    press(page, "Add these cards")
    expect(page.get_by_role("dialog")).to_contain_text('Did you mean "Wolf"?')
    page.keyboard.press("Escape")
    page.get_by_label("What to draw").select_option(label="Type: beast")
    page.get_by_label("Cards drawn").fill("2")
    # Of the 10 pairs among five cards, only the two Imps hold no beast.
    expect(page.get_by_label("Chance")).to_have_text("90.0%")
    press(page, "Copy")
    expect(page.get_by_label("The deck as text")).to_have_value("2 Wolf\n1 Bear\n2 Imp\n")
    page.keyboard.press("Escape")
    write("night-pack.yaml", Path("night-pack.yaml").read_text() + "  - 1 Élan\n")
    press(page, "Keep mine, and back up theirs")
    expect(page.locator(".toast")).to_contain_text("night-pack.yaml.bak")
    saved = contents(Loader().deck_or_sheet("night-pack.yaml"))
    assert saved == {("main", "Wolf"): 2, ("main", "Bear"): 1, ("main", "Imp"): 2}
    assert Path(sheet).read_bytes() == before
