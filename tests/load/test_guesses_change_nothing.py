"""A sheet with no ruleset has the cards, the cells and the findings that it would have with one."""

import csv
import io
import random
from fractions import Fraction
from pathlib import Path

import pytest

import deckwright
from deckwright.model.values import show
from support import faces, found, game, guessed, printed_words, rows_of, write

KINDS_OF_COLUMN = [
    ["0", "1", "2", "12"],
    ["+1", "-2", "3", "007"],
    ["1.10", "2.50", "1e3", "0.5", "4"],
    ["25%", "5%", "100%"],
    ["$2.50", "$10", "3"],
    ["X", "*", "2", "1d6", "-"],
    ["Fire", "Water", "$gold", "No", "null"],
    ["Draw a card.", 'Say "when": now', "#WIN!", "[x] {y}", "Total war"],
]
HEADINGS = ["Attack", "HP", "Type", "Cost", "Text", "Bonus (max)", "Größe", "2nd", "Class", "Price", "Lore", "Value"]


def random_sheet(generator):
    headings = generator.sample(HEADINGS, generator.randint(1, 6))
    kinds = [generator.choice(KINDS_OF_COLUMN) for _ in headings]
    counts = [generator.randint(0, 4) for _ in range(generator.randint(1, 8))]
    rows = [
        [
            f"Card {chr(65 + at)}",
            *(generator.choice([*kind, ""]) for kind in kinds),
            generator.choice(["{}", "{}.0", "{}x", "x{}"]).format(count),
        ]
        for at, count in enumerate(counts)
    ]
    header = [generator.choice(["Name", "Card", "Title"]), *headings, generator.choice(["Copies", "Qty.", "# in deck"])]
    csv.writer(text := io.StringIO(), delimiter=generator.choice(",;\t")).writerows([header, *rows])
    return text.getvalue().encode(), rows, counts


@pytest.mark.parametrize("seed", range(60))
def test_random_sheets_read_alike_with_no_ruleset_and_with_the_one_written_for_them(seed):
    data, rows, counts = random_sheet(random.Random(seed))
    deck = guessed(data)
    deckwright.new_game("game.yaml", from_cards="cards.csv")
    again = guessed(data, game="game.yaml")
    assert (rows_of(again), again.findings) == (rows_of(deck), [])
    assert (deck.findings, [entry.count for entry in deck.entries]) == ([], counts)
    for row, entry, other in zip(rows, deck.entries, again.entries, strict=True):
        card = entry.card
        assert card.spellings == other.card.spellings
        said = [card.shown(name) or show(value) for name, value in card.fields.items() if not isinstance(value, bool)]
        flags = sum(isinstance(value, bool) for value in card.fields.values())
        cells = [cell for cell in row[:-1] if cell]
        assert said == [cell for cell in cells if cell in said] and len(said) + flags == len(cells)


@pytest.mark.parametrize("heading", ["Copies", "Qty", "Amount", "Copies in deck", "Print qty", "Card count", "Anzahl"])
def test_a_column_headed_like_a_count_is_the_count(heading):
    assert [entry.count for entry in guessed(f"Name,{heading}\nA,3.0\nB,2x\nC,x4\nD,").entries] == [3, 2, 4, 1]
    for odd in ("?", "lots"):
        (finding,) = guessed(f"Name,{heading}\nA,3\nB,{odd}\nC,2").findings
        assert (finding.severity, finding.line, finding.column) == ("error", 3, 2)


@pytest.mark.parametrize("column", ["Hit count,2,3,4", "Amount,+2,+3,+1", "Amount,0.5,2,1", "Num,1,2,3"])
def test_other_numbers_are_not(column):
    text = "\n".join(map(",".join, zip(["Name", "A", "B", "C"], column.split(","), strict=True)))
    assert [entry.count for entry in guessed(text).entries] == [1, 1, 1]


@pytest.mark.parametrize("heading", ["Health", "Cost"])
@pytest.mark.parametrize("cell", ['"1,200"', "1.200", "04-Feb", "#REF!"])
def test_a_doubtful_number_gets_the_error_that_a_ruleset_gives(heading, cell):
    text = f"Name,{heading}\nA,2\nB,{cell}\nC,9"
    (finding,), (ruled,) = (
        guessed(text).findings,
        guessed(text, game=game(f"fields: {{{heading.lower()}: {{type: integer}}}}")).findings,
    )
    assert (str(finding), finding.line, finding.severity) == (str(ruled), 3, "error")


def test_a_point_among_decimal_commas_is_in_doubt():
    assert found(guessed("Name\tSpeed\nA\t1,5\nB\t1.200")) == [("invalid-field", 3)]
    assert guessed("Name,Speed\nA,1.5\nB,1.125").entries[1].card.fields["speed"] == Fraction(9, 8)


@pytest.mark.parametrize("ending", ["csv", "yaml", "json"])
def test_numbers_are_printed_and_converted_as_typed(ending):
    write("cards.csv", "Name,Bonus,Ver,Crit\nA,+1,1e3,25%\nB,-2,1.10,5%")
    deckwright.convert_deck("cards.csv", f"out.{ending}")
    for file in ("cards.csv", f"out.{ending}"):
        deckwright.render_cards(file, "out.html")
        assert printed_words("out.html").startswith("A +1 Bonus 1e3 Ver 25% Crit B -2 Bonus 1.10 Ver 5% Crit")
    assert deckwright.deck_costs(f"out.{ending}", formula="card.ver + card.crit").total == Fraction("1001.4")
    assert "'" not in Path(f"out.{ending}").read_text("utf-8")


def test_whole_numbers_that_a_program_padded_print_whole():
    deckwright.render_cards(write("cards.csv", "Name,HP,Speed\nA,3.0,1.5\nB,2.0,2.0"), "out.html")
    assert printed_words("out.html").startswith("A 3 HP 1.5 Speed B 2 HP 2.0 Speed")


@pytest.mark.parametrize("name", ["#WIN!", "#YOLO?", "#1"])
def test_a_name_may_start_with_a_hash(name):
    deck = guessed(f"Name,Cost\n{name},1")
    assert (deck.findings, deck.entries[0].card.name) == ([], name)


@pytest.mark.parametrize("column", ["#,1,2,3", "#,2,5,9", "No.,1,2,3"])
def test_row_numbers_are_no_ids(column):
    deck = guessed("\n".join(map(",".join, zip(column.split(","), ["Name", "A", "B", "C"], strict=True))))
    assert [entry.card.fields for entry in deck.entries] == [{"name": name} for name in "ABC"]


@pytest.mark.parametrize("sheet", ["Name,Order\nAlarm,1\nAlarm,7", "Title,Suit\nAce,Cups\nace,Swords"])
def test_the_ruleset_written_for_namesakes_prints_them(sheet):
    deckwright.new_game("game.yaml", from_cards=write("cards.csv", sheet))
    deckwright.render_cards("cards.csv", "out.html", game="game.yaml")
    assert len(faces("out.html")) == 2
