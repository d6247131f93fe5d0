import csv
import inspect
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer
import yaml

import deckwright
from deckwright.commands.app import make_app
from support import DECKS, ROOT, game, write

GOOD, BROKEN = DECKS / "dice-duel" / "ember-pack.yaml", DECKS / "dice-duel" / "broken.yaml"
PROGRAM = [sys.executable, "-m", "deckwright"]


def commands(group=None, prefix=""):
    for name, command in (group or typer.main.get_command(make_app())).commands.items():
        yield from (commands(command, f"{name} ") if hasattr(command, "commands") else [(prefix + name, command)])


def test_a_legal_deck_gets_one_line(run):
    assert run("validate", GOOD).out == f"{GOOD}: legal in dice-duel: deck-size 6/6, power 18/18\n"


def test_each_file_is_checked_whatever_is_wrong_with_another(run):
    Path("folder").mkdir()
    files = ["missing.yaml", BROKEN, "folder", write("empty.yaml", ""), GOOD]
    result = run("validate --format json", *files)
    decks = json.loads(result.out)["decks"]
    assert result.status == 2
    assert [(deck["file"], deck["legal"]) for deck in decks] == [(str(file), file == GOOD) for file in files]
    assert len({tuple(deck) for deck in decks}) == 1
    keys = ["rule", "severity", "message", "hint", "file", "line", "column", "card", "id", "actual", "limit"]
    assert all(list(finding) == keys for deck in decks for finding in deck["findings"])
    assert decks[1]["totals"] == {"deck-size": 3, "power": 27}


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("validate good.yml", 2, "Did you mean good.yaml"),
        ("fix .", 2, "folder"),
        ("validate empty.yaml", 1, "empty"),
        ("validate https://example.invalid/sheet", 2, "Download"),
        ("validate good.yaml --game dice-dule", 2, '"dice-duel"'),
        ("validate good.yaml --set max_power", 2, "name=value"),
        ("validate good.yaml --pool-only", 2, "--pool"),
        ("validate bare.yaml", 2, "names no game"),
        ("cost earth=1", 2, "--game"),
        ("render good.yaml --size pokr", 2, '"poker"'),
        ("render good.yaml --size 250x290", 2, "does not fit"),
        ("render good.yaml -o good.yaml", 2, "neither"),
        ("render good.yaml -o good.yaml/out.html", 2, "cannot be written"),
        ("new deck good.yaml --game fighter", 2, "--force"),
    ],
)
def test_a_refusal_is_one_line(run, line, status, words):
    write("good.yaml", GOOD.read_bytes())
    write("empty.yaml", "")
    write("bare.yaml", "- A")
    result = run(line)
    assert (result.status, len(result.both.splitlines())) == (status, 1)
    assert words in result.both


def test_strict_fails_on_warnings(run):
    write("deck.yaml", "game: dice-duel\ncards: [{earth: 1, fire: 6, water: 6, artist: me}]")
    assert [run("validate deck.yaml").status, run("validate deck.yaml --strict").status] == [0, 1]


def test_cost_only_mentions_broken_rules_but_stops_for_an_unreadable_card(run):
    draft = run("cost --format json", BROKEN)
    assert (draft.status, json.loads(draft.out)["total"]) == (0, 27)
    failed = run("cost --game dice-duel earth=9 fire=1 water=1 --format json")
    assert failed.status == 1
    assert list(json.loads(failed.out)) == list(json.loads(draft.out))


def test_compare_puts_the_largest_difference_first(run):
    write("cards.csv", "name,cost,attack\nNear,3,2\n=Far,9,2\nBlank,,1\nUnder,1,4\n")
    result = run("cost cards.csv --compare --formula card.attack --format csv")
    assert list(csv.reader(result.out.lstrip("\ufeff").splitlines())) == [
        ["name", "count", "declared", "cost", "difference"],
        ["'=Far", "1", "9", "2", "-7"],
        ["Under", "1", "1", "4", "3"],
        ["Near", "1", "3", "2", "-1"],
        ["Blank", "1", "", "1", ""],
    ]


def test_card_text_cannot_steer_a_terminal_or_a_workflow(run):
    name = write(
        "a,b.yaml", 'game: dice-duel\ncards:\n- {name: "\\e[2J 100%\\n::warning::x", earth: 6, fire: 6, water: 6}'
    )
    assert "\x1b" not in run("validate", name).both + run("cost", name).both
    annotation, _summary = run("validate --format github", name).out.splitlines()
    assert annotation.startswith("::error file=a%2Cb.yaml,line=3,col=3,title=no-free-cards::?[2J 100%25 ::warning::x")


