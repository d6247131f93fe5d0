"""Images for a named print shop, one card a page, and VirtualTabletop."""

import io
import json
import zipfile
import zlib
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

import deckwright
from deckwright import DeckwrightError
from render.pictures import images_of, plain, share
from support import STARTERS, found, game, write


@pytest.mark.parametrize(
    ("shop", "size", "pixels"),
    [
        ("game-crafter", None, (825, 1125)),
        ("game-crafter", "bridge", (750, 1125)),
        ("game-crafter", "tarot", (900, 1500)),
        ("game-crafter", "mini", (600, 825)),
        ("mpc", "poker", (822, 1122)),
        ("mpc", "bridge", (747, 1122)),
        ("mpc", "tarot", (897, 1497)),
        ("mpc", "mini", (597, 822)),
        ("mpc", "3.5x2.5in", (822, 1122)),
    ],
)
def test_a_shop_gets_its_exact_pixels_with_colour_to_the_edge(shop, size, pixels):
    (image,) = images_of(write("cards.csv", "name,cost\nAnt,1"), shop=shop, size=size).values()
    corners = [image.getpixel((x, y)) for x in (0, image.width - 1) for y in (0, image.height - 1)]
    assert (image.size, max(map(max, corners)) < 130) == (pixels, True)


def test_the_top_of_a_turned_back_is_behind_the_top_of_its_front():
    face = write("face.html", '<svg class="drawing" viewBox="{{ view_box }}">{{ rect(0, 0, W, 9, "red") }}</svg>')
    rules = game("print: {template: face.html, back: {template: face.html}}")
    images = images_of(write("deck.txt", "Ant"), game=rules, shop="mpc", size="88x63", backs="long-edge")
    assert (face, images["ant"].getpixel((760, 500)), images["back"].getpixel((60, 500))) == (face, *[(255, 0, 0)] * 2)


@pytest.mark.parametrize(("left", "expected"), [(2.2, [("safe-zone", 2)]), (3.3, [])])
def test_text_near_the_cut_is_named(left, expected):
    face = write("face.html", f'{{{{ label(card.name, {left}, 20, 50, 8, 10, align="left") }}}}')
    report = deckwright.render_cards(write("cards.csv", "name\nAnt"), "out", shop="game-crafter", template=face)
    assert found(report) == expected


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"shop": "mpc", "size": "70x70"}, "no card of 70 x 70 mm"),
        ({"shop": "mpc", "bleed": 2}, "--bleed"),
        ({"shop": "mpc", "to": "tts"}, "--to tts"),
        ({"shop": "mcp"}, "mpc"),
        ({"to": "vtt"}, r"\.vtt"),
        ({"paper": "card", "backs": "fold"}, "--backs fold"),
    ],
)
def test_options_that_do_not_go_together(options, words):
    with pytest.raises(DeckwrightError, match=words):
        deckwright.render_cards(write("deck.txt", "Ant"), "out", **options)


def test_the_image_of_a_renamed_card_is_moved_aside_and_nothing_else_is():
    def render(name, cards, **options):
        return deckwright.render_cards(write(name, cards), "shop", to="png", size="30x40", **options)

    plain("shop/logo.png", "red")
    render("other.txt", "Owl")
    render("cards.txt", "Ant\nBee")
    old = Path("shop/bee.png").read_bytes()
    render("cards.txt", "Ant\nWasp", only="Wasp")
    assert Path("shop/bee.png").exists()
    report = render("cards.txt", "Ant\nWasp")
    assert sorted(path.stem for path in Path("shop").glob("*.png")) == ["ant", "logo", "owl", "wasp"]
    assert (Path("shop/no-longer-used/bee.png").read_bytes(), "bee.png" in report.notes[-1]) == (old, True)


