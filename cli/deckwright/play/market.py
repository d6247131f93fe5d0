"""Gets the bots ready for a market: reads the designer's plans, and learns one by playing.

Each card has a habit, which says how many to buy and when, and an urgency beside its price. In every match each seat
draws all of these at random. After each round, those that won more than the others become likelier.
"""

import math
import random
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

from deckwright.model.finding import usage_error
from deckwright.model.names import quote, suggest
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN
from deckwright.play.match import ask, random_bot, shares_of
from deckwright.play.match_setup import BOTS, MatchSetup
from deckwright.play.own.bot import Plan, Wish, wares_on_offer
from deckwright.play.own.card_game import CardGame
from deckwright.play.simulation import batched, in_order, play_match

LEARNING_MATCHES = 2400
_ROUNDS, _BATCH = 12, 25
# A lead of one point of win chance makes an option this much likelier, in hundredths; and the share of pure chance.
_PACE, _CURIOSITY = 9, 0.06
_PROBES, _PROBED_MOVES = 12, 300


class _Habit(NamedTuple):
    most: float
    # How far into a match of the usual length it starts to buy.
    start: float = 0


_NEVER = _Habit(0)
_HABITS = (_NEVER, _Habit(1), _Habit(2), _Habit(4), _Habit(math.inf, 0.7), _Habit(math.inf, 0.45), _Habit(math.inf))
# Added to a card's price, as a share of the dearest, to give its place in the plan; and how likely each is at first.
_URGENCIES = {-1.1: 1.0, -0.2: 3.0, 0.0: 6.0, 0.2: 3.0, 1.1: 1.0}


def prices_in_market(setup: MatchSetup) -> dict[str, float]:
    side = setup.sides[0]
    return {piece.name: float(piece.cost) for name in side.shared if name != MAIN for piece in side.section(name)}


def with_named_plans(setup: MatchSetup) -> MatchSetup:
    """A game with no market may mean anything by `plans`."""
    prices, written = prices_in_market(setup), setup.engine.plans
    if not prices or not isinstance(written, Mapping):
        return setup
    plans = {}
    for name, wishes in written.items():
        if not isinstance(name, str) or name.lower() in (*BOTS, "human") or not isinstance(wishes, list | tuple):
            hint = 'Each has a name of its own and a list, as in `plans = {"money": ["Gold", ("Mine", 1), "Silver"]}`.'
            raise usage_error(f"{quote(str(name))} cannot be a plan.", hint)
        plans[name.lower()] = Plan(tuple(_wish(name, wish, prices) for wish in wishes))
    return replace(setup, plans=plans)


def _wish(plan: str, written: Any, prices: Mapping[str, float]) -> Wish:
    card, *numbers = written if isinstance(written, list | tuple) and written else [written]
    if not isinstance(card, str) or card not in prices:
        raise usage_error(
            f"The plan {quote(plan)} buys {quote(str(card))}, which is not in the market.", suggest(str(card), prices)
        )
    if len(numbers) > 2 or not all(isinstance(number, int | float) for number in numbers):
        raise usage_error(
            f"The plan {quote(plan)} cannot buy {written!r}.", "Write the card, the most copies, and the first turn."
        )
    return Wish(card, *numbers)


def ready_to_buy(
    setup: MatchSetup,
    kinds: Sequence[str],
    seed: int,
    executor: Executor | None,
    progress: Progress,
    matches: int | None = None,
) -> MatchSetup:
    """The setup as it is, if nothing is ever bought in this game. `bot` gets its plan only if it is to play."""
    if not (prices := prices_in_market(setup)):
        return setup
    seated = replace(setup, sides=setup.sides[: setup.seats])
    if (before_buying := _moves_before_buying(seated)) is None:
        return setup
    setup = replace(setup, before_buying=before_buying)
    if {"bot", "search"}.isdisjoint(kinds):
        return setup
    plan = _learn(
        replace(seated, before_buying=before_buying),
        prices,
        matches or LEARNING_MATCHES,
        f"{seed}/learning",
        executor,
        progress,
    )
    return replace(setup, plans={**setup.plans, "bot": plan})


def learnt_in_words(setup: MatchSetup) -> list[str]:
    """A note, if the bots have learnt anything."""
    if not (plan := setup.plans.get("bot")):
        return []
    wishes = ", ".join(str(wish) for wish in plan.wishes if wish.most)
    return [f"By playing, the bots learnt to buy {f'in this order: {wishes}' if wishes else 'nothing'}."]


