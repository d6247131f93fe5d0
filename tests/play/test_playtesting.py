import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import Client

import deckwright
from deckwright.jobs import build
from deckwright.jobs.simulate import setup_for
from deckwright.play.results import wilson_interval
from support import DECKS, game, load, sends_ctrl_c, write

EMBER, TIDE, BROKEN = (DECKS / "dice-duel" / f"{name}.yaml" for name in ("ember-pack", "tide-and-thorn", "broken"))
CLASH = sorted((DECKS / "energy-clash").glob("*.yaml"))
PROGRAM = [sys.executable, "-m", "deckwright"]


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (0, 20), (29, 29), (1, 2)])
def test_wilson_limits_are_where_the_score_test_just_passes(wins, games):
    for limit in set(wilson_interval(wins, games)) - {0, 1}:
        assert abs(wins / games - limit) / (limit * (1 - limit) / games) ** 0.5 == pytest.approx(1.96, abs=0.001)


def test_a_seed_gives_one_result_on_any_number_of_cores_and_on_a_cluster():
    command = [*PROGRAM, "simulate", *CLASH, "--games", "120", "--seed", "5", "--format", "json"]
    one, three = (
        json.loads(subprocess.check_output([*command, "--jobs", jobs, "--log", f"{jobs}.log"])) for jobs in "13"
    )
    assert one == three
    assert Path("1.log").read_text("utf-8") == Path("3.log").read_text("utf-8")
    if sys.platform == "win32" and "WINEPREFIX" in os.environ:
        pytest.skip("Dask never starts under Wine, whose clock ticks too finely for it")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with Client(n_workers=2, threads_per_worker=1, processes=False, **local) as client:
        assert deckwright.simulate_matches(CLASH, games=120, seed=5, executor=client.get_executor()).to_json() == one


def test_decks_take_turns_to_start_and_the_log_bears_out_the_result():
    (match,) = deckwright.simulate_matches([EMBER, TIDE], games=40, log="log.txt").matches
    log = Path("log.txt").read_text("utf-8")
    assert [log.count(f"{name} starts.") for name in match.names] == [20, 20]
    assert tuple(log.count(f"{name} wins.") for name in match.names) == match.wins
    assert log.count("Turn ") == round(match.mean_turns * 40)


def test_a_round_robin_and_its_report(run, page):
    sly = write("sly.yaml", EMBER.read_text("utf-8").replace("Ember Pack", "<b>Sly</b>"))
    result = run("simulate --games 30 --format json --report report.html", EMBER, TIDE, sly)
    matches = json.loads(result.out)["matches"]
    assert [match["decks"] for match in matches] == [[str(EMBER), str(TIDE)], [str(EMBER), sly], [str(TIDE), sly]]
    page.goto(Path("report.html").resolve().as_uri())
    assert page.locator(".grid tr").nth(1).locator("td").nth(1).inner_text() == f"{matches[0]['win_rate']:.1%}"
    assert all(words in page.locator("body").inner_text() for words in ("<b>Sly</b>", "Cinder Fox"))


def test_each_pair_has_luck_of_its_own():
    matches = deckwright.simulate_matches([EMBER] * 3, games=20).matches
    assert len({match.winners for match in matches}) == 3


def test_exact_json_has_the_same_keys_and_the_fraction(run):
    files = [
        write(f"{earth}.yaml", f"game: dice-duel\ncards: [{{earth: {earth}, fire: {fire}, water: 1}}]")
        for earth, fire in ((1, 1), (2, 3))
    ]
    exact, sampled = (
        json.loads(run(f"simulate --format json {flag}", *files).out)["matches"][0] for flag in ("--exact", "--games 5")
    )
    assert (exact["exact"], sampled["exact"], list(exact)) == ("13/18", None, list(sampled))


def test_an_illegal_deck_is_refused_with_its_findings(run):
    refusal = run("simulate", EMBER, BROKEN)
    assert refusal.status == 1
    assert all(words in refusal.err for words in ("error[power]", "--allow-illegal"))
    assert run("simulate --allow-illegal --games 5", EMBER, BROKEN).status == 0


