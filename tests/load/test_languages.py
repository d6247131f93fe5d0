from pathlib import Path

import pytest

import deckwright
from support import faces, game, guessed, printed_words, write

ROWS = "Fox,Fuchs,Renard,Beast,Tier,Bites.,Beißt.,Mord.\nOwl,Eule,Hibou,Beast,Tier,Hoots.,,Hulule.\n"
HEADERS = [
    "Name,Name_de,Name_fr,Type,Type_de,Text,Text_de,Text_fr",
    "Name,Name (de),Name (fr),Type,Type (de),Text,Text (DE),Text [fr]",
    "Name EN,Name DE,Name FR,Type EN,Type DE,Text EN,Text DE,Text FR",
    "Card Name,Name (German),French name,Type,TypeDE,Rules Text,text.de-DE,text-fr",
]
BEASTS = "fields: {type: {enum: [Beast]}}\nrules: {beasts: {each: card.type == 'Beast'}}"


def printed(file, **options):
    report = deckwright.render_cards(file, "out.html", **options)
    return report, set(printed_words("out.html").split())


@pytest.mark.parametrize("has_game", [False, True])
@pytest.mark.parametrize("header", HEADERS)
def test_only_one_language_prints(header, has_game):
    file, ruleset = write("cards.csv", f"{header}\n{ROWS}"), game(BEASTS) if has_game else None
    every_word = set(ROWS.replace("\n", ",").split(","))
    report, words = printed(file, game=ruleset)
    assert (report.findings, words & every_word) == ([], {"Fox", "Owl", "Beast", "Bites.", "Hoots."})
    report, words = printed(file, game=ruleset, language="de")
    assert words & every_word == {"Fuchs", "Eule", "Tier", "Beißt.", "Hoots."}
    (lacking,) = report.findings
    assert (lacking.severity, lacking.line, '"Owl"' in lacking.message, "Fox" in lacking.message) == (
        "warning",
        3,
        True,
        False,
    )


def test_a_deck_list_finds_its_cards_by_either_name():
    pool = write("pool.yaml", "- {name: Fox, name_de: Fuchs, cost: 1}\n- {name: Owl, name_de: Eule, cost: 2}")
    deckwright.render_cards(write("deck.txt", "2 Fox\n1 Eule"), "out.html", pools=pool, game=game(), language="de")
    assert faces("out.html") == ["Fuchs", "Fuchs", "Eule"]


def test_a_card_keeps_its_original_name():
    card = guessed(f"{HEADERS[0]}\n{ROWS}", language="fr").entries[0].card
    assert (card.name, card.original_name) == ("Renard", "Fox")


def test_columns_that_only_look_like_languages_are_kept():
    deck = guessed("Name,Card,Card ID,Set,Set No,Hit,Hit SE,Hit NE\nFox,a b c d,F1,One,12,1,2,3")
    assert {"F1", 12, 1, 2, 3} <= set(deck.entries[0].card.fields.values())


def test_a_column_that_has_only_a_translation_waits_for_its_language():
    text = "Name,Name_de,Flavor_de\nFox,Fuchs,Schlau."
    assert guessed(text).entries[0].card.fields == {"name": "Fox"}
    assert guessed(text, language="de").entries[0].card.fields == {"name": "Fuchs", "flavor": "Schlau."}


@pytest.mark.parametrize(("language", "fields"), [(None, ["Fox", "Bite"]), ("German", ["Fuchs", "Biss"])])
def test_with_no_plain_columns_english_is_read(language, fields):
    text, ruleset = "Title DE,Title EN,Move DE,Move EN\nFuchs,Fox,Biss,Bite", game("fields: {move: {}}")
    card = guessed(text, game=ruleset, language=language).entries[0].card
    assert [card.name, card.shown("move") or card.fields["move"]] == fields


def test_a_language_that_the_cards_lack_is_named():
    assert (
        "No column is in it. There are columns in de and fr" in guessed(f"{HEADERS[0]}\n{ROWS}", language="it").notes[0]
    )
    with pytest.raises(deckwright.DeckwrightError, match="no language called"):
        guessed("Name\nFox", language="klingon")


def test_converting_keeps_the_other_languages():
    deckwright.convert_deck(write("cards.csv", f"{HEADERS[0]}\n{ROWS}"), "cards.yaml")
    assert "Text_fr: Hulule." in Path("cards.yaml").read_text("utf-8")
    deckwright.render_cards("cards.yaml", "out.html", language="de")
    assert faces("out.html") == ["Fuchs", "Eule"]


def test_a_declared_translation_is_not_said_to_be_unprinted():
    deck = guessed("Name,Name_de,Name_fr\nHen,Huhn,Poule", game=game("fields: {name_de: {}}"))
    assert (deck.entries[0].card.fields["name_de"], "columns in fr;" in deck.notes[0]) == ("Huhn", True)
