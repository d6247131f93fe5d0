import datetime
import io
import struct
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Font

import deckwright
from support import found, game, guessed, load, printed_words, rows_of, verdict, write
from workbooks import FAILED, Shown, changed, edited, ods, rich, xls, xlsx

every_format = pytest.mark.parametrize("saved", [xlsx, xls, ods])
ATTACK = "fields: {attack: {type: integer, default: 0}}"
FORMATTED = [
    ["Name", "Crit", "No", "Loot", "Bonus", "Ratio", "Released"],
    [
        "Fox",
        Shown(0.25, "0%", "25%"),
        Shown(7, "000", "007"),
        Shown(1200, '"$"#,##0.00', "$1,200.00"),
        Shown(1, "+0;-0", "+1"),
        Shown(0.25, "0.0", "0.3"),
        Shown(datetime.date(2024, 3, 4), "d mmm yyyy", "4 Mar 2024"),
    ],
]


@every_format
def test_a_cell_prints_as_it_is_shown_and_counts_as_its_value(saved):
    deck = guessed(saved(Cards=FORMATTED), f"cards.{saved.__name__}")
    quarter = Fraction(1, 4)
    values = {"crit": quarter, "id": "007", "loot": 1200, "bonus": 1, "ratio": quarter, "released": "4 Mar 2024"}
    assert (deck.findings, rows_of(deck)) == ([], [(1, {"name": "Fox", **values})])
    deckwright.render_cards(deck.file, "out.html")
    assert {"25%", "007", "$1,200.00", "+1", "0.3", "Mar"} <= set(printed_words("out.html").split())


def test_converting_keeps_what_is_shown_unless_that_loses_some_of_the_value():
    deckwright.convert_deck(write("cards.xlsx", xlsx(Cards=FORMATTED)), "out.csv")
    assert Path("out.csv").read_text("utf-8-sig").splitlines()[1] == 'Fox,1,25%,007,"$1,200.00",+1,0.25,4 Mar 2024'


def test_a_format_that_cannot_be_read_is_named():
    deck = load(xlsx(Cards=[["name", "attack"], ["A", Shown(3, "[DBNum1]0")]]), "a.xlsx", game=game(ATTACK))
    assert (deck.entries[0].card.fields["attack"], '"[DBNum1]0" (cell B2)' in deck.notes[0]) == (3, True)


def test_a_cell_with_no_address_follows_the_one_before():
    book = edited(xlsx(Cards=[["name", "attack"], ["A", Shown(3, "000")]]), b'<c r="B2"', b"<c")
    deck = load(book, "a.xlsx", game=game(ATTACK))
    assert (deck.entries[0].card.shown("attack"), deck.notes) == ("003", [])


def test_a_cells_own_number_is_never_in_doubt():
    deck = guessed(xlsx(Cards=[["Name", "Weight"], ["A", 1.125], ["B", 2]]), "a.xlsx")
    card = deck.entries[0].card
    assert (deck.findings, card.fields["weight"]) == ([], Fraction(9, 8))


@pytest.mark.parametrize("other", [3, Shown(datetime.date(2026, 1, 2), "d-mmm")])
def test_a_date_where_a_number_belongs_is_an_error_with_no_ruleset_too(other):
    deck = guessed(
        xlsx(Cards=[["Name", "Hit"], ["A", Shown(datetime.date(2026, 2, 4), "d-mmm")], ["B", other]]), "a.xlsx"
    )
    assert (deck.findings[0].line, '"4-Feb"' in deck.findings[0].message) == (2, True)


@every_format
def test_a_failed_formula_is_an_error_at_its_cell(saved):
    book = saved(Cards=[["name", "attack"], ["A", 3], ["B", FAILED]])
    (finding,) = verdict(book, f"a.{saved.__name__}", game=game(ATTACK)).findings
    assert (finding.severity, finding.line, finding.column, FAILED in finding.message) == ("error", 3, 2, True)


@pytest.mark.parametrize("error", [b't="e" cm="1"><f>1/0</f><v>#DIV/0!', b'vm="1" t="e" ph="1"><v>#GETTING_DATA'])
def test_so_is_that_of_an_array_formula(error):
    book = edited(xlsx(Cards=[["name", "attack"], ["A", FAILED]]), b't="e"><v>#DIV/0!', error)
    assert found(verdict(book, "a.xlsx", game=game(ATTACK))) == [("invalid-field", 2)]


@pytest.mark.parametrize("formula", [b"<f>1+2</f>", b'<f t="shared" si="0"/>', b'<f t="array" ref="B2">6/2</f>\n'])
def test_a_formula_is_read_as_its_saved_value(formula):
    book = edited(xlsx(Cards=[["name", "attack"], ["A", 3]]), b"<v>3</v>", formula + b"<v>3</v>")
    deck = load(book, "a.xlsx", game=game(ATTACK))
    assert (rows_of(deck), deck.notes) == ([(1, {"name": "A", "attack": 3})], [])


@every_format
def test_a_value_merged_down_belongs_to_each_card(saved):
    book = saved(["B2:B3"], Cards=[["name", "attack"], ["A", 3], ["B", None]])
    deck = load(book, f"a.{saved.__name__}", game=game(ATTACK))
    assert [entry.card.fields["attack"] for entry in deck.entries] == [3, 3]


