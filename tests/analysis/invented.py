"""Sheets whose true formula is known."""

import csv
import math
import random

KEYWORDS = ["Flying", "Haste", "Guard", "Stealth", "Lifesteal", "Reach"]
CLAUSES = ["Deal {} damage.", "Draw {} cards.", "Heal {} health.", "When played, summon {} wolves."]


def invent(seed, count=150, exact=False, noise=0):
    """The rows, and the weights by their terms' names. An exact sheet's costs are not rounded."""
    rng = random.Random(seed)
    weights = {"base": rng.choice([0, 0.5, 1]), "attack": rng.choice([0.5, 1]), "health": 0.5 if exact else 0.4}
    weights |= {word: rng.choice([0, 0.5, 1, 1.5, 2]) for word in KEYWORDS}
    weights |= {clause: rng.choice([0.5, 1, 1.5] if exact else [0.3, 0.7, 1, 1.5]) for clause in CLAUSES}
    rows = []
    for number in range(count):
        attack, health = rng.randint(0, 8), rng.randint(1, 9)
        keywords = [word for word in KEYWORDS if rng.random() < 0.15]
        amounts = {clause: rng.randint(1, 4) for clause in CLAUSES if rng.random() < 0.15}
        worth = weights["base"] + weights["attack"] * attack + weights["health"] * health + rng.gauss(0, noise)
        worth += sum(weights[word] for word in keywords) + sum(weights[each] * n for each, n in amounts.items())
        rows.append(
            {
                "Name": f"Critter {number}",
                "Element": rng.choice(["Fire", "Water", "Wood"]),
                "Cost": worth if exact else math.floor(worth + 0.5),
                "Attack": attack,
                "Health": health,
                "Keywords": ", ".join(keywords),
                "Text": " ".join(clause.format(amount) for clause, amount in amounts.items()),
            }
        )
    names = {clause: clause.format("N").removeprefix("When played, ").rstrip(".") for clause in CLAUSES}
    return rows, {names.get(term, term): weight for term, weight in weights.items() if weight}


def misprice(rows, seed, count=4, by=3):
    """The verdict that each changed card deserves."""
    rng, verdicts = random.Random(seed), {}
    for row in rng.sample(rows, count):
        change = rng.choice([-by, by]) if row["Cost"] >= by else by
        row["Cost"] += change
        verdicts[row["Name"]] = "dear" if change > 0 else "cheap"
    return verdicts


def shuffle_costs(rows, seed):
    costs = [row["Cost"] for row in rows]
    random.Random(seed).shuffle(costs)
    return [row | {"Cost": cost} for row, cost in zip(rows, costs, strict=True)]


def sheet(rows, name="cards.csv"):
    with open(name, "w", newline="", encoding="utf-8") as file:  # noqa: PTH123
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)
    return name


def accused(report):
    return {card.name: card.verdict for card in report.cards if card.verdict in ("cheap", "dear")}
