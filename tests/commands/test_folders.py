"""A ruleset's `sources`, a folder that stands for its game, and workbooks of several decks."""

import json
from pathlib import Path

import pytest
import yaml

import deckwright
from deckwright.files.workspace import Workspace
from deckwright.jobs.validate import decks_of
from deckwright.load.loader import Loader
from support import faces, found, game, write
from workbooks import xlsx

FIELDS = "fields: {attack: {type: integer, maximum: 5}}\n"
RULES = "rules: {size: {count: copies, max: 3}}\n"
BEASTS = "Name,Cost,Attack,Copies\nFox,1,2,3\nOwl,2,3,2\n"
ITEMS = [["Name", "Cost", "Attack"], ["Axe", 3, 4], ["Bow", 4, 1]]
EVENTS = [["Name", "Cost", "Attack"], ["Storm", 5, 0]]
POLISH = "Name,Cost\nŻółw,2\n".encode("cp1250")


@pytest.fixture
def woods():
    write("beasts.csv", BEASTS)
    write("more.xlsx", xlsx(Items=ITEMS, Events=EVENTS))
    game("sources:\n- beasts.csv\n- {file: more.xlsx, sheets: [Items]}\n" + FIELDS + RULES)


def names(deck):
    return [entry.card.name for entry in deck.entries]


def refusal(work, *arguments, **options):
    with pytest.raises(deckwright.DeckwrightError) as raised:
        work(*arguments, **options)
    return raised.value


def outcomes(*arguments, **options):
    return {verdict.file: found(verdict) for verdict in deckwright.validate_decks(*arguments, **options)}


def test_a_folder_stands_for_its_sources_and_no_deck_rule_applies(woods, run):
    costs = deckwright.deck_costs(".")
    assert (costs.total, costs.findings) == (3 * 1 + 2 * 2 + 3 + 4, [])
    assert deckwright.deck_stats(".").cards == 7
    assert run("render .").status == 0
    assert faces("cards.html") == ["Fox"] * 3 + ["Owl"] * 2 + ["Axe", "Bow"]
    assert [card.name for card in deckwright.deck_costs(".", sheet="items").cards] == ["Axe", "Bow"]


def test_each_card_is_at_its_own_place_and_unsaved_files_count():
    write("far/beasts.csv", BEASTS)
    unsaved = {
        "far/game.yaml": b"format: 1\nid: t\nsources: [beasts.csv, new.csv]\n",
        "far/new.csv": b"Name,Cost\nElk,9\n",
    }
    cards = Loader(workspace=Workspace(unsaved)).game_cards("far")
    places = [(card.name, Path(card.at.source.name).name, card.at.line) for card in cards.copies()]
    assert places == [("Fox", "beasts.csv", 2), ("Owl", "beasts.csv", 3), ("Elk", "new.csv", 2)]


def test_sources_are_the_pool_only_of_a_deck_that_names_none(woods):
    write("deck.txt", "1 Fox\n1 Axe\n1 Storm\n")
    assert found(deckwright.validate_deck("deck.txt", game="game.yaml")) == [("unknown-card", 3)]
    assert found(deckwright.validate_deck("deck.txt", game=".", pool_only=True)) == [("unknown-card", 3)]
    assert found(deckwright.validate_deck("deck.txt", game=".", pools="beasts.csv"))[0] == ("unknown-card", 2)
    assert deckwright.card_cost("game.yaml", {"name": "Fox", "cost": 7}).cost == 7


def test_house_rules_in_another_folder_inherit_the_sources(woods):
    house = write("club/house.yaml", "format: 1\nid: club\nextends: ../game.yaml\n")
    assert deckwright.deck_costs(write("deck.txt", "2 Bow\n"), game=house).total == 8


@pytest.mark.parametrize("options", [{}, {"game": "game.yaml"}])
def test_a_source_by_itself_is_read_as_its_entry_says_and_has_no_pool(options):
    write("polish.csv", POLISH)
    write("more.xlsx", xlsx(Items=ITEMS, Events=EVENTS))
    game("sources: [{file: polish.csv, encoding: cp1250}, {file: more.xlsx, sheets: Events}]\n" + FIELDS)
    for name, cards in {"polish.csv": ["Żółw"], "more.xlsx": ["Storm"], "more.xlsx#Events": ["Storm"]}.items():
        deck = Loader(**options).deck_or_sheet(name)
        assert (names(deck), deck.pool_files, deck.ruleset.id) == (cards, [], "test")


