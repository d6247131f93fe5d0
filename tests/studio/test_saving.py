"""What an edit does to a deck's file, and that nothing is lost on the way."""

import hashlib
import random
from collections import Counter
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

import deckwright
from deckwright.files.drafts import DraftStore, KeptDraft
from deckwright.files.workspace import Workspace
from deckwright.load.loader import Loader
from support import contents, game, link, write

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


def saving(studio, file="deck.yaml"):
    return studio("saving", file=file)


def listed(studio, file="deck.yaml"):
    return studio("as_list", file=file).removeprefix("side: sun\n\n")


def test_a_file_keeps_its_format_comments_and_order(start):
    for name, (before, _) in FILES.items():
        write(name, before.encode())
    studio = start()
    for name, (before, after) in FILES.items():
        studio("choose", file=name, name="side", value="moon")
        add(studio, "Ant", -1, name)
        add(studio, "Cow", 1, name)
        assert Path(name).read_bytes().decode() == before
        assert studio("save", file=name) == [name]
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
            studio("step", file="deck.yaml", way="undo")
            state, history = studio("deck", file="deck.yaml"), history[:-1] or history
        studio("save", file="deck.yaml")
        assert contents(Loader().deck("deck.yaml")) == history[-1]
        verdict = deckwright.validate_deck("deck.yaml")
        assert [found["message"] for found in state["findings"]] == [found.message for found in verdict.findings]
        assert "# end" in Path("deck.yaml").read_text("utf-8")


def test_a_card_is_refused_for_breaking_a_rule_but_not_for_a_deck_that_is_short(start):
    write("deck.yaml", DECK)
    studio = start()
    reasons = dict(studio("objections", file="deck.yaml", keys=["Ant", "Bee", "God"], section="main"))
    assert reasons.keys() == {"Ant", "God"}
    refused = add(studio, "Ant")
    assert (refused["refusal"]["rule"], saving(studio)["unsaved"]) == ("copies", [])


def test_a_draft_outlives_a_restart_and_merges_with_what_changed_meanwhile(start):
    write("deck.yaml", DECK)
    add(start(), "Bee")
    write("deck.yaml", theirs := DECK.replace("2 Ant", "1 Ant  # fewer"))
    studio = start()
    assert (Path("deck.yaml").read_text("utf-8"), listed(studio)) == (theirs, "1 Ant\n1 Bee\n")
    studio("discard", file="deck.yaml")
    assert saving(start())["unsaved"] == []


def test_edits_that_cancel_out_leave_the_file_as_it_was(start):
    write("deck.yaml", before := f"{HEAD}choices: {{side: sun}}\ncards:\n  - Ant  # keep one\n  - 1 Bee\n")
    studio = start()
    for key, change in (("Ant", -1), ("Cow", 1), ("Ant", 1), ("Cow", -1)):
        add(studio, key, change)
    assert saving(studio)["unsaved"] == []
    studio("move", file="deck.yaml", key="Ant", source="main", target="sideboard")
    studio("save", file="deck.yaml")
    moved = before.replace("  - Ant  # keep one\n", "") + "sections:\n  sideboard:\n    - Ant  # keep one\n"
    assert Path("deck.yaml").read_text("utf-8") == moved


@pytest.mark.parametrize(("takes", "ants"), [("mine", 1), ("theirs", 3)])
def test_only_a_clash_on_one_value_asks(start, takes, ants):
    write("deck.yaml", DECK)
    add(studio := start(), "Bee")
    add(studio, "Ant", -1)
    write("deck.yaml", theirs := DECK.replace("2 Ant", "3 Ant\n  - 1 Cow"))
    clash = {"file": "deck.yaml", "what": "Ant: copies", "mine": "1", "theirs": "3"}
    assert "in the same place" in studio.refusal("save", file="deck.yaml")
    studio = start()
    assert (saving(studio)["clashes"], Path("deck.yaml").read_text("utf-8")) == ([clash], theirs)
    studio("resolve", file="deck.yaml", what="Ant: copies", takes=takes)
    studio("step", file="deck.yaml", way="undo")
    assert saving(studio)["clashes"] == [clash]
    studio("step", file="deck.yaml", way="redo")
    studio("save", file="deck.yaml")
    assert Path("deck.yaml").read_text("utf-8") == DECK.replace("2 Ant", f"{ants} Ant\n  - 1 Cow\n  - 1 Bee")


