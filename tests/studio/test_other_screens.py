"""Table and Balance, in a real browser."""

import re
from pathlib import Path

import psutil
from playwright.sync_api import expect

from support import write


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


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
    press(page, "Lose a life (You)")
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
    press(page, "Lose a life (You)")
    expect(other.get_by_label("Life (You)", exact=True)).to_have_value("19")
    expect(other.locator(".hand .piece")).to_have_count(7)


def test_two_people_do_not_see_each_others_hands(start, page, duel):
    write("yaks.csv", "Name,Count\nYak,9\n")
    page.goto(f"{start().address}table?file={duel}")
    page.get_by_label("A second deck").select_option("yaks.csv")
    press(page, "Shuffle and deal")
    press(page, "I am Player 1: show my hand")
    yaks, backs = (page.locator(".hand").get_by_role("button", name=name) for name in ("Yak", "face down"))
    expect(backs).to_have_count(5)
    expect(yaks).to_have_count(0)
    press(page, "Pass the screen")
    expect(page.locator(".hand .piece")).to_have_count(5)
    expect(backs).to_have_count(5)
    press(page, "I am Player 2: show my hand")
    expect(yaks).to_have_count(5)
    expect(backs).to_have_count(5)


def test_a_match_against_the_bot(start, page):
    # Every roll of the one hits, and the other cannot take three hearts off it in one turn.
    write("weak.yaml", "game: dice-duel\ncards: [{name: Gnat, earth: 6, fire: 6, water: 6, health: 1}]")
    write("strong.yaml", "game: dice-duel\ncards: [{name: Titan, earth: 1, fire: 1, water: 1, health: 4}]")
    page.goto(f"{start().address}table?file=strong.yaml")
    page.get_by_label("The bot’s deck").select_option("weak.yaml")
    press(page, "Start the match")
    expect(page.locator(".narrow [role=alert]")).to_contain_text("Gnat")
    page.get_by_label("Play illegal decks too").check()
    press(page, "Start the match")
    expect(page.get_by_label("Cards in sight").locator(".card")).to_have_count(2)
    write("strong.yaml", Path("strong.yaml").read_text().replace("Titan", "Colossus"))
    expect(page.get_by_text("The cards have changed.")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Cards in sight").locator(".card", has_text="Titan")).to_be_visible()
    page.get_by_role("group", name="Your moves").get_by_role("button").click()
    expect(page.locator(".outcome")).to_have_text("You win!")


def test_a_designers_own_engine_is_played(start, run):
    write("cards.csv", "Name,Cost,Attack,Health,Count\nWolf,1,2,2,20\n")
    assert run("new game rules.yaml --from cards.csv").status == run("new engine own.py --game rules.yaml").status == 0
    studio = start(game="rules.yaml", engine_file="own.py")
    assert studio("overview", file="cards.csv")["hasEngine"]
    key = studio("start_match", files=["cards.csv", "cards.csv"])
    assert studio("play", key=key, number=0, move=0)["number"] == 1
    # The same click again is of a list of moves that is no longer shown.
    assert studio("play", key=key, number=0, move=0)["number"] == 1


def test_the_cost_fit_of_a_bare_sheet(start, page):
    rows = [f"Card {attack}{health},{attack + health},{attack},{health}" for attack in range(7) for health in range(7)]
    write("cards.csv", "\n".join(["Name,Cost,Attack,Health", "Bargain,2,6,5", *rows, "Bargain,3,1,2"]))
    page.goto(f"{start().address}balance?file=cards.csv")
    expect(page.locator(".faces .card")).to_contain_text(["Bargain"])
    expect(page.locator(".standing")).to_have_text("cost 2, estimate 11: too cheap")
    expect(page.locator(".faces .card")).to_be_in_viewport()
    # The first card of that name, not the fair one.
    expect(page.locator(".faces .card")).to_contain_text("6")
    expect(page.locator(".range small").first).to_have_text(re.compile(r"\d to .*\d"))
    press(page, "Match-ups")
    expect(page.get_by_role("heading", name="This game has no engine")).to_be_visible()


def test_the_fit_says_what_it_cannot_price_and_what_it_left_out(start, page):
    rows = [f"Card {attack}{health},{attack + health},{attack},{health}," for attack in range(7) for health in range(7)]
    write("cards.csv", "\n".join(["Name,Cost,Attack,Health,Text", *rows, "Djinn,9,1,1,Win the game.", "Ox,1,1,1,a,b"]))
    page.goto(f"{start().address}balance?file=cards.csv")
    expect(page.locator(".unpriced")).to_contain_text("Win the game")
    expect(page.locator(".balance .finding")).to_contain_text("This row has 6 cells")


def test_too_many_decks_are_refused_in_plain_words(start, duel):
    refusal = start().refusal("matchups", file=duel, files=[duel] * 13, games=1, illegal=True)
    assert refusal == "13 decks are ticked, and the most is 12."


def test_matchups_and_card_effects_go_on_until_they_are_stopped(start, page, duel):
    write("gnat.yaml", "game: dice-duel\ncards: [{name: Gnat, earth: 6, fire: 6, water: 6, health: 1}]")
    write("titan.yaml", "game: dice-duel\ncards: [{name: Titan, earth: 1, fire: 1, water: 1, health: 4}]")
    write("other.yaml", "game: energy-clash\ncards: [{name: Ant, type: fire}]")
    address = start().address
    page.goto(f"{address}balance?file=titan.yaml&part=matchups")
    expect(page.get_by_role("group", name="Decks").locator("label")).to_have_text(["titan.yaml", duel, "gnat.yaml"])
    page.get_by_label("gnat.yaml").check()
    page.get_by_label("Play illegal decks too").check()
    press(page, "Play the matches")
    expect(page.locator(".versus b")).to_have_text(["100.0%", "0.0%"])
    write("gnat.yaml", Path("gnat.yaml").read_text().replace("health: 1", "health: 2"))
    expect(page.get_by_text("The cards have changed since.")).to_be_visible()
    page.goto(f"{address}balance?file={duel}&part=effects")
    press(page, "Measure the cards")
    expect(page.locator("progress[value]")).to_be_visible()
    workers = [each for each in psutil.Process().children() if "deckwright.files.worker" in " ".join(each.cmdline())]
    page.get_by_role("link", name="Cards", exact=True).click()
    page.reload()
    expect(page.locator("header .job")).to_contain_text(re.compile(r"Measuring the cards[\d,]+ of [\d,]+"))
    press(page, "Stop: Measuring the cards")
    assert len(psutil.wait_procs(workers, 10)[0]) == len(workers) > 0
    page.get_by_role("link", name="Balance").click()
    page.get_by_label("Matches").select_option("500")
    press(page, "Measure the cards")
    page.get_by_role("link", name="Cards", exact=True).click()
    press(page, "Show it")
    expect(page.locator("tbody tr")).to_have_count(6)
