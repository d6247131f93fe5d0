"""Random legal decks from a pool, drawn independently, so that what a card is dealt with is down to chance."""

import math
import random
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy

from deckwright.builder.base_decks import base_decks
from deckwright.builder.constraints import (
    NotSolvableError,
    Quota,
    Selection,
    SizedScope,
    binding_choices,
    bounds_of,
    open_sections,
    select,
)
from deckwright.builder.program import Program
from deckwright.builder.search import Deadline, DeckSearch, Goal, explain_conflict
from deckwright.builder.supply import deck_from, error_rules, require_answer, verified
from deckwright.builder.variety import quotas_for, usual_size
from deckwright.builder.walk import Array, DeckBudget, Total, Walk
from deckwright.checks.rules import RuleCheck
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Card, Deck, Entry
from deckwright.model.finding import CardsError, DeckwrightError, usage_error
from deckwright.model.progress import Progress
from deckwright.model.ruleset import MAIN, Rule

# So many decks walk together, which keeps their arrays small.
_CROWD = 2000
# Where fewer than this share of decks meet the rules that a walk cannot follow, it checks them at every step.
_LUCKY_ENOUGH, _TRIAL_DECKS = 0.25, 40

_SOLVER_SECONDS = 30
# Rules that are checked deck by deck, or step by step, leave time for only so many decks.
_MOST_CHECKED_DECKS, _MOST_NARROW_DECKS = 3000, 500
_MOST_CARDS_SOUGHT = 40
# Where the rules leave the size open, a deck takes at most this share of the pool, or all decks would be alike.
_FULLEST = 0.7
_LARGEST_BUDGETED_SIZE = 200


