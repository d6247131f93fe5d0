"""Holds the product to interface.yaml, both ways: nothing public goes, and nothing becomes public by accident."""

import inspect
import json
import re
import shutil
from pathlib import Path
from typing import get_args

import pytest
import typer
import yaml

import deckwright
import deckwright.engine
from deckwright.api.options import PlayOptions, ReadOptions
from deckwright.commands.app import make_app
from deckwright.formula.functions import FUNCTIONS
from deckwright.jobs.play import PlayRequest, SeatedMatch
from deckwright.load.loader import Loader
from deckwright.model.field import NotationName
from support import DECKS, ROOT, game, write

PROMISED = yaml.safe_load(Path(__file__).with_name("interface.yaml").read_text("utf-8"))
HARBOUR = Path(__file__).with_name("format-1") / "harbour"
READING = "--game -g --pool --choose --set --sheet --all-sheets --encoding --language"


def test_the_public_names():
    assert set(deckwright.__all__) == {*PROMISED["functions"], *PROMISED["results"], *PROMISED["errors"].split()}
    assert set(ReadOptions.__annotations__) == set(PROMISED["options"].split())
    assert set(PlayOptions.__annotations__) == {*PROMISED["options"].split(), *PROMISED["play_options"].split()}
    assert issubclass(deckwright.CardsError, deckwright.DeckwrightError)


def test_what_an_engine_is_written_against_and_that_the_manual_names_it():
    assert set(deckwright.engine.__all__) == set(PROMISED["engine"])
    words = set(re.findall(r"\w+", (ROOT / "docs" / "engines.md").read_text("utf-8")))
    loader = Loader(engine_file=str(HARBOUR / "engine.py"))
    match = SeatedMatch(loader, [str(HARBOUR / "deck.yaml")] * 2, PlayRequest()).match
    # These get some of their attributes only in a match.
    in_play = {"CardGame": match, "Match": match, "Player": match.me, "Card": match.me.hand[0]}
    for name, attributes in PROMISED["engine"].items():
        thing, promised = getattr(deckwright.engine, name), set(attributes.split())
        others = promised - {*dir(thing), *getattr(thing, "__annotations__", ())}
        assert [each for each in others if not hasattr(in_play.get(name), each)] == []
        assert {name, *promised} <= words


@pytest.mark.parametrize("name", PROMISED["functions"])
def test_signatures(name):
    parameters = inspect.signature(getattr(deckwright, name)).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    assert str(bare) == PROMISED["functions"][name]


@pytest.mark.parametrize("name", PROMISED["results"])
def test_results_have_their_attributes_and_the_manual_lists_them(name):
    result, promised = getattr(deckwright, name), set(PROMISED["results"][name].split())
    assert promised <= {*dir(result), *result.__annotations__}
    row = re.search(rf"^\| `{name}` \|(.*)", (ROOT / "docs" / "python.md").read_text("utf-8"), re.MULTILINE)[1]
    assert set(re.findall(r"`([a-z_]+)`", row)) == promised - {"to_json"}


def commands_under(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_under(command, f"{name} ")
        else:
            yield prefix + name, command


def test_commands_and_flags():
    offered = {
        name: {flag for parameter in command.params for flag in parameter.opts if flag.startswith("-")}
        for name, command in commands_under(typer.main.get_command(make_app()))
    }
    assert offered == {
        name: {flag.partition("=")[0] for flag in flags.replace("READING", READING).split()}
        for name, flags in PROMISED["commands"].items()
    }


@pytest.mark.parametrize(
    ("command", "flag"),
    [(name, flag) for name, flags in PROMISED["commands"].items() for flag in flags.split() if "=" in flag],
)
def test_the_words_that_flags_take(run, command, flag):
    flag, words = flag.split("=")
    refusal = run(f"{command} {flag} other").err
    assert set(re.findall(r"'([a-z][\w-]*)'", refusal.partition("'other'")[2])) == set(words.split(","))


@pytest.mark.parametrize("line", PROMISED["json"])
def test_json_keys(run, line):
    shutil.copytree(DECKS / "dice-duel", "dice-duel")
    shutil.copytree(HARBOUR, "harbour")
    shutil.copy(DECKS / "wildwood.csv", ".")
    write("pup.csv", "name,earth,fire,water\nPup,1,1,1\n")
    write("outclassed.csv", "name,type,attack,cost\nStrong,fire,7,1\nWeak,fire,6,1\n")
    game("fields: {type: {enum: [fire]}, attack: {type: integer, better: higher}}")
    game("extends: spellcasters\ndeck_values: {classes_without_summons: 1}", "old-rules.yaml")
    printed = json.loads(run(f"{line} --format json").out)
    for path, keys in PROMISED["json"][line].items():
        part = printed
        for step in filter(None, path.split(".")):
            part = part[step][0] if isinstance(part[step], list) else part[step]
        assert set(part) == set(keys.split()), path


def test_the_words_of_a_ruleset():
    schema = deckwright.game_schema("ruleset")
    offered = {name: set(part["properties"]) for name, part in {"RulesetFile": schema, **schema["$defs"]}.items()}
    assert offered == {name: set(keys.split()) for name, keys in PROMISED["ruleset"].items()}
    assert set(get_args(NotationName)) == set(PROMISED["notations"].split())
    assert set(FUNCTIONS) == set(PROMISED["formula_functions"].split())


def test_the_built_in_games_keep_their_names(run):
    assert deckwright.list_games() == list(PROMISED["games"])
    for name, promised in PROMISED["games"].items():
        (described,) = json.loads(run(f"games {name} --format json").out)["games"]
        for kind, names in promised.items():
            assert set(described[kind]) == set(names.split()), (name, kind)
