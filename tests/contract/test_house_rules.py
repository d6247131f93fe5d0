"""House rules written for the first release still open, whatever the built-in games have gained since."""

from pathlib import Path

import pytest
import yaml

import deckwright
from deckwright.load.ruleset.reader import load_ruleset

BUILT_IN = Path(__file__).with_name("format-1") / "built-in"
FIRST_RELEASE = "as first released"


def house(game, body, name="house.yaml"):
    Path(name).write_text(f"format: 1\nid: {Path(name).stem}\nextends: {game}\n{body}\n")
    return name


def own_setting(name, value):
    return f"settings: {{{name}: {value}}}\nrules: {{mine: {{check: {name} != null}}}}"


@pytest.mark.parametrize(
    ("game", "body"),
    [
        ("warframe", "choices: {cephalon: {enum: [Suda, Simaris], default: Suda}}\ndeck_values: {cephalons: 2}"),
        ("warframe", "settings: {statuses: {Blind: {turns: 2}, Spore: {turns: 1}}}"),
        ("warframe", "abilities: {sacrifice: {text: 'Pay {amount}.', fields: {amount: {type: integer}}}}"),
        ("warframe", "abilities: {extra-damage: {fields: {to: {enum: [ally, allies, self]}}}}"),
        ("warframe", own_setting("cephalons", 7)),
        ("energy-clash", own_setting("max_hand", "plenty")),
        ("fighter", own_setting("first_turn_actions", "[move, block]")),
        ("spellcasters", "deck_values: {classes_without_summons: 1}"),
    ],
)
def test_they_open_and_play(game, body):
    rules, deck = house(game, body), BUILT_IN / game / "deck.yaml"
    assert FIRST_RELEASE in load_ruleset(rules).notes[0]
    assert deckwright.validate_deck(deck, game=rules).findings == []
    assert deckwright.simulate_matches([deck, deck], games=1, game=rules).matches[0].games == 1


def test_a_field_that_only_a_later_rule_reads_can_be_dropped():
    house("spellcasters", "fields: {effects: null}", "base.yaml")
    ruleset = load_ruleset(house("base.yaml", ""))
    assert "effects" not in ruleset.fields
    assert "no-summons" in ruleset.notes[0]


def test_a_choice_of_their_own_has_no_default_but_theirs():
    choice = load_ruleset(house("warframe", "choices: {cephalon: {enum: [Suda, Simaris]}}")).spec.choices["cephalon"]
    assert (choice.enum, choice.default) == (["Suda", "Simaris"], None)


def test_a_rule_of_their_own_is_not_softened_by_a_later_namesake():
    rules = house("spellcasters", "rules: {no-summons: {count: copies, max: 0}}")
    verdict = deckwright.validate_deck(BUILT_IN / "spellcasters" / "deck.yaml", game=rules)
    assert [(each.rule, each.severity) for each in verdict.findings] == [("no-summons", "error")]


def test_a_match_does_not_take_their_verbs_and_keys_for_later_ones():
    verbs = "{kill: {text: 'Taunt {who}.', fields: {who: {type: string}}}, damage: {fields: {only: {type: integer}}}}"
    rules = house("warframe", f"settings: {{deck_size: 1}}\nabilities: {verbs}")
    card = {"name": "A", "id": "a", "class": "Attacker", "faction": "Tenno", "health_type": "Tenno", "rarity": "free"}
    card |= {
        "health": 10_000,
        "on_turn": [{"do": "kill", "who": "x"}, {"do": "damage", "types": {"Tau": 1}, "only": 2}],
    }
    deck = {"game": rules, "choices": {"school": "Vazarin", "syndicate": "New Loka"}, "cards": [card]}
    Path("deck.yaml").write_text(yaml.safe_dump(deck))
    # Nothing but a kill could get through so much health before the last turn.
    match = deckwright.simulate_matches(["deck.yaml"] * 2, games=1, log="log.txt").matches[0]
    assert match.draws == 1
    assert "kill" not in Path("log.txt").read_text()


@pytest.mark.parametrize(
    ("game", "body"),
    [
        ("warframe", "settings: {statuses: {Haste: {turns: 3}}}\nchoices: {cephalon: {default: Cy}}"),
        ("warframe", "choices: {cephalon: {enum: [none, Cy]}}\nfields: {health: {type: integer, maximum: 900}}"),
        ("spellcasters", "rules: {no-summons: {count: copies}}\nsettings: {classes_without_summons: []}"),
    ],
)
def test_changes_to_what_came_later_extend_the_game_of_today(game, body):
    ruleset = load_ruleset(house(game, body))
    assert ruleset.notes == []
    assert ruleset.settings.keys() == load_ruleset(game).settings.keys()


def test_what_fits_neither_is_reported_against_the_game_of_today():
    with pytest.raises(deckwright.DeckwrightError) as caught:
        load_ruleset(house("warframe", "settings: {turn_order: round}"))
    assert [(each.line, each.hint) for each in caught.value.findings] == [(4, 'Did you mean "rounds"?')]
