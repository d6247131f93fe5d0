"""A designer's own game, from the file that `new engine` writes to the faults in a changed one."""

import json
import multiprocessing
import random
import sys
import textwrap
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import deckwright
from deckwright.engine import IllegalActionError
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.model import limits
from support import write

RULES = """
    format: 1
    id: mine
    fields: {power: {type: integer}, trap: {type: boolean}, tags: {type: array}}
    sections: {main: {}, side-board: {}}
"""
DECK = """
    game: rules.yaml
    cards:
      - {name: Ant, cost: 1, power: 1, count: 4, tags: [small]}
      - {name: Bear, cost: 3, power: 5, count: 4}
      - {name: Pit, cost: 1, trap: true, count: 4}
    side-board: [{name: King, cost: 0}]
"""
# The first to lay 8 power wins.
GAME = """\
from deckwright.engine import CardGame

class Race(CardGame):
    game = "rules.yaml"
    zones = {"traps": "owner"}
    in_sight = ("lane",)

    def set_up(self):
        for player in self.players:
            player.draw(5)

    def start_turn(self):
        self.me.draw()

    def moves(self):
        for card in self.me.hand:
            yield self.lay, card

    def lay(self, card):
        card.lane = self.turns
        self.put(card, self.me.traps if card.trap else self.me.field)
        if sum(each.power or 0 for each in self.me.field) >= 8:
            self.win(self.me)
        self.end_turn()

    def could_be_in(self, card, zone):
        return card.trap
"""
SIMULATE = "simulate deck.yaml deck.yaml --engine-file race.py --seed 7 --jobs 1"


@pytest.fixture(autouse=True)
def files(in_empty_folder):
    write("rules.yaml", RULES)
    write("deck.yaml", DECK)
    Path("race.py").write_text(GAME, "utf-8")


def change(old, new):
    assert old in GAME
    Path("race.py").write_text(GAME.replace(old, new), "utf-8")


def new_match(seed=1):
    loader = Loader(engine_file="race.py")
    return setup_for([loader.deck("deck.yaml")] * 2, False, loader).match(seed, 0)


def lay(match, name):
    match.apply(("lay", 1 + [card.name for card in match.me.hand].index(name)))


def board(match, player):
    return "\n".join(text for line in match.view(player) for text, _ in line)


@pytest.mark.parametrize("game", ["rules.yaml", "fighter"])
def test_the_game_that_new_engine_writes_is_short_and_conforms(game):
    deckwright.new_engine("code/game.py", game=game)
    report = deckwright.check_engine("code/game.py", pools=["deck.yaml"] if game == "rules.yaml" else [])
    assert (len(report.checks), report.findings) == (7, [])
    assert len([line for line in Path("code/game.py").read_text("utf-8").splitlines() if line.strip()]) < 70


def test_a_rulesets_words_never_become_code():
    odd = 'x"); raise SystemExit #'
    write("odd.yaml", json.dumps({"format": 1, "id": "none", "title": odd, "fields": {"def": {"type": "integer"}}}))
    # Windows allows no double quote in a file's name.
    name = odd.replace('"', "'") if sys.platform == "win32" else odd
    deckwright.new_engine("odd.py", game=Path("odd.yaml").rename(f"{name}.yaml"))
    write("odd.csv", "name,def,cost,count\nWall,3,1,10\n")
    assert deckwright.check_engine("odd.py", pools="odd.csv").findings == []


def test_a_hidden_card_is_neither_shown_nor_told_but_its_lane_is():
    lay(match := new_match(), "Pit")
    assert match.events()[-2:] == ["deck 1: lay a card.", "Turn 2: deck 2."]
    assert "a hidden card  lane 1" in board(match, 1)
    assert "Pit  cost 1, trap, lane 1" in board(match, 0)
    lay(match, "Bear")
    assert "deck 2: lay Bear." in match.events()
    assert match.played == [{"Pit": 1}, {"Bear": 1}]
    with pytest.raises(IllegalActionError, match="start with `lay`"):
        match.apply(("lay", 40))


