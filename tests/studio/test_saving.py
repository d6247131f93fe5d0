"""What an edit does to a deck's file, and that nothing is lost on the way."""

import random
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

import deckwright
from deckwright.files.workspace import Workspace
from deckwright.load.loader import Loader
from support import contents, game, write

RULES = """
    choices: {side: {enum: [sun, moon]}}
    sections: {sideboard: {}}
    rules:
      size: {count: copies, in: main, min: 4, max: 4}
      copies: {count: copies, per: card.name, max: 2}
      fair: {each: card.cost < 9}
"""
HEAD = "game: game.yaml\npool: pool.csv\n"
JSON_HEAD = '{\n  "game": "game.yaml",\n  "pool": "pool.csv",\n'
# In each, the side becomes moon, an Ant goes and a Cow comes.
FILES = {
    "flow.yaml": (
        f"# Mine\n{HEAD}choices: {{side: sun}}  # now\ncards:\n  - 2x Ant  # many\n  # more\n  - Bee\n",
        f"# Mine\n{HEAD}choices: {{side: moon}}  # now\ncards:\n  - 1x Ant  # many\n  # more\n  - Bee\n  - 1 Cow\n",
    ),
    "unchosen.yaml": (
        f"{HEAD}cards: [2 Ant, Misspelt]  # hm\n",
        f"{HEAD}choices: {{side: moon}}\ncards: [1 Ant, Misspelt, 1 Cow]  # hm\n",
    ),
    "deck.json": (
        f'{JSON_HEAD}  "cards": ["2 Ant"]\n}}\n',
        f'{JSON_HEAD}  "choices": {{"side": "moon"}},\n  "cards": ["1 Ant", "1 Cow"]\n}}\n',
    ),
    "deck.txt": (
        f"{HEAD}Side: sun\n\n// Mine\nAnt x2\n".replace("\n", "\r\n"),
        f"{HEAD}Side: moon\n\n// Mine\nAnt x1\n1 Cow\n".replace("\n", "\r\n"),
    ),
    "unchosen.txt": (f"{HEAD}\n2 Ant\n", f"{HEAD}side: moon\n\n1 Ant\n1 Cow\n"),
}
DECK = f"{HEAD}choices: {{side: sun}}\ncards:\n  - 2 Ant\n# end\n"


@pytest.fixture(autouse=True)
def pool():
    game(RULES)
    write("pool.csv", "name,cost\nAnt,1\nBee,1\nCow,1\nGod,9\n")


def add(studio, key, change=1, file="deck.yaml", section="main", **more):
    return studio("count", file=file, key=key, section=section, change=change, **more)


def test_a_file_keeps_its_format_comments_and_order(start):
    for name, (before, _) in FILES.items():
        write(name, before.encode())
    studio = start()
    for name, (before, after) in FILES.items():
        studio("choose", file=name, name="side", value="moon")
        add(studio, "Ant", -1, name)
        add(studio, "Cow", 1, name)
        assert Path(name).read_bytes().decode() == before
        assert studio("save", file=name)["backup"] is None
        assert Path(name).read_bytes().decode() == after


def test_random_edits_are_saved_as_shown_and_judged_as_validate_does(start):
    write("deck.yaml", DECK)
    studio, chance, history = start(), random.Random(1), [Counter({("main", "Ant"): 2})]
    for _ in range(25):
        place, change = (chance.choice(["main", "sideboard"]), chance.choice(["Ant", "God"])), chance.choice([1, -1, 0])
        if change:
            state, counts = add(studio, place[1], change, section=place[0], insists=True), history[-1].copy()
            counts[place] += change
            history += [+counts] if +counts != history[-1] else []
        else:
            state, history = studio("step", file="deck.yaml", way="undo"), history[:-1] or history
        studio("save", file="deck.yaml")
        assert contents(Loader().deck("deck.yaml")) == history[-1]
        verdict = deckwright.validate_deck("deck.yaml")
        assert [found["message"] for found in state["findings"]] == [found.message for found in verdict.findings]
        assert "# end" in Path("deck.yaml").read_text()


