"""What the general faces make of a whole sheet."""

import json
import re
from pathlib import Path

import deckwright
from render.pictures import images_of, styled_lines
from support import game, write
from workbooks import xlsx


def lines_of(cards, rules=None, name="cards.csv"):
    deckwright.render_cards(write(name, cards), "out.html", game=rules and game(rules))
    return [" ".join(line.split()) for line in styled_lines("out.html")]


def symbols_used():
    cards = re.findall(r'<div class="card.*?</div>', Path("out.html").read_text("utf-8"), re.DOTALL)
    return [set(re.findall(r'href="#dw-([a-z-]+)"', card)) for card in cards]


def test_a_card_with_no_text_has_the_face_of_the_others():
    assert lines_of("Name,Type,Text\nGate,Place,Enter.\nTower,Place,\n") == ["Enter."]
    assert lines_of("Name,Type\nGate,Place\nTower,Place\n") == ["<b>Gate</b>", "<b>Tower</b>"]


def test_nested_values_get_a_line_for_each_item():
    card = {"name": "Otter", "team_bonus": {"tiers": [{"needs": 2, "gives": "ore"}, {"needs": 4, "gives": "gold"}]}}
    assert [re.sub("</?[bi]>", "", line) for line in lines_of(json.dumps([card]), name="cards.json")] == [
        "Team bonus:",
        "Tiers:",
        "• Needs: 2 · Gives: ore",
        "• Needs: 4 · Gives: gold",
    ]


def test_the_minimal_face_has_no_picture_to_fill_its_room():
    rules = game("print: {template: minimal, illustrate: false}")
    image = images_of(write("cards.csv", "Name,Text\nQuiet Hour,Skip a turn.\n"), game=rules)["quiet-hour"]
    assert image.crop((0, image.height // 3, *image.size)).getextrema() == ((255, 255),) * 3


def test_colour_goes_by_the_column_that_the_note_names():
    header = ["Name", "Type", "Text"]
    tabs = {
        "Wildlife": [
            header,
            ["Crow", "bird", "a"],
            ["Heron", "bird", "b"],
            ["Mole", "beast", "c"],
            ["Rat", "beast", "d"],
        ],
        "Visitors": [header, ["Swan", "bird", "e"], ["Boar", "beast", "f"]],
    }
    frames = {name: image.getpixel((15, 500)) for name, image in images_of(write("cards.xlsx", xlsx(**tabs))).items()}
    assert frames["crow"] == frames["swan"] != frames["mole"] == frames["boar"]


def test_the_note_gives_columns_that_print_together_no_other_role():
    cards = write("cards.csv", "Name,gift1_num,gift1_type\nA,1,fish\nB,2,egg\nC,1,egg\nD,2,fish\n")
    note = " ".join(deckwright.render_cards(cards, "out.html").notes[0].split())
    assert ("joined in the text gift1_num and gift1_type" in note, "stats" in note, "type line" in note) == (
        True,
        False,
        False,
    )


def test_a_missing_icon_leaves_its_word():
    rules = 'fields: {gift: {}}\nprint: {symbols: {moss: gone.svg}, groups: ["Gain {gift:symbol}"]}'
    assert lines_of("Name,Gift,Text\nA,moss,Pay {moss}{moss} or {moss} moss.", rules) == [
        "Gain moss",
        "Pay moss moss or moss.",
    ]


def test_a_group_with_nothing_but_a_stray_number_has_no_line():
    rules = "fields: {move: {}, price: {type: integer}, note: {}}\n"
    rules += 'print: {stats: [], groups: ["{move}[ ({price})][ {note}]"]}'
    assert lines_of("Name,Move,Price,Note\nA,,0,\nB,Peck,0,\nC,,,Rare", rules) == ["Peck (0)", "Rare"]


def test_many_types_each_have_a_symbol():
    lines_of(
        "Name,Kind\n" + "".join(f"Xq{n},zq{n}\n" for n in range(16)), "fields: {kind: {}}\nprint: {color_by: kind}"
    )
    assert len(set().union(*symbols_used())) == 16
