"""Rulesets of earlier releases mean what they did, as they are or after `upgrade`."""

import json
import shutil
from pathlib import Path

import pytest

import deckwright
import released
from deckwright.load.ruleset.reader import load_ruleset
from released import BUILT_IN
from support import ROOT

# What each release's own code made of the ruleset of each seed; null where it refused it.
RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
LATEST = {seed: second or first for seed, (first, second) in enumerate(zip(*RELEASED.values(), strict=True))}


@pytest.mark.parametrize("seed", [seed for seed in LATEST if LATEST[seed]])
def test_generated_rulesets_give_the_verdicts_and_costs_that_they_did(seed):
    deck = released.generate(seed)
    before, said = released.results(deck)
    assert before == LATEST[seed] or "deckwright upgrade" in said
    if deckwright.upgrade_files("house.yaml").files:
        assert deckwright.upgrade_files("house.yaml").files == []
    assert released.results(deck)[0] == LATEST[seed]


def house(game, body, name="house.yaml"):
    Path(name).write_text(f"format: 1\nid: {Path(name).stem}\nextends: {game}\n{body}\n", "utf-8")
    return name


def upgraded(name):
    with pytest.raises(deckwright.DeckwrightError, match=f"deckwright upgrade {name}"):
        load_ruleset(name)
    deckwright.upgrade_files(name)
    return name


def own_setting(name, value):
    return f"settings: {{{name}: {value}}}\nrules: {{mine: {{check: {name} != null}}}}"


@pytest.mark.parametrize(
    ("game", "body"),
    [
        ("warframe", "choices: {cephalon: {enum: [Suda, Simaris], default: Suda}}\ndeck_values: {cephalons: 2}"),
        ("warframe", "settings: {statuses: {Blind: {turns: 2}, Spore: {turns: 1}}}"),
        ("warframe", "abilities: {extra-damage: {fields: {to: {enum: [ally, allies, self]}}}}"),
        ("spellcasters", "deck_values: {classes_without_summons: 1}"),
    ],
)
def test_they_open_and_play(game, body):
    rules, deck = upgraded(house(game, body)), BUILT_IN / game / "deck.yaml"
    assert deckwright.validate_deck(deck, game=rules).findings == []
    assert deckwright.simulate_matches([deck, deck], games=1, game=rules).matches[0].games == 1


def test_plain_turns_move_to_rounds_and_only_their_matches_wait_for_that():
    rules, deck = house("warframe", "settings: {turn_order: turns}"), BUILT_IN / "warframe" / "deck.yaml"
    shutil.copy(ROOT / "rulesets" / "first-release" / "warframe.yaml", "first.yaml")
    for name in rules, house("first.yaml", "", "old.yaml"):
        assert deckwright.validate_deck(deck, game=name).findings == []
        with pytest.raises(deckwright.DeckwrightError, match=f"deckwright upgrade {name}"):
            deckwright.simulate_matches([deck, deck], games=1, game=name)
        deckwright.upgrade_files(name)
        deckwright.simulate_matches([deck, deck], games=1, game=name, log="story.txt", force=True)
        assert "Round 2: " in Path("story.txt").read_text("utf-8")


def test_a_setting_that_decides_verdicts_is_left_to_its_owner():
    rules = house("warframe", "settings: {turn_order: turns}\nrules: {mine: {check: turn_order == 'turns'}}")
    report = deckwright.upgrade_files(rules)
    assert (report.files, "change it yourself" in report.notes[0]) == ([], True)


def test_a_field_that_only_a_later_rule_reads_can_be_dropped():
    house("spellcasters", "fields: {effects: null}", "base.yaml")
    ruleset = load_ruleset(upgraded(house("base.yaml", "")))
    assert "effects" not in ruleset.fields


def test_a_choice_of_their_own_has_no_default_but_theirs():
    rules = upgraded(house("warframe", "choices: {cephalon: {enum: [Suda, Simaris]}}"))
    choice = load_ruleset(rules).spec.choices["cephalon"]
    assert (choice.enum, choice.default) == (["Suda", "Simaris"], None)


def test_a_rule_of_their_own_is_not_softened_by_a_later_namesake():
    rules = upgraded(house("spellcasters", "rules: {no-summons: {count: copies, max: 0}}"))
    verdict = deckwright.validate_deck(BUILT_IN / "spellcasters" / "deck.yaml", game=rules)
    assert [(each.rule, each.severity) for each in verdict.findings] == [("no-summons", "error")]


@pytest.mark.parametrize(
    ("game", "body", "name"),
    [
        ("warframe", "abilities: {kill: {text: 'Taunt {who}.', fields: {who: {type: string}}}}", "abilities.kill"),
        ("warframe", "abilities: {damage: {fields: {only: {type: integer}}}}", "abilities.damage.fields.only"),
        ("energy-clash", own_setting("max_hand", "plenty"), "settings.max_hand"),
    ],
)
def test_a_match_does_not_take_their_names_for_later_ones(game, body, name):
    rules, deck = house(game, body), BUILT_IN / game / "deck.yaml"
    assert f"take its {name} for" in deckwright.upgrade_files(rules).steps[-1].change
    assert deckwright.validate_deck(deck, game=rules).findings == []
    with pytest.raises(deckwright.DeckwrightError, match="no match engine"):
        deckwright.simulate_matches([deck, deck], games=1, game=rules)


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
    assert deckwright.upgrade_files("house.yaml").files == []
    assert ruleset.settings.keys() == load_ruleset(game).settings.keys()


def test_what_fits_neither_is_reported_against_the_game_of_today():
    with pytest.raises(deckwright.DeckwrightError) as caught:
        load_ruleset(house("warframe", "settings: {turn_order: round}"))
    assert [(each.line, each.hint) for each in caught.value.findings] == [(4, 'Did you mean "rounds"?')]


def test_a_misspelling_is_an_error_and_no_older_game(run):
    outcome = run("validate iron-column --strict -g", house("warframe", "settings: {statuses: {Hast: {turns: 3}}}"))
    assert outcome.status == 2
    assert all(words in outcome.err for words in ("house.yaml:4:23", 'Did you mean "Haste"?'))
