"""The Cards screen and the way in, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from support import DECKS, game, write


def expect_cards(page, *names):
    expect(page.locator(".tile .card")).to_contain_text(list(names))
    expect(page.locator(".tile")).to_have_count(len(names))


def test_search_filter_sort_and_look_with_an_address_for_each(start, page, sheet):
    page.goto(start().address)
    expect_cards(page, "Wolf", "Bear", "Imp", "Élan")
    page.get_by_label("Sort").select_option("cost")
    expect_cards(page, "Imp", "Wolf", "Élan", "Bear")
    page.locator("summary", has_text="Type").click()
    page.get_by_label("beast").check()
    expect_cards(page, "Wolf", "Bear")
    page.reload()
    expect_cards(page, "Wolf", "Bear")
    page.go_back()
    expect_cards(page, "Imp", "Wolf", "Élan", "Bear")
    page.keyboard.press("/")
    page.keyboard.type("elan runs")
    expect_cards(page, "Élan")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Élan")).to_contain_text("cards.csv, row 5")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Table").click()
    expect(page.locator("tbody td")).to_have_text(["1", "4", "spirit", "3", "Runs."])


def test_the_page_follows_the_files_and_keeps_the_last_good_view(start, page):
    write("cards.csv", "name,power\nFirst,1\nOther,2")
    page.goto(start(game=game("fields: {power: {type: integer}}")).address)
    expect_cards(page, "First", "Other")
    write("cards.csv", "name,power\nSecond,1\nOther,lots")
    expect(page.locator(".tile .card").first).to_contain_text("Second")
    expect(page.locator(".tile").last.locator(".finding")).to_contain_text("cards.csv, cell B3")
    game("fields: {power: {type: intger}}")
    expect(page.locator("#problems")).to_contain_text("game.yaml, line 3")
    expect(page.locator(".tile .card").first).to_contain_text("Second")
    game("fields: {power: {type: integer, title: Might}}")
    expect(page.locator(".tile .card").first).to_contain_text("Might")
    expect(page.locator("#problems")).to_be_empty()


def test_neither_a_card_nor_a_template_can_touch_the_page(start, page):
    name = "<img src=x onerror=document.title=1>"
    write("cards.csv", f"name,text\n{name},<script>document.title=1</script>")
    style = "body, header, * { color: rgb(1, 2, 3) } p { position: fixed; inset: -999px; background: red }"
    write("face.html", f"<style>{style}</style><p onclick='document.title=1'>{{{{ card.name }}}}</p>")
    studio, asked = start(game=game("print: {template: face.html}")), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(studio.address)
    expect(page.locator(".card p")).to_have_text(name)
    expect(page.locator(".card p")).to_have_css("color", "rgb(1, 2, 3)")
    expect(page.locator(".brand")).not_to_have_css("color", "rgb(1, 2, 3)")
    write("face.html", "<b>Now {{ card.name }}</b>")
    expect(page.locator(".card")).to_have_text(f"Now {name}")
    write("face.html", "<p>\n{{ card.nmae }}")
    expect(page.locator("#problems")).to_contain_text("face.html, line 2")
    page.locator(".tile > button").click()
    expect(page.get_by_role("dialog").locator(".card")).to_have_text(f"Now {name}")
    expect(page.locator("dd")).to_have_text("<script>document.title=1</script>")
    assert page.title() == "cards.csv · Cards · Deckwright"
    assert [url for url in asked if not url.startswith(studio.address) or url.endswith("/x")] == []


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
    assert Path("my-set.csv").read_text() == "Name\nYak\n"


def test_a_sheet_is_read_with_the_folders_only_ruleset_until_the_user_says_otherwise(start):
    write("cards.csv", "name,power\nAnt,1\n")
    game("fields: {power: {type: integer}}")
    studio = start()
    assert not studio("overview", file="cards.csv")["isGuessed"]
    studio("read_as", file="cards.csv", reading={})
    assert studio("overview", file="cards.csv")["isGuessed"]
