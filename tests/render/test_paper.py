"""PDFs from both engines, read back as pixels."""

import colorsys
import json
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageStat

import deckwright
from deckwright import DeckwrightError
from render.pictures import where_it_is
from support import DECKS, game, write

DOTS_PER_MM = 10
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
# Far apart, so that each card can be found by its colour alone.
COLORS = ["#ff0000", "#00c000", "#0000ff", "#ff00ff", "#00c0c0"]


def pixels(path, page=0, dots_per_mm=DOTS_PER_MM):
    return pypdfium2.PdfDocument(path)[page].render(scale=dots_per_mm * 25.4 / 72).to_pil().convert("RGB")


def page_sizes(path):
    return [tuple(points * 25.4 / 72 for points in page.get_size()) for page in pypdfium2.PdfDocument(path)]


def extent(image, color, near):
    """Left, top, right and bottom in millimetres of what has a colour, in and around a box."""
    corners = [round((edge + room) * DOTS_PER_MM) for edge, room in zip(near, (-2, -2, 2, 2), strict=True)]
    edges = where_it_is(image.crop(corners), color, 39).getbbox()
    return [(edge + start) / DOTS_PER_MM for edge, start in zip(edges, corners[:2] * 2, strict=True)]


def frame_color(image, x, y, dots_per_mm=DOTS_PER_MM):
    hue, saturation, _ = colorsys.rgb_to_hsv(*image.getpixel((round(x * dots_per_mm), round(y * dots_per_mm))))
    return "grey" if saturation < 0.03 else {0: "red", 2: "green", 3: "blue", 4: "blue", 6: "red"}.get(round(hue * 6))


@pytest.fixture
def swatches():
    """Five cards. Each back is one flat colour, with a black square at its top left."""
    for number, color in enumerate(COLORS):
        back = Image.new("RGB", (630, 880), color)
        back.paste("black", (100, 100, 200, 200))
        back.save(f"{number}.png")
    images = ", ".join(f"{number}: {number}.png" for number in range(5))
    ruleset = game(f"fields: {{n: {{type: integer}}}}\nprint: {{stats: [n], back: {{by: n, images: {{{images}}}}}}}")
    return {
        "files": write("cards.csv", "name,n\n" + "".join(f"Card {number},{number}\n" for number in range(5))),
        "game": ruleset,
    }


@pytest.mark.parametrize("paper", PAPERS)
def test_a_browser_prints_nine_coloured_cards_with_backgrounds_off(page, paper):
    deckwright.render_cards(sorted((DECKS / "dice-duel").glob("[et]*.yaml")), "out.html", paper=paper)
    page.goto(Path("out.html").resolve().as_uri())
    page.pdf(path="out.pdf", print_background=False, prefer_css_page_size=True)
    assert page_sizes("out.pdf") == [pytest.approx(PAPERS[paper], abs=0.4)] * 2
    image, (width, height) = pixels("out.pdf"), PAPERS[paper]
    left, top = (width - 3 * 63) / 2, (height - 3 * 88) / 2
    expected = ["red", "red", "red", "blue", "green", "grey", "blue", "green", "green"]
    for index, color in enumerate(expected):
        x, y = left + index % 3 * 63, top + index // 3 * 88
        inside = [(x + 0.5, y + 44), (x + 62.5, y + 44), (x + 31, y + 0.5), (x + 31, y + 87.5)]
        assert {frame_color(image, *point) for point in inside} == {color}


