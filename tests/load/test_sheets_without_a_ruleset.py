import pytest

import deckwright
from deckwright.load.loader import Loader
from support import faces, game, guessed, printed_words, rows_of, write

BATTLER = """
    Battle cards,,,,,,,,,
    Card,Faction,Mana,ATK,HP,Flying,Effect,Lore,Number of copies,Playtest notes
    Cinder Fox,Fire,2,3,2,,Deal 1 {fire}.,One spark.,2,SECRET
    Mud Golem,Earth,X,*,9,no,,,1,
    Ash Raven,fire,1,1,1,yes,Draw a card.,,1,
"""
PARTY = (
    "Category;Prompt\nTruth;What did you break, "
    "and who paid?\nDare;Sing until your next turn.\nTruth;Who do you envy?\n"
)
ECONOMY = (
    "Gebäude\tHolz\tStein\tErtrag\tGewicht\tWirkung\nSägewerk\t0\t1\t+1\t1,5\tNimm "
    "zwei Holz.\nDom\t4\t8\t+3\t2\tZählt doppelt.\n"
)


def test_a_creature_battler():
    deck = Loader().deck_or_sheet(write("cards.csv", BATTLER))
    look = deck.ruleset.spec.print
    assert (look.color_by, look.stats, look.text) == ("faction", ["atk", "hp"], ["flying"])
    assert deck.entries[0].card.fields == {
        "name": "Cinder Fox",
        "faction": "Fire",
        "cost": 2,
        "atk": 3,
        "hp": 2,
        "text": "Deal 1 {fire}.",
        "flavor": "One spark.",
    }
    report = deckwright.render_cards("cards.csv", "out.html")
    assert faces("out.html") == ["Cinder Fox", "Cinder Fox", "Mud Golem", "Ash Raven"]
    assert "SECRET" not in printed_words("out.html")
    assert "Flying Draw a card." in printed_words("out.html")
    assert "Playtest notes" in report.notes[0]
    assert deckwright.deck_costs("cards.csv").total == 5


def test_a_party_game_prints_only_its_words():
    deckwright.render_cards(write("party.csv", PARTY), "out.html")
    assert "What did you break, and who paid? Truth Sing until your next turn. Dare" in printed_words("out.html")


def test_a_quiz_prints_its_question_first_and_private_columns_never():
    write("quiz.csv", "Question,Answer,Anzahl,Notizen\nWhat is 2 + 2?,Four,2,SECRET\nWho barks?,Dogs,1,")
    assert deckwright.render_cards("quiz.csv", "out.html").cards == 3
    assert printed_words("out.html").startswith("What is 2 + 2? Answer: Four")
    assert "SECRET" not in printed_words("out.html")


def test_an_economic_game_in_another_language():
    deck = Loader().deck_or_sheet(write("stadt.tsv", ECONOMY))
    assert deck.ruleset.spec.print.stats == ["holz", "stein", "ertrag", "gewicht"]
    fields = deck.entries[0].card.fields
    assert (fields["name"], fields["ertrag"], fields["gewicht"], fields["text"]) == (
        "Sägewerk",
        1,
        1.5,
        "Nimm zwei Holz.",
    )
    deckwright.render_cards("stadt.tsv", "out.html")
    assert "+1 Ertrag" in printed_words("out.html")


@pytest.mark.parametrize("sheet", [BATTLER, PARTY, ECONOMY, "Name,Name 2,1st,%,class\nA,b c,1,2,x\nB,d e,2,3,x\n"])
def test_new_game_saves_what_was_worked_out(run, sheet):
    write("cards.csv", sheet)
    assert run("new game rules/cards.yaml --from cards.csv").status == 0
    assert deckwright.validate_deck("cards.csv", game="rules/cards.yaml").findings == []
    deckwright.render_cards("cards.csv", "guessed.html")
    deckwright.render_cards("cards.csv", "saved.html", game="rules/cards.yaml")
    assert printed_words("saved.html") == printed_words("guessed.html")


def test_a_first_card_is_not_taken_for_a_header():
    with pytest.raises(deckwright.CardsError, match="no header"):
        deckwright.render_cards(write("cards.csv", "Why am I sticky?\nWhat is that smell?\n"), "out.html")