def test_undo_never_takes_back_another_programs_change(start):
    write("deck.yaml", DECK)
    add(studio := start(), "Bee")
    studio("save", file="deck.yaml")
    write("deck.yaml", Path("deck.yaml").read_text("utf-8").replace("2 Ant", "1 Ant  # theirs"))
    add(studio, "Cow")
    studio("discard", file="deck.yaml")
    for cards in ("1 Ant\n1 Bee\n1 Cow\n", "1 Ant\n1 Bee\n", "1 Ant\n"):
        studio("step", file="deck.yaml", way="undo")
        assert listed(studio) == cards
    studio("save", file="deck.yaml")
    assert Path("deck.yaml").read_text("utf-8") == DECK.replace("2 Ant", "1 Ant  # theirs")


def test_an_edit_stays_with_its_card_among_namesakes_that_another_program_has_sorted(start):
    rows = ["a,Ant,1,Small.\n", "b,Ant,2,Big.\n", "c,Bee,3,Buzzes.\n"]
    write("cards.csv", "Id,Name,Cost,Text\n" + "".join(rows))
    studio = start()
    studio("change_card", file="cards.csv", key="b", answers={"cost": "5"}, was={"cost": "2"})
    studio("change_card", file="cards.csv", key="c", answers={"cost": "6"}, was={"cost": "3"})
    write("cards.csv", "Id,Name,Cost,Text\n" + "".join(rows[::-1]).replace("Bee", "Wasp"))
    studio("save", file="cards.csv")
    assert Path("cards.csv").read_text("utf-8") == "Id,Name,Cost,Text\nc,Wasp,6,Buzzes.\nb,Ant,5,Big.\na,Ant,1,Small.\n"


def test_a_second_card_of_one_name_is_not_changed_with_the_first(start):
    write("cards.csv", "Name,Cost,Text\nAnt,1,Small.\nAnt,2,Big.\n")
    studio = start()
    assert "line 3 has another card called Ant" in studio.refusal("delete_card", file="cards.csv", key="Ant")
    studio("change_card", file="cards.csv", key="Ant", answers={"cost": "5"}, was={"cost": "1"})
    studio("save", file="cards.csv")
    assert Path("cards.csv").read_text("utf-8") == "Name,Cost,Text\nAnt,5,Small.\nAnt,2,Big.\n"


@pytest.mark.parametrize("fault", ["broken", "gone", "read-only", "open in LibreOffice"])
def test_a_file_that_cannot_take_the_draft_says_why_and_the_draft_is_kept(start, fault):
    path, mark = Path(write("deck.yaml", DECK)), Path(".~lock.deck.yaml#")
    add(start(), "Bee")
    harm = {
        "gone": path.unlink,
        "read-only": lambda: path.chmod(0o444),
        "broken": lambda: path.write_text("cards: [", "utf-8"),
    }
    harm.get(fault, mark.touch)()
    studio = start()
    found = studio.answer("save", file="deck.yaml")["problems"][0]
    assert fault in found["message"] or (fault, found["rule"]) == ("broken", "syntax")
    assert listed(studio) == "2 Ant\n1 Bee\n"
    if fault == "read-only":
        path.chmod(0o644)
    for each in (path, mark):
        each.unlink(missing_ok=True)
    write("deck.yaml", f"# mended\n{DECK}")
    studio("save", file="deck.yaml")
    assert path.read_text("utf-8") == "# mended\n" + DECK.replace("2 Ant\n", "2 Ant\n  - 1 Bee\n")


def test_dropping_the_draft_of_a_broken_file_shows_the_problem(start):
    write("deck.yaml", DECK)
    add(studio := start(), "Bee")
    write("deck.yaml", "cards: [")
    studio("discard", file="deck.yaml")
    assert [found["rule"] for found in studio("overview", file="deck.yaml")["problems"]] == ["syntax"]


