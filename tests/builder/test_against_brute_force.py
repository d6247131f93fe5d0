"""Small random games, in which every possible deck can be tried. Each rule is also written here in plain Python."""

import itertools
import json
import operator
import random
from collections import Counter
from fractions import Fraction

import pytest

import deckwright
from deckwright.builder.program import Program
from deckwright.jobs.build import BuildRequest, build
from deckwright.load.loader import Loader
from support import game, write

MOST_CARDS = 5
FIELDS = "fields: {a: {type: integer}, b: {type: integer}, kind: {type: string}}\nsections: {side: {}}\n"


def random_rules(generator):
    """Each rule as YAML, and as a test of the lists of main and side cards."""
    low, high, few = generator.randint(0, 6), generator.randint(3, 12), generator.randint(1, 3)

    def groups(cards, key):
        return [[card for card in cards if card[key] == value] for value in {card[key] for card in cards}]

    def total(cards, key):
        return sum(card[key] for card in cards)

    options = {
        f"count: copies, in: main, min: {few + 1}": lambda main, side: len(main) > few,
        f"count: copies, in: side, min: 1, max: {few}": lambda main, side: 1 <= len(side) <= few,
        f"count: names, min: {few}": lambda main, side: len(groups(main + side, "name")) >= few,
        f"count: names, in: main, max: {few}": lambda main, side: len(groups(main, "name")) <= few,
        f"sum: card.a, min: {low}, max: {low + few}": lambda main, side: low <= total(main + side, "a") <= low + few,
        f"sum: card.b / 3, max: {high} / 4": lambda main, side: (
            Fraction(total(main + side, "b"), 3) <= Fraction(high, 4)
        ),
        f"count: copies, per: card.name, max: {few}": lambda main, side: all(
            len(each) <= few for each in groups(main + side, "name")
        ),
        "count: copies, per: card.kind, min: 2": lambda main, side: all(
            len(each) >= 2 for each in groups(main + side, "kind")
        ),
        "count: copies, per: card.kind, max: card.b": lambda main, side: all(
            len(each) <= min(card["b"] for card in each) for each in groups(main + side, "kind")
        ),
        f"sum: card.a, per: card.kind, in: main, max: {few - 2}": lambda main, side: all(
            total(each, "a") <= few - 2 for each in groups(main, "kind")
        ),
        f"sum: card.b, once_per_name: true, max: {high}": lambda main, side: (
            sum(each[0]["b"] for each in groups(main + side, "name")) <= high
        ),
        f"sum: copies * copies, once_per_name: true, max: {high}": lambda main, side: (
            sum(len(each) ** 2 for each in groups(main + side, "name")) <= high
        ),
        "each: card.a > 0, in: side": lambda main, side: all(card["a"] > 0 for card in side),
        "each: card.b <= len(deck.main)": lambda main, side: all(card["b"] <= len(main) for card in main + side),
        "sum: card.b, in: main, min: 2 * len(deck.main)": lambda main, side: total(main, "b") >= 2 * len(main),
        "count: copies, where: card.kind == 'x', max: 1, when: len(deck.side) > 0": lambda main, side: (
            not side or sum(card["kind"] == "x" for card in main + side) <= 1
        ),
        "check: len(deck.main) == len(deck.side) + 1": lambda main, side: len(main) == len(side) + 1,
    }
    return dict(generator.sample(sorted(options.items()), generator.randint(1, 4)))


