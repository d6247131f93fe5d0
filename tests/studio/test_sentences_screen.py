"""The Rules and Cost parts, in a browser."""

from pathlib import Path

import yaml
from playwright.sync_api import expect

from studio.pages import save
from support import write


def saved(page, name="game.yaml"):
    save(page)
    return yaml.safe_load(Path(name).read_text("utf-8"))


def test_a_rule_shows_its_verdicts_before_and_after_it_is_made(start, sheet, page):
    write("pack.txt", "3 Wolf\n1 Imp\n")
    page.goto(f"{start().address}game?file=cards.csv&part=rules")
    deck, rule = page.get_by_role("group", name="pack.txt"), page.get_by_role("group", name="max-copies")
    page.get_by_role("button", name="Copies", exact=True).click()
    page.get_by_label("At most").fill("2")
    expect(deck).to_contain_text("Would be not legal")
    page.get_by_role("button", name="Add the rule").dblclick()
    expect(rule).to_contain_text("Broken by 1 deck")
    expect(deck).to_contain_text("3 copies of Wolf")

    rule.get_by_label("At most").fill("many")
    page.keyboard.press("Enter")
    expect(rule.get_by_role("alert")).to_contain_text("is not a number")
    rule.get_by_label("At most").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 deck, all legal")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(rule.get_by_label("At most")).to_have_value("2")

    page.get_by_role("button", name="Something else").click()
    page.keyboard.type("card.atack > 0")
    expect(page.locator("mark")).to_have_text("card.atack")
    page.get_by_label("Formula").fill("2 * att")
    page.keyboard.press("Tab")
    page.keyboard.type(" > card.cost")
    page.get_by_role("button", name="Add the rule").click()
    expect(page.get_by_role("group", name="own-rule")).to_contain_text("Broken by 1 deck and 1 card")
    assert saved(page)["rules"] == {
        "max-copies": {"count": "copies", "per": "card.name", "max": 2},
        "own-rule": {"each": "2 * card.attack > card.cost"},
    }


def test_a_price_list_advises_and_then_sets_the_costs(start, sheet, page):
    page.goto(f"{start().address}game?file=cards.csv&part=cost")
    bear = page.get_by_role("row").filter(has_text="Bear")
    page.get_by_role("button", name="For each point", exact=True).click()
    page.get_by_role("button", name="Add the price").click()
    expect(page.get_by_text("That is 4 cards now.")).to_be_visible()
    page.get_by_role("button", name="A starting cost").click()
    expect(bear).to_contain_text("4 → 5")
    page.get_by_role("button", name="Add the price").click()
    expect(page.get_by_text("Every card is close to the list")).to_be_visible()
    expect(page.get_by_role("group", name="base")).to_contain_text("+1 on 4 cards")
    page.get_by_label("Set the costs").click()
    expect(page.get_by_role("columnheader", name="Written")).to_be_visible()
    assert saved(page)["cost"] == {"attack": "(card.attack or 0)", "base": 1}


def test_a_built_in_games_blanks_write_house_rules(start, duel, page):
    page.goto(f"{start().address}game?file={duel}&part=rules")
    page.get_by_role("group", name="power").get_by_label("At most").fill("17")
    page.get_by_label("No free cards").click()
    expect(page.get_by_role("group", name="no-free-cards")).to_contain_text("Switched off")
    expect(page.get_by_role("group", name=duel)).to_contain_text("The deck's power is 18; the most allowed is 17.")
    own = saved(page, "house-rules.yaml")
    assert (own["settings"], own["rules"]) == ({"max_power": 17}, {"no-free-cards": None})


def test_a_blank_that_is_being_typed_does_not_undo_a_save_from_outside(start, sheet, page):
    ruleset = "format: 1\nid: mine\nsources: [cards.csv]\nrules:\n  constructor: {count: copies, min: 2, max: 9}\n"
    write("game.yaml", ruleset)
    page.goto(f"{start().address}game?file=cards.csv&part=rules")
    page.get_by_label("At most").fill("12")
    write("game.yaml", ruleset.replace("min: 2", "min: 4"))
    expect(page.get_by_label("At least")).to_have_value("4")
    page.keyboard.press("Enter")
    assert saved(page)["rules"] == {"constructor": {"count": "copies", "min": 4, "max": 12}}


def test_a_rule_that_fails_on_a_card_says_so(start, page):
    write("cards.csv", "Name,Attack\nWolf,2\nWall,\n")
    write("game.yaml", "format: 1\nid: mine\nsources: [cards.csv]\nrules: {strong: {each: card.attack >= 1}}\n")
    page.goto(f"{start().address}game?file=cards.csv&part=rules")
    expect(page.get_by_role("group", name="strong")).to_contain_text("Cannot be worked out")
    expect(page.get_by_role("group", name="strong")).to_contain_text("Wall")
