"""`fix -o` on the deck's own file."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import deckwright
from deckwright.load.loader import Loader
from deckwright.write.splicing.cards.changes import CardChanges
from deckwright.write.splicing.cards.document import CardsDocument
from support import contents, game, write

RULES = """
    rules:
      size: {count: copies, in: main, min: 5, max: 5}
      copies: {count: copies, per: card.name, max: 2}
      fair: {each: card.cost < 9}
"""
POOL = "name,cost\nAnt,1\nBee,1\nCow,1\nGod,9\n"
# Each has three Ants, a God and two Bees. The only fix with three changes: one Ant and the God out, a Cow in.
FILES = {
    "deck.yaml": (
        "# Mine\ncards:\n  - 3x Ant  # many\n  # strong\n  - God\n  - {name: Bee, count: 2}\n\nnotes: keep\n",
        "# Mine\ncards:\n  - 2x Ant  # many\n  # strong\n  - {name: Bee, count: 2}\n  - 1 Cow\n\nnotes: keep\n",
    ),
    "blocks.yaml": (
        "cards:\n- name: Ant\n  qty: 3 # many\n- name: God\n  notes: big\n- Bee: 2\n# end\n",
        "cards:\n- name: Ant\n  qty: 2 # many\n- name: God\n  count: 0\n  notes: big\n- Bee: 2\n- 1 Cow\n# end\n",
    ),
    "flow.yaml": ("cards: [3 Ant, God, 2 Bee]  # é\n", "cards: [2 Ant, 2 Bee, 1 Cow]  # é\n"),
    "deck.json": (
        '{"notes": "keep", "cards": [\n  "3 Ant",\n  "2 Bee",\n  "God"\n]}\n',
        '{"notes": "keep", "cards": [\n  "2 Ant",\n  "2 Bee",\n  "1 Cow"\n]}\n',
    ),
    "deck.txt": (
        "// Mine\r\nAnt x3 (ABC) 3\r\n1 God\r\n2 Bee\r\n// end\r\n",
        "// Mine\r\nAnt x2 (ABC) 3\r\n2 Bee\r\n1 Cow\r\n// end\r\n",
    ),
    "deck.csv": (
        'My deck v3;;\nQty;Name;\n3;Ant;"a; b"\n1;God;too good\n2;Bee;\n',
        'My deck v3;;\nQty;Name;\n2;Ant;"a; b"\n0;God;too good\n2;Bee;\n1;Cow;\n',
    ),
    "rows.csv": ("Name\nAnt\nAnt\nAnt\nGod\nBee\nBee\n", "Name\nAnt\nAnt\nBee\nBee\nCow\n"),
}


def fix_in_place(name, text):
    options = {"game": game(RULES), "pools": write("pool.csv", POOL)}
    return deckwright.fix_deck(write(name, text.encode()), name, force=True, **options)


@pytest.mark.parametrize("name", FILES)
def test_only_the_counts_change(name):
    before, after = FILES[name]
    assert fix_in_place(name, before).notes == []
    assert Path(name).read_bytes().decode() == after


def test_random_decks_read_back_as_the_report_says():
    chance = random.Random(1)
    forms = [
        "{count} {name}",
        '"{name} x{count}"',
        "{{name: {name}, count: {count}}}",
        "count: {count}\n    name: {name}",
    ]
    for _ in range(25):
        lines = [
            (chance.choice(["Ant", "Bee", "Cow", "God"]), chance.randrange(4)) for _ in range(chance.randrange(1, 6))
        ]
        text = "".join(f"  - {chance.choice(forms).format(name=name, count=count)}\n" for name, count in lines)
        report = fix_in_place("deck.yaml", f"# top\ncards:\n{text}# end\n")
        saved = contents(Loader("game.yaml", ["pool.csv"]).deck("deck.yaml"))
        wanted = Counter()
        for line in report.cards:
            wanted["main", line.card] += line.count
        assert (+Counter(saved), sum(saved.values())) == (+wanted, 5)
        assert Path("deck.yaml").read_text("utf-8").endswith("# end\n")


def test_a_wrong_cost_is_taken_out_where_it_stands(run):
    cards = [{"name": "Fox", "type": "fire", "earth": "2-1", "fire": 6, "water": 6}]
    text = f"# Mine\ngame: dice-duel\ncards: {json.dumps(cards)}\n"
    write("deck.yaml", text)
    assert run("fix deck.yaml -o deck.yaml --force").status == 0
    assert (Path("deck.yaml").read_text("utf-8"), run("validate deck.yaml").status) == (text.replace('"2-1"', "2"), 0)


@pytest.mark.parametrize("encoding", ["cp1250", "cp1251", "utf-16", "utf-8-sig"])
def test_one_digit_changes_whatever_the_code_page_is_taken_for(encoding):
    name = "Черепаха" if encoding == "cp1251" else "Żółw błotny"
    text = f'Moje karty;;\r\nName;Attack;Copies\r\n{name};+1;4\r\n"Lis";2;1'
    rules = game("fields: {attack: {type: integer}}\nrules: {copies: {count: copies, per: card.name, max: 3}}")
    deckwright.fix_deck(write("cards.csv", text.encode(encoding)), "cards.csv", force=True, game=rules)
    assert Path("cards.csv").read_bytes() == text.replace(";4", ";3").encode(encoding)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", "Name,Cost,Notes,Copies\nGod,9,mine,1\n", "Name,Cost,Notes,Copies\nGod,9,mine,0\n"),
        ("a.tsv", "Name\tCost\nAnt\t1\nGod\t9\n", "Name\tCost\tCount\nAnt\t1\nGod\t9\t0\n"),
        ("a.yaml", "- name: God  # !\n  # hm\n  cost: 9\n", "- name: God  # !\n  count: 0\n  # hm\n  cost: 9\n"),
    ],
)
def test_a_definition_outlasts_its_last_copy(name, before, after):
    deckwright.fix_deck(write(name, before), name, force=True, game=game("rules: {fair: {each: card.cost < 9}}"))
    assert Path(name).read_text("utf-8") == after


def test_the_comment_outlasts_a_line_that_only_names_a_card():
    fix_in_place("deck.yaml", "cards:\n  - 2 Ant\n  - 1 God  # too good?\n  - 2 Bee\n  - 1 Cow\n")
    assert Path("deck.yaml").read_text("utf-8") == "cards:\n  - 2 Ant\n  # too good?\n  - 2 Bee\n  - 1 Cow\n"


def test_what_cannot_be_spliced_is_refused_and_not_written_anew():
    text = "cards:\n  - &many {name: Ant, count: 3}\n  - 2 Bee\nnotes: *many\n"
    with pytest.raises(deckwright.DeckwrightError, match="line 2 has an anchor") as refusal:
        fix_in_place("deck.yaml", text)
    assert (refusal.value.findings[0].rule, Path("deck.yaml").read_text("utf-8")) == ("cannot-edit", text)


def test_converting_a_file_onto_itself_keeps_it_beside_the_new_one(run):
    write("cards.csv", "My game,,\nName,Cost,\nAnt,1,a remark\n")
    run("convert cards.csv -o cards.csv --force")
    assert "a remark" in Path("cards.csv.bak").read_text("utf-8")


def test_a_card_of_a_second_table_gains_copies_by_its_count():
    text = "Name,Cost,Qty\nAnt,1,2\nBee,1,2\n\nName,Text\nZap,Go.\n"
    deck = Loader(game(RULES)).deck(write("cards.csv", text))
    changes = CardChanges(document := CardsDocument(deck, text.encode()))
    changes.count(deck.entries[-1].card, "main", 1)
    changed = document.changed(
        changes, lambda new: CardsDocument(Loader("game.yaml").deck(write("cards.csv", new)), new)
    )
    assert changed.data.decode() == text.replace("Text\nZap,Go.", "Text,Count\nZap,Go.,2")