class DeckSpace:
    """All the legal decks that share a base: one set of choices and fixed cards.

    `start` is a legal count for each of `quotas`. The main section may grow to `size` cards if a budget allows.
    """

    def __init__(
        self, base: Deck, quotas: Sequence[Quota], start: Sequence[int], rules: Sequence[str], size: int
    ) -> None:
        self.base, self._vocabulary = base, Vocabulary(base.ruleset)
        sizes = Counter(dict.fromkeys(open_sections(base.ruleset), 0))
        for quota, count in zip(quotas, start, strict=True):
            sizes.update({quota.section: count} if quota.section in sizes else {})
        # Rules that are not sums over cards, and so can only be checked deck by deck.
        self.hard_rules: list[str] = []
        selections = self._selections(rules, quotas, SizedScope(base, sizes))
        forbidden = {index for _, selection in selections for index in selection.forbidden}
        kept = [index for index, quota in enumerate(quotas) if sizes[quota.section] and index not in forbidden]
        self.quotas = [quotas[index] for index in kept]
        fixed = {index: start[index] for index, quota in enumerate(quotas) if quota.section not in sizes}
        totals = [_total(rule, selection, kept, fixed) for rule, selection in selections if selection.groups]
        in_main = numpy.array([quota.section == MAIN for quota in self.quotas] + [False])
        budgets = [
            DeckBudget(index, slack)
            for index, total in enumerate(totals)
            if (slack := _slack(total, in_main, max(size, sizes[MAIN])))
        ]
        reads_size = any(MAIN in self._sections_read(base.ruleset.spec.rules[name]) for name in rules)
        spare = max(0, size - sizes[MAIN]) if budgets and not reads_size else None
        self._walk = self._walk_from([start[index] for index in kept], spare, totals, budgets)

    @property
    def has_budget(self) -> bool:
        return bool(self._walk.budgets)

    @property
    def costs_vary(self) -> bool:
        """True if a card's cost, or one of its values, depends on the rest of its deck."""
        spec = self.base.ruleset.spec
        return any(self._vocabulary.reads(term).sections for term in (*spec.cost.values(), *spec.values.values()))

    @property
    def capacity(self) -> float:
        """The most cards that the limits on copies leave the main section."""
        most = numpy.full(len(self.quotas), math.inf)
        for total in self._walk.totals:
            amount = total.amount[:-1]
            if amount.min(initial=0) >= 0:
                most[amount > 0] = numpy.minimum(most, total.most[total.group[:-1]] / amount.clip(1e-9))[amount > 0]
        return float(numpy.floor(most)[[quota.section == MAIN for quota in self.quotas]].sum())

    def _sections_read(self, rule: Rule) -> set[str]:
        return {name for formula in rule.formulas().values() for name in self._vocabulary.reads(formula).sections}

    def _selections(self, names: Sequence[str], quotas: Sequence[Quota], scope: Scope) -> list[tuple[Rule, Selection]]:
        """Of each rule that applies and can be followed step by step, with the bounds of its groups."""
        followed = []
        for name in names:
            rule = self.base.ruleset.spec.rules[name]
            try:
                if rule.when and not scope.evaluate(rule.when, "a rule"):
                    continue
                if rule.check:
                    # The start meets it, so if it looks at no card that may change, every deck does.
                    scope.evaluate(rule.check, "a rule")
                    continue
                selection = select(rule, quotas, scope)
                if not rule.per and not rule.each:
                    selection.bounds = dict.fromkeys(selection.groups[None], bounds_of(rule, scope))
            except (NotSolvableError, AlreadyReportedError):
                self.hard_rules.append(name)
                continue
            if not _is_plain(rule, selection):
                self.hard_rules.append(name)
                selection.groups = {}
            followed.append((rule, selection))
        return followed

    def _walk_from(self, start: list[int], spare: int | None, totals: list[Total], budgets: list[DeckBudget]) -> Walk:
        """`spare` is how many empty spots the main section starts with, or None if it is never to have any."""
        nothing = len(self.quotas)
        sections = list(dict.fromkeys([MAIN, *(quota.section for quota in self.quotas)]))
        section_of = numpy.array([sections.index(quota.section) for quota in self.quotas] + [0])
        spots = numpy.repeat(numpy.arange(nothing + 1), [*start, spare or 0])
        options = [numpy.flatnonzero(section_of[: nothing + (spare is not None)] == at) for at in range(len(sections))]
        return Walk(spots, section_of[spots], options, totals, budgets, nothing)

    def deck(self, counts: Array) -> Deck:
        held = ((self.quotas[index], int(counts[index])) for index in counts.nonzero()[0])
        entries = [Entry(quota.card, count, quota.section, quota.card.at) for quota, count in held]
        return replace(self.base, entries=[*self.base.entries, *entries])

    def _is_legal(self, counts: Array) -> bool:
        scope, rules = Scope(self.deck(counts)), self.base.ruleset.spec.rules
        checks = (RuleCheck(name, rules[name], scope, scope.deck.entries) for name in self.hard_rules)
        return not any(next(check.breaches(), None) for check in checks) and not scope.findings

    @cached_property
    def is_narrow(self) -> bool:
        """True if few decks meet the hard rules by luck."""
        if not self.hard_rules:
            return False
        trial = self._walk.decks(_TRIAL_DECKS, numpy.random.default_rng(0), None)
        return sum(map(self._is_legal, trial)) < _LUCKY_ENOUGH * len(trial)

    def draw(self, count: int, chance: numpy.random.Generator) -> Array:
        """Each deck's copies of each quota."""
        drawn: list[Array] = []
        checks_each_step = self.is_narrow
        while (wanted := min(_CROWD, count - sum(map(len, drawn)))) > 0:
            if checks_each_step or not self.hard_rules:
                drawn.append(self._walk.decks(wanted, chance, self._is_legal if checks_each_step else None))
                continue
            decks = self._walk.decks(max(wanted, _TRIAL_DECKS), chance, None)
            drawn.append(decks[[self._is_legal(deck) for deck in decks]][:wanted])
            checks_each_step = not len(drawn[-1])
        return numpy.concatenate(drawn)


def _is_plain(rule: Rule, selection: Selection) -> bool:
    """True if each copy adds its own amount to its group, and all of a group's cards agree on the bounds."""
    if rule.once_per_name or rule.count == "names" or (rule.sum and "copies" in rule.sum):
        return False
    return all(
        len({selection.bounds[index] for index in amounts}) <= 1 and (not rule.per or min(amounts.values()) > 0)
        for amounts in selection.groups.values()
    )


