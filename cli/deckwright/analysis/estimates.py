"""What each card should cost by some terms, whether its own cost looks right, and what the terms cannot price."""

import ast
import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from statistics import median, median_low
from typing import Any, NamedTuple

from deckwright.analysis.columns import Column, columns_of, playing_fields
from deckwright.checks.cost_report import CardCost, CostReport, PriceVerdict
from deckwright.checks.scope import Scope
from deckwright.formula.clauses import Clause, ClausePattern, clause_pattern, clauses_of, texts_in
from deckwright.formula.errors import AlreadyReportedError, FormulaError
from deckwright.formula.functions import number_in
from deckwright.formula.syntax import parse
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model.deck import Card, Deck
from deckwright.model.names import name_key
from deckwright.model.resources import ANY, Resources, resources_in
from deckwright.model.values import Number, is_number, show, simplest

_FEWEST_TO_COMPARE, _FEWEST_FOR_THIRDS, _FEWEST_TO_BE_LOOSE = 10, 150, 6
_STANDARD_DEVIATIONS = 3
# So much of a bell curve lies within this many standard deviations.
_HALF, _THREE_QUARTERS = 0.675, 1.15
_SHARE_WITHOUT_PEERS = 0.2

# What each resource counts for. With none, they all count alike.
Worth = Mapping[str, Number]

# If this many cards have something and agree with the formula, it is worth nothing, which is a price too.
_FEWEST_TO_VOUCH, _MOST_SHARED_MISS = 4, 0.4
_FEWEST_TO_KNOW_WHAT_IS_ODD = 10


class Estimate(NamedTuple):
    value: Number
    terms: dict[str, Number]
    verdict: PriceVerdict
    unpriced: list[str]
    # The card's cost less its estimate, by a fit that did not see it where there is one.
    gap: float | None = None
    is_far_off: bool = False


def with_saved_estimate(
    report: CostReport, costs: dict[Card, CardCost], deck: Deck
) -> tuple[CostReport, dict[Card, CardCost]]:
    """A term that cannot be worked out is only a warning, since an estimate decides nothing."""
    scope, spec = Scope(deck), deck.ruleset.spec
    estimates = estimates_of(scope, list(deck.copies()), spec.estimate, spec.estimate_of, spec.worth)
    costs = beside_estimates(costs, estimates, scope, spec.estimate_of, spec.worth)
    known = {finding.message for finding in report.findings}
    warnings = [replace(found, severity="warning") for found in scope.findings if found.message not in known]
    return replace(report, findings=[*report.findings, *warnings], target=spec.estimate_of), costs


def beside_estimates(
    costs: dict[Card, CardCost], estimates: Mapping[Card, Estimate], scope: Scope, target: str, worth: Worth
) -> dict[Card, CardCost]:
    def completed(card: Card, cost: CardCost) -> CardCost:
        actual = actual_value(scope, card, target, worth)
        cost = replace(cost, actual=actual if is_number(actual) or isinstance(actual, str) else None)
        if (estimate := estimates.get(card)) is None:
            return cost
        value, terms, verdict, unpriced, _, is_far_off = estimate
        return replace(
            cost, estimate=value, estimate_terms=terms, verdict=verdict, unpriced=unpriced, is_far_off=is_far_off
        )

    return {card: completed(card, cost) for card, cost in costs.items()}


def actual_value(scope: Scope, card: Card, target: str, worth: Worth) -> object:
    """A cost that the designer wrote says more than one that the game's formula gives."""
    if target == "cost" and worth and (paid := amounts_paid(scope, card)):
        each = _worths(paid, worth)
        is_known = len(each) == len(paid)
        return simplest(sum(paid[name] * each[name] for name in paid)) if is_known else scope.view(card).written_cost()
    if target == "cost" and scope.ruleset.spec.cost and is_number(written := card.fields.get("cost")):
        return written
    try:
        return scope.view(card).part(target)
    except AlreadyReportedError:
        return None


def amounts_paid(scope: Scope, card: Card) -> dict[str, Number]:
    """By resource. A plain number is an amount of `any`."""
    written = None if scope.ruleset.spec.cost else scope.ruleset.written_cost(card.fields)
    paid = {ANY: written} if is_number(written) else resources_in(written)
    return {name: amount for name, amount in paid.items() if amount}


def _worths(names: Iterable[str], worth: Worth) -> dict[str, Number]:
    table = Resources({name_key(name): number for name, number in worth.items()})
    return {name: table[key] for name in names if (key := table.key_for(name))}


