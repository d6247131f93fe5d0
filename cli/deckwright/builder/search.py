"""Finds the best counts for some quotas, or says which rules leave no legal deck."""

import itertools
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from deckwright.builder.collection import OwnedCards
from deckwright.builder.constraints import (
    Bounds,
    Constraints,
    NotSolvableError,
    Quota,
    Selection,
    SizedScope,
    bounds_of,
    largest_threshold,
    open_sections,
    select,
)
from deckwright.builder.program import Program, Solution
from deckwright.checks.scope import Scope
from deckwright.checks.verdict import judge
from deckwright.formula.errors import AlreadyReportedError
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Card, Deck
from deckwright.model.finding import Finding
from deckwright.model.names import counted, listed
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.ruleset import Rule
from deckwright.model.values import Number, show

# Where nothing bounds a section whose size a rule calculates with.
LARGEST_SIZE_TRIED = 2000

_Sizes = dict[str, range]
# What a rule comes to at some sizes: None if it does not apply, False if it cannot hold, else its bounds.
_Outcome = Bounds | bool | None


class Deadline:
    """When a search has to end: at its time limit, or as soon as it is cancelled."""

    def __init__(self, seconds: float, progress: Progress) -> None:
        self._end = time.monotonic() + seconds
        self.progress = progress

    def seconds_left(self) -> float:
        self.progress.stop_if_cancelled()
        return self._end - time.monotonic()


@dataclass
class Goal:
    """What to minimise. By default nothing is, and any legal deck will do."""

    add_costs: Callable[[Program], None] = lambda program: None
    # Sizes near these are tried first.
    sizes: Mapping[str, int] = field(default_factory=dict)
    # Given how far some sizes are from those, a cost that no deck of those sizes can beat.
    floor: Callable[[int], Number | None] = lambda distance: None
    first_will_do: bool = True
    # Then there is no point in starting on more sizes than can be tried.
    needs_proof: bool = False
    gap: float = 0


