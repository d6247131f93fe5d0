"""Dice Duel, made from an empty folder in a browser, and held against the built-in game."""

import json

import pypdfium2
from playwright.sync_api import expect

import deckwright
from deckwright.jobs.cost import CostRequest, cost
from deckwright.load.loader import Loader
from studio.pages import press, save, visit
from support import write

STATS = ("type", "earth", "fire", "water", "health")
CARDS = {
    "Cinder Fox": ("fire", 6, 2, 6, 3),
    "Furnace Boar": ("fire", 5, 5, 6, 4),
    "Ash Raven": ("fire", 5, 3, 5, 2),
    "Kettle Crab": ("water", 6, 5, 4, 3),
    "Pepper Cactus": ("plant", 4, 5, 6, 3),
    "Tin Knight": ("neutral", 5, 6, 6, 3),
}
DECKS = {"Fair": dict.fromkeys(CARDS, 1), "Greedy": {**dict.fromkeys(CARDS, 1), "Cinder Fox": 2}}


def name_it_and_type_the_cards(page):
    press(page, "A new game")
    page.get_by_label("The game’s name").fill("Dice Duel")
    for number, stat in enumerate(STATS, 1):
        if number > 3:
            press(page, "+ Another stat")
        page.get_by_label(f"Stat {number}", exact=True).fill(stat.title())
    page.get_by_label("Stat 1 holds").select_option("choice")
    page.get_by_label("Stat 1 values").fill("fire, water, plant, neutral")
    press(page, "Start, and type the first card")
    expect(page.get_by_role("textbox", name="Name")).to_be_focused()
    first, *others = ("\t".join(map(str, [name, *stats])) for name, stats in CARDS.items())
    for text in first.split("\t"):
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    press(page, "Paste rows")
    page.get_by_label("Rows from a spreadsheet").fill("\n".join(others))
    press(page, "Paste them in")
    expect(page.get_by_role("rowheader")).to_have_text([*CARDS, "+ A new card"])


def add(page, kind, noun, blanks):
    """A price or a rule, with its blanks filled in by their labels."""
    press(page, kind)
    new = page.locator("form", has=page.get_by_role("button", name=f"Add the {noun}"))
    for label, value in blanks.items():
        blank = new.get_by_label(label, exact=True)
        (blank.select_option if isinstance(value, str) else blank.fill)(str(value))
    press(page, f"Add the {noun}")
    expect(new).to_have_count(0)


def set_the_costs_and_rules(page):
    visit(page, "Game")
    press(page, "Cost")
    page.get_by_label("Set the costs").check()
    for roll in STATS[1:4]:
        add(page, "Above or below", "price", {"What is priced": roll, "Above or below": "below", "The mark": 6})
    add(page, "Above or below", "price", {"What is priced": "health", "Price": 2, "The mark": 3})
    press(page, "Rules")
    add(page, "Deck size", "rule", {"At least": 1, "At most": 6})
    add(page, "A budget", "rule", {"What is added up": "cost", "At most": 18})
    add(page, "Every card", "rule", {"Must 1: column": "cost", "Must 1: number": 1})


def build(page, title, verdict):
    page.get_by_role("dialog").get_by_label("Name").fill(title)
    press(page, "Start the deck")
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    for name in CARDS:
        press(page, f"Add {name}")
    if verdict != "Legal":
        press(page, "Add Cinder Fox")
        press(page, "Add it anyway")
    expect(page.locator(".lines .name")).to_have_count(len(CARDS))
    expect(page.locator("aside .verdict")).to_contain_text(verdict)
    save(page)


def outcome(file):
    report, loader = deckwright.validate_deck(file), Loader()
    cards = cost(loader, loader.deck_or_sheet(file), CostRequest()).report.cards
    return report.legal, len(report.findings), list(report.totals.values()), {card.name: card.cost for card in cards}


def test_a_game_is_made_played_with_and_printed_without_touching_a_file(start, page, real_workers, one_starter):
    page.goto(start().address)
    name_it_and_type_the_cards(page)
    set_the_costs_and_rules(page)
    visit(page, "Deck")
    press(page, "Start a deck from these cards")
    build(page, "Fair", "Legal")
    press(page, "New deck")
    build(page, "Greedy", "Not legal")
    visit(page, "Print")
    with page.expect_download(timeout=90_000) as download:
        press(page, "Download the PDF")
    printed = pypdfium2.PdfDocument(download.value.path())[0].get_textpage().get_text_range()
    assert {name: printed.count(name) for name in CARDS} == DECKS["Greedy"]

    made = {title: outcome(f"{title.lower()}.yaml") for title in DECKS}
    assert [each[:3] for each in made.values()] == [(True, 0, [6, 18]), (False, 2, [7, 22])]
    for title, counts in DECKS.items():
        cards = [{"name": name, "count": counts[name], **dict(zip(STATS, CARDS[name], strict=True))} for name in CARDS]
        assert outcome(write("built-in.json", json.dumps({"game": "dice-duel", "cards": cards}))) == made[title]