class _SharedTerms:
    """Terms that read the same fields are worked out once for all the cards that agree in those."""

    def __init__(self, scope: Scope, formulas: dict[str, str]) -> None:
        self._scope, self._names, vocabulary = scope, list(formulas), Vocabulary(scope.ruleset)
        self._by_fields: dict[tuple[str, ...] | None, dict[str, str]] = {}
        self._known: dict[tuple[tuple[str, ...], str], dict[str, Number]] = {}
        for name, formula in formulas.items():
            reads = vocabulary.reads(formula)
            is_shared = not reads.whole_cards and "name" not in reads.fields
            self._by_fields.setdefault(tuple(sorted(reads.fields)) if is_shared else None, {})[name] = formula

    def __call__(self, card: Card) -> dict[str, Number]:
        terms: dict[str, Number] = {}
        for fields, formulas in self._by_fields.items():
            key = None if fields is None else (fields, repr([card.fields.get(name) for name in fields]))
            known = self._known.get(key) if key else None
            if known is None:
                known = self._scope.terms(formulas, "the estimate", card)
            if key:
                self._known[key] = known
            terms |= known
        return {name: terms[name] for name in self._names if name in terms}


def estimates_of(
    scope: Scope,
    cards: Sequence[Card],
    formulas: dict[str, str],
    target: str,
    worth: Worth,
    held_out: Mapping[Card, float] | None = None,
    may_accuse: bool = True,
) -> dict[Card, Estimate]:
    """A card has none if every term is null for it, or if one fails, which leaves a finding in the scope."""
    peers: dict[tuple[str, ...], dict[Card, Estimate]] = {}
    terms_of = _SharedTerms(scope, formulas)
    for card in cards:
        with suppress(AlreadyReportedError):
            if terms := terms_of(card):
                shown = {name: term for name, term in terms.items() if term}
                value = scope.total(shown, "the estimate") or 0
                peers.setdefault(tuple(terms), {})[card] = Estimate(value, shown, "unknown", [])
    estimates: dict[Card, Estimate] = {}
    for names, group in peers.items():
        costs = {card: cost for card in group if is_number(cost := actual_value(scope, card, target, worth))}
        gaps = {card: (held_out or {}).get(card, float(cost - group[card].value)) for card, cost in costs.items()}
        # Less than one of the cheapest resource that a card needs is only rounding.
        step = cost_step(list(costs.values())) if target != "cost" or not worth else min(worth.values())
        steps = (
            [min(_worths(amounts_paid(scope, card), worth).values(), default=step) for card in costs]
            if worth and target == "cost"
            else [step] * len(costs)
        )
        limits = _tolerances(list(costs.values()), list(gaps.values()), steps, [group[card].terms for card in costs])
        misses = {card: gap / limit for (card, gap), limit in zip(gaps.items(), limits, strict=True)}
        apart = {
            card for card, own in zip(costs, steps, strict=True) if _is_far_apart(float(costs[card]), gaps[card], own)
        }
        unpriced = _unpriced_parts(scope, list(group), map(formulas.__getitem__, names), target, misses)
        for card, estimate in group.items():
            is_far_off = may_accuse and abs(misses.get(card, 0)) > 1
            is_judged = may_accuse and card in gaps and card not in unpriced and (is_far_off or card not in apart)
            verdict = _verdict(gaps[card], is_far_off) if is_judged else estimate.verdict
            estimates[card] = estimate._replace(
                verdict=verdict, unpriced=unpriced.get(card, []), gap=gaps.get(card), is_far_off=is_far_off
            )
    return estimates


def _is_far_apart(cost: float, gap: float, step: Number) -> bool:
    """However loose the prices are, it is not fair to cost twice one's estimate, or half of it."""
    return abs(gap) > max(2.0 * step, min(abs(cost), abs(cost - gap)))


def _verdict(gap: float, is_far_off: bool) -> PriceVerdict:
    return "fair" if not is_far_off else "dear" if gap > 0 else "cheap"


def cost_step(costs: Sequence[Number]) -> Number:
    """The largest number of which all the costs are multiples."""
    distinct = set(costs)
    step = Fraction(
        math.gcd(*(cost.numerator for cost in distinct)), math.lcm(*(cost.denominator for cost in distinct))
    )
    return simplest(step) or 1


