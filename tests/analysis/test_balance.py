"""`balance` on pools whose truth is planted, or known from Dice Duel's exact odds."""

import itertools
import json
import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import deckwright
from deckwright.analysis.balance_report import Effect
from deckwright.analysis.effects import Claim, typical, verdicts
from deckwright.analysis.fair_costs import CostSearch
from deckwright.games.dice_duel import ENGINE
from deckwright.jobs.simulate import setup_for
from deckwright.load.loader import Loader
from deckwright.play.match import Side
from support import game, write

DUEL = "name,type,earth,fire,water,health\n"
# Short matches: with one heart, a card falls to the first hit.
QUICK = {"default_health": 1, "max_cards": 3, "max_power": 18}
ENGINE_FILE = """
    from deckwright.engine import CardGame

    class Totals(CardGame):
        def set_up(self):
            for player in self.players:
                player.total = self.chance.randint(0, 12) + (2 if player.school == "old" else 0)
                player.total += sum(card.power - card.cost for card in [*player.draw_pile, *player.leader])

        def moves(self):
            yield self.compare

        def compare(self):
            if self.me.total == self.foe.total:
                self.tie()
            self.win(max(self.players, key=lambda player: player.total))
"""


def duel_pool(*rows, plain=7):
    """Beside `rows`, identical cards of cost 6."""
    return write("cards.csv", DUEL + "\n".join([*(f"Plain {n},neutral,4,4,4," for n in range(plain)), *rows]))


def balance(file, game="dice-duel", games=900, seed=1, settings=QUICK, **options):
    return deckwright.balance_cards(file, game=game, games=games, seed=seed, settings=settings, **options)


def by_name(report):
    return {card.card: card for card in report.cards}


@pytest.mark.parametrize("seed", range(2))
def test_of_identical_cards_none_is_accused(seed):
    report = balance(duel_pool(plain=12), games=600, seed=seed)
    assert [card.verdict for card in report.cards] == ["fair"] * 12
    assert (report.games, report.search_games) == (600, 0)


def test_an_underpriced_card_comes_first_and_gets_a_higher_cost_where_cost_limits_the_deck():
    rules = game("extends: dice-duel\ncost: {favour: '-4 if card.name == \"Bargain\" else 0'}")
    report = balance(duel_pool("Bargain,neutral,4,4,4,3"), rules)
    first = report.cards[0]
    assert (first.card, first.cost, first.verdict) == ("Bargain", 6, "strong")
    assert first.suggested_cost > 6
    assert (first.check.cost, abs(first.check.effect) < first.effect / 2) == (first.suggested_cost, True)


def test_a_broken_card_lifts_the_average_but_that_does_not_make_the_others_weak():
    effects = [Effect(0.21, 0.005), *[Effect(-0.03, 0.005)] * 7]
    assert verdicts([Claim(effect, typical(effects), 0.01) for effect in effects]) == ["strong"] + ["fair"] * 7


def test_one_chance_in_a_hundred_accuses_a_lone_card_but_not_one_of_many():
    lucky, plain = (Claim(Effect(value, 0.01), Effect(0, 0), 0) for value in (0.0258, 0))
    assert verdicts([lucky]) == ["strong"]
    assert verdicts([lucky, *[plain] * 19]) == ["fair"] * 20


def test_a_dear_card_is_charged_for_what_it_pushes_out():
    """It is a plain card, but a deck with it has two cards in place of three."""
    rules = game("extends: dice-duel\ncost: {penalty: '4 if card.name == \"Dear\" else 0'}")
    last = balance(duel_pool("Dear,neutral,4,4,4,"), rules).cards[-1]
    assert (last.card, last.cost, last.verdict) == ("Dear", 10, "weak")
    assert last.suggested_cost <= 6


def test_a_useless_card_comes_last_and_no_cost_mends_it():
    rules = game("extends: dice-duel\ncost: {floor: '6 if card.name == \"Dud\" else 0'}")
    report = balance(duel_pool("Dud,neutral,6,6,6,"), rules, settings=QUICK | {"max_power": None})
    last = report.cards[-1]
    assert (last.card, last.verdict, last.suggested_cost) == ("Dud", "weak", None)
    assert last.advice.startswith("No cost would do")


def test_an_underpriced_card_gets_a_higher_cost_where_cost_is_paid_in_play():
    rules = game("extends: energy-clash\ncost: {favour: '-8 if card.name == \"Bargain\" else 0'}")
    rows = [f"Plain {number},neutral,12,7" for number in range(6)]
    cards = write("cards.csv", "\n".join(["name,type,life,attack", *rows, "Bargain,neutral,18,9"]))
    first = balance(cards, rules, 240, settings={"player_life": 30, "max_cards": 8, "starting_energy": 2}).cards[0]
    assert (first.card, first.cost, first.verdict) == ("Bargain", 1, "strong")
    assert 1 < first.suggested_cost <= 10


