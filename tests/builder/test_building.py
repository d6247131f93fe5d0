import itertools
import json
import math
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

import deckwright
from deckwright import CardsError, DeckwrightError
from support import DECKS, EXAMPLES, game, sends_ctrl_c, write

BROKEN = DECKS / "dice-duel" / "broken.yaml"


def names(report):
    return {line.card: line.count for line in report.cards}


@pytest.fixture
def small():
    rules = (
        "rules:\n  deck-size: {count: copies, min: 6, max: 6}\n  max-copies: {count: copies, per: card.name, max: 2}"
    )
    pool = write("pool.csv", "name,power\n" + "".join(f"C{power},{power}\n" for power in range(1, 6)))
    return {"game": game("fields: {power: {type: integer}}\n" + rules), "pools": pool}


def test_include_exclude_and_where(small):
    assert names(deckwright.build_deck(maximize="card.power", **small)) == {"C5": 2, "C4": 2, "C3": 2}
    narrowed = deckwright.build_deck(maximize="card.power", include="1 c1", exclude="C5", **small)
    assert names(narrowed) == {"C1": 1, "C4": 2, "C3": 2, "C2": 1}
    assert deckwright.build_deck(minimize="card.power", where="card.power > 2", **small).objective == 24


@pytest.mark.parametrize("factor", [Fraction(1, 10**12), 10**25])
def test_the_size_of_an_objective_makes_no_difference(small, factor):
    assert deckwright.build_deck(maximize=f"card.power * ({factor})", **small).objective == 24 * factor


def test_a_conflict_is_told_in_the_games_terms(small):
    with pytest.raises(CardsError, match="allows 4 cards under max-copies; deck-size needs 6"):
        deckwright.build_deck(where="card.power > 3", **small)
    with pytest.raises(CardsError, match=r"max-copies is broken .* 3 copies of C1"):
        deckwright.build_deck(include="3 C1", **small)


def test_an_unbounded_objective_is_explained():
    with pytest.raises(DeckwrightError, match=r"no rule limits.*max_cards") as caught:
        deckwright.build_deck(game="energy-clash", maximize="card.attack")
    assert not isinstance(caught.value, CardsError)
    assert deckwright.build_deck(game="energy-clash", maximize="card.attack", settings={"max_cards": 3}).objective == 27


@pytest.mark.parametrize(("options", "words"), [({"time_limit": 0}, "could not prove"), ({}, "cannot aim for odd")])
def test_giving_up_is_never_called_impossible(options, words):
    ruleset = game(
        "fields: {power: {type: integer}}\nrules:\n  size: {count: copies, max: "
        "2}\n  odd: {check: 'any(c.power == 1 for c in deck.main)'}"
    )
    with pytest.raises(DeckwrightError, match=words) as caught:
        deckwright.build_deck(
            game=ruleset, pools=write("pool.csv", "name,power\nA,1\nB,2"), maximize="card.power", **options
        )
    assert not isinstance(caught.value, CardsError)


def test_a_netrunner_deck_is_built_around_its_identity():
    cards = [
        {
            "name": "Corp: One",
            "side": "corp",
            "faction": "a",
            "type": "identity",
            "minimum_deck_size": 20,
            "influence_limit": 4,
        }
    ]
    cards += [
        {"name": f"Plan {n}", "side": "corp", "faction": "ab"[n % 2], "type": "agenda", "agenda_points": 2}
        for n in range(6)
    ]
    cards += [
        {"name": f"Ice {n}", "side": "corp", "faction": "ab"[n % 2], "type": "ice", "faction_cost": 2}
        for n in range(12)
    ]
    options = {"game": EXAMPLES / "netrunner.yaml", "pools": write("pool.json", json.dumps(cards))}
    # 18 ice of the faction, 2 on influence and at most 9 agendas make 29, which needs 12 or 13 points: 6 agendas.
    report = deckwright.build_deck("deck.txt", include="identity: 1 Corp: One", maximize="1", **options)
    assert report.verdict.totals == {"identity": 1, "deck-size": 26, "influence": 4, "agenda-points": 12}
    assert deckwright.validate_deck("deck.txt").legal
    with pytest.raises(CardsError, match="--include"):
        deckwright.build_deck(**options)


def test_fix_lists_changes_and_writes_only_when_asked(run):
    write("deck.yaml", BROKEN.read_bytes())
    assert "deckwright fix" in run("validate deck.yaml").out
    listing = run("fix deck.yaml --format json")
    assert (listing.status, json.loads(listing.out)["legal"]) == (1, True)
    assert {"card": "Free Lunch", "id": None, "section": "main", "change": -1} in json.loads(listing.out)["changes"]
    assert (run("fix deck.yaml -o deck.yaml").status, Path("deck.yaml").read_bytes()) == (2, BROKEN.read_bytes())
    assert [
        run(line).status for line in ("fix deck.yaml -o deck.yaml --force", "validate deck.yaml", "fix deck.yaml")
    ] == [0, 0, 0]