@pytest.mark.parametrize(
    ("line", "files", "words"),
    [
        ("simulate", [EMBER, CLASH[0]], "one game"),
        ("simulate --bots bot,bot,bot", [EMBER, TIDE], "one word for each deck"),
        ("simulate --exact", CLASH, "decisions"),
        ("simulate --game game.yaml", ["plain.txt"] * 2, "no match engine"),
        ("simulate --set max_turns=null", CLASH, "max_turns"),
        ("play --players me,you", CLASH, "human, bot, random or search"),
    ],
)
def test_a_refusal_is_one_line(run, line, files, words):
    game()
    write("plain.txt", "A")
    result = run(line, *files)
    assert (result.status, len(result.both.splitlines())) == (2, 1)
    assert words in result.err


def test_the_best_reply_beats_where_it_started_and_is_measured_truly(monkeypatch):
    monkeypatch.setattr(build, "_EXACT_EVALUATIONS", 40)
    rival = write("rival.yaml", "game: dice-duel\ncards: [{earth: 4, fire: 4, water: 4, count: 2}]")
    options = {"game": "dice-duel", "seed": 1, "settings": {"max_cards": 3, "max_power": 12}}
    deckwright.build_deck("start.yaml", **options)
    report = deckwright.build_deck("reply.yaml", against=rival, **options)
    start, reply = (
        deckwright.simulate_matches([file, rival], exact=True, **options).matches[0].win_rate
        for file in ("start.yaml", "reply.yaml")
    )
    assert report.against.win_rate == pytest.approx(reply)
    assert (reply > start, report.proved_best) == (True, False)


def test_a_reply_found_by_simulation_is_measured_again(monkeypatch):
    for name, value in (("_SAMPLED_EVALUATIONS", 3), ("_GAMES_TO_COMPARE", 20), ("_GAMES_TO_CONFIRM", 50)):
        monkeypatch.setattr(build, name, value)
    report = deckwright.build_deck("reply.yaml", game="energy-clash", against=CLASH[0], seed=4)
    assert (
        report.against.wins == deckwright.simulate_matches(["reply.yaml", CLASH[0]], games=50, seed=4).matches[0].wins
    )


def test_a_person_gets_numbered_moves_and_a_reason_for_each_refusal(run):
    result = run("play --seed 1", *CLASH, stdin="99\ndeploy 1\nattack 1 0\nfly\nEnd Turn\n")
    assert result.status == 0
    assert all(
        words in result.out
        for words in ("  1  Deploy", "from 1 to", "was deployed this turn", "The moves are", "Turn 3", "unfinished")
    )


def test_matches_finish_with_only_enter_or_with_no_input(run):
    assert "wins." in run("play --seed 1", EMBER, TIDE, stdin="\n" * 200).out
    assert "wins." in run("play --players bot,random", *CLASH).out


def test_between_two_people_no_hand_shows_before_the_keyboard_is_passed(run):
    output = run("play --players human,human --seed 1", *CLASH, stdin="\nend\n").out
    before, first_turn, second_turn = output.split("Pass the keyboard")
    assert ["Your hand" in part for part in (before, first_turn, second_turn)] == [False, True, False]


def test_the_clock_passes_the_turn_and_three_passes_lose():
    command = [*PROGRAM, "play", *CLASH, "--set", "turn_seconds=0.05", "--set", "player_life=1000"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert "run out of time 3 turns running" in process.stdout.read()


@sends_ctrl_c
def test_ctrl_c_leaves_a_match_cleanly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "play", *CLASH], text=True, **pipes) as process:
        next(line for line in process.stdout if "End Turn" in line)
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read().strip()) == (130, "")


def test_a_piece_has_its_printed_abilities_as_plain_words():
    effects = "[{when: death, do: gain-mana, amount: 2}, 'Say *boo* 2*3*4 times.']"
    cards = f"- {{name: Imp, kind: spell, mana: 1, effects: {effects}}}"
    deck = load(cards, game="spellcasters", choices={"class": "druid"})
    (piece,) = setup_for([deck], allow_illegal=True).sides[0].pieces
    assert piece.wording == "On death: Gain 2 mana. Say boo 2*3*4 times."
