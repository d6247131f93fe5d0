"""The Design screen: a design is a draft like any other, and what is dragged is what is written and printed."""

import base64
import io
import math
import re
from pathlib import Path

import pypdfium2
import pytest
import yaml
from PIL import Image
from playwright.sync_api import expect

from deckwright.jobs.editing.design_uses import set_use
from deckwright.jobs.editing.ruleset_file import Revision
from support import write

DESIGN = """\
format: 1
size: standard
boxes:
  - {shape: rectangle, at: card, fill: "{color:pale}"}  # the ground
  - {text: "{name}", at: [10, 10, 40, 8], Colour: red}
  - {text: "{text}", at: [10, 50, 40, 20]}
"""
NAME, TEXT = ["boxes", 1], ["boxes", 2]
OF = {"file": "cards.csv", "design": "face.yaml"}


@pytest.fixture
def designed(sheet):
    write("game.yaml", "format: 1\nid: wood\nsources: [cards.csv]\nprint: {template: face.yaml}\n")
    return Path(write("face.yaml", DESIGN))


def change(studio, *changes):
    version = studio("design_view", **OF)["version"]
    return {**OF, "label": "a change", "changes": changes, "version": version}


def put(studio, path, **keys):
    return studio("change_design", **change(studio, {"path": path, "keys": keys}))


def markup(studio, **more):
    return studio("faces", file="cards.csv", keys=["Wolf"], has=[], **more)["faces"][0]["markup"]


def saved(name):
    return yaml.safe_load(Path(name).read_text("utf-8"))


def test_a_start_is_one_step_and_lasts_over_a_restart(start, sheet):
    studio = start()
    plain = markup(studio)
    assert studio("start_design", file="cards.csv", side="all") == "design.yaml"
    own = markup(studio)
    assert own != plain
    assert studio("step", file="cards.csv", way="undo") == "starting design.yaml"
    assert (markup(studio), studio("design_choices", file="cards.csv")["designs"]) == (plain, [])
    studio("step", file="cards.csv", way="redo")

    studio = start()
    assert [each["name"] for each in studio("folder")["files"]] == ["cards.csv"]
    assert markup(studio) == own
    assert not Path("design.yaml").exists()
    assert sorted(studio("save", file="cards.csv")) == ["design.yaml", "game.yaml"]
    assert saved("game.yaml")["print"] == {"template": "design.yaml"}


def test_a_change_shows_on_other_screens_and_only_its_value_is_written(start, designed):
    studio = start()
    before = studio("card", file="cards.csv", key="Wolf")["stamp"]
    assert "#123456" not in markup(studio)
    put(studio, NAME, color="#123456", at=[12, 10, 40, 8])
    assert "#123456" in markup(studio)
    assert studio("card", file="cards.csv", key="Wolf")["stamp"] != before
    studio("save", file="cards.csv")
    assert designed.read_text("utf-8") == DESIGN.replace(
        "[10, 10, 40, 8], Colour: red", '[12, 10, 40, 8], Colour: "#123456"'
    )


def test_an_editors_changes_to_other_boxes_and_keys_merge(start, designed):
    studio = start()
    put(studio, NAME, at=[12, 10, 40, 8])
    theirs = DESIGN.replace("red", "blue").replace("boxes:\n", "boxes:\n  - {icon: star, at: [1, 1, 5, 5]}\n")
    designed.write_text(theirs, "utf-8")
    studio("save", file="cards.csv")
    assert designed.read_text("utf-8") == theirs.replace("[10, 10, 40, 8]", "[12, 10, 40, 8]")

    put(studio, ["boxes", 3], at=[1, 2, 3, 4])
    designed.write_text(designed.read_text("utf-8").replace("[10, 50, 40, 20]", "[5, 6, 7, 8]"), "utf-8")
    assert [clash["what"] for clash in studio("saving", file="cards.csv")["clashes"]] == ["boxes › 4 › at"]
    studio("resolve", file="face.yaml", what=None, takes="mine")
    studio("save", file="cards.csv")
    assert saved(designed)["boxes"][3]["at"] == [1, 2, 3, 4]