def test_a_pool_line_that_names_a_source_reads_it_the_same_way():
    write("polish.csv", POLISH)
    game("sources: [{file: polish.csv, encoding: cp1250}]\n")
    assert deckwright.deck_costs(write("deck.txt", "game: game.yaml\npool: polish.csv\n2 Żółw\n")).total == 4


def test_tabs_of_one_workbook_may_have_different_shapes():
    write("book.xlsx", xlsx(Items=ITEMS, Beasts=[["Name", "Fox", "Axe"], ["Cost", 1, 2]]))
    game("sources: [{file: book.xlsx, sheets: Items}, {file: book.xlsx, sheets: Beasts, shape: columns}]\n" + FIELDS)
    costs = deckwright.deck_costs(".")
    assert [(card.name, card.cost) for card in costs.cards] == [("Axe", 3), ("Bow", 4), ("Fox", 1), ("Axe", 2)]
    assert deckwright.deck_costs(write("deck.txt", "1 Axe\n1 Fox\n"), game=".").total == 3 + 1


def test_with_no_fields_they_are_worked_out_and_rules_can_read_them():
    write("beasts.csv", BEASTS)
    game("sources: [beasts.csv]\nrules: {tame: {each: card.attack < 3}}\n")
    assert outcomes(".") == {".": [("tame", 3)]}


def test_validate_checks_the_cards_and_every_deck(woods, run):
    write("beasts.csv", BEASTS + "Elk,1,6,1\n")
    write("decks/big.csv", "Count,Name\n4,Fox\n")
    write("small.txt", "1 Fox\n1 Axe\n")
    write("exported.csv", "Qty,Name,Cost\n2,Owl,2\n2,Fox,1\n")
    write("other-game.yaml", "game: dice-duel\ncards: [Fox]\n")
    write("old beasts.csv", BEASTS)
    result = {Path(name).as_posix(): [rule for rule, _ in each] for name, each in outcomes(".").items()}
    assert "unknown-card" in result.pop("other-game.yaml")
    assert result == {".": ["invalid-field"], "exported.csv": ["size"], "small.txt": [], "decks/big.csv": ["size"]}
    shown = run("validate . --format github")
    assert shown.status == 1
    assert "::error file=beasts.csv,line=4,title=invalid-field::" in shown.out
    assert "::notice title=.::Not checked, as neither the game's cards nor a deck: old beasts.csv." in shown.out


def test_validate_finds_decks_among_the_tabs_of_a_source():
    write("game.xlsx", xlsx(Items=ITEMS, Rush=[["Name", "Count"], ["Axe", 2], ["Bow", 2]]))
    game("sources: [game.xlsx]\n" + FIELDS + RULES)
    assert outcomes(".") == {".": [], "game.xlsx#Rush": [("size", 3)]}


def test_validate_checks_house_rules_too_and_they_are_no_second_game(woods):
    write("house.yaml", "format: 1\nid: house\nextends: game.yaml\nrules: {x: {each: card.atack}}\n")
    assert len(deckwright.deck_costs(".").cards) == 4
    assert [(each.file, each.line) for each in refusal(outcomes, ".").findings] == [("house.yaml", 4)]


def test_a_card_in_two_sources_is_mentioned():
    write("a.csv", BEASTS)
    write("b.csv", "Name,Cost\nOwl,9\n")
    game("sources: [a.csv, b.csv]\n" + FIELDS)
    assert outcomes(".") == {".": [("conflicting-card", 2)]}


def test_with_no_ruleset_the_one_file_of_cards_is_the_game():
    write("woods/beasts.csv", BEASTS)
    write("woods/keywords.csv", "Keyword,Text\nSly,It hides.\n")
    write("woods/deck.txt", "1 Fox\n1 Wolf\n")
    cards = Loader().game_cards("woods")
    assert (names(cards), cards.title) == (["Fox", "Owl"], "Woods")
    assert list(outcomes("woods").values()) == [[], [("unknown-card", 2)]]


