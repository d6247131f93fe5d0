import random

import pytest

import deckwright
from deckwright.analysis import dominance
from support import game, write


@pytest.mark.parametrize("block", [1, 7, 4096])
def test_each_outclassed_card_gets_the_best_card_that_beats_it(monkeypatch, block):
    monkeypatch.setattr(dominance, "_BLOCK", block)
    rules = game("fields: {a: {type: number, better: higher}, b: {type: integer, better: lower}}")
    rng = random.Random(block)
    for _ in range(10):
        cards = {f"C{n}": (rng.randint(0, 8) / 2, rng.randint(0, 5), rng.randint(0, 5)) for n in range(60)}
        merits = {name: (a, -b, -cost) for name, (a, b, cost) in cards.items()}
        expected = {}
        for name, own in merits.items():
            rivals = [other for other, its in merits.items() if its != own and all(map(lambda x, y: x >= y, its, own))]
            if rivals:
                expected[name] = max(rivals, key=merits.get)
        lines = "".join(f"{name},{a},{b},{cost}\n" for name, (a, b, cost) in cards.items())
        assert deckwright.deck_stats(write("cards.csv", "name,a,b,cost\n" + lines), game=rules).outclassed == expected
