"""Designs: what their boxes draw, what is checked, and the design that a game starts from."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml
from PIL import Image, ImageChops, ImageDraw

import deckwright
from deckwright import DeckwrightError
from deckwright.files.workspace import Workspace
from deckwright.load.loader import Loader
from deckwright.render.proofing import Proofer
from render.pictures import block_font, images_of, plain, save, share, svg
from support import ROOT, STARTERS, found, game, guessed, printed_words, write

CARDS = "name,type,cost,health,text,flavor\nFox,Fire,1,3,Run.,Sly.\nOld Oak,Wood,,7,,\n"
PIXELS_PER_MM = 300 / 25.4


def design(*boxes, top="omit: [cost, health, text]", name="face.yaml"):
    """Its boxes start at line 3."""
    return write(name, f"{top}\nboxes:\n" + "".join(f"  - {box}\n" for box in boxes))


def rendered(*boxes, cards=CARDS, **options):
    return deckwright.render_cards(write("cards.csv", cards), "out.html", template=design(*boxes), **options)


def words_on_the_cards():
    return re.sub(r" 50 mm · cards · [0-9/]+", "", printed_words("out.html"))


def fox(*boxes, **options):
    return images_of(write("cards.csv", CARDS), template=design(*boxes), only="Fox", **options)["fox"].convert("RGB")


def extent(image, color):
    """Left, top, right and foot of what has this colour, in millimetres."""
    apart = ImageChops.difference(image, Image.new("RGB", image.size, color)).convert("L")
    return pytest.approx(
        [side / PIXELS_PER_MM for side in apart.point(lambda level: 255 * (level < 6)).getbbox()], abs=0.3
    )


def proofer(*boxes, cards=CARDS):
    return Proofer(guessed(cards), Workspace(), design(*boxes))


def places(*boxes, card=0):
    """Left, top, right and foot of each box that is drawn, by its path."""
    proofs = proofer(*boxes)
    corners = (
        (place.path[1::2], (*place.transform.point(x, y), *place.transform.point(x + width, y + height)))
        for place in proofs.proof(proofs.cards[card]).places
        for x, y, width, height in [place.box]
        if place.is_drawn
    )
    return {path: pytest.approx(each) for path, each in corners}


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ('"{name}[ costs {cost}]"', "Fox costs 1 Old Oak"),
        ('"Cost: {cost}"', "Cost: 1"),
        ("{name}", "Fox Old Oak"),
        ('"{text}[\\n*{flavor}*]"', "Run. Sly."),
        ('"{Health:label} {health:life|lives}"', "Health lives Health lives"),
        ('"{rest}"', "Type: Fire Type: Wood"),
    ],
)
def test_text_is_filled_in_and_a_box_with_nothing_to_show_draws_nothing(pattern, words):
    assert rendered(f"{{text: {pattern}}}").findings == []
    assert words_on_the_cards() == words


def test_a_cards_own_stars_and_braces_are_not_the_designs():
    rendered('{text: "**{name}** *{flavor}*"}', cards='name,health,flavor\n*A* {flavor},1,"One\nTwo"\n')
    assert words_on_the_cards() == "*A* {flavor} One Two"


def test_numbered_fields_share_a_pattern():
    rendered('{text: "{gift#} x{n#}"}', cards="name,cost,health,gift1,n1,gift2,n2\nA,1,1,Tea,2,Jam,3\nB,1,1,,,Pie,4\n")
    assert words_on_the_cards() == "Tea x2 Jam x3 Pie x4"


def test_boxes_are_drawn_where_they_say_turned_clipped_and_faded():
    image = fox(
        '{shape: rectangle, at: [0.5in, 118px, 20, 10], fill: "#ff0000"}',
        '{shape: rectangle, at: [20, 40, 20, 4], fill: "#0000ff", rotate: 90}',
        '{group: [{shape: rectangle, fill: "#00ff00"}], clip: circle, at: [10, 60, 30, 10]}',
        "{shape: rectangle, at: [45, 60, 10, 10], fill: black, opacity: 0.5}",
        '{shape: rectangle, clip: circle, at: [10, 75, 30, 10], fill: "#00ffff"}',
        '{shape: rectangle, at: [45, 20, 10, 10], fill: white, shadow: "#ff00fffe", shadow_offset: [2, 12]}',
    )
    assert extent(image, "#ff0000") == [12.7, 10, 32.7, 20]
    assert extent(image, "#0000ff") == [28, 32, 32, 52]
    assert extent(image, "#00ff00") == [20, 60, 30, 70]
    assert extent(image, "#00ffff") == [20, 75, 30, 85]
    assert extent(image, "#ff00ff") == [47, 32, 57, 42]
    assert share(image, "#808080", 4) == pytest.approx(100 / (63 * 88), rel=0.05)


def test_an_icon_of_the_designers_has_its_outline_and_its_shadow():
    svg("icons/slab.svg", '<rect x="25" y="25" width="50" height="50"/>')
    look = 'color: "#ff0000", outline: "#0000ff", outline_width: 1, shadow: "#00ff00fe", shadow_offset: [0, 30]'
    image = fox(f"{{icon: slab, at: [10, 10, 20, 20], {look}}}")
    expected = [[15, 15, 25, 25], [14, 14, 26, 26], [14, 44, 26, 56]]
    assert [extent(image, color) for color in ("#ff0000", "#0000ff", "#00ff00")] == expected


def test_a_row_closes_up_and_shrinks_and_a_badge_goes_with_its_number():
    row = "{row: [{icon: star, when: card.cost}, {icon: moon}, {icon: sun}], at: [10, 10, 17, 5], gap: 1, align: left}"
    badge = '{group: [{shape: circle}, {text: "{cost}", at: [1, 2, 5, 5]}], at: [40, 10, 8, 8]}'
    first, second = places(row, badge), places(row, badge, card=1)
    assert [first[0, 1], first[0, 2], first[1, 1]] == [(16, 10, 21, 15), (22, 10, 27, 15), (41, 12, 46, 17)]
    assert [second[0, 1], second.keys()] == [(10, 10, 15, 15), {(0,), (0, 1), (0, 2)}]
    assert places(row.replace("17, 5", "8.5, 5"))[0, 2] == (16, 11.25, 18.5, 13.75)


def test_pips_are_as_many_as_the_number_and_wrap_to_stay_large():
    image = fox('{shape: rectangle, repeat: card.health + 1, at: [10, 10, 10, 10], gap: 2, fill: "#ff0000"}')
    assert extent(image, "#ff0000") == [10, 10, 20, 20]
    assert share(image, "#ff0000") == pytest.approx(4 * (10 * 10 / 22) ** 2 / (63 * 88), rel=0.06)


def test_a_design_has_its_own_size_and_is_scaled_to_another():
    cards, box = write("cards.csv", "name\nFox\n"), '{shape: rectangle, at: [10, 5, 20, 10], fill: "#ff0000"}'
    design(box, top="size: 80x40")
    assert images_of(cards, game=game("print: {template: face.yaml}"))["fox"].size == (945, 472)
    half = images_of(cards, template="face.yaml", size="40x20")["fox"].convert("RGB")
    assert extent(half, "#ff0000") == [5, 2.5, 15, 7.5]


def test_layouts_and_backs_take_designs():
    design('{text: "Plain {name}"}')
    design('{text: "Hot {name}"}', name="looks/hot.yaml")
    design('{text: "Behind {type}"}', name="back.yaml")
    layouts = 'layouts: {hot: {where: card.type == "Fire", template: looks/hot.yaml}}'
    rules = game(f"fields: {{type: {{}}, health: {{}}}}\nprint: {{template: face.yaml, back: back.yaml, {layouts}}}")
    deckwright.render_cards(write("cards.csv", CARDS), "out.html", game=rules, backs="long-edge")
    assert words_on_the_cards() == "Hot Fox Plain Old Oak Behind Fire Behind Wood"


@pytest.mark.parametrize("margin", [0, 36])
def test_a_frame_with_or_without_bleed_lines_up_and_fills_the_bleed(margin):
    frame = Image.new("RGB", (744 + 2 * margin, 1039 + 2 * margin), "#0000ff")
    ImageDraw.Draw(frame).rectangle((118 + margin, 118 + margin, 354 + margin, 236 + margin), "#ff0000")
    save("frames/FIRE.png", frame)
    image = fox('{image: "frames/{type}.png", at: card}', bleed=3)
    assert extent(image, "#ff0000") == [13, 13, 33, 23]
    assert share(image, "white") == 0


def test_a_ground_fills_the_bleed_from_inside_a_group():
    assert share(fox('{group: [{shape: rectangle, fill: "#0000ff"}], at: [0, 0, 63, 88]}', bleed=3), "white") == 0


def test_an_object_of_a_drawing_and_a_tile_of_a_sheet():
    objects = '<g transform="translate(50)"><rect id="wood" width="4" height="2" fill="#f00"/></g>'
    svg("icons.svg", f'<rect width="100" height="100" fill="#0f0"/>{objects}')
    sheet = Image.new("RGB", (40, 40), "#00ff00")
    sheet.paste("#0000ff", (0, 20, 20, 40))
    save("sheet.png", sheet)
    image = fox('{icon: "icons.svg#Wood", at: [10, 10, 20, 20]}', '{image: "sheet.png#3of2x2", at: [10, 40, 20, 20]}')
    assert [extent(image, "#ff0000"), extent(image, "#0000ff")] == [[10, 15, 30, 25], [10, 40, 30, 60]]
    assert share(image, "#00ff00") == 0
    report = rendered('{icon: "icons.svg#wod"}', '{image: "sheet.png#5of2x2"}')
    assert found(report) == [("image", 3), ("image", 4)]
    assert "wood" in report.findings[0].hint


def test_finished_cards_are_whole_faces():
    plain("art/fox.png", "#ff0000")
    images = images_of(write("cards.csv", CARDS), template="image", bleed=3)
    assert (share(images["fox"], "#ff0000"), share(images["old-oak"], "#ff0000")) == (1, 0)


def test_saving_ink_leaves_out_the_frame_and_keeps_white_text_readable():
    plain("frame.png", "black")
    image = fox("{image: frame.png, at: card}", '{text: "{name}", points: 40, color: white}', ink_saver=True)
    assert 0.9 < share(image, "white") < 0.99


NAME = '{text: "{name}", at: [10, 10, 40, 10]}'


@pytest.mark.parametrize(
    ("boxes", "expected"),
    [
        (['{text: "{name}", at: [10, 10, 5, 3.5]}'], [("text-fit", 3)]),
        (['{text: "{name}", points: 5}'], [("text-small", 3)]),
        (['{text: "{name}", points: 5, min_points: 5}'], []),
        ([NAME, "{shape: circle, at: [25, 10, 10, 10]}"], [("text-hidden", 3)]),
        ([NAME, "{shape: circle, at: [10, 10, 10, 10]}"], []),
        ([NAME, "{shape: rectangle, outline: red}", "{shape: rectangle, fill: red, opacity: 0.2}"], []),
        ([NAME, NAME], [("text-hidden", 3)]),
        (["{image: dark.png, at: card}", NAME], [("text-faint", 4)]),
        (["{image: dark.png, at: card}", NAME.replace("]", "], outline: white")], []),
        (["{image: dark.png, at: card}", NAME.replace("]", "], fill: white")], []),
        (["{image: dark.png, at: [0, 40, 30, 30]}", NAME], []),
        (['{text: "{name}", at: [1, 10, 40, 10], align: left}'], [("safe-zone", 3)]),
        (['{text: "{name}", at: [1, 10, 40, 10]}'], []),
        (['{text: "{name}", at: [-15, 40, 40, 10], rotate: 90}'], []),
        (["{image: small.png, at: [0, 0, 60, 60]}"], [("image-coarse", 3)]),
        (["{image: small.png, at: [0, 0, 30, 30]}"], []),
        (["{icon: heart, repeat: card.health, at: [5, 5, 12, 4]}"], [("icon-fit", 3)]),
        (["{icon: heart, repeat: card.health * 20}"], [("too-large", 3)]),
        (
            ["{icon: heart, repeat: card.cost * 2}", "{icon: heart, repeat: card.type}"],
            [("formula-error", 3), ("formula-error", 4)],
        ),
        (['{icon: "{name}x"}'], [("unknown-symbol", 3), ("unknown-symbol", 3)]),
        (
            ["{image: cards.csv}", "{image: //host/share/a.png}", "{text: A, font: cards.csv}"],
            [("image", 3), ("image", 4), ("font", 5)],
        ),
    ],
)
def test_checks(boxes, expected):
    save("dark.png", Image.new("RGB", (744, 1039), "#202020"))
    save("small.png", Image.linear_gradient("L").resize((330, 330)))
    assert found(rendered(*boxes)) == expected


def test_a_letter_of_the_designs_own_that_its_font_lacks_is_told_of_once():
    block_font("block.ttf", "Block", 600)
    assert found(rendered('{text: "{name}!", font: block.ttf}')) == [("missing-glyph", 3)]


def test_a_column_of_rules_that_no_box_shows():
    report = deckwright.render_cards(
        write("cards.csv", CARDS), "out.html", template=design('{text: "{name} {cost} {health}"}', top="")
    )
    assert [(each.rule, each.message) for each in report.findings] == [("field-unshown", "No box shows Text. See Fox.")]


@pytest.mark.parametrize(
    ("box", "said"),
    [
        ("{text: A, colr: red}", "Did you mean color?"),
        ('{text: "{nmae}"}', "Did you mean name?"),
        ('{text: "{name:lable}"}', "Did you mean label?"),
        ('{text: "{item}"}', "outside any `repeat`"),
        ("{text: A, color: rde}", "is not a colour"),
        ("text: A\n    color: #fff", "takes #fff for a comment"),
        ("{text: A, when: card.helth}", "Did you mean health?"),
        ("{text: A, when: max(1, 2)}", "in quotes"),
        ("{text: A, at: [1, 2, 3]}", "four lengths"),
        ("{text: A, at: [1, 2, 3, nan]}", "four lengths"),
        ("{text: A, opacity: 50}", "at most 1"),
        ("{text: A, icon: star}", "one of"),
        ("{icon: haert}", "Did you mean heart?"),
        ("{shape: cirle}", "Did you mean circle?"),
        ("{icon: star, points: 9}", "It is for text"),
        ("{row: [{icon: star, at: [1, 1, 1, 1]}]}", "size"),
        ("just words", "a list of boxes"),
        ("{group: [" * 6 + "{text: A}" + "]}" * 6, "limit of 5 others"),
        ("{shadow: red, group: [" * 5 + "{icon: star, repeat: 99}" + "]}" * 5, "limit of 2,000 boxes"),
        ("{repeat: 99, row: [{repeat: 99, icon: star}]}", "limit of 2,000 boxes"),
        ("{group: [" + "{icon: star}, " * 500 + "]}", "limit of 500 boxes"),
    ],
)
def test_a_fault_is_reported_at_its_line(box, said):
    with pytest.raises(DeckwrightError) as caught:
        rendered(box)
    first = caught.value.findings[0]
    assert (first.file, first.line) == ("face.yaml", 3 + box.count("\n"))
    assert said in str(first).replace('"', "")


def test_a_ruleset_cannot_show_a_file_that_is_no_design():
    write("secret.yaml", "password: [hunter2")
    with pytest.raises(DeckwrightError, match="is not a design") as caught:
        deckwright.render_cards(write("c.csv", "name\nA"), "out.html", game=game("print: {template: secret.yaml}"))
    assert caught.value.findings[0].file == "game.yaml"


def test_the_cards_that_strain_a_box_are_those_that_render_warns_of():
    # A letter is an em wide, so at 6 pt 20 mm hold 9 of them, and 12 mm hold 5.
    block_font("block.ttf", "Block", 1000)
    cards = "name,cost,health\n" + "".join(f"{'A' * length},1,1\n" for length in (3, 12, 7, 10, 5))
    proofs = proofer('{text: "{name}", font: block.ttf, at: [10, 10, 20, 3]}', cards=cards)
    strain = proofs.strain(("boxes", 0))
    assert [len(card.name) for card in strain.hardest] == [12, 10, 7, 5]
    assert [card.name for card in strain.unfit] == [each.card for each in proofs.findings()] == ["A" * 12, "A" * 10]
    assert len(proofs.strain(("boxes", 0), at=(10, 10, 12, 3)).unfit) == 3


def test_a_draft_is_drawn_and_a_broken_one_leaves_the_last_good_view():
    workspace = Workspace({"draft.yaml": b"boxes: [{text: One}]"})
    proofs = Proofer(guessed(CARDS), workspace, "draft.yaml")
    workspace.lay_over("draft.yaml", b"boxes: [{text: Two}]")
    proofs.reread()
    for broken in (b"boxes: [{text: '{nothing}'}]", b"size: tarot\nboxes: [{text: '{nothing}'}]", b"boxes: ["):
        workspace.lay_over("draft.yaml", broken)
        with pytest.raises(DeckwrightError):
            proofs.reread()
        assert ">Two<" in proofs.proof(proofs.cards[0]).showing.faces[0].markup


@pytest.mark.parametrize("deck", {path.parent.name: path for path in STARTERS}.values(), ids=lambda path: path.stem)
def test_a_new_design_shows_all_of_each_card_and_keeps_to_its_schema(deck):
    deckwright.new_design("face.yaml", from_cards=deck)
    jsonschema.validate(
        yaml.safe_load(Path("face.yaml").read_text("utf-8")), json.loads(Path("design.schema.json").read_text("utf-8"))
    )
    assert deckwright.render_cards(deck, "out.html", template="face.yaml", unique=True).findings == []
    assert all(card.name.split()[0] in words_on_the_cards() for card in Loader().deck(str(deck)).copies())


@pytest.mark.parametrize(("cost", "is_round"), [("12", True), ("2 wood + 1 gold", False)])
def test_a_new_design_has_a_circle_only_for_costs_that_fit_one(cost, is_round):
    deckwright.new_design("face.yaml", from_cards=write("cards.csv", f"name,cost\nAnt,{cost}"))
    boxes = yaml.safe_load(Path("face.yaml").read_text("utf-8"))["boxes"]
    x, _, width, height = next(box["at"] for box in boxes if box.get("name") == "cost")
    assert (width == height) == is_round
    assert x + width < next(box["at"][0] for box in boxes if box.get("text") == "{name}")


def test_a_new_design_has_room_for_many_short_lines():
    cards = write("cards.csv", 'name,type,attack,text\nAnt,bug,1,"' + "Dig a hole.\n" * 6 + '"')
    deckwright.new_design("face.yaml", from_cards=cards)
    assert deckwright.render_cards(cards, "out.html", template="face.yaml").findings == []


def test_a_new_design_finds_a_frames_window_and_panels(run):
    frame = Image.new("RGBA", (630, 880), "#205080")
    panels = {"{name}": (50, 40, 580, 120), "{image}": (60, 150, 570, 500), "rules": (50, 540, 580, 820)}
    for name, corners in panels.items():
        ImageDraw.Draw(frame).rectangle(corners, (0, 0, 0, 0) if name == "{image}" else "#f0e8d0")
    save("art/frame.png", frame)
    write("cards.csv", CARDS)
    assert run("new design looks/face.yaml --frame art/frame.png").status == 0
    boxes = yaml.safe_load(Path("looks/face.yaml").read_text("utf-8"))["boxes"]
    by_name = {box.get("name") or box.get("text") or box.get("image"): box["at"] for box in boxes}
    for name, corners in panels.items():
        x, y, width, height = by_name[name]
        assert [x, y, x + width, y + height] == pytest.approx([each / 10 for each in corners], abs=1.5)
    assert list(by_name).index("{image}") < list(by_name).index("../art/frame.png")
    assert run("new design looks/face.yaml").status == 2


def test_the_example_game_has_nothing_to_warn_of():
    deckwright.new_design("back.yaml", from_cards=ROOT / "docs" / "tide-pool", back=True)
    assert "{caption}" in Path("back.yaml").read_text("utf-8")
    assert deckwright.render_cards(ROOT / "docs" / "tide-pool", "out.html").findings == []