def test_an_editors_change_follows_its_box_and_so_does_a_comment(start, designed):
    studio = start()
    studio("change_design", **change(studio, {"path": ["boxes", 0], "keys": {"radius": 2}, "to": TEXT}))
    put(studio, ["boxes", 0], at=[1, 2, 3, 4])
    # An editor empties the file before it writes it.
    for text in ("", DESIGN.replace("red", "blue").replace("pale", "dark")):
        designed.write_text(text, "utf-8")
        assert studio("saving", file="cards.csv")["clashes"] == []
    studio("save", file="cards.csv")
    assert designed.read_text("utf-8").splitlines()[3:] == [
        '  - {text: "{name}", at: [1, 2, 3, 4], Colour: blue}',
        '  - {text: "{text}", at: [10, 50, 40, 20]}',
        '  - {shape: rectangle, at: card, fill: "{color:dark}", radius: 2}  # the ground',
    ]


@pytest.mark.parametrize(("takes", "color"), [("mine", "teal"), ("theirs", "blue")])
def test_a_clash_costs_no_other_change_though_boxes_have_come_and_gone(start, designed, takes, color):
    studio = start()
    put(studio, NAME, color="teal")
    studio("change_design", **change(studio, *[{"path": ["boxes", 0], "new": {"icon": it}} for it in ("star", "sun")]))
    designed.write_text(DESIGN.replace("red", "blue").replace("40, 20", "40, 25") + "  - {icon: moon}\n", "utf-8")
    studio = start()
    assert [clash["what"] for clash in studio("saving", file="cards.csv")["clashes"]] == ["boxes › 2 › Colour"]
    studio("resolve", file="face.yaml", what=None, takes=takes)
    studio("save", file="cards.csv")
    sun, star, _, name, text, moon = saved(designed)["boxes"]
    assert [box["icon"] for box in (sun, star, moon)] == ["sun", "star", "moon"]
    assert (name["Colour"], text["at"][3]) == (color, 25)


@pytest.mark.parametrize(("takes", "texts"), [("mine", ["Hi"]), ("theirs", ["Hi", "{text}"])])
def test_a_change_to_a_deleted_box_never_goes_to_the_one_in_its_place(start, designed, takes, texts):
    studio = start()
    put(studio, NAME, caps=True)
    studio("change_design", **change(studio, {"path": TEXT, "is_gone": True}, {"path": TEXT, "new": {"text": "Hi"}}))
    designed.write_text(DESIGN.replace("20]", "20], bold: true").replace("red", "blue"), "utf-8")
    studio("saving", file="cards.csv")
    studio = start()
    (clash,) = studio("saving", file="cards.csv")["clashes"]
    assert (clash["mine"], clash["theirs"]) == ("(deleted)", "text: {text}, at: [10, 50, 40, 20], bold: true")
    studio("resolve", file="face.yaml", what=None, takes=takes)
    studio("save", file="cards.csv")
    _, name, *others = saved(designed)["boxes"]
    assert (name["Colour"], name["caps"], [box["text"] for box in others]) == ("blue", True, texts)
    assert others[0] == {"text": "Hi"}


def test_a_design_that_is_deleted_can_be_saved_whole_or_started_again(start, sheet):
    studio, design = start(), Path("design.yaml")
    for _ in range(2):
        assert studio("start_design", file="cards.csv", side="all") == design.name
        studio("save", file="cards.csv")
        design.unlink()
    design.write_text(DESIGN, "utf-8")
    studio, given = start(), OF | {"design": design.name}
    version, changes = studio("design_view", **given)["version"], [{"path": NAME, "keys": {"bold": True}}]
    studio("change_design", **given, label="a change", changes=changes, version=version)
    design.unlink()
    studio = start()
    assert [name for name, _ in studio("saving", file="cards.csv")["stuck"]] == [design.name]
    studio("save_a_copy", file=design.name)
    assert design.read_text("utf-8") == DESIGN.replace("red", "red, bold: true")