def test_a_draft_follows_a_pool_that_was_renamed(start):
    write("deck.yaml", DECK)
    add(start(), "Bee")
    Path("pool.csv").rename("cards.csv")
    write("deck.yaml", DECK.replace("pool.csv", "cards.csv"))
    assert listed(start()) == "2 Ant\n1 Bee\n"


def test_a_draft_that_can_no_longer_be_read_can_be_set_aside(start):
    write("deck.yaml", DECK)
    add(start(), "Bee")
    Path("pool.csv").unlink()
    studio = start()
    assert "pool.csv" in studio.refusal("overview", file="deck.yaml")
    assert saving(studio)["stuck"] == [["deck.yaml", []]]
    assert "1 Bee" in Path(studio("save_a_copy", file="deck.yaml")).read_text("utf-8")
    assert saving(start())["stuck"] == []


def test_no_other_file_is_read_by_a_draft_that_can_no_longer_be(start):
    Path("new").mkdir()
    write("new/cards.csv", "Name,Cost,Attack\nWolf,3,2\nBear,5,4\n")
    write("new/list.txt", "2 Wolf\n")
    with closing(DraftStore()) as store:
        store.keep(Path("new/gone.csv"), KeptDraft(b"Name,Cost,Attack\nWolf,9,9\n", b"digest", None))
    (row,) = start("new")("card_cells", file="list.txt", keys=["Wolf"], added=[])["rows"]
    assert dict(row["texts"]).get("cost") == "3"


def test_two_studios_never_mix_their_drafts(start):
    write("deck.yaml", DECK)
    add(one := start(), "Bee")
    add(other := start(beside=True), "Cow")
    assert (listed(one), listed(other)) == ("2 Ant\n1 Bee\n", "2 Ant\n1 Cow\n")
    assert Path(one("save_a_copy", file="deck.yaml")).read_text("utf-8") == DECK.replace("Ant\n", "Ant\n  - 1 Bee\n")
    one("step", file="deck.yaml", way="undo")
    studio = start()
    assert (listed(studio), saving(studio)["left"]) == ("2 Ant\n1 Bee\n", ["deck.yaml"])
    studio("save", file="deck.yaml")
    studio("bring_back", file="deck.yaml")
    assert (listed(studio), saving(studio)["left"]) == ("2 Ant\n1 Bee\n1 Cow\n", [])


def test_undo_and_save_keep_to_the_files_of_their_own_screen(start):
    for name in ("deck.yaml", "other.yaml"):
        write(name, DECK)
    add(studio := start(), "Bee")
    studio("change_card", file="deck.yaml", key="Ant", answers={"cost": "2"}, was={"cost": "1"})
    add(studio, "Cow", file="other.yaml")
    assert studio("card", file="other.yaml", key="Ant")["values"] == ["2"]
    assert studio("step", file="deck.yaml", way="undo") == "the change to Ant"
    assert (studio("save", file="deck.yaml"), saving(studio, "other.yaml")["unsaved"]) == (
        ["deck.yaml"],
        ["other.yaml"],
    )


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_draft_of_the_last_release_comes_back(start, tmp_path_factory, monkeypatch, has_changed):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: cache)
    cache, path = tmp_path_factory.mktemp("cache"), Path(write("deck.yaml", DECK)).resolve()
    name, base = (hashlib.sha256(text.encode()).hexdigest() for text in (str(path), DECK))
    mine = DECK.replace("2 Ant", "2 Ant\n  - 1 Bee")
    write(cache / "drafts" / name, f"{base}\nrevised\n{mine}")
    write("deck.yaml", DECK.replace("2 Ant", "2 Ant\n  - 2 Cow") if has_changed else DECK)
    start()
    studio = start()
    asked = {(each["what"], each["mine"], each["theirs"]) for each in saving(studio)["clashes"]}
    assert asked == ({("Bee: copies", "1", "0"), ("Cow: copies", "0", "2")} if has_changed else set())
    studio("resolve", file="deck.yaml", what=None, takes="mine")
    studio("save", file="deck.yaml")
    assert path.read_text("utf-8") == mine


