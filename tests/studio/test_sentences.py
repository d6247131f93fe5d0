"""Rules and prices as sentences, through the studio's calls."""

import csv
import operator
import random
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
import yaml

import deckwright
from support import write

KINDS = ['Say "hi"', "Élite, old", "O'Neil {x}", "a\\b: #1"]
KEYWORDS = ["Flying", "Fly", "Hâte"]
SIGNS = {">=": operator.ge, "<=": operator.le, "==": operator.eq, ">": operator.gt, "<": operator.lt}
FIELDS = """format: 1
id: mine
sources: [cards.csv]
fields:
  kind: {type: string}
  attack: {type: integer}
  hit points: {type: [integer, string]}
  limit: {type: integer}
  keywords: {type: array, items: {type: string}}
"""


def number(value, setting=None):
    return {"value": str(value), "setting": setting}


def condition(trait, verb, *values):
    amount = number(values[0]) if verb in SIGNS else None
    return {
        "trait": trait,
        "verb": verb,
        "values": [] if amount else list(values),
        "amount": amount,
        "blank_is_zero": False,
    }


def sentences(answer):
    return {row["name"]: row["sentence"] for row in answer["rows"]}


def saved(studio, file, ruleset="game.yaml"):
    studio("save", file=file)
    return Path(ruleset).read_text("utf-8")


def random_game(dice):
    """Cards that lack stats, with awkward words, and three decks of them."""
    cards = [
        {
            "name": f"{KINDS[at % 4]} {at}",
            "kind": dice.choice([*KINDS, None]),
            "attack": dice.choice([None, 0, 1, 2, 5]),
            "hit points": "*" if at == 0 else dice.choice([None, 1, 3, 4]),
            "limit": dice.choice([None, None, 0, 1, 4]),
            "keywords": dice.sample(KEYWORDS, dice.randint(0, 2)),
        }
        for at in range(12)
    ]
    with Path("cards.csv").open("w", newline="", encoding="utf-8") as sheet:
        csv.writer(sheet).writerows(
            [cards[0], *((it | {"keywords": ", ".join(it["keywords"])}).values() for it in cards)]
        )
    write("game.yaml", FIELDS)
    decks = {
        f"deck{at}.yaml": [it for it in dice.sample(cards, 3) for _ in range(dice.randint(1, 3))] for at in range(3)
    }
    for name, deck in decks.items():
        lines = [{"name": card, "count": count} for card, count in Counter(it["name"] for it in deck).items()]
        write(name, yaml.safe_dump({"game": "game.yaml", "cards": lines}))
    return cards, decks


def random_condition(dice):
    return dice.choice(
        [
            condition("kind", dice.choice(["is", "is not"]), *dice.sample(KINDS, dice.randint(1, 2))),
            condition("keywords", dice.choice(["has", "lacks"]), dice.choice(KEYWORDS)),
            condition(dice.choice(["attack", "hit points"]), dice.choice(list(SIGNS)), dice.randint(0, 4)),
            condition(dice.choice(["kind", "limit", "keywords"]), dice.choice(["filled", "blank"])),
        ]
    )


def stat(card, name):
    return card[name] if isinstance(card[name], int) else None


def holds(card, test):
    value, verb = card[test["trait"]], test["verb"]
    if verb in SIGNS:
        return isinstance(value, int) and SIGNS[verb](value, int(test["amount"]["value"]))
    if verb in ("filled", "blank"):
        return (value not in (None, [])) == (verb == "filled")
    return (
        (value in test["values"]) == (verb == "is") if "is" in verb else (test["values"][0] in value) == (verb == "has")
    )


def random_rule(dice, cards):
    low, where = dice.randint(0, 5), [random_condition(dice) for _ in range(dice.randint(0, 1))]
    least, most = dice.choice([(low, None), (None, low), (low, low), (low, low + 4)])
    bounds = {key: None if end is None else number(end) for key, end in (("least", least), ("most", most))}
    return dice.choice(
        [
            {"kind": "count", "counts": dice.choice(["copies", "names"]), "where": where} | bounds,
            {"kind": "total", "stat": dice.choice(["attack", "hit points"]), "where": where} | bounds,
            {"kind": "copies", "most": number(dice.randint(1, 3)), "stat": dice.choice(["", "limit"]), "where": where},
            {"kind": "each", "must": [random_condition(dice)], "where": where},
            {"kind": "banned", "names": [card["name"] for card in dice.sample(cards, 2)]},
        ]
    )


