import itertools
import random

import pytest

import deckwright
from support import game, write

SIZE = "rules: {size: {count: copies, in: main, min: 4, max: 4}}\nsections: {sideboard: {}}"


def counts(lines):
    return {line.card: line.count for line in lines}


def test_the_best_owned_deck_is_the_one_that_brute_force_finds():
    chance = random.Random(3)
    for _ in range(8):
        cards = [(f"C{index}", chance.randrange(9), chance.randrange(1, 3) if index else 2) for index in range(4)]
        pool = write("pool.csv", "name,cost,qty\n" + "".join(f"{name},{cost},{owned}\n" for name, cost, owned in cards))
        box = [cost for _, cost, owned in cards for _ in range(owned)]
        report = deckwright.build_deck(game=game(SIZE.split("\n")[0]), pools=pool, maximize="card.cost", owned=True)
        assert report.objective == max(map(sum, itertools.combinations(box, 4)))


def test_a_collection_beside_a_list_of_all_cards_says_what_is_owned():
    pools = [
        write("all.csv", "name,cost\nAnt,1\nBee,2\nGod,9\n"),
        write("mine.txt", "pool: all.csv\n3 Ant\n1 Bee\n1 Bee\n"),
    ]
    report = deckwright.build_deck(game=game(SIZE.split("\n")[0]), pools=pools, maximize="card.cost", owned=True)
    assert report.objective == 2 * 2 + 2 * 1
    assert "God" not in counts(report.cards)


def test_a_collection_may_be_a_plain_list_of_names():
    pools = [write("all.csv", "name,cost\nAnt,1\nBee,2\nCat,3\n"), write("mine.txt", "2 Ant\n1 Bee\n")]
    rules = game("rules: {size: {count: copies, min: 3, max: 3}}")
    assert deckwright.build_deck(game=rules, pools=pools, owned=True, maximize="card.cost").objective == 4


def test_fix_takes_out_copies_that_are_not_owned():
    options = {"game": game(SIZE), "pools": write("pool.csv", "name,count\nAnt,3\nBee,2\nCow,0\n")}
    deck = write("deck.txt", "4 Ant")
    assert deckwright.fix_deck(deck, **options).changes == []
    assert counts(deckwright.fix_deck(deck, owned=True, **options).cards) == {"Ant": 3, "Bee": 1}


@pytest.mark.parametrize(
    ("more", "words"), [({"include": "3 Ant"}, "3 of Ant, but 2 are owned"), ({}, "the pool with --owned")]
)
def test_too_few_owned_cards_are_named_as_the_cause(more, words):
    with pytest.raises(deckwright.CardsError, match=words):
        deckwright.build_deck(game=game(SIZE), pools=write("pool.csv", "name,count\nAnt,2\n"), owned=True, **more)