def test_a_letter_that_the_code_page_lacks_is_refused_until_the_file_is_in_utf8(start):
    text = "Name;Cost;Text\r\nÉlan;1;Très léger.\r\nBär;2;Größer.\r\n"
    write("cards.csv", text.encode("cp1252"))
    studio, change = start(), {"file": "cards.csv", "key": "Bär", "answers": {"name": "Żubr"}, "was": {"name": "Bär"}}
    studio("change_card", file="cards.csv", key="Élan", answers={"cost": "3"}, was={"cost": "1"})
    found = studio.answer("change_card", **change)["problems"][0]
    assert (found["rule"], found["place"]) == ("code-page", "cards.csv")
    studio("save_in_utf8", file="cards.csv")
    studio("change_card", **change)
    studio("save", file="cards.csv")
    assert Path("cards.csv").read_bytes() == text.replace("Bär", "Żubr").replace(";1;", ";3;").encode("utf-8-sig")


def test_earlier_versions_are_kept_within_bounds_and_can_be_put_back(start, monkeypatch, data_folder):
    monkeypatch.setattr("deckwright.model.limits.FILE_VERSIONS", 2)
    write("deck.yaml", DECK)
    studio, texts = start(), []
    for key in ("Bee", "Cow", "Bee"):
        texts.append(Path("deck.yaml").read_text("utf-8"))
        add(studio, key, insists=True)
        studio("save", file="deck.yaml")
    _, (file, version) = studio("versions", file="deck.yaml")
    lines = [["-", "  - 2 Bee"], ["-", "  - 1 Cow"], ["+", "  - 1 Bee"]]
    assert studio("version_changes", file=file, version=version) == lines
    latest = Path("deck.yaml").read_text("utf-8")
    monkeypatch.setattr("deckwright.model.limits.VERSIONS_BYTES", len(latest) + 1)
    studio("put_back", file=file, version=version)
    assert (Path("deck.yaml").read_text("utf-8"), listed(studio)) == (texts[1], "2 Ant\n1 Bee\n")
    assert [path.read_text("utf-8") for path in (data_folder / "versions").iterdir()] == [latest]


def test_a_data_folder_that_cannot_be_written_stops_no_edit_or_save(start, data_folder):
    write(data_folder, "A file stands in its way.")
    write("deck.yaml", DECK)
    add(studio := start(), "Bee")
    assert "cannot be kept" in saving(studio)["trouble"]["message"]
    assert studio("save", file="deck.yaml") == ["deck.yaml"]


def test_a_sheet_of_cards_is_no_deck_until_the_user_says_so(start):
    write("cards.csv", "Name,Cost\nAnt,1\nBee,1\nCow,1\nDog,1\n")
    studio = start(choices={"side": "sun"})
    assert "is no deck" in studio.refusal("count", file="cards.csv", key="Ant", section="main", change=-1)
    studio("read_as", file="cards.csv", reading={"is_pool": False})
    add(studio := start(), "Ant", -1, "cards.csv")
    studio("save", file="cards.csv")
    assert Path("cards.csv").read_text("utf-8") == "Name,Cost,Count\nAnt,1,0\nBee,1\nCow,1\nDog,1\n"


def test_a_deck_that_was_started_before_its_ruleset_gets_it(start):
    rules = Path("game.yaml").rename("game.later")
    studio = start()
    add(studio, "Ant", file=(deck := studio("add_deck", file="pool.csv", name="Deck")))
    assert studio("deck", file=deck)["isLegal"]
    rules.rename("game.yaml")
    studio("add_starter", game="dice-duel")
    assert {found["rule"] for found in studio("deck", file=deck)["findings"]} == {"size", "invalid-choice"}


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


def change_card(studio, key, file="pool.csv", **answers):
    return {"file": file, "key": key, "answers": answers, "was": dict(studio("form", file=file, key=key)["answers"])}


def test_a_file_has_one_draft_whichever_link_leads_to_it(start):
    link("link.yaml", write("deck.yaml", DECK))
    add(studio := start(), "Bee")
    add(studio, "Cow", file="link.yaml")
    studio("read_as", file="link.yaml", reading={"is_pool": False})
    studio("save", file="deck.yaml")
    assert Path("deck.yaml").read_text("utf-8") == DECK.replace("Ant\n", "Ant\n  - 1 Bee\n  - 1 Cow\n")


