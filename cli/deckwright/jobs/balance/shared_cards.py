"""The experiment for shared sections, which are played as they are listed.

The shuffle decides who is dealt a card. What is bought is no matter of chance, so now and then a coin decides it.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

import numpy

from deckwright.analysis.balance_report import Effect
from deckwright.analysis.effects import Array, beside_the_going_rate, slope
from deckwright.jobs.balance.trial import CardsUnderTest, Ending, Repricing, Runner, Trial, ending_of
from deckwright.model.finding import usage_error
from deckwright.model.options import option
from deckwright.play import market
from deckwright.play.match_setup import MatchSetup, side_of
from deckwright.play.own.bot import Plan
from deckwright.play.own.card_game import CardGame
from deckwright.play.simulation import play_match

# A seat leaves so many purchases of a match to the coin.
_TOSSES = 3
# A purchase is held to the standard of one card in a deck of so many.
_PURCHASES = 5
# The fewest cards that have a going rate.
_FEWEST_WARES = 3
# A card that is turned up and then picked in more than this share of its deals goes by choice.
_PICKED = 0.25


class _CoinTosser:
    """Follows the plan, but at the first chance to buy each of a few cards, buys either it or nothing that turn."""

    def __init__(self, plan: Plan, chance: random.Random) -> None:
        self._plan, self._chance = plan, chance
        self._waiting = chance.sample(plan.wishes, min(len(plan.wishes), max(_TOSSES, len(plan.wishes) // 3)))
        self._done_on_turn = 0
        self.tosses: dict[str, bool] = {}

    def choose(self, match: CardGame, wares: Collection[str], may_pass: bool) -> str | None:
        if may_pass and match.turns == self._done_on_turn:
            return None
        due = next((wish for wish in self._waiting if wish.card in wares and match.turns >= wish.from_turn), None)
        if not due or len(self.tosses) >= _TOSSES or not (may_pass or len(wares) > 1):
            return self._plan.choose(match, wares, may_pass)
        self._waiting.remove(due)
        self._done_on_turn, self.tosses[due.card] = match.turns, self._chance.random() < 0.5
        if self.tosses[due.card]:
            return due.card
        # Or the plan would simply buy it next turn.
        match._shared_cards.bought[match.player][due.card] += 1
        return None if may_pass else self._chance.choice([name for name in wares if name != due.card])


class _Doses(NamedTuple):
    """By card, with a row for each match and a column for each side."""

    # How many more copies the side was dealt than it could expect.
    dealt: dict[str, Array]
    # A half if the coin had it bought, and minus a half if it had not.
    tossed: dict[str, Array]
    deals: Counter[str]
    picked: Counter[str]
    games: int


def _play(setup: MatchSetup, bots: str, seeds: list[str]) -> tuple[list[Ending], _Doses]:
    blank = partial(numpy.zeros, (len(seeds), setup.seats), numpy.float32)
    endings, doses = [], _Doses(defaultdict(blank), defaultdict(blank), Counter(), Counter(), len(seeds))
    plan = setup.plans.get("bot")
    for number, seed in enumerate(seeds):
        buyers = (
            [_CoinTosser(plan, random.Random(f"{seed}/coin {side}")) for side in range(setup.seats)] if plan else []
        )
        match = cast("CardGame", play_match(setup, seed, 0, [*map(setup.bot_for, buyers)] or [bots] * setup.seats))
        endings.append(ending_of(match))
        for side, buyer in enumerate(buyers):
            for name, is_bought in buyer.tosses.items():
                doses.tossed[name][number, side] = is_bought - 0.5
        surplus: defaultdict[tuple[int, str], float] = defaultdict(float)
        for cards, stock, is_hidden in match._shared_cards.deals:
            # What leaves an open market has been chosen.
            if is_hidden or not plan:
                doses.deals.update(name for _, name in cards)
                copies = Counter([card.name for card in stock])
                for side, count in Counter([side for side, _ in cards]).items():
                    for name, left in copies.items():
                        surplus[side, name] -= count * left / len(stock)
                for card in cards:
                    surplus[card] += 1
        for (side, name), amount in surplus.items():
            doses.dealt[name][number, side] = amount
        doses.picked.update(match._shared_cards.picked)
    return endings, doses


class SharedCardsExperiment:
    def __init__(self, tested: CardsUnderTest, runner: Runner, seed: int) -> None:
        self._tested, self._runner, self._deck = tested, runner, tested.files[0]
        setup = tested.setup.mirrored(["Player"] * tested.setup.seats)
        self._setup = market.ready_to_buy(setup, ["bot"], seed, runner.executor, runner.progress)
        if "bot" in self._setup.plans and runner.bots != "bot":
            hint = f"Leave out {option('bots')}."
            raise usage_error("A market is measured with the bots that have learnt what to buy.", hint)

    def run(self, games: int, seed: str, activity: str, repricing: Repricing | None = None) -> Trial:
        setup, batches = self._setup, list[_Doses]()
        if repricing:
            side = side_of(repricing.of(self._deck), "", setup.engine)
            setup = replace(setup, sides=[side]).mirrored(["Player"] * setup.seats)
        work, seeds = partial(_play, setup, self._runner.bots), (f"{seed}/{number}" for number in range(games))
        matches = self._runner.play(work, seeds, numpy.arange(games), numpy.zeros(games, int), activity, batches.append)
        leads = matches.leads()

        def doses_of(name: str, kind: str) -> Array:
            parts = [getattr(each, kind).get(name, numpy.zeros((each.games, setup.seats))) for each in batches]
            return numpy.concatenate(parts)[: len(leads)].astype(float)

        deals, picked = (sum((getattr(each, kind) for each in batches), Counter[str]()) for kind in ("deals", "picked"))
        shared = {piece.name for section in setup.sides[0].shared for piece in setup.sides[0].section(section)}
        prices, doubtful = market.prices_in_market(setup), {card.name for card in self._tested.unhandled}
        gains, effects, unknown = dict[str, Effect](), dict[str, Effect](), dict[str, str]()
        for name in dict.fromkeys(card.name for card in self._tested.costs):
            if name not in shared:
                unknown[name] = "Every player starts with it."
            elif gain := slope(doses_of(name, "tossed"), leads):
                gains[name] = gain
            elif name in prices and "bot" in setup.plans and (not deals[name] or picked[name]):
                unknown[name] = "The bots can seldom buy it."
            elif reason := _why_not_by_chance(doses := doses_of(name, "dealt"), deals[name], picked[name]):
                unknown[name] = reason
            elif effect := slope(doses, leads, 1 - deals[name] / deals.total()):
                effects[name] = effect
            else:
                unknown[name] = "Too few matches differ in who gets it."
        methods = ["deals"] * bool(effects or not gains) + ["market"] * bool(gains)
        size = _PURCHASES if gains else deals.total() / leads.size
        # Cards whose text does nothing, or whose price is on trial, have no say in the going rate.
        sound = [name for name in gains if name not in doubtful]
        steady = [name for name in sound if name not in {card.name for card in repricing.versions}] if repricing else []
        if steady or len(sound) >= _FEWEST_WARES:
            effects |= beside_the_going_rate(gains, prices, steady or sound)
        else:
            unknown |= dict.fromkeys(gains, f"It takes {_FEWEST_WARES} cards in a market to say what a price is worth.")
        cards = self._tested.costs
        return Trial(
            {card: effects[card.name] for card in cards if card.name in effects},
            {card: unknown[card.name] for card in cards if card.name in unknown},
            matches,
            max(1, size),
            replace(self._deck, entries=[]),
            methods,
            notes=market.learnt_in_words(setup),
        )


def _why_not_by_chance(doses: Array, deals: int, picked: int) -> str | None:
    if not deals:
        return "No player ever gets it."
    if picked > _PICKED * deals:
        return "Players pick it face up, so it is not dealt by chance. List it in a shared section of its own."
    # With a fair shuffle, no seat gets more than it could expect, in the long run.
    if (abs(doses.sum(axis=0)) > 5 * numpy.sqrt((doses**2).sum(axis=0)) + 1e-3).any():
        return "It is not dealt at random."
    return None
