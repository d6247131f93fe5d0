import random
from fractions import Fraction

import pytest

from deckwright.formula.compiler import evaluate
from deckwright.formula.errors import BudgetError, FormulaError, NullOperandError
from deckwright.formula.operations import Record


class Names(Record):
    def part(self, name):
        card = {"class": "Blood Mage", "tags": ["Undead", "Fast"], "cost": "X", "hit points": 3}
        return {"card": card, "table": {"rare": 4, "1": 10, "-1": 20}, "many": list(range(200))}[name]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 / 3 + 1 / 6", Fraction(1, 2)),
        ("0.1 + 0.2 == 0.3", True),
        ("6 / 3", 2),
        ("2 ** -2", Fraction(1, 4)),
        ("[7 // 2, 7 % 2, -7 // 2]", [3, 1, -4]),
        ("[round(2.5), round(3.5), round(-2.5), round(1.25, 1)]", [3, 4, -2, Fraction(13, 10)]),
        ("[floor(-1.5), ceil(1.01), abs(-2)]", [-2, 2, 2]),
        ("1 < 2 <= 2 != 3", True),
        ("card.class == 'blood  mage'", True),
        ("'undead' in card.tags and 'MAGE' in card.class and 'Rare' in table", True),
        ("card.hit_points + table.RARE + table[1] + table[-1]", 37),
        ("card.cost + 1", 1),
        ("'a.class' == 'A.CLASS'", True),
        ("[card.nothing, card.nothing.deeper, card.tags[5], table['nope']]", [None] * 4),
        (
            "[card.nothing == null, card.nothing == 0, card.nothing == false, not card.nothing]",
            [True, False, False, True],
        ),
        ("[len(card.nothing), 1 in card.nothing, [x for x in card.nothing]]", [0, False, []]),
        ("[sum([1, null, 2]), max([1, null]), min([])]", [3, 1, None]),
        ("card.nothing or 4", 4),
        ("1 / 0 if false else 2", 2),
        ("sum(a * b for a in [1, 2] for b in [3, 4] if b > 3)", 12),
        ("[any(x > 1 for x in [1, 2]), all(x > 1 for x in [1, 2])]", [True, False]),
        ("[[x for x in [2]] + [x] for x in [1]]", [[2, 1]]),
    ],
)
def test_values(formula, value):
    result = evaluate(formula, Names())
    assert result == value
    assert type(result) is type(value)


@pytest.mark.parametrize(
    ("formula", "error"),
    [
        ("card.nothing + 1", NullOperandError),
        ("card.nothing < 1", NullOperandError),
        ("9 ** 9 ** 9", BudgetError),
        ("10 ** 60 * 10 ** 60", BudgetError),
        ("sum(1 for a in many for b in many for c in many)", BudgetError),
        ("[[many for a in many] for b in many] == []", BudgetError),
        *(
            (formula, FormulaError)
            for formula in [
                "1 / 0",
                "2 ** 0.5",
                "'a' * 9",
                "many * 9",
                "1 +",
                "open('x')",
                "(lambda: 1)()",
                "card.tags.append(1)",
                "f'{1}'",
                "1e999",
                "{1: 2}",
                "1" + " + 1" * 600,
                "-" * 100 + "1",
            ]
        ),
    ],
)
def test_refusals(formula, error, monkeypatch):
    monkeypatch.setattr("deckwright.model.limits.FORMULA_STEPS", 10_000)
    with pytest.raises(error):
        evaluate(formula, Names())


def test_attributes_never_reach_python():
    assert evaluate("card.__class__", Names()) is None


def test_arithmetic_agrees_with_pythons_on_fractions():
    generator = random.Random(1)

    def expression(depth):
        if not depth:
            number = generator.randint(1, 9)
            return str(number), f"Fraction({number})"
        (left, exact_left), (right, exact_right) = expression(depth - 1), expression(generator.randrange(depth))
        operator = generator.choice(["+", "-", "*", "/"])
        return f"({left}) {operator} {right}", f"({exact_left}) {operator} {exact_right}"

    for _ in range(300):
        formula, exact = expression(4)
        try:
            expected = eval(exact)
        except ZeroDivisionError:
            with pytest.raises(FormulaError, match="zero"):
                evaluate(formula, Names())
        else:
            assert evaluate(formula, Names()) == expected
