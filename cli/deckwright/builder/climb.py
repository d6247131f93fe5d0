"""Improves a legal deck by small changes, going by a score that it is handed."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from deckwright.builder.collection import OwnedCards
from deckwright.builder.search import Deadline
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.ruleset import MAIN
from deckwright.model.values import is_number

_TRIES_FOR_A_LEGAL_CHANGE = 60


@dataclass(frozen=True)
class Scoring:
    """`score` is to be made high, and may be asked `evaluations` times."""

    score: Callable[[Deck], float]
    evaluations: int


def climb(
    start: Deck,
    kept: Deck,
    cards: Sequence[Card],
    scoring: Scoring,
    generator: random.Random,
    deadline: Deadline,
    owned: OwnedCards | None,
) -> Deck:
    """Changes only the main section, and never takes out the cards of `kept`."""
    scope, required = Scope(start), _main_section(kept)
    by_cost: dict[Any, list[Card]] = {}
    for card in cards:
        by_cost.setdefault(scope.view(card).cost(), []).append(card)

    def cost(card: Card) -> Any:
        return price if is_number(price := scope.view(card).cost()) else 0

    def changed(counts: Counter[Card]) -> Counter[Card]:
        counts, spare = counts.copy(), list((counts - required).elements())
        if generator.random() < 0.2:
            # A bold change, which gets further than many small ones where the rules are loose.
            outgoing = generator.sample(spare, generator.randint(0, len(spare)) // 2)
            return counts - Counter(outgoing) + Counter({generator.choice(cards): len(outgoing)})
        outgoing = generator.sample(spare, min(len(spare), generator.choice([0, 1, 1, 1, 2, 2])))
        if len(outgoing) == 1 and generator.random() < 0.3:
            outgoing *= (counts - required)[outgoing[0]]
        counts.subtract(outgoing)
        budget, incoming = sum(map(cost, outgoing)), max(0, len(outgoing) + generator.choice([-1, 0, 0, 0, 0, 1]))
        for left in range(incoming, 0, -1):
            # More of what the deck plays, anything at all or, for the last card, one that spends what is left.
            sources = [list(counts) or cards, cards, *[by_cost.get(budget, cards)] * (3 if left == 1 else 0)]
            card = generator.choice(generator.choice(sources))
            counts[card] += 1
            budget -= cost(card)
        return +counts

    def deck_of(counts: Counter[Card]) -> Deck:
        others = [entry for entry in start.entries if entry.section != MAIN]
        return replace(start, entries=[*(Entry(card, count, MAIN, card.at) for card, count in counts.items()), *others])

    def is_allowed(deck: Deck) -> bool:
        return not (owned and owned.lacking(deck)) and judge(Scope(deck)).legal

    best, best_score = _main_section(start), scoring.score(start)
    for done in range(scoring.evaluations if cards else 0):
        if deadline.seconds_left() <= 0:
            break
        deadline.progress("Trying decks", "", done, scoring.evaluations)
        attempts = (changed(best) for _ in range(_TRIES_FOR_A_LEGAL_CHANGE))
        counts = next((each for each in attempts if each != best and is_allowed(deck_of(each))), None)
        if counts and (score := scoring.score(deck_of(counts))) > best_score:
            best, best_score = counts, score
    return deck_of(best)


def _main_section(deck: Deck) -> Counter[Card]:
    return Counter(entry.card for entry in deck.entries if entry.section == MAIN for _ in range(entry.count))