def keeps(deck, rule):
    cards = [card for card in deck if all(holds(card, test) for test in rule.get("where", []))]
    copies = Counter(card["name"] for card in cards)
    least, most = (int(rule[end]["value"]) if rule.get(end) else none for end, none in (("least", 0), ("most", 999)))
    if rule["kind"] == "banned":
        return copies.keys().isdisjoint(rule["names"])
    if rule["kind"] == "each":
        (test,) = rule["must"]
        return all(holds(it, test) or (test["amount"] and stat(it, test["trait"]) is None) for it in cards)
    if rule["kind"] == "copies":
        return all(
            copies[it["name"]] <= (it["limit"] if rule["stat"] and it["limit"] is not None else most) for it in cards
        )
    if rule["kind"] == "total":
        return least <= sum(stat(card, rule["stat"]) or 0 for card in cards) <= most
    return least <= len(copies if rule["counts"] == "names" else cards) <= most


@pytest.mark.parametrize("seed", [1, 2])
def test_a_rule_reads_back_as_it_was_said_and_judges_as_it_says(start, seed):
    cards, decks = random_game(dice := random.Random(seed))
    studio, rules = start(), [random_rule(dice, cards) for _ in range(16)]
    for rule in rules:
        studio("change_rule", file="cards.csv", sentence=rule)
    # Another sentence takes the place of each of the first few.
    for at, name in enumerate(list(sentences(studio("game_rules", file="cards.csv")))[:6]):
        rules[at] = random_rule(dice, cards)
        studio("change_rule", file="cards.csv", name=name, sentence=rules[at])
    saved(studio, "cards.csv")
    read = sentences(start()("game_rules", file="cards.csv"))
    assert [{key: it[key] for key in rule} for it, rule in zip(read.values(), rules, strict=True)] == rules
    for file, deck in decks.items():
        broken = {name for name, rule in zip(read, rules, strict=True) if not keeps(deck, rule)}
        findings = [found for found in deckwright.validate_deck(file).findings if found.severity == "error"]
        assert {found.rule for found in findings} == broken
        assert not any("card." in found.message for found in findings if found.rule.endswith("cards"))


def random_term(dice):
    term = {
        "price": number(dice.choice([-1, 1, 2, "0.5", "1/3"])),
        "where": [random_condition(dice)] * dice.randint(0, 1),
    }
    which = {"stat": dice.choice(["attack", "hit points"])}
    gap = {
        "kind": dice.choice(["above", "below"]),
        "mark": number(dice.randint(-1, 3)),
        "goes_both_ways": dice.random() < 0.5,
    }
    return term | dice.choice(
        [{"kind": "flat"}, {"kind": "item", "stat": "keywords"}, {"kind": "point"} | which, gap | which]
    )


def price(card, term):
    kind, amount = term["kind"], 1
    if kind == "item":
        amount = len(card["keywords"])
    elif kind != "flat" and (amount := stat(card, term["stat"])) is not None and kind != "point":
        amount = (amount - int(term["mark"]["value"])) * (1 if kind == "above" else -1)
        amount = amount if term["goes_both_ways"] else max(0, amount)
    return Fraction(term["price"]["value"]) * (amount or 0) * all(holds(card, test) for test in term["where"])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_price_reads_back_as_it_was_said_and_costs_as_it_says(start, seed):
    cards, _ = random_game(dice := random.Random(seed))
    studio, terms = start(), [random_term(dice) for _ in range(16)]
    for term in terms:
        studio("change_term", file="cards.csv", group="cost", sentence=term)
    saved(studio, "cards.csv")
    shown = start()("game_costs", file="cards.csv")
    read = sentences(shown)
    assert [{key: it[key] for key in term} for it, term in zip(read.values(), terms, strict=True)] == terms
    expected = [{name: price(card, term) for name, term in zip(read, terms, strict=True)} for card in cards]
    assert [card.terms for card in deckwright.deck_costs("cards.csv").cards] == expected
    assert [card["total"] for card in shown["cards"]] == [float(sum(each.values())) for each in expected]