def test_a_design_is_printed_before_it_is_saved(start, designed):
    studio = start()
    put(studio, NAME, text="Unsaved {name}")
    assert "Unsaved" in studio("preview", file="cards.csv", options={})["html"]
    address = studio.outcome("export", file="cards.csv", options={}, to="pdf")["result"]["address"]
    assert (
        "Unsaved Wolf" in pypdfium2.PdfDocument(studio.client.get(address).content)[0].get_textpage().get_text_range()
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"text": "{nmae}"}, "no field called"),
        ({"color": "blurple"}, "not a colour"),
        ({"when": "card.cost >"}, "cannot be worked out"),
        ({"points": 0}, "`points` must be"),
        ({"fit": "cover"}, "does nothing for this text"),
    ],
)
def test_a_change_that_would_break_the_design_is_refused(start, designed, keys, message):
    studio = start()
    assert message in studio.refusal("change_design", **change(studio, {"path": NAME, "keys": keys}))
    assert studio("saving", file="cards.csv")["unsaved"] == []


def test_a_change_to_an_older_version_is_refused(start, designed):
    studio = start()
    late = change(studio, {"path": NAME, "is_gone": True})
    studio("change_design", **late)
    assert "changed elsewhere" in studio.refusal("change_design", **late)
    assert "no longer" in studio.refusal("change_design", **change(studio, {"path": ["boxes", 9], "is_gone": True}))


def test_a_box_whose_column_has_gone_can_be_mended_here(start, designed):
    designed.write_text(DESIGN.replace('"{text}"', '"{rules}", points: 8, bold: true, gap: 1'), "utf-8")
    studio = start()
    (fault,) = studio("design_view", **OF)["faults"]
    assert (fault["path"], fault["finding"]["place"]) == (TEXT, "face.yaml, line 6")
    assert len(put(studio, NAME, bold=True)["faults"]) == 1
    assert put(studio, TEXT, text="{text}")["faults"] == []


def test_the_cards_that_strain_a_box_are_counted_as_it_is_resized(start, designed):
    write("cards.csv", "Name,Text\nOx,Hi.\nThe Exceedingly Long-Winded Heron of the Marsh,Hi.\nMarsh Heron,\n")
    studio = start()
    strain = studio("design_strain", **OF, path=NAME, has=[])
    assert [card["name"][:5] for card in strain["cards"]] == ["The E", "Marsh", "Ox"]
    assert (strain["unfitCount"], strain["drawn"]) == (0, 3)
    # One line of 6 pt letters is 2.5 mm high, and a letter about 1 mm wide.
    counts = [
        studio("design_strain", **OF, path=NAME, has=[], keys={"at": [0, 0, width, 3]})["unfitCount"]
        for width in (55, 20, 6)
    ]
    assert counts == [0, 1, 2]
    put(studio, NAME, at=[10, 10, 20, 3])
    studio("change_design", **change(studio, {"path": TEXT, "is_gone": True}))
    survey = studio("design_survey", **OF, has=[])
    assert [(each["path"], each["rule"], each["count"]) for each in survey["troubles"]] == [(NAME, "text-fit", 1)]
    assert survey["unshown"] == [["text", "Text"]]


def test_a_design_goes_to_some_cards_or_to_the_back(start, designed):
    studio = start()
    beasts = [{"trait": "type", "verb": "is", "values": ["beast"]}]
    studio("use_design", **OF, side="some", where=beasts)
    assert [name for _, name in studio("design_cards", **OF)] == ["Wolf", "Bear"]
    studio("start_design", file="cards.csv", side="back")
    studio("save", file="cards.csv")
    layouts = {"face": {"where": 'card.type == "beast"', "template": "face.yaml"}}
    assert saved("game.yaml")["print"] == {"layouts": layouts, "back": "back.yaml"}
    assert "tipe" in studio.refusal("use_design", **OF, side="some", where="card.tipe")
    studio("use_design", **OF, side="back")
    assert "Howls" in markup(studio, backs=True)
    studio("use_design", **OF, side="none")
    studio("save", file="cards.csv")
    assert "print" not in saved("game.yaml")


