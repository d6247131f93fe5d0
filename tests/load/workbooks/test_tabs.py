import io
import json

import openpyxl
import pytest

import deckwright
from deckwright.files.workspace import Workspace
from deckwright.load.formats.opener import open_card_file
from deckwright.load.loader import Loader
from support import contents, game, guessed, load, printed_words, rows_of, verdict, write
from workbooks import xlsx

EVENTS = [["Event", "Effect", "Qty"], ["Storm", "All discard one.", 2], ["Rope", "It snaps.", 1]]
ITEMS = [["Name", "Cost", "Text", "Copies"], ["Rope", 1, "Climb.", 3], ["Lamp", 2, "See.", 1]]
EVENT_FIELDS = "fields: {name: {aliases: [Event]}, text: {aliases: [Effect]}}"
OTHERS = {
    "Read me": [["How to use this workbook"], ["Each tab is a deck. Keep the names short."]],
    "Sheet2": [["Keyword", "Text"], ["Flying", "Cannot be blocked."]],
    "Keywords": [["Name", "Description"], ["Haste", "Attacks at once."]],
    "Numbers": [["Type", "Count", "Average cost"], ["Item", 4, 1.25]],
    "Abilities": [["Ability", "Reminder text", "Icon"], ["Fly", "Over walls.", "fly.svg"]],
    "Sheet3": [["Tab", "Description"], ["Items", "All that can be bought."]],
    "Empty": [],
    "Hidden": ITEMS,
}


def tabs_and_names(deck):
    return [(entry.card.sheet, entry.card.name, entry.count) for entry in deck.entries]


def test_all_sheets_takes_each_tab_of_cards_and_names_the_others():
    starter = [["Name", "Qty"], ["Lamp", 4]]
    deck = guessed(xlsx(**OTHERS, Starter=starter, Events=EVENTS, Items=ITEMS), "game.xlsx", all_sheets=True)
    expected = [("Events", "Storm", 2), ("Events", "Rope", 1), ("Items", "Rope", 3), ("Items", "Lamp", 1)]
    assert (deck.findings, tabs_and_names(deck)) == ([], expected)
    assert [entry.card.fields["text"] for entry in deck.entries] == ["All discard one.", "It snaps.", "Climb.", "See."]
    assert all(f'"{tab}"' in deck.notes[0].partition("Skipped")[2] for tab in [*OTHERS, "Starter"])


@pytest.mark.parametrize("has_game", [False, True])
def test_with_neither_option_every_tab_of_cards_is_read(has_game):
    book, data = openpyxl.load_workbook(io.BytesIO(xlsx(**OTHERS, Items=ITEMS, Events=EVENTS))), io.BytesIO()
    book.create_chartsheet("Curve", 0).add_chart(openpyxl.chart.BarChart())
    book.save(data)
    deck = guessed(data.getvalue(), "game.xlsx", game=game(EVENT_FIELDS) if has_game else None)
    expected = [("Items", "Rope", 3), ("Items", "Lamp", 1), ("Events", "Storm", 2), ("Events", "Rope", 1)]
    assert tabs_and_names(deck) == expected
    assert '"Curve"' in deck.notes[0].partition("Skipped")[2]


@pytest.mark.parametrize(
    ("tab", "is_read"),
    [
        *((tab, False) for tab in ["Old", "Cut cards", "Copy of Items", "Items (2)", "Items OLD", "Backup v2"]),
        *((tab, True) for tab in ["Old Gods", "Cut-throats", "Items 2", "Copy Cats"]),
    ],
)
def test_a_tab_of_discarded_cards_is_skipped(tab, is_read):
    people = [["Name", "Contact"], ["Ann", "ann@example.org"]]
    write("a.xlsx", xlsx(**{tab: ITEMS}, Items=ITEMS, Friends=people))
    file = open_card_file(Workspace(), "a.xlsx")
    ruleset = Loader().ruleset(game())
    assert file.tabs(ruleset) == {tab: is_read, "Items": True, "Friends": False}
    assert [each.source.tab for each in file.each_tab(ruleset)] == [tab] * is_read + ["Items"]


def test_a_pool_has_all_its_tabs_and_the_first_comes_first():
    write("pool.xlsx", xlsx(Items=ITEMS, Events=EVENTS))
    deck = load("Rope\nStorm", "deck.txt", game=game(EVENT_FIELDS), pools=["pool.xlsx"])
    assert (deck.findings, tabs_and_names(deck)) == ([], [("Items", "Rope", 1), ("Events", "Storm", 1)])
    assert [card.name for card in deck.pool_cards()[0]] == ["Rope", "Lamp", "Storm"]