def test_dice_duel_can_be_said_in_sentences(start):
    rows = [(f"Card {at}", 1 + at % 6, 6 - at % 4, 6 - at % 2, 1 + at % 5) for at in range(12)] + [("Free", 6, 6, 6, 3)]
    write("cards.csv", "Name,Earth,Fire,Water,Health\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    write("built-in.csv", Path("cards.csv").read_text("utf-8"))
    theirs = deckwright.deck_costs("built-in.csv", game="dice-duel").cards
    Path("built-in.csv").unlink()
    decks = {"fine.txt": "1 Card 2\n1 Card 4\n", "many.txt": "6 Card 4\n1 Card 2\n", "free.txt": "1 Free\n1 Card 2\n"}
    for name, text in decks.items():
        write(name, text)
    studio = start()
    for name in ("earth", "fire", "water"):
        term = {"kind": "below", "stat": name, "mark": number(6), "goes_both_ways": True}
        studio("change_term", file="cards.csv", group="cost", sentence=term)
    term = {"kind": "above", "price": number(2), "stat": "health", "mark": number(3), "goes_both_ways": True}
    studio("change_term", file="cards.csv", group="cost", sentence=term)
    for rule in (
        {"kind": "count", "least": number(1), "most": number(6)},
        {"kind": "total", "stat": "cost", "most": number(18)},
        {"kind": "each", "must": [condition("cost", ">=", 1)]},
    ):
        studio("change_rule", file="cards.csv", sentence=rule)
    saved(studio, "cards.csv")
    assert [card.terms for card in deckwright.deck_costs("cards.csv").cards] == [card.terms for card in theirs]
    standing = {
        it["name"]: sorted(found["rule"] for found in it["findings"])
        for it in studio("game_standing", file="cards.csv")["decks"]
    }
    assert standing == {"fine.txt": [], "many.txt": ["deck-size", "total-cost"], "free.txt": ["min-cost"]}


BY_HAND = """format: 1
id: mine
sources: [cards.csv]
settings:
  most: 3  # Playtested.
cost: 1 + card.attack  # All of it.
rules:
  # The big one.
  size:
    count: copies
    min: 2   # Two at least.
    max: $most
    message: Wrong size!
    hint: Count again.
  few: {count: copies, where: "'beast'==card['Type'] or card.type == 'demon'", max: 2}
  range: {each: 1 <= card.cost <= 9}
  no-imp: {each: 'card.name not in ["Imp"]'}
  twins: {count: copies, per: card.name, max: card.attack or most}
  odd: {check: len(deck.main) % 2 == 1}
"""


@pytest.fixture
def by_hand(start, sheet):
    write("game.yaml", BY_HAND)
    write("pack.txt", "2 Wolf\n1 Bear\n")
    return start()


def test_rules_written_by_hand_are_read_by_their_form(by_hand):
    read = sentences(by_hand("game_rules", file="cards.csv"))
    assert [it["kind"] for it in read.values()] == ["count", "count", "each", "banned", "copies", "formula"]
    assert (read["size"]["least"], read["size"]["most"]) == (number(2), number(3, "most"))
    assert read["few"]["where"] == [condition("type", "is", "beast", "demon")]
    assert read["range"]["must"] == [condition("cost", ">=", 1), condition("cost", "<=", 9)]


def test_a_changed_blank_changes_nothing_else(by_hand):
    read = sentences(by_hand("game_rules", file="cards.csv"))
    for name, blanks in {
        "size": {"least": number(1), "most": number(5, "most")},
        "few": {"most": number(4)},
        "no-imp": {"names": ["Imp", "Élan"]},
        "twins": {"most": number(2)},
    }.items():
        by_hand("change_rule", file="cards.csv", name=name, sentence=read[name] | blanks)
    by_hand("rename_entry", file="cards.csv", group="rules", name="size", wanted="deck size")
    expected = BY_HAND
    for old, new in [("min: 2", "min: 1"), ("most: 3", "most: 5"), ("max: 2", "max: 4"), ('"Imp"', '"Imp", "Élan"')]:
        expected = expected.replace(old, new)
    assert saved(by_hand, "cards.csv") == expected.replace("or most", "or 2").replace(" size:", " deck size:")


def test_a_single_cost_formula_stays_beside_a_new_term(by_hand):
    by_hand("change_term", file="cards.csv", group="cost", sentence={"kind": "flat", "price": number("1,5")})
    text = saved(by_hand, "cards.csv")
    assert yaml.safe_load(text)["cost"] == {"cost": "1 + card.attack", "base": 1.5}
    assert "# All of it." in text


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ({"kind": "count", "most": number("lots")}, "is not a number"),
        ({"kind": "count", "most": number("")}, "A number is missing"),
        ({"kind": "count", "most": number("2.5")}, "whole numbers"),
        ({"kind": "count", "least": number(4), "most": number(3, "most")}, "no deck could meet"),
        ({"kind": "total", "stat": "speed", "most": number(3)}, "no column called"),
        ({"kind": "banned", "names": ["Wolff"]}, "no card called"),
        ({"kind": "formula", "formulas": {"check": "card.attack > 1"}}, "not known here"),
        ({"kind": "formula", "formulas": {"each": "card.attack >"}}, "not a complete expression"),
    ],
)
def test_a_rule_that_makes_no_sense_is_explained_and_not_made(by_hand, sentence, reason):
    for call in ("try_rule", "change_rule"):
        assert reason in by_hand.refusal(call, file="cards.csv", sentence=sentence)
    assert saved(by_hand, "cards.csv") == BY_HAND


