"""A match against the bot, and Balance, in a real browser."""

import re
from pathlib import Path

import psutil
from playwright.sync_api import expect

from play.own_games import own_game
from studio.pages import press
from support import write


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
    write("strong.yaml", Path("strong.yaml").read_text("utf-8").replace("Titan", "Colossus"))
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


def test_matchups_and_card_effects_go_on_until_they_are_stopped(start, page, duel, real_workers):
    write("gnat.yaml", "game: dice-duel\ncards: [{name: Gnat, earth: 6, fire: 6, water: 6, health: 1}]")
    write("titan.yaml", "game: dice-duel\ncards: [{name: Titan, earth: 1, fire: 1, water: 1, health: 4}]")
    write("other.yaml", "game: energy-clash\ncards: [{name: Ant, type: fire}]")
    # Earlier tests may have left a worker that reads workbooks or images.
    earlier = set(psutil.Process().children())
    address = start().address
    page.goto(f"{address}balance?file=titan.yaml&part=matchups")
    expect(page.get_by_role("group", name="Decks").locator("label")).to_have_text(["titan.yaml", duel, "gnat.yaml"])
    page.get_by_label("gnat.yaml").check()
    page.get_by_label("Play illegal decks too").check()
    press(page, "Play the matches")
    expect(page.locator(".versus b")).to_have_text(["100.0%", "0.0%"])
    write("gnat.yaml", Path("gnat.yaml").read_text("utf-8").replace("health: 1", "health: 2"))
    expect(page.get_by_text("The cards have changed since.")).to_be_visible()
    page.goto(f"{address}balance?file={duel}&part=effects")
    press(page, "Measure the cards")
    expect(page.locator("progress[value]")).to_be_visible()
    workers = set(psutil.Process().children()) - earlier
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
    # Six cards, and going first.
    expect(page.locator("tbody tr")).to_have_count(7)


def test_matches_and_card_effects_take_a_number_of_players(start, page):
    code = (
        "    def set_up(self):\n        self.me.draw()\n    def moves(self):\n        yield self.win, self.players[2]\n"
    )
    address = start(**own_game("name,count\nAce,9", "sections: {main: {shared: true}}", code)).address
    page.goto(f"{address}balance?file=cards.csv&part=matchups")
    page.get_by_label("Players").select_option("3")
    press(page, "Play the matches")
    expect(page.locator("tbody tr")).to_contain_text(["seat 10.0%", "seat 20.0%", "seat 3100.0%"])
    page.goto(f"{address}balance?file=cards.csv&part=effects")
    page.get_by_label("Matches").select_option("500")
    press(page, "Measure the cards")
    expect(page.locator("tbody tr.strong th")).to_have_text("seat 3")
    page.goto(f"{address}table?file=cards.csv")
    press(page, "Start the match")
    expect(page.get_by_text("Player 1 (you) against Player 2, Player 3")).to_be_visible()


def test_a_budget_becomes_a_rule_that_finds_its_breach(start, page):
    rows = [f"Card {n},{n % 5 + 1},{5 - n % 5 + 2 * (n == 3)}" for n in range(20)]
    write("cards.csv", "\n".join(["Name,Attack,Health", *rows]))
    studio = start()
    page.goto(f"{studio.address}balance?file=cards.csv")
    expect(page.locator(".budgets")).to_contain_text("is 6 on 19 of the 20 cards, but not on Card 3 (8).")
    press(page, "Make it a rule")
    expect(page.locator(".budgets")).to_contain_text("It is a rule")
    assert list(studio("game_rules", file="cards.csv")["breakers"].values()) == [1]


def test_the_nearest_cards_show_in_a_close_up_and_as_a_card_is_typed(start, page):
    write("cards.csv", "Name,Cost,Attack,Health\nFox,2,2,2\nWolf,3,3,2\nBear,5,5,5\nGiant,8,9,8\n")
    page.goto(f"{start().address}cards?file=cards.csv&card=Fox")
    expect(page.locator(".like tr").first).to_have_text("Wolf3attack +1")
    press(page, "Edit")
    form = page.get_by_role("dialog", name="Edit Fox")
    form.get_by_label("Attack").fill("9")
    form.get_by_label("Health").fill("7")
    expect(form.locator(".like tr").first).to_have_text("Giant8health +1")


def test_fitted_prices_bring_their_worths_and_no_number_is_offered_for_resources(start):
    rows = [f"{name} {n},{n * rate} {name},{n}" for name, rate in (("blood", 1), ("bones", 3)) for n in range(1, 9)]
    write("cards.csv", "\n".join(["Name,Cost,Attack", *rows, "Odd,9 blood,1"]))
    studio = start()
    fit = studio("fit", file="cards.csv")
    assert [(card["name"], card["suggestion"]) for card in fit["doubted"]] == [("Odd", None)]
    worth = {"blood": 3, "bones": 1}
    studio("take_terms", file="cards.csv", group="estimate", formulas={"attack": "3 * card.attack"}, worth=worth)
    cards = studio("game_costs", file="cards.csv")["cards"]
    assert [card["name"] for card in cards if card["written"] != card["total"]] == ["Odd"]