class DeckSearch:
    """`deck` supplies the choices and the fixed sections."""

    def __init__(
        self, deck: Deck, quotas: Sequence[Quota], deadline: Deadline, owned: OwnedCards | None = None
    ) -> None:
        self._owned = owned
        self.deck = deck
        self.quotas = quotas
        self.deadline = deadline
        self._rules = deck.ruleset.spec.rules
        self._vocabulary = Vocabulary(deck.ruleset)
        self._open = set(open_sections(deck.ruleset))
        self._scope = SizedScope(deck, {})
        self._selections: dict[str, Selection] = {}
        # Rules that cannot be put to the solver, and are left to the check afterwards.
        self.unsolvable: set[str] = set()

    def best(self, rule_ids: Collection[str], goal: Goal) -> Solution:
        while True:
            try:
                return self._best([name for name in rule_ids if name not in self.unsolvable], goal)
            except _RuleNotSolvableError as error:
                self.unsolvable.add(error.args[0])

    def _sections_read(self, *formulas: str | None) -> set[str]:
        return self._open & {
            name for formula in formulas if formula for name in self._vocabulary.reads(formula).sections
        }

    def _best(self, rule_ids: list[str], goal: Goal) -> Solution:
        sized = [name for name in rule_ids if self._sections_read(*self._rules[name].formulas().values())]
        best, proved = Solution(None, True), True
        scenarios, complete = self._scenarios([name for name in rule_ids if name not in sized], sized, goal)
        if goal.needs_proof and not complete:
            return Solution(None, False)
        for sizes in scenarios:
            floor = goal.floor(_distance(sizes, goal.sizes))
            if best.values is not None and (goal.first_will_do or (floor is not None and floor >= best.objective)):
                complete = True
                break
            if self.deadline.seconds_left() <= 0:
                proved = False
                break
            found = self._solve(rule_ids, sizes, goal, best.objective if best.values is not None else None)
            proved &= found.proved
            if found.values is not None and (best.values is None or found.objective < best.objective):
                best = found
        return Solution(best.values, proved and complete, best.objective)

    def _keep_to_owned(self, program: Program) -> None:
        """A card's copies in all sections come out of one box."""
        places: dict[Card, list[int]] = {}
        for index, quota in enumerate(self.quotas if self._owned else ()):
            if quota.section in self.deck.ruleset.counted_sections:
                places.setdefault(quota.card, []).append(index)
        for card, indices in places.items():
            program.require(dict.fromkeys(indices, 1), most=self._owned.copies_of(card) if self._owned else None)

    def _solve(self, rule_ids: list[str], sizes: _Sizes, goal: Goal, to_beat: Number | None = None) -> Solution:
        scope = SizedScope(self.deck, {name: span[0] for name, span in sizes.items()}) if sizes else self._scope
        outcomes = {name: self._outcome(name, scope) for name in rule_ids}
        if any(outcome is False for outcome in outcomes.values()):
            return Solution(None, proved=True)
        rules = [
            (self._rules[name], self.selection(name, scope), outcome, self._reads_copies(self._rules[name]))
            for name, outcome in outcomes.items()
            if isinstance(outcome, tuple)
        ]
        constraints = Constraints(self.quotas, scope)
        program = constraints.program
        self._keep_to_owned(program)
        for section, span in sizes.items():
            program.require(self.copies_in(section), span[0], span[-1])
        constraints.add(rules)
        everything = dict.fromkeys(range(len(self.quotas)), 1)
        if program.span(everything)[1] > limits.DECK_COPIES:
            program.require(everything, most=limits.DECK_COPIES)
        goal.add_costs(program)
        if to_beat is not None:
            program.require(program.costs, most=to_beat)
        solution = program.solve(self.deadline.seconds_left(), goal.gap, self.deadline.progress)
        solution.proved &= constraints.exact
        return solution

    def copies_in(self, section: str) -> dict[int, Number]:
        return {index: 1 for index, quota in enumerate(self.quotas) if quota.section == section}

    def _reads_copies(self, rule: Rule) -> bool:
        return rule.sum is not None and "copies" in self._vocabulary.reads(rule.sum).roots

    def _card_formulas(self, rule: Rule) -> list[str | None]:
        return [rule.each, rule.where, rule.sum, rule.per, *((rule.min, rule.max) if rule.per else ())]

    def selection(self, name: str, scope: SizedScope | None = None) -> Selection:
        rule = self._rules[name]
        if name not in self._selections or self._sections_read(*self._card_formulas(rule)):
            try:
                self._selections[name] = select(rule, self.quotas, scope or self._scope)
            except NotSolvableError:
                raise _RuleNotSolvableError(name) from None
        return self._selections[name]

    def fixed_bounds(self, name: str) -> Bounds | None:
        """A plain total's bounds, if they are the same for every deck."""
        rule = self._rules[name]
        is_plain = (rule.count == "copies" or rule.sum) and not rule.per and not rule.once_per_name
        if not is_plain or name in self.unsolvable or self._sections_read(*rule.formulas().values()):
            return None
        outcome = self._outcome(name, self._scope)
        return outcome if isinstance(outcome, tuple) else None

    def _outcome(self, name: str, scope: SizedScope) -> _Outcome:
        rule = self._rules[name]
        try:
            if rule.when and not scope.evaluate(rule.when, "a rule"):
                return None
            if rule.check:
                return None if scope.evaluate(rule.check, "a rule") else False
            return (None, None) if rule.per else bounds_of(rule, scope)
        except AlreadyReportedError:
            return False
        except NotSolvableError:
            raise _RuleNotSolvableError(name) from None

    def size_range(self, section: str, rule_ids: list[str]) -> range | None:
        """Sizes that the plain counting rules leave open. None if those contradict one another."""
        least, most = sum(quota.least for quota in self.quotas if quota.section == section), limits.DECK_COPIES
        own = self.copies_in(section).keys()
        for name in rule_ids:
            if self._rules[name].count and (bounds := self.fixed_bounds(name)):
                counted = self.selection(name).groups[None].keys()
                others = [self.quotas[index] for index in counted - own]
                if own <= counted and bounds[1] is not None:
                    most = min(most, int(bounds[1]) - sum(quota.least for quota in others))
                if bounds[0] is not None and all(quota.least == quota.most for quota in others):
                    least = max(least, int(bounds[0]) - sum(quota.least for quota in others))
        return range(least, most + 1) or None

    def _scenarios(self, plain: list[str], sized: list[str], goal: Goal) -> tuple[Iterator[_Sizes], bool]:
        """Spans of sizes within which the rules are the same, nearest first, and whether they cover all sizes."""
        formulas = [formula for name in sized for formula in self._rules[name].formulas().values()]
        sections = sorted(self._sections_read(*formulas))
        threshold, complete = largest_threshold(formulas, self.deck.ruleset) if sections else None, True
        options: dict[str, list[range]] = {}
        for section in sections:
            if (span := self.size_range(section, plain)) is None:
                return iter([]), True
            if threshold is not None and threshold < LARGEST_SIZE_TRIED:
                low = [range(size, size + 1) for size in span[: max(0, threshold + 1 - span[0])]]
                options[section] = low + [rest for rest in [span[len(low) :]] if rest]
                continue
            span = span[: self._most_possible(section, plain) + 1 - span[0]] if len(span) > 100 else span
            tried = span[: max(LARGEST_SIZE_TRIED, 2 * goal.sizes.get(section, 0))]
            complete &= len(tried) == len(span)
            options[section] = [range(size, size + 1) for size in tried]
        if len(sections) == 1:
            options[sections[0]] = self._merged(sections[0], options[sections[0]], sized)
        for section, spans in options.items():
            spans.sort(key=lambda span: _distance({section: span}, goal.sizes))
        combinations = (dict(zip(sections, spans, strict=True)) for spans in itertools.product(*options.values()))
        first = list(itertools.islice(combinations, 200_000))
        complete &= next(combinations, None) is None
        return iter(sorted(first, key=lambda sizes: _distance(sizes, goal.sizes))), complete

    def _most_possible(self, section: str, rule_ids: list[str]) -> int:
        def as_many_as_possible(program: Program) -> None:
            program.costs = dict.fromkeys(self.copies_in(section), -1)

        largest = self._solve(rule_ids, {}, Goal(as_many_as_possible))
        return -int(largest.objective) if largest.proved else limits.DECK_COPIES

    def _merged(self, section: str, spans: list[range], sized: list[str]) -> list[range]:
        if any(self._sections_read(*self._card_formulas(self._rules[name])) for name in sized):
            return spans

        def outcomes(span: range) -> list[_Outcome]:
            scope = SizedScope(self.deck, {section: span[0]})
            return [self._outcome(name, scope) for name in sized]

        runs = [list(run) for _, run in itertools.groupby(spans, outcomes)]
        return [range(run[0][0], run[-1][-1] + 1) for run in runs]


