"""Columns: any column takes any role, nothing else about the cards changes, and the ruleset stays short."""

from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

import deckwright
from deckwright.checks.scope import Scope
from deckwright.jobs.editing.faces import LookOptions
from deckwright.load.loader import Loader
from deckwright.studio.screens import game_columns
from deckwright.studio.session import Session
from support import game, write

SHEET = """Name,Count,Cost,Type,Attack,Text,Image,Notes
Wolf,2,3,beast,2,Howls.,wolf,ok
Bear,1,5,beast,4,Sleeps.,bear,
Imp,3,2,demon,1,Burns.,fire,weak
Elk,1,4,beast,3,Runs.,deer,
"""
GUESSED = {
    "Name": "name",
    "Count": "copies",
    "Cost": "cost",
    "Type": "type-line",
    "Attack": "stat",
    "Text": "text",
    "Image": "art",
    "Notes": "not-printed",
}
RULESETS = {
    "guessed": "sources: [cards.csv]",
    "placed": "sources: [cards.csv]\nprint: {subtitle: [type], stats: [attack], text: []}",
    "written": "fields:\n  type: {enum: [beast, demon]}\n  attack: {type: integer}",
}
ROLES = ["name", "copies", "cost", "type-line", "stat", "text", "labelled", "art", "not-printed"]


def roles(studio, file="cards.csv"):
    return {column["heading"]: column["role"] for column in studio("game_columns", file=file)["columns"]}


def saved(studio, file="cards.csv"):
    """What follows the ruleset's `sources`."""
    studio("save", file=file)
    return Path("game.yaml").read_text("utf-8").partition("cards.csv")[2].strip("]\n")


def faces(studio, file="cards.csv"):
    keys = [card["key"] for card in studio("cards", file=file, query={})["cards"]]
    return [face["markup"] for face in studio("faces", file=file, keys=keys, has=[])["faces"]]


@pytest.mark.parametrize(
    ("ruleset", "heading"), [*product(["guessed", "written"], list(GUESSED)[:-1]), ("placed", "Attack")]
)
def test_a_column_takes_each_role_and_comes_back(ruleset, heading):
    write("cards.csv", SHEET)
    game(RULESETS[ruleset])
    session = Session(Path(), Loader(), LookOptions())

    def studio(function, **given):
        return getattr(game_columns, function)(session, **given)

    def cards():
        with session.opened("cards.csv") as opened:
            return [(card.fields, copies) for card, copies in opened.deck.copies().items()], opened.verdict.legal

    before = cards()
    for role in (each for each in ROLES if each != "copies" or heading in ("Cost", "Attack")):
        rival = {other: "labelled" if role == "text" else "not-printed" for other in GUESSED if GUESSED[other] == role}
        rival = {} if role in ("type-line", "stat", "not-printed") else rival
        studio("set_role", file="cards.csv", heading=heading, role=role)
        assert roles(studio) == GUESSED | rival | {heading: role}
        assert cards()[1], role
        for each in (heading, *rival):
            studio("set_role", file="cards.csv", heading=each, role=GUESSED[each])
        assert (roles(studio), cards()) == (GUESSED, before), role
    session.close()


def test_the_cells_of_lists_can_be_names(start):
    write("cards.csv", "Truth,Dare\nWho?,Sing.\n")
    game("sources: [{file: cards.csv, shape: lists}]")
    studio = start()
    studio("set_role", file="cards.csv", heading="text", role="name")
    assert roles(studio) == {"text": "name", "type": "type-line"}
    assert [card["name"] for card in studio("cards", file="cards.csv", query={})["cards"]] == ["Who?", "Sing."]


def test_a_correction_is_one_line_and_later_columns_are_still_guessed(start, sheet):
    studio = start()
    studio("set_role", file=sheet, heading="Attack", role="not-printed")
    assert saved(studio) == "columns:\n  Attack: not-printed"
    assert "attack" not in "".join(faces(studio)).lower()
    write(sheet, "Name,Type,Cost,Attack,Health\nWolf,beast,3,2,7\n")
    assert roles(start()) == {
        "Name": "name",
        "Type": "type-line",
        "Cost": "cost",
        "Attack": "not-printed",
        "Health": "stat",
    }


