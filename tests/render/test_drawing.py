"""The two writers: our PDF, drawn by PDFium, against our HTML in a browser."""

import base64
import io
import random
import shutil
import subprocess
from pathlib import Path

import numpy
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

import deckwright
from deckwright.files.workspace import Workspace
from deckwright.load.loader import Loader
from deckwright.model.progress import UNWATCHED
from deckwright.render.drawing import paths
from deckwright.render.drawing.marks import Box, Gradient, Group, Shape, Stroke, bitmap_of, turned
from deckwright.render.drawing.marks import Image as ImageMark
from deckwright.render.faces.assets import Assets
from deckwright.render.faces.pictures.symbols import outlines
from deckwright.render.faces.text.fonts import Style
from deckwright.render.faces.text.lettering import Lettering
from deckwright.render.faces.text.shaping import Typesetting
from deckwright.render.sheets.pages import Page, PageSet
from render.pictures import block_font
from support import DECKS, ROOT, STARTERS, write

# Twice a screen's.
PIXELS_PER_MM = 2 * 96 / 25.4
TIDE_POOL = ROOT / "docs" / "tide-pool"


@pytest.fixture(scope="module")
def screen(browser):
    """Gives a picture of a sheet's first page. Playwright's own screenshot spends most of its time compressing."""
    page = browser.new_page(no_viewport=True)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setEmulatedMedia", {"media": "print"})
    tools.send(
        "Emulation.setDeviceMetricsOverride", {"width": 1130, "height": 1130, "deviceScaleFactor": 2, "mobile": False}
    )

    def picture_of(html):
        page.goto(Path(html).resolve().as_uri())
        box = page.evaluate("document.fonts.ready.then(() => document.querySelector('.page').getBoundingClientRect())")
        shot = tools.send("Page.captureScreenshot", {"clip": box | {"scale": 1}, "optimizeForSpeed": True})
        return Image.open(io.BytesIO(base64.b64decode(shot["data"])))

    yield picture_of
    page.close()


def unlike(one, other):
    """How many pixels differ, in more than how an edge is smoothed, or moved by a quarter of a millimetre."""
    size = (0, 0, *map(min, one.size, other.size))
    blurred = [each.convert("RGB").crop(size).filter(ImageFilter.BoxBlur(1)) for each in (one, other)]
    first, second = map(numpy.asarray, blurred)
    apart = ImageChops.difference(*blurred).point(lambda level: 255 * (level > 80)).convert("L")
    rows, columns = numpy.nonzero(numpy.asarray(apart)[2:-6, 2:-6])

    def unmatched(pixels, model):
        around = numpy.stack([model[rows + down, columns + right] for down in range(5) for right in range(5)])
        own = pixels[rows + 2, columns + 2].astype(int)
        return ((own + 80 < around.min(0)) | (own - 80 > around.max(0))).any(1).sum()

    return unmatched(first, second) + unmatched(second, first)


def both_pictures(screen, html, pdf):
    page = pypdfium2.PdfDocument(Path(pdf).read_bytes())[0]
    return screen(html), page.render(scale=PIXELS_PER_MM * 25.4 / 72).to_pil()


def difference(screen, files, **options):
    for name in ("out.html", "out.pdf"):
        deckwright.render_cards(files, name, **options)
    return unlike(*both_pictures(screen, "out.html", "out.pdf"))


def difference_of_marks(screen, marks):
    document = PageSet([Page((127, 127), [], marks)], Assets(Workspace(), UNWATCHED))
    with Path("out.pdf").open("wb") as file:
        document.write_pdf(file.write)
    shown, printed = both_pictures(screen, write("out.html", document.html().encode()), "out.pdf")
    assert unlike(printed, Image.new("RGB", printed.size, "white")) > 20_000
    return unlike(shown, printed)


