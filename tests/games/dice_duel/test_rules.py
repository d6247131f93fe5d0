import itertools
import json
from collections import Counter

import pytest

import deckwright
from support import found, load, verdict, write

ALL_CARDS = list(itertools.product(["fire", "water", "plant", "neutral"], *[range(1, 7)] * 4))


def deck(*cards, **options):
    return verdict("".join(f"- {{{card}}}\n" for card in cards), game="dice-duel", **options)


def test_every_card_costs_what_the_rulebook_says():
    records = [dict(zip(["type", "earth", "fire", "water", "health"], card, strict=True)) for card in ALL_CARDS]
    file = write("all.json", "[\n" + ",\n".join(map(json.dumps, records)) + "\n]")
    expected = [
        (6 - earth) + (6 - fire) + (6 - water) + 2 * (health - 3) for _, earth, fire, water, health in ALL_CARDS
    ]

    assert [card.cost for card in deckwright.deck_costs(file, game="dice-duel").cards] == expected
    assert Counter((cost > 0) - (cost < 0) for cost in expected) == {1: 5000, 0: 88, -1: 96}
    too_cheap = [("no-free-cards", line) for line, cost in enumerate(expected, 2) if cost < 1]
    assert found(deckwright.validate_deck(file, game="dice-duel", as_pool=True)) == too_cheap


@pytest.mark.parametrize(
    ("rolls", "health", "total", "cost"),
    [((1, 1, 1), 3, 3, 15), ((2, 3, 1), 3, 6, 12), ((1, 6, 3), 3, 10, 8), ((1, 4, 6), 6, 11, 13)],
)
def test_worked_totals(rolls, health, total, cost):
    card = "earth: {}, fire: {}, water: {}, health: {}".format(*rolls, health)
    assert deck(f"{card}, total: {total}-{cost}").totals["power"] == cost
    assert found(deck(f"{card}, total: {total}-{cost}")) == []
    assert found(deck(f"{card}, total: {total}-{cost + 1}")) == [("declared-cost", 1)]
    assert found(deck(f"{card}, total: {total + 1}-{cost}")) == [("declared-cost", 1)]
    assert "leave total out" in deck(f"{card}, total: {total + 1}").findings[0].hint


def test_the_rulebooks_two_cards_come_to_27():
    (finding,) = deck("earth: 1, fire: 1, water: 1", "earth: 2, fire: 3, water: 1").findings
    assert (finding.rule, finding.line, finding.actual, finding.limit) == ("power", 2, 27, 18)


CHEAP, FIFTEEN = "earth: 5, fire: 6, water: 6", "earth: 1, fire: 1, water: 1"


@pytest.mark.parametrize(
    ("cards", "findings"),
    [
        ([CHEAP], []),
        ([f"{CHEAP}, count: 0"], [("deck-size", 1)]),
        ([CHEAP] * 6, []),
        ([CHEAP] * 7, [("deck-size", 7)]),
        ([FIFTEEN, f"{CHEAP}, count: 3"], []),
        ([FIFTEEN, f"{CHEAP}, count: 4"], [("power", 2)]),
        ([CHEAP, "earth: 6, fire: 6, water: 6"], [("no-free-cards", 2)]),
        ([FIFTEEN, "earth: 6, fire: 6, water: 6, health: 1"], [("no-free-cards", 2)]),
        (["earth: 0, fire: 6, water: 6"], [("invalid-field", 1)]),
        (["earth: 7, fire: 1, water: 1"], [("invalid-field", 1)]),
        ([f"{CHEAP}, health: 7"], [("invalid-field", 1)]),
        ([f"{CHEAP}, health: +4"], [("invalid-field", 1)]),
        ([f"{FIFTEEN}, health: -3"], [("invalid-field", 1)]),
        (["earth: 2, fire: 2"], [("missing-field", 1)]),
        (["earth: 2-3, fire: 6, water: 6"], [("declared-cost", 1)]),
        ([f"{CHEAP}, cost: 2"], [("declared-cost", 1)]),
    ],
)
def test_each_rule_on_both_sides_of_its_limit(cards, findings):
    assert found(deck(*cards)) == findings


@pytest.mark.parametrize(
    ("written", "field", "value"),
    [
        ("type: life", "type", "plant"),
        ("type: Life/Plant", "type", "plant"),
        ("type: earth", "type", "plant"),
        ("type: netral", "type", "neutral"),
        ("name: Plain", "type", "neutral"),
        ("health: +1", "health", 4),
        ("health: -1", "health", 2),
        ("health: 1", "health", 1),
        ("name: Plain", "earth", 2),
    ],
)
def test_spellings(written, field, value):
    (entry,) = load(f"- {{plant: 2-4, fire: 3, water: 1, {written}}}", game="dice-duel").entries
    assert entry.card.fields[field] == value


def test_the_designers_own_json_opens():
    record = {
        "name": "Imp 😈",
        "type": "netral",
        "fire": 2,
        "water": 6,
        "plant": 5,
        "health": 3,
        "imageurl": "https://example.invalid/a.png",
    }
    result = verdict(json.dumps([record], indent="\t"), "deck.json", game="dice-duel")
    assert (found(result), result.totals["power"]) == ([], 5)
    report = deckwright.render_cards("deck.json", "out.html", game="dice-duel")
    assert [finding.card for finding in report.findings if finding.rule == "image"] == ["Imp 😈"]


def test_settings_move_the_limits_and_the_defaults():
    settings = {"default_health": 4, "max_health": 8, "max_power": 9, "max_cards": 1, "default_type": "fire"}
    assert deck(f"{CHEAP}, health: +4", settings=settings).totals == {"deck-size": 1, "power": 9}
    assert found(deck(f"{CHEAP}, health: 8", CHEAP, settings=settings)) == [("deck-size", 2), ("power", 2)]
    assert load(f"- {{{CHEAP}}}", game="dice-duel", settings=settings).entries[0].card.fields["type"] == "fire"