def test_the_intervals_cover_the_exact_effects():
    """With two cards a deck and no budget, every ordered pair of cards is an equally likely deck."""
    rows = ["A,fire,4,4,4,", "B,water,5,4,4,", "C,plant,3,4,5,", "D,neutral,5,5,4,", "E,fire,3,4,4,"]
    file, settings = duel_pool(*rows, plain=0), QUICK | {"max_cards": 2, "max_power": None}
    setup = setup_for([Loader("dice-duel", settings=settings).deck(file)], allow_illegal=True)
    pieces = setup.sides[0].pieces
    decks = [Side("", pair) for pair in itertools.product(pieces, repeat=2)]

    def with_one(piece):
        """The chance that a deck of this card and an average one beats an average deck."""
        matchups = itertools.product([Side("", (piece, other)) for other in pieces], decks)
        return statistics.fmean(ENGINE.exact(setup.settings, sides, False).win_rate for sides in matchups)

    exact = {piece.name: with_one(piece) - 0.5 for piece in pieces}
    assert max(exact.values()) - min(exact.values()) > 0.05
    cards = [card for seed in range(24) for card in balance(file, games=100, seed=seed, settings=settings).cards]
    covered = statistics.fmean(card.interval[0] <= exact[card.card] <= card.interval[1] for card in cards)
    assert 0.91 <= covered <= 0.99
    for name, effect in exact.items():
        assert statistics.fmean(card.effect for card in cards if card.card == name) == pytest.approx(effect, abs=0.025)


def test_a_type_and_going_first_are_judged_too():
    """Fire beats plant, and nothing here beats fire. With one heart, whoever rolls first is well ahead."""
    rows = [f"{kind} {number},{kind},6,6,5," for kind in ("fire", "plant", "neutral") for number in range(2)]
    report = balance(duel_pool(*rows, plain=0), games=800, settings=QUICK | {"max_cards": 1})
    assert [(each.field, each.value, each.verdict) for each in report.fields] == [
        ("type", "fire", "strong"),
        ("type", "neutral", "fair"),
        ("type", "plant", "weak"),
    ]
    assert report.going_first.verdict == "strong"
    assert report.first_player_win_rate == pytest.approx(0.5 + report.going_first.effect)


def test_a_class_a_leader_and_a_written_cost_in_a_designers_own_game():
    """Fair costs follow from the rule: a card is worth its power less its cost."""
    rules = game("""
        fields: {power: {type: integer}, leads: {type: boolean}, cost: {type: integer}}
        choices: {school: {enum: [old, new]}}
        sections: {leader: {fixed: true}}
        rules:
          size: {count: copies, in: [main], min: 4, max: 4}
          one: {count: copies, in: [leader], min: 1, max: 1}
          leads: {each: card.leads, in: [leader]}
          follows: {each: not card.leads, in: [main]}
    """)
    write("totals.py", ENGINE_FILE)
    rows = [f"Plain {number},3,1," for number in range(5)]
    rows += ["Bargain,6,1,", "King,3,0,true", "Earl,0,0,true", "Duke,0,0,true"]
    cards = write("cards.csv", "\n".join(["name,power,cost,leads", *rows]))
    report = balance(cards, rules, settings={}, engine_file="totals.py")
    found = by_name(report)
    assert (found["Bargain"].verdict, found["Bargain"].suggested_cost) == ("strong", 4)
    assert (found["King"].verdict, found["King"].suggested_cost) == ("strong", 3)
    assert [(each.value, each.verdict) for each in report.fields if each.is_choice] == [
        ("old", "strong"),
        ("new", "weak"),
    ]


def test_the_result_does_not_depend_on_who_plays_the_matches(run):
    line = "balance ember-pack --games 120 --seed 3 --format json --jobs"
    alone = json.loads(run(line, 1).out)
    assert json.loads(run(line, 2).out) == alone
    with ThreadPoolExecutor(3) as executor:
        assert deckwright.balance_cards("ember-pack", games=120, seed=3, executor=executor).to_json() == alone
    assert deckwright.balance_cards("ember-pack", games=120, seed=4).to_json() != alone


