"""The `estimate` key: as `cost --fit` writes it, and as `cost` and rules use it."""

import csv
import html
import json
import os
import random
import re
from pathlib import Path

import pytest

import deckwright
from analysis.invented import accused, invent, misprice, sheet
from support import game, in_a_process, write

GAME = """
    fields: {attack: {type: integer}}
    estimate: {body: card.attack, burn: '2 * clause(card.text, "Deal N damage")'}
    """
CARDS = "name,cost,attack,text\nRight,3,3,\nNew,,1,Deal 2 damage.\nCheap,1,5,\nDear,9,2,\nOdd,8,2,Explode.\n"


def estimates(report):
    return {card.name: card.estimate for card in report.cards if card.estimate is not None}


@pytest.mark.parametrize(
    "options",
    [{}, {"by": "element"}, {"where": "card.attack > 2 or card.health < 3"}, {"target": "attack"}],
    ids=str,
)
def test_the_written_ruleset_gives_the_fits_estimates(options):
    rows, _ = invent(7)
    misprice(rows, 7)
    fit = deckwright.deck_costs(sheet(rows), fit=True, output="out/game.yaml", **options)
    saved = deckwright.deck_costs("cards.csv", game="out/game.yaml")
    assert estimates(saved) == estimates(fit) != {}
    assert {card.name: card.actual for card in saved.cards} == {
        row["Name"]: row[options.get("target", "cost").title()] for row in rows
    }
    assert deckwright.validate_deck("cards.csv", game="out/game.yaml").legal


def test_it_extends_the_game_and_replaces_an_earlier_estimate():
    rows, _ = invent(1, 60)
    deckwright.new_game("rules/base.yaml", from_cards=sheet(rows))
    Path("rules/base.yaml").write_text(
        Path("rules/base.yaml").read_text("utf-8") + "estimate: {old: 100, attack: 50}\n", "utf-8"
    )
    fit = deckwright.deck_costs("cards.csv", game="rules/base.yaml", fit=True, output="fitted/game.yaml")
    assert "extends: " in (text := Path("fitted/game.yaml").read_text("utf-8")) and "fields:" not in text
    assert estimates(deckwright.deck_costs("cards.csv", game="fitted/game.yaml")) == estimates(fit)
    with pytest.raises(deckwright.DeckwrightError, match="already exists"):
        deckwright.deck_costs("cards.csv", fit=True, output="fitted/game.yaml")


@pytest.mark.parametrize("seed", range(3 * int(os.environ.get("DECKWRIGHT_FUZZ", "1"))))
def test_any_words_survive_the_trip_through_the_ruleset(seed):
    rng = random.Random(seed)
    pieces = [
        *"N#~'\"\\{}[]/-+%&*!@`$🔥é火ß\u00a0\t",
        " ",
        " ",
        ": ",
        " #",
        "null",
        "yes",
        "Fox",
        "a ",
        "<b>",
        "2",
        "x",
    ]

    def words(size):
        return "k" + "".join(rng.choices(pieces, k=size))

    kinds, texts = ([words(size) for _ in range(3)] for size in (3, 6))
    stat, rows = f"Z{words(3)}z", []
    for number in range(60):
        kind, text, amount, power = rng.randrange(3), rng.randrange(3), rng.randint(1, 5), rng.randint(1, 9)
        row = {"Name": f"C{number}", "Type": kinds[kind], stat: power, "Text": f"{texts[text]} {'xyz'[text]} {amount}"}
        rows.append(row | {"Cost": power + 2 * kind + (text + 1) * amount})
    fit = deckwright.deck_costs(sheet(rows), fit=True, output="game.yaml")
    assert estimates(deckwright.deck_costs("cards.csv", game="game.yaml")) == estimates(fit)
    assert estimates(fit) == {row["Name"]: row["Cost"] for row in rows}


def test_cost_prices_a_blank_and_compare_ranks_the_differences(run):
    line = f"cost {write('cards.csv', CARDS)} --game {game(GAME)} --compare --format json"
    printed = json.loads(run(line).out)
    assert [(card["name"], card["cost"], card["estimate"], card["verdict"]) for card in printed["cards"]] == [
        ("Dear", 9, 2, "dear"),
        ("Odd", 8, 2, "unknown"),
        ("Cheap", 1, 5, "cheap"),
        ("Right", 3, 3, "fair"),
        ("New", None, 5, "unknown"),
    ]
    assert (printed["total"], printed["fit"], printed["cards"][1]["unpriced"]) == (21, None, ["Explode"])


def test_a_typed_card(run):
    outcome = run(f"cost --game {game(GAME)} attack=3 'text=Deal two damage. Explode.'")
    assert outcome.out.split("\n") == ["body      3", "burn      4", "estimate  7", 'not priced: "Explode"', ""]
    assert deckwright.card_cost("game.yaml", {"attack": 4}).estimate == 4


def test_an_estimate_decides_nothing_by_itself():
    rules = game("fields: {attack: {type: integer}}\nestimate: 6 / card.attack")
    cards = write("cards.csv", "name,cost,attack\nFar,50,2\nZero,1,0\n")
    assert deckwright.validate_deck(cards, game=rules).findings == []
    report = deckwright.deck_costs(cards, game=rules)
    assert [(card.cost, card.estimate, card.verdict) for card in report.cards] == [(50, 3, "dear"), (1, None, None)]
    assert [(found.rule, found.severity, found.line) for found in report.findings] == [("formula-error", "warning", 3)]


