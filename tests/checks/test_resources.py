"""Costs that are paid in several kinds of thing."""

import random
from pathlib import Path

import pytest

import deckwright
from deckwright.model.resources import prices_in, resources_in, total_of
from support import found, game, write


@pytest.mark.parametrize(
    ("cost", "table"),
    [
        ("{fire}{fire}{water}", {"fire": 2, "water": 1}),
        ("2{fire}", {"fire": 2}),
        ("2 {Fire}, 1 {water}", {"fire": 2, "water": 1}),
        ("{2}{fire}", {"any": 2, "fire": 1}),
        ("3{fire}{fire}", {"any": 3, "fire": 2}),
        ("2 blood", {"blood": 2}),
        ("1 ruby + 1 prism", {"ruby": 1, "prism": 1}),
        ("1 shattered ruby and 2 Bones", {"shattered ruby": 1, "bones": 2}),
        ("2 + 1 gold", {"any": 2, "gold": 1}),
        ("Free", {}),
    ],
)
def test_the_total_and_the_table(cost, table):
    (card,) = deckwright.deck_costs(write("cards.csv", f'name,cost\nA,"{cost}"\n')).cards
    assert (card.cost, card.declared, resources_in(cost)) == (sum(table.values()), cost, table)


@pytest.mark.parametrize(
    "cost", ["X", "see below", "2-4", "1d6", "3 or 4", "2 wood or 1 ore", "1/2", "2 per card", "{fire"]
)
def test_what_is_no_sum_of_resources_stays_text(cost):
    assert total_of(cost) == cost


@pytest.mark.parametrize(
    ("formula", "matching"),
    [
        ("card.cost == 2", 2),
        ("card.cost > 2", 1),
        ("card.cost_text == '2 Blood'", 1),
        ("card.cost_text != '2 blood'", 3),
        ("'blood' in card.cost_text", 1),
        ("card.cost_text in ['3 bones', '1 bone']", 2),
        ("card.resources.bone == 3", 1),
        ("card.resources.bones > 0", 2),
        ("'fire' in card.resources", 1),
    ],
)
def test_formulas_see_the_total_the_table_and_the_text(formula, matching):
    cards = write("cards.csv", "name,cost\nA,2 blood\nB,3 bones\nC,1 bone\nD,{fire}{fire}\n")
    assert deckwright.deck_stats(cards, odds=formula, draws=1).odds.matching == matching


@pytest.mark.parametrize(
    "formula", ["card.cost != '2 blood'", "not 'blood' in card.cost", "(card.cost or '') not in ['1 bone']"]
)
def test_a_cost_in_resources_is_not_compared_with_text(formula):
    cards = write("cards.csv", "name,cost\nA,X\nB,2 blood\n")
    verdict = deckwright.validate_deck(cards, game=game(f'rules: {{r: {{each: "{formula}"}}}}'))
    assert found(verdict) == [("formula-error", 3)]
    assert all(word in verdict.findings[0].hint for word in ("card.cost_text", "upgrade"))


def test_cost_text_is_text_for_any_cost_unless_the_game_has_its_own():
    cards = write("cards.csv", "name,cost,cost text\nA,2,cheap\nB,X,dear\nC,,free\n")
    for fields, texts in (("{}", "['2', 'X', null]"), ("{cost_text: {}}", "['cheap', 'dear', 'free']")):
        rules = game(f'fields: {fields}\nrules: {{r: {{check: "[c.cost_text for c in deck.main] == {texts}"}}}}')
        assert deckwright.validate_deck(cards, game=rules).legal


def test_rules_add_resources_up_and_a_field_of_that_name_keeps_its_meaning():
    cards = write("cards.csv", "name,cost,count\nA,2 blood + 1 bone,2\nB,1,1\n")
    rules = game("rules: {all: {sum: card.cost, max: 9}, blood: {sum: card.resources.blood, max: 9}}")
    assert deckwright.validate_deck(cards, game=rules).totals == {"all": 7, "blood": 4}
    rules = game("fields: {resources: {type: integer}}\nrules: {own: {sum: card.resources, max: 9}}")
    assert deckwright.validate_deck(write("own.csv", "name,cost,resources\nA,2 blood,5\n"), game=rules).totals == {
        "own": 5
    }


def test_stats_and_costs_show_each_resource(run):
    cards = write(
        "cards.csv", "name,cost,power,count\nA,2 blood,1,2\nB,3 bones,1,1\nC,1 bone + 1 blood,1,1\nD,3 blood,1,1\n"
    )
    stats = deckwright.deck_stats(cards, game=game("fields: {power: {type: integer, better: higher}}"))
    assert (stats.breakdowns["resources.blood"], stats.breakdowns["resources.bones"]) == (
        {1: 1, 2: 2, 3: 1},
        {1: 1, 3: 1},
    )
    assert stats.outclassed == {"D": "A"}
    rows = [line.split() for line in run("cost cards.csv").out.splitlines()]
    assert (rows[0], rows[3]) == (["name", "count", "blood", "bones", "cost"], ["C", "1", "1", "1", "2"])


def test_random_costs_are_read_or_left_alone():
    chance = random.Random(1)
    pieces = ["{", "}", "fire", "2", "10", " ", "+", ",", "and", "x", "{x}", "{fire}", "0.5", "é", "\n", "9" * 30]
    for _ in range(3000):
        text = "".join(chance.choices(pieces, k=chance.randrange(1, 9)))
        prices = prices_in(text)
        assert total_of(text) == (text if prices is None else sum(price.amount for price in prices))
        assert all(price.amount >= 0 for price in prices or ())