def test_the_comparison_sees_one_wrong_digit(screen):
    deckwright.render_cards(write("a.csv", "name,cost\nAnt,1"), "out.html", paper="card")
    deckwright.render_cards(write("a.csv", "name,cost\nAnt,7"), "out.pdf", paper="card")
    assert 50 < unlike(*both_pictures(screen, "out.html", "out.pdf")) < 1000


@pytest.mark.parametrize("name", deckwright.list_games())
def test_each_games_face_and_back(screen, name):
    deck = next(path for path in STARTERS if path.parent.name == name)
    on_the_first_page = [card.name for card in Loader().deck(str(deck)).copies()][:4]
    assert difference(screen, deck, unique=True, backs="fold", only=on_the_first_page) == 0


@pytest.mark.parametrize("face", ["general", "minimal", "full-art"])
def test_the_general_faces_with_art(screen, face):
    cards = ["Goby", "Shore Crab", "Ebb"]
    assert difference(screen, TIDE_POOL / "cards.xlsx", template=face, unique=True, bleed=2, only=cards) == 0


def test_aids(screen):
    assert difference(screen, [], game="fighter", aids=True, unique=True) == 0


def test_a_designers_font_is_thickened_and_slanted_alike(screen):
    cards = write("cards.csv", "name,cost,text\nAnt,1,Plain **bold** and *slanted* words! שלום (a) עולם")
    assert difference(screen, cards, font=block_font("a.ttf", "Block", 500), paper="card") == 0


SHAPES = """
<svg class="drawing" viewBox="{{ view_box }}"><!-- <b> -->
<g transform="translate(30 20) rotate(20) skewX(10)" opacity=".6" fill="teal" stroke="rgb(200 0 0 / 50%)">
  <rect width="20" height="10" rx="3" stroke-width="2"/>
  <ellipse cx="5" cy="8" rx="9" ry="4" style="fill: gold"></ellipse>
</g>
<polyline points="5,60 20,50 30,70" fill="none" stroke="navy" stroke-width="3" stroke-linecap="square"/>
<polygon points="40 50 60 50 42 70 50 44 58 70" fill-rule='evenodd'/>
<line x1="3" y1="80" x2="60" y2="84" stroke="#0a08" stroke-width="2" stroke-dasharray="5 2"/>
<svg x="4" y="4" width="20" height="10" viewBox="0 0 4 4"><circle r="5" fill="hsl(300, 80%, 40%)"/></svg>
<g transform="rotate(45, 12, 35)">{{ symbol("fire", 12, 35, 14, "red") }}{{ picture("a.png", 20, 22, 9, 9) }}</g>
<image href="a.png" x="45" y="3" width="14" height="9"/>
</svg>{{ label(card.name, 5, 70, 53, 8, 14) }}
"""


def test_plain_shapes_are_read_as_a_browser_reads_them(screen, monkeypatch):
    Image.radial_gradient("L").save("a.png")
    cards = write("deck.txt", "Ant")
    # With a style sheet, the browser gets the template's own markup.
    deckwright.render_cards(cards, "out.html", template=write("own.html", f"{SHAPES}<style></style>"), paper="card")
    monkeypatch.setenv("DECKWRIGHT_BROWSER", "no-such-browser")
    deckwright.render_cards(cards, "out.pdf", template=write("plain.html", SHAPES), paper="card")
    shown, printed = both_pictures(screen, "out.html", "out.pdf")
    assert ("<polyline" in Path("out.html").read_text("utf-8"), unlike(shown, printed)) == (True, 0)