def test_a_list_takes_its_columns_from_its_pool():
    deckwright.render_cards(write("deck.txt", "2 Ash Raven"), "out.html", pools=write("cards.csv", BATTLER))
    assert faces("out.html") == ["Ash Raven"] * 2


@pytest.mark.parametrize("heading", ["Qty.", "Amount", "No. of cards", "Num", "How many", "# in deck"])
def test_headings_for_copies(heading):
    assert deckwright.render_cards(write("cards.csv", f"Name,Power,{heading}\nA,1,3\nB,2,2"), "out.html").cards == 5


@pytest.mark.parametrize(("headings", "total"), [("Gold Cost,HP", 5), ("Cost (gold),HP", 5), ("Buy Cost,Use Cost", 0)])
def test_the_only_column_of_costs_is_the_cost(headings, total):
    assert deckwright.deck_costs(write("cards.csv", f"Name,{headings}\nA,2,1\nB,3,1")).total == total


def test_a_few_odd_cells_leave_the_rest_of_a_column_numbers():
    write("cards.csv", "Name,ATK\nA,2\nB,+2\nC,1d6\nD,-\nE,0.333333333333333")
    assert deckwright.deck_stats("cards.csv", odds="card.atk == 2", draws=1).odds.matching == 2
    deckwright.render_cards("cards.csv", "out.html")
    assert printed_words("out.html").startswith("A 2 ATK B +2 ATK C 1d6 ATK D - ATK E 0.33 ATK ")


def test_cards_that_share_a_name_are_both_printed():
    report = deckwright.render_cards(write("cards.csv", "Name,Color\nSkip,Red\nSkip,Blue\nSkip,Red"), "out.html")
    assert printed_words("out.html").startswith("Skip Red Skip Red Skip Blue ")
    assert [(found.rule, found.severity, found.line) for found in report.findings] == [
        ("conflicting-card", "warning", 3)
    ]


def test_a_row_that_may_be_a_divider_is_named():
    write("cards.csv", "Name,Type,HP\nA,Crew,1\nNAVY,,\nB,Crew,2")
    assert '"NAVY" (row 3)' in deckwright.render_cards("cards.csv", "out.html").notes[0]


def test_a_field_of_nested_lists_is_printed():
    deckwright.render_cards(write("cards.yaml", "- {name: A, grid: [[1, 2], [3]]}"), "out.html")
    assert "Grid:" in printed_words("out.html")


def test_columns_for_other_programs_and_long_type_lines():
    rows = ["Fox,fox-head,Fox[face],#112233,Ann,a,b,c,d,Run", "Owl,owl,Owl[back],#112233,Bo,a,b,c,d,Run"]
    deck = guessed("\n".join(["Name,Game Icon,Upload,Ink,Credit,Era,Size,Home,Type,Action 1", *rows]))
    look, fields = deck.ruleset.spec.print, deck.entries[0].card.fields
    assert (look.stats, look.subtitle, look.text) == ([], ["era", "size", "type"], ["home", "action_1"])
    assert (fields["image"], fields.keys() & {"upload", "credit"}) == ("fox-head", set())


def test_a_symbol_for_a_heading_gets_a_name_that_formulas_can_use():
    write("cards.csv", "Name,💰,🔊\nA,2,5\nB,3,5")
    assert deckwright.deck_costs("cards.csv", formula="card.money_bag").total == 5


@pytest.mark.parametrize(
    "header", ["Noms,Cout,Effets,Quantite", "Name,Preis,Effekte,Stuck", "Nome,Custos,Efeitos,Cópias"]
)
def test_headings_match_without_accents_and_in_the_plural(header):
    deck = guessed(f"{header}\nAa,2,Go,3\nBb,1,Go,1")
    assert rows_of(deck)[0] == (3, {"name": "Aa", "cost": 2, "text": "Go"})


def test_a_games_own_headings_match_without_accents_too():
    deck = guessed("Name,Resistance\nAa,2", game=game("fields: {résistance: {type: integer}}"))
    assert (deck.findings, deck.entries[0].card.fields["résistance"]) == ([], 2)


