import json
from fractions import Fraction

import jsonschema
import pytest

import deckwright
from deckwright import DeckwrightError
from deckwright.load.ruleset.reader import load_ruleset
from support import found, game, load, verdict, write

FIELDS = (
    "fields: {power: {type: integer}, kind: {enum: [fire, water]}, limit: {type: "
    "integer}}\nsections: {side: {}, maybe: {ignore: true}}\n"
)
DECK = """
    cards:
      - {name: A, power: 1, kind: fire, limit: 9, count: 3}
      - {name: B, power: 4, kind: fire, limit: 4, count: 2}
      - {name: C, kind: water}
    sections:
      side: [1 A]
      maybe: [50 B]
"""


@pytest.mark.parametrize(
    ("rule", "total", "lines"),
    [
        ("count: copies, max: 7", 7, []),
        ("count: copies, max: 6", 7, [6]),
        ("count: copies, in: main, min: 7", 6, [1]),
        ("count: copies, in: [side], min: 2", 1, [6]),
        ("count: names, max: 2", 3, [4]),
        ("count: copies, where: card.kind == 'water'", 1, []),
        ("sum: card.power, max: 12", 12, []),
        ("sum: card.power, max: 23 / 2", 12, [6]),
        ("sum: card.power, once_per_name: true", 5, []),
        ("sum: copies * copies, once_per_name: true", 21, []),
        ("count: copies, per: card.name, max: 3", None, [6]),
        ("count: copies, per: card.kind, max: card.limit", None, [3]),
        ("count: copies, per: card.power, min: 2", None, []),
        ("count: copies, max: 0, when: len(deck.side) > 1", None, []),
        ("count: copies, max: null", 7, []),
        ("each: card.kind == 'fire'", None, [4]),
        ("each: card.kind == 'fire', in: [side]", None, []),
        ("check: len(deck.main) == 5", None, [1]),
        ("check: 'any(c.power == 4 for c in deck.main)'", None, []),
    ],
)
def test_rule_forms(rule, total, lines):
    result = verdict(DECK, game=game(f"{FIELDS}rules: {{r: {{{rule}}}}}"))
    assert found(result) == [("r", line) for line in lines]
    assert result.totals.get("r") == total


def test_only_card_rules_apply_to_a_pool():
    rules = """rules:
      card: {each: card.kind == 'fire'}
      placed: {each: card.kind == 'fire', in: [main]}
      relative: {each: card.kind == first}
      size: {count: copies, max: 1}\ndeck_values:\n  first: deck.main[0].kind"""
    assert found(verdict(DECK, game=game(FIELDS + rules), as_pool=True)) == [("card", 4)]


def test_a_null_operand_is_one_finding_that_suggests_a_default():
    rules = "cost: card.power * 2\nrules: {a: {each: card.cost > 0}, b: {sum: card.cost, min: 99}}"
    (finding,) = verdict(DECK, game=game(FIELDS + rules)).findings
    assert (finding.rule, finding.line, finding.card) == ("formula-error", 4, "C")
    assert "default" in finding.hint


def test_messages_fill_their_slots_and_nothing_else():
    rule = "rules: {r: {each: card.kind != 'water', message: '{card} is {actual} {card.__class__}', severity: warning}}"
    result = verdict(DECK, game=game(FIELDS + rule))
    assert result.legal
    assert result.findings[0].message == "C is water {card.__class__}"


def test_without_a_formula_the_cost_is_the_files_own():
    file = write("deck.yaml", "- {name: A, cost: 1.5, count: 3}\n- {name: B, cost: X}\n- {name: C}")
    report = deckwright.deck_costs(file, game=game("rules: {total: {sum: card.cost}}"))
    assert [card.cost for card in report.cards] == [Fraction(3, 2), "X", None]
    assert report.total == deckwright.validate_deck(file, game="game.yaml").totals["total"] == Fraction(9, 2)


def test_a_cost_that_picks_its_field_is_not_shared_between_cards():
    ruleset = game("settings: {stat: power}\nfields: {power: {type: integer}}\ncost: card[stat]")
    report = deckwright.deck_costs(write("deck.yaml", "[{power: 1}, {power: 2}]"), game=ruleset)
    assert [card.cost for card in report.cards] == [1, 2]


def test_extends_merges_at_every_depth_and_null_drops():
    game("extends: dice-duel\nsettings: {max_health: null, max_cards: 1}\ncost: {health: null}", "rules/base.yaml")
    house = game(
        "extends: rules/base.yaml\nfields: {earth: {maximum: 3}}\nrules: {no-free-cards: null, power: {max: 4}}"
    )
    result = verdict("- {earth: 3, fire: 4, water: 6, health: 40}\n- {earth: 4, fire: 6, water: 6}", game=house)
    assert found(result) == [("power", 1), ("deck-size", 2), ("invalid-field", 2)]


