import pytest

import deckwright
from support import game, guessed, load, write

POLISH = "Name,Text\nŻółw,Dobierz kartę."


@pytest.mark.parametrize(
    ("encoding", "name", "text", "label"),
    [
        ("cp1251", "Сова", "Возьмите одну карту из колоды.", "1251"),
        ("cp932", "森の狼", "カードを二枚捨てる。", "932"),
        ("gb18030", "火焰狐狸", "从你的牌库中抽一张牌，然后弃一张牌。", "18030"),
        ("cp949", "불여우", "카드를 한 장 뽑습니다.", "949"),
        ("cp1252", "Señor", "Draw a card.", "1252"),
    ],
)
def test_a_code_page_is_read_and_named_with_a_word(encoding, name, text, label):
    deck = load(f"Name,Text\n{name},{text}".encode(encoding), "a.csv", game=game())
    (note,) = deck.notes
    assert (deck.entries[0].card.fields, label in note, f'"{name}"' in note) == (
        {"name": name, "text": text},
        True,
        True,
    )


@pytest.mark.parametrize(("text", "encoding"), [(POLISH, "cp1250"), ("Name\nCafé", "mac-roman"), (POLISH, "utf-16-le")])
def test_the_option_overrides_the_guess(text, encoding):
    deck = load(text.encode(encoding), "a.csv", game=game(), encoding=encoding)
    assert (deck.entries[0].card.name, deck.notes) == (text.split("\n")[1].split(",")[0], [])


def test_a_unicode_file_is_read_as_such_beside_a_pool_that_is_not():
    pool = write("pool.csv", POLISH.encode("cp1250"))
    deck = load("2 Żółw", "deck.txt", game=game(), pools=[pool], encoding="cp1250")
    assert (deck.findings, deck.entries[0].card.fields["text"]) == ([], "Dobierz kartę.")


@pytest.mark.parametrize(
    ("name", "text"), [("pool.csv", "name\nCafé"), ("pool.yaml", "- name: Café"), ("pool.txt", "Café")]
)
def test_a_pool_gets_one_note(name, text):
    (note,) = load("2 Café", "deck.txt", game=game(), pools=[write(name, text.encode("cp1252"))]).notes
    assert note.startswith(f"{name}: The file is not Unicode")


@pytest.mark.parametrize(
    ("encoding", "words"), [("cp9999", "no encoding"), ("hex", "no encoding"), ("ascii", "not ascii")]
)
def test_an_encoding_that_will_not_do(encoding, words):
    with pytest.raises(deckwright.DeckwrightError, match=words):
        guessed(POLISH.encode("cp1250"), encoding=encoding)


def test_so_does_a_ruleset():
    ruleset = write("game.yaml", "format: 1\nid: cafe\ntitle: Café".encode("cp1252"))
    (note,) = load("2 Fox", "deck.txt", game=ruleset).notes
    assert note.startswith('game.yaml: The file is not Unicode, so it is read as Windows-1252, which gives "Café"')


def test_the_computers_own_code_page_is_among_the_guesses(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1250")
    assert load(POLISH.encode("cp1250"), "a.csv", game=game()).entries[0].card.name == "Żółw"
