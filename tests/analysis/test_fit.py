"""What `cost --fit` finds, on sheets whose true formula is known."""

import random
from fractions import Fraction

import pytest

import deckwright
from analysis.invented import accused, invent, misprice, sheet, shuffle_costs
from deckwright.model import limits
from support import DECKS, game, write


def fitted(rows, **options):
    return deckwright.deck_costs(sheet(rows), fit=True, **options)


def weights(report):
    return {term.name: term.weight for term in report.fit.terms}


def plain(count=40, seed=0):
    """Cards that cost 1 + attack + 2 * health."""
    rng = random.Random(seed)
    stats = [(rng.randint(0, 9), rng.randint(1, 9)) for _ in range(count)]
    return [{"Name": f"C{n}", "Cost": 1 + a + 2 * h, "Attack": a, "Health": h} for n, (a, h) in enumerate(stats)]


PLAIN = {"base": 1, "attack": 1, "health": 2}


@pytest.mark.parametrize("seed", range(3))
def test_dice_duels_formula_comes_back_from_60_generated_cards(seed):
    deckwright.generate_cards("dice-duel", "cards.yaml", count=60, seed=seed)
    report = deckwright.deck_costs("cards.yaml", fit=True, as_pool=True)
    # Each roll costs 6 less the roll, and each heart beyond 3 costs 2.
    assert weights(report) == {"base": 3 * 6 - 2 * 3, "earth": -1, "fire": -1, "water": -1, "health": 2}
    assert (report.fit.error, {card.verdict for card in report.cards}) == (0, {"fair"})


