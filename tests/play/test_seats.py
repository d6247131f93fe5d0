"""Games for one to six, whose results follow from their rules."""

import json
import random
from pathlib import Path

import pytest

import deckwright
from deckwright.jobs.play import PlayRequest, SeatedMatch
from deckwright.load.loader import Loader
from play.own_games import own_game
from support import write

CARDS = "name,count,points,text\n" + "".join(f"Card {number},1,{number},\n" for number in range(1, 19)) + "Wisp,0,7,\n"
SHARED = "sections: {main: {shared: true}}\nvalues: {twice: 2 * card.points, odd: 1 / (card.points - 1)}"
# Each draws two, and the highest card wins.
HIGHEST = """
    def set_up(self):
        for player in self.players:
            player.draw(2)

    def moves(self):
        yield self.compare

    def compare(self):
        self.win(max(self.players, key=lambda player: max(card.points for card in player.hand)))
"""


def simulate(code=HIGHEST, rules=SHARED, cards=CARDS, **options):
    return deckwright.simulate_matches(["cards.csv"], **own_game(cards, rules, code), **{"games": 12} | options)


def ending(line):
    return f"{HIGHEST}\n    def compare(self):\n        {line}\n"


def new_match(code=HIGHEST, seats=3, rules=SHARED, cards=CARDS):
    loader = Loader(**own_game(cards, rules, code))
    return SeatedMatch(loader, ["cards.csv"], PlayRequest(seats=seats, seed=1)).match


def board(match, player):
    return "\n".join(text for line in match.view(player) for text, _ in line)


@pytest.mark.parametrize("seats", range(1, 7))
def test_equal_seats_win_equally(seats):
    report = simulate(seats=seats, games=300)
    assert [each.seat for each in report.seats] == [*range(1, seats + 1)]
    # Over three standard errors either way.
    assert [each.win_rate for each in report.seats] == pytest.approx([1 / seats] * seats, abs=0.09)
    assert sum(each.win_rate for each in report.seats) == pytest.approx(1)


@pytest.mark.parametrize(
    ("line", "rates", "counts"),
    [
        ("self.win(self.players[2])", [0, 0, 1], (0, 0, 0)),
        ("self.win(*self.others)", [0, 0.5, 0.5], (0, 12, 0)),
        ("self.lose(self.players[1])", [0.5, 0, 0.5], (0, 12, 0)),
        ("self.win()", [0, 0, 0], (0, 0, 12)),
        ("self.tie()", [0, 0, 0], (12, 0, 0)),
        ("self.eliminate(self.me)", [0, 0, 1], (0, 0, 0)),
        ("self.eliminate(self.others[0]); self.end_turn()", [0, 0, 1], (0, 0, 0)),
        ("self.eliminate(*self.players)", [0, 0, 0], (0, 0, 12)),
        ("self.lose(self.me)", [0], (0, 0, 12)),
    ],
)
def test_how_a_match_ends(line, rates, counts):
    report = simulate(ending(line), seats=len(rates))
    assert [each.win_rate for each in report.seats] == rates
    assert (report.draws, report.shared_wins, report.losses) == counts


def test_bots_move_round_the_table_and_each_is_reported(run):
    code = ending("self.end_turn()") + (
        "    def moves(self):\n        yield from [self.compare, self.claim]\n"
        "    def claim(self):\n        self.win(self.me)\n"
        "    def rate(self, move):\n        return move == self.compare\n"
    )
    own_game(CARDS, SHARED, code)
    line = "simulate cards.csv -g game.yaml --engine-file game.py --bots random,bot,bot --games 9 --jobs 1"
    printed = json.loads(run(f"{line} --format json").out)
    assert [(each["bot"], each["win_rate"]) for each in printed["bots"]] == [("random", 1), ("bot", 0)]
    assert [(each["seat"], each["win_rate"]) for each in printed["seats"]] == [(seat, 1 / 3) for seat in (1, 2, 3)]
    assert all(words in run(f"{line} --report r.html").out for words in ("seat 3", "33.3%", "random"))
    assert "seat 3" in Path("r.html").read_text("utf-8")


def test_decks_of_their_own_take_turns_to_start():
    options = own_game(CARDS, "", HIGHEST)
    write("best.csv", "name,count,points\nBest,5,99")
    report = deckwright.simulate_matches(["cards.csv", "best.csv", "cards.csv"], games=9, **options)
    assert [(each.deck, each.win_rate) for each in report.decks] == [("cards 1", 0), ("best", 1), ("cards 2", 0)]
    assert [each.win_rate for each in report.seats] == [1 / 3] * 3


