"""What a card says: markup, fonts, keywords, costs in resources, and fields that go together."""

import re
from pathlib import Path

import pypdfium2
import pytest
import yaml

import deckwright
from render.pictures import block_font, styled_lines, svg
from render.test_sheets import OVERFLOWS, SIZES_IN_POINTS, show
from support import found, game, printed_words, write


def words_of(cards, rules=None, **options):
    report = deckwright.render_cards(write("cards.csv", cards), "out.html", game=rules and game(rules), **options)
    assert [finding for finding in report.findings if finding.rule != "missing-glyph"] == []
    return printed_words("out.html").partition(" 50 mm")[0]


def html():
    return Path("out.html").read_text("utf-8").partition("<main>")[2]


def symbols():
    return re.findall(r'aria-label="([^"]*)"', html())


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("A */* and a */*.", "A */* and a */*."),
        ("It is *+1/*+1", "It is *+1/*+1"),
        (r"\*Once\* *only*", "*Once* <i>only</i>"),
        ("<b>Go</b> <I>on</I> <u>x</u>", "<b>Go </b><i>on </i>&lt;u&gt;x&lt;/u&gt;"),
        (r"a<br>b<br />c\nd", "a|b|c|d"),
        ("<b>a<br>b</b>", "<b>a</b>|<b>b</b>"),
    ],
)
def test_markup(text, printed):
    words_of(f"name,text\nA,{text}")
    assert "|".join(styled_lines("out.html")) == printed


def test_text_is_replaced_once_and_longest_first():
    svg("icons/noise.svg", '<circle r="40"/>')
    words_of("name,text\nA,a%nb 🔊\ufe0f %n2 x", 'print: {replace: {"%n": "\\n", "%n2": x, x: y, 🔊: "{noise}"}}')
    assert styled_lines("out.html") == ["a", "b {noise} x y"]


def test_chinese_wraps_at_full_size(page):
    words_of("name,cost,text\nA,1," + "抽两张牌，" * 6)
    show(page, "out.html")
    assert (min(page.evaluate(SIZES_IN_POINTS, ".text")) > 7.99, page.evaluate(OVERFLOWS)) == (True, [])


def test_hebrew_runs_from_the_right(engine):
    deckwright.render_cards(write("cards.csv", "name,text\nA,אם Ace בא Bob\nB,If Cid"), "out.pdf", engine=engine)
    text = pypdfium2.PdfDocument("out.pdf")[0].get_textpage()
    ace, bob, cid = (text.get_charbox(text.search(word).get_next()[0])[0] / 72 * 25.4 for word in ("Ace", "Bob", "Cid"))
    # The first card reaches from 10.5 to 73.5 mm, and the second on from there.
    assert 42 < bob < ace < 73.5 < cid < 105


def test_many_short_lines_are_all_printed():
    steps = "\n".join(f"Step {number}" for number in range(30))
    assert "Step 28 / Step 29" in words_of(f'name,cost,attack,text\nA,1,2,"{steps}"')


LONG = "Draw two cards and then discard one of them at random. " * 3


@pytest.mark.parametrize(
    ("rules", "template"),
    [
        ("print: {font: wide.ttf}", None),
        (
            "",
            "<style>@font-face { font-family: 'Very Wide'; src: url(wide.ttf) }"
            ".text { font-family: Very Wide }</style>{{ text(card.text, 5, 5, 53, 60) }}",
        ),
        (
            "",
            "{{ text(card.text, 5, 5, 53, 60, font='wide.ttf') }}"
            "{{ label(card.name, 5, 70, 20, 8, 20, font='wide.ttf') }}",
        ),
    ],
    ids=["key", "css", "argument"],
)
def test_text_is_fitted_in_the_font_that_prints(page, rules, template):
    block_font("wide.ttf", "Wide", 1100)
    words_of(f"name,cost,text\nWide Name,1,{LONG}", rules, template=template and write("face.html", template))
    show(page, "out.html")
    width = page.evaluate("""() => { const run = document.querySelector('.text text');
        return run.getSubStringLength(0, 4) / parseFloat(getComputedStyle(run).fontSize) }""")
    assert (width, page.evaluate(OVERFLOWS)) == (pytest.approx(4 * 1.1, abs=0.05), [])


def test_the_bold_beside_a_font_is_used_and_missing_letters_are_named():
    block_font("fonts/Slab-Regular.ttf", "SlabPlain", 500)
    block_font("fonts/Slab-Bold.ttf", "SlabHeavy", 600)
    cards = write("cards.csv", "name,text\nA,**Go** on\nB,Stop!\n")
    (finding,) = deckwright.render_cards(cards, "out.pdf", font="fonts/Slab-Regular.ttf").findings
    assert (finding.rule, finding.message) == ("missing-glyph", "B: SlabPlain has no !.")
    assert b"SlabHeavy" in Path("out.pdf").read_bytes()


@pytest.mark.parametrize("content", [b"SECRET", b"\0\1\0\0 broken", None])
def test_a_bad_font_gets_a_finding_and_the_cards_print(content):
    if content:
        write("a.ttf", content)
    report = deckwright.render_cards(write("cards.csv", "name\nA"), "out.html", game=game("print:\n  font: a.ttf"))
    assert (found(report), report.cards) == ([("font", 4)], 1)


KEYWORDS = "fields: {keywords: {type: array}}\nprint: {glossary: words.csv}"


def test_keywords_get_their_reminders_once():
    write(
        "words.csv",
        "Keyword,Reminder,Icon\nFlying,Only flyers block it.,bird\nArmor N,Takes N less.,\nGuard,Goes first.,\n",
    )
    words = words_of('name,keywords,text\nA,"flying, Armor 2, Odd",Flying critters gain Guard and guard you.', KEYWORDS)
    assert words.replace("\xa0", "").endswith(
        "flying (Only flyers block it.) Armor 2 (Takes 2 less.) Odd "
        "Flying critters gain Guard and guard you. Guard (Goes first.)"
    )
    assert symbols() == ["flying"]


