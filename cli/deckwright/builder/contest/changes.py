"""Random changes to a deck's main section, small and large. They know nothing of the rules, but keep an eye on cost."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.model.deck import Card
from deckwright.model.ruleset import BUILT_IN_FIELDS
from deckwright.model.values import Number

# A similar card is the likest of so many.
_CARDS_COMPARED = 12


class Changes:
    """`costs` has every card that a deck may hold, and `cards` those that may be added."""

    def __init__(self, cards: Sequence[Card], costs: Mapping[Card, Number], generator: random.Random) -> None:
        self._cards, self._costs, self._generator = cards, costs, generator
        self._by_cost: dict[Number, list[Card]] = {}
        self._by_stats = {_key(stats_of(card)): card for card in cards}
        for card in cards:
            self._by_cost.setdefault(costs[card], []).append(card)

    def of(self, spare: Counter[Card], boldness: float) -> Counter[Card]:
        """`boldness` is the chance of changing much at once, which gets further where the rules are loose."""
        if not spare:
            return Counter([self._generator.choice(self._cards)])
        if self._generator.random() < boldness:
            return self._generator.choice([self._flooded, self._lopsided])(spare)
        return self._generator.choice([self._recoloured, *[self._restacked, self._traded] * 2])(spare)

    def curve(self, counts: Counter[Card]) -> tuple[Number, ...]:
        return tuple(sorted(self._costs[card] for card in counts.elements()))

    def _recoloured(self, spare: Counter[Card]) -> Counter[Card]:
        """Every card takes on one word, such as a type, where the supply has such a twin of it."""
        model, counts = self._generator.choice(self._cards), Counter[Card]()
        words = [(name, value) for name, value in stats_of(model).items() if isinstance(value, str)]
        word = dict([self._generator.choice(words)] if words else [])
        for card, count in spare.items():
            counts[self._by_stats.get(_key(stats_of(card) | word), card) if word else card] += count
        return counts

    def _flooded(self, spare: Counter[Card]) -> Counter[Card]:
        """Many copies of one card, in place of some or all of the others."""
        copies = list(spare.elements())
        count = self._generator.choice([*[len(copies)] * 4, self._generator.randint(1, len(copies))])
        outgoing = self._generator.sample(copies, count)
        count += self._generator.choice([0, 0, 0, 1])
        mean_cost = sum(self._costs[card] for card in outgoing) // count
        sources = [self._cards, *[self._by_cost.get(mean_cost, self._cards)] * 3]
        return spare - Counter(outgoing) + Counter({self._generator.choice(self._generator.choice(sources)): count})

    def _lopsided(self, spare: Counter[Card]) -> Counter[Card]:
        """Copies of a cheap card, and one or two cards that spend all that those save."""
        generator, copies = self._generator, list(spare.elements())
        outgoing = generator.sample(copies, generator.choice([*[len(copies)] * 3, generator.randint(1, len(copies))]))
        budget, dear = sum(self._costs[card] for card in outgoing), generator.choice([1, 1, 2])
        cheaper = [cost for cost in self._by_cost if cost * len(outgoing) < budget] or list(self._by_cost)
        cheap = generator.choice(self._by_cost[generator.choice(cheaper)])
        count = max(0, len(outgoing) - dear)
        rest = self._by_cost.get((budget - count * self._costs[cheap]) // dear, self._cards)
        return spare - Counter(outgoing) + Counter({cheap: count}) + Counter({generator.choice(rest): dear})

    def _restacked(self, spare: Counter[Card]) -> Counter[Card]:
        """All copies of a card become another: a similar one, one that the deck plays, or any."""
        old = self._generator.choice(list(spare.elements()))
        similar = self._like(old, self._costs[old])
        new = self._generator.choice([similar, similar, *map(self._generator.choice, (list(spare), self._cards))])
        return spare - Counter({old: spare[old]}) + Counter({new: spare[old]})

    def _traded(self, spare: Counter[Card]) -> Counter[Card]:
        """A card or two out, and about as many in."""
        generator, copies = self._generator, list(spare.elements())
        outgoing = generator.sample(copies, min(len(copies), generator.choice([0, 1, 1, 1, 2, 2])))
        counts, budget = spare - Counter(outgoing), sum(self._costs[card] for card in outgoing)
        for left in range(len(outgoing) + generator.choice([-1, 0, 0, 0, 0, 1]), 0, -1):
            # The last card may spend what is left.
            model = generator.choice(outgoing or copies)
            similar = self._like(model, budget if left == 1 else self._costs[model] + generator.choice([-1, 0, 1]))
            card = generator.choice([similar, similar, similar, *map(generator.choice, (copies, self._cards))])
            counts[card] += 1
            budget -= self._costs[card]
        return counts

    def _like(self, model: Card, cost: Number) -> Card:
        """Another card, of that cost if there is any."""
        cards = self._by_cost.get(cost, self._cards)
        some = self._generator.sample(cards, min(len(cards), _CARDS_COMPARED, 1 + len(cards) // 3))
        return max(some, key=lambda card: -1 if card is model else _likeness(card, model))


def stats_of(card: Card) -> dict[str, Any]:
    return {name: value for name, value in card.fields.items() if name not in BUILT_IN_FIELDS or name == "cost"}


def _key(stats: dict[str, Any]) -> str:
    return repr(sorted(stats.items()))


def _likeness(one: Card, other: Card) -> int:
    return sum(value == other.fields.get(name) for name, value in one.fields.items())