@sends_ctrl_c
def test_ctrl_c_stops_a_solve():
    generator = random.Random(1)
    fields = [f"f{number}" for number in range(7)]
    rows = [[generator.randrange(100) for _ in fields] for _ in range(60)]
    rules = "".join(
        f"  {name}: {{sum: card.{name}, min: {half}, max: {half}}}\n"
        for name, half in zip(fields, (sum(column) // 2 for column in zip(*rows, strict=True)), strict=True)
    )
    game(
        "fields: {"
        + ", ".join(f"{name}: {{type: integer}}" for name in fields)
        + "}\nrules:\n  one: {count: copies, per: card.name, max: 1}\n"
        + rules
    )
    write(
        "pool.csv",
        "\n".join(
            [",".join(["name", *fields]), *(f"C{number}," + ",".join(map(str, row)) for number, row in enumerate(rows))]
        ),
    )
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "deckwright",
        *["build", "-g", "game.yaml", "--pool", "pool.csv", "--maximize", "1", "--time-limit", "600"],
    ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            next(line for line in process.stderr if line.endswith(" highspy\n"))
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("name", "cost"), [("dice-duel", 7), ("energy-clash", 9), ("fighter", 1), ("spellcasters", 4), ("warframe", 400)]
)
def test_generated_cards_are_legal_and_cost_what_was_asked(name, cost):
    cards = deckwright.generate_cards(name, "new.yaml", cost=cost, count=12, seed=3)
    assert cards == deckwright.generate_cards(name, cost=cost, count=12, seed=3)
    assert deckwright.validate_deck("new.yaml", as_pool=True).findings == []
    assert [card.cost for card in deckwright.deck_costs("new.yaml").cards] == [cost] * 12


def test_energy_clash_spends_each_point_at_random():
    cards = deckwright.generate_cards("energy-clash", cost=3, count=800, fields={"type": "Wind"})
    shares = Counter((card.fields["life"], card.fields["attack"], card.fields["type"]) for card in cards)
    assert {key: count / 800 for key, count in shares.items()} == pytest.approx(
        {(14, 5, "wind"): 0.25, (12, 6, "wind"): 0.5, (10, 7, "wind"): 0.25}, abs=0.05
    )


def test_an_impossible_cost_is_answered_with_the_possible_ones():
    with pytest.raises(CardsError, match="1, 2, 3, 4, 5, 6, 7, 8 and 9"):
        deckwright.generate_cards("energy-clash", cost=10)


@pytest.mark.parametrize(("draws", "at_least"), [(5, 2), (3, 1), (3, 3), (0, 0), (2, 3), (9, 4)])
def test_draw_odds_agree_with_counting_hands(draws, at_least):
    deck = write("deck.csv", "name,cost,count,section\nA,1,4,\nB,5,5,\nC,1,9,sideboard")
    hands = list(itertools.combinations([1] * 4 + [0] * 5, draws))
    expected = Fraction(sum(sum(hand) >= at_least for hand in hands), len(hands))
    assert (
        deckwright.deck_stats(deck, odds="card.cost < 2", draws=draws, at_least=at_least).odds.probability == expected
    )


def test_energy_clash_draws_with_replacement():
    deck = write("deck.yaml", "- {type: fire, life: 10, attack: 5}\n- {type: wind, life: 10, attack: 5, count: 2}")
    odds = deckwright.deck_stats(deck, game="energy-clash", odds="card.type == 'fire'", draws=4).odds
    assert math.isclose(odds.probability, 1 - (2 / 3) ** 4)


def test_curve_breakdowns_and_outclassed_cards(page):
    ruleset = game(
        "fields: {attack: {type: integer, better: higher}, delay: {type: "
        "integer, better: lower}, tags: {items: {type: string}}}"
    )
    rows = [
        "Good,2,3,1,,<i>x</i>,2",
        "Slow,2,3,2,,<i>x</i>,1",
        "Dear,4,3,1,,<i>x</i>,1",
        "Twin,2,3,1,,<i>x</i>,1",
        "Trade,2,4,2,,y,1",
        "Clever,9,1,9,Win.,<i>x</i>,1",
    ]
    stats = deckwright.deck_stats(
        write("deck.csv", "\n".join(["name,cost,attack,delay,text,tags,count", *rows])),
        game=ruleset,
        report="report.html",
    )
    assert (stats.curve, stats.mean_cost) == ({2: 5, 4: 1, 9: 1}, Fraction(23, 7))
    assert stats.breakdowns["tags"] == {"<i>x</i>": 6, "y": 1}
    assert stats.outclassed == {"Slow": "Good", "Dear": "Good"}
    page.goto(Path("report.html").resolve().as_uri())
    assert "<i>x</i>" in page.locator("body").inner_text()
    assert page.locator(".columns").first.locator("b").all_inner_texts() == ["5", "", "1", "", "", "", "", "1"]
