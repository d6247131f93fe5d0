"""What each resource is worth, on sheets where that is known."""

import random

import pytest

import deckwright
from analysis.invented import accused, sheet

WORTHS = {"wood": 1, "stone": 2, "gold": 3.5}


def bought(seed, count=60):
    """The cost is drawn first, and the stats are about what it is worth."""
    rng, rows = random.Random(seed), []
    while len(rows) < count:
        paid = {name: rng.choice([0, 0, 1, 2, 3] if name != "wood" else range(6)) for name in WORTHS}
        if (budget := round(sum(WORTHS[name] * n for name, n in paid.items()) + rng.gauss(0, 0.4))) > 1:
            attack = rng.randint(0, budget)
            rows.append({"Name": f"C{len(rows)}", **paid, "Attack": attack, "Health": budget - attack + 1})
    return rows


def priced(seed, count=90):
    """The stats are drawn first, and paid for in one resource, which goes with the card's faction."""
    rng, rows = random.Random(seed), []
    for number in range(count):
        name, attack, health = rng.choice(["wood", *WORTHS]), rng.randint(0, 9), rng.randint(1, 9)
        amount = max(1, round((2 * attack + health + rng.gauss(0, 0.5)) / WORTHS[name]))
        cost = f"{amount} {name}"
        rows.append({"Name": f"C{number}", "Cost": cost, "Faction": f"{name}folk", "Attack": attack, "Health": health})
    return rows


def fitted(rows, **options):
    return deckwright.deck_costs(sheet(rows), fit=True, **options)


@pytest.mark.parametrize("invent", [bought, priced])
@pytest.mark.parametrize("seed", range(4))
def test_planted_worths_come_back_within_a_tenth(invent, seed):
    report = fitted(invent(seed))
    worth = {each.resource: each.worth for each in report.fit.worths}
    assert {name: float(each / worth["wood"]) for name, each in worth.items()} == pytest.approx(WORTHS, rel=0.1)
    assert report.fit.error < report.fit.baseline_error / 4
    assert len(accused(report)) <= 1


def test_a_card_is_judged_by_what_its_resources_are_worth_and_the_ruleset_agrees():
    rows = bought(7)
    rows += [{"Name": "Gilded", "wood": 0, "stone": 0, "gold": 4, "Attack": 2, "Health": 3}]
    report = fitted(rows, output="game.yaml")
    assert accused(report) == {"Gilded": "dear"}
    saved = deckwright.deck_costs("cards.csv", game="game.yaml")
    assert {(card.name, card.estimate, card.actual) for card in saved.cards} == {
        (card.name, card.estimate, card.actual) for card in report.cards
    }
    assert (accused(saved), saved.cards[-1].cost) == ({"Gilded": "dear"}, 4)


def test_a_resource_that_one_card_needs_has_no_worth_and_that_card_no_verdict():
    report = fitted([*priced(0), {"Name": "Odd", "Cost": "1 soul", "Faction": "woodfolk", "Attack": 9, "Health": 9}])
    assert {each.resource for each in report.fit.worths} == WORTHS.keys()
    assert next(card.verdict for card in report.cards if card.name == "Odd") == "unknown"


@pytest.mark.parametrize("seed", range(4))
def test_shuffled_resources_have_no_worths_and_accuse_nobody(seed):
    rows = bought(seed, [20, 60][seed % 2])
    costs = [{name: row[name] for name in WORTHS} for row in rows]
    random.Random(seed).shuffle(costs)
    report = fitted([row | cost for row, cost in zip(rows, costs, strict=True)])
    assert (report.fit.worths, accused(report)) == ([], {})


def test_points_are_explained_by_each_resource():
    rows = [row | {"VP": 1 * row["wood"] + 2 * row["stone"] + 4 * row["gold"]} for row in bought(1)]
    report = fitted(rows, target="vp", using="cost")
    assert {term.formula for term in report.fit.terms} == {
        "card.resources.wood",
        "2 * card.resources.stone",
        "4 * card.resources.gold",
    }
