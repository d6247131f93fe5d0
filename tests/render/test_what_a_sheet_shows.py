"""A card shows what its row does: no more, and with its emphasis and its picture."""

import pytest
from openpyxl.drawing.image import Image
from openpyxl.styles import Font

import deckwright
from deckwright.checks.scope import Scope
from deckwright.render.faces.face_words import FaceWords, Phrasing
from deckwright.render.faces.look import Look
from deckwright.render.faces.text.reminders import Glossary
from render.pictures import images_of, plain, share
from support import game, guessed, printed_words, write
from workbooks import Shown, changed, rich, xlsx

ROWS = [["Name", "ID", "Sting", "Aside", "Text"], ["Wasp", "W17", 73, "too dull", "Flies."]]
FIELDS = "fields: {sting: {type: integer}, aside: {type: string}}\n"


def hiding(*letters):
    def hide(sheet):
        for letter in letters:
            sheet.column_dimensions[letter].hidden = True

    return write("a.xlsx", changed(xlsx(Cards=ROWS), hide))


def words_of(book, **options):
    deck = guessed(book, "a.xlsx", **options)
    view = Scope(deck).view(deck.entries[0].card)
    return FaceWords(view, Phrasing(Look(deck.ruleset), Glossary([]), [view]), strict=False)


def colours(cards, **options):
    fronts = [image for name, image in images_of(cards, **options).items() if "back" not in name]
    return [[color for color in ("red", "lime") if share(image, color) > 0.1] for image in fronts]


@pytest.mark.parametrize("has_game", [False, True])
def test_a_hidden_column_is_read_but_not_printed(has_game):
    options = {"game": game(FIELDS)} if has_game else {}
    report = deckwright.render_cards(hiding("B", "C", "D"), "out.html", **options)
    words = printed_words("out.html")
    assert [each for each in ("W17", "73", "too dull", "Flies.") if each in words] == ["Flies."]
    assert any("column B, C and D" in note for note in report.notes)
    assert deckwright.deck_costs("a.xlsx", formula="card.sting", **options).total == 73


def test_unless_the_ruleset_names_it():
    deckwright.render_cards(hiding("C", "D"), "out.html", game=game(FIELDS + "print: {text: [aside]}"))
    assert ("too dull" in printed_words("out.html"), "73" in printed_words("out.html")) == (True, False)


@pytest.mark.parametrize(("value", "code"), [(5, ";;;"), (0, "0;-0;;@"), (0, "#")])
def test_a_number_that_its_format_hides_has_no_badge(value, code):
    book = xlsx(Cards=[["Name", "Sting", "Legs"], ["Wasp", Shown(value, code), 6]])
    assert words_of(book).filled(["sting", "legs"]) == ["legs"]


def test_bold_and_italic_become_markup_line_by_line():
    text = rich(("Swift.%nSly. ", "b"), "Deal ", ("3", "strike"), ("1", "b", "i"), " damage.")
    book = xlsx(Cards=[["Name", "Text"], ["Wasp", text]])
    words = words_of(book, game=game('print: {replace: {"%n": "\\n"}}'))
    assert words.rules_text() == "<b>Swift.</b>\n<b>Sly.</b> Deal <b><i>1</i></b> damage."


def test_flavour_in_italics_is_not_turned_upright():
    def slant(sheet):
        sheet["B2"].font = sheet["C2"].font = Font(italic=True)

    words = words_of(changed(xlsx(Cards=[["Name", "Text", "Flavor"], ["Wasp", "Flies.", "Buzz."]]), slant))
    assert (words.words("text"), words.words("flavor")) == ("<i>Flies.</i>", "Buzz.")


def test_a_nameless_card_is_not_called_by_its_type():
    deckwright.render_cards(write("a.csv", "Name,Type,HP\nAnt,Bug,1\nBee,Bug,2\n,Bug,3"), "out.html")
    assert "Card 3" in printed_words("out.html")


def test_a_picture_over_a_row_is_that_cards_art():
    def add(sheet):
        sheet.add_image(Image(plain("elsewhere/1.png", "red")), "C2")
        sheet.add_image(Image(plain("elsewhere/2.png", "lime")), "C4")
        sheet.add_image(Image(plain("elsewhere/logo.png", "red")), "K3")

    rows = [["Name", "HP"], ["Aa", 1], ["Bb", 2], ["Cc", 3]]
    assert colours(write("a.xlsx", changed(xlsx(Cards=rows), add))) == [["red"], [], ["lime"]]


@pytest.mark.parametrize(
    ("written", "file"),
    [
        ("x.png", "box/data/scans/new/x.png"),
        ("x.png", "box/x.png"),
        ("scans\\x.png", "box/scans/x.png"),
        ("x.png", "box/img/items/x.png"),
        ("scans/x.png", "scans/x.png"),
    ],
)
def test_a_named_file_is_looked_for_nearby(written, file):
    plain(file, "red")
    assert colours(write("box/data/a.csv", f"Name,Image\nAa,{written}"), game=game()) == [["red"]]


def test_from_two_folders_up_if_its_folder_is_named():
    plain("box/scans/x.png", "red")
    assert colours(write("box/data/new/a.csv", "Name,Image\nAa,scans/x.png")) == [["red"]]


def test_but_not_in_a_neighbours_folder():
    plain("holiday/x.png", "red")
    report = deckwright.render_cards(write("box/a.csv", "Name,Image\nAa,x.png"), "out.html")
    assert [(found.rule, found.line) for found in report.findings] == [("image", 2)]


def test_an_ignored_column_may_name_the_art():
    plain("art/p7.png", "red")
    rules = game('fields: {plate: {ignore: true}}\nprint: {art: {name: "{plate}"}}')
    assert colours(write("a.csv", "Name,Plate\nAa,p7"), game=rules) == [["red"]]


def test_a_cell_may_name_the_file_of_its_back():
    plain("box/scans/b.png", "red")
    images = images_of(write("box/a.csv", "Name,Back\nAa,b.png"), backs="long-edge")
    assert sorted(share(image, "red") > 0.9 for image in images.values()) == [False, True]