def test_a_lone_deck_is_still_judged_as_a_deck():
    game(RULES)
    write("deck.txt", "2 Fox\n2 Owl\n")
    assert outcomes(".") == {"deck.txt": [("size", 2)]}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({}, "no file of cards"),
        ({"a.csv": BEASTS, "b.csv": BEASTS}, "a.csv or b.csv"),
        ({"a.csv": BEASTS, "x.yaml": "format: 1\nid: x\n", "y.yaml": "format: 1\nid: y\n"}, "x.yaml and y.yaml"),
    ],
)
@pytest.mark.parametrize("command", ["render", "cost", "stats", "validate"])
def test_a_folder_with_no_plain_game_is_refused_with_the_choices(run, command, files, words):
    for name, text in files.items():
        write(name, text)
    outcome = run(f"{command} .")
    assert (outcome.status, words in outcome.err) == (2, True)
    assert sorted(path.name for path in Path().iterdir()) == sorted(files)


@pytest.mark.parametrize(
    ("entry", "rule", "words"),
    [
        ("{file: beast.csv}", "unreadable-file", "Did you mean beasts.csv?"),
        ("{file: gone.xlsx, from: link}", "unreadable-file", "deckwright pull"),
        ("{file: more.xlsx, sheets: [Itms]}", "invalid-ruleset", 'Did you mean "Items"?'),
        ("{file: beasts.csv, sheets: [Items]}", "invalid-ruleset", "no workbook"),
        ("{file: beasts.csv, shape: row}", "invalid-ruleset", 'Did you mean "rows"?'),
        ("{file: beasts.csv, encoding: polish}", "invalid-ruleset", "no encoding"),
        ("{file: more.xlsx, sheet: Items}", "invalid-ruleset", 'Did you mean "sheets"?'),
        ("{shape: rows}", "invalid-ruleset", "no `file`"),
        ("[beasts.csv]", "invalid-ruleset", "must be a mapping"),
        ("game.yaml", "invalid-ruleset", "is a ruleset"),
        ("../secret", "invalid-ruleset", "no file of cards"),
    ],
)
@pytest.mark.parametrize("fields", [FIELDS, ""])
def test_a_bad_source_is_reported_at_its_line(woods, entry, rule, words, fields):
    game(f"sources:\n- {entry}\n{fields}")
    error = refusal(deckwright.deck_costs, ".")
    assert (found(error), error.findings[0].file) == ([(rule, 4)], "game.yaml")
    assert words in str(error)


@pytest.mark.parametrize("fields", [FIELDS, ""])
@pytest.mark.parametrize(
    ("name", "text"), [("diary.txt", "hunter2\nswordfish\n"), ("keys.json", '{"name": "hunter2"}')]
)
def test_a_source_from_afar_that_is_no_cards_is_not_shown(run, name, text, fields):
    write(name, text)
    game(f"sources: [../{name}]\n{fields}", "gift/game.yaml")
    outcome = run("cost gift")
    assert (outcome.status, "hunter2" in outcome.both) == (2, False)


def test_new_game_writes_down_the_folder(run):
    write("woods/polish.csv", POLISH)
    write("woods/data/more.xlsx", xlsx(ReadMe=[["Hello"]], Items=ITEMS, Events=EVENTS))
    write("woods/deck.txt", "1 Axe\n1 Żółw\n")
    assert run("new game woods/game.yaml --from woods --encoding cp1250").status == 0
    assert yaml.safe_load(Path("woods/game.yaml").read_text("utf-8"))["sources"] == [
        {"file": "polish.csv", "encoding": "cp1250"},
        {"file": "data/more.xlsx", "sheets": ["Items", "Events"]},
    ]
    assert names(Loader().game_cards("woods")) == ["Żółw", "Axe", "Bow", "Storm"]
    assert list(outcomes("woods").values()) == [[], []]


def test_an_old_copy_of_a_source_shows_what_changed(woods, run):
    write("old/beasts.csv", BEASTS.replace("Owl,2", "Owl,1"))
    assert run("render beasts.csv -g game.yaml --changed-since old/beasts.csv").status == 0
    assert faces("beasts.html") == ["Owl", "Owl"]


@pytest.fixture
def two_decks(woods):
    heading = ["Name", "Count"]
    return write("decks.xlsx", xlsx(Slow=[heading, ["Owl", 3]], Rush=[heading, ["Fox", 2], ["Axe", 2]]))


def test_validate_judges_each_tab_as_a_deck(two_decks, run):
    decks = json.loads(run("validate decks.xlsx -g game.yaml --format json").out)["decks"]
    assert [(deck["file"], deck["legal"], deck["totals"]) for deck in decks] == [
        ("decks.xlsx#Slow", True, {"size": 3}),
        ("decks.xlsx#Rush", False, {"size": 4}),
    ]
    assert deckwright.validate_deck(two_decks, game=".", all_sheets=True).totals == {"size": 7}