def test_energy_clashs_formula_comes_back_from_its_25_cards():
    pairs = [(life, attack) for life in range(10, 19, 2) for attack in range(5, 10)]
    rows = [{"Name": f"{a}/{b}", "Life": a, "Attack": b, "Cost": 1 + (a - 10) // 2 + (b - 5)} for a, b in pairs]
    report = fitted(rows)
    assert weights(report) == {"base": 1 - 5 - 5, "life": Fraction(1, 2), "attack": 1}
    assert all(term.interval == (term.weight, term.weight) and term.cards == 25 for term in report.fit.terms)


@pytest.mark.parametrize("seed", range(12))
def test_four_mispriced_cards_come_first(seed):
    rows, truth = invent(seed)
    wrong = misprice(rows, seed)
    report = fitted(rows)
    assert {card.name: card.verdict for card in report.cards[:4]} == wrong
    assert len(accused(report)) <= 5
    assert all(abs(weights(report)[name] - truth[name]) < 0.1 for name in ("attack", "health"))
    assert report.fit.error < report.fit.baseline_error / 3


@pytest.mark.parametrize("seed", range(12))
def test_shuffled_costs_accuse_nobody(seed):
    report = fitted(shuffle_costs(invent(seed, [15, 40, 150][seed % 3])[0], seed))
    assert report.fit.groups[0].caveat.startswith("Nothing on these cards explains")
    assert {(card.estimate, card.verdict) for card in report.cards} == {(None, None)}


@pytest.mark.parametrize("seed", range(4))
def test_mispriced_cards_do_not_bend_an_exact_formula(seed):
    rows, truth = invent(seed, exact=True)
    wrong = misprice(rows, seed, count=8, by=1 + seed)
    report = fitted(rows)
    assert (weights(report), accused(report)) == (truth, wrong)


def test_intervals_hold_the_true_weights_about_as_often_as_they_claim():
    held = []
    for seed in range(6):
        rows, truth = invent(seed, noise=0.4)
        terms = [term for term in fitted(rows).fit.terms if term.name in truth]
        held += [term.interval[0] <= truth[term.name] <= term.interval[1] for term in terms]
        assert all(term.interval[0] <= term.weight <= term.interval[1] < term.interval[0] + 1 for term in terms)
    assert sum(held) >= 0.85 * len(held) > 40


def test_the_stated_error_is_that_on_new_cards():
    rows, _ = invent(1, 600, noise=0.7)
    report = fitted(rows[:200] + [row | {"Cost": ""} for row in rows[200:]])
    estimates = {card.name: card.estimate for card in report.cards}
    error = sum(abs(estimates[row["Name"]] - row["Cost"]) for row in rows[200:]) / 400
    assert report.fit.error == pytest.approx(error, rel=0.2)


def test_a_slip_in_a_stat_does_not_set_its_price():
    rows = plain(25)
    rows[3]["Attack"] = 990
    report = fitted(rows)
    assert (weights(report), accused(report)) == (PLAIN, {"C3": "cheap"})


def test_text_that_cannot_be_priced_is_named_and_not_accused():
    rows = [row | {"Text": "Taunt." if n % 3 == 0 else ""} for n, row in enumerate(plain())]
    rows[0]["Cost"] += 5
    rows[1] |= {"Cost": rows[1]["Cost"] + 9, "Text": "Taunt. You win the game."}
    rows[2] |= {"Attack": "*"}
    cards = {card.name: card for card in fitted(rows).cards}
    assert [(cards[name].verdict, cards[name].unpriced) for name in ("C0", "C1", "C2", "C3")] == [
        ("dear", []),
        ("unknown", ["You win the game"]),
        ("unknown", ["attack *"]),
        ("fair", []),
    ]


def test_several_numbers_number_words_and_own_names():
    rng, rows = random.Random(4), plain(90)
    for row in rows:
        first, second, cards = rng.randint(1, 4), rng.randint(1, 4), rng.randint(1, 3)
        text, worth = rng.choice(
            [
                (f"Allies get +{first}/+{second}.", 2 * first + second),
                (f"Draw {['a card', 'two cards', 'three cards'][cards - 1]}.", 3 * cards),
                (f"{row['Name']} heals {first}. (It cannot go above its health.)", first),
                ("", 0),
            ]
        )
        row |= {"Text": text, "Cost": row["Cost"] + worth}
    report = fitted(rows)
    assert all(card.estimate == card.cost for card in report.cards)
    assert weights(report).items() >= (PLAIN | {"Draw N cards": 3, "~ heals N": 1}).items()
    assert len(report.fit.terms) == 7


@pytest.mark.parametrize("separator", [", ", "; ", " / ", " ", "\n"])
def test_keywords_however_they_are_listed(separator):
    rng, rows = random.Random(1), plain(80)
    prices = {"Flying": 2, "Haste": 1, "Guard": 3}
    for row in rows:
        words = [word for word in prices if rng.random() < 0.3]
        row |= {"Keywords": separator.join(words), "Cost": row["Cost"] + sum(map(prices.get, words))}
    found = {name.strip(". "): weight for name, weight in weights(fitted(rows)).items()}
    assert found == PLAIN | prices


def test_structured_abilities_are_terms():
    rules = game("""
        fields: {effects: {type: abilities}}
        abilities:
          hit: {text: "Deal {amount}.", fields: {amount: {type: integer}}}
          stun: {text: Stun.}
        """)
    rng, lines = random.Random(0), []
    for number in range(30):
        amount, stuns = rng.randint(1, 6), rng.random() < 0.4
        effects = f"{{do: hit, amount: {amount}}}{', {do: stun}' if stuns else ''}"
        lines.append(f"- {{name: C{number}, cost: {2 * amount + 3 * stuns}, effects: [{effects}]}}\n")
    report = deckwright.deck_costs(write("cards.yaml", "".join(lines)), game=rules, fit=True)
    assert weights(report) == {"hit amount": 2, "stun": 3}


@pytest.fixture(scope="module")
def by_cost(tmp_path_factory):
    """Rows in the order of their costs, and their formula."""
    rows = sorted(invent(2, 80, noise=1)[0], key=lambda row: row["Cost"])
    return rows, deckwright.deck_costs(sheet(rows, tmp_path_factory.mktemp("fit") / "cards.csv"), fit=True).fit.terms


@pytest.mark.parametrize(
    ("heading", "value_of"),
    [
        ("Position", lambda n, cost: n + 1),
        ("Ref", lambda n, cost: 1000 + 7 * n),
        ("Card ID", lambda n, cost: 100 * cost + n),
        ("Copies", lambda n, cost: 30 - cost),
        ("Balance notes", lambda n, cost: f"Should cost {cost}."),
        ("CMC", lambda n, cost: cost),
        ("Gold", lambda n, cost: 100 * cost + (50 if n == 7 else 0)),
        ("Budget", lambda n, cost: cost + n % 5 / 10),
        ("Tier", lambda n, cost: "ABCDEFGH"[cost // 4]),
        ("Mana Cost", lambda n, cost: f"{{{cost}}}{{R}}"),
    ],
)
def test_a_column_that_gives_the_cost_away_is_never_a_term(by_cost, heading, value_of):
    rows, terms_without_it = by_cost
    with_column = fitted([row | {heading: value_of(n, row["Cost"])} for n, row in enumerate(rows)])
    assert with_column.fit.terms == terms_without_it


@pytest.mark.parametrize(
    ("heading", "value_of"),
    [
        ("Cost plus bonus", lambda row: row["Cost"] + 4 * ("Flying" in row["Keywords"])),
        ("Paid", lambda row: row["Cost"] + 2 * row["Attack"]),
        ("Slack", lambda row: row["Attack"] + row["Health"] / 2 - row["Cost"]),
        ("Might", lambda row: row["Attack"] + row["Health"] + 3 * ("Flying" in row["Keywords"])),
        ("Punch", lambda row: (row["Attack"] + row["Health"]) / max(row["Cost"], 1)),
    ],
)
def test_a_designers_helper_column_is_no_finding(heading, value_of):
    rng = random.Random(3)
    rows = [row | {"Keywords": rng.choice(["Flying", "", ""])} for row in plain(60)]
    for row in rows:
        row["Cost"] = round((row["Attack"] + row["Health"]) / 2 + 1.5 * bool(row["Keywords"]) + 1 + rng.gauss(0, 0.5))
    assert fitted([row | {heading: value_of(row)} for row in rows]).fit.terms == fitted(rows).fit.terms


def test_a_term_is_exact_only_if_its_own_cards_bear_it_out():
    costs = [0] * 60 + [1] * 8 + [0] * 4 + [2] * 5 + [3] * 3
    report = fitted([{"Name": f"C{n}", "Type": "place" if n < 60 else "trick", "Cost": c} for n, c in enumerate(costs)])
    (term,) = report.fit.terms
    mean = sum(costs) / 20
    assert term.interval[0] < 1 < mean < term.interval[1]
    assert accused(report) == {}


@pytest.mark.parametrize("style", ["words", "amounts", "pairs"])
def test_numbered_slots_count_by_value(style):
    rng, rows, prices = random.Random(2), [], {"wood": 1, "ore": 2, "gem": 4}
    for number in range(40):
        row = {"Name": f"C{number}", "Cost": 0}
        for slot in range(1, rng.randint(2, 4)):
            word, amount = rng.choice(list(prices)), 1 if style == "words" else rng.randint(1, 3)
            cell = {f"Gain{slot}": word if amount == 1 else f"{amount} {word}"}
            row |= {f"gain{slot}_num": amount, f"gain{slot}_type": word} if style == "pairs" else cell
            row["Cost"] += amount * prices[word]
        rows.append(row)
    report = fitted(rows)
    assert weights(report) == {f"gain {word}": price for word, price in prices.items()}
    assert all((card.estimate, card.verdict) == (card.cost, "fair") for card in report.cards)


def test_the_first_line_says_how_few_cards_were_judged(run):
    rows = [row | {"Text": f"Do {'xyz'[n % 3]}{'q' * n} once." if n > 3 else ""} for n, row in enumerate(plain())]
    assert run(f"cost {sheet(rows)} --fit").out.startswith("Judged only 4 of 40 cards, and none looks wrong.")
    assert fitted(rows).fit.judged == 4


@pytest.mark.parametrize("own", ["attack: 2 * card.attack", "start: 3", "start: 1, attack: card.attack"])
def test_keep_fits_only_what_the_designers_own_terms_leave(own):
    rows = [row | {"Text": "Flying." if n % 3 else ""} for n, row in enumerate(plain(60))]
    rows = [row | {"Cost": row["Cost"] + 3 * bool(row["Text"])} for row in rows]
    rules = game(f"fields: {{attack: {{type: integer}}, health: {{type: integer}}}}\nestimate: {{{own}}}")
    report = fitted(rows, game=rules, keep=True, output="more.yaml")
    kept = dict(term.split(": ") for term in own.split(", "))
    assert {term.name: term.formula for term in report.fit.terms if term.is_kept} == kept
    others = {term.name: term.weight for term in report.fit.terms if not term.is_kept}
    # Though the cards disagree with two of these prices, nothing is added to undo them.
    assert not any(("base" if name == "start" else name) in other for name in kept for other in others)
    assert others["health"] == pytest.approx(2, abs=0.4) and "Flying" in others
    assert len(kept) == 1 or others == {"health": 2, "Flying": 3}
    saved = deckwright.deck_costs("cards.csv", game="more.yaml")
    assert {card.name: card.estimate for card in saved.cards} == {card.name: card.estimate for card in report.cards}


def test_duplicate_and_collinear_columns_leave_the_formula_as_it_is():
    extras = lambda row: {"Total": row["Attack"] + row["Health"], **row, "Might": row["Attack"], "Set": 1}  # noqa: E731
    assert weights(fitted([*map(extras, plain())])) == PLAIN


def test_blank_and_variable_costs_are_priced_but_teach_nothing():
    rows = plain()
    right = [rows[0]["Cost"], rows[1]["Cost"]]
    rows[0]["Cost"], rows[1]["Cost"] = "", "X"
    report = fitted(rows)
    assert [(card.cost, card.estimate, card.verdict) for card in report.cards[-2:]] == [
        (None, right[0], "unknown"),
        ("X", right[1], "unknown"),
    ]
    assert (weights(report), report.fit.terms[0].cards) == (PLAIN, 38)


@pytest.mark.parametrize(
    ("rows", "caveat"),
    [
        (plain(9), "Too few cards: a fit needs 10"),
        ([row | {"Cost": ""} for row in plain()], "No card has a number for cost"),
        (
            [row | {"Cost": "see rules" if n % 3 else row["Cost"]} for n, row in enumerate(plain())],
            "Cost is mostly words",
        ),
        ([row | {"Cost": 2} for row in plain()], "There is nothing to explain"),
        ([{"Name": row["Name"], "Cost": row["Cost"]} for row in plain()], "Nothing on these cards explains"),
    ],
)
def test_with_nothing_to_go_on_it_says_so(run, rows, caveat):
    outcome = run(f"cost {sheet(rows)} --fit -o game.yaml --report page.html")
    first, second, *_ = outcome.out.splitlines()
    assert (outcome.status, first) == (0, f"Judged 0 of {len(rows)} cards: there is no formula for cost.")
    assert second.startswith(caveat)
    assert "game.yaml is not written" in outcome.err
    assert accused(fitted(rows)) == {}


def test_by_target_using_and_terms():
    rows = [row | {"Type": "Unit", "VP": 3 * row["Attack"] - row["Health"]} for row in plain()]
    rows += [row | {"Name": f"S{n}", "Type": "Spell", "Cost": 3 * row["Attack"]} for n, row in enumerate(plain(20, 1))]
    rows += [{"Name": "Lone", "Type": "Hero", "Cost": 4, "Attack": 1}]
    report = fitted(rows, by="Type")
    assert weights(report) == {f"Unit: {name}": weight for name, weight in PLAIN.items()} | {"Spell: attack": 3}
    assert [(group.name, group.cards, bool(group.caveat)) for group in report.fit.groups] == [
        ("Unit", 40, False),
        ("Spell", 20, False),
        ("Hero", 1, True),
    ]
    assert weights(fitted(rows, target="vp", using=["attack", "Health"])) == {"attack": 3, "health": -1}
    assert set(weights(fitted(plain(), using="health"))) == {"base", "health"}
    assert [len(fitted(invent(0)[0], terms=most).fit.terms) for most in (1, 2, 4)] == [2, 2, 4]


def test_never_more_than_30_terms():
    rng = random.Random(0)
    stats = [{f"S{at}": rng.randint(0, 3) for at in range(34)} for _ in range(250)]
    assert (
        len(fitted([{"Name": f"C{n}", "Cost": sum(row.values()), **row} for n, row in enumerate(stats)]).fit.terms)
        == 30
    )


def test_the_order_of_the_rows_changes_nothing():
    rows, _ = invent(5, noise=0.5)
    assert fitted(rows).fit == fitted(rows[::-1]).fit


def test_a_large_sheet_is_learnt_from_a_sample_and_judged_whole(monkeypatch):
    monkeypatch.setattr(limits, "FIT_CARDS", 30)
    rows = plain(200)
    wrong = misprice(rows, 0)
    report = fitted(rows)
    assert (weights(report), accused(report), report.fit.groups[0].cards) == (PLAIN, wrong, 30)


def test_a_game_that_prices_by_rarity():
    report = deckwright.deck_costs(DECKS / "warframe/pools/armoury.yaml", fit=True, as_pool=True)
    # Two rarities have only two cards each, which is too few to price.
    judged = [card for card in report.cards if not any(part.startswith("rarity") for part in card.unpriced)]
    assert len(judged) >= 0.9 * len(report.cards) and all(card.estimate == card.cost for card in judged)
    assert all(term.name.startswith(("base", "rarity")) for term in report.fit.terms)


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--by type", 2, "--by goes with --fit"),
        ("--fit --target atack", 2, 'Did you mean "attack"?'),
        ("--fit --using cost", 2, "cost cannot explain itself"),
        ("--fit --terms 0", 2, "from 1 to 30"),
        ("--fit --terms 31", 2, "from 1 to 30"),
        ("--fit --by name", 2, "at most 40 groups"),
        ("--keep", 2, "--keep goes with --fit"),
        ("--fit --keep", 2, "the game has no `estimate` of cost"),
        ("--fit --formula 1", 2, "do not go together"),
        ("--fit -o game.txt", 2, "-o cannot write game.txt"),
        ("--fit -o cards.csv --force", 2, "one of this job's own files"),
        ("--fit --report page.pdf", 2, "End its name with .html"),
        ("--report page.html", 2, "Add --fit"),
        ("--fit --where 'len(deck.main) > card.cost' -o game.yaml", 2, "cannot be saved as an estimate"),
    ],
)
def test_refusals(run, flags, status, message):
    outcome = run(f"cost {sheet(plain(45))} {flags}")
    assert (outcome.status, message in outcome.err) == (status, True), outcome.err


def test_a_text_past_the_limit_is_refused_at_its_card():
    rows = plain()
    rows[4]["Text"] = "Draw a card. " * 800
    with pytest.raises(deckwright.CardsError) as caught:
        fitted(rows)
    assert [(found.rule, found.line, found.limit) for found in caught.value.findings] == [("too-large", 6, 10_000)]