def costs_of(cards, rules=None):
    report = deckwright.deck_costs(write("cards.csv", cards), game=rules and game(rules))
    return [(card.declared, card.cost) for card in report.cards]


@pytest.mark.parametrize(
    "cards",
    [
        "Name,Wood,Stone,Gold,VP\nHut,2,,,1\nKeep,1,3,0,4\nMint,,,1,2\n",
        "Name,Wood Cost,Stone Cost,Gold Cost,VP\nHut,2,0,0,1\nKeep,1,3,0,4\nMint,0,0,1,2\n",
        "Name,Cost (wood),Cost (stone),Cost (gold),VP\nHut,2,-,-,1\nKeep,1,3,-,4\nMint,-,-,1,2\n",
        "Name,Pay1,Pay2,Pay3,Pay4,VP\nHut,Wood,wood,,,1\nKeep,Wood,Stone,Stone,Stone,4\nMint,,Gold,,,2\n",
        "Name,Cost 1,Cost 2,VP\nHut,2 wood,,1\nKeep,1 wood,3 stone,4\nMint,gold,,2\n",
        "Name,cost1_num,cost1_type,cost2_num,cost2_type,VP\nHut,2,wood,,,1\nKeep,1,wood,3,stone,4\nMint,1,gold,0,ore,2\n",
    ],
)
def test_resources_that_are_kept_in_several_columns_are_one_cost(cards):
    assert costs_of(cards) == [("2 wood", 2), ("1 wood + 3 stone", 4), ("1 gold", 1)]
    assert deckwright.deck_stats("cards.csv").breakdowns["resources.wood"] == {1: 1, 2: 1}


@pytest.mark.parametrize(
    "cards",
    [
        "Name,Build Cost,Upkeep Cost\nHut,2,1\nKeep,4,0\n",
        "Name,Cost 1,Cost 2\nHut,2,3\nKeep,4,6\n",
        "Name,Earth,Fire,Water\nImp,0,3,1\nEel,2,0,4\n",
        "Name,Red,Green,Blue\nSky,0,128,255\nRose,255,0,40\n",
        "Name,Gain1,Gain2\nHut,wood,wood\nKeep,stone,\n",
    ],
)
def test_columns_that_only_look_like_resources_are_no_cost(cards):
    assert costs_of(cards) == [(None, None)] * 2


def test_a_ruleset_names_its_resources_and_rules_read_them():
    rules = """
        fields: {sap: {type: [integer, string]}, need1: {type: string}, need2: {type: string}}
        resources: [cost, sap, need#]
        rules: {dew: {sum: card.resources.dew, max: 2}, dear: {each: card.cost < 5}}
        """
    cards = "name,cost,sap,need1,need2\nA,1,2,dew,dew\nB,3,,,\nC,,0,,\nD,,,,\nE,,,dew,\n"
    assert costs_of(cards, rules) == [("1 + 2 sap + 2 dew", 5), (3, 3), (0, 0), (None, None), ("1 dew", 1)]
    verdict = deckwright.validate_deck(write("some.csv", cards.replace("D,,,,\n", "")), game="game.yaml")
    assert ({each.rule for each in verdict.findings}, verdict.totals["dew"]) == ({"dew", "dear"}, 3)
    assert costs_of("name,sap,need1\nA,X,dew\n", rules) == [("X sap + 1 dew", "X sap + 1 dew")]


@pytest.mark.parametrize(
    "rules", [None, "fields: {wood: {}, stone: {}, gold: {}, vp: {}}\nresources: [wood, stone, gold]"]
)
def test_columns_of_resources_print_as_the_written_cost_does(rules):
    def drawn(cards, rules):
        deckwright.render_cards(write("cards.csv", cards), "out.html", game=rules and game(rules))
        return Path("out.html").read_text("utf-8").partition("<main>")[2]

    columns = drawn("Name,Wood,Stone,Gold,VP\nHut,2,,,1\nKeep,1,3,0,4\nMint,,,1,2\n", rules)
    written = "Name,Cost,VP\nHut,2 wood,1\nKeep,1 wood + 3 stone,4\nMint,1 gold,2\n"
    assert columns == drawn(written, rules and "fields: {vp: {}}")


def test_a_wrong_guess_at_resources_is_overruled():
    cards = "Name,Wood,Stone,Gold\nHut,2,,\nKeep,,3,1\n"
    assert costs_of(cards, "sources: cards.csv\nresources: []") == [(None, None)] * 2


@pytest.mark.parametrize(
    ("rules", "named"),
    [("resources: []", ["resources"]), ("print: {groups: [], size: mini}", ["print.groups"]), ("title: Huts", [])],
)
def test_the_note_on_guessed_columns_names_what_overrules_them(rules, named):
    cards = write("cards.csv", "Name,Wood,Stone,Gold\nHut,2,,\nKeep,,3,1\n")
    (note,) = deckwright.deck_costs(cards, game=game(f"sources: cards.csv\n{rules}")).notes
    assert note.partition("read like this:")[2].split("`")[1::2] == named


@pytest.mark.parametrize("line", ["resources: [wod]", "resources: [pay#]", "worth: {wood: 0}"])
def test_resources_that_cannot_be_are_refused_at_their_line(line):
    with pytest.raises(deckwright.DeckwrightError) as caught:
        costs_of("name,wood\nHut,2\n", f"fields: {{wood: {{type: integer}}}}\n{line}")
    assert found(caught.value) == [("invalid-ruleset", 4)]
