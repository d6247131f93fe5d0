"""For every effect, the printed words, the board and the match say the same."""

from pathlib import Path

import jsonschema
import pytest
import yaml

import deckwright
from deckwright.games.fighter import ENGINE
from deckwright.games.fighter.cards import read_card
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from games.fighter.scene import (
    LEAP,
    LIGHT,
    RULESET,
    card,
    do,
    health,
    places,
    start,
    trigger,
)
from support import DECKS, game, printed_words, write

# What is written, its words on the face and on the board,
# and then Ann's and Bob's spaces and health, from (4, 8) and (50, 100).
EFFECTS = [
    ("push", "Push", "push the foe 1", (4, 9, 50, 95)),
    ("push 2", "Push 2", "push the foe 2", (4, 10, 50, 95)),
    ("pull", "Pull", "pull the foe 1", (4, 7, 50, 95)),
    ("Pull 2 spaces", "Pull 2", "pull the foe 2", (4, 6, 50, 95)),
    ("forward", "Forward", "move forward 1", (5, 8, 50, 95)),
    ("forward [3 / 2 / 1]", "Forward [3 / 2 / 1]", "move forward 3/2/1", (7, 8, 50, 95)),
    ("backward", "Backward", "move backward 1", (3, 8, 50, 95)),
    ("backward 2", "Backward 2", "move backward 2", (2, 8, 50, 95)),
    ("heal 7 HP", "Heal 7 HP", "heal yourself 7 HP", (4, 8, 57, 95)),
    ("heal", "Heal 1 HP", "heal yourself 1 HP", (4, 8, 51, 95)),
    ("+3 strength", "+3 strength", "+3 strength", (4, 8, 50, 92)),
    ("damage +[4/2/1]", "+[4 / 2 / 1] strength", "+4/2/1 strength", (4, 8, 50, 91)),
    ("aerial", "Aerial", "jump into the air", (4, 8, 50, 95)),
]
ATTACK = "range: within 4, strength: 5"


def typed(fields, rules="fighter"):
    """A card as a designer writes it, in deck.yaml, and as a match gets it."""
    write("deck.yaml", f"game: {rules}\ncards: [{{name: Mid Move, max_copies: 50, count: 50, {fields}}}]")
    return setup_for([Loader().deck("deck.yaml")]).sides[0].pieces[0]


def face():
    assert deckwright.render_cards("deck.yaml", "card.html", unique=True).findings == []
    return printed_words("card.html")


def board(match):
    return "\n".join("".join(text for text, _ in line) for line in ENGINE.board(match.view(0)))


def test_every_effect_of_the_ruleset_is_in_the_table():
    verbs = {read_card(typed(f"effects: ['{written}']")).effects[0].verb for written, *_ in EFFECTS}
    assert verbs == set(RULESET.spec.fields["effects"].items.enum)


@pytest.mark.parametrize(("written", "printed", "shown", "after"), EFFECTS)
@pytest.mark.parametrize(("field", "heading"), [("effects", ""), ("aerial_effects", "In the air: ")])
def test_words_and_match_agree(field, heading, written, printed, shown, after):
    move = typed(f"{ATTACK}, {field}: ['{written}']")
    assert f"5 {heading}{printed} attack" in face()
    for in_air in (False, True):
        match = start(move, spaces=(4, 8), hp=(50, 100), stage_spaces=12)
        match.players[0].in_air = in_air
        assert f"hits the foe for 5; range within 4; {heading.lower()}{shown}  (now" in board(match)
        do(match, "play 1")
        happens = in_air or not heading
        assert (*places(match), *health(match)) == (after if happens else (4, 8, 50, 95))
        assert match.players[0].in_air == (in_air or (happens and written == "aerial"))


@pytest.mark.parametrize("height", RULESET.spec.fields["blocks"].items.enum)
def test_a_trigger_blocks_the_height_that_it_prints_and_no_other(height):
    guard = typed(f"trigger: true, blocks: [{height}]")
    assert f"Blocks {height} trigger" in face()
    assert f"blocks {height} attacks" in board(start(guard))
    for attack in ("high", "mid", "low", "aerial"):
        lines = ["play 1", "play 1 mid"] if attack == "aerial" else [f"play 2 {attack}"]
        match = do(start(LEAP, LIGHT, face_down=[guard]), *lines, "fire 1")
        assert health(match)[1] == (100 if attack == height else 90)


@pytest.mark.parametrize(("hp", "space"), [(41, 5), (40, 4), (11, 4), (10, 3)])
def test_an_effects_number_goes_by_the_opponents_bracket_before_the_hit(hp, space):
    shove = typed(f"{ATTACK}, effects: ['push [2 / 1 / 0]']")
    assert places(do(start(shove, hp=(5, hp), spaces=(2, 3)), "play 1")) == (2, space)


