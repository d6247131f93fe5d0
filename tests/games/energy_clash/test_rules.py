import itertools

import pytest

import deckwright
from support import found, game, verdict, write


@pytest.mark.parametrize(("life", "attack"), list(itertools.product(range(10, 19, 2), range(5, 10))))
def test_all_25_pairs(life, attack):
    card, upgrades = {"type": "fire", "life": life, "attack": attack}, ((life - 10) // 2, attack - 5)
    assert deckwright.card_cost("energy-clash", card).cost == 1 + sum(upgrades)
    assert deckwright.card_cost("energy-clash", card, settings={"pricing": "larger"}).cost == 1 + max(upgrades)


@pytest.mark.parametrize(
    ("card", "settings", "findings"),
    [
        ("life: 18, attack: 9", {}, []),
        ("life: 8, attack: 5", {}, ["invalid-field"]),
        ("life: 20, attack: 5", {}, ["invalid-field"]),
        ("life: 11, attack: 5", {}, ["invalid-field"]),
        ("life: 10, attack: 4", {}, ["invalid-field"]),
        ("life: 10, attack: 10", {}, ["invalid-field"]),
        ("life: 10", {}, ["missing-field"]),
        ("life: 18, attack: 10", {"max_attack": 10}, []),
        ("life: 18, attack: 11", {"max_attack": 11}, ["max-cost"]),
        ("life: 18, attack: 5", {"max_cost": 5}, []),
        ("life: 18, attack: 6", {"max_cost": 5}, ["max-cost"]),
        ("life: 10, attack: 5, count: 5000", {}, []),
        ("life: 10, attack: 5, count: 0", {}, ["deck-size"]),
        ("life: 10, attack: 5, count: 3", {"max_cards": 3}, []),
        ("life: 10, attack: 5, count: 4", {"max_cards": 3}, ["deck-size"]),
    ],
)
def test_each_rule_on_both_sides_of_its_limit(card, settings, findings):
    result = verdict(f"- {{type: wind, {card}}}", game="energy-clash", settings=settings)
    assert found(result) == [(rule, 1) for rule in findings]


def test_the_rulebooks_record_opens():
    file = write(
        "deck.json", '[{"id":7,"isInvoked":false,"canAttack":true,"cost":2,"life":12,"attack":5,"type":"life"}]'
    )
    report = deckwright.deck_costs(file, game="energy-clash")
    assert [(card.name, card.id, card.cost, card.declared) for card in report.cards] == [("7", "7", 2, 2)]
    assert report.findings == []


def test_the_rulebooks_price_for_18_9_fits_only_the_other_pricing():
    card = "- {type: fire, life: 18, attack: 9, cost: 5}"
    (finding,) = verdict(card, game="energy-clash").findings
    assert (finding.rule, finding.actual, finding.limit) == ("declared-cost", 5, 9)
    assert verdict(card, game="energy-clash", settings={"pricing": "larger"}).legal


@pytest.mark.parametrize("life", range(11, 18, 2))
def test_odd_life_needs_the_setting_that_its_error_names_and_costs_half_a_point(life):
    card = f"- {{type: fire, life: {life}, attack: 6}}"
    (finding,) = verdict(card, game="energy-clash").findings
    assert (finding.rule, "odd_life" in finding.hint) == ("invalid-field", True)
    assert verdict(card, game="energy-clash", settings={"odd_life": True}).legal
    assert deckwright.deck_costs("deck.yaml", game="energy-clash", settings={"odd_life": True}).total == life / 2 - 3


def test_odd_life_is_dealt_only_with_its_setting():
    for odd_life in (False, True):
        cards = deckwright.generate_cards("energy-clash", count=40, settings={"odd_life": odd_life})
        assert any(card.fields["life"] % 2 for card in cards) == odd_life


@pytest.mark.parametrize(
    ("change", "cost"), [("settings: {life_step: 1}", 2), ("fields: {life: {multipleOf: 1}}", 1.5)]
)
def test_house_rules_that_allow_odd_life_in_their_own_way_keep_their_price(change, cost):
    rules = game(f"extends: energy-clash\n{change}")
    assert deckwright.card_cost(rules, {"type": "fire", "life": 11, "attack": 5}).cost == cost
