"""The cards that are most like one, and those that another beats for less."""

import json
import random

import pytest

import deckwright
from analysis.invented import invent, sheet
from support import game, write

CARDS = """
    Name,Type,Cost,Attack,Health,Text
    Fox,Beast,2,2,2,
    Wolf,Beast,3,3,2,
    Hawk,Beast,4,2,2,Flying.
    Bear,Beast,5,5,5,
    Giant,Beast,8,9,8,
    Spark,Spell,1,,,Deal 2 damage.
    Blaze,Spell,3,,,Deal 5 damage.
    """


def like(card, cards=CARDS, **options):
    return deckwright.deck_costs(write("cards.csv", cards), like=card, **options)


def test_the_nearest_cards_come_first_each_with_how_it_differs(run):
    printed = json.loads(run(f"cost {write('cards.csv', CARDS)} --like fox --format json").out)
    assert printed["like"][:3] == [
        {"card": "Wolf", "id": None, "cost": 3, "differences": ["attack +1"]},
        {"card": "Hawk", "id": None, "cost": 4, "differences": ['with "Flying"']},
        {"card": "Bear", "id": None, "cost": 5, "differences": ["attack +3", "health +3"]},
    ]
    nearest = like("Spark").like[0]
    assert (nearest.card, nearest.differences) == ("Blaze", ['"Deal 5 damage", not 2'])


def test_a_typed_card_lies_between_one_that_it_beats_and_one_that_beats_it(run):
    assert like({"attack": 4, "health": 3}).like_range == (3, 5)
    outcome = run("cost cards.csv attack=4 health=3 type=Dragon")
    assert (outcome.status, outcome.out.splitlines()[2].split()[:2]) == (0, ["Wolf", "3"])
    assert like({"attack": 12, "health": 12}).like_range == (8, None)


def test_a_typed_card_is_compared_with_its_games_sources(run):
    write("cards.csv", CARDS)
    outcome = run(f"cost --game {game('sources: cards.csv')} type=Spell 'text=Deal 4 damage.' --format json")
    assert [each["card"] for each in json.loads(outcome.out)["like"][:2]] == ["Blaze", "Spark"]


def test_the_range_does_not_mix_resources():
    cards = "Name,Cost,Attack\nA,1 blood,2\nB,2 blood,5\nC,9 bones,4\nD,1 blood,3\n"
    assert like("D", cards).like_range == (1, 2)


def test_the_range_usually_holds_the_true_cost():
    rows, _ = invent(0, 80)
    ranges = [(deckwright.deck_costs(sheet(rows), like=row["Name"]).like_range, row["Cost"]) for row in rows[:20]]
    assert sum((low or 0) <= cost <= (high or 99) for (low, high), cost in ranges) >= 12


@pytest.mark.parametrize(
    ("cards", "words", "status", "message"),
    [
        (CARDS, "--like Wolff", 2, 'Did you mean "Wolf"?'),
        (CARDS, "atack=3", 1, 'Did you mean "attack"?'),
        (CARDS, "attack=3 --like Fox", 2, "do not go together"),
        (CARDS, "--like Fox --target text", 2, "nothing to compare Fox with"),
        ("Name,Cost\nA,1\nB,2\n", "--like A", 2, "nothing to compare A with"),
        ("Name,Attack\nA,1\nB,2\n", "--like A", 2, "nothing to compare A with"),
    ],
)
def test_refusals(run, cards, words, status, message):
    outcome = run(f"cost {write('cards.csv', cards)} {words}")
    assert (outcome.status, message in outcome.err) == (status, True), outcome.err


def outclassed(rows):
    return {pair.first.card: pair.second.card for pair in deckwright.deck_costs(sheet(rows), fit=True).fit.outclassed}


@pytest.mark.parametrize("seed", range(6))
def test_outclassed_cards_are_those_that_trying_every_pair_finds(seed):
    rng, rows = random.Random(seed), {}
    for number in range([8, 40][seed % 2]):
        stats = {name: rng.randint(1, 4) for name in ("Attack", "Health", "Wood Cost", "Ore Cost")}
        rows[f"C{number}"] = {"Name": f"C{number}", "Type": rng.choice("AB"), "Text": rng.choice(["", "Dig."]), **stats}

    def beats(one, other):
        gains = [one[name] - other[name] for name in ("Attack", "Health")]
        savings = [other[name] - one[name] for name in ("Wood Cost", "Ore Cost")]
        return all(one[name] == other[name] for name in ("Type", "Text")) and min(gains + savings) >= 0 < sum(savings)

    found = outclassed(list(rows.values()))
    assert found.keys() == {name for name, row in rows.items() if any(beats(other, row) for other in rows.values())}
    assert all(beats(rows[better], rows[name]) for name, better in found.items())


def test_only_a_formula_can_say_that_an_ability_is_no_drawback():
    prices = {"": 0, "Flying.": 2, "Brittle.": -2}
    rows = [
        {"Name": f"{text}{n}", "Cost": 4 + n + price, "Attack": n, "Text": text}
        for text, price in prices.items()
        for n in range(8)
    ]
    rows += [{"Name": "Bargain", "Cost": 9, "Attack": 7, "Text": "Flying."}]
    assert outclassed(rows) == dict.fromkeys(["6", "7", *(f"Flying.{n}" for n in range(4, 8))], "Bargain")
    assert outclassed([row for row in rows if row["Attack"] == 7]) == {"Flying.7": "Bargain"}
