import json

import jsonschema
import pytest
import yaml

import deckwright
from deckwright.write.design_schema import design_schema
from deckwright.write.ruleset_schema import ruleset_schema
from support import DECKS, POOLS, ROOT, STARTERS, found

RULESETS = sorted((ROOT / "rulesets").rglob("*.yaml"))


def short(path):
    return f"{path.parent.name}/{path.stem}"


def schema_of(path):
    """The schema that a file's first line points to."""
    pointer = path.read_text("utf-8").splitlines()[0].removeprefix("# yaml-language-server: $schema=")
    return json.loads((path.parent / pointer).read_text("utf-8"))


@pytest.mark.parametrize("path", STARTERS + POOLS, ids=short)
def test_starters_are_legal_without_a_warning(path):
    assert deckwright.validate_deck(path, as_pool=path in POOLS).findings == []


def test_each_game_has_two_starters_and_a_page():
    for game in deckwright.list_games():
        assert sum(path.parent.name == game for path in STARTERS) >= 2
        assert (ROOT / "docs" / "games" / f"{game}.md").is_file()


def test_the_broken_deck_is_broken():
    verdict = deckwright.validate_deck(DECKS / "dice-duel" / "broken.yaml")
    assert found(verdict) == [("power", 6), ("declared-cost", 6), ("no-free-cards", 7)]


@pytest.mark.parametrize("name", [*deckwright.list_games(), "ruleset", "design"])
def test_schemas_are_current(name):
    of_files = {"ruleset": ruleset_schema, "design": design_schema}
    schema = of_files[name]() if name in of_files else deckwright.game_schema(name)
    assert json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text("utf-8")) == schema, (
        "run python docs/refresh.py"
    )
    jsonschema.Draft202012Validator.check_schema(schema)


@pytest.mark.parametrize("path", STARTERS + POOLS + RULESETS, ids=short)
def test_an_editor_accepts_every_shipped_file(path):
    as_json = json.loads(json.dumps(yaml.safe_load(path.read_text("utf-8"))))
    assert [error.message for error in jsonschema.Draft202012Validator(schema_of(path)).iter_errors(as_json)] == []


@pytest.mark.parametrize("game", deckwright.list_games())
def test_every_field_is_explained(game):
    fields = deckwright.game_schema(game)["$defs"]["card"]["properties"]
    assert all(field["description"] for field in fields.values())


@pytest.mark.parametrize(
    ("game", "card", "accepted"),
    [
        ("dice-duel", "{Plant: 2-4, fire: 3, water: 1, health: -1, type: Netral}", True),
        ("dice-duel", "{name: Elsewhere, count: 2}", True),
        ("dice-duel", "{Elsewhere: 2}", True),
        ("dice-duel", "{earth: 2, fire: 3, water: 1, Name (de): Fuchs, section: main}", True),
        ("dice-duel", "{earth: 2, fire: 3, water: 1, helth: 1}", False),
        ("dice-duel", "{earth: 7, fire: 3, water: 1}", False),
        ("dice-duel", "{earth: 2, fire: 3}", False),
        ("dice-duel", "{earth: 2, fire: 3, water: 1, type: ice}", False),
        ("spellcasters", "{kind: minion, mana: 1, attack: 1}", False),
        ("spellcasters", "{kind: spell, mana: 1, effects: [{do: draw}]}", False),
        ("fighter", "{max_copies: 1, strength: 3}", False),
    ],
)
def test_the_schema_judges_written_cards(game, card, accepted):
    assert jsonschema.Draft202012Validator(deckwright.game_schema(game)).is_valid([yaml.safe_load(card)]) == accepted
