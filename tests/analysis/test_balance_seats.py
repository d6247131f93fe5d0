"""`balance` and the learning bots, on shared decks, markets and solo games whose truth follows from their rules."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import deckwright
from deckwright.analysis.balance_report import Effect
from deckwright.analysis.fair_costs import CostSearch
from deckwright.play import market
from play.own_games import own_game

SHARED, MARKET = "sections: {main: {shared: true}}", "sections: {market: {shared: true}}"
TEN_CARDS = "rules: {size: {count: copies, min: 10, max: 10}}"
MOST_POINTS = """
    def moves(self):
        yield self.compare

    def compare(self):
        totals = [sum(card.points for card in player.hand) + 4 * self.chance.random() for player in self.players]
        self.win(self.players[totals.index(max(totals))])

    def set_up(self):
        for player in self.players:
            player.draw(3)
"""
# In each of three turns a player has 1 to 6 coins for one card. Whoever has most points, and luck, wins.
SHOPPING = """
    def set_up(self):
        for player in self.players:
            player.score = 14 * self.chance.random()

    def start_turn(self):
        self.coins = self.chance.randint(1, 6)

    def moves(self):
        yield from ((self.buy, card) for card in self.one_of_each(self.market) if card.cost <= self.coins)
        yield self.rest

    def buy(self, card):
        self.me.score += card.points
        self.put(card, self.me.discard)
        self.rest()

    def rest(self):
        if self.turns == 3 * len(self.players):
            self.win(max(self.players, key=lambda player: player.score))
        self.end_turn()
"""


@pytest.fixture(autouse=True)
def short_lessons(monkeypatch):
    monkeypatch.setattr(market, "LEARNING_MATCHES", 480)


def sheet(*rows, plain=4, section="main"):
    """Beside `rows` of a name, a cost and points, identical cards that cost 2 and give 2."""
    rows = [*(f"Plain {number},2,2" for number in range(plain)), *rows]
    return "name,cost,points,count,section,text\n" + "\n".join(f"{row},3,{section}," for row in rows)


def balance(cards, rules, code, games, **options):
    return deckwright.balance_cards("cards.csv", games=games, seed=1, **own_game(cards, rules, code), **options)


def verdicts(report):
    return {card.card: card.verdict for card in report.cards}


def accused(report):
    return {card.card: card.verdict for card in report.cards if card.is_accused}


@pytest.mark.parametrize("seats", [2, 4])
def test_planted_cards_come_first_and_last_in_a_shared_deck(seats):
    report = balance(sheet("Gem,,6", "Dud,,-2"), SHARED, MOST_POINTS, 500, seats=seats)
    assert (report.cards[0].card, report.cards[-1].card) == ("Gem", "Dud")
    assert accused(report) == {"Gem": "strong", "Dud": "weak"}


def test_a_shared_cards_effect_is_what_getting_it_does():
    """Each gets one card of four. With the Ace a player always wins, where an average card wins half the time."""
    cards = "name,points,count\nAce,99,1\nTwo,0,3"
    ace = balance(cards, SHARED, MOST_POINTS.replace("draw(3)", "draw(1)"), 800).cards[0]
    assert (ace.card, ace.interval[0] < 0.5 < ace.interval[1], ace.interval[0] > 0.42) == ("Ace", True, True)


def test_identical_cards_and_equal_seats_are_not_accused_but_a_seat_with_a_head_start_is():
    report = balance(sheet(plain=6), SHARED, MOST_POINTS, 600, seats=3)
    assert set(verdicts(report).values()) | {seat.verdict for seat in report.seats} == {"fair"}
    ahead = MOST_POINTS.replace("player.draw(3)", "player.draw(3 + (player is self.players[1]))")
    report = balance(sheet(plain=6), SHARED, ahead, 200, seats=3)
    assert [seat.verdict for seat in report.seats] == ["weak", "strong", "weak"]
    assert (report.beyond_cards()[0].label, report.cards_lead) == ("seat 2", False)


def test_a_card_that_is_not_dealt_by_chance_gets_no_verdict():
    stacked = MOST_POINTS.replace(
        "for player in self.players:\n", "self.main.sort(key=str)\n        for player in self.players:\n"
    )
    assert set(verdicts(balance(sheet("Gem,,6"), SHARED, stacked, 100)).values()) == {"unknown"}
    picked = SHOPPING.replace("self.market", "self.row") + '    shared_zones = {"row": "everyone"}\n'
    picked = picked.replace("self.coins = ", "self.put(self.main[0], self.row)\n        self.coins = ")
    report = balance(sheet("Gem,2,6"), SHARED, picked, 100)
    assert all(card.verdict == "unknown" and "face up" in card.advice for card in report.cards)


def test_a_card_is_dealt_from_any_face_down_pile_unless_a_move_names_it():
    code = """
    shared_zones = {"pile": "nobody"}

    def set_up(self):
        for card in self.main:
            self.put(card, self.pile)

    def moves(self):
        yield MOVE

    def take(self, card=None):
        self.put(card or self.pile[0], self.me.field)
        if self.turns == 4:
            self.win(max(self.players, key=lambda it: sum(card.points for card in it.field) + self.chance.random()))
        self.end_turn()
