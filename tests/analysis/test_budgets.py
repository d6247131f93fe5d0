"""Stats that trade against one another."""

import json
import random

import pytest

import deckwright
from analysis.invented import accused, sheet

TOTALS = {"common": 6, "rare": 9, "epic": 13}


def by_rarity(seed, count=36):
    rng, rows = random.Random(seed), []
    for number in range(count):
        rarity = ["common", "common", "rare", "epic"][number % 4]
        attack = rng.randint(0, TOTALS[rarity] - 1)
        stats = {"Attack": attack, "Speed": rng.randint(1, 4), "Health": TOTALS[rarity] - attack}
        rows.append({"Name": f"C{number}", "Rarity": rarity, "Element": rng.choice(["Fire", "Ice"]), **stats})
    return rows


def shuffled(rows, seed):
    rng = random.Random(seed)
    columns = {key: rng.sample([row[key] for row in rows], len(rows)) for key in rows[0]}
    return [{key: values[at] for key, values in columns.items()} for at in range(len(rows))]


def budgets(rows, **options):
    found = deckwright.deck_costs(sheet(rows), fit=True, **options).fit.budgets
    return {(each.sum, each.group, each.total): [breach.card for breach in each.breaches] for each in found}


@pytest.mark.parametrize("seed", range(6))
def test_a_budget_for_each_rarity_and_its_one_breach_are_found(seed):
    rows = by_rarity(seed)
    rows[4]["Health"] += 2
    assert budgets(rows) == {
        ("attack + health", f"rarity {rarity}", total): ["C4"] if rarity == "common" else []
        for rarity, total in TOTALS.items()
    }


@pytest.mark.parametrize(("weights", "words"), [((1, 1, 1), "might + wits + grace"), ((2, 1, 0), "2 x might + wits")])
def test_a_budget_of_the_whole_game_is_said_once(weights, words):
    rng, rows = random.Random(1), []
    for number in range(24):
        might, grace = rng.randint(0, 5), rng.randint(0, 4)
        wits = 12 - weights[0] * might - weights[2] * grace + (number == 7)
        rows.append({"Name": f"C{number}", "Type": "AB"[number % 2], "Might": might, "Wits": wits, "Grace": grace})
    assert budgets(rows) == {(words, None, 12): ["C7"]}


@pytest.mark.parametrize("seed", range(12))
def test_shuffled_sheets_have_no_budget_and_accuse_nobody(seed):
    rows = [row | {"Cost": TOTALS[row["Rarity"]] // 3} for row in by_rarity(seed, [8, 16, 36, 80][seed % 4])]
    report = deckwright.deck_costs(sheet(shuffled(rows, seed)), fit=True)
    assert (report.fit.budgets, accused(report)) == ([], {})


def test_the_offered_rule_finds_the_same_breach_and_spares_cards_without_the_stats(run):
    rows = by_rarity(0)
    rows[4]["Health"] += 2
    rows[8]["Attack"] = "X"
    rows += [
        {"Name": "Spell", "Rarity": "common", "Element": "Ice"},
        rows[1] | {"Name": "Wall", "Attack": "", "Health": 6},
    ]
    outcome = run(f"cost {sheet(rows)} --fit -o game.yaml")
    assert "attack + health is 6 on 17 of the 18 cards of rarity common, but not on C4 (8)." in outcome.out
    verdict = deckwright.validate_deck("cards.csv", game="game.yaml")
    assert [(each.rule, each.card, each.severity) for each in verdict.findings] == [
        ("common-attack-health-budget", "C4", "warning")
    ]
    printed = json.loads(run("cost cards.csv --fit --format json").out)["fit"]["budgets"][0]
    assert printed["breaches"] == [{"card": "C4", "id": None, "total": 8}]
