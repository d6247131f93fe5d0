"""An image that the output folder has already is kept, and any other is drawn."""

from pathlib import Path

import pytest
from PIL import Image

import deckwright
from deckwright.render.exports import rasteriser
from deckwright.render.exports.rasteriser import Rasteriser
from render.pictures import plain, share
from support import write

CARDS = "name,cost,text\nAnt,1,Go.\nBee,2,Fly.\n"


@pytest.fixture
def drawn(monkeypatch):
    """Prints the cards, and gives the names of those that had to be drawn."""
    names, pictures = [], Rasteriser.pictures

    def watched(self, faces):
        names[:] = [face.name for face in faces]
        return pictures(self, faces)

    monkeypatch.setattr(Rasteriser, "pictures", watched)

    def render(cards=CARDS, **options):
        report = deckwright.render_cards(write("cards.csv", cards), "out", to="png", **options)
        assert [path.name for path in report.files] == ["ant.png", "bee.png"]
        return names

    assert render() == ["Ant", "Bee"]
    return render


def test_only_a_changed_card_is_drawn_again(drawn):
    before = Path("out/ant.png").read_bytes()
    assert drawn(CARDS.replace("Fly", "Sting")) == ["Bee"]
    assert Path("out/ant.png").read_bytes() == before
    assert drawn(bleed=3) == ["Ant", "Bee"]


def test_a_sheet_under_another_name_has_the_same_images(drawn):
    before = Path("out/ant.png").read_bytes()
    deckwright.render_cards(write("renamed.csv", CARDS), "out", to="png")
    assert Path("out/ant.png").read_bytes() == before


def test_changed_art_is_drawn_again(drawn):
    for color in ("red", "blue"):
        plain("art/ant.png", color)
        assert "Ant" in drawn()
        assert share(Image.open("out/ant.png"), color) > 0.2


def test_an_image_that_was_cut_short_is_drawn_again(drawn):
    Path("out/ant.png").write_bytes(Path("out/ant.png").read_bytes()[:2000])
    assert drawn() == ["Ant"]
    Image.open("out/ant.png").verify()


@pytest.mark.parametrize("many", [100, 2], ids=["here", "by workers"])
def test_each_image_of_a_job_in_several_parts_shows_its_own_card(real_processes, monkeypatch, many):
    monkeypatch.setattr(rasteriser, "_FACES_A_PART", 2)
    monkeypatch.setattr(rasteriser, "_MANY_FACES", many)
    colors = ["red", "lime", "blue", "yellow", "magenta"]
    for color in colors:
        plain(f"art/{color}.png", color)
    deckwright.render_cards(
        write("cards.csv", "name,cost\n" + "".join(f"{each},1\n" for each in colors)), "out", to="png"
    )
    for color in colors:
        image = Image.open(f"out/{color}.png").convert("RGB")
        assert [each for each in colors if share(image, each) > 0.1] == [color]
