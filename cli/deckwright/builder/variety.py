"""A legal deck with no aim but variety."""

import random
from collections.abc import Sequence
from fractions import Fraction

from deckwright.builder.collection import OwnedCards
from deckwright.builder.constraints import Quota, open_sections
from deckwright.builder.program import Program, Solution
from deckwright.builder.search import Deadline, DeckSearch, Goal
from deckwright.builder.supply import copies_by_section, error_rules
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.ruleset import MAIN

# With no objective: the size for a game that sets none, and how much of a large pool to look at first.
_USUAL_SIZE, _SAMPLE = 20, 300


def quotas_for(base: Deck, cards: Sequence[Card]) -> list[Quota]:
    included, sections = copies_by_section(base), open_sections(base.ruleset)
    quotas = [Quota(card, section, included.pop((card, section), 0)) for section in sections for card in cards]
    return quotas + [Quota(card, section, count, count) for (card, section), count in included.items()]


def varied(
    base: Deck, cards: list[Card], generator: random.Random, deadline: Deadline, owned: OwnedCards | None
) -> tuple[DeckSearch, Solution]:
    """Tries a sample of the pool before all of it, and heeds the warnings before only the errors."""
    sample = generator.sample(cards, min(len(cards), _SAMPLE))
    errors = error_rules(base.ruleset)
    for some in [sample, cards] if len(cards) > _SAMPLE else [cards]:
        search = DeckSearch(base, quotas_for(base, list(dict.fromkeys(some))), deadline, owned)
        for rules in dict.fromkeys([tuple(base.ruleset.spec.rules), tuple(errors)]):
            solution = search.best(rules, _variety(search, list(rules), generator))
            if solution.values is not None:
                return search, solution
    return search, solution


def usual_size(legal: range) -> int:
    return legal[0] if legal[0] >= _USUAL_SIZE // 2 else min(legal[-1], _USUAL_SIZE)


def _variety(search: DeckSearch, rules: list[str], generator: random.Random) -> Goal:
    """A deck of the usual size that spends its budgets, on many different cards in about equal numbers."""
    size = usual_size(search.size_range(MAIN, rules) or range(1))
    liking = [generator.randrange(10) for _ in search.quotas]
    budgets = [
        (search.selection(name).groups[None], bounds[1])
        for name in rules
        if search.deck.ruleset.spec.rules[name].sum and (bounds := search.fixed_bounds(name)) and bounds[1]
    ]

    def add_costs(program: Program) -> None:
        most_copies = program.variable(0, limits.DECK_COPIES, 12)
        program.prefer(search.copies_in(MAIN), size, cost=400)
        for index, quota in enumerate(search.quotas):
            if program.most[index] > quota.least:
                spent = sum(Fraction(100 * terms.get(index, 0), most) for terms, most in budgets if most > 0)
                program.costs[index] = 100 * (quota.section != MAIN) - min(100, round(spent))
                # A card's first copy is worth the most, and each of the next few less.
                first, second, third = (program.variable(0, 1, -worth - liking[index]) for worth in (30, 15, 0))
                program.require({index: 1, first: -1, second: -1, third: -1}, least=0)
                if program.most[index] > 1:
                    program.require({index: 1, most_copies: -1}, most=quota.least)

    return Goal(add_costs, {MAIN: size}, gap=0.03)