def _moves_before_buying(setup: MatchSetup) -> frozenset[str] | None:
    """The verbs after which a player could still buy in that turn, in a few matches. None if nobody ever could."""
    chance, made, kept, has_wares = random.Random(0), Counter[str](), Counter[str](), False
    for number in range(_PROBES):
        match, last = cast("CardGame", setup.match(f"check/{number}", 0)), None
        while not match.outcome and len(match.history) < _PROBED_MOVES:
            actions = match.legal_actions()
            action = ask(chance.choice([random_bot, setup.engine.bot, setup.engine.bot]), match, actions, chance)
            if wares := wares_on_offer(match):
                has_wares, moment = True, (match.turns, match.player)
                if last and last[1] == moment:
                    kept[last[0]] += 1
                is_purchase = any(action in each for each in wares.values())
                last = None if is_purchase else (action[0], moment)
                made[action[0]] += not is_purchase
            match.apply(action)
    return frozenset(verb for verb in kept if 2 * kept[verb] > made[verb]) if has_wares else None


class _Leaning:
    """How much each of some options is liked."""

    def __init__(self, weights: Sequence[float]) -> None:
        self.liking = [math.log(weight) for weight in weights]

    def chances(self) -> list[float]:
        weights = [math.exp(liking - max(self.liking)) for liking in self.liking]
        return [(1 - _CURIOSITY) * weight / sum(weights) + _CURIOSITY / len(weights) for weight in weights]

    def draw(self, count: int, chance: random.Random) -> list[int]:
        return chance.choices(range(len(self.liking)), self.chances(), k=count)

    def learn(self, drawn: Sequence[int], leads: Sequence[float]) -> None:
        for option in range(len(self.liking)):
            own = [lead for each, lead in zip(drawn, leads, strict=True) if each == option]
            # An option that was seldom tried moves less.
            self.liking[option] += _PACE * sum(own) / (len(own) + 15)

    def favourite(self, start: int = 0) -> int:
        return max(range(start, len(self.liking)), key=self.liking.__getitem__)


def _learn(
    setup: MatchSetup,
    prices: Mapping[str, float],
    matches: int,
    seed: str,
    executor: Executor | None,
    progress: Progress,
) -> Plan:
    chance, seats, count, steps = random.Random(seed), setup.seats, matches // _ROUNDS, list(_URGENCIES)
    dearness = {card: price / (max(prices.values()) or 1) for card, price in prices.items()}
    # At first a dear card is thought good, since a game may not end until somebody buys one.
    habits = {
        card: _Leaning([3 - 2 * max(0, dear), 1.5, 1.5, 1, 1, 1, 1 + 12 * dear**4]) for card, dear in dearness.items()
    }
    urgencies, length = {card: _Leaning(list(_URGENCIES.values())) for card in prices}, 10.0 * seats

    def plan_of(picks: Mapping[str, tuple[_Habit, float]]) -> Plan:
        order = sorted(picks, key=lambda card: (-dearness[card] - picks[card][1], picks[card][0].most))
        return Plan(tuple(Wish(card, picks[card][0].most, round(picks[card][0].start * length)) for card in order))

    for number in range(_ROUNDS):
        drawn = {
            card: (habits[card].draw(count * seats, chance), urgencies[card].draw(count * seats, chance))
            for card in prices
        }
        plans = [
            plan_of(
                {
                    card: (_HABITS[habit[at]], steps[urgency[at]] + chance.random() / 1000)
                    for card, (habit, urgency) in drawn.items()
                }
            )
            for at in range(count * seats)
        ]
        fixtures = ((f"{seed}/{number}/{at}", each) for at, each in enumerate(batched(plans, seats)))
        results: list[tuple[list[float], int]] = []
        for more in in_order(partial(_play_plans, setup), batched(fixtures, _BATCH), executor):
            results += more
            progress("Learning what to buy", "", number * count + len(results), _ROUNDS * count)
        usual = [statistics.fmean(shares[seat] for shares, _ in results) for seat in range(seats)]
        leads = [share - usual[seat] for shares, _ in results for seat, share in enumerate(shares)]
        # Rare wins teach as much as common ones.
        spread = 2 * statistics.pstdev(leads) or 1
        leads = [lead / spread for lead in leads]
        for card, (habit, urgency) in drawn.items():
            habits[card].learn(habit, leads)
            urgencies[card].learn(urgency, leads)
        length = statistics.median(turns for _, turns in results)

    def settled(card: str) -> tuple[_Habit, float]:
        """A card that is never bought keeps the time at which it did best, for an experiment to buy it at."""
        habit, urgency = _HABITS[habits[card].favourite(1)], urgencies[card]
        mean = sum(step * share for step, share in zip(steps, urgency.chances(), strict=True))
        return habit if habits[card].favourite() else habit._replace(most=0), steps[urgency.favourite()] + mean / 20

    return plan_of({card: settled(card) for card in prices})


def _play_plans(setup: MatchSetup, fixtures: list[tuple[str, list[Plan]]]) -> list[tuple[list[float], int]]:
    matches = (play_match(setup, seed, 0, [setup.bot_for(plan) for plan in plans]) for seed, plans in fixtures)
    return [(shares_of(match), match.turns) for match in matches]