def test_one_card_a_page_with_its_boxes(engine):
    rules = game("print: {layouts: {big: {where: card.name == 'Bee', size: tarot}}}")
    options = {"game": rules, "paper": "card", "bleed": 3, "backs": "long-edge", "engine": engine}
    assert deckwright.render_cards(write("cards.csv", "name,count\nAnt,2\nBee,1"), "out.pdf", **options).pages == 6
    pages = list(pypdfium2.PdfDocument("out.pdf"))
    for page, (width, height) in zip(pages, [(63, 88)] * 4 + [(69.85, 120.65)] * 2, strict=True):
        left, foot = page.get_mediabox()[:2]
        trim, bleed = (
            [(edge - (left, foot)[at % 2]) * 25.4 / 72 for at, edge in enumerate(box)]
            for box in (page.get_trimbox(), page.get_bleedbox())
        )
        assert trim + bleed == pytest.approx([3, 3, width + 3, height + 3, 0, 0, width + 6, height + 6], abs=0.01)
        image = page.render(scale=2).to_pil().convert("L")
        assert max(image.getpixel((x, y)) for x in (1, image.width - 2) for y in (1, image.height - 2)) < 130
    assert ["Ant" in page.get_textpage().get_text_range() for page in pages] == [True, False] * 2 + [False] * 2


def table(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("0.json")), {f"/{name}": archive.read(name) for name in archive.namelist()}


def test_a_virtual_table_has_each_deck_shuffled_with_its_images(run):
    plain("art/red.png", "red")
    write("cards.csv", "name,cost,count,section\nRed,1,10,\nPlain,1,10,\nBoss,1,1,leader")
    assert run("render cards.csv --to vtt").out.startswith("Wrote cards.vtt: 21 cards.")
    assert run("render cards.csv -o cards.vtt").status == 0
    widgets, files = table("cards.vtt")
    assert widgets.pop("_meta")["version"] == 11
    assert all(widget["id"] == key and widget.get("parent", key) in widgets for key, widget in widgets.items())
    cards = sorted((each for each in widgets.values() if each["type"] == "card"), key=lambda each: each["z"])
    kinds = [(card["deck"], widgets[card["deck"]]["cardTypes"][card["cardType"]]) for card in cards]
    names = [kind["name"] for deck, kind in kinds if deck == "deck1"]
    assert (Counter(names), names in (sorted(names), sorted(names)[::-1])) == ({"Red": 10, "Plain": 10}, False)
    for _, kind in kinds:
        for address in (kind["image"], kind["back"]):
            check = zlib.crc32(files[address])
            assert address == f"/assets/{check - 2**32 * (check >= 2**31)}_{len(files[address])}"
    reds = {kind["name"]: share(Image.open(io.BytesIO(files[kind["image"]])), "red") > 0.2 for _, kind in kinds}
    assert reds == {"Red": True, "Plain": False, "Boss": False}
    holders = [key for key, each in widgets.items() if each["type"] == "holder"]
    assert (len(holders), widgets["hand"]["childrenPerOwner"]) == (1 + 2 * 2, True)


def test_many_decks_all_fit_on_the_table():
    decks = [write(f"deck{number}.txt", "Ant") for number in range(20)]
    deckwright.render_cards(decks, "out.vtt", size="tarot")
    boxes = [
        (each["x"], each["y"], each["x"] + each["width"], each["y"] + each["height"])
        for each in table("out.vtt")[0].values()
        if each.get("type") in ("holder", "button")
    ]
    assert all(right <= 1600 and foot <= 1000 for _, _, right, foot in boxes)
    assert not [(a, b) for a in boxes for b in boxes if a < b and b[0] < a[2] and b[1] < a[3] and a[1] < b[3]]


def test_somebody_elses_table_is_not_replaced(run):
    with zipfile.ZipFile("cards.vtt", "w") as archive:
        archive.writestr("0.json", "{}")
    assert run("render", write("cards.txt", "Ant"), "--to", "vtt").status == 2


@pytest.mark.parametrize("size", ["poker", "bridge", "mini"])
def test_the_built_in_faces_keep_their_text_in_the_safe_zone(size, monkeypatch):
    monkeypatch.setattr("deckwright.render.exports.png.Rasteriser.files", lambda self, faces: {})
    options = {"shop": "game-crafter", "size": size, "unique": True, "backs": "long-edge"}
    sheet = write("cards.csv", "id,name,type,cost,power,text\n1,A long name for a card,Beast,12,3,Go.")
    reports = [deckwright.render_cards(STARTERS, "out", **options)]
    reports += [
        deckwright.render_cards(sheet, "out", template=face, **options) for face in ("general", "minimal", "full-art")
    ]
    assert [each.message for report in reports for each in report.findings if each.rule == "safe-zone"] == []
