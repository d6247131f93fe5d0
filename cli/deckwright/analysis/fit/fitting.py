"""From a deck's cards to a formula for each group of them, and to each card's estimate under it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from deckwright.analysis.columns import Column, column_of, playing_fields
from deckwright.analysis.estimates import Estimate, actual_value, beside_estimates, estimates_of
from deckwright.analysis.fit.candidates import Candidate, Family, candidates_in, literal
from deckwright.analysis.fit.screening import is_row_number, restates
from deckwright.analysis.fit.search import Model, fit_model
from deckwright.checks.costs import CardCost, CostReport
from deckwright.checks.fit_report import Fit, FitGroup, FitTerm
from deckwright.checks.scope import Scope
from deckwright.formula.clauses import texts_in
from deckwright.formula.vocabulary import Vocabulary
from deckwright.model import limits
from deckwright.model.deck import Card
from deckwright.model.finding import past_limit, usage_error
from deckwright.model.names import counted, field_key, listed, name_key, quote, suggest
from deckwright.model.options import option
from deckwright.model.progress import Progress
from deckwright.model.ruleset import Ruleset
from deckwright.model.values import Number, is_number, show


@dataclass(frozen=True)
class FitPlan:
    """Fields are named as the ruleset names them. The formula holds only for cards of which `where` is true."""

    target: str
    by: str | None
    using: Sequence[str]
    most_terms: int
    where: str | None


def plan_fit(
    ruleset: Ruleset, target: str | None, by: str | None, using: Sequence[str], terms: int | None, where: str | None
) -> FitPlan:
    if terms is not None and not 1 <= terms <= limits.FIT_TERMS:
        raise usage_error(
            f"A formula cannot have {terms} terms.", f"Give {option('terms')} from 1 to {limits.FIT_TERMS}."
        )
    target = ruleset.spec.estimate_of if target is None else _field(target, "target", ruleset)
    by = None if by is None else _field(by, "by", ruleset)
    using = list(dict.fromkeys(_field(name, "using", ruleset) for name in using))
    if target in (by, *using):
        raise usage_error(
            f"{target} cannot explain itself.", f"Take it out of {option('by' if by == target else 'using')}."
        )
    return FitPlan(target, by, using, terms or limits.FIT_TERMS, where)


def _field(written: str, option_name: str, ruleset: Ruleset) -> str:
    key = field_key(written.removeprefix("card."))
    name = {field_key(each): each for each in ruleset.spec.values}.get(key) or ruleset.card_keys.get(key, key)
    if name in ruleset.fields and ruleset.fields[name].ignore:
        hint = "Rename its column or, in the ruleset, take away its `ignore`."
        raise usage_error(f"{option(option_name)}: {quote(written)} is one of the fields that are not read.", hint)
    if name in ruleset.fields or name in ruleset.spec.values or ruleset.means_the_tab(name):
        return name
    hint = suggest(written, dict.fromkeys(["cost", *ruleset.spec.fields, "text", *ruleset.spec.values]))
    raise usage_error(f"{option(option_name)}: cards have no field called {quote(written)}.", hint)


FEWEST_TO_FIT = 10


def with_fit(
    report: CostReport, costs: dict[Card, CardCost], scope: Scope, plan: FitPlan, progress: Progress
) -> tuple[CostReport, dict[Card, CardCost]]:
    """The accused cards come first, and otherwise those furthest from their estimates."""
    fitting = _Fitting(scope, plan, progress)
    fit, estimates = fitting.run(list(costs)), fitting.estimates

    def rank(card: Card) -> tuple[bool, float]:
        if (estimate := estimates.get(card)) is None or estimate.gap is None:
            return True, 1
        return estimate.verdict not in ("cheap", "dear"), -float(f"{abs(estimate.gap):.6g}")

    ranked = beside_estimates({card: costs[card] for card in sorted(costs, key=rank)}, estimates, scope, plan.target)
    return replace(report, fit=fit, target=plan.target, notes=[*report.notes, *fitting.notes]), ranked


@dataclass
class _Fitting:
    scope: Scope
    plan: FitPlan
    progress: Progress
    estimates: dict[Card, Estimate] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    _taken_names: set[str] = field(default_factory=set)

    def run(self, cards: Sequence[Card]) -> Fit:
        target = self.plan.target
        costs = {card: cost for card in cards if is_number(cost := actual_value(self.scope, card, target))}
        if 0 < len(costs) < len(cards):
            names = listed((card.name for card in cards if card not in costs), most=5)
            self.notes.append(f"Left out of the fit, with no number for {target}: {names}.")
        elif not costs:
            self.notes.append(f"No card has a number for {target}. To explain another field, use {option('target')}.")
        fields = self._fields(costs)
        terms, groups = list[FitTerm](), list[FitGroup]()
        for name, condition, members in self._groups(cards):
            group, its_terms = self._fit_group(name, condition, members, costs, fields)
            groups.append(group)
            terms += its_terms
        fit = Fit(target, terms, groups=groups)
        measured = [group for group in groups if (fit.terms_of(group) if terms else group.error is not None)]
        if not (count := sum(group.cards for group in measured)):
            return fit
        error = sum((group.error or 0) * group.cards for group in measured) / count
        baseline = sum((group.baseline_error or 0) * group.cards for group in measured) / count
        return replace(fit, error=_tidy(error), baseline_error=_tidy(baseline))

    def _fields(self, costs: dict[Card, Number]) -> list[str]:
        """Those that may give terms."""
        plan, ruleset = self.plan, self.scope.ruleset
        names = [name for name in plan.using or playing_fields(ruleset) if name not in (plan.target, plan.by)]
        columns = [column for name in names if (column := column_of(name, list(costs), self.scope)).filled]
        _require_readable(columns, list(costs))
        if plan.using:
            return [column.name for column in columns]
        priced = Vocabulary(ruleset).fields_read(ruleset.spec.cost.values())
        usable = []
        for column in columns:
            is_stat = column.name in priced or ruleset.fields[column.name].better
            if is_stat or not (is_row_number(column) or restates(column, plan.target, list(costs.values()))):
                usable.append(column.name)
            else:
                reason = "number the cards" if is_row_number(column) else f"restate the {plan.target}"
                self.notes.append(
                    f"{column.name} is not used: it seems only to {reason}. {option('using')} overrules that."
                )
        return usable

    def _groups(self, cards: Sequence[Card]) -> Iterator[tuple[str | None, str | None, list[Card]]]:
        """Each one's name, the formula that picks its cards, and those."""
        where = self.plan.where and " ".join(self.plan.where.splitlines())
        if not self.plan.by or not cards:
            yield None, where and f"({where})", list(cards)
            return
        column = column_of(self.plan.by, cards, self.scope)
        groups: dict[str, tuple[object, list[Card]]] = {}
        for card, value in zip(cards, column.values, strict=True):
            groups.setdefault(name_key(literal(value)), (value, []))[1].append(card)
        if len(groups) > limits.FIT_GROUPS or column.kind in ("table", "abilities"):
            message = f"{option('by', column.name)} does not sort the cards into at most {limits.FIT_GROUPS} groups."
            raise usage_error(message, "Name a field with a few simple values, such as a type.")
        names: set[str] = set()
        for value, members in sorted(groups.values(), key=lambda group: -len(group[1])):
            words = " ".join(map(show, value)) if isinstance(value, list) else "" if value is None else show(value)
            name = words if texts_in(value) else f"{column.heading} {words}" if words else f"no {column.heading}"
            condition = f"{column.formula} == {literal(value)}"
            yield _unused(name, names), f"({where}) and {condition}" if where else condition, members

    def _fit_group(
        self, name: str | None, condition: str | None, cards: list[Card], costs: dict[Card, Number], fields: list[str]
    ) -> tuple[FitGroup, list[FitTerm]]:
        target, sample = self.plan.target, self._sample([card for card in cards if card in costs], costs, fields)
        numbers = [costs[card] for card in sample]
        if len(sample) < FEWEST_TO_FIT:
            caveat = f"Too few cards: a fit needs {FEWEST_TO_FIT} with a number for {target}, and has {len(sample)}."
            return FitGroup(name, len(sample), caveat=caveat), []
        if len(set(numbers)) == 1:
            caveat = f"There is nothing to explain: every card's {target} is {show(numbers[0])}."
            return FitGroup(name, len(sample), 0, 0, caveat), []
        columns = [column_of(each, sample, self.scope) for each in fields]
        candidates = candidates_in(columns, [card.name for card in sample], self.scope.ruleset)
        model = fit_model(candidates, numbers, self.plan.most_terms, partial(self.progress, "Fitting", name or target))
        group = FitGroup(name, len(sample), _tidy(model.error), _tidy(model.baseline_error))
        if not model.explains_anything:
            caveat = f"Nothing on these cards explains their {target} clearly better than guessing the median does."
            return replace(group, caveat=caveat), []
        if not model.may_accuse:
            group = replace(group, caveat="This formula explains too little to accuse any card.")
        terms = list(self._terms(model, name, condition))
        formulas = {term.name: term.formula for term in terms}
        held_out = dict(zip(sample, model.weights.held_out.tolist(), strict=True))
        self.estimates |= estimates_of(self.scope, cards, formulas, target, held_out, model.may_accuse)
        return group, terms

    def _sample(self, cards: list[Card], costs: dict[Card, Number], fields: list[str]) -> list[Card]:
        """In an order that the file's does not change. A reprint is no second opinion, so it is left out."""
        by_contents: dict[tuple[str, str], Card] = {}
        for card in cards:
            by_contents.setdefault((card.name, repr([costs[card], *map(card.fields.get, fields)])), card)
        ordered = [by_contents[key] for key in sorted(by_contents)]
        if len(ordered) <= limits.FIT_CARDS:
            return ordered
        self.notes.append(f"The formula is learnt from {limits.FIT_CARDS:,} of {counted(len(ordered), 'card')}.")
        return [ordered[at * len(ordered) // limits.FIT_CARDS] for at in range(limits.FIT_CARDS)]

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


def _require_readable(columns: Sequence[Column], cards: Sequence[Card]) -> None:
    total = 0
    for column in columns:
        for card, value in zip(cards, column.values, strict=True):
            for text in texts_in(value):
                if len(text) > limits.CLAUSE_TEXT_CHARACTERS:
                    at = card.places.get(column.name, card.at)
                    raise past_limit(at, f"{card.name}'s text has", limits.CLAUSE_TEXT_CHARACTERS, "characters")
                if (total := total + len(text)) > limits.FIT_CHARACTERS:
                    raise past_limit(card.at, "The cards to fit have", limits.FIT_CHARACTERS, "characters of text")
