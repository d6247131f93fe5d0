"""The HTML sheet: what is on it, and how it looks in a real browser."""

import base64
import io
import random
import re
from pathlib import Path

import pytest
from PIL import Image

import deckwright
from deckwright import CardsError, DeckwrightError
from render.pictures import styled_lines
from support import DECKS, POOLS, STARTERS, faces, game, printed_words, write

DUEL = DECKS / "dice-duel" / "ember-pack.yaml"

# As the browser sets them: the cards that a run of words leaves, or on which two lie over one another.
OVERFLOWS = """() => [...document.querySelectorAll('.card')].filter(card => {
    const edge = card.getBoundingClientRect();
    const runs = [...card.querySelectorAll('text')].filter(run => run.textContent.trim()).map(run => {
        const box = run.getBoundingClientRect(), inset = box.height * 0.3;
        return {left: box.left + 2, right: box.right - 2, top: box.top + inset, bottom: box.bottom - inset};
    });
    const leaves = a => a.left < edge.left || a.right > edge.right || a.top < edge.top || a.bottom > edge.bottom;
    const meet = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return runs.some(run => leaves(run) || runs.some(other => meet(run, other)));
}).map(card => card.dataset.name)"""
SIZES_IN_POINTS = (
    "selector => [...document.querySelectorAll(selector)].map(box => parseFloat(box.style.fontSize) * 72 / 25.4)"
)


def show(page, path):
    page.goto(Path(path).resolve().as_uri())
    page.evaluate("document.fonts.ready")


@pytest.mark.parametrize("size", ["standard", "bridge", "tarot", "mini"])
def test_no_text_overflows_on_any_shipped_card(page, size):
    files = [*POOLS, *(path for path in STARTERS if not (path.parent / "pools").exists())]
    report = deckwright.render_cards(files, "out.html", size=size, unique=True, backs="long-edge")
    show(page, "out.html")
    assert page.evaluate(OVERFLOWS) == []
    assert [
        finding.message for finding in report.findings if finding.rule in ("text-fit", "missing-glyph", "image")
    ] == []
    if size == "standard":
        assert min(page.evaluate(SIZES_IN_POINTS, ".text")) > 7.99
        assert min(page.evaluate(SIZES_IN_POINTS, ".label")) > 5.99


def test_random_text_fits_or_its_card_is_named(page):
    generator = random.Random(1)
    words = [
        "a",
        "Wide",
        "{fire}",
        "**bold words**",
        "*aslant*",
        "Пламя",
        "Δράκος",
        "extraordinarily",
        "W" * 45,
        "2 {water},",
        "\\n",
    ]
    names = [" ".join(generator.choices(words[:2] + words[5:8], k=generator.randint(1, 6))) for _ in range(45)]
    texts = [" ".join(generator.choices(words, k=number * 3)) for number in range(45)]
    cards = [f'- {{name: "{n} {names[n]}", cost: {n * 37}, power: {n}, text: "{texts[n]}"}}' for n in range(45)]
    report = deckwright.render_cards(write("cards.yaml", "\n".join(cards)), "out.html")
    show(page, "out.html")
    cut_off = {finding.card for finding in report.findings if "cut off" in finding.message}
    assert len(cut_off) < 3
    assert page.evaluate(OVERFLOWS) == []
    tiny = page.evaluate(
        "[...document.querySelectorAll('.text')].filter(box => parseFloat(box.style.fontSize) "
        "* 72 / 25.4 < 5.99).map(box => box.closest('.card').dataset.name)"
    )
    assert tiny
    assert set(tiny) <= {finding.card for finding in report.findings if finding.rule == "text-fit"}


def test_card_text_never_becomes_markup_and_nothing_is_fetched(page):
    attack = "<img src=x onerror=alert(1)><script>alert(1)</script>\"'&amp;{{ 7*7 }}</style>"
    write(
        "cards.csv",
        "name,type,text,flavor,image\n"
        + ",".join(['"' + attack.replace('"', '""') + '"'] * 4)
        + ",http://127.0.0.1:9/a.png",
    )
    deckwright.render_cards("cards.csv", "out.html", backs="fold")
    requests = []
    page.on("request", note := lambda request: requests.append(request.url))
    show(page, "out.html")
    page.remove_listener("request", note)
    assert page.locator("script, img").count() == 0
    assert page.locator("[data-face=front]").get_attribute("data-name") == attack
    assert "".join(attack.split()) in "".join(page.locator(".text").text_content().split())
    assert [url for url in requests if not url.startswith("data:")] == [Path("out.html").resolve().as_uri()]