def test_any_path(screen):
    generator, counts = random.Random(1), {"l": 2, "h": 1, "v": 1, "c": 6, "s": 4, "q": 4, "t": 2, "a": 2, "z": 0}

    def step(letter):
        is_absolute = generator.random() < 0.5
        ends = [round(generator.uniform(0, 20) if is_absolute else generator.uniform(-6, 6), 1) for _ in range(6)]
        arc = f"{generator.randint(0, 9)} {generator.randint(3, 9)} {generator.randint(0, 180)} " * (letter == "a")
        arc += arc and f"{generator.getrandbits(2):02b}"
        return (letter.upper() if is_absolute else letter) + arc + ",".join(map(str, ends[: counts[letter]]))

    def path():
        return "M10 10" + "".join(map(step, generator.choices(list(counts), k=5)))

    drawn = [Shape(path(), "#88aaff", Stroke("#000000", 0.6)) for _ in range(25)]
    places = (turned(0)._replace(x=place % 5 * 24 + 4, y=place // 5 * 24 + 4) for place in range(25))
    assert (
        difference_of_marks(screen, [Group((shape,), place) for shape, place in zip(drawn, places, strict=True)]) == 0
    )


def test_every_symbol_is_read_to_its_end():
    assert [name for name, path in outlines().items() if paths.as_pdf(path + "L7 9")[-5:] != "7 9 l"] == []


def test_turned_faded_clipped_and_outlined_marks(screen):
    setting = Typesetting(Style(), "#ffffff")
    block = Lettering(None, None).rich("Wide **words** to set in lines " * 3, setting, 1.5)
    text = block.placed(Box(10, 10, 70, 60), 18, "justify", "top", None)._replace(outline=Stroke("#000080", 1))
    ramp = Image.merge("RGBA", [Image.linear_gradient("L").rotate(turn) for turn in (0, 90, 180, 270)])
    layers = (
        Shape(paths.rectangle(0, 0, 90, 90), Gradient("#ff0000", "#0000ff", Box(0, 0, 90, 90), True), opacity=0.5),
        text,
        ImageMark(bitmap_of(ramp), Box(40, 30, 50, 40), 0.8),
    )
    assert difference_of_marks(screen, [Group(layers, turned(20, 50, 70), paths.ellipse(45, 45, 44, 38), 0.7)]) == 0


def test_all_text_can_be_searched_and_copied():
    deckwright.render_cards(write("cards.csv", "name,cost,text\nSwift,1,An *office* off q̣̇ Ωμέγα"), "out.pdf")
    words = pypdfium2.PdfDocument("out.pdf")[0].get_textpage().get_text_range()
    assert ("Swift" in words, "An office off q̣̇ Ωμέγα" in words) == (True, True)


def test_each_image_symbol_and_font_is_embedded_once():
    Image.effect_noise((900, 1200), 60).save("fox.jpg")
    rows = "".join(f"Wolf {number},1,{{fire}} **a**,{'fox.jpg' * (number % 2)}\n" for number in range(40))
    deckwright.render_cards(write("cards.csv", f"name,cost,text,image\n{rows}"), "out.pdf")
    pdf = Path("out.pdf").read_bytes()
    # The wolf and the fire; regular, bold and black.
    assert [pdf.count(mark) for mark in (b"/DCTDecode", b"/BBox[0 0 512 512]", b"/FontFile2")] == [1, 2, 3]


@pytest.mark.skipif(not (shutil.which("qpdf") and shutil.which("pdftoppm")), reason="needs qpdf and poppler")
def test_qpdf_finds_no_fault_and_poppler_draws_the_same():
    files = [TIDE_POOL / "cards.xlsx", DECKS / "dice-duel" / "ember-pack.yaml"]
    deckwright.render_cards(files, "out.pdf", unique=True)
    subprocess.run(["qpdf", "--check", "out.pdf"], check=True, capture_output=True)
    command = ["pdftoppm", "-r", "192", "-singlefile", "out.pdf", "page"]
    assert subprocess.run(command, check=True, capture_output=True).stderr == b""
    assert unlike(Image.open("page.ppm"), pypdfium2.PdfDocument("out.pdf")[0].render(scale=192 / 72).to_pil()) == 0


def test_a_design_is_the_same_on_the_screen_and_in_the_pdf(screen):
    assert difference(screen, ROOT / "tests" / "contract" / "format-1" / "lantern", bleed=2) == 0
