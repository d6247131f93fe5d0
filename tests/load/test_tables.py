import datetime
import io
import zipfile
from fractions import Fraction

import pytest

import deckwright
from deckwright.load.loader import Loader
from support import contents, found, game, guessed, load, rows_of, verdict, write
from workbooks import ods, xlsx

CLEAN = 'name,count,weight,tags\nCafé,2,1.5,"a, b"\nŒuf,1,3,c\n'
EXPECTED = [
    (2, {"name": "Café", "weight": Fraction(3, 2), "tags": ["a", "b"]}),
    (1, {"name": "Œuf", "weight": 3, "tags": ["c"]}),
]
ROWS = [["name", "count", "weight", "tags"], ["Café", 2, 1.5, "a, b"], ["Œuf", 1, 3, "c"]]


@pytest.fixture
def ruleset():
    return game("fields: {weight: {type: number}, tags: {items: {type: string}}}\nsections: {side: {}}")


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
    "book.xlsx": xlsx(Hidden=[["name"], ["Secret"]], Cards=[[], ["Title"], *([None, *row] for row in ROWS)]),
    "book.ods": ods(S=ROWS),
    "no-ending": CLEAN,
    "pasted.csv": f"```csv\n{CLEAN}```\n",
    "markdown.txt": (
        "| name | count | weight | tags |\n|---|---|--:|---|\n| Café | 2 | 1.5 | a, b |\n| Œuf | 1 | 3 | c |\n"
    ),
}


@pytest.mark.parametrize("name", SAVED)
def test_an_ordinary_file_reads_like_a_clean_one(ruleset, name):
    deck = load(SAVED[name], name, game=ruleset)
    assert (deck.findings, rows_of(deck)) == ([], EXPECTED)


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
    assert rows_of(deck) == EXPECTED
    assert [(finding.severity, finding.line) for finding in deck.findings] == [("warning", 4)]


def test_a_card_may_be_called_total(ruleset):
    deck = load("name,weight\nA,1\nB,2\nTotal,3\nC,1\nSum,9\nD,1", "deck.csv", game=ruleset)
    assert [entry.card.name for entry in deck.entries] == ["A", "B", "C", "Sum", "D"]


@pytest.mark.parametrize("cell", ["#DIV/0!", "=1+2"])
def test_a_failed_or_unsaved_formula_is_not_a_blank(cell):
    book = xlsx(Cards=[["name", "earth", "fire", "water", "health"], ["A", 5, 5, 5, cell]])
    (finding,) = verdict(book, "deck.xlsx", game="dice-duel").findings
    assert (finding.rule, finding.line, finding.column) == ("invalid-field", 2, 5)


def test_a_date_cell_is_refused():
    book = xlsx(Cards=[["name", "earth", "fire", "water"], ["A", datetime.date(2026, 2, 4), 6, 6]])
    (finding,) = verdict(book, "deck.xlsx", game="dice-duel").findings
    assert (finding.line, finding.column) == (2, 2)
    assert "Format the column as text" in finding.hint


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


@pytest.mark.parametrize("has_game", [False, True])
@pytest.mark.parametrize(
    "foot",
    [
        "Total copies,,,6",
        "Total,3 cards,8,6",
        "Deck total:,,,60",
        "Total cards: 6,,,",
        "Beast total,,3,",
        "Deck size,,,6",
        "All cards,,,6",
        "Alles,,8,6",
        "Итого,,,6",
        "Total,of sixty wanted,,6",
        "Total,,8,6\nAverage cost,,2.67,\nWanted,,,60",
    ],
)
def test_a_summary_is_known_by_its_numbers_or_its_label(foot, has_game):
    text = f"Name,Type,Cost,Copies\nOak,Plant,5,1\nFox,Beast,2,3\nOwl,Beast,1,2\n{foot}"
    deck = guessed(text, game=game("fields: {type: {}}") if has_game else None)
    assert [(entry.card.name, entry.count) for entry in deck.entries] == [("Oak", 1), ("Fox", 3), ("Owl", 2)]
    assert [finding.severity for finding in deck.findings] == ["warning"] * len(foot.splitlines())