def test_symbols_and_emphasis():
    deckwright.render_cards(
        write("cards.csv", 'name,text\nA,"**Hit** *hard* for 2 {fire}, 2 * 3 * 4 {nothing}\nAgain"'), "out.html"
    )
    assert " ".join(styled_lines("out.html")[:-1]) == "<b>Hit </b><i>hard </i>for 2\xa0{fire}, 2 * 3 * 4 {nothing}"
    assert styled_lines("out.html")[-1] == "Again"


def test_every_copy_of_every_section_prints_and_unique_prints_one():
    deck = DECKS / "spellcasters" / "evergreen.yaml"
    assert deckwright.render_cards(deck, "out.html").pages == 10
    assert len(faces("out.html")) == 90
    deckwright.render_cards(deck, "one.html", unique=True)
    assert faces("one.html") == list(dict.fromkeys(faces("out.html")))


def test_dice_duel_shows_everything_in_words_too():
    deckwright.render_cards(DUEL, "out.html", only="Furnace Boar")
    words = printed_words("out.html")
    assert all(
        part in words for part in ["4 power", "fire Health 4 (+1)", "earth 5-1 fire 5-1 water 6-0", "Total 16-4"]
    )


def test_a_field_that_house_rules_add_is_printed():
    write("deck.yaml", "- {earth: 1, fire: 6, water: 6, speed: 3}")
    deckwright.render_cards("deck.yaml", "out.html", game=game("extends: dice-duel\nfields: {speed: {type: integer}}"))
    assert "Speed: 3" in printed_words("out.html")


def test_the_default_output_is_beside_the_input_and_a_draft_prints(run):
    write("decks/draft.yaml", (DECKS / "dice-duel" / "broken.yaml").read_bytes())
    result = run("render decks/draft.yaml")
    assert (result.status, len(faces("decks/draft.html"))) == (0, 3)
    assert "power" in result.err


@pytest.mark.parametrize(
    ("card", "error"),
    [("earth: 9", CardsError), ("earth: 5, count: 20001", CardsError), ("earth: 5, count: 0", DeckwrightError)],
)
def test_a_failed_render_leaves_the_previous_output(card, error):
    write("out.html", "earlier")
    with pytest.raises(error):
        deckwright.render_cards(write("deck.yaml", f"- {{{card}, fire: 6, water: 6}}"), "out.html", game="dice-duel")
    assert (Path("out.html").read_text("utf-8"), sorted(path.name for path in Path().iterdir())) == (
        "earlier",
        ["deck.yaml", "out.html"],
    )


def test_a_misspelt_symbol_is_named():
    (finding,) = deckwright.render_cards(write("cards.csv", "name,text\nA,{fier} or {X}"), "out.html").findings
    assert (finding.rule, finding.hint) == ("unknown-symbol", "Did you mean {fire}?")


def test_characters_that_the_font_lacks_are_named():
    report = deckwright.render_cards(write("cards.csv", "name,text\nЖар Ωμέγα,Łódź ×½\nDragon,龍"), "out.html")
    assert [(finding.rule, finding.card) for finding in report.findings] == [("missing-glyph", "Dragon")]


def embedded_images(path):
    return [
        Image.open(io.BytesIO(base64.b64decode(data)))
        for data in re.findall(r"data:image/\w+;base64,([^\"]+)", Path(path).read_text("utf-8"))
    ]


def test_art_is_upright_scaled_to_300_dpi_and_embedded_once():
    photo, exif = Image.new("RGB", (4000, 3000), "red"), Image.Exif()
    exif[0x0112] = 6
    photo.save("photo.jpg", exif=exif)
    deckwright.render_cards(write("cards.csv", "name,image,count\nA,photo.jpg,5\nB,.\\photo.jpg,1"), "out.html")
    (image,) = embedded_images("out.html")
    assert image.size == (750, 1000)


