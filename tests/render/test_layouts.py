"""Tabs, layouts, backs, and the three general faces."""

import json
import re
from pathlib import Path

import openpyxl
import pypdfium2
import pytest

import deckwright
from render.pictures import images_of, share
from render.test_sheets import OVERFLOWS, show
from support import ROOT, faces, found, game, printed_words, write

EXAMPLE = ROOT / "docs" / "tide-pool"
FACES = ["general", "minimal", "full-art"]


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("cards.xlsx")
    return "cards.xlsx"


def two_tabs():
    return workbook(
        Items=[["Name", "Cost"], ["Rope", 1], ["Lamp", 2]],
        Events=[["Name", "Text"], ["Storm", "Rain."], ["Fog", "Wait."]],
    )


def test_each_tab_has_its_own_colour_back_and_deck():
    images = images_of(two_tabs(), all_sheets=True, backs="long-edge")
    frames = {name: image.getpixel((15, 500)) for name, image in images.items()}
    assert frames["rope"] == frames["lamp"] != frames["storm"] == frames["fog"]
    assert frames["back-items"] != frames["back-events"]
    saved = json.loads(
        deckwright.render_cards("cards.xlsx", "table", to="tts", all_sheets=True).files[-1].read_text("utf-8")
    )
    assert [(deck["Nickname"], len(deck["DeckIDs"])) for deck in saved["ObjectStates"]] == [("Items", 2), ("Events", 2)]


def test_the_first_layout_that_holds_is_used_and_sizes_have_their_own_pages(page):
    write("event.html", "<style>p { color: #f00 }</style><p>Event {{ card.name }}</p>")
    write("item.html", "<style>p { color: #00f }</style><p>Item {{ card.name }}</p>")
    rules = game("""
        print:
          template: item.html
          layouts:
            events: {where: card.sheet == "Events", size: tarot, template: event.html}
            cheap: {where: "(card.cost or 0) < 2", size: mini}
    """)
    assert deckwright.render_cards(two_tabs(), "out.html", game=rules, all_sheets=True).pages == 3
    show(page, "out.html")
    seen = page.evaluate("""[...document.querySelectorAll('.page')].map(page => [...page.querySelectorAll('.card')]
        .map(card => [card.textContent, Math.round(card.offsetWidth * 25.4 / 96),
                      getComputedStyle(card.querySelector('p')).color]))""")
    red, blue = "rgb(255, 0, 0)", "rgb(0, 0, 255)"
    assert seen == [
        [["Item Rope", 44, blue]],
        [["Item Lamp", 63, blue]],
        [["Event Storm", 70, red], ["Event Fog", 70, red]],
    ]
    assert deckwright.render_cards("cards.xlsx", "out.html", game=rules, all_sheets=True, size="poker").pages == 1


@pytest.mark.parametrize(
    ("where", "cards"), [("card.cost > 1", ["Storm", "Fog"]), ("card.cots > 1", [None]), ("1 +", [None])]
)
def test_a_where_that_fails_is_reported_at_its_line_and_the_cards_print(where, cards):
    rules = game(f"print:\n  layouts:\n    dear: {{where: {where}, size: mini}}")
    report = deckwright.render_cards(two_tabs(), "out.html", game=rules, all_sheets=True)
    assert (report.cards, found(report)) == (4, [("formula-error", 5)] * len(cards))
    assert [finding.card for finding in report.findings] == cards


def test_a_back_is_a_template_or_the_card_that_a_field_names():
    write("back.html", "<p>Back of {{ card.name }}</p>")
    rules = game("fields: {reverse: {type: string}}\nprint: {back: {card: reverse, template: back.html}}")
    write("pool.csv", "name,reverse,text\nDay,night,Sun\nNight,,Moon\nOdd,Nihgt,Hm\nPlain,,Yes\n")
    report = deckwright.render_cards(
        write("deck.txt", "pool: pool.csv\nDay\nOdd\nPlain"), "out.html", game=rules, backs="long-edge"
    )
    assert faces("out.html", "back") == ["Night", "Odd", "Plain"]
    assert printed_words("out.html").endswith("Night Moon Back of Odd Back of Plain")
    assert (found(report), report.findings[0].hint) == ([("unknown-card", 4)], 'Did you mean "Night"?')


def test_an_html_file_alone_is_a_template_for_the_back():
    write("back.html", "<p>Back of {{ card.name }}</p>")
    cards, rules = write("cards.csv", "name,text\nDay,Sun"), game("print: {back: back.html}")
    assert deckwright.render_cards(cards, "out.html", game=rules, backs="long-edge").findings == []
    assert printed_words("out.html").endswith("Back of Day")


