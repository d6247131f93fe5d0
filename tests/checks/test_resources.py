"""Costs that are paid in several kinds of thing."""

import random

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
