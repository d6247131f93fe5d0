"""All the legal decks that share one set of choices and fixed cards, and a way to draw them."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy

from deckwright.builder.constraints import Selection, Slot, bounds_of, select
from deckwright.builder.sampling.walk import Array, Budget, Total, Walk
from deckwright.builder.sizes import NotSolvableError, SizedScope, open_sections
from deckwright.checks.rules import RuleCheck
from deckwright.checks.scope import Scope
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Deck, Entry
from deckwright.model.ruleset import MAIN, Rule

# So many decks walk together, which keeps their arrays small.
_CROWD = 2000
# Where fewer than this share of decks meet the rules that a walk cannot follow, it checks them at every step.
_LUCKY_ENOUGH, _TRIAL_DECKS = 0.25, 40


class DeckSpace:
    """`start` is a legal count for each of `slots`. The main section may grow to `size` cards if a budget allows."""

    def __init__(
        self, base: Deck, slots: Sequence[Slot], start: Sequence[int], rules: Sequence[str], size: int
    ) -> None:
        self.base, self._vocabulary = base, Vocabulary(base.ruleset)
        sizes = Counter(dict.fromkeys(open_sections(base.ruleset), 0))
        for slot, count in zip(slots, start, strict=True):
            sizes.update({slot.section: count} if slot.section in sizes else {})
        # Rules that are not sums over cards, and so can only be checked deck by deck.
        self.hard_rules: list[str] = []
        selections = self._selections(rules, slots, SizedScope(base, sizes))
        forbidden = {index for _, selection in selections for index in selection.forbidden}
        kept = [index for index, slot in enumerate(slots) if sizes[slot.section] and index not in forbidden]
        self.slots = [slots[index] for index in kept]
        fixed = {index: start[index] for index, slot in enumerate(slots) if slot.section not in sizes}
        totals = [_total(rule, selection, kept, fixed) for rule, selection in selections if selection.groups]
        in_main = numpy.array([slot.section == MAIN for slot in self.slots] + [False])
        budgets = [
            Budget(index, slack)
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
        most = numpy.full(len(self.slots), math.inf)
        for total in self._walk.totals:
            amount = total.amount[:-1]
            if amount.min(initial=0) >= 0:
                most[amount > 0] = numpy.minimum(most, total.most[total.group[:-1]] / amount.clip(1e-9))[amount > 0]
        return float(numpy.floor(most)[[slot.section == MAIN for slot in self.slots]].sum())

    def _sections_read(self, rule: Rule) -> set[str]:
        return {name for formula in rule.formulas().values() for name in self._vocabulary.reads(formula).sections}

    def _selections(self, names: Sequence[str], slots: Sequence[Slot], scope: Scope) -> list[tuple[Rule, Selection]]:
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
                selection = select(rule, slots, scope)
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

    def _walk_from(self, start: list[int], spare: int | None, totals: list[Total], budgets: list[Budget]) -> Walk:
        """`spare` is how many empty places the main section starts with, or None if it is never to have any."""
        nothing = len(self.slots)
        sections = list(dict.fromkeys([MAIN, *(slot.section for slot in self.slots)]))
        section_of = numpy.array([sections.index(slot.section) for slot in self.slots] + [0])
        places = numpy.repeat(numpy.arange(nothing + 1), [*start, spare or 0])
        options = [numpy.flatnonzero(section_of[: nothing + (spare is not None)] == at) for at in range(len(sections))]
        return Walk(places, section_of[places], options, totals, budgets, nothing)

    def deck(self, counts: Array) -> Deck:
        held = ((self.slots[index], int(counts[index])) for index in counts.nonzero()[0])
        entries = [Entry(slot.card, count, slot.section, slot.card.at) for slot, count in held]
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
        """Each deck's copies of each slot."""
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
    """The last group has no bounds, and takes the slots that the rule is not about."""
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