def test_many_two_faced_cards_share_a_sheet_of_backs():
    rows = "".join(f"Day {n},Night {n},1\nNight {n},,0\n" for n in range(4))
    rules = game("fields: {reverse: {type: string}}\nprint: {back: {card: reverse}}")
    files = deckwright.render_cards(
        write("cards.csv", f"name,reverse,count\n{rows}"), "table", to="tts", game=rules
    ).files
    (sheet,) = json.loads(files[-1].read_text("utf-8"))["ObjectStates"][0]["CustomDeck"].values()
    assert (len(files), sheet["UniqueBack"]) == (3, True)


@pytest.mark.parametrize("size", ["standard", "88x63", "70x70", "mini"])
@pytest.mark.parametrize("face", FACES)
def test_the_general_faces_hold_their_text_in_any_shape(page, face, size):
    header = "id,name,type,cost,attack,health,speed,range,luck,text,flavor\n"
    rows = "1,Ant,Bug,2,1,1,,,,,\n2,Keeper of the Very Long Name,Bug,2 {fire} + 1 {water},1,2,3,4,,Draw a card.,Hi.\n"
    rows += "3,Wordy,Spell,X,,,,,,Each player draws two cards and then discards one at random.,So it goes.\n"
    report = deckwright.render_cards(
        write("cards.csv", header + rows), "out.html", template=face, size=size, backs="long-edge"
    )
    show(page, "out.html")
    assert (page.evaluate(OVERFLOWS), report.findings) == ([], [])


@pytest.mark.parametrize("face", ["general", "full-art"])
def test_cards_of_one_type_look_different_without_art(face):
    cards = write(
        "cards.csv", "name,type,cost\n" + "".join(f"{name},Spell,1\n" for name in ("Zix", "Quorl", "Vrenna", "Plim"))
    )
    windows = [
        image.crop((150, 280, 600, 620)).resize((6, 6)).tobytes() for image in images_of(cards, template=face).values()
    ]
    assert len(set(windows)) == 4


def test_the_minimal_face_is_mostly_paper():
    image = images_of(write("cards.csv", "name,type,cost,text\nZix,Spell,1,Draw a card.\n"), template="minimal")["zix"]
    assert share(image, "white") > 0.85


@pytest.mark.parametrize("face", FACES)
def test_a_copy_of_a_general_face_prints_the_same(face):
    deckwright.new_template("face.html", game=game(f"print: {{template: {face}}}"))
    cards = write("cards.csv", "name,type,cost,power,text\nZix,Spell,2 blood,1,Draw a card.\n")
    for name, template in (("usual.html", face), ("mine.html", "face.html")):
        deckwright.render_cards(cards, name, template=template, size="88x63")
    assert [
        re.findall(r"font-size:[\d.]+px", Path(name).read_text("utf-8")) for name in ("mine.html", "usual.html")
    ].count(re.findall(r"font-size:[\d.]+px", Path("usual.html").read_text("utf-8"))) == 2
    assert printed_words("mine.html") == printed_words("usual.html")


def test_css_that_only_a_browser_knows_is_drawn_by_one_or_named(browser_path, monkeypatch):
    write(
        "face.html",
        '<style>\n.c { height: 100%; background: linear-gradient(red, red) }</style><p class="c">{{ card.name }}</p>',
    )
    cards = write("cards.csv", "name\nA\n")
    assert share(images_of(cards, template="face.html")["a"], "red") > 0.9
    monkeypatch.setenv("DECKWRIGHT_BROWSER", "none-such")
    with pytest.raises(deckwright.DeckwrightError, match=r"face.html:1: .*`<style`.*browser"):
        deckwright.render_cards(cards, "out.pdf", template="face.html")
    assert deckwright.render_cards(cards, "out.html", template="face.html").findings == []


def test_a_reprint_can_compare_a_deck_with_an_earlier_pool():
    write("pool.csv", "name,cost\nAnt,2\nBee,2\nCat,3\nNew,1\n")
    old = write("old.csv", "name,cost\nAnt,1\nBee,2\nCat,4\n")
    report = deckwright.render_cards(
        write("deck.txt", "pool: pool.csv\n3 Ant\n3 Bee\n1 New"), "out.html", game=game(), changed_since=old
    )
    assert (faces("out.html"), report.take_out) == (["Ant"] * 3 + ["New"], {"Ant": 3})


def test_a_nul_in_a_name_is_a_finding(engine):
    cards = write("cards.json", json.dumps({"name": "a\0b", "cards": [{"name": "Fo\0x", "cost": 1}]}))
    (finding,) = deckwright.render_cards(cards, "out.pdf", engine=engine).findings
    assert ("NUL" in finding.message, "Fox" in pypdfium2.PdfDocument("out.pdf")[0].get_textpage().get_text_range()) == (
        True,
        True,
    )