@pytest.mark.parametrize("header", ["Keyword,Keyword_de,Text,Text_de", "Keyword,Keyword (DE),Reminder,Reminder (DE)"])
def test_reminders_are_in_the_cards_language(header):
    write("words.csv", f"{header}\nSwift,Flink,Goes first.,Geht vor.\nGuard,Wache,Blocks.,Blockt.\n")
    cards = write("cards.csv", "name,keywords,text,text_de\nA,Guard,It is Swift.,Es ist Flink.")
    deckwright.render_cards(cards, "de.html", game=game(KEYWORDS), language="de")
    assert "Guard (Blockt.) Es ist Flink. Flink (Geht vor.)" in printed_words("de.html")
    deckwright.render_cards(cards, "en.html", game=game(KEYWORDS))
    assert "Guard (Blocks.) It is Swift. Swift (Goes first.)" in printed_words("en.html")


@pytest.mark.parametrize(
    ("table", "place"),
    [
        ("Keyword,Text\n,Lost words\nA,b\n", ("words.csv", 2)),
        ("Text,Icon\nSECRET,x\n", ("game.yaml", 4)),
        (None, ("game.yaml", 4)),
    ],
)
def test_a_bad_glossary_gets_a_finding_and_the_cards_print(table, place):
    if table:
        write("words.csv", table)
    report = deckwright.render_cards(write("cards.csv", "name\nA"), "out.html", game=game(KEYWORDS))
    assert ([(each.rule, each.file, each.line) for each in report.findings], report.cards) == (
        [("glossary", *place)],
        1,
    )
    assert "SECRET" not in str(report.findings[0])


def test_the_words_of_a_list_field_print():
    rules = 'fields: {keywords: {type: array, words: {Flying: "**Flying** (high)"}}}'
    assert words_of('name,keywords\nA,"Flying, Odd"', rules).endswith("Flying (high) Odd")


@pytest.mark.parametrize(
    ("cost", "expected", "words"),
    [
        ("{fire}{fire}{water}", ["fire", "fire", "water"], ""),
        ("2{fire}", ["fire", "fire"], ""),
        ("{2}{fire}", ["fire"], "2"),
        ("7 bones", ["bones"], "7"),
        ("2 zorb", [], "2 zorb"),
    ],
)
def test_resources_print_as_symbols(cost, expected, words):
    svg("icons/bone.svg", '<circle r="40"/>')
    assert (words_of(f"name,cost\nA,{cost}"), symbols()) == (f"{words} A".strip(), expected)


@pytest.mark.parametrize("rules", [None, "fields: {gain: {enum: [Wood, Ore]}, pay: {enum: [Wood, Ore]}}"])
def test_rows_that_differ_never_print_alike(rules):
    rows = "".join(f"A{n},{kind},\nB{n},,{kind}\n" for n in range(3) for kind in ("Wood", "Ore")[n % 2 :][:1])
    words = words_of(f"name,gain,pay\n{rows}", rules)
    assert ("Gain: Wood" in words, "Pay: Wood" in words) == (True, True)


def test_a_field_that_a_formula_gives_prints_and_counts():
    rules = "fields: {wood: {type: integer}, vp: {type: integer, equals: card.wood * 2}}\n"
    rules += "rules: {vp: {sum: card.vp, max: 9}}"
    assert words_of("name,wood,vp\nHut,1,2\nHall,2,\n", rules).endswith("Hall 2 Wood 4 Vp")
    assert deckwright.validate_deck("cards.csv", game="game.yaml").totals == {"vp": 6}


BONUSES = "name,bonus1_num,bonus1_type,bonus2_num,bonus2_type,Ability Name,Ability Text\n"
BONUSES += "A,2,Zorb,1,Quux,Hop,Move one.\nB,3,Zorb,,,,\n"


def test_plain_cases_of_columns_that_go_together_are_guessed():
    words = words_of(BONUSES)
    assert all(part in words for part in ("Bonus: 2 Zorb Bonus: 1 Quux Hop: Move one.", "B Bonus: 3 Zorb"))
    assert not re.search("(?i)num|type|ability", words)


def test_a_pattern_says_which_columns_go_together():
    fields = ", ".join(f"{name}: {{}}" for name in BONUSES.partition("\n")[0].split(",")[1:])
    groups = '["+{bonus#_num} {bonus#_type} (#)", "{Ability Name}[ means {Ability Text}]"]'
    words = words_of(BONUSES, f"fields: {{{fields}}}\nprint: {{groups: {groups}}}")
    assert words == "A +2 Zorb (1) +1 Quux (2) Hop means Move one. B +3 Zorb (1)"


def test_a_new_game_names_what_lies_beside_the_sheet():
    svg("game/Art/ant.svg", '<circle r="40"/>')
    svg("game/icons/noise.svg", '<circle r="40"/>')
    write("game/keywords.csv", "Keyword,Text\nGuard,Goes first.\n")
    deckwright.new_game("rules/game.yaml", from_cards=write("game/cards.csv", "name,text\nAnt,Guard\n"))
    keys = yaml.safe_load(Path("rules/game.yaml").read_text("utf-8"))["print"]
    assert [keys["art"], keys["icons"], keys["glossary"]] == ["../game/Art", "../game/icons", "../game/keywords.csv"]
    assert deckwright.render_cards("game/cards.csv", "out.html", game="rules/game.yaml").findings == []
    assert "Guard (Goes first.)" in printed_words("out.html")