def _tolerances(
    costs: Sequence[Number], gaps: Sequence[float], steps: Sequence[Number], terms: Sequence[Iterable[str]]
) -> list[float]:
    """For each card. A gap of less than one step is only rounding, and one that many cards have is no mistake."""
    estimates = [float(cost) - gap for cost, gap in zip(costs, gaps, strict=True)]
    if len(costs) < _FEWEST_TO_COMPARE:
        pairs = zip(steps, estimates, strict=True)
        return [max(0.99 * min(step, 1), _SHARE_WITHOUT_PEERS * abs(estimate)) for step, estimate in pairs]
    usual = _usual_reach(gaps)
    limits = [max(0.99 * step, usual) for step in steps]
    holders: dict[str, list[int]] = {}
    for at, names in enumerate(terms):
        for name in names:
            holders.setdefault(name, []).append(at)
    for rows in (rows for rows in holders.values() if len(rows) >= _FEWEST_TO_BE_LOOSE):
        # Where most of the cards with some term are far off, it is the term that is wrong.
        reach = _STANDARD_DEVIATIONS * median_low(abs(gaps[at]) for at in rows) / _HALF
        # Cards that all cost the same, as starting cards may, are not priced by their stats.
        reach = reach if len({costs[at] for at in rows}) > 1 or len(rows) == len(costs) else math.inf
        for at in rows if reach > 2 * usual else ():
            limits[at] = max(limits[at], reach)
    if len(costs) >= _FEWEST_FOR_THIRDS:
        # Dear cards are often priced more loosely than cheap ones.
        dearest = sorted(range(len(costs)), key=estimates.__getitem__)[-len(costs) // 3 :]
        reach = _usual_reach([gaps[at] for at in dearest])
        for at in dearest:
            limits[at] = max(limits[at], reach)
    return limits


def _usual_reach(gaps: Sequence[float]) -> float:
    deviation = sorted(map(abs, gaps))[3 * len(gaps) // 4] / _THREE_QUARTERS
    # Few cards give only a rough idea of the spread.
    return _STANDARD_DEVIATIONS * deviation * (1 + 5 / len(gaps))


class Mentioned:
    """The fields, words and wordings that some formulas mention."""

    def __init__(self, formulas: Iterable[str], scope: Scope) -> None:
        vocabulary = Vocabulary(scope.ruleset)
        self.fields: set[str] = set()
        self.words: set[str] = set()
        self.patterns: list[ClausePattern] = []
        for formula in formulas:
            self.fields |= vocabulary.reads(formula).fields
            for node in ast.walk(parse(formula)):
                match node:
                    case ast.Constant(value=str(word)):
                        self.words.add(name_key(word))
                    case ast.Attribute(value=ast.Attribute(attr="resources"), attr=resource):
                        self.words.add(name_key(resource))
                    case ast.Call(func=ast.Name(id="clause"), args=[_, ast.Constant(value=str(wording)), *_]):
                        self.patterns.append(clause_pattern(wording))

    def covers(self, clause: Clause) -> bool:
        """A wording with `...` prices only its own words of the clause."""
        spans = ((start, len(each.shape)) for each in self.patterns if (start := each.place_in(clause)) is not None)
        return len({at for start, size in spans for at in range(start, start + size)}) == len(clause.shape)

    def names(self, clause: Clause) -> bool:
        return name_key(str(clause)) in self.words or self.covers(clause)


def _unpriced_parts(
    scope: Scope, cards: Sequence[Card], formulas: Iterable[str], target: str, misses: Mapping[Card, float]
) -> dict[Card, list[str]]:
    """`misses` has each gap between cost and estimate, as a share of the gap that would look wrong."""
    known = Mentioned(formulas, scope)
    holders: dict[tuple[str, Hashable], dict[Card, str]] = {}
    for column in columns_of((name for name in playing_fields(scope.ruleset) if name != target), cards, scope):
        name = column.name
        may_be_odd = name in known.fields and len(cards) >= _FEWEST_TO_KNOW_WHAT_IS_ODD
        for card, value in zip(cards, column.values, strict=True):
            for key, words in _unknown_parts(value, card, column, known, may_be_odd):
                holders.setdefault((name, key), {}).setdefault(card, words)
    parts: dict[Card, list[str]] = {}
    for its_cards in holders.values():
        seen = [misses[card] for card in its_cards if card in misses]
        if len(seen) < _FEWEST_TO_VOUCH or abs(median(seen)) > _MOST_SHARED_MISS:
            for card, words in its_cards.items():
                parts.setdefault(card, []).append(words)
    return parts


def _unknown_parts(
    value: Any, card: Card, column: Column, known: Mentioned, may_be_odd: bool
) -> Iterator[tuple[Hashable, str]]:
    """Each with a key that is the same on other cards that have it."""
    if column.holds_abilities or (column.kind in ("keywords", "text") and column.name in known.fields):
        for item in value if isinstance(value, list) else ():
            if isinstance(item, dict) and name_key(verb := show(item.get("do"))) not in known.words:
                yield verb, verb
        for text in texts_in(value):
            with suppress(FormulaError):
                for clause in () if name_key(text) in known.words else clauses_of(text, card.name):
                    if not known.covers(clause):
                        yield clause.shape, str(clause)
    elif column.amount_of and known.fields.intersection(column.fields):
        yield from ((word, f"{column.heading} {word}") for word in value if word not in known.words)
    elif column.kind == "number" and column.name in known.fields and number_in(value) is None:
        if may_be_odd if value is None else name_key(show(value)) not in known.words:
            yield show(value), f"no {column.heading}" if value is None else f"{column.heading} {show(value)}"
    elif (
        column.kind == "category"
        and (may_be_odd or column.is_sparse)
        and value
        and name_key(show(value)) not in known.words
    ):
        yield name_key(show(value)), f"{column.heading} {show(value)}"
