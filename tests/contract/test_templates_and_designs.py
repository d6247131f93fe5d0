"""Every promised word of a template or a design does something, and `new template` writes no other."""

import re
from itertools import accumulate, chain, pairwise
from pathlib import Path

import jinja2
import pytest
import yaml
from jinja2 import nodes
from PIL import Image

import deckwright
from deckwright.model.design_spec import BoxSpec, DesignFile
from deckwright.render.faces.designs.blanks import OTHER_BLANKS
from render.pictures import block_font
from support import ROOT, game, printed_words, write

PROMISED = yaml.safe_load(Path(__file__).with_name("interface.yaml").read_text("utf-8"))
TEMPLATE = {part: set(words.split()) for part, words in PROMISED["template"].items()}
DESIGN = {part: set(words.split()) for part, words in PROMISED["design"].items()}

joined = "{}, {}".format

RULES = """
title: Test Run
settings: {goal: 12}
fields:
  kind: {enum: [Fire, Water]}
  attack: {type: integer, title: Might}
  armor: {type: integer}
  choose: {type: object}
  trial: {type: integer}
cost: {body: card.attack - 1}
print:
  {color_by: kind, symbol_by: kind, palette: {Fire: "#c00000", Water: "#0000c0"}, subtitle: [kind], stats: [attack]}
"""
CARD = {"kind": "Fire", "attack": 3, "text": "Bites **hard**.", "image": "art.png", "choose": {"X": ["Red"]}}

# What each prints, for a card called "X Wolf 00".
VALUES = {
    "card": ("card.name ~ card.attack ~ card.cost ~ (card.armor is none)|int", "X Wolf 00321"),
    "words": ("words('attack')", "3"),
    "worded": ("worded(['kind', 'armor'])|join('+')", "Fire"),
    "filled": ("filled(['armor', 'attack'])|join('+')", "attack"),
    "title_of": ("title_of('attack')", "Might"),
    "cost_text": ("cost_text()", "2"),
    "cost_term": ("cost_term('body')", "2"),
    "cost_width": ("cost_width(9)", "9"),
    "rules_text": ("'Might' in rules_text(drawn=[]), 'Might' in rules_text(drawn=['attack'])", "(True, False)"),
    "rich": ("rich(card.text)", "Bites hard."),
    "name_parts": ("name_parts('choose', 'red')|selectattr(1)|map('join', '=')|join", "X=red"),
    "has_name": ("has_name|int", "1"),
    "is_only_words": ("is_only_words()|int", "0"),
    "tab": ("tab", ""),
    "seed": ("seed is integer and seed >= 0 and 'whole'", "whole"),
    "color": ("color", "#c00000"),
    "color_of": ("color_of('Water')", "#0000c0"),
    "emblem": ("emblem", "Fire"),
    "illustration": ("has_symbol(illustration)|int", "1"),
    "has_symbol": ("has_symbol('Fire')|int ~ has_symbol('qqq')|int", "10"),
    "is_picture": ("is_picture('Fire')|int", "0"),
    "image": ("[image.is_whole, image.is_light, image.ground]|select|list|length", "0"),
    "stats": ("stats|join", "attack"),
    "subtitle": ("subtitle|join", "kind"),
    "settings": ("settings.goal", "12"),
    "game": ("game", "Test Run"),
    "ink_saver": ("ink_saver|int", "0"),
    "INK": ("(on('#ffffff') == INK)|int", "1"),
    "WHITE": ("WHITE", "#ffffff"),
    "ACCENTS": ("ACCENTS|unique|list|length", "12"),
    "on": ("on('#000000')", "#ffffff"),
    "darker": ("'#ffffff'|darker(1)", "#000000"),
    "lighter": ("'#000000'|lighter(1)", "#ffffff"),
    "deep": ("on('#ffff00'|deep)", "#ffffff"),
    "readable": ("('#ffff00'|readable != '#ffff00')|int ~ '#000000'|readable", "1#000000"),
    "n": ("2.50|n ~ ' ' ~ 3.0|n", "2.5 3"),
    "show": ("(6 / 4)|show", "1.5"),
    "W": ("W|n", "63"),
    "H": ("H|n", "88"),
    "scale": ("scale|n", "1"),
    "is_small": ("is_small|int", "0"),
    "view_box": ("view_box.split()|map('float')|map('int')|join(' ')", "0 0 63 88"),
    "bleed": ("bleed|int", "0"),
    "label_width": ("(label_width('m', 20, caps=true, symbols=true) / label_width('M', 10))|round|int", "2"),
    "text_height": ("(text_height('a\\nb', 50, flavor='c') > 2 * text_height('a', 50))|int", "1"),
}
# A call that draws, then keywords that each change what those before them drew.
DRAWINGS = {
    "background": ["'red'", "to='blue'"],
    "full_bleed": ["image"],
    "rect": [
        "9, 9, 30, 30, 'red'",
        *("radius=5", "stroke='blue'", "width=2", "to='blue'", "radial=true", "opacity=0.5"),
    ],
    "circle": ["20, 20, 9, 'red'", "stroke='blue'"],
    "polygon": ["[(9, 9), (40, 9), (9, 40)], 'red'", "stroke='blue'", "to='blue'"],
    "symbol": ["'Fire', 20, 20, 20", "color='red'"],
    "picture": ["image, 9, 9, 40, 10", "fit='contain'"],
    "label": [
        "'a {sun}', 9, 9, 40, 9, 12",
        *("color='red'", "align='left'", "weight=400", "italic=true", "symbols=true", "caps=true", "font='block.ttf'"),
    ],
    "text": [
        "'Bites.', 9, 9, 40, 40, 12",
        *("color='red'", "align='right'", "valign='top'", "weight=700", "flavor='Ow'", "font='block.ttf'"),
    ],
}
CALLS = {name: [f"{name}({arguments})" for arguments in accumulate(parts, joined)] for name, parts in DRAWINGS.items()}
SOLID = [f"{name}({DRAWINGS[name][0]}, solid={flag})" for name in ("rect", "circle", "polygon") for flag in (0, 1)]