@pytest.mark.parametrize(("text", "height"), [("Go.", 650), ("", 1040)])
def test_a_photograph_has_the_pixels_that_its_window_needs(text, height):
    Image.new("RGB", (2400, 1800), "red").save("photo.jpg")
    deckwright.render_cards(write("cards.csv", f"name,cost,image,text\nA,1,photo.jpg,{text}"), "out.html")
    assert [image.height for image in embedded_images("out.html")] == [height]


@pytest.mark.parametrize(
    ("name", "words"), [("phto.png", "photo.png"), ("notes.png", "cannot be read"), ("huge.png", "million pixels")]
)
def test_a_bad_image_becomes_the_emblem_and_a_warning(name, words):
    Image.new("RGB", (9, 9)).save("photo.png")
    Image.new("1", (9000, 9000)).save("huge.png")
    write("notes.png", "SECRET")
    (finding,) = deckwright.render_cards(write("cards.csv", f"name,image\nFox,{name}"), "out.html").findings
    assert (finding.rule, finding.card, finding.line) == ("image", "Fox", 2)
    assert words in str(finding)
    assert embedded_images("out.html") == []


def test_the_designers_own_symbols_and_backs():
    for name, color in (("ice", "cyan"), ("door", "brown")):
        Path("rules/art").mkdir(parents=True, exist_ok=True)
        Image.new("RGB", (20, 20), color).save(f"rules/art/{name}.png")
    look = "print:\n  symbols: {ice: art/ice.png}\n  back: {by: pile, images: {door: art/door.png}}"
    ruleset = game("fields: {pile: {enum: [Door, Loot]}}\n" + look, "rules/game.yaml")
    cards = write("cards.csv", "name,pile,text\nA,door,Take 1 {ice}.\nB,loot,")
    assert deckwright.render_cards(cards, "out.html", game=ruleset, backs="long-edge").findings == []
    assert {image.getpixel((0, 0)) for image in embedded_images("out.html")} == {(0, 255, 255), (165, 42, 42)}
    assert printed_words("out.html").endswith("Loot")


@pytest.mark.parametrize(
    ("look", "words"),
    [("palette: {a: rde}", "colour"), ("symbols: {a: dargon}", "dragon"), ("template: fihgter", "fighter")],
)
def test_a_faulty_print_key_is_reported_at_its_line(look, words):
    with pytest.raises(DeckwrightError, match=f"game.yaml:4: .*{words}"):
        deckwright.render_cards(write("cards.txt", "A"), "out.html", game=game(f"print:\n  {look}"))


def test_only_and_where():
    deckwright.render_cards(DUEL, "out.html", only=["tin knight", "Ash Raven"])
    assert faces("out.html") == ["Ash Raven", "Tin Knight"]
    deckwright.render_cards(DUEL, "out.html", where="card.type == 'fire' and card.cost > 3")
    assert faces("out.html") == ["Cinder Fox", "Furnace Boar"]
    with pytest.raises(DeckwrightError, match="Tin Knight"):
        deckwright.render_cards(DUEL, "out.html", only="Tin Night")


def test_changed_since_prints_changed_faces_and_added_copies():
    Image.new("RGB", (9, 9)).save("art.png")
    header = "name,power,count,notes,image\n"
    old = write("elsewhere/old.csv", header + "Same,1,2,old,art.png\nBuffed,1,2,,\nMore,1,1,,\nFewer,1,3,,\nGone,1,1,,")
    new = write("cards.csv", header + "New,1,1,,\nSame,1,2,new,art.png\nBuffed,2,2,,\nMore,1,4,,\nFewer,1,2,,")
    report = deckwright.render_cards(new, "out.html", changed_since=old)
    assert faces("out.html") == ["New", "Buffed", "Buffed", "More", "More", "More"]
    assert report.take_out == {"Buffed": 2, "Fewer": 1, "Gone": 1}
    assert deckwright.render_cards(new, "none.html", changed_since=new).files == []


def test_a_reprint_says_when_both_versions_share_their_pool():
    write("pool.csv", "name,text\nA,a")
    new, old = (write(name, "pool: pool.csv\n1 A") for name in ("new.txt", "old.txt"))
    assert (
        "Both versions take their cards from pool.csv"
        in deckwright.render_cards(new, "a.html", changed_since=old).notes[-1]
    )
