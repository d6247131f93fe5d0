"""Art in its true colours, as a whole card, and remembered from run to run."""

import io
import os
import re
import struct
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw

import deckwright
from deckwright.files import cache
from deckwright.model import limits
from deckwright.render.faces.pictures import images
from render.pictures import images_of, save, share, svg
from render.test_sheets import embedded_images
from support import found, write

CARDS = "name,cost\nAnt,1\n"
WHOLE = '<svg class="drawing" viewBox="{{ view_box }}">{{ full_bleed(%s) }}</svg>'


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    Path("art").mkdir()


def middle_of_the_art():
    return images_of(write("cards.csv", CARDS))["ant"].getpixel((372, 450))


def test_a_colour_profile_is_followed():
    """In this profile red and blue have changed places."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = re.sub(rb"[rb]XYZ", lambda tag: b"bXYZ" if tag[0] == b"rXYZ" else b"rXYZ", profile)
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "Swap".encode("utf-16-be"))
    Image.new("RGB", (400, 400), (200, 50, 20)).save("art/ant.jpg", icc_profile=swapped, quality=100)
    assert middle_of_the_art() == pytest.approx((20, 50, 200), abs=3)


def test_avif_and_sixteen_bits_with_the_high_byte_first():
    Image.new("RGB", (400, 400), (200, 50, 20)).save("art/ant.avif")
    assert middle_of_the_art() == pytest.approx((200, 50, 20), abs=4)
    Path("art/ant.avif").unlink()
    Image.frombytes("I;16B", (400, 400), struct.pack(">H", 0x6000) * 160_000).save("art/ant.tif")
    assert middle_of_the_art() == (0x60,) * 3


@pytest.mark.parametrize(
    ("paint", "named"),
    [
        ('fill="red" style="fill:color(display-p3 1 0 0);fill-opacity:1"', False),
        ('style="fill:#f00;fill:oklch(60% 0.2 30)"', False),
        ('style="fill:var(--none, rgb(255 0 0))"', False),
        ('fill="var(--ink, blue)"', False),
        ('class="a"', False),
        ('style="fill:color(display-p3 1 0 0)"', True),
    ],
)
def test_an_svgs_colour_falls_back_or_is_named(paint, named):
    style = "<style>:root { --ink: red } .a { fill: var(--ink); stroke: none }</style>"
    svg("art/ant.svg", f'{style}<circle cx="50" cy="50" r="40" {paint}/>')
    report = deckwright.render_cards(write("cards.csv", CARDS), "out.html")
    assert (found(report), share(embedded_images("out.html")[0], "red") > 0.5) == ([("image", 2)] * named, not named)
    assert all("display-p3" in finding.message for finding in report.findings)


@pytest.mark.parametrize("bleed", [1, 3.175, 6])
def test_a_frame_with_a_bleed_of_its_own_is_the_same_inside_the_cut(bleed):
    frame = Image.new("RGB", (825, 1125), "navy")
    frame.paste("lime", (137, 237, 437, 537))
    save("frame.png", frame)
    options = {"template": write("face.html", WHOLE % '"frame.png"'), "size": "poker"}
    for each in (0, bleed):
        image, margin = images_of(write("cards.csv", CARDS), bleed=each, **options)["ant"], each / 25.4 * 300
        square = image.getchannel("G").point(lambda level: 255 * (level > 128)).getbbox()
        assert [edge - margin for edge in square] == pytest.approx([99.5, 199.5, 399.5, 499.5], abs=1.6)
        assert share(image, "white") == 0


@pytest.mark.parametrize("bleed", [0, 3.175])
@pytest.mark.parametrize("ground", ["white", (0, 0, 0, 0)])
def test_rounded_corners_leave_no_notches(ground, bleed):
    card = Image.new("RGBA", (750, 1050), ground)
    ImageDraw.Draw(card).rounded_rectangle((0, 0, 749, 1049), 37, "navy")
    save("art/ant.png", card)
    options = {"template": write("face.html", WHOLE % "image"), "size": "poker", "bleed": bleed}
    assert share(images_of(write("cards.csv", CARDS), **options)["ant"], "navy") == 1


def test_a_jpeg_that_needs_no_change_keeps_its_pixels_and_loses_its_notes():
    exif = Image.Exif()
    exif[0x010E] = "Taken at home"
    Image.effect_noise((700, 900), 60).convert("RGB").save(
        "art/ant.jpg", exif=exif, comment="Taken at home", quality=40
    )
    original = Path("art/ant.jpg").read_bytes()
    write("art/ant.jpg", original + b"Taken at home")
    deckwright.render_cards(write("cards.csv", CARDS), "out.pdf")
    pdf = Path("out.pdf").read_bytes()
    assert (original[original.rindex(b"\xff\xda") :] in pdf, b"Taken at home" in pdf) == (True, False)
    embedded = Image.open(io.BytesIO(pdf[pdf.index(b"\xff\xd8\xff") :]))
    assert ImageChops.difference(embedded, Image.open(io.BytesIO(original))).getbbox() is None


def test_a_grey_jpeg_stays_grey_also_from_the_cache():
    Image.new("L", (400, 400), 90).save("art/ant.jpg")
    for bleed in (0, 0.01):
        assert images_of(write("cards.csv", CARDS), bleed=bleed)["ant"].getpixel((372, 450)) == (90, 90, 90)


def test_art_is_prepared_once_and_again_if_it_or_the_cache_has_changed(monkeypatch):
    calls, prepared = [], images.prepared
    monkeypatch.setattr(images, "prepared", lambda *given: calls.append(1) or prepared(*given))

    def render():
        deckwright.render_cards(write("cards.csv", CARDS), "out.pdf")
        return len(calls), Path("out.pdf").read_bytes()

    save("art/ant.png", Image.linear_gradient("L"))
    (_, first), (entry,) = render(), [each for each in Path("cache").iterdir() if b"\x89PNG" in each.read_bytes()]
    assert render() == (1, first)
    whole = entry.read_bytes()
    for count, damaged in enumerate([whole[:-9], whole.replace(b"png", b"jpg"), b""], 2):
        entry.write_bytes(damaged)
        assert render() == render() == (count, first)
    save("art/ant.png", Image.radial_gradient("L"))
    assert render()[1] != first


def test_the_cache_drops_what_has_gone_unused_for_longest(monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 2500)
    for age, key in enumerate("abc"):
        cache.remembered(lambda key=key: key.encode() * 1000, key)
        os.utime(next(each for each in Path("cache").iterdir() if each.read_bytes().endswith(key.encode())), (age, age))
    cache.remembered(bytes, "a")
    cache.trim_cache()
    assert [len(cache.remembered(bytes, key)) for key in "abc"] == [1000, 0, 1000]


def test_cards_print_where_there_can_be_no_cache():
    write("cache", "a file in its way")
    save("art/ant.png", Image.new("RGB", (400, 400), "red"))
    assert middle_of_the_art() == (255, 0, 0)