class _RuleNotSolvableError(Exception):
    pass


def _distance(sizes: _Sizes, wanted: Mapping[str, int]) -> int:
    return sum(max(0, span[0] - wanted.get(name, 0), wanted.get(name, 0) - span[-1]) for name, span in sizes.items())


def explain_conflict(search: DeckSearch, rule_ids: Sequence[str], start: str, supply: str) -> Finding:
    """The fewest rules that cannot hold together, in the game's own terms.

    `start` opens the message, and `supply` names where the cards come from: `the pool`.
    """
    needed = [name for name in rule_ids if name not in search.unsolvable]
    for name in reversed(list(needed)):
        others = [other for other in needed if other != name]
        without = search.best(others, Goal())
        if without.values is None and without.proved:
            needed = others
    ruleset = search.deck.ruleset
    by_kind = sorted(needed, key=lambda name: ruleset.spec.rules[name].count is None)
    shortfall = next(filter(None, (_shortfall(search, name, needed, supply) for name in by_kind)), None)
    if shortfall:
        reason, actual, limit = shortfall
    elif len(needed) == 1 and (
        breach := next(
            (each for each in judge(Scope(search.deck)).findings if each.rule == needed[0] and each.card), None
        )
    ):
        reason, actual, limit = (
            f"{needed[0]} is broken by cards that have to stay. {breach.message.rstrip('.')}",
            breach.actual,
            breach.limit,
        )
    else:
        together = "cannot be met" if len(needed) == 1 else "cannot all be met"
        reason, actual, limit = f"{listed(needed)} {together} with {supply}", None, None
    fixed = [name for name, section in ruleset.spec.sections.items() if section.fixed]
    hint = f"Add cards to the pool, ask for less, or change a rule with {option('settings')}."
    if any(set(ruleset.spec.rules[name].sections or ["main"]) <= set(fixed) for name in needed):
        hint = (
            f"The {listed(fixed)} section is yours to fill: list it in the deck, "
            f'or give build --include "{fixed[0]}: 1 Name".'
        )
    return Finding("no-legal-deck", f"{start}: {reason}.", hint, actual=actual, limit=limit)


def _shortfall(search: DeckSearch, name: str, conflict: list[str], supply: str) -> tuple[str, Number, Number] | None:
    """How near one rule's total can get to its bound while the others hold."""
    if not (bounds := search.fixed_bounds(name)):
        return None
    rule, terms = search.deck.ruleset.spec.rules[name], search.selection(name).groups[None]
    others = [other for other in conflict if other != name]
    under = f" under {listed(others)}" if others else ""
    if rule.sections and all(search.deck.ruleset.spec.sections[section].fixed for section in rule.sections):
        supply = f"the {listed(rule.sections)} section, which is never changed,"
    for sign, bound in ((-1, bounds[0]), (1, bounds[1])):
        if bound is None:
            continue

        def toward_the_bound(program: Program, sign: int = sign) -> None:
            program.costs = {index: sign * amount for index, amount in terms.items()}

        nearest = search.best(others, Goal(toward_the_bound, first_will_do=False, needs_proof=True))
        total = sign * nearest.objective
        if nearest.values is not None and nearest.proved and sign * (total - bound) > 0:
            amount = counted(int(total), "card") if rule.count else f"a total of {show(total)}"
            if sign < 0:
                return f"{supply} allows {amount}{under}; {name} needs {show(bound)}", total, bound
            return f"{supply} gives at least {amount}{under}; {name} allows {show(bound)}", total, bound
    return None