@pytest.mark.parametrize(
    ("paper", "size", "card"), [("a4", "standard", (63, 88)), ("letter", "tarot", (69.85, 120.65))]
)
def test_sizes_colours_and_real_text(engine, paper, size, card):
    deckwright.render_cards(
        DECKS / "dice-duel" / "ember-pack.yaml", "out.pdf", paper=paper, size=size, only="Tin Knight", engine=engine
    )
    assert page_sizes("out.pdf") == [pytest.approx(PAPERS[paper], abs=0.4)]
    # Where most words run up the margin, the reader takes each letter of the card for a line.
    assert "TinKnight" in "".join(pypdfium2.PdfDocument("out.pdf")[0].get_textpage().get_text_range().split())
    fine = 16
    image = pixels("out.pdf", 0, fine)
    left, top = (PAPERS[paper][0] - 3 * 63) / 2, (PAPERS[paper][1] - 3 * 88) / 2
    if size == "tarot":
        left, top = (215.9 - 2 * 69.85) / 2, (279.4 - 2 * 120.65) / 2
    across = image.crop((0, round((top + 40) * fine), 180 * fine, round((top + 40) * fine) + 1))
    down = image.crop((round((left + 30) * fine), 0, round((left + 30) * fine) + 1, 200 * fine))
    dark = [strip.convert("L").point(lambda level: 255 * (level < 180)).getbbox() for strip in (across, down)]
    assert [(dark[0][2] - dark[0][0]) / fine, (dark[1][3] - dark[1][1]) / fine] == pytest.approx(card, abs=0.2)
    if size == "standard":
        # A neutral card's frame is grey, and its attacks keep their colours.
        assert [frame_color(image, left + x, top + 63, fine) for x in (1.5, 6.5, 24.5, 42.5)] == [
            "grey",
            "green",
            "red",
            "blue",
        ]


@pytest.mark.parametrize(
    ("backs", "size", "mirrors_across"),
    [
        ("long-edge", "standard", True),
        ("short-edge", "standard", False),
        ("long-edge", "88x63", False),
        ("short-edge", "88x63", True),
    ],
)
def test_every_back_is_behind_its_front(engine, swatches, backs, size, mirrors_across):
    deckwright.render_cards(
        output="out.pdf", backs=backs, size=size, gap=2, back_offset=(1.5, -1), engine=engine, **swatches
    )
    is_portrait = size == "standard"
    (width, height), (across, down) = ((210, 297), (63, 88)) if is_portrait else ((297, 210), (88, 63))
    assert page_sizes("out.pdf") == [pytest.approx((width, height), abs=0.4)] * 2
    text, image = pypdfium2.PdfDocument("out.pdf")[0].get_textpage(), pixels("out.pdf", 1)
    for number, color in enumerate(COLORS):
        x = (width - 3 * across - 4) / 2 + number % 3 * (across + 2)
        y = (height - 3 * down - 4) / 2 + number // 3 * (down + 2)
        front = [length * 72 / 25.4 for length in (x, height - y - down, x + across, height - y)]
        assert f"Card{number}" in "".join(text.get_text_bounded(*front).split())
        x, y = (width - x - across, y) if mirrors_across else (x, height - y - down)
        x, y = x + 1.5, y - 1
        card = [x, y, x + across, y + down]
        assert extent(image, color, card) == pytest.approx(card, abs=0.2)
        if is_portrait:
            square = (x + 15, y + 15) if mirrors_across else (x + across - 15, y + down - 15)
            assert image.getpixel(tuple(round(mm * DOTS_PER_MM) for mm in square)) == (0, 0, 0)


def test_folding_puts_each_back_opposite_its_front(page, swatches):
    deckwright.render_cards(output="out.html", backs="fold", **swatches)
    page.goto(Path("out.html").resolve().as_uri())
    middle = page.locator(".page").first.bounding_box()
    for number in range(5):
        front, back = (
            page.locator(f'[data-face={side}][data-name="Card {number}"]').bounding_box() for side in ("front", "back")
        )
        assert front["y"] == back["y"]
        assert (front["x"] + front["width"] + back["x"]) / 2 == pytest.approx(
            middle["x"] + middle["width"] / 2, abs=0.5
        )


@pytest.mark.parametrize(
    ("options", "per_page"),
    [
        ({"size": "poker"}, 9),
        ({"size": "poker", "paper": "letter"}, 9),
        ({"size": "poker", "bleed": 3.175}, 8),
        ({"size": "poker", "bleed": 3.175, "paper": "letter"}, 6),
        ({"size": "mini"}, 16),
        ({"size": "tarot"}, 4),
        ({"gap": 10}, 8),
        ({"backs": "fold"}, 4),
    ],
)
def test_the_grid_holds_as_many_as_fit(options, per_page):
    assert deckwright.render_cards(write("deck.txt", "144 Fox"), "out.html", **options).pages == 144 // per_page