def test_an_annotation_points_at_the_line_of_a_tables_row(run):
    write("deck.csv", 'name,text,earth,fire,water\nA,"two\nlines",1,6,6\nB,,7,6,6\n')
    assert run("validate deck.csv -g dice-duel --format github").out.startswith("::error file=deck.csv,line=4,")


@pytest.mark.parametrize("ending", ["yaml", "json", "csv", "txt"])
@pytest.mark.parametrize("name", [*deckwright.list_games(), "blank.yaml", "house.yaml"])
def test_a_new_deck_is_legal_as_the_message_says_to_check_it(run, name, ending):
    run("new game blank.yaml")
    run("new game house.yaml --extends fighter")
    suggestion = run(f"new deck mine/deck.{ending} --game {name}").out.splitlines()[1]
    assert run(suggestion.replace("deckwright ", "", 1) + " --strict").status == 0


def test_a_new_deck_for_a_game_with_no_starter_and_no_bounds(run):
    ruleset = game("fields: {power: {type: integer}}\nrequired: [power]\nrules: {size: {count: names, min: 30}}")
    assert run("new deck deck.yaml --game", ruleset).status == 0
    assert deckwright.validate_deck("deck.yaml").totals["size"] >= 30


@pytest.mark.parametrize("name", deckwright.list_games())
def test_games_explains_every_rule_and_setting(run, name):
    ruleset = yaml.safe_load((ROOT / "rulesets" / f"{name}.yaml").read_text("utf-8"))
    explanation = run("games", name).out
    assert all(word in explanation for word in [*ruleset["rules"], *ruleset["settings"], *ruleset["fields"]])


@pytest.mark.parametrize(
    ("name", "command"), list(commands()), ids=lambda value: value if isinstance(value, str) else ""
)
def test_help_has_examples_and_the_manual_has_every_option(run, name, command):
    assert f"deckwright {name}" in run(f"{name} --help").out.partition("Examples")[2]
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").rglob("*.md"))
    assert [
        option.opts
        for option in command.params
        if option.opts[0].startswith("-") and not any(flag in manual for flag in option.opts)
    ] == []


def test_the_api_is_documented_and_typed():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for name in deckwright.__all__:
        assert f"`{name}" in page
        if inspect.isfunction(function := getattr(deckwright, name)):
            assert "return" in function.__annotations__


def test_the_pre_commit_hooks_run(run):
    for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8")):
        line = hook["entry"].removeprefix("deckwright ")
        assert [run(line, GOOD).status, run(line, BROKEN).status] == [0, 1]


def test_version_and_completion():
    assert subprocess.check_output([*PROGRAM, "--version"], text=True) == f"deckwright {deckwright.__version__}\n"
    request = {
        "_DECKWRIGHT_COMPLETE": "complete_bash",
        "COMP_WORDS": "deckwright validate --game di",
        "COMP_CWORD": "3",
    }
    assert subprocess.check_output(PROGRAM, env=os.environ | request, text=True).split() == ["dice-duel"]


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen([*PROGRAM, "schema", "warframe"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_console_that_lacks_a_character_gets_its_escape():
    write("deck.yaml", "game: dice-duel\ncards: [{name: 龍, earth: 1, fire: 6, water: 6}]")
    output = subprocess.check_output([*PROGRAM, "cost", "deck.yaml"], env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"\\u9f8d" in output


def test_validate_imports_nothing_that_it_does_not_use():
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "deckwright", "validate", GOOD],
        capture_output=True,
        text=True,
        check=True,
    ).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "pydantic" in loaded
    assert loaded.isdisjoint(
        {
            "jsonschema",
            "starlette",
            "jinja2",
            "rich",
            "highspy",
            "numpy",
            "PIL",
            "uharfbuzz",
            "rapidfuzz",
            "python_calamine",
        }
    )


@pytest.mark.parametrize("line", ["--help", "validate --help", "render --help", "new --help", "new deck --help"])
def test_help_shows_no_python_types(run, line):
    assert re.findall(r"<(?:bool|str|list|path|int)\b", run(line).out, re.IGNORECASE) == []