def random_game(seed):
    generator = random.Random(seed)
    cards = [
        {"name": name, "a": generator.randint(-2, 4), "b": generator.randint(1, 4), "kind": generator.choice("xy")}
        for name in "PQRS"
    ]
    rules = random_rules(generator)
    text = "".join(
        f"  r{number}: {{{rule}}}\n" for number, rule in enumerate([f"count: copies, max: {MOST_CARDS}", *rules])
    )
    options = {"game": game(f"{FIELDS}rules:\n{text}"), "pools": write("pool.json", json.dumps(cards))}
    slots = list(itertools.product(["main", "side"], range(len(cards))))
    legal = []
    for size in range(MOST_CARDS + 1):
        for picks in itertools.combinations_with_replacement(slots, size):
            main, side = (
                [cards[index] for section, index in picks if section == wanted] for wanted in ("main", "side")
            )
            if all(holds(main, side) for holds in rules.values()):
                legal.append(Counter((section, cards[index]["name"]) for section, index in picks))
    return generator, {card["name"]: card for card in cards}, legal, options


@pytest.mark.parametrize("seed", range(80))
def test_build_finds_the_best_value_or_proves_that_no_deck_exists(seed):
    _, cards, legal, options = random_game(seed)
    if not legal:
        with pytest.raises(deckwright.CardsError, match="No legal deck exists"):
            deckwright.build_deck(maximize="card.a", **options)
        return
    values = [sum(cards[name]["a"] * count for (_, name), count in deck.items()) for deck in legal]
    loader = Loader(options["game"], [options["pools"]])
    for goal, best in (("maximize", max(values)), ("minimize", min(values))):
        report = build(loader, BuildRequest(**{goal: "card.a"})).report
        assert (report.objective, report.proved_best) == (best, True)
        assert Counter({(line.section, line.card): line.count for line in report.cards}) in legal
    varied = build(loader, BuildRequest(seed=seed)).report
    assert Counter({(line.section, line.card): line.count for line in varied.cards}) in legal


@pytest.mark.parametrize("seed", range(100, 180))
def test_fix_finds_the_fewest_changes_and_prefers_cards_already_played(seed):
    generator, _, legal, options = random_game(seed)
    start = Counter(
        (generator.choice(["main", "main", "side"]), generator.choice("PQR")) for _ in range(generator.randint(1, 7))
    )
    file = write("deck.txt", "".join(f"{section}: {count} {name}\n" for (section, name), count in start.items()))
    assert deckwright.validate_deck(file, **options).legal == (start in legal)
    if not legal:
        with pytest.raises(deckwright.CardsError, match="No change"):
            deckwright.fix_deck(file, **options)
        return

    def effort(deck):
        played = {name for _, name in start}
        return (deck - start).total() + (start - deck).total(), sum(
            count for (_, name), count in deck.items() if name not in played
        )

    report, fixed = deckwright.fix_deck(file, "fixed.txt", **options), start.copy()
    fixed.update({(change.section, change.card): change.change for change in report.changes})
    assert +fixed in legal
    assert (effort(+fixed), report.proved_fewest) == (min(map(effort, legal)), True)
    assert deckwright.validate_deck("fixed.txt").legal


@pytest.mark.parametrize("decimals", [6, 9, 15])
def test_long_decimals_in_a_sum_are_solved_exactly(decimals):
    chance = random.Random(decimals)
    for _ in range(150):
        weights = [Fraction(f"{chance.choice([-1, 1, 1.5, 2, 3, 4, 5, 7]) / 3:.{decimals}f}") for _ in range(4)]
        worths, most = [chance.randint(-2, 9) for _ in weights], chance.randint(2, 6)
        least = chance.choice([0, most - 1, most])
        # In whole numbers, which are far quicker than fractions.
        scaled = [int(weight * 10**decimals) for weight in weights]
        totals = [
            sum(map(operator.mul, worths, counts))
            for counts in itertools.product(range(3), repeat=4)
            if least * 10**decimals <= sum(map(operator.mul, scaled, counts)) <= most * 10**decimals
        ]
        program = Program([0] * 4, [2] * 4, dict(enumerate(worths)))
        program.require(dict(enumerate(weights)), least, most)
        solution = program.solve(seconds=30)
        assert solution.proved
        assert (None if solution.values is None else solution.objective) == min(totals, default=None)