def test_a_long_job_is_in_order():
    deckwright.render_cards(write("deck.txt", "".join(f"Fox number {number}\n" for number in range(270))), "out.pdf")
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("out.pdf")]
    assert [f"number {9 * index + 8}" in " ".join(text.split()) for index, text in enumerate(pages)] == [True] * 30


def test_calibration_comes_first_and_ink_saver_saves_ink():
    deck = DECKS / "energy-clash" / "deep-roots.yaml"
    deckwright.render_cards(deck, "full.pdf", unique=True, calibration=True)
    deckwright.render_cards(deck, "saver.pdf", unique=True, ink_saver=True)
    assert "--back-offset" in pypdfium2.PdfDocument("full.pdf")[1].get_textpage().get_text_range()
    full, saver = (
        255 - ImageStat.Stat(pixels(name, page, 3).convert("L")).mean[0]
        for name, page in (("full.pdf", 2), ("saver.pdf", 0))
    )
    assert saver < full / 4


def test_only_the_browser_engine_needs_a_browser(monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_BROWSER", "no-such-browser")
    assert deckwright.render_cards(write("deck.txt", "Fox"), "out.pdf").pages == 1
    with pytest.raises(DeckwrightError, match=r"no browser.*Chrome"):
        deckwright.render_cards("deck.txt", "out.pdf", engine="browser")


def test_images_for_a_print_shop(engine):
    cards = write("cards.csv", "id,name,count\n1,../Fire // Ice,1\n2,fire ice,3\n3,CON,1\n4,???,1")
    report = deckwright.render_cards(cards, "shop", to="png", size="poker", bleed=3.175, engine=engine)
    names = ["fire-ice.png", "fire-ice-2.png", "con-card.png", "card.png", "copies-to-order.csv"]
    assert report.files == [Path("shop", name) for name in names]
    image = Image.open(report.files[0])
    assert (image.size, image.mode, round(image.info["dpi"][0])) == ((825, 1125), "RGB", 300)
    assert all(max(image.getpixel(corner)) < 200 for corner in [(0, 0), (824, 0), (0, 1124), (824, 1124)])
    assert "fire-ice-2.png,fire ice,3" in report.files[-1].read_text("utf-8-sig")


def test_an_export_never_overwrites_the_art_that_it_read():
    Image.new("RGB", (9, 9)).save("fox.png")
    with pytest.raises(DeckwrightError, match="own files"):
        deckwright.render_cards(write("cards.csv", "name,image\nFox,fox.png"), ".", to="png")
    assert Image.open("fox.png").size == (9, 9)


def test_tabletop_simulator():
    rows = "".join(
        f"Card {number},{'red' if number == 71 else 'blue'},{2 if number == 0 else 1},\n" for number in range(72)
    )
    cards = write("deck.csv", f"name,color,count,section\n{rows}Boss,blue,1,leader")
    report = deckwright.render_cards(cards, "tts", to="tts", size="21x29", base_url="https://example.invalid/cards/")
    deck, boss = json.loads(report.files[-1].read_text("utf-8"))["ObjectStates"]
    assert (deck["Name"], boss["Name"], boss["CardID"]) == ("DeckCustom", "Card", 202)
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]] == [100, *range(100, 170), 200, 201]
    assert [
        (sheet["NumWidth"], sheet["NumHeight"], sheet["BackIsHidden"]) for sheet in deck["CustomDeck"].values()
    ] == [(10, 7, True), (3, 2, True)]
    second = Image.open("tts/" + deck["CustomDeck"]["2"]["FaceURL"].removeprefix("https://example.invalid/cards/"))
    red, _, blue = second.getpixel((second.width // 3 + 3, 3))
    assert (second.mode, red > blue) == ("RGB", True)
