"""Art, icons and backs from a designer's own folder."""

import csv
import json
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

import deckwright
from deckwright.model import limits
from render.pictures import block_font, figure, images_of, pages_of, plain, save, share, svg
from support import DECKS, faces, game, write

RED_SQUARE = '<rect width="100" height="100" fill="red"/>'


def test_both_engines_print_the_art_the_icons_the_font_and_the_back(engine):
    svg("art/fox.svg", RED_SQUARE)
    svg(
        "icons/gem.svg", '<rect width="100" height="50" fill="lime"/><rect y="50" width="100" height="50" fill="blue"/>'
    )
    svg("back.svg", '<rect width="100" height="100" fill="magenta"/>')
    block_font("title.ttf", "BlockTitle", 700)
    block_font("text.ttf", "BlockText", 500)
    rules = game("print: {font: {title: title.ttf, text: text.ttf}, back: back.svg}")
    cards = write("cards.csv", "name,text\nFox,Gain {gem}{gem}{gem}.")
    report = deckwright.render_cards(cards, "out.pdf", game=rules, backs="long-edge", engine=engine)
    front, back = pages_of("out.pdf")
    card_share = 63 * 88 / (210 * 297)
    assert report.findings == []
    assert share(front, "red") > card_share / 4
    assert share(front, "lime") > 0 and share(front, "blue") > 0
    assert share(back, "magenta") == pytest.approx(card_share, rel=0.03)
    assert all(name in Path("out.pdf").read_bytes() for name in (b"BlockTitle", b"BlockText"))


def test_art_is_found_by_id_or_name_and_one_line_names_the_rest():
    plain("Images/old_oak.PNG", "red")
    plain("Images/people/elans-fox.jpg", "lime")
    plain("Images/007.png", "blue")
    cards = write("cards.csv", "id,name,cost\nA,Old Oak,1\nB,Élan's Fox!,1\n7,Spy,1\nD,Nobody,1\nE,No One,1\n")
    images = images_of(cards)
    assert [
        share(images[name], color) > 0.3 for name, color in (("old-oak", "red"), ("élans-fox", "lime"), ("spy", "blue"))
    ] == [True] * 3
    notes = deckwright.render_cards(cards, "out.html").notes
    assert notes[-2:] == [
        "Art is taken from Images/, beside the cards.",
        "No art is found for 2 cards: Nobody and No One.",
    ]


def test_an_option_beats_the_key_and_a_pattern_names_the_files():
    plain("mine/card_x1.png", "red")
    plain("other/card_x1.png", "lime")
    rules = game('fields: {code: {type: string}}\nprint: {art: {folder: mine, name: "card_{code}"}, size: tarot}')
    cards = write("cards.csv", "name,code\nFox,X1\n")
    own, chosen = images_of(cards, game=rules)["fox"], images_of(cards, game=rules, art="other", size="poker")["fox"]
    assert (share(own, "red") > 0.3, own.size) == (True, (825, 1425))
    assert (share(chosen, "lime") > 0.3, chosen.size) == (True, (750, 1050))


def test_images_that_deckwright_wrote_are_not_art():
    cards = write("cards.csv", "name,cost\nFox,1\n")
    deckwright.render_cards(cards, "images", to="png")
    deckwright.render_cards(cards, "out.html")
    assert "data:image" not in Path("out.html").read_text("utf-8")
    assert len(deckwright.render_cards(cards, "images", to="png").files) == 1


@pytest.mark.parametrize("face", ["general", "minimal", "full-art"])
def test_all_of_a_figure_shows_and_a_photograph_fills_the_window(face):
    figure("art/clear.png")
    figure("art/scan.png", ground="white")
    photo = Image.effect_noise((400, 1200), 60).convert("RGB")
    photo.paste("red", (0, 200, 400, 400))
    save("art/photo.png", photo)
    images = images_of(write("cards.csv", "name,text\nClear,Hi\nScan,Hi\nPhoto,Hi\n"), template=face)
    for name in ("clear", "scan"):
        assert share(images[name], "red") == pytest.approx(share(images[name], "lime"), rel=0.2)
        assert share(images[name], "red") > 0.002
    assert share(images["photo"], "red") > 0.1


@pytest.mark.parametrize(("keys", "colors"), [("fit: cover, focus: top", "red"), ("fit: cover, focus: bottom", "lime")])
def test_the_ruleset_can_choose_the_crop(keys, colors):
    figure("art/tall.png")
    image = images_of(write("cards.csv", "name,text\nTall,Hi\n"), game=game(f"print: {{art: {{{keys}}}}}"))["tall"]
    assert [color for color in ("red", "lime") if share(image, color)] == [colors]


@pytest.mark.parametrize(("ink", "is_light_ground"), [("black", True), ("white", False)])
def test_a_drawing_stands_out_from_its_ground(ink, is_light_ground):
    svg("art/ring.svg", f'<circle cx="50" cy="50" r="45" fill="none" stroke="{ink}" stroke-width="4"/>')
    image = images_of(write("cards.csv", "name,text\nRing,Hi\n"))["ring"]
    assert (image.convert("L").getpixel((372, 400)) > 160) == is_light_ground