def test_a_fault_is_marked_where_it_is(by_hand):
    for formula, part in [
        ('card.type == "é" and card.atack > 1', "card.atack"),
        ("1 + mx(2)", "mx(2)"),
        ("card.cost = 1", "="),
    ]:
        assert by_hand("formula_fault", file="cards.csv", formula=formula)["part"] == part
    assert by_hand("formula_fault", file="cards.csv", formula="card.cost > most") is None


def test_a_rule_outlasts_the_last_card_that_it_is_about(by_hand):
    write("cards.csv", Path("cards.csv").read_text("utf-8").replace("demon", "fiend"))
    assert [it.rule for it in deckwright.validate_deck("pack.txt", game="game.yaml").findings] == ["few"]


def test_house_rules_hold_only_what_differs(start, duel):
    studio = start()
    power = sentences(studio("game_rules", file=duel))["power"]
    tried = studio("try_rule", file=duel, name="power", sentence=power | {"most": number(17, "max_power")})
    assert [(deck["isLegal"], deck["totals"]["power"]) for deck in tried["decks"]] == [(False, 18)]
    studio("change_rule", file=duel, name="power", sentence=power | {"most": number(17, "max_power")})
    studio("switch_entry", file=duel, group="rules", name="no-free-cards", is_on=False)
    studio("switch_entry", file=duel, group="cost", name="water", is_on=False)
    studio("change_setting", file=duel, path=["beats", "fire"], value="water")
    studio("change_setting", file=duel, path=["max_cards"], value="")
    assert "least allowed is 2" in studio.refusal("change_setting", file=duel, path=["die_sides"], value="1")
    own = yaml.safe_load(saved(studio, duel, "house-rules.yaml"))
    assert own["settings"] == {"max_power": 17, "beats": {"fire": "water"}, "max_cards": None}
    assert (own["rules"], own["cost"]) == ({"no-free-cards": None}, {"water": None})
    assert [row["isOn"] for row in studio("game_rules", file=duel)["rows"]] == [True, True, False]

    studio("switch_entry", file=duel, group="rules", name="no-free-cards", is_on=True)
    studio("switch_entry", file=duel, group="cost", name="water", is_on=True)
    for path, value in [(["max_power"], "18"), (["beats", "fire"], "plant"), (["max_cards"], "6")]:
        studio("change_setting", file=duel, path=path, value=value)
    assert list(yaml.safe_load(saved(studio, duel, "house-rules.yaml"))) == ["format", "id", "title", "extends"]