def test_a_single_cost_formula_replaces_the_inherited_terms():
    assert (
        deckwright.card_cost(game("extends: dice-duel\ncost: card.earth"), {"earth": 2, "fire": 3, "water": 1}).cost
        == 2
    )
    assert deckwright.card_cost(game("extends: fighter\ncost: {x: 5}"), {"max_copies": 1}).cost == 5


def test_a_fields_type_decides_what_a_scalar_means():
    ruleset = game("fields: {code: {enum: [no, True, '010']}, clock: {type: string}, size: {type: integer}}")
    fields = load("- {name: No, id: 007, code: no, clock: 1:30, size: 010}", game=ruleset).entries[0].card.fields
    assert fields == {"name": "No", "id": "007", "code": "no", "clock": "1:30", "size": 10}


@pytest.mark.parametrize("notation", ["brackets", "distance"])
def test_a_numeric_schema_bounds_each_number_of_a_notation(notation):
    ruleset = game(f"fields: {{n: {{type: integer, maximum: 4, notation: {notation}}}}}")
    good, bad = ("[4 / 1]", "[1 / 5]") if notation == "brackets" else ("within 4", "at least 5")
    assert found(verdict(f"- n: {good}\n- n: {bad}", game=ruleset)) == [("invalid-field", 2)]


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("feilds: {}", 3, '"fields"'),
        ("fields:\n  a: {type: integer, minimun: 1}", 4, '"minimum"'),
        ("fields:\n  a: {type: intger}", 4, '"integer"'),
        ("fields:\n  a: integer", 4, "{type: integer}"),
        ("fields:\n  a: {$ref: 'http://example.invalid'}", 4, "not supported"),
        ("fields:\n  a: {type: integer, maximum: 2, default: 3}", 4, "most allowed is 2"),
        ("fields:\n  a: {pattern: '('}", 4, "pattern"),
        ("fields:\n  a: {pattern: '(?=a)'}", 4, "look-around"),
        ("fields:\n  a: {type: string, maximum: 5}", 4, "nothing on text"),
        ("fields:\n  a: {type: object, enum: [{b: 1}]}", 4, "on a mapping"),
        ("fields:\n  a: {minLength: -1}", 4, "0 or more"),
        ("settings: {most: 1}\nfields:\n  a: {maximum: $mots}", 5, '"most"'),
        ("settings:\n  strict: no", 4, "true or false"),
        ("fields: {attack: {}}\nrequired: [atack]", 4, '"attack"'),
        ("fields: {attack: {}}\ncost: card.atack", 4, '"attack"'),
        ("fields: {attack: {}}\ncost: attack", 4, "card.attack"),
        ("fields: {attack: {}}\nrules:\n  r: {check: 'all(c.atack for c in deck.main)'}", 5, '"attack"'),
        ("fields: {kind: {enum: [water]}}\nrules:\n  r: {each: card.kind == 'watr'}", 5, '"water"'),
        ("rules:\n  r: {count: copies, in: [side]}", 4, "no section called side"),
        ("rules:\n  r: {count: copies, max: card.cost}", 4, "`per`"),
        ("rules:\n  r: {max: 3}", 4, "each, count, sum or check"),
        ("rules:\n  r: {each: card.cost, max: 3}", 4, "does not go with"),
        ("rules:\n  r: {sum: max(card.cost, 1), max: 3}", 4, "quotes"),
        ("rules:\n  r: {each: card.cost in [1, 2]}", 4, "quotes"),
        ("rules:\n  r: {each: card.cost = 1}", 4, "=="),
        ("cost: card.cost + 1", 3, "its own result"),
        ("values:\n  a: card.nope\n  b: card.a\nrules: {r: {each: card.b}}", 4, "nope"),
        ("extends: dice-dule", 3, '"dice-duel"'),
        ("extends: game.yaml", 3, "circle"),
        ("extends: dice-duel\nsettings:\n  max_powr: 20", 5, '"max_power"'),
        ("extends: dice-duel\nrules:\n  powr: null", 5, '"power"'),
        ("print:\n  palette:\n    fire: #ff0000", 5, "comment"),
        ("fields:\n  a: {type: integer, required: true}", 4, "beside `fields`"),
        ("fields:\n  a: {type: integer, min: 1}", 4, '"minimum"'),
        ("fields:\n  count: {maximum: 2}", 4, "only aliases"),
        ("fields: {r: {enum: [rare]}}\nsettings: {price: {rar: 9}}\ncost: price[card.r]", 5, '"rare"'),
        ("extends: warframe\nsettings:\n  credits: {comon: 5}", 5, '"common"'),
        ("rules:\n  r: {check: len(deck) > 9}", 4, "deck.main"),
        ("rules:\n  r:\n    count: copies\n    max: 1,000", 6, "comma"),
        ("rules:\n  r: {count: copies, min: 9, max: 3}", 4, "below"),
        ("rules:\n  r: {check: true, message: '{cards}'}", 4, '"card"'),
        ("rules: {}\nrules: {}", 4, "twice"),
    ],
)
def test_a_broken_ruleset_is_reported_once_at_its_line(body, line, words):
    with pytest.raises(DeckwrightError) as caught:
        load_ruleset(game(body))
    (finding,) = caught.value.findings
    assert (finding.file, finding.line) == ("game.yaml", line)
    assert words in str(finding)
    assert not isinstance(caught.value, deckwright.CardsError)