@pytest.mark.parametrize(
    ("own", "breakers"),
    [("", ["Cheap", "New"]), ("values: {estimate: card.attack}", ["Cheap"])],
)
def test_rules_read_card_estimate_unless_the_game_has_its_own(own, breakers):
    rules = game(f"{GAME}rules: {{modest: {{each: card.estimate < 5}}}}\n    {own}")
    assert (
        sorted(found.card for found in deckwright.validate_deck(write("c.csv", CARDS), game=rules).findings) == breakers
    )


def test_a_field_called_estimate_comes_first():
    rules = game("fields: {Estimate: {type: integer}}\nestimate: 1\nrules: {r: {sum: card.estimate, max: 99}}")
    assert deckwright.validate_deck(write("c.csv", "name,estimate\nA,7\n"), game=rules).totals == {"r": 7}


@pytest.mark.parametrize(
    ("term", "message"),
    [("card.estimate + 1", "depends on its own result"), ("len(deck.main)", "reads `deck`"), ("card.x", "no field")],
)
def test_a_faulty_estimate_is_reported_with_the_ruleset(term, message):
    with pytest.raises(deckwright.DeckwrightError, match=message):
        deckwright.describe_game(game(f"estimate: {{a: {term}}}"))


def test_where_picks_the_cards_and_their_total():
    report = deckwright.deck_costs(write("cards.csv", CARDS), where="card.attack == 2")
    assert ([card.name for card in report.cards], report.total) == (["Dear", "Odd"], 17)
    assert {(card.estimate, card.verdict) for card in report.cards} == {(None, None)}


def test_csv_goes_to_a_file_and_spares_a_users_own(run):
    line = f"cost {write('cards.csv', 'name,cost' + chr(10) + 'Zoë,2')} --format csv -o out.csv"
    assert (run(line).out, Path("out.csv").read_bytes()) == ("", "name,count,cost\r\nZoë,1,2\r\n".encode("utf-8-sig"))
    assert [run(line).status, run(line + " --force").status] == [2, 0]


@pytest.mark.parametrize("flags", ["", "--format csv", "--fit", "--fit --format csv", "--fit --compare"])
def test_users_text_stays_text(run, flags):
    rows, _ = invent(0, 60)
    names = ["\x1b[31mRED", "::error::first", " ::warning::x", "a\n::error::second", "##[error]third", "=1+1"]
    cards = [
        row | {"Name": name, "Cost": 40, "Text": "::notice::\x1b[2J" if name in names[:2] else ""}
        for row, name in zip(rows, names, strict=False)
    ]
    outcome = run(f"cost {write('cards.json', json.dumps(cards + rows[6:]))} {flags}")
    assert "error::first" in outcome.out
    assert not re.search(r"(?m)\x1b|^\s*::|##\[", outcome.both)
    if "csv" in flags:
        assert "'=1+1" in [row[0] for row in csv.reader(outcome.out.splitlines())]


def test_the_report_shows_the_weights_and_the_faces_of_the_accused():
    rows, _ = invent(3)
    for row in rows:
        row["Name"] += " <script>"
    wrong = misprice(rows, 3)
    report = deckwright.deck_costs(sheet(rows), fit=True, report="page.html")
    page = Path("page.html").read_text("utf-8")
    sheets = html.unescape(re.search(r'srcdoc="([^"]*)"', page)[1])
    assert set(map(html.unescape, re.findall(r'data-name="([^"]*)"', sheets))) == set(wrong) == set(accused(report))
    assert all(term.interval_in_words() in page for term in report.fit.terms)
    assert page.count("</circle>") == 150
    assert "<script" not in page + sheets


def test_under_a_poor_estimate_a_card_at_three_times_its_own_is_not_fair():
    costs = [15, 1, 6, 4, 12, 2, 13, 9, 14, 11, 3, 5]
    write("cards.csv", "name,cost,attack\n" + "".join(f"Card {cost},{cost},5\n" for cost in costs))
    cards = deckwright.deck_costs("cards.csv", game=game(GAME)).cards
    assert {card.cost: card.verdict for card in cards} == {
        cost: "fair" if 2.5 <= cost <= 10 else "unknown" for cost in costs
    }


def test_the_same_input_gives_the_same_files_in_another_process(monkeypatch):
    sheet(invent(4, noise=0.5)[0])
    results = []
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        # The report is replaced without --force.
        outcome = in_a_process(f"cost cards.csv --fit --format json --report page.html -o {seed}/out/game.yaml")
        results.append(
            (outcome.status, outcome.out, Path("page.html").read_bytes(), Path(seed, "out/game.yaml").read_bytes())
        )
    assert results[0] == results[1] and results[0][0] == 0


def test_a_sheet_with_no_costs_shows_blanks_and_says_so(run):
    write("cards.csv", "name,attack\nAnt,1\n")
    _, card, total, advice = run("cost cards.csv").out.splitlines()
    assert (card.split(), total.split()) == (["Ant", "1", "-"], ["total", "1", "-"])
    assert advice.startswith("No card has a cost.")
