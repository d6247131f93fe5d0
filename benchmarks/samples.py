"""Invented cards for the benchmarks, the same on every run."""

import csv
import random
from pathlib import Path

RULESET = """\
format: 1
id: bench
fields:
  type: {enum: [fire, water, forest, storm]}
  attack: {type: integer, minimum: 0, maximum: 9}
  health: {type: integer, minimum: 1, maximum: 9}
required: [type, attack, health]
cost: {attack: card.attack, health: ceil(card.health / 2)}
rules:
  no-free-cards: {each: card.cost >= 1}
  deck-size: {count: copies, min: 40, max: 40}
  max-copies: {count: copies, per: card.name, max: 3}
  budget: {sum: card.cost, max: 600}
  spread: {count: copies, per: card.type, max: 30}
"""
_ANIMALS = ["Fox", "Wolf", "Crab", "Owl", "Golem", "Dragon", "Knight", "Frog", "Zorblat", "Quux"]
_WORDS = ["deal", "draw", "damage", "card", "each", "turn", "target", "your", "enemy", "gain", "when", "played"]


def cards(count: int) -> list[dict[str, str | int]]:
    generator = random.Random(1)
    return [
        {
            "name": f"{generator.choice(_ANIMALS)} {number}",
            "type": generator.choice(["fire", "water", "forest", "storm"]),
            "attack": generator.randint(0, 9),
            "health": generator.randint(1, 9),
            "text": " ".join(generator.choices(_WORDS, k=generator.randint(6, 18))).capitalize() + ".",
        }
        for number in range(count)
    ]


def write_yaml_pool(path: Path, count: int) -> None:
    blocks = ("- " + "\n  ".join(f"{key}: {value}" for key, value in card.items()) for card in cards(count))
    path.write_text("\n".join(blocks) + "\n")


def write_csv(path: Path, count: int) -> None:
    rows = [card | {"cost": number % 9 + 1} for number, card in enumerate(cards(count))]
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def write_decks(folder: Path, count: int, pool_size: int) -> list[str]:
    generator, pool = random.Random(2), cards(pool_size)
    names = [f"deck-{number}.txt" for number in range(count)]
    for name in names:
        (folder / name).write_text("".join(f"2 {card['name']}\n" for card in generator.sample(pool, 20)))
    return names
