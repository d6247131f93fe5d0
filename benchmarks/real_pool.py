"""Scores `cost --fit` on real Magic creatures, beside least squares on their stats. Give it MTGJSON 3 set files."""

import csv
import json
import random
import sys
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np

import deckwright

_TEST_CARDS, _SPLITS = 500, 5

Row = dict[str, str]


def creatures(files: list[str]) -> list[Row]:
    cards = [card for file in sorted(files) for card in json.loads(Path(file).read_bytes())["cards"]]
    rows = {
        card["name"]: {key: str(card.get(key, "")) for key in ("name", "rarity", "power", "toughness", "text")}
        | {"cost": str(int(card["cmc"])), "colors": ", ".join(card.get("colors", []))}
        for card in cards
        if "Creature" in card["types"] and "manaCost" in card and card["layout"] == "normal"
        if card["power"].isdigit() and card["toughness"].isdigit()
    }
    return list(rows.values())


def least_squares_error(known: list[Row], unseen: list[Row]) -> float:
    def stats(rows: list[Row]) -> list[list[int]]:
        return [[1, int(row["power"]), int(row["toughness"])] for row in rows]

    weights = np.linalg.lstsq(np.array(stats(known)), np.array([int(row["cost"]) for row in known]), rcond=None)[0]
    return float(np.abs(np.array(stats(unseen)) @ weights - [int(row["cost"]) for row in unseen]).mean())


def fit_error(known: list[Row], unseen: list[Row]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        with Path(folder, "cards.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, known[0])
            writer.writeheader()
            writer.writerows(known + [row | {"cost": ""} for row in unseen])
        estimates = {card.name: card.estimate for card in deckwright.deck_costs(file.name, fit=True).cards}
    return mean(abs(float(estimates[row["name"]] or 0) - int(row["cost"])) for row in unseen)


def main() -> None:
    rows = creatures(sys.argv[1:])
    print(
        "| Cards fitted | `cost --fit` | Least squares on power and toughness | Lower by |\n| --- | --- | --- | --- |"
    )
    for count in (150, 500, 1500):
        samples = [random.Random(seed).sample(rows, count + _TEST_CARDS) for seed in range(_SPLITS)]
        ours, theirs = (
            mean(error(sample[:count], sample[count:]) for sample in samples)
            for error in (fit_error, least_squares_error)
        )
        print(f"| {count:,} | {ours:.3f} | {theirs:.3f} | {1 - ours / theirs:.1%} |", flush=True)


if __name__ == "__main__":
    main()