@pytest.mark.parametrize("merged", [["A2:A3", "C2:C3"], ["A2:A3"]])
def test_a_name_merged_down_makes_one_card_of_its_rows(merged):
    rows = [["Name", "Text", "Copies"], ["Fox", "Swift", 3], [None, "Draw a card.", None], ["Owl", "Hoots.", 2]]
    deck = guessed(xlsx(merged, Cards=rows), "a.xlsx")
    assert rows_of(deck) == [
        (3, {"name": "Fox", "text": "Swift\nDraw a card."}),
        (2, {"name": "Owl", "text": "Hoots."}),
    ]


@pytest.mark.parametrize("copies", [["Copies", 2, 1], [None] * 3])
def test_unless_each_row_is_a_card_of_that_name(copies):
    rows = [
        [*row, count] for row, count in zip([["Name", "Color"], ["Skip", "Red"], [None, "Blue"]], copies, strict=True)
    ]
    deck = guessed(xlsx(["A2:A3"], Cards=rows), "a.xlsx")
    assert [entry.card.fields for entry in deck.entries] == [
        {"name": "Skip", "color": each} for each in ("Red", "Blue")
    ]


def test_a_banner_across_the_table_is_no_card():
    deck = guessed(xlsx(["A2:C2"], Cards=[["Name", "Cost", "HP"], ["BEASTS"], ["Fox", 1, 2]]), "a.xlsx")
    assert ([entry.card.name for entry in deck.entries], found(deck)) == (["Fox"], [("syntax", 2)])


def test_a_header_of_two_rows():
    rows = [["Name", "Stats", None, "Text"], [None, "Attack", "Health", None], ["Fox", 2, 3, "Bites."]]
    deck = guessed(xlsx(["A1:A2", "B1:C1", "D1:D2"], Cards=rows), "a.xlsx")
    assert (deck.findings, rows_of(deck)) == ([], [(1, {"name": "Fox", "attack": 2, "health": 3, "text": "Bites."})])


def test_hidden_rows_are_mentioned():
    book, data = openpyxl.load_workbook(io.BytesIO(xlsx(Cards=[["name"], ["A"]]))), io.BytesIO()
    book.active.row_dimensions[2].hidden = True
    book.save(data)
    deck = load(data.getvalue(), "a.xlsx", game=game())
    assert (len(deck.entries), "hidden rows" in deck.notes[0]) == (1, True)


@pytest.mark.parametrize("line", ['type="single"', 'style="solid"'])
def test_an_ods_cells_struck_words_and_picture(line):
    style = f'<style:style style:name="T1"><style:text-properties style:text-line-through-{line}/></style:style>'
    frame = '<table:table-cell><draw:frame><draw:image xlink:href="mimetype"/></draw:frame></table:table-cell>'
    book = ods(Cards=[["name", "text", "image"], ["A", 'Deal <text:span text:style-name="T1">4</text:span>2.', None]])
    book = edited(
        edited(book, b"<office:body>", f"{style}<office:body>".encode()), b"<table:table-cell/>", frame.encode()
    )
    card = load(book, "a.ods", game=game()).entries[0].card
    assert (card.fields["text"], bool(card.at.source.picture_of(card.at))) == ("Deal 2.", True)


def test_an_ods_cell_with_all_its_decimals_is_short():
    deck = guessed(ods(Cards=[["Name", "Pace"], ["A", Shown(2 / 3, "", "0,666666666666667 km")]]), "a.ods")
    assert deck.entries[0].card.shown("pace") == "0,67 km"


def test_an_xls_cells_struck_words_after_an_emoji():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Cards")
    sheet.write(0, 0, "text")
    sheet.write_rich_text(1, 0, ["Pay 🔥🔥", ("4", xlwt.easyfont("struck_out on")), ("2.", xlwt.easyfont(""))])
    book.save(data)
    assert load(data.getvalue(), "a.xls", game=game()).entries[0].card.fields["text"] == "Pay 🔥🔥2."


def test_what_is_struck_out_is_no_part_of_a_card():
    def strike(sheet):
        sheet["A3"].font = sheet["B4"].font = Font(strike=True)

    rows = [["name", "attack"], ["A", rich(("3", "strike"), "1")], ["B", 2], ["C", 5]]
    deck = load(changed(xlsx(Cards=rows), strike), "a.xlsx", game=game(ATTACK))
    assert rows_of(deck) == [(1, {"name": "A", "attack": 1}), (1, {"name": "C", "attack": 0})]
    assert [(finding.line, finding.severity) for finding in deck.findings] == [(3, "warning")]


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("[$-407]d. mmmm", "4. März"),
        ("[$-407]d/ mmm", "4. Mär"),
        ("[$-fr-FR]d mmmm", "4 mars"),
        ("[$-415]d mmmm", "4 03"),
    ],
)
def test_a_month_is_in_the_language_of_its_format(code, text):
    deck = guessed(xlsx(Cards=[["Name", "Text"], ["A", Shown(datetime.date(2024, 3, 4), code)]]), "a.xlsx")
    assert deck.entries[0].card.fields["text"] == text


@pytest.mark.parametrize("has_picture", [False, True])
def test_the_pictures_of_an_xls_are_said_to_be_left_out(has_picture):
    # xlwt cannot write one, so the records that start it lie after the book's last sector.
    store = struct.pack("<HHIHHI", 0x1F, 0xF001, 44, 0x62, 0xF007, 36).ljust(512, b"\0")
    deck = load(xls(Cards=[["name"], ["Fox"]]) + store * has_picture, "a.xls", game=game())
    assert ["pictures" in note for note in deck.notes] == [True] * has_picture
