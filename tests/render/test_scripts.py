"""Other scripts than Latin, and the fonts that stand in for them."""

import io
import random
from pathlib import Path

import pypdfium2
import pytest
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.ttLib import TTFont

import deckwright
from deckwright.render.drawing.marks import Box, Group
from deckwright.render.faces.text import fonts, shaping
from deckwright.render.faces.text.block import MM_PER_POINT
from deckwright.render.faces.text.fonts import Style
from deckwright.render.faces.text.lettering import Lettering
from deckwright.render.faces.text.shaping import Typesetting
from render.pictures import block_font, images_of, share
from support import found, write


@pytest.fixture(autouse=True)
def only_these_fonts(monkeypatch):
    """The computer has just the fonts that a test puts in `fonts`."""
    monkeypatch.setattr(fonts, "font_files", lambda: sorted(Path("fonts").glob("*")))
    forget_fonts()
    yield
    forget_fonts()


def forget_fonts():
    for each in (fonts._installed, fonts._ranked, fonts.stand_in, shaping._word):
        each.cache_clear()


def set_in_lines(text, ems=100):
    block = Lettering(None, None).rich(text, Typesetting(Style(), "#000000", is_prose=True))
    return block.placed(Box(0, 0, ems, 999), 1 / MM_PER_POINT, "left", "top", lambda *_: Group(()))


def test_brackets_and_numbers_keep_their_places_among_hebrew():
    block_font("fonts/a.ttf", "Hebrew", 500, "אבגד")
    (line,) = set_in_lines("אב one (two) 12 גד!").lines
    from_the_left = [(run.text.strip(), run.is_right_to_left) for run in sorted(line, key=lambda run: run.x)]
    assert [each for each in from_the_left if each[0]] == [
        ("!", True),
        ("גד", True),
        ("one (two) 12", False),
        ("אב", True),
    ]
    assert line[0].x + line[0].width == pytest.approx(100)


def test_arabic_letters_take_their_joined_forms():
    font = TTFont(block_font("fonts/a.ttf", "Arabic", 500, "بxy"))
    rules = (
        "languagesystem arab dflt; feature init { sub g1576 by g120; } init; feature fina { sub g1576 by g121; } fina;"
    )
    addOpenTypeFeaturesFromString(font, rules)
    font["hmtx"]["g120"], font["hmtx"]["g121"] = (300, 0), (1100, 0)
    font.save("fonts/a.ttf")
    assert [line[0].width for line in set_in_lines("ب\nببب").lines] == pytest.approx([0.5, 0.3 + 0.5 + 1.1])


def test_a_line_of_japanese_starts_with_no_punctuation():
    block_font("fonts/a.ttf", "Square", 1000, "あいう。「」")
    lines = ["".join(run.text for run in line) for line in set_in_lines("あいう。あ「い」う", 3).lines]
    assert lines == ["あい", "う。あ", "「い」", "う"]


def test_japanese_and_chinese_get_their_own_forms():
    for region in ("JP", "SC"):
        block_font(f"fonts/{region}.ttf", f"Sans {region}", 1000, "骨の")
    assert [line[0].pen.font.name for line in set_in_lines("骨の\n骨").lines] == ["Sans JP", "Sans SC"]


def test_a_font_that_stands_in_is_named_and_embedded():
    block_font("fonts/a.ttf", "Dragonhand", 1000, "龍")
    write("fonts/broken.ttf", b"\0\1\0\0 broken")
    one, other = deckwright.render_cards(write("cards.csv", "name,text\nA,龍\nB,虎"), "out.pdf").findings
    assert ("Dragonhand" in one.hint, "No font on this computer has 虎" in other.hint) == (True, True)
    assert b"+Dragonhand" in Path("out.pdf").read_bytes()
    assert "龍" in pypdfium2.PdfDocument("out.pdf")[0].get_textpage().get_text_range()


def test_an_emoji_is_in_colour_and_can_be_copied():
    builder = FontBuilder(font=TTFont(block_font("fonts/a.ttf", "Emoji", 1000, "🔥x")))
    builder.setupCOLR({"g128293": [("g120", 0)]})
    builder.setupCPAL([[(0, 1, 0, 1)]])
    builder.save("fonts/a.ttf")
    cards = write("cards.csv", "name\nHot 🔥\n")
    # A block of 0.9 by 0.7 ems at 17 pt, on a card of 63 by 88 mm.
    assert share(images_of(cards)["hot"], "lime") == pytest.approx(0.9 * 0.7 * 6**2 / 63 / 88, rel=0.1)
    deckwright.render_cards(cards, "out.pdf")
    assert "🔥" in pypdfium2.PdfDocument("out.pdf")[0].get_textpage().get_text_range()


def test_no_line_is_too_wide_and_no_letter_is_lost():
    block_font("fonts/a.ttf", "Other", 900, "אבあ。ก่เ")
    generator = random.Random(1)
    for _ in range(150):
        text = "".join(generator.choices("aW- (1אבあ。ก่เ\u200b\u200d\u0301🔥", k=generator.randint(1, 40))) + "a"
        ems = generator.uniform(4, 15)
        runs = [run for line in set_in_lines(text, ems).lines for run in line]
        assert "".join(run.text for run in runs).replace(" ", "") == text.replace(" ", "")
        assert all(run.x > -1e-6 and run.x + run.width < ems + 1e-5 for run in runs), text


@pytest.mark.parametrize("flavor", [None, "woff2"])
def test_a_damaged_font_never_stops_the_cards(real_processes, flavor):
    font, generator = TTFont(block_font("a.ttf", "Block", 500)), random.Random(2)
    font.flavor = flavor
    font.save(whole := io.BytesIO())
    for _ in range(2 if flavor else 40):
        data = bytearray(whole.getvalue())
        for _ in range(12):
            data[generator.randrange(4, len(data))] = generator.randrange(256)
        report = deckwright.render_cards(write("cards.csv", "name\nAnt"), "out.pdf", font=write("a.ttf", bytes(data)))
        assert (report.cards, {rule for rule, _ in found(report)} - {"font", "missing-glyph", "text-fit"}) == (1, set())
