"""Small images and fonts for the tests, and ways to look at what was printed."""

import io
import re
from functools import reduce
from pathlib import Path

import pypdfium2
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageChops, ImageColor, ImageDraw

import deckwright
from support import write

PIXELS_PER_MM = 300 / 25.4


def svg(name, body, box="0 0 100 100"):
    return write(name, f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>')


def save(name, image):
    image.save(data := io.BytesIO(), "jpeg" if name.endswith(".jpg") else "png")
    return write(name, data.getvalue())


def plain(name, color):
    return save(name, Image.new("RGB", (400, 400), color))


def figure(name, ground=(0, 0, 0, 0), body="blue"):
    """Three times as tall as it is wide, with a red head and green feet."""
    image = Image.new("RGBA", (400, 1000), ground)
    for top, bottom, color in ((50, 150, "red"), (150, 850, body), (850, 950, "lime")):
        ImageDraw.Draw(image).rectangle((50, top, 350, bottom), color)
    return save(name, image)


def block_font(name, family, advance, letters="abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789."):
    """Every letter is a block, `advance` thousandths of an em wide."""
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in ((50, 700), (advance - 50, 700), (advance - 50, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    block = pen.glyph()
    glyphs |= {f"g{ord(letter)}": block for letter in letters}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({32: "space"} | {ord(letter): f"g{ord(letter)}" for letter in letters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (advance, 50)))
    font.setupHorizontalHeader(ascent=900, descent=-200)
    font.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family, "fullName": family})
    font.setupOS2(sTypoAscender=900, sTypoDescender=-200, usWinAscent=900, usWinDescent=200, fsType=0)
    font.setupPost()
    font.save(data := io.BytesIO())
    return write(name, data.getvalue())


def images_of(cards, **options):
    """Each printed face, by the name of its file."""
    report = deckwright.render_cards(cards, "out", to="png", **options)
    return {path.stem: Image.open(io.BytesIO(path.read_bytes())) for path in report.files if path.suffix == ".png"}


def styled_lines(html):
    """The lines of a sheet's rules text, with bold and italic as tags and each symbol's name in braces."""

    def run(match):
        tags = ["b"] * ("weight:700" in match[1]) + ["i"] * ("italic" in match[1])
        return "".join([*(f"<{tag}>" for tag in tags), match[2], *(f"</{tag}>" for tag in reversed(tags))])

    markup = re.sub(r'<g role="img" aria-label="([^"]*)">.*?</g>', r"{\1}", Path(html).read_text("utf-8"))
    texts = re.findall(r'<g class="text"[^>]*>(.*?)</g>', markup, re.DOTALL)
    return [line for text in texts for line in re.sub(r"<text ([^>]*)>([^<]*)</text>", run, text).splitlines()]


def pages_of(pdf):
    return [page.render(scale=1.5).to_pil().convert("RGB") for page in pypdfium2.PdfDocument(Path(pdf).read_bytes())]


def share(image, color, tolerance=30):
    """How much of an image has about this colour."""
    return where_it_is(image, color, tolerance).histogram()[255] / (image.width * image.height)


def where_it_is(image, color, tolerance):
    bands = zip(image.convert("RGB").split(), ImageColor.getrgb(color), strict=True)
    near = (band.point(lambda level, wanted=wanted: 255 * (abs(level - wanted) <= tolerance)) for band, wanted in bands)
    return reduce(ImageChops.darker, near)
