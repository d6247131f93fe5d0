"""Regenerates the published schemas and the pictures in the manual. Run it from the project's root."""

import json
import re
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

import deckwright
from deckwright.write.ruleset_schema import ruleset_schema

IMAGES = Path("docs/images")
SHOWN = {
    "dice-duel/ember-pack": ["Cinder Fox", "Kettle Crab", "Pepper Cactus", "Tin Knight"],
    "energy-clash/storm-front": ["Tempest Dragon", "Spark Imp", "Dusk Wraith", "Dawn Phoenix"],
    "fighter/pools/moves": ["High Rising Uppercut", "X Light Attack", "Leap", "Scorpion Counter"],
    "spellcasters/pools/grimoire": ["Barrow Knight", "Salamander's Breath", "Endless Library", "Honey Bear"],
    "warframe/pools/armoury": ["Gilded Minotaur", "Crimson Reaper", "Drone Hive", "Tau Seraph"],
}
CARD, GAP = (315, 440), 14


def card_images(file: Path, names: list[str], **options: Any) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        reports = (deckwright.render_cards(file, folder, to="png", only=name, **options) for name in names)
        return [Image.open(report.files[0]).resize(CARD, Image.Resampling.LANCZOS) for report in reports]


def save_row(name: str, cards: list[Image.Image]) -> None:
    row, corners = Image.new("RGBA", (len(cards) * (CARD[0] + GAP) - GAP, CARD[1])), Image.new("L", CARD)
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, CARD[0] - 1, CARD[1] - 1), 13, fill=255)
    for index, card in enumerate(cards):
        row.paste(card, (index * (CARD[0] + GAP), 0), corners)
    row.save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    schemas = {game: deckwright.game_schema(game) for game in deckwright.list_games()}
    for name, schema in (schemas | {"ruleset": ruleset_schema()}).items():
        Path(f"schemas/{name}.schema.json").write_text(json.dumps(schema, indent=2) + "\n")

    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "critters.csv")
        sheet.write_text(re.findall(r"```csv\n(.*?)```", Path("docs/tutorial.md").read_text(), re.DOTALL)[0])
        save_row("tutorial", card_images(sheet, [line.split(",")[0] for line in sheet.read_text().splitlines()[1:]]))
        firsts = {Path(f"decks/{deck}.yaml"): names[:1] for deck, names in SHOWN.items()} | {sheet: ["Old Oak"]}
        for name, ink_saver in (("faces", False), ("ink-saver", True)):
            save_row(name, [card_images(file, names, ink_saver=ink_saver)[0] for file, names in firsts.items()])
    for deck, names in SHOWN.items():
        save_row(deck.split("/")[0], card_images(Path(f"decks/{deck}.yaml"), names))


if __name__ == "__main__":
    main()