def test_every_fault_of_a_ruleset_is_reported_in_one_run():
    with pytest.raises(DeckwrightError) as caught:
        load_ruleset(game("fields:\n  a: {minimun: 1}\ncost: card.b\nrules:\n  r: {count: copys}\n  s: {check: nope}"))
    assert [finding.line for finding in caught.value.findings] == [4, 5, 7, 8]


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("max_powr", 1, '"max_power"'),
        ("max_power", "lots", "whole number"),
        ("heart_cost", "two", "a number"),
        ("beats.fier", "x", '"fire"'),
        ("max_health", 2, "default"),
    ],
)
def test_a_bad_setting_is_refused(name, value, words):
    with pytest.raises(DeckwrightError, match=words):
        load_ruleset("dice-duel", {name: value})


@pytest.mark.parametrize(
    ("schema", "values"),
    [
        ({"type": "object", "additionalProperties": {"type": "integer"}, "required": ["a"]}, [{"a": 1}, {"b": 1}]),
        (
            {"properties": {"a": {}}, "propertyNames": {"maxLength": 3}, "additionalProperties": False},
            [{"a": 1}, {"z": 1}],
        ),
        ({"additionalProperties": False}, [{"z": 1}]),
        ({"type": ["integer", "string"], "allOf": [{"minimum": 3}]}, ["X", 2, 3]),
        ({"type": ["integer", "string"], "not": {"minimum": 3}}, ["X", 2, 3]),
        (
            {"type": "object", "oneOf": [{"required": ["a"]}, {"required": ["b"]}]},
            [{"a": 1}, {"a": 1, "b": 1}, {"c": 1}],
        ),
        ({"enum": [1, 2, 9], "maximum": 5}, [1, 3, 9]),
        ({"type": "array", "uniqueItems": True}, [[1, 2], [1, 1], [1, True], [{"a": 1, "b": 2}, {"b": 2, "a": 1}]]),
    ],
)
def test_a_field_means_what_it_does_in_json_schema_and_so_does_the_published_one(schema, values):
    ruleset = game(f"fields: {json.dumps({'f': schema})}")
    published = jsonschema.Draft202012Validator(deckwright.game_schema(ruleset))
    for value in values:
        deck, expected = {"cards": [{"f": value}]}, jsonschema.Draft202012Validator(schema).is_valid(value)
        assert (verdict(json.dumps(deck), game=ruleset).legal, published.is_valid(deck)) == (expected, expected), value


def test_numerals_in_a_text_field_are_one_finding_about_the_field():
    (finding,) = verdict("- a: 1\n- a: 2", game=game("fields: {a: {type: string}}\ncost: card.a + 1")).findings
    assert (finding.rule, "type: integer" in finding.hint) == ("formula-error", True)


def test_a_number_in_quotes_is_a_number_unless_it_is_matched_with_text():
    rules = """
        settings: {size: "2", rates: {hit: "1.5"}, top: "9", code: "007"}
        fields: {rank: {type: string}, hit: {type: integer}}
        cost: card.hit * rates.hit
        rules: {size: {check: len(deck.main) == size}, ranks: {each: card.rank == top}}
    """
    assert load_ruleset(game(rules)).settings == {
        "size": 2,
        "rates": {"hit": Fraction(3, 2)},
        "top": "9",
        "code": "007",
    }
    assert verdict("name,rank,hit,count\nA,9,2,2", "deck.csv", game="game.yaml").findings == []
    assert deckwright.deck_costs("deck.csv", game="game.yaml", settings={"rates.hit": 3}).total == 12