def test_a_shared_deck_exists_once_and_cards_have_the_rulesets_values():
    match = new_match()
    assert (len(match.cards()), len(match.main)) == (18, 12)
    assert all(player.draw_pile is match.main for player in match.players)
    assert all(card.twice == 2 * card.points and (card.odd is None) == (card.points == 1) for card in match.cards())
    twin = match.clone()
    twin.me.draw_pile = twin.me.hand[:1]
    assert (len(twin.others[0].draw_pile), len(match.main)) == (1, 12)


def test_any_card_of_the_sheet_can_be_made():
    match = new_match(ending("self.make('Wsip')"))
    assert (match.make("Wisp").twice, match.make("Card 3").points) == (14, 3)
    with pytest.raises(deckwright.DeckwrightError, match='Did you mean "Wisp"'):
        match.apply(("compare",))


def test_a_reply_comes_from_whoever_is_handed_the_turn_and_the_turn_order_stays():
    match = new_match(ending("self.end_turn() if self.me.hand == [] else self.hand_over(self.others[1])"), seats=4)
    first = match.player
    match.apply(("compare",))
    assert (match.player, match.turns) == ((first + 2) % 4, 1)
    match.me.hand.clear()
    match.apply(("compare",))
    assert (match.player, match.turns) == ((first + 1) % 4, 2)


def test_a_card_that_is_shown_is_known_to_that_player_until_it_could_have_been_lost_track_of():
    code = HIGHEST + (
        "    def moves(self):\n        yield from ((self.bury, card) for card in self.me.hand)\n"
        "    def bury(self, card):\n        self.put(card, self.main)\n"
    )
    match = new_match(code)
    mover, (knower, stranger) = match.me, map(match.players.index, match.others)
    match.show(held := mover.hand[0], to=match.players[knower])
    match.show(top := match.main[0], to=match.players[knower])

    def imagined(player):
        worlds = [match.clone().resample(player, random.Random(seed)) for seed in range(12)]
        return {world.me.hand[0].name for world in worlds}, {world.main[0].name for world in worlds}

    assert imagined(knower) == ({held.name}, {top.name})
    assert min(map(len, imagined(stranger))) > 1
    assert [f"{held.name}  " in board(match, player) for player in (knower, stranger)] == [True, False]
    assert held.name not in " ".join(match.events())
    match.apply(("bury", 2))
    assert [len(names) > 1 for names in imagined(knower)] == [True, False]
    match.chance.shuffle(match.main)
    assert f"{top.name}  " not in board(match, knower)


def test_an_engines_own_names_keep_their_meaning():
    code = """
    shared_zones = {"show": "everyone"}
    plans = {"attack": 3}

    def set_up(self):
        self.others, self.winners = 5, "mine"
        self.show.append(self.make())

    def make(self):
        return self.me.draw_pile.pop()

    def moves(self):
        yield self.eliminate, self.show[0]

    def eliminate(self, card):
        self.resolve = card.points * self.others
        self.win(self.me)
    """
    assert [each.win_rate for each in simulate(code, rules="").seats] == [1, 0]


def test_a_loop_that_empties_a_zone_misses_no_card():
    code = ending("for card in self.me.hand: self.put(card, self.me.discard)")
    match = new_match(code.replace("player.draw(2)", "player.hand = list(player.draw(6))"), seats=2)
    match.apply(("compare",))
    assert (len(match.me.hand), len(match.me.discard)) == (0, 6)


EFFECTS = """
    def set_up(self):
        self.log = []

    def moves(self):
        yield self.tie

    @effect("Deal N damage")
    @effect("Hit for N")
    def deal(self, amount, target=None):
        self.log.append(("deal", amount, target))

    @effect("Swap N for N")
    def swap(self, card, given, taken):
        self.log.append((card.name, given, taken))

    @effect("Deal N damage to everybody")
    def blast(self, amount):
        self.resolve(self.me.draw_pile[0])
"""
WORDY = 'name,count,text\nBolt,1,"Deal 3 damage, then swap two for 5. Hit for 1."\nOdd,1,Deal 2 damage. Gain a life.\n'