def test_resampling_keeps_each_decks_cards_and_what_the_rules_give_away():
    lay(match := new_match(), "Pit")
    without_pits = 0
    for seed in range(400):
        world = match.clone().resample(1, random.Random(seed))
        assert [(card.name, card.lane) for card in world.foe.traps] == [("Pit", 1)]
        assert [card.name for card in world.foe.side_board] == ["King"]
        rest = sorted(card.name for card in world.foe.hand + world.foe.draw_pile)
        assert rest == ["Ant"] * 4 + ["Bear"] * 4 + ["Pit"] * 3
        without_pits += not any(card.trap for card in world.foe.hand)
    # Five cards of eleven miss three with a chance of 56 in 462: 48 times, give or take 7.
    assert 28 <= without_pits <= 68


def test_a_clone_has_its_own_cards_and_its_own_waiting_methods():
    match = new_match()
    ant = next(card for card in match.cards() if card.name == "Ant")
    match.waiting = [(match.lay, ant)]
    ((method, twin_ant),) = (twin := match.clone()).waiting
    twin_ant.tags.append("angry")
    assert (method.__self__, twin_ant in twin.cards(), ant.tags) == (twin, True, ["small"])


def test_a_change_to_one_deck_leaves_the_others_order_and_the_dice_alone():
    before = new_match()
    write("other.yaml", DECK.replace("power: 5, count: 4", "power: 5, count: 9"))
    loader = Loader(engine_file="race.py")
    after = setup_for([loader.deck("other.yaml"), loader.deck("deck.yaml")], False, loader).match(1, 0)
    assert str(after.foe.draw_pile) == str(before.foe.draw_pile)
    assert after.chance.random() == before.chance.random()


def test_workers_that_have_never_seen_the_file_give_the_same_result():
    def winners(executor):
        report = deckwright.simulate_matches(["deck.yaml"] * 2, games=101, engine_file="race.py", executor=executor)
        return report.matches[0].winners

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        assert winners(executor) == winners(None)
        change("card.lane = self.turns", "1 / 0")
        with pytest.raises(deckwright.DeckwrightError, match=r"race\.py:20: ZeroDivisionError"):
            winners(executor)


def test_the_search_bot_finds_the_only_plan_and_beats_random_play():
    """Only laying Bears first is quick enough, and nothing tells it so."""
    options = {"engine_file": "race.py", "bots": ["search", "random"], "effort": 20}
    assert deckwright.simulate_matches(["deck.yaml"] * 2, games=20, **options).matches[0].win_rate >= 0.75


def test_a_file_may_hold_a_whole_engine_and_its_bot_is_guarded_too():
    def winners(**options):
        decks = ["rushdown", "keep-away"]
        return (
            deckwright.simulate_matches(decks, games=4, bots=["search", "bot"], effort=4, **options).matches[0].winners
        )

    code = "from dataclasses import replace\nfrom deckwright.games.fighter import ENGINE\n"
    assert winners(engine_file=write("whole.py", code)) == winners()
    write("whole.py", code + "ENGINE = replace(ENGINE, bot=lambda view, actions, chance: ('dance',))")
    with pytest.raises(deckwright.DeckwrightError, match="not a legal action"):
        winners(engine_file="whole.py")


def test_a_person_plays_it(run):
    played = run("play deck.yaml deck.yaml --engine-file race.py --players human,search --effort 4", stdin="1\n" * 30)
    assert "Lay " in played.out
    assert "wins." in played.out


