"""From a deck's cards to a formula for each group of them, each card's estimate, and how far those can be believed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from deckwright.analysis.budgets import budgets_in
from deckwright.analysis.columns import (
    Column,
    column_of,
    columns_of,
    designs_among,
    is_row_number,
    literal,
    playing_fields,
)
from deckwright.analysis.comparisons import Comparer
from deckwright.analysis.estimates import (
    Estimate,
    Worth,
    actual_value,
    amounts_paid,
    beside_estimates,
    cost_step,
    estimates_of,
)
from deckwright.analysis.fit.candidates import Array, Candidate, Family, candidates_in
from deckwright.analysis.fit.regression import Model, Sample
from deckwright.analysis.fit.restatements import helper_in, restates
from deckwright.analysis.fit.worth import worths_of
from deckwright.checks.cost_report import CardCost, CostReport, Fit, FitGroup, FitTerm, ResourceWorth
from deckwright.checks.scope import Scope
from deckwright.checks.selection import card_values, field_named
from deckwright.formula.clauses import texts_in
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import usage_error
from deckwright.model.names import counted, field_key, listed, name_key, quote
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.resources import Resources
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import Number, is_number, parse_number, show

_FEWEST_TO_FIT = 10


@dataclass(frozen=True)
class FitPlan:
    """Fields are named as the ruleset names them. The formula holds only for cards of which `where` is true."""

    target: str
    by: str | None
    using: Sequence[str]
    most_terms: int
    where: str | None
    keep: bool


def plan_fit(
    ruleset: Ruleset,
    target: str | None,
    by: str | None,
    using: Sequence[str],
    terms: int | None,
    where: str | None,
    keep: bool,
) -> FitPlan:
    if terms is not None and not 1 <= terms <= limits.FIT_TERMS:
        raise usage_error(
            f"A formula cannot have {terms} terms.", f"Give {option('terms')} from 1 to {limits.FIT_TERMS}."
        )
    target = ruleset.spec.estimate_of if target is None else field_named(target, "target", ruleset)
    by = None if by is None else field_named(by, "by", ruleset)
    using = list(dict.fromkeys(field_named(name, "using", ruleset) for name in using))
    if target in (by, *using):
        raise usage_error(
            f"{target} cannot explain itself.", f"Take it out of {option('by' if by == target else 'using')}."
        )
    if keep and not (ruleset.spec.estimate and target == ruleset.spec.estimate_of):
        hint = "Write the prices that you are sure of in the ruleset, as in `estimate: {attack: 0.5 * card.attack}`."
        raise usage_error(f"{option('keep', True)} has nothing to keep: the game has no `estimate` of {target}.", hint)
    return FitPlan(target, by, using, terms or limits.FIT_TERMS, where, keep)


def with_fit(
    report: CostReport, costs: dict[Card, CardCost], scope: Scope, plan: FitPlan, progress: Progress
) -> tuple[CostReport, dict[Card, CardCost]]:
    """The accused cards come first, and otherwise those furthest from their estimates."""
    fitting = _Fitting(scope, plan, progress, list(costs))
    fit, estimates = fitting.run(), fitting.estimates

    def rank(card: Card) -> tuple[bool, float]:
        if (estimate := estimates.get(card)) is None or estimate.gap is None:
            return True, 1
        return estimate.verdict not in ("cheap", "dear"), -float(f"{abs(estimate.gap):.6g}")

    ranked = {card: costs[card] for card in sorted(costs, key=rank)}
    ranked = beside_estimates(ranked, estimates, scope, plan.target, fit.worth)
    judged = sum(card.verdict not in (None, "unknown") for card in ranked.values())
    fit = replace(fit, judged=judged, summary=_summary(fit, list(ranked.values()), judged))
    return replace(report, fit=fit, target=plan.target, notes=[*report.notes, *fitting.notes]), ranked


class _Fitting:
    """A card goes by its row in `cards`, and so in each column."""

    def __init__(self, scope: Scope, plan: FitPlan, progress: Progress, cards: list[Card]) -> None:
        self.scope, self.plan, self.progress, self.cards = scope, plan, progress, cards
        self.estimates: dict[Card, Estimate] = {}
        self.notes: list[str] = []
        self._kept = scope.ruleset.spec.estimate if plan.keep else {}
        self._taken_names = set(map(field_key, self._kept))
        self._worth: Worth = {}
        self._costs = self._numbers()
        names = [name for name in plan.using or playing_fields(scope.ruleset) if name not in (plan.target, plan.by)]
        self._columns = columns_of(names, cards, scope)
        self._passed_over: set[str] = set()
        values = (actual_value(scope, card, plan.target, {}) for card in cards)
        words = [value for value in values if value not in (None, "") and not is_number(value)]
        # What the target is instead, if it is seldom a number.
        self._words = words if len(words) > len(self._costs) else []
        self._costs = {} if self._words else self._costs
        self._designs = sorted(designs_among(range(len(cards)), cards, self._columns, self._costs))

    def run(self) -> Fit:
        self._screen()
        worths = self._worths()
        self._worth = {each.resource: each.worth for each in worths}
        self._costs = self._numbers() if worths else self._costs
        terms, groups = list(self._kept_terms()), list[FitGroup]()
        for name, condition, rows in self._groups():
            group, its_terms = self._fit_group(name, condition, rows)
            groups.append(group)
            terms += its_terms
        fit = self._compared(Fit(self.plan.target, terms, groups=groups, worths=worths))
        measured = [group for group in groups if group.error is not None and (fit.terms_of(group) or not terms)]
        if not (count := sum(group.cards for group in measured)):
            return fit
        error = sum((group.error or 0) * group.cards for group in measured) / count
        baseline = sum((group.baseline_error or 0) * group.cards for group in measured) / count
        return replace(fit, error=_tidy(error), baseline_error=_tidy(baseline))

    def _numbers(self) -> dict[int, Number]:
        values = (actual_value(self.scope, card, self.plan.target, self._worth) for card in self.cards)
        return {row: value for row, value in enumerate(values) if is_number(value)}

    def _screen(self) -> None:
        target = self.plan.target
        if repeats := len(self._costs.keys() - self._designs):
            self.notes.append(
                f"Left out of the fit, as the same as another in all but its name: {counted(repeats, 'card')}."
            )
        for column in self._suspects():
            if is_row_number(column.among(self._designs)):
                self._pass_over(column, "only to number the cards")
            elif self._costs and restates(column.among(self._costs), target, list(self._costs.values())):
                self._pass_over(column, f"only to restate the {target}")
        if 0 < len(self._costs) < len(self.cards):
            names = listed((card.name for row, card in enumerate(self.cards) if row not in self._costs), most=5)
            self.notes.append(f"Left out of the fit, with no number for {target}: {names}.")

    def _suspects(self) -> list[Column]:
        """The columns that neither the designer nor the game has called stats."""
        ruleset = self.scope.ruleset
        trusted = Vocabulary(ruleset).fields_read([*ruleset.spec.cost.values(), *self._kept.values()])
        trusted |= {"cost", *self.plan.using, *(name for name, part in ruleset.fields.items() if part.better)}
        return [column for column in self._columns if column.name not in trusted and not column.parts]

    def _pass_over(self, column: Column, reason: str) -> None:
        self._columns = [each for each in self._columns if each.name != column.name]
        self._passed_over.add(column.name)
        self.notes.append(f"{column.name} is not used: it seems {reason}. {option('using')} overrules that.")

    def _worths(self) -> list[ResourceWorth]:
        if self.plan.target != "cost":
            return []
        paid = {row: amounts_paid(self.scope, self.cards[row]) for row in self._costs}
        spellings = Resources(
            dict.fromkeys(
                sorted({name for each in paid.values() for name in each}, key=lambda name: (len(name), name)), 1
            )
        )
        paid = {row: {spellings.key_for(name) or name: n for name, n in each.items()} for row, each in paid.items()}
        users = Counter(name for each in paid.values() for name in each)
        if self.plan.keep and (own := self.scope.ruleset.spec.worth):
            return [
                ResourceWorth(name, n, (float(n), float(n)), users[spellings.key_for(name) or name])
                for name, n in own.items()
            ]
        if len(users) < 2:
            return []
        sample = self._sample(self._costs)
        worths = worths_of([paid[row] for row in sample], self._candidates(sample), self.plan.most_terms)
        if not worths:
            self.notes.append("The cards do not show what each resource is worth, so they are all counted alike.")
        elif unknown := users.keys() - {each.resource for each in worths}:
            names = listed(sorted(unknown), "or", most=5)
            self.notes.append(f"The cards do not show what {names} is worth, so those that need it are not judged.")
        return worths

    def _compared(self, fit: Fit) -> Fit:
        """With what needs no formula."""
        scope, cards, target = self.scope, self.cards, self.plan.target
        has_costs = target == "cost" or any(is_number(actual_value(scope, card, "cost", {})) for card in cards)
        priced = "cost" if has_costs else target
        comparer = Comparer(scope, cards, priced, self._worth, fit.terms if priced == target else (), self._passed_over)
        # A target other than the cost is a stat like the rest, and may be part of a budget.
        stats = [] if has_costs else [column_of(target, cards, scope)]
        budgets = budgets_in([*stats, *comparer.columns], cards, _evenly(self._designs), self._where())
        # To be worth fewer points is not to cost less.
        is_price = not self._words and (has_costs or not column_of(target, [], scope).is_usual_stat)
        outclassed = comparer.outclassed() if is_price else []
        alike = [] if fit.terms or outclassed or self._words else comparer.closest_pairs()
        advice = (
            [] if fit.terms else list(_advice(self.plan.target, self._columns, list(self._costs), bool(self.plan.by)))
        )
        return replace(fit, budgets=budgets, outclassed=outclassed, alike=alike, advice=advice)

    def _where(self) -> str | None:
        return self.plan.where and " ".join(self.plan.where.splitlines())

    def _groups(self) -> Iterator[tuple[str | None, str | None, list[int]]]:
        """Each one's name, the formula that picks its cards, and those."""
        cards, where = self.cards, self._where()
        if not self.plan.by or not cards:
            yield None, where and f"({where})", list(range(len(cards)))
            return
        column = column_of(self.plan.by, cards, self.scope)
        groups: dict[str, tuple[object, list[int]]] = {}
        for row, value in enumerate(column.values):
            groups.setdefault(name_key(literal(value)), (value, []))[1].append(row)
        if len(groups) > limits.FIT_GROUPS or column.kind in ("table", "abilities"):
            message = f"{option('by', column.name)} does not sort the cards into at most {limits.FIT_GROUPS} groups."
            raise usage_error(message, "Name a field with a few simple values, such as a type.")
        names: set[str] = set()
        for value, members in sorted(groups.values(), key=lambda group: -len(group[1])):
            words = " ".join(map(show, value)) if isinstance(value, list) else "" if value is None else show(value)
            name = words if texts_in(value) else f"{column.heading} {words}" if words else f"no {column.heading}"
            condition = f"{column.formula} == {literal(value)}"
            yield _unused(name, names), f"({where}) and {condition}" if where else condition, members

    def _fit_group(self, name: str | None, condition: str | None, rows: list[int]) -> tuple[FitGroup, list[FitTerm]]:
        target, sample = self.plan.target, self._sample(row for row in rows if row in self._costs)
        group, terms, held_out = FitGroup(name, len(sample)), [], {}
        may_accuse = not self._words
        if self._words:
            examples = listed((quote(word) for word in dict.fromkeys(map(show, self._words))), "or", most=2)
            caveat = f"{target.capitalize()} is mostly words, such as {examples}, and only numbers can be fitted."
        elif not self._costs:
            caveat = f"No card has a number for {target}."
        elif len(sample) < _FEWEST_TO_FIT:
            caveat = f"Too few cards: a fit needs {_FEWEST_TO_FIT} with a number for {target}, and has {len(sample)}."
        elif len({self._costs[row] for row in sample}) == 1:
            caveat = f"There is nothing to explain: every card's {target} is {show(self._costs[sample[0]])}."
            group = FitGroup(name, len(sample), 0, 0)
        else:
            if len(sample) == limits.FIT_CARDS:
                self.notes.append(f"The formula is learnt from {limits.FIT_CARDS:,} of {counted(len(rows), 'card')}.")
            model = self._model(sample, name)
            group, may_accuse = (
                FitGroup(name, len(sample), _tidy(model.error), _tidy(model.baseline_error)),
                model.may_accuse,
            )
            caveat = "" if may_accuse else "This formula explains too little to accuse any card."
            if model.explains_anything and (self._kept or len(model.candidates) > 1):
                terms = list(self._terms(model, name, condition))
                held_out = dict(zip((self.cards[row] for row in sample), model.weights.held_out.tolist(), strict=True))
            else:
                caveat = f"Nothing on these cards explains their {target} clearly better than guessing the median does."
        if formulas := self._kept | {term.name: term.formula for term in terms}:
            cards = [self.cards[row] for row in rows]
            self.estimates |= estimates_of(self.scope, cards, formulas, target, self._worth, held_out, may_accuse)
        return replace(group, caveat=caveat or None), terms

    def _model(self, sample: list[int], name: str | None) -> Model:
        numbers = [self._costs[row] for row in sample]
        costs, step = np.array(numbers, dtype=float), float(min(self._worth.values(), default=cost_step(numbers)))
        kept = [self._kept_amounts(formula, sample) for formula in self._kept.values()]
        fits_base = not any(parse_number(formula) is not None for formula in self._kept.values())
        while True:
            candidates = [each for each in self._candidates(sample) if not self._is_priced(each, kept, len(sample))]
            model = Sample(candidates, costs, step, self.plan.most_terms, np.sum(kept, axis=0), fits_base).tested(
                partial(self.progress, "Fitting", name or self.plan.target)
            )
            if not (helper := helper_in(model, self._suspects(), candidates, self.plan.target, costs)):
                return model
            self._pass_over(helper, "to be worked out from other columns")

    def _candidates(self, sample: list[int]) -> list[Candidate]:
        names = [self.cards[row].name for row in sample]
        return candidates_in([column.among(sample) for column in self._columns], names, self.scope.ruleset)

    def _kept_amounts(self, formula: str, rows: Iterable[int]) -> Array:
        cards = [self.cards[row] for row in rows]
        return np.array([value or 0 for value in card_values(formula, cards, self.scope, "keep", True).values()], float)

    def _is_priced(self, candidate: Candidate, kept: list[Array], cards: int) -> bool:
        """Whether a kept term already prices it, so that a weight for it would overrule the designer."""
        for read, amounts in zip(self._kept_fields, kept, strict=True):
            has, has_kept = candidate.column(cards) != 0, amounts != 0
            is_stat = any(each.name == candidate.field and each.kind == "number" for each in self._columns)
            if candidate.field in read and (is_stat or (has & has_kept).sum() > 0.8 * (has | has_kept).sum()):
                return True
        return False

    @cached_property
    def _kept_fields(self) -> list[set[str]]:
        return [Vocabulary(self.scope.ruleset).reads(formula).fields for formula in self._kept.values()]

    def _kept_terms(self) -> Iterator[FitTerm]:
        for name, formula in self._kept.items():
            opening = re.fullmatch(r"(-?[0-9.]+)(?: \* .*| if .*)?", formula)
            weight = (opening and parse_number(opening[1])) or (0 if formula == "0" else 1)
            cards = int(np.count_nonzero(self._kept_amounts(formula, self._costs)))
            meaning = (
                "to start with" if opening and opening[1] == formula else name if opening else f"{name}: {formula}"
            )
            yield FitTerm(name, formula, weight, (float(weight), float(weight)), cards, None, meaning, is_kept=True)

    def _sample(self, rows: Iterable[int]) -> list[int]:
        return _evenly(designs_among(rows, self.cards, self._columns, self._costs))

    def _terms(self, model: Model, group: str | None, condition: str | None) -> Iterator[FitTerm]:
        parts = zip(model.candidates, model.weights.values, model.weights.intervals, strict=True)
        for candidate, weight, interval in sorted(parts, key=lambda part: _place(part[0])):
            if not weight:
                continue
            formula = candidate.weighted(weight)
            if condition:
                formula = f"{f'({formula})' if candidate.is_test else formula} if {condition} else null"
            name = _unused(f"{group}: {candidate.name}" if group else candidate.name, self._taken_names)
            yield FitTerm(name, formula, weight, interval, len(candidate.amounts), group, candidate.meaning)