def test_clauses_run_in_order_and_those_that_nothing_handles_are_listed(run):
    match = new_match(EFFECTS, rules="", cards=WORDY)
    match.resolve(next(card for card in match.cards() if card.name == "Bolt"), target="you")
    assert match.log == [("deal", 3, "you"), ("Bolt", 2, 5), ("deal", 1, "you")]
    printed = json.loads(run("games --engine-file game.py --pool cards.csv --format json").out)
    assert printed["unhandled"] == [{"clause": "Gain a life", "cards": ["Odd"]}]
    assert (printed["seats"], printed["findings"]) == ([1, 2, 3, 4, 5, 6], [])


@pytest.mark.parametrize(
    ("flags", "rules", "code", "words"),
    [
        ("--seats 7", SHARED, HIGHEST, "is for 1 to 6 players, not 7"),
        ("--seats 0", SHARED, HIGHEST, "is for 1 to 6 players, not 0"),
        ("--seats 4", SHARED, HIGHEST.replace("draw(2)", "draw(5)"), "18 cards, which is too few to deal to 4"),
        ("--seats 6", SHARED, HIGHEST.replace("player.draw(2)", "[self.main.pop() for _ in 'four']"), "too few"),
        ("--seats 3", SHARED, ending("self.win(self.foe)"), "written for two seats, not 3"),
        ("--seats 3", "", HIGHEST.replace("def compare", "@effect('Deal N')\n    def compare"), "for each N"),
    ],
)
@pytest.mark.parametrize("command", ["simulate --jobs 1", "balance --jobs 1 --games 9", "play"])
def test_bad_input(run, command, flags, rules, code, words):
    own_game(CARDS, rules, code)
    result = run(f"{command} cards.csv -g game.yaml --engine-file game.py {flags}", stdin="1\n" * 9)
    assert (result.status, words in " ".join(result.err.split())) == (2, True)


def test_a_built_in_engine_is_for_two_whatever_house_rules_say(run):
    write("three.yaml", "format: 1\nid: three\nextends: dice-duel\nseats: 3")
    assert "written for 2 seats, not 3" in run("simulate ember-pack -g three.yaml").err
    assert "is for 2 players, not 3" in run("simulate ember-pack --seats 3").err


def test_the_checks_run_for_every_number_of_seats():
    code = HIGHEST + "    def prospects(self, player):\n        return len(self.players) / 4\n"
    options = own_game(CARDS, SHARED, code)
    (found,) = deckwright.check_engine(options["engine_file"], pools="cards.csv").findings
    assert found.message.startswith("With 5 seats: prospects() is 1.25")


def test_a_fixed_section_is_checked_as_the_sheet_has_it():
    code = "    def set_up(self): ...\n    def moves(self):\n        self.me.supply[0]\n        yield self.tie\n"
    own_game("name,count,section\nCopper,10,main\nGold,1,supply", "sections: {supply: {fixed: true}}", code)
    assert deckwright.check_engine("game.py", pools="cards.csv").findings == []


def test_people_and_bots_share_a_table(run):
    own_game(CARDS, SHARED, HIGHEST)
    played = run("play cards.csv -g game.yaml --engine-file game.py --players human,human,human,human", stdin="\n1\n")
    assert all(words in played.out for words in ("Pass the keyboard", "Player 4:", "wins."))


@pytest.mark.parametrize(
    ("kind", "rules", "clause"),
    [
        ("duel", "", "Deal 2 damage"),
        ("shared", "sections: {main: {shared: true}}", "Each other player loses 2 points"),
        ("market", "sections: {shop: {shared: true}}", "+2 Coins"),
        ("market", "", "+1 Buy"),
    ],
)
def test_each_kind_of_new_engine_conforms_and_has_effects_for_the_common_clauses(kind, rules, clause):
    place = "shop" if "shop" in rules else "main"
    rows = ["Plain,6,main,0,1,", f"Keen,3,{place},2,2,{clause}. Draw a card.", f"Odd,3,{place},3,0,Sing."]
    own_game("\n".join(["name,count,section,cost,points,text", *rows]), rules, "", seats="{min: 2, max: 3}")
    deckwright.new_engine("new.py", game="game.yaml", kind=kind, pools="cards.csv")
    code = Path("new.py").read_text("utf-8")
    Path("new.py").write_text(code.replace("\n    def set_up", "\n    most_turns = 9\n    def set_up"), "utf-8")
    report = deckwright.check_engine("new.py", pools="cards.csv")
    assert (report.findings, [each.clause for each in report.unhandled], code.count("    @effect")) == ([], ["Sing"], 2)
