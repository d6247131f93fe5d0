"""`upgrade`: what it touches, what it keeps and what it says."""

from pathlib import Path

import pytest
import yaml

import deckwright
from support import found, game, printed_words, write

CARDS = "name,cost\nWolf,2 blood\nFox,X\nOwl,2\n"
OLD_RULE = "rules:\n  no-wolves:  # Żółw's idea\n    each: card.cost != '2 blood'\n"
MISFIT = "extends: spellcasters  # the base\ndeck_values: {classes_without_summons: 1}\n"


def files_here():
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_only_the_formula_changes_and_the_old_file_is_kept(run, encoding, ending):
    text = f"format: 1\nid: test\n{OLD_RULE}".replace("\n", ending)
    write("game.yaml", text.encode(encoding))
    write("game.yaml.bak", "mine")
    outcome = run("upgrade game.yaml")
    assert files_here() == {
        "game.yaml": text.replace("card.cost", "card.cost_text").encode(encoding),
        "game.yaml.bak": b"mine",
        "game.yaml.bak1": text.encode(encoding),
    }
    assert "rules.no-wolves.each is now: card.cost_text != '2 blood'" in outcome.out
    assert "game.yaml.bak1" in outcome.err
    assert "Nothing needs to change" in run("upgrade game.yaml").out


def test_anchors_and_their_aliases_stay():
    body = """
        values: {red: &red '"blood" in COST'}
        rules:
          a: &a {count: copies, where: *red, max: 0}
          b: &b {each: COST != "X", severity: warning}
          c: {<<: *a, max: 5}
          d: *b
          e:
            each: |
              COST != "X"
              or true
        fields: {paid: {equals: "1 if COST == 'X' else 0"}}
        estimate: 1 if COST == "X" else 2
        print: {layouts: {x: {where: COST == "X", template: minimal}}}
        """
    deckwright.upgrade_files(game(body.replace("COST", "card.cost")))
    assert Path("game.yaml").read_text("utf-8") == Path(
        game(body.replace("COST", "card.cost_text"), "new.yaml")
    ).read_text("utf-8")


@pytest.mark.parametrize(
    "body",
    [
        "rules: {r: {each: card.cost == 2 or card.cost > 5}}",
        "rules: {r: {each: 'any(card.cost == n for n in [1, 2])', description: card.cost == 'X'}}",
        "cost: '1'\nrules: {r: {each: card.cost != 'X'}}",
        "fields: {cost: {type: integer}}\nrules: {r: {each: card.cost != 'X'}}",
        "settings: {shop: {cost: gold}}\nrules: {r: {check: shop.cost == 'gold'}}",
    ],
)
def test_what_means_the_same_is_left_alone(body):
    assert deckwright.upgrade_files(game(body)).files == []


@pytest.mark.parametrize("name", ["rules/game.yaml", "deck.txt", "pool.yaml", "rules/cards.csv", "."])
def test_a_deck_or_a_folder_stands_for_its_game(name):
    game(f"sources: [cards.csv]\n{OLD_RULE}", "rules/game.yaml")
    write("rules/cards.csv", CARDS)
    write("pool.yaml", "game: rules/game.yaml\ncards: [{name: Wolf, cost: 2 blood}]\n")
    write("deck.txt", "pool: pool.yaml\n1 Wolf\n")
    assert deckwright.upgrade_files(name).files == [Path("rules/game.yaml"), Path("rules/game.yaml.bak")]
    assert found(deckwright.validate_deck("pool.yaml")) == [("no-wolves", 2)]


def test_a_file_of_no_known_game_is_not_called_up_to_date():
    assert "No game was found for cards.csv" in deckwright.upgrade_files(write("cards.csv", CARDS)).notes[0]


def test_a_ruleset_with_sorted_keys_is_known_however_long():
    fields = {f"a{number}": {"description": "Some words. " * 9} for number in range(50)}
    write("game.yaml", yaml.safe_dump({"format": 1, "id": "t", "fields": fields, **yaml.safe_load(OLD_RULE)}))
    assert [step.file for step in deckwright.upgrade_files(".").steps] == ["game.yaml"]


def test_a_template_is_refused_until_it_is_upgraded(run):
    face = '{# card.cost == "X" #}<p>card.cost == "X": {{ card.cost }}\n{% if "blood" in COST %}red{% endif %}'
    face += '{% if COST == "X" %}any{% endif %}</p>'
    write("face.html", face.replace("COST", "card.cost"))
    write("cards.csv", CARDS.replace("Owl,2\n", ""))
    game("sources: [cards.csv]\nprint: {template: face.html}\n")
    refused = run("render .")
    assert (refused.status, "face.html:2" in refused.err, "card.cost_text" in refused.err) == (2, True, True)
    deckwright.upgrade_files("game.yaml")
    assert Path("face.html").read_text("utf-8") == face.replace("COST", "card.cost_text")
    deckwright.render_cards(".", "out.html")
    assert all(words in printed_words("out.html") for words in ("2 blood red", "X any"))


def test_house_rules_share_one_copy_and_no_file_of_the_users_is_replaced():
    write("first-release/spellcasters.yaml", "mine")
    old = Path(game(MISFIT, "a.yaml")).read_text("utf-8")
    report = deckwright.upgrade_files(["a.yaml", game(MISFIT, "b.yaml")])
    assert [path.as_posix() for path in report.files if "first" in str(path)] == ["first-release/spellcasters-2.yaml"]
    assert Path("a.yaml").read_text("utf-8") == old.replace("spellcasters", "first-release/spellcasters-2.yaml")
    assert files_here()["first-release/spellcasters.yaml"] == b"mine"


def test_a_base_that_fits_stays_for_those_who_share_it():
    base = Path(game("extends: spellcasters\nsettings: {max_copies: 1}\n", "base.yaml")).read_bytes()
    deckwright.upgrade_files(game(MISFIT.replace("spellcasters", "base.yaml")))
    assert files_here()["base.yaml"] == base
    described = deckwright.describe_game("game.yaml")
    assert (described.settings["max_copies"], "no-summons" in described.rules) == (1, False)


@pytest.mark.parametrize(
    ("body", "words"),
    [("rules: {r: {each: card.atack}}", "atack"), (f"fields: {{cost_text: {{}}}}\n{OLD_RULE}", "has its own")],
)
def test_if_one_ruleset_cannot_be_upgraded_none_is(run, body, words):
    names = game(MISFIT, "a.yaml"), game(body, "b.yaml"), "gone.yaml"
    before, outcome = files_here(), run("upgrade", *names)
    assert (outcome.status, words in outcome.err, "gone.yaml" in outcome.err, files_here()) == (2, True, True, before)