# Likewise a box, and keys.
BOXES = [
    [
        "text: 'Bites and then runs far away.', at: [9, 9, 30, 30]",
        *("points: 14", "bold: true", "italic: true", "caps: true", "line_spacing: 1.5", "color: red"),
        *("align: left", "valign: top", "padding: 1", "font: block.ttf"),
    ],
    [
        "shape: rectangle, at: [9, 9, 30, 30]",
        *("fill: red", "fill_to: blue", "radius: 4", "outline: green", "outline_width: 2", "shadow: black"),
        *("shadow_offset: [3, 3]", "opacity: 0.5", "rotate: 20", "when: card.attack > 3"),
    ],
    ["image: art.png, at: [9, 9, 40, 10]", "fit: cover", "focus: bottom", "clip: star"],
    ["icon: sun, at: [9, 9, 40, 10]", "repeat: card.attack", "size: [4, 4]", "gap: 3"],
    *([f"{kind}: [{{icon: sun}}, {{icon: moon}}], at: [9, 9, 40, 20]"] for kind in ("group", "row", "column")),
]
BLANKS = {"rest": "Bites hard.", "subtitle": "Fire", "game": "Test Run", "emblem": "Fire", "item": "Red"}


def cards(count):
    shades = Image.merge("RGB", [Image.linear_gradient("L"), *[Image.radial_gradient("L")] * 2])
    shades.point(lambda level: level // 2).resize((600, 600)).save("art.png")
    block_font("block.ttf", "Block", 600)
    rows = [{"name": f"X Wolf {trial:02}", "trial": trial, **CARD} for trial in range(count)]
    return write("cards.yaml", yaml.safe_dump({"game": game(RULES), "cards": rows}))


def pictures(template, count, **options):
    """One card for each trial, and they differ in nothing else."""
    report = deckwright.render_cards(cards(count), "out", to="png", template=template, size="25x35", **options)
    assert [each.message for each in report.findings if each.rule in ("font", "image", "unknown-symbol")] == []
    fronts = sorted(Path("out").glob("*.png"))
    assert len(fronts) == count
    return [path.read_bytes() for path in fronts]


def test_what_a_template_is_told():
    lines = [f"<p>|{name}: {{{{ {expression} }}}}|</p>" for name, (expression, _) in VALUES.items()]
    deckwright.render_cards(cards(1), "out.html", template=write("face.html", "\n".join(lines)))
    printed = {name: said.strip() for name, said in re.findall(r"\|(\w+):(.*?)\|", printed_words("out.html"))}
    assert printed == {name: expected for name, (_, expected) in VALUES.items()}
    assert {*VALUES, *DRAWINGS} == TEMPLATE["manual"] | TEMPLATE["written"]


def drawings(calls, **options):
    trials = "".join(f"{{{{ {call} if card.trial == {trial} }}}}" for trial, call in enumerate(calls))
    template = write("face.html", f'<svg class="drawing" viewBox="{{{{ view_box }}}}">{trials}</svg>')
    return dict(zip(calls, pictures(template, len(calls), **options), strict=True))


def test_each_helper_draws_and_each_of_its_keywords_shows():
    drawn = drawings(["''", *chain(*CALLS.values())])
    steps = [step for calls in CALLS.values() for step in pairwise(["''", *calls])]
    assert [after for before, after in steps if drawn[before] == drawn[after]] == []


def test_a_solid_shape_keeps_its_ink():
    assert len(set(drawings(SOLID, ink_saver=True).values())) == len(SOLID)


def asked_of_the_product(template):
    """Names and filters that are neither the template's own nor Jinja's, with their keywords and the art's parts."""
    jinja = jinja2.Environment()
    tree = jinja.parse(template)
    names = list(tree.find_all(nodes.Name))
    own = {each.name for each in (*(name for name in names if name.ctx != "load"), *tree.find_all(nodes.Macro))}
    used = {each.name for each in (*names, *tree.find_all(nodes.Filter))}
    asked = used - own - {"loop", "caller", *jinja.globals, *jinja.filters}
    calls = [call for call in tree.find_all(nodes.Call) if getattr(call.node, "name", None) in asked]
    parts = [part for part in tree.find_all(nodes.Getattr) if getattr(part.node, "name", None) == "image"]
    keywords = {f"{call.node.name}({keyword.key}=)" for call in calls for keyword in call.kwargs}
    return asked | keywords | {f"image.{part.attr}" for part in parts}


@pytest.mark.parametrize("face", [*deckwright.list_games(), "general", "full-art", "minimal"])
def test_a_new_template_has_only_promised_names(run, face):
    rules = face if face in deckwright.list_games() else game(f"print: {{template: {face}}}")
    assert run(f"new template face.html --game {rules}").status == 0
    tried = [*(expression for expression, _ in VALUES.values()), *chain(*CALLS.values()), *SOLID]
    written = asked_of_the_product(Path("face.html").read_text("utf-8"))
    assert {"label", "view_box"} <= written <= asked_of_the_product("".join(f"{{{{ {each} }}}}" for each in tried))


def test_each_key_of_a_box_shows():
    steps = [list(accumulate(keys, joined)) for keys in BOXES]
    boxes = ["text: ''", *chain(*steps)]
    trials = [f"  - {{when: card.trial == {trial}, group: [{{{box}}}]}}" for trial, box in enumerate(boxes)]
    drawn = dict(zip(boxes, pictures(write("face.yaml", "\n".join(["boxes:", *trials])), len(boxes)), strict=True))
    changes = [step for each in steps for step in pairwise([boxes[0], *each])]
    assert [after for before, after in changes if drawn[before] == drawn[after]] == []
    assert len({drawn[box] for box in boxes[-3:]}) == 3
    assert {key for box in boxes for key in yaml.safe_load(f"{{{box}}}")} | {"name", "min_points"} == DESIGN["BoxSpec"]


def test_the_keys_that_decide_a_designs_warnings():
    def warnings(top="", box=""):
        design = write("face.yaml", f"{top}\nboxes: [{{text: '{{name}}', at: [5, 5, 9, 4], name: headline, {box}}}]")
        report = deckwright.render_cards(cards(1), "out.html", template=design)
        return {each.rule: each.message for each in report.findings}

    assert set(warnings()) == {"field-unshown"}
    assert warnings("omit: [cost, attack, armor, text, choose, trial, kind]") == {}
    assert "headline" in warnings("safe_zone: 8")["safe-zone"]
    assert "text-fit" in warnings(box="points: 12, min_points: 12")


def test_a_designs_blanks():
    boxes = [{"text": f"|{name}: {{{name}}}|", "repeat": "['Red']"} for name in BLANKS]
    design = write("face.yaml", yaml.safe_dump({"boxes": [{"column": boxes}]}))
    deckwright.render_cards(cards(1), "out.html", template=design)
    printed = dict(re.findall(r"\|(\w+): (.*?)\|", printed_words("out.html")))
    assert [name for name, words in BLANKS.items() if words not in printed[name]] == []


def test_nothing_is_public_by_accident_and_the_manual_has_its_share():
    offered = {"DesignFile": DesignFile.model_fields, "BoxSpec": BoxSpec.model_fields, "blanks": OTHER_BLANKS}
    assert {part: set(names) for part, names in offered.items()} == DESIGN
    section = (ROOT / "docs" / "look.md").read_text("utf-8").partition("## Your own template")[2]
    first_cells = " ".join(re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE))
    assert set(re.findall(r"`(?:\\\|)?(\w+)[^`]*`", first_cells)) == TEMPLATE["manual"]