def test_a_stat_that_goes_changes_no_card_of_another_tab(start, workbook):
    tabs = {
        name: [["Name", "Text"], [f"{name} card", "Wait."]]
        for name in ("Events", "Crises", "Bosses", "Fixers", "Chapters")
    }
    workbook("cards.xlsx", Heroes=[["Name", "Level", "Armour"], ["Ann", 1, 2]], **tabs)
    studio = start()
    before = faces(studio, "cards.xlsx")[1:]
    for heading in ("Level", "Armour"):
        studio("set_role", file="cards.xlsx", heading=heading, role="not-printed")
    assert faces(studio, "cards.xlsx")[1:] == before


def test_the_first_correction_leaves_the_colours_of_tabs(start, workbook):
    rows = [["Name", "Type", "Power", "Notes"], ["Wolf", "beast", 2, ""], ["Imp", "demon", 1, ""]]
    workbook("cards.xlsx", Allies=rows, Foes=[rows[0], ["Orc", "beast", 3, ""]])
    studio = start()
    before = faces(studio, "cards.xlsx")
    studio("name_game", file="cards.xlsx", title="Night Hunt")
    studio("set_label", file="cards.xlsx", heading="Type", label="Kind")
    assert faces(studio, "cards.xlsx") == before


def test_a_count_that_is_a_stat_is_still_the_count_of_a_deck(start):
    write("cards.csv", SHEET)
    write("deck.csv", "Name,Count\nWolf,4\n")
    studio = start()
    studio("set_role", file="cards.csv", heading="Count", role="stat")
    studio("save", file="cards.csv")
    assert list(Loader().deck_or_sheet("cards.csv").copies().values()) == [1, 1, 1, 1]
    assert list(Loader("game.yaml").deck("deck.csv").copies().values()) == [4]


@pytest.mark.parametrize("fields", ["", "\nfields: {sap: {type: integer}, bark: {type: integer}}"])
def test_several_columns_are_one_cost(start, fields):
    write("cards.csv", "Name,Sap,Bark\nOak,2,1\n")
    game(f"sources: [cards.csv]{fields}")
    studio = start()
    for heading, role, total in (("Sap", "resource", 2), ("Bark", "resource", 3), ("Sap", "stat", 1)):
        studio("set_role", file="cards.csv", heading=heading, role=role)
        studio("save", file="cards.csv")
        assert (roles(studio)[heading], Scope(deck := Loader().pool("cards.csv")).view(*deck.copies()).cost()) == (
            role,
            total,
        )


def test_labels_and_limits_are_written_as_fields_and_judge_the_cards(start, sheet):
    studio = start()
    studio("set_label", file=sheet, heading="Attack", label="Bite")
    studio("set_bound", file=sheet, heading="Attack", bound="maximum", text="3")
    studio("set_allowed", file=sheet, heading="Type", values=["beast", "demon"])
    assert "Bite" in faces(studio)[0].title()
    assert "below the minimum" in studio.refusal("set_bound", file=sheet, heading="Attack", bound="minimum", text="5")
    assert "not a number" in studio.refusal("set_bound", file=sheet, heading="Attack", bound="minimum", text="x")
    fields = "fields:\n  attack: {title: Bite, maximum: 3}\n  type: {enum: [beast, demon]}"
    assert saved(studio) == f"columns:\n  Attack: stat\n  Type: type-line\n\n{fields}"
    assert studio("game_standing", file=sheet)["flawed"] == 2
    columns = studio("game_columns", file=sheet)["columns"]
    assert {it["heading"]: [found["card"] for found in it["findings"]] for it in columns if it["findings"]} == {
        "Type": ["Élan"],
        "Attack": ["Bear"],
    }
    studio("set_allowed", file=sheet, heading="Type", values=None)
    assert saved(studio).endswith("fields:\n  attack: {title: Bite, maximum: 3}")