def test_the_draft_of_a_link_out_of_the_folder_comes_back(start):
    write("inner/pool.csv", "name\nAnt\nBee\n")
    link("inner/deck.yaml", Path(write("deck.yaml", "pool: pool.csv\ncards: [Ant]\n")).absolute())
    add(start("inner/deck.yaml"), "Bee")
    start("inner/deck.yaml")("save", file="deck.yaml")
    assert Path("deck.yaml").read_text("utf-8") == "pool: pool.csv\ncards: [Ant, 1 Bee]\n"


def test_a_sheet_that_the_last_release_wrote_anew_keeps_its_headings_and_its_cards(start, tmp_path, monkeypatch):
    text, cache = "Mine;;\nName;Cost;Qty\nAnt;1;1\nBee;+1;1\n", tmp_path / ".cache"
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: cache)
    path = Path(write("pool.csv", text)).resolve()
    name, base = (hashlib.sha256(each.encode()).hexdigest() for each in (str(path), text))
    write(cache / "drafts" / name, f"{base}\nrewritten\ncount,name,cost\n1,Bee,7\n")
    start()("save", file="pool.csv")
    assert path.read_text("utf-8") == "Mine;;\nName;Cost;Qty\nAnt;1;0\nBee;7;1\n"


def test_edits_follow_headings_and_names_that_another_program_has_respelt(start):
    write("deck.yaml", DECK)
    add(studio := start(), "Ant", -1)
    add(studio, "Bee")
    studio("change_card", **change_card(studio, "Cow", cost="5"))
    studio("add_card", file="pool.csv", answers={"name": "Elk", "cost": "2"})
    write("pool.csv", "Cost;Name\n1;Cow\n1;BEE\n1;ANT\n")
    write("deck.yaml", f"# new\n{DECK}")
    start()("save", file="deck.yaml")
    assert Path("pool.csv").read_text("utf-8") == "Cost;Name\n5;Cow\n1;BEE\n1;ANT\n2;Elk\n"
    assert Path("deck.yaml").read_text("utf-8") == "# new\n" + DECK.replace("2 Ant", "1 Ant\n  - 1 Bee")


def test_a_deleted_card_takes_its_translations_but_not_what_stands_in_the_margin(start):
    write("pool.csv", "Name,Name_de,Cost,\nAnt,Ameise,1,To do: more bugs\nBee,Biene,1,\nCow,Kuh,1,\n")
    studio = start()
    for key in ("Ant", "Bee"):
        studio("delete_card", file="pool.csv", key=key)
    studio("save", file="pool.csv")
    assert Path("pool.csv").read_text("utf-8") == "Name,Name_de,Cost,\n,,,To do: more bugs\nCow,Kuh,1,\n"


def test_a_line_with_a_translation_outlasts_its_last_copy(start):
    write("deck.yaml", f"{HEAD}cards: [{{name: Ant, name_de: Ameise}}]\n")
    add(studio := start(), "Ant", -1)
    studio("save", file="deck.yaml")
    assert Path("deck.yaml").read_text("utf-8") == f"{HEAD}cards: [{{name: Ant, count: 0, name_de: Ameise}}]\n"


def test_a_refusal_names_the_row_that_would_be_misread(start):
    write("pool.csv", "Name,Cost,Qty\nAnt,1,2\nBee,2,1\nCow,3,3\nWhole set,6,6\n")
    refusal = (studio := start()).refusal("change_card", **change_card(studio, "Ant", cost="5"))
    assert '"Whole set" would then be read as a card' in refusal


def test_taking_out_letters_never_has_the_rest_read_in_another_code_page(start):
    write("pool.csv", "Name;Cost;Text\nЁж;1;x\nAnt;2;Нанесите два урона и возьмите карту.\n".encode("cp1251"))
    found = (studio := start()).answer("delete_card", file="pool.csv", key="Ant")["problems"][0]
    assert found["rule"] == "code-page"
    studio("save_in_utf8", file="pool.csv")
    studio("delete_card", file="pool.csv", key="Ant")
    assert studio("as_list", file="pool.csv").count("Ёж") == 1