def _total(rule: Rule, selection: Selection, kept: Sequence[int], fixed: dict[int, int]) -> Total:
    """The last group has no bounds, and takes the quotas that the rule is not about."""
    groups, number_of = len(selection.groups), {index: number for number, index in enumerate(kept)}
    group, amount = numpy.full(len(kept) + 1, groups), numpy.zeros(len(kept) + 1)
    least, most = numpy.full(groups + 1, -math.inf), numpy.full(groups + 1, math.inf)
    for at, amounts in enumerate(selection.groups.values()):
        held = float(sum(each * fixed.get(index, 0) for index, each in amounts.items()))
        for index, each in amounts.items():
            low, high = selection.bounds[index]
            least[at], most[at] = -math.inf if low is None else low - held, math.inf if high is None else high - held
            if index in number_of:
                group[number_of[index]], amount[number_of[index]] = at, each
    return Total(group, amount, least, most, bool(rule.per))


def _slack(total: Total, in_main: Array, size: int) -> float | None:
    """For a sum that random decks of this size would often break: how much of it they may leave unspent."""
    amounts, most = total.amount[in_main].tolist(), total.most[0]
    if total.may_be_absent or not 0 < most < math.inf or not amounts or set(amounts) <= {0, 1}:
        return None
    spread, steps = statistics.pstdev(amounts), numpy.diff(sorted({0, *amounts}))
    is_tight = size * statistics.fmean(amounts) + 1.5 * spread * math.sqrt(size) > most
    return max(0.4 * float(steps.min()), 0.03 * most) if is_tight else None


class Draw(NamedTuple):
    """Decks from one space, which is of the base with that number."""

    base: int
    space: DeckSpace
    counts: Array


@dataclass(frozen=True)
class DeckSample:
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
) -> DeckSample:
    """About `count` decks, or fewer under hard rules. Raises CardsError if the cards make no legal deck."""
    generator = random.Random(seed)
    chance, starts = numpy.random.default_rng(generator.getrandbits(64)), base_decks(files, cards, choices, generator)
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
    return DeckSample(draws, _choices(draws, choices, chance), barred)


def _cards_in(draw: Draw) -> set[Card]:
    return {draw.space.quotas[index].card for index in numpy.flatnonzero(draw.counts.any(axis=0))} | {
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


def _search(base: Deck, cards: Sequence[Card], progress: Progress) -> DeckSearch:
    return DeckSearch(base, quotas_for(base, cards), Deadline(_SOLVER_SECONDS, progress))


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


def _size(search: DeckSearch, rules: list[str]) -> int:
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
    search: DeckSearch, rules: list[str], size: int, generator: random.Random, holding: Card | None
) -> DeckSpace | None:
    """The space of a legal deck near that size, with as little as may be in its other sections."""
    quotas, liking = search.quotas, [generator.randrange(10) for _ in search.quotas]

    def add_costs(program: Program) -> None:
        program.costs = {
            index: liking[index] + (0 if quota.section == MAIN else 20) for index, quota in enumerate(quotas)
        }
        main = search.copies_in(MAIN)
        program.prefer(main, size, cost=100)
        program.require(main, least=1)
        if holding:
            program.require({index: 1 for index, quota in enumerate(quotas) if quota.card is holding}, least=1)

    solution = search.best(rules, Goal(add_costs, {MAIN: size}, gap=0.1))
    if solution.values is None and solution.proved:
        return None
    counts = require_answer(solution, _SOLVER_SECONDS)[: len(quotas)]
    if sum(counts) > limits.BALANCE_DECK_COPIES:
        message = f"The least legal deck has {sum(counts):,} cards; the limit is {limits.BALANCE_DECK_COPIES:,}."
        raise usage_error(message)
    verified(deck_from(search.deck, quotas, counts), search)
    return DeckSpace(search.deck, quotas, counts, rules, size)