@pytest.mark.parametrize("last", ["Total War,Event,3,2", "Dragon,Beast,3,2", "Average Joe,,7,1", "Token,,,1"])
def test_a_last_card_is_not_taken_for_a_summary(last):
    deck = guessed(f"Name,Type,Cost,Copies\nFox,Beast,2,1\nOwl,Beast,1,1\n{last}")
    assert (deck.findings, len(deck.entries)) == ([], 3)


@pytest.mark.parametrize("has_game", [False, True])
@pytest.mark.parametrize("header", ["Name,Hit,,Block,\n,Min,Max,Min,Max", ",Hit,,Block,\nName,Min,Max,Min,Max"])
def test_headings_under_headings(header, has_game):
    ruleset = game("fields: {hit_min: {}, hit_max: {}, block_min: {}, block_max: {}}") if has_game else None
    deck = guessed(f"{header}\nFox,1,2,3,4", game=ruleset)
    fields = {"name": "Fox", "hit_min": 1, "hit_max": 2, "block_min": 3, "block_max": 4}
    assert (deck.findings, rows_of(deck)) == ([], [(1, fields)])


@pytest.mark.parametrize("units", [",$,-", ",(gold),kg"])
def test_a_row_of_units_is_no_card(units):
    deck = guessed(f"Name,Cost,Weight\n{units}\nFox,1,2")
    assert (rows_of(deck), found(deck)) == ([(1, {"name": "Fox", "cost": 1, "weight": 2})], [("syntax", 2)])


def test_a_nameless_row_among_named_ones_is_mentioned():
    deck = load("Name,Text\nFox,Swift.\n,Draw a card.\nOwl,Hoots.", "deck.csv", game=game())
    assert (len(deck.entries), found(deck), deck.findings[0].severity) == (3, [("missing-field", 3)], "warning")


@pytest.mark.parametrize(("name", "cards"), [("Average Jane", 4), ("Total Eclipse", 4), ("Total beasts", 3)])
def test_a_card_whose_numbers_happen_to_add_up_is_no_subtotal(name, cards):
    assert len(guessed(f"Name,Cost,Type\nAnt,1,Beast\nBee,2,Beast\n{name},3,\nEel,2,Fish").entries) == cards


@pytest.mark.parametrize("cell", ["dig;swim", "dig; swim", '"dig\nswim"', '"dig, swim"'])
def test_what_parts_a_lists_items(cell):
    deck = load(f"name,skills\nOtter,{cell}", "a.csv", game=game("fields: {skills: {type: array}}"))
    assert deck.entries[0].card.fields["skills"] == ["dig", "swim"]


def test_an_item_with_a_semicolon_survives_converting():
    rules = game("fields: {skills: {type: array}}")
    deckwright.convert_deck(write("a.yaml", "- {name: Otter, skills: [dig; swim]}"), "a.csv", game=rules)
    assert Loader(game=rules).deck("a.csv").entries[0].card.fields["skills"] == ["dig; swim"]


def test_stats_have_a_field_that_a_formula_gives():
    rules = game("fields: {legs: {type: integer}, knees: {type: integer, equals: card.legs * 2}}")
    stats = deckwright.deck_stats(write("a.csv", "name,legs,knees\nHen,2,4\nAnt,6,"), game=rules)
    assert stats.breakdowns["knees"] == {4: 1, 12: 1}


def test_a_flat_spreadsheet_is_to_be_saved_again():
    text = '<?xml version="1.0"?><office:document office:mimetype="application/vnd.oasis.opendocument.spreadsheet"/>'
    (finding,) = verdict(text, "a.fods", game=game()).findings
    assert ".ods" in finding.hint
