"""`fix -o` on the deck's own file."""

import json
import random
from collections import Counter
from pathlib import Path

import pytest

import deckwright
from deckwright.load.loader import Loader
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
        "cards:\n- name: Ant\n  qty: 2 # many\n- Bee: 2\n- 1 Cow\n# end\n",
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
        'My deck v3;;\nQty;Name;\n2;Ant;"a; b"\n;;too good\n2;Bee;\n1;Cow;\n',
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
        assert Path("deck.yaml").read_text().endswith("# end\n")


def test_a_file_that_has_to_be_written_anew_is_kept_beside_the_new_one(run):
    cards = [{"name": "Fox", "type": "fire", "earth": "2-1", "fire": 6, "water": 6}]
    text = f"# Mine\ngame: dice-duel\ncards: {json.dumps(cards)}\n"
    write("deck.yaml", text)
    assert "kept as deck.yaml.bak" in run("fix deck.yaml -o deck.yaml --force").err
    assert (Path("deck.yaml.bak").read_text(), run("validate deck.yaml").status) == (text, 0)
    write("cards.csv", "My game,,\nName,Cost,\nAnt,1,a remark\n")
    run("convert cards.csv -o cards.csv --force")
    assert "a remark" in Path("cards.csv.bak").read_text()