def test_a_house_rule_takes_its_own_setting_with_it(start):
    rules = "settings: {biggest: 9}\nrules:\n  no-giants: {each: card.cost <= biggest}\n"
    write("game.yaml", f"format: 1\nid: mine\nextends: dice-duel\n{rules}")
    write("deck.yaml", "game: game.yaml\ncards:\n  - {name: Ash, earth: 2, fire: 3, water: 4}\n")
    (studio := start())("switch_entry", file="deck.yaml", group="rules", name="no-giants", is_on=False)
    assert saved(studio, "deck.yaml") == "format: 1\nid: mine\nextends: dice-duel\n"


def test_house_rules_for_a_game_of_the_folder_show_their_own_rules(start, sheet):
    write("game.yaml", BY_HAND)
    write("more.yaml", "format: 1\nid: more\nextends: game.yaml\n")
    write("deck.yaml", "game: more.yaml\ncards: [Wolf]\n")
    (studio := start())("switch_entry", file="deck.yaml", group="rules", name="size", is_on=False)
    assert [row["name"] for row in studio("game_rules", file="deck.yaml")["rows"] if not row["isOn"]] == ["size"]
    assert yaml.safe_load(saved(studio, "deck.yaml", "more.yaml"))["rules"] == {"size": None}


def test_prices_only_advise_on_written_costs_until_they_are_to_set_them(start, sheet):
    studio = start()
    assert studio("game_costs", file="cards.csv")["group"] == "estimate"
    studio("change_term", file="cards.csv", group="estimate", sentence={"kind": "point", "stat": "attack"})
    assert studio("game_standing", file="cards.csv")["flawed"] == 0
    studio("move_terms", file="cards.csv", group="cost")
    assert studio("game_standing", file="cards.csv")["flawed"] == 4
    studio("change_term", file="cards.csv", group="cost", sentence={"kind": "flat"})
    assert studio("game_standing", file="cards.csv")["flawed"] == 0


def test_the_fit_can_be_taken_as_the_start(start):
    rows = [(at % 5, at % 7, "Flying" if at % 3 == 0 else "") for at in range(40)]
    lines = (
        f"C{at},{1 + 2 * hit + life + 3 * bool(word)},{hit},{life},{word}\n"
        for at, (hit, life, word) in enumerate(rows)
    )
    write("cards.csv", "Name,Cost,Attack,Health,Keywords\n" + "".join(lines))
    studio = start()
    terms = studio("fit", file="cards.csv")["groups"][0]["terms"]
    studio("take_terms", file="cards.csv", group="estimate", formulas={it["name"]: it["formula"] for it in terms})
    shown = studio("game_costs", file="cards.csv")
    assert sorted((it["price"]["value"], it["kind"]) for it in sentences(shown).values()) == [
        *[("1", "flat"), ("1", "point"), ("2", "point"), ("3", "clause")]
    ]
    assert all(card["total"] == card["written"] for card in shown["cards"])


def test_what_is_renamed_keeps_its_comments_though_more_has_changed(start, sheet):
    head = "format: 1\nid: mine\nsources: [cards.csv]\nrules:\n"
    size = "  size:\n    count: copies\n    min: 2  # not fewer\n    max: 9  # not more\n"
    prices = "estimate:  # mine\n  base: 1  # the floor\n  attack: card.attack  # a point\n"
    write("game.yaml", f"{head}  twins: {{count: copies, per: card.name, max: 1}}\n{size}{prices}")
    studio = start()
    studio("switch_entry", file=sheet, group="rules", name="twins", is_on=False)
    studio("change_rule", file=sheet, name="size", sentence={"kind": "count", "least": number(3), "most": number(8)})
    studio("rename_entry", file=sheet, group="rules", name="size", wanted="length")
    studio("move_terms", file=sheet, group="cost")
    studio("rename_entry", file=sheet, group="cost", name="base", wanted="start")
    size = size.replace("size", "length").replace("2", "3").replace("9", "8")
    assert saved(studio, sheet) == head + size + prices.replace("estimate", "cost").replace("base", "start")