def test_a_written_ruleset_keeps_its_comments_and_is_offered_a_new_column(start, sheet):
    before = Path(game("sources: [cards.csv]\nfields:\n  type: {enum: [beast, demon, spirit]}  # all three")).read_text(
        "utf-8"
    )
    studio = start()
    (new,) = (column for column in studio("game_columns", file=sheet)["columns"] if column["role"] == "unknown")
    studio("set_role", file=sheet, heading=new["heading"], role=new["suggestion"])
    studio("save", file=sheet)
    assert Path("game.yaml").read_text("utf-8") == before + "\n  attack: {type: integer}"


def test_a_rule_follows_its_column_to_another_role(start, sheet):
    game("sources: [cards.csv]\nrules:\n  weak: {each: card.attack < 4}")
    studio = start()
    assert studio("set_role", file=sheet, heading="Attack", role="cost") == [["Cost", "not-printed"]]
    assert studio("game_standing", file=sheet)["flawed"] == 1


def test_unsaved_cards_survive_a_role_or_are_to_be_saved_first(start, sheet):
    studio = start()
    studio("change_card", file=sheet, key="Wolf", answers={"attack": "9"}, was={"attack": "2"})
    studio("set_role", file=sheet, heading="Attack", role="labelled")
    assert "unsaved changes" in studio.refusal("set_role", file=sheet, heading="Attack", role="cost")
    studio("save", file=sheet)
    studio("set_role", file=sheet, heading="Attack", role="cost")
    studio("change_card", file=sheet, key="Wolf", answers={"cost": "8"}, was={"cost": "9"})
    studio("save", file=sheet)
    assert "Wolf,beast,3,8,Howls." in Path(sheet).read_text("utf-8")
    for _ in range(4):
        studio("step", file=sheet, way="undo")
    studio("save", file=sheet)
    assert "Wolf,beast,3,2,Howls." in Path(sheet).read_text("utf-8")


def test_a_built_in_games_column_is_limited_in_house_rules(start, duel):
    studio = start()
    studio("set_bound", file=duel, heading="fire", bound="maximum", text="2")
    studio("set_bound", file=duel, heading="water", bound="minimum", text="")
    studio("save", file=duel)
    assert (
        Path("house-rules.yaml")
        .read_text("utf-8")
        .endswith("fields:\n  fire: {maximum: 2}\n  water: {minimum: null}\n")
    )
    assert not deckwright.validate_deck(duel).legal


def test_the_cards_that_are_shown_follow_a_decks_own_edits(start, duel):
    studio = start()
    first = studio("sample_cards", file=duel)["cards"][0]["name"]
    studio("change_card", file=duel, key=first, answers={"name": "Newt"}, was={"name": first})
    assert studio("sample_cards", file=duel)["cards"][0]["key"] == "Newt"


def test_columns_need_sources_and_a_known_role(sheet):
    for text, message in (
        ("columns: {Attack: stat}", "those of `sources`"),
        ("sources: cards.csv\ncolumns: {Attack: sta}", "sta"),
    ):
        with pytest.raises(deckwright.DeckwrightError, match=message):
            Loader().ruleset(game(text))


def test_in_a_browser_the_faces_follow_and_a_refusal_is_at_its_column(start, sheet, page):
    page.goto(f"{start().address}game?file=cards.csv&part=columns")
    wolf = page.get_by_role("img", name="Wolf")
    expect(wolf).to_contain_text("Howls.")
    page.get_by_label("Role of Text").select_option("Not printed")
    expect(wolf).not_to_contain_text("Howls.")
    page.get_by_label("More on Attack").click()
    page.get_by_label("At most").fill("lots")
    page.keyboard.press("Enter")
    expect(page.locator("[data-role=stat] .refusal")).to_contain_text("not a number")
    page.get_by_label("At most").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".tally")).to_contain_text("1 card of 4 not legal")
    expect(page.locator(".refusal")).to_have_count(0)