def test_a_card_is_refused_for_breaking_a_rule_but_not_for_a_deck_that_is_short(start):
    write("deck.yaml", DECK)
    studio = start()
    reasons = dict(studio("objections", file="deck.yaml", keys=["Ant", "Bee", "God"], section="main"))
    assert reasons.keys() == {"Ant", "God"}
    refused = add(studio, "Ant")
    assert (refused["refusal"]["rule"], refused["isUnsaved"]) == ("copies", False)


def test_a_draft_outlives_a_restart(start):
    write("deck.yaml", DECK)
    add(start(), "Bee")
    studio = start()
    assert Path("deck.yaml").read_text() == DECK
    assert studio("as_list", file="deck.yaml") == "side: sun\n\n2 Ant\n1 Bee\n"
    assert not studio("step", file="deck.yaml", way="discard")["isUnsaved"]
    assert not start()("deck", file="deck.yaml")["isUnsaved"]


@pytest.mark.parametrize("choice", ["mine", "theirs", "copy"])
def test_another_programs_save_is_overwritten_only_by_choice(start, choice):
    write("deck.yaml", DECK)
    studio, theirs, mine = start(), DECK.replace("2 Ant", "1 Cow"), DECK.replace("Ant\n", "Ant\n  - 1 Bee\n")
    add(studio, "Bee")
    write("deck.yaml", theirs)
    assert studio("save", file="deck.yaml")["hasConflict"]
    assert Path("deck.yaml").read_text() == theirs
    if choice == "mine":
        studio("save", file="deck.yaml", overwrite=True)
    elif choice == "copy":
        studio("save_a_copy", file="deck.yaml")
    else:
        studio("step", file="deck.yaml", way="discard")
    assert {path.name: path.read_text() for path in Path().glob("deck*")} == {
        "mine": {"deck.yaml": mine, "deck.yaml.bak": theirs},
        "theirs": {"deck.yaml": theirs},
        "copy": {"deck.yaml": theirs, "deck-copy.yaml": mine},
    }[choice]
    assert not studio("deck", file="deck.yaml")["isUnsaved"]


def test_a_draft_that_can_no_longer_be_read_can_be_set_aside(start):
    write("deck.yaml", DECK)
    add(start(), "Bee")
    Path("pool.csv").rename("cards.csv")
    write("deck.yaml", DECK.replace("pool.csv", "cards.csv"))
    studio = start()
    assert "pool.csv" in studio.refusal("overview", file="deck.yaml")
    assert "1 Bee" in Path(studio("save_a_copy", file="deck.yaml")).read_text()
    assert studio("as_list", file="deck.yaml") == "side: sun\n\n2 Ant\n"


def test_a_file_that_must_be_written_anew_is_backed_up(start):
    before = f"{HEAD}choices: {{side: sun}}\ncards: [Ant,  # first\n  Bee]\n"
    write("deck.yaml", before)
    add(studio := start(), "Cow")
    assert Path(studio("save", file="deck.yaml")["backup"]).read_text() == before
    assert set(contents(Loader().deck("deck.yaml"))) == {("main", name) for name in ("Ant", "Bee", "Cow")}


def test_a_workbook_is_never_written_but_a_deck_can_draw_on_its_tabs(start):
    book = openpyxl.Workbook()
    for tab, name in ((book.active, "Ant"), (book.create_sheet("More cards"), "Bee")):
        for row in (["Name", "Cost"], [name, 1], [f"Big {name}", 2]):
            tab.append(row)
    book.save("book.xlsx")
    before, studio = Path("book.xlsx").read_bytes(), start()
    studio("read_as", file="book.xlsx", reading={"is_pool": False, "all_sheets": True})
    assert "never written" in studio.refusal("count", file="book.xlsx", key="Ant", section="main", change=1)
    add(studio, "Bee", file=studio("add_deck", file="book.xlsx", name="Deck"))
    studio("save", file="deck.yaml")
    assert contents(Loader().deck_or_sheet("deck.yaml")) == {("main", "Bee"): 1}
    assert Path("book.xlsx").read_bytes() == before


def test_a_long_lived_workspace_forgets_what_is_no_longer_asked_for():
    workspace, done = Workspace(), []
    for keys in ("ab", "b", "ab"):
        with workspace.forgetting_unused():
            for key in keys:
                workspace.remember(key, lambda key=key: done.append(key))
    assert done == ["a", "b", "a"]