"""
    cards = sheet("Gem,,9", "Dud,,-9", plain=2)
    dealt = verdicts(balance(cards, SHARED, code.replace("MOVE", "self.take"), 200))
    assert (dealt["Gem"], dealt["Dud"]) == ("strong", "weak")
    drafted = code.replace("MOVE", "self.take, max(self.pile[:2], key=lambda card: card.points)")
    assert verdicts(balance(cards, SHARED, drafted, 50))["Gem"] == "unknown"


def test_decks_that_are_shuffled_together_get_no_verdict_until_the_ruleset_says_so():
    pooled = MOST_POINTS.replace(
        "for player in self.players:\n",
        (
            "self.me.draw_pile += self.foe.draw_pile\n        self.shuffle(self.me.draw_pile)\n"
            "        self.foe.draw_pile = self.me.draw_pile\n        for player in self.players:\n"
        ),
    )
    report = balance(sheet("Gem,,6"), TEN_CARDS, pooled, 40)
    assert (set(verdicts(report).values()), "shared: true" in report.notes[0]) == ({"unknown"}, True)


def test_a_solo_cards_effect_is_its_true_one():
    """Each Lucky adds 10 points. One card in five is one anyway, so in place of an average card it adds 8."""
    code = """
    def set_up(self): ...
    def moves(self):
        yield self.go
    def go(self):
        hero = self.players[0]
        self.win(hero) if self.chance.random() < sum(card.points for card in hero.draw_pile) / 10 else self.lose(hero)
    """
    cards = "name,points\nLucky,1\nA,0\nB,0\nC,0\nD,0"
    solo, halved = (balance(cards, TEN_CARDS, code, 800, seats=seats) for seats in (1, 2))
    assert solo.cards[0].effect == pytest.approx(0.08, abs=0.015)
    assert (solo.seats, solo.going_first) == ([], None)
    assert ["never mattered" in " ".join(each.notes) for each in (solo, halved)] == [False, True]


def test_with_a_deck_each_three_can_play():
    report = balance(sheet("Gem,,5"), TEN_CARDS, MOST_POINTS, 400, seats=3)
    assert (accused(report), len(report.seats)) == ({"Gem": "strong"}, 3)


def test_a_card_whose_text_the_engine_ignores_is_unknown_and_never_weak():
    cards = sheet("Spell,,-9") + "Deal 9 damage."
    last = balance(cards, SHARED, MOST_POINTS, 150).cards[-1]
    assert (last.card, last.verdict, "Deal 9 damage" in last.advice) == ("Spell", "unknown", True)
    reading = MOST_POINTS.replace("card.points for", "card.points * bool(card.text or 1) for")
    assert balance(cards, SHARED, reading, 150).cards[-1].verdict == "weak"


def test_planted_cards_come_first_and_last_in_a_market_and_get_a_price():
    """A coin usually buys a point, so the Gem is fair at 5 or so."""
    report = balance(sheet("Gem,2,5", "Dud,3,0", "Big,4,4", plain=3, section="market"), MARKET, SHOPPING, 900)
    first, last = report.cards[0], report.cards[-1]
    assert accused(report) == {first.card: "strong", last.card: "weak"} == {"Gem": "strong", "Dud": "weak"}
    assert 4 <= first.suggested_cost <= 7


def test_a_card_that_is_priced_out_of_reach_leaves_the_others_their_check():
    cards = sheet("Gem,6,20", "Dud,3,-6", "Plain,3,0", plain=0, section="market")
    gem, *_, dud = balance(cards, MARKET, SHOPPING, 240).cards
    assert (gem.advice, dud.card, dud.check is not None) == (
        "No cost would do: at 7 too few players can afford it.",
        "Dud",
        True,
    )


def test_bots_learn_what_to_buy_and_plans_are_compared():
    code = SHOPPING + '    plans = {"dear": ["Dud", "Plain 0"], "Best": [("Gem", 3), "Plain 0"]}\n'
    options = own_game(sheet("Gem,2,6", "Dud,3,-1", plain=1, section="market"), MARKET, code)
    report = deckwright.simulate_matches(["cards.csv"], games=100, **options)
    rates = report.grid()
    assert report.notes[-1].startswith("By playing, the bots learnt to buy in this order: ")
    assert (rates["bot"]["dear"] > 0.8, rates["best"]["dear"] > 0.8, 0.35 < rates["bot"]["best"] < 0.65) == (True,) * 3
    Path("game.py").write_text(Path("game.py").read_text("utf-8").replace('"Gem"', '"Gems"'), "utf-8")
    with pytest.raises(deckwright.DeckwrightError, match='Did you mean "Gem"'):
        deckwright.simulate_matches(["cards.csv"], **options)


def test_too_few_matches_call_no_card_fair():
    report = balance(sheet(plain=6), SHARED, MOST_POINTS, 30)
    assert {(card.verdict, card.advice) for card in report.cards} == {("unknown", "It needs more matches.")}


def test_no_cost_is_advised_that_its_own_check_refutes():
    search = CostSearch(range(11), 4, Effect(-0.12, 0.02), False)
    for _ in range(3):
        search.record(search.next_place(), Effect(-0.04, 0.04))
    assert search.conclude(1, Effect(-0.055, 0.023), 0.005).cost is None


@pytest.mark.skipif(sys.platform == "win32", reason="A process that is terminated there gets no signal.")
def test_a_terminated_run_shows_what_it_has_measured():
    code = MOST_POINTS + (
        "        if self.seed.endswith('/120'):\n"
        # Again while it is ending, as `timeout` does.
        "            import atexit, signal\n"
        "            atexit.register(signal.raise_signal, signal.SIGTERM)\n"
        "            signal.raise_signal(signal.SIGTERM)\n"
    )
    own_game(sheet("Gem,,9"), SHARED, code)
    line = "-m deckwright balance cards.csv -g game.yaml --engine-file game.py --jobs 1 --seed 1 --format json"
    ended = subprocess.run([sys.executable, *line.split()], capture_output=True, check=False)
    report = json.loads(ended.stdout)
    assert (ended.returncode, report["games"], report["cards"][0]["card"]) == (143, 100, "Gem")
    assert b"Terminated" not in ended.stderr
