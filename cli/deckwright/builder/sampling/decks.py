"""Random legal decks from a pool, drawn independently, so that what a card is dealt with is down to chance."""

import math
import random
import statistics
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy

from deckwright.builder.conflicts import explain_conflict
from deckwright.builder.program import Program
from deckwright.builder.sampling.bases import bases, binding_choices
from deckwright.builder.sampling.deck_space import DeckSpace
from deckwright.builder.sampling.walk import Array
from deckwright.builder.search import Deadline, Goal, Search
from deckwright.builder.supply import deck_from, error_rules, require_answer, verified
from deckwright.builder.variety import slots_for, usual_size
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import CardsError, DeckwrightError, usage_error
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN

_SOLVER_SECONDS = 30
# Rules that are checked deck by deck, or step by step, leave time for only so many decks.
_MOST_CHECKED_DECKS, _MOST_NARROW_DECKS = 3000, 500
_MOST_CARDS_SOUGHT = 40
# Where the rules leave the size open, a deck takes at most this share of the pool, or all decks would be alike.
_FULLEST = 0.7
_LARGEST_BUDGETED_SIZE = 200


class Draw(NamedTuple):
    """Decks from one space, which is of the base with that number."""

    base: int
    space: DeckSpace
    counts: Array


@dataclass(frozen=True)
class Sample:
    draws: list[Draw]
    # For each choice, which of its options each deck has, in the order of the draws.
    choices: dict[str, Array]
    # The cards that are proved to be in no legal deck.
    barred: set[Card]


def sample_decks(
    files: Sequence[Deck],
    cards: Sequence[Card],
    choices: dict[str, list[Any]],
    count: int,
    seed: str,
    progress: Progress,
) -> Sample:
    """About `count` decks, or fewer under hard rules. Raises CardsError if the cards make no legal deck."""
    generator = random.Random(seed)
    chance, starts = numpy.random.default_rng(generator.getrandbits(64)), bases(files, cards, choices, generator)
    spaces, failures = {}, []
    for number, base in enumerate(starts):
        progress("Building decks", "", number, len(starts))
        try:
            spaces[number] = _space_of(base, cards, generator, progress)
        except DeckwrightError as error:
            failures.append(error)
    if not (spaces := {number: space for number, space in spaces.items() if space}):
        raise failures[0] if failures else _no_deck(starts[-1], cards, progress)
    if any(space.hard_rules for space in spaces.values()):
        is_narrow = any(space.is_narrow for space in spaces.values())
        count = min(count, _MOST_NARROW_DECKS if is_narrow else _MOST_CHECKED_DECKS)
    draws = []
    for done, (number, space) in enumerate(spaces.items()):
        progress("Drawing decks", "", done, len(spaces))
        draws.append(Draw(number, space, space.draw(math.ceil(count / len(spaces)), chance)))

    # What no walk has reached, the solver is asked for.
    barred, sought = set(), 0
    seen = {card for draw in draws for card in _cards_in(draw)}
    for card in cards:
        if card in seen or (sought := sought + 1) > _MOST_CARDS_SOUGHT:
            continue
        with suppress(DeckwrightError):
            found = ((number, _space_of(starts[number], cards, generator, progress, card)) for number in spaces)
            if holding := next(((number, space) for number, space in found if space), None):
                draws.append(Draw(*holding, holding[1].draw(math.ceil(count / max(len(cards), 10)), chance)))
                seen |= _cards_in(draws[-1])
            else:
                barred.add(card)
    return Sample(draws, _choices(draws, choices, chance), barred)


def _cards_in(draw: Draw) -> set[Card]:
    return {draw.space.slots[index].card for index in numpy.flatnonzero(draw.counts.any(axis=0))} | {
        *draw.space.base.copies()
    }


def _choices(
    draws: Sequence[Draw], options: Mapping[str, list[Any]], chance: numpy.random.Generator
) -> dict[str, Array]:
    sizes, binding = [len(draw.counts) for draw in draws], binding_choices(draws[0].space.base.ruleset)
    return {
        name: numpy.repeat([values.index(draw.space.base.choices[name]) for draw in draws], sizes)
        if name in binding
        else chance.integers(len(values), size=sum(sizes))
        for name, values in options.items()
    }


def _search(base: Deck, cards: Sequence[Card], progress: Progress) -> Search:
    return Search(base, slots_for(base, cards), Deadline(_SOLVER_SECONDS, progress))


def _no_deck(base: Deck, cards: Sequence[Card], progress: Progress) -> CardsError:
    rules = error_rules(base.ruleset)
    return CardsError(explain_conflict(_search(base, cards, progress), rules, "No legal deck exists", "the pool"))


def _space_of(
    base: Deck, cards: Sequence[Card], generator: random.Random, progress: Progress, holding: Card | None = None
) -> DeckSpace | None:
    """None if there is no such deck. Warnings against too many of something are heeded, unless a card is wanted."""
    search, errors = _search(base, cards, progress), error_rules(base.ruleset)
    limiting = [name for name, rule in base.ruleset.spec.rules.items() if rule.severity != "error" and rule.max]
    for rules in [errors + limiting, errors] if limiting and not holding else [errors]:
        size = _size(search, rules)
        if space := _solved(search, rules, size, generator, holding):
            if not space.has_budget and size > _FULLEST * space.capacity:
                return _solved(search, rules, max(1, int(_FULLEST * space.capacity)), generator, holding)
            return space
    return None


def _size(search: Search, rules: list[str]) -> int:
    """The usual size or, under a budget, a little more than it buys of middling cards."""
    span = search.size_range(MAIN, rules) or range(1)
    main, bought = search.copies_in(MAIN), []
    for name in rules:
        if search.deck.ruleset.spec.rules[name].sum and (bounds := search.fixed_bounds(name)) and bounds[1] and main:
            amounts = search.selection(name).groups[None]
            if (middling := statistics.median(float(amounts.get(index, 0)) for index in main)) > 0:
                bought.append(math.ceil(1.25 * bounds[1] / middling))
    return max(span[0], min(*bought, span[-1], _LARGEST_BUDGETED_SIZE)) if bought else usual_size(span)


def _solved(
    search: Search, rules: list[str], size: int, generator: random.Random, holding: Card | None
) -> DeckSpace | None:
    """The space of a legal deck near that size, with as little as may be in its other sections."""
    slots, liking = search.slots, [generator.randrange(10) for _ in search.slots]

    def add_costs(program: Program) -> None:
        program.costs = {index: liking[index] + (0 if slot.section == MAIN else 20) for index, slot in enumerate(slots)}
        main = search.copies_in(MAIN)
        program.prefer(main, size, cost=100)
        program.require(main, least=1)
        if holding:
            program.require({index: 1 for index, slot in enumerate(slots) if slot.card is holding}, least=1)

    solution = search.best(rules, Goal(add_costs, {MAIN: size}, gap=0.1))
    if solution.values is None and solution.proved:
        return None
    counts = require_answer(solution, _SOLVER_SECONDS)[: len(slots)]
    if sum(counts) > limits.BALANCE_DECK_COPIES:
        message = f"The least legal deck has {sum(counts):,} cards; the limit is {limits.BALANCE_DECK_COPIES:,}."
        raise usage_error(message)
    verified(deck_from(search.deck, slots, counts), search)
    return DeckSpace(search.deck, slots, counts, rules, size)
