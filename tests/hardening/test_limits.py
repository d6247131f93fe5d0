"""Files that ask for too much, each given to the real program with 1 GB of memory."""

import io
import json
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

import deckwright
from support import DECKS, Outcome, game, printed_words, words_of, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can cap a process's memory")

POOL = "validate cards.yaml --as-pool --game game.yaml"
TABLE = "validate cards.csv --as-pool --game game.yaml"
DECK = "validate cards.yaml --game game.yaml"
# Three loops over 200 numbers are 8,000,000 turns; two of them and a short one stay just inside one formula's budget.
SETTINGS = f"settings: {{many: {list(range(200))}, few: {list(range(10))}}}\n"
ENDLESS = "len([1 for a in many for b in many for c in many])"
SLOW = "len([1 for a in many for b in many for c in few])"


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    folder, pipe = tmp_path_factory.mktemp("outputs"), subprocess.PIPE
    outputs = [folder / "out", folder / "err"]

    def run(line):
        print(json.dumps([Path.cwd(), words_of(line), outputs], default=str), file=server.stdin, flush=True)
        status = int(server.stdout.readline())
        out, err = (path.read_text("utf-8") for path in outputs)
        return Outcome(status, out, err, out + err)

    command = [sys.executable, "-B", Path(__file__).with_name("capped.py")]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:
        yield run


def doubling(levels, shape="[{0}, {0}]", first="x"):
    """YAML anchors of which each holds the one before it twice."""
    return [f"&a0 {first}", *(f"&a{level} {shape.format(f'*a{level - 1}')}" for level in range(1, levels))]


def aliases(levels, **shape):
    return f"[{', '.join(doubling(levels, **shape))}]"