@pytest.mark.parametrize(
    ("back", "now"), [("back.html", "face.yaml"), ("back.png", {"image": "back.png", "template": "face.yaml"})]
)
def test_a_design_takes_the_place_of_a_backs_template_but_keeps_its_image(back, now):
    set_use(revision := Revision({"print": {"back": back}}), [], "face.yaml", "back", "")
    assert revision.get("print", "back") == now


def test_a_picture_is_copied_in_and_sent_only_once(start, designed):
    studio = start()
    Image.new("RGB", (600, 300), "teal").save(file := io.BytesIO(), "PNG")
    picture = studio("add_design_picture", **OF, name="Seal.png", data=base64.b64encode(file.getvalue()).decode())
    assert (picture["name"], picture["aspect"]) == ("design-pictures/seal.png", 2)
    view = studio("change_design", **change(studio, {"path": TEXT, "new": {"image": picture["name"]}}))
    assert list(view["pictures"]) == view["faces"][0]["pictures"] != []
    assert studio("design_view", **OF, has=list(view["pictures"]))["pictures"] == {}
    assert "has no" in studio.refusal("start_design", file="cards.csv", side="all", frame="../frame.png")


class Card:
    """The card on the screen, by millimetres."""

    def __init__(self, page):
        self.page = page
        page.wait_for_selector(".stage .print")

    def at(self, x, y):
        cut = self.page.locator(".cut").bounding_box()
        return cut["x"] + x * cut["width"] / 63, cut["y"] + y * cut["height"] / 88

    def drag(self, start, end, lets_go=True):
        self.page.mouse.move(*self.at(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.at(*end), steps=3)
        if lets_go:
            self.page.mouse.up()

    def expect(self, **figures):
        for label, figure in figures.items():
            expect(self.page.get_by_label(label.title(), exact=True)).to_have_value(str(figure))

    def saved(self):
        self.page.keyboard.press("Control+s")
        expect(self.page.locator(".toast")).to_contain_text("Saved")
        return saved("face.yaml")["boxes"]


def test_boxes_are_dragged_resized_turned_and_nudged(start, designed, page):
    page.goto(f"{start().address}design?file=cards.csv")
    card = Card(page)
    # Its left edge comes to 3.3, and snaps to the safe zone.
    card.drag((30, 14), (23.3, 26))
    card.expect(left=3, top=22)
    card.drag((43, 30), (7, 25), lets_go=False)
    expect(page.locator(".stage output")).to_contain_text(re.compile(r"4 × 3 mm.*not fit"))
    page.keyboard.press("Escape")
    page.mouse.up()
    card.drag((43, 30), (39, 34))
    card.expect(left=3, top=22, width=36, height=12)
    page.locator("[data-handle=turn]").hover()
    page.mouse.down()
    page.mouse.move(*card.at(50, 28.4), steps=3)
    page.mouse.up()
    card.expect(turn=90)
    # Turned, its right side is at the foot. Its other end stays where it is.
    card.drag((21, 46), (21, 40))
    card.expect(width=30, left=6, top=19)
    for key in ("ArrowRight", "ArrowRight", "Shift+ArrowDown"):
        page.keyboard.press(key)
    card.expect(left=7, top=24)
    page.keyboard.press("Control+z")
    card.expect(left=7, top=19)
    assert card.saved()[1] == {"text": "{name}", "at": [7, 19, 30, 12], "Colour": "red", "rotate": 90}


def test_a_column_is_dragged_on_and_boxes_are_grouped_and_taken_apart(start, designed, page):
    page.goto(f"{start().address}design?file=cards.csv")
    card = Card(page)
    page.get_by_label("Add Attack").hover()
    page.mouse.down()
    page.mouse.move(*card.at(20, 34), steps=3)
    page.mouse.up()
    card.expect(left=15, top=30)
    page.get_by_role("button", name="only on some cards").click()
    expect(page.get_by_label("Which Type")).to_be_attached()
    page.locator(".layer", has_text="Name").click(modifiers=["Shift"])
    page.keyboard.press("Control+g")
    card.expect(left=10, top=10, width=40, height=28)
    page.get_by_label("Turn", exact=True).fill("90")
    page.get_by_label("Ungroup").click()
    expect(page.locator(".inspector h2")).to_have_text("2 boxes")
    attack = card.saved()[3]
    # Its middle was 10 left of the group's, and 10 below. A quarter turn makes that 10 left and 10 above.
    assert math.dist(attack["at"][:2], (15, 10)) < 0.02
    assert (attack["rotate"], attack["when"]) == (90, 'card.type == "beast"')


def test_a_fault_is_shown_at_its_control_or_line_over_the_last_good_view(start, designed, page):
    page.goto(f"{start().address}design?file=cards.csv")
    page.mouse.click(*Card(page).at(30, 14))
    for label, wrong, message in (("Width", "-3", "from 0.1 to 1000"), ("Turn", "400", "Turn must be at most 360")):
        page.get_by_label(label, exact=True).fill(wrong)
        page.keyboard.press("Tab")
        expect(page.locator(".inspector [role=alert]")).to_contain_text(message)
    Card(page).expect(width=40, turn=0)
    page.get_by_label("Words", exact=True).fill("{nmae}")
    page.keyboard.press("Enter")
    expect(page.locator(".inspector [role=alert]")).to_contain_text("Did you mean")
    for broken in (DESIGN.replace("Colour", "tint"), DESIGN.replace("red}", "red")):
        designed.write_text(broken, "utf-8")
        expect(page.locator(".design-screen [role=alert]").first).to_contain_text(re.compile("last good view.*line"))
        expect(page.locator(".stage .card")).to_contain_text("Wolf")
        designed.write_text(DESIGN, "utf-8")
        expect(page.get_by_text("last good view")).to_have_count(0)


def test_a_drag_a_form_and_a_choice_keep_to_their_box_when_an_editor_adds_one(start, designed, page):
    def add_first(icon):
        designed.write_text(
            designed.read_text("utf-8").replace("boxes:\n", f"boxes:\n  - {{icon: {icon}, at: [1, 1, 5, 5]}}\n"),
            "utf-8",
        )
        expect(page.locator(".layer", has_text=icon)).to_be_attached()

    page.goto(f"{start().address}design?file=cards.csv")
    card = Card(page)
    card.drag((30, 14), (30, 26), lets_go=False)
    add_first("star")
    page.mouse.up()
    card.expect(left=10, top=22)
    page.get_by_label("Words", exact=True).fill("The {name}")
    add_first("moon")
    with page.expect_response("**/change_design"):
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Colour", exact=True).click()
    add_first("heart")
    page.get_by_role("button", name="Darker").click()
    *others, name, _ = card.saved()
    assert name == {"text": "The {name}", "at": [10, 22, 40, 8], "Colour": "{color:dark}"}
    assert [len(box) for box in others] == [2, 2, 2, 3]


def test_a_row_that_is_taken_apart_keeps_its_background(start, designed, page):
    designed.write_text(
        DESIGN + "  - {row: [{icon: star}], at: [10, 30, 40, 8], fill: red, radius: 2, opacity: 0.5}\n", "utf-8"
    )
    page.goto(f"{start().address}design?file=cards.csv")
    card = Card(page)
    page.mouse.click(*card.at(12, 34))
    page.keyboard.press("Control+Shift+g")
    assert card.saved()[3:] == [
        {"shape": "rectangle", "fill": "red", "radius": 2, "at": [10, 30, 40, 8], "opacity": 0.5},
        {"icon": "star", "at": [26, 30, 8, 8], "opacity": 0.5},
    ]


def test_text_is_offered_under_the_sheets_own_heading(start):
    write("cards.csv", "Name,Cost,Ability\nWolf,3,Howls at the moon.\n")
    assert dict(start()("design_choices", file="cards.csv")["columns"])["text"] == "Ability"