def _evenly(rows: list[int]) -> list[int]:
    size = min(len(rows), limits.FIT_CARDS)
    return [rows[at * len(rows) // size] for at in range(size)]


def _place(candidate: Candidate) -> tuple[int, int, str]:
    """The base, then each family from the commonest. Stats are nearly always there, so they go by name."""
    is_stat = candidate.family is Family.STAT
    return candidate.family, 0 if is_stat else -len(candidate.amounts), "" if candidate.is_base else candidate.name


def _unused(name: str, taken: set[str]) -> str:
    tries = (name if number == 1 else f"{name} ({number})" for number in range(1, len(taken) + 2))
    taken.add(field_key(name := next(each for each in tries if field_key(each) not in taken)))
    return name


def _tidy(error: float) -> float:
    """Further digits differ from one computer to the next, and say nothing."""
    return float(f"{error:.4g}")


def _summary(fit: Fit, cards: Sequence[CardCost], judged: int) -> str:
    """How many cards were judged, how well, and why the others were not."""
    if not judged:
        reason = "the formula is only a rough guide" if fit.terms else f"there is no formula for {fit.target}"
        sentences = [f"Judged 0 of {counted(len(cards), 'card')}: {reason}."]
    else:
        accused = sum(card.is_accused for card in cards)
        wrong = f"{accused:,} look wrong" if accused > 1 else f"{accused or 'none'} looks wrong"
        share = "all" if judged == len(cards) else f"{'only ' if 2 * judged < len(cards) else ''}{judged:,} of"
        sentences = [f"Judged {share} {counted(len(cards), 'card')}, and {wrong}."]
    if fit.terms and fit.error is not None and fit.baseline_error:
        sentences.append(
            f"On cards left out of the fit, the formula is off by {fit.error:.2f} on average;"
            f" guessing the median is off by {fit.baseline_error:.2f}."
        )
    reasons = Counter(
        _why_not_judged(card, fit.target, judged > 0) for card in cards if card.verdict in (None, "unknown")
    )
    if fit.terms and (parts := [f"{count:,} {reason}" for reason, count in reasons.most_common() if reason]):
        sentences.append(f"Not judged: {listed(parts)}.")
    unpriced = [card for card in cards if card.unpriced and card.gap is not None]
    if judged and (near := sum(not card.is_far_off for card in unpriced)):
        sentences.append(
            f"Of those that it cannot price, {near:,} {'is' if near == 1 else 'are'} near the estimate anyway."
        )
    if fit.budgets:
        breaches = sum(len(budget.breaches) for budget in fit.budgets)
        broken = f"{breaches:,} cards break" if breaches > 1 else f"{breaches or 'no'} card breaks"
        sentences.append(f"Found {counted(len(fit.budgets), 'budget')}, which {broken}.")
    return " ".join(sentences)


def _why_not_judged(card: CardCost, target: str, are_others_judged: bool) -> str:
    if not is_number(card.actual):
        is_paid = target == "cost" and is_number(card.cost)
        return "with a resource of unknown worth" if is_paid else f"with no number for {target}"
    if card.estimate is None:
        return "in a group with no formula"
    if card.unpriced:
        return "with something that the formula cannot price"
    return "with an estimate too loose to judge by" if are_others_judged else ""


def _advice(target: str, columns: Sequence[Column], costed: Sequence[int], is_grouped: bool) -> Iterator[str]:
    """`costed` has the rows of the cards that have a number for the target."""
    numbers = [column.name for column in columns if column.kind == "number"]
    if not costed:
        if numbers:
            yield f"To explain another number, name it with {option('target')}: {listed(numbers, 'or', most=8)}."
        if target == "cost":
            yield "If several columns together are the cost, list them under `resources` in the ruleset."
        return
    columns = [column for each in columns if (column := each.among(costed)).filled]
    if not columns:
        yield f"The cards have nothing to compare but their {target}. Add columns for their stats, or their text."
        return
    if len(costed) >= _FEWEST_TO_FIT:
        yield f"Tried: {listed((column.heading for column in columns), most=12)}."
    for column in (column for column in columns if column.holds_abilities):
        if 2 * (different := len(set(map(show, column.filled)))) > len(costed) >= _FEWEST_TO_FIT:
            yield (
                f"A price is learnt from what three cards share, and {column.heading} has {different:,} wordings."
                " A column of numbers or keywords for what the cards do would help."
            )
            break
    for column in (column for column in columns if column.tells_kinds_apart and not is_grouped):
        if sum(count >= _FEWEST_TO_FIT for count in Counter(map(show, column.filled)).values()) > 1:
            yield f"If each {column.heading} is priced in its own way, try {option('by', column.name)}."
    yield f"To price one card by comparison, use {option('like')}."
    yield f"To start from prices that you are sure of, write them under `estimate` and add {option('keep', True)}."