@pytest.mark.parametrize("job", ["validate_deck", "fix_deck", "deck_costs", "deck_stats"])
def test_a_job_that_needs_one_deck_says_to_name_the_tab(two_decks, job):
    assert '--sheet "Slow"' in str(refusal(getattr(deckwright, job), two_decks, game="game.yaml"))
    assert getattr(deckwright, job)(two_decks, game="game.yaml", sheet="Slow").findings == []


def test_a_job_that_needs_one_deck_lists_those_of_a_folder(two_decks):
    write("small.txt", "1 Fox\n1 Axe\n")
    assert "small.txt" in str(refusal(deckwright.validate_deck, "."))


def test_notes_that_name_no_card_are_no_deck_unless_they_say_so(woods):
    for name in ("ideas.txt", "my deck.txt"):
        write(name, "2 more maps\n3 new dice\n")
    write("slips.txt", "2 Fox\n3 new dice\n")
    verdicts = deckwright.validate_decks(".")
    assert {each.file: each.legal for each in verdicts} == {".": True, "my deck.txt": False, "slips.txt": False}
    assert verdicts[0].notes == ["Not checked, as neither the game's cards nor a deck: ideas.txt."]
    assert {each.file for each in decks_of(Loader(), Path())} == {"my deck.txt", "slips.txt"}


def test_new_game_leaves_out_what_holds_no_cards_and_pins_no_code_page_on_plain_text():
    write("beasts.csv", BEASTS)
    write("version.csv", "0.5.0\n")
    write("cutter.yml", "sheet_width: 8in\ncards:\n- {x: 1in, y: 2in}\n")
    write("playtesting.csv", "Round,Event,Notes\n1,Storm,It took too long.\n")
    write("cost analysis.csv", "Name,Worth\nFox,1.5\n")
    write("printout.txt", "".join(f"Name | {name}\nCost | 1\n1 | Bite\n2 | Run\n" for name in ("Fox", "Owl")))
    write("sigils.csv", "Name,Text,Copies\nSly,It hides.,2\n")
    report = deckwright.new_game("game.yaml", from_cards=".")
    sources = yaml.safe_load(Path("game.yaml").read_text("utf-8"))["sources"]
    assert sources == [{"file": "beasts.csv"}, {"file": "sigils.csv"}]
    assert "cost analysis.csv, playtesting.csv and version.csv" in report.notes[-1]


@pytest.mark.parametrize(
    "line",
    [
        *(f"validate --as-pool --format {format}" for format in ("text", "json", "github")),
        *(f"cost --format {format}" for format in ("text", "json", "csv")),
        *(f"{job} --format {format}" for job in ("stats", "render", "convert -o x.csv") for format in ("text", "json")),
    ],
)
def test_notes_reach_every_format(run, line):
    write("book.xlsx", xlsx(Items=ITEMS, ReadMe=[["Hello"]]))
    outcome = run(f"{line} book.xlsx -g", game(FIELDS))
    assert (outcome.status, "ReadMe" in (outcome.out if "json" in line else outcome.both)) == (0, True)


@pytest.mark.parametrize("second", ["more.xlsx", "{file: ./more.xlsx, sheets: [Events, items]}"])
def test_no_cards_are_listed_twice(woods, second):
    game(f"sources:\n- {{file: more.xlsx, sheets: Items}}\n- {second}\n")
    assert found(refusal(deckwright.deck_costs, ".")) == [("invalid-ruleset", 5)]


def test_a_word_among_numbers_is_reported_when_the_fields_are_worked_out():
    write("beasts.csv", "Name,Attack\n" + "".join(f"Beast {n},{n}\n" for n in range(12)) + "Elk,plenty\n")
    game("sources: [beasts.csv]\n")
    assert [finding.line for finding in deckwright.validate_decks(".")[0].findings] == [14]


@pytest.mark.parametrize("text", ["2 Fox", "Deck\n1 Fox\nDeck\n1 Axe\n", " 1X Fox\n 1X Axe\n"])
def test_a_short_list_is_a_deck_of_the_folder(woods, text):
    write("short.txt", text)
    assert "short.txt" in outcomes(".")