@pytest.mark.parametrize(
    ("column", "counts"),
    [
        ("Duplication,2,0,4", [2, 0, 4]),
        ("Amount,4,24,2", [4, 24, 2]),
        ("Amount,300,75,20", [1, 1, 1]),
        ("Amount,5,10,20", [1, 1, 1]),
        ("Copies,30,75,20", [30, 75, 20]),
    ],
)
@pytest.mark.parametrize("has_game", [False, True])
def test_a_doubtful_heading_is_the_count_if_its_numbers_look_so(column, counts, has_game):
    text = "\n".join(map(",".join, zip(["Name,Text", "A,Go.", "B,Go.", "C,Go."], column.split(","), strict=True)))
    rules = game("fields: {count: {aliases: [Duplication]}}") if has_game else None
    assert [entry.count for entry in guessed(text, game=rules).entries] == counts


def test_one_slip_is_reported_and_spoils_no_other_card():
    deck = guessed("Name,Legs,Wings\nAnt,6,no\nBee,6,yse\nCat,four,no\nDove,2,yes")
    assert sorted((each.line, each.column, each.severity) for each in deck.findings) == [
        (3, 3, "warning"),
        (4, 2, "warning"),
    ]
    assert (deck.ruleset.spec.print.stats, rows_of(deck)[3][1]) == (
        ["legs"],
        {"name": "Dove", "legs": 2, "wings": True},
    )


def test_references_are_not_printed_and_labels_are_words():
    write("a.csv", "name,book_id,Page,source,hit_points,ShoreAttack,XPGain\nAnt,k71,88,ants.pdf,3,4,5")
    deckwright.render_cards("a.csv", "out.html")
    assert printed_words("out.html").startswith("Ant 3 Hit points 4 Shore Attack 5 XPGain 50 mm")


def test_a_column_of_backs_picks_them_unless_it_has_answers():
    assert guessed("Name,Dos\nA,bleu\nB,bleu\nC,rouge").ruleset.spec.print.back.by == "dos"
    deckwright.render_cards(write("a.csv", "Front,Back\nHund,dog\nKatze,cat\nKuh,cow"), "out.html")
    assert "cow" in printed_words("out.html")


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("cards: {Fox: {cost: 1}, Owl: {cost: 2}}", [(1, {"name": "Fox", "cost": 1}), (1, {"name": "Owl", "cost": 2})]),
        ("- Fox: {wit: 1}\n- Owl: {wit: 2}", [(1, {"name": "Fox", "wit": 1}), (1, {"name": "Owl", "wit": 2})]),
        ("cards: {Fox: 2, Owl: 3}", [(2, {"name": "Fox"}), (3, {"name": "Owl"})]),
        ("- Fox: 2\n- Owl: 3", [(2, {"name": "Fox"}), (3, {"name": "Owl"})]),
        ("- wit: 2\n- wit: 3", [(1, {"wit": 2}), (1, {"wit": 3})]),
    ],
)
def test_cards_may_stand_under_their_names(text, rows):
    deck = guessed(text, "cards.yaml")
    assert (deck.findings, rows_of(deck)) == ([], rows)


@pytest.mark.parametrize(
    ("heading", "cells"), [("Date", ["29-Mar", "4-Jul", "5-Nov"]), ("Year", ["1969-07-20", "1989-11-09", "1066"])]
)
def test_a_column_that_is_meant_for_dates_is_text(heading, cells):
    deck = guessed(f"Name,{heading}\n" + "".join(f"Event {at},{cell}\n" for at, cell in enumerate(cells)))
    assert (deck.findings, [card.fields[heading.lower()] for card in deck.copies()]) == ([], cells)


@pytest.mark.parametrize("heading", ["Nombre del Perfil", "Monster name"])
def test_a_heading_that_speaks_of_names_outranks_a_shorter_column(heading):
    names = ["Ant", "The Very Long Name of a Very Important Bee"]
    write("a.csv", f"Motto,{heading}\nWork hard,{names[0]}\nBuzz off,{names[1]}")
    assert [card.name for card in Loader().deck_or_sheet("a.csv").copies()] == names


@pytest.mark.parametrize(("file", "title"), [("game.yaml", "Tide Pool"), ("rock_pool.yaml", "Rock Pool")])
def test_a_new_game_takes_its_title_from_its_file_or_else_its_folder(file, title):
    deckwright.new_game(f"tide-pool/{file}")
    assert Loader().ruleset(f"tide-pool/{file}").title == title
