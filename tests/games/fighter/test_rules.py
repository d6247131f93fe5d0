import pytest

import deckwright
from support import found, load, verdict

RULEBOOK_CARD = """
- Name: X Light Attack
  Choose X: High, Mid, Low
  Range: within 2 spaces
  Strength: [10 / 5 / 1]
  Max Copies: 6
"""


def test_the_rulebooks_card_opens_as_typed():
    deck = load(RULEBOOK_CARD, game="fighter")
    assert deck.findings == []
    assert deck.entries[0].card.fields == {
        "name": "X Light Attack",
        "choose": {"X": ["High", "Mid", "Low"]},
        "range": {"max": [2, 2, 2]},
        "strength": [10, 5, 1],
        "max_copies": 6,
    }
    assert deckwright.deck_costs("deck.yaml", game="fighter").total == 1


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("range: at least 3", "range", {"min": [3] * 3}),
        ("range: 2", "range", {"min": [2] * 3, "max": [2] * 3}),
        ("range: Exactly 4 Spaces", "range", {"min": [4] * 3, "max": [4] * 3}),
        ("range: within [3 / 2 / 1] spaces", "range", {"max": [3, 2, 1]}),
        ("range: [3 / 2 / 1]", "range", {"min": [3, 2, 1], "max": [3, 2, 1]}),
        ("range: 1\n  strength: 7", "strength", [7, 7, 7]),
        ("range: 1\n  strength: [7, 3, 0]", "strength", [7, 3, 0]),
        ("range: 1\n  strength: 7/3/1", "strength", [7, 3, 1]),
        ("effects: Pull, pull, AERIAL", "effects", ["pull", "pull", "aerial"]),
        ("effects: push [2 / 1 / 0], +3 strength", "effects", [{"push": [2, 1, 0]}, {"strength": [3] * 3}]),
        ("choose: 'X: A, B'", "choose", {"X": ["A", "B"]}),
        ("choose: 'Choose X: A, B; choose Y: C, D'", "choose", {"X": ["A", "B"], "Y": ["C", "D"]}),
        ("Choose X: A, B\n  Choose Y: [C, D]", "choose", {"X": ["A", "B"], "Y": ["C", "D"]}),
        ("trigger: yes\n  blocks: High, low", "blocks", ["high", "low"]),
    ],
)
def test_notations(line, field, value):
    deck = load(f"- name: X Y Move\n  max_copies: 1\n  {line}", game="fighter")
    assert (deck.findings, deck.entries[0].card.fields[field]) == ([], value)


@pytest.mark.parametrize(
    ("line", "finding"),
    [
        ("strength: 3", ("missing-field", 1)),
        ("blocks: [high]", ("missing-field", 1)),
        ("range: within 5", ("invalid-field", 3)),
        ("range: 0", ("invalid-field", 3)),
        ("range: nearby", ("invalid-field", 3)),
        ("range: 3 to 2", ("invalid-field", 3)),
        ("strength: [3 / 2]\n  range: 1", ("invalid-field", 3)),
        ("effects: [shove]", ("invalid-field", 3)),
        ("effects: [shove 2]", ("invalid-field", 3)),
        ("effects: [aerial 2]", ("invalid-field", 3)),
        ("effects: [-3 strength]", ("invalid-field", 3)),
        ("effects: [push 1.5]", ("invalid-field", 3)),
        ("effects: push [2 / 1]", ("invalid-field", 3)),
        ("effects: [{push: 1, pull: 1}]", ("invalid-field", 3)),
        ("Choose Z: A, B", ("invalid-field", 3)),
    ],
)
def test_faulty_cards(line, finding):
    assert found(verdict(f"- name: X Move\n  max_copies: 1\n  {line}", game="fighter", as_pool=True)) == [finding]


@pytest.mark.parametrize(
    ("first", "again", "filler", "findings"),
    [(4, 2, 44, []), (4, 3, 43, [("max-copies", 3)]), (4, 2, 43, [("deck-size", 1)]), (4, 2, 45, [("deck-size", 4)])],
)
def test_deck_rules(first, again, filler, findings):
    deck = f"""
        cards:
          - {{name: X Jab, choose: {{X: [High, Low]}}, max_copies: 6, count: {first}}}
          - {again} X Jab
          - {{name: Step, max_copies: 99, count: {filler}}}
    """
    assert found(verdict(deck, game="fighter")) == findings