def test_cards_that_cannot_be_judged_are_unknown_with_the_reason():
    rows = [f"Plain {number},fire,10,5" for number in range(3)]
    cards = write("cards.csv", "\n".join(["name,type,life,attack", *rows, "Dear,fire,16,7", "Banned,fire,18,9"]))
    settings = {"max_cost": 8, "starting_energy": 5, "energy_per_turn": 0, "player_life": 10, "max_turns": 8}
    found = by_name(balance(cards, "energy-clash", 100, settings=settings))
    assert [(found[name].verdict, found[name].advice) for name in ("Dear", "Banned")] == [
        ("unknown", "The bots never play it."),
        ("unknown", "It is in no legal deck."),
    ]
    assert (found["Banned"].effect, found["Banned"].interval) == (None, None)


def test_a_card_of_free_text_is_unknown():
    rows = [f"{name},50,{strength},1-4," for name, strength in (("Jab", 20), ("Hook", 20))]
    cards = write("cards.csv", "\n".join(["name,max_copies,strength,range,text", *rows, "Taunt,50,,,Laugh."]))
    report = balance(cards, "fighter", 30, settings={"player_hp": 50})
    assert (report.cards[-1].card, report.cards[-1].verdict, report.cards[-1].effect) == ("Taunt", "unknown", None)
    assert [finding.rule for finding in report.findings] == ["no-effect"]


def test_a_pool_that_makes_one_deck_says_so_and_one_that_makes_none_says_why():
    rules = game("extends: dice-duel\nrules: {deck-size: {min: 3}, one-each: {count: copies, per: card.name, max: 1}}")
    report = balance(duel_pool(plain=3), rules, 100)
    assert {(card.verdict, card.advice) for card in report.cards} == {
        ("unknown", "Every deck has as many copies of it.")
    }
    assert "No card could be judged" in report.notes[-1]
    with pytest.raises(deckwright.CardsError, match="allows 2 cards under one-each; deck-size needs 3"):
        balance(duel_pool(plain=2), rules, 100)


def test_a_card_that_two_files_have_is_one_card():
    one, other = duel_pool(plain=3), write("more.csv", DUEL + "Plain 0,neutral,4,4,4,\nOther,fire,4,4,4,")
    assert sorted(by_name(report := balance([one, other], games=20))) == ["Other", "Plain 0", "Plain 1", "Plain 2"]
    assert len(report.cards) == 4


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("ember-pack --bots clever", 2, "One kind plays every deck"),
        ("ember-pack --games 1000001", 2, "1,000,000"),
        ("ember-pack --report out.pdf", 2, ".html"),
        ("ember-pack storm-front", 2, "A match needs one game"),
        ("evergreen --choose class=bard", 2, "bard"),
        ("cards.csv --game dice-duel", 1, "many"),
    ],
)
def test_bad_requests(run, arguments, status, words):
    duel_pool("Odd,fire,many,4,4,")
    result = run(f"balance {arguments}")
    assert (result.status, words in result.err) == (status, True)
    assert set(json.loads(run(f"balance {arguments} --format json").out)) == set(deckwright.BalanceReport().to_json())


def test_the_report_shows_the_cards_to_change_and_keeps_names_as_text(page):
    balance(duel_pool("<i>Giant</i>,neutral,4,4,4,4"), games=300, settings=QUICK | {"max_power": None}, report="r.html")
    page.goto(Path("r.html").absolute().as_uri())
    assert "These are bots' results" in page.inner_text("body")
    assert "<i>Giant</i>" in page.inner_text("section:has(iframe) table")
    assert page.locator("i").count() == 0
    assert page.locator(".plot circle").count() == 8
    faces = page.frame_locator("iframe").locator("[data-face=front]")
    assert [face.get_attribute("data-name") for face in faces.all()] == ["<i>Giant</i>"]


@pytest.mark.parametrize(
    ("excess_at", "own", "suggested", "advice"),
    [
        (lambda cost: (7 - cost) / 50, 2, 7, "Fair at 7."),
        (lambda cost: (1 - cost) / 50, 9, 1, "Fair at 1."),
        (lambda cost: (3 - cost) / 50, 0, 3, "Fair at 3."),
        (lambda cost: (40 - cost) / 100, 2, None, "No cost would do: it is still strong at 10."),
        (lambda cost: -0.1, 6, None, "No cost would do: it is still weak at 0."),
        (lambda cost: 0.1 if cost < 2 else -0.1, 1, None, "No cost would do: strong at 1, it is weak at 2."),
    ],
)
def test_the_search_finds_where_an_effect_is_level(excess_at, own, suggested, advice):
    search = CostSearch(range(11), own, Effect(excess_at(own), 0.001), excess_at(own) > 0)
    for _ in range(3):
        search.record(cost := search.next_place(), Effect(excess_at(cost), 0.001))
    found = search.conclude(cost := search.next_place(is_last=True), Effect(excess_at(cost), 0.001), 0.005)
    assert (found.cost, found.advice) == (suggested, advice)
