import datetime
import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest

import deckwright
from support import contents, found, game, load, verdict, write

CLEAN = 'name,count,weight,tags\nCafé,2,1.5,"a, b"\nŒuf,1,3,c\n'
EXPECTED = [
    (2, {"name": "Café", "weight": Fraction(3, 2), "tags": ["a", "b"]}),
    (1, {"name": "Œuf", "weight": 3, "tags": ["c"]}),
]
ROWS = [["name", "count", "weight", "tags"], ["Café", 2, 1.5, "a, b"], ["Œuf", 1, 3, "c"]]


@pytest.fixture
def ruleset():
    return game("fields: {weight: {type: number}, tags: {items: {type: string}}}\nsections: {side: {}}")


def read(deck):
    return [(entry.count, entry.card.fields) for entry in deck.entries]


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.active = len(sheets) - 1
    book.save(data)
    return data.getvalue()


def open_document(rows):
    def cell(value):
        kind = (
            'office:value-type="string"'
            if isinstance(value, str)
            else f'office:value-type="float" office:value="{value}"'
        )
        return f"<table:table-cell {kind}><text:p>{value}</text:p></table:table-cell>"

    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    table = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    body = (
        "<office:body><office:spreadsheet><table:table "
        f'table:name="S">{table}</table:table></office:spreadsheet></office:body>'
    )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return data.getvalue()