def test_the_tab_that_is_a_decks_pool_is_not_part_of_the_deck():
    book = xlsx(Deck=[["name", "qty"], ["Lamp", 4]], Cards=ITEMS)
    assert contents(load(book, "book.xlsx", game=game(), pools=["book.xlsx"])) == {("main", "Lamp"): 4}


def test_a_games_own_columns_show_that_a_tab_holds_cards():
    book = xlsx(Sheet1=[["Resource", "Rate"], ["Wood", 2]], Sheet2=[["earth", "fire", "water"], [5, 5, 5]])
    assert load(book, "a.xlsx", game="dice-duel").entries[0].card.sheet == "Sheet2"


def test_sheet_repeats(run):
    write("game.xlsx", xlsx(Events=EVENTS, Spare=ITEMS, Items=ITEMS))
    report = json.loads(run("cost game.xlsx --sheet items --sheet Events --sheet Items --format json").out)
    assert [card["name"] for card in report["cards"]] == ["Rope", "Lamp", "Storm", "Rope"]
    assert 'Did you mean "Items"?' in run("cost game.xlsx --sheet Events --sheet Itmes").err


def test_a_deck_and_its_pool_may_share_a_workbook():
    book = xlsx(Cards=ITEMS, Deck=[["name", "qty", "section"], ["lamp", 4, "Side"]])
    deck = load(book, "book.xlsx", game=game("sections: {side: {}}"), sheet="deck", pools=["book.xlsx#Cards"])
    assert contents(deck) == {("side", "Lamp"): 4}


def test_a_named_tab_opens_as_plain_rows():
    write("a.xlsx", xlsx(Items=ITEMS, **{"Keywords #2": OTHERS["Keywords"]}))
    assert open_card_file(Workspace(), "a.xlsx#Keywords #2").source.rows == OTHERS["Keywords"]


def test_the_tab_is_card_sheet_in_rules_costs_and_templates():
    rules = """
        fields: {name: {aliases: [Event]}, text: {aliases: [Effect]}, cost: {required_when: {sheet: Items}}}
        values: {price: 5 if card.sheet == "Events" else card.cost}
        rules: {few-events: {count: copies, where: card.sheet == "events", max: 2}}
    """
    options = {"game": game(rules), "sheet": ["Events", "Items"]}
    (finding,) = verdict(xlsx(Events=EVENTS, Items=ITEMS), "a.xlsx", **options).findings
    assert (finding.rule, finding.actual) == ("few-events", 3)
    assert deckwright.deck_costs("a.xlsx", formula="card.price", **options).total == 3 * 5 + 3 * 1 + 2
    deckwright.render_cards(
        "a.xlsx", "out.html", all_sheets=True, template=write("face.html", "<p>{{ card.sheet }}</p>")
    )
    assert printed_words("out.html").split()[:7] == ["Events"] * 3 + ["Items"] * 4


def test_a_column_called_sheet_keeps_its_meaning():
    write("a.xlsx", xlsx(Cards=[["Name", "Sheet"], ["A", 4], ["B", 5]]))
    assert deckwright.deck_costs("a.xlsx", formula="card.sheet").total == 9


def test_the_same_fault_on_two_tabs_is_reported_for_each(run):
    rows = [["Name", "Copies"], ["A", "?"]]
    write("a.xlsx", xlsx(Red=rows, Blue=rows))
    output = run("cost a.xlsx --all-sheets").both
    assert "cell B2 of Red" in output and "cell B2 of Blue" in output


def test_new_game_writes_a_ruleset_for_all_the_tabs(run):
    before = guessed(xlsx(Events=EVENTS, Items=ITEMS), "a.xlsx", all_sheets=True)
    assert "render a.xlsx --game g.yaml --all-sheets" in run("new game g.yaml --from a.xlsx --all-sheets").out
    assert rows_of(guessed(xlsx(Events=EVENTS, Items=ITEMS), "a.xlsx", all_sheets=True, game="g.yaml")) == rows_of(
        before
    )


def test_a_tab_can_be_named_in_a_folder_with_a_hash_in_its_name():
    book = write("set #2/cards.xlsx", xlsx(Old=[["name", "text"], ["Elk", "a"]], New=[["name", "text"], ["Fox", "b"]]))
    game("title: Second set\nsources: cards.xlsx", "set #2/game.yaml")
    deck = Loader().deck_or_sheet(f"{book}#New")
    assert (deck.ruleset.title, [card.name for card in deck.copies()]) == ("Second set", ["Fox"])
