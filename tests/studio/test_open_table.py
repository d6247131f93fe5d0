"""The table that knows no rules, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from studio.pages import press
from support import DECKS, game, write


def deal(page, address, file, players=1):
    page.goto(f"{address}table?file={file}")
    page.get_by_label("Players", exact=True).select_option(str(players))
    press(page, "Shuffle and deal")


def test_an_open_table_survives_a_reload(start, page):
    write("cards.csv", "Name,Count\nWolf,9\n")
    page.goto(f"{start().address}table?file=cards.csv")
    press(page, "Shuffle and deal")
    hand, out = page.locator(".hand .piece"), page.locator(".felt .piece")
    press(page, "Draw")
    press(page, "Mulligan")
    expect(hand).to_have_count(6)
    hand.first.drag_to(page.locator(".felt"))
    out.click()
    for key in "t++f":
        page.keyboard.press(key)
    expect(out).to_have_accessible_name("A card, face down, turned, counters: 2")
    press(page, "Undo")
    hand.first.drag_to(page.locator("[data-zone='0 discard']"))
    press(page, "One less: Life (You)")
    press(page, "Roll")
    assert page.locator(".news").inner_text() in [f"The d6 shows {number}." for number in range(1, 7)]
    page.reload()
    expect(out).to_have_accessible_name("Wolf, turned, counters: 2")
    expect(hand).to_have_count(4)
    expect(page.locator(".pile > button")).to_have_text(["Deck 3", "Discard 1"])
    expect(page.get_by_label("Life (You)", exact=True)).to_have_value("19")


def test_two_tabs_show_one_table(start, page):
    write("cards.csv", "Name,Count\nWolf,9\n")
    page.goto(f"{start().address}table?file=cards.csv")
    press(page, "Shuffle and deal")
    press(page, "Draw")
    with page.expect_popup() as opened:
        page.evaluate("open(location.href, '', 'noopener')")
    other = opened.value
    press(other, "Draw")
    expect(page.locator(".hand .piece")).to_have_count(7)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "One less: Life (You)")
    expect(other.get_by_label("Life (You)", exact=True)).to_have_value("19")
    expect(other.locator(".hand .piece")).to_have_count(7)


def test_no_slip_shows_one_players_cards_to_the_other(start, page):
    write("owls.csv", "Name,Count\nOwl,9\n")
    write("yaks.csv", "Name,Count\nYak,9\n")
    page.goto(f"{start().address}table?file=owls.csv")
    page.get_by_label("Players", exact=True).select_option("2")
    page.get_by_label("Player 2’s deck").select_option("yaks.csv")
    press(page, "Shuffle and deal")
    press(page, "I am Player 1: show my hand")
    owls, hand = page.locator(".sandbox").get_by_role("img", name="Owl"), page.locator(".near .hand .piece")
    for keys in ("fx", "f"):
        hand.first.click()
        for key in keys:
            page.keyboard.press(key)
    # Only in the close-up, and only to its owner.
    expect(page.locator(".felt .piece")).to_have_accessible_name("A card, face down")
    expect(page.locator(".chosen .face")).to_have_accessible_name("Owl")
    page.get_by_role("button", name="Pass the screen").press("Enter")
    page.wait_for_timeout(450)
    for key in ("Enter", "Control+z", "Control+z", "d"):
        page.keyboard.press(key)
    expect(hand).to_have_count(0)
    press(page, "I am Player 2: show my hand")
    page.keyboard.press("Control+z")
    page.locator("[data-zone='0 deck'] .piece").dblclick()
    page.locator(".felt .piece").click()
    page.keyboard.press("f")
    expect(hand).to_have_count(5)
    expect(owls).to_have_count(0)
    page.locator(".far").get_by_role("button", name="Deck 4").click()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(0)
    press(page, "Look through it")
    expect(page.get_by_role("dialog").get_by_role("img", name="Owl")).to_have_count(4)
    expect(page.locator(".news")).to_have_text("Player 2 looked through Player 1’s deck.")


def test_six_seats_draw_from_a_shared_deck_and_buy_from_a_market(start, page):
    game(
        "seats: {min: 1, max: 6}\nsettings: {starting_hand: 2}\nsections: {main: {shared: true}, shop: {shared: true}}"
    )
    write("cards.csv", "Name,Count,Section\nAnt,13,main\nGold,5,shop\nSilver,5,shop\n")
    deal(page, start().address, "cards.csv", 6)
    press(page, "I am Player 1: show my hand")
    piles = page.locator(".pile > button")
    expect(page.locator(".far .hand")).to_have_text(["2 cards in hand"] * 5)
    page.locator(".pile").get_by_role("button", name="Gold", exact=True).click()
    press(page, "Discard")
    for _ in range(2):
        press(page, "Draw")
    expect(page.locator(".toast")).to_have_text("The deck is empty.")
    expect(piles).to_have_text(["Deck 0", "Discard 1", "Gold 4", "Silver 5"])
    press(page, "Shuffle discards in")
    press(page, "Draw")
    expect(page.locator(".near .hand").get_by_role("button", name="Gold")).to_be_visible()


def test_the_aids_are_the_pieces_and_a_counter_takes_a_number_or_a_change(start, page):
    shutil.copytree(DECKS / "fighter", ".", dirs_exist_ok=True)
    deal(page, start().address, "rushdown.yaml")
    health = page.get_by_label("Health (You)", exact=True)
    for typed, value in (("-15", "85"), ("10-3", "7"), ("1,000", "1000"), ("+0.5", "1000.5")):
        health.fill(typed)
        health.press("Enter")
        expect(health).to_have_value(value)
    starts = "A pawn starts here"
    expect(page.get_by_label("Stage").locator("li")).to_have_text(["1", f"2{starts}", "3", f"4{starts}", "5"])
    press(page, "Put out attack P1")
    page.locator(".hand .piece").first.dblclick()
    press(page, "Put out up +5")
    expect(page.locator(".felt .piece").first).to_have_accessible_name("Token: attack P1")
    expect(page.locator(".felt .piece").last).to_have_accessible_name(re.compile(r", up \+5$"))
    press(page, "How to play")
    expect(page.get_by_role("dialog").get_by_role("img", name="Your turn")).to_contain_text("Walk")


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("warframe", {"Operator's health": 1000, "Operator's shields": 100, "Energy": 0, "Credits": 200}),
        ("spellcasters", {"HP": 100, "Mana": 0, "Ember": 0}),
        ("energy-clash", {"Life": 100, "Energy": 10}),
    ],
)
def test_counters_start_as_the_games_rules_say(start, name, starts):
    studio = start()
    assert starts.items() <= dict(studio("kit", file=studio("add_starter", game=name))["counters"]).items()


def test_a_card_that_is_renamed_keeps_its_place_in_the_game(start, page):
    write("cards.csv", "Name,Count\nWolf,9\n")
    deal(page, start().address, "cards.csv")
    expect(page.locator(".hand .card").first).to_contain_text("Wolf")
    write("cards.csv", "Name,Count\nHound,9\n")
    expect(page.locator(".hand .card")).to_contain_text(["Hound"] * 5)


def pass_to(page, player):
    press(page, "Pass the screen")
    press(page, f"I am Player {player}: show my hand")


def test_what_one_player_puts_face_down_stays_theirs_among_shared_piles(start, page):
    game("settings: {starting_hand: 2}\nsections: {main: {shared: true}, events: {shared: true}}")
    write("cards.csv", "Name,Count,Section\nAnt,2,main\nFlood,1,events\nStorm,1,events\n")
    deal(page, start().address, "cards.csv", 2)
    expect(page.locator(".log")).to_contain_text("The deck is too small to deal 2 to each player.")
    press(page, "I am Player 1: show my hand")
    hand, out = page.locator(".near .hand"), page.locator(".felt .piece")
    hand.locator(".piece").click()
    press(page, "Discard unseen")
    pass_to(page, 2)
    # Player 2's own Ant is the only face to be seen.
    faces = page.locator(".sandbox .face:not([aria-label='A card, face down'])")
    page.locator("[data-zone='-1 discard'] .piece").dblclick()
    expect(out).to_have_count(1)
    expect(faces).to_have_count(1)
    out.drag_to(hand)
    expect(page.locator(".toast")).to_have_text("Only Player 1 can pick that card up.")
    for key in "hp":
        page.keyboard.press(key)
    expect(page.locator(".far .hand")).to_have_text("1 card in hand")
    expect(faces).to_have_count(1)


def test_the_log_names_only_cards_that_everyone_has_seen(start, page):
    game("settings: {starting_hand: 0}\nsections: {spare: {}}")
    write("cards.csv", "Name,Count,Section\nAnt,2,main\nBee,1,spare\n")
    deal(page, start().address, "cards.csv", 2)
    press(page, "I am Player 1: show my hand")
    page.locator("[data-zone='0 spare'] .piece").drag_to(page.locator(".near .hand"))
    expect(page.locator(".news")).to_have_text("A card: moved.")
    press(page, "Play")
    expect(page.locator(".news")).to_have_text("Bee: play.")


def test_an_endless_deck_neither_loses_nor_gains_a_card(start, page):
    game("settings: {starting_hand: 3}\ndraws_with_replacement: true")
    write("cards.csv", "Name,Count\nAnt,2\n")
    deal(page, start().address, "cards.csv")
    hand, piles = page.locator(".hand .piece"), page.locator(".pile > button")
    page.locator("[data-zone='0 deck'] .piece").drag_to(page.locator(".hand"))
    expect(hand).to_have_count(4)
    expect(piles).to_have_text(["Deck 2", "Discard 0"])
    press(page, "On the deck")
    expect(hand).to_have_count(3)
    expect(piles).to_have_text(["Deck 2", "Discard 0"])


def test_each_game_deals_the_hand_that_its_rules_say(start):
    studio, hands = start(), {"spellcasters": 0, "dice-duel": 0, "energy-clash": 3}
    assert {name: studio("pieces", file=studio("add_starter", game=name))["hand"] for name in hands} == hands