SAVED = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf-16.csv": CLEAN.encode("utf-16"),
    "windows.csv": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old-mac.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": "name;count;weight;tags\nCafé;2;1,5;a, b\nŒuf;1;3,0;c\n",
    "declared.csv": "sep=;\nname;count;weight;tags\nCafé;2;1,5;a, b\nŒuf;1;3;c\n",
    "tabs.tsv": "name\tcount\tweight\ttags\nCafé\t2\t1.5\ta, b\nŒuf\t1\t3\tc\n",
    "unicode-text.txt": "name\tcount\tweight\ttags\nCafé\t2\t1.5\ta, b\nŒuf\t1\t3\tc\n".encode("utf-16"),
    "title.csv": "My cards, version 2,,\n,,,\n" + CLEAN,
    "blank-rows.csv": CLEAN.replace("\n", "\n,,,\n\n"),
    "headings.CSV": CLEAN.replace("name,count,weight,tags", "Card Name, QTY ,Weight,TAGS"),
    "stand-ins.csv": CLEAN.replace("name,count", "Card,Amount").replace(",1,3", ",,3"),
    "repeated-header.csv": CLEAN.replace("Œuf", "name,count,weight,tags\nŒuf"),
    "book.xlsx": workbook(Hidden=[["name"], ["Secret"]], Cards=[[], ["Title"], *([None, *row] for row in ROWS)]),
    "book.ods": open_document(ROWS),
    "no-ending": CLEAN,
    "pasted.csv": f"```csv\n{CLEAN}```\n",
    "markdown.txt": (
        "| name | count | weight | tags |\n|---|---|--:|---|\n| Café | 2 | 1.5 | a, b |\n| Œuf | 1 | 3 | c |\n"
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_an_ordinary_file_reads_like_a_clean_one(ruleset, name):
    deck = load(SAVED[name], name, game=ruleset)
    assert (deck.findings, read(deck)) == ([], EXPECTED)


@pytest.mark.parametrize(
    ("text", "finding", "words"),
    [
        ('name,weight\nA,"1,200"', ("invalid-field", 2, 2), "thousands or decimals"),
        ("name;weight\nA;1.200", ("invalid-field", 2, 2), "thousands or decimals"),
        ("name,weight\nA,04-Feb", ("invalid-field", 2, 2), "as text"),
        ('name,text,weight\nA,"two\nlines",1\nB,,heavy', ("invalid-field", 3, 3), "heavy"),
        ("name,qty,count\nA,1,2", ("syntax", 1, 3), '"qty" (cell B1) and "count"'),
        ("name,wieght\nA,1\nB,2", ("unknown-field", 1, 2), '"weight"'),
        ("name,weight\nA, the Great,1", ("syntax", 2, 3), "3 cells"),
        ('name,weight\n"A,1\nB,2', ("syntax", 2, 1), "quote"),
        ("name,text\nA,#REF!", ("invalid-field", 2, 2), "could not work it out"),
        ("A,1\nB,2", ("syntax", 1, 1), "no header"),
        ("name,section\nA,attic\nB,attic", ("unknown-section", 2, 2), "side"),
        ("name,weight,tags\nA,1,x\nA,,x", ("conflicting-card", 3, 1), "defined twice"),
    ],
)
def test_a_doubtful_cell_is_named(ruleset, text, finding, words):
    (only,) = verdict(text, "deck.csv", game=ruleset).findings
    assert (only.rule, only.line, only.column, only.severity) == (*finding, "error")
    assert words in str(only)


@pytest.mark.parametrize(
    ("written", "value"),
    [('"1,234,567"', 1234567), ("1 200", 1200), ('"0,125"', Fraction(1, 8)), ("1.125", Fraction(9, 8)), ("−2", -2)],
)
def test_numbers_that_can_mean_only_one_thing(ruleset, written, value):
    assert load(f"name,weight\nA,{written}", "deck.csv", game=ruleset).entries[0].card.fields["weight"] == value


@pytest.mark.parametrize("last", ["Total,3,4.5,", ",3,4.5,", "TOTAL:,3,,"])
def test_a_totals_row_is_skipped_with_a_warning(ruleset, last):
    deck = load(CLEAN + last, "deck.csv", game=ruleset)
    assert read(deck) == EXPECTED
    assert [(finding.severity, finding.line) for finding in deck.findings] == [("warning", 4)]


def test_a_card_may_be_called_total(ruleset):
    deck = load("name,weight\nA,1\nB,2\nTotal,3\nC,1\nSum,9\nD,1", "deck.csv", game=ruleset)
    assert [entry.card.name for entry in deck.entries] == ["A", "B", "C", "Sum", "D"]


@pytest.mark.parametrize("cell", ["#DIV/0!", "=1+2"])
def test_a_failed_or_unsaved_formula_is_not_a_blank(cell):
    book = workbook(Cards=[["name", "earth", "fire", "water", "health"], ["A", 5, 5, 5, cell]])
    (finding,) = verdict(book, "deck.xlsx", game="dice-duel").findings
    assert (finding.rule, finding.line, finding.column) == ("invalid-field", 2, 5)


def test_a_date_cell_is_refused():
    book = workbook(Cards=[["name", "earth", "fire", "water"], ["A", datetime.date(2026, 2, 4), 6, 6]])
    (finding,) = verdict(book, "deck.xlsx", game="dice-duel").findings
    assert (finding.line, finding.column) == (2, 2)
    assert "Format the column as text" in finding.hint


def test_sheets(ruleset):
    book = workbook(Cards=ROWS, Deck=[["name", "qty", "section"], ["cafe", 4, "Side"]])
    assert '"Deck"' in load(book, "book.xlsx", game=ruleset).notes[0]
    deck = load(book, "book.xlsx", game=ruleset, sheet="deck", pools=["book.xlsx#Cards"])
    assert contents(deck) == {("side", "Café"): 4}


def test_a_sites_export_refers_to_the_pool(ruleset):
    pool = write("pool.csv", CLEAN)
    export = "Count,Tradelist Count,Name,Cost,ID,Price\n3,0,Café,{R}{G},991,$1.00\n1,0,Café,{R}{G},992,$2.00\n"
    deck = load(export, "deck.csv", game=ruleset, pools=[pool])
    assert (deck.findings, contents(deck)) == ([], {("main", "Café"): 4})
    assert found(verdict("Name,Cost\nCaffe,{R}", "deck.csv", game=ruleset, pools=pool)) == [("unknown-card", 2)]
    assert found(verdict("Name,Cuont\nCafé,9", "deck.csv", game=ruleset, pools=pool)) == [("unknown-field", 1)]
    assert found(verdict("Name,Weight\nCafé,9", "deck.csv", game=ruleset, pools=pool)) == [("conflicting-card", 2)]


def test_a_workbook_that_unpacks_too_large_is_refused(ruleset):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))
    assert found(verdict(data.getvalue(), "deck.xlsx", game=ruleset)) == [("too-large", None)]


def test_hidden_rows_and_percentages_are_mentioned():
    book = openpyxl.Workbook()
    for row in (["name", "text"], ["A", 0.25]):
        book.active.append(row)
    book.save("plain.xlsx")
    book.active["B2"].number_format, book.active.row_dimensions[2].hidden = "0%", True
    book.save("styled.xlsx")
    plain, styled = (deckwright.validate_deck(name, game=game()).notes for name in ("plain.xlsx", "styled.xlsx"))
    assert (plain, "hidden rows" in styled[0], "25% is read as 0.25" in styled[1]) == ([], True, True)


def test_an_empty_first_sheet_points_to_the_others():
    book = openpyxl.Workbook()
    book.create_sheet("Cards").append(["name"])
    book.save("cards.xlsx")
    (finding,) = deckwright.validate_deck("cards.xlsx", game=game()).findings
    assert (finding.message, '"Cards", pass --sheet' in finding.hint) == ("The first sheet is empty.", True)