def test_pixel_art_stays_sharp():
    board = Image.new("RGB", (8, 8), "red")
    ImageDraw.Draw(board).point([(x, y) for x in range(8) for y in range(8) if (x + y) % 2], "blue")
    save("art/board.png", board)
    window = images_of(write("cards.csv", "name,text\nBoard,Hi\n"))["board"].crop((100, 200, 600, 600))
    assert share(window, "red") + share(window, "blue") > 0.93


@pytest.mark.parametrize("ground", ["", '<rect width="100" height="100" fill="#fff"/>'])
def test_an_icon_in_ink_takes_the_colour_of_its_place(ground):
    svg("icons/Big Dot.svg", f'{ground}<circle cx="50" cy="50" r="40"/>')
    drawing = '<svg class="drawing" viewBox="{{ view_box }}">{{ symbol("big-dot", 30, 40, 50, "#00ff00") }}</svg>'
    image = images_of(write("cards.csv", "name\nA\n"), template=write("face.html", drawing))["a"]
    assert share(image, "lime") == pytest.approx(3.1416 * 20**2 / (63 * 88), rel=0.03)


def test_a_back_ends_at_the_cut_and_its_edge_fills_the_bleed():
    back = Image.new("RGB", (750, 1050), "blue")
    ImageDraw.Draw(back).rectangle((30, 30, 719, 1019), outline="red", width=10)
    rules = game(f"print: {{back: {save('back.png', back)}}}")
    image = images_of(write("cards.csv", "name\nA\n"), game=rules, size="poker", bleed=3.175, backs="long-edge")["back"]
    row = [image.getpixel((x, 500)) for x in range(image.width)]
    # An eighth of an inch is 37.5 pixels.
    assert next(x for x, (red, _, _) in enumerate(row) if red > 128) == pytest.approx(37.5 + 30, abs=1)
    assert image.getpixel((3, 3)) == (0, 0, 255)


BOMB = "".join(f'<g id="g{n + 1}">' + f'<use href="#g{n}"/>' * 9 + "</g>" for n in range(12))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("<g>", "not sound SVG"),
        (f'<g id="a">{RED_SQUARE}<use href="#a"/></g>', "uses itself"),
        ('<image href="bad.svg" width="100" height="100"/>', "links to"),
        (f'{RED_SQUARE}<image href="http://127.0.0.1:9/a.png" width="9" height="9"/>', "links to"),
        (f'{RED_SQUARE}<image href="../secret.txt" width="9" height="9"/>', "links to"),
        ("<script>alert(1)</script>", "shows nothing"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_svg_gets_a_finding_and_the_other_cards_print(body, words):
    check_a_bad_svg(body, words)


def test_so_does_one_that_would_never_be_drawn(real_processes, monkeypatch):
    monkeypatch.setattr(limits, "SVG_SECONDS", 6)
    check_a_bad_svg(f'<rect id="g0" width="9" height="9"/>{BOMB}', "draw")


def check_a_bad_svg(body, words):
    write("secret.txt", "SECRET")
    svg("art/bad.svg", body)
    svg("art/good.svg", RED_SQUARE)
    (finding,) = deckwright.render_cards(write("cards.csv", "name,cost\nBad,1\nGood,1\n"), "out.html").findings
    html = Path("out.html").read_text("utf-8")
    assert (finding.rule, finding.line, words in finding.message) == ("image", 2, True)
    assert (faces("out.html"), "data:image/png" in html, "alert" in html) == (["Bad", "Good"], True, False)


def test_an_svg_may_show_a_picture_beside_it():
    plain("art/parts/fill.png", "lime")
    svg("art/fox.svg", '<image href="parts/fill.png" width="100" height="100"/>')
    assert share(images_of(write("cards.csv", "name,cost\nFox,1\n"))["fox"], "lime") > 0.3


def test_a_reprint_keeps_the_list_of_copies_and_the_names_of_the_files():
    def listed():
        return {
            row["file"]: row["copies"]
            for row in csv.DictReader(Path("out/copies-to-order.csv").open(encoding="utf-8-sig"))
        }

    old = write("old.csv", "name,cost,count\nSkip,1,2\nSkip,2,3\nAnt,1,1\nGone,1,1\n")
    images_of(old)
    assert list(images_of(old, where="card.cost == 2")) == ["skip-2"]
    assert listed() == {"skip.png": "2", "skip-2.png": "3", "ant.png": "1", "gone.png": "1"}
    images_of(write("new.csv", "name,cost,count\nSkip,1,1\nSkip,2,3\nAnt,5,4\n"), changed_since=old)
    assert listed() == {"skip.png": "1", "skip-2.png": "3", "ant.png": "4"}


def test_every_export_credits_the_icons():
    deck, licence = DECKS / "dice-duel" / "ember-pack.yaml", "creativecommons.org/licenses/by/3.0"
    deckwright.render_cards(deck, "out.html", only="Cinder Fox")
    *images, saved = deckwright.render_cards(deck, "table", to="tts", only="Cinder Fox").files
    assert licence in Path("out.html").read_text("utf-8")
    assert licence in json.loads(saved.read_text("utf-8"))["ObjectStates"][0]["Description"]
    assert all(licence in Image.open(path).info["Copyright"] for path in images)
    assert licence in images_of(deck, only="Cinder Fox")["cinder-fox"].info["Copyright"]
