"""Invented cards for the benchmarks, the same on every run."""

import csv
import itertools
import random
import subprocess
from pathlib import Path

from measure import DECKWRIGHT
from PIL import Image, ImageDraw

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
BALANCED_RULESET = """\
format: 1
id: balanced
fields: {a: &stat {type: integer, better: higher}, b: *stat, c: *stat, d: *stat}
"""
DESIGN = """\
boxes:
  - {shape: rectangle, at: card, fill: "{color}", fill_to: "{color:dark}"}
  - {shape: rectangle, at: [4, 13, 55, 33], fill: "{color:pale}", radius: 2}
  - {icon: "{illustration}", at: [4, 13, 55, 33], padding: 4}
  - {text: "{name}", at: [6, 3.5, 44, 8], points: 12, bold: true, color: white, outline: black}
  - {text: "{cost}", at: [51, 3.5, 8, 8], points: 12, fill: white, clip: circle}
  - {row: [{icon: "{type}", color: white}, {text: "{type}", color: white}], at: [6, 47, 51, 6]}
  - {shape: rectangle, at: [4, 54, 55, 24], fill: white, radius: 2}
  - {text: "{text}[\\n*{flavor}*]", at: [6, 55, 51, 22], align: left}
  - {icon: heart, repeat: card.health, at: [5, 79.5, 40, 5], color: white, align: left}
  - {text: "{attack:icon} {attack}", at: [47, 79, 12, 6], points: 12, color: white}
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
    _write_rows(path, [card | {"cost": number % 9 + 1} for number, card in enumerate(cards(count))])


def write_game(folder: Path, count: int) -> None:
    """A folder with a ruleset, its sheet of cards and a deck."""
    folder.mkdir()
    _write_rows(folder / "cards.csv", cards(count))
    (folder / "game.yaml").write_text(f"{RULESET}sources: [cards.csv]\n")
    (folder / "deck.txt").write_text("".join(f"2 {card['name']}\n" for card in cards(20)))


def write_copies(path: Path, pool: Path, count: int) -> None:
    """A game's cards over and over, each under a name of its own."""
    # In another process, since a child's peak memory is never less than its parent's.
    subprocess.run([*DECKWRIGHT, "convert", pool, "-o", path, "--as-pool"], check=True, capture_output=True)
    with path.open(encoding="utf-8-sig", newline="") as file:
        originals = itertools.cycle(list(csv.DictReader(file)))
    rows: list[dict[str, str | int]] = []
    for number, card in enumerate(itertools.islice(originals, count)):
        rows.append(
            card | {"name": f"{card['name']} {number}", "count": 1, "id": f"C-{number}" if card.get("id") else ""}
        )
    _write_rows(path, rows)


def write_art(folder: Path, count: int) -> None:
    """Pixel art on transparency, named after the cards."""
    generator = random.Random(5)
    folder.mkdir()
    for card in cards(count):
        image = Image.new("RGBA", (114, 94))
        for _ in range(12):
            x, y = generator.randint(10, 70), generator.randint(10, 50)
            ImageDraw.Draw(image).ellipse((x, y, x + 30, y + 30), f"#{generator.getrandbits(24):06x}", "black")
        image.save(folder / f"{card['name']}.png")


def write_photographs(folder: Path, count: int) -> None:
    """Of three million pixels and about 1 MB each, with a camera's grain, named after the cards."""
    generator, size = random.Random(6), (2000, 1500)
    folder.mkdir()
    grain = Image.frombytes("RGB", (1000, 750), generator.randbytes(3 * 1000 * 750)).resize(size)
    for card in cards(count):
        scene = Image.frombytes("RGB", (40, 30), generator.randbytes(3 * 40 * 30)).resize(
            size, Image.Resampling.BILINEAR
        )
        Image.blend(scene, grain, 0.15).save(folder / f"{card['name']}.jpg", quality=90)


def write_costed_by_feel(path: Path, count: int) -> None:
    """Twelve keywords and eight numbered clauses have prices, and a third of the cards have text of their own."""
    generator, rows = random.Random(3), cards(count)
    keywords = {f"{animal}walk": generator.uniform(0.5, 2) for animal in [*_ANIMALS, "Swamp", "Sky"]}
    clauses = {f"{word.title()} {{}} times.": generator.uniform(0.3, 1) for word in _WORDS[:8]}
    for row in rows:
        words = [word for word in keywords if generator.random() < 0.08]
        amounts = {clause: generator.randint(1, 4) for clause in clauses if generator.random() < 0.1}
        worth = 0.5 * int(row["attack"]) + 0.4 * int(row["health"]) + generator.gauss(0, 0.4)
        worth += sum(keywords[word] for word in words) + sum(clauses[each] * n for each, n in amounts.items())
        own = [str(row["text"])] if generator.random() < 1 / 3 else []
        text = " ".join([*(clause.format(amount) for clause, amount in amounts.items()), *own])
        row |= {"cost": round(worth), "keywords": ", ".join(words), "text": text}
    _write_rows(path, rows)


def write_balanced(path: Path, count: int) -> None:
    """Every card's four stats have the same sum, so that none outclasses another."""
    generator = random.Random(4)
    stats = [[generator.randint(0, 60) for _ in range(3)] for _ in range(count)]
    rows = [dict(zip("abcd", [*three, 180 - sum(three)], strict=True)) for three in stats]
    _write_rows(path, [{"name": f"Card {number}", **row} for number, row in enumerate(rows)])


def _write_rows(path: Path, rows: list[dict[str, str | int]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def write_decks(folder: Path, count: int, pool_size: int) -> list[str]:
    generator, pool = random.Random(2), cards(pool_size)
    names = [f"deck-{number}.txt" for number in range(count)]
    for name in names:
        (folder / name).write_text("".join(f"2 {card['name']}\n" for card in generator.sample(pool, 20)))
    return names
