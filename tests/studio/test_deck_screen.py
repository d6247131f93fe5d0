"""The Deck screen, in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import deckwright
from deckwright.load.loader import Loader
from studio.pages import press, save
from support import contents, game, write


def test_inventing_and_changing_cards_of_a_built_in_game(start, page, duel):
    before, power = Path(duel).read_text("utf-8"), page.get_by_role("meter", name="Power")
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
    after = Path(duel).read_text("utf-8").splitlines()
    knight = before.replace("{name: Tin Knight,", "{name: Tin Knight, count: 0,")
    assert after[:-1] == knight.replace("Furnace Boar", "Oven Boar").splitlines()
    assert "Mud Pup" in after[-1]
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
    assert "{name: Fox, count: 4, earth: 6, fire: 2, water: 6}  # best" in Path("deck.yaml").read_text("utf-8")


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
    press(page, "Leave it out")
    expect(page.locator(".changes li")).to_have_text(["+2Imp"])
    press(page, "Add these cards")
    expect(lines).to_have_text(["2", "Wolf", "1", "Bear", "2", "Imp"])
    page.get_by_label("What to draw").select_option(label="Type: beast")
    page.get_by_label("Cards drawn").fill("2")
    # Of the 10 pairs among five cards, only the two Imps hold no beast.
    expect(page.get_by_label("Chance")).to_have_text("90.0%")
    press(page, "Copy")
    expect(page.get_by_label("The deck as text")).to_have_value("2 Wolf\n1 Bear\n2 Imp\n")
    page.keyboard.press("Escape")
    write("night-pack.yaml", Path("night-pack.yaml").read_text("utf-8") + "  - 1 Élan\n")
    expect(page.locator(".lines")).to_contain_text("Élan")
    save(page)
    saved = contents(Loader().deck_or_sheet("night-pack.yaml"))
    assert saved == {("main", "Wolf"): 2, ("main", "Bear"): 1, ("main", "Imp"): 2, ("main", "Élan"): 1}
    assert Path(sheet).read_bytes() == before


def test_a_pasted_list_changes_nothing_until_all_of_it_is_accepted(start, page, sheet):
    game("sections: {sideboard: {}}\nfields: {type: {type: string}, attack: {type: integer}}")
    write("deck.yaml", f"pool: {sheet}\ncards:\n  - 1 Bear\n")
    page.goto(f"{start().address}deck?file=deck.yaml")
    press(page, "Add cards to Sideboard")
    press(page, "Paste")
    page.get_by_label("In place of the deck’s cards").check()
    page.get_by_label("One card a line").fill("2 Imp\n1 Wolff")
    expect(page.get_by_role("button", name="Add these cards")).to_be_disabled()
    press(page, "Wolf")
    expect(page.get_by_label("One card a line")).to_have_value("2 Imp\n1 Wolf")
    expect(page.locator(".changes li")).to_have_text(["+2Impsideboard", "+1Wolfsideboard", "−1Bearmain"])
    expect(page.locator(".lines .name")).to_have_text(["Bear"])
    press(page, "Add these cards")
    expect(page.get_by_role("region", name="Sideboard").locator(".name")).to_have_text(["Imp", "Wolf"])


def test_every_question_of_odds_is_answered_whatever_the_cards_cost(start):
    write("cards.csv", "Name,Cost,Type\nCrab,2 shells,Rock\nStar,1 shell + 1 pearl,Sand\nEbb,,Tide\nSurge,X,Tide\n")
    write("deck.yaml", "pool: cards.csv\ncards: [1 Crab, 3 Star, 2 Ebb, 2 Surge]\n")
    studio = start()
    questions = studio("deck", file="deck.yaml")["questions"]
    odds = {name: studio("odds", file="deck.yaml", formula=formula, draws=1, least=1) for name, formula in questions}
    assert (odds["Crab"], odds["Type: Sand"], odds["Cost 2 or less"]) == (1 / 8, 3 / 8, 4 / 8)


def test_a_copied_list_of_invented_cards_can_be_pasted_into_another_deck(start, duel):
    studio = start()
    text, other = studio("as_list", file=duel), studio("add_deck", file=duel, name="Other")
    for file in (other, duel):
        studio("accept", ticket=studio("try_paste", file=file, text=text, section="main", replaces=False)["ticket"])
        studio("save", file=file)
    assert deckwright.validate_deck(other).totals == {"deck-size": 6, "power": 18}
    assert deckwright.validate_deck(duel).totals == {"deck-size": 12, "power": 36}


def test_the_form_changes_only_what_was_typed_and_deleting_is_its_own_action(start, page):
    text = "game: dice-duel\ncards:\n  - name: Fox  # mine\n    earth: 6\n    # hm\n    fire: 2\n    water: 6\n"
    write("deck.yaml", text := text + "  - {name: 'Agent #7', earth: 6, fire: 6, water: 5}\n")
    page.goto(f"{start().address}deck?file=deck.yaml")
    form = page.get_by_role("dialog")
    press(page, "Edit Fox")
    form.get_by_label("Earth").fill("5")
    form.get_by_label("Fire", exact=True).fill("3")
    page.mouse.click(5, 500)
    write("deck.yaml", text := text.replace("water: 6", "water: 4").replace("fire: 2", "fire: 1"))
    press(page, "Change the card")
    expect(form).to_contain_text("Fire has become “1” in another program, and you have typed “3”.")
    press(page, "Change the card")
    press(page, "Edit Fox")
    press(page, "Delete this card")
    expect(page.locator(".lines .name")).to_have_text(["Agent #7"])
    press(page, "One more Agent #7")
    press(page, "Put it back")
    expect(page.locator(".lines li > b, .lines .name")).to_have_text(["1", "Fox", "2", "Agent #7"])
    save(page)
    wanted = text.replace("earth: 6\n", "earth: 5\n").replace("fire: 1", "fire: 3").replace("#7',", "#7', count: 2,")
    assert Path("deck.yaml").read_text("utf-8") == wanted


def test_the_form_warns_of_a_card_that_breaks_the_budget(start, page, duel):
    page.goto(f"{start().address}deck?file={duel}")
    press(page, "Edit Tin Knight")
    page.get_by_role("dialog").get_by_label("Earth").fill("1")
    expect(page.get_by_role("dialog")).to_contain_text("With this card:")


def test_a_clash_shows_both_values_and_comes_into_view_at_a_save(start, page, sheet):
    write("deck.yaml", before := f"pool: {sheet}\ncards:\n  - 1 Bear\n")
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto(f"{start().address}deck?file=deck.yaml")
    press(page, "One more Bear")
    expect(page.locator(".lines li > b")).to_have_text("2")
    write("deck.yaml", theirs := before.replace("1 Bear", "4 Bear  # more"))
    expect(page.locator(".clashes > *")).to_have_text(["Bear: copies", "Keep mine2", "Take theirs4"])
    page.mouse.wheel(0, 2000)
    page.keyboard.press("Control+s")
    expect(page.locator(".unsettled")).to_be_focused()
    expect(page.locator(".clashes")).to_be_in_viewport()
    page.get_by_role("button", name="Keep mine").click()
    save(page)
    assert Path("deck.yaml").read_text("utf-8") == theirs.replace("4", "2")
    page.get_by_label("More on saving").click()
    press(page, "Earlier versions…")
    expect(page.locator(".line-changes li")).to_have_text(["− - 2 Bear # more", "+ - 4 Bear # more"])
    press(page, "Put this version back")
    expect(page.locator(".lines li > b")).to_have_text("4")


def test_filling_takes_more_copies_of_the_decks_own_cards(start):
    game("rules: {size: {count: copies, min: 60}, copies: {count: copies, per: card.name, max: 30}}")
    write("deck.yaml", "game: game.yaml\ncards:\n  - {name: Ant, cost: 1}\n  - {name: Bee, cost: 2}\n")
    changes = start()("propose", file="deck.yaml", aim="fill")["changes"]
    assert {each["card"]: each["change"] for each in changes} == {"Ant": 29, "Bee": 29}


def test_the_curve_counts_only_the_main_deck(start, sheet):
    game("sections: {sideboard: {}}\nfields: {type: {type: string}, attack: {type: integer}}")
    write("deck.yaml", f"pool: {sheet}\ncards: [2 Wolf]\nsections: {{sideboard: [3 Imp]}}\n")
    assert sum(copies for _, copies, *_ in start()("deck", file="deck.yaml")["curve"]) == 2


@pytest.mark.parametrize("name", ["dice-duel", "fighter"])
def test_a_built_in_game_can_be_started_with_an_empty_deck(start, name):
    studio = start()
    file = studio("add_starter", game=name, is_empty=True)
    assert [line for section in studio("deck", file=file)["sections"] for line in section["lines"]] == []
    studio("accept", ticket=studio("propose", file=file, aim="fill")["ticket"])
    studio("save", file=file)
    assert deckwright.validate_deck(file).legal


def test_the_menu_on_saving_fits_a_phone_and_leads_to_other_unsaved_files(start, page, duel):
    write("other.yaml", Path(duel).read_text("utf-8"))
    (studio := start())("count", file=duel, key="Tin Knight", section="main", change=-1)
    page.set_viewport_size({"width": 420, "height": 800})
    page.goto(f"{studio.address}deck?file=other.yaml")
    page.get_by_label("More on saving").click()
    expect(page.locator(".saving .popup")).to_be_in_viewport(ratio=1)
    press(page, f"Not saved yet: {duel}")
    save(page)
