"""Regenerates the published schemas and the pictures in the manual. Run it from the project's root."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import Page, sync_playwright

import deckwright
from deckwright.files.browser import find_browser
from deckwright.load.loader import Loader
from deckwright.studio.app import studio_at
from deckwright.studio.session import LookOptions, Session
from deckwright.write.design_schema import design_schema
from deckwright.write.ruleset_schema import ruleset_schema

IMAGES = Path("docs/images")
SHOWN = {
    "dice-duel/ember-pack": ["Cinder Fox", "Kettle Crab", "Pepper Cactus", "Tin Knight"],
    "energy-clash/storm-front": ["Tempest Dragon", "Spark Imp", "Dusk Wraith", "Dawn Phoenix"],
    "fighter/pools/moves": ["High Rising Uppercut", "X Light Attack", "Leap", "Scorpion Counter"],
    "spellcasters/pools/grimoire": ["Barrow Knight", "Salamander's Breath", "Endless Library", "Honey Bear"],
    "warframe/pools/armoury": ["Gilded Minotaur", "Crimson Reaper", "Drone Hive", "Tau Seraph"],
}
TIDE_POOL, FACES = Path("docs/tide-pool"), ("general", "minimal", "full-art")
SCALE, GAP = 0.423, 14


def card_images(file: Path, names: list[str], **options: Any) -> list[Image.Image]:
    with tempfile.TemporaryDirectory() as folder:
        reports = (deckwright.render_cards(file, folder, to="png", only=name, **options) for name in names)
        images = (Image.open(report.files[0]) for report in reports)
        return [ImageOps.scale(image, SCALE, Image.Resampling.LANCZOS) for image in images]


def save_row(name: str, cards: list[Image.Image]) -> None:
    row = Image.new("RGBA", (sum(card.width + GAP for card in cards) - GAP, max(card.height for card in cards)))
    left = 0
    for card in cards:
        # Drawn large and reduced, for smooth corners.
        corners = Image.new("L", (card.width * 4, card.height * 4))
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, *corners.size), 52, fill=255)
        card.putalpha(corners.reduce(4))
        row.paste(card, (left, (row.height - card.height) // 2))
        left += card.width + GAP
    row.save(IMAGES / f"{name}.png", optimize=True)


def save_tide_pool() -> None:
    book, options = TIDE_POOL / "cards.xlsx", {"game": TIDE_POOL / "game.yaml", "all_sheets": True}
    save_row("tide-pool", card_images(book, ["Shore Crab", "Sun Star", "Goby", "Spring Tide", "Ebb"], **options))
    faces = (card_images(book, ["Shore Crab", "Moon Jelly"], template=face, **options) for face in FACES)
    save_row("three-faces", [card for cards in faces for card in cards])


def save_aids() -> None:
    shown = {
        "energy-clash": ["your-turn", "type-chart"],
        "spellcasters": ["ember"],
        "fighter": ["health", "stage-2", "pieces"],
    }
    cards = []
    for game, names in shown.items():
        with tempfile.TemporaryDirectory() as folder:
            deckwright.render_cards([], folder, to="png", aids=True, game=game)
            images = (Image.open(Path(folder, f"aid-{name}.png")) for name in names)
            cards += [ImageOps.scale(image, SCALE, Image.Resampling.LANCZOS) for image in images]
    save_row("aids", cards)


@contextmanager
def picture_of_screen(name: str, folder: Path, screen: str) -> Iterator[Page]:
    with studio_at(Session(folder, Loader(), LookOptions())) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        page.set_viewport_size({"width": 1360, "height": 800})
        page.goto(address + screen)
        yield page
        page.wait_for_timeout(2000)
        page.screenshot(path=IMAGES / f"{name}.png")


def save_studio() -> None:
    with picture_of_screen("studio", Path("decks/energy-clash"), "deck?file=storm-front.yaml") as page:
        page.locator(".tile .card").nth(7).wait_for()


def save_design_screen() -> None:
    with picture_of_screen("design-screen", TIDE_POOL, "design?file=cards.xlsx") as page:
        page.locator(".layer", has_text="rules").click()
        page.get_by_role("status").get_by_text("All").wait_for()
        page.locator(".stage").hover(position={"x": 5, "y": 5})


def main() -> None:
    schemas = {game: deckwright.game_schema(game) for game in deckwright.list_games()}
    for name, schema in (schemas | {"ruleset": ruleset_schema(), "design": design_schema()}).items():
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
    save_tide_pool()
    save_aids()
    save_studio()
    save_design_screen()


if __name__ == "__main__":
    main()
