"""`clause()` and `number()`. DECKWRIGHT_FUZZ=200 runs the fuzzing with 200 seeds in place of one."""

import os
import random
from fractions import Fraction

import pytest

from deckwright.formula.clauses import clause_pattern, clauses_of
from deckwright.formula.compiler import compiled, evaluate
from deckwright.formula.errors import BudgetError, FormulaError
from deckwright.formula.operations import Record

SEEDS = range(int(os.environ.get("DECKWRIGHT_FUZZ", "1")))


class Names(Record):
    def __init__(self, **values):
        self.values = values

    def part(self, name):
        return self.values[name]


def clause(text, wording, name=None):
    return evaluate("clause(text, wording, name)", Names(text=text, wording=wording, name=name))


@pytest.mark.parametrize(
    ("text", "wording", "amount"),
    [
        ("Deal 3 damage.", "Deal N damage", 3),
        ("When played, **deal  2 DAMAGE** and draw a card", "Deal N damage.", 2),
        ("Deal 1 damage. Then deal 1,000 damage; deal 0.5 damage", "Deal N damage", Fraction(2003, 2)),
        ("Deal 2 damage. Deal 5 damage.", "Deal # damage", 2),
        ("Deal 2 damage. Deal 5 damage.", "Deal 5 damage", 1),
        ("Deal X damage.", "Deal N damage", 0),
        ("Deal 3 damage to all.", "Deal N damage", 0),
        ("Deal 3 damage to all.", "Deal N damage ...", 3),
        ("It deals 3 damage to all.", "Deal N damage ...", 0),
        ("It deals 3 damage to all.", "… deal N damage …", 3),
        ("It deals 3 damage to all.", "... N damage", 0),
        ("Draw a card.\nDraw two cards.<br>Draw Twelve cards", "Draw N cards", 15),
        ("Stun an enemy. Stun 2 enemies.", "Stun N enemies", 3),
        ("Allies get +2/+5.", "Allies get +N/+#", 2),
        ("Allies get +2/+5.", "Allies get +#/+N", 5),
        ("Allies get +2/+5.", "Allies get +N/+N", 7),
        ("Allies get −2/−5.", "Allies get +N/+N", 0),
        ("Allies get −2/−5.", "Allies get -N/-N", 7),
        ("Roll 2d6", "Roll N d 6", 2),
        ("Gain 2 {fire}", "Gain N {water}", 0),
        ("Flying (Only fliers can block it.), Haste", "Flying", 1),
        ("- Flying\n- Haste", "Flying", 1),
        ("Flying/Haste", "Haste", 1),
        ("Destroy a unit with flying.", "Flying", 0),
        ("Flying. Armor 2, Haste", "...", 3),
        (["Armor 2", {"do": "heal"}, "Armor 1"], "Armor N", 3),
        ("造成３点伤害。", "造成 N 点伤害", 3),
        (None, "Flying", 0),
        (7, "Flying", 0),
    ],
)
def test_a_wording_reads_its_number(text, wording, amount):
    assert clause(text, wording) == amount


@pytest.mark.parametrize(
    ("name", "text", "wording", "amount"),
    [
        ("Ash Raven", "Ash Raven deals 2 damage.", "~ deals N damage", 2),
        ("Unit 7, Mk. II", "Unit 7, Mk. II deals 2 damage.", "~ deals N damage", 2),
        ("Mira, the Bold", "Mira deals 2 damage. CARDNAME deals 1 damage.", "~ deals N damage", 3),
        ("Fox", "Double Fox’s attack.", "Double ~'s attack", 1),
        ("Fox", "Owl deals 2 damage.", "~ deals N damage", 0),
        ("Shield", "Shield 2", "Shield N", 2),
        ("Shield", "Gain a shield.", "Gain N shields", 1),
        ("Charge", "Charge.", "Charge", 1),
        ("3", "Deal 3 damage", "Deal N damage", 3),
    ],
)
def test_the_cards_own_name(name, text, wording, amount):
    assert clause(text, wording, name) == amount


def test_number_is_zero_for_what_is_no_number():
    assert evaluate("[number(x) for x in [3, '+2', '*', null, [7, 1], [], true]]", Names()) == [3, 2, 0, 0, 7, 0, 0]


@pytest.mark.parametrize("wording", ["When played, draw a card", "Deal ... damage", ""])
def test_a_wording_that_is_not_one_clause_is_refused_before_any_card_is_read(wording):
    with pytest.raises(FormulaError, match="is not one clause"):
        compiled(f'clause(card.text, "{wording}")')


def test_limits():
    assert clause("Draw 1. " * 1250, "Draw N") == 1250
    with pytest.raises(BudgetError, match="10,000 characters"):
        clause("(" * 10_001, "Draw N")
    with pytest.raises(BudgetError, match="200 characters"):
        clause("Draw", "x" * 201)
    with pytest.raises(BudgetError, match="steps"):
        evaluate("[clause(text, 'x') for a in many for b in many]", Names(text="y " * 5000, many=[0] * 900))


@pytest.mark.parametrize("seed", SEEDS)
def test_planted_clauses_are_found_among_any_others(seed):
    rng = random.Random(seed)
    noise = ["Flying", "heal 4", "Deal 9 damage twice", "never deal 8 damage", "{2}", "Ünï 🔥", "(deal 7 damage)"]
    for _ in range(200):
        amounts = [rng.randint(0, 3) for _ in range(rng.randint(0, 3))]
        numerals = [rng.choice([str(amount), ["zero", "one", "Two", "THREE"][amount]]) for amount in amounts]
        parts = [rng.choice(["Deal {} damage", "*deals*  {} Damage"]).format(each) for each in numerals]
        parts += rng.choices(noise, k=rng.randint(0, 4))
        rng.shuffle(parts)
        text = "".join(part + rng.choice([". ", ", ", "\r\n", "; ", " and ", " — ", ": "]) for part in parts)
        assert clause(text, "Deal N damage", "Some Name") == sum(amounts), text


@pytest.mark.parametrize("seed", SEEDS)
def test_any_text_is_read_and_any_wording_is_read_or_refused(seed):
    rng = random.Random(seed)
    pieces = [
        *"N#~.,()*_{}/-+'’\\\n\0 ßİ²½٣\u0301\u200b🔥",
        "...",
        " a ",
        "and",
        "'s",
        "1",
        "2.5",
        "9" * 40,
        "<br>",
        "Fox",
    ]
    for _ in range(1500):
        text, name, wording = ("".join(rng.choices(pieces, k=rng.randint(0, size))) for size in (25, 3, 4))
        assert clause(text, "...", name) == len(clauses_of(text, name))
        try:
            clause_pattern(wording)
        except FormulaError:
            continue
        assert clause(text, wording, name) >= 0