def test_a_fault_is_told_at_its_line_with_the_seed_and_moves_that_lead_to_it(run):
    change("card.lane = self.turns", "card.lane = 6 // (3 - self.turns)")
    (found,) = json.loads(run(f"{SIMULATE} --format json").out)["findings"]
    assert (found["rule"], found["file"], found["line"]) == ("engine-fault", "race.py", 20)
    assert "--seed 7 repeats this" in found["hint"]
    match, (*before, last) = new_match(found["actual"]["seed"]), found["actual"]["moves"]
    for move in before:
        match.apply(("lay", int(move.split()[1])))
    with pytest.raises(deckwright.DeckwrightError, match="ZeroDivisionError"):
        match.apply(("lay", int(last.split()[1])))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("def lay(self, card):", "def lay(self, card)", 19, "SyntaxError"),
        ("import CardGame", "import CardGmae", 1, "ImportError"),
        ("player.draw(5)", "player.lief += 1", 10, "has no lief"),
        ("player.draw(5)", "raise SystemExit", 10, "SystemExit"),
        ("yield self.lay, card", 'yield "lay", card', 17, "as in `yield self.play, card`"),
        ("def could_be_in", "def apply", 3, "already has apply"),
        ("player.draw(5)", "self.played = []", None, "already has played"),
        ("def moves", "def move", None, "Race needs moves()"),
        ('"owner"', '"me"', None, "'everyone', 'owner' or 'nobody'"),
        ("class Race", "ENGINE = 3\nclass Race", None, "An engine is"),
        ("(CardGame)", "", None, "no game in this file"),
        ("class Race", "class Other(CardGame): ...\nclass Race", None, "ENGINE = Race"),
    ],
)
def test_mistakes(run, old, new, line, words):
    change(old, new)
    result = run(f"{SIMULATE} --format json")
    (found,) = json.loads(result.out)["findings"]
    assert (result.status, found["rule"], found["line"]) == (2, "engine-fault", line)
    assert words in f"{found['message']} {found['hint']}"


def test_an_endless_match_is_a_draw_with_a_warning():
    change("for card in self.me.hand:\n            yield self.lay, card", "yield self.start_turn")
    report = deckwright.simulate_matches(["deck.yaml"] * 2, games=2, engine_file="race.py")
    assert (report.matches[0].draws, [found.rule for found in report.findings]) == (2, ["endless-match"])


def test_an_endless_move_is_stopped_even_in_a_thread(monkeypatch):
    monkeypatch.setattr(limits, "MOVE_SECONDS", 0.2)
    change("card.lane = self.turns", "while card: card.lane = 1")
    with ThreadPoolExecutor(1) as executor, pytest.raises(deckwright.DeckwrightError, match=r"py:20: .* never to end"):
        deckwright.simulate_matches(["deck.yaml"] * 2, games=1, engine_file="race.py", executor=executor)


@pytest.mark.parametrize(
    ("old", "new", "check"),
    [
        ("card.lane = self.turns", "import random; self.tell(str(random.random()))", "replays"),
        ("for card in self.me.hand:", "for card in self.me.hand[: 1 + len(self.foe.hand[0].name)]:", "secrets"),
        (
            "def could_be_in",
            "def rate(self, move, card): return card.name == self.foe.draw_pile[0].name\n    def _",
            "bot",
        ),
        ("def could_be_in", "def prospects(self, player): return 7\n    def _", "looking"),
        (
            "self.me.draw()",
            "self.drawer = getattr(self, 'drawer', lambda: self.me.draw()); self.drawer()",
            "clones",
        ),
    ],
)
def test_the_checks_find_what_is_wrong(run, old, new, check):
    change(old, new)
    result = run("games --engine-file race.py --pool deck.yaml --format json")
    assert result.status == 1
    assert next(each["name"] for each in json.loads(result.out)["checks"] if each["problem"]) == check


@pytest.mark.parametrize("named", ["race.py", "race"])
def test_a_ruleset_cannot_have_a_file_run(run, named):
    Path("race.py").write_text("open('ran', 'w').close()", "utf-8")
    write("rules.yaml", f"{RULES}    engine: {named}\n")
    assert run("simulate deck.yaml deck.yaml").status == 2
    assert not Path("ran").exists()


def test_an_installed_game_is_found_by_its_entry_point(monkeypatch):
    write("site/race_game-1.dist-info/METADATA", "Name: race-game\nVersion: 1\n")
    write("site/race_game-1.dist-info/entry_points.txt", "[deckwright.engines]\nrace = installed_race:Race\n")
    write("site/installed_race.py", GAME.replace("card.lane = self.turns", "card.lane = 1 // (card.power != 7)"))
    monkeypatch.syspath_prepend(Path("site").resolve())
    write("rules.yaml", f"{textwrap.dedent(RULES)}engine: race\n")
    assert sum(deckwright.simulate_matches(["deck.yaml"] * 2, games=4).matches[0].wins) == 4
    write("deck.yaml", DECK.replace("power: 5", "power: 7"))
    with pytest.raises(deckwright.DeckwrightError, match=r"installed_race\.py:20: ZeroDivisionError"):
        deckwright.simulate_matches(["deck.yaml"] * 2, games=4)