def test_a_long_list_of_changes_to_a_version_says_how_much_is_left_out(start, monkeypatch):
    write("deck.yaml", DECK)
    add(studio := start(), "Ant", -1)
    studio("save", file="deck.yaml")
    monkeypatch.setattr("deckwright.model.limits.SHOWN_FINDINGS", 1)
    [(file, version)] = studio("versions", file="deck.yaml")
    assert studio("version_changes", file=file, version=version) == [["-", "  - 1 Ant"], ["…", "and 1 more"]]


TRANSLATED = "Name,Cost,Text,Text_de\nAnt,1,Bites.,Beisst.\nBee,1,Hums.,Summt.\n"


def test_a_card_that_is_translated_meanwhile_is_not_deleted_without_a_question(start):
    write("pool.csv", TRANSLATED.replace("Beisst.", ""))
    (studio := start())("delete_card", file="pool.csv", key="Ant")
    write("pool.csv", TRANSLATED)
    assert [clash["what"] for clash in studio("saving", file="pool.csv")["clashes"]] == ["Ant"]


@pytest.mark.parametrize("text", [TRANSLATED, TRANSLATED.replace("Name,Cost,Text,", "Name_en,Cost,Text_en,")])
def test_a_card_comes_back_with_its_translations(start, text):
    write("pool.csv", text)
    ticket = (studio := start())("delete_card", file="pool.csv", key="Bee")
    studio("save", file="pool.csv")
    write("pool.csv", Path("pool.csv").read_text("utf-8").replace("Ant,1", "Ant,2"))
    studio("put_card_back", ticket=ticket)
    studio("save", file="pool.csv")
    assert Path("pool.csv").read_text("utf-8") == text.replace("Ant,1", "Ant,2")


def test_a_new_card_does_not_get_the_translation_of_a_deleted_namesake(start):
    write("pool.csv", TRANSLATED)
    (studio := start())("delete_card", file="pool.csv", key="Bee")
    studio("add_card", file="pool.csv", answers={"name": "Bee", "cost": "1", "text": "Stings."})
    studio("save", file="pool.csv")
    assert Path("pool.csv").read_text("utf-8") == TRANSLATED.replace("Hums.,Summt.", "Stings.,")


def test_an_edit_follows_a_moved_card_that_only_its_translation_tells_from_another(start):
    write("pool.csv", "Cost,Text,Text_de\n1,Run.,Lauf.\n1,Run.,Lauft.\n")
    first = (studio := start())("cards", file="pool.csv", query={})["cards"][0]["key"]
    studio("change_cells", file="pool.csv", row={"key": first, "answers": {"cost": "2"}})
    write("pool.csv", "Cost,Text,Text_de\n1,Run.,Lauft.\n1,Run.,Lauf.\n")
    studio("save", file="pool.csv")
    assert Path("pool.csv").read_text("utf-8") == "Cost,Text,Text_de\n1,Run.,Lauft.\n2,Run.,Lauf.\n"


def test_a_translation_is_changed_in_its_own_column(start):
    write("pool.csv", TRANSLATED)
    (studio := start())("change_cells", file="pool.csv", row={"key": "Bee", "answers": {"Text_de": "Brummt."}})
    table = studio("card_cells", file="pool.csv", keys=["Bee"], added=[])
    studio("save", file="pool.csv")
    assert dict(table["rows"][0]["texts"])["Text_de"] == "Brummt."
    assert [column["name"] for column in table["columns"] if column["is_prose"]] == ["text", "Text_de"]
    assert Path("pool.csv").read_text("utf-8") == TRANSLATED.replace("Summt", "Brummt")


@pytest.mark.parametrize(("other", "encoding"), [("Bee", "utf-8-sig"), ("Bär", "utf-8")])
def test_a_sheet_is_marked_as_utf8_for_excel_when_it_gets_its_first_accent(start, other, encoding):
    Path("pool.csv").write_bytes(before := f"Name,Cost\nAnt,1\n{other},1\n".encode())
    (studio := start())("change_cells", file="pool.csv", row={"key": "Ant", "answers": {"name": "Élan"}})
    studio("save", file="pool.csv")
    assert Path("pool.csv").read_bytes() == f"Name,Cost\nÉlan,1\n{other},1\n".encode(encoding)
    studio("step", file="pool.csv", way="undo")
    studio("save", file="pool.csv")
    assert Path("pool.csv").read_bytes() == before