@pytest.mark.parametrize(
    ("effect", "after"), [("push 9", (2, 5)), ("pull 9", (2, 3)), ("forward 9", (3, 4)), ("backward 9", (1, 4))]
)
def test_a_pawn_goes_as_far_as_it_has_room(effect, after):
    move = typed(f"effects: [{effect}]")
    assert places(do(start(move), "play 1")) == after
    assert places(do(start(move, spaces=(4, 2)), "play 1")) == tuple(6 - space for space in after)


def test_healing_stops_at_full_health():
    assert health(do(start(typed("effects: [heal 5]"), hp=(98, 50)), "play 1")) == (100, 50)


def test_strength_on_a_move_is_for_the_next_attack_alone():
    focus = typed("effects: [+3 strength]")
    assert "+3 strength on your next attack" in face()
    match = do(start(focus, LIGHT, LIGHT), "play 1", "end", "end")
    assert match.describe(("play", 1, "low")).endswith("13 damage")
    assert [health(do(match, "play 1 low"))[1] for _ in range(2)] == [87, 77]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        (ATTACK, "Mid Move hits Bob for 5 (mid), leaving 95."),
        ("range: 1, strength: 5", "Mid Move is out of range: the distance is 4, not exactly 1."),
        ("range: 1, effects: [pull]", "The pull does nothing: it is out of range."),
        ("effects: [push]", "Bob has no room to move backward: the stage ends."),
        ("effects: [forward 3, pull]", "Bob has no room to move forward: the other pawn is in the way."),
        ("effects: ['pull [0 / 1 / 2]']", "The pull does nothing: it is 0 in bracket 1."),
        ("effects: [heal 5]", "The heal does nothing: Ann has full health."),
        ("effects: [aerial, aerial]", "Ann is already in the air."),
        ("aerial_effects: [pull]", "The aerial effects do nothing: Ann is on the ground."),
        (
            f"{ATTACK}, effects: [aerial], aerial_effects: [+3 strength]",
            "The extra strength does nothing: Ann attacked from the ground.",
        ),
    ],
)
def test_the_log_gives_the_height_and_why_nothing_happened(fields, told):
    assert told in do(start(typed(fields), spaces=(1, 5)), "play 1").events()


def test_the_log_says_why_a_block_fails():
    match = do(start(LEAP, card("Grab", 7), face_down=[trigger("aerial")]), "play 1", "play 1", "fire 1")
    assert "Bob fires Secret, which does not block Grab: it has no height." in match.events()


@pytest.mark.parametrize("ending", ["yaml", "json", "csv"])
def test_effects_survive_a_save_and_an_editor_accepts_them(ending):
    move = typed(f"effects: {[written for written, *_ in EFFECTS]}, aerial_effects: [{{heal: 2}}]")
    assert jsonschema.Draft202012Validator(deckwright.game_schema("fighter")).is_valid(
        yaml.safe_load(Path("deck.yaml").read_text("utf-8"))
    )
    deckwright.convert_deck("deck.yaml", f"saved.{ending}")
    assert Loader("fighter").deck(f"saved.{ending}").entries[0].card.fields == move.fields


def test_house_rules_still_decide_which_effects_there_are():
    rules = game("extends: fighter\nfields: {effects: {items: {enum: [pull, stun 2, damage]}}}")
    move = typed("effects: [stun 2, damage, pull 2]", rules)
    assert "Stun 2, Damage, Pull 2" in face()
    assert "A match cannot carry out the effect stun 2." in do(start(move), "play 1").events()
    for effect in ("push 2", "{push: 2}", "heal"):
        with pytest.raises(deckwright.CardsError):
            typed(f"effects: [{effect}]", rules)


def test_a_copy_of_the_ruleset_from_before_these_effects_and_settings_plays_and_prints():
    rules = yaml.safe_load((DECKS.parent / "rulesets" / "fighter.yaml").read_text("utf-8"))
    del rules["settings"]["first_turn_actions"], rules["setting_types"]["first_turn_actions"]
    for field in ("effects", "aerial_effects"):
        rules["fields"][field]["items"] = {"enum": ["push", "pull", "forward", "backward", "aerial"]}
    typed(f"{ATTACK}, effects: [push]", write("copy.yaml", yaml.safe_dump(rules)))
    assert "5 Push attack" in face()
    assert deckwright.simulate_matches(["deck.yaml"] * 2, games=2).matches[0].draws == 0