def test_helpers_take_their_arguments_by_the_names_in_the_manual():
    table = (ROOT / "docs" / "look.md").read_text("utf-8").partition("| Helper |")[2]
    values = dict.fromkeys(("fill", "stroke", "color"), "red") | dict.fromkeys(("content", "flavor", "name"), "fox")
    values |= {"image": "", "points": [[1, 1], [9, 9], [1, 9]], "fit": "cover", "align": "left", "font": "text"}
    calls = [
        "{{ "
        + helper
        + "("
        + ", ".join(f"{name}={values.get(name, 20)!r}" for name in re.findall(r"\w+", names))
        + ") }}"
        for helper, names in re.findall(r"`(\w+)\((.*?)\)`", table)
    ]
    template = write("face.html", f'<svg class="drawing" viewBox="{{{{ view_box }}}}">{"".join(calls)}</svg>')
    assert len(calls) > 5
    assert deckwright.render_cards(cards(1), "out.html", template=template).findings == []


def test_text_with_a_symbol_may_have_a_colour_that_only_a_browser_knows():
    drawn = "{{ text('Gain {Fire} now.', 5, 5, 50, 30, 9, color='var(--ink)') }}"
    template = write("face.html", f'<svg class="drawing" viewBox="{{{{ view_box }}}}">{drawn}</svg>')
    assert deckwright.render_cards(cards(1), "out.html", template=template).findings == []
    assert "var(--ink)" in Path("out.html").read_text("utf-8")
    assert printed_words("out.html").startswith("Gain now.")
