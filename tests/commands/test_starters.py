"""A first minute with no checkout: starters by name, and `play` with no decks."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import deckwright
from deckwright.jobs import build
from support import DECKS, STARTERS, faces, game, write

OWN_DECK = "game: dice-duel\nname: Mine\ncards: [{name: Own Card, earth: 2, fire: 3, water: 1}]"


def test_games_lists_every_starter_and_each_name_stands_for_its_file():
    listed = [(each, name) for each in deckwright.list_games() for name in deckwright.describe_game(each).starters]
    assert listed == [(path.parent.name, path.stem) for path in STARTERS]
    assert len({path.stem for path in STARTERS}) == len(STARTERS)
    for path in STARTERS:
        by_name, by_file = deckwright.validate_deck(path.stem), deckwright.validate_deck(path)
        assert (by_name.file, by_name.legal, by_name.totals) == (path.stem, True, by_file.totals)


def test_the_command_lists_them_and_so_do_house_rules(run):
    assert "ember-pack, tide-and-thorn" in run("games dice-duel").out
    (house,) = json.loads(run("games --format json", game("extends: fighter")).out)["games"]
    assert house["starters"] == ["keep-away", "rushdown"]
    assert deckwright.describe_game(game()).starters == []


@pytest.mark.parametrize(
    "line",
    [
        "play ember-pack tide-and-thorn --players bot,bot",
        "simulate rushdown keep-away --games 2 --jobs 1",
        "cost 'Storm Front'",
        "stats rushdown",
        "fix rushdown --set deck_size=52 -o fixed.yaml",
        "build --game dice-duel --against ember-pack",
        "render ember-pack --changed-since tide-and-thorn",
    ],
)
def test_every_command_takes_a_name(run, line, monkeypatch):
    monkeypatch.setattr(build, "_EXACT_EVALUATIONS", 2)
    assert run(line).status == 0


def test_output_goes_to_the_working_folder_and_a_folder_of_that_name_hides_nothing(run):
    Path("ember-pack").mkdir()
    assert run("render ember-pack").status == 0
    assert "Cinder Fox" in faces("ember-pack.html")
    assert not list(DECKS.rglob("*.html"))


def test_a_copy_of_a_starter_holds_its_own_cards():
    deckwright.convert_deck("rushdown", "mine.yaml")
    assert "pool" not in Path("mine.yaml").read_text("utf-8")
    assert deckwright.validate_deck("mine.yaml").legal


def test_a_file_of_that_name_comes_first_and_a_namesake_is_pointed_out():
    write("ember-pack.yaml", OWN_DECK)
    assert "write ember-pack.yaml" in deckwright.validate_deck("ember-pack").notes[0]
    write("ember-pack", "cards:\n- {name: Own Card, earth: 2, fire: 3, water: 1}")
    assert [card.name for card in deckwright.deck_costs("ember-pack", game="dice-duel").cards] == ["Own Card"]


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("ember-pak", "Did you mean the starter ember-pack?"),
        ("rushdown.yaml", "Did you mean the starter rushdown?"),
        ("slow-burns.yml", "Did you mean slow-burns.yaml?"),
        ("slow-burns", "Did you mean slow-burns.yaml?"),
        ("elsewhere/rushdown", "There is no such file.\n"),
    ],
)
def test_a_misspelt_name(run, name, hint):
    write("slow-burns.yaml", OWN_DECK)
    result = run("cost", name)
    assert (result.status, hint in result.err) == (2, True)


@pytest.mark.parametrize("name", deckwright.list_games())
def test_a_game_starts_with_no_decks_and_its_seed_repeats_it(run, name):
    result = run(f"play --game {name} --players bot,bot --seed 2")
    assert (result.status, "wins." in result.out) == (0, True)
    assert run(f"play --game {name} --players bot,bot --seed 2").both == result.both


def test_energy_clash_deals_cards_of_every_type_and_cost_from_no_deck(run):
    result = run("play --game energy-clash --seed 1 --set starting_hand=200 --set max_cards=3")
    hand = re.findall(r"\((\w+)\)  attack (\d+), life (\d+), costs (\d+)", result.out)
    assert {kind for kind, *_ in hand} == {"fire", "water", "wind", "life", "death", "neutral"}
    assert {int(cost) for *_, cost in hand} == set(range(1, 10))
    assert all(int(cost) == 1 + (int(life) - 10) / 2 + int(attack) - 5 for _, attack, life, cost in hand)


def test_one_deck_meets_another_starter_and_house_rules_get_legal_decks(run):
    assert "Rushdown plays against Keep Away." in run("play rushdown").err
    assert "Mine plays against" in run("play", write("mine.yaml", OWN_DECK)).err
    assert (
        "You: Player 1, 100 HP (bracket 1), 5 in hand, 15 in deck"
        in run("play --game fighter --set deck_size=20 --seed 1").out
    )


def test_play_with_nothing_says_what_to_name(run):
    result = run("play")
    assert (result.status, "--game with dice-duel" in result.err) == (2, True)


def on_a_terminal(line, **environment):
    """What the real program sends to one."""
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    command = [sys.executable, "-m", "deckwright", *line.split()]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=terminal, env=plain | environment) as process:
        os.close(terminal)
        sent = b""
        while b"--seed" not in sent:
            sent += os.read(screen, 4096)
    os.close(screen)
    assert process.returncode == 0
    return sent


@pytest.mark.parametrize(
    ("environment", "kinds"),
    [
        ({"TERM": "xterm"}, set()),
        ({"TERM": "xterm-256color"}, {b"5"}),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, {b"2"}),
    ],
)
def test_play_sends_only_the_colours_that_the_terminal_has(environment, kinds):
    sent = on_a_terminal("play storm-front deep-roots --seed 1", **environment)
    assert set(re.findall(rb"\x1b\[38;(\d)", sent)) == kinds
    assert re.search(rb"\x1b\[[39][0-9;]+m[A-Z][\w ]+ \((?:fire|wind|water|life|death|neutral)\)", sent)


def test_play_on_a_cp1252_console():
    deck = write("deck.yaml", "game: energy-clash\ncards: [{name: Señor 火, type: fire, life: 10, attack: 5}]")
    sent = on_a_terminal(f"play {deck} {deck} --seed 1", PYTHONIOENCODING="cp1252", TERM="xterm")
    assert "Señor \\u706b (fire)" in sent.decode("cp1252")