def packed(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return data.getvalue()


def workbook(**cells):
    book = openpyxl.Workbook()
    for name, value in {"A1": "name", **cells}.items():
        book.active[name] = value
    book.save(data := io.BytesIO())
    return data.getvalue()


def repeating_ods():
    cell = (
        '<table:table-cell table:number-columns-repeated="1000" office:value-type="string" office:string-value="{}"/>'
    )
    row = f'<table:table-row table:number-rows-repeated="90000">{cell.format("a" * 100)}</table:table-row>'
    content = f'<office:document-content><table:table table:name="a">{row}</table:table></office:document-content>'
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return packed({"mimetype": kind, "META-INF/manifest.xml": "<manifest:manifest/>", "content.xml": content})


def huge_png():
    """Only the header says that it is huge."""
    Image.new("1", (1, 1)).save(data := io.BytesIO(), "png")
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + data.getvalue()[24:29]
    return data.getvalue()[:12] + header + struct.pack(">I", zipfile.crc32(header)) + data.getvalue()[33:]


def nested_values(depth=58):
    deep = "abs(" * depth + "{}" + ")" * depth
    values = "".join(f"  v{number}: {deep.format(f'v{number - 1}')}\n" for number in range(1, 16))
    return f"values:\n  v0: '1'\n{values}cost: v15"


def doubling_values():
    values = "".join(f"  v{number}: '[{f'v{number - 1}, ' * 30}]'\n" for number in range(1, 12))
    return f"values:\n  v0: '1'\n{values}rules:\n  a: {{each: card.v11}}"


# The command, a function that gives the files (`game.yaml` from its third line), and the limit to be named.
REFUSALS = {
    "a large file": (POOL, lambda: {"cards.yaml": b"#" * 50_000_001}, "50 MB"),
    "aliases of text": (POOL, lambda: {"cards.yaml": aliases(40, first="x" * 1000)}, "50 MB"),
    "aliases of lists": (POOL, lambda: {"cards.yaml": aliases(40)}, "4,000,000 values"),
    "aliases in a ruleset": (POOL, lambda: {"game.yaml": f"settings: {{a: {aliases(19)}}}"}, "100,000 values"),
    "aliases in a schema": (
        POOL,
        lambda: {"game.yaml": f"fields: {{a: {{anyOf: {aliases(17, shape='{{anyOf: [{0}, {0}]}}', first='{}')}}}}}"},
        "100,000 values",
    ),
    "a setting in many fields": (
        POOL,
        lambda: {
            "game.yaml": f"settings: {{z: {list(range(20_000))}}}\nfields:\n"
            + "".join(f"  f{number}: {{enum: $z}}\n" for number in range(5000))
        },
        "100,000 values",
    ),
    "deep nesting": (POOL, lambda: {"cards.yaml": "[" * 100_000}, "64"),
    "a long YAML list": (POOL, lambda: {"cards.yaml": b"[" + b"a," * 5_000_000 + b"]"}, "200,000 cards"),
    "a long text list": ("cost cards.txt", lambda: {"cards.txt": b"1 a\n" * 3_000_000}, "200,000 cards"),
    "a long table": (TABLE, lambda: {"cards.csv": b"name\n" + b"a\n" * 3_000_000}, "200,000 cards"),
    "blank lines": ("cost cards.txt", lambda: {"cards.txt": b"a" + b"\n" * 5_000_000}, "4,000,000 lines"),
    "a wide table": (TABLE, lambda: {"cards.csv": "name," + ",".join(map(str, range(10_000)))}, "1,000 columns"),
    "short rows under a wide header": (
        TABLE,
        lambda: {"cards.csv": "name," + ",".join(map(str, range(900))) + "\na" * 100_000},
        "4,000,000 cells",
    ),
    "a long cell": (TABLE, lambda: {"cards.csv": "name,text\na," + "b" * 200_000}, "131,072 characters"),
    "a new field on every card": (
        "cost cards.yaml",
        lambda: {"cards.yaml": "".join(f"- {{name: c{number}, f{number}: 1}}\n" for number in range(2000))},
        "1,000 different fields",
    ),
    "a workbook that unpacks": ("cost a.xlsx", lambda: {"a.xlsx": packed({"a.xml": b" " * 60_000_000})}, "50 MB"),
    "a far cell": ("cost a.xlsx", lambda: {"a.xlsx": workbook(H1000000="x")}, "cell H1000000, and so"),
    "a very far cell": ("cost a.xlsx", lambda: {"a.xlsx": workbook(CA1000000="x")}, "800 MB of memory"),
    # Which of the two limits this meets first depends on calamine's version.
    "the last cell": ("cost a.xlsx", lambda: {"a.xlsx": workbook(XFD1048576="x")}, "4,000,000 cells|800 MB of memory"),
    "repeated cells": ("cost a.ods", lambda: {"a.ods": repeating_ods()}, "800 MB of memory"),
    "a huge count": (DECK, lambda: {"cards.yaml": f"- {10**30} a"}, "100,000 copies"),
    "a huge count in a formula": (
        "cost cards.yaml --game game.yaml --as-pool --formula len(deck.main)",
        lambda: {"cards.yaml": f"- {10**30} a"},
        "100,000 copies",
    ),
    "many faces": ("render cards.yaml -o a.html", lambda: {"cards.yaml": "- 20001 a"}, "20,000"),
    "many copies of a long text": (
        "render cards.yaml -o a.html",
        lambda: {"cards.yaml": f"- {{name: a, count: 15000, text: {'a **word** ' * 50_000}}}"},
        "200,000,000 characters",
    ),
    "many choices": (
        "validate cards.yaml --as-pool --game fighter",
        lambda: {"cards.yaml": f"- {{name: a, choose: { ({f'X{number}': ['a', 'b'] for number in range(30)}) }}}"},
        "1,000 versions",
    ),
    "a long formula": (POOL, lambda: {"game.yaml": "cost: 1" + " + 1" * 600}, "2,000"),
    "an endless formula": (POOL, lambda: {"game.yaml": f"{SETTINGS}cost: {ENDLESS}"}, "1,000,000 steps"),
    "a slow formula on many cards": (
        POOL,
        lambda: {
            "game.yaml": f"{SETTINGS}rules:\n  a:\n    each: {SLOW}",
            "cards.yaml": "".join(f"- c{number}\n" for number in range(5000)),
        },
        "4,000,000 steps",
    ),
    "a tower of powers": (POOL, lambda: {"game.yaml": "cost: 9 ** 9 ** 9 ** 9"}, "100 digits"),
    "a sum of long fractions": (
        "cost cards.yaml --game game.yaml",
        lambda: {
            "game.yaml": "fields: {a: {type: integer}}\ncost: 1 / (10 ** 90 + card.a)",
            "cards.yaml": "".join(f"- {{a: {number}}}\n" for number in range(500)),
        },
        "1,000 digits",
    ),
    "values nested in values": (POOL, lambda: {"game.yaml": nested_values()}, "160 deep"),
    "lists of lists of lists": (POOL, lambda: {"game.yaml": doubling_values()}, "1,000,000 steps"),
    "a long text to find a clause in": (
        POOL,
        lambda: {"game.yaml": "cost: clause(card.text, 'a')", "cards.yaml": f"- {{name: a, text: {'a (' * 300_000}}}"},
        "10,000 characters",
    ),
    "a long wording of a clause": (
        POOL,
        lambda: {"game.yaml": f"cost: clause(card.name, '{'a ' * 101}a')", "cards.yaml": "- {name: a, text: b}"},
        "200 characters",
    ),
    "a long text to fit": (
        "cost cards.csv --fit",
        lambda: {"cards.csv": "name,cost,text\na,1," + "word " * 20_000},
        "10,000 characters",
    ),
    "a circle of rulesets": (POOL, lambda: {"game.yaml": "extends: game.yaml"}, "circle"),
}


@pytest.mark.parametrize(("line", "files", "limit"), REFUSALS.values(), ids=REFUSALS)
def test_the_refusal_names_the_limit(capped, line, files, limit):
    contents = {"cards.yaml": "- a", **files()}
    game(contents.pop("game.yaml", ""))
    for name, content in contents.items():
        write(name, content)
    outcome = capped(line)
    assert outcome.status in (1, 2)
    assert any(words in outcome.both for words in limit.split("|"))


def test_values_nest_up_to_the_limit_on_every_python():
    # Each of the 15 values is its calls and two levels for the name.
    assert deckwright.card_cost(game(nested_values(8)), {"name": "a"}).cost == 1
    with pytest.raises(deckwright.DeckwrightError, match="160 deep"):
        deckwright.card_cost(game(nested_values(9)), {"name": "a"})


def test_a_long_cost_in_resources_is_only_text(capped):
    costs = ["{a}" * 66, "{a}" * 67, "1 a + " * 300_000 + "1 a"]
    write("cards.json", json.dumps([{"name": f"c{number}", "cost": cost} for number, cost in enumerate(costs)]))
    report = json.loads(capped(f"cost cards.json --game {game()} --format json").out)
    assert [card["cost"] for card in report["cards"]] == [66, *costs[1:]]


def test_a_long_number_format_gives_the_plain_value(capped):
    book = openpyxl.Workbook()
    book.active.append(["name", "cost"])
    for row, length in enumerate([255, 256, 1_000_000], 2):
        book.active.append([f"c{row}", 7])
        book.active.cell(row, 2).number_format = "#" * length
    book.save("a.xlsx")
    outcome = capped("cost a.xlsx")
    assert (outcome.status, "the plain value stands in" in outcome.err) == (0, True)
    assert [f"(cell B{row})" in outcome.err for row in (2, 3, 4)] == [False, True, True]


@pytest.mark.parametrize("keywords", [5000, 5001])
def test_a_glossary_past_its_limit_is_named_and_the_card_still_prints(capped, keywords):
    write("words.csv", "keyword,text\n" + "".join(f"K{number},Means {number}.\n" for number in range(keywords)))
    write("cards.yaml", "- {name: a, text: Has K4999.}")
    outcome = capped(f"render cards.yaml --game {game('print: {glossary: words.csv}')} -o a.html")
    assert (outcome.status, "5,000 keywords" in outcome.err) == (0, keywords > 5000)
    assert ("Means 4999." in printed_words("a.html")) == (keywords == 5000)


@pytest.mark.parametrize("letters", [60, 61])
def test_a_keyword_past_its_limit_is_named_at_its_row(capped, letters):
    write("words.csv", f"keyword,text\n{'K' * letters},Means much.\n")
    write("cards.yaml", f"- {{name: a, text: Has {'K' * letters} twice.}}")
    outcome = capped(f"render cards.yaml --game {game('print: {glossary: words.csv}')} -o a.html")
    assert (outcome.status, "words.csv:2" in outcome.err) == (0, letters > 60)
    assert ("Means much." in printed_words("a.html")) == (letters == 60)


def test_a_huge_image_is_named_and_the_card_still_prints(capped):
    write("art.png", huge_png())
    outcome = capped(f"render {write('cards.yaml', '- {name: a, image: art.png}')} -o a.html")
    assert outcome.status == 0
    assert "64 million pixels" in outcome.err


def test_the_largest_image_that_is_allowed_fits_in_memory(capped):
    Image.new("RGBA", (8000, 8000), "#ff000080").save("art.png", compress_level=1)
    outcome = capped(f"render {write('cards.yaml', '- {name: a, image: art.png}')} -o a.html")
    assert (outcome.status, "warning" in outcome.err) == (0, False)


def test_a_very_long_text_is_cut_off_with_a_warning(capped):
    write("cards.yaml", f"- {{name: a, text: {'word ' * 1_000_000}}}")
    outcome = capped("render cards.yaml -o a.html")
    assert outcome.status == 0
    assert "cut off" in outcome.err


def test_pools_that_name_one_another_are_read_once_even_through_links(capped):
    for name in ("here", "there"):
        Path(name).symlink_to(".")
    write("pool.yaml", "pool: [here/pool.yaml, there/pool.yaml]\ncards: [{name: a, text: b}]")
    write("cards.yaml", "pool: pool.yaml\ncards: [a]")
    game()
    assert capped(DECK).status == 0


def test_a_pattern_that_would_backtrack_for_years_is_answered(capped):
    game("fields: {code: {pattern: '^(a+)+$'}}")
    write("cards.yaml", f"- {{code: {'a' * 60}}}\n- {{code: {'a' * 60}b}}")
    assert [line[:13] for line in capped(POOL).out.splitlines() if "invalid-field" in line] == ["cards.yaml:2:"]


def test_a_repeat_is_found_among_many_items(capped):
    game("fields: {parts: {type: array, uniqueItems: true}}")
    write("cards.yaml", f"- parts: [{''.join(f'{{a: {number}}}, ' for number in range(20_000))}{{a: 19999}}]")
    assert "the same thing twice" in capped(POOL).out


def test_aliases_in_a_cell_are_not_expanded(capped):
    game("fields: {parts: {type: object}}")
    write("cards.csv", "name,parts\n" + "".join(f'c{number},"{{a{number}: {aliases(19)}}}"\n' for number in range(200)))
    assert "(200 errors)" in capped(TABLE).out


def test_a_million_blank_rows_and_many_rows_of_totals_are_passed_over(capped):
    game("fields: {a: {type: integer}}")
    write("cards.csv", "name,a\n" + "x,1\ny,2\nTotal,3\n" * 5000 + ",\n" * 1_000_000)
    assert "(5,000 warnings)" in capped(TABLE).out


def test_the_solver_and_the_pdf_engine_work_in_that_memory(capped):
    assert capped(f"fix {DECKS}/dice-duel/broken.yaml -o fixed.yaml").status == 0
    assert capped("render fixed.yaml -o a.pdf").status == 0
