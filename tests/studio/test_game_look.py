"""Look: what is chosen is written briefly and printed, and an upload is checked and replaces nothing."""

import base64
import io
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

import deckwright
from studio.pages import save
from support import game

FONT = Path(deckwright.__file__).parent / "render" / "fonts" / "SourceSans3-Black.ttf"


def png(color="teal"):
    Image.new("RGB", (400, 400), color).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def upload(kind, name, data, **more):
    return {"file": "cards.csv", "kind": kind, "name": name, "data": base64.b64encode(data).decode(), **more}


def markup(studio, file="cards.csv", key="Wolf"):
    return studio("faces", file=file, keys=[key], has=[])["faces"][0]["markup"]


def test_choices_are_written_briefly_and_taken_out_again(start, sheet):
    before = Path(game("sources: [cards.csv]\n")).read_text("utf-8")
    studio = start()
    choices = [
        ("template", "minimal", ""),
        ("size", "tarot", ""),
        ("color", "#123456", "beast"),
        ("symbol", "axe", "attack"),
    ]
    for setting, value, of in choices:
        studio("set_look", file=sheet, setting=setting, value=value, of=of)
    studio("save", file=sheet)
    assert Path("game.yaml").read_text("utf-8").removeprefix(before).strip().splitlines() == [
        "print:",
        "  template: minimal",
        "  size: tarot",
        '  palette: {beast: "#123456"}',
        "  symbols: {attack: axe}",
    ]
    look = studio("game_look", file=sheet)
    assert (look["kinds"][0]["color"], look["stats"][0]["symbol"]["name"]) == ("#123456", "axe")
    assert "#123456" in markup(studio)
    for setting, _, of in choices:
        studio("set_look", file=sheet, setting=setting, value=None, of=of)
    studio("save", file=sheet)
    assert Path("game.yaml").read_text("utf-8").strip() == before.strip()


def test_shorthand_prints_as_it_is_told_to(start, sheet):
    before, studio = Path(game("sources: [cards.csv]\n")).read_text("utf-8"), start()
    for text, printed in (("Howls", "Sings"), ("howls", ""), ("%n", "\n"), ("howls", None)):
        studio("set_swap", file=sheet, text=text, printed=printed)
    assert "Sings." in markup(studio)
    studio("save", file=sheet)
    assert Path("game.yaml").read_text("utf-8").endswith('replace: {Howls: Sings, "%n": "\\n"}\n')
    for text, _ in studio("game_look", file=sheet)["swaps"]:
        studio("set_swap", file=sheet, text=text, printed=None)
    studio("save", file=sheet)
    assert Path("game.yaml").read_text("utf-8").strip() == before.strip()


def test_what_could_not_be_printed_is_refused(start, sheet):
    studio = start()
    for setting, value, of, message in (
        ("size", "5x5", "", "too small"),
        ("color", "blurple", "beast", "not a colour"),
        ("symbol", "zzz", "beast", "no symbol"),
        ("art", "..", "", "has no"),
        ("template", "face.html", "", "no face"),
    ):
        assert message in studio.refusal("set_look", file=sheet, setting=setting, value=value, of=of)
    assert studio("saving", file=sheet)["unsaved"] == []


def test_art_icons_and_fonts_are_used_as_soon_as_they_are_dropped(start, sheet):
    studio = start()
    plain = markup(studio)
    assert studio("add_supply", **upload("art", "IMG_1.PNG", png(), card="Wolf")) == "art/wolf.png"
    assert ("<image" in plain, "<image" in markup(studio)) == (False, True)
    assert studio("add_supply", **upload("icons", "Gold.png", png("gold"))) == "icons/gold.png"
    assert studio("look_symbols", file=sheet)[0]["name"] == "gold"
    font = studio("add_supply", **upload("fonts", "Black.ttf", FONT.read_bytes()))
    for setting, written in (("text_font", font), ("title_font", f"{{text: {font}, title: {font}}}")):
        studio("set_look", file=sheet, setting=setting, value=font)
        studio("save", file=sheet)
        assert Path("game.yaml").read_text("utf-8").endswith(f"print:\n  font: {written}\n")
    assert studio("game_look", file=sheet)["lackingNames"] == ["Bear", "Imp", "Élan"]


def test_an_upload_is_checked_stays_within_the_folder_and_replaces_nothing(start, sheet, tmp_path_factory, monkeypatch):
    studio = start()
    assert studio("add_supply", **upload("art", "../../Wolf.png", png())) == "art/wolf.png"
    assert studio("add_supply", **upload("art", "wolf.png", png())) == "art/wolf.png"
    for kind, name, data, message in (
        ("art", "wolf.png", png("red"), "already"),
        ("art", "WOLF.jpg", png("red"), "already"),
        ("art", "notes.txt", png(), "no picture"),
        ("art", "bear.png", b"words", "cannot be read"),
        ("icons", "empty.svg", b"", "cannot be read"),
        ("fonts", "title.ttf", png(), "as a font"),
        ("fonts", "title.png", png(), "no font"),
    ):
        assert message in studio.refusal("add_supply", **upload(kind, name, data))
    monkeypatch.setattr("deckwright.model.limits.FILE_BYTES", 50_000)
    assert "limit" in studio.refusal("add_supply", **upload("art", "bear.png", png() + bytes(50_000)))
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    game(f"sources: [cards.csv]\nprint: {{art: '{elsewhere}'}}")
    assert "outside" in start().refusal("add_supply", **upload("art", "bear.png", png()))
    assert {path.name for path in Path().rglob("*")} == {"cards.csv", "game.yaml", "art", "wolf.png"}
    assert (Path("art/wolf.png").read_bytes(), list(elsewhere.iterdir())) == (png(), [])


@pytest.mark.parametrize(("value", "template"), [("minimal", "minimal"), (None, "dice-duel")])
def test_house_rules_change_a_built_in_games_look(start, duel, value, template):
    studio = start()
    studio("set_look", file=duel, setting="color", value="pink", of="fire")
    studio("set_look", file=duel, setting="template", value=value)
    look = studio("game_look", file=duel)
    colors = {kind["key"]: kind["color"] for kind in look["kinds"]}
    assert (look["template"], colors["fire"]) == (template, dict(look["swatches"])["pink"])


def test_in_a_browser_a_colour_a_symbol_and_art_reach_the_face(start, sheet, page):
    page.goto(f"{start().address}game?file=cards.csv&part=look")
    wolf = page.get_by_role("img", name="Wolf")
    page.get_by_label("Colour of beast").click()
    page.get_by_role("button", name="pink").click()
    expect(wolf.locator('[stop-color="#c22f7a"], [fill="#c22f7a"]').first).to_be_attached()
    page.get_by_label("Symbol of beast").click()
    page.get_by_label("Search the symbols").fill("hare")
    page.get_by_role("button", name="rabbit").click()
    page.get_by_label("Add pictures").set_input_files(
        [
            {"name": name, "mimeType": "image/png", "buffer": data}
            for name, data in (("wolf.png", png()), ("imp.png", b"?"))
        ]
    )
    expect(page.locator(".refusal")).to_contain_text("imp.png")
    expect(wolf.locator("image").first).to_be_attached()
    save(page)
    assert Path("game.yaml").read_text("utf-8").endswith("  palette: {beast: pink}\n  symbols: {beast: rabbit}\n")
