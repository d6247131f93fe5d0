"""The Cards screen, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from studio.pages import expect_cards
from support import game, write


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
    expect(page.locator("tbody tr").first.locator("td")).to_have_text(["Élan", "spirit", "4", "3", "Runs.", "1"])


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
    page.on("request", note := lambda request: asked.append(request.url))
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
    page.remove_listener("request", note)
    assert page.title() == "cards.csv · Cards · Deckwright"
    assert [url for url in asked if not url.startswith(studio.address) or url.endswith("/x")] == []


def test_a_sheet_is_read_with_the_folders_only_ruleset_until_the_user_says_otherwise(start):
    write("cards.csv", "name,power\nAnt,1\n")
    game("fields: {power: {type: integer}}")
    studio = start()
    assert not studio("overview", file="cards.csv")["isGuessed"]
    studio("read_as", file="cards.csv", reading={"game": "-"})
    assert studio("overview", file="cards.csv")["isGuessed"]


def test_cards_that_a_slip_takes_away_stay(start, page, sheet, workbook):
    head = ["Name", "Cost", "Text"]
    workbook("book.xlsx", Beasts=[head, ["Wolf", 1, "Howls."]], Spells=[head, ["Zap", 2, "Zaps."], ["Pop", 1, "Pops."]])
    address = start().address
    page.goto(f"{address}cards?file={sheet}")
    expect_cards(page, "Wolf", "Bear", "Imp", "Élan")
    write(sheet, Path(sheet).read_text("utf-8").replace("Howls.", "Howls, loudly."))
    expect(page.locator("#problems")).to_contain_text("This row has 6 cells")
    expect_cards(page, "Wolf", "Bear", "Imp", "Élan")
    page.goto(f"{address}cards?file=book.xlsx")
    expect_cards(page, "Wolf", "Zap", "Pop")
    workbook("book.xlsx", Beasts=[head, ["Wolf", 1, "Howls."]], Spells=[[], ["Zap", 2, "Zaps."], ["Pop", 1, "Pops."]])
    expect(page.locator("#problems")).to_contain_text('"Spells"')
    expect_cards(page, "Wolf", "Zap", "Pop")
    page.get_by_role("button", name="Show the file as it is now").click()
    expect_cards(page, "Wolf")
    expect(page.locator(".browser")).to_contain_text('not a table of cards: "Spells".')


def test_slips_on_any_page_are_counted_at_the_top(start, page):
    plain = [f"Ox {number},beast,2,1,Plods." for number in range(61)]
    meant = ["Zap,spell,X,,Zaps.", "Blob,beast,1,*,Grows."]
    slips = ["Bear,beast,tow,4,", "Imp,beast,2", ",beast,1,1,Who?", f"Bard,beast,1,1,{'Sings on and on. ' * 90}"]
    write("cards.csv", "\n".join(["Name,Type,Cost,Attack,Text", *plain, *meant, *slips]))
    page.goto(start().address)
    expect(page.locator(".flaws b")).to_have_text("4 cards have a warning.")
    page.get_by_role("button", name="Show them").click()
    said = ['Cost is "tow"', "Attack is blank", "has no name", "does not fit at a readable size"]
    expect(page.locator(".tile .finding")).to_contain_text(said)
    # The filter can be taken off even when nothing is left for it to find.
    write("cards.csv", "\n".join(["Name,Type,Cost,Attack,Text", *plain[:2]]))
    expect(page.get_by_role("heading", name="No card matches")).to_be_visible()
    page.get_by_role("button", name="With findings (0)").click()
    expect_cards(page, "Ox 0", "Ox 1")


def test_a_filter_keeps_its_menu_when_its_field_goes(start, page, sheet):
    page.goto(f"{start().address}cards?file={sheet}&is.type=demon")
    expect_cards(page, "Imp")
    write(sheet, "Name,Cost\nWolf,1\n")
    expect_cards(page)
    page.locator("summary", has_text="demon").click()
    page.get_by_label("demon").click()
    expect_cards(page, "Wolf")


def test_words_are_matched_as_words_in_all_that_prints(start):
    write("keywords.csv", "Keyword,Text\nRegrow,Mends itself at dawn.\n")
    rows = [
        "Medic,**Heals** 3.",
        "Guard,Shield the ally.\\nGain 30 {gold}.",
        "Troll,Regrow",
        "竜,火を吹く",
        "Ox’s Yoke,+1",
    ]
    write("cards.csv", "\n".join(["Name,Text", *rows]))
    studio = start(game=game("print: {glossary: keywords.csv}"))
    wanted = {"heal": "Medic", "3": "Medic", "gain GOLD": "Guard", "dawn": "Troll", "吹く": "竜", "ox's": "Ox’s Yoke"}
    for search, name in (wanted | {"+": "Ox’s Yoke"}).items():
        found = studio("cards", file="cards.csv", query={"search": search})["cards"]
        assert [card["name"] for card in found] == [name], search


def test_the_close_up_goes_past_the_page_and_stays_closed(start, page, one_starter):
    write("cards.csv", "Name,Text\n" + "".join(f"Ox {at},**Heal** {at} {{fire}}.\n" for at in range(1, 64)))
    address = start().address
    page.goto(f"{address}start")
    page.goto(f"{address}cards?file=cards.csv")
    page.get_by_role("button", name="Ox 60", exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name="Next").dblclick()
    expect(page.get_by_role("dialog", name="Ox 62").locator("dd")).to_have_text("Heal 62 fire.")
    expect(page.locator("dd .bold")).to_have_text("Heal")
    page.keyboard.press("Escape")
    expect(page).to_have_url(f"{address}cards?file=cards.csv")
    page.go_back()
    expect(page).to_have_url(f"{address}start")
